"""From scores to counts at any threshold, and to the curves that all thresholds trace."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .counts import Counts
from .inputs import Array, Label, Mask

ROUNDING = 1e-13  # so that 3 * 0.1 counts as 0.3


class RocCurve(NamedTuple):
    """The false and true positive rates at each threshold, from the highest down."""

    fpr: Array
    tpr: Array
    thresholds: Array


class PrCurve(NamedTuple):
    """Precision and recall at each threshold, from the highest down."""

    precision: Array
    recall: Array
    thresholds: Array


class Ranking:
    """The scores of the positives and of the negatives, each in rising order."""

    def __init__(self, is_positive: Mask, scores: Array) -> None:
        self.positives = np.sort(scores.compress(is_positive))
        self.negatives = np.sort(scores.compress(~is_positive))

    def counts_at(self, threshold: ArrayLike) -> Counts:
        """A case is predicted negative when its score lies below the threshold."""
        threshold = inputs.thresholds(threshold, self.positives)
        fn = np.searchsorted(self.positives, threshold)  # how many lie below
        tn = np.searchsorted(self.negatives, threshold)
        return Counts(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn)

    def _steps(self) -> tuple[Array, Array, Array]:
        """Each distinct score from the highest down, and the positives and all cases at or above it."""
        both = np.concatenate([self.negatives, self.positives])
        order = np.argsort(both, kind="stable")[::-1]  # two sorted runs, so this is only a merge
        scores = both.take(order)
        ends = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))
        caught = np.cumsum(order >= len(self.negatives))
        if len(ends) < len(scores):
            scores, caught = scores.take(ends), caught.take(ends)
        return scores, caught, ends + 1

    def roc_curve(self) -> RocCurve:
        scores, caught, flagged = self._steps()
        return RocCurve(
            fpr=np.append(0, (flagged - caught) / len(self.negatives)),
            tpr=np.append(0, caught / len(self.positives)),
            thresholds=np.append(np.inf, scores),
        )

    def pr_curve(self) -> PrCurve:
        scores, caught, flagged = self._steps()
        return PrCurve(caught / flagged, caught / len(self.positives), scores)

    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at the threshold that first catches it."""
        return float(np.mean(self.counts_at(self.positives).precision))

    def auc(self) -> float:
        """The share of positive-negative pairs in the right order, with a tie as half."""
        pairs = len(self.positives) * len(self.negatives)
        return float(outranked(self.negatives, self.positives).sum() / pairs)


def only_0_and_1(scores: Array) -> bool:
    return bool(((scores == 0) | (scores == 1)).all())


def outranked(ordered: Array, scores: Array) -> Array:
    """For each score, how many of the ordered values lie below it, with a tie as half."""
    below = np.searchsorted(ordered, scores, side="left")
    tied = ordered.take(below, mode="clip") == scores  # only these need a second search
    beaten = below.astype(float)
    beaten[tied] = (below[tied] + np.searchsorted(ordered, scores[tied], side="right")) / 2
    return beaten


def ranking(y_true: ArrayLike, y_score: ArrayLike, positive: Label | None) -> Ranking:
    """Check and sort the input of a curve, which needs both classes."""
    is_positive, scores = inputs.scored(y_true, y_score, positive)
    inputs.both_classes(is_positive)
    return Ranking(is_positive, scores)


def counts_at(
    y_true: ArrayLike, y_score: ArrayLike, threshold: ArrayLike, *, positive: Label | None = None
) -> Counts:
    """The four counts when scores at or above the threshold (one, or an array) are positive.

    >>> counts_at([1, 0, 1, 0], [0.5, 0.5, 0.8, 0.1], 0.5)
    Counts(tp=2, fp=1, fn=0, tn=1)
    """
    return Ranking(*inputs.scored(y_true, y_score, positive)).counts_at(threshold)


