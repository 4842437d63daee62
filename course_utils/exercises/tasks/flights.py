"""The verdicts on the four steps of the flights project."""

from typing import Any

import numpy as np

from ...metrics.counts import Counts
from ...metrics.curves import roc_auc
from .estimators import Model, require_classifier, unseeded
from .folds import Splits, expect_mean_auc, fold_scores, luck_of, mean_of_folds, read_folds
from .parts import Part, Table, flights, read_parts, read_split
from .results import Results, Run, relies_on, run_model
from .task import Mistake
from .values import agrees, expect

AT_BOOKING = ["month", "day_of_year", "weekday", "hour", "distance"]
KNOWN_TOO_LATE = {
    "departure_delay": "when the plane leaves",
    "air_time": "when the plane lands",
    "late": "when the plane arrives",
}
MISS_COST = 3  # a needless warning costs 1
THRESHOLD = 1 / (1 + MISS_COST)
WRONG_COLUMN = "That is what column 0 of `predict_proba` gives. Column 1 is for the late flights."


def _require_known_at_booking(model: Model, name: str, part: Part, columns: list[Any]) -> None:
    for column in columns:
        if column in AT_BOOKING or not relies_on(model, part.table[columns], column):
            continue
        if column in KNOWN_TOO_LATE:
            raise Mistake(
                f"`{name}` uses `{column}`. That becomes known only {KNOWN_TOO_LATE[column]}, "
                "and the warning must appear when the customer books. Ask of every column when "
                "it becomes known."
            )
        if part.table.groupby(AT_BOOKING)[column].nunique().max() > 1:
            raise Mistake(
                f"`{name}` uses `{column}`, which differs between flights that look the same at "
                "booking. Make a new column only from those that are known by then."
            )


def _require_fitted_on(train: Part, test: Part, model: Model, name: str, run: Run) -> None:
    """Each step has its own split, so a model is easily left over from the step before."""
    from sklearn.base import clone

    again = clone(model).fit(run.features(train), train.truth)
    risk = again.predict_proba(run.features(test))[:, 1]
    if unseeded(model):
        repeats = _auc(run.test) - roc_auc(test.truth, risk) < 0.08
    else:
        repeats = np.allclose(risk, run.test.risk, atol=1e-4)
    if not repeats:
        raise Mistake(
            f"`{name}` is not what fitting on `{train.name}` gives. Did it learn from other rows? "
            f"Call its `fit` again, with the features and the answers of `{train.name}` alone."
        )


def _run(model: Model, name: str, parts: list[Part]) -> Run:
    run = run_model(model, name, parts, needs_risk=True)
    _require_known_at_booking(model, name, parts[0], run.columns)
    _require_fitted_on(parts[0], parts[1], model, name, run)
    return run


def _auc(results: Results) -> float:
    return roc_auc(results.truth, results.risk)


def _expect_auc(run: Run, name: str, value: Any) -> float:
    mistakes = {
        WRONG_COLUMN: 1 - _auc(run.test),
        "That is the AUC of the labels from `predict`. Use the probabilities from "
        "`predict_proba`.": run.test.counts.balanced_accuracy,
        "That is the accuracy, not the AUC.": run.test.counts.accuracy,
    }
    advice = "Give `roc_auc_score` which test flights were late, and each one's probability of it."
    return run.expect(name, value, _auc, mistakes, advice)


def _split_by_time(new_train: Table, new_test: Table) -> list[Part]:
    train, test = read_parts(flights(), new_train=new_train, new_test=new_test)
    past, future = train.table["day_of_year"], test.table["day_of_year"]
    if shared := len(np.intersect1d(train.rows, test.rows)):
        raise Mistake(
            f"{shared:,} flights are in both `new_train` and `new_test`. Keep them apart."
        )
    # A cut at a row's number may fall inside a day, so one day may be on both sides.
    if (days := len(set(past) & set(future))) > 1:
        raise Mistake(
            f"{days} days have flights in both `new_train` and `new_test`. So the model has seen "
            "how those very days went. When a customer books, will it have seen that day?"
        )
    if past.max() > future.min():
        raise Mistake(
            "No day is shared, which is good. But some training flights come after some test "
            "flights, and in use the model can learn only from the past. Test on the last months."
        )
    if len(train.rows) < len(test.rows) / 2:
        raise Mistake(
            f"`new_train` has only {len(train.rows):,} flights, and `new_test` has "
            f"{len(test.rows):,}. Cut later, so that about two thirds are for training."
        )
    return [train, test]


def features(flight_model: Model, train: Table, test: Table, flight_auc: Any) -> str:
    run = _run(flight_model, "flight_model", read_split(flights(), train=train, test=test))
    auc = _expect_auc(run, "flight_auc", flight_auc)
    return f"Your model uses only what is known at booking. On this split its AUC is {auc:.3f}."


def split(flight_model: Model, new_train: Table, new_test: Table, new_auc: Any) -> str:
    parts = _split_by_time(new_train, new_test)
    auc = _expect_auc(_run(flight_model, "flight_model", parts), "new_auc", new_auc)
    first_day = parts[1].table["day_of_year"].min()
    return f"Your test begins on day {first_day}. On those later flights, the AUC is {auc:.3f}."


