"""Panels of the course's usual pictures, made from counts and curves."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..metrics.calibration import CalibrationCurve
from ..metrics.counts import Counts
from ..metrics.curves import PrCurve, RocCurve
from ..metrics.inputs import Array
from ..metrics.intervals.shares import share_interval
from . import palette, words
from .axes import share_axis
from .panels import Axis, Bar, Bars, Cell, Corner, Curve, Dots, Line, Matrix, Series
from .words import Story

MOST_LABELLED, ENOUGH_CASES = 12, 10


def floats(values: ArrayLike) -> list[float]:
    numbers: list[float] = np.ravel(values).astype(float).tolist()
    return numbers


def line(x: ArrayLike, y: ArrayLike, colour: str, name: str = "", **style: Any) -> Line:
    return Line(floats(x), floats(y), colour, name, **style)


def guide(x: ArrayLike, y: ArrayLike, name: str = "", colour: str = palette.GREY) -> Line:
    """A thin dashed line to compare with."""
    return line(x, y, colour, name, width=1.5, dashes=(6, 4))


def dots(x: ArrayLike, y: ArrayLike, colour: str, name: str = "") -> Dots:
    return Dots(floats(x), floats(y), [8] * np.size(x), colour, name)


def marker(x: float, y: float, colour: str = palette.PURPLE) -> Dots:
    return Dots([float(x)], [float(y)], [13], colour, look="marker")


def roc(title: str, series: Iterable[Series]) -> Curve:
    x, y = share_axis("false positive rate"), share_axis("true positive rate (recall)")
    return Curve(title, x, y, [guide([0, 1], [0, 1], "guessing"), *series])


def precision_recall(title: str, series: Iterable[Series]) -> Curve:
    return Curve(title, share_axis("recall"), share_axis("precision"), list(series))


def reliability(title: str, series: Iterable[Series]) -> Curve:
    x, y = share_axis("predicted probability"), share_axis("share that are positive")
    return Curve(title, x, y, [guide([0, 1], [0, 1], "perfect"), *series], "upper left")


def uncovered(panel: Curve) -> Curve:
    """The panel with its legend in the corner through which its lines pass least."""

    def spread(side: str) -> Array:
        """Points all along the lines, from 0 at one end of the axis to 1 at the other."""
        axis = getattr(panel, side)
        values = [np.array(getattr(each, side)) for each in panel.series if each.x]
        along = [np.interp(np.linspace(0, len(v) - 1, 2000), range(len(v)), v) for v in values]
        shares: Array = (np.concatenate(along) - axis.low) / (axis.high - axis.low)
        return shares

    x, y = spread("x"), spread("y")
    sides = {"left": x < 0.55, "right": x > 0.45, "lower": y < 0.25, "upper": y > 0.75}

    def covered(corner: str) -> int:
        level, side = corner.split()
        return int(np.sum(sides[level] & sides[side]))

    return replace(panel, legend=min(reversed(get_args(Corner)), key=covered))


def _thinned(name: str, x: Array, y: Array, colour: str) -> Line:
    """A line without the points that lie within a pixel of a kept one, however many rows it has."""
    travelled = np.cumsum(np.abs(np.diff(x, prepend=0)) + np.abs(np.diff(y, prepend=0)))
    moved = np.diff(np.floor(travelled * 200)) > 0
    keep = np.append(moved, True) | np.append(True, moved)
    return line(x[keep].round(4), y[keep].round(4), colour, name)


def _labelled(x: Array, y: Array, thresholds: Array, colour: str) -> list[Series]:
    """The points of a short curve, each with its threshold where there is room."""
    if len(x) > MOST_LABELLED:
        return []
    labels, last = [], (math.inf, math.inf)
    for threshold, point in zip(thresholds, zip(x, y, strict=True), strict=True):
        has_room = abs(point[0] - last[0]) > 0.12 or abs(point[1] - last[1]) > 0.05
        labels.append(f"{threshold:g}" if has_room and math.isfinite(threshold) else "")
        last = point if labels[-1] else last
    return [replace(dots(x, y, colour), labels=labels)]


def roc_line(name: str, points: RocCurve, colour: str) -> Line:
    return _thinned(name, points.fpr, points.tpr, colour)


def roc_series(name: str, points: RocCurve, colour: str) -> list[Series]:
    return [roc_line(name, points, colour), *_labelled(*points, colour)]


def pr_series(name: str, points: PrCurve, colour: str) -> list[Series]:
    """Each precision holds over the recall that its threshold adds: average precision's steps.

    Steps go back over themselves, which would confuse a short curve: its points are joined in order.
    """
    labelled = _labelled(points.recall, points.precision, points.thresholds, colour)
    if labelled:
        x, y = np.append(0, points.recall), np.append(points.precision[0], points.precision)
    else:
        x, y = np.append(0, points.recall.repeat(2)[:-1]), points.precision.repeat(2)
    return [_thinned(name, x, y, colour), *labelled]


def calibration_series(name: str, points: CalibrationCurve, colour: str) -> list[Series]:
    """A point grows with its cases, and has its 95% interval. The line skips those with too few."""
    y, x, cases = points
    intervals = [share_interval(round(share * n), n) for share, n in zip(y, cases, strict=True)]
    ends = [[interval.low, interval.high, np.nan] for interval in intervals]
    sizes, enough = np.minimum(5 + 2 * np.log10(cases), 15).round(1), cases >= ENOUGH_CASES
    few = f"under {ENOUGH_CASES} cases" if not enough.all() else ""
    return [
        line(x.repeat(3), ends, colour, width=1),
        line(x[enough], y[enough], colour, name),
        Dots(floats(x[enough]), floats(y[enough]), floats(sizes[enough]), colour),
        Dots(floats(x[~enough]), floats(y[~enough]), floats(sizes[~enough]), colour, few, "hollow"),
    ]


def marked(panel: Curve, x: float | None) -> Curve:
    """The panel with a dashed upright line, to draw the eye to one value."""
    if x is None:
        return panel
    upright = guide([x, x], [panel.y.low, panel.y.high], colour=palette.PURPLE)
    return replace(panel, series=[*panel.series, upright])


def strips(title: str, x: Axis, rows: Mapping[str, ArrayLike]) -> Curve:
    """A row of dots for each set of values, spread vertically so that equal values show."""
    series = []
    for row, values in enumerate(rows.values()):
        spread = (np.argsort(np.argsort(np.ravel(values))) * 0.618 + 0.5) % 1 - 0.5
        series.append(dots(values, 0.4 * spread - row, palette.GREEN))
    ticks = [(-row, str(name)) for row, name in enumerate(rows)]
    return Curve(title, x, Axis("", 0.5 - len(rows), 0.5, ticks), series)


def bar(name: str, value: float, text: str = "", colour: str = palette.GREEN) -> Bar:
    return Bar(name, float(value), text or words.rate(value), colour)


def metric_bars(title: str, counts: Counts, metrics: Sequence[str]) -> Bars:
    return Bars(title, [bar(words.METRICS[m][0], getattr(counts, m)) for m in metrics])


def cell(counts: Counts, name: str) -> Cell:
    return Cell(name.upper(), words.amount(getattr(counts, name)), palette.CELLS[name])


def cells(counts: Counts) -> list[Cell]:
    return [cell(counts, name) for name in words.CELLS_IN_ORDER]


def matrix(title: str, counts: Counts, story: Story) -> Matrix:
    return Matrix(title, (story.negative, story.positive), cells(counts))
