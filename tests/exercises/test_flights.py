"""Answers to the flights project, made by running a solution with a learner's edits to it."""

# ruff: noqa: E501  (the tables give each answer one line)

import warnings

import pytest

import course_utils as cu
from course_utils.exercises.catalogue import EXERCISES

TOOLS = """
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
"""


def check(step, edits):
    """An edit replaces a text; the edit of "END" adds lines to the cell."""
    task = EXERCISES[f"flights_{step}"]
    code = task.code.replace(TREES, "HistGradientBoostingClassifier(max_iter=30, random_state=0)")
    code += "\nEND"
    for old, new in edits.items():
        assert old in code, old
        code = code.replace(old, new)
    variables = {"cu": cu}
    with warnings.catch_warnings(action="ignore"):
        exec(TOOLS + code.removesuffix("END"), variables)
    return task.check(tuple(variables[name] for name in task.names))


TREES = "HistGradientBoostingClassifier(random_state=0)"
MODEL = "HistGradientBoostingClassifier(max_iter=30, random_state=0)"
LINEAR = {MODEL: "make_pipeline(StandardScaler(), LogisticRegression())"}
UNSEEDED = {"max_iter=30, random_state=0": "max_iter=100"}
PAST, FUTURE = 'flights[flights["month"] <= 8]', 'flights[flights["month"] > 8]'
READ = 'cu.data_file("flights"))'
FOLDS = "TimeSeriesSplit(n_splits=5)"
ONE_CANDIDATE = {"candidates.items()": "list(candidates.items())[2:]"}
STALE = {'fit(new_train[at_booking], new_train["late"])': 'fit((old := flights.sample(14_000, random_state=0))[at_booking], old["late"])'}  # fmt: skip


def with_column(name, formula="0"):
    made = "" if formula == "0" else f"\nflights[{name!r}] = {formula}"
    return {'"distance"]': f'"distance", {name!r}]', READ: READ + made}


# fmt: off
SOUND = {
    "no seed": ("features", UNSEEDED),
    "arrays": ("features", LINEAR | {"[at_booking]": "[at_booking].to_numpy()"}),
    "a column of its own": ("features", with_column("evening", 'flights["hour"] >= 17')),
    "a pipeline drops the rest": ("features", {'["day_of_year", "weekday", "hour", "distance"]': 'flights.columns.drop("late")', MODEL: 'make_pipeline(make_column_transformer(("passthrough", ["hour"])), LogisticRegression())'}),
    "no seed, by time": ("split", UNSEEDED),
    "a forest": ("split", {MODEL: "RandomForestClassifier(10, max_depth=6)"}),
    "cut at a row": ("split", {PAST: "flights[:14_000]", FUTURE: "flights[14_000:].reset_index(drop=True)"}),
    "half a year, with a gap": ("split", {"<= 8": "<= 5", "> 8": "> 6"}),
    "three folds": ("choice", {"n_splits=5": "3, gap=100"}),
    "folds by month": ("choice", ONE_CANDIDATE | {FOLDS: '[(new_train.index[new_train.month < m], new_train.index[new_train.month == m]) for m in (6, 7, 8)]'}),
    "a worse model": ("choice", {"max(means": "min(means"}),
    "a search": ("choice", ONE_CANDIDATE | {"END": 'chosen_model = GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": [1, 3]}, cv=flight_folds, scoring="roc_auc").fit(new_train[["hour"]], new_train["late"])\nchosen_auc = chosen_model.best_score_'}),
    "rounded": ("report", {"END": "warning_cost, silent_cost = round(warning_cost, 1), round(silent_cost)"}),
    "a tree": ("report", {"LogisticRegression()": "DecisionTreeClassifier(max_depth=3)", '["hour"]': '["hour", "weekday"]'}),
}
MISTAKES = [
    ("features", with_column("departure_delay"), "only when the plane leaves"),
    ("features", with_column("air_time"), "only when the plane lands"),
    ("features", with_column("late"), "holds the answer"),
    ("features", with_column("left_late", 'flights["departure_delay"] > 0'), "look the same at booking"),
    ("features", {"[:, 1]": "[:, 0]"}, "column 0"),
    ("features", {"predict_proba(test[at_booking])[:, 1]": "predict(test[at_booking])"}, "labels from `predict`"),
    ("split", {PAST: "flights[::2]", FUTURE: "flights[1::2]"}, "365 days have flights in both"),
    ("split", {"<= 8": "> 4", "> 8": "<= 4"}, "only from the past"),
    ("split", {"> 8": ">= 8"}, "Keep them apart"),
    ("split", {"<= 8": "<= 2", "> 8": "> 2"}, "Cut later"),
    ("split", STALE, "Call its `fit` again"),
    ("split", STALE | LINEAR, "Did it learn from other rows?"),
    ("split", STALE | UNSEEDED, "not what fitting on `new_train` gives"),
    ("choice", ONE_CANDIDATE | {FOLDS: "5"}, "`TimeSeriesSplit(5)`"),
    ("choice", ONE_CANDIDATE | {FOLDS: "KFold(5, shuffle=True, random_state=0)"}, "favour the wrong model"),
    ("choice", ONE_CANDIDATE | {PAST: PAST + ".sample(frac=1, random_state=0)"}, "Sort it first"),
    ("choice", ONE_CANDIDATE | {', scoring="roc_auc"': ""}, "That is the accuracy"),
    ("choice", ONE_CANDIDATE | {'["hour"]': '["hour", "air_time"]'}, "`chosen_model` uses `air_time`"),
    ("choice", ONE_CANDIDATE | {"END": 'chosen_features = "hour"'}, "square brackets"),
    ("choice", ONE_CANDIDATE | {"END": "chosen_auc = 0.611"}, "must not help you to choose"),
    ("report", {">= 0.25": ">= 0.5"}, "threshold is 0.5"),
    ("report", {"1 * (warned": "3 * (warned", "3 * (~warned": "1 * (~warned"}, "swapped"),
    ("report", {"100 * with_warnings.mean()": "with_warnings.sum()"}, "That is the total"),
    ("report", {"100 * with_none": "with_none"}, "for one flight"),
    ("report", {"3 * late": "1 * late"}, "each late flight as 1"),
]
# fmt: on


@pytest.mark.parametrize("label", SOUND)
def test_a_sound_route_passes(label):
    assert (feedback := check(*SOUND[label])).passed, feedback


def test_a_fairly_tested_but_poor_choice_passes_and_is_told_of_the_simple_rule():
    trees = check("choice", {"candidates.items()": "list(candidates.items())[:1]"})
    assert trees.passed and "try a simpler" in trees.message
    assert "try a simpler" not in check("choice", ONE_CANDIDATE).message


@pytest.mark.parametrize(("step", "edits", "words"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_named_and_no_other(step, edits, words):
    feedback = check(step, edits)
    assert feedback.status == "wrong" and words in feedback.message, feedback
    assert "One of these" not in feedback.message
