"""Tables and sentences for results that may be undefined, infinite or doubtful, with the reason."""

import math
from collections.abc import Mapping
from html import escape
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from ..metrics import inputs
from ..metrics.calibration import brier_score, log_loss
from ..metrics.curves import roc_auc
from ..metrics.inputs import Label
from ..metrics.intervals.results import Comparison, Interval
from ..metrics.matrix import ConfusionMatrix
from ..metrics.showing import as_html, as_text
from ..metrics.summaries import PER_CLASS, Average, averaged
from . import words
from .tables import MOST_ROWS, Table


def class_table(matrix: ConfusionMatrix) -> Table:
    """Precision, recall and F1 for each class against the rest, and their averages.

    >>> from course_utils import confusion_matrix
    >>> class_table(confusion_matrix(["a", "b"], ["a", "a"])).notes[0][:44]
    "Precision is undefined (0/0) for 'b', as not"
    """
    if not isinstance(matrix, ConfusionMatrix):
        raise ValueError("class_table takes a matrix: cu.confusion_matrix(y_true, y_pred).")
    each, averages = matrix.per_class, get_args(Average)
    columns = {metric: getattr(each, metric) for metric in PER_CLASS}
    rows = [
        [
            str(label),
            words.whole(each.tp[i] + each.fn[i]),
            *(words.rate(c[i]) for c in columns.values()),
        ]
        for i, label in enumerate(matrix.labels)
    ]
    means = [
        [f"{average} average", "", *(words.rate(averaged(each, m, average)) for m in PER_CLASS)]
        for average in averages
    ]
    notes = [
        f"{words.capitalised(words.METRICS[metric][0])} is undefined (0/0) for "
        f"{inputs.listing(matrix.labels[i] for i in np.flatnonzero(np.isnan(values)))}, as "
        f"{words.METRICS[metric][1]}. So are its macro and weighted averages."
        for metric, values in columns.items()
        if np.isnan(values).any()
    ]
    rows = rows + means if len(rows + means) <= MOST_ROWS else means + rows  # never cut those off
    return Table(["class", "cases", *(words.METRICS[m][0] for m in PER_CLASS)], rows, notes)


def probability_table(
    y_true: ArrayLike, scores: Mapping[str, ArrayLike], *, positive: Label | None = None
) -> Table:
    """AUC, Brier score and log loss for each named set of probabilities.

    >>> probability_table([1, 0], {"coin": [0.5, 0.5]})
            AUC  Brier score  log loss
    coin  0.500        0.250     0.693
    """
    if not isinstance(scores, Mapping):
        raise ValueError("probability_table takes named scores: {'mine': y_score}.")
    inputs.same_order(**{repr(name): each for name, each in scores.items()})
    values = {
        str(name): [f(y_true, y_score, positive=positive) for f in (roc_auc, brier_score, log_loss)]
        for name, y_score in scores.items()
    }
    return Table(
        ["", "AUC", "Brier score", "log loss"],
        [[name, *map(words.rate, row)] for name, row in values.items()],
        [words.WHY_INFINITE] if any(math.isinf(row[-1]) for row in values.values()) else [],
    )


def _decimals(interval: Interval) -> int | None:
    """None for a rate. A larger value, such as a cost, gets enough for three digits of its width."""
    sizes = [abs(n) for n in (interval.value, interval.low, interval.high) if math.isfinite(n)]
    if max(sizes, default=0) <= 1:
        return None
    width = interval.high - interval.low
    scale = width if 0 < width < math.inf else max(sizes)
    return min(max(2 - math.floor(math.log10(scale)), 0), 3)


def _interval(interval: Interval) -> list[str]:
    decimals = _decimals(interval)
    value, low, high = (
        f"{n:,.{decimals}f}" if decimals is not None and math.isfinite(n) else words.rate(n)
        for n in (interval.value, interval.low, interval.high)
    )
    span = f"{100 * interval.level:g}% interval {low} to {high}"
    return [f"{value} ({'no interval' if math.isnan(interval.low) else span})", *interval.notes]


def signed(difference: float) -> str:
    """Three decimals, unless they would hide it."""
    text = f"{abs(difference):.3f}"
    return f"{'-' if difference < 0 else '+'}{words.rate(abs(difference)) if text == '0.000' else text}"


def _comparison(comparison: Comparison) -> list[str]:
    p = "below 0.001" if comparison.p_value < 0.001 else f"{comparison.p_value:.3f}"
    if math.isnan(comparison.p_value):
        p = "undefined"
    gap = f"Difference in {comparison.metric} (A minus B): {signed(comparison.difference)}"
    span = f"95% interval {signed(comparison.low)} to {signed(comparison.high)}"
    if math.isnan(comparison.low):
        span = "no interval"
    return [f"{gap} ({span}), p-value {p}", *comparison.notes]


as_text.register(Interval, lambda result: "\n".join(_interval(result)))
as_text.register(Comparison, lambda result: "\n".join(_comparison(result)))
for _kind in (Interval, Comparison):
    as_html.register(
        _kind, lambda result: "<p>" + escape(str(result)).replace("\n", "<br>") + "</p>"
    )
