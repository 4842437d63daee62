"""What the site keeps in the browser, and the files that carry it elsewhere."""

import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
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


def bring(page, *files):
    page.goto("work.html")
    page.get_by_label("Your files").set_input_files(files)
    expect(page.locator("#imported p")).to_have_count(len(files))
    return page.locator("#imported")


def save(page, path):
    page.goto("work.html")
    with page.expect_download() as started:
        page.get_by_role("link", name="Save my work").click()
    started.value.save_as(path)
    return json.loads(path.read_text("utf-8"))


def test_work_survives_a_reload_shows_in_the_contents_and_can_be_cleared(page, check):
    page.goto(FIRST)
    standing = page.locator("#menu a", has_text="Start here")
    page.get_by_role("button", name="only the third").click()
    page.get_by_role("button", name="only the fourth").click(force=True)  # too late
    for option in ("0.25", "0.75"):
        page.get_by_role("button", name=option).click()
    expect(standing).to_contain_text("1 of 2")
    code = "def count_at_least(values, cutoff):\n    return sum(values >= cutoff)"
    check(page, "count_at_least", code)
    page.get_by_role("textbox", name="Your code").fill(f"{code}  # </textarea>")
    page.reload()
    expect(page.locator(".cm-content")).to_have_text(f"{code}  # </textarea>", use_inner_text=True)
    expect(page.locator("#count_at_least")).to_contain_text("changed your code since this check")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["only the third", "0.75"])
    expect(page.get_by_text("The answer: only the fourth")).to_be_visible()
    expect(standing).to_contain_text("done")

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start again").click()
    expect(page.locator(".cm-content")).to_contain_text("...")
    expect(page.locator(".kept pre")).to_be_visible()
    expect(page.locator(".kept pre")).to_have_text(code)

    store(page, VERSION_1)
    page.goto("work.html")
    page.evaluate("localStorage.setItem('theme', 'dark')")
    for answer in ("dismiss", "accept"):
        assert stored(page)
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Clear my work").click()
    assert page.evaluate("({...localStorage})") == {"theme": "dark"}
    expect(page.locator(".standing:not(:empty)")).to_have_count(0)


SHOWN = """() => {
    const each = (selector, name, read) => Object.fromEntries(
        [...document.querySelectorAll(selector)].map((e) => [e.dataset[name], read(e)]));
    const code = (e) => [...e.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\\n");
    const given = (e) => e.querySelector("textarea, .cu-options [aria-pressed=true]")?.value ?? code(e);
    const picked = (e) => [...e.querySelectorAll("[aria-pressed=true]")];
    const answer = (e) => e.dataset.asks ? each("[data-question]", "question", given) : given(e);
    const guessed = (e) => [e.querySelector("button.cu-right")?.textContent, picked(e)[0]?.textContent ?? null];
    return {
        exercises: each("[data-exercise]", "exercise", answer),
        writing: each("[data-writing]", "writing", given),
        guesses: each("[data-guess]", "guess", guessed),
        quizzes: each("[data-quiz]", "quiz", (e) => picked(e).map((button) => button.value)),
    };
}"""


def test_all_that_version_1_stored_still_opens(page):
    store(page, VERSION_1)
    shown = {part: {} for part in WORK if part != "version"}
    for name in contents.NAMES:
        page.goto(f"notebooks/{name}.html")
        found = page.evaluate(SHOWN)
        found["guesses"] = {f"{name}: {right}": own for right, own in found["guesses"].values()}
        for part in found:
            shown[part] |= found[part]
    page.goto("work.html")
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
    letters = {}
    for key, opened in WORK["quizzes"].items():
        letters.setdefault(key.partition(": ")[0], []).append(next(iter(opened)))
    assert {quiz: own for quiz, own in shown["quizzes"].items() if own} == letters != {}
    assert earlier == [] and stored(page) == VERSION_1


@pytest.mark.parametrize("text", ["{half", '{"version": 1}'])
def test_what_cannot_be_read_is_left_alone_and_new_work_is_saved(page, text):
    store(page, text)
    page.goto(FIRST)
    page.get_by_role("button", name="0.25").click()
    page.reload()
    expect(page.locator("#mean_of_a_mask")).to_contain_text("Right.")
    expect(page.get_by_role("alert")).to_contain_text("cannot be read")
    assert stored(page) == text


