import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import course_utils as cu

CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "objects": lambda values: np.array(values, dtype=object),
    "one column": lambda values: np.array(values)[:, None],
    "nested list": lambda values: [[value] for value in values],
    "series": lambda values: pd.Series(values, index=[9, 3, 7, 1]),
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "categorical": lambda values: pd.Series(values, dtype="category"),
    "frame": lambda values: pd.DataFrame({"column": values}),
}


@pytest.mark.parametrize("wrap", CONTAINERS.values(), ids=CONTAINERS)
@pytest.mark.parametrize(
    ("no", "yes"), [(0, 1), (-1, 1), (0.0, 1.0), (False, True), ("ham", "spam")]
)
def test_every_container_and_kind_of_label(wrap, no, yes):
    positive = yes if isinstance(yes, str) else None
    truth, predicted = wrap([yes, no, yes, no]), wrap([yes, no, no, no])
    assert cu.confusion_counts(truth, predicted, positive=positive) == cu.Counts(
        tp=1, fp=0, fn=1, tn=2
    )
    assert cu.roc_auc(truth, wrap([0.7, 0.2, 0.4, 0.5]), positive=positive) == 0.75


@pytest.mark.parametrize(
    ("y_true", "y_pred", "options", "message"),
    [
        (["spam", "ham"], ["spam", "ham"], {}, "labels are 'ham', 'spam'. Say which"),
        ([1, 2], [1, 2], {}, "labels are 1, 2. Say which"),
        ([-1, 1], [0, 1], {}, "labels are -1, 0, 1"),
        (["spam", "ham"], ["spam", "ham"], {"positive": "junk"}, "not among the labels"),
        (["ham"], ["ham"], {"positive": 1}, "not among the labels"),
        ([0, 1], [0, 1], {"positive": [1]}, "one label"),
        (["spam", "ham"], ["Spam", "ham "], {"positive": "spam"}, "capitals or spaces"),
        (["1.0", "0.0", "1.0"], [1, 0, 0], {}, r"text \('0.0', '1.0'\) but y_pred holds numbers"),
        ([1, 0, 1, 0], [0.8, 0.3, 0.4, 0.1], {}, r"scores \(0.8, 0.3, ...\).*threshold"),
        ([0.8, 0.3], [1, 0], {}, "swapped"),
        ([1, 0, 1], [1, 0], {}, "y_true has 3 and y_pred has 2"),
        ([], [], {}, "empty"),
        (1, 1, {}, "single int"),
        ({0, 1}, [0, 1], {}, "single set"),
        ([[1], [0, 1]], [0, 1], {}, "different lengths"),
        ([0, 1], [[1, 0], [0, 1]], {}, "2 columns"),
        ([1, "spam"], [1, 0], {}, "all numbers or all text"),
        ([1, None], [1, 0], {}, "1 of 2 .* missing .*position 1"),
        (["a", float("nan")], ["a", "a"], {}, "missing"),
        (pd.Series([True, None], dtype="boolean"), [1, 0], {}, "missing"),
        (pd.Series(["a", None], dtype="string"), ["a", "a"], {}, "missing"),
        (np.ma.array([1, 0], mask=[0, 1]), [1, 0], {}, "missing"),
        ([0, 1], [0, 1], {"average": "mean"}, "'macro', 'micro' or 'weighted'"),
        ([0, 1], [0, 1], {"average": "macro", "positive": 1}, "not both"),
        (range(6000), range(6000), {"average": "macro"}, "ids"),
    ],
)
def test_bad_labels_are_explained(y_true, y_pred, options, message):
    with pytest.raises(ValueError, match=message):
        cu.f1(y_true, y_pred, **options)


