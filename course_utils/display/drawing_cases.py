"""The panels that show cases, drawn into matplotlib's axes. `static/cases.js` draws them live."""

import math

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from . import palette
from .panels import Boxes, Icons, Placed, Scatter, Tree

FADED = 0.16


def _dots(ax: Axes, cases: Placed, x: ArrayLike, y: ArrayLike, size: float) -> None:
    of = np.array(list(cases.of), int)
    for number, (cell, look) in enumerate(zip(cases.cells, cases.looks, strict=True)):
        ax.plot(
            np.asarray(x)[of == number],
            np.asarray(y)[of == number],
            "s" if 2 * number >= len(cases.cells) else "o",
            color=cell.colour,
            alpha=FADED if look == "faded" else 1,
            markersize=size,
            markeredgewidth=0,
        )


def boxes(ax: Axes, panel: Boxes) -> None:
    in_row = math.ceil(math.sqrt(0.75 * max(sum(panel.most), 20)))
    header = 0.2 * in_row
    heights = [math.ceil(most / in_row) + header + 0.8 for most in panel.most]
    for number, (cell, look) in enumerate(zip(panel.cases.cells, panel.cases.looks, strict=True)):
        row, column = divmod(number, 2)
        corner, edge = (column + 0.02, row * heights[0]), {"lit": 2.2, "plain": 1, "faded": 0.3}
        tint = cell.colour + palette.TINT
        ax.add_patch(
            Rectangle(corner, 0.96, heights[row] - 0.3, fc=tint, ec=cell.colour, lw=edge[look])
        )
        label = f"{cell.name} {cell.text}"
        ax.text(
            column + 0.5, corner[1] + header / 2, label, ha="center", va="center", weight="bold"
        )
    rows, columns = np.divmod(np.array(list(panel.cases.of), int), 2)
    down, across = np.divmod(panel.slots, in_row)
    x, y = columns + 0.05 + 0.9 * (across + 0.5) / in_row, rows * heights[0] + header + down + 0.5
    _dots(ax, panel.cases, x, y, min(80 / in_row, 110 / sum(heights)))
    ax.set_xticks([0.5, 1.5], panel.columns)
    ax.set_yticks([heights[0] / 2, heights[0] + heights[1] / 2], panel.rows)
    ax.set(xlim=(0, 2), ylim=(sum(heights), -0.2), frame_on=False)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)


def scatter(ax: Axes, panel: Scatter) -> None:
    """On the axes that its curve has made."""
    _dots(ax, panel.cases, panel.across, panel.up, max(2.5, min(9, 50 / len(panel.up) ** 0.5)))
    for number, cell in enumerate(panel.cases.cells):
        x, ha = (0.99, "right") if number % 2 else (0.01, "left")
        y, va = (1, "top") if number < 2 else (0.01, "bottom")
        label = f"{cell.name} {cell.text}"
        ax.text(x, y, label, transform=ax.transAxes, ha=ha, va=va, weight="bold")
    if panel.threshold is not None:
        ax.axvline(panel.threshold, color=rcParams["text.color"], linewidth=1.5)


def icons(ax: Axes, panel: Icons) -> None:
    heaps = [panel.above, panel.below]
    in_row = math.ceil(math.sqrt(2.2 * max(sum(sum(heap.amounts) for heap in heaps), 50)))
    heights = [math.ceil(sum(heap.amounts) / in_row) for heap in heaps]
    for heap, top in zip(heaps, [-heights[0], 1], strict=True):
        parts = np.split(np.arange(sum(heap.amounts)), np.cumsum(heap.amounts)[:-1])
        for part, colour, is_square in zip(parts, heap.colours, heap.squares, strict=True):
            down, across = np.divmod(part, in_row)
            mark = "s" if is_square else "o"
            ax.plot(across + 0.5, top + down, mark, color=colour, ms=150 / in_row, mew=0)
    ax.axhline(0, color=rcParams["text.color"])
    ax.text(in_row / 2, -heights[0] - 0.8, panel.above.label, ha="center", va="bottom")
    ax.text(in_row / 2, heights[1] + 0.8, panel.below.label, ha="center", va="top")
    middle = (heights[1] - heights[0]) / 2
    ax.set(xlim=(0, in_row), ylim=(middle + 0.36 * in_row, middle - 0.36 * in_row))
    ax.set_axis_off()


def tree(ax: Axes, panel: Tree) -> None:
    def middle(number: int) -> tuple[float, float]:
        level = int(math.log2(number + 1))
        return (number + 1.5 - 2**level) / 2**level, level

    for number, fork in enumerate(panel.forks):
        x, y = middle(number)
        if number:
            from_x, from_y = middle((number - 1) // 2)
            ax.plot([from_x, x], [from_y + 0.25, y - 0.25], color=palette.GREY, linewidth=1)
            ax.text(x, y - 0.5, fork.share, ha="center", size=10)
        tint = fork.colour + palette.TINT
        ax.add_patch(Rectangle((x - 0.12, y - 0.25), 0.24, 0.5, fc=tint, ec=fork.colour))
        ax.text(x, y, f"{fork.amount}\n{fork.name}", ha="center", va="center", size=10)
    ax.set(xlim=(0, 1), ylim=(2.3, -0.3))
    ax.set_axis_off()
