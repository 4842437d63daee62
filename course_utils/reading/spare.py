"""The columns that are neither labels nor scores, set beside the cases to see what they hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, Mask
from ..metrics.spellings import is_missing, number
from . import names
from .grid import HEAD_ROWS, Grid
from .numbers import read_numbers
from .predictions import Options, Predictions

MOST_EXAMINED = 20  # more columns of one kind than this are a model's features
_NO_ID = ["", "NA", "N/A", "nan", "None", "null", "NULL", "?", "-", "unknown"]
_JOINT, MOST_PIECES = re.compile(r"[/\\_.-]"), 6
_JOINED = re.compile(r"(?=.*[^\W\d_])(\S+[/\\_-]\S+|.+[/\\].+\.\w{2,4})")
_UUID = re.compile(r"[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-")


@dataclass(frozen=True)
class Spare:
    table: Grid
    places: list[int]
    read: Predictions
    labelled: Mask
    options: Options

    @cached_property
    def _at(self) -> Array:
        return np.searchsorted(self.table.rows, self.read.rows)

    def name(self, place: int) -> str:
        return self.table.names[place]

    def asked(self, role: str) -> int | None:
        name = self.options.columns.get(role)
        return None if name is None else names.locate(name, self.table.names, role)

    def where(self, rows: Mask) -> str:
        return self.table.where(np.isin(self.table.rows, self.read.rows[rows]))

    def numbers(self, place: int) -> Array:
        return np.asarray(read_numbers(self.table, [place])[0][self._at], float)

    def codes(self, place: int) -> Array:
        """A number for each distinct value, in sorted order. Each blank gets one of its own."""
        codes, distinct = self.table.codes(place)
        if len(distinct) == len(codes):
            return np.arange(len(self._at))
        texts = distinct.astype(str).str.strip().str.removesuffix(".0")
        codes = np.append(pd.factorize(texts.where(~texts.isin(_NO_ID)), sort=True)[0], -1)[
            codes[self._at]
        ]
        codes = np.append((np.bincount(codes[codes >= 0]) > 0).cumsum() - 1, -1)[
            codes
        ]  # with no gaps
        codes[codes < 0] = codes.max() + 1 + np.arange(np.sum(codes < 0))
        return np.asarray(codes)

    @cached_property
    def first_numbers(self) -> dict[int, Array]:
        """The first values of each column that seems to hold numbers."""
        found = {}
        for place in self.places:
            texts = [
                text for text in set(self.table.first_values(place, 30)) if not is_missing(text)
            ]
            values = np.array([value for value in map(number, texts) if np.isfinite(value)])
            if len(values) > len(texts) / 2:
                found[place] = values
        return found

    def parts(self, place: int) -> Iterator[pd.Series]:
        """The pieces of a path or a joined id, such as scans/P017_03.png, that vary from row to row."""
        first = self.table.first_values(place)
        if not first or not all(map(_JOINED.fullmatch, first)) or _UUID.match(first[0]):
            return
        pieces = zip(*map(_JOINT.split, first), strict=False)
        whole = self.table.load([place], False)[0].iloc[self._at].astype("string").fillna("")
        ends = pd.concat([whole.head(HEAD_ROWS), whole.tail(HEAD_ROWS)]).map(_JOINT.split)
        varied = [n for n, _ in enumerate(pieces) if ends.str[n].nunique() > 1][:MOST_PIECES]
        for n in varied if len(varied) > 1 else []:  # row_17 names only the row
            yield whole.map(partial(_piece, number=n))

    def examined(self, places: list[int]) -> list[int]:
        """These columns, read in one pass, or none if they are too many to be anything but features."""
        places = places if len(places) <= MOST_EXAMINED else []
        self.table.load(places, False)
        return places

    @cached_property
    def answers(self) -> Array:
        """The predicted labels, or else a rough guess at the decisions."""
        scores = self.read.y_score
        if self.read.y_pred is not None or scores is None:
            return np.asarray(self.read.y_pred)
        return np.asarray(
            scores >= (0.5 if scores.min() >= 0 and scores.max() <= 1 else scores.mean())
        )

    @cached_property
    def wrong(self) -> Mask:
        truth = self.read.y_true
        return np.asarray(
            self.answers != (truth == self.read.positive if self.read.y_pred is None else truth)
        )

    @cached_property
    def measures(self) -> list[Array]:
        """How each labelled row went, in standard deviations: its error, and its score within its class."""
        found = [self.wrong[self.labelled].astype(np.float32)]
        if self.read.y_score is not None:
            ranks = pd.Series(self.read.y_score[self.labelled]).rank().to_numpy(np.float32)
            is_positive = (self.read.y_true == self.read.positive)[self.labelled]
            for rows in (each for each in (is_positive, ~is_positive) if each.any()):
                ranks[rows] -= ranks[rows].mean()
            found.append(ranks)
        return [(each - each.mean()) / each.std() for each in found if each.std()]


def _piece(text: str, number: int) -> str:
    return "".join(_JOINT.split(text, number + 1)[number : number + 1])


def decides(codes: Array, values: Array) -> bool:
    """Whether rows with the same code always have the same value."""
    one_each = np.zeros(codes.max() + 1, values.dtype)
    one_each[codes] = values
    return bool(np.all(one_each[codes] == values))
