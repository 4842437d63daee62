"""Reading a split that a function made of a table. Each row is traced by its values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..metrics.inputs import Array
from .exercise import Refusal
from .topics import Frame
from .values import described


def trace(table: Frame, parts: Sequence[Any], names: Sequence[str], noun: str) -> list[Array]:
    """The positions in `table`, whose rows all differ, of a training part and a test part."""
    place = {row: number for number, row in enumerate(table.itertuples(index=False, name=None))}
    found = []
    for name, part in zip(names, parts, strict=True):
        if not hasattr(part, "columns"):
            text = f"`{name}` must be a pandas table, and it is {described(part)}."
            raise Refusal("not_a_table", f"{text} Split the whole table, with its labels.")
        if missing := [column for column in table if column not in part.columns]:
            text = f"`{name}` has lost the column `{missing[0]}`."
            raise Refusal("columns_lost", f"{text} Split the whole table, with its labels.")
        rows = [place.get(row) for row in part[list(table)].itertuples(index=False, name=None)]
        if None in rows:
            raise Refusal(
                "rows_changed",
                f"`{name}` has rows that were not in the table that I gave your function. Split that "
                "table, and change no value. Steps such as scaling come after the split.",
            )
        found.append(np.array(rows, int))
    train, test = found
    if shared := len(np.intersect1d(train, test)):
        raise Refusal(
            "rows_on_both_sides",
            f"I traced each row, and {shared:,} {noun}s are in both parts. A model would be tested on "
            "rows that it has learnt from. Put each row on just one side.",
        )
    if len(train) + len(test) > len(set(train) | set(test)):
        text = f"I traced each row, and some {noun}s appear twice. A split only divides the rows."
        raise Refusal("rows_repeated", text)
    return found


def require_usual_sizes(
    train: Array, test: Array, rows: int, low: float, high: float, advice: str, kept: float = 0.9
) -> None:
    """The test part's share of the table must lie from `low` to `high`. `kept` is the least for both parts."""
    sizes = f"Of {rows:,} rows, you train on {len(train):,} and test on {len(test):,}."
    if len(train) + len(test) < kept * rows:
        raise Refusal("rows_lost", f"{sizes} The rest are in neither part.")
    if low <= len(train) / rows <= high < len(test) / rows:
        raise Refusal("parts_swapped", f"{sizes} Are the two parts swapped? {advice}")
    if not low <= len(test) / rows <= high:
        raise Refusal("wrong_size", f"{sizes} {advice}")
