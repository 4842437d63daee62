"""How far a score might lie from the truth, through the luck of the test set."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .counts import Counts, confusion_counts
from .curves import Ranking, outranked, ranking
from .inputs import Array, Label, RandomSource
from .showing import ShowsItself

# Below these, intervals miss the truth too often. docs/intervals.md has the simulation.
FEW_CASES, FEW_EVENTS = 30, 10
MOST_RESAMPLES = 10**6
# For each metric, the groups of cells whose counts the bootstrap needs enough of.
RESTS_ON = {
    "accuracy": ["tp tn", "fp fn"],
    "precision": ["tp", "fp"],
    "recall": ["tp", "fn"],
    "specificity": ["tn", "fp"],
    "negative_predictive_value": ["tn", "fn"],
    "false_positive_rate": ["tn", "fp"],
    "f1": ["tp", "fp fn"],
    "balanced_accuracy": ["tp", "fp", "fn", "tn"],
    "mcc": ["tp", "fp", "fn", "tn"],
}
NO_WIDTH = "The interval has no width because these cases show no variation. That is not certainty."

Formula = Callable[[Counts], float]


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


def _undefined(level: float, why: str, value: float = math.nan) -> Interval:
    return Interval(value, math.nan, math.nan, level, (why,))


def z_value(level: float) -> float:
    """How many standard errors each way hold this share of a bell curve: 1.96 for 0.95."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def few_cases(**sizes: int) -> list[str]:
    return [
        f"Very few {name} ({size}): treat this as a rough guide."
        for name, size in sizes.items()
        if size < FEW_CASES
    ]


def wilson_interval(successes: int, total: int, *, level: float = 0.95) -> Interval:
    """The interval for a share, such as accuracy, precision or recall.

    >>> print(wilson_interval(90, 100))
    0.900 (95% interval 0.826 to 0.945)
    """
    level = inputs.level(level)
    successes, total = inputs.whole(successes, "successes"), inputs.whole(total, "total")
    if successes > total:
        raise ValueError(f"There cannot be {successes} successes in {total}. Successes come first.")
    if total == 0:
        return _undefined(level, "There are no cases, so the share is 0/0.")
    z = z_value(level)
    centre = (successes + z**2 / 2) / (total + z**2)
    margin = z * math.sqrt(successes * (total - successes) / total + z**2 / 4) / (total + z**2)
    notes = few_cases(cases=total)
    if successes in (0, total):
        notes.append(
            "Every case went the same way. That does not show that all will: see the far end."
        )
    low, high = centre - margin if successes else 0.0, centre + margin if successes < total else 1.0
    return Interval(successes / total, low, high, level, tuple(notes))


def resample(sizes: ArrayLike, resamples: int, random_state: RandomSource) -> Array:
    """Drawing cases with replacement only changes how many land in each group, so draw that.

    It gives a row for each resample. NumPy's `multinomial` does the same, but not with the same
    draws in every version, and a seed should always give the same interval.
    """
    random, groups = inputs.random_source(random_state), np.asarray(sizes).tolist()
    drawn = np.zeros((len(groups), resamples), dtype=np.int64)
    cases_left = sum(groups)
    draws_left = np.full(resamples, cases_left)
    for group, size in enumerate(groups):
        drawn[group] = random.binomial(draws_left, size / max(cases_left, 1))
        cases_left, draws_left = cases_left - size, draws_left - drawn[group]
    return drawn.T


def _check_metric(metric: str | Formula) -> None:
    example = "a function of one Counts, such as `lambda counts: counts.fbeta(2)`"
    if not callable(metric):
        if not isinstance(metric, str) or metric not in RESTS_ON:
            raise ValueError(
                f"metric must be one of {list(RESTS_ON)} or {example}, not {metric!r}."
            )
        return
    try:
        signature = inspect.signature(metric)
    except ValueError:  # a built-in function may have none
        return
    try:
        signature.bind("counts")
    except TypeError:
        raise ValueError(
            f"The function given as metric takes ({', '.join(signature.parameters)}). "
            f"Pass a name such as 'f1', or {example}."
        ) from None


def _apply(formula: Formula, counts: Counts) -> float:
    """The formula's number for one set of counts, and nan where it has no finite one."""
    try:
        value = formula(counts)
    except ZeroDivisionError:
        return math.nan
    if not isinstance(value, inputs.NUMBER) and (
        np.ndim(value) or np.asarray(value).dtype.kind not in "biuf"
    ):
        raise ValueError(
            f"The function given as metric returned {value!r}, where one number was expected. "
            "End it with a line such as `return counts.fbeta(2)`."
        )
    return float(value) if math.isfinite(value) else math.nan


