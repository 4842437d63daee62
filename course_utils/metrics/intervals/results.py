"""What an interval and a comparison hold, and the few numbers that all their methods share."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from ..showing import ShowsItself

LEVEL = 0.95
# What the tests behind one finding share. They are not all exact, so it is under the 5% promised.
FALSE_ALARMS = 0.04
# Below these, the usual methods miss the truth too often. docs/intervals.md has the simulation.
FEW_CASES, FEW_EVENTS = 30, 10


@dataclass(frozen=True, repr=False)
class Interval(ShowsItself):
    """A measured value and its confidence interval. `notes` gives any reason to distrust it.

    >>> Interval(0.9, 0.85, 0.95, level=0.8)
    0.900 (80% interval 0.850 to 0.950)
    """

    value: float
    low: float
    high: float
    level: float
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Comparison(ShowsItself):
    """A's metric minus B's, with its 95% interval from `low` to `high`.

    `p_value` is the chance of a gap that large, either way, if the models were equally good.
    """

    metric: str
    difference: float
    low: float
    high: float
    p_value: float
    notes: tuple[str, ...] = ()


def withheld(why: str, value: float = math.nan, level: float = LEVEL) -> Interval:
    return Interval(value, math.nan, math.nan, level, (why,))


def z_value(level: float) -> float:
    """How many standard errors each way hold this share of a bell curve: 1.96 for 0.95."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def t_value(level: float, cases: float) -> float:
    """The same, where the standard error was itself estimated from so many independent cases."""
    from scipy.special import stdtrit

    return float(stdtrit(max(cases - 1, 1), (1 + level) / 2))


def few_cases(**sizes: float) -> tuple[str, ...]:
    return tuple(
        f"Very few {name} ({size:.0f}): treat this as a rough guide."
        for name, size in sizes.items()
        if size < FEW_CASES
    )
