import dataclasses
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import course_utils as cu

NAN = math.nan
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def label_pairs(classes):
    label = st.integers(0, classes - 1)
    return st.lists(st.tuples(label, label), min_size=1, max_size=40).map(lambda p: np.array(p).T)


@pytest.mark.parametrize(
    ("y_true", "y_pred", "positive", "cells", "values"),
    [
        ([0, 0, 0, 0], [0, 0, 0, 0], None, (0, 0, 0, 4), (1, NAN, NAN, NAN)),
        ([1, 0, 0, 1, 0], [0, 0, 0, 0, 0], None, (0, 0, 2, 3), (3 / 5, NAN, 0, 0)),
        ([1, 1, 0, 0, 0], [0, 0, 1, 0, 0], None, (0, 1, 2, 2), (2 / 5, 0, 0, 0)),
        ([1.0, 0.0, 1.0], [1, 0, 0], None, (1, 0, 1, 1), (2 / 3, 1, 1 / 2, 2 / 3)),
        ([1, -1, 1], [True, True, True], None, (2, 1, 0, 0), (2 / 3, 2 / 3, 1, 4 / 5)),
        (list("shshh"), list("sshhh"), "s", (1, 1, 1, 2), (3 / 5, 1 / 2, 1 / 2, 1 / 2)),
        (list("shshh"), list("sshhh"), "h", (2, 1, 1, 1), (3 / 5, 2 / 3, 2 / 3, 2 / 3)),
        (["ham"], ["ham"], "spam", (0, 0, 0, 1), (1, NAN, NAN, NAN)),
        ([0, 0, 1], [0, 1, 1], 0, (1, 0, 1, 1), (2 / 3, 1, 1 / 2, 2 / 3)),
    ],
)
def test_cases_worked_by_hand(y_true, y_pred, positive, cells, values):
    assert dataclasses.astuple(cu.confusion_counts(y_true, y_pred, positive=positive)) == cells
    rates = [f(y_true, y_pred, positive=positive) for f in (cu.precision, cu.recall, cu.f1)]
    found = [cu.accuracy(y_true, y_pred), *rates]
    assert found == pytest.approx(values, nan_ok=True)
    assert {type(value) for value in found} == {float}


@given(label_pairs(2))
def test_two_classes_agree_with_scikit_learn(pair):
    counts = cu.confusion_counts(*pair)
    keep_nan = {"zero_division": NAN}
    expected = {
        "accuracy": sk.accuracy_score(*pair),
        "precision": sk.precision_score(*pair, **keep_nan),
        "recall": sk.recall_score(*pair, **keep_nan),
        "specificity": sk.recall_score(*pair, pos_label=0, **keep_nan),
        "negative_predictive_value": sk.precision_score(*pair, pos_label=0, **keep_nan),
        "false_positive_rate": 1 - sk.recall_score(*pair, pos_label=0, **keep_nan),
        "f1": sk.f1_score(*pair, **keep_nan),
    }
    assert {m: getattr(counts, m) for m in expected} == pytest.approx(expected, nan_ok=True)
    assert counts.fbeta(2) == pytest.approx(sk.fbeta_score(*pair, beta=2, **keep_nan), nan_ok=True)
    if len(set(pair[0])) == len(set(pair[1])) == 2:
        assert counts.mcc == pytest.approx(sk.matthews_corrcoef(*pair))
        assert counts.kappa == pytest.approx(sk.cohen_kappa_score(*pair))
        assert counts.balanced_accuracy == pytest.approx(sk.balanced_accuracy_score(*pair))


CLASS_NAMES = [
    np.arange(4),
    np.array([-128, 127, 0, 5], dtype=np.int8),
    np.array([2000, 2001, 2003, 2009]),
    np.array([7, 10**9, -3, 0]),
    np.array([3, 1, 200, 9], dtype=np.uint64),
    np.array(["dog", "cat", "emu", "ant"]),
]


