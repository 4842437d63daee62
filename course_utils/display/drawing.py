"""Panels, drawn into matplotlib's axes."""

from textwrap import fill

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.typing import ColorType

from . import drawing_cases, palette
from .panels import (
    Area,
    Axis,
    Bars,
    Boxes,
    Curve,
    Dots,
    Histogram,
    Icons,
    Line,
    Matrix,
    Panel,
    Scatter,
    Tree,
)

POINTS = 0.75  # in a pixel


def wrapped(name: str, width: int = 18) -> str:
    """A name on several lines. Nothing is cut, so names that begin alike stay distinct."""
    return fill(name, width) if len(name) > width else name


def _frame(ax: Axes, x: Axis, y: Axis) -> None:
    ax.set_xticks([at for at, _ in x.ticks], [text for _, text in x.ticks])
    ax.set_yticks([at for at, _ in y.ticks], [wrapped(text) for _, text in y.ticks])
    ax.set(xlabel=x.label, xlim=(x.low, x.high), ylabel=y.label, ylim=(y.low, y.high))
    ax.spines[["top", "right"]].set_visible(False)


def _line(ax: Axes, line: Line) -> Line2D:
    x, y = line.x[: line.reach], line.y[: line.reach]
    (drawn,) = ax.plot(x, y, color=line.colour, lw=line.width * POINTS, clip_on=False)
    if line.dashes:
        drawn.set_dashes([length / line.width for length in line.dashes])
    return drawn


def _dots(ax: Axes, dots: Dots) -> Line2D:
    """It returns a stand-in for the legend."""
    looks: dict[str, tuple[ColorType, ColorType]] = {
        "plain": ((dots.colour, 0.8), "none"),
        "hollow": (ax.get_facecolor(), dots.colour),
        "marker": (dots.colour, rcParams["text.color"]),
    }
    face, edge = looks[dots.look]
    areas = (np.array(dots.sizes) * POINTS) ** 2
    ax.scatter(dots.x, dots.y, areas, facecolors=[face], edgecolors=edge, clip_on=False, zorder=3)
    for text, x, y in zip(dots.labels, dots.x, dots.y, strict=False):
        ax.annotate(text, (x, y), (5, -13), textcoords="offset points")
    return Line2D([], [], linestyle="", marker="o", markerfacecolor=face, markeredgecolor=edge)


def _curve(ax: Axes, panel: Curve) -> None:
    named: dict[str, Line2D] = {}
    for each in panel.series:
        if isinstance(each, Area):
            ax.fill(each.x, each.y, facecolor=each.colour)
            continue
        drawn = _line(ax, each) if isinstance(each, Line) else _dots(ax, each)
        if each.name:
            named.setdefault(each.name, drawn)
    _frame(ax, panel.x, panel.y)
    ax.grid(color=palette.GREY, alpha=0.2)
    ax.set_aspect("equal" if panel.even else "auto")
    if named:
        names = [wrapped(name, 28) for name in named]
        ax.legend(named.values(), names, loc=panel.legend, edgecolor="none", framealpha=0.7)


def _bars(ax: Axes, panel: Bars) -> None:
    rows = panel.rows
    lengths = np.nan_to_num([row.value for row in rows])
    drawn = ax.barh(range(len(rows)), lengths, 0.65, color=[row.colour for row in rows])
    ax.bar_label(drawn, [row.text for row in rows], padding=4)
    ax.set_yticks(range(len(rows)), [wrapped(row.name, 20) for row in rows])
    ax.set(xlim=(0, panel.most * 1.3), ylim=(len(rows) - 0.5, -0.5), xticks=[], xlabel=panel.label)
    ax.spines[["top", "right", "bottom"]].set_visible(False)


def _matrix(ax: Axes, panel: Matrix) -> None:
    for number, cell in enumerate(panel.cells):
        top, left = divmod(number, 2)
        tint = cell.colour + palette.TINT
        ax.add_patch(Rectangle((left + 0.02, top + 0.02), 0.96, 0.96, fc=tint, ec=cell.colour))
        label = f"{cell.name} {cell.text}"
        ax.text(left + 0.5, top + 0.5, label, ha="center", va="center", weight="bold")
    names = [wrapped(name) for name in panel.classes]
    ax.set_xticks([0.5, 1.5], [f"predicted\n{name}" for name in names])
    ax.set_yticks([0.5, 1.5], [f"actual\n{name}" for name in names])
    ax.set(xlim=(0, 2), ylim=(2, 0), frame_on=False)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)


def _histogram(ax: Axes, panel: Histogram) -> None:
    left_edges = np.minimum(panel.edges, panel.threshold)  # bars on the other side get no width
    right_edges = np.maximum(panel.edges, panel.threshold)
    for half, sign, y, va in [(panel.above, 1, 0.98, "top"), (panel.below, -1, 0.02, "bottom")]:
        sides = [(half.left, left_edges, 0.02, "left"), (half.right, right_edges, 0.98, "right")]
        for cell, edges, x, ha in sides:
            ax.stairs(sign * np.array(half.heights), edges, fill=True, color=cell.colour)
            backing = {"facecolor": ax.get_facecolor(), "edgecolor": "none", "alpha": 0.8, "pad": 1}
            label = f"{cell.name} {cell.text}"
            ax.text(x, y, label, transform=ax.transAxes, ha=ha, va=va, weight="bold", bbox=backing)
        name = f"actual\n{wrapped(half.name, 15)}"
        ax.text(1.01, y, name, transform=ax.transAxes, va=va, rotation=-90, size=10)
    ax.axhline(0, color=rcParams["text.color"], linewidth=0.6)
    ax.axvline(panel.threshold, color=rcParams["text.color"], linewidth=1.5, clip_on=False)
    _frame(ax, panel.x, panel.y)


def draw(ax: Axes, panel: Panel) -> None:
    """All but the title, whose place depends on what else the figure holds."""
    match panel:
        case Scatter():
            _curve(ax, panel)
            drawing_cases.scatter(ax, panel)
        case Curve():
            _curve(ax, panel)
        case Bars():
            _bars(ax, panel)
        case Matrix():
            _matrix(ax, panel)
        case Histogram():
            _histogram(ax, panel)
        case Boxes():
            drawing_cases.boxes(ax, panel)
        case Icons():
            drawing_cases.icons(ax, panel)
        case Tree():
            drawing_cases.tree(ax, panel)