def roc_curve(y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None) -> RocCurve:
    """The origin, at threshold infinity, and then a point for each distinct score.

    >>> roc_curve([1, 0, 1], [0.9, 0.6, 0.3]).tpr.tolist()
    [0.0, 0.5, 0.5, 1.0]
    """
    return ranking(y_true, y_score, positive).roc_curve()


def roc_auc(y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None) -> float:
    """The area under the ROC curve: the chance that a positive outranks a negative.

    >>> roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.1])
    0.75
    """
    return ranking(y_true, y_score, positive).auc()


def pr_curve(y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None) -> PrCurve:
    """A point for each distinct score. There is none for flagging nothing, whose precision is 0/0.

    >>> pr_curve([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.3]).precision.tolist()
    [1.0, 0.5, 0.5]
    """
    return ranking(y_true, y_score, positive).pr_curve()


def average_precision(
    y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None
) -> float:
    """The area under the precision-recall curve, drawn in steps and not in slopes.

    >>> average_precision([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.3])
    0.75
    """
    return ranking(y_true, y_score, positive).average_precision()


def cheapest(ranked: Ranking, fp_cost: float, fn_cost: float) -> float:
    candidates = np.append(np.inf, ranked.positives[::-1])  # any other only adds false positives
    fp_cost, fn_cost = inputs.cost(fp_cost, "fp_cost"), inputs.cost(fn_cost, "fn_cost")
    unit = max(fp_cost, fn_cost) or 1  # so that huge costs cannot overflow
    costs = ranked.counts_at(candidates).cost(fp_cost=fp_cost / unit, fn_cost=fn_cost / unit)
    return float(candidates[costs <= costs.min() * (1 + ROUNDING)][0])


def _best_above_floor(ranked: Ranking, floored: str, floor: float, other: str) -> float:
    floor = inputs.share(floor, f"min_{floored}")
    if not len(ranked.positives):
        raise ValueError(
            f"All {len(ranked.negatives)} true labels are negative, so recall is 0/0. "
            f"min_{floored} needs at least one positive. Use more cases, or a stratified split."
        )
    curve = ranked.pr_curve()
    held, sought = getattr(curve, floored), getattr(curve, other)
    allowed = held >= floor * (1 - ROUNDING)
    if not allowed.any():
        raise ValueError(
            f"No threshold gives a {floored} of {floor:.12g} or more. The highest on these cases "
            f"is {held.max():.12g}. Lower min_{floored}, or use a model that ranks better."
        )
    best = allowed & (sought == sought[allowed].max())
    return float(curve.thresholds[best][held[best].argmax()])


def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    positive: Label | None = None,
) -> float:
    """The best threshold for two costs, or for one floor.

    With costs, it has the least total cost: the highest among equals, infinity for flagging nothing.

    >>> best_threshold([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.1], fp_cost=10, fn_cost=1)
    0.9

    With `min_precision`, it has the best recall of those that reach that precision; `min_recall` is
    the other way round. Among equals, the one that clears the floor by the most wins.

    >>> best_threshold([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.1], min_precision=0.6)
    0.3
    """
    ranked = Ranking(*inputs.scored(y_true, y_score, positive))
    goals = {
        "fp_cost": fp_cost,
        "fn_cost": fn_cost,
        "min_precision": min_precision,
        "min_recall": min_recall,
    }
    given = {name: value for name, value in goals.items() if value is not None}
    match list(given):
        case ["fp_cost", "fn_cost"]:
            return cheapest(ranked, given["fp_cost"], given["fn_cost"])
        case ["min_precision"]:
            return _best_above_floor(ranked, "precision", given["min_precision"], "recall")
        case ["min_recall"]:
            return _best_above_floor(ranked, "recall", given["min_recall"], "precision")
    raise ValueError(
        f"best_threshold got {' and '.join(given) or 'no costs and no floor'}. Pass either both "
        "costs (fp_cost=10, fn_cost=1) or one floor (min_precision=0.9, or min_recall=0.9)."
    )
