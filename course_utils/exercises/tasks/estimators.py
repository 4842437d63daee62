"""Looking inside a scikit-learn model: what it is made of, and which rows it was fitted on."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .parts import Part
from .task import Mistake

Model = Any


def pieces(model: Model) -> list[Model]:
    """The model, then whatever it wraps, in the order that data passes through them."""
    inner = [step for _, step in getattr(model, "steps", [])]
    inner += [fold.estimator for fold in getattr(model, "calibrated_classifiers_", [])[:1]]
    inner += [
        getattr(model, name) for name in ("best_estimator_", "estimator_") if hasattr(model, name)
    ]
    return [model, *(piece for each in inner for piece in pieces(each))]


def find(model: Model, *kinds: str) -> Model | None:
    """The first piece of the model whose class has one of these names."""
    return next((piece for piece in pieces(model) if type(piece).__name__ in kinds), None)


def require_classifier(model: Model, name: str) -> None:
    from sklearn.base import BaseEstimator, is_classifier

    if isinstance(model, type):
        raise Mistake(
            f"`{name}` is a class, not a model. Add round brackets: `{model.__name__}()`."
        )
    if not isinstance(model, BaseEstimator) or not is_classifier(model):
        raise Mistake(
            f"`{name}` must be a scikit-learn classifier, but it is of type {type(model).__name__}."
        )
    if name != "dummy" and find(model, "DummyClassifier") is not None:
        raise Mistake(f"`{name}` is a dummy, which ignores the features. Use a model that learns.")


def unseeded(model: Model) -> list[str]:
    """The names of the seeds that are unset, for `set_params`. Logistic regression ignores its own."""
    settings = model.get_params()
    return [
        name
        for name, value in settings.items()
        if name.endswith("random_state")
        and value is None
        and type(settings.get(name.rpartition("__")[0], model)).__name__ != "LogisticRegression"
    ]


def first_scaler(model: Model) -> Model | None:
    """The `StandardScaler`, if the features go straight into one. It remembers their means."""
    first = next((each.steps[0][1] for each in pieces(model) if hasattr(each, "steps")), None)
    is_scaler = type(first).__name__ == "StandardScaler"
    return first if is_scaler and getattr(first, "mean_", None) is not None else None


def _rows_seen(model: Model) -> int | None:
    """How many rows the model was fitted on, where it keeps a record."""
    for piece in pieces(model):
        if len(folds := getattr(piece, "calibrated_classifiers_", [])) > 1:
            sizes = [_rows_seen(fold.estimator) or 0 for fold in folds]
            return sum(sizes) // (len(folds) - 1) or None  # each row is left out of one fold
        for record in ("n_samples_seen_", "n_samples_fit_", "shape_fit_"):
            if hasattr(piece, record):
                return int(np.ravel(getattr(piece, record))[0])
        if hasattr(piece, "class_count_"):
            return int(piece.class_count_.sum())
        if hasattr(piece, "tree_"):
            return int(piece.tree_.n_node_samples[0])
        if hasattr(piece, "estimators_samples_"):
            return len(piece.estimators_samples_[0])
        if type(piece).__name__ == "GradientBoostingClassifier":
            return _rows_seen(piece.estimators_[0, 0])
        if type(piece).__name__ == "AdaBoostClassifier":
            return _rows_seen(piece.estimators_[0])
    return None


def _rows_of(part: Part) -> str:
    named = {"all": "all the rows", "rest": "the training and validation rows together"}
    return named.get(part.name, f"the rows of `{part.name}`")


def require_fitted_on_train(
    model: Model,
    name: str,
    parts: list[Part],
    features: Callable[[Part], Any],
    labels: Callable[[Part], Any],
) -> None:
    """Raise where the model shows that it learnt from other rows. `parts[0]` is the training part."""
    from sklearn.base import clone

    size, scaler = _rows_seen(model), first_scaler(model)
    calibrated = find(model, "CalibratedClassifierCV") is not None

    def has_records_of(part: Part) -> bool:
        if size != len(part.rows) or scaler is None or calibrated:
            return size == len(part.rows)
        return np.allclose(scaler.mean_, np.asarray(features(part), dtype=float).mean(axis=0))

    def is_repeated_by(part: Part) -> bool:
        method = "decision_function" if hasattr(model, "decision_function") else "predict_proba"
        try:
            again = clone(model).fit(features(part), labels(part))
            return np.allclose(*(getattr(m, method)(features(parts[0])) for m in (model, again)))
        except (ValueError, AttributeError):
            return False

    # These keep no record, or only one of the model inside, but are quick to fit again.
    quick = any(hasattr(piece, "coef_") for piece in pieces(model))
    quick = quick or find(model, "HistGradientBoostingClassifier") is not None
    frozen = calibrated and find(model, "FrozenEstimator") is not None
    seen = next(filter(has_records_of, parts), None)
    if frozen and seen in (None, parts[0]):
        # The records are those of the model inside. Which rows repaired it?
        repaired_on = next(filter(is_repeated_by, parts), None)
        if repaired_on is not None and (seen is not None or repaired_on is not parts[0]):
            raise Mistake(
                f"`{name}` learnt its repair from {_rows_of(repaired_on)}. With `FrozenEstimator`, "
                "the repair needs validation rows, which neither trained the model nor will test "
                "it. Set some aside, or leave `FrozenEstimator` out and let it make its own."
            )
        return
    if size is None and quick:
        seen = next(filter(is_repeated_by, parts), None)

    advice = f"Fit it on `{parts[0].name}` alone, so that the other rows are new to it."
    if seen is None and size == len(parts[0].rows):
        raise Mistake(f"`{name}` was fitted on the rows of another split. {advice}")
    if seen is not None and seen is not parts[0]:
        raise Mistake(f"`{name}` was fitted on {_rows_of(seen)}. {advice}")
