"""Intervals for means: over the cases, such as a loss, or over the classes, such as macro F1."""

import math
from dataclasses import replace

import numpy as np

from ..counts import Counts
from ..inputs import Array, Mask
from .results import FEW_CASES, LEVEL, Comparison, Interval, withheld, z_value
from .sample import Sample
from .shares import exact_interval


def effective_size(
    value: float, influence: Array, reach: Array, sample: Sample, leverage: Array
) -> float:
    """How many independent yes-or-no cases would pin down a figure from 0 to 1 as well.

    The figure gives an equal say to some classes, in each of which one case has this `leverage`. An
    imaginary case in each keeps the answer sound where the cases show little variation, or none.
    """
    imaginary, if_binomial = np.mean(leverage**2) / len(leverage), len(leverage) / leverage.mean()
    size = (value * (1 - value) + imaginary * if_binomial) / (
        sample.variance(influence) + imaginary
    )
    return float(size / sample.inflation(influence, reach))


def bounded_interval(
    value: float, influence: Array, reach: Array, sample: Sample, leverage: Array
) -> Interval:
    """The exact interval for a share, at the figure's effective size (Korn and Graubard, 1998)."""
    return exact_interval(value, effective_size(value, influence, reach, sample, leverage))


def size_of_mean(values: Array, sample: Sample) -> tuple[float, float]:
    """The mean of values from 0 to 1, and its effective size."""
    value, reach = min(sample.mean(values), 1.0), np.full(len(values), 1 / sample.total())
    leverage = sample.typical_weight * reach[:1]
    return value, effective_size(value, (values - value) * reach, reach, sample, leverage)


def mean_interval(values: Array, sample: Sample) -> Interval:
    """For values from 0 to 1, such as the squared errors behind a Brier score."""
    return exact_interval(*size_of_mean(values, sample))


def log_loss_interval(given_to_truth: Array, sample: Sample) -> Interval:
    """From the probability that each case's true class was given."""
    if given_to_truth.min() == 0:
        return withheld("A true class was given a probability of exactly 0.", math.inf)
    losses = 0 - np.log(given_to_truth.astype(float))
    if sample.separate() < FEW_CASES:
        why = (
            f"One bold mistake can outweigh all the rest, so that needs {FEW_CASES} separate cases."
        )
        return withheld(why, sample.mean(losses))
    # A loss has no ceiling. One as bad as any seen, or as a case in a thousand, stands in for it.
    ceiling = max(float(losses.max()), math.log(1000))
    scaled = mean_interval(losses / ceiling, sample)
    return Interval(sample.mean(losses), ceiling * scaled.low, ceiling * scaled.high, LEVEL)


def macro_interval(
    metric: str, each: Counts, truth: Array, answers: Array, sample: Sample
) -> Interval:
    """For "precision", "recall" or "f1". `truth` and `answers` are positions in `each`."""
    values, classes = getattr(each, metric), len(each.tp)
    if np.isnan(values).any():
        return withheld("It is 0/0 for some class.")
    # Each of the three is tp / (tp + a * fn + b * fp).
    a, b = {"recall": (1, 0), "precision": (0, 1), "f1": (0.5, 0.5)}[metric]
    unit = 1 / (classes * (each.tp + a * each.fn + b * each.fp))
    lost = values * unit
    influence = np.where(
        truth == answers, (unit - lost)[truth], -a * lost[truth] - b * lost[answers]
    )
    leverage = a * sample.leverage(truth, classes) + b * sample.leverage(answers, classes)
    value = float(values.mean())
    found = bounded_interval(
        value, influence, a * unit[truth] + b * unit[answers], sample, leverage
    )
    # A ratio of small counts is off on average, and more classes do not average that away.
    bias = 0.0 if metric == "recall" else value * (1 - value) * float(leverage.mean())
    low, high = (
        math.hypot(value - found.low, bias),
        math.hypot(found.high - value, bias),
    )
    return replace(found, low=max(value - low, 0.0), high=min(value + high, 1.0))


def recall_difference(truth: Array, a_right: Mask, b_right: Mask, sample: Sample) -> Comparison:
    """One model's macro recall minus another's. `truth` numbers the classes from 0."""
    from scipy.special import ndtr

    classes, gap = int(truth.max()) + 1, a_right.astype(float) - b_right
    reach, sizes = (
        1 / (classes * sample.totals(truth, classes))[truth],
        sample.sizes(truth, classes),
    )
    difference = float(sample.mass @ (gap * reach))
    influence, imaginary = (gap - difference) * reach, 2 / (classes * sizes.min()) ** 2
    error = math.sqrt((sample.variance(influence) + imaginary) * sample.inflation(influence, reach))
    low, high = (difference + sign * z_value(LEVEL) * error for sign in (-1, 1))
    p_value = 2 * float(ndtr(-abs(difference) / error))
    return Comparison("macro recall", difference, max(low, -1), min(high, 1), p_value)
