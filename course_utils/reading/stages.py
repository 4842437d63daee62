"""From a file to predictions. Each stage takes values, and gives a new one with its own notes."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..metrics.class_scores import most_probable
from ..metrics.inputs import Array, Mask, listing
from ..metrics.intervals.labelling import uneven
from ..metrics.intervals.results import FEW_EVENTS
from ..metrics.spellings import Key, key
from . import names
from .columns import Columns, choose, second_look, with_decisions
from .design import with_design
from .families import Family, find_family
from .grid import Grid
from .labels import Labels, check, complete_rows, find_target, read_labels
from .names import ONLY, POSITIVE, PREDICTION, SCORE
from .numbers import read_numbers
from .predictions import Doubt, Options, Origin, Predictions
from .scores import Scores, read_scores
from .selection import rows_to_judge
from .sources import open_table
from .spare import Spare
from .tools import in_plain_layout

_MANY_CLASSES = f"A score cannot rank {{:,}} classes. Give every row one for each, or name its class with {POSITIVE}."
_NO_PREDICTIONS = f"No column is named like a prediction or a score. Choose one of {{}} with {PREDICTION} or {SCORE}."


def read(given: Any, options: Options) -> Predictions:
    found = read_rows(open_whole(given, options), options)
    return found.read.split(found.labelled)


def open_whole(given: Any, options: Options) -> Grid:
    table = in_plain_layout(open_table(given, list(options.columns.values())), options)
    if table.index is None:  # a DataFrame's columns cost nothing to fetch
        asked = set(map(names.squash, options.columns.values()))
        likely = (
            names.role(name) or names.is_id(name) or names.squash(name) in asked
            for name in table.names
        )
        table.fetch_the_likely([i for i, is_likely in enumerate(likely) if is_likely])
    return table


def read_rows(whole: Grid, options: Options) -> Spare:
    """Every row that has an answer, whether it has a label or not."""
    table = rows_to_judge(whole, options)
    columns = _without_grades(
        table, with_decisions(table, second_look(table, choose(table, options), options))
    )
    found = interpret(table, columns, options)
    assert found.read.origin
    return replace(
        found,
        read=replace(
            with_design(found),
            origin=replace(found.read.origin, whole=whole),
            given=whole.rows[-1] + 1,
        ),
    )


def _without_grades(table: Grid, columns: Columns) -> Columns:
    """Tools that grade a model call it a score when they write 1 for right and 0 for wrong."""
    if len(columns.labels) < 2 or len(columns.scores) != 1 or columns.score_was_asked:
        return columns
    [values] = read_numbers(table, columns.scores)
    if not np.isin(values[np.isfinite(values)], [0, 1]).all():
        return columns
    truth, answers = (column.astype(str).map(key) for column in table.load(columns.labels, True))
    if np.mean((truth == answers) == values) < 0.95 or (answers == 1).eq(values).all():
        return columns
    note = f"{table.names[columns.scores[0]]!r} only marks each answer right or wrong, and was not used."
    spare = [i for i in columns.spare if i not in columns.scores]
    return replace(columns, scores=[], spare=spare, notes=(*columns.notes, note))


def interpret(table: Grid, columns: Columns, options: Options, every_row: bool = True) -> Spare:
    """`every_row`: whether the model was meant to answer them all, as a second model need not."""
    labels = read_labels(table, columns, options)
    family = find_family(table, columns, labels, options)
    check(table, columns, labels, set(family.places), options.exact_labels)
    target = find_target(labels, set(family.places), family.chosen(columns), options)
    scores = read_scores(table, columns, family, target)
    result, labelled = _answered(table, columns, labels, family, target.positive, scores, every_row)
    stages = (table, columns, labels, target, family, scores, result)
    notes = [note for stage in stages for note in stage.notes]
    if result.y_score is None and not result.class_scores:
        has_scores = result.positive is None and (columns.scores or family.places)
        cause = _MANY_CLASSES.format(len(labels.actual)) if has_scores else ""
        if result.y_pred is None:
            raise ValueError(cause or _NO_PREDICTIONS.format(listing(table.names, 20)))
        notes += [Doubt("The scores were not used.", cause, minor=True)] if cause else []
    used = dict(zip(("truth", "prediction"), columns.labels, strict=False))
    used |= {} if scores.place is None else {"score": scores.place}
    result = replace(
        result,
        notes=notes,
        columns={role: table.names[i] for role, i in used.items()},
        source=table.source,
        origin=Origin(table, table, used, options),
    )
    taken = {*family.places.values(), *columns.scores}
    return Spare(table, [i for i in columns.spare if i not in taken], result, labelled, options)


def _left_out(
    table: Grid, usable: dict[int, Mask], truth: Array, kept: Mask, has_labels: bool
) -> list[str]:
    """A note on the rows with no answer. If they could well change the result, a refusal."""
    if kept.all():
        return []
    faulty = [table.names[i] for i, mask in usable.items() if not mask.all()]
    lost, rows = (
        np.bincount(truth[mask & (truth >= 0)], minlength=1 + truth.max())
        for mask in (~kept, truth >= 0)
    )
    counted = f"{np.sum(~kept):,} row{'' if np.sum(~kept) == 1 else 's'} of {len(kept):,}"
    where = f"a missing or unreadable value in {listing(faulty)}"
    if lost.sum() >= FEW_EVENTS and (lost.sum() > rows.sum() / 4 or uneven(lost, rows) < 1e-3):
        failed = 'write "failed" as their predicted label, and they count as wrong'
        failed = failed if has_labels else "give them the score that says what was done with them"
        raise ValueError(
            f"{counted} have {where}: {table.where(~kept)}. They are too many, or too much of one class, "
            f"to leave out unasked. If the model failed on them, {failed}. To leave them out, use "
            f'{ONLY}, as in "{faulty[0]}=*".'
        )
    remedy = "They may be the hardest cases, so fill them in if you can."
    note = f"Left out {counted} with {where}: {table.where(~kept)}."
    return [Doubt(note, remedy, minor=not np.any(lost > rows / 50))]


def _answered(
    table: Grid,
    columns: Columns,
    labels: Labels,
    family: Family,
    positive: Key | None,
    scores: Scores,
    every_row: bool,
) -> tuple[Predictions, Mask]:
    """The rows that have an answer, in labels that are all whole numbers or all text, and which have a truth."""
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
    complete_rows(table, usable)
    has_label = usable.pop(columns.labels[0])
    keep = np.logical_and.reduce([np.ones_like(has_label), *usable.values()])
    notes += _left_out(table, usable, codes[0], keep, len(columns.labels) > 1) if every_row else []
    if not (labelled := has_label[keep]).all():
        notes.append(f"There is no true label in {table.where(keep & ~has_label)}.")
        codes[0] = np.where(has_label, codes[0], codes[0][has_label & keep][0])
    numeric = all(isinstance(label, int) for label in classes | labels.guessed)
    shown = {k: k if numeric else labels.text(k) for k in classes | labels.guessed}
    values = np.array([shown.get(k, next(iter(shown.values()))) for k in order])
    by_class = {shown[label]: column[keep] for label, column in scores.by_class.items()}
    complete = len(by_class) > 2 and np.isfinite(list(by_class.values())).all()
    found = Predictions(
        y_true=values.take(codes[0][keep]),
        y_pred=values.take(codes[1][keep]) if len(codes) > 1 else None,
        y_score=None if y_score is None else y_score[keep],
        positive=None if positive is None else shown[positive],
        rows=table.rows[keep],
        class_scores=by_class if complete else {},
        notes=notes,
    )
    return found, labelled
