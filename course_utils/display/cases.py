"""Cases as dots that keep their identity, and a metric as one heap of them over another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..metrics import inputs
from ..metrics.counts import Counts
from ..metrics.inputs import Array
from . import charts, palette, words
from .panels import Heap, Icons, Look, Placed

MOST_DOTS, MOST_ICONS, LONGEST_TEXT = 2_000, 1_200, 600
OUTCOMES = [words.capitalised(words.CELL_NAMES[name]) for name in words.CELLS_IN_ORDER]
COLOURS = [palette.CELLS[name] for name in words.CELLS_IN_ORDER]


@dataclass(frozen=True)
class Fraction:
    """The cells above and below a metric's line, and a word for the cases in each."""

    metric: str
    top: Sequence[str]
    top_word: str
    bottom: Sequence[str]
    bottom_word: str

    def _parts(self, counts: Counts, story: words.Story) -> list[str]:
        return [
            f"{sum(getattr(counts, cell) for cell in cells):,} {word.format(**vars(story))}"
            for cells, word in [(self.top, self.top_word), (self.bottom, self.bottom_word)]
        ]

    def sentence(self, counts: Counts, story: words.Story) -> str:
        if math.isnan(value := getattr(counts, self.metric)):
            return words.why_undefined(self.metric)
        name, (top, bottom) = words.METRICS[self.metric][0], self._parts(counts, story)
        return f"{words.capitalised(name)} = {top} / {bottom} = {words.rate(value)}."

    def placed(self, outcomes: str, counts: Counts) -> Placed:
        looks: list[Look] = [
            "lit" if cell in self.top else "plain" if cell in self.bottom else "faded"
            for cell in words.CELLS_IN_ORDER
        ]
        return Placed(outcomes, charts.cells(counts), looks)

    def icons(self, counts: Counts, story: words.Story) -> Icons:
        below = sum(getattr(counts, cell) for cell in self.bottom)
        unit = 10 ** math.ceil(math.log10(max(below / MOST_ICONS, 1)))
        top, bottom = self._parts(counts, story)
        return Icons(
            f"{words.capitalised(words.METRICS[self.metric][0])} {words.rate(getattr(counts, self.metric))}",
            heap(top if unit == 1 else f"{top} (● is {unit:,})", counts, self.top, unit),
            heap(bottom, counts, self.bottom, unit),
        )


FRACTIONS = {
    words.METRICS[each.metric][0]: each
    for each in [
        Fraction("accuracy", ["tp", "tn"], "right", ["tp", "tn", "fp", "fn"], "in all"),
        Fraction("precision", ["tp"], "caught", ["tp", "fp"], "flagged"),
        Fraction("recall", ["tp"], "caught", ["tp", "fn"], "{positive}"),
        Fraction("false_positive_rate", ["fp"], "flagged", ["fp", "tn"], "{negative}"),
    ]
}


def heap(label: str, counts: Counts, cells: Sequence[str], unit: float) -> Heap:
    """Rounded as it adds up, so that the icons have the right total."""
    ends = np.cumsum([getattr(counts, cell) / unit for cell in cells]).round().astype(int)
    colours, squares = [palette.CELLS[c] for c in cells], [c in ("tp", "fn") for c in cells]
    return Heap(label, np.diff(ends, prepend=0).tolist(), colours, squares)


def digits(outcomes: Array) -> str:
    return (outcomes + ord("0")).astype(np.uint8).tobytes().decode()


def slots(groups: Array) -> list[int]:
    """Each case's place among those of its group."""
    found = np.zeros(len(groups), int)
    for group in np.unique(groups):
        found[groups == group] = np.arange(np.sum(groups == group))
    return [*map(int, found)]


def sample(groups: Array, group: str) -> tuple[Array, str]:
    """The places of the cases to draw, and what to say of them if they are not all.

    Only the largest groups are thinned, since the small ones are often what users come to read.
    """
    if len(groups) <= MOST_DOTS:
        return np.arange(len(groups)), ""
    sizes, random = np.bincount(groups), np.random.RandomState(0)
    most = max(n for n in range(MOST_DOTS + 1) if np.minimum(sizes, n).sum() <= MOST_DOTS)
    chosen = [random.permutation(np.flatnonzero(groups == n))[:most] for n in range(len(sizes))]
    drawn = np.sort(np.concatenate(chosen))
    return drawn, (
        f"The numbers count all {len(groups):,} cases. The dots and texts are a random sample of "
        f"{len(drawn):,}, with at most {most:,} of each {group}."
    )


def readable(texts: ArrayLike, truth: Array, drawn: Array) -> list[str]:
    """The texts of the cases that are drawn."""
    given = np.asarray(texts, object)
    if given.ndim == 2 and given.shape[1] == 1:
        given = given[:, 0]
    if given.ndim != 1:
        raise ValueError(
            "texts must hold one text for each case, as a list or one column such as "
            '`table["text"]` does.'
        )
    inputs.same_length(y_true=truth, texts=given)
    whole = ("(no text)" if inputs.is_missing(text) else str(text) for text in given[drawn])
    cut = (text[:LONGEST_TEXT] + "…" * (len(text) > LONGEST_TEXT) for text in whole)
    return [text.encode(errors="replace").decode() for text in cut]
