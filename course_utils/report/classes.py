"""Three or more classes."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..display import palette, words
from ..display.results import class_table
from ..display.tables import Table, matrix_table
from ..metrics import inputs
from ..metrics.class_scores import add_up_to, outside_0_to_1
from ..metrics.inputs import Array
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.means import log_loss_interval, macro_interval
from ..metrics.intervals.ranks import macro_auc
from ..metrics.intervals.results import Interval
from ..metrics.intervals.sample import Sample
from ..metrics.matrix import ConfusionMatrix
from ..metrics.summaries import PER_CLASS
from ..reading.predictions import Doubt
from .decisions import too_few, too_good
from .parts import NAMES, Alarm, Finding, Measure, Part, cases_of, class_name, counted, finite
from .verdict import SWAPPED, Amount, Verdict, share_bar

SMALL_MATRIX, CONFUSIONS, MOST_BARS = 10, 20, 5
MEANINGS = {
    "precision": "of the cases given a class, the share that belong to it",
    "recall": "of a class's cases, the share that were recognised",
    "f1": "a mean of precision and recall that stays near the lower one",
}


def share_of(sample: Sample, hits: Array) -> Interval:
    """The share of a sample's cases that are hits."""
    return Cells(sample, hits, np.ones_like(hits)).share("prevalence")


class Classes:
    """A sample's true and predicted labels, as positions in their matrix."""

    def __init__(self, y_true: Array, y_pred: Array, sample: Sample) -> None:
        labels = inputs.distinct(y_true, y_pred)
        self.sample, size = sample, len(labels)
        self.truth, self.answers = (np.searchsorted(labels, each) for each in (y_true, y_pred))
        self.cells = sample.totals(self.truth * size + self.answers, size**2).reshape(size, size)
        self.matrix, self.sizes = ConfusionMatrix(labels, self.cells), self.cells.sum(axis=1)
        self.each, self.true = self.matrix.per_class, np.flatnonzero(self.sizes)

    def separate(self) -> list[int]:
        """How many separate cases each true class has."""
        if self.sample.clusters is None:
            return list(map(round, np.bincount(self.truth, self.sample.counts)[self.true]))
        pairs = np.unique(self.sample.clusters * len(self.sizes) + self.truth)
        return list(map(int, np.bincount(pairs % len(self.sizes))[self.true]))

    def recall(self, number: int) -> Interval:
        rows = np.flatnonzero(self.truth == number)
        return share_of(self.sample[rows], self.answers[rows] == number)

    def mean_recall(self) -> Interval:
        """Over the classes that have cases, whatever else was predicted."""
        own = replace(self.each, **{cell: n[self.true] for cell, n in vars(self.each).items()})
        truth = np.searchsorted(self.true, self.truth)
        answers = np.where(self.truth == self.answers, truth, (truth + 1) % max(len(self.true), 2))
        return macro_interval("recall", own, truth, answers, self.sample)

    def swapped(self) -> list[int]:
        """The classes that are mostly taken for each other, as when their names were mixed up."""
        usual = self.cells.argmax(axis=1)
        mostly = (self.cells.max(axis=1) > 2 * self.sizes / 3) & (self.sizes >= 5)
        moved = np.flatnonzero(mostly & (usual != np.arange(len(usual)))).tolist()
        while (kept := [n for n in moved if usual[n] in moved and n in usual[moved]]) != moved:
            moved = kept
        return list(moved)

    def taken_for(self, number: int) -> str:
        errors = np.where(np.arange(len(self.sizes)) == number, 0, self.cells[number])
        return f"took {words.whole(errors.max())} for {class_name(self.matrix.labels[errors.argmax()])}"


def verdict(c: Classes) -> Verdict:
    order = c.true[np.argsort(c.each.recall[c.true], kind="stable")]
    labels, guessing = c.matrix.labels, 1 / len(c.true)
    bars = [share_bar(str(labels[n]), c.recall(n), palette.CELLS["tp"]) for n in order[:MOST_BARS]]
    which = "each class" if len(order) <= MOST_BARS else f"the {MOST_BARS} hardest classes"
    caption = f"The share of {which} that the model recognised."
    if len(c.true) == 1:
        return Verdict(
            "All the cases are of one class, so they cannot show whether the model beats having none",
            False,
            caption,
            bars,
        )
    mean = c.mean_recall()
    bars += [
        share_bar("the mean of all classes", mean),
        Amount("no model, guessing", guessing, words.percent(guessing), palette.GREY),
    ]
    if swapped := c.swapped():
        names = inputs.listing((labels[n] for n in swapped), 4)
        return Verdict(
            f"The model mostly takes the classes {names} for each other, {SWAPPED}",
            False,
            caption,
            bars,
        )
    standing = "beats" if mean.low > guessing else "has not been shown to beat"
    text = (
        f"The model {standing} having no model (it recognises {words.percent(mean.value)} of each class "
        f"on average, and guessing gets {words.percent(guessing)})"
    )
    return Verdict(text, mean.low > guessing, caption, bars)


