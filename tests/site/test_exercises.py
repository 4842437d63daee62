"""Answering in the page. Code is checked by the course's own checker, in the browser's Python."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import course_utils as cu
from course_utils.lessons import EXERCISES, LESSONS
from tests.cells import run

FIRST, COUNT = "notebooks/00_start_here.html", "count_at_least"
START = "def count_at_least(values, cutoff):\n    "
RIGHT = EXERCISES[COUNT].code
PAGE_OF = {e.id: f"notebooks/{name}.html" for name in LESSONS for e in LESSONS[name].exercises}


def of_kind(*kinds):
    return [EXERCISES[id] for id in PAGE_OF if type(EXERCISES[id]).__name__ in kinds]


def visit(page, exercise):
    if not page.url.endswith(PAGE_OF[exercise.id]):
        page.goto(PAGE_OF[exercise.id])
    return page.locator(f"[data-exercise={exercise.id}]")


def as_shown(feedback):
    """A notebook's message, without the advice on calling for a hint."""
    return re.sub(r", or run `cu.hint.*?`", "", feedback.message).replace("`", "")


def test_every_solution_passes_and_a_slip_gets_the_notebooks_words(page, check):
    """All the boxes are gathered on one page, since each page starts its own Python."""
    typed, boxes = of_kind("WriteFunction", "GiveNumber"), []
    for exercise in typed:
        boxes.append(visit(page, exercise).evaluate("box => box.outerHTML"))
    gathered = f'<article>{"".join(boxes)}</article><script src="_static/site.js"></script>'
    page.route(
        "**/all.html",
        lambda route: route.fulfill(body=gathered, content_type="text/html; charset=utf-8"),
    )
    page.goto("all.html")
    for exercise in typed:
        box = page.locator(f"[data-exercise={exercise.id}]")
        starter = box.get_by_role("textbox").input_value()
        expect(check(page, exercise.id, starter)).to_contain_text("Not attempted yet")
        slip = re.sub(
            r"(return |answer = )(?!.*return )", r"\g<1>100 * ", exercise.code, flags=re.S
        )
        for code, passes in [(slip, False), (exercise.code, True)]:
            names = {"np": np, "cu": cu}
            run(code, names)
            wanted = cu.check(exercise.id, names[exercise.variable])
            assert wanted.passed == passes
            assert check(page, exercise.id, code).text_content() == as_shown(wanted)


def test_a_filter_is_built_and_tested_in_the_page_and_a_reload_does_not_reseal(page, check):
    visit(page, EXERCISES["my_filter"])
    weak = check(page, "my_filter", "def my_filter(text):\n    return 'free' in text")
    assert weak.text_content() == as_shown(cu.check("my_filter", lambda text: "free" in text))
    expect(check(page, "my_filter", EXERCISES["my_filter"].code)).to_contain_text("beaten it")
    visit(page, claim := EXERCISES["claim_for_tomorrow"])
    for is_again in (False, True):
        said = check(page, claim.id, claim.code).text_content()
        assert said.startswith("Right. I opened") and ("opened before" in said) == is_again
        page.reload()


def test_a_budget_of_labels_is_spent_in_the_page_with_time_to_spare(page, check):
    visit(page, task := EXERCISES["estimate_share"])
    slow = f"import time\nend = time.time() + 5\nwhile time.time() < end: pass\n{task.code}"
    assert check(page, task.id, slow).text_content().startswith("Right. I ran")
    trusting = "def estimate_share(s, buy, budget):\n    return [np.mean(s >= 0.5)] * 3"
    expect(check(page, task.id, trusting)).to_contain_text("You bought no labels")
    for name in ("my_complaints", "interval_by_review"):
        visit(page, EXERCISES[name])
        assert check(page, name, EXERCISES[name].code).text_content().startswith("Right.")


def test_mistakes_are_named_text_stays_text_and_an_endless_loop_is_stopped(page, check):
    page.goto(FIRST)
    for code, said in {
        f"{START}return np.sum(values > cutoff)": "leaves out a value equal to the cutoff",
        f"{START}return valus": "The line was: return valus",
        f"{START}return (": "SyntaxError: '(' was never closed The line was: return (",
        f"{START}return values => cutoff": "Write signs as *, /, >= and <=",
        "import pandas": "This page has NumPy",
        f"{START}while True: print(1)": "a loop that never ends",
        "exit()": "SystemExit",
        "answer = 3": "Keep the line that begins def count_at_least(",
        f"{START}print('<img src=x>' * 9999)\n    return '</p><img src=y>'": "'</p><img src=y>'",
    }.items():
        expect(check(page, COUNT, code)).to_contain_text(said)
    expect(page.locator(f"#{COUNT} pre")).to_contain_text("The rest is left out")
    expect(page.locator(f"#{COUNT} img")).to_have_count(0)
    expect(check(page, COUNT, f"{START}while True: pass")).to_contain_text("was stopped")
    expect(check(page, COUNT, RIGHT)).to_contain_text("Right.")


