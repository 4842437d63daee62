"""From labels and scores to every metric that applies, with its interval and its baseline."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..metrics import inputs
from ..metrics.counts import Counts, tally
from ..metrics.curves import Ranking
from ..metrics.inputs import Array, Label, Mask
from ..metrics.intervals import Interval, bootstrap_counts, delong_interval, wilson_interval
from ..metrics.matrix import ConfusionMatrix, count_pairs
from ..metrics.summaries import PER_CLASS
from .intervals import LEVEL, average_precision_interval, brier_interval, macro_intervals


@dataclass(frozen=True)
class Measure:
    """A metric, beside the best value that guessing can expect: nan where that tells nothing."""

    interval: Interval
    baseline: float


@dataclass
class Evaluation:
    """`counts` is there when one class is positive, and `matrix` when there are more than two."""

    rows: int
    positive: Any = None
    negative: Any = None
    threshold: float | None = None
    counts: Counts | None = None
    matrix: ConfusionMatrix | None = None
    is_positive: Mask | None = None
    scores: Array | None = None  # only where both classes occur, so that they can be ranked
    ranking: Ranking | None = None
    metrics: dict[str, Measure] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def _measure_counts(c: Counts) -> dict[str, Measure]:
    positives, negatives = c.tp + c.fn, c.fp + c.tn
    flag_all = Counts(tp=positives, fp=negatives, fn=0, tn=0)
    baselines = {
        "accuracy": max(positives, negatives) / c.total,
        "precision": flag_all.precision,
        "recall": math.nan,  # one fixed answer makes it 1
        "specificity": math.nan,  # and so does the other answer
        "f1": flag_all.f1,
        "balanced_accuracy": flag_all.balanced_accuracy,
    }
    intervals = {
        "accuracy": wilson_interval(c.tp + c.tn, c.total),
        "precision": wilson_interval(c.tp, c.tp + c.fp),
        "recall": wilson_interval(c.tp, positives),
        "specificity": wilson_interval(c.tn, negatives),
        **{m: bootstrap_counts(c, m, LEVEL, 2000, 0) for m in ("f1", "balanced_accuracy")},
    }
    return {name: Measure(interval, baselines[name]) for name, interval in intervals.items()}


def _measure_classes(matrix: ConfusionMatrix) -> dict[str, Measure]:
    cells = np.asarray(matrix)
    sizes = cells.sum(axis=1)
    # Guessing each class as often as it occurs gives this for all three, and no guess does better.
    baseline = 1 / int(np.count_nonzero(sizes))
    accuracy = Measure(
        wilson_interval(cells.trace(), sizes.sum()), float(sizes.max() / sizes.sum())
    )
    return {"accuracy": accuracy} | {
        name: Measure(interval, baseline)
        for name, interval in macro_intervals(matrix, PER_CLASS).items()
    }


def only_0_and_1(scores: Array) -> bool:
    return bool(((scores == 0) | (scores == 1)).all())


def _from_0_to_1(scores: Array) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def _add_scores(result: Evaluation, is_positive: Mask, scores: Array) -> None:
    prevalence = float(is_positive.mean())
    if prevalence in (0, 1):
        result.notes.append(
            "The true labels are all of one class, so the scores have no AUC or curves."
        )
        return
    result.scores, result.ranking = scores, Ranking(is_positive, scores)
    result.metrics["roc_auc"] = Measure(delong_interval(result.ranking, LEVEL), 0.5)
    result.metrics["average_precision"] = Measure(
        average_precision_interval(result.ranking), prevalence
    )
    if _from_0_to_1(scores) and not only_0_and_1(scores):
        brier = brier_interval(is_positive, scores)
        result.metrics["brier_score"] = Measure(brier, prevalence * (1 - prevalence))


def _threshold(
    result: Evaluation, threshold: float | None, predicted: bool, scores: Array
) -> float | None:
    """The threshold to apply, if any, with a note that says where the decisions come from."""
    if threshold is not None:
        if np.ndim(inputs.thresholds(threshold, scores)):
            raise ValueError(f"threshold must be one number, not {threshold!r}.")
        instead = ", in place of the predicted labels" * predicted
        result.notes.append(f"Scores of {threshold:g} or more count as positive{instead}.")
        if not scores.min() <= inputs.thresholds(threshold, scores) <= scores.max():
            result.notes.append(
                f"That lies outside the scores, which run from {scores.min():g} to "
                f"{scores.max():g}, so every case gets the same answer."
            )
        return float(threshold)
    if predicted:
        result.notes.append(
            "The matrix counts the predicted labels. Give a threshold to use the scores."
        )
    elif _from_0_to_1(scores):
        result.notes.append(
            "Scores of 0.5 or more count as positive. That is only the default threshold."
        )
        return 0.5
    else:
        result.notes.append(
            f"The scores run from {scores.min():g} to {scores.max():g}, so 0.5 is no natural "
            "threshold. For a matrix and its metrics, give one with threshold= or --threshold."
        )
    return None


def evaluate(
    y_true: ArrayLike,
    y_pred: ArrayLike | None,
    y_score: ArrayLike | None,
    positive: Label | None,
    threshold: float | None,
) -> Evaluation:
    if y_pred is None and y_score is None:
        raise ValueError(
            "There is nothing to judge. Pass predicted labels (y_pred=) or scores (y_score=)."
        )
    if y_score is None and threshold is not None:
        raise ValueError(
            "A threshold needs scores, and there are none. Leave it out, or add the scores."
        )
    labels = (
        (inputs.labels(y_true, "y_true"),)
        if y_pred is None
        else inputs.label_pair(y_true, y_pred, positive=positive)
    )
    truth, classes = labels[0], inputs.distinct(*labels)
    if len(classes) > max(20, len(truth) / 2):
        raise ValueError(
            f"There are {len(classes):,} different labels in {len(truth):,} cases, so they look "
            "like ids or measurements. Pass the classes."
        )
    result = Evaluation(rows=len(truth))
    if len(classes) > 2 and y_pred is not None:
        result.matrix = count_pairs(*labels)
        if positive is None and y_score is None:
            result.metrics = _measure_classes(result.matrix)
            result.notes.append(
                f"Precision, recall and F1 are macro averages over {len(classes):,} classes."
            )
            return result

    result.positive = np.asarray(inputs.positive_class(positive, *labels)).item()
    if truth.dtype == bool:
        result.positive = bool(result.positive)
    others = [label for label in classes if label != result.positive]
    result.negative = others[0] if len(others) == 1 else f"not {result.positive}"
    if len(others) > 1:
        result.notes.append(
            f"The metrics set {result.positive!r} against all the other classes together."
        )
    result.is_positive = is_positive = truth == result.positive
    flagged = None if y_pred is None else labels[-1] == result.positive
    if y_score is not None:
        scores = inputs.numbers(y_score, "y_score")
        inputs.same_length(y_true=truth, y_score=scores)
        result.threshold = _threshold(result, threshold, y_pred is not None, scores)
        if result.threshold is not None:
            flagged = scores >= inputs.thresholds(result.threshold, scores)
    if flagged is not None:
        result.counts = tally(is_positive, flagged)
        result.metrics = _measure_counts(result.counts)
    if y_score is not None:
        _add_scores(result, is_positive, scores)
    return result