@given(
    label_pairs(4), st.sampled_from(CLASS_NAMES), st.sampled_from(["macro", "micro", "weighted"])
)
def test_many_classes_agree_with_scikit_learn(pair, names, average):
    pair = names[np.hstack([pair, [[0, 1, 3], [0, 3, 1]]])]  # so that the two share their names
    matrix = cu.confusion_matrix(*pair)
    assert matrix.labels == np.unique(pair).tolist()
    assert np.array_equal(matrix, sk.confusion_matrix(*pair, labels=matrix.labels))
    for ours, theirs in [
        (cu.precision, sk.precision_score),
        (cu.recall, sk.recall_score),
        (cu.f1, sk.f1_score),
    ]:
        undefined = np.isnan(theirs(*pair, average=None, zero_division=NAN)).any()
        expected = NAN if undefined and average != "micro" else theirs(*pair, average=average)
        assert ours(*pair, average=average) == pytest.approx(expected, nan_ok=True)


def test_zero_over_zero_is_undefined_where_scikit_learn_gives_a_number():
    pair = [1, 0], [0, 0]
    assert sk.precision_score(*pair) == 0 and math.isnan(cu.precision(*pair))
    assert sk.matthews_corrcoef(*pair) == 0 and math.isnan(cu.confusion_counts(*pair).mcc)
    assert sk.precision_score(*pair, average="macro") == 0.25
    assert math.isnan(cu.precision(*pair, average="macro"))
    assert sk.balanced_accuracy_score([0], [0]) == 1
    assert math.isnan(cu.confusion_counts([0], [0]).balanced_accuracy)


def test_the_matrix_never_shrinks_or_drops_cases_as_scikit_learns_does():
    assert sk.confusion_matrix([0, 0], [0, 0]).shape == (1, 1)
    assert np.asarray(cu.confusion_matrix([0, 0], [0, 0])).tolist() == [[2, 0], [0, 0]]
    assert sk.confusion_matrix([0, 1, 2], [0, 1, 2], labels=[0, 1]).sum() == 2
    with pytest.raises(ValueError, match="leaves out 2"):
        cu.confusion_matrix([0, 1, 2], [0, 1, 2], labels=[0, 1])


def test_one_class_against_the_rest_needs_only_positive():
    with pytest.raises(ValueError):
        sk.recall_score([0, 1, 2, 2], [0, 1, 2, 1], pos_label=2)
    assert cu.recall([0, 1, 2, 2], [0, 1, 2, 1], positive=2) == 0.5


def test_labels_set_the_order_and_may_add_a_class():
    matrix = cu.confusion_matrix(["b", "a", "a"], ["b", "b", "a"], labels=["b", "c", "a"])
    assert matrix.labels == ["b", "c", "a"]
    assert np.asarray(matrix).tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 1]]


def test_counts_is_a_frozen_value_with_no_order():
    counts = cu.Counts(tp=1, fp=2, fn=3, tn=4)
    assert {counts} == {cu.Counts(tp=np.int8(1), fp=2.0, fn=3, tn=4)}
    assert counts != cu.Counts(tp=1, fp=3, fn=2, tn=4)
    for misuse in (lambda: cu.Counts(1, 2, 3, 4), lambda: list(counts)):
        with pytest.raises(TypeError):
            misuse()
    with pytest.raises(dataclasses.FrozenInstanceError):
        counts.tp = 0


