"""From a file to predictions. Each stage takes values, and gives a new one with its own notes."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..metrics.class_scores import most_probable
from ..metrics.inputs import listing
from ..metrics.matrix import each_pair_once
from ..metrics.spellings import Key
from . import names
from .columns import Columns, choose, second_look
from .families import Family, find_family
from .grid import Grid
from .labels import Labels, check, complete_rows, find_target, read_labels
from .names import POSITIVE, PREDICTION, SCORE
from .predictions import Doubt, Options, Predictions
from .scores import Scores, read_scores
from .sources import open_table
from .tools import in_plain_layout

_COUNTS = "{!r} was not used, so each row counts once. If it is a number of cases, repeat each row that many times."
_ANSWERS = "{!r} was not used. If it is the model's answer, choose it with " + PREDICTION + "."
_MANY_CLASSES = f"A score cannot rank {{:,}} classes. Give every row one for each, or name its class with {POSITIVE}."
_NO_PREDICTIONS = f"No column is named like a prediction or a score. Choose one of {{}} with {PREDICTION} or {SCORE}."


def read(given: Any, options: Options) -> Predictions:
    table = in_plain_layout(open_table(given, list(options.columns.values())), options)
    return interpret(table, second_look(table, choose(table, options), options), options)


def interpret(table: Grid, columns: Columns, options: Options) -> Predictions:
    labels = read_labels(table, columns, options)
    family = find_family(table, columns, labels, options)
    check(table, columns, labels, set(family.places))
    target = find_target(labels, set(family.places), family.chosen(columns), options)
    scores = read_scores(table, columns, family, target)
    result = _complete_cases(table, columns, labels, family, target.positive, scores)
    stages = (table, columns, labels, target, family, scores, result)
    notes = [note for stage in stages for note in stage.notes]
    used = dict(zip(("truth", "prediction"), columns.labels, strict=False))
    used |= {} if scores.place is None else {"score": scores.place}
    return replace(
        result,
        notes=[*notes, *map(Doubt, _unused(table, columns, family, result))],
        columns={role: table.names[i] for role, i in used.items()},
        source=table.source,
        origin=(table, used, options),
    )


def _complete_cases(
    table: Grid,
    columns: Columns,
    labels: Labels,
    family: Family,
    positive: Key | None,
    scores: Scores,
) -> Predictions:
    """The rows that have all their values, with labels that are all whole numbers or all text."""
    codes, y_score, notes = list(labels.codes), scores.of_positive, list[str]()
    usable = {i: each >= 0 for i, each in zip(columns.labels, codes, strict=True)}
    classes = {k for k in (*labels.actual, *scores.by_class, positive) if k is not None}
    order = labels.order + list(classes - set(labels.order))
    if len(codes) == 1 and scores.by_class:
        highest, notes = most_probable(scores.by_class)
        codes.append(np.array([order.index(label) for label in scores.by_class])[highest])
        usable |= {family.places[k]: np.isfinite(column) for k, column in scores.by_class.items()}
    if y_score is not None and scores.place is not None and positive is not None:
        known = np.isfinite(y_score)
        if known.any() and np.any(refused := ~known & labels.holds(-1, *labels.guessed - classes)):
            worst = np.where(labels.holds(0, positive), y_score[known].min(), y_score[known].max())
            y_score = np.where(refused, worst, y_score)
            notes.append(Doubt("An answer that is no class and has no score got the worst score."))
        usable[scores.place] = np.isfinite(y_score)
    keep = complete_rows(table, usable)
    if lost := int(np.sum(~keep)):
        faulty = listing(table.names[i] for i, mask in usable.items() if not mask.all())
        note = (
            f"Left out {lost:,} row{'' if lost == 1 else 's'} of {len(keep):,} with a missing or unreadable value "
            f"in {faulty}: {table.where(~keep)}. They may be the hardest cases, so fill them in if you can."
        )
        notes.append(Doubt(note))
    numeric = all(isinstance(label, int) for label in classes | labels.guessed)
    shown = {k: k if numeric else labels.text(k) for k in classes | labels.guessed}
    values = np.array([shown.get(k, next(iter(shown.values()))) for k in order])
    by_class = {shown[label]: column[keep] for label, column in scores.by_class.items()}
    complete = len(by_class) > 2 and np.isfinite(list(by_class.values())).all()
    return Predictions(
        y_true=values.take(codes[0][keep]),
        y_pred=values.take(codes[1][keep]) if len(codes) > 1 else None,
        y_score=None if y_score is None else y_score[keep],
        positive=None if positive is None else shown[positive],
        rows=table.rows[keep],
        class_scores=by_class if complete else {},
        notes=notes,
    )


def _unused(table: Grid, columns: Columns, family: Family, read: Predictions) -> list[str]:
    """Doubts about likely columns that were not used, or an error if that leaves nothing."""
    spare = [table.names[i] for i in columns.spare if i not in family.places.values()]
    tallied = read.y_score is None and each_pair_once(read.y_true, read.y_pred)
    doubts = [_COUNTS.format(name) for name in spare if tallied or names.role(name) == "count"]
    if read.y_pred is None:
        doubts += [_ANSWERS.format(name) for name in spare if names.could_be_either(name)]
    if read.y_score is not None or read.class_scores:
        return doubts
    likely = list(filter(names.hints_at_score, spare))
    cause = f"Took no score from {listing(likely)}. Choose with {SCORE}." if likely else ""
    if read.positive is None and (columns.scores or family.places):
        cause = _MANY_CLASSES.format(len(np.unique(read.y_true)))
    elif read.y_pred is None:
        cause = _NO_PREDICTIONS.format(listing(table.names, 20))
    if read.y_pred is None:
        raise ValueError(cause)
    return [*doubts, cause] if cause else doubts
