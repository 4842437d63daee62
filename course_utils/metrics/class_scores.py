"""A score for each class, as the answers and the probabilities that they stand for."""

from typing import Any

import numpy as np

from .curves import Ranking
from .inputs import Array, Mask


def outside_0_to_1(scores: Array) -> bool:
    return bool(np.any(np.isfinite(scores) & ((scores < 0) | (scores > 1))))


def softmax(logits: dict[Any, Array]) -> dict[Any, Array]:
    stacked = np.array(list(logits.values()))
    with np.errstate(invalid="ignore", over="ignore"):
        powers = np.exp(stacked - stacked.max(axis=0))
    return dict(zip(logits, powers / powers.sum(axis=0), strict=True))


def are_two_logits(by_class: dict[Any, Array]) -> bool:
    unbounded = any(map(outside_0_to_1, by_class.values()))
    return len(by_class) == 2 and unbounded and not add_up_to(1, by_class)


def score_of(positive: Any, by_class: dict[Any, Array]) -> tuple[Array, list[str]]:
    """One class's score, and any note. Of two logits, only the difference means anything."""
    if not are_two_logits(by_class):
        return by_class[positive], []
    [other] = by_class.keys() - {positive}
    with np.errstate(invalid="ignore", over="ignore"):
        margin = np.round(by_class[positive] - by_class[other], 12)
    return margin, [f"The score is that of {positive!r} minus that of {other!r}."]


def most_probable(by_class: dict[Any, Array]) -> tuple[Array, list[str]]:
    """The position of each case's highest score, and a note that says so."""
    stacked = np.array(list(by_class.values()))
    note = "With no predicted labels, each case was predicted as its most probable class."
    if ties := np.sum((stacked == stacked.max(axis=0)).sum(axis=0) > 1):
        note += f" Ties ({ties:,}) went to the class that sorts first."
    return stacked.argmax(axis=0), [note]


def add_up_to(total: float, by_class: dict[Any, Array]) -> bool:
    """Whether the scores are shares of this total, allowing for rounding and for a few bad rows."""
    shares = np.array(list(by_class.values())) / total
    shares = shares[:, np.isfinite(shares).all(axis=0)]
    fit = (abs(shares.sum(axis=0) - 1) <= min(0.01 * len(shares), 0.1)) & (shares.min(axis=0) >= 0)
    return bool(fit.size and fit.mean() >= 0.75)


def could_be_the_highest(scores: Array, classes: int) -> bool:
    """The most probable of two classes has a probability of 0.5 or more; of three, a third."""
    return bool(np.all((scores >= 1 / classes - 0.005) & (scores <= 1)))


def fewest_errors(flagged: Mask, scores: Array) -> int:
    """How many of these decisions go against the threshold that explains them best."""
    at_each = Ranking(flagged, scores).counts_at(np.append(np.unique(scores), np.inf))
    return int(np.min(at_each.fp + at_each.fn))


def tell_without_error(codes: Array, scores: Array) -> bool:
    """Whether the highest of several columns, or a threshold on one, gives every case's class."""
    if (
        scores.shape[1] > 1
        and len(set(zip(codes, scores.argmax(1), strict=True))) == codes.max() + 1
    ):
        return True
    a, b = scores[codes == 0], scores[codes != 0]
    return not b.size or bool(np.any((a.max(0) <= b.min(0)) | (b.max(0) <= a.min(0))))
