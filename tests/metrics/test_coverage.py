"""Intervals cover. These runs are short: tools/interval_coverage.py measures it closely."""

import numpy as np
import pytest
from scipy import stats

import course_utils as cu
from course_utils import share_interval
from course_utils.metrics.intervals.groups import p_values
from course_utils.metrics.intervals.sample import Sample
from interval_coverage import ALARMS, simulate


@pytest.mark.parametrize("cases", [3, 4, 7, 26, 36, 100])
def test_the_reports_interval_for_a_share_covers_every_true_share(cases):
    low, high = np.array(
        [(i.low, i.high) for i in map(share_interval, range(cases + 1), [cases] * 101)]
    ).T
    worst = np.clip(np.append(low - 1e-9, high + 1e-9), 0, 1)[:, None]
    chances = stats.binom.pmf(range(cases + 1), cases, worst)
    assert (chances * ((low <= worst) & (worst <= high))).sum(axis=1).min() > 0.92


@pytest.mark.parametrize(
    "setting",
    [
        "the same, AUC 0.98",
        "10 clusters of 20",
        "Weights: every flag, 2% of the rest",
        "30 classes of 6 or so",
    ],
)
@pytest.mark.thorough
def test_where_textbook_intervals_fail_ours_cover_and_luck_is_no_finding(setting):
    found = simulate(setting, 30)
    assert all(found.pop(alarm, (0, 0))[0] <= 0.1 for alarm in ALARMS)
    shares = [share for share, trials in found.values() if trials >= 25]
    assert len(shares) > 4 and min(shares) > 0.85 and np.mean(shares) > 0.93


def test_a_macro_f1_of_many_small_classes_lies_in_its_interval():
    random, y = np.random.RandomState(0), np.arange(1500) // 5
    f1 = cu.report(
        y, np.where(random.rand(1500) < 0.7, y, random.randint(300, size=1500))
    ).to_dict()["metrics"]["f1"]
    assert 0.6 < f1["low"] < f1["value"] < f1["high"] < 0.78


def test_three_positives_that_all_rank_first_leave_much_open():
    y, scores = np.arange(100) < 3, -np.arange(100)
    assert (
        cu.auc_interval(y, scores).low < 0.75 and cu.bootstrap_interval(y, y, "recall").low < 0.35
    )
    assert cu.compare_auc(y, scores, np.roll(scores, -20)).p_value > 0.05


def test_the_default_auc_interval_is_little_wider_than_delongs_with_many_positives():
    y = np.arange(1000) < 400
    scores = np.random.RandomState(0).normal(1.2 * y)
    ours, delongs = (cu.auc_interval(y, scores, method=method) for method in (None, "delong"))
    assert 1 <= (ours.high - ours.low) / (delongs.high - delongs.low) < 1.1


def test_clusters_of_one_row_are_independent_cases():
    y, scores = np.arange(90) % 3 == 0, np.arange(90) * 7 % 11 + 3 * (np.arange(90) % 3 == 0)
    plain, traced = (cu.auc_interval(y, scores, clusters=each) for each in (None, np.arange(90)))
    assert (traced.low, traced.high) == pytest.approx((plain.low, plain.high))


def test_independent_groups_get_fishers_exact_test():
    wrong, groups = np.repeat([1, 0, 1, 0], [9, 11, 12, 68]) == 1, np.repeat([0, 1], [20, 80])
    expected = stats.fisher_exact([[9, 11], [12, 68]], alternative="greater").pvalue
    assert p_values(Sample.of(100), groups, wrong, 2) == pytest.approx([expected, 1])


def test_a_group_that_is_really_served_badly_is_still_found_among_clusters():
    random, patient = np.random.RandomState(0), np.arange(4000) // 20
    y = random.rand(4000) < 0.3
    scores = (
        2 * y + random.randn(200)[patient] * 0.7 + random.randn(4000) * 0.7 + (patient % 4 == 0)
    )
    found = cu.report(y, scores > 1, groups=patient % 4, clusters=patient).to_dict()
    assert "serves the group '0' badly" in found["verdict"]


@pytest.mark.parametrize(
    ("rate", "margin"), [(0.9, 0.03), (0.5, 0.1), (0.5, 0.01), (1, 0.05), (0.02, 0.005)]
)
def test_the_cases_needed_are_the_fewest_that_give_the_margin(rate, margin):
    def half_width(n):
        z = stats.norm.ppf(0.975)
        ends = np.roots([1 + z**2 / n, -2 * rate - z**2 / n, rate**2])
        return abs(ends[0] - ends[1]) / 2

    needed = cu.cases_needed(rate, margin)
    assert half_width(needed) <= margin < half_width(needed - 1)
    assert cu.cases_needed(rate, margin, share=0.02) == 50 * needed


@pytest.mark.parametrize("arguments", [(90, 0.03), (0.9, 0), (0.9, 3), (0.9, "small")])
def test_cases_needed_explains_bad_input(arguments):
    with pytest.raises(ValueError, match="share|above 0"):
        cu.cases_needed(*arguments)
