"""Answers to the "Your turn" tasks, made by running a solution with a learner's edits to it."""

# ruff: noqa: E501  (the tables give each answer one line)

import ast
import pickle
import re
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import course_utils as cu
from course_utils.exercises.tasks import TASKS

TASK = {task.id.split("_", 1)[1]: task for task in TASKS}
every_task = pytest.mark.parametrize("name", TASK)
TOOLS = """
import numpy as np
from scipy import stats
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.compose import make_column_transformer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import accuracy_score, make_scorer, precision_score
from sklearn.model_selection import GridSearchCV, KFold, TunedThresholdClassifierCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
"""


def run(name, edits=None, seed=0):
    """The cell's variables. An edit replaces a text; the edit of "END" adds lines to the cell."""
    code = TASK[name].code.replace("RocCurveDisplay.from_predictions(is_bad, risk)", "") + "\nEND"
    for old, new in (edits or {}).items():
        assert old in code, old
        code = code.replace(old, new)
    variables = {"cu": cu}
    with warnings.catch_warnings(action="ignore"):
        code = re.sub(r"random_state=[04]\b", f"random_state={seed}", code.removesuffix("END"))
        exec(TOOLS + code, variables)
    return variables


def check(name, variables):
    return TASK[name].check(tuple(variables[each] for each in TASK[name].names))


MODEL = "make_pipeline(StandardScaler(), LogisticRegression())"
FIT = 'loan_model.fit(train[features], train["outcome"])'
FEATURES = 'loans.columns.drop("outcome")'
SCORE = 'loan_model.score(test[features], test["outcome"])'
MATRIX = 'confusion_matrix(test["outcome"], predicted, labels=["good", "bad"])'
CHOICE = "cutoffs[validation_costs.index(min(validation_costs))]"
ENDS = "np.percentile(savings, [2.5, 97.5])"
FOLDS = "StratifiedKFold(n_splits=5, shuffle=True, random_state=0)"
REPAIR = 'CalibratedClassifierCV(weighted_model).fit(train[features], train["outcome"])'
DIGIT_MODEL = "DecisionTreeClassifier(random_state=0)"

BAYES = {MODEL: "GaussianNB()"}  # it turns down many loans, so that the mistakes differ
TREE = {MODEL: "DecisionTreeClassifier()"}
ARRAYS = {"[features]": "[features].to_numpy()"}
SUBSET = {FEATURES: '["new_loans", "income", "interest_rate", "credit_checks_6m"]'}
ON_ALL = {FIT: FIT.replace("train", "loans")}
ON_TEST = {FIT: FIT.replace("train", "test")}
TRUE_IS_BAD = {'train["outcome"])': 'train["outcome"] == "bad")', "[:, 0]": "[:, 1]"}
ONE_IS_GOOD = {'train["outcome"])': '(train["outcome"] == "good").astype(int))'}
RESET = {"END": "train, test = (part.reset_index(drop=True) for part in (train, test))"}
DRAW = "draws.choice(saved, size=len(saved)).sum()"
VALIDATED = {
    "weighted_model = ": 'train, validation = train_test_split(train, stratify=train["outcome"], random_state=0)\nweighted_model = ',
    REPAIR: REPAIR.replace("train", "validation").replace(
        "weighted_model", "FrozenEstimator(weighted_model)"
    ),
}
NO_LOOP = {"range(1000)": "range(2)"}


def tuned(labels, scoring, more=""):
    model = f"TunedThresholdClassifierCV({MODEL}, scoring={scoring}{more})"
    return {MODEL: model, CHOICE: "loan_model.best_threshold_", "range(1, 51)": "[1]"} | labels


def best(part, fp=1, fn=10):
    risk = f"loan_model.predict_proba({part}[features])[:, 0]"
    call = f'cu.best_threshold({part}["outcome"] == "bad", {risk}, fp_cost={fp}, fn_cost={fn})'
    return {CHOICE: call, "range(1, 51)": "[1]"}


