"""The rows that a task is about, and the changed rows that its check makes from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..metrics.inputs import Array

Frame = Any  # a pandas DataFrame; pandas is imported only when a task is checked
MADE_UP_SHARE = 0.15  # of positives


def stacked(*tables: Frame) -> Frame:
    """One table, with row labels that no real row has."""
    import pandas as pd

    whole = pd.concat(tables)
    return whole.set_axis(10**6 + np.random.default_rng(0).permutation(len(whole)))


@dataclass(frozen=True, kw_only=True)
class Topic:
    """`classes` is the negative label and then the positive one. With many classes it is empty."""

    noun: str  # for one row
    label: str
    classes: Sequence[Any] = ()
    split: Callable[[], tuple[Frame, Frame]]
    dates: Sequence[str] = ()  # columns that made-up rows keep as they are
    categories: Sequence[str] = ()  # columns in which a strange row still has a known value

    def features(self, table: Frame) -> list[str]:
        return [column for column in table if column != self.label]

    def truth(self, table: Frame) -> Array:
        """A mask of the positives, or with many classes their labels."""
        labels: Array = table[self.label].to_numpy()
        return labels == self.classes[1] if self.classes else labels

    def labelled(self, table: Frame, truth: Array) -> Frame:
        return table.assign(**{self.label: np.take(self.classes, truth) if self.classes else truth})

    def made_up(self, table: Frame, like: Frame = None) -> Frame:
        """Rows from which any model can learn much, whichever features it uses.

        Real rows are too hard for that: a model that flags nothing looks the same whatever leaks.
        Each column keeps its values, but now follows the label closely, in the direction that it
        has in `like`. That is the table itself, unless another is given.
        """
        truth, rng = self.truth(table), np.random.default_rng(len(table))
        if not self.classes:
            known = np.unique(truth)
            return self.labelled(table, np.roll(known, 1)[np.searchsorted(known, truth)])
        like = table if like is None else like
        hidden, made = rng.normal(size=len(table)), table.copy()
        for column in self.features(table):
            if column not in self.dates:
                direction = (
                    1 if like[column][self.truth(like)].mean() >= like[column].mean() else -1
                )
                ranks = np.argsort(np.argsort(direction * hidden + rng.normal(size=len(table))))
                made[column] = np.sort(table[column])[ranks]
        blurred = hidden + 0.4 * rng.normal(size=len(table))
        return self.labelled(made, blurred > np.quantile(blurred, 1 - MADE_UP_SHARE))

    def contrary(self, table: Frame, predicted: Array) -> Frame:
        """The labels on which these predictions, or risks, do worst. Any rival would now beat them."""
        rng = np.random.default_rng(0)
        if not self.classes:
            known = np.unique(self.truth(table))
            places = np.searchsorted(known, predicted) + rng.integers(1, len(known), len(table))
            return self.labelled(table, known[places % len(known)])
        truth = ~predicted if predicted.dtype == bool else predicted < np.median(predicted)
        if truth.all() or not truth.any():
            truth = rng.random(len(table)) < 0.7
        truth[np.argmax(predicted)] = True  # with no catch at all, the formula for F1 is 0/0
        return self.labelled(table, truth)

    def strange(self, table: Frame, *, wild: bool) -> Frame:
        """Rows at the top of each column's range, or far beyond it, where any scaler would notice."""
        rng, made = np.random.default_rng(0), table.copy()
        for column in self.features(table):
            values = table[column].to_numpy()
            top = rng.choice(np.unique(values)[-3:], len(table))
            made[column] = (top + 1) * 10**9 if wild and column not in self.categories else top
        return made
