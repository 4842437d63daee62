import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import course_utils as cu
from lab import PANEL, run_all


@pytest.mark.parametrize(
    ("no", "shown_in"),
    [("<b>$a_b$", ".cu-matrix"), ("<b>$a_b$</b>, too long for a panel", ".cu-key")],
)
def test_the_saved_page_works_offline_and_keeps_labels_as_text(lab, tmp_path, no, shown_in):
    yes = "</script>"
    cu.report([yes, no, yes, no], y_score=[0.9, 0.5, 0.3, 0.1], positive=yes).save(
        tmp_path / "report.html"
    )
    page, trouble = lab.browser.new_page(offline=True), []
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.on("pageerror", lambda error: trouble.append(error))
    page.goto((tmp_path / "report.html").as_uri())
    cells = page.locator(".cu-matrix .cu-number")
    expect(cells).to_have_text(["TN 1", "FP 1", "FN 1", "TP 1"])
    page.get_by_role("slider", name="Threshold").press("ArrowRight")
    expect(cells).to_have_text(["TN 2", "FP 0", "FN 1", "TP 1"])
    for label in (yes, no):
        expect(page.locator(shown_in)).to_contain_text(label)
        expect(page.locator("section", has_text="TP: caught")).to_contain_text(f"actual {label}")
    assert (
        page.locator("b").count() == 0 and page.locator("img:visible").count() == 3 and not trouble
    )
    page.close()


LONG = "customers_who_left_within_ninety_days"
# Every cell, sentence and picture that reaches past the edge, or that clips its own contents.
HIDDEN = """() => [...document.querySelectorAll("td, th, p, li, img, table")].filter((e) => {
    const box = e.getBoundingClientRect();
    return box.right > innerWidth + 1 || box.left < 0 || e.scrollWidth > e.clientWidth + 1;
}).map((e) => e.textContent.slice(0, 40))"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("reports"), np.random.RandomState(0)
    y, many = random.rand(20_000) < 0.3, random.randint(12, size=20_000)
    scores, groups = random.beta(1 + y, 2 - y), random.choice([LONG, "<b>$a_b$</b>"], len(y))
    options = {"fp_cost": 1000, "fn_cost": 20_000, "prevalence": 0.01, "versus": scores**2}
    labels = np.where(y, LONG, "stayed")
    cu.report(labels, y_score=scores, positive=LONG, groups=groups, **options).save(
        folder / "two.html"
    )
    names = np.array([f"{LONG}_{n}" for n in range(12)])
    cu.report(names[many], names[np.where(y, 0, many)], groups=groups).save(folder / "many.html")
    cu.report(names[many % 3], names[np.where(y, 0, many % 3)]).save(folder / "three.html")
    cu.report(names[many % 10], names[np.where(y, 0, many % 10)]).save(folder / "ten.html")
    return folder


@pytest.mark.parametrize("name", ["two", "three", "ten", "many"])
@pytest.mark.parametrize(("width", "media"), [(320, "screen"), (600, "screen"), (700, "print")])
def test_no_number_is_hidden_on_a_phone_or_on_paper(lab, pages, name, width, media):
    page = lab.browser.new_page(viewport={"width": width, "height": 800})
    page.emulate_media(media=media)
    page.goto((pages / f"{name}.html").as_uri())
    assert page.evaluate(HIDDEN) == [] and page.locator("b").count() == 0
    expect(page.locator(".cu-amounts")).to_be_in_viewport()
    if name == "three":  # a matrix keeps its columns
        cells = [cell.bounding_box()["x"] for cell in page.locator(".cu-square tbody td").all()]
        assert cells[:3] == cells[3:6] == sorted(set(cells))
    page.close()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_still_stands_in_on_paper_and_where_scripts_are_off(lab, pages, scripts):
    page = lab.browser.new_page(java_script_enabled=scripts)
    page.goto((pages / "two.html").as_uri())
    expect(page.get_by_role("slider")).to_have_count(int(scripts))
    expect(page.locator(".cu-still img")).to_be_visible(visible=not scripts)
    page.emulate_media(media="print")
    expect(page.locator(".cu-still img")).to_be_visible()
    expect(page.locator(".cu-explorer")).to_be_hidden()
    page.close()


@pytest.mark.thorough
def test_a_learners_file_and_report_outlast_a_restart(lab):
    lesson = nbformat.read(lab.folder / "12_your_own_model.ipynb", as_version=4)
    for cell in lesson.cells:
        cell.source = cell.source.replace("file = cu.sample_file()", 'file = "mine.csv"')
    lesson.cells.append(nbformat.v4.new_code_cell("final.save()"))
    nbformat.write(lesson, lab.folder / "mine.ipynb")
    four = [f"{row};{'word ' * 60}\n" for row in ("spam;0,9", "ham;0,2", "spam;0,4", "ham;0,6")]
    rows = ("Actual;Score;Text\n" + "".join(four) * 10_000).encode()
    assert len(rows) > 12e6  # too large for a widget's upload
    with lab.open("mine.ipynb") as page:
        upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": rows}
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(upload)
        expect(page.locator(".jp-DirListing-item", has_text="mine.csv")).to_be_visible(
            timeout=60_000
        )
        page.wait_for_function(f"{PANEL}.context.path === 'mine.csv'")  # JupyterLab opens it
        page.evaluate(f"{PANEL}.close()")
        page.wait_for_function(f"{PANEL}?.context.path === 'mine.ipynb'")
        for _ in range(2):
            (lab.folder / "mine.csv.html").unlink(missing_ok=True)
            run_all(page)
            expect(page.get_by_role("heading", name="Evaluation of mine.csv")).to_have_count(3)
            expect(page.locator(".cu-caption")).to_contain_text("TP 10,000, FP 10,000")
            expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(
                0
            )
            assert "Evaluation of mine.csv" in (lab.folder / "mine.csv.html").read_text("utf-8")
            page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
