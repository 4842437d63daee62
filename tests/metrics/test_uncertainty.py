import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import course_utils as cu

ROWS = np.arange(120)
Y = (ROWS % 3 == 0).astype(int)
# From R's pROC 1.18.0, with roc(y, scores, direction="<"): ci.auc of A, ci.auc of B at
# conf.level=0.9, and roc.test(paired=TRUE), all with method="delong".
PROC = {
    "ties": (
        ROWS**2 % 7 + 2 * Y,
        ROWS * 5 % 11 + ROWS**2 % 7 + 2 * Y,
        (0.753816076918399, 0.82375, 0.893683923081601),
        (0.550439899361215, 0.6371875, 0.723935100638785),
        0.000318785832373841,
    ),
    "no ties": (
        np.sin(ROWS) + 0.9 * Y,
        np.sin(ROWS) + np.cos(2.3 * ROWS) + 0.8 * Y,
        (0.703422208380181, 0.7878125, 0.872202791619819),
        (0.617798691305776, 0.7015625, 0.785326308694223),
        0.0215849426820993,
    ),
}
# The conf.int of the same roc.test.
PROC_DIFFERENCE = {
    "ties": (0.084978349035981948, 0.288146650964018203),
    "no ties": (0.0126743642936593, 0.1598256357063408),
}
FLAGGED = PROC["ties"][0] > 3


def ends(interval):
    return interval.low, interval.value, interval.high


@pytest.mark.parametrize(("a", "b", "interval_a", "interval_b", "p_value"), PROC.values(), ids=PROC)
def test_delong_agrees_with_proc(a, b, interval_a, interval_b, p_value):
    assert ends(cu.auc_interval(Y, a, method="delong")) == pytest.approx(interval_a, rel=1e-10)
    assert ends(cu.auc_interval(Y, b, level=0.9, method="delong")) == pytest.approx(
        interval_b, rel=1e-10
    )
    result = cu.compare_auc(Y, a, b)
    assert (result.difference, result.p_value) == pytest.approx(
        (interval_a[1] - interval_b[1], p_value), rel=1e-10
    )


@pytest.mark.parametrize("name", PROC)
def test_the_interval_of_an_auc_difference_agrees_with_proc(name):
    result = cu.compare_auc(Y, *PROC[name][:2])
    assert (result.low, result.high) == pytest.approx(PROC_DIFFERENCE[name], rel=1e-10)


def disagreeing(only_a, only_b, both):
    times = [only_a, only_b, both]
    return cu.mcnemar([1] * sum(times), np.repeat([1, 0, 1], times), np.repeat([0, 1, 1], times))


def test_a_difference_in_accuracy_worked_by_hand():
    # 20/100 - 10/100, give or take 1.96 * sqrt((0.3 - 0.1**2) / 100)
    result = disagreeing(19, 9, 70)
    assert (result.low, result.high) == pytest.approx((-0.005547, 0.205547), abs=1e-6)
    assert "+0.102 (95% interval -0.006 to +0.206), p-value 0.087" in str(result)


@given(st.integers(0, 40), st.integers(0, 40), st.integers(0, 200))
def test_the_interval_holds_the_difference_and_agrees_with_the_test_or_says_so(a, b, both):
    result = disagreeing(a + 1, b, both)
    assert -1 <= result.low <= result.difference <= result.high <= 1
    assert (result.low <= 0 <= result.high) == (result.p_value >= 0.05) or result.notes


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (lambda c: c.f1, "f1"),
        (lambda c: c.kappa, "kappa"),
        (lambda c: c.tn / (c.tn + c.fn), "negative_predictive_value"),
        (lambda c: float(c.recall) if c.tp else 0, "recall"),
        (lambda c: math.sqrt(c.precision**2), "precision"),
        (lambda c: max(c.recall, 0), "recall"),
        (lambda c: np.mean([c.recall, c.specificity]), "balanced_accuracy"),
        (lambda c: np.sum([c.tp, c.tn]) / c.total, "accuracy"),
        (lambda c: np.array(c.tp / np.max(c.tp + c.fn)), "recall"),
    ],
)
def test_any_function_of_counts_gets_the_interval_of_the_metric_that_it_equals(function, name):
    ours, named = (
        cu.bootstrap_interval(Y, FLAGGED, metric, positive=1, random_state=0)
        for metric in (function, name)
    )
    assert ends(ours) == pytest.approx(ends(named))


@pytest.mark.parametrize("divide", [lambda a, b: a / b, np.divide])
def test_a_function_may_divide_by_a_small_count_but_not_by_zero(divide):
    def odds(counts):
        return divide(counts.fn, counts.tp)

    interval = cu.bootstrap_interval(Y, ROWS == 0, odds, random_state=0)
    assert interval.low < interval.value == 39 < interval.high < math.inf
    assert "undefined (no interval)" in str(cu.bootstrap_interval(Y, 0 * Y, odds))


def test_a_function_that_rests_on_a_small_count_allows_for_one_more_case():
    times = [300, 0, 500, 5000]
    pair = np.repeat([1, 0, 1, 0], times), np.repeat([1, 1, 0, 0], times)
    interval = cu.bootstrap_interval(*pair, lambda c: c.fp, random_state=0, resamples=20_000)
    assert ends(interval) == pytest.approx((0, 0, stats.gamma.ppf(0.975, 1)), abs=0.15)


