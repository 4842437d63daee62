"""Finding the separator and the header, from the first rows of a text."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from ..metrics.spellings import is_fraction, key
from . import limits
from .grid import HEAD_ROWS
from .names import role, squash

# Commas also mark decimals and spaces also part words, so they are weaker signs of a separator.
_WEIGHTS = {",": 0.75, " ": 0.4}
Row = list[str]


class Layout(NamedTuple):
    separator: str
    names: Row
    skipped: int  # lines above the first row of data
    head: list[Row]
    notes: list[str]


def records(data: bytes, separator: str, skip: int = 0) -> Iterator[tuple[int, int, Row]]:
    """Each row's first line, last line and cells. Quotes let a row run over several lines."""
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n")
    reader = csv.reader(islice(lines, skip, None), delimiter=separator, skipinitialspace=True)
    last = skip
    for row in reader:
        first, last = last + 1, skip + reader.line_num
        yield first, last, row


def _filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of cells. Later rows win a tie."""
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1 and _filled(row))
    return widths.most_common(1)[0][0] if widths else 1


def named_header(rows: list[Row], wanted: list[str]) -> Row | None:
    """The row that has the most names of the usual kinds, or of those that the caller gave."""
    asked = {squash(name) for name in wanted if not name.isdecimal()} - {""}
    width = _usual_width(rows)
    kind_of = cache(lambda cell: squash(cell) if squash(cell) in asked else role(cell))

    def merit(row: Row) -> tuple[int, bool, int]:
        kinds = list(map(kind_of, row))
        named = [i for i, kind in enumerate(kinds) if kind]
        oranges_flags = "meta" in row and set(row) <= {"class", "meta", ""}
        if not named or oranges_flags or _among_data(row, named, rows):
            return 0, False, 0
        return len({kinds[i] for i in named}), len(row) >= width, _filled(row) + (not row[0])

    worded = (row for row in rows if _filled(row) > 1 and not any(map(is_fraction, row)))
    best = max(worded, key=merit, default=None)
    return best if best and merit(best)[0] else None


def _among_data(row: Row, named: list[int], rows: list[Row]) -> bool:
    """Whether the usual names in a row are only labels, such as the letters y and p, or True."""
    alike = [[r[i] for i in named] for r in rows if len(r) == len(row) and _filled(r) > 1]
    own = [row[i] for i in named]
    above, below = alike[: alike.index(own)], alike[alike.index(own) + 1 :]
    others = {cell for cells in above[1:] + below if cells != own or not own[1:] for cell in cells}
    plain_labels = all(isinstance(key(cell), int) or (above and len(cell) == 1) for cell in own)
    return plain_labels or any(set(cells) <= others for cells in [own, *above[:1]] if all(cells))


def _first_rows(data: bytes, separator: str) -> list[tuple[int, int, Row]]:
    found = []
    with suppress(csv.Error):  # under the wrong separator, a quote may never close
        for record in islice(records(data, separator), HEAD_ROWS):
            found.append(record)
            if len(found) * len(record[2]) > 5 * limits.COLUMNS:
                break
    return [record for record in found if _filled(record[2])]


def find_layout(data: bytes, wanted: list[str], separators: str) -> Layout:
    samples = {separator: _first_rows(data, separator) for separator in separators}

    def merit(separator: str) -> tuple[bool, float]:
        """A header of usual names, and then the share of lines in rows of the usual width."""
        rows = [row for _, _, row in samples[separator]]
        width, lines = _usual_width(rows), [b - a + 1 for a, b, _ in samples[separator]]
        fitting = sum(n for n, row in zip(lines, rows, strict=True) if len(row) == width > 1)
        named = 1 < width <= limits.COLUMNS and len(named_header(rows, wanted) or []) >= max(
            2, width - 1
        )
        share = fitting / max(sum(lines), 1)
        return named and fitting > 1 and share > 0.6, share * _WEIGHTS.get(separator, 1)

    separator = max(separators, key=merit)
    sample, rows, notes = samples[separator], [row for _, _, row in samples[separator]], []
    if not rows:
        raise ValueError("The file is empty. Save it again, with a row for each case.")
    limits.enforce(width := _usual_width(rows), limits.COLUMNS, "columns")
    header = named_header(rows, wanted)
    full = (row for row in rows if len(row) >= width - 1 and _filled(row) > 1)
    if start := rows.index(header or next(full, rows[0])):
        notes.append(f"Skipped the text above the table, which begins on line {sample[start][0]}.")
    top, below = rows[start], rows[start + 1 :]
    recurs = any(a.strip() and a == b for row in below for a, b in zip(top, row, strict=False))
    numeric = any(map(is_fraction, top)) or all(isinstance(key(cell), int) for cell in top)
    if not header and (recurs or numeric):
        notes.append("The table has no header, so its columns are numbered from 1.")
        names = [str(i + 1) for i in range(len(top))]
        return Layout(separator, names, sample[start][0] - 1, rows[start:], notes)
    # NumPy starts its header with "#". R's write.table gives its column of row names no name.
    names = [name.strip().removeprefix("#").strip() for name in top if separator + name != " #"]
    one_more = all(len(row) == len(names) + 1 for row in below) and any(r[-1] for r in below)
    if one_more and len({row[0] for row in below}) == len(below) > 3:
        notes.append("The header is one name short, so the first column was taken as row names.")
        names = ["", *names]
    return Layout(separator, names, sample[start][1], below, notes)
