import json

import ipywidgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import course_utils as cu
from course_utils.display.stops import threshold_grid


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("threshold", [0.7, 0.7000000000000001])
def test_the_threshold_shown_as_070_catches_a_score_of_07(dtype, threshold):
    explorer = cu.threshold_explorer([1, 0], np.array([0.7, 0.2], dtype=dtype))
    explorer.slider.value = threshold
    assert isinstance(explorer.slider, ipywidgets.SelectionSlider)
    assert (explorer.slider.value, explorer.slider.label) == (0.7, "0.70")
    assert "TP 1, FP 0, FN 0, TN 1" in explorer._now().caption


def test_a_value_between_stops_is_explained():
    with pytest.raises(ValueError, match=r"no stop at 0\.705"):
        cu.threshold_explorer([1, 0], [0.7, 0.2]).slider.value = 0.705


@given(
    st.lists(st.floats(-1e30, 1e30, width=64), min_size=1, max_size=5),
    st.sampled_from([np.float32, np.float64]),
)
def test_the_slider_runs_from_flagging_all_to_flagging_none(scores, dtype):
    scores = np.array(scores, dtype=dtype)
    grid = threshold_grid(scores)
    assert 2 <= len(grid) <= 130 and all(float(text) == value for text, value in grid.items())
    flagged = cu.counts_at([1] * len(scores), scores, list(grid.values())).tp
    assert (flagged[0], flagged[-1]) == (len(scores), 0)


def test_what_is_sent_is_strict_json_and_does_not_grow_with_the_rows():
    def sent(rows):
        random = np.random.default_rng(0)
        y = random.integers(0, 2, rows)
        views = cu.threshold_explorer(y, random.normal(y)).content
        return len(json.dumps(views, allow_nan=False))

    assert sent(200_000) < 1.5 * sent(2_000)


@pytest.mark.parametrize(
    ("scores", "note"),
    [
        ([1, 0, 0, 0], "only 0 and 1"),
        ([0.1, 0.9, 0.2, 0.8], "below 0.5"),
        ([0.2, 0, 0.3, 0], "Precision is undefined"),
    ],
)
def test_the_caption_points_out_what_is_odd(scores, note):
    assert note in cu.threshold_explorer([1, 0, 1, 0], scores)._now().caption
    assert note not in cu.threshold_explorer([1, 0, 1, 0], [0.9, 0, 0.8, 0])._now().caption


def test_the_still_picture_follows_the_slider():
    explorer = cu.means_explorer()
    before, _ = explorer._repr_mimebundle_()
    explorer.slider.value = 0.1
    after, _ = explorer._repr_mimebundle_()
    assert before["image/png"] != after["image/png"] and before["text/plain"] == after["text/plain"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cu.mask_explorer(range(100)), "up to 12"),
        (lambda: cu.split_explorer("logistic", [[0]], [0]), "scikit-learn classifier"),
        (lambda: cu.prevalence_explorer(cu.Counts(tp=0, fp=1, fn=0, tn=1)), "both classes"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_outcomes_are_sorted_one_at_a_time_up_to_60():
    slider = cu.outcome_explorer([1, 0] * 65, [1, 1] * 65).slider
    assert [stop for _, stop in slider.options] == [*range(1, 61), 90, 120, 130]


def test_the_prevalence_and_cost_explorers_show_their_arithmetic():
    rare = cu.prevalence_explorer(cu.Counts(tp=9, fp=2, fn=1, tn=8))
    rare.slider.value = 0.1
    tree, icons = rare._now().panels
    assert [(fork.share, fork.amount, fork.name) for fork in tree.forks[1:]] == [
        ("10%", "1,000", "positive"),
        ("90%", "9,000", "negative"),
        ("10%", "100", "FN"),
        ("90%", "900", "TP"),
        ("20%", "1,800", "FP"),
        ("80%", "7,200", "TN"),
    ]
    assert (icons.above.amounts, icons.below.amounts) == ([90, 180], [10, 720])
    costs = cu.cost_explorer([1, 0, 0, 1], [0.9, 0.6, 0.7, 0.1])
    costs.sliders[1].value = 10
    assert (
        "10 × 2 + 1 = 21. On this slider, the cheapest is 0.90, which costs 1."
        in costs._now().caption
    )


def test_boldness_never_changes_the_auc_even_of_scores_near_0_and_1():
    bayes = cu.run_filter("bayes")
    explorer = cu.calibration_explorer(bayes.y_true, bayes.y_score)
    for _, boldness in explorer.slider.options:
        explorer.slider.value = boldness
        assert explorer._now().panels[1].rows[0].value == cu.roc_auc(bayes.y_true, bayes.y_score)


def test_long_names_go_into_a_key_and_are_not_cut_to_look_alike():
    names = ["a tumour that is benign", "a tumour that is malignant"]
    explorer = cu.threshold_explorer([0, 1], [0.2, 0.7], class_names=names)
    assert explorer._now().panels[1].classes == ("negative", "positive")
    assert explorer.content["key"] == f"Positive is “{names[1]}”, and negative is “{names[0]}”."
