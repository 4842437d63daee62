"""The 95% intervals that only the report needs. Their seed is fixed, so a report never wavers."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .comparisons import Comparison, placements
from .counts import Counts, Rate, tally
from .curves import Ranking
from .inputs import Array, Mask
from .intervals import FEW_CASES, NO_WIDTH, Interval, few_cases, resample, z_value
from .matrix import ConfusionMatrix
from .summaries import averaged

LEVEL, RESAMPLES, MOST_STEPS, MOST_CELLS = 0.95, 1000, 500, 20_000
DRAWS, ENDS = 20_000, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]
Formula = Callable[[Counts], Rate]


def _percentiles(value: float, resampled: Array, notes: list[str]) -> Interval:
    defined = resampled[~np.isnan(resampled)]
    if math.isnan(value) or len(defined) < len(resampled) / 2:
        return Interval(value, math.nan, math.nan, LEVEL, ("Too many resamples gave 0/0.",))
    low, high = np.quantile(defined, ENDS).clip(0, 1).tolist()
    return Interval(value, low, high, LEVEL, (*notes, NO_WIDTH) if low == high else tuple(notes))


def _small_classes(sizes: Array) -> list[str]:
    if sizes[sizes > 0].min() < FEW_CASES:
        return ["Some classes have very few cases: treat this as a rough guide."]
    return []


def _plausible(cells: Sequence[float], added: ArrayLike) -> Array:
    """Draws of what each cell might truly hold, given what it held here. A row for each cell."""
    shares = np.random.RandomState(0).dirichlet(np.add(cells, added), DRAWS)
    return np.asarray(shares.T * sum(cells))


def jeffreys_interval(counts: Counts, formula: Formula) -> Interval:
    """Like the bootstrap, but with half a case added to each cell, as Jeffreys proposed.

    So an error that happened not to occur is still allowed for, which matters if it is costly.
    """
    value = float(formula(counts))
    if math.isnan(value):
        return Interval(value, math.nan, math.nan, LEVEL)
    tp, fp, fn, tn = _plausible([counts.tp, counts.fp, counts.fn, counts.tn], 0.5)
    low, high = np.quantile(formula(Counts(tp=tp, fp=fp, fn=fn, tn=tn)), ENDS).tolist()
    return Interval(value, min(low, value), max(high, value), LEVEL)


def paired_difference(
    name: str, is_positive: Mask, a: Mask, b: Mask, formula: Formula
) -> Comparison:
    """The same for A's value minus B's, from the eight ways in which truth, A and B can fall."""
    difference = float(formula(tally(is_positive, a)) - formula(tally(is_positive, b)))
    if math.isnan(difference):
        return Comparison(name, math.nan, math.nan, math.nan, math.nan)
    cells = np.bincount(4 * is_positive + 2 * a + b, minlength=8).tolist()

    def differences(added: ArrayLike) -> Array:
        drawn = _plausible(cells, added).reshape(2, 2, 2, -1)
        of_a, of_b = (
            formula(Counts(tn=m[0, 0], fp=m[0, 1], fn=m[1, 0], tp=m[1, 1]))
            for m in (drawn.sum(axis=2), drawn.sum(axis=1))
        )
        return np.asarray(of_a - of_b)

    low, high = np.quantile(differences(0.5), ENDS).tolist()
    # McNemar's exact test amounts to adding one case against the leader, and so does this.
    only_a, only_b = (np.where(np.isin(range(8), own), 0.01, 0.5) for own in ([2, 5], [1, 6]))
    against = [np.mean(differences(added) * difference <= 0) for added in (only_a, only_b)]
    p_value = min(1.0, 2 * float(max(against)) + 1 / DRAWS)
    return Comparison(name, difference, min(low, difference), max(high, difference), p_value)


def saving_p_value(wins: float, losses: float, gain: float, loss: float) -> float:
    """The exact test of cases that each save `gain` against cases that each lose `loss`."""
    from scipy.special import betainc  # the chance of so many wins or more, at breaking even

    return min(1.0, 2 * float(betainc(wins, losses + 1, loss / (gain + loss)))) if wins else 1.0


def macro_auc_interval(truth: Array, class_scores: list[Array]) -> Interval:
    """The mean AUC of each class against the rest, with DeLong's variance. `truth` counts from 0."""
    sizes = np.bincount(truth)
    present, aucs, influence = np.flatnonzero(sizes), [], np.zeros(len(truth))
    for number in present:
        own = truth == number
        of_own, of_rest = placements(own, class_scores[number])
        pairs = len(of_own) * len(of_rest)
        aucs.append(of_own.sum() / pairs)
        influence[own] += of_own / pairs / len(present)
        influence[~own] -= of_rest / pairs / len(present)
    value = float(np.mean(aucs))
    if sizes[present].min() < 2:
        return Interval(value, math.nan, math.nan, LEVEL, ("A class has only one case.",))
    variance = sum(sizes[number] * influence[truth == number].var(ddof=1) for number in present)
    margin = z_value(LEVEL) * math.sqrt(variance)
    notes = _small_classes(sizes) if margin > 1e-12 else [NO_WIDTH]
    return Interval(value, max(value - margin, 0), min(value + margin, 1), LEVEL, tuple(notes))


