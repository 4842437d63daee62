"""The one description of how a report's rows were drawn, and what the summary says of it."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..display import words
from ..metrics import inputs
from ..metrics.class_scores import tell_without_error
from ..metrics.inputs import Array, Mask
from ..metrics.intervals.labelling import are_evidence, find_strata
from ..metrics.intervals.results import FEW_EVENTS
from ..metrics.intervals.sample import Sample
from ..reading.predictions import Doubt, Predictions
from .answers import from_0_to_1
from .parts import counted

BY_LABEL = "That is wrong if rows were chosen for labelling by their true class."


@dataclass(frozen=True)
class Drawn:
    sample: Sample
    said: list[str] = field(default_factory=list)  # it opens the summary
    notes: list[str] = field(default_factory=list)
    unseen: float = 0  # cases of a kind of answer that has no labelled row, all of them not flagged


def _column(read: Predictions, role: str) -> str:
    return f"the column {read.columns[role]!r}" if role in read.columns else f"the {role} given"


def _counts(read: Predictions) -> Array:
    return np.ones(len(read.rows)) if read.counts is None else read.counts


def describe(read: Predictions, threshold: float | None) -> Drawn:
    weights, cases, said = read.weights, _counts(read).sum(), []
    if weights is not None and (total := weights @ _counts(read)) < cases / 2:
        weights = weights * (cases / total)  # such as shares that add up to 1
    sample = Sample.of(len(read.rows), read.counts, weights, read.clusters)
    if read.counts is not None:
        said.append(
            f"By {_column(read, 'counts')}, the {counted(len(sample), 'row')} hold {counted(cases, 'case')}."
        )
    if sample.weighted:
        sample = replace(sample, by_label=_weights_follow_the_label(read))
        said.append(
            f"By {_column(read, 'weights')}, the {counted(cases, 'case')} are a sample that stands for about "
            f"{words.whole(sample.total())}. The numbers here are estimates for all of those."
        )
    if sample.clusters is not None:
        said.append(
            f"By {_column(read, 'clusters')}, the {len(sample):,} rows come from "
            f"{counted(sample.separate(), 'separate case')}. Rows of one case tend to be alike, so they "
            "tell less than new cases would. Every allowance for luck takes that into account."
        )
    found = Drawn(sample) if read.unlabelled is None else _with_unlabelled(read, sample, threshold)
    return replace(found, said=said + found.said)


def _weights_follow_the_label(read: Predictions) -> bool:
    """As where all the positives were kept, and some negatives: no weight is shared by two classes."""
    assert read.weights is not None
    classes, places = np.unique(read.y_true, return_inverse=True)
    low, high = np.full(len(classes), np.inf), np.zeros(len(classes))
    np.minimum.at(low, places, read.weights)
    np.maximum.at(high, places, read.weights)
    if len(classes) != 2:
        return bool(np.all(low == high))
    # Weights that follow the answers of a model with no errors would look the same.
    if read.y_pred is not None:
        perfect = bool(np.all(read.y_pred == read.y_true))
    else:
        perfect = read.y_score is not None and tell_without_error(places, read.y_score[:, None])
    return bool(high.min() < low.max() and not perfect)


def _answers(
    read: Predictions, rest: Predictions, threshold: float | None
) -> tuple[Array, Array | None, Mask]:
    """For the labelled rows and then the rest: the kind of answer, the score, and whether it is a flag."""
    scores = None if read.y_score is None else np.append(read.y_score, rest.y_score)  # type: ignore[arg-type]
    if scores is not None and (threshold is not None or read.y_pred is None):
        cut = threshold if threshold is not None else 0.5 if from_0_to_1(scores) else np.inf
        flagged = scores >= inputs.thresholds(cut, scores)
    else:
        flagged = np.append(read.y_pred == read.positive, rest.y_pred == read.positive)
    if read.y_pred is None or rest.y_pred is None:
        return flagged, scores, flagged
    return np.append(read.y_pred, rest.y_pred), scores, flagged


def _with_unlabelled(read: Predictions, sample: Sample, threshold: float | None) -> Drawn:
    rest = read.unlabelled
    assert rest is not None
    counts, labelled = (
        np.append(_counts(read), _counts(rest)),
        np.arange(len(sample) + len(rest.rows)) < len(sample),
    )
    missing, mass = counts[~labelled].sum(), counts
    left_out = f"Left out {counted(missing, 'row')} with no true label"
    if sample.weighted and rest.weights is not None and read.weights is not None:
        # Weights that only the labelled rows have, or that add up to all the rows, have done this work.
        their_total = read.weights @ _counts(read)
        if not np.all(rest.weights > 0) or abs(their_total - counts.sum()) < missing / 2:
            return Drawn(sample, notes=[f"{left_out}, since the weights already stand for them."])
        mass = np.append(sample.mass, rest.weights * _counts(rest) * sample.total() / their_total)
    if read.positive is not None and missing >= FEW_EVENTS and np.all(read.y_true == read.positive):
        raise ValueError(
            f"Every true label is {read.positive!r}, and {counted(missing, 'row')} have none. If a blank "
            "means the other class, write that class there. If not, label some rows that were drawn at random."
        )
    answers, scores, flagged = _answers(read, rest, threshold)
    strata = find_strata(answers, scores, labelled, counts)
    seen, rows, known = (np.bincount(strata, each) for each in (counts * labelled, counts, mass))
    if not are_evidence(seen, rows):
        alike = "" if missing < FEW_EVENTS else " The model answered them much as it did the rest."
        return Drawn(sample, notes=[Doubt(f"{left_out}.{alike}", minor=missing <= rows.sum() / 50)])
    blind, own = (seen == 0)[strata], strata[labelled]
    notes, unseen = list[str](), mass[blind].sum()
    is_rare = (
        unseen <= mass.sum() / 50 and counts[blind].sum() * seen.sum() / rows.sum() < 5
    )  # missed by luck
    if is_rare and not flagged[blind].any():
        note = f"Left out {counted(unseen, 'row')} with an answer that no labelled row has."
        notes, unseen = [Doubt(note, minor=True)] if unseen else [], 0
    elif unseen and (read.positive is None or flagged[blind].any() or not flagged.any()):
        raise ValueError(
            f"None of the {counted(counts[blind].sum(), 'row')} with {_kind(answers, scores, blind)} has a true "
            "label, so nothing shows how often those answers are right. Label some of them, drawn at random."
        )
    used, own = np.unique(own, return_inverse=True)
    factor = (known[used] / np.bincount(own, sample.mass))[own]
    sample = Sample(
        sample.mass * factor, sample.squares * factor**2, True, sample.clusters, own, rows[used]
    )
    note = (
        f"Only {words.whole(seen.sum())} of the {counted(rows.sum(), 'row')} have a true label. Each also counts for "
        f"unlabelled rows with the same prediction, so the numbers here are estimates for all. {BY_LABEL}"
    )
    return Drawn(sample, [] if unseen else [note], notes, unseen)


def _kind(answers: Array, scores: Array | None, rows: Mask) -> str:
    if scores is None:
        return f"the answer {inputs.listing(np.unique(answers[rows]))}"
    return f"a score from {scores[rows].min():g} to {scores[rows].max():g}"
