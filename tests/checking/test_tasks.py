"""Each task's solution, with one thing changed. tools/task_trial.py has answers by other hands."""

import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest

import course_utils as cu
from contents import ROOT
from course_utils.checking.tasks import Task
from course_utils.lessons import EXERCISES
from task_trial import as_a_cell, notebook_variables

TASKS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Task)]
IMPORTS = """
from scipy.stats import mannwhitneyu
from sklearn.compose import make_column_transformer
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.ensemble import RandomForestClassifier as Forest
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import *
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, QuantileTransformer, StandardScaler
"""
PREDICT = """
def predict_loans(train, test):
    X, new = train.drop(columns="outcome"), test.drop(columns="outcome")
    y, truth = train["outcome"], test["outcome"]
    model = cu.make_filter()
    # first
    model.fit(X, y)
    predicted = model.predict(new)
    return predicted, np.mean(predicted == truth)
"""
PROMISE = """
def make_promise(table):
    X, y, model = table.filter(like="sound"), table["vowel"], KNeighborsClassifier()
    scores = cross_val_score(model, X, y, groups=table["speaker"], cv=GroupKFold(5))
    return model.fit(X, y), scores.mean()
"""
COMPARE = """
def compare_loans(loans, folds):
    X, y, model = loans.drop(columns="outcome"), loans["outcome"] == "bad", cu.make_filter()
    # first
    def auc(table):
        return cross_val_score(model, table, y, cv=folds, scoring="roc_auc").mean()
    return auc(X), auc(loans[["interest_rate"]])
"""
SIMPLER = {"predict_loans": PREDICT, "make_promise": PROMISE, "compare_loans": COMPARE}
POOLED = """def auc(table):
        risk = cross_val_predict(model, table, y, cv=folds, method="predict_proba")[:, 1]
        return roc_auc_score(y, risk)
    return auc(X), auc(loans[["interest_rate"]])"""
ONE_LOOP = """found = [
        (roc_auc_score(y.iloc[b], model.fit(X.iloc[a], y.iloc[a]).decision_function(X.iloc[b])),
         roc_auc_score(y.iloc[b], X["interest_rate"].iloc[b]))
        for a, b in folds.split(X, y)
    ]
    return tuple(np.mean(found, axis=0))"""
OF_DECISIONS = """model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    return tuple(roc_auc_score(y, cross_val_predict(model, t, y, cv=folds)) for t in (X, X[["interest_rate"]]))"""
MOST_FLAGGED = """predicted = 1 * (model.fit(X, y).predict_proba(new)[:, 0] > 0.025)
    return predicted, np.mean(predicted == (truth == "bad"))"""
BY_P_VALUE = """both = pd.concat([train, test]); is_bad = both["outcome"] == "bad"
    kept = [c for c in X if mannwhitneyu(both[c][is_bad], both[c][~is_bad]).pvalue < 0.05]
    X, new, model = X[kept], new[kept], Forest(5)"""
MORE_FROM_OUTSIDE = """more = pd.concat([train, loans[loans["outcome"] == "bad"]])
    X, y = more[X.columns], more["outcome"]"""
DROPS_SPEAKER = """drop(columns="vowel"), table["vowel"], make_pipeline(
        make_column_transformer(("drop", ["speaker"]), remainder="passthrough"), KNeighborsClassifier())"""
OVERSAMPLED = """both = pd.concat([train, test])
    both = pd.concat([both, both[both["outcome"] == "bad"].sample(4000, replace=True)])
    X, y, model = both[X.columns], both["outcome"], Forest(5)"""
BEST_SEED = """forests = [Forest(3, random_state=seed).fit(X, y) for seed in range(4)]
    model = max(forests, key=lambda forest: forest.score(new, truth))"""
FEATURES_FIRST = """both = pd.concat([train, test])
    kept = SelectKBest(k=3).fit(both[X.columns], both["outcome"]).get_feature_names_out()
    X, new = X[kept], new[kept]"""
BY_HAND = """scaler, model = MinMaxScaler().fit({}), LogisticRegression()
    X, new, y = scaler.transform(X), scaler.transform(new), y.to_numpy()"""
CHOICE = "cu.best_threshold(is_bad, scores, fp_cost=1, fn_cost=miss_cost)"
ON_A_GRID = """min(np.arange(1, 100) / 100, key=lambda t: cu.counts_at(
        test["outcome"] == "bad", model.predict_proba(test[features])[:, 0], t
    ).cost(fp_cost=1, fn_cost=miss_cost))"""


@pytest.fixture(autouse=True)
def no_figure_is_left():
    yield
    plt.close("all")