def by_scipy(more):
    saving = "lambda bad, down: np.sum(10.0 * (bad & down) - (~bad & down))"
    data = "(is_bad.to_numpy(), turned_down)"
    call = f"stats.bootstrap({data}, {saving}, n_resamples=1000, random_state=0, {more})"
    return NO_LOOP | {ENDS: f"{call}.confidence_interval"}


GAIN = "make_scorer(lambda bad, down: 10 * (bad & down).sum() - (~bad & down).sum())"
BY_CU = (
    "found = cu.bootstrap_interval(is_bad, turned_down, lambda c: 10 * c.tp - c.fp, "
    "random_state=0, level=0.95)\nsaving_low, saving_high = found.low, found.high"
)
SCALED_BY_HAND = {
    MODEL: "LogisticRegression()\nscaler = StandardScaler().fit(train[features])",
    "fit(train[features], ": "fit(scaler.transform(train[features]), ",
    "(test[features])": "(scaler.transform(test[features]))",
}

# fmt: off
SOUND = {
    "half, not stratified": ("accuracy", {'0.3, stratify=loans["outcome"]': "0.5"}),
    "the course's split": ("accuracy", {"= train_test_split": "= cu.train_test_split", "0.3": "0.1"}),
    "two places": ("accuracy", TREE | {"END": "loan_accuracy = round(loan_accuracy, 2)"}),
    "no probabilities": ("accuracy", {"LogisticRegression()": "LinearSVC()"}),
    "a search": ("accuracy", {MODEL: 'GridSearchCV(GaussianNB(), {"var_smoothing": [1e-9, 1]}, cv=2)'}),
    "reset index": ("roc", RESET),
    "X_train": ("roc", {"END": "train, test = train[features], test[features]"}),
    "X_train, reset": ("roc", {"END": "train, test = (p[features].reset_index(drop=True) for p in (train, test))"}),
    "arrays": ("roc", ARRAYS | {"END": "train, test = train[features].values, test[features].values"}),
    "reversed arrays": ("roc", BAYES | ARRAYS | {FEATURES: FEATURES + "[::-1]", "END": "train, test = train[features].values, test[features].values"}),
    "subset": ("roc", SUBSET),
    "subset as an array": ("roc", SUBSET | ARRAYS),
    "one column of X": ("roc", {FEATURES: '["interest_rate"]', "END": "train, test = train[features], test[features]"}),
    "a new feature": ("roc", {"features =": 'loans["log"] = np.log1p(loans["income"])\nfeatures ='} | RESET),
    "outcome dropped in the pipeline": ("roc", {FEATURES: "loans.columns", "StandardScaler(),": 'make_column_transformer((StandardScaler(), ["interest_rate"])),'}),
    "True is bad": ("roc", TRUE_IS_BAD),
    "1 is good": ("roc", ONE_IS_GOOD),
    "recoded in the table": ("roc", {"features =": 'loans["outcome"] = (loans["outcome"] == "bad") * 1\nfeatures =', 'test["outcome"] == "bad"': 'test["outcome"]', "[:, 0]": "[:, 1]"} | RESET),
    "scaled by hand": ("roc", SCALED_BY_HAND),
    "not scaled": ("roc", {MODEL: "LogisticRegression()"}),
    "forest, and >": ("roc", {MODEL: "RandomForestClassifier(10)", ">= 0.1": "> 0.1"}),
    "boosting": ("roc", {MODEL: "HistGradientBoostingClassifier(max_iter=5)"}),
    "fewer good loans to learn from": ("roc", {FIT: 'few = train.groupby("outcome").head(300)\n' + FIT.replace("train", "few")}),
    "three places": ("roc", {"END": "loan_auc, loan_recall = round(loan_auc, 3), round(loan_recall, 3)"}),
    "bad first": ("matrix", BAYES | {', labels=["good", "bad"]': "", "[1, 1]": "[0, 0]"}),
    "crosstab": ("matrix", {MATRIX: 'pd.crosstab(test["outcome"], predicted)', "loan_matrix[1, 1]": '((predicted == "bad") & (test["outcome"] == "bad")).sum()'}),
    "the course's matrix": ("matrix", BAYES | {MATRIX: 'cu.confusion_matrix(test["outcome"], predicted)', "loan_matrix[1, 1]": "np.array(loan_matrix)[0, 0]"}),
    "real rates": ("precision_recall", BAYES),
    "nan": ("precision_recall", {'pos_label="bad"': 'pos_label="bad", zero_division=np.nan'}),
    "default dummy": ("baseline", ARRAYS | {'strategy="most_frequent"': ""}),
    "dummy on True and False": ("baseline", {'["outcome"])': '["outcome"] == "bad")'}),
    "best_threshold": ("threshold", best("validation")),
    "rounded afterwards": ("threshold", best("validation") | {"END": "loan_threshold = round(loan_threshold, 2)"}),
    "1/11": ("threshold", {CHOICE: "1 / 11", "range(1, 51)": "[1]"}),
    "coarse grid": ("threshold", {"range(1, 51)": "range(5, 100, 5)"}),
    "probability of good": ("threshold", {"[:, 0] >=": "[:, 1] <=", "range(1, 51)": "range(80, 100)"}),
    "tuned": ("threshold", tuned(TRUE_IS_BAD, GAIN)),
    "SciPy": ("saving", by_scipy('paired=True, method="basic"')),
    "bootstrap_interval": ("saving", NO_LOOP | {"END": BY_CU}),
    "neighbours": ("worst_class", {DIGIT_MODEL: "KNeighborsClassifier()"}),
    "digits as arrays": ("worst_class", {"[pixels]": "[pixels].values", "END": "digits_train, digits_test = digits_train[pixels].values, digits_test[pixels].values"}),
    "isotonic": ("calibration", TRUE_IS_BAD | {"CV(weighted_model": 'CV(weighted_model, method="isotonic", cv=3'}),
    "frozen, repaired on other rows": ("calibration", VALIDATED),
    "frozen, with those rows in train": ("calibration", VALIDATED | {"END": "train = pd.concat([train, validation])"}),
    "KFold and a tree": ("comparison", {FOLDS: "KFold(3, shuffle=True, random_state=1)", MODEL: "DecisionTreeClassifier(max_depth=3)"}),
    "fitted on a subset": ("comparison", SUBSET | {"n_splits=5": "n_splits=3", "END": "loan_model.fit(loans[features], is_bad)"}),
    "float32": ("roc", {"END": "loan_auc, loan_recall = np.float32(loan_auc), np.float32(loan_recall).round(3)"}),
    "one value in a list or a column": ("roc", {"END": "loan_auc, loan_recall = [loan_auc], pd.Series([loan_recall])"}),
    "lists of rows": ("accuracy", {"END": "train, test = train.values.tolist(), test.values.tolist()"}),
    "crosstab with totals": ("matrix", BAYES | {"END": 'loan_matrix = pd.crosstab(test["outcome"], predicted, margins=True, margins_name="Total")'}),
    "scaled in the table, after the split": ("accuracy", {FIT: "mean, sd = train[features].mean(), train[features].std()\ntrain[features], test[features] = ((p[features] - mean) / sd for p in (train, test))\n" + FIT}),
    "boosting on part of the rows": ("accuracy", {MODEL: "GradientBoostingClassifier(n_estimators=2, subsample=0.5)"}),
    "tuned on both parts": ("threshold", tuned({'train[features], train["outcome"])': 'rest[features], rest["outcome"] == "bad")', "[:, 0]": "[:, 1]"}, GAIN)),
}