def test_delong_on_the_ratings_of_hanley_and_mcneil():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    interval = cu.auc_interval([0] * 58 + [1] * 51, ratings, method="delong")
    assert ends(interval) == pytest.approx((0.832952, 1321 / 1479, 0.95339), abs=1e-6)


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from([0.5, 0.95, 0.999]))
def test_wilson_and_mcnemar_agree_with_scipy(wins, losses, level):
    if wins + losses == 0:
        return
    theirs = stats.binomtest(wins, wins + losses)
    interval = cu.wilson_interval(wins, wins + losses, level=level)
    assert (interval.low, interval.high) == pytest.approx(theirs.proportion_ci(level, "wilson"))
    a, b = ["x"] * wins + ["y"] * losses + ["x", "z"], ["y"] * wins + ["x"] * losses + ["x", "y"]
    result = cu.mcnemar(["x"] * len(a), a, b)
    assert (result.difference, result.p_value) == pytest.approx(
        ((wins - losses) / len(a), theirs.pvalue), rel=1e-9, abs=0
    )


@pytest.mark.parametrize("metric", ["f1", "accuracy", "precision"])
def test_resampling_the_counts_is_resampling_the_rows(metric):
    pair = np.tile(Y, 3), np.tile(PROC["ties"][0] > 3, 3)
    theirs = stats.bootstrap(
        pair,
        getattr(cu, metric),
        paired=True,
        method="percentile",
        n_resamples=3000,
        random_state=0,
    )
    ours = cu.bootstrap_interval(*pair, metric, resamples=20_000, random_state=0)
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval, rel=1e-9, abs=0.006)
    assert ours == cu.bootstrap_interval(*pair, metric, resamples=20_000, random_state=0)
    assert not ours.notes


@pytest.mark.parametrize(
    ("result", "note"),
    [
        (cu.wilson_interval(3, 5), "Very few cases"),
        (cu.wilson_interval(100, 100), "same way"),
        (cu.wilson_interval(0, 0), "undefined (no interval)"),
        (cu.bootstrap_interval(Y, 0 * Y, "precision"), "0/0"),
        (cu.auc_interval(Y, Y, method="delong"), "too narrow"),
        (cu.auc_interval([1, 0, 0], [3, 2, 1]), "two cases of each class"),
        (cu.compare_auc(Y, Y, 1 - Y, method="delong"), "p-value undefined"),
        (cu.mcnemar(Y, Y, Y), "Only 0 cases"),
        (disagreeing(11, 3, 100), "close call"),
        (cu.compare_auc(Y, Y, 1 - Y, method="delong"), "(no interval)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_result_says_so(result, note):
    assert result.notes and note in str(result) and note in result._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cu.wilson_interval(9, 10, level=95), "between 0 and 1"),
        (lambda: cu.auc_interval(Y, Y, level=math.nan), "between 0 and 1"),
        (lambda: cu.bootstrap_interval(Y, Y, "f1", level=1), "between 0 and 1"),
        (lambda: cu.auc_interval(Y, Y, method="bootstrap"), "must be 'delong'"),
        (lambda: cu.wilson_interval(10, 9), "Successes come first"),
        (lambda: cu.wilson_interval(0.9, 10), "not a share"),
        (lambda: cu.bootstrap_interval(Y, Y, "auc"), "must be one of"),
        (lambda: cu.bootstrap_interval(Y, Y, cu.f1), r"takes \(y_true, y_pred.*one Counts"),
        (lambda: cu.bootstrap_interval(Y, Y, lambda c: None), "returned None"),
        (lambda: cu.bootstrap_interval(Y, Y, lambda c: c.fbeta), "one number"),
        (lambda: cu.bootstrap_interval(Y, Y, lambda c: (c.tp, c.fp)), "one number"),
        (lambda: cu.bootstrap_interval(Y, Y, "f1", resamples=0), "resamples"),
        (lambda: cu.mcnemar(Y, Y, Y / 2), "pred_b holds scores"),
        (lambda: cu.compare_auc(Y, Y, Y[1:]), "score_b has 119"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_three_positives_can_be_carried_to_a_new_mix():
    y_true, y_pred = [1] * 3 + [0] * 97, [1, 1, 0] + [1] * 5 + [0] * 92

    def cost(counts):
        return counts.at_prevalence(0.3).cost(fp_cost=10, fn_cost=1)

    interval = cu.bootstrap_interval(y_true, y_pred, cost, random_state=0)
    assert interval.low < interval.value < interval.high


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
@pytest.mark.parametrize("total", [1, 9, 12, 28, 835, 10**7])
def test_with_few_cases_a_shares_interval_is_scipys_exact_one(total, level):
    for hits in {n for few in range(min(10, total + 1)) for n in (few, total - few)}:
        ours = cu.share_interval(hits, total, level=level)
        theirs = stats.binomtest(hits, total).proportion_ci(level)
        assert (ours.low, ours.high) == pytest.approx(tuple(theirs), rel=1e-8, abs=1e-11)