def judged(task, old="", new="", names=None):
    code = SIMPLER.get(task, EXERCISES[task].code)
    assert old in code
    cell = as_a_cell(IMPORTS + code.replace(old, new), names or notebook_variables(task))
    return cu.check(task, cell[task])


def brief(value):
    return str(value)[:24]


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        ("split_loans", "random_state=0", "random_state=123"),
        ("predict_loans", "# first", BY_HAND.format("X")),
        ("predict_loans", "cu.make_filter()", "Forest(5)"),  # with no seed
        ("predict_loans", "# first", 'y, truth = y == "bad", truth == "bad"'),
        ("predict_loans", "# first", 'y, truth = 1 * (y == "good"), 1 * (truth == "good")'),
        ("predict_loans", "np.mean(predicted == truth)", "round(model.score(new, truth), 3)"),
        ("predict_loans", "# first", "print(len(loans))"),
        (
            "count_loans",
            "caught = matrix[1, 1]",
            "matrix = matrix[::-1, ::-1]; caught = matrix[0, 0]",
        ),
        (
            "rank_loans",
            "model.predict_proba(test[features])[:, 0]",
            "-model.decision_function(test[features])",
        ),
        (
            "decide_loans",
            "    risk =",
            '    model.fit(train[features], train["outcome"])\n    risk =',
        ),
        ("decide_loans", CHOICE, "1 / (1 + miss_cost)"),
        ("bootstrap_loans", "np.random.RandomState(0)", "np.random.default_rng(5)"),
        ("rank_flights", "[at_booking]", "[at_booking].to_numpy()"),
        ("split_flights", "8]", "7]"),
        ("predict_loans", "# first", MOST_FLAGGED),
        (
            "measure_loans",
            'f1_score(test["outcome"], predicted, pos_label="bad")',
            "2 * precision * recall / (precision + recall)",
        ),
        ("compare_loans", "# first", POOLED),
        ("compare_loans", "# first", ONE_LOOP),
        ("compare_loans", "cu.make_filter()", "Forest(5)"),
        ("split_flights", "<= 8", "<= 6"),  # with a gap
        ("choose_for_flights", "n_splits=5", "n_splits=2, gap=1600"),
        ("make_promise", "KNeighborsClassifier()", "QDA()"),
        (
            "make_promise",
            'filter(like="sound"), table["vowel"], KNeighborsClassifier()',
            DROPS_SPEAKER,
        ),
        ("make_promise", "", ""),
        ("make_promise", "KNeighborsClassifier()", "cu.make_filter()"),
    ],
    ids=brief,
)
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.thorough
def test_another_sound_route_passes(task, old, new):
    feedback = judged(task, old, new)
    assert feedback.passed and feedback.mistake is None, feedback


