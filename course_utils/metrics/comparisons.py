"""Whether two models really differ, judged on the same cases."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .curves import outranked
from .inputs import Array, Label, Mask
from .intervals import few_cases, z_value
from .showing import ShowsItself

LEVEL = 0.95


@dataclass(frozen=True, repr=False)
class Comparison(ShowsItself):
    """A's metric minus B's, with its 95% interval from `low` to `high`.

    `p_value` is the chance of a gap that large, either way, if the models were equally good.
    """

    metric: str
    difference: float
    low: float
    high: float
    p_value: float
    notes: tuple[str, ...] = ()


def _ends(centre: float, variance: float) -> tuple[float, float]:
    """1.96 standard errors each way, within the range of a difference between two shares."""
    margin = z_value(LEVEL) * math.sqrt(variance)
    return max(centre - margin, -1.0), min(centre + margin, 1.0)


def _paired_interval(only_a: int, only_b: int, cases: int) -> tuple[float, float]:
    """Bonett and Price's interval: the usual one, after adding a case that only each model wins."""
    a, b = (only_a + 1) / (cases + 2), (only_b + 1) / (cases + 2)
    return _ends(a - b, (a + b - (a - b) ** 2) / (cases + 2))


def coin_p_value(heads: int, tails: int) -> float:
    """The chance that a fair coin gives a split at least this lopsided, either way."""
    from scipy.special import bdtr  # the chance of at most so many heads

    return min(1.0, 2 * float(bdtr(min(heads, tails), heads + tails, 0.5)))


def mcnemar(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> Comparison:
    """McNemar's exact test: are the cases that only one model gets right split like coin tosses?

    >>> mcnemar([1, 1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 0]).p_value
    0.25
    """
    a_right = np.equal(*inputs.label_pair(y_true, pred_a, "pred_a"))
    b_right = np.equal(*inputs.label_pair(y_true, pred_b, "pred_b"))
    return compare_shares("accuracy", a_right, b_right)


def compare_shares(metric: str, a_right: Mask, b_right: Mask) -> Comparison:
    """McNemar's test, given which cases each model got right."""
    only_a, only_b = int(np.sum(a_right & ~b_right)), int(np.sum(b_right & ~a_right))
    tosses, p_value = only_a + only_b, coin_p_value(only_a, only_b)
    low, high = _paired_interval(only_a, only_b, len(a_right))
    notes = []
    if tosses < 6:
        notes.append(f"Only {tosses} cases tell the models apart: too few to show a difference.")
    elif p_value >= 1 - LEVEL and not low <= 0 <= high:
        notes.append(
            "A close call: the interval just leaves out 0, but the exact test is more cautious."
        )
    difference = (only_a - only_b) / len(a_right)
    return Comparison(metric, difference, low, high, p_value, tuple(notes))


def placements(is_positive: Mask, scores: Array) -> tuple[Array, Array]:
    """How many of the other class each positive, and each negative, outranks. In the cases' order."""
    order = np.argsort(scores)
    ordered, positives = scores[order], is_positive[order]
    beaten = np.empty(len(scores))
    beaten[order[positives]] = outranked(ordered[~positives], ordered[positives])
    beaten[order[~positives]] = outranked(ordered[positives], ordered[~positives])
    return beaten[is_positive], beaten[~is_positive]


def compare_auc(
    y_true: ArrayLike, score_a: ArrayLike, score_b: ArrayLike, *, positive: Label | None = None
) -> Comparison:
    """DeLong's paired test of two areas under the ROC curve.

    >>> compare_auc([1, 1, 0, 0], [4, 3, 2, 1], [4, 2, 3, 1]).difference
    0.25
    """
    is_positive, a = inputs.scored(y_true, score_a, positive, "score_a")
    _, b = inputs.scored(y_true, score_b, positive, "score_b")
    inputs.both_classes(is_positive)
    (a_positives, a_negatives), (b_positives, b_negatives) = (
        placements(is_positive, s) for s in (a, b)
    )
    m, n = len(a_positives), len(a_negatives)
    on_positives, on_negatives = a_positives - b_positives, a_negatives - b_negatives
    difference = float(on_positives.mean() / n)
    notes = few_cases(positives=m, negatives=n)
    if min(m, n) < 2:
        why = "A test needs two cases of each class."
        return Comparison("AUC", difference, math.nan, math.nan, math.nan, (why,))
    variance = on_positives.var(ddof=1) / n**2 / m + on_negatives.var(ddof=1) / m**2 / n
    if variance == 0:
        notes.append("The gap is the same for every case, so its luck cannot be estimated.")
        if difference:
            return Comparison("AUC", difference, math.nan, math.nan, math.nan, tuple(notes))
        return Comparison("AUC", 0.0, 0.0, 0.0, 1.0, tuple(notes))
    low, high = _ends(difference, variance)
    p_value = math.erfc(abs(difference) / math.sqrt(2 * variance))
    return Comparison("AUC", difference, low, high, p_value, tuple(notes))
