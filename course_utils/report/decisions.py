"""What a model's yes-or-no answers caught and missed, beside the two rules that need no model."""

import math
from dataclasses import asdict, replace

from ..display import words
from ..display.tables import counts_table, metric_table
from ..metrics.comparisons import coin_p_value
from ..metrics.counts import Counts
from ..metrics.intervals import FEW_CASES, FEW_EVENTS, Interval, bootstrap_counts, wilson_interval
from ..metrics.report_intervals import LEVEL
from .answers import Decisions, Truth
from .parts import Finding, Measure, Part, counted, finite

CELLS = "TP: caught. FN: missed. FP: wrongly flagged. TN: rightly left alone."
NO_LEAD = "That is no better than the baseline."
LUCKY_LEAD = "Luck could explain that lead."
CLEAR_LEAD = "That is a larger lead than luck would explain."
NEAR_PERFECT = 0.995
TOO_GOOD = Finding(
    "This is close to perfect, and may be too good to believe. Some tasks are that easy, but first "
    "check that these cases were new to the model, and that it could not see their answers.",
    "11",
    "This is close to perfect. Before you believe it, check that the test was fair.",
)


def lazy_rules(counts: Counts) -> dict[str, Counts]:
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    return {
        "never flagging": Counts(tp=0, fp=0, fn=positives, tn=negatives),
        "always flagging": Counts(tp=positives, fp=negatives, fn=0, tn=0),
    }


def too_few(sizes: dict[str, int]) -> list[Finding]:
    few = [f"{name} ({size})" for name, size in sizes.items() if size < FEW_CASES]
    more = f", and {len(few) - 3:,} more classes" if len(few) > 3 else ""
    text = (
        f"There are too few {' and '.join(few[:3])}{more} to tell much. Read the intervals, not "
        "the values, and test on more cases."
    )
    return (
        [
            Finding(
                text,
                "09",
                "There are so few cases of a class that other cases could give quite other numbers.",
            )
        ]
        if few
        else []
    )


def too_good(value: float, sizes: list[int]) -> list[Finding]:
    enough = sum(sizes) >= FEW_CASES and min(sizes) >= FEW_EVENTS / 2
    return [TOO_GOOD] if value >= NEAR_PERFECT and enough else []


def lead(only_model: int, only_rule: int) -> str:
    """How a model stands against a lazy rule, given the cases that only each gets right."""
    if only_model <= only_rule:
        return NO_LEAD
    return LUCKY_LEAD if coin_p_value(only_model, only_rule) >= 1 - LEVEL else CLEAR_LEAD


def setting(truth: Truth, decided: Decisions) -> Part:
    """The positive class, and where the decisions come from."""
    rows, positives = len(truth.is_positive), int(truth.is_positive.sum())
    notes = [
        f"{rows:,} cases. The positive class is {truth.positive!r}, with {positives:,} of them, or "
        f"{positives / rows:.1%}.",
        *decided.notes,
    ]
    if len(truth.others) > 1:
        notes.append(f"The metrics set {truth.positive!r} against all the other classes together.")
    return Part(
        findings=too_few({"positives": positives, "negatives": rows - positives}),
        notes=notes,
        record={"threshold": finite(decided.threshold)},
    )


def rates(c: Counts) -> dict[str, Interval]:
    return {
        "accuracy": wilson_interval(c.tp + c.tn, c.total),
        "precision": wilson_interval(c.tp, c.tp + c.fp),
        "recall": wilson_interval(c.tp, c.tp + c.fn),
        "specificity": wilson_interval(c.tn, c.tn + c.fp),
    }


def _measures(truth: Truth, c: Counts) -> dict[str, Measure]:
    never, always = lazy_rules(c).values()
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
    intervals = rates(c)
    intervals |= {m: bootstrap_counts(c, m, LEVEL, 2000, 0) for m in known if m not in intervals}
    return {m: Measure(intervals[m], *known[m], words.why_undefined(m)) for m in known}


def outcomes(truth: Truth, c: Counts, chosen: float | None, priced: bool) -> Part:
    """`chosen` is the caller's own threshold. Where errors have prices, the cost gives the verdict."""
    positives, negatives, measures = c.tp + c.fn, c.fp + c.tn, _measures(truth, c)
    said = []
    if chosen is not None:
        said.append(
            f"The threshold is {chosen:g}. If these cases chose it, expect worse on new ones."
        )
    if positives:
        said.append(
            f"Of {truth.positives(positives)}, the model caught {c.tp:,} and missed {c.fn:,}."
        )
    if negatives:
        subject = "it" if positives else "the model"
        said.append(f"Of {truth.negatives(negatives)}, {subject} wrongly flagged {c.fp:,}.")
    standing = lead(c.tp, c.fp) if negatives >= positives else lead(c.tn, c.fn)
    if not positives or not negatives:
        said.append("The other class never occurs, so this says nothing about it.")
    weaker = (
        f"it misses {words.percent(1 - c.recall)} of the {truth.positives(positives)}"
        if c.recall <= c.specificity or not negatives
        else f"it wrongly flags {words.percent(1 - c.specificity)} of the {truth.negatives(negatives)}"
    )
    against = (
        f"Accuracy is {words.rate(c.accuracy)}, against {words.rate(measures['accuracy'].baseline)} "
        f"for always predicting the commonest class. {standing}"
    )
    if c.fp + c.fn:
        against += f" Accuracy does not show that {weaker}."
    compared = (
        f"That is {counted(c.fp + c.fn, 'error')} in {counted(c.total, 'case')}. Doing nothing (never "
        f"flagging) would make {positives:,}, and always flagging {negatives:,}."
    )
    if standing == NO_LEAD and positives and negatives and not priced:
        compared += " So, if all errors are equally bad, the model is no better than having none."
    elif standing == LUCKY_LEAD:
        compared += " The model's lead is small enough to be luck."
    beside = {"the model": c, **lazy_rules(c)}
    return Part(
        summary=[" ".join(said), compared],
        findings=[*too_good(c.balanced_accuracy, [positives, negatives]), Finding(against, "04")],
        metrics=measures,
        tables={
            "Confusion matrix": replace(counts_table(c, *truth.class_names), notes=[CELLS]),
            "Beside the lazy rules": metric_table(beside, ["fn", "fp", "accuracy", "f1"]),
        },
        record={"counts": asdict(c)},
    )