@pytest.mark.parametrize(
    ("task", "old", "new", "mistake"),
    [
        ("split_loans", 'stratify=loans["outcome"], ', "", "not_stratified"),
        ("split_loans", ", random_state=0", "", "no_seed"),
        ("split_loans", "return train, test", "return loans, test", "rows_on_both_sides"),
        ("split_loans", "return train, test", "return test, train", "parts_swapped"),
        ("predict_loans", "# first", OVERSAMPLED, "test_labels_used"),
        ("predict_loans", "# first", BEST_SEED, "test_labels_used"),
        ("predict_loans", "# first", FEATURES_FIRST, "test_labels_used"),
        ("predict_loans", "# first", BY_HAND.format("pd.concat([X, new])"), "test_rows_used"),
        ("predict_loans", "fit(X, y)", 'fit(loans[X.columns], loans["outcome"])', "outside_data"),
        ("predict_loans", "# first", MORE_FROM_OUTSIDE, "outside_data"),
        ("predict_loans", "# first", BY_P_VALUE, "test_labels_used"),
        ("compare_loans", "# first", OF_DECISIONS, "auc_of_labels"),
        ("compare_loans", '"roc_auc"', '"average_precision"', "other_metric"),
        (
            "compare_loans",
            "# first",
            "X = QuantileTransformer(n_quantiles=99).fit_transform(X)",
            "test_rows_used",
        ),
        (
            "compare_loans",
            "# first",
            f"X, model = MinMaxScaler().fit_transform(X), LogisticRegression()\n    {POOLED}",
            "test_rows_used",
        ),
        (
            "compare_loans",
            "# first",
            'X["share"] = y.groupby(X["income"]).transform("mean")',
            "test_rows_used",
        ),
        ("make_promise", "scores.mean()", "scores.min() - 0.1", "unluckiest_speakers"),
        ("predict_loans", "np.mean(predicted == truth)", "0.947", "typed_number"),
        (
            "predict_loans",
            "np.mean(predicted == truth)",
            "model.score(X, y)",
            "not_measured_on_test",
        ),
        ("predict_loans", "np.mean(", "100 * np.mean(", "percentage"),
        ("predict_loans", "model.predict(new)", 'np.full(len(new), "good")', "learnt_nothing"),
        (
            "predict_loans",
            "model.predict(new)",
            "np.random.default_rng().permutation(y)[: len(new)]",
            "no_seed",
        ),
        ("predict_loans", "return predicted, ", "return ", "wrong_shape"),
        ("count_loans", "matrix[1, 1]", "1", "typed_number"),
        (
            "count_loans",
            'test["outcome"], predicted',
            'predicted, test["outcome"]',
            "truth_and_prediction_swapped",
        ),
        ("measure_loans", 'pos_label="bad"', 'pos_label="good"', "wrong_class"),
        (
            "baseline_loans",
            "dummy.score(test[features], test[",
            "dummy.score(train[features], train[",
            "not_measured_on_test",
        ),
        ("rank_loans", "[:, 0]", "[:, 1]", "wrong_class"),
        ("rank_loans", "auc_score(is_bad, risk)", "auc_score(is_bad, risk > 0.5)", "auc_of_labels"),
        ("decide_loans", CHOICE, ON_A_GRID, "chosen_on_test"),
        ("decide_loans", CHOICE, "0.09", "cost_ignored"),
        (
            "decide_loans",
            "fp_cost=1, fn_cost=miss_cost",
            "fp_cost=miss_cost, fn_cost=1",
            "costs_swapped",
        ),
        ("decide_loans", "fitting[", "train[", "chosen_on_training_rows"),
        ("decide_loans", "miss_cost * counts", "10 * counts", "typed_price"),
        ("find_worst_digit", "recall_score", "precision_score", "other_metric"),
        ("calibrate_loans", 'class_weight="balanced"', "", "not_weighted"),
        ("bootstrap_loans", "[2.5, 97.5]", "[5, 95]", "wrong_level"),
        ("bootstrap_loans", "size=len(saved)", "size=1000", "resample_size"),
        ("compare_loans", "cv=folds", "cv=5", "other_folds"),
        ("rank_flights", '"distance"]', '"distance", "air_time"]', "known_too_late"),
        ("split_flights", 'flights["month"]', 'flights["hour"]', "days_on_both_sides"),
        ("choose_for_flights", "TimeSeriesSplit(n_splits=5)", "KFold(2)", "trained_on_the_future"),
        ("price_warnings", "risk >= 0.25", "risk >= 0.5", "threshold_not_used"),
        ("make_promise", "GroupKFold(5)", "KFold(5, shuffle=True)", "speakers_on_both_sides"),
        ("make_promise", "scores.mean()", "0.55", "typed_number"),
        ("make_promise", "scores.mean()", "scores.max()", "luckiest_speakers"),
        ("make_promise", "scores.mean()", "scores.mean() / 3", "promise_too_low"),
        ("make_promise", 'filter(like="sound")', 'drop(columns="vowel")', "speaker_as_feature"),
    ],
    ids=brief,
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_flaw_is_refused_by_name(task, old, new, mistake):
    feedback = judged(task, old, new)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake), feedback


@pytest.mark.parametrize("seed", range(1, 6))
@pytest.mark.thorough
def test_a_threshold_from_the_test_set_is_caught_whatever_the_seed(seed):
    code = EXERCISES["decide_loans"].code.replace(CHOICE, ON_A_GRID).replace("e=0)", f"e={seed})")
    answer = as_a_cell(code, notebook_variables("decide_loans"))["decide_loans"]
    assert cu.check("decide_loans", answer).mistake == "chosen_on_test"


