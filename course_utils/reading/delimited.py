"""Separated text as a table. pandas parses it; this checks each row's shape and keeps its line."""

import csv
import io
import re
from array import array
from functools import partial

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, listing
from ..metrics.spellings import comma_is_decimal
from . import limits
from .grid import TAIL_ROWS, Grid
from .layout import Layout, find_layout, records

_CHUNK_CELLS = 1_000_000
# Before 3.1, pandas may by default misread a last digit, and so move a score across a threshold.
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_OPEN_QUOTE = 'A quote (") opens a value and is never closed. Remove it, or close it.'
_EMPTY_CELLS, _EMPTY_LINE = 0, -1  # in place of a row's line


def text_grid(data: bytes, source: str, wanted: list[str], separators: str = "\t;|, ") -> Grid:
    usual_limit = csv.field_size_limit(10_000_000)  # a cell may hold a whole email
    try:
        layout = find_layout(data, wanted, separators)
        if len(layout.names) < 2:
            raise ValueError(
                f"The file has only one column, starting with {layout.names[0][:40]!r}. It needs "
                "true labels, and beside them predicted labels or scores, parted by commas or tabs."
            )
        if not layout.head:
            raise ValueError("The file has a header but no rows. Save it with a row for each case.")
        body = data.split(b"\n", layout.skipped)[-1].rstrip(b"\n") + b"\n"
        lines, notes = _regular_lines(body, layout) or _row_by_row(data, layout, source)
    except csv.Error:
        raise ValueError(_OPEN_QUOTE) from None
    finally:
        csv.field_size_limit(usual_limit)
    names = [name or f"column {i + 1}" for i, name in enumerate(layout.names)]
    header = layout.separator.join(map(str, range(len(names)))).encode()  # it fixes the width
    read = partial(_parse, header + b"\n" + body, layout, np.flatnonzero(lines > 0), source)
    rows, notes = np.flatnonzero(lines[lines != _EMPTY_LINE]), layout.notes + notes
    last = body[-10_000:].decode(errors="replace").replace('"', "").split("\n")
    tail = [line.split(layout.separator) for line in last if line.strip(layout.separator)]
    return Grid(
        source,
        names,
        layout.head,
        tail[-TAIL_ROWS:],
        read,
        rows,
        lines[lines > 0],
        notes=tuple(notes),
    )


def _regular_lines(body: bytes, layout: Layout) -> tuple[Array, list[str]] | None:
    """The line of each row, if each is one line as wide as the header and none is empty."""
    separator = layout.separator.encode()
    outline = body.translate(None, bytes(set(range(256)) - set(separator + b'"\n')))
    row, rows = separator * (len(layout.names) - 1) + b"\n", outline.count(b"\n")
    empty_row = re.search(rb'\n[ "%b]*\n' % separator, b"\n" + body)
    if separator == b" " or empty_row or outline.replace(b'""', b"") != row * rows:
        return None
    return np.arange(rows, dtype=np.int32) + layout.skipped + 1, []


def _row_by_row(data: bytes, layout: Layout, source: str) -> tuple[Array, list[str]]:
    """The line of each row. pandas would let a ragged row pass."""
    named = max((i + 1 for i, name in enumerate(layout.names) if name), default=len(layout.names))
    lines, long, rows = array("i"), [], records(data, layout.separator, layout.skipped)
    for first, last, row in limits.with_progress(rows, source):
        if not "".join(row).strip():
            lines.append(_EMPTY_CELLS if len(row) > 1 else _EMPTY_LINE)
            continue
        if layout.separator == " " and not row[-1]:  # a space at the end must not hide a gap
            row.pop()
        if len(row) != len(layout.names) and (len(row) < named or "".join(row[named:]).strip()):
            ragged = (
                f"Line {first} has {len(row)} value{'' if len(row) == 1 else 's'}, where the header has {named}. Mend "
                "or delete that line. A value that holds the separator, such as a decimal comma, must be in quotes."
            )
            raise ValueError(f"{_OPEN_QUOTE} See line {first}." if last > first else ragged)
        lines.append(first)
        if last > first:
            long.append(first)
    note = f"Quoted text runs over several lines from line {listing(long)}. If it should not, look for a stray quote."
    return np.asarray(lines), [note] if long else []


def _parse(
    text: bytes, layout: Layout, filled: Array, source: str, wanted: dict[int, bool]
) -> list[pd.Series]:
    step, chunks, places = max(1, _CHUNK_CELLS // len(layout.names)), [], list(wanted)
    texts = [i for i in places if wanted[i]]
    first = [
        row[i].strip() for row in layout.head for i in places if i < len(row) and not wanted[i]
    ]
    try:
        with pd.read_csv(
            io.BytesIO(text),
            sep=layout.separator,
            usecols=places,
            index_col=False,
            nrows=filled[-1] + 1,
            dtype={str(i): object for i in texts},
            decimal="," if layout.separator != "," and comma_is_decimal(first) else ".",
            keep_default_na=False,
            na_values={str(i): [""] if wanted[i] else ["", "NA", "nan"] for i in places},
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
            chunksize=step,
            **({"float_precision": "round_trip"} if _OLD_PANDAS else {}),
        ) as reader:
            for chunk in limits.with_progress(reader, source, step):
                typed = chunk.astype({str(i): "category" for i in texts})
                chunks.append(dict(typed.items()))  # a table is slow to give up many columns
                for i in texts:  # refuse a column of IDs before reading it all
                    if len(found := chunks[-1][str(i)].cat.categories) > max(
                        limits.SPELLINGS, len(chunk) / 2
                    ):
                        raise limits.not_classes(layout.names[i], found)
    except pd.errors.ParserError:
        raise ValueError(_OPEN_QUOTE) from None
    columns = [_joined([chunk.pop(str(i)) for chunk in chunks]) for i in places]
    return [column if len(column) == len(filled) else column.iloc[filled] for column in columns]


def _joined(parts: list[pd.Series]) -> pd.Series:
    if not isinstance(parts[0].dtype, pd.CategoricalDtype):
        return pd.concat(parts, ignore_index=True)
    alike = [part.cat.rename_categories(part.cat.categories.astype(object)) for part in parts]
    return pd.Series(pd.api.types.union_categoricals(alike))
