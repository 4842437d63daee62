"""Explorers as a learner meets them: in a small window, with JupyterLab's own settings."""

import nbformat
import pytest
from playwright.sync_api import expect

import course_utils as cu
import lab as laboratory
from lab import PANEL, explorers, run_all

SETUP = """import course_utils as cu
from sklearn.dummy import DummyClassifier
run = cu.run_filter()
y, scores, names = run.y_true, run.y_score, ["real", "spam"]
train, read = cu.load_messages().split()
given = read.is_spam, cu.train_filter(train).scores(read)"""
CALLS = [
    "cu.threshold_explorer(y, scores, class_names=names)",
    "cu.threshold_explorer(y, scores, class_names=names, roc=False)",
    "cu.cost_explorer(y, scores, class_names=names)",
    "cu.calibration_explorer(y, scores)",
    "cu.interval_explorer()",
    "cu.votes_explorer()",
    "cu.judge_explorer()",
    "cu.mask_explorer(range(12))",
    "cu.means_explorer()",
    "cu.outcome_explorer(y, run.y_pred, class_names=names)",
    "cu.prevalence_explorer(cu.confusion_counts(y, run.y_pred), class_names=names)",
    "cu.threshold_explorer(*given, texts=read.texts, class_names=names)",
    "cu.threshold_explorer(*given, texts=read.texts, roc=False)",
    "cu.inbox_explorer(read, given[1] > 0.5, metrics=['precision', 'recall'])",
    "cu.neighbours_explorer(train)",
    "cu.pairs_explorer([1, 0] * 4, given[1][:8].round(2), texts=read.texts[:8])",
    "cu.split_explorer(DummyClassifier(), scores[:, None], y)",
]
FAULTS = """(explorer) => {
    const view = explorer.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    const outside = (box) =>
        box.top < view.top - 1 || box.bottom > view.bottom + 1 || box.left < view.left || box.right > view.right;
    const parts = [...explorer.querySelectorAll(".noUi-handle, .cu-caption, .cu-reader, button, svg, text")]
        .filter((part) => part.closest(".cu-panel")?.offsetWidth !== 0);
    const hidden = parts.filter((part) => outside(part.getBoundingClientRect()));
    const tiny = parts.filter((part) => parseFloat(getComputedStyle(part).fontSize) < 9);
    return [...hidden, ...tiny].map((part) => part.tagName + " " + part.textContent);
}"""


@pytest.fixture(scope="module")
def lab(server, tmp_path_factory):
    with laboratory.serving(
        tmp_path_factory.mktemp("usual"), server.browser, every_cell=False
    ) as lab:
        yield lab
        assert lab.outside == []


def test_every_explorer_is_tried():
    assert {call[3:].split("(")[0] for call in CALLS} == {n for n in cu.__all__ if "explorer" in n}


@pytest.mark.parametrize("size", [(1280, 800), (900, 700), (390, 844)], ids=str)
@pytest.mark.thorough
def test_after_shift_enter_the_slider_and_all_its_pictures_are_in_view(lab, size):
    name = lab.write(f"{size[0]}.ipynb", SETUP)
    notebook = nbformat.read(lab.folder / name, 4)
    for call in CALLS:
        prose = nbformat.v4.new_markdown_cell("What happened, at some length. " * 40)
        notebook.cells += [nbformat.v4.new_code_cell(call), prose]
    nbformat.write(notebook, lab.folder / name)
    with lab.open(name, size=size) as page:
        if size[0] < 500:
            page.evaluate("window.jupyterapp.shell.collapseLeft()")
        else:
            expect(page.locator(".jp-DirListing")).to_be_visible()
        page.locator(".jp-Cell .cm-content").first.click()
        for call in CALLS:
            page.keyboard.press("Shift+Enter")
            page.wait_for_timeout(300)
            page.keyboard.press("Shift+Enter")
            explorer = explorers(page.locator(".jp-CodeCell", has_text=call))
            explorer.locator("text").first.wait_for(state="attached")
            page.wait_for_timeout(1000)  # JupyterLab may still scroll
            assert explorer.evaluate(FAULTS) == [], call


def test_a_slider_has_a_name_and_announces_its_value(lab):
    with lab.open(lab.write("named.ipynb", SETUP, CALLS[2])) as page:
        run_all(page)
        for name, values in [("Threshold", ["0.50", "0.51"]), ("FP costs", ["1", "2"])]:
            slider = page.get_by_role("slider", name=name)
            for value in values:
                expect(slider).to_have_attribute("aria-valuetext", value)
                slider.press("ArrowRight")


def test_a_reopened_lesson_says_how_to_get_its_slider_back(lab):
    name, advice = (
        lab.write("saved.ipynb", SETUP, CALLS[0]),
        "The slider appears when this cell runs",
    )
    with lab.open(name) as page:
        run_all(page)
        expect(page.get_by_role("slider")).to_be_visible()
        expect(page.get_by_text(advice)).to_be_hidden()
        page.evaluate(f"{PANEL}.context.save()")
    with lab.open(name, afresh=True) as page:
        error = page.get_by_text("model not found")
        expect(error).to_be_attached()
        expect(error).to_be_hidden()
        expect(page.get_by_text(advice)).to_be_visible()
        run_all(page)
        expect(page.get_by_role("slider")).to_be_visible()
        expect(page.get_by_text(advice)).to_be_hidden()
