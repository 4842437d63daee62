"""Answering in the page. Code is checked by the course's own checker, in the browser's Python."""

import re

import numpy as np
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
        if page.url == "about:blank":
            page.goto(PAGE_OF[exercise.id])
        else:  # by the menu, so that Python stays awake
            page.get_by_role("button", name="Menu").click()
            page.locator(f"#menu [href$='{PAGE_OF[exercise.id]}']").click()
        page.locator(f"[data-page='{PAGE_OF[exercise.id][:-5]}'] .pips").wait_for()
    return page.locator(f"[data-exercise={exercise.id}]")


def as_shown(feedback):
    """A notebook's message, without the advice on calling for a hint."""
    return re.sub(r", or run `cu.hint.*?`", "", feedback.message).replace("`", "")


def test_every_solution_passes_and_a_slip_gets_the_notebooks_words(page, check):
    for exercise in of_kind("WriteFunction", "GiveNumber"):
        box = visit(page, exercise).get_by_role("textbox")
        starter = box.evaluate("box => box.value ?? box.innerText")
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
        "y_val": "not the variables of the lesson",
        "print(cu.share_interval(9, 10))": "0.555 to 0.997",
        f"{START}return 1\nnp.sume([1])": "Did you mean",
        f"{START}while True: print(1)": "a loop that never ends",
        "exit()": "SystemExit",
        "answer = 3": "Keep the line that begins def count_at_least(",
        f"{START}print('<img src=x>' * 9999)\n    return '</p><img src=y>'": "'</p><img src=y>'",
    }.items():
        expect(check(page, COUNT, code)).to_contain_text(said)
    expect(page.locator(f"#{COUNT} .feedback pre")).to_contain_text("The rest is left out")
    expect(page.locator(f"#{COUNT} img")).to_have_count(0)
    expect(check(page, COUNT, f"{START}while True: pass")).to_contain_text("was stopped")
    expect(check(page, COUNT, RIGHT)).to_contain_text("Right.")


def test_a_failed_download_says_so_and_can_be_tried_again(page, check):
    page.goto(FIRST)
    for file, fail in {
        "worker.js*": lambda route: route.abort(),
        "pyodide.asm.js": lambda route: route.fulfill(status=404),
        "*.wasm": lambda route: route.fulfill(body="<html>Log in to this network</html>"),
        "packages-*": lambda route: route.abort(),
    }.items():
        page.context.route(f"**/{file}", fail)
        expect(check(page, COUNT, RIGHT), file).to_contain_text("download of Python failed")
        page.context.unroute(f"**/{file}")
    page.faults.clear()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(f"#{COUNT}")).to_contain_text("Right.", timeout=120_000)


def test_python_starts_once_for_all_the_pages_and_back_works(page, check):
    started = []
    page.on("worker", lambda worker: started.append(worker))
    for exercise in (EXERCISES[COUNT], EXERCISES["accuracy"]):
        visit(page, exercise)
        expect(check(page, exercise.id, exercise.code)).to_contain_text("Right.")
    expect(page).to_have_title(re.compile("train-test"))
    page.get_by_role("button", name="Check").first.scroll_into_view_if_needed()
    page.go_back()
    expect(page.locator(f"#{COUNT} .feedback")).to_contain_text("Right.")
    expect(page.locator(f"#{COUNT}")).to_be_in_viewport()
    expect(page.get_by_role("slider")).to_have_count(1)
    assert len(started) == 1
    with page.expect_worker():  # on a later visit, before anything is typed
        page.reload()


def test_run_shows_what_the_code_gives_and_judges_nothing(page, check):
    page.goto(FIRST)
    said = check(page, COUNT, f"{RIGHT}\nprint('<b>')\ncount_at_least(np.arange(9), 2)", "Run")
    expect(said.locator("pre")).to_have_text("<b>\n7")
    expect(check(page, COUNT, RIGHT, "Run")).to_contain_text(">>> count_at_least(")
    expect(page.locator("[data-progress]")).to_contain_text("0 of 2")


def test_a_slow_start_is_not_taken_for_an_endless_loop(page, check, site):
    worker = (site / "python" / "worker.js").read_text("utf-8")
    pause = "for (const end = Date.now() + 6000; Date.now() < end; );"
    slow = worker.replace("checking.warm_up();", f"{pause} checking.warm_up();")
    assert slow != worker
    page.route(
        "**/worker.js*", lambda route: route.fulfill(body=slow, content_type="text/javascript")
    )
    page.goto(FIRST)
    pause = "import time\nend = time.time() + 5\nwhile time.time() < end: pass"
    expect(check(page, COUNT, f"{pause}\n{RIGHT}")).to_contain_text("Right.")


def test_the_editor_colours_indents_and_undoes_and_tab_has_a_way_out(page):
    page.context.route("**/python/**", lambda route: None)  # it is not needed here
    page.goto(FIRST)
    box = page.locator(f"#{COUNT} .cm-content")
    lines = box.locator(".cm-line")
    start = lines.all_text_contents()
    box.press("ControlOrMeta+a")
    box.press_sequentially("def f(x):\nif x:\na\n")
    for key in ["Backspace", "b", "Enter", "Shift+Tab", "c", "Enter", "Tab", "d"]:
        box.press(key)
    written = ["def f(x):", "    if x:", "        a", "    b", "c", "    d"]
    assert lines.all_text_contents() == written
    expect(box.locator(".k")).to_have_text(["def", "if"])
    for _ in range(30):
        box.press("ControlOrMeta+z")
    assert lines.all_text_contents() == start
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


def test_a_task_says_first_that_it_needs_the_notebook_and_shows_its_worked_output(page):
    for task in of_kind("Task"):
        card = visit(page, task)
        note = card.locator(".label + p")
        expect(note).to_contain_text("needs scikit-learn")
        expect(note.locator("[href*='mybinder.org'], [download]")).to_have_count(2)
        assert re.search(r"\d", card.locator(".worked .shown").text_content())
