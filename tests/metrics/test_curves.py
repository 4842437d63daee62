from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import course_utils as cu

score = st.one_of(st.sampled_from([0.0, 0.25, 0.5, 1.0]), st.floats(-1e6, 1e6))
scored_cases = (
    st.lists(st.tuples(st.integers(0, 1), score), min_size=2, max_size=40)
    .map(lambda cases: np.array(cases).T)
    .filter(lambda pair: len(set(pair[0])) == 2)
)


@given(scored_cases)
def test_roc_agrees_with_scikit_learn(pair):
    np.testing.assert_allclose(cu.roc_curve(*pair), sk.roc_curve(*pair, drop_intermediate=False))
    assert cu.roc_auc(*pair) == pytest.approx(sk.roc_auc_score(*pair))


@given(scored_cases, st.lists(score, min_size=1, max_size=4))
def test_a_sweep_is_the_counts_at_each_threshold(pair, thresholds):
    sweep = cu.counts_at(*pair, thresholds)
    for i, threshold in enumerate(thresholds):
        counts = cu.confusion_counts(pair[0], pair[1] >= threshold)
        assert cu.counts_at(*pair, threshold) == counts
        assert (sweep.tp[i], sweep.tn[i]) == (counts.tp, counts.tn)


def test_tied_scores_make_one_point():
    pair = [1, 0, 1, 0, 1, 0], [0.6, 0.6, 0.9, 0.2, 0.6, 0.6]
    expected = [[0, 0, 2 / 3, 1], [0, 1 / 3, 1, 1], [np.inf, 0.9, 0.6, 0.2]]
    np.testing.assert_allclose(cu.roc_curve(*pair), expected)
    assert cu.roc_auc(*pair) == pytest.approx(7 / 9)


@pytest.mark.parametrize(
    ("y_true", "y_score", "auc"),
    [
        ([1, 1, 0, 0, 0], [0.1, 0.5, 0.4, 0.7, 0.9], 1 / 6),  # never flipped
        ([1, 0, 1, 0], [1, 0, 0, 0], 3 / 4),
        ([1, 0, 1, 0], [True, False, False, False], 3 / 4),
        ([1, 0], [2**60 + 1, 2**60], 1),  # never rounded
        (
            [0] * 58 + [1] * 51,  # the ratings of Hanley and McNeil (1982)
            np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]),
            1321 / 1479,
        ),
    ],
)
def test_known_areas(y_true, y_score, auc):
    assert cu.roc_auc(y_true, y_score) == pytest.approx(auc)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_threshold_catches_the_score_that_is_written_like_it(dtype):
    grid = np.arange(101) / 100
    assert cu.counts_at([1] * 101, grid.astype(dtype), grid).fn.tolist() == list(range(101))


def test_every_point_is_kept_and_the_positive_class_is_never_guessed():
    pair = [1, 1, 1, 0], [4, 3, 2, 1]
    assert len(sk.roc_curve(*pair)[0]) < len(cu.roc_curve(*pair).fpr) == 5
    assert sk.roc_auc_score(["junk", "real"], [0.9, 0.1]) == 0
    with pytest.raises(ValueError, match="Say which"):
        cu.roc_auc(["junk", "real"], [0.9, 0.1])


@given(scored_cases)
def test_precision_and_recall_agree_with_scikit_learn_less_its_added_point(pair):
    precision, recall, thresholds = sk.precision_recall_curve(*pair)
    assert (precision[-1], recall[-1]) == (1, 0)
    np.testing.assert_allclose(
        cu.pr_curve(*pair), [precision[-2::-1], recall[-2::-1], thresholds[::-1]]
    )
    assert cu.average_precision(*pair) == pytest.approx(sk.average_precision_score(*pair))


def test_average_precision_is_the_step_sum_at_ties():
    assert cu.average_precision(
        [1, 0, 1, 0, 1, 0], [0.6, 0.6, 0.9, 0.2, 0.6, 0.6]
    ) == pytest.approx(11 / 15)


@given(scored_cases, st.integers(0, 12), st.integers(0, 12))
def test_the_best_threshold_is_the_highest_that_brute_force_finds(pair, fp_tenths, fn_tenths):
    y, scores = pair

    def cost(threshold):
        return fp_tenths * sum(scores[y == 0] >= threshold) + fn_tenths * sum(
            scores[y == 1] < threshold
        )

    expected = min(sorted([np.inf, *scores], reverse=True), key=cost)
    assert cu.best_threshold(y, scores, fp_cost=fp_tenths / 10, fn_cost=fn_tenths / 10) == expected


@pytest.mark.parametrize("cost", [-1, np.nan, np.inf, "10"])
def test_a_bad_cost_is_explained(cost):
    with pytest.raises(ValueError, match="fn_cost must be a finite number, 0 or more"):
        cu.best_threshold([0, 1], [0, 1], fp_cost=1, fn_cost=cost)


@given(scored_cases, st.sampled_from(["precision", "recall"]), st.integers(0, 10))
def test_the_threshold_for_a_floor_is_the_one_that_brute_force_finds(pair, floored, tenths):
    y, scores = pair
    allowed = []
    for threshold in set(scores):
        flagged = y[scores >= threshold]
        caught = int(flagged.sum())
        precision, recall = Fraction(caught, len(flagged)), Fraction(caught, int(y.sum()))
        held, other = (precision, recall) if floored == "precision" else (recall, precision)
        if held >= Fraction(tenths, 10):
            allowed.append((other, held, threshold))
    floor = {f"min_{floored}": tenths * 0.1}
    if allowed:
        assert cu.best_threshold(y, scores, **floor) == max(allowed)[-1]
    else:
        with pytest.raises(ValueError, match="No threshold"):
            cu.best_threshold(y, scores, **floor)


def test_among_equals_the_threshold_that_clears_the_floor_by_most_wins():
    pair = [1, 1, 0, 0], [4, 3, 2, 1]
    assert cu.best_threshold(*pair, min_precision=0.5) == 3
    assert cu.best_threshold(*pair, min_recall=0.5) == 3


def test_a_rate_exactly_at_the_floor_meets_it():
    pair = [0] * 3 + [1] * 7, [0.5] * 10
    assert cu.best_threshold(*pair, min_precision=7 * 0.1) == 0.5
    with pytest.raises(ValueError, match=r"precision of 0\.700000001 .* highest .* is 0\.7\."):
        cu.best_threshold(*pair, min_precision=0.700000001)


@pytest.mark.parametrize(
    ("y_true", "goal", "message"),
    [
        ([0, 1], {}, "got no costs and no floor"),
        ([0, 1], {"fp_cost": 1}, "got fp_cost. Pass either both"),
        ([0, 1], {"fp_cost": 1, "fn_cost": 1, "min_recall": 0}, "fn_cost and min_recall"),
        ([0, 1], {"min_precision": 0.5, "min_recall": 0.5}, "min_precision and min_recall"),
        ([0, 1], {"min_recall": 90}, "min_recall must be a share"),
        ([0, 1], {"min_precision": np.nan}, "min_precision must be a share"),
        ([0, 0], {"min_recall": 0.5}, "at least one positive"),
    ],
)
def test_a_bad_goal_is_explained(y_true, goal, message):
    with pytest.raises(ValueError, match=message):
        cu.best_threshold(y_true, [0.2, 0.8], **goal)