def overall(c: Classes) -> Part:
    each, labels, sample = c.each, c.matrix.labels, c.sample
    total, right = sample.total(), c.truth == c.answers
    baseline = float(c.sizes.max() / total)
    accuracy = Measure(
        share_of(sample, right), baseline, "the share of all answers that were right"
    )
    # Guessing each class as often as it occurs gives 1 / classes for all three, and no guess beats it.
    metrics = {"accuracy": accuracy} | {
        name: Measure(
            macro_interval(name, each, c.truth, c.answers, sample),
            1 / len(c.true),
            f"{MEANINGS[name]}; averaged over the classes",
            f"Macro {NAMES[name]} is undefined: see the table of classes.",
        )
        for name in PER_CLASS
    }
    noun = "case" if sample.clusters is None else "row"
    against = (
        f"Accuracy is {words.rate(accuracy.interval.value)}, and always predicting the commonest class gets "
        f"{words.rate(baseline)}. It hides how the small classes do, so the verdict does not rest on it."
    )
    notes = [
        f"{counted(total, noun)}. Precision, recall and F1 are macro averages over {len(labels):,} classes."
    ]
    if len(unreal := np.flatnonzero(c.sizes == 0)):
        notes.append(
            Doubt(
                f"{counted(each.fp[unreal].sum(), 'answer')} named a label that no case has "
                f"({inputs.listing(labels[i] for i in unreal)}), and each counts as wrong.",
                f"Such labels pull the mean F1 of the classes down to {each.f1.mean():.3f}. "
                f"Over the {len(c.true):,} true classes alone, it is {each.f1[c.true].mean():.3f}.",
                minor=each.fp[unreal].sum() <= total / 50,
            )
        )
    separate = c.separate()
    named = {f"cases of {labels[i]!r}": n for i, n in zip(c.true, separate, strict=True)}
    findings = too_good(float(each.recall[c.true].mean()), separate) + too_few(
        named, sample.separate()
    )
    return Part(
        summary=[
            f"The model got {words.whole(sample.total(right))} of {counted(total, noun)} right."
        ],
        findings=[*findings, Finding(against, "04")],
        notes=notes,
        metrics=metrics,
    )


def _worst(c: Classes) -> tuple[list[str], list[Finding]]:
    """A class that is missed more often than not is the worst news that most such reports hold."""
    worst = int(np.nanargmin(c.each.recall))
    if c.each.recall[worst] == 1:
        return [], []
    cases, found = cases_of(c.matrix.labels[worst], c.sizes[worst]), words.whole(c.each.tp[worst])
    said = f"The model does worst on the {cases}: it recognised {found}, and {c.taken_for(worst)}."
    if c.each.recall[worst] >= 0.5:
        return [said], []
    only = f"only {found}" if c.each.tp[worst] else "none"
    is_sure = c.recall(worst).high < 0.5 and not c.swapped()  # a small class may be unlucky
    clause = f"it recognises {only} of the {cases}" if is_sure else ""
    return [], [Finding(said, "07", Alarm(said, clause, gravity=2))]


def each_class(c: Classes) -> Part:
    labels, by_class = c.matrix.labels, class_table(c.matrix)
    averages = (
        "Macro gives each class an equal say. Weighted and micro give each case an equal say."
    )
    tables = {"Each class": replace(by_class, notes=[averages, *by_class.notes])}
    actual, taken = c.cells.nonzero()
    actual, taken = actual[actual != taken], taken[actual != taken]
    if len(labels) <= SMALL_MATRIX:
        tables["Confusion matrix of all classes"] = replace(matrix_table(c.matrix), is_square=True)
    elif len(actual):
        commonest = np.argsort(-c.cells[actual, taken], kind="stable")[:CONFUSIONS]
        pairs = zip(actual[commonest], taken[commonest], strict=True)
        rows = [
            [f"{labels[a]}, taken for {labels[b]}", words.whole(c.cells[a, b])] for a, b in pairs
        ]
        tables["Commonest confusions"] = Table(["class", "cases"], rows)
    record = {"labels": labels, "matrix": c.cells.tolist()}
    record |= {name: [finite(value) for value in getattr(c.each, name)] for name in PER_CLASS}
    summary, findings = _worst(c)
    return Part(summary=summary, findings=findings, tables=tables, record={"classes": record})


def scores(c: Classes, by_class: dict[Any, Array]) -> Part:
    if len(c.true) < 2:
        return Part(notes=["The true labels are all of one class, so the scores have no AUC."])
    places, sample = np.searchsorted(c.true, c.truth), c.sample
    columns = [by_class[c.matrix.labels[number]] for number in c.true]
    auc = macro_auc(places, columns, sample)
    meaning = (
        "how often a class's score ranks its own cases above others; averaged over the classes"
    )
    metrics, notes = {"roc_auc": Measure(auc, 0.5, meaning)}, []
    if add_up_to(1, by_class) and not any(map(outside_0_to_1, by_class.values())):
        given_to_truth = np.empty(len(places))
        for number, column in enumerate(columns):
            given_to_truth[places == number] = column[places == number]
        shares, loss = c.sizes[c.true] / sample.total(), log_loss_interval(given_to_truth, sample)
        meaning = "a penalty for giving the true class a low probability; lower is better"
        metrics["log_loss"] = Measure(loss, float(-shares @ np.log(shares)), meaning)
        if math.isinf(loss.value):
            notes.append("Log loss is infinite: a true class was given a probability of exactly 0.")
    else:
        notes.append("The scores are not probabilities that add up to 1, so there is no log loss.")
    findings = too_good(auc.value, c.separate(), "the ranking by its scores is")
    if not auc.low > 0.5:
        text = f"The AUC is {auc.value:.3f}: the scores may be guesses, or be given to the wrong classes."
        alarm = Alarm("The scores rank worse than guessing, and may be given to the wrong classes.")
        findings.append(Finding(text, "05", alarm if auc.high < 0.5 else None))
    return Part(findings=findings, notes=notes, metrics=metrics)
