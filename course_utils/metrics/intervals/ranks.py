"""Intervals and tests for figures that depend only on the order of the scores."""

import math
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..counts import Counts
from ..curves import Ranking, outranked
from ..inputs import Array, Label, Mask
from .means import bounded_interval
from .results import FEW_CASES, LEVEL, Comparison, Interval, few_cases, t_value, withheld, z_value
from .sample import Sample

Method = Literal["delong"] | None
ENOUGH_DISORDER = (
    5  # cases' worth of pairs in the wrong order, from which DeLong's variance is sound
)
PAD = 0.25  # of a misplaced case in each class, added to it where there are fewer
TWO_OF_EACH = "That needs at least two cases of each class."


class Ladder:
    """A sample's cases on their distinct scores, which are the rungs, from the lowest up."""

    def __init__(self, is_positive: Mask, scores: Array, sample: Sample) -> None:
        order = np.argsort(scores)
        ordered = scores[order]
        is_new = np.append(True, ordered[1:] != ordered[:-1])
        self.is_positive, self.sample, self.scores = is_positive, sample, ordered[is_new]
        self.rungs = np.empty(len(scores), np.int32)
        self.rungs[order] = is_new.cumsum(dtype=np.int32) - 1
        self.negatives, self.positives = (
            np.bincount(self.rungs, sample.mass * own) for own in (~is_positive, is_positive)
        )

    @cached_property
    def sizes(self) -> Array:
        """The effective numbers of negatives and of positives, if they are independent."""
        return self.sample.sizes(self.is_positive, 2)

    def steps(self) -> Counts:
        """The counts with each rung as the threshold, from the highest down."""
        tp, fp = self.positives[::-1].cumsum(), self.negatives[::-1].cumsum()
        return Counts(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp)

    def _by_case(self, of_negatives: Array, of_positives: Array) -> Array:
        return np.where(self.is_positive, of_positives[self.rungs], of_negatives[self.rungs])

    @property
    def reach(self) -> Array:
        """The most that one case can move a mean over its class."""
        return np.asarray(
            1 / np.where(self.is_positive, self.positives.sum(), self.negatives.sum())
        )

    def auc(self) -> tuple[float, Array]:
        """It is the mean share of the other class that a case beats. With it, each case's influence."""
        negatives, positives = self.negatives.sum(), self.positives.sum()
        beaten = self.negatives.cumsum() - self.negatives / 2
        auc = min(float(self.positives @ beaten / (positives * negatives)), 1.0)
        beaten_by = 1 - (self.positives.cumsum() - self.positives / 2) / positives
        n, m = np.sqrt(self.sizes / np.maximum(self.sizes - 1, 1))  # as a variance divides by n - 1
        return auc, self._by_case(
            (beaten_by - auc) * (n / negatives), (beaten / negatives - auc) * (m / positives)
        )

    def average_precision(self) -> Interval:
        tp, flagged = (
            each[::-1].cumsum()[::-1] for each in (self.positives, self.positives + self.negatives)
        )
        precision, pull = tp / flagged, self.positives / flagged
        value = min(float(self.positives @ precision / tp[0]), 1.0)
        # A case also moves the precision of every positive that lies at or below it.
        of_positives = precision - value + (pull * (1 - precision)).cumsum()
        influence = self._by_case(-(pull * precision).cumsum(), of_positives) / tp[0]
        leverage = np.minimum(
            self.sample.typical_weight / tp[:1], 1
        )  # a heavy case of either class
        return bounded_interval(value, influence, self.reach, self.sample, leverage)


def _newcombe(auc: float, negatives: float, positives: float, z: float) -> float:
    """The low end of Newcombe's (2006) score interval: the true AUC from which this one is z away."""
    low, high, others = 0.0, auc, (negatives + positives) / 2 - 1
    for _ in range(50):
        t = (low + high) / 2
        variance = t * (1 - t) * (1 + others * ((1 - t) / (2 - t) + t / (1 + t)))
        if (auc - t) ** 2 * negatives * positives > z**2 * variance:
            low = t
        else:
            high = t
    return low


class Auc(NamedTuple):
    """An AUC, its variance, and the effective numbers of negatives and positives behind it."""

    auc: float
    variance: float
    sizes: list[float]  # empty, unless each class has two separate cases

    @classmethod
    def of(cls, ladder: Ladder, level: float) -> "Auc":
        (auc, influence), sample = ladder.auc(), ladder.sample
        if min(map(sample.separate, (ladder.is_positive, ~ladder.is_positive))) < 2:
            return cls(auc, math.nan, [])
        inflation = sample.inflation(influence, ladder.reach, level)
        sizes = np.maximum(ladder.sizes / inflation, 1).tolist()
        return cls(auc, sample.variance(influence) * inflation, sizes)

    @classmethod
    def of_independent(cls, ranked: Ranking) -> "Auc":
        """The same, three times as fast, since no case need be traced to its row."""
        sides = ranked.negatives, ranked.positives
        if min(map(len, sides)) < 2:
            return cls(ranked.auc(), math.nan, [])
        beaten = [outranked(other, own) / len(other) for own, other in (sides, sides[::-1])]
        return cls(
            ranked.auc(),
            sum(each.var(ddof=1) / len(each) for each in beaten),
            list(map(len, sides)),
        )

    def covering(self, level: float) -> Interval:
        """The wider, at each end, of DeLong's interval on the logit scale and Newcombe's."""
        if not self.sizes:
            return withheld(TWO_OF_EACH, self.auc, level)
        auc, z, (n, m) = self.auc, z_value(level), self.sizes
        low, high = _newcombe(auc, n, m, z), 1 - _newcombe(1 - auc, n, m, z)
        if 1e-12 < auc < 1 - 1e-12:
            margin = z * math.sqrt(self.variance) / (auc * (1 - auc))
            odds, factor = auc / (1 - auc), math.exp(min(margin, 50))
            low, high = min(low, odds / (odds + factor)), max(high, odds / (odds + 1 / factor))
        return Interval(auc, low, high, level)

    def delong(self, level: float) -> Interval:
        if not self.sizes:
            return withheld(TWO_OF_EACH, self.auc, level)
        auc, margin = self.auc, z_value(level) * math.sqrt(self.variance)
        notes = few_cases(positives=self.sizes[1], negatives=self.sizes[0])
        if min(auc, 1 - auc) * min(self.sizes) < ENOUGH_DISORDER:
            notes += ("Few cases are out of order, so the interval may be too narrow.",)
        return Interval(auc, max(auc - margin, 0.0), min(auc + margin, 1.0), level, notes)


