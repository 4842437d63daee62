"""Running a learner's model on each part of their split, however they chose to feed it."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...metrics.counts import Counts, tally
from ...metrics.curves import roc_auc
from ...metrics.inputs import Array
from . import values
from .estimators import (
    Model,
    find,
    first_scaler,
    pieces,
    require_classifier,
    require_fitted_on_train,
)
from .parts import SPAM_FEATURES, Part, Table, joined, loans
from .task import Mistake

ON_TRAIN = (
    "That is the result on the training rows. Measure on the test rows, which are new to the model."
)
ON_ALL = "That is the result on all the rows, with the training rows among them. Use the test rows alone."
ASSUMED = (
    " Your model was fitted on an array, so the check had to guess its columns. If you chose, "
    "reordered or scaled them, fit on the table itself, with any scaling in a pipeline."
)


@dataclass(frozen=True, eq=False)
class Results:
    """A model's output for some rows. With two classes True is positive, and `risk` is its probability."""

    truth: Array
    predicted: Array
    risk: Array

    @property
    def counts(self) -> Counts:
        return tally(self.truth, self.predicted)

    def counts_at(self, threshold: float) -> Counts:
        return tally(self.truth, self.risk >= threshold)

    @property
    def wrong_column(self) -> "Results":
        return Results(self.truth, self.predicted, 1 - self.risk)


@dataclass(frozen=True, eq=False)
class Run:
    """A model's results on each part, on all rows, and any doubt about how it was fed."""

    parts: list[Results]
    everything: Results
    doubt: str
    features: Callable[[Part], Any]  # a part as the model takes it
    columns: list[Any]

    @property
    def train(self) -> Results:
        return self.parts[0]

    @property
    def test(self) -> Results:
        return self.parts[-1]

    def expect(
        self,
        name: str,
        value: Any,
        measure: Callable[[Results], float],
        mistakes: Mapping[str, float],
        advice: str,
    ) -> float:
        """The measure on the test rows. It raises unless the learner's value is that."""
        right = measure(self.test)
        other_rows = {ON_TRAIN: measure(self.train), ON_ALL: measure(self.everything)}
        values.expect(name, value, right, {**mistakes, **other_rows}, advice + self.doubt)
        return right


def run_model(model: Model, name: str, parts: list[Part], *, needs_risk: bool = False) -> Run:
    """Raise unless the model is a classifier that learnt from the training part's features."""
    require_classifier(model, name)
    if not hasattr(model, "classes_"):
        raise Mistake(f"`{name}` has not been fitted. Call its `fit` with the training rows.")
    if needs_risk and not hasattr(model, "predict_proba"):
        raise Mistake(f"`{name}` has no `predict_proba`. Use a model that gives probabilities.")
    model, train, everything = deepcopy(model), parts[0], joined(parts)
    source = train.source
    if getattr(model, "n_features_in_", 0) == SPAM_FEATURES and source is loans():
        raise Mistake(f"`{name}` takes 57 features, as a spam filter does. Fit one on the loans.")
    if len(model.classes_) != len(np.unique(source.truth)):
        raise Mistake(
            f"`{name}` knows {len(model.classes_)} classes. Fit it with the column "
            f"`{source.target}` as the answers."
        )

    columns = _columns(model, name, train)
    scale = _scaling(model, train, columns)

    def features(part: Part) -> Any:
        return _as_fitted(model, scale(part.table[columns]))

    _refuse_leak(model, name, train, columns)
    predicted = model.predict(features(everything))
    risk = np.full(len(predicted), np.nan)
    if source.has_two_classes:
        place = _positive_column(model, features(train), train)
        classes = model.classes_[[1 - place, place]]
        predicted = predicted == classes[1]
        if needs_risk:
            risk = model.predict_proba(features(everything))[:, place]
    else:
        classes, predicted = model.classes_, predicted.astype(int)
    if name != "dummy":
        suspects = [*parts, everything]
        # A tuned model sets its own validation rows aside, so it may be given both parts.
        if len(parts) > 2 and find(model, "TunedThresholdClassifierCV") is None:
            suspects.append(joined(parts[:-1], "rest"))
        require_fitted_on_train(
            model, name, suspects, features, lambda p: classes[p.truth.astype(int)]
        )

    ends = np.cumsum([len(part.rows) for part in parts])[:-1]
    whole = (everything.truth, predicted, risk)
    each = zip(*(np.split(column, ends) for column in whole), strict=True)
    sure = hasattr(model, "feature_names_in_") or first_scaler(model) is not None
    doubt = "" if sure else ASSUMED
    return Run([Results(*part) for part in each], Results(*whole), doubt, features, columns)


