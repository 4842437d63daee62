"""The pictures still work when 3 cases in 1,000 are positive, and their scores are tiny."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

import course_utils as cu
from course_utils.display import words
from course_utils.display.explorers.sweep import Sweep
from course_utils.display.stops import threshold_grid

RANDOM = np.random.RandomState(0)
P = 1 / (1 + np.exp(7 - 1.5 * RANDOM.normal(size=100_000)))
Y = RANDOM.random(len(P)) < P


def stops(slider):
    return [stop for _, stop in slider.options]


def assert_no_step_skips_much(truth, scores, thresholds):
    for each in (scores[truth], scores[~truth]):
        for start, end in pairwise(np.array(thresholds, scores.dtype)):
            skipped = each[(each >= start) & (each < end)]
            assert len(skipped) <= len(each) / 10 or len(set(skipped)) == 1


@pytest.mark.parametrize("explorer", [cu.threshold_explorer, cu.cost_explorer])
@pytest.mark.parametrize("scores", [P, 1 - P, P.astype(np.float32), P**40, np.log(P), 1 / P])
def test_no_step_skips_a_tenth_of_a_class_and_the_even_stops_remain(explorer, scores):
    thresholds = stops(explorer(Y, scores).slider)
    assert_no_step_skips_much(Y, scores, thresholds)
    assert set(threshold_grid(scores).values()) <= set(thresholds) and len(thresholds) < 170


@given(
    st.lists(st.floats(-1e9, 1e9) | st.sampled_from([0, 1e-40, 0.5]), min_size=2, max_size=40),
    st.sampled_from([np.float32, np.float64]),
    st.floats(-2, 2),
)
def test_the_same_holds_for_any_scores_and_each_label_flags_what_its_stop_does(scores, kind, start):
    scores, truth = np.array(scores, kind), np.arange(len(scores)) % 2 == 0
    sweep = Sweep(truth, scores, None, start)
    assert_no_step_skips_much(truth, scores, sweep.stops)
    assert sweep.counts == cu.counts_at(truth, scores, [float(t) for t in sweep.shown.values()])
    assert sweep.slider().value == start


@pytest.mark.parametrize("explorer", [cu.threshold_explorer, cu.cost_explorer])
def test_an_explorer_opens_exactly_at_its_threshold(explorer):
    chosen = cu.best_threshold(Y, P, fp_cost=1, fn_cost=300)
    opened = explorer(Y, P, threshold=chosen)
    assert opened.slider.value == chosen and len(opened.slider.label) < 14
    assert opened._now().panels[1].cells[1].text == f"{cu.counts_at(Y, P, chosen).fp:,}"
    for bad in (np.nan, np.inf, "high", [0.1, 0.2]):
        with pytest.raises(ValueError, match="threshold must be"):
            explorer(Y, P, threshold=bad)


def test_the_reports_explorer_opens_at_the_reports_threshold(tmp_path):
    cu.report(Y, y_score=P, threshold=0.00337).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8").replace("&quot;", '"')
    start = [text for text, _ in cu.threshold_explorer(Y, P, threshold=0.00337).slider.options]
    assert f'"start":[{start.index("0.00337")}]' in page


def test_both_classes_show_in_the_histogram():
    histogram = cu.threshold_explorer(Y, P)._now().panels[0]
    for half in (histogram.above, histogram.below):
        shares = np.array(half.heights) / (histogram.y.high - histogram.y.low)
        assert shares.max() > 0.25 and np.sum(shares > 0.05) > 10
    assert (histogram.x.label, histogram.y.label) == ("score (log scale)", "cases (two scales)")
    assert dict(histogram.x.ticks)[-2] == "0.01" and histogram.threshold == pytest.approx(-0.30103)
    top, text = histogram.y.ticks[-1]
    assert sum(histogram.above.heights) * int(text) / top == pytest.approx(Y.sum(), abs=0.5)


@pytest.mark.parametrize("threshold", [-1, 0, 1e-30, 0.0005, 0.5, 1, 50])
@pytest.mark.parametrize(
    "scores", [np.where(P < 0.001, 0, P), np.where(P > 0.1, 1, P), (99 * P).astype(int)]
)
def test_the_bars_on_each_side_of_the_threshold_add_up_to_its_counts(scores, threshold):
    drawn = cu.threshold_explorer(Y, scores, threshold=threshold)._now().panels[0]
    seen = np.diff(drawn.edges) > 0
    flagged = np.array(drawn.edges[:-1]) >= drawn.threshold
    for half, cases in [(drawn.above, scores[Y]), (drawn.below, scores[~Y])]:
        share = np.dot(half.heights, seen & flagged) / np.dot(half.heights, seen)
        assert share == pytest.approx(np.mean(cases >= threshold), abs=0.002)


def test_a_cost_that_is_off_the_scale_is_marked_so():
    curve = cu.cost_explorer(Y, P, threshold=0.01)._now().panels[0]
    assert curve.series[-1].y == [curve.y.high] and curve.series[-1].labels == ["off the top"]


def test_a_calibration_point_shows_how_much_it_rests_on():
    curve, ax = cu.calibration_curve(Y, P), Figure().subplots()
    cu.plot_curves({"mine": curve}, title="", ax=ax)
    (solid, hollow), (_, intervals, joined) = ax.collections, ax.lines
    few = curve.cases < 10
    assert few.any() and hollow.get_offsets()[:, 0].tolist() == curve.predicted[few].tolist()
    assert list(joined.get_xdata()) == curve.predicted[~few].tolist()
    assert solid.get_sizes()[0] > 2 * solid.get_sizes()[-1] > 2 * hollow.get_sizes().max()
    low, high, _ = np.reshape(intervals.get_ydata(), (-1, 3)).T
    assert np.all((low <= curve.predicted) & (curve.predicted <= high)) and high[0] < 0.004


def test_a_calibration_point_of_few_cases_has_an_interval_that_covers():
    """Wilson's interval for 1 of 20 starts at 0.009, and so misses a truth of 0.008 too often."""
    ax = Figure().subplots()
    cu.plot_curves({"mine": cu.calibration_curve([1] + [0] * 19, [0.05] * 20)}, title="", ax=ax)
    assert ax.lines[1].get_ydata()[0] == pytest.approx(0.00127, abs=1e-5)


