"""Holding rows back for a test."""

import math
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Array, RandomSource


def _rows(array: Any) -> range:
    if getattr(array, "shape", ()):
        return range(array.shape[0])
    if isinstance(array, list | tuple | range):
        return range(len(array))
    raise ValueError(
        f"Only lists, arrays and tables can be split, not a {type(array).__name__}. "
        "Give options by name: train_test_split(X, y, test_size=0.3)."
    )


def _take(array: Any, rows: Array) -> Any:
    if isinstance(array, list | tuple | range):
        return [array[row] for row in rows]
    return array.iloc[rows] if hasattr(array, "iloc") else array[rows]


def _test_rows(total: int, test_size: float) -> int:
    if isinstance(test_size, Integral) and not isinstance(test_size, bool):
        size = int(test_size)
    elif isinstance(test_size, Real) and 0 < float(test_size) < 1:
        # In floating point 100 * 0.07 is just over 7, and would round up to 8.
        size = math.ceil(total * Fraction(str(test_size)).limit_denominator(10**9))
    else:
        raise ValueError(
            "test_size must be a share between 0 and 1, such as 0.3, or a whole number of "
            f"rows, not {test_size!r}."
        )
    if not 0 < size < total:
        raise ValueError(
            f"test_size={test_size} would put {size} of {total} rows in the test set. "
            "Choose a size that leaves at least one row on each side."
        )
    return size


def _quotas(classes: Array, sizes: Array, wanted: int) -> Array:
    """Test rows for each class: in proportion, but with every class on both sides."""
    if sizes.min() < 2:
        raise ValueError(
            f"stratify holds only one case of {inputs.listing(classes[sizes < 2])}, which cannot "
            "be on both sides. Gather more cases, merge rare classes, or leave out stratify."
        )
    if min(wanted, sizes.sum() - wanted) < len(classes):
        raise ValueError(
            f"A split into {sizes.sum() - wanted} and {wanted} rows cannot hold all "
            f"{len(classes)} classes on both sides. Change test_size, or leave out stratify."
        )
    fair = sizes * wanted / sizes.sum()
    quotas: Array = np.clip(fair.astype(int), 1, sizes - 1)
    while quotas.sum() < wanted:
        quotas[np.where(quotas < sizes - 1, fair - quotas, -np.inf).argmax()] += 1
    while quotas.sum() > wanted:
        quotas[np.where(quotas > 1, quotas - fair, -np.inf).argmax()] -= 1
    return quotas


def train_test_split(
    *arrays: Any,
    test_size: float = 0.3,
    shuffle: bool = True,
    stratify: ArrayLike | None = None,
    random_state: RandomSource = None,
) -> list[Any]:
    """Cut each array into a training part and a test part, keeping their rows together.

    `stratify=y` gives both parts the same mix of classes, as nearly as whole rows allow.

    >>> train_test_split(list("abcdefghij"), shuffle=False)
    [['a', 'b', 'c', 'd', 'e', 'f', 'g'], ['h', 'i', 'j']]
    """
    if not arrays:
        raise ValueError("There is nothing to split. Try train_test_split(X, y).")
    inputs.same_length(**{f"array {n}": _rows(array) for n, array in enumerate(arrays, 1)})
    inputs.same_order(
        **{f"array {n}": array for n, array in enumerate(arrays, 1)}, stratify=stratify
    )
    total = len(_rows(arrays[0]))
    wanted = _test_rows(total, test_size)
    rng = inputs.random_source(random_state)
    order = rng.permutation(total) if shuffle else np.arange(total)

    in_test = np.zeros(total, dtype=bool)
    if stratify is None:
        in_test[-wanted:] = True
    elif not shuffle:
        raise ValueError("stratify draws rows at random, so it needs shuffle=True.")
    else:
        labels = inputs.column(stratify, "stratify")
        inputs.same_length(stratify=labels, **{"each array": order})
        labels = labels[order]
        classes, sizes = np.unique(labels, return_counts=True)
        for label, quota in zip(classes, _quotas(classes, sizes, wanted), strict=True):
            in_test[rng.permutation(np.flatnonzero(labels == label))[:quota]] = True
    return [_take(array, order[side]) for array in arrays for side in (~in_test, in_test)]
