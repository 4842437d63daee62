"""Each usual error is really made, so a library that rewords its message is noticed."""

import re

import pytest

import course_utils as cu
from course_utils.checking.calling import call
from course_utils.checking.causes import CAUSES
from course_utils.checking.crashes import Crash
from task_trial import as_a_cell

FUNCTION = """
import numpy as np, pandas as pd, course_utils as cu
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import *
from sklearn.model_selection import GroupKFold, KFold, cross_val_score, train_test_split
from sklearn.svm import SVC

def predict_loans(train, test):
    train = train.head(200)
    X, y = train.drop(columns="outcome"), train["outcome"]
    bad, a, model = y == "bad", np.array([0.2, 0.7, 0.9]), cu.make_filter().fit(X, y)
    risks = model.predict_proba(X)
    {}
"""
SLIPS = [
    ("labels_not_the_tables", "confusion_matrix(y, y, labels=[False, True])"),
    ("table_for_messages", "train.is_spam"),
    ("share_without_its_name", "train_test_split(X, 0.3)"),
    ("model_for_predictions", "accuracy_score(y, model)"),
    ("positive_class_not_named", "recall_score(y, y)"),
    ("positive_class_not_named", "roc_curve(y, risks[:, 0])"),
    ("unknown_label", "recall_score(y, y, pos_label='Bad')"),
    ("average_not_named", "recall_score([0, 1, 2], [0, 1, 2])"),
    ("labels_as_scores", "roc_auc_score(bad, model.predict(X))"),
    ("text_among_features", "model.fit(train, y)"),
    ("table_for_column", "roc_auc_score(bad, risks)"),
    ("table_for_column", "pd.Series(risks)"),
    ("column_for_table", "model.fit(X['months'], y)"),
    ("not_fitted", "LogisticRegression().predict(X)"),
    ("not_fitted", "LogisticRegression().classes_"),
    ("columns_differ", "model.predict(X.iloc[:, :2])"),
    ("row_for_column", "roc_auc_score(bad, risks[0])"),
    ("rows_differ", "accuracy_score(test['outcome'], y)"),
    ("rows_differ", "test['outcome'] == y"),
    ("scores_as_labels", "accuracy_score(bad, risks[:, 0])"),
    ("words_and_numbers", "accuracy_score(y, bad) + y"),
    ("words_and_numbers", "y > 0.5"),
    ("groups_not_given", "cross_val_score(model, X, y, cv=GroupKFold(2))"),
    ("needs_shuffle", "KFold(5, random_state=0)"),
    ("stratify_needs_labels", "train_test_split(train, stratify='outcome')"),
    ("too_few_cases", "model.fit(X[bad], y[bad])"),
    ("no_probabilities", "SVC().fit(X, y).predict_proba(X)"),
    ("unknown_option", "cu.precision(y, y, pos_label='bad')"),
    ("groups_misplaced", "GroupKFold(5, groups=y)"),
    ("unknown_option", "train_test_split(train, seed=0)"),
    ("unknown_option", "model.set_params(C=1)"),
    ("unknown_value", "cross_val_score(model, X, y, scoring='auc')"),
    ("unknown_value", "recall_score(y, y, average='None')"),
    ("missing_argument", "LogisticRegression.fit(X, y)"),
    ("missing_argument", "model.fit(X)"),
    ("display_from_predictions", "RocCurveDisplay(bad, risks[:, 0])"),
    ("extra_argument", "model.predict(X, y)"),
    ("extra_argument", "recall_score(y, y, 'bad')"),
    ("missing_values", "model.predict(X.reindex(test.index))"),
    ("drop_needs_columns", "train.drop('outcome')"),
    ("unknown_column", "X.drop(columns='outcome')"),
    ("table_needs_iloc", "X[:, 0]"),
    ("label_for_position", "X[np.array([1, 2])]"),
    ("unknown_column", "train['target']"),
    ("array_for_table", "risks.iloc[0]"),
    ("if_on_array", "if a > 0.5: pass"),
    ("and_on_array", "(a > 0) and (a < 1)"),
    ("array_as_condition", "max(a, 0.5)"),
    ("caret_for_power", "a ^ 2"),
    ("mask_operator_on_numbers", "~a"),
    ("subtracted_masks", "(a > 0) - (a > 1)"),
    ("counts_by_position", "cu.Counts(tp=1, fp=2, fn=3, tn=4)[0]"),
    ("unknown_name", "whatever"),
    ("function_hidden", "f1_score = f1_score(y, y)"),
    ("name_without_value", "total += 1"),
    ("divided_by_zero", "1 / 0"),
    ("mask_length", "a[risks[:, 0] > 0.5]"),
    ("shapes_differ", "a * risks[:, 0]"),
    ("position_out_of_range", "a[3]"),
    ("value_as_position", "a[0.7]"),
    ("too_many_positions", "a[:, 0]"),
    ("square_brackets_for_call", "np.mean[a]"),
    ("method_not_called", "a.sum / 2"),
    ("round_brackets_for_index", "a(0)"),
    ("value_called", "a.size()"),
    ("single_value_as_array", "len(a.sum())"),
    ("array_for_whole_number", "range(a)"),
    ("list_for_array", "[4, 5][np.array([0, 1])]"),
    ("fraction_for_whole_number", "np.random.RandomState(0).choice(a, size=4 / 2, replace=False)"),
    ("fraction_for_whole_number", "range(4 / 2)"),
    ("array_for_number", "float(a)"),
    ("no_such_method", "a.count(1)"),
    ("list_for_array", "[1, 2] / 2"),
    ("decimal_comma", "compile('answer = 0,075', '', 'exec')"),
    ("syntax", "compile('answer = 7%', '', 'exec')"),
    ("endless_loop", "while True: print(1)"),
    ("unpacking", "train, test = train_test_split(X, y)"),
    ("nothing_returned", "train.dropna(inplace=True).head()"),
    ("not_in_library", "from sklearn.metrics import plot_roc_curve"),
    ("missing_module", "import sklaern"),
    # These are found from the source or the names, and not by a pattern.
    ("unbracketed_comparisons", "a > 0.1 & a < 0.8"),
    ("chained_comparison", "0.1 < a < 0.8"),
    ("misspelt_name", "modle.predict(X)"),
    ("misspelt_name", "model.predcit(X)"),
    ("misspelt_name", "train['Outcome']"),
    ("not_imported", "DummyClassifier()"),
]


def written_with(line):
    return as_a_cell(FUNCTION.format(line), {"__name__": "__main__"})["predict_loans"]


@pytest.mark.parametrize(("mistake", "line"), SLIPS)
def test_a_usual_error_is_named_in_a_few_lines(mistake, line):
    feedback = cu.check("predict_loans", written_with(line))
    assert (feedback.status, feedback.mistake) == ("crashed", mistake), feedback.message
    assert len(feedback.message.splitlines()) <= 5 and len(feedback.message) < 900


def test_every_pattern_is_the_first_to_match_some_error():
    loans, unused = cu.load_loans(), {pattern for pattern, *_ in CAUSES}
    for _, line in SLIPS:
        crash = call(written_with(line), loans)
        assert isinstance(crash, Crash), line
        text = f"{crash.said}\n{crash.line}"
        unused.discard(next((p for p, *_ in CAUSES if re.search(p, text)), ""))
    assert not unused


def test_a_name_that_the_line_has_yet_to_set_is_not_given_the_notebooks_value():
    function = written_with("size, rest = a[7]")
    function.__globals__["size"] = 12
    said = call(function, cu.load_loans()).values()
    assert "`a` was" in said and "size" not in said
