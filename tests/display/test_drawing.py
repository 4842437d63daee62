"""What matplotlib draws, and where. tests/browser/test_panels.py asks the same of the browser."""

from itertools import pairwise

import matplotlib.style
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import StepPatch

import course_utils as cu
from course_utils.display.drawing import draw
from course_utils.display.palette import CELLS

# TN 4, FP 3, FN 2 and TP 1, at a threshold of 0.5.
TRUTH = [0] * 7 + [1] * 3
SCORES = [0.105] * 4 + [0.705] * 3 + [0.305] * 2 + [0.905]
NAMES = ["real", "spam"]


@pytest.fixture
def ax():
    return Figure().subplots()


def places(ax, texts):
    """Where each text is on the page: its side, and its level."""
    ax.figure.draw_without_rendering()
    centres = {t.get_text(): t.get_window_extent().get_points().mean(axis=0) for t in texts}
    middle = ax.bbox.get_points().mean(axis=0)
    return {
        text: ("right" if x > middle[0] else "left", "top" if y > middle[1] else "bottom")
        for text, (x, y) in centres.items()
    }


def test_the_matrix_has_actual_rows_and_predicted_columns(ax):
    cu.plot_matrix(cu.Counts(tn=4, fp=3, fn=2, tp=1), class_names=NAMES, title="", ax=ax)
    assert places(ax, [*ax.texts, *ax.get_xticklabels(), *ax.get_yticklabels()]) == {
        "TN 4": ("left", "top"),
        "FP 3": ("right", "top"),
        "FN 2": ("left", "bottom"),
        "TP 1": ("right", "bottom"),
        "predicted\nreal": ("left", "top"),
        "predicted\nspam": ("right", "top"),
        "actual\nreal": ("left", "top"),
        "actual\nspam": ("left", "bottom"),
    }
    for text in ax.texts:
        (box,) = (box for box in ax.patches if box.get_bbox().contains(*text.get_position()))
        assert to_hex(box.get_edgecolor()).upper() == CELLS[text.get_text()[:2].lower()]


def test_the_histogram_has_each_outcome_in_its_quarter(ax):
    cu.plot_scores(TRUTH, SCORES, class_names=NAMES, title="", ax=ax)
    assert places(ax, ax.texts) == {
        "FN 2": ("left", "top"),
        "TP 1": ("right", "top"),
        "TN 4": ("left", "bottom"),
        "FP 3": ("right", "bottom"),
        "actual\nspam": ("right", "top"),
        "actual\nreal": ("right", "bottom"),
    }
    at, label = max(zip(ax.get_yticks(), ax.get_yticklabels(), strict=True), key=lambda t: t[0])
    cases_per_unit, bars = int(label.get_text()) / at, {}
    for patch in ax.findobj(StepPatch):
        heights, edges, _ = patch.get_data()
        (bar,) = np.flatnonzero(heights * np.diff(edges))
        bars[to_hex(patch.get_facecolor()).upper()] = edges[bar], heights[bar] * cases_per_unit
    quarters = {"tn": (0.1, -4), "fn": (0.3, 2), "fp": (0.7, -3), "tp": (0.9, 1)}
    assert bars == {CELLS[name]: pytest.approx(bar) for name, bar in quarters.items()}
    assert list(ax.lines[-1].get_xdata()) == [0.5, 0.5]


@pytest.mark.parametrize(
    ("curve", "x", "y", "labels"),
    [
        (cu.roc_curve, [0, 0, 1, 1], [0, 0.5, 0.5, 1], ["false positive rate", "true positive rate (recall)"]),
        (cu.pr_curve, [0.5, 0.5, 1], [1, 0.5, 2 / 3], ["recall", "precision"]),
        (cu.calibration_curve, [0.3, 0.6, 0.9], [1, 0, 1], ["predicted probability", "share that are positive"]),
    ],
)  # fmt: skip
def test_a_curve_has_the_right_thing_on_each_axis(ax, curve, x, y, labels):
    cu.plot_curves({"mine": curve([1, 0, 1], [0.9, 0.6, 0.3])}, title="", ax=ax)
    assert np.allclose(ax.collections[-1].get_offsets(), np.transpose([x, y]))
    assert [ax.get_xlabel(), ax.get_ylabel()] == labels


