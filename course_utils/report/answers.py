"""A model's answers as yes or no, for one positive class."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..display import words
from ..metrics import inputs
from ..metrics.inputs import Array, Mask
from ..metrics.intervals.sample import Sample
from ..reading.predictions import Doubt, Predictions
from .parts import counted, kind_of_case


@dataclass(frozen=True)
class Truth:
    """Which cases are positive, and the names by which to speak of them."""

    is_positive: Mask
    positive: Any
    others: list[Any]
    sample: Sample

    @classmethod
    def of(cls, read: Predictions, sample: Sample) -> "Truth":
        labels = inputs.distinct(read.y_true)
        if len(labels) == 1 and read.y_pred is not None:
            labels = (
                inputs.distinct(read.y_true, read.y_pred) if labels == [read.positive] else labels
            )
        others = [label for label in labels if label != read.positive]
        return cls(read.y_true == read.positive, read.positive, others, sample)

    @property
    def class_names(self) -> tuple[str, str]:
        negative = self.others[0] if len(self.others) == 1 else f"not {self.positive}"
        return str(negative), str(self.positive)

    @cached_property
    def separate(self) -> list[int]:
        """How many separate cases are negative, and how many positive."""
        return [self.sample.separate(rows) for rows in (~self.is_positive, self.is_positive)]

    @property
    def noun(self) -> str:
        return "case" if self.sample.clusters is None else "row"

    def kind(self, positive: bool, noun: str = "cases") -> str:
        if not positive and len(self.others) != 1:
            return f"other {noun}"
        return kind_of_case(self.positive if positive else self.others[0], noun)

    def _counted(self, count: float, positive: bool) -> str:
        about = "about " if self.sample.weighted else ""
        return f"{about}{words.whole(count)} {self.kind(positive, self.noun + ('' if count == 1 else 's'))}"

    def positives(self, count: float) -> str:
        return self._counted(count, True)

    def negatives(self, count: float) -> str:
        return self._counted(count, False)


@dataclass(frozen=True)
class Decisions:
    """`flagged` is None for scores that have no natural threshold."""

    flagged: Mask | None
    threshold: float | None
    notes: list[str]


def from_0_to_1(scores: Array) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def decide(read: Predictions, truth: Truth, threshold: float | None) -> Decisions:
    """By the threshold if there is one, or else the predicted labels, or else at 0.5."""
    scores = read.y_score
    if threshold is not None and scores is not None:
        return _at_threshold(scores, threshold, read.y_pred is not None)
    if read.y_pred is not None:
        return _by_labels(read, read.y_pred, truth)
    assert scores is not None
    if from_0_to_1(scores):
        note = "Scores of 0.5 or more count as positive. That is only the default threshold."
        return Decisions(scores >= 0.5, 0.5, [note])
    note = (
        f"The scores run from {scores.min():g} to {scores.max():g}, so 0.5 is no natural threshold."
    )
    remedy = "To count catches and misses, give one with threshold= or --threshold."
    return Decisions(None, None, [Doubt(note, remedy, minor=True)])


def _at_threshold(scores: Array, threshold: float, has_labels: bool) -> Decisions:
    cut = inputs.thresholds(threshold, scores)
    if np.ndim(cut):
        raise ValueError(f"threshold must be one number, not {threshold!r}.")
    instead = ", in place of the predicted labels" if has_labels else ""
    notes = [f"Scores of {threshold:g} or more count as positive{instead}."]
    if not scores.min() <= cut <= scores.max():
        outside = (
            f"The threshold lies outside the scores, which run from {scores.min():g} to "
            f"{scores.max():g}, so every case gets the same answer."
        )
        notes.append(Doubt(outside))
    return Decisions(scores >= cut, float(threshold), notes)


def _by_labels(read: Predictions, predicted: Array, truth: Truth) -> Decisions:
    flagged, notes = predicted == truth.positive, []
    if read.y_score is not None:
        notes.append("The matrix counts the predicted labels. Give a threshold to use the scores.")
    classes = [truth.positive, *truth.others, *read.class_scores]
    no_class = ~np.isin(predicted, classes)
    if len(classes) > 1 and no_class.any():
        flagged = np.where(no_class, ~truth.is_positive, flagged)
        note = (
            f"The answers in {counted(int(no_class.sum()), 'row')} of {len(predicted):,} named no true class "
            f"({inputs.listing(inputs.distinct(predicted[no_class]))}). Each counts as wrong: as a miss, "
            "or as wrongly flagged."
        )
        remedy = "If one is another name for a class, rename it."
        notes.append(Doubt(note, remedy, minor=bool(no_class.mean() <= 0.02)))
    return Decisions(flagged, None, notes)