# Each is a task, the edits, and what the message must say.
MISTAKES = [
    ("accuracy", {SCORE: SCORE.replace("test", "train")}, "on the training rows"),
    ("accuracy", {SCORE: SCORE.replace("test", "loans")}, "on all the rows"),
    ("accuracy", ON_ALL, "fitted on all the rows"),
    ("accuracy", ON_ALL | TREE, "fitted on all the rows"),
    ("accuracy", ON_ALL | {MODEL: "RandomForestClassifier(3)"}, "fitted on all the rows"),
    ("accuracy", ON_ALL | {MODEL: "HistGradientBoostingClassifier(max_iter=3)"}, "fitted on all the rows"),
    ("accuracy", ON_TEST, "fitted on the rows of `test`"),
    ("accuracy", ON_TEST | {MODEL: "LogisticRegression()"}, "fitted on the rows of `test`"),
    ("accuracy", ON_TEST | {"0.3": "0.5"}, "fitted on the rows of `test`"),
    ("accuracy", {"END": "train, test = train_test_split(loans, test_size=0.3, random_state=99)"}, "another split"),
    ("accuracy", {"END": "train = loans"}, "2,958 rows are in both"),
    ("accuracy", {"END": "test = loans.sample(frac=0.3).reset_index(drop=True)"}, "rows are in both"),
    ("accuracy", {"train, test =": "test, train ="}, "swapped"),
    ("accuracy", {"0.3": "30"}, "only 30 rows"),
    ("accuracy", {"features =": 'loans["is_bad"] = loans["outcome"] == "bad"\nfeatures ='}, "`is_bad` holds the answer"),
    ("accuracy", ARRAYS | {FEATURES: 'loans.columns\nloans["outcome"] = (loans["outcome"] == "bad") * 1'}, "`outcome` holds the answer"),
    ("accuracy", {"END": f"loan_model = {MODEL}"}, "not been fitted"),
    ("accuracy", {"END": "loan_model = LinearRegression()"}, "must be a scikit-learn classifier"),
    ("accuracy", {"END": "train, test = train_test_split(cu.load_spam().X)"}, "as the spam does"),
    ("accuracy", {"END": "loan_model = GaussianNB().fit(cu.load_spam().X, cu.load_spam().y)"}, "spam filter"),
    ("accuracy", {"END": 'train, test = (p[["months"]].values for p in (train, test))'}, "cannot tell which loans"),
    ("accuracy", {"END": "loan_accuracy = round(100 * loan_accuracy, 1)"}, "percentage"),
    ("accuracy", {"END": "loan_accuracy = 1 - loan_accuracy"}, "share of wrong"),
    ("accuracy", {"END": "loan_accuracy = 0.91"}, "too low"),
    ("accuracy", {"END": "loan_accuracy += 0.001"}, "too high"),
    ("matrix", BAYES | {'test["outcome"], predicted': 'predicted, test["outcome"]'}, "swapped"),
    ("matrix", {"(test[": "(train["}, "on the training rows"),
    ("matrix", {"labels=": 'normalize="true", labels='}, "holds shares"),
    ("matrix", {', labels=["good", "bad"]': ""}, "good loans predicted good"),
    ("matrix", BAYES | {"[1, 1]": "[1, 0]"}, "missed"),
    ("precision_recall", {'pos_label="bad"': 'pos_label="good"'}, "good loans as the positive"),
    ("precision_recall", BAYES | {'test["outcome"], predicted': 'predicted, test["outcome"]'}, "swapped"),
    ("precision_recall", BAYES | {'pos_label="bad"': 'average="macro"'}, "macro"),
    ("precision_recall", BAYES | {"END": "loan_f1 = (loan_precision + loan_recall) / 2"}, "plain mean"),
    ("precision_recall", BAYES | {"END": "loan_precision = 0"}, "too low"),
    ("baseline", {"most_frequent": "stratified"}, "always say the more common"),
    ("baseline", {'"most_frequent"': '"constant", constant=True', '["outcome"])': '["outcome"] == "bad")'}, "always say the more common"),
    ("baseline", {"END": "dummy, loan_model = loan_model, dummy"}, "is a dummy"),
    ("baseline", BAYES | {"dummy.score": "loan_model.score"}, "not of the dummy"),
    ("roc", {"[:, 0]": "[:, 1]"}, "wrong column"),
    ("roc", ONE_IS_GOOD | {"[:, 0]": "[:, 1]"}, "wrong column"),
    ("roc", {"(is_bad, risk)": '(test["outcome"], risk)'}, "good the positive class"),
    ("roc", BAYES | {"(is_bad, risk)": '(is_bad, loan_model.predict(test[features]) == "bad")'}, "labels from `predict`"),
    ("roc", {"(is_bad, risk)": "(is_bad, risk >= 0.1)"}, "with no threshold"),
    ("roc", {"roc_auc_score(is_bad, risk)": SCORE}, "accuracy, not the AUC"),
    ("roc", {">= 0.1": ">= 0.5"}, "threshold is 0.5"),
    ("roc", {"is_bad, risk >= 0.1": "risk >= 0.1, is_bad"}, "That is the precision"),
    ("threshold", best("test"), "best threshold for `test`"),
    ("threshold", best("train"), "best threshold for `train`"),
    ("threshold", {"total_cost(test": "total_cost(validation"}, "cost on `validation`"),
    ("threshold", {"10 * (is_bad & ~turned_down).sum() + ": "(is_bad & ~turned_down).sum() + 10 * "}, "costs swapped"),
    ("threshold", {CHOICE: "10 / 11"}, "when the two costs are swapped"),
    ("threshold", {FIT: FIT.replace("train", "rest")}, "training and validation rows together"),
    ("threshold", {"[:, 0]": "[:, 1]"}, "wrong column"),
    ("threshold", {CHOICE: "0.5"}, "too high"),
    ("threshold", {"min(": "max("}, "too low"),
    ("threshold", {"END": "loan_cost /= len(test)"}, "for one loan"),
    ("threshold", {"split(rest": "split(loans", 'rest["': 'loans["'}, "rows are in both"),
    ("threshold", tuned(TRUE_IS_BAD, '"balanced_accuracy"', ", thresholds=5"), "tuned for balanced accuracy"),
    ("worst_class", {DIGIT_MODEL: "GaussianNB()"}, "naive Bayes"),
    ("worst_class", {"argmin": "argmax", ".min": ".max"}, "highest recall"),
    ("worst_class", {"= recall_score": "= precision_score"}, "lowest precision"),
    ("worst_class", {"digits_test[": "digits_train["}, "on the training rows"),
    ("worst_class", {'.drop("target")': ""}, "`target` holds the answer"),
    ("worst_class", {".min()": ".mean()"}, "mean of the ten"),
    ("worst_class", {"argmin": "argmax"}, "another digit has a lower"),
    ("calibration", {'class_weight="balanced"': ""}, "has no weights"),
    ("calibration", {"CV(weighted_model)": f"CV({MODEL})"}, "inside `repaired_model`"),
    ("calibration", {"[:, 0]": "[:, 1]"}, "wrong column"),
    ("calibration", {"weighted_model.predict_proba(test[features])[:, 0]": 'weighted_model.predict(test[features]) == "bad"'}, "labels from `predict`"),
    ("calibration", {REPAIR: REPAIR.replace("train", "test")}, "`repaired_model` was fitted on the rows of `test`"),
    ("calibration", {REPAIR: REPAIR.replace("train", "test").replace("weighted_model", "FrozenEstimator(weighted_model)")}, "learnt its repair from the rows of `test`"),
    ("calibration", {"CV(weighted_model": "CV(FrozenEstimator(weighted_model)"}, "learnt its repair from the rows of `train`"),
    ("worst_class", {"END": "worst_recall = worst_digit"}, "`.min()` gives the recall itself"),
    ("threshold", {"END": "loan_cost = 100 * loan_cost / len(test)"}, "for each 100 loans"),
    ("threshold", {"END": "loan_cost = 10 * sum(test['outcome'] == 'bad')"}, "cost of funding every loan"),
    ("saving", NO_LOOP | {"len(saved))": "len(saved), replace=False)"}, "with replacement (`replace=True`)"),
    ("saving", by_scipy('method="percentile"'), "resampled separately"),
    ("saving", NO_LOOP | {"END": BY_CU.replace("0.95", "0.9, resamples=50_000")}, "90% interval"),
    ("saving", NO_LOOP | {"END": BY_CU.replace("10 * c.tp - c.fp", "10 * c.fn + c.fp")}, "cost of your rule"),
    ("saving", NO_LOOP | {"END": BY_CU.replace("10 * c.tp - c.fp", "c.tp - 10 * c.fp")}, "costs swapped"),
    ("saving", {")).sum() for": ")).mean() for"}, "for one loan"),
    ("saving", {")).sum() for": ")).mean() * 100 for"}, "for each 100 loans"),
    ("saving", NO_LOOP | {"END": BY_CU.replace("10 * c.tp - c.fp", "10 * (c.tp + c.fn) - 10 * c.fp - c.fn")}, "as for spam"),
    ("saving", NO_LOOP | {"END": BY_CU.replace("10 * c.tp - c.fp", "c.tp + c.fn - c.fp - 10 * c.fn")}, "counts 1 for each bad loan"),
    ("saving", {"- 1 * (": "+ 1 * ("}, "adds 1 for each good loan"),
    ("saving", {"[2.5, 97.5]": "[25, 75]"}, "too narrow"),
    ("comparison", {', scoring="roc_auc"': ""}, "That is the accuracy"),
    ("comparison", {FOLDS: "StratifiedKFold(3, shuffle=True)"}, "different folds"),
    ("comparison", {"random_state=0": "random_state=np.random.RandomState(0)"}, "different folds"),
    *[("comparison", {FOLDS: folds}, "order of the file") for folds in ("3", "KFold(3)", "StratifiedKFold(5)")],
    ("comparison", {".mean()": ""}, "5 values"),
    ("comparison", {"model_aucs.mean()": "model_aucs.max()"}, "one fold"),
    ("comparison", {"model_auc, rate_auc =": "rate_auc, model_auc ="}, "interest rate alone, not"),
    ("comparison", {'"interest_rate"': '"income"'}, "too low"),
    ("comparison", {"loans[features], is_bad": "cu.load_spam().X, cu.load_spam().y"}, "on the spam"),
    ("comparison", {"loans[features]": "loans.assign(outcome=is_bad)"}, "outcome among the features"),
    ("comparison", {"cv=loan_folds": "cv=5"}, "what `cv=5` gives"),
    ("comparison", {"rate_only, is_bad, cv=loan_folds": "rate_only, is_bad, cv=5"}, "which are not those of `loan_folds`"),
    ("comparison", {"cv=loan_folds": "cv=3", "n_splits=5": "n_splits=3"}, "what `cv=3` gives"),
    ("saving", {"[2.5, 97.5]": "[0.025, 0.975]"}, "percentiles 0.025 and 0.975"),
    ("saving", {"size=len(saved)": "size=1000"}, "too few loans"),
    ("saving", {DRAW: "saved.to_numpy()[draws.choice(1381, size=1381)].sum()"}, "from the whole of `test`"),
    ("saving", {"size=len(saved)": "size=20_000"}, "too many loans"),
    ("saving", NO_LOOP | {"END": BY_CU, "test[": "loans["}, "on all the rows"),
    ("saving", NO_LOOP | {"draws.choice": "np.random.RandomState(0).choice"}, "every resample is the same"),
    ("accuracy", ON_ALL | {MODEL: "GradientBoostingClassifier(n_estimators=2)"}, "fitted on all the rows"),
    ("accuracy", ON_ALL | {MODEL: "AdaBoostClassifier(n_estimators=2)"}, "fitted on all the rows"),
    ("accuracy", {FIT: FIT + '\ntest = test.groupby("outcome").head(100)'}, "50.0% of the loans in `test` are bad"),
    ("accuracy", {"train, test =": "loans[features] = StandardScaler().fit_transform(loans[features])\ntrain, test ="}, "helped to scale"),
    ("matrix", BAYES | {"END": 'bad_caught = sum(predicted == "bad")'}, "rightly or not"),
    ("precision_recall", {'pos_label="bad"': "average=None"}, "holds 2 values"),
    ("baseline", {'frequent").fit(train[features], train[': 'frequent").fit(test[features], test['}, "`dummy` was fitted on the rows of `test`"),
]