def test_counts_of_arrays_and_of_large_numbers_do_not_overflow():
    small = np.array([200, 0], dtype=np.uint8)
    assert cu.Counts(tp=small, fp=small, fn=0, tn=1).precision == pytest.approx(
        [0.5, NAN], nan_ok=True
    )
    large = np.array([3 * 10**9])
    assert cu.Counts(tp=large, fp=large // 3, fn=large // 3, tn=large).mcc == pytest.approx([0.5])


@pytest.mark.parametrize("tp", [-1, NAN, "3", None, [1, 2, 3]])
def test_counts_refuses_what_is_no_count(tp):
    with pytest.raises(ValueError, match="tp"):
        cu.Counts(tp=tp, fp=[1, 2], fn=0, tn=0)


def test_a_long_input_is_counted_whole():
    times = [200_001, 100_002, 300_003, 4]
    counts = cu.confusion_counts(np.repeat([1, 0, 1, 0], times), np.repeat([1, 1, 0, 0], times))
    assert list(dataclasses.astuple(counts)) == times


@pytest.mark.parametrize("names", CLASS_NAMES, ids=str)
def test_a_long_input_of_many_classes_is_counted_whole(names):
    times = [200_001, 100_002, 3, 4]
    pair = np.repeat(names, times), np.repeat(names[[0, 1, 3, 3]], times)
    expected = [[200_001, 0, 0, 0], [0, 100_002, 0, 0], [0, 0, 0, 3], [0, 0, 0, 4]]
    assert np.asarray(cu.confusion_matrix(*pair, labels=names)).tolist() == expected


def test_cost_weighs_each_kind_of_error():
    counts = cu.Counts(tp=7, fp=2, fn=3, tn=100)
    assert repr(counts.cost(fp_cost=10, fn_cost=1)) == "23"
    assert counts.cost(fp_cost=0.25, fn_cost=np.uint8(200)) == 600.5
    many = cu.Counts(tp=0, fp=[1, 100], fn=[5, 0], tn=0)
    assert many.cost(fp_cost=10**18, fn_cost=0).tolist() == [1e18, 1e20]


@pytest.mark.parametrize("p", [0.02, 0.9, [0.1, 0.5], [[0.1], [0.2], [0.3]]])
@pytest.mark.parametrize("tp", [30, [30, 5]])
def test_a_new_prevalence_keeps_the_total_recall_and_specificity(tp, p):
    counts = cu.Counts(tp=tp, fp=6, fn=10, tn=54)
    moved = counts.at_prevalence(p)
    assert np.allclose(moved.prevalence, p)
    for kept in ("total", "recall", "specificity"):
        assert np.allclose(getattr(moved, kept), getattr(counts, kept))


def test_the_prevalence_may_be_0_or_1():
    counts = cu.Counts(tp=30, fp=30, fn=10, tn=30)
    assert counts.at_prevalence(0) == cu.Counts(tp=0, fp=50, fn=0, tn=50)
    assert counts.at_prevalence(1) == cu.Counts(tp=75, fp=0, fn=25, tn=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: c.cost(fp_cost=-1, fn_cost=1), "fp_cost must be a finite number"),
        (lambda c: c.cost(fp_cost=1, fn_cost="1"), "fn_cost must be a finite number"),
        (lambda c: c.at_prevalence(2), "0.02 for 2%"),
        (lambda c: c.at_prevalence([0.1, -0.1]), "from 0 to 1"),
        (lambda c: c.at_prevalence(NAN), "from 0 to 1"),
        (lambda c: c.at_prevalence("2%"), "from 0 to 1"),
        (lambda c: c.at_prevalence([0.1, 0.2, 0.3]), "one for each"),
        (lambda c: dataclasses.replace(c, fn=0).at_prevalence(0.1), "no actual positives"),
        (lambda c: dataclasses.replace(c, fp=0).at_prevalence(0.1), "no actual negatives"),
        (lambda c: cu.Counts(tp=1, fp=1, fn=1, tn=-1), "tn must be a count"),
    ],
)
def test_a_bad_cost_or_prevalence_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call(cu.Counts(tp=[0, 1], fp=2, fn=3, tn=0))


@pytest.mark.parametrize("names", [["cat", "dog", "zebra", "ant"], [5, 9_000, 10**12, -7]])
@pytest.mark.parametrize("share_right", [0, 0.8, 1])
def test_a_class_that_first_occurs_late_or_only_as_a_prediction_is_counted(names, share_right):
    random = np.random.default_rng(0)
    actual = np.repeat([0, 1, 2], 1_500)
    guessed = np.where(random.random(4_500) < share_right, actual, actual + 1)
    y_true, y_pred = np.array(names)[actual], np.array(names)[guessed]
    matrix = cu.confusion_matrix(y_true, y_pred)
    assert matrix.labels == sorted({*y_true, *y_pred})
    assert np.array_equal(matrix, sk.confusion_matrix(y_true, y_pred))
