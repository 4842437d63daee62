"""The confusion matrix, for any number of classes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import inputs
from .counts import BLOCK, Counts
from .inputs import Array
from .labels import MOST_CLASSES
from .showing import ShowsItself

NARROW = 256  # whole numbers closer together than this need no sort to be counted


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(ShowsItself):
    """Counts with a row for each actual class and a column for each predicted class."""

    labels: list[Any]
    _cells: Array

    def __post_init__(self) -> None:
        self._cells.flags.writeable = False

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self._cells, dtype=dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and np.array_equal(self, other)

    @property
    def per_class(self) -> Counts:
        """Each class in turn as the positive one: arrays in the order of `labels`."""
        tp = self._cells.diagonal()
        fp = self._cells.sum(axis=0) - tp  # the rest of the class's column
        fn = self._cells.sum(axis=1) - tp  # the rest of its row
        return Counts(tp=tp, fp=fp, fn=fn, tn=self._cells.sum() - tp - fp - fn)


def _crossed(rows: Array, columns: Array, size: int) -> Array:
    """How often each row number meets each column number."""
    return np.bincount(rows * size + columns, minlength=size * size).reshape(size, size)


def _count_narrow(truth: Array, predicted: Array, low: int, size: int) -> ConfusionMatrix:
    """Give each whole number from `low` a row and a column, and drop those that stay empty."""
    cells = np.zeros((size, size), dtype=np.int64)
    for start in range(0, len(truth), BLOCK):
        rows, columns = (
            np.subtract(y[start : start + BLOCK], low, dtype=np.int64) for y in (truth, predicted)
        )
        cells += _crossed(rows, columns, size)
    used = np.flatnonzero(cells.any(axis=0) | cells.any(axis=1))
    return ConfusionMatrix((used + low).tolist(), cells[np.ix_(used, used)])


def _refuse_too_many(classes: list[Any]) -> None:
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} different labels, and the limit is {MOST_CLASSES:,}. "
            "Did you pass ids or measurements in place of classes?"
        )


def count_pairs(truth: Array, predicted: Array) -> ConfusionMatrix:
    """The matrix of checked labels, with just the classes that occur, in order."""
    if all(y.dtype != bool and np.can_cast(y.dtype, np.int64) for y in (truth, predicted)):
        low, high = int(min(truth.min(), predicted.min())), int(max(truth.max(), predicted.max()))
        if high - low < NARROW:
            return _count_narrow(truth, predicted, low, high - low + 1)
    wrong = truth != predicted  # a right answer's column is its row, and needs no search
    (actual, rows), (guessed, errors) = inputs.numbered(truth), inputs.numbered(predicted[wrong])
    classes = sorted({*actual.tolist(), *guessed.tolist()})
    _refuse_too_many(classes)
    rows = np.searchsorted(classes, actual)[rows]
    columns = rows.copy()
    columns[wrong] = np.searchsorted(classes, guessed)[errors]
    return ConfusionMatrix(classes, _crossed(rows, columns, len(classes)))


def count_labels(y_true: ArrayLike, y_pred: ArrayLike, listed: bool = False) -> ConfusionMatrix:
    """Check labels and count them. The counts show each side's labels, which saves a search."""
    truth, predicted = inputs.comparable(y_true, y_pred)
    matrix = count_pairs(truth, predicted)
    classes = np.array(matrix.labels, dtype=object)
    actual = classes[np.any(matrix, axis=1)].astype(truth.dtype).tolist()
    guessed = classes[np.any(matrix, axis=0)].astype(predicted.dtype).tolist()
    inputs.same_names(truth, predicted, actual, guessed, listed=listed)
    return matrix


def _classes(found: list[Any], labels: ArrayLike | None) -> list[Any]:
    if labels is None:
        # A yes-or-no problem keeps its four cells even where only one answer occurs.
        if len(found) == 1 and found[0] in (0, 1):
            return [type(found[0])(0), type(found[0])(1)]
        return found
    wanted: list[Any] = inputs.labels(labels, "labels").tolist()
    if len(set(wanted)) < len(wanted):
        raise ValueError(f"labels repeats a class ({inputs.listing(wanted)}). List each one once.")
    if left_out := sorted(set(found) - set(wanted)):
        raise ValueError(
            f"labels leaves out {inputs.listing(left_out)}, so some cases would go uncounted. "
            "List every class that occurs."
        )
    _refuse_too_many(wanted)
    return wanted


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> ConfusionMatrix:
    """Count each pairing of actual class (row) and predicted class (column).

    >>> np.asarray(confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])).tolist()
    [[1, 1], [0, 1]]
    """
    found = count_labels(y_true, y_pred, listed=labels is not None)
    classes = _classes(found.labels, labels)
    if labels is None and classes == found.labels:
        return found
    position = {label: number for number, label in enumerate(classes)}
    places = [position[label] for label in found.labels]
    cells = np.zeros((len(classes), len(classes)), dtype=np.int64)
    cells[np.ix_(places, places)] = found
    return ConfusionMatrix(classes, cells)