# Other mistakes give these results too. Each is a seed, a task, the edits, and all that must be offered.
ALIKE = [
    (1, "saving", {DRAW: DRAW.replace("(saved,", "(10 * is_bad,") + " - " + DRAW.replace("(saved,", "(10 * is_bad - saved,")}, ["lowest and the highest", "separate resamples"]),
    (1, "saving", {ENDS: "min(savings), max(savings)"}, ["separate resamples", "lowest and the highest"]),
    (1, "threshold", best("validation", fp=10, fn=1), ["wrong column", "costs are swapped"]),
    (2, "threshold", best("validation", fp=10, fn=1), ["turns down no loan", "costs are swapped", "cost the same"]),
    (2, "saving", NO_LOOP | {"END": BY_CU, "test[": "loans["}, ["on all the rows", "too many loans"]),
    (2, "saving", {"size=len(saved)": "size=len(loans)"}, ["on all the rows", "too many loans"]),
    (2, "roc", {">= 0.1": ">= 0.01"}, ["wrong column", "threshold of 0.01"]),
]
# fmt: on


@every_task
@pytest.mark.parametrize("seed", [0, 1])
def test_the_solution_passes_with_any_seed(name, seed):
    feedback = check(name, run(name, seed=seed))
    assert feedback.passed, feedback
    assert feedback.message.endswith(TASK[name].why)


