"""Named columns of raw values, whichever kind of file they came from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, Mask, listing
from . import limits

HEAD_ROWS = 200


@dataclass(frozen=True)
class Grid:
    """A column is read only when it is needed, since most of a wide file is never used."""

    source: str
    names: list[str]
    head: list[list[str]]  # the first rows, as text
    read: Callable[[list[int], bool], list[pd.Series]]  # whole columns; True keeps them as text
    rows: Array  # the position of each row, as pandas would count it
    lines: Array  # where the user finds each row
    unit: str = "line"
    notes: tuple[str, ...] = ()
    roles: dict[int, str] = field(default_factory=dict)  # what a tool's layout says of its columns
    held: dict[int, pd.Series] = field(default_factory=dict)  # columns that need no reading

    def load(self, places: list[int], as_labels: bool) -> list[pd.Series]:
        unread = [i for i in places if i not in self.held]
        loaded = self.read(unread, as_labels) if unread else []
        columns = self.held | dict(zip(unread, loaded, strict=True))
        below = [columns[i].iloc[-len(self.rows) :].reset_index(drop=True) for i in places]
        return [column.astype("category") for column in below] if as_labels else below

    def first_values(self, place: int) -> list[str]:
        return [row[place].strip() for row in self.head if place < len(row)]

    def where(self, rows: Mask) -> str:
        """Such as "line 12" or "rows 3, 8"."""
        unit = self.unit if rows.sum() == 1 else f"{self.unit}s"
        from_0 = " (counting from 0)" if self.lines[0] == 0 else ""
        return f"{unit} {listing(self.lines[rows], 20)}{from_0}"

    def noting(self, *notes: str, **changes: Any) -> Self:
        return replace(self, notes=(*self.notes, *notes), **changes)

    def without_first(self, n: int, note: str) -> Self:
        return self.noting(note, head=self.head[n:], rows=self.rows[n:] - n, lines=self.lines[n:])


def frame_grid(frame: pd.DataFrame, source: str) -> Grid:
    limits.enforce(len(frame), limits.ROWS, "rows")
    if frame.empty:
        raise ValueError(f"The table in {source} is empty. It needs a row for each case.")
    names, rows = [str(name).strip() for name in frame.columns], np.arange(len(frame))
    head = [[str(value) for value in row] for row in frame.head(HEAD_ROWS).to_numpy(object)]
    return Grid(source, names, head, partial(_columns, frame.copy(deep=False)), rows, rows, "row")


def _columns(frame: pd.DataFrame, places: list[int], as_labels: bool) -> list[pd.Series]:
    columns = [frame.iloc[:, i] for i in places]
    return [c.astype("string") if as_labels and c.dtype == object else c for c in columns]