def covering_auc(ladder: Ladder) -> Interval:
    return Auc.of(ladder, LEVEL).covering(LEVEL)


def _is_delong(method: Method) -> bool:
    if method not in (None, "delong"):
        raise ValueError(f"method must be 'delong', or be left out, not {method!r}.")
    return method == "delong"


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    clusters: ArrayLike | None = None,
    method: Method = None,
) -> Interval:
    """The interval for the area under the ROC curve. `clusters` names each case's source.

    `method="delong"` gives that of DeLong, DeLong and Clarke-Pearson (1988), which papers ask for.
    With few positives, it is too narrow.

    >>> print(auc_interval([1, 0, 1, 0] * 50, [0.9, 0.6, 0.3, 0.1] * 50, method="delong"))
    0.750 (95% interval 0.680 to 0.820)
    """
    inputs.same_order(y_true=y_true, y_score=y_score, clusters=clusters)
    level, as_delong = inputs.level(level), _is_delong(method)
    is_positive, scores = inputs.scored(y_true, y_score, positive)
    inputs.both_classes(is_positive)
    if clusters is None:
        found = Auc.of_independent(Ranking(is_positive, scores))
    else:
        sample = Sample.of(len(scores), clusters=inputs.clusters(clusters, scores))
        found = Auc.of(Ladder(is_positive, scores, sample), level)
    return found.delong(level) if as_delong else found.covering(level)


def auc_difference(a: Ladder, b: Ladder, as_delong: bool = False) -> Comparison:
    """DeLong's paired test. Where few cases are out of order, its variance is too small, and is padded."""
    (auc_a, influence), (auc_b, other), sample = a.auc(), b.auc(), a.sample
    difference, influence = auc_a - auc_b, influence - other
    if min(sample.separate(a.is_positive), sample.separate(~a.is_positive)) < 2:
        return Comparison("AUC", difference, math.nan, math.nan, math.nan, (TWO_OF_EACH,))
    inflation = sample.inflation(influence, a.reach)
    variance, sizes = sample.variance(influence) * inflation, np.maximum(a.sizes / inflation, 1)
    disorder = min(auc_a, auc_b, 1 - auc_a, 1 - auc_b) * sizes.min()
    if as_delong or (sample.is_plain and sizes.min() >= FEW_CASES and disorder >= ENOUGH_DISORDER):
        if variance < 1e-30 and difference:
            why = "The gap is the same for every case, so its luck cannot be estimated."
            return Comparison("AUC", difference, math.nan, math.nan, math.nan, (why,))
        margin = z_value(LEVEL) * math.sqrt(variance)
        p_value = math.erfc(abs(difference) / math.sqrt(2 * variance)) if difference else 1.0
    else:
        from scipy.special import stdtr

        error = math.sqrt(variance + PAD * np.sum(1 / (sizes + 1) ** 2))
        margin = t_value(LEVEL, sizes.min()) * error
        p_value = 2 * float(stdtr(max(sizes.min() - 1, 1), -abs(difference) / error))
    low, high = max(difference - margin, -1.0), min(difference + margin, 1.0)
    notes = few_cases(positives=sizes[1], negatives=sizes[0]) if as_delong else ()
    return Comparison("AUC", difference, low, high, p_value, notes)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    positive: Label | None = None,
    method: Method = None,
) -> Comparison:
    """The paired test of two areas under the ROC curve: DeLong's, widened if there are few cases.

    `method="delong"` never widens it.

    >>> compare_auc([1, 1, 0, 0], [4, 3, 2, 1], [4, 2, 3, 1]).difference
    0.25
    """
    inputs.same_order(y_true=y_true, score_a=score_a, score_b=score_b)
    is_positive, a = inputs.scored(y_true, score_a, positive, "score_a")
    _, b = inputs.scored(y_true, score_b, positive, "score_b")
    inputs.both_classes(is_positive)
    sample = Sample.of(len(a))
    return auc_difference(
        Ladder(is_positive, a, sample), Ladder(is_positive, b, sample), _is_delong(method)
    )


def macro_auc(truth: Array, class_scores: list[Array], sample: Sample) -> Interval:
    """The mean AUC of each class against the rest. `truth` numbers the classes from 0."""
    classes, aucs, influence = len(class_scores), [], np.zeros(len(truth))
    for number, scores in enumerate(class_scores):
        auc, own = Ladder(truth == number, scores, sample).auc()
        aucs.append(auc)
        influence += own / classes
    reach = 1 / (classes * sample.totals(truth, classes))[truth]
    return bounded_interval(
        float(np.mean(aucs)), influence, reach, sample, sample.leverage(truth, classes)
    )
