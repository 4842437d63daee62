"""The histogram of scores, drawn so that both classes show, however rare one of them is."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..metrics import inputs
from ..metrics.counts import Counts
from ..metrics.curves import Ranking
from ..metrics.inputs import Array
from . import charts
from .axes import axis
from .panels import Axis, Half, Histogram
from .stops import threshold_grid
from .words import Story

MOST_DECADES, BINS_IN_A_DECADE, FIRST_BIN = 8, 10, 0.2  # that bin's width, in decades
TOO_FLAT = 5  # a class whose tallest bar is this many times shorter gets a scale of its own
ROOM_FOR_LABELS = 0.35


def one_threshold(threshold: float) -> float:
    if np.ndim(threshold) or np.isinf(inputs.thresholds(threshold, np.zeros(0))):
        raise ValueError(f"threshold must be one finite number, not {threshold!r}.")
    return float(threshold)


@dataclass(frozen=True)
class Scale:
    """The edges of the bins, and where a score lies along the axis."""

    edges: list[float]
    is_log: bool = False

    @classmethod
    def linear(cls, scores: Array, threshold: float) -> "Scale":
        edges = list(threshold_grid(scores).values())
        return cls(edges if edges[0] <= threshold <= edges[-1] else sorted([*edges, threshold]))

    @classmethod
    def of(cls, scores: Array, threshold: float) -> "Scale":
        """It is logarithmic where four scores in five would crowd into the first twentieth."""
        even, end = cls.linear(scores, threshold), max(threshold_grid(scores).values())
        if min(scores.min(), threshold) < 0 or not 0 < np.quantile(scores, 0.8) < end / 20:
            return even
        highest = math.log10(max(scores.max(), threshold))
        top, lowest = math.ceil(highest), math.log10(np.quantile(scores[scores > 0], 0.01))
        bottom = min(max(math.floor(lowest), top - MOST_DECADES), top - 2)
        last = top * BINS_IN_A_DECADE + (1 if highest > top - 0.01 else 0)
        powers = np.arange(bottom * BINS_IN_A_DECADE, last + 1) / BINS_IN_A_DECADE
        return cls([0, *(float(f"{10**power:.6g}") for power in powers)], is_log=True)

    def place(self, scores: ArrayLike) -> list[float]:
        """On a log scale, the first bin runs from 0, and all that is inside it goes in its middle."""
        inside = np.clip(np.asarray(scores, float), self.edges[0], self.edges[-1])
        if not self.is_log:
            return charts.floats(inside)
        logs = np.log10(np.maximum(inside, self.edges[1]))
        back = np.select([inside == 0, inside < self.edges[1]], [FIRST_BIN, FIRST_BIN / 2], 0)
        return charts.floats((logs - back).round(6))

    def axis(self, label: str) -> Axis:
        low, high = self.place([self.edges[0], self.edges[-1]])
        if not self.is_log:
            return axis(label, low, high, steps=6)
        powers = range(math.floor(high), math.floor(low), -2 if high - low > 4 else -1)
        return Axis(f"{label} (log scale)", low, high, [(p, f"{10.0**p:g}") for p in powers][::-1])


class ScoreHistogram:
    """Positives above the axis and negatives below."""

    def __init__(self, title: str, ranking: Ranking, scale: Scale, story: Story) -> None:
        self.title, self.ranking, self.scale, self.story = title, ranking, scale, story
        above, below = (max(int(side.max()), 1) for side in self._cases(scale.edges))
        shared = max(above, below) <= TOO_FLAT * min(above, below)
        self.units = [max(above, below)] * 2 if shared else [above, below]  # in a bar of height 1
        top, bottom = (
            max(tallest / unit, 0.3) + ROOM_FOR_LABELS
            for tallest, unit in zip([above, below], self.units, strict=True)
        )
        ticks = {
            (sign * cases / unit, text)
            for sign, unit, reach in zip([1, -1], self.units, [top, bottom], strict=True)
            for cases, text in axis("", 0, unit * (1 + ROOM_FOR_LABELS), steps=4).ticks
            if cases == round(cases) and cases / unit <= reach
        }
        label = "cases" if shared else "cases (two scales)"
        self.x, self.y = scale.axis("score"), Axis(label, -bottom, top, sorted(ticks))

    def _cases(self, edges: list[float]) -> list[Array]:
        """The positives in each bin, and the negatives."""
        sweep = self.ranking.counts_at(edges)
        return [np.diff(sweep.fn), np.diff(sweep.tn)]

    def cut(self, threshold: float, counts: Counts) -> Histogram:
        """The threshold is an edge too, so that no bar holds cases from both sides of it."""
        edges = sorted({*self.scale.edges, threshold})
        above, below = (
            charts.floats((cases / unit).round(4))
            for cases, unit in zip(self._cases(edges), self.units, strict=True)
        )
        fn, tp, tn, fp = (charts.cell(counts, name) for name in ("fn", "tp", "tn", "fp"))
        return Histogram(
            self.title,
            self.x,
            self.y,
            self.scale.place(edges),
            self.scale.place(threshold)[0],
            above=Half(self.story.positive, above, left=fn, right=tp),
            below=Half(self.story.negative, below, left=tn, right=fp),
        )