def test_a_full_store_is_reported(page):
    page.goto(FIRST)
    page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('full'); })")
    page.get_by_role("button", name="0.25").click()
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    expect(page.locator("#mean_of_a_mask")).to_contain_text("Right.")


def test_two_tabs_keep_each_others_work(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(FIRST)
    page.get_by_role("button", name="0.25").click()
    other.get_by_role("button", name="only the third").click()
    for tab in (page, other):
        expect(tab.get_by_role("button", pressed=True)).to_have_count(2)
    for tab, name in ((page, "01_train_test_split"), (other, "02_confusion_matrix")):
        tab.goto(f"notebooks/{name}.html")
    at_once = """(when) => void setTimeout(() => {
        for (const each of document.querySelectorAll(".cu-options")) each.firstElementChild.click();
    }, when - Date.now())"""
    when = page.evaluate("Date.now()") + 500
    for tab in (page, other):
        tab.evaluate(at_once, when)
    for tab in (page, other):
        expect(tab.get_by_text("You got").last).to_be_visible()
    for tab in (page, other):
        tab.reload()
        expect(tab.locator(".cu-options:not(:has([aria-pressed=true]))")).to_have_count(0)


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
    after = cu.progress(tmp_path).to_dict()
    assert (after["passed"], after["tried"]) == (before["passed"], before["tried"])
    assert cu.progress(tmp_path).lessons["15_final_test.ipynb"] == [test]


def test_a_download_keeps_a_pass_whatever_was_tried_after_it(page, check, tmp_path):
    page.goto(FIRST)
    for option in ("0.25", "0.75"):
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


def test_save_link_as_gets_the_answers_too(page):
    page.goto(FIRST)
    page.get_by_role("button", name="0.25").click()
    link = page.get_by_role("link", name="with your answers")
    assert 'answer = \\"a\\"' in link.evaluate("async (link) => (await fetch(link.href)).text()")


def test_a_file_carries_all_the_work_to_another_browser_and_replaces_none(new_reader, tmp_path):
    one, fresh, used, file = new_reader(), new_reader(), new_reader(), tmp_path / "work.json"
    store(one, VERSION_1)
    saved = save(one, file)
    bring(fresh, file, file)
    assert save(fresh, tmp_path / "again.json") == saved

    used.context.route("**/python/**", lambda route: None)
    used.goto(FIRST)
    used.locator(".cm-content").fill("my own draft")
    bring(used, file)
    used.goto(FIRST)
    expect(used.locator("[data-progress]")).to_contain_text("2 of 2")
    expect(used.locator(".kept")).to_contain_text("my own draft")


def test_a_notebook_brings_its_work_back_and_what_was_done_in_it(new_reader, tmp_path):
    there, back, path = new_reader(), new_reader(), tmp_path / "00_start_here.ipynb"
    there.goto(FIRST)
    for option in ("only the third", "0.25"):
        there.get_by_role("button", name=option).click()
    notebook = download(there, tmp_path)
    [cell] = (cell for cell in notebook.cells if cell.id == "count_at_least")
    cell.source = cell.source.replace("...", "sum(values >= cutoff)")
    nbformat.write(NotebookClient(notebook).execute(), path)
    expect(bring(back, path)).to_contain_text("3 steps")
    back.goto(FIRST)
    expect(back.get_by_role("button", pressed=True)).to_have_text(["only the third", "0.25"])
    expect(back.locator(".cm-content")).to_contain_text("sum(values >= cutoff)")
    expect(back.locator("[data-progress]")).to_contain_text("2 of 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2", "neither a file from this page"),
        ("null", "neither a file from this page"),
        ('{"version": 3, "exercises": {}}', "newer version"),
        ('{"cells": [], "metadata": {}}', "start.py update"),
    ],
)
def test_a_file_that_holds_no_work_is_refused_with_its_cause(page, tmp_path, text, cause):
    (file := tmp_path / "file.json").write_text(text)
    expect(bring(page, file)).to_contain_text(cause)
    assert page.evaluate("localStorage.length") == 0
