"""The values that a slider stops at."""

from decimal import ROUND_FLOOR, Decimal
from itertools import count, pairwise

import numpy as np

from ..metrics import inputs
from ..metrics.curves import Ranking
from ..metrics.inputs import Array

MOST_STEPS = 120  # of the even grid
MOST_SKIPPED = 0.1  # of either class, by one step


def percentages(*percents: float) -> dict[str, float]:
    return {f"{percent:g}%": round(percent / 100, 6) for percent in percents}


def _step(span: Decimal) -> Decimal:
    """The smallest of ... 0.1, 0.2, 0.5, 1, 2, 5 ... that covers the range in few enough steps."""
    steps = (Decimal(d).scaleb(power) for power in count(span.adjusted() - 3) for d in (1, 2, 5))
    return next(step for step in steps if span / step <= MOST_STEPS)


def threshold_grid(scores: Array) -> dict[str, float]:
    """Round thresholds, as shown and as numbers, from one that flags all to one that flags none.

    They are made in decimal, so that the one shown as 0.70 is the number written 0.7.
    Ten of the points of `np.linspace(0, 1, 101)` are not.
    """
    low, high = Decimal(str(scores.min())), Decimal(str(scores.max()))
    if low >= 0 and high <= 1 and (high - low >= Decimal("0.1") or high == low):
        step, first, last = Decimal("0.01"), 0, 100
    else:
        # A step finer than the scores' type can tell apart would change nothing.
        finest = float(np.spacing(np.abs(scores).max() * 1.0))
        finest = finest if scores.dtype.kind == "f" else max(finest, 1)
        step = _step(max(high - low or abs(high), Decimal(finest) * MOST_STEPS))
        first, last = int(low // step) - (low % step < 0), int(high // step)
    while inputs.thresholds(float(last * step), scores) <= scores.max():
        last += 1
    if not np.isfinite(float((last - first) * step)):
        raise ValueError("These scores span too wide a range to draw. Rescale them first.")
    written = "f" if abs(step.adjusted()) < 7 else "e"
    return {f"{k * step:{written}}": float(k * step) for k in range(first, last + 1)}


def _written(number: Decimal) -> str:
    return f"{number.normalize():{'f' if abs(number.adjusted()) < 7 else 'e'}}"


def _roundest(low: np.generic, high: np.generic) -> Decimal:
    """The number of fewest digits that flags the score `high`, and not the score `low`."""
    exact, scores = Decimal(str(high)), np.array([low, high])
    for digits in range(len(exact.as_tuple().digits)):
        rounded = exact.quantize(Decimal(1).scaleb(exact.adjusted() - digits), ROUND_FLOOR)
        if inputs.thresholds(float(rounded), scores) > low:
            return rounded
    return exact


def _between(start: float, end: float, scores: Array) -> dict[str, float]:
    """The stops that one class's sorted scores need between two others. No stop can part a tie."""
    first, last = np.searchsorted(scores, inputs.thresholds([start, end], scores))
    skipped = scores[first:last]
    if len(skipped) <= MOST_SKIPPED * len(scores) or skipped[0] == skipped[-1]:
        return {}
    low, high = skipped[len(skipped) // 3], skipped[2 * len(skipped) // 3]
    if low == high:  # a large tie, so cut beside it
        others = skipped[skipped != high]
        beside = others[min(np.searchsorted(others, high), len(others) - 1)]
        low, high = sorted([high, beside])
    rounded = _roundest(low, high)
    if not start < (stop := float(rounded)) < end:  # whole numbers too large for a float to part
        return {}
    return _between(start, stop, scores) | {_written(rounded): stop} | _between(stop, end, scores)


def _label(threshold: float, ranking: Ranking, taken: dict[str, float]) -> str:
    """A given threshold may have 17 digits. It is shown with as few as flag the same cases."""
    for digits in range(4, 17):
        rounded = Decimal(f"{threshold:.{digits}g}")
        same = ranking.counts_at(float(rounded)) == ranking.counts_at(threshold)
        if same and float(rounded) not in taken.values():
            return _written(rounded)
    return _written(Decimal(repr(threshold)))


def threshold_stops(grid: dict[str, float], ranking: Ranking, given: float) -> dict[str, float]:
    """The even grid, more stops wherever a class is crowded, and the threshold that was given."""
    stops = dict(grid)
    for scores in (ranking.positives, ranking.negatives):
        for start, end in pairwise(sorted(stops.values())):
            stops |= _between(start, end, scores)
    if given not in stops.values():
        stops[_label(given, ranking, stops)] = given
    return dict(sorted(stops.items(), key=lambda stop: stop[1]))
