"""Rows with a prediction and no label. They show how common each kind of prediction really is.

The rows are sorted into strata, within which a label was equally likely. Each labelled row then
stands for its share of its stratum. That is wrong if rows were labelled for their true class.
"""

import math
from collections.abc import Callable

import numpy as np

from ..inputs import Array, Mask
from .results import FEW_CASES, FEW_EVENTS

CLEAR_STEP, CLEAR_TREND = 20, 2.6  # G and z, which luck seldom reaches
MOST_CUTS_DEEP, MOST_BANDS = 4, 5


def _fit(hits: Array, rows: Array) -> Array:
    """The log-likelihood of so many hits in so many rows, at their own rate."""
    from scipy.special import xlogy

    return np.asarray(xlogy(hits, hits / rows) + xlogy(rows - hits, 1 - hits / rows))


def uneven(hits: Array, rows: Array) -> float:
    """The p-value of the G-test that hits are equally likely in each set of rows."""
    from scipy.special import chdtrc

    hits, rows = hits[rows > 0], rows[rows > 0]
    gain = 2 * (_fit(hits, rows).sum() - _fit(hits.sum(), rows.sum()))
    return float(chdtrc(len(rows) - 1, max(gain, 0))) if len(rows) > 1 else 1.0


def _cuts(scores: Array, labelled: Array, rows: Array, depth: int = MOST_CUTS_DEEP) -> list[float]:
    """The scores at which the chance of a label clearly changes. All three are by distinct score."""
    if depth == 0 or len(scores) < 2:
        return []
    hits, seen = labelled.cumsum(), rows.cumsum()
    apart = _fit(hits[:-1], seen[:-1]) + _fit(hits[-1] - hits[:-1], seen[-1] - seen[:-1])
    if 2 * (apart.max() - _fit(hits[-1], seen[-1])) < CLEAR_STEP + math.log(len(scores)):
        return []
    best = int(apart.argmax()) + 1
    below, above = (
        _cuts(scores[side], labelled[side], rows[side], depth - 1)
        for side in (slice(best), slice(best, None))
    )
    return [*below, scores[best], *above]


def _trend(labelled: Array, rows: Array) -> tuple[float, float]:
    """How far the labelled rows lean to high scores, and the variance of that under luck."""
    ranks, share = (rows.cumsum() - rows / 2) / rows.sum() - 0.5, labelled.sum() / rows.sum()
    return float(labelled @ ranks), float(share * (1 - share) * (rows @ ranks**2))


def _bands(scores: Array, labelled: Array, rows: Array) -> list[float]:
    """Cuts that leave about equally many labels between them, unless all the rows have one."""
    bands = 0 if labelled.sum() == rows.sum() else int(min(MOST_BANDS, labelled.sum() // FEW_CASES))
    ends = np.searchsorted(labelled.cumsum(), labelled.sum() * np.arange(1, bands) / max(bands, 1))
    return [scores[end + 1] for end in ends if labelled[end + 1 :].any()]


def find_strata(answers: Array, scores: Array | None, labelled: Mask, counts: Array) -> Array:
    """Each row's stratum: its predicted class, cut where labelling also followed the score."""
    strata = np.unique(answers, return_inverse=True)[1]
    if scores is None:
        return strata

    def by_score(rows: Array) -> tuple[Array, Array, Array]:
        distinct, places = np.unique(scores[rows], return_inverse=True)
        return (
            distinct,
            np.bincount(places, (counts * labelled)[rows]),
            np.bincount(places, counts[rows]),
        )

    def each(strata: Array) -> list[Array]:
        return np.split(np.argsort(strata, kind="stable"), np.bincount(strata).cumsum()[:-1])

    def cut(strata: Array, find: Callable[[Array, Array, Array], list[float]]) -> Array:
        finer = strata * (2**MOST_CUTS_DEEP)
        for rows in each(strata):
            finer[rows] += np.searchsorted(find(*by_score(rows)), scores[rows], side="right")
        return np.unique(finer, return_inverse=True)[1]

    lean, variance = np.sum([_trend(*by_score(rows)[1:]) for rows in each(strata)], axis=0)
    stepped = cut(strata, _cuts)
    return cut(stepped, _bands) if lean**2 > CLEAR_TREND**2 * variance else stepped


def are_evidence(labelled: Array, rows: Array) -> bool:
    """Whether the unlabelled rows outnumber the rest, or differ from them. Both are by stratum."""
    unlabelled = rows.sum() - labelled.sum()
    return unlabelled >= FEW_EVENTS and (
        unlabelled > labelled.sum() or uneven(labelled, rows) < 0.05
    )
