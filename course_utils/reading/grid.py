"""Named columns of raw values, whichever kind of file they came from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, Mask, listing
from ..metrics.spellings import is_fraction
from . import limits

HEAD_ROWS, TAIL_ROWS, NARROW = 200, 3, 12


@dataclass(frozen=True)
class Grid:
    """A column is read only when it is needed, since most of a wide file is never used."""

    source: str
    names: list[str]
    head: list[list[str]]  # the first rows, as text
    tail: list[list[str]]  # and the last
    read: Callable[
        [dict[int, bool]], list[pd.Series]
    ]  # whole columns; True asks for categories of text
    rows: Array  # the position of each row, as pandas would count it
    lines: Array  # where the user finds each row
    unit: str = "line"
    index: pd.Index | None = None  # a DataFrame's own, whose rows count from 0
    notes: tuple[str, ...] = ()
    roles: dict[int, str] = field(default_factory=dict)  # what is known of a column, name aside
    held: dict[int, pd.Series] = field(default_factory=dict)  # columns that need no reading
    kept: Array | None = None  # where `rows` stand in a whole column, if some were left out
    loaded: dict[tuple[int, bool], pd.Series] = field(default_factory=dict)

    def fetch(self, wanted: dict[int, bool]) -> None:
        """Read these columns in one pass. One that was read as text also serves for its numbers."""
        known = {*self.held, *(i for i, as_text in self.loaded if as_text or not wanted.get(i))}
        if unread := {i: as_text for i, as_text in wanted.items() if i not in known}:
            self.loaded.update(zip(unread.items(), self.read(unread), strict=True))

    def fetch_the_likely(self, places: list[int]) -> None:
        """A pass costs the same whatever it takes, so the first takes what will probably be wanted."""
        firsts = {
            i: self.first_values(i)
            for i in (range(len(self.names)) if len(self.names) <= NARROW else places)
        }
        short = {
            i: set(texts) for i, texts in firsts.items() if max(map(len, texts), default=0) <= 64
        }
        self.fetch(
            {
                i: len(texts) <= HEAD_ROWS / 4 and not any(map(is_fraction, texts))
                for i, texts in short.items()
            }
        )

    def load(self, places: list[int], as_labels: bool) -> list[pd.Series]:
        self.fetch(dict.fromkeys(places, as_labels))
        columns = []
        for i in places:
            column = (
                self.held[i]
                if i in self.held
                else self.loaded[i, as_labels or (i, False) not in self.loaded]
            )
            column = (column if self.kept is None else column.iloc[self.kept]).reset_index(
                drop=True
            )
            columns.append(column.astype("category") if as_labels else column)
        return columns

    def codes(self, place: int) -> tuple[Array, pd.Index]:
        """Each row's position among the column's distinct values, or -1 for none. And those values."""
        [column] = self.load([place], False)
        codes, distinct = pd.factorize(
            column.astype("string") if column.dtype == object else column
        )
        return codes, pd.Index(distinct)

    def first_values(self, place: int, rows: int = HEAD_ROWS) -> list[str]:
        return [row[place].strip() for row in self.head[:rows] if place < len(row)]

    def where(self, rows: Mask) -> str:
        """Such as "line 12" or "rows 3, 8"."""
        unit = self.unit if rows.sum() == 1 else f"{self.unit}s"
        from_0 = " (counting from 0)" if self.index is not None else ""
        return f"{unit} {listing(self.lines[rows], 20)}{from_0}"

    def noting(self, *notes: str, **changes: Any) -> Self:
        return replace(self, notes=(*self.notes, *notes), **changes)

    def keeping(self, rows: Mask, *notes: str) -> Self:
        if rows.all():
            return self.noting(*notes)
        kept = np.flatnonzero(rows) if self.kept is None else self.kept[rows]
        head = list(compress(self.head, rows)) or self.head
        return self.noting(
            *notes, head=head, rows=self.rows[rows], lines=self.lines[rows], kept=kept
        )

    def without_first(self, n: int, note: str) -> Self:
        """These rows belong to the header, so the others are counted from below them."""
        below = self.keeping(np.arange(len(self.rows)) >= n, note)
        return below.noting(rows=below.rows - n)


def frame_grid(frame: pd.DataFrame, source: str) -> Grid:
    limits.enforce(len(frame), limits.ROWS, "rows")
    if frame.empty:
        raise ValueError(f"The table in {source} is empty. It needs a row for each case.")
    names, rows = [str(name).strip() for name in frame.columns], np.arange(len(frame))
    head, tail = (
        [[str(value) for value in row] for row in part.to_numpy(object)]
        for part in (frame.head(min(HEAD_ROWS, 1 + 200_000 // len(names))), frame.tail(TAIL_ROWS))
    )
    read = partial(_columns, frame.copy(deep=False))
    return Grid(source, names, head, tail, read, rows, rows, "row", frame.index)


def _columns(frame: pd.DataFrame, wanted: dict[int, bool]) -> list[pd.Series]:
    columns = [(frame.iloc[:, i], as_text) for i, as_text in wanted.items()]
    return [c.astype("string") if as_text and c.dtype == object else c for c, as_text in columns]