def test_the_still_has_its_dot_at_the_threshold(ax):
    draw(ax, cu.threshold_explorer(TRUTH, SCORES)._now().panels[3])
    assert np.allclose(ax.collections[-1].get_offsets(), [[3 / 7, 1 / 3]])


def rows(ax):
    return {label.get_text(): label.get_position()[1] for label in ax.get_yticklabels()}


def test_each_bar_has_its_own_name_length_and_number(ax):
    cu.plot_bars({"a": 0.2, "b": 0.7}, title="", ax=ax)
    lengths = {bar.get_center()[1]: bar.get_width() for bar in ax.patches}
    assert {name: lengths[row] for name, row in rows(ax).items()} == {"a": 0.2, "b": 0.7}
    assert {t.get_text(): t.xy for t in ax.texts} == {"0.200": (0.2, 0), "0.700": (0.7, 1)}
    assert ax.yaxis_inverted()


def test_each_interval_lies_in_its_own_row(ax):
    intervals = {"a": cu.wilson_interval(1, 10), "b": cu.wilson_interval(80, 100)}
    cu.plot_intervals(intervals, title="", ax=ax)
    for (name, each), dot, span in zip(intervals.items(), ax.collections, ax.lines, strict=True):
        row = rows(ax)[name]
        assert dot.get_offsets().tolist() == [[each.value, row]]
        assert span.get_xydata().tolist() == [[each.low, row], [each.high, row]]


def test_a_line_has_its_own_name_in_the_legend(ax):
    cu.plot_lines([1, 2], {"up": [3, 4], "down": [6, 5]}, title="", mark=1.5, ax=ax)
    legend = ax.get_legend()
    names = {
        h.get_color(): t.get_text() for h, t in zip(legend.get_lines(), legend.texts, strict=True)
    }
    *lines, mark = ax.lines
    drawn = {names[line.get_color()]: line.get_xydata().tolist() for line in lines}
    assert drawn == {"up": [[1, 3], [2, 4]], "down": [[1, 6], [2, 5]]}
    assert list(mark.get_xdata()) == [1.5, 1.5]


@pytest.mark.parametrize(
    ("normalize", "texts", "shades"),
    [
        (None, ["1", "3", "·", "·", "1", "·", "1", "·", "·"], [1, 3, 0]),
        ("rows", ["25%", "75%", "·", "·", "100%", "·", "100%", "·", "·"], [0.25, 0.75, 0]),
        ("columns", ["50%", "75%", "0/0", "·", "25%", "0/0", "50%", "·", "0/0"], [0.5, 0.75, np.nan]),
    ],
)  # fmt: skip
def test_many_classes_have_actual_rows_and_never_show_0_over_0_as_0(ax, normalize, texts, shades):
    matrix = cu.confusion_matrix(list("aaaabc"), list("abbbba"))
    cu.plot_matrix(matrix, normalize=normalize, title="", ax=ax)
    in_order = sorted(ax.texts, key=lambda text: text.get_position()[::-1])
    assert [text.get_text() for text in in_order] == texts and ax.yaxis_inverted()
    assert np.allclose(ax.images[0].get_array()[0].filled(np.nan), shades, equal_nan=True)
    assert ax.get_ylabel() == "actual" and ax.get_xlabel().startswith("predicted")
    assert ("never predicted" in ax.get_xlabel()) == (normalize == "columns")


def test_sixteen_lines_all_look_different(ax):
    cu.plot_lines([0, 1], {n: [n, n] for n in range(16)}, title="", ax=ax)
    assert len({(line.get_color(), str(line._unscaled_dash_pattern)) for line in ax.lines}) == 16


def test_the_threshold_shows_in_a_dark_style():
    with matplotlib.style.context("dark_background"):
        cu.plot_scores(TRUTH, SCORES, title="", ax=(ax := Figure().subplots()))
    assert (to_hex(ax.lines[-1].get_color()), to_hex(ax.get_facecolor())) == ("#ffffff", "#000000")


@pytest.mark.parametrize("scores", [1e5 * np.array(SCORES), 1e6 + np.array(SCORES) / 1000])
def test_long_numbers_do_not_overprint(scores):
    figure = cu.plot_scores(TRUTH, scores, threshold=scores[0], title="")._figure
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in figure.axes[0].get_xticklabels()]
    assert len(boxes) > 1 and not any(a.overlaps(b) for a, b in pairwise(boxes))
