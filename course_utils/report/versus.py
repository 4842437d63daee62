"""The model against a second one, on the same cases."""

import math
from dataclasses import replace
from operator import attrgetter

import numpy as np

from ..display import words
from ..display.results import signed
from ..display.tables import Table
from ..metrics.inputs import Array, Mask
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.means import recall_difference
from ..metrics.intervals.pairs import compare_shares
from ..metrics.intervals.ranks import Ladder, auc_difference
from ..metrics.intervals.results import FALSE_ALARMS, Comparison
from ..metrics.intervals.sample import Sample
from ..reading.predictions import Doubt, Predictions
from .answers import Decisions, Truth, decide
from .parts import NAMES, Alarm, Finding, Part, counted, finite
from .ranking import Scored
from .stakes import Stakes, money

# What it means to be ahead on each figure that can decide, and to be behind.
AHEAD = {
    "cost": ("costs less", "costs more"),
    "recall": ("misses less", "misses more"),
    "specificity": ("raises fewer false alarms", "raises more false alarms"),
    "balanced_accuracy": (
        "recognises more of a class's cases",
        "recognises fewer of a class's cases",
    ),
    "roc_auc": ("ranks the cases better", "ranks the cases worse"),
}


def _shared(read: Predictions, second: Predictions) -> tuple[Mask, Mask, str, list[str]]:
    """In each, the rows that both models answered; the second's name; and doubts."""
    mine, theirs = np.isin(read.rows, second.rows), np.isin(second.rows, read.rows)
    column = second.columns.get("prediction") or second.columns.get("score")
    name = f"the second model ({column!r})" if column else "the second model"
    if not mine.any():
        raise ValueError(f"No row has an answer from both the model and {name}. Fill them in.")
    doubts = _about(
        name, [n for n in second.notes if n not in read.notes and not n.startswith("Left out")]
    )
    if lost := int(np.sum(~mine)):
        left_out = f"The comparison leaves out {counted(lost, 'row')} with no answer from {name}."
        doubts.append(Doubt(left_out, minor=lost <= len(mine) / 50))
    return mine, theirs, name, doubts


def _about(name: str, notes: list[str]) -> list[str]:
    return [
        Doubt(f"For {name}: {n.plain}", n.remedy, n.minor) for n in notes if isinstance(n, Doubt)
    ]


def _share(
    metric: str, cells: Cells, sample: Sample, a_right: Mask, b_right: Mask, among: Mask
) -> Comparison:
    if not sample.is_plain:
        return cells.difference(metric, attrgetter(metric))
    only_a, only_b = (
        sample.total(among & each) for each in (a_right & ~b_right, b_right & ~a_right)
    )
    return compare_shares(metric, only_a, only_b, sample.total(among))


def of_many_classes(read: Predictions, sample: Sample, second: Predictions) -> Part:
    if second.y_pred is None:
        raise ValueError("With many classes, versus must hold predicted labels. Pass those.")
    mine, theirs, name, notes = _shared(read, second)
    a, b = (read.y_true == read.y_pred)[mine], (second.y_true == second.y_pred)[theirs]
    sample, everyone = sample[mine], np.ones_like(a)
    compared = {
        "accuracy": _share("accuracy", Cells(sample, everyone, a, b), sample, a, b, everyone),
        "balanced_accuracy": recall_difference(
            np.unique(read.y_true[mine], return_inverse=True)[1], a, b, sample
        ),
    }
    said = f"The model makes {counted(sample.total(~a), 'error')}, and {name} {words.whole(sample.total(~b))}."
    return _part(compared, ["balanced_accuracy"], said, notes, Stakes())


