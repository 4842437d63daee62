"""The bootstrap of a metric of the four counts."""

import inspect
import math
from collections.abc import Callable
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..counts import Counts, tally
from ..inputs import Array, Label, RandomSource
from .cells import Cells
from .results import FEW_EVENTS, Interval, withheld
from .sample import Sample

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
    "kappa": ["tp", "fp", "fn", "tn"],
}

Metric = str | Callable[[Counts], float]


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


def _check_metric(metric: Metric) -> None:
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


def _apply(formula: Callable[[Counts], float], counts: Counts) -> float:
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


def _on_each(metric: Metric, counts: Counts) -> Array:
    """The metric, for counts that may be arrays."""
    if isinstance(metric, str):
        return np.asarray(getattr(counts, metric))
    # One set at a time: given arrays, a function with `if` would fail, and one with np.max mislead.
    rows = np.column_stack(list(vars(counts).values())).tolist()
    with np.errstate(divide="ignore", invalid="ignore"):
        values = [_apply(metric, Counts(tp=tp, fp=fp, fn=fn, tn=tn)) for tp, fp, fn, tn in rows]
    return np.reshape(values, np.shape(counts.tp))


def _from_rows(rows: Array) -> Counts:
    tp, fp, fn, tn = rows.T
    return Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def _has_enough(counts: Counts, metric: Metric) -> bool:
    """Whether every count that the metric rests on is large enough to be resampled."""
    cells = vars(counts)
    if isinstance(metric, str):
        groups = RESTS_ON[metric]
    else:  # a function rests on a cell if more cases there would change its value
        more = 1 + np.array(list(cells.values())) + FEW_EVENTS * np.eye(5, 4, dtype=int)
        *changed, unchanged = _on_each(metric, _from_rows(more))
        groups = list(compress(cells, np.not_equal(changed, unchanged)))
    return all(sum(cells[cell] for cell in group.split()) >= FEW_EVENTS for group in groups)


def bootstrap_interval(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    metric: Metric,
    *,
    positive: Label | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    random_state: RandomSource = None,
    clusters: ArrayLike | None = None,
) -> Interval:
    """The percentile bootstrap, for a metric of `Counts` given by its name or as a function.

    A resample can hold only what the cases hold. So where a count is under 10, or `clusters` names
    each case's source, the counts are redrawn in a way that also allows for an unseen case.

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
    inputs.same_order(y_true=y_true, y_pred=y_pred, clusters=clusters)
    truth, predicted = inputs.label_pair(y_true, y_pred, positive=positive)
    if metric == "accuracy" and positive is None:  # it needs no positive class
        is_positive, flagged = truth == predicted, np.ones(len(truth), bool)
    else:
        positive = inputs.positive_class(positive, truth, predicted)
        is_positive, flagged = truth == positive, predicted == positive
    counts, formula = tally(is_positive, flagged), partial(_on_each, metric)
    if math.isnan(value := float(formula(counts))):
        name = (
            f"{metric} of these cases is 0/0"
            if isinstance(metric, str)
            else "metric is 0/0 or infinite"
        )
        return withheld(f"The {name}.", level=level)
    if clusters is not None or not _has_enough(counts, metric):
        sample = Sample.of(len(truth), clusters=inputs.clusters(clusters, truth))
        if not sample.is_plain or not _has_enough(counts, metric):
            return Cells(sample, is_positive, flagged).interval(
                formula, level, resamples, random_state
            )
    values = formula(_from_rows(resample(list(vars(counts).values()), resamples, random_state)))
    defined = values[~np.isnan(values)]
    if len(defined) < 0.99 * resamples:
        return withheld("The metric is 0/0 or infinite in too many resamples.", value, level)
    low, high = np.quantile(defined, [(1 - level) / 2, (1 + level) / 2]).tolist()
    return Interval(value, low, high, level)