def test_the_sliders_reach_rare_events_and_keep_their_old_stops():
    rare = cu.prevalence_explorer(cu.Counts(tp=9, fp=1, fn=1, tn=9))
    rare.slider.value = 0.0001
    assert "precision is 0.00090" in rare._now().caption
    assert "Never flagging has an accuracy of 0.9999." in rare._now().caption
    assert [fork.amount for fork in rare._now().panels[0].forks[3:5]] == ["0.1", "0.9"]
    costs = cu.cost_explorer([1, 0, 0], [0.9, 0.6, 0.7])
    assert {0.001, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 1000} <= set(stops(costs.sliders[1]))
    costs.sliders[1].value = 0.001
    assert "0.001 × 2 + 0 = 0.002." in costs._now().caption


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (words.rate, 0.00031, "0.00031"),
        (words.rate, 3.1e-9, "3.1e-09"),
        (words.rate, -0.0027, "-0.0027"),
        (words.rate, 0.0312, "0.031"),
        (words.rate, 0.99997, "0.99997"),
        (words.rate, 1 - 1e-16, "1.000"),
        (words.rate, 0, "0.000"),
        (words.rate, 1234.5, "1234.500"),
        (words.percent, 0.003, "0.3%"),
        (words.percent, 0.998, "99.8%"),
        (words.percent, 1, "100%"),
        (words.amount, 0.042, "0.042"),
        (words.amount, 1000, "1,000"),
        (words.amount, 0, "0"),
    ],
)
def test_small_numbers_keep_their_digits(write, value, text):
    assert write(value) == text


def test_so_do_small_intervals():
    assert str(cu.wilson_interval(30, 100_000)) == "0.00030 (95% interval 0.00021 to 0.00043)"
    assert "(A minus B): -0.00020 (" in str(cu.mcnemar(Y, Y ^ (np.arange(len(Y)) < 20), Y))
