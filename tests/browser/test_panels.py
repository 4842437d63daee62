"""What the browser draws, and where. tests/display/test_drawing.py asks the same of matplotlib."""

from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

import course_utils as cu
from course_utils.display import assets, panels, picture, standalone
from course_utils.display.palette import CELLS, GREEN
from course_utils.display.views import as_json

# TN 4, FP 3, FN 2 and TP 1, at a threshold of 0.5.
TRUTH = [0] * 7 + [1] * 3
SCORES = [0.105] * 4 + [0.705] * 3 + [0.305] * 2 + [0.905]


@pytest.fixture(params=[300, 860], ids=["narrow", "wide"])
def page(lab, request):
    explorer = cu.threshold_explorer(TRUTH, SCORES, class_names=["real", "spam"])
    page = lab.browser.new_page(viewport={"width": request.param, "height": 900})
    page.set_content(
        f"<style>{standalone.STYLE}</style>{standalone.explorer_html(explorer)}"
        f'<script type="module">{standalone.SCRIPT}</script>'
    )
    page.wait_for_selector(".cu-marker")
    yield page
    page.close()


def box(shape):
    """Its left, top, width and height, without the width of its stroke."""
    found = shape.evaluate("shape => shape.getBoundingClientRect().toJSON()")
    return np.array([found[key] for key in ("x", "y", "width", "height")])


def centre(shape):
    return box(shape)[:2] + box(shape)[2:] / 2


def test_the_matrix_has_actual_rows_and_predicted_columns(page):
    matrix = page.locator(".cu-matrix")
    across = {n: centre(matrix.locator("text:not([transform])", has_text=n))[0] for n in ["real", "spam"]}  # fmt: skip
    down = {n: centre(matrix.locator("text[transform]", has_text=n))[1] for n in ["real", "spam"]}
    assert across["real"] < across["spam"] and down["real"] < down["spam"]
    assert matrix.get_by_text("actual").get_attribute("transform")
    assert not matrix.get_by_text("predicted").get_attribute("transform")
    outcomes = [
        ("tn", 4, "real", "real"),
        ("fp", 3, "real", "spam"),
        ("fn", 2, "spam", "real"),
        ("tp", 1, "spam", "spam"),
    ]
    for name, count, actual, predicted in outcomes:
        colour = matrix.locator(f'rect[fill="{CELLS[name]}"]')
        for shape in (colour, matrix.get_by_text(name.upper()), matrix.get_by_text(str(count))):
            assert centre(shape) == pytest.approx([across[predicted], down[actual]], abs=10)


def test_the_histogram_has_each_outcome_in_its_quarter(page):
    histogram = page.locator(".cu-histogram")
    left, _, width, _ = box(histogram.locator(".cu-grid"))
    cut = centre(histogram.locator(".cu-threshold"))[0]
    axis = centre(histogram.locator('path[opacity="0.6"]'))[1]
    one_case = box(histogram.locator(f'path[fill="{CELLS["tp"]}"]'))[3]
    assert cut == pytest.approx(left + width / 2, abs=1)
    for name, score, cases in [("tn", 0.1, -4), ("fn", 0.3, 2), ("fp", 0.7, -3), ("tp", 0.9, 1)]:
        bar = histogram.locator(f'path[fill="{CELLS[name]}"]')
        middle = [left + (score + 0.005) * width, axis - cases * one_case / 2]
        assert centre(bar) == pytest.approx(middle, abs=1)
        x, y = centre(histogram.get_by_text(f"{name.upper()} {abs(cases)}"))
        assert (x > cut, y < axis) == (score > 0.5, cases > 0)
    assert (
        centre(histogram.get_by_text("spam"))[1] < axis < centre(histogram.get_by_text("real"))[1]
    )


def test_the_dot_moves_along_the_roc_curve(page):
    left, top, width, height = box(page.locator(".cu-curve .cu-grid"))
    for key, rate, recall in [("Shift", 3 / 7, 1 / 3), ("Home", 1, 1), ("End", 0, 0)]:
        page.get_by_role("slider").press(key)
        place = [left + rate * width, top + (1 - recall) * height]
        assert centre(page.locator(".cu-marker")) == pytest.approx(place, abs=1)
    assert page.locator(".cu-curve text[transform]").text_content().startswith("true positive")


