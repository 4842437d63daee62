"""A few general figures. Each takes a title, which should state what the figure shows.

With `ax`, each draws into those matplotlib axes, and not into a figure of its own.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..metrics import inputs
from ..metrics.calibration import CalibrationCurve
from ..metrics.counts import Counts
from ..metrics.curves import PrCurve, Ranking, RocCurve
from ..metrics.inputs import Array, Label
from ..metrics.intervals.results import Interval
from ..metrics.matrix import ConfusionMatrix
from . import charts, palette, words
from .axes import axis_around
from .drawing import wrapped
from .many_classes import shaded_matrix
from .panels import Bars, Curve, Line
from .picture import Picture, render, single
from .scores import Scale, ScoreHistogram, one_threshold
from .tables import MOST_ROWS

MOST_IMAGES, IMAGES_IN_A_ROW = 12, 6
CURVES: dict[type, Any] = {
    RocCurve: (charts.roc, charts.roc_series),
    PrCurve: (charts.precision_recall, charts.pr_series),
    CalibrationCurve: (charts.reliability, charts.calibration_series),
}


def _named_numbers(values: Mapping[str, Any], example: str) -> dict[str, Array]:
    """A dictionary of numbers to draw. An undefined value (nan) leaves a gap."""
    try:
        named = {str(name): np.asarray(each, dtype=float) for name, each in values.items()}
    except (AttributeError, TypeError, ValueError):
        named = {}
    if not named or any(each.size == 0 or np.isinf(each).any() for each in named.values()):
        raise ValueError(f"This figure takes a dictionary of finite numbers, such as {example}.")
    return named


def _height_of_rows(names: Collection[str], least: float) -> float:
    """In inches, with room for each name to wrap."""
    lines = max(wrapped(str(name)).count("\n") + 1 for name in names)
    return len(names) * max(least, 0.2 * lines + 0.1)


def plot_bars(
    values: Mapping[str, float], *, title: str, xlabel: str = "", ax: Axes | None = None
) -> Picture:
    """A labelled bar for each named value of 0 or more.

    >>> plot_bars({"mine": 0.9, "yours": 0.8}, title="Mine wins", xlabel="accuracy")
    Figure: Mine wins
    """
    named = _named_numbers(values, "{'mine': 0.9}")
    if any(value.ndim or value < 0 for value in named.values()):
        raise ValueError("plot_bars takes one number of 0 or more for each name: {'mine': 0.9}.")
    are_counts = all(isinstance(value, int | np.integer) for value in values.values())
    written = words.amount if are_counts else words.rate
    rows = [charts.bar(name, float(value), written(float(value))) for name, value in named.items()]
    most = float(np.nan_to_num([row.value for row in rows]).max()) or 1
    return single(Bars(title, rows, most, xlabel), (2.4, _height_of_rows(named, 0.38)), ax)


def plot_dots(
    values: Mapping[str, ArrayLike],
    *,
    title: str,
    xlabel: str = "",
    mark: float | None = None,
    ax: Axes | None = None,
) -> Picture:
    """A row of dots for each named list of values, to show how far they spread.

    >>> plot_dots({"five seeds": [0.91, 0.93, 0.92, 0.92, 0.94]}, title="Seeds differ")
    Figure: Seeds differ
    """
    named = _named_numbers(values, "{'mine': [0.9, 0.8]}")
    x = axis_around(xlabel, np.concatenate([each.ravel() for each in named.values()]))
    panel = charts.marked(charts.strips(title, x, named), mark)
    return single(panel, (2.8, 0.3 + _height_of_rows(named, 0.55)), ax)


def plot_lines(
    x: ArrayLike,
    lines: Mapping[str, ArrayLike],
    *,
    title: str,
    xlabel: str = "",
    ylabel: str = "",
    mark: float | None = None,
    ax: Axes | None = None,
) -> Picture:
    """A line for each named list of values, against the same x.

    >>> plot_lines([1, 2, 3], {"square": [1, 4, 9]}, title="Squares grow quickly")
    Figure: Squares grow quickly
    """
    xs, named = inputs.numbers(x, "x"), _named_numbers(lines, "{'mine': [0.9, 0.8]}")
    inputs.same_order(x=x, **{repr(name): each for name, each in lines.items()})
    for name, ys in named.items():
        inputs.same_length(x=xs, **{repr(name): ys.ravel()})
    drawn = [
        charts.line(xs, ys, colour, name, dashes=dashes)
        for (name, ys), (colour, dashes) in zip(named.items(), palette.line_styles(), strict=False)
    ]
    y = axis_around(ylabel, np.concatenate([ys.ravel() for ys in named.values()]))
    panel = charts.marked(Curve(title, axis_around(xlabel, xs), y, drawn), mark)
    return single(charts.uncovered(panel), (3.6, 2.6), ax)


def plot_curves(
    curves: Mapping[str, RocCurve | PrCurve | CalibrationCurve],
    *,
    title: str,
    ax: Axes | None = None,
) -> Picture:
    """Named curves of one kind: ROC, precision-recall or calibration. Short ones show thresholds.

    >>> from course_utils import roc_curve
    >>> plot_curves({"mine": roc_curve([1, 0, 1], [0.9, 0.6, 0.3])}, title="Three cases")
    Figure: Three cases
    """
    kinds = {type(curve) for curve in curves.values()} if isinstance(curves, Mapping) else set()
    if len(kinds) != 1 or not kinds <= set(CURVES):
        raise ValueError(
            "plot_curves takes named curves of one kind: {'mine': cu.roc_curve(y_true, y_score)}."
        )
    frame, trace = CURVES[kinds.pop()]
    styles = zip(curves.items(), palette.line_styles(), strict=False)
    drawn = [
        replace(each, dashes=dashes) if isinstance(each, Line) and each.name else each
        for (name, curve), (colour, dashes) in styles
        for each in trace(str(name), curve, colour)
    ]
    return single(charts.uncovered(frame(title, drawn)), (3.7, 3.8), ax)


def plot_intervals(
    intervals: Mapping[str, Interval], *, title: str, xlabel: str = "", ax: Axes | None = None
) -> Picture:
    """A dot for each named value, on a line that spans its interval.

    >>> from course_utils import share_interval
    >>> plot_intervals({"90 of 100": share_interval(90, 100)}, title="Wider than you think")
    Figure: Wider than you think
    """
    if not isinstance(intervals, Mapping) or {type(i) for i in intervals.values()} != {Interval}:
        raise ValueError(
            "plot_intervals takes named intervals: {'mine': cu.share_interval(9, 10)}."
        )
    ends = [[interval.low, interval.high] for interval in intervals.values()]
    values = {name: interval.value for name, interval in intervals.items()}
    panel = charts.strips(title, axis_around(xlabel, [*np.ravel(ends), *values.values()]), values)
    spans = [charts.line(pair, [-row, -row], palette.GREEN) for row, pair in enumerate(ends)]
    size = (2.8, 0.2 + _height_of_rows(intervals, 0.45))
    return single(replace(panel, series=[*panel.series, *spans]), size, ax)


def plot_images(images: ArrayLike, *, title: str, ax: Axes | None = None) -> Picture:
    """Up to the first 12 of an array of small grey images, in one or two rows.

    >>> plot_images(np.ones((2, 8, 8)), title="Two blots")
    Figure: Two blots
    """
    stack = np.asarray(images)
    if stack.ndim != 3 or not stack.size or stack.dtype.kind not in "biuf":
        raise ValueError(
            f"plot_images takes one or more images, as numbers of shape (images, height, width), "
            f"not shape {stack.shape}. For the digits, use `X.reshape(-1, 8, 8)`."
        )

    shown = stack[:MOST_IMAGES].astype(float)
    rows = math.ceil(len(shown) / IMAGES_IN_A_ROW)
    columns, shape = math.ceil(len(shown) / rows), stack.shape[1] / stack.shape[2]

    def paint(ax: Axes) -> None:
        for number, image in enumerate(shown):
            row, column = divmod(number, columns)
            extent = (column + 0.06, column + 0.94, (row + 0.94) * shape, (row + 0.06) * shape)
            ax.imshow(image, "gray_r", extent=extent, interpolation="none")
        ax.set(xlim=(0, columns), ylim=(rows * shape, 0))
        ax.set_axis_off()

    return render(paint, title, (0.75 * columns, 0.75 * rows), ax)


def plot_scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    title: str,
    threshold: float = 0.5,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Picture:
    """The positives' scores above the axis and the negatives' below, cut by a threshold.

    >>> plot_scores([1, 0, 1], [0.9, 0.6, 0.3], title="One error of each kind")
    Figure: One error of each kind
    """
    is_positive, scores = inputs.scored(y_true, y_score, positive)
    ranking, threshold = Ranking(is_positive, scores), one_threshold(threshold)
    histogram = ScoreHistogram(
        title, ranking, Scale.of(scores, threshold), words.Story.of(class_names)
    )
    return single(histogram.cut(threshold, ranking.counts_at(threshold)), (3.3, 2.8), ax)


def plot_matrix(
    matrix: Counts | ConfusionMatrix,
    *,
    title: str,
    class_names: Sequence[str] | None = None,
    normalize: Literal["rows", "columns"] | None = None,
    ax: Axes | None = None,
) -> Picture:
    """`Counts` as four coloured cells, or a matrix of many classes shaded by count.

    With `normalize`, a matrix of many classes shows percentages of each row, or of each column.

    >>> plot_matrix(Counts(tp=3, fp=1, fn=2, tn=6), title="Three errors")
    Figure: Three errors
    """
    if normalize not in (None, "rows", "columns") or (normalize and isinstance(matrix, Counts)):
        raise ValueError("normalize is 'rows' or 'columns', and needs what confusion_matrix gives.")
    if isinstance(matrix, Counts) and np.ndim(matrix.total) == 0:
        panel = charts.matrix(title, matrix, words.Story.of(class_names))
        return single(panel, (3.3, 0.4 + _height_of_rows(panel.classes, 0.75)), ax)
    if not isinstance(matrix, ConfusionMatrix) or len(matrix.labels) > MOST_ROWS:
        raise ValueError(
            "plot_matrix takes what the course's own cu.confusion_counts or cu.confusion_matrix "
            f"gives, for up to {MOST_ROWS} classes. It cannot take scikit-learn's plain array."
        )
    names = [str(name) for name in (matrix.labels if class_names is None else class_names)]
    inputs.same_length(class_names=names, labels=matrix.labels)
    return shaded_matrix(np.asarray(matrix), names, title, normalize, ax)