def _as_fitted(model: Model, table: Table) -> Any:
    return table.copy() if hasattr(model, "feature_names_in_") else table.to_numpy(copy=True)


def _columns(model: Model, name: str, train: Part) -> list[Any]:
    """The columns that the model takes, in its order."""
    if hasattr(model, "feature_names_in_"):
        if missing := [c for c in model.feature_names_in_ if c not in train.table]:
            raise Mistake(f"`{name}` takes a column `{missing[0]}` that is not in `{train.name}`.")
        return list(model.feature_names_in_)
    features = [column for column in train.own_columns if column != train.source.target]
    width = getattr(model, "n_features_in_", len(features))
    if (scaler := first_scaler(model)) is not None and train.source.has_two_classes:
        numbers = train.table.select_dtypes(["number", "bool"]).astype(float)
        means, spreads = numbers.mean(), numbers.std()
        gaps = [((means - mean).abs() / spreads) for mean in scaler.mean_]
        if scaler.var_ is not None:
            gaps = [
                g + (1 - v**0.5 / spreads).abs() for g, v in zip(gaps, scaler.var_, strict=True)
            ]
        nearest = [gap.idxmin() for gap in gaps if gap.min() < 0.5]
        if len(set(nearest)) == width:
            return nearest
    for columns in (features, train.own_columns):
        if len(columns) == width:
            return columns
    if name == "dummy":
        return features
    raise Mistake(
        f"`{name}` was fitted on an array of {width} columns, and the check cannot tell which. "
        "Fit it on the table itself, whose columns have names."
    )


def _scaling(model: Model, train: Part, columns: list[Any]) -> Callable[[Table], Table]:
    """A model that learnt from standardised values is sure and wrong when it gets the raw ones."""
    from sklearn.preprocessing import StandardScaler

    raw = train.table[columns]
    alone = not any(hasattr(piece, "steps") for piece in pieces(model))
    if alone and hasattr(model, "predict_proba") and train.source.target not in columns:

        def log_loss(table: Table) -> float:
            probabilities = model.predict_proba(_as_fitted(model, table))
            truth = train.truth.astype(int)
            codings = [truth, 1 - truth] if train.source.has_two_classes else [truth]
            given = [probabilities[np.arange(len(truth)), coding] for coding in codings]
            return float(min(-np.log(each + 1e-15).mean() for each in given))

        scaler = StandardScaler().set_output(transform="pandas").fit(raw)
        if log_loss(raw) > 1 > log_loss(scaler.transform(raw)) and not hasattr(model, "theta_"):
            return lambda table: scaler.transform(table)
    return lambda table: table


def relies_on(model: Model, table: Table, column: Any) -> bool:
    """Whether the output depends on a column. A pipeline can take one and then drop it."""
    muddled = table.copy()
    muddled[column] = table[column].to_numpy()[::-1]
    method = getattr(model, "predict_proba", model.predict)
    return not np.array_equal(*(method(_as_fitted(model, each)) for each in (table, muddled)))


def _refuse_leak(model: Model, name: str, train: Part, columns: list[Any]) -> None:
    """A column that spells the answer in any way does harm only if the model really uses it."""
    table, classes = train.table[columns], len(np.unique(train.truth))
    for column, cells in table.items():
        spells_it = len(set(cells)) == len(set(zip(cells, train.truth, strict=True))) == classes
        if spells_it and relies_on(model, table, column):
            which = f"The column `{column}`" if isinstance(column, str) else "One column"
            raise Mistake(
                f"{which} holds the answer, and it is among the features of `{name}`. "
                "Nobody knows the answer for a new case, so leave it out."
            )


def _positive_column(model: Model, features: Any, train: Part) -> int:
    """Where the positive class is in `classes_`. If "bad" was recoded, it could be 0 or 1."""
    if train.source.positive in (classes := model.classes_.tolist()):
        return int(classes.index(train.source.positive))
    if hasattr(model, "class_prior_"):
        return int(model.class_prior_.argmin())
    if hasattr(model, "predict_proba"):
        second = model.predict_proba(features)[:, 1]
    else:
        second = (model.predict(features) == classes[1]).astype(float)
    if abs(second.mean() - 0.5) > 0.3:
        return int(second.mean() < 0.5)  # positives are rare
    return int(roc_auc(train.truth, second) > 0.5)