@pytest.mark.parametrize("label", SOUND)
def test_a_sound_route_passes(label):
    name, edits = SOUND[label]
    feedback = check(name, run(name, edits, seed=list(SOUND).index(label)))
    assert feedback.passed, feedback


@pytest.mark.parametrize(("name", "edits", "words"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_named_and_no_other(name, edits, words):
    feedback = check(name, run(name, edits, seed=1))
    assert feedback.status == "wrong" and words in feedback.message, feedback
    assert "One of these" not in feedback.message


def test_where_two_mistakes_give_the_value_neither_is_called_the_cause():
    message = check("matrix", run("matrix", {"[1, 1]": "[1, 0]"})).message  # it catches none
    assert all(words in message for words in ("One of these", "missed", "caught or not"))


@pytest.mark.parametrize(("seed", "name", "edits", "causes"), ALIKE)
def test_a_result_with_several_causes_gets_them_all(seed, name, edits, causes):
    message = check(name, run(name, edits, seed)).message
    assert all(words in message for words in ["One of these", *causes]), message


@pytest.mark.parametrize("seed", range(12))
def test_a_grid_that_starts_at_one_percent_is_not_taken_for_a_search_of_the_test_set(seed):
    assert check("threshold", run("threshold", {"range(1, 51)": "range(1, 60, 3)"}, seed)).passed


@pytest.mark.parametrize("seed", range(6))
def test_a_search_of_the_column_for_good_loans_is_named(seed):
    variables = run("threshold", best("validation") | {"[:, 0]": "[:, 1]"}, seed)
    assert "wrong column" in check("threshold", variables).message


def test_choosing_on_all_the_rows_is_named():
    variables = run("threshold", best("loans"), seed=2)
    assert "best threshold for all the rows" in check("threshold", variables).message


def test_a_threshold_tuned_apart_passes_where_the_validation_set_is_unkind_to_it():
    search = f"TunedThresholdClassifierCV(loan_model, scoring={GAIN})"
    chosen = f'{search}.fit(train[features], train["outcome"] == "bad").best_threshold_'
    assert check("threshold", run("threshold", {CHOICE: chosen})).passed


def test_choosing_from_a_grid_on_the_test_set_is_named():
    variables = run("threshold", {"total_cost(validation": "total_cost(test"}, seed=3)
    assert "best threshold for `test`" in check("threshold", variables).message


def test_the_verdict_quotes_the_learners_numbers_and_says_when_precision_is_undefined():
    assert "0/0: undefined" in check("precision_recall", run("precision_recall")).message
    variables = run("precision_recall", BAYES)
    message = check("precision_recall", variables).message
    assert f"precision of {variables['loan_precision']:.3f}" in message
    assert "undefined" not in message


def test_any_digit_tied_for_the_lowest_recall_passes():
    variables = run("worst_class", {DIGIT_MODEL: "DecisionTreeClassifier(max_depth=1)"})
    for digit, recall in enumerate(variables["digit_recalls"]):
        assert check("worst_class", variables | {"worst_digit": digit}).passed == (recall == 0)


def test_a_thousand_resamples_tell_a_95_from_a_90_percent_interval():
    variables, random = run("saving", NO_LOOP), np.random.default_rng(0)
    saved = variables["saved"].to_numpy()
    for _ in range(8):
        totals = random.choice(saved, (1000, len(saved))).sum(axis=1)
        for tail in (2.5, 5):
            low, high = np.percentile(totals, [tail, 100 - tail])
            ends = {"saving_low": low, "saving_high": high}
            assert check("saving", variables | ends).passed == (tail == 2.5)


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("roc", {"StandardScaler()": "StandardScaler(copy=False)"} | RESET),
        ("roc", {MODEL: "LogisticRegression()"}),  # the check fits it again, and that warns
        ("baseline", {'"most_frequent"': '"uniform", random_state=np.random.RandomState(0)'}),
        ("comparison", {"random_state=0": "random_state=np.random.RandomState(0)"}),
    ],
)
def test_a_check_changes_nothing_and_shows_nothing(name, edits, recwarn, capsys):
    variables = run(name, edits)
    answer = [variables[each] for each in TASK[name].names]
    pickle.dumps(answer)  # pickling may itself tidy a table
    before = pickle.dumps(answer)
    check(name, variables)
    assert pickle.dumps(answer) == before
    assert not recwarn.list and capsys.readouterr() == ("", "")


