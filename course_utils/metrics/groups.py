"""Whether some group of cases gets more errors than luck explains."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, Mask

FALSE_ALARMS = 0.05  # the chance of naming any group, when all are served alike
MATTERS = 1.25  # times the others' rate; in a large file, even a trifle is beyond luck


def fisher_p_value(errors: int, cases: int, all_errors: int, all_cases: int) -> float:
    """The chance that so many errors or more would fall among these cases, if dealt at random."""
    from scipy.special import betaln  # scipy.stats has this test, but takes a second to load

    def log_ways(n: int, k: ArrayLike) -> Array:
        return np.asarray(-np.log1p(n) - betaln(n - np.asarray(k) + 1, np.add(k, 1)))

    more = np.arange(errors, min(cases, all_errors) + 1)
    ways = log_ways(all_errors, more) + log_ways(all_cases - all_errors, cases - more)
    return float(np.exp(ways - log_ways(all_cases, cases)).sum())


def served_badly(errors: Array, cases: Array) -> Mask:
    """Given a row for each kind of error and a column for each group, which ones stand out.

    Each is set against the other groups by Fisher's exact test, with Bonferroni's correction.
    """
    all_errors, all_cases = errors.sum(axis=1, keepdims=True), cases.sum(axis=1, keepdims=True)
    compared = (cases > 0) & (cases < all_cases)
    worse: Mask = compared & (
        errors * (all_cases - cases) >= MATTERS * (all_errors - errors) * cases
    )
    for kind, group in np.argwhere(worse):
        own, everyone = (
            (errors[kind, group], cases[kind, group]),
            (all_errors[kind, 0], all_cases[kind, 0]),
        )
        worse[kind, group] = fisher_p_value(*own, *everyone) * compared.sum() < FALSE_ALARMS
    return worse
