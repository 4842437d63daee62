"""Whether some group of cases gets more errors than luck explains."""

import numpy as np

from .inputs import Array, Mask

FALSE_ALARMS = 0.05  # the chance of naming any group, when all are served alike
MATTERS = 1.25  # times the others' rate; in a large file, even a trifle is beyond luck


def served_badly(errors: Array, cases: Array) -> Mask:
    """Given a row for each kind of error and a column for each group, which ones stand out.

    Each is set against the other groups by Fisher's exact test, with Bonferroni's correction.
    """
    from scipy.stats import hypergeom

    all_errors, all_cases = errors.sum(axis=1, keepdims=True), cases.sum(axis=1, keepdims=True)
    compared = (cases > 0) & (cases < all_cases)
    p_values = hypergeom.sf(errors - 1, all_cases, all_errors, cases)
    matters = errors * (all_cases - cases) >= MATTERS * (all_errors - errors) * cases
    return np.asarray(compared & matters & (p_values * compared.sum() < FALSE_ALARMS))