def test_a_failed_download_says_so_and_can_be_tried_again(page, check):
    page.goto(FIRST)
    for file, fail in {
        "worker.js": lambda route: route.abort(),
        "pyodide.asm.mjs": lambda route: route.fulfill(status=404),
        "*.wasm": lambda route: route.fulfill(body="<html>Log in to this network</html>"),
        "packages-*": lambda route: route.abort(),
    }.items():
        page.context.route(f"**/{file}", fail)
        expect(check(page, COUNT, RIGHT)).to_contain_text("download of Python failed")
        page.context.unroute(f"**/{file}")
    page.faults.clear()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(f"#{COUNT}")).to_contain_text("Right.", timeout=120_000)


def test_the_box_indents_and_tab_has_a_way_out(page):
    page.context.route("**/python/**", lambda route: None)  # it is not needed here
    page.goto(FIRST)
    box = page.locator(f"#{COUNT} textarea")
    box.fill("")
    box.press_sequentially("def f(x):\nif x:  # one\na\n")
    for key in ["Backspace", "b", "Enter", "Tab", "c", "Enter", "Shift+Tab", "d"]:
        box.press(key)
    written = "def f(x):\n    if x:  # one\n        a\n    b\n        c\n    d"
    expect(box).to_have_value(written)
    box.press("ControlOrMeta+a")
    box.press("Tab")
    expect(box).to_have_value("    " + written.replace("\n", "\n    "))
    box.press("ControlOrMeta+z")
    expect(box).to_have_value(written)
    box.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Check")).to_be_focused()


def test_every_option_gets_the_checkers_verdict_with_no_python(page):
    page.context.route("**/python/**", lambda route: page.faults.append(route.request.url))
    for exercise in of_kind("Choose"):
        box, passed = visit(page, exercise), []
        for button in box.get_by_role("button").all():
            button.press("Enter")
            wanted = cu.check(exercise.id, button.get_attribute("value"))
            assert box.get_by_role("status").text_content() == as_shown(wanted)
            passed.append(wanted.passed)
        assert sum(passed) == 1 and len(passed) >= 3


def test_feedback_that_would_fall_below_a_phones_screen_comes_into_view(page):
    page.set_viewport_size({"width": 360, "height": 740})
    box = visit(page, EXERCISES["mean_of_a_mask"])
    box.evaluate("box => box.scrollIntoView({block: 'end', behavior: 'instant'})")
    box.get_by_role("button").last.click()
    expect(box.get_by_role("status")).to_be_in_viewport(ratio=0.9)


def test_a_task_says_that_it_needs_the_notebook_and_leads_there(site):
    for task in of_kind("Task"):
        html = (site / PAGE_OF[task.id]).read_text("utf-8")
        note = re.search(f'data-exercise="{task.id}".*?</div>', html, re.DOTALL)[0]
        assert "needs scikit-learn" in note and "mybinder.org" in note and "download=" in note


@pytest.mark.parametrize(
    "wrong", [{}, {3: "d", 20: "?"}, dict.fromkeys(range(1, 21), "?")], ids=len
)
def test_the_final_test_says_nothing_until_the_end_and_then_scores_as_the_checker_does(page, wrong):
    exam = EXERCISES["final_test"]
    answers = {number: key.letter for number, key in enumerate(exam.keys, 1)} | wrong
    box = visit(page, exam)
    for number, letter in answers.items():
        if number == 20:
            box.get_by_role("button", name="Check").press("Enter")
            expect(box).to_contain_text("Still to answer: 20")
        page.locator(f'[data-question="{number}"] [value="{letter}"]').press("Enter")
    expect(box.get_by_role("status")).to_be_empty()
    box.get_by_role("button", name="Check").press("Enter")
    expect(box.locator("b")).to_have_text(cu.check(exam.id, answers).detail)
    assert box.locator("details").count() == len(wrong)
    links = box.get_by_role("link").evaluate_all("all => all.map(a => a.href)")
    for number, link in zip(wrong, links, strict=True):
        html, anchor = page.request.get(link).text(), link.split("#")[1]
        heading = re.search(f'<section id="{anchor}">\\s*<h\\d>([^<]*)', html)[1]
        assert heading.replace("’", "'") == exam.keys[number - 1].section