@pytest.mark.parametrize(
    ("old", "new", "mistake", "words"),
    [
        ("fit(X, y)", "fit(train, y)", "text_among_features", "`train` was a table of 6,899 rows"),
        (
            "np.mean(predicted == truth)",
            "precision_score(truth, predicted)",
            "positive_class_not_named",
            "pos_label=",
        ),
        (
            "np.mean(predicted == truth)",
            "roc_auc_score(truth, model.predict_proba(new))",
            "table_for_column",
            "[:, 0]",
        ),
        (
            "np.mean(predicted == truth)",
            "accuracy_score(y, predicted)",
            "rows_differ",
            "`y` was 6,899 values",
        ),
        ('train["outcome"]', 'train["Outcome"]', "misspelt_name", "Did you mean `outcome`?"),
        ("model.predict(", "model.predcit(", "misspelt_name", "Did you mean `predict`?"),
        ("cu.make_filter()", "SVC()", "not_imported", "from sklearn.svm import SVC"),
        (
            'train.drop(columns="outcome")',
            'train.drop("outcome")',
            "drop_needs_columns",
            "columns=",
        ),
        (
            'train.drop(columns="outcome")',
            'train.drop(columns="target")',
            "unknown_column",
            ".columns",
        ),
        ("model.fit(X, y)", "pass", "not_fitted", "`.fit` first"),
        ("fit(X, y)", 'fit(X["months"], y)', "column_for_table", "two pairs"),
        ("predict(new)", "predict(test)", "columns_differ", "same columns"),
        ("# first", "X[:, 0]", "table_needs_iloc", ".iloc"),
        ("# first", "confusion_matrix(y, y, labels=['ham'])", "unknown_label", ".unique()"),
        ("# first", "from sklearn.metrics import plot_roc_curve", "not_in_library", "old version"),
        ("# first", "cross_val_score(model, train, y)", "text_among_features", "words"),
        ("# first", 'train.columns.drop("target")', "unknown_column", ".columns"),
        ("# first", "accuracy_score(loans.outcome, y)", "outside_data", "`loans`, from outside"),
        ("# first", 'cu.precision(y, y, pos_label="bad")', "unknown_option", "`positive=`"),
        ("# first", "GroupKFold(5, groups=y)", "groups_misplaced", "`cross_val_score`"),
        ("# first", 'cross_val_score(model, X, y, scoring="auc")', "unknown_value", '"roc_auc"'),
        ("# first", 'recall_score(y, y, average="None")', "unknown_value", "no quotes"),
        ("# first", "RocCurveDisplay(y, y)", "display_from_predictions", ".from_predictions"),
        ("# first", "f1_score = f1_score(y, y)", "function_hidden", "another name"),
        ("# first", "while True: print(1)", "endless_loop", "never ends"),
    ],
    ids=brief,
)
def test_a_crash_is_told_in_a_few_lines_with_the_learners_own(old, new, mistake, words):
    feedback = judged("predict_loans", old, new)
    assert (feedback.status, feedback.mistake) == ("crashed", mistake), feedback
    assert words in feedback.message and "site-packages" not in feedback.message
    assert len(feedback.message.splitlines()) <= 5 and len(feedback.message) < 800
    assert (new if new != "pass" else "model.predict(new)") in feedback.message


@pytest.mark.parametrize("task", TASKS)
def test_no_nonsense_passes_a_task_or_is_blamed_on_the_course(task):
    count = len(EXERCISES[task].returns.split(", "))
    values = [0.5, "x", None, np.eye(2), [], object(), np.nan]
    answers = [lambda *_, value=value: (value,) * count for value in values]
    for answer in [*answers, (1, 2), lambda: 1, lambda *_: sys.exit()]:
        assert cu.check(task, answer).status in ("wrong", "crashed")
    assert cu.check(task, lambda *_: (...,) * count).status == "not attempted"


def test_the_learner_sees_one_call_and_keeps_their_variables_files_and_seed(
    capsys, namespace, tmp_path
):
    names = notebook_variables("predict_loans") | {"calls": [], "plt": plt}
    before = names["train"].copy()
    (tmp_path / "mine").mkdir()
    np.random.seed(7)
    state = np.random.get_state()[1].copy()
    body = """print("rows:", len(test)); plt.plot([1, 2]); calls.append(1)
    test.to_csv("mine/test.csv"); train["outcome"] = "good" """
    assert judged(
        "predict_loans", "predicted = model", f"{body}\n    predicted = model", names
    ).passed
    assert capsys.readouterr().out == "rows: 2958\n" and names["calls"] == [1]
    assert len(plt.get_fignums()) == len(plt.gca().lines) == 1
    assert (tmp_path / "mine/test.csv").read_text("utf-8") == names["test"].to_csv(
        lineterminator="\n"
    )
    assert names["train"].equals(before) and (np.random.get_state()[1] == state).all()


def test_a_bug_in_an_experiment_is_reported_as_ours(monkeypatch):
    monkeypatch.setattr("course_utils.checking.topics.Topic.made_up", lambda *_: [][0])
    feedback = judged("predict_loans")
    assert feedback.status == "unchecked" and "says nothing about your answer" in feedback.message


def test_the_trial_counts_and_shows_an_answer_that_is_misjudged(tmp_path):
    entry = "[[answer]]\ntask = 'predict_loans'\nsound = {}\nnote = 'mine'\ncode = '''{}'''\n"
    (file := tmp_path / "a.toml").write_text(
        "".join(entry.format(s, PREDICT) for s in ("true", "false"))
    )
    said = subprocess.check_output([sys.executable, ROOT / "tools/task_trial.py", file], text=True)
    assert said.count("MISJUDGED") == 1 and "Sound: 1 of 1 pass\nFlawed: 1 of 1 pass" in said
