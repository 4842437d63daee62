import pytest
from playwright.sync_api import expect

import course_utils as cu
from lab import run_all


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
        expect(page.locator("table").first).to_contain_text(f"actual {label}")
    assert page.locator("b").count() == 0 and page.locator("img").count() == 3 and not trouble
    page.close()


def test_the_capstone_reports_on_a_learners_file(lab):
    file = lab.folder / "mine.csv"
    file.write_text("Actual;Score\n" + "spam;0,9\nham;0,2\nspam;0,4\nham;0,6\n" * 5)
    lesson = (lab.folder / "12_your_own_model.ipynb").read_text("utf-8")
    mine = lesson.replace("read_predictions(cu.sample_file()", "read_predictions('mine.csv'")
    (lab.folder / "mine.ipynb").write_text(mine, "utf-8")
    with lab.open("mine.ipynb") as page:
        run_all(page)
        expect(page.get_by_role("heading", name="Evaluation of mine.csv")).to_be_visible()
        expect(page.locator(".cu-caption")).to_contain_text("TP 5, FP 5, FN 5, TN 5")
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