def test_each_bar_has_its_own_name_and_length(page):
    bars = page.locator(".cu-bars")
    whole = box(bars.locator("rect").first)[2]
    for number, (name, value) in enumerate([("accuracy", 1 / 2), ("precision", 1 / 4), ("recall", 1 / 3)]):  # fmt: skip
        bar = bars.locator(f'rect[fill="{GREEN}"]').nth(number)
        assert box(bar)[2] == pytest.approx(value * whole, abs=0.5)
        for text in (name, f"{value:.3f}"):
            assert centre(bars.get_by_text(text))[1] == pytest.approx(centre(bar)[1], abs=14)


AXIS = panels.Axis("along", 0.0, 1.0, [(0.5, "half")])
CELL = panels.Cell("TP", "3", GREEN)
HALF = panels.Half("spam", [0.5, 0.7], CELL, CELL)
LINE = panels.Line([0.1, 0.6], [0.2, 0.5], GREEN, "line", 2.0, [4.0, 2.0], 2)
AREA = panels.Area([0.1, 0.4, 0.4], [0.6, 0.6, 0.9], GREEN)
PLACED = panels.Placed("0123", [CELL] * 4, ["plain"] * 4)
HEAP = panels.Heap("heap", [2, 3], [GREEN, GREEN], [False, False])
DOTS = panels.Dots([0.3], [0.6], [8.0], GREEN, "dots", "plain", ["one"])
SAMPLES = [
    panels.Curve("title", AXIS, AXIS, [LINE, DOTS, AREA], "lower right", False),
    panels.Bars("title", [panels.Bar("name", 0.5, "text", GREEN)], 1.0, "label"),
    panels.Matrix("title", ("no", "yes"), [CELL] * 4),
    panels.Boxes("title", ("no", "yes"), ("in", "out"), PLACED, [0, 1, 0, 1], [3, 3]),
    panels.Scatter(
        "title",
        AXIS,
        AXIS,
        [DOTS],
        cases=PLACED,
        across=[0.2, 0.4, 0.6, 0.8],
        up=[0.4] * 4,
        threshold=0.5,
    ),
    panels.Icons("title", HEAP, HEAP),
    panels.Tree("title", [panels.Fork("3", "name", GREEN, "half")] * 3),
    panels.Histogram("title", AXIS, replace(AXIS, low=-1.0), [0.1, 0.5, 0.8], 0.5, HALF, HALF),
]
OTHER = {GREEN: "#000000", "plain": "hollow", "lower right": "upper left", "0123": "2123"}


def each_change(value, path=""):
    """The value with one small thing changed, for each thing that it holds."""
    if is_dataclass(value):
        for name in (field.name for field in fields(value)):
            for where, new in each_change(getattr(value, name), f"{path}.{name}"):
                yield where, replace(value, **{name: new})
    elif isinstance(value, list | tuple):
        for i, item in enumerate(value):
            for where, new in each_change(item, f"{path}[{i}]"):
                yield where, [*value[:i], new, *value[i + 1 :]]
    elif isinstance(value, str):
        yield path, "faded" if ".looks" in path else OTHER.get(value, f"{value}s")
    elif isinstance(value, bool):
        yield path, not value
    elif path.endswith(".reach") or ".most[" in path:
        yield path, 1 if path.endswith(".reach") else 900
    else:
        yield path, value + (1 if isinstance(value, int) or value > 1 else 0.1)


@pytest.mark.thorough
@pytest.mark.parametrize("panel", SAMPLES, ids=lambda panel: type(panel).__name__)
def test_both_renderers_read_every_field(lab, panel):
    page = lab.browser.new_page()
    page.add_style_tag(content=standalone.STYLE)
    page.add_script_tag(content=assets.script("standalone.js"))

    def drawn(panel):
        svg = page.evaluate(
            """async (panel) => {
                document.body.replaceChildren();
                mount(child(document.body, "div"), { views: { caption: "", panels: [panel] } })([]);
                while (!document.querySelector("svg *")) await new Promise(requestAnimationFrame);
                return document.body.innerHTML + document.querySelector(".cu-dots")?.toDataURL();
            }""",
            as_json(panel),
        )
        return {"browser": svg, "matplotlib": picture.single(panel, (2, 1.5)).png}

    before = drawn(panel)
    assert drawn(panel) == before
    for where, changed in each_change(panel):
        if where == ".forks[0].share":  # no branch leads to the root
            continue
        ignoring = [renderer for renderer, now in drawn(changed).items() if now == before[renderer]]
        assert not ignoring, where
    page.close()
