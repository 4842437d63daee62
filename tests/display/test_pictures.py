"""Figures that leave the notebook: files, long names and fonts."""

from itertools import combinations

import matplotlib
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import course_utils as cu

LONG = [
    f"Malignant neoplasm of the upper lobe of lung, {side}" for side in ("left", "rite", "both")
]
WITH_LONG_NAMES = {
    "many classes": lambda: cu.plot_matrix(cu.confusion_matrix(LONG, LONG[:1] * 3), title="t", normalize="columns"),
    "two classes": lambda: cu.plot_matrix(cu.Counts(tp=1, fp=2, fn=3, tn=4), class_names=LONG[:2], title="t"),
    "scores": lambda: cu.plot_scores([0, 1], [0.2, 0.7], class_names=LONG[:2], title="t"),
    "bars": lambda: cu.plot_bars(dict.fromkeys(LONG, 0.5), title="t"),
    "dots": lambda: cu.plot_dots(dict.fromkeys(LONG, (1, 2)), title="t"),
    "curves": lambda: cu.plot_curves(dict.fromkeys(LONG, cu.roc_curve([0, 1], [0, 1])), title="t"),
}  # fmt: skip


@pytest.mark.parametrize("draw", WITH_LONG_NAMES.values(), ids=WITH_LONG_NAMES)
def test_long_names_are_whole_and_apart_and_leave_the_picture_its_room(draw):
    figure = draw()._figure
    figure.draw_without_rendering()
    texts = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
    named = [text for text in texts if "lung" in text.get_text()]
    for name in LONG[:2]:
        assert any(name in text.get_text().replace("\n", " ") for text in named)
    for first, second in combinations(named, 2):
        assert not first.get_window_extent().overlaps(second.get_window_extent())
    for text in texts:
        assert figure.bbox.padded(1).count_contains(text.get_window_extent().corners()) == 4, text
    assert figure.axes[0].bbox.width > 0.4 * figure.bbox.width and figure.get_figwidth() < 6


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.PDF", b"%PDF")]
)
def test_a_figure_is_saved_as_its_name_says(tmp_path, name, start):
    cu.plot_bars({r"$\no$ <b>": 1}, title="t").save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_bad_name_is_explained_and_harms_no_file(tmp_path):
    picture, data = cu.plot_bars({"a": 1}, title="t"), tmp_path / "mine.csv"
    data.write_text("kept")
    with pytest.raises(ValueError, match=r"\.png, \.svg or \.pdf"):
        picture.save(data)
    with pytest.raises(ValueError, match="a folder that exists"):
        picture.save(tmp_path / "missing" / "a.png")
    assert data.read_text("utf-8") == "kept"


def test_what_is_saved_is_the_users_whole_figure_as_it_now_stands(tmp_path):
    left, right = Figure().subplots(1, 2)
    picture = cu.plot_bars({"a": 1}, title="first", ax=left)
    right.set_title("added later")
    picture.save(tmp_path / "a.svg")
    assert "added later" in (tmp_path / "a.svg").read_text("utf-8")
    with pytest.raises(ValueError, match=r"such as `ax\[0\]`"):
        cu.plot_bars({"a": 1}, title="", ax=Figure().subplots(1, 2))


@pytest.mark.parametrize("make_ax", [lambda: None, lambda: Figure().subplots()])
def test_a_missing_letter_gets_one_message_whose_advice_works(make_ax, recwarn):
    """DejaVu Sans has no circled letters, and STIX, which also comes with matplotlib, has."""
    cu.plot_bars({"ⓐⓑ": 1}, title="t", ax=make_ax())
    (warning,) = recwarn.list
    assert "'ⓐⓑ'" in str(warning.message) and 'rcParams["font.family"]' in str(warning.message)
    recwarn.clear()
    with matplotlib.rc_context({"font.family": ["DejaVu Sans", "STIXGeneral"]}):
        cu.plot_bars({"ⓐⓑ": 1}, title="t", ax=make_ax())
    assert not recwarn.list


def test_the_users_other_settings_neither_change_a_figure_nor_are_changed():
    plain = cu.plot_bars({"a": 1}, title="t").png
    with matplotlib.rc_context({"text.color": "white", "font.size": 30}):
        assert cu.plot_bars({"a": 1}, title="t").png == plain
        assert matplotlib.rcParams["font.size"] == 30
