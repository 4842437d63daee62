"""Whether one model is right more often than another, on the same independent cases."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from .results import LEVEL, Comparison, z_value


def _paired_interval(only_a: int, only_b: int, cases: int) -> tuple[float, float]:
    """Bonett and Price's interval: the usual one, after adding a case that only each model wins."""
    a, b = (only_a + 1) / (cases + 2), (only_b + 1) / (cases + 2)
    margin = z_value(LEVEL) * math.sqrt((a + b - (a - b) ** 2) / (cases + 2))
    return max(a - b - margin, -1.0), min(a - b + margin, 1.0)


def _coin_p_value(heads: int, tails: int) -> float:
    """The chance that a fair coin gives a split at least this lopsided, either way."""
    from scipy.special import betainc

    fewer, more = sorted([heads, tails])
    return min(1.0, 2 * float(betainc(more, fewer + 1, 0.5))) if more else 1.0


def mcnemar(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> Comparison:
    """McNemar's exact test: are the cases that only one model gets right split like coin tosses?

    >>> mcnemar([1, 1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 0]).p_value
    0.25
    """
    inputs.same_order(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    a = np.equal(*inputs.label_pair(y_true, pred_a, "pred_a"))
    b = np.equal(*inputs.label_pair(y_true, pred_b, "pred_b"))
    return compare_shares("accuracy", int(np.sum(a & ~b)), int(np.sum(b & ~a)), len(a))


def compare_shares(metric: str, only_a: int, only_b: int, cases: int) -> Comparison:
    """McNemar's test, given how many of the cases only each model got right."""
    tosses, p_value = only_a + only_b, _coin_p_value(only_a, only_b)
    low, high = _paired_interval(only_a, only_b, cases)
    notes = []
    if tosses < 6:
        notes.append(f"Only {tosses} cases tell the models apart: too few to show a difference.")
    elif p_value >= 1 - LEVEL and not low <= 0 <= high:
        notes.append(
            "A close call: the interval just leaves out 0, but the exact test is more cautious."
        )
    return Comparison(metric, (only_a - only_b) / cases, low, high, p_value, tuple(notes))
