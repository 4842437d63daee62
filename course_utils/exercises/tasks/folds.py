"""Repeating a learner's cross-validation, to judge the mean AUC that they found."""

from copy import deepcopy
from typing import Any

import numpy as np

from ...metrics.counts import tally
from ...metrics.inputs import Array
from .estimators import Model, pieces, unseeded
from .task import Mistake
from .values import expect, number

Splits = list[tuple[Array, Array]]  # for each fold, the positions to train on and to test on
MOST_FOLDS = 100


def read_folds(folds: Any, truth: Array, complaint: str) -> Splits:
    """The splits that `cv=folds` makes. If it makes none, raise the complaint."""
    from sklearn.model_selection import check_cv

    try:
        splitter = check_cv(deepcopy(folds), truth, classifier=True)
        if folds is not None and 2 <= splitter.get_n_splits(truth, truth) <= MOST_FOLDS:
            return list(splitter.split(truth, truth))
    except (TypeError, ValueError):
        pass
    raise Mistake(complaint)


def mean_of_folds(value: Any, name: str) -> float:
    if np.ndim(value) == 1 and len(value) > 1:
        raise Mistake(
            f"`{name}` holds {len(value)} values, one for each fold. Take their `.mean()`."
        )
    return number(value, name)


def luck_of(model: Model) -> float:
    """How far two runs' AUCs may lie apart, when the model has no seed to repeat a run by."""
    return 0.04 if unseeded(model) else 0


def fold_scores(model: Model, table: Any, truth: Array, splits: Splits) -> dict[str, Array]:
    """Each fold's "auc" and "accuracy", and the AUC of its predicted "labels"."""
    from sklearn.metrics import get_scorer
    from sklearn.model_selection import cross_validate

    # Weights that name the classes need the labels as text.
    named = any("bad" in str(getattr(piece, "class_weight", "")) for piece in pieces(model))
    labels = np.where(truth, "bad", "good") if named else truth

    def scores(fitted: Model, rows: Any, actual: Array) -> dict[str, float]:
        first = fitted.classes_[0]
        counts = tally(actual != first, fitted.predict(rows) != first)
        auc = get_scorer("roc_auc")(fitted, rows, actual)
        return {"auc": auc, "accuracy": counts.accuracy, "labels": counts.balanced_accuracy}

    found = cross_validate(model, table, labels, cv=splits, scoring=scores, error_score="raise")
    return {name.removeprefix("test_"): column for name, column in found.items()}


def expect_mean_auc(
    name: str,
    given: float,
    scores: dict[str, Array],
    luck: float,
    others: dict[str, float],
    advice: str,
) -> None:
    """Raise unless `given` is the mean AUC. `others` maps more mistakes to what they give."""
    aucs, accuracy = scores["auc"], scores["accuracy"].mean()
    mistakes = others | {
        'That is the accuracy, the default of `cross_val_score`. Give `scoring="roc_auc"`.': accuracy,
        'That is the AUC of the predicted labels. Give `scoring="roc_auc"`, which uses the '
        "model's scores.": scores["labels"].mean(),
        "That is the sum over the folds. Take their `.mean()`.": aucs.sum(),
        "That is the AUC of one fold. Take the `.mean()` of them all.": min(
            aucs, key=lambda auc: abs(auc - given)
        ),
    }
    if luck:  # the learner's run cannot be repeated exactly, so a close value is the same value
        if abs(given - aucs.mean()) <= luck:
            return
        given = accuracy if abs(given - accuracy) <= luck else given
    expect(name, given, aucs.mean(), mistakes, advice)