@pytest.mark.parametrize("function", [cu.roc_auc, cu.roc_curve, cu.threshold_explorer])
@pytest.mark.parametrize(
    ("y_true", "y_score", "message"),
    [
        ([0, 0, 0], [0.2, 0.7, 0.4], "All 3 true labels are negative"),
        ([1, 0], [[0.3, 0.7], [0.8, 0.2]], r"2 columns.*y_score\[:, 1\]"),
        ([1, 0, 1, 0], [0.9, np.nan, 0.3, 0.5], "1 of 4 .* missing .*position 1"),
        ([1, 0], [np.inf, 0], "infinite"),
        ([1, 0], ["0.9", "0.1"], "text"),
    ],
)
def test_bad_scores_are_explained(function, y_true, y_score, message):
    with pytest.raises(ValueError, match=message):
        function(y_true, y_score)


@pytest.mark.parametrize("threshold", [np.nan, "0.5", None])
def test_a_bad_threshold_is_explained(threshold):
    with pytest.raises(ValueError, match="threshold must be a number"):
        cu.counts_at([0, 1], [0.1, 0.9], threshold)


def test_the_advice_on_columns_is_right_when_the_positive_class_sorts_first():
    X, y = [[0], [1], [2], [3]], ["healthy", "healthy", "cancer", "cancer"]
    model = LogisticRegression().fit(X, y)
    names = {"model": model, "y_score": model.predict_proba(X), "positive": "cancer"}
    with pytest.raises(ValueError) as error:
        cu.roc_auc(y, names["y_score"], positive="cancer")
    advice = next(code for code in str(error.value).split("`") if code.startswith("y_score["))
    assert cu.roc_auc(y, eval(advice, names), positive="cancer") == 1


TAKE_PAIRS = {
    "accuracy": cu.accuracy,
    "recall": lambda y, p: cu.recall(y, p, positive=y[0]),
    "macro": lambda y, p: cu.f1(y, p, average="macro"),
    "matrix": cu.confusion_matrix,
    "bootstrap": lambda y, p: cu.bootstrap_interval(y, p, "accuracy"),
    "mcnemar": lambda y, p: cu.mcnemar(y, y, p),
    "report": lambda y, p: cu.report(y, y_pred=p, positive=y[0]),
    "explorer": lambda y, p: cu.outcome_explorer(y, p, positive=y[0]),
}


@pytest.mark.parametrize("function", TAKE_PAIRS.values(), ids=TAKE_PAIRS)
@pytest.mark.parametrize(
    ("y_true", "y_pred"),
    [
        (["spam", "ham"], ["yes", "no"]),
        (["spam", "ham"], ["no", "no"]),
        ([0, 1], [2, 4]),
        (["cat", "dog", "emu"], ["0", "1", "2"]),
        (["ham", "spam"] * 5, ["not spam", "spam"] * 5),
        ([-1, 1] * 5, [0, 1] * 5),
        ([1, 0] * 5, [2, 1] * 5),
        ([*range(1, 11)] * 5, [*range(10)] * 5),
    ],
)
def test_two_sets_of_names_for_the_classes_are_refused(function, y_true, y_pred):
    with pytest.raises(ValueError, match=r"y_true holds .* Each class needs the same name"):
        function(y_true, y_pred)


@pytest.mark.parametrize(
    ("y_true", "y_pred", "accuracy"),
    [
        ([1, 1], [0, 0], 0),
        (["spam"], ["ham"], 0),
        (["cat", "cat"], ["dog", "emu"], 0),
        (["spam", "ham"] * 50, ["ham", "ham"] * 50, 0.5),
        (["spam", "ham", "ham", "ham"] * 50, ["spam", "ham", "ham", "unsure"] * 50, 0.75),
        (["cat", "dog"], ["cat", "emu"], 0.5),
        ([0, 1, 2, 2] * 50, [0, 1, 9, 9] * 50, 0.5),
    ],
)
def test_honest_mistakes_are_still_counted(y_true, y_pred, accuracy):
    assert cu.accuracy(y_true, y_pred) == accuracy
    for function in TAKE_PAIRS.values():
        function(y_true, y_pred)


def test_naming_the_classes_settles_the_doubt():
    assert cu.recall(["spam", "ham"] * 50, ["spam", "other"] * 50, positive="spam") == 1
    assert np.trace(cu.confusion_matrix([0, 1], [2, 3], labels=range(4))) == 0
