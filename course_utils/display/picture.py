"""A finished figure: its style and size, how it shows itself, and how it is saved.

It avoids pyplot, whose figures show twice and are never freed.
"""

import math
import os
import re
import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .drawing import draw, wrapped
from .notebook import show_later, stop_waiting
from .panels import Bars, Boxes, Icons, Matrix, Panel, Tree

# A phone shrinks a figure of this width to about 70%, which leaves its text 10 pixels high.
WIDTH, PIXELS_PER_INCH, SHARPNESS, PRINT_DPI = 4.8, 96, 1.5, 300
TALL = 2.7  # inches, for each panel of an explorer
STYLE = {"font.size": 11, "legend.fontsize": 10, "axes.titlesize": 11}
PLAIN_TEXT: Any = {"text.parse_math": False, "text.usetex": False}  # so that $a_b$ stays text
FONTS: Any = ("font.family", "font.sans-serif", "font.serif", "font.monospace")
FORMATS = (".png", ".svg", ".pdf")
# A figure is drawn on white. On a dark page, this turns its light to dark and keeps its hues.
IN_THE_DARK = "filter: invert(0.93) hue-rotate(180deg)"
FOLLOWS_THE_THEME = (
    '<style class="cu-themed">.jp-OutputArea-child:has(.cu-themed) { display: none; } '
    f'[data-jp-theme-light="false"] .jp-OutputArea-child:has(+ * .cu-themed) img {{ {IN_THE_DARK}; }}</style>'
)


def _own_style() -> dict[str, Any]:
    """The course's style whatever else has been set, but in the user's choice of font."""
    return {**STYLE, **PLAIN_TEXT, **{key: matplotlib.rcParams[key] for key in FONTS}}


