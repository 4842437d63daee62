"""Intervals for a share of independent cases, and how many cases a narrow one takes."""

import math
from bisect import bisect_left

from .. import inputs
from .results import FEW_EVENTS, LEVEL, Interval, few_cases, withheld, z_value


def wilson_interval(successes: int, total: int, *, level: float = 0.95) -> Interval:
    """Wilson's interval for a share, as textbooks give it. `share_interval` is safe with few cases too.

    >>> print(wilson_interval(90, 100))
    0.900 (95% interval 0.826 to 0.945)
    """
    level = inputs.level(level)
    successes, total = inputs.whole(successes, "successes"), inputs.whole(total, "total")
    if successes > total:
        raise ValueError(f"There cannot be {successes} successes in {total}. Successes come first.")
    if total == 0:
        return withheld("There are no cases, so the share is 0/0.", level=level)
    z = z_value(level)
    centre = (successes + z**2 / 2) / (total + z**2)
    margin = _margin(successes / total, total, z)
    notes = few_cases(cases=total)
    if successes in (0, total):
        notes += (
            "Every case went the same way. Others may not, so Wilson's interval still has a width.",
        )
    low, high = centre - margin if successes else 0.0, centre + margin if successes < total else 1.0
    return Interval(successes / total, low, high, level, notes)


def _margin(share: float, cases: int, z: float) -> float:
    """Half the width of Wilson's interval."""
    return z * math.sqrt(cases * share * (1 - share) + z**2 / 4) / (cases + z**2)


def exact_interval(share: float, cases: float, level: float = LEVEL) -> Interval:
    """Clopper and Pearson's interval. `cases` may be an effective number, and so a fraction."""
    from scipy.special import betaincinv

    hits, misses, tail = share * cases, (1 - share) * cases, (1 - level) / 2
    low = float(betaincinv(hits, misses + 1, tail)) if hits > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - tail)) if misses > 0 else 1.0
    return Interval(share, low, high, level)


def _highest_share(hits: int, cases: int, tail: float) -> float:
    """The share at which the chance of so few hits falls to `tail`. It needs no SciPy, which the site lacks."""
    low, high = 0.0, 1.0
    while low < (share := (low + high) / 2) < high:
        chance = sum(
            math.comb(cases, n) * share**n * math.exp((cases - n) * math.log1p(-share))
            for n in range(hits + 1)
        )
        low, high = (share, high) if chance > tail else (low, share)
    return high


def share_interval(successes: int, total: int, *, level: float = 0.95) -> Interval:
    """The interval for a share, such as accuracy, precision or recall.

    It is Wilson's, or with under 10 cases of either outcome, Clopper and Pearson's wider one.

    >>> print(share_interval(9, 10))
    0.900 (95% interval 0.555 to 0.997)
    """
    wilson = wilson_interval(successes, total, level=level)
    total, fewer = int(total), int(min(successes, total - successes))
    if not total or fewer >= FEW_EVENTS:
        return wilson
    low = _highest_share(fewer - 1, total, (1 + level) / 2) if fewer else 0.0
    high = _highest_share(fewer, total, (1 - level) / 2)
    ends = (low, high) if fewer == successes else (1 - high, 1 - low)
    return Interval(wilson.value, *ends, level)


def cases_needed(rate: float, margin: float, *, share: float = 1) -> int:
    """How many cases to label, to know a rate to within plus or minus `margin`.

    The rate is measured on a `share` of the cases: for recall, the share that are positive.

    >>> cases_needed(0.9, 0.03)
    388
    >>> cases_needed(0.9, 0.03, share=0.02)
    19400
    """
    rate, margin = inputs.share(rate, "rate"), inputs.share(margin, "margin")
    if min(margin, inputs.share(share, "share")) < 1e-9:
        raise ValueError("margin and share must be above 0. For 3 points either way, give 0.03.")
    z, sizes = z_value(LEVEL), range(math.ceil(1 / margin**2))
    enough = bisect_left(sizes, True, lo=1, key=lambda n: _margin(rate, n, z) <= margin)
    return math.ceil(enough / share * (1 - 1e-14))  # 7 / 0.07 is just under or over 100
