"""Choosing the cheapest threshold, and judging that choice on cases that had no part in it."""

import numpy as np

from .curves import ROUNDING
from .inputs import Array, Mask
from .intervals.cells import Cells
from .intervals.ranks import Ladder
from .intervals.sample import Sample

FOLDS, SMALL, REPEATS, MOST_PIECES = 10, 20_000, 11, 1_000_000
# The threshold wavers from fold to fold, so it takes these ends to cover its true cost 95 times in 100.
HELD_OUT_LEVEL = 0.99


def _cheapest_rung(extra: Array, tolerance: float) -> int:
    """Given what flagging each rung adds to the cost. Among equals the highest, or one past the top."""
    costs = np.append(extra[::-1].cumsum()[::-1], 0)
    return int(np.flatnonzero(costs <= costs.min() + tolerance)[-1])


def _prices(ladder: Ladder, fp_cost: float, fn_cost: float) -> tuple[float, float, float]:
    """The two costs, with the larger as 1, and the difference in a total that is only rounding."""
    fp_cost, fn_cost = fp_cost / max(fp_cost, fn_cost), fn_cost / max(fp_cost, fn_cost)
    return fp_cost, fn_cost, 10 * ROUNDING * fn_cost * ladder.positives.sum()


def cheapest_on(ladder: Ladder, fp_cost: float, fn_cost: float) -> float:
    fp_cost, fn_cost, tolerance = _prices(ladder, fp_cost, fn_cost)
    rung = _cheapest_rung(fp_cost * ladder.negatives - fn_cost * ladder.positives, tolerance)
    return float(ladder.scores[rung]) if rung < len(ladder.scores) else np.inf


def _in_pieces(ladder: Ladder) -> tuple[Sample, Mask, Array]:
    """Independent rows in an order of their own, with a row of many cases cut so that it can be dealt."""
    sample = ladder.sample
    order = np.lexsort((sample.squares / sample.mass, ladder.rungs, ladder.is_positive))
    pieces = np.minimum(sample.counts[order], max(FOLDS, MOST_PIECES // len(order))).astype(int)
    rows, each = order.repeat(pieces), pieces.repeat(pieces)
    mass, squares = sample.mass[rows] / each, sample.squares[rows] / each
    cut = Sample(mass, squares, sample.weighted, by_label=sample.by_label)
    return cut, ladder.is_positive[rows], ladder.rungs[rows]


def held_out(ladder: Ladder, fp_cost: float, fn_cost: float) -> Cells:
    """Each tenth of the cases is judged at the threshold that the other nine tenths chose.

    A cluster stays in one tenth. A small set is dealt several times, and a case is flagged if it
    was in most of them.
    """
    sample, is_positive, rungs = ladder.sample, ladder.is_positive, ladder.rungs
    if sample.clusters is None:
        sample, is_positive, rungs = _in_pieces(ladder)
    units = np.arange(len(sample)) if sample.clusters is None else sample.clusters
    has_positive = np.bincount(units, is_positive) > 0
    fp_cost, fn_cost, tolerance = _prices(ladder, fp_cost, fn_cost)
    extra = sample.mass * np.where(is_positive, -fn_cost, fp_cost)
    # Only the score of a positive can be the cheapest threshold, so the rungs between are joined.
    bands = (ladder.positives > 0).cumsum()[rungs]
    whole = np.bincount(bands, extra)
    random, repeats = np.random.RandomState(0), REPEATS if len(sample) < SMALL else 1
    votes, dealt = np.zeros(len(sample), np.int8), np.empty(len(has_positive), np.int8)
    for _ in range(repeats):
        for kind in (has_positive, ~has_positive):
            dealt[kind] = random.permutation(kind.sum()) % FOLDS
        folds = dealt[units]
        for fold in range(FOLDS):
            rows = np.flatnonzero(folds == fold)
            others = whole - np.bincount(bands[rows], extra[rows], len(whole))
            votes[rows] += bands[rows] >= _cheapest_rung(others, tolerance)
    return Cells(sample, is_positive, 2 * votes > repeats)