def log_loss_interval(given_to_truth: Array) -> Interval:
    """From the probability that each case's true class was given."""
    if given_to_truth.min() == 0:
        return Interval(math.inf, math.nan, math.nan, LEVEL)
    losses = 0 - np.log(given_to_truth.astype(float))
    value, margin = float(losses.mean()), 1.96 * float(losses.std(ddof=1)) / math.sqrt(len(losses))
    notes = tuple(few_cases(cases=len(losses)))
    return Interval(value, max(value - margin, 0), value + margin, LEVEL, notes)


def brier_interval(is_positive: Mask, probabilities: Array) -> Interval:
    """The Brier score is a mean, so it takes the usual interval of 1.96 standard errors."""
    losses = (probabilities.astype(float) - is_positive) ** 2
    value, margin = float(losses.mean()), 1.96 * float(losses.std(ddof=1)) / math.sqrt(len(losses))
    positives = int(is_positive.sum())
    notes = few_cases(positives=positives, negatives=len(losses) - positives)
    if margin == 0:
        notes.append(NO_WIDTH)
    return Interval(value, max(value - margin, 0), min(value + margin, 1), LEVEL, tuple(notes))


def average_precision_interval(ranked: Ranking) -> Interval:
    """A bootstrap of the cases between neighbouring thresholds, of which it uses up to 500."""

    def area(caught: Array, false_alarms: Array) -> Array:
        tp, fp = caught.cumsum(axis=-1), false_alarms.cumsum(axis=-1)
        with np.errstate(invalid="ignore"):
            return np.asarray((caught * tp / np.maximum(tp + fp, 1)).sum(axis=-1) / tp[..., -1])

    stride = math.ceil(len(ranked.positives) / MOST_STEPS)
    sweep = ranked.counts_at([np.inf, *np.unique(ranked.positives[::stride])[::-1], -np.inf])
    groups = np.concatenate([np.diff(sweep.tp), np.diff(sweep.fp)])
    drawn = resample(groups, RESAMPLES, 0)
    value = ranked.average_precision()
    coarseness = value - area(*np.split(groups, 2))  # 0 where every threshold was used
    notes = few_cases(positives=len(ranked.positives))
    return _percentiles(value, area(*np.split(drawn, 2, axis=1)) + coarseness, notes)


def macro_intervals(matrix: ConfusionMatrix, metrics: list[str]) -> dict[str, Interval]:
    """A bootstrap of the matrix's cells, for the macro average of each metric."""
    each, cells, classes = matrix.per_class, np.asarray(matrix), len(matrix.labels)
    values = {metric: averaged(each, metric, "macro") for metric in metrics}
    rows, columns = cells.nonzero()
    if len(rows) > MOST_CELLS:
        note = f"The matrix has more than {MOST_CELLS:,} occupied cells: too many to resample."
        return {m: Interval(v, math.nan, math.nan, LEVEL, (note,)) for m, v in values.items()}
    total, resampled = cells.sum(), []
    for drawn in resample(cells[rows, columns], RESAMPLES, 0):
        tp = np.bincount(rows, np.where(rows == columns, drawn, 0), classes)
        fp, fn = np.bincount(columns, drawn, classes) - tp, np.bincount(rows, drawn, classes) - tp
        counts = Counts(tp=tp, fp=fp, fn=fn, tn=total - tp - fp - fn)
        resampled.append([averaged(counts, metric, "macro") for metric in metrics])
    notes = _small_classes(each.tp + each.fn)
    return {
        m: _percentiles(values[m], r, notes)
        for m, r in zip(metrics, np.transpose(resampled), strict=True)
    }
