"""The four outcomes of a yes-or-no prediction, and every formula that is made from them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Label, Mask
from .showing import ShowsItself

# A Python number, or an array of them where one Counts stands for many matrices.
Count = Any
Rate = Any
BLOCK = 250_000  # cases counted at a time, so that the masks stay in the processor's cache


class ClassAbsent(ValueError, ZeroDivisionError):
    """A rate that was needed is 0/0. A bootstrap leaves out a resample in which that happens."""


def _share(part: Count, whole: Count) -> Rate:
    """part / whole, where 0/0 is nan: undefined, which is not the same as 0."""
    if isinstance(whole, int | float):
        return float(part / whole) if whole else np.nan
    with np.errstate(invalid="ignore"):
        return np.divide(part, whole, dtype=np.float64)


@dataclass(frozen=True, kw_only=True, eq=False)
class Counts(ShowsItself):
    """True and false positives, false and true negatives: whole, fractional or arrays.

    >>> Counts(tp=3, fp=1, fn=2, tn=6).precision
    0.75
    """

    tp: Count
    fp: Count
    fn: Count
    tn: Count

    def __post_init__(self) -> None:
        if inputs.plain_counts(self.tp, self.fp, self.fn, self.tn):
            return
        for name, value in vars(self).items():
            object.__setattr__(self, name, inputs.count(value, name))
        shapes = {np.shape(value) for value in vars(self).values()} - {()}
        if len(shapes) > 1:
            raise ValueError(f"tp, fp, fn and tn must have one shape, not {sorted(shapes)}.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Counts):
            return NotImplemented
        return all(np.array_equal(value, vars(other)[name]) for name, value in vars(self).items())

    def __hash__(self) -> int:
        return hash(tuple(tuple(np.ravel(value).tolist()) for value in vars(self).values()))

    @property
    def total(self) -> Count:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> Rate:
        """Of all cases, the share that really are positive."""
        return _share(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> Rate:
        """Of all cases, the share predicted correctly."""
        return _share(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Rate:
        """Of the positive predictions, the share that were correct."""
        return _share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Rate:
        """Of the actual positives, the share that were found."""
        return _share(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Rate:
        """Of the actual negatives, the share that were left alone."""
        return _share(self.tn, self.tn + self.fp)

    @property
    def negative_predictive_value(self) -> Rate:
        """Of the negative predictions, the share that were correct."""
        return _share(self.tn, self.tn + self.fn)

    @property
    def false_positive_rate(self) -> Rate:
        """Of the actual negatives, the share that were wrongly predicted positive."""
        return _share(self.fp, self.tn + self.fp)

    @property
    def f1(self) -> Rate:
        """The harmonic mean of precision and recall, written in counts."""
        return _share(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def balanced_accuracy(self) -> Rate:
        """The plain mean of recall and specificity: each class has an equal say."""
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Rate:
        """Matthews' correlation between prediction and truth, from -1 to 1."""
        tp, fp, fn, tn = (1.0 * n for n in (self.tp, self.fp, self.fn, self.tn))  # ints overflow
        return _share(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    @property
    def kappa(self) -> Rate:
        """Cohen's kappa: how much of the way from luck's agreement to full agreement two raters get."""
        tp, fp, fn, tn = (1.0 * n for n in (self.tp, self.fp, self.fn, self.tn))  # ints overflow
        return _share(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    def fbeta(self, beta: float) -> Rate:
        """Like F1, with a false negative weighing beta squared times a false positive."""
        weight = inputs.non_negative(beta, "beta") ** 2
        return _share((1 + weight) * self.tp, (1 + weight) * self.tp + self.fp + weight * self.fn)

    def cost(self, *, fp_cost: float, fn_cost: float) -> Count:
        """The total cost of the errors, given the cost of one of each kind.

        >>> Counts(tp=3, fp=1, fn=2, tn=6).cost(fp_cost=10, fn_cost=1)
        12
        """
        fp_cost, fn_cost = inputs.cost(fp_cost, "fp_cost"), inputs.cost(fn_cost, "fn_cost")
        return fp_cost * self.fp + fn_cost * self.fn

    def at_prevalence(self, p: ArrayLike) -> "Counts":
        """The counts to expect if a share p were positive: same total, recall and specificity.

        >>> Counts(tp=45, fp=5, fn=5, tn=45).at_prevalence(0.1).precision
        0.5
        """
        for name, size in [("positives", self.tp + self.fn), ("negatives", self.fp + self.tn)]:
            if np.any(size == 0):
                raise ClassAbsent(
                    f"These counts have no actual {name}, so they cannot show how the model "
                    "treats them. at_prevalence needs counts with cases of both classes."
                )
        prevalence = inputs.prevalence(p, np.shape(self.total))
        positives, negatives = self.total * prevalence, self.total * (1 - prevalence)
        return Counts(
            tp=positives * self.recall,
            fn=positives * (1 - self.recall),
            tn=negatives * self.specificity,
            fp=negatives * (1 - self.specificity),
        )


def tally(is_positive: Mask, flagged: Mask) -> Counts:
    """Put each case into one of the four cells."""
    tp = np.count_nonzero(is_positive & flagged)
    fp = np.count_nonzero(flagged) - tp
    fn = np.count_nonzero(is_positive) - tp
    return Counts(tp=tp, fp=fp, fn=fn, tn=len(flagged) - tp - fp - fn)


def confusion_counts(
    y_true: ArrayLike, y_pred: ArrayLike, *, positive: Label | None = None
) -> Counts:
    """Count the four outcomes. Every label but the positive one counts as negative.

    >>> confusion_counts([1, 1, 0, 0], [1, 0, 0, 0])
    Counts(tp=1, fp=0, fn=1, tn=2)
    """
    truth, predicted = inputs.label_pair(y_true, y_pred, positive=positive)
    positive = inputs.positive_class(positive, truth, predicted)
    blocks = [slice(start, start + BLOCK) for start in range(0, len(truth), BLOCK)]
    parts = [tally(truth[rows] == positive, predicted[rows] == positive) for rows in blocks]
    return Counts(**{cell: sum(vars(part)[cell] for part in parts) for cell in vars(parts[0])})
