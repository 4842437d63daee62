"""The model against a second one, on the same cases."""

import math
from dataclasses import replace
from operator import attrgetter

import numpy as np

from ..display import words
from ..display.results import signed
from ..display.tables import Table
from ..metrics.comparisons import Comparison, compare_auc, compare_shares
from ..metrics.counts import tally
from ..metrics.curves import roc_auc
from ..metrics.inputs import Array, Mask
from ..metrics.report_intervals import LEVEL, paired_difference
from ..reading.predictions import Doubt, Predictions
from .answers import Decisions, Truth, decide
from .costs import Stakes, money
from .parts import NAMES, Finding, Part, counted, finite


def _shared(read: Predictions, second: Predictions) -> tuple[Array, Array, str, list[str]]:
    """Where the rows that both models answered stand in each; the second's name; and doubts."""
    _, mine, theirs = np.intersect1d(
        read.rows, second.rows, assume_unique=True, return_indices=True
    )
    column = second.columns.get("prediction") or second.columns.get("score")
    name = f"the second model ({column!r})" if column else "the second model"
    if not mine.size:
        raise ValueError(f"No row has an answer from both the model and {name}. Fill them in.")
    doubts = [
        f"For {name}: {note}"
        for note in second.notes
        if isinstance(note, Doubt) and note not in read.notes and not note.startswith("Left out")
    ]
    if lost := len(read.rows) - len(mine):
        doubts.append(
            f"The comparison leaves out {counted(lost, 'row')} with no answer from {name}."
        )
    return mine, theirs, name, list(map(Doubt, doubts))


def of_many_classes(read: Predictions, second: Predictions) -> Part:
    if second.y_pred is None:
        raise ValueError("With many classes, versus must hold predicted labels. Pass those.")
    mine, theirs, name, notes = _shared(read, second)
    a, b = (read.y_true == read.y_pred)[mine], (second.y_true == second.y_pred)[theirs]
    said = f"The model makes {counted(int(np.sum(~a)), 'error')}, and {name} {np.sum(~b):,}."
    return _part({"accuracy": compare_shares("accuracy", a, b)}, said, notes, Stakes())


def of_one_class(
    read: Predictions, truth: Truth, decided: Decisions, second: Predictions, stakes: Stakes
) -> Part:
    mine, theirs, name, notes = _shared(read, second)
    is_positive = truth.is_positive[mine]
    stakes.require_both_classes(replace(truth, is_positive=is_positive))
    other = decide(second, Truth.of(second), decided.threshold)
    compared: dict[str, Comparison] = {}
    said = ""
    if decided.flagged is not None and other.flagged is not None:
        a, b = decided.flagged[mine], other.flagged[theirs]
        compared, first, rival = (
            _decisions(is_positive, a, b, stakes),
            tally(is_positive, a),
            tally(is_positive, b),
        )
        said = (
            f"The model misses {first.fn:,} and wrongly flags {first.fp:,}, where {name} misses "
            f"{rival.fn:,} and wrongly flags {rival.fp:,}."
        )
        notes += [type(note)(f"For {name}: {note}") for note in other.notes]
        if other.threshold not in (None, 0.5):
            note = (
                f"The threshold of {other.threshold:g} was used for {name} too, and may not suit "
                "it. To compare with that model as it is used now, give its predicted labels."
            )
            notes.append(Doubt(note))
    if read.y_score is not None and second.y_score is not None and 0 < is_positive.mean() < 1:
        compared["roc_auc"] = compare_auc(is_positive, read.y_score[mine], second.y_score[theirs])
        if (auc := roc_auc(is_positive, second.y_score[theirs])) < 0.5:
            notes.append(
                Doubt(f"The AUC of {name} is {auc:.3f}. Are its scores the other class's?")
            )
    if not compared:
        raise ValueError(
            f"The model and {name} have nothing to compare: one gives labels, and the other scores "
            "with no natural threshold. Give a threshold, or the same kind of answer for both."
        )
    return _part(
        compared, said or f"Only the scores of the model and {name} can be compared.", notes, stakes
    )


def _decisions(is_positive: Mask, a: Mask, b: Mask, stakes: Stakes) -> dict[str, Comparison]:
    among = {"accuracy": np.ones_like(a), "recall": is_positive, "specificity": ~is_positive}
    compared = {
        metric: compare_shares(metric, (a == is_positive)[cases], (b == is_positive)[cases])
        for metric, cases in among.items()
        if cases.any()
    }
    formulas = {metric: attrgetter(metric) for metric in ("precision", "f1")}
    compared |= {m: paired_difference(m, is_positive, a, b, f) for m, f in formulas.items()}
    if stakes.prices:
        compared["cost"] = paired_difference("cost", is_positive, a, b, stakes.cost)
    return compared


def _verdict(metric: str, c: Comparison, stakes: Stakes) -> str:
    there, here = ("", "") if stakes.prevalence is None else (" in use", " on these cases")
    better, worse = {
        "cost": (f"costs less{there}", f"costs more{there}"),
        "accuracy": (f"makes fewer errors{here}", f"makes more errors{here}"),
        "roc_auc": ("ranks the cases better", "ranks the cases worse"),
    }[metric]
    if not c.p_value < 1 - LEVEL:
        return f"These cases do not show which of the two {better}."
    ahead = c.difference < 0 if metric == "cost" else c.difference > 0
    return (
        f"The model {better if ahead else worse} than the second, by more than luck would explain."
    )


def _part(compared: dict[str, Comparison], said: str, notes: list[str], stakes: Stakes) -> Part:
    # The cost, where there is one, is the number that decides.
    judged = [m for m in ("cost" if "cost" in compared else "accuracy", "roc_auc") if m in compared]
    verdict = " ".join(_verdict(metric, compared[metric], stakes) for metric in judged)
    rows = []
    for metric, c in compared.items():
        write = money if metric == "cost" else signed
        p_value = "below 0.001" if c.p_value < 0.001 else words.rate(c.p_value)
        span = "none" if math.isnan(c.low) else f"{write(c.low)} to {write(c.high)}"
        gap = "undefined" if math.isnan(c.difference) else write(c.difference)
        in_use = metric == "cost" and stakes.prevalence is not None
        rows.append(["cost in use" if in_use else NAMES[metric], gap, span, p_value])
    cautions = [f"For {NAMES[m]}: {note}" for m, c in compared.items() for note in c.notes]
    meaning = (
        "Each difference is the model's value minus the second model's. The p-value is the chance "
        "of so large a gap if they were equally good. A large one does not show that they are."
    )
    table = Table(["", "difference", "95% interval", "p-value"], rows, [meaning, *cautions])
    keys = ("difference", "low", "high", "p_value")
    return Part(
        summary=[f"{said} {verdict}"],
        findings=[Finding(verdict, "10")],
        notes=notes,
        tables={"Against the second model": table},
        record={
            "comparison": {m: {k: finite(getattr(c, k)) for k in keys} for m, c in compared.items()}
        },
    )
