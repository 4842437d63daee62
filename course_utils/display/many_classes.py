"""A confusion matrix of many classes, shaded by count or by share."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ..metrics.inputs import Array
from . import palette, words
from .drawing import wrapped
from .picture import Picture, render

SHADES = LinearSegmentedColormap.from_list("", ["white", palette.GREEN]).with_extremes(bad="#ddd")
LETTER, LINE, LEAST_SIDE = 0.1, 0.19, 2.6  # inches
WHY_UNDEFINED = {
    "rows": "Grey is undefined, since\nthat class has no cases.",
    "columns": "Grey is undefined, since that\nclass was never predicted.",
}


def _text(value: float, is_share: bool) -> str:
    if np.isnan(value):
        return "0/0"
    if value == 0:
        return "·"
    return words.percent(value) if is_share else words.amount(value)


def shaded_matrix(
    counts: Array, names: list[str], title: str, normalize: str | None, ax: Axes | None
) -> Picture:
    values, note = counts.astype(float), ""
    if normalize:
        totals = counts.sum(axis=1 if normalize == "rows" else 0, keepdims=True)
        values = counts / np.where(totals > 0, totals, np.nan)
        note = "" if totals.all() else f"\n{WHY_UNDEFINED[normalize]}"
    texts = {place: _text(value, bool(normalize)) for place, value in np.ndenumerate(values)}
    names = [wrapped(name, 20) for name in names]
    cell = max(
        LEAST_SIDE / len(names),
        LETTER * max(3.6, *map(len, texts.values())),
        LINE * max(name.count("\n") + 1.4 for name in names),
    )
    fit_across = LETTER * max(len(line) for name in names for line in name.split("\n")) < cell

    def paint(ax: Axes) -> None:
        ax.imshow(values, cmap=SHADES, vmin=0, aspect="auto", interpolation="none")
        for (row, column), text in texts.items():
            ax.text(column, row, text, ha="center", va="center", size=10, color="black")
        ax.set_xticks(range(len(names)), names, rotation=0 if fit_across else 90)
        ax.set_yticks(range(len(names)), names)
        ax.set(xlabel=f"predicted{note}", ylabel="actual")
        ax.grid(False)

    return render(paint, title, (cell * len(names), cell * len(names)), ax)
