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

MOST_DECADES, BINS_IN_A_DECADE = 8, 10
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
    def of(cls, scores: Array) -> "Scale":
        """It is logarithmic where four scores in five would crowd into the first twentieth."""
        edges = list(threshold_grid(scores).values())
        if scores.min() < 0 or not 0 < np.quantile(scores, 0.8) < edges[-1] / 20:
            return cls(edges)
        top = math.ceil(math.log10(scores.max()))
        lowest = math.floor(math.log10(np.quantile(scores[scores > 0], 0.01)))
        bottom = min(max(lowest, top - MOST_DECADES), top - 2)
        powers = np.arange(bottom * BINS_IN_A_DECADE, top * BINS_IN_A_DECADE + 1)
        return cls([float(f"{10 ** (power / BINS_IN_A_DECADE):.6g}") for power in powers], True)

    def place(self, scores: ArrayLike) -> list[float]:
        """A score beyond an end of the axis is put at that end."""
        inside = np.clip(np.asarray(scores, float), self.edges[0], self.edges[-1])
        return charts.floats(np.log10(inside).round(4) if self.is_log else inside)

    def axis(self, label: str) -> Axis:
        low, high = self.place([self.edges[0], self.edges[-1]])
        if not self.is_log:
            return axis(label, low, high, steps=6)
        powers = range(round(high), round(low) - 1, -2 if high - low > 4 else -1)
        return Axis(f"{label} (log scale)", low, high, [(p, f"{10.0**p:g}") for p in powers][::-1])


class ScoreHistogram:
    """Positives above the axis and negatives below. The end bins hold whatever lies beyond them."""

    def __init__(self, title: str, ranking: Ranking, scale: Scale, story: Story) -> None:
        self.title, self.scale, self.story = title, scale, story
        sweep = ranking.counts_at([-np.inf, *scale.edges[1:-1], np.inf])
        above, below = np.diff(sweep.fn), np.diff(sweep.tn)
        up, down = max(above.max(), 1), max(below.max(), 1)  # the cases in a bar of height 1
        if shared := max(up, down) <= TOO_FLAT * min(up, down):
            up = down = max(up, down)
        self.above, self.below = (charts.floats(h.round(4)) for h in (above / up, below / down))
        top, bottom = (max(*side, 0.3) + ROOM_FOR_LABELS for side in (self.above, self.below))
        ticks = [
            (sign * cases / unit, text)
            for sign, unit, reach in [(-1, down, bottom), (1, up, top)]
            for cases, text in axis("", 0, unit * (1 + ROOM_FOR_LABELS), steps=4).ticks
            if cases == round(cases) and cases / unit <= reach
        ]
        label = "cases" if shared else "cases (two scales)"
        self.x, self.y = scale.axis("score"), Axis(label, -bottom, top, sorted(set(ticks)))
        self.edges = scale.place(scale.edges)

    def cut(self, threshold: float, counts: Counts) -> Histogram:
        fn, tp, tn, fp = (charts.cell(counts, name) for name in ("fn", "tp", "tn", "fp"))
        return Histogram(
            self.title,
            self.x,
            self.y,
            self.edges,
            self.scale.place(threshold)[0],
            above=Half(self.story.positive, self.above, left=fn, right=tp),
            below=Half(self.story.negative, self.below, left=tn, right=fp),
        )