def of_one_class(
    read: Predictions,
    truth: Truth,
    decided: Decisions,
    scored: Scored | None,
    second: Predictions,
    stakes: Stakes,
) -> Part:
    mine, theirs, name, notes = _shared(read, second)
    is_positive, sample = (
        truth.is_positive[mine],
        truth.sample if mine.all() else truth.sample[mine],
    )
    stakes.require_both_classes(is_positive)
    other = decide(
        second, replace(truth, is_positive=second.y_true == truth.positive), decided.threshold
    )
    compared: dict[str, Comparison] = {}
    said = f"Only the scores of the model and {name} can be compared."
    if decided.flagged is not None and other.flagged is not None:
        a, b = decided.flagged[mine], other.flagged[theirs]
        compared = _decisions(sample, is_positive, a, b, stakes)
        (misses, alarms), (rivals, its) = (
            [words.whole(sample.total(e)) for e in (is_positive & ~f, f & ~is_positive)]
            for f in (a, b)
        )
        said = f"The model misses {misses} and wrongly flags {alarms}, where {name} misses {rivals} and wrongly flags {its}."
        notes += _about(name, other.notes) + [
            f"For {name}: {n}" for n in other.notes if not isinstance(n, Doubt)
        ]
        if other.threshold not in (None, 0.5):
            note = f"The threshold of {other.threshold:g} was used for {name} too, and may not suit it."
            notes.append(
                Doubt(
                    note, "To compare with that model as it is used now, give its predicted labels."
                )
            )
    if scored and second.y_score is not None and 0 < is_positive.mean() < 1:
        first = scored.ladder if mine.all() else Ladder(is_positive, scored.scores[mine], sample)
        rival = Ladder(is_positive, second.y_score[theirs], sample)
        compared["roc_auc"] = auc_difference(first, rival)
        if rival.auc()[0] < 0.5:
            notes.append(
                Doubt(f"The scores of {name} rank worse than guessing. Are they the other class's?")
            )
    if not compared:
        raise ValueError(
            f"The model and {name} have nothing to compare: one gives labels, and the other scores "
            "with no natural threshold. Give a threshold, or the same kind of answer for both."
        )
    deciding = ["cost", "roc_auc"] if "cost" in compared else ["recall", "specificity", "roc_auc"]
    return _part(compared, [m for m in deciding if m in compared], said, notes, stakes)


def _decisions(
    sample: Sample, is_positive: Mask, a: Array, b: Array, stakes: Stakes
) -> dict[str, Comparison]:
    cells = Cells(sample, is_positive, a, b)
    among = {"accuracy": np.ones_like(a), "recall": is_positive, "specificity": ~is_positive}
    compared = {
        metric: _share(metric, cells, sample, a == is_positive, b == is_positive, cases)
        for metric, cases in among.items()
        if cases.any()
    }
    compared |= {
        metric: cells.difference(metric, attrgetter(metric)) for metric in ("precision", "f1")
    }
    if stakes.prices:
        compared["cost"] = cells.difference("cost", stakes.cost)
    return compared


def _finding(compared: dict[str, Comparison], deciding: list[str]) -> Finding:
    """Each of the figures that decide gets its share of the chance of a false alarm."""
    clear = [m for m in deciding if compared[m].p_value * len(deciding) < FALSE_ALARMS]
    behind = [m for m in clear if (compared[m].difference < 0) != (m == "cost")]
    said = []
    if clear:
        leads = " and ".join(AHEAD[m][m in behind] for m in sorted(clear, key=behind.__contains__))
        said.append(f"Beside the second, the model {leads}, by more than luck would explain.")
    if unclear := [AHEAD[m][0] for m in deciding if m not in clear]:
        said.append(f"These cases do not show which of the two {' or '.join(unclear)}.")
    if {"recall", "specificity"} & set(behind) and {"recall", "specificity"} & (
        set(clear) - set(behind)
    ):
        said.append("So which is better depends on the price of a miss.")
    text = " ".join(said)
    if "cost" in behind or (behind and behind == clear and "cost" not in deciding):
        clause = f"beside the second model it {' and '.join(AHEAD[m][1] for m in behind)}"
        return Finding(text, "10", Alarm(text, clause, gravity=2))
    return Finding(text, "10")


def _part(
    compared: dict[str, Comparison],
    deciding: list[str],
    said: str,
    notes: list[str],
    stakes: Stakes,
) -> Part:
    rows = []
    for metric, c in compared.items():
        write = money if metric == "cost" else signed
        p_value = "below 0.001" if c.p_value < 0.001 else words.rate(c.p_value)
        span = "none" if math.isnan(c.low) else f"{write(c.low)} to {write(c.high)}"
        gap = "undefined" if math.isnan(c.difference) else write(c.difference)
        in_use = metric == "cost" and stakes.prevalence is not None
        rows.append(["cost in use" if in_use else NAMES[metric], gap, span, p_value])
    meaning = (
        "Each difference is the model's value minus the second model's. The p-value is the chance "
        "of so large a gap if they were equally good. A large one does not show that they are. The "
        f"summary rests on {' and '.join(NAMES[m] for m in deciding)}, and asks for a p-value under "
        f"{FALSE_ALARMS / len(deciding):.2g}."
    )
    cautions = [f"For {NAMES[m]}: {note}" for m, c in compared.items() for note in c.notes]
    finding, keys = _finding(compared, deciding), ("difference", "low", "high", "p_value")
    return Part(
        summary=[said if finding.alarm else f"{said} {finding.text}"],
        findings=[finding],
        notes=notes,
        tables={
            "Against the second model": Table(
                ["", "difference", "95% interval", "p-value"], rows, [meaning, *cautions]
            )
        },
        record={
            "comparison": {m: {k: finite(getattr(c, k)) for k in keys} for m, c in compared.items()}
        },
    )
