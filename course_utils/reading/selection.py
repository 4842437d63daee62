"""Which rows are the cases to judge: not a total, not the training part, and only those asked for."""

import re

import numpy as np
import pandas as pd

from ..metrics.inputs import Mask, listing
from ..metrics.labels import fold
from ..metrics.spellings import is_missing, key, number
from . import names
from .grid import Grid
from .names import IGNORE, ONLY
from .predictions import Doubt, Options

_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|overall|all):?")
_PART = re.compile(
    r"(?:(?P<test>test(ing)?|hold ?out|held ?out)|(?P<validation>val(id(ation)?)?|dev|eval(uation)?)"
    r"|(?P<training>train(ing)?|fit|calib(ration)?))(set|data|split)?\d?"
)
_FLAG = re.compile(r"(?:is|in)(train(?:ing)?|test|val(?:idation)?|holdout)(?:set)?|(train|holdout)")
_PARTS = re.compile(r"(data)?(split|partition|subset)|traintest(split)?")


def rows_to_judge(table: Grid, options: Options) -> Grid:
    ignored = {names.locate(name, table.names, "ignore"): "ignored" for name in options.ignore}
    table, wanted = (
        _without_totals(table.noting(roles=table.roles | ignored)),
        dict[int, list[str]](),
    )
    for name, value in options.only:
        wanted.setdefault(names.locate(name, table.names, "only"), []).append(value)
    for place, values in wanted.items():
        table = _only(table, place, values)
    chosen = {names.locate(name, table.names, role) for role, name in options.columns.items()}
    for place, name in enumerate(table.names):
        if place not in {*chosen, *wanted, *table.roles} and not names.role(name):
            table = _test_part(table, place)
    return table


def _texts(table: Grid, place: int) -> pd.Series:
    return table.load([place], False)[0].astype("string").fillna("").astype("category")


def _among(column: pd.Series, texts: list[str]) -> Mask:
    return np.asarray(column.isin(texts))


def _only(table: Grid, place: int, values: list[str]) -> Grid:
    column, name, keys = _texts(table, place), table.names[place], set(map(key, values))
    found = list(column.cat.categories)
    kept = _among(
        column, [t for t in found if key(t) in keys or ("*" in keys and not is_missing(t))]
    )
    if not kept.any():
        raise ValueError(
            f"No row has {listing(values)} in {name!r}. Choose one of {listing(found, 20)} for {ONLY}."
        )
    holds = "is filled in" if "*" in keys else f"is {' or '.join(map(repr, values))}"
    note = f"Only the {kept.sum():,} of {len(kept):,} rows where {name!r} {holds} were judged."
    return table.keeping(kept, Doubt(note, minor=True))


def _without_totals(table: Grid) -> Grid:
    """A spreadsheet's last rows may sum up the rest. They say so, and are unlike the others."""
    above = table.head[: len(table.rows) - len(table.tail)] or table.head[:1]
    for row in table.tail:
        for place in (i for i, cell in enumerate(row) if _TOTAL.fullmatch(fold(cell))):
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
        meant = _part(flag[1] or flag[2], "")
        return meant if said in (1, "yes") else "test" if meant == "training" else "training"
    return match.lastgroup if (match := _PART.fullmatch(names.squash(text))) else None


def _test_part(table: Grid, place: int) -> Grid:
    name, squashed = table.names[place], names.squash(table.names[place])
    first = [text for text in table.first_values(place, 20) if not is_missing(text)]
    if not _PARTS.fullmatch(squashed) and not (first and all(_part(t, squashed) for t in first)):
        return table
    column = _texts(table, place)
    found = [text for text in column.cat.categories if not is_missing(text)]
    parts = {text: _part(text, squashed) for text in found[:100]}
    kinds = set(parts.values())
    if kinds == {"training"} and (_PARTS.fullmatch(squashed) or names.squash(found[0]) != "fit"):
        raise ValueError(
            f"By {name!r}, the model was trained on every row, and those cannot test it. Predict "
            f"cases that it has not seen. If the column means something else, use {IGNORE}."
        )
    best = next((kind for kind in ("test", "validation") if kind in kinds), None)
    if best and (None not in kinds or _PARTS.fullmatch(squashed)):
        kept = _among(column, [text for text, part in parts.items() if part == best])
        note = f"Only the {best} part was judged: {kept.sum():,} of {len(kept):,} rows, as {name!r} marks them."
        return table if kept.all() else table.keeping(kept, Doubt(note, minor=True))
    if _PARTS.fullmatch(squashed) and (len(found) == 2 or "training" in kinds):
        raise ValueError(
            f"{name!r} holds {listing(found)}, and may tell training rows from test rows. Choose the "
            f'test part with {ONLY}, as in "{name}={found[-1]}", or judge every row with {IGNORE}.'
        )
    return table
