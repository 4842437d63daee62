"""Whether some group of cases gets more errors than luck explains."""

import math

import numpy as np

from ..inputs import Array, Mask
from .sample import Sample

MATTERS = 1.25  # times the others' rate; in a large file, even a trifle is beyond luck


def _effective(sample: Sample, groups: Array, wrong: Mask, size: int) -> tuple[Array, Array]:
    """How many independent cases each group is worth, and how many all the other groups are."""
    mass, rate = sample.totals(groups, size).astype(float), sample.mean(wrong)
    if sample.is_plain:
        return mass, mass.sum() - mass
    # The errors are set against the rate of all, so a group's own excess also counts as its noise.
    spread = np.bincount(groups, sample.squares * (wrong - rate) ** 2, size)
    if sample.clusters is not None:
        pairs, places = np.unique(sample.clusters * size + groups, return_inverse=True)
        sums = np.bincount(places, sample.mass * (wrong - rate))
        spread = np.maximum(spread, np.bincount(pairs % size, sums**2, size))
    spread = np.maximum(spread / (rate * (1 - rate)), np.bincount(groups, sample.squares, size))
    with np.errstate(invalid="ignore", divide="ignore"):
        return mass**2 / spread, (mass.sum() - mass) ** 2 / (spread.sum() - spread)


def p_values(sample: Sample, groups: Array, wrong: Mask, size: int) -> Array:
    """Fisher's exact test of each group against the rest, at their effective sizes.

    It gives nan where there is nothing to compare, and 1 where the gap is too small to matter.
    """
    cases, errors = sample.totals(groups, size), np.bincount(groups, sample.mass * wrong, size)
    compared = (cases > 0) & (np.count_nonzero(cases) > 1)
    found = np.where(compared, 1.0, np.nan)
    with np.errstate(invalid="ignore", divide="ignore"):
        own, rest = errors / cases, (errors.sum() - errors) / (cases.sum() - cases)
    if not (worse := compared & (own > 0) & (own >= MATTERS * rest)).any():
        return found
    from scipy.stats import hypergeom  # only now, as it takes most of a second to load

    inside, outside = _effective(sample, groups, wrong, size)
    for group in np.flatnonzero(worse):
        n, others = round(inside[group]), round(outside[group])
        hits = math.floor(own[group] * n + 1e-6)
        all_hits = hits + math.ceil(rest[group] * others - 1e-6)
        found[group] = hypergeom.sf(hits - 1, n + others, all_hits, n) if hits else 1
    return found
