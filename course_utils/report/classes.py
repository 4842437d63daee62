"""Three or more classes."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..display import words
from ..display.results import class_table
from ..display.tables import Table, matrix_table
from ..metrics import inputs
from ..metrics.class_scores import add_up_to, outside_0_to_1
from ..metrics.inputs import Array
from ..metrics.intervals import wilson_interval
from ..metrics.matrix import ConfusionMatrix
from ..metrics.report_intervals import log_loss_interval, macro_auc_interval, macro_intervals
from ..metrics.summaries import PER_CLASS
from ..reading.predictions import Doubt
from .decisions import CLEAR_LEAD, lead, too_few, too_good
from .parts import NAMES, Finding, Measure, Part, cases_of, class_name, counted, finite

SMALL_MATRIX, CONFUSIONS = 12, 20
MEANINGS = {
    "precision": "of the cases given a class, the share that belong to it",
    "recall": "of a class's cases, the share that were recognised",
    "f1": "a mean of precision and recall that stays near the lower one",
}


def overall(matrix: ConfusionMatrix) -> Part:
    cells, each = np.asarray(matrix), matrix.per_class
    sizes, right, total = cells.sum(axis=1), int(cells.trace()), int(cells.sum())
    true, commonest = sizes > 0, int(sizes.argmax())
    accuracy = Measure(
        wilson_interval(right, total),
        sizes.max() / total,
        "the share of all answers that were right",
    )
    # Guessing each class as often as it occurs gives 1 / classes for all three, and no guess beats it.
    metrics = {"accuracy": accuracy} | {
        name: Measure(
            interval,
            1 / int(true.sum()),
            f"{MEANINGS[name]}; averaged over the classes",
            f"Macro {NAMES[name]} is undefined: see the table of classes.",
        )
        for name, interval in macro_intervals(matrix, PER_CLASS).items()
    }
    standing = lead(right - each.tp[commonest], each.fn[commonest])
    summary = (
        f"The model got {right:,} of {counted(total, 'case')} right. Always answering "
        f"{class_name(matrix.labels[commonest])}, which needs no model, would get {sizes.max():,}."
    )
    if standing != CLEAR_LEAD:
        summary += " So the model has not been shown to do better."
    against = (
        f"Accuracy is {words.rate(right / total)}, against {words.rate(accuracy.baseline)} for always "
        f"predicting the commonest class. {standing}"
    )
    if right < total:
        worst = int(np.nanargmin(each.recall))
        against += f" The lowest recall is {words.rate(each.recall[worst])}, for {class_name(matrix.labels[worst])}."
    named = {f"cases of {label!r}": n for label, n in zip(matrix.labels, sizes, strict=True) if n}
    notes = [
        f"{total:,} cases. Precision, recall and F1 are macro averages over {len(sizes):,} classes."
    ]
    if not true.all():
        notes.append(
            Doubt(
                f"{counted(int(each.fp[~true].sum()), 'answer')} named a label that no case has "
                f"({inputs.listing(matrix.labels[i] for i in np.flatnonzero(~true))}), and each counts "
                f"as wrong. Such labels pull the mean F1 of the classes down to {each.f1.mean():.3f}. "
                f"Over the {true.sum():,} true classes alone, it is {each.f1[true].mean():.3f}."
            )
        )
    findings = too_good(float(each.recall[true].mean()), sizes[true].tolist()) + too_few(named)
    return Part(
        summary=[summary],
        findings=[*findings, Finding(against, "04")],
        notes=notes,
        metrics=metrics,
    )


def each_class(matrix: ConfusionMatrix) -> Part:
    cells, each, labels = np.asarray(matrix), matrix.per_class, matrix.labels
    errors = cells - np.diag(cells.diagonal())
    summary = []
    if errors.any():
        worst = int(np.nanargmin(each.recall))
        summary.append(
            f"It does worst on the {cases_of(labels[worst], int(cells[worst].sum()))}: it recognised "
            f"{each.tp[worst]:,}, and took {errors[worst].max():,} for {class_name(labels[errors[worst].argmax()])}."
        )
    by_class = class_table(matrix)
    averages = (
        "Macro gives each class an equal say. Weighted and micro give each case an equal say."
    )
    tables = {"Each class": replace(by_class, notes=[averages, *by_class.notes])}
    if len(labels) <= SMALL_MATRIX:
        tables["Confusion matrix of all classes"] = matrix_table(matrix)
    elif errors.any():
        actual, taken = errors.nonzero()
        commonest = np.argsort(-errors[actual, taken], kind="stable")[:CONFUSIONS]
        pairs = zip(actual[commonest], taken[commonest], strict=True)
        rows = [[str(labels[a]), str(labels[b]), f"{errors[a, b]:,}"] for a, b in pairs]
        tables["Commonest confusions"] = Table(["actual", "predicted", "cases"], rows)
    record = {"labels": labels, "matrix": cells.tolist()}
    record |= {name: [finite(value) for value in getattr(each, name)] for name in PER_CLASS}
    return Part(summary=summary, tables=tables, record={"classes": record})


def scores(y_true: Array, by_class: dict[Any, Array]) -> Part:
    found, places = inputs.numbered(y_true)
    if len(found) < 2:
        return Part(notes=["The true labels are all of one class, so the scores have no AUC."])
    columns = [by_class[label] for label in found.tolist()]
    auc = macro_auc_interval(places, columns)
    meaning = (
        "how often a class's score ranks its own cases above others; averaged over the classes"
    )
    metrics, notes = {"roc_auc": Measure(auc, 0.5, meaning)}, []
    if add_up_to(1, by_class) and not any(map(outside_0_to_1, by_class.values())):
        given_to_truth = np.empty(len(places))
        for number, column in enumerate(columns):
            given_to_truth[places == number] = column[places == number]
        shares, loss = np.bincount(places) / len(places), log_loss_interval(given_to_truth)
        meaning = "a penalty for giving the true class a low probability; lower is better"
        metrics["log_loss"] = Measure(loss, float(-shares @ np.log(shares)), meaning)
        if math.isinf(loss.value):
            notes.append("Log loss is infinite: a true class was given a probability of exactly 0.")
    else:
        notes.append("The scores are not probabilities that add up to 1, so there is no log loss.")
    findings = too_good(auc.value, np.bincount(places).tolist())
    if not auc.low > 0.5:
        text = f"The AUC is {auc.value:.3f}: the scores may be guesses, or be given to the wrong classes."
        findings.append(Finding(text, "05", text if auc.high < 0.5 else ""))
    return Part(findings=findings, notes=notes, metrics=metrics)
