"""One number from true and predicted labels. The formulas are in `Counts`."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .counts import Counts, confusion_counts
from .inputs import Label
from .matrix import count_labels

Average = Literal["macro", "micro", "weighted"]
PER_CLASS = ["precision", "recall", "f1"]


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of predictions that match the truth, for any number of classes.

    >>> accuracy([1, 0, 1, 0], [1, 0, 0, 0])
    0.75
    """
    truth, predicted = inputs.label_pair(y_true, y_pred)
    return float(np.mean(truth == predicted))


def averaged(per_class: Counts, metric: str, average: Average) -> float:
    """One value from those of the classes. Macro and weighted are undefined if any class is."""
    if average == "micro":
        pooled = Counts(**{cell: counts.sum() for cell, counts in vars(per_class).items()})
        return float(getattr(pooled, metric))
    weights = per_class.prevalence if average == "weighted" else None
    return float(np.average(getattr(per_class, metric), weights=weights))


def _summary(
    metric: str,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    positive: Label | None,
    average: Average | None,
) -> float:
    if average is None:
        return float(getattr(confusion_counts(y_true, y_pred, positive=positive), metric))
    if average not in ("macro", "micro", "weighted"):
        raise ValueError(f"average must be 'macro', 'micro' or 'weighted', not {average!r}.")
    if positive is not None:
        raise ValueError("Pass positive (for one class) or average (over all classes), not both.")
    return averaged(count_labels(y_true, y_pred).per_class, metric, average)


def precision(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    average: Average | None = None,
) -> float:
    """TP / (TP + FP). It is nan (undefined) when nothing was predicted positive.

    >>> precision([1, 0, 0, 0], [1, 1, 0, 0])
    0.5
    """
    return _summary("precision", y_true, y_pred, positive, average)


def recall(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    average: Average | None = None,
) -> float:
    """TP / (TP + FN). It is nan (undefined) when there are no actual positives.

    >>> recall(["spam", "spam", "real"], ["spam", "real", "real"], positive="spam")
    0.5
    """
    return _summary("recall", y_true, y_pred, positive, average)


def f1(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    average: Average | None = None,
) -> float:
    """2TP / (2TP + FP + FN). It is nan (undefined) when every case is a true negative.

    >>> f1([1, 1, 1, 0], [1, 0, 0, 0])
    0.5
    """
    return _summary("f1", y_true, y_pred, positive, average)