@every_task
def test_a_blank_is_not_attempted_and_nonsense_is_explained(name):
    task, variables = TASK[name], run(name)
    assert ", ".join(task.names) in task.check(0.9).message
    for each in task.names:
        assert check(name, variables | {each: ...}).status == "not attempted"
        assert f"`{each}`" in check(name, variables | {each: "text"}).message


@every_task
def test_a_solution_leaves_the_lessons_names_alone(name):
    taken = """X y X_train X_test y_train y_test y_pred y_true model scores counts matrix threshold
        accuracy precision recall low high rows flagged random"""
    nodes = ast.walk(ast.parse(TASK[name].code))
    assert not {node.id for node in nodes if isinstance(node, ast.Name)} & set(taken.split())
    assert set(re.findall(r"\bcu\.(\w+)", TASK[name].code)) <= {"data_file"}


def test_importing_the_tasks_loads_no_heavy_library():
    code = "import sys, course_utils.exercises.tasks; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "scipy", "matplotlib", "pandas"} & set(loaded)


def test_the_loans_file():
    loans = pd.read_csv(cu.data_file("loans"))
    assert loans.pop("outcome").value_counts().to_dict() == {"good": 9340, "bad": 517}
    assert loans.select_dtypes("number").dropna().shape == (9857, 10)
    with pytest.raises(ValueError, match="no data file called 'loans.csv'. Give one of 'loans'"):
        cu.data_file("loans.csv")
