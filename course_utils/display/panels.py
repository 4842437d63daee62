"""The four kinds of picture, as plain data with every number already computed.

`drawing.py` turns a panel into matplotlib, and `js/panels.js` turns the same panel into SVG.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..metrics.calibration import CalibrationCurve
from ..metrics.counts import Counts
from ..metrics.curves import PrCurve, RocCurve
from ..metrics.inputs import Array
from . import palette, words
from .words import Story

Panel = dict[str, Any]


def axis(
    label: str, low: float, high: float, ticks: Mapping[float, str] | None = None
) -> dict[str, Any]:
    if ticks is None:
        values = np.array(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high))
        slack = (high - low) * 1e-9
        ticks = {v: f"{v + 0:,.12g}" for v in values.tolist() if low - slack <= v <= high + slack}
    return {"label": label, "low": low, "high": high, "ticks": [list(t) for t in ticks.items()]}


def share_axis(label: str) -> dict[str, Any]:
    return axis(label, 0, 1, {quarter / 4: f"{quarter / 4:g}" for quarter in range(5)})


def axis_around(label: str, values: ArrayLike) -> dict[str, Any]:
    """An axis with a little room on each side of the values."""
    defined = [value for value in _defined(values) if value is not None] or [0]
    low, high = min(defined), max(defined)
    room = (high - low) * 0.05 or abs(high) * 0.05 or 1
    return axis(label, low - room, high + room)


def _defined(values: ArrayLike) -> list[float | None]:
    """JSON has no nan, so undefined travels as None."""
    return [None if math.isnan(v) else v for v in np.ravel(values).astype(float).tolist()]


def series(name: str, x: ArrayLike, y: ArrayLike, style: str, colour: str) -> dict[str, Any]:
    """Points drawn as a "line", "dashes", "dots" or a large "marker". A name enters the legend."""
    return {"name": name, "x": _defined(x), "y": _defined(y), "style": style, "colour": colour}


def curve(title: str, x: Panel, y: Panel, lines: Iterable[Panel]) -> Panel:
    return {"kind": "curve", "title": title, "x": x, "y": y, "series": list(lines)}


def roc(title: str, lines: Iterable[Panel]) -> Panel:
    x, y = share_axis("false positive rate"), share_axis("true positive rate (recall)")
    guessing = series("guessing", [0, 1], [0, 1], "dashes", palette.GREY)
    return curve(title, x, y, [guessing, *lines]) | {"square": True, "corner": "lower right"}


def precision_recall(title: str, lines: Iterable[Panel]) -> Panel:
    return curve(title, share_axis("recall"), share_axis("precision"), lines) | {
        "square": True,
        "corner": "lower left",
    }


def reliability(title: str, lines: Iterable[Panel]) -> Panel:
    x, y = share_axis("predicted probability"), share_axis("share that are positive")
    calibrated = series("perfect", [0, 1], [0, 1], "dashes", palette.GREY)
    return curve(title, x, y, [calibrated, *lines]) | {"square": True}


def _thinned(name: str, x: Array, y: Array, colour: str) -> Panel:
    """A line without the points that lie within a pixel of a kept one, however many rows it has."""
    travelled = np.cumsum(np.abs(np.diff(x, prepend=0)) + np.abs(np.diff(y, prepend=0)))
    moved = np.diff(np.floor(travelled * 200)) > 0
    keep = np.append(moved, True) | np.append(True, moved)
    return series(name, x[keep].round(4), y[keep].round(4), "line", colour)


def _labelled(x: Array, y: Array, thresholds: Array, colour: str) -> list[Panel]:
    """The points of a short curve, each with its threshold."""
    if len(x) > 12:
        return []
    labels = [f"{threshold:g}" * math.isfinite(threshold) for threshold in thresholds]
    return [series("", x, y, "dots", colour) | {"labels": labels}]


def roc_series(name: str, points: RocCurve, colour: str) -> list[Panel]:
    return [_thinned(name, points.fpr, points.tpr, colour), *_labelled(*points, colour)]


def pr_series(name: str, points: PrCurve, colour: str) -> list[Panel]:
    """Each precision holds over the recall that its threshold adds: average precision's steps.

    Steps go back over themselves, which would confuse a short curve: its points are joined in order.
    """
    labelled = _labelled(points.recall, points.precision, points.thresholds, colour)
    if labelled:
        x, y = np.append(0, points.recall), np.append(points.precision[0], points.precision)
    else:
        x, y = np.append(0, points.recall.repeat(2)[:-1]), points.precision.repeat(2)
    return [_thinned(name, x, y, colour), *labelled]


def calibration_series(name: str, points: CalibrationCurve, colour: str) -> list[Panel]:
    x, y = points.predicted, points.observed
    return [series(name, x, y, "line", colour), series("", x, y, "dots", colour)]


def marked(panel: Panel, x: float | None) -> Panel:
    """A curve panel with a dashed upright line, to draw the eye to one value."""
    if x is None:
        return panel
    line = series("", [x, x], [panel["y"]["low"], panel["y"]["high"]], "dashes", palette.PURPLE)
    return panel | {"series": [*panel["series"], line]}


def strips(title: str, x: Panel, rows: Mapping[str, ArrayLike]) -> Panel:
    """A row of dots for each set of values, spread vertically so that equal values show."""
    lines = []
    for row, values in enumerate(rows.values()):
        spread = (np.argsort(np.argsort(np.ravel(values))) * 0.618 + 0.5) % 1 - 0.5
        lines.append(series("", values, 0.4 * spread - row, "dots", palette.GREEN))
    y = axis("", 0.5 - len(rows), 0.5, {-row: str(name) for row, name in enumerate(rows)})
    return curve(title, x, y, lines)


def bar(name: str, value: float, text: str = "", colour: str = palette.GREEN) -> dict[str, Any]:
    text = text or words.rate(value)
    return {"name": name, "value": _defined(value)[0], "text": text, "colour": colour}


def bars(title: str, rows: Iterable[Panel], most: float = 1) -> Panel:
    return {"kind": "bars", "title": title, "most": most, "rows": list(rows)}


def metric_bars(title: str, counts: Counts, metrics: Iterable[str]) -> Panel:
    return bars(title, (bar(words.METRICS[m][0], getattr(counts, m)) for m in metrics))


def matrix(title: str, counts: Counts, story: Story, most_dots: int = 0) -> Panel:
    """The four cells. With `most_dots`, each case is also a dot, with room for that many."""
    return {
        "kind": "matrix",
        "title": title,
        "classes": [story.negative, story.positive],
        "most_dots": most_dots,
        "cells": [
            {
                "name": cell.upper(),
                "text": words.amount(getattr(counts, cell)),
                "dots": getattr(counts, cell) if most_dots else 0,
                "colour": palette.CELLS[cell],
            }
            for row in words.MATRIX_LAYOUT
            for cell in row
        ],
    }


def histogram(title: str, edges: Sequence[float], sweep: Counts, story: Story) -> Panel:
    """Positives above the axis and negatives below, from the counts at each bin's edge."""
    above, below = np.diff(sweep.fn).tolist(), np.diff(sweep.tn).tolist()
    # The corners hold the four labels, so the tallest bars stop short of them.
    tallest = max(*above, *below)
    top, bottom = (max(*side, 0.3 * tallest) + 0.3 * tallest for side in (above, below))
    y = axis("cases", -bottom, top)
    y["ticks"] = [[at, text.lstrip("-")] for at, text in y["ticks"] if at == round(at)]
    return {
        "kind": "histogram",
        "title": title,
        "x": axis("score", edges[0], edges[-1]),
        "y": y,
        "edges": list(edges),
        "above": above,
        "below": below,
        "classes": [story.negative, story.positive],
        "colours": palette.CELLS,
    }


def cut(panel: Panel, threshold: float, counts: Counts) -> Panel:
    """A histogram with the threshold's line, and the count in each quarter that it makes."""
    corners = {cell: f"{cell.upper()} {words.amount(n)}" for cell, n in vars(counts).items()}
    return panel | {"threshold": threshold, "corners": corners}
