"""How much the reader takes, and how it shows that a long read is alive."""

import sys
import time
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from ..metrics.inputs import listing, printable
from ..metrics.labels import MOST_CLASSES
from .names import PREDICTION, TRUTH

FILE_BYTES, UNPACKED_BYTES, SHEET_CELLS = 1_000_000_000, 300_000_000, 20_000_000
ROWS, COLUMNS, LABEL_LENGTH, DEPTH = 10_000_000, 20_000, 200, 20
SPELLINGS = 2 * MOST_CLASSES  # past this, a column is refused before its classes are counted
QUIET_SECONDS, CELLS_AT_ONCE = 2.0, 20_000_000


class TooLarge(ValueError):
    """A table past one of the limits."""


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise TooLarge(
            f"The table has more than {limit:,} {what}, which is the limit. Save only the columns "
            "that are needed as CSV, or a random sample of the rows."
        )


def not_classes(name: str, values: Collection[object]) -> TooLarge:
    return TooLarge(
        f"{name!r} has {len(values):,} or more values ({listing(values, 3)}), past the limit for so many "
        f"rows. They look like IDs or scores. Choose the labels with {TRUTH} and {PREDICTION}."
    )


def with_progress(items: Iterable[Any], source: str, rows_each: int = 1) -> Iterator[Any]:
    last = time.monotonic()
    for done, item in enumerate(items):
        if done and time.monotonic() - last >= QUIET_SECONDS:
            print(f"Reading {printable(source)}: {done * rows_each:,} rows so far", file=sys.stderr)
            last = time.monotonic()
        yield item