def _on_each(metric: str | Formula, rows: Array) -> Array:
    """The metric for each row of TP, FP, FN and TN."""
    if isinstance(metric, str):
        tp, fp, fn, tn = rows.T
        return np.asarray(getattr(Counts(tp=tp, fp=fp, fn=fn, tn=tn), metric))
    # One row at a time: given arrays, a function with `if` would fail, and one with np.max mislead.
    each = (Counts(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in rows.tolist())
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.array([_apply(metric, counts) for counts in each])


def _small_counts(counts: Counts, metric: str | Formula) -> list[str]:
    """A note for each small count that the metric rests on."""
    cells = vars(counts)
    if isinstance(metric, str):
        groups = RESTS_ON[metric]
    else:  # a function rests on a cell if more cases there would change its value
        row = np.array([list(cells.values())])
        changed = _on_each(metric, row + FEW_EVENTS * np.eye(4, dtype=int)) != _on_each(metric, row)
        groups = list(compress(cells, changed))
    notes = few_cases(positives=counts.tp + counts.fn) if metric in ("recall", "f1") else []
    for group in groups:
        if (size := sum(cells[cell] for cell in group.split())) < FEW_EVENTS:
            name = " + ".join(group.upper().split())
            notes.append(f"With {name} at {size}, the interval may be too narrow.")
    return notes


def bootstrap_counts(
    counts: Counts, metric: str | Formula, level: float, resamples: int, random_state: RandomSource
) -> Interval:
    name, failure = (metric, "0/0") if isinstance(metric, str) else ("metric", "0/0 or infinite")
    cells = list(vars(counts).values())
    value = _on_each(metric, np.array([cells])).item()
    if math.isnan(value):
        return _undefined(level, f"The {name} of these cases is {failure}.")
    values = _on_each(metric, resample(cells, resamples, random_state))
    defined = values[~np.isnan(values)]
    if not defined.size:
        return _undefined(level, f"The {name} was {failure} in every resample.", value)
    low, high = np.quantile(defined, [(1 - level) / 2, (1 + level) / 2]).tolist()

    notes = _small_counts(counts, metric)
    if left_out := resamples - defined.size:
        result = "0/0" if isinstance(metric, str) else "0/0 or infinity"
        notes.append(f"{left_out:,} of {resamples:,} resamples gave {result} and were left out.")
    if low == high:
        notes.append(NO_WIDTH)
    return Interval(value, low, high, level, tuple(notes))


def bootstrap_interval(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    metric: str | Formula,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    random_state: RandomSource = None,
) -> Interval:
    """The percentile bootstrap, for a metric of `Counts` given by its name or as a function.

    >>> print(bootstrap_interval([1, 1, 0, 0] * 50, [1, 0, 0, 0] * 50, "f1", random_state=0))
    0.667 (95% interval 0.571 to 0.753)
    >>> def cost(counts):
    ...     return counts.cost(fp_cost=1, fn_cost=10)
    >>> print(bootstrap_interval([1, 1, 0, 0] * 50, [1, 0, 1, 0] * 50, cost, random_state=0))
    550 (95% interval 442 to 674)
    """
    _check_metric(metric)
    level, resamples = inputs.level(level), inputs.whole(resamples, "resamples")
    if not 100 <= resamples <= MOST_RESAMPLES:
        raise ValueError(f"resamples must be from 100 to {MOST_RESAMPLES:,}, not {resamples}.")
    if metric == "accuracy" and positive is None:  # it needs no positive class
        truth, predicted = inputs.label_pair(y_true, y_pred)
        right = np.count_nonzero(truth == predicted)
        counts = Counts(tp=right, fp=len(truth) - right, fn=0, tn=0)
    else:
        counts = confusion_counts(y_true, y_pred, positive=positive)
    return bootstrap_counts(counts, metric, level, resamples, random_state)


def delong_interval(ranked: Ranking, level: float) -> Interval:
    """AUC is the mean share of the other class that a case beats, so it varies as a mean does."""
    auc, m, n = ranked.auc(), len(ranked.positives), len(ranked.negatives)
    if min(m, n) < 2:
        return _undefined(level, "An interval needs at least two cases of each class.", auc)
    of_positives = outranked(ranked.negatives, ranked.positives) / n
    of_negatives = outranked(ranked.positives, ranked.negatives) / m
    margin = z_value(level) * math.sqrt(of_positives.var(ddof=1) / m + of_negatives.var(ddof=1) / n)
    notes = few_cases(positives=m, negatives=n)
    if margin == 0:
        notes.append(NO_WIDTH)
    elif min(auc, 1 - auc) * min(m, n) < FEW_EVENTS / 2:
        notes.append("Few cases are out of order, so the interval may be too narrow.")
    return Interval(auc, max(auc - margin, 0.0), min(auc + margin, 1.0), level, tuple(notes))


def auc_interval(
    y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None, level: float = 0.95
) -> Interval:
    """The interval of DeLong, DeLong and Clarke-Pearson (1988) for the area under the ROC curve.

    >>> print(auc_interval([1, 0, 1, 0] * 50, [0.9, 0.6, 0.3, 0.1] * 50))
    0.750 (95% interval 0.680 to 0.820)
    """
    return delong_interval(ranking(y_true, y_score, positive), inputs.level(level))
