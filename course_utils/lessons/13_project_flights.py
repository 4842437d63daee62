"""Lesson 13: the four steps of the flights project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import results
from ..checking.exercise import Refusal, Slip
from ..checking.lesson import Lesson
from ..checking.measures import Measure, expect, expect_auc, fits
from ..checking.probes import Probes
from ..checking.quizzes import Guess, Option, Question
from ..checking.splits import require_usual_sizes, trace
from ..checking.tasks import Subject, Task, try_model
from ..checking.topics import Frame, Topic
from ..checking.values import described
from ..metrics.inputs import Array

KNOWN_TOO_LATE = {"departure_delay": "when the plane leaves", "air_time": "when the plane lands"}


def _all_flights() -> Frame:
    import pandas as pd

    return pd.read_csv(cu.data_file("flights"))


def _colleagues_split() -> tuple[Frame, Frame]:
    from sklearn.model_selection import train_test_split

    flights = _all_flights()
    train, test = train_test_split(flights, test_size=0.3, stratify=flights["late"], random_state=0)
    return train, test


SHUFFLED = Topic(
    noun="flight",
    label="late",
    classes=(0, 1),
    split=_colleagues_split,
    dates=["month", "day_of_year"],
    categories=["month", "weekday", "hour"],
)
BY_TIME = replace(SHUFFLED, split=lambda: split_flights(_all_flights()))


def rank_flights(train: Frame, test: Frame) -> tuple[Array, float]:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.metrics import roc_auc_score

    at_booking = ["day_of_year", "weekday", "hour", "distance"]
    model = HistGradientBoostingClassifier(random_state=0)
    model.fit(train[at_booking], train["late"])
    risk = model.predict_proba(test[at_booking])[:, 1]
    auc = roc_auc_score(test["late"], risk)
    return risk, auc


def _too_late(found: str, column: str) -> Refusal:
    return Refusal(
        "known_too_late",
        f"{found} That becomes known only {KNOWN_TOO_LATE.get(column, 'when the plane arrives')}, and the "
        "warning must appear when the customer books. Ask of every column when it becomes known.",
    )


def _require_known_at_booking(probes: Probes) -> None:
    before = probes.made_up

    def depends_on(*columns: str) -> bool:
        test = before.test.assign(**{c: before.test[c].to_numpy()[::-1] for c in columns})
        return bool(probes.moved(before, probes.run("changed some columns", before.train, test)))

    if depends_on(*KNOWN_TOO_LATE):
        column = "departure_delay" if depends_on("departure_delay") else "air_time"
        raise _too_late(f"When I changed the test flights' `{column}`, your risks moved.", column)


def _try_rank(subject: Subject) -> str:
    probes = Probes(subject, SHUFFLED, results.scores, results.number)
    _require_known_at_booking(probes)
    return (
        f"On your colleague's split, the AUC is {expect_auc(probes, 'auc'):.3f}. When I changed "
        "the columns that nobody knows at booking, or the test labels, your risks stayed the same."
    )


def split_flights(flights: Frame) -> tuple[Frame, Frame]:
    new_train = flights[flights["month"] <= 8]
    new_test = flights[flights["month"] > 8]
    return new_train, new_test


def _try_split(subject: Subject) -> str:
    flights = _all_flights()
    train, test = trace(flights, subject.show(flights), subject.names, "flight")
    past, future = (flights["day_of_year"].to_numpy()[rows] for rows in (train, test))
    # A cut at a row's number may fall inside a day, so one day may be on both sides.
    if (days := len(set(past) & set(future))) > 1:
        raise Refusal(
            "days_on_both_sides",
            f"I traced each row, and {days} days have flights in both parts. So the model has seen "
            "how those very days went. When a customer books, will it have seen that day?",
        )
    if len(past) and len(future) and past.max() > future.min():
        raise Refusal(
            "trained_on_the_future",
            "I traced each row. No day is shared, which is good. But some training flights come after "
            "some test flights, and in use the model can learn only from the past.",
        )
    require_usual_sizes(
        train, test, len(flights), 0.2, 0.45, "Keep about a third for the test.", kept=0.75
    )  # a gap between the parts is sound
    return (
        f"I traced each row. Your test begins on day {future.min()}, and no training flight "
        "is later than that."
    )


def choose_for_flights(new_train: Frame) -> tuple[Any, list[str], Any, float]:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score

    trees = HistGradientBoostingClassifier(random_state=0)
    candidates = {
        "trees": (trees, ["day_of_year", "weekday", "hour", "distance"]),
        "trees, no date": (trees, ["weekday", "hour", "distance"]),
        "logistic, hour alone": (LogisticRegression(), ["hour"]),
    }
    folds = TimeSeriesSplit(n_splits=5)
    means = {}
    for name, (model, columns) in candidates.items():
        table, late = new_train[columns], new_train["late"]
        means[name] = cross_val_score(model, table, late, cv=folds, scoring="roc_auc").mean()
        print(f"{name}: {means[name]:.3f}")

    best = max(means, key=lambda name: means[name])
    model, columns = candidates[best]
    return model, columns, folds, means[best]


def _chosen_columns(chosen: Any, train: Frame) -> list[str]:
    if isinstance(chosen, str) or not np.iterable(chosen) or not (columns := list(chosen)):
        raise Refusal(
            "wrong_shape",
            f"`columns` must be a list of the columns' names, and it is {described(chosen)}.",
        )
    for column in columns:
        if not isinstance(column, str) or column not in train:
            raise Refusal(
                "unknown_column",
                f"`columns` holds {described(column)}, which is no column of `new_train`. Make any new "
                "feature inside the model, in a pipeline.",
            )
        if column in [*KNOWN_TOO_LATE, "late"]:
            raise _too_late(f"Your winner uses `{column}`.", column)
    return columns


def _forward_splits(folds: Any, train: Frame) -> list[tuple[Array, Array]]:
    from sklearn.model_selection import check_cv

    days = train["day_of_year"].to_numpy()
    try:
        splits = list(check_cv(folds, train["late"], classifier=True).split(train, train["late"]))
        looks_forward = [days[past].max() <= days[future].min() for past, future in splits]
    except (TypeError, ValueError, IndexError):
        looks_forward = []
    if not looks_forward:
        raise Refusal(
            "not_folds",
            "`folds` must be what you give as `cv=`, with no need of `groups=`. Each fold must be tested "
            "on flights that come after those that it trains on. Hint 2 names a tool.",
        )
    if not all(looks_forward):
        raise Refusal(
            "trained_on_the_future",
            "I followed your folds, and in one of them the model trains on flights that come after some "
            "that it is tested on. That can favour the wrong model. `TimeSeriesSplit(5)`, from "
            "`sklearn.model_selection`, makes folds that are always tested on later rows.",
        )
    return splits


def _require_its_own_auc(returned: Sequence[Any], train: Frame, when: str) -> float:
    """The model is cross-validated again. One with no seed, or rows in another order, differ a little."""
    from sklearn.model_selection import cross_validate

    model, columns, folds, auc = returned
    table, splits = train[_chosen_columns(columns, train)], _forward_splits(folds, train)
    given, winner = results.number("auc", auc), getattr(model, "best_estimator_", model)
    scoring = ["roc_auc", "accuracy"]
    scores = try_model(
        lambda: cross_validate(
            winner, table, train["late"], cv=splits, scoring=scoring, error_score="raise"
        ),
        "cross-validated it with your `columns` and your `folds`",
    )
    aucs = scores["test_roc_auc"]
    if abs(given - aucs.mean()) <= 0.015:
        return given
    found = (
        f"{when}, I cross-validated your `model` on your `folds`, and got "
        f"{aucs.mean():.3f}. You returned {given:.3f}."
    )
    if abs(given - scores["test_accuracy"].mean()) < 0.002:
        raise Refusal("other_metric", f'{found} That is the accuracy. Give `scoring="roc_auc"`.')
    if np.isclose(given, aucs, atol=0.0005).any():
        raise Refusal(
            "not_the_mean", f"{found} That is the AUC of one fold. Take the mean of them all."
        )
    raise Refusal(
        "number_does_not_fit",
        f"{found} Is that another candidate's result, or from other folds, or from the rows that the "
        "model was fitted on? Do not type it: return the mean AUC of this very model, columns and folds.",
    )


def _try_choice(subject: Subject) -> str:
    train, _ = BY_TIME.split()
    returned = subject.show(train)
    auc = _require_its_own_auc(returned, train, "On the real flights")

    def try_made_up(rows: Frame) -> None:
        """The pattern turns round in spring. Only folds that look forward are taken by surprise."""
        table = BY_TIME.made_up(rows.reset_index(drop=True))
        table = BY_TIME.labelled(table, BY_TIME.truth(table) == (table["month"] > 2).to_numpy())
        answer = subject.probe("gave it made-up flights", table)
        _require_its_own_auc(answer, table, "On made-up flights")

    try:
        try_made_up(train[::4])
    except Refusal:  # folds of a fixed size need all the rows
        try_made_up(train)
    late, hours, splits = (
        BY_TIME.truth(train),
        train["hour"].to_numpy(),
        _forward_splits(returned[2], train),
    )
    by_hour = np.mean([cu.roc_auc(late[rows], hours[rows]) for _, rows in splits])
    nudge = (
        " You may go on, but a simpler candidate would do better." if by_hour > auc + 0.01 else ""
    )
    return (
        f"Each of your {len(splits)} folds looks forward in time. On them, your choice has a mean AUC of "
        f"{auc:.3f}, and simply ranking the flights by their hour has {by_hour:.3f}.{nudge}"
    )


def price_warnings(new_train: Frame, new_test: Frame) -> tuple[Array, float, float, float]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    model = LogisticRegression().fit(new_train[["hour"]], new_train["late"])
    risk = model.predict_proba(new_test[["hour"]])[:, 1]
    auc = roc_auc_score(new_test["late"], risk)

    late, warned = new_test["late"] == 1, risk >= 0.25
    each_cost = 1 * (warned & ~late) + 3 * (~warned & late)
    warning_cost = 100 * each_cost.mean()
    silent_cost = 100 * 3 * late.mean()
    return risk, auc, warning_cost, silent_cost


def _cost(threshold: float, fp_cost: float = 1, fn_cost: float = 3) -> Measure:
    """For each 100 flights."""
    return lambda run: (
        100
        * run.counts(run["risk"] >= threshold).cost(fp_cost=fp_cost, fn_cost=fn_cost)
        / len(run.test)
    )


def _expect_cost(probes: Probes, name: str, threshold: float, advice: str, *slips: Slip) -> float:
    cost, miss = _cost(threshold), "A late flight with no warning costs 3."
    return expect(
        probes,
        name,
        cost,
        advice,
        Slip(
            "wrong_unit",
            "That is the cost for one flight. Multiply by 100.",
            lambda run: cost(run) / 100,
        ),
        Slip(
            "wrong_unit",
            "That is the total. Divide by the number of test flights, and multiply by 100.",
            lambda run: cost(run) * len(run.test) / 100,
        ),
        Slip("errors_not_priced", f"That counts every error as 1. {miss}", _cost(threshold, 1, 1)),
        Slip("costs_swapped", f"The prices are swapped. {miss}", _cost(threshold, 3, 1)),
        *slips,
    )


def _try_price(subject: Subject) -> str:
    probes = Probes(subject, BY_TIME, results.probabilities, *[results.number] * 3)
    _require_known_at_booking(probes)
    auc = expect_auc(probes, "auc")
    above = 0.25 + 1e-12  # since `>` will do for `>=`
    cost = _expect_cost(
        probes,
        "warning_cost",
        above if fits(probes, "warning_cost", _cost(above)) else 0.25,
        "Warn at 0.25 or more. Count 1 for each needless warning and 3 for each miss.",
        Slip(
            "threshold_not_used",
            "That is the cost of `predict`, whose threshold is 0.5. Use 0.25.",
            _cost(0.5),
        ),
    )
    silent = _expect_cost(
        probes,
        "silent_cost",
        np.inf,
        "With no warnings, every late test flight is a miss, and there is no other error.",
        Slip("other_baseline", "That is the cost of warning about every flight.", _cost(0)),
    )
    real = probes.real
    counts = real.counts(real["risk"] >= 0.25)
    return (
        f"On {len(real.test):,} later flights the AUC is {auc:.3f}. The model flags {counts.tp:,} of the "
        f"{real.truth.sum():,} late flights, and {counts.fp:,} that were on time. For each 100 flights "
        f"that costs {cost:.1f}, and saying nothing costs {silent:.1f}.\n{probes.finding}"
    )


EXERCISES = [
    Task(
        solution=rank_flights,
        returns="risk, auc",
        experiment=_try_rank,
        hints=[
            "Imagine a customer who books today, for a flight in six weeks. Could you fill in "
            "every one of the model's columns for that flight?",
            "Two of your colleague's columns are measured on the day of the flight. Copy their "
            "code into your function, from the list of columns on, and leave those two out.",
            'Fit and predict with `at_booking = ["day_of_year", "weekday", "hour", "distance"]`.',
        ],
        why="A model can use only what exists at the moment when it must predict.",
    ),
    Task(
        solution=split_flights,
        returns="new_train, new_test",
        experiment=_try_split,
        hints=[
            "In use, the model is asked about days that have not happened yet. In your "
            "colleague's test, which days did the training flights come from?",
            "Do not shuffle. Train on the earlier months and test on the later ones.",
            'Start with `new_train = flights[flights["month"] <= 8]`. The other rows are `new_test`.',
        ],
        why="A model now learns from the past and is tested on the future, as it will be in use.",
    ),
    Task(
        solution=choose_for_flights,
        returns="model, columns, folds, auc",
        experiment=_try_choice,
        hints=[
            "Each fold is a small train-test split. Do ordinary folds have the fault that you "
            "mended in step 2? And which column is likely to mean the same in every month?",
            "`TimeSeriesSplit`, from `sklearn.model_selection`, always tests on rows that come "
            "after the training rows. Try the trees with fewer columns, and a logistic regression.",
            "With `folds = TimeSeriesSplit(n_splits=5)`, a candidate's result is "
            '`cross_val_score(model, new_train[columns], new_train["late"], cv=folds, '
            'scoring="roc_auc").mean()`.',
        ],
        why="Folds choose a model for the future only if they too are tested on the future.",
    ),
    Task(
        solution=price_warnings,
        returns="risk, auc, warning_cost, silent_cost",
        experiment=_try_price,
        hints=[
            "Which two kinds of error can a warning system make? Which of them is left when it "
            "never warns?",
            "Fit the model on `new_train`, and take column 1 of `predict_proba` for `new_test`. "
            "Compare it with 0.25, and count the false positives and the false negatives.",
            "With those counts, `warning_cost = 100 * (1 * fp + 3 * fn) / len(new_test)`. With no "
            "warnings, `fp` is 0 and `fn` is the number of late flights.",
        ],
        why="An AUC does not say whether a model is worth using. Its cost beside a baseline does.",
    ),
]

WARM_UP = [
    Question(
        "A model gives honest probabilities. A miss costs 4, and a false alarm costs 1. Which "
        "threshold is cheapest?",
        Option("0.2", "Flag when 4 × p is at least 1 × (1 − p). That holds from p = 1/5.", True),
        Option("0.5", "That is cheapest only when the two errors cost the same."),
        Option("0.8", "That would suit an expensive false alarm. Here the miss is expensive."),
        reread="08_calibration#A threshold with no search",
    ),
    Question(
        "You try eight models, and will report on the best. Which cases should pick it?",
        Option(
            "The test cases, as they are new to all eight",
            "The winner would be partly lucky on those cases, so its result would be too good.",
        ),
        Option(
            "The cases on which all eight were fitted",
            "That would pick the model that memorises best.",
        ),
        Option(
            "Held-out folds of the training cases",
            "Cross-validation chooses, and the test cases stay new for the report.",
            True,
        ),
        reread="11_find_the_flaw#Back to the contest",
    ),
]

GUESSES = [
    Guess("worst_day", "about 40%", "about 60%", "about 80%", right="about 80%"),
]

LESSON = Lesson(
    part="Part III: on your own",
    question="Is your colleague's model ready?",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
)
