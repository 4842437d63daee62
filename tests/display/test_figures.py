import pytest
from matplotlib.figure import Figure

import course_utils as cu

ODD = r"$\nomaths$ <b>"  # matplotlib raises if it reads this as a formula
FIGURES = {
    "bars": lambda v, **more: cu.plot_bars({ODD: v, "b": 1, "c": float("nan")}, title=ODD, **more),
    "dots": lambda v, **more: cu.plot_dots({ODD: [v, 0, 1]}, title=ODD, **more),
    "lines": lambda v, **more: cu.plot_lines(
        [1, 2, 3], {ODD: [0, v, 1]}, xlabel=ODD, ylabel=ODD, title=ODD, **more
    ),
    "roc": lambda v, **more: cu.plot_curves(
        {ODD: cu.roc_curve([1, 0], [v, 0.5])}, title=ODD, **more
    ),
    "pr": lambda v, **more: cu.plot_curves({ODD: cu.pr_curve([1, 0], [v, 0.5])}, title=ODD, **more),
    "calibration": lambda v, **more: cu.plot_curves(
        {ODD: cu.calibration_curve([1, 0], [v, 0.5])}, title=ODD, **more
    ),
    "intervals": lambda v, **more: cu.plot_intervals(
        {ODD: cu.wilson_interval(10 * v, 10)}, title=ODD, **more
    ),
    "images": lambda v, **more: cu.plot_images([[[0, v, 1]]], title=ODD, **more),
    "scores": lambda v, **more: cu.plot_scores(
        [1, 0], [v, 0.5], class_names=["a", ODD], title=ODD, **more
    ),
    "counts": lambda v, **more: cu.plot_matrix(
        cu.Counts(tp=v, fp=1, fn=1, tn=1), class_names=[ODD, "a"], title=ODD, **more
    ),
    "matrix": lambda v, **more: cu.plot_matrix(
        cu.confusion_matrix([ODD, "a"], [ODD, ODD if v > 0.5 else "a"]), title=ODD, **more
    ),
}


@pytest.mark.parametrize("draw", FIGURES.values(), ids=FIGURES)
def test_a_figure_draws_into_the_given_axes_alone(draw, tmp_path):
    figure = Figure()
    other, ax = figure.subplots(1, 2)
    draw(0.2, ax=ax).save(tmp_path / "a.pdf")
    assert ax.has_data() and ax.get_title("left") == ODD
    assert figure.axes == [other, ax] and not other.has_data() and not figure.texts


@pytest.mark.parametrize("draw", FIGURES.values(), ids=FIGURES)
def test_a_figure_follows_its_data_and_keeps_labels_as_text(draw):
    picture = draw(0.2)
    assert picture.png.startswith(b"\x89PNG") and picture.png != draw(0.8).png
    assert picture._repr_png_()[1]["alt"] == ODD


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cu.plot_bars([1, 2], title=""), "dictionary"),
        (lambda: cu.plot_bars({"a": -1}, title=""), "0 or more"),
        (lambda: cu.plot_lines([1, 2], {"a": [1]}, title=""), "lengths differ"),
        (lambda: cu.plot_curves(cu.roc_curve([0, 1], [0, 1]), title=""), "named curves"),
        (lambda: cu.plot_matrix([[1, 2], [3, 4]], title=""), "confusion_counts"),
        (lambda: cu.plot_scores([0, 1], [0, 1], title="", class_names="ab"), "two names"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
