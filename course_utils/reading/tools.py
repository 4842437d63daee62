"""Each tool's own layout, as a function from a table to a plainer one."""

import re

import numpy as np

from ..metrics.labels import fold
from ..metrics.spellings import key
from . import limits, names, weka
from .grid import Grid
from .predictions import Options


def in_plain_layout(table: Grid, options: Options) -> Grid:
    return _named_after_the_model(_lists(weka.plain(_orange(_units(table)), options), options))


def _units(table: Grid) -> Grid:
    """People write a row of units under the header."""
    units = [all(re.fullmatch(r" *(\(.*\)|\[.*\]|%|) *", c) for c in row) for row in table.head[:2]]
    note = f"Skipped the units in {table.unit} {table.lines[0]}."
    return table.without_first(1, note) if units == [True, False] else table


def _orange(table: Grid) -> Grid:
    """It marks the truth in two rows under the header, or before the name, as in "cD#label"."""
    flags = ["class" if re.match("c[CDST]#", name) else "" for name in table.names]
    pairs = list(zip(*table.head[:2], strict=False)) if len(table.head) > 2 else []
    if any(fold(flag) == "meta" and re.search("(?i)continuous|. .", kind) for kind, flag in pairs):
        flags = [fold(flag) for _, flag in pairs]
        table = table.without_first(2, "Skipped the two rows of types below the header.")
    bare = [re.sub("^[cmi]?[CDST]#", "", name) for name in table.names]
    return table.noting(names=bare, roles={i: "truth" for i, f in enumerate(flags) if f == "class"})


def _lists(table: Grid, options: Options) -> Grid:
    """Spark and others put a list in each cell, with a score for class 0, class 1 and so on."""
    for i, name in enumerate(table.names):
        asked = names.squash(options.columns.get("score", ""))
        wanted = names.squash(name) == asked if asked else names.role(name) == "score"
        if not wanted or not any(re.match(r"\[ *[-\d]", text) for text in table.first_values(i)):
            continue
        lists = table.load([i], False)[0].astype(object).map(_items)
        if len(sizes := sorted({len(items) for items in lists if items})) > 1:
            raise ValueError(f"The lists in {name!r} differ in length. Score every class in each.")
        limits.enforce(sizes[0], limits.COLUMNS, "columns")
        parts = [lists.str[k] for k in range(sizes[0])]
        note = f"Read each list in {name!r} as the scores of class 0, 1 and so on."
        if sizes == [1]:
            return table.noting(held=table.held | {i: parts[0]})
        held = table.held | dict(enumerate(parts, len(table.names)))
        wider = table.names + [
            f"{name if names.role(name) else 'score'} ({k})" for k in range(len(parts))
        ]
        table = table.noting(note, names=wider, held=held, roles=table.roles | {i: "list"})
    return table


def _items(cell: object) -> list[object]:
    if isinstance(cell, list | np.ndarray):
        return list(cell)
    return [*re.findall(r"[^][,\s]+", cell)] if isinstance(cell, str) and "[" in cell else []


def _named_after_the_model(table: Grid) -> Grid:
    """Orange's predictions are in a column such as `Tree`, beside `Tree (spam)`."""
    parts = filter(None, map(names.stem_and_class, table.names))
    scored, roles = {(stem, key(label)) for stem, label in parts}, {}
    stems = {stem for stem, _ in scored}
    for i, name in enumerate(map(fold, table.names)):
        if name in stems and not names.role(name):
            labels = table.load([i], True)[0].cat.categories
            if any((name, key(str(label))) in scored for label in labels):
                roles[i] = "prediction"
    return table.noting(roles=roles | table.roles)