def _forward_folds(folds: Any, train: Part) -> Splits:
    from sklearn.model_selection import TimeSeriesSplit

    splits = read_folds(
        folds,
        train.truth,
        "`flight_folds` must be what you give as `cv=`, with no need of `groups=`, and each fold "
        "must be tested on flights that come after those that it trains on. Hint 2 names a tool.",
    )
    days = train.table["day_of_year"].to_numpy()
    if all(days[past].max() <= days[future].min() for past, future in splits):
        return splits
    if isinstance(folds, TimeSeriesSplit):
        raise Mistake(
            "`TimeSeriesSplit` goes by the order of the rows, and `new_train` is not in order of "
            'time. Sort it first, with `.sort_values("day_of_year")`.'
        )
    raise Mistake(
        "In `flight_folds`, a model trains on flights that come after some that it is tested on. "
        "That can favour the wrong model. `TimeSeriesSplit(5)`, from `sklearn.model_selection`, "
        "makes folds that are always tested on later rows."
    )


def _chosen_columns(chosen: Any, train: Part) -> list[str]:
    if isinstance(chosen, str) or not np.iterable(chosen) or not len(columns := list(chosen)):
        raise Mistake("`chosen_features` must be a list of the columns' names, in square brackets.")
    for column in columns:
        if not isinstance(column, str) or column not in train.table:
            raise Mistake(f"`chosen_features` holds {column!r}, which is no column of `new_train`.")
    return columns


def choice(
    chosen_model: Model,
    chosen_features: Any,
    new_train: Table,
    new_test: Table,
    flight_folds: Any,
    chosen_auc: Any,
) -> str:
    from sklearn.base import clone

    require_classifier(chosen_model, "chosen_model")
    train, test = _split_by_time(new_train, new_test)
    columns, given = (
        _chosen_columns(chosen_features, train),
        mean_of_folds(chosen_auc, "chosen_auc"),
    )
    splits, table = _forward_folds(flight_folds, train), train.table[columns]
    if agrees(given, getattr(chosen_model, "best_score_", np.inf)):  # a search, and its winner
        chosen_model = chosen_model.best_estimator_
    fitted = clone(chosen_model).fit(table, train.truth)
    _require_known_at_booking(fitted, "chosen_model", train, columns)

    scores = fold_scores(chosen_model, table, train.truth, splits)
    if np.isnan(scores["auc"]).any():
        raise Mistake("One fold has a single class, so it has no AUC. Use fewer folds, such as 5.")
    others = {}
    if hasattr(fitted, "predict_proba") and set(columns) <= set(test.table):
        on_test = roc_auc(test.truth, fitted.predict_proba(test.table[columns])[:, 1])
        others["That is the AUC on `new_test`, which must not help you to choose."] = on_test
    advice = (
        "Cross-validate `chosen_model` on `new_train[chosen_features]`, with `cv=flight_folds` "
        'and `scoring="roc_auc"`.'
    )
    expect_mean_auc("chosen_auc", given, scores, luck_of(chosen_model), others, advice)
    hours = train.table["hour"].to_numpy()
    by_hour = np.mean([roc_auc(train.truth[rows], hours[rows]) for _, rows in splits])
    nudge = " That is better, so try a simpler candidate." if by_hour > given + 0.01 else ""
    return (
        f"Over your {len(splits)} folds, your choice has a mean AUC of {given:.3f}. On the same "
        f"folds, simply ranking the flights by their hour has {by_hour:.3f}.{nudge}"
    )


def _cost(counts: Counts, fp_cost: float = 1, fn_cost: float = MISS_COST) -> float:
    """For each 100 flights."""
    return float(100 * counts.cost(fp_cost=fp_cost, fn_cost=fn_cost) / counts.total)


def _other_units(cost: float, rows: int) -> dict[str, float]:
    return {
        "That is the cost for one flight. Multiply by 100.": cost / 100,
        "That is the total. Divide by the number of test flights, and multiply by 100.": cost
        * rows
        / 100,
    }


def report(
    chosen_model: Model,
    new_train: Table,
    new_test: Table,
    final_auc: Any,
    warning_cost: Any,
    silent_cost: Any,
) -> str:
    run = _run(chosen_model, "chosen_model", _split_by_time(new_train, new_test))
    auc = _expect_auc(run, "final_auc", final_auc)
    counts, truth = run.test.counts_at(THRESHOLD), run.test.truth
    strictly_above = run.test.counts_at(np.nextafter(THRESHOLD, 1))
    mistakes = _other_units(_cost(counts), len(truth)) | {
        "The prices are swapped. A late flight with no warning costs 3.": _cost(
            counts, MISS_COST, 1
        ),
        "That counts every error as 1. A late flight with no warning costs 3.": _cost(counts, 1, 1),
        f"That is the cost of `predict`, whose threshold is 0.5. Use {THRESHOLD}.": _cost(
            run.test.counts
        ),
        f"That warns only above {THRESHOLD}. Warn at or above it.": _cost(strictly_above),
        WRONG_COLUMN: _cost(run.test.wrong_column.counts_at(THRESHOLD)),
    }
    advice = f"Warn at {THRESHOLD} or more. Count 1 for each needless warning and 3 for each miss."
    cost = run.expect(
        "warning_cost", warning_cost, lambda r: _cost(r.counts_at(THRESHOLD)), mistakes, advice
    )
    silent = 100 * MISS_COST * truth.mean()
    mistakes = _other_units(silent, len(truth)) | {
        "That counts each late flight as 1. With no warning, it costs 3.": 100 * truth.mean(),
        "That is the cost of warning about every flight.": 100 * (1 - truth.mean()),
        "That is the cost on the training flights.": 100 * MISS_COST * run.train.truth.mean(),
    }
    advice = "With no warnings, every late test flight is a miss, and there is no other error."
    expect("silent_cost", silent_cost, silent, mistakes, advice)
    return (
        f"On {len(truth):,} later flights the AUC is {auc:.3f}. The model flags "
        f"{counts.tp:,} of the {truth.sum():,} late flights, and {counts.fp:,} that were on "
        f"time. For each 100 flights that costs {cost:.1f}, and saying nothing costs {silent:.1f}."
    )
