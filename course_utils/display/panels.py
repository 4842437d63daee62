"""The kinds of picture, as typed values with every number already computed.

`drawing.py` turns a panel into matplotlib, and `static/` turns the same panel into SVG.
Both read every field. Sizes are in pixels, and a number that is undefined is nan.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Corner = Literal["upper left", "upper right", "lower left", "lower right"]
Look = Literal["lit", "plain", "faded"]  # on top of a fraction, only under its line, or not in it
WAITING = 9


@dataclass(frozen=True)
class Axis:
    """It is always linear. A log scale is one whose positions are logarithms."""

    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Line:
    """A nan leaves a gap. `dashes` holds the lengths of its strokes and gaps, in turn.

    With a `reach`, only that many of its points are drawn.
    """

    x: Sequence[float]
    y: Sequence[float]
    colour: str
    name: str = ""
    width: float = 2.5
    dashes: Sequence[float] = ()
    reach: int | None = None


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


@dataclass(frozen=True)
class Area:
    """A filled shape, by its corners."""

    x: Sequence[float]
    y: Sequence[float]
    colour: str


Series = Line | Dots | Area


@dataclass(frozen=True)
class Curve:
    """Each series that has a name enters the legend. If `even`, a unit is as long up as across."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    legend: Corner = "lower right"
    even: bool = False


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
    """Rows are actual and columns predicted, both in the order of `classes`. `cells` goes row by row."""

    title: str
    classes: tuple[str, str]
    cells: Sequence[Cell]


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


@dataclass(frozen=True)
class Placed:
    """Cases that keep their identity. `of` has a digit for each: the place of its cell in `cells`.

    The later half of the cells hold the positives, which are drawn as squares. A case whose digit
    is `WAITING` is in no cell yet.
    """

    of: str
    cells: Sequence[Cell]
    looks: Sequence[Look]


@dataclass(frozen=True)
class Boxes:
    """A matrix with a dot for each case. A case has the same slot in whichever box it is.

    `most` is how many slots the boxes of each row need.
    """

    title: str
    rows: tuple[str, str]
    columns: tuple[str, str]
    cases: Placed
    slots: Sequence[int]
    most: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class Scatter(Curve):
    """A dot for each case, at its place on the axes. The cells are named in the corners."""

    cases: Placed
    across: Sequence[float]
    up: Sequence[float]
    threshold: float | None = None


@dataclass(frozen=True)
class Heap:
    """So many icons of each colour. Those of positives are squares."""

    label: str
    amounts: Sequence[int]
    colours: Sequence[str]
    squares: Sequence[bool]


@dataclass(frozen=True)
class Icons:
    """One heap over another, with a line between."""

    title: str
    above: Heap
    below: Heap


@dataclass(frozen=True)
class Fork:
    """A box of a tree. `share` is written on the branch that leads to it."""

    amount: str
    name: str
    colour: str
    share: str = ""


@dataclass(frozen=True)
class Tree:
    """Its seven boxes go level by level: one, then two, then four."""

    title: str
    forks: Sequence[Fork]


Panel = Curve | Bars | Matrix | Histogram | Boxes | Icons | Tree
