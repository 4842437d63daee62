"""What the site keeps in the browser, and the notebook that it makes of that."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import contents
import course_utils as cu
import running
from course_utils.cli import main

KEY, FIRST = "classifier-course", "notebooks/00_start_here.html"
VERSION_1 = Path(__file__).with_name("stored-1.json").read_text("utf-8")  # never edit this file
WORK = json.loads(VERSION_1)


def store(page, text):
    page.goto("search.html")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name="with your answers").press("Enter")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return notebook


def test_work_survives_a_reload_shows_in_the_contents_and_can_be_cleared(page, check):
    page.goto(FIRST)
    standing = page.locator(".sidebar-tree a", has_text="Start here")
    page.get_by_role("button", name="only the third").click()
    page.get_by_role("button", name="only the fourth").press("Enter")  # too late
    for option in ("a) 0.25", "b) 0.75"):
        page.get_by_role("button", name=option).click()
    expect(standing).to_contain_text("1 of 2")
    code = "def count_at_least(values, cutoff):\n    return sum(values >= cutoff)"
    check(page, "count_at_least", code)
    page.get_by_role("textbox", name="Your code").fill(f"{code}  # </textarea>")
    page.reload()
    expect(page.get_by_role("textbox", name="Your code")).to_have_value(f"{code}  # </textarea>")
    expect(page.locator("#count_at_least")).to_contain_text("changed your code since this check")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["only the third", "b) 0.75"])
    expect(page.get_by_text("The answer: only the fourth")).to_be_visible()
    expect(standing).to_contain_text("done")

    page.goto("index.html")
    expect(page.get_by_role("link", name="Continue with lesson 01")).to_be_visible()
    page.evaluate("localStorage.setItem('theme', 'dark')")
    for answer in ("dismiss", "accept"):
        assert stored(page)
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Clear my work").click()
    assert stored(page) is None and page.evaluate("localStorage.theme") == "dark"
    expect(page.locator(".standing:not(:empty)")).to_have_count(0)


def test_all_that_version_1_stored_still_opens(page):
    store(page, VERSION_1)
    shown = {part: {} for part in WORK if part != "version"}
    for name in contents.NAMES:
        page.goto(f"notebooks/{name}.html")
        for part, found in page.evaluate(
            """() => {
            const each = (name, read) => Object.fromEntries(
                [...document.querySelectorAll(`[data-${name}]`)].map((e) => [e.dataset[name], read(e)]));
            const given = (e) => e.querySelector("textarea, [aria-pressed=true]")?.value ?? null;
            const exercises = each("exercise", (e) => e.dataset.kind === "exam" ? each("question", given) : given(e));
            const open = (e) => e.querySelectorAll("details[open]").length;
            return {exercises, guesses: each("guess", given), writing: each("writing", given), quizzes: each("quiz", open)};
        }"""
        ).items():
            shown[part] |= found
    page.goto("index.html")
    page.get_by_text("questions that the course no longer asks").click()
    earlier = page.locator("#earlier li").all_text_contents()
    for part, field in [("exercises", "answer"), ("guesses", "option"), ("writing", "text")]:
        for id, entry in WORK[part].items():
            if id in shown[part]:
                assert shown[part][id] == entry[field]
            else:
                words = [id.rpartition(": ")[2], entry[field] or "skip"]
                words += [entry["verdict"]["heading"]] if "verdict" in entry else []
                earlier.remove(next(item for item in earlier if all(w in item for w in words)))
    assert sum(shown["quizzes"].values()) == len(WORK["quizzes"]) > 0 and earlier == []
    assert stored(page) == VERSION_1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2}', "newer version"),
        ("{half", "cannot be read"),
        ('{"version": 1}', "cannot be read"),
    ],
)
def test_what_cannot_be_read_is_left_alone_and_the_page_still_works(page, text, cause):
    store(page, text)
    page.goto(FIRST)
    page.get_by_role("button", name="a) 0.25").click()
    expect(page.locator("#mean_of_a_mask")).to_contain_text("Right.")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert stored(page) == text


def test_a_full_store_is_reported(page):
    page.goto(FIRST)
    page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('full'); })")
    page.get_by_role("button", name="a) 0.25").click()
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    expect(page.locator("#mean_of_a_mask")).to_contain_text("Right.")


def test_two_tabs_keep_each_others_work(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(FIRST)
    page.get_by_role("button", name="a) 0.25").click()
    other.get_by_role("button", name="only the third").click()
    for tab in (page, other):
        expect(tab.get_by_role("button", pressed=True)).to_have_count(2)


def test_a_download_holds_the_answers_and_runs_and_counts_as_progress(page, tmp_path):
    store(page, VERSION_1)
    for name in ("00_start_here", "15_final_test", "12_your_own_model"):
        page.goto(f"notebooks/{name}.html")
        notebook = download(page, tmp_path)
    assert any(r"costs \\$5 \<b\>" in cell.source for cell in notebook.cells)
    before = cu.progress(tmp_path).to_dict()
    assert {"count_at_least", "mean_of_a_mask"} <= set(before["passed"])
    [test] = cu.progress(tmp_path).lessons["15_final_test.ipynb"]
    assert len(test.mistakes) == 2 and "question_7" in test.mistakes
    for name in ("00_start_here", "15_final_test"):
        path = tmp_path / f"{name}.ipynb"
        nbformat.write(running.execute(nbformat.read(path, 4)), path)
    assert WORK["exercises"]["final_test"]["verdict"]["heading"] in path.read_text("utf-8")
    after = cu.progress(tmp_path).to_dict()
    assert (after["passed"], after["tried"]) == (before["passed"], before["tried"])
    assert cu.progress(tmp_path).lessons["15_final_test.ipynb"] == [test]


def test_a_download_keeps_a_pass_whatever_was_tried_after_it(page, check, tmp_path):
    page.goto(FIRST)
    for option in ("a) 0.25", "b) 0.75"):
        page.get_by_role("button", name=option).click()
    for body in ("return sum(values >= cutoff)", "return 'a later idea'"):
        check(page, "count_at_least", f"def count_at_least(values, cutoff):\n    {body}")
    notebook = download(page, tmp_path)
    assert any("#     return 'a later idea'" in cell.source for cell in notebook.cells)
    both = ["count_at_least", "mean_of_a_mask"]
    assert cu.progress(tmp_path).to_dict()["passed"] == both
    nbformat.write(running.execute(notebook), tmp_path / "00_start_here.ipynb")
    assert cu.progress(tmp_path).to_dict()["passed"] == both


def test_with_no_work_a_download_is_the_learners_usual_copy(page, tmp_path):
    main(["start", str(tmp_path / "usual"), "--no-launch"])
    page.goto("notebooks/05_roc_threshold.html")
    usual = nbformat.read(tmp_path / "usual" / "05_roc_threshold.ipynb", 4)
    assert download(page, tmp_path) == usual