@contextmanager
def _explaining_missing_letters() -> Iterator[None]:
    """matplotlib warns once for each letter that its font lacks. This makes them one message."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield
    missing = ""
    for each in caught:
        if glyph := re.match(r"Glyph (\d+) .* missing", str(each.message)):
            missing += chr(int(glyph[1]))
        elif "does not support" not in str(each.message):  # a second word on the same script
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
    if missing:
        warnings.warn(
            f"The figure's font lacks the letters {''.join(dict.fromkeys(missing))[:10]!r}, so they are drawn as "
            "boxes. Choose an installed font that has them, and draw it again. For example: "
            'import matplotlib; matplotlib.rcParams["font.family"] = ["DejaVu Sans", '
            '"Noto Sans CJK JP"]. matplotlib.font_manager.get_font_names() lists your fonts.',
            stacklevel=1,
        )


class Picture:
    """In a notebook it shows itself once, unless it is saved first. `.png` holds its bytes."""

    def __init__(self, figure: Figure, description: str, style: dict[str, Any] | None) -> None:
        """With no style, the figure is the user's own, and may still change."""
        self._figure, self.description, self._style = figure, description, style
        self.width = round(figure.get_figwidth() * PIXELS_PER_INCH)
        self._png = self._as_png() if style else None
        if style:
            show_later(self)

    def _bytes(self, **options: Any) -> bytes:
        styles: list[Any] = ["default", self._style] if self._style else []
        # Journals ask for TrueType fonts in a PDF, which are type 42.
        with matplotlib.style.context([*styles, {"pdf.fonttype": 42}]):
            self._figure.savefig(file := BytesIO(), **options)
        return file.getvalue()

    def _as_png(self) -> bytes:
        dpi = PIXELS_PER_INCH * SHARPNESS
        return self._bytes(format="png", dpi=dpi, metadata={"Software": None})

    @property
    def png(self) -> bytes:
        stop_waiting(self)
        return self._png or self._as_png()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole figure as PNG, SVG or PDF, as the name ends."""
        stop_waiting(self)
        if not isinstance(path, str | os.PathLike):
            raise ValueError(f"save takes a file's name, such as 'roc.pdf', not {path!r}.")
        target = Path(path).expanduser()
        if (ending := target.suffix.lower()) not in FORMATS:
            raise ValueError(
                f"The name must end in .png, .svg or .pdf, and {target.name!r} does not."
            )
        with _explaining_missing_letters():
            content = self._bytes(format=ending[1:], dpi=PRINT_DPI)
        try:
            target.write_bytes(content)
        except OSError as error:
            raise ValueError(
                f"Could not write {target}: {error.strerror}. Choose a folder that exists and "
                "that you may write to."
            ) from None

    def __repr__(self) -> str:
        return f"Figure: {self.description}"

    def _repr_png_(self) -> tuple[str, dict[str, Any]] | None:
        if self._figure.canvas.manager:  # pyplot shows it
            return None
        return b64encode(self.png).decode(), {"width": self.width, "alt": self.description}

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if shown := self._repr_png_():
            data = {"text/plain": repr(self), "image/png": shown[0]}
            display(data, metadata={"image/png": shown[1]}, raw=True)
            if self._style:
                display({"text/html": FOLLOWS_THE_THEME}, raw=True)


def _margins(ax: Axes) -> tuple[float, float]:
    """The inches that the labels take, across and down."""
    whole, dots_per_inch = ax.get_tightbbox() or ax.bbox, ax.figure.dpi
    return (
        (whole.width - ax.bbox.width) / dots_per_inch,
        (whole.height - ax.bbox.height) / dots_per_inch,
    )


def _into(ax: Axes, paint: Callable[[Axes], None], title: str) -> Picture:
    if not isinstance(ax, Axes):
        raise ValueError(
            f"ax must be one of matplotlib's axes, not {type(ax).__name__}. Make one with "
            "`figure, ax = plt.subplots()`. If that gave several, pick one, such as `ax[0]`."
        )
    with matplotlib.rc_context(PLAIN_TEXT), _explaining_missing_letters():
        paint(ax)
        letters = int(ax.bbox.width / ax.figure.dpi * 10)
        heading = ax.set_title(
            wrapped(title, max(letters, 20)), loc="left", size="medium", weight="bold"
        )
        # These were made with the axes, before PLAIN_TEXT was set.
        ticks = [*ax.get_xticklabels(), *ax.get_yticklabels()]
        for text in [heading, ax.xaxis.label, ax.yaxis.label, *ticks]:
            if "$" in text.get_text():
                text.set(parse_math=False, usetex=False)
        ax.get_tightbbox()  # lays out the text, and so finds any missing letters
    return Picture(ax.figure.figure, title, None)


def render(
    paint: Callable[[Axes], None],
    title: str,
    size: tuple[float, float],
    ax: Axes | None = None,
    least_width: float = WIDTH,
) -> Picture:
    """Paint into the user's axes, or else a new figure: on white, so that it suits either theme.

    `size` is the least room inside the axes, in inches. Long labels make the figure grow.
    """
    if ax is not None:
        return _into(ax, paint, title)
    style = _own_style()
    with matplotlib.style.context(["default", style]), _explaining_missing_letters():
        figure = Figure(figsize=size, layout="constrained")
        paint(ax := figure.add_axes((0, 0, 1, 1)))
        across, down = _margins(ax)
        ax.set_subplotspec(figure.add_gridspec()[0])
        width = max(least_width, size[0] + across + 0.1)
        heading = wrapped(title, int(width * 9.4))
        figure.suptitle(heading, x=0.015, ha="left", size="medium", weight="bold")
        figure.set_size_inches(width, size[1] + down + 0.2 + 0.19 * len(heading.splitlines()))
        return Picture(figure, title, style)


def single(panel: Panel, size: tuple[float, float], ax: Axes | None = None) -> Picture:
    return render(lambda ax: draw(ax, panel), panel.title, size, ax)


def _room_for_labels(panel: Panel) -> tuple[float, float, float, float]:
    """In inches: left, top, right and bottom. Measuring the labels would draw each figure twice."""
    match panel:
        case Bars():
            return 0.2 + 0.085 * max(len(row.name) for row in panel.rows), 0.35, 0.1, 0.3
        case Matrix() | Boxes():
            return 0.95, 0.8 if isinstance(panel, Matrix) else 0.6, 0.1, 0.1
        case Icons() | Tree():
            return 0.1, 0.4, 0.1, 0.15
    return 0.85, 0.4, 0.45, 0.55


def sheet(panels: Sequence[Panel], caption: str) -> Picture:
    """An explorer's panels, for wherever the live one cannot run. Over two go two to a row."""
    columns = 2 if len(panels) > 2 else 1
    rows, style = math.ceil(len(panels) / columns), _own_style()
    width = WIDTH if columns == 1 else 1.55 * WIDTH
    with matplotlib.style.context(["default", style]), _explaining_missing_letters():
        note = wrapped(caption, int(width * 11))
        above = 0.1 + 0.2 * len(note.splitlines())
        figure = Figure(figsize=(width, height := TALL * rows + above))
        figure.text(0.015, 1 - 0.08 / height, note, va="top")
        for number, panel in enumerate(panels):
            row, column = divmod(number, columns)
            left, top, right, bottom = _room_for_labels(panel)
            x, y = column * width / columns, (rows - row - 1) * TALL
            box = [x + left, y + bottom, width / columns - left - right, TALL - top - bottom]
            draw(figure.add_axes(tuple(np.divide(box, [width, height] * 2))), panel)
            middle = (column + 0.5) / columns
            figure.text(middle, (y + TALL - 0.25) / height, panel.title, ha="center", weight="bold")
        return Picture(figure, caption, style)
