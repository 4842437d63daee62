"""What the scores show, whatever the threshold."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal

from ..display import words
from ..metrics.calibration import calibration_curve
from ..metrics.counts import Counts
from ..metrics.curves import Ranking, cheapest, only_0_and_1
from ..metrics.held_out import held_out_counts
from ..metrics.inputs import Array
from ..metrics.intervals import FEW_CASES, FEW_EVENTS, Interval, delong_interval, wilson_interval
from ..metrics.report_intervals import LEVEL, average_precision_interval, brier_interval
from .answers import Truth, from_0_to_1
from .decisions import too_good
from .parts import Finding, Measure, Part, kind_of_case

RANKS_WELL, WORTH_MOVING = 0.75, 0.1  # an AUC, and a gain in balanced accuracy


@dataclass(frozen=True)
class Scored:
    """Scores for cases of both classes."""

    truth: Truth
    scores: Array
    ranked: Ranking
    threshold: float | None

    @property
    def sizes(self) -> list[int]:
        return [len(self.ranked.positives), len(self.ranked.negatives)]

    def written(self, threshold: float) -> str:
        """A threshold in the fewest digits, from two up, that flag the very same cases."""
        counts, exact = self.ranked.counts_at(threshold), Decimal(repr(threshold))
        shorter = (float(Context(digits, ROUND_FLOOR).plus(exact)) for digits in range(2, 18))
        return next(
            f"{t}".removesuffix(".0") for t in shorter if self.ranked.counts_at(t) == counts
        )

    @property
    def are_probabilities(self) -> bool:
        return from_0_to_1(self.scores) and not only_0_and_1(self.scores)


def quality(s: Scored) -> Part:
    auc, prevalence = delong_interval(s.ranked, LEVEL), float(s.truth.is_positive.mean())
    negative, positive = s.truth.class_names
    pairs = f"pairs of one {kind_of_case(positive)} and one {kind_of_case(negative)}"
    metrics = {
        "roc_auc": Measure(
            auc,
            0.5,
            f"the share of {pairs} that the scores put in the right order (a tie counts as half)",
        ),
        "average_precision": Measure(
            average_precision_interval(s.ranked),
            prevalence,
            "the mean precision as recall goes from 0 to 1",
        ),
    }
    findings = [*too_good(auc.value, s.sizes), *_order(s, auc)]
    if s.are_probabilities:
        metrics["brier_score"] = Measure(
            brier_interval(s.truth.is_positive, s.scores),
            prevalence * (1 - prevalence),
            "the mean squared error of the scores as probabilities; lower is better",
        )
        findings += _calibration(s)
    summary = (
        f"The scores put {words.percent(auc.value)} of {pairs} in the right order. "
        "Guessing would get 50%."
    )
    if auc.value < 0.5:
        summary += " They may be the other class's scores."
    elif auc.low <= 0.5 < auc.value:
        summary += " That lead could be luck."
    return Part(summary=[summary], findings=findings, metrics=metrics)


def _order(s: Scored, auc: Interval) -> list[Finding]:
    found = []
    if only_0_and_1(s.scores):
        found.append(
            "The scores are only 0 and 1, so the AUC is just their balanced accuracy. If the model "
            "has finer scores, use those."
        )
    if auc.high < 0.5 and min(s.sizes) >= FEW_EVENTS:
        found.append(
            f"The AUC is {auc.value:.3f}, clearly below 0.5, so the scores look reversed. Are they "
            "those of the other class? They have not been flipped; for a file, --score-of does that."
        )
    elif auc.value < 0.5:
        found.append(
            f"The AUC is {auc.value:.3f}. That may be luck, or the scores may be reversed."
        )
    elif auc.low <= 0.5:
        found.append(
            "The AUC's interval includes 0.5: these scores may rank no better than guessing."
        )
    return [Finding(text, "05") for text in found]


def _calibration(s: Scored) -> list[Finding]:
    """A bin must be off by more than luck allows among ten bins, and by enough to matter."""
    off = []
    for observed, predicted, cases in zip(
        *calibration_curve(s.truth.is_positive, s.scores), strict=True
    ):
        luck = wilson_interval(round(observed * cases), cases, level=0.999)
        gap = abs(observed - predicted)
        matters = gap * cases >= 5 and (gap > 0.1 or gap > max(observed, predicted) / 2)
        if cases >= FEW_CASES and matters and not luck.low <= predicted <= luck.high:
            off.append((gap, observed, predicted, cases))
    if not off:
        return []
    _, observed, predicted, cases = max(off)
    text = (
        f"As probabilities, the scores are poorly calibrated: of {cases:,} cases with scores near "
        f"{predicted:.2g}, {observed:.1%} are positive."
    )
    return [Finding(text, "08")]


def poor_threshold(s: Scored, counts: Counts) -> Part:
    """With no prices to go by, whether another threshold would treat the two classes far better."""
    positives, negatives = s.sizes
    if min(s.sizes) < FEW_EVENTS or s.ranked.auc() < RANKS_WELL:
        return Part()
    threshold = cheapest(s.ranked, positives, negatives)  # each class weighs the same
    if s.ranked.counts_at(threshold).balanced_accuracy < counts.balanced_accuracy + WORTH_MOVING:
        return Part()
    other = held_out_counts(s.ranked, positives, negatives)
    if other.balanced_accuracy < counts.balanced_accuracy + WORTH_MOVING:
        return Part()
    text = (
        "The scores rank well, but the threshold (the score from which a case is flagged) may be "
        f"poor. At {s.written(threshold)}, the model would catch about {other.tp:,.0f} of the "
        f"{s.truth.positives(positives)}, and wrongly flag about {other.fp:,.0f}. To find the best "
        "threshold, say what each error costs, with fp_cost= and fn_cost= (--fp-cost, --fn-cost)."
    )
    short = (
        f"The threshold may be poor: another would raise balanced accuracy from "
        f"{counts.balanced_accuracy:.2f} to about {other.balanced_accuracy:.2f}."
    )
    return Part(summary=[text], findings=[Finding(short, "06")])
