"""Whether scores can be taken at their word, as probabilities."""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Array, Label

MOST_BINS = 10_000


class CalibrationCurve(NamedTuple):
    """For each bin that holds cases: the share that are positive, their mean score, their number."""

    observed: Array
    predicted: Array
    cases: Array


def brier_score(y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None) -> float:
    """The mean squared gap between the probability and what happened. Lower is better.

    >>> brier_score([1, 0], [0.5, 0.0])
    0.125
    """
    is_positive, p = inputs.probabilities(y_true, y_score, positive)
    return float(np.mean((p.astype(float) - is_positive) ** 2))


def log_loss(y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None) -> float:
    """The mean of -log(the probability given to what happened): infinite for a wrong 0 or 1.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    is_positive, p = inputs.probabilities(y_true, y_score, positive)
    given_to_truth = np.where(is_positive, p, 1 - p.astype(float))
    with np.errstate(divide="ignore"):
        return float(0 - np.mean(np.log(given_to_truth)))


def bins_of(p: Array, bins: int) -> Array:
    return np.searchsorted(inputs.thresholds(np.arange(1, bins) / bins, p), p)


def calibration_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None, bins: int = 10
) -> CalibrationCurve:
    """Group the cases into bins of equal width. A score on an edge goes to the lower bin.

    >>> calibration_curve([0, 1, 1], [0.2, 0.4, 0.9], bins=2).observed.tolist()
    [0.5, 1.0]
    """
    is_positive, p = inputs.probabilities(y_true, y_score, positive)
    inputs.both_classes(is_positive)
    if not isinstance(bins, Integral) or not 1 <= bins <= MOST_BINS:
        raise ValueError(f"bins must be a whole number from 1 to {MOST_BINS:,}, not {bins!r}.")
    bin_of = bins_of(p, bins)
    cases = np.bincount(bin_of)
    used = cases > 0
    return CalibrationCurve(
        observed=np.bincount(bin_of, weights=is_positive)[used] / cases[used],
        predicted=np.bincount(bin_of, weights=p)[used] / cases[used],
        cases=cases[used],
    )
