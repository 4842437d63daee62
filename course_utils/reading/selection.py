"""Which rows are the cases to judge: not a total, not the training part, and only those asked for."""

import re

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, listing
from ..metrics.intervals.labelling import uneven
from ..metrics.labels import fold
from ..metrics.spellings import NO_LABEL, is_missing, key, number
from . import names
from .grid import Grid
from .names import IGNORE, ONLY
from .predictions import Doubt, Options
from .spare import Spare

_PART = re.compile(
    r"(?:x|y|df|\d|public|private|internal|external)?"
    r"(?:(?P<test>test(ing|e)?|tst|prueba|holdout|heldout|oot|outoftime|outofsample|assessment)"
    r"|(?P<validation>val(id(ation)?)?|dev(elopment)?|eval(uation)?)"
    r"|(?P<training>train(ing)?|trn|entrenamiento|treino|derivation|insample|analysis))"
    r"(set|data|split|sample|csv)?\d?"
)
_FLAG = re.compile(
    r"(?=is|in|.*set$|holdout)(?:is|in)?(train(?:ing)?|test|val(?:idation)?|holdout)(?:set)?"
)
_PARTS = re.compile(r"(data)?(split|partition|partind|subset|set)|traintest(split)?")
_MARKS = [{"a", "b", "c"}, {"0", "1", "2"}, {"1", "2", "3"}]  # which say nothing of what they mark
MOST_PARTS, TRAINING_SHARES = 8, (0.6, 2 / 3, 0.67, 0.7, 0.75, 0.8, 0.85, 0.9)


def rows_to_judge(table: Grid, options: Options) -> Grid:
    ignored = {names.locate(name, table.names, "ignore"): "ignored" for name in options.ignore}
    table, wanted = (
        _without_totals(table.noting(roles=table.roles | ignored)),
        dict[int, list[str]](),
    )
    for name, value in options.only:
        wanted.setdefault(names.locate(name, table.names, "only"), []).append(value)
    chosen = {role: names.locate(name, table.names, role) for role, name in options.columns.items()}
    for place, values in wanted.items():
        is_truth = (
            chosen["truth"] == place
            if "truth" in chosen
            else names.role(table.names[place]) == "truth"
        )
        table = _only(table, place, values, is_truth)
    for place, name in enumerate(table.names):
        if place not in {*chosen.values(), *wanted, *table.roles} and not names.role(name):
            table = _test_part(table, place)
    return table


def _texts(table: Grid, place: int) -> pd.Series:
    return table.load([place], False)[0].astype("string").fillna("").astype("category")


def _only(table: Grid, place: int, values: list[str], is_truth: bool) -> Grid:
    column, name, keys = _texts(table, place), table.names[place], set(map(key, values))
    found = list(column.cat.categories)
    wanted = [t for t in found if key(t) in keys or ("*" in keys and not is_missing(t))]
    if not (kept := np.asarray(column.isin(wanted))).any():
        raise ValueError(
            f"No row has {listing(values)} in {name!r}. Choose one of {listing(found, 20)} for {ONLY}."
        )
    if (
        is_truth
        and "*" not in keys
        and all(key(t) in NO_LABEL or is_missing(t) for t in set(found) - set(wanted))
    ):
        # To drop the unlabelled rows would hide whether labelling followed the prediction.
        [whole] = table.noting(kept=None).load([place], True)
        blanked = whole.where(whole.astype(str).map(key).isin(keys))
        return table.noting(held=table.held | {place: blanked})
    holds = "is filled in" if "*" in keys else f"is {' or '.join(map(repr, values))}"
    note = f"Only the {kept.sum():,} of {len(kept):,} rows where {name!r} {holds} were judged."
    return table.keeping(kept, Doubt(note, minor=True))


def _without_totals(table: Grid) -> Grid:
    """A spreadsheet's last rows may sum up the rest. They say so, and are unlike the others."""
    above = table.head[: len(table.rows) - len(table.tail)] or table.head[:1]
    for row in table.tail:
        for place in (i for i, cell in enumerate(row) if names.is_total(cell)):
            usual = [{fold(r[i]) for r in above if i < len(r)} for i in range(len(row))]
            among_numbers = all(np.isfinite(number(text)) for text in usual[place])
            unlike = all(
                not c.strip() or fold(c) not in seen for c, seen in zip(row, usual, strict=True)
            )
            if place < len(table.names) and (among_numbers or unlike):
                is_total = np.asarray(_texts(table, place).map(fold) == fold(row[place]))
                if is_total.sum() == 1 < len(is_total):
                    note = (
                        f"Left out {table.where(is_total)}, which is marked {row[place].strip()!r}."
                    )
                    table = table.keeping(~is_total, Doubt(note, minor=True))
    return table


