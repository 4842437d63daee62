"""What a model's yes-or-no answers caught and missed."""

import math
from dataclasses import asdict, replace
from operator import attrgetter

from ..display import words
from ..display.tables import counts_table, metric_table
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.results import FEW_CASES, FEW_EVENTS, Interval
from ..metrics.intervals.shares import cases_needed
from .answers import Decisions, Truth
from .parts import Alarm, Finding, Measure, Part, class_name, counted, ends, finite
from .stakes import lazy_rules

CELLS = "TP: caught. FN: missed. FP: wrongly flagged. TN: rightly left alone."
RATES = ["accuracy", "precision", "recall", "specificity"]
NEAR_PERFECT, WANTED_MARGIN = 0.995, 0.1


def too_few(sizes: dict[str, int], cases: int) -> list[Finding]:
    """Given how many separate cases each class has, among so many in all."""
    few = [
        f"{name} ({size})"
        for name, size in sorted(sizes.items(), key=lambda each: each[1])
        if size < FEW_CASES
    ]
    if not few:
        return []
    more = f", and {len(few) - 3:,} more classes" if len(few) > 3 else ""
    text = f"There are too few {' and '.join(few[:3])}{more} to tell much."
    if fewest := min(sizes.values()):
        needed = cases_needed(0.5, WANTED_MARGIN, share=fewest / cases)
        text += (
            f" To know how often the rarest class is recognised, to within {100 * WANTED_MARGIN:.0f} points "
            f"in 100 either way, test on about {needed:,} separate cases like these, in all."
        )
    return [Finding(text, "09", Alarm(text))]


def too_good(
    value: float, sizes: list[int], what: str = "the model's answers are"
) -> list[Finding]:
    if not value >= NEAR_PERFECT or sum(sizes) < FEW_CASES or min(sizes) < FEW_EVENTS / 2:
        return []
    text = (
        f"{words.capitalised(what)} close to perfect, which may be too good to believe. Some "
        "tasks are that easy, but first check that these cases were new to the model, and that it could not see their labels."
    )
    return [
        Finding(
            text,
            "11",
            Alarm(text, f"{what} so near to perfect that the test may have been unfair", gravity=3),
        )
    ]


def setting(truth: Truth, decided: Decisions) -> Part:
    """The positive class, how common it is, and where the decisions come from."""
    sample, (negatives, positives) = truth.sample, truth.separate
    share = Cells(
        sample,
        truth.is_positive,
        decided.flagged if decided.flagged is not None else truth.is_positive,
    ).share("prevalence")
    notes = [
        f"{words.capitalised(counted(sample.total(), truth.noun))}. The positive class is {truth.positive!r}, with "
        f"{words.whole(sample.total(truth.is_positive))} of them, or {share.value:.1%}.",
        *decided.notes,
    ]
    if len(truth.others) > 1:
        notes.append(f"The metrics set {truth.positive!r} against all the other classes together.")
    summary = []
    if sample.weighted:
        flags = (
            ""
            if decided.flagged is None
            else f" The model flags {words.fine_percent(sample.mean(decided.flagged))}."
        )
        summary.append(
            f"The true share of {class_name(truth.positive)} is about {words.fine_percent(share.value)} (plausibly "
            f"{words.fine_percent(share.low)} to {words.fine_percent(share.high)}).{flags}"
        )
    sizes = {truth.kind(True): positives, truth.kind(False): negatives}
    return Part(
        summary=summary,
        findings=too_few(sizes, sample.separate()) if min(sizes.values()) else [],
        notes=notes,
        record={"threshold": finite(decided.threshold), "true_share": ends(share)},
    )


def rates(cells: Cells) -> dict[str, Interval]:
    return {metric: cells.share(metric) for metric in RATES}


def measures(truth: Truth, cells: Cells) -> dict[str, Measure]:
    never, always = lazy_rules(cells.counts).values()
    negative, positive = truth.class_names
    known = {
        "accuracy": (
            max(never.accuracy, always.accuracy),
            "the share of all answers that were right",
        ),
        "precision": (always.precision, f"of the cases flagged, the share that were '{positive}'"),
        # One fixed answer takes recall to 1, and the other does the same for specificity.
        "recall": (math.nan, f"of the '{positive}' cases, the share that were caught"),
        "specificity": (math.nan, f"of the '{negative}' cases, the share that were left alone"),
        "f1": (
            always.f1,
            "a mean of precision and recall that stays near the lower one; its baseline predicts positive every time",
        ),
        "balanced_accuracy": (always.balanced_accuracy, "the mean of recall and specificity"),
    }
    intervals = rates(cells) | {m: cells.interval(attrgetter(m)) for m in known if m not in RATES}
    return {m: Measure(intervals[m], *known[m], words.why_undefined(m)) for m in known}


def outcomes(truth: Truth, cells: Cells, chosen: float | None) -> Part:
    """`chosen` is the caller's own threshold."""
    c, metrics, said = cells.counts, measures(truth, cells), []
    positives, negatives = c.tp + c.fn, c.fp + c.tn
    if chosen is not None:
        said.append(
            f"The threshold is {chosen:g}. If these cases chose it, expect worse on new ones."
        )
    if positives:
        recall = metrics["recall"].interval
        said.append(
            f"Of {truth.positives(positives)}, the model caught {words.whole(c.tp)} and missed "
            f"{words.whole(c.fn)}. On new cases, it could catch from {words.percent(recall.low)} to "
            f"{words.percent(recall.high)}."
        )
    if negatives:
        subject = "it" if positives else "the model"
        said.append(
            f"Of {truth.negatives(negatives)}, {subject} wrongly flagged {words.whole(c.fp)}."
        )
    accuracy = (
        f"Accuracy is {words.rate(c.accuracy)}, and always predicting the commonest class gets "
        f"{words.rate(metrics['accuracy'].baseline)}. It counts a miss and a false alarm as equally "
        "bad, so the verdict does not rest on it."
    )
    shown = replace(c, **{cell: round(n) for cell, n in vars(c).items() if n >= 10})
    beside = {"the model": shown, **lazy_rules(shown)}
    return Part(
        summary=[" ".join(said)],
        findings=[*too_good(c.balanced_accuracy, truth.separate), Finding(accuracy, "04")],
        metrics=metrics,
        tables={
            "Confusion matrix": replace(counts_table(shown, *truth.class_names), notes=[CELLS]),
            "Beside having no model": metric_table(beside, ["fn", "fp"]),
        },
        record={"counts": asdict(c)},
    )
