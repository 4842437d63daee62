"""The four kinds of picture, as typed values with every number already computed.

`drawing.py` turns a panel into matplotlib, and `static/panels.js` turns the same panel into SVG.
Both read every field. Sizes are in pixels, and a number that is undefined is nan.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Corner = Literal["upper left", "upper right", "lower left", "lower right"]


@dataclass(frozen=True)
class Axis:
    """It is always linear. A log scale is one whose positions are logarithms."""

    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Line:
    """A nan leaves a gap. `dashes` holds the lengths of its strokes and gaps, in turn."""

    x: Sequence[float]
    y: Sequence[float]
    colour: str
    name: str = ""
    width: float = 2.5
    dashes: Sequence[float] = ()


@dataclass(frozen=True)
class Dots:
    """A "marker" is the dot that follows a slider. `sizes` holds each dot's diameter."""

    x: Sequence[float]
    y: Sequence[float]
    sizes: Sequence[float]
    colour: str
    name: str = ""
    look: Literal["plain", "hollow", "marker"] = "plain"
    labels: Sequence[str] = ()


Series = Line | Dots


@dataclass(frozen=True)
class Curve:
    """Each series that has a name enters the legend."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    legend: Corner = "lower right"


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    text: str
    colour: str


@dataclass(frozen=True)
class Bars:
    title: str
    rows: Sequence[Bar]
    most: float = 1
    label: str = ""


@dataclass(frozen=True)
class Cell:
    """One of the four outcomes: "TP", how many as text, and its colour."""

    name: str
    text: str
    colour: str


@dataclass(frozen=True)
class Matrix:
    """Rows are actual and columns predicted, both in the order of `classes`.

    `cells` goes row by row. So does `dots`, where each case is drawn too.
    """

    title: str
    classes: tuple[str, str]
    cells: Sequence[Cell]
    dots: Sequence[int] = ()


@dataclass(frozen=True)
class Half:
    """One class of a histogram, with its outcome on each side of the threshold."""

    name: str
    heights: Sequence[float]
    left: Cell
    right: Cell


@dataclass(frozen=True)
class Histogram:
    title: str
    x: Axis
    y: Axis
    edges: Sequence[float]
    threshold: float
    above: Half
    below: Half


Panel = Curve | Bars | Matrix | Histogram