def _part(text: str, name: str) -> str | None:
    """Whether a cell says "test", "validation" or "training", in a word or as its column's flag."""
    if (flag := _FLAG.fullmatch(name)) and (said := key(text)) in (0, 1, "yes", "no"):
        meant = _part(flag[1], "")
        return meant if said in (1, "yes") else "test" if meant == "training" else "training"
    return match.lastgroup if (match := _PART.fullmatch(names.squash(text))) else None


def _test_part(table: Grid, place: int) -> Grid:
    name, squashed = table.names[place], names.squash(table.names[place])
    first, is_named = set(table.first_values(place)), _PARTS.fullmatch(squashed)
    first |= {row[place] for row in table.tail if place < len(row)}
    if not is_named and (
        len(first) > MOST_PARTS or not any(_part(text, squashed) for text in first)
    ):
        return table
    column = _texts(table, place)
    found = [text for text in column.cat.categories if not is_missing(text)]
    parts = {text: _part(text, squashed) for text in found[: 10 * MOST_PARTS]}
    kinds = set(parts.values())
    if kinds == {"training"}:
        raise ValueError(
            f"By {name!r}, the model was trained on every row, and those cannot test it. Predict "
            f"cases that it has not seen. If the column means something else, use {IGNORE}."
        )
    best = next((kind for kind in ("test", "validation") if kind in kinds), None)
    stems = {fold(text)[:3] for text, part in parts.items() if part == "validation"}
    if not is_named and kinds == {"validation", "test"} and "dev" in stems:
        raise _which_part(name, found)  # these also name the systems that software runs on
    if best == "validation" and len(stems) > 1:  # such as dev and eval
        raise _which_part(name, found)
    mostly_parts = sum(map(bool, parts.values())) > len(parts) / 2  # unlike a firm's departments
    if best and (
        is_named or ("training" in kinds and mostly_parts) or kinds == {"validation", "test"}
    ):
        kept = np.asarray(column.isin([text for text, part in parts.items() if part == best]))
        note = f"Only the {best} part was judged: {kept.sum():,} of {len(kept):,} rows, as {name!r} marks them."
        return table if kept.all() else table.keeping(kept, Doubt(note, minor=True))
    if is_named and (
        "training" in kinds or (len(found) == 2 and ("split" in squashed or found[0].isdecimal()))
    ):
        raise _which_part(name, found)
    return table


def _which_part(name: str, found: list[str]) -> ValueError:
    return ValueError(
        f"{name!r} holds {listing(found)}, and may tell training rows from test rows. Choose the test "
        f'part with {ONLY}, as in "{name}=...", or judge every row with {IGNORE}.'
    )


def refuse_hidden_training(spare: Spare) -> None:
    """`train` may be a way to travel. It is a doubt only if the model does better or worse on those rows."""
    firsts = {place: set(spare.table.first_values(place)) for place in spare.places}
    bare = spare.examined(
        [
            i
            for i, first in firsts.items()
            if any(set(map(fold, first)) <= marks for marks in _MARKS)
        ]
    )
    for place, first in firsts.items():
        name, is_bare = spare.name(place), place in bare and place != spare.asked("groups")
        texts = [name, *first] if len(first) <= MOST_PARTS else []
        says_so = any(re.match("train|test$|valid$", w) for t in texts for w in names.words(t))
        if says_so or is_bare:
            codes = spare.codes(place)[spare.labelled]
            rows, errors = np.bincount(codes), np.bincount(codes, spare.wrong[spare.labelled])
            is_mark = len(rows) == 2 or any("train" in fold(text) for text in first)
            is_mark = is_mark if says_so else _is_cut_like_a_split(rows, errors)
            if is_mark and len(rows) <= MOST_PARTS and uneven(errors, rows) < 1e-3:
                raise _which_part(name, list(_texts(spare.table, place).cat.categories))
        elif any(_part(word, "") for text in first for word in names.words(text)):
            for part in spare.parts(place):
                if {_part(text, "") for text in part.unique()[:MOST_PARTS]} - {None} > {"training"}:
                    raise ValueError(
                        f"By {name!r}, some rows are training rows, and those cannot test the model. "
                        f"Delete them. If it was trained on none of these rows, use {IGNORE}."
                    )


def _is_cut_like_a_split(rows: Array, errors: Array) -> bool:
    """A round share of the rows, to the very row, on which the model does better than on the rest."""
    larger, rates = rows.argmax(), errors / np.maximum(rows, 1)
    is_round = np.abs(rows[larger] - rows.sum() * np.array(TRAINING_SHARES)).min() < 1
    return bool(len(rows) in (2, 3) and is_round and rates.argmin() == larger)
