"""What the scores show, whatever the threshold."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np

from ..display import words
from ..metrics import inputs
from ..metrics.calibration import CalibrationCurve, bins_of
from ..metrics.counts import Counts
from ..metrics.curves import only_0_and_1
from ..metrics.held_out import cheapest_on, held_out
from ..metrics.inputs import Array
from ..metrics.intervals.means import mean_interval, size_of_mean
from ..metrics.intervals.ranks import Ladder
from ..metrics.intervals.results import FEW_CASES, FEW_EVENTS, Interval
from ..metrics.intervals.shares import exact_interval
from .answers import Truth, from_0_to_1
from .decisions import too_good
from .parts import Alarm, Finding, Measure, Part, kind_of_case

RANKS_WELL, WORTH_MOVING = 0.75, 0.1  # an AUC, and a gain in balanced accuracy


@dataclass(frozen=True)
class Scored:
    """Scores for cases of both classes."""

    truth: Truth
    scores: Array
    ladder: Ladder
    auc: Interval
    threshold: float | None

    @property
    def flagging_nothing(self) -> Counts:
        return Counts(tp=0, fp=0, fn=self.ladder.positives.sum(), tn=self.ladder.negatives.sum())

    def written(self, threshold: float) -> str:
        """A threshold in the fewest digits, from two up, that flag the very same cases."""

        def rung(value: float) -> int:
            return int(np.searchsorted(self.ladder.scores, inputs.thresholds(value, self.scores)))

        exact = Decimal(repr(threshold))
        shorter = (float(Context(digits, ROUND_FLOOR).plus(exact)) for digits in range(2, 18))
        return next(f"{t}".removesuffix(".0") for t in shorter if rung(t) == rung(threshold))

    @property
    def are_probabilities(self) -> bool:
        return from_0_to_1(self.scores) and not only_0_and_1(self.scores)

    @property
    def squared_errors(self) -> Array:
        return np.asarray((self.scores.astype(float) - self.truth.is_positive) ** 2)

    def calibration(self, bins: int) -> CalibrationCurve:
        """In place of each bin's rows, it gives how many independent cases they are worth."""
        sample, places, points = self.truth.sample, bins_of(self.scores, bins), []
        for rows in (
            np.flatnonzero(places == place) for place in np.flatnonzero(np.bincount(places))
        ):
            observed, size = size_of_mean(self.truth.is_positive[rows], own := sample[rows])
            points.append((observed, own.mean(self.scores[rows]), max(round(size), 1)))
        return CalibrationCurve(*map(np.array, zip(*points, strict=True)))


def quality(s: Scored, mixed: bool) -> Part:
    """`mixed`: the groups' scores are on scales of their own, so the pooled AUC misleads."""
    sample, (negative, positive) = s.truth.sample, s.truth.class_names
    prevalence = sample.mean(s.truth.is_positive)
    pairs = f"pairs of one {kind_of_case(positive)} and one {kind_of_case(negative)}"
    in_order = f"the share of {pairs} that the scores put in the right order (a tie counts as half)"
    metrics = {
        "roc_auc": Measure(s.auc, 0.5, in_order),
        "average_precision": Measure(
            s.ladder.average_precision(),
            prevalence,
            "the mean precision as recall goes from 0 to 1",
        ),
    }
    findings = [
        *too_good(s.auc.value, s.truth.separate, "the ranking by its scores is"),
        *([] if mixed else _order(s)),
    ]
    if s.are_probabilities:
        metrics["brier_score"] = Measure(
            mean_interval(s.squared_errors, sample),
            prevalence * (1 - prevalence),
            "the mean squared error of the scores as probabilities; lower is better",
        )
        findings += _calibration(s)
    summary = f"The scores put {words.percent(s.auc.value)} of {pairs} in the right order. Guessing would get 50%."
    return Part(summary=[] if mixed else [summary], findings=findings, metrics=metrics)


def _order(s: Scored) -> list[Finding]:
    found, auc = [], s.auc
    if only_0_and_1(s.scores):
        text = (
            "The scores are only 0 and 1, so the AUC is just their balanced accuracy. If the model "
            "has finer scores, use those."
        )
        found.append(Finding(text, "05"))
    if auc.high < 0.5 and min(s.truth.separate) >= FEW_EVENTS:
        text = (
            f"The AUC is {auc.value:.3f}, clearly below 0.5, so the scores look reversed. Are they "
            "those of the other class? They have not been flipped; for a file, --score-of does that."
        )
        alarm = Alarm("The scores look reversed: they may be those of the other class.", gravity=2)
        found.append(Finding(text, "05", alarm))
    elif auc.value < 0.5:
        found.append(
            Finding(
                f"The AUC is {auc.value:.3f}. That may be luck, or the scores may be reversed.",
                "05",
            )
        )
    elif auc.low <= 0.5:
        text = "The AUC's interval includes 0.5: over all thresholds, these scores may rank no better than guessing."
        found.append(Finding(text, "05"))
    return found


def _calibration(s: Scored) -> list[Finding]:
    """A bin must be off by more than luck allows among ten bins, and by enough to matter."""
    off = []
    for observed, predicted, cases in zip(*s.calibration(10), strict=True):
        luck, gap = exact_interval(observed, cases, level=0.999), abs(observed - predicted)
        matters = gap * cases >= 5 and (gap > 0.1 or gap > max(observed, predicted) / 2)
        if cases >= FEW_CASES and matters and not luck.low <= predicted <= luck.high:
            off.append((gap, observed, predicted))
    if not off:
        return []
    _, observed, predicted = max(off)
    text = (
        "As probabilities, the scores are poorly calibrated: of the cases with scores near "
        f"{predicted:.2g}, {observed:.1%} are positive."
    )
    return [Finding(text, "08")]


def poor_threshold(s: Scored, counts: Counts) -> Part:
    """With no prices to go by, whether another threshold would treat the two classes far better."""
    positives, negatives, steps = counts.tp + counts.fn, counts.fp + counts.tn, s.ladder.steps()
    enough = counts.balanced_accuracy + WORTH_MOVING
    if (
        min(s.truth.separate) < FEW_EVENTS
        or s.auc.value < RANKS_WELL
        or steps.balanced_accuracy.max() < enough
    ):
        return Part()
    other = held_out(s.ladder, positives, negatives).counts  # each class weighs the same
    if other.balanced_accuracy < enough:
        return Part()
    text = (
        "The scores rank well, so another threshold (the score from which a case is flagged) may suit you "
        f"better. At {s.written(cheapest_on(s.ladder, positives, negatives))}, the model would catch about "
        f"{words.whole(other.tp)} of the {s.truth.positives(positives)}, and wrongly flag about "
        f"{words.whole(other.fp)}. Which is best depends on what each error costs."
    )
    short = (
        f"The threshold may be poor: another would raise balanced accuracy from {counts.balanced_accuracy:.2f} "
        f"to about {other.balanced_accuracy:.2f}. To find the best, give fp_cost= and fn_cost= (--fp-cost, --fn-cost)."
    )
    return Part(summary=[text], findings=[Finding(short, "06")])
