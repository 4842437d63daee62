"""Guesses, quizzes and the test in real JupyterLab, and coming back to them the next day."""

import json
from dataclasses import asdict
from random import Random

import nbformat
import pytest
from playwright.sync_api import expect

import course_utils as cu
from course_utils.lessons import EXAM, QUIZZES
from course_utils.workspace import route
from course_utils.workspace.copying import copy_lessons, installed
from course_utils.workspace.progress import stage
from lab import PANEL, run_all

FIRST, SPLIT, TEST = "00_start_here.ipynb", "01_train_test_split.ipynb", "15_final_test.ipynb"


@pytest.fixture(autouse=True)
def fresh_lessons(lab):
    yield
    for name in installed():
        (lab.folder / name).unlink()
    copy_lessons(lab.folder)


def command(page, name):
    page.evaluate("name => window.jupyterapp.commands.execute(name)", name)


def saved(page):
    page.wait_for_function(f"!{PANEL}.context.model.dirty")


def test_a_guess_takes_one_answer_is_told_when_its_answer_opens_and_is_kept(lab):
    with lab.open(FIRST) as page:
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        guess, answer = page.locator("[data-guess]"), page.locator(".cu-answer").first
        guess.get_by_role("button", name="only the third").press("Enter")
        guess.get_by_role("button", name="only the fourth").press("Space")  # too late
        expect(guess.get_by_role("status")).to_contain_text("Your guess is kept")
        expect(guess.locator(".cu-right")).to_have_count(0)
        saved(page)
        answer.locator("summary").click()
        expect(answer).to_contain_text("You guessed “only the third”, and the answer is")
        run_all(page)
        command(page, "notebook:clear-all-cell-outputs")
        page.evaluate(f"{PANEL}.context.save()")
    with lab.open(FIRST) as page:
        expect(guess.get_by_role("button", pressed=True)).to_contain_text("only the third")
        expect(guess).to_have_attribute("data-verdict", "wrong")
        expect(answer.get_by_text("That message has 2 exclamation marks")).to_be_visible()


def test_help_unfolds_one_at_a_time_and_no_click_shows_its_source(lab):
    with lab.open(FIRST) as page:
        first, second, solution = (page.locator(".cu-help").nth(n) for n in range(3))
        second.locator("summary").dblclick()
        first.locator("summary").press("Enter")
        expect(first.get_by_text("First make a mask")).to_be_visible()
        expect(solution.locator("pre")).to_be_hidden()
        expect(page.locator(".jp-mod-active.jp-mod-rendered .cu-help")).to_have_count(3)
        expect(page.locator(".jp-mod-active .jp-cell-toolbar")).to_be_hidden()


def test_a_quiz_ends_with_what_to_reread_and_a_warm_up_brings_back_its_misses(lab):
    questions = QUIZZES["train_test_split"].questions
    with lab.open(SPLIT) as page:
        asked = page.locator(".cu-question:has(.cu-asked)")
        for number, question in enumerate(questions):
            letter = (
                min(question.options.keys() - {question.right}) if number == 2 else question.right
            )
            asked.nth(number).locator(f"[value={letter}]").click()
            expect(asked.nth(number).get_by_role("status")).to_contain_text(
                "Not this" if number == 2 else "Right."
            )
        expect(page.locator(".cu-ending")).to_contain_text("You got 4 of 5")
        page.get_by_role("link", name=questions[2].heading).click()
        expect(page.get_by_role("heading", name=questions[2].heading)).to_be_in_viewport()
        saved(page)
    with lab.open("02_confusion_matrix.ipynb") as page:
        again = page.locator(".cu-question", has_text="One that you missed")
        expect(again).to_contain_text("what does stratify= do?")
        again.locator(f"[value={questions[2].right}]").click()
        expect(again.get_by_role("status")).to_contain_text("Right.")
        saved(page)
    with lab.open("03_precision_recall_f1.ipynb") as page:
        page.wait_for_timeout(1000)  # in which it reads the earlier lessons
        expect(page.locator(".cu-asked").first).to_be_visible()
        expect(again).to_have_count(0)


def test_a_quiz_that_is_called_for_keeps_its_answer_when_it_is_run_again(lab):
    notebook = lab.write("quiz.ipynb", "import course_utils as cu\ncu.quiz('confusion_matrix')")
    with lab.open(notebook) as page:
        run_all(page)
        page.locator(".cu-options button").first.click()
        run_all(page)
        expect(page.locator(".cu-options [aria-pressed=true]")).to_have_count(1)
        expect(page.locator(".cu-without-control")).to_be_hidden()


def test_the_test_keeps_both_scores_and_its_links_lead_to_their_sections(lab):
    def sit(page, wrong):
        for number, question in enumerate(EXAM.questions, 1):
            value = "?" if number in wrong else question.right
            page.locator(f'[data-question="{number}"] [value="{value}"]').dispatch_event("click")
        expect(page.locator(".cu-right, .cu-ending li")).to_have_count(0)
        page.get_by_role("button", name="Check my answers").click()
        expect(page.locator(".cu-ending")).to_contain_text(f"You scored {20 - len(wrong)} of 20")

    with lab.open(TEST) as page:
        expect(page.get_by_role("checkbox", name="before the course")).to_be_checked()
        sit(page, range(1, 12))
        page.locator('[data-question="20"] [value="b"]').dispatch_event("click")
        expect(page.locator(".cu-ending")).to_contain_text("You scored 9 of 20")
        page.get_by_role("button", name="Take the test again").click()
        page.get_by_role("checkbox", name="before the course").uncheck()
        sit(page, [1])
        page.evaluate(f"{PANEL}.context.save()")
        page.get_by_role("link", name="Can you trust a flag?").click()
        expect(page.get_by_role("heading", name="Can you trust a flag?")).to_be_in_viewport()
    assert cu.progress(lab.folder).scores == {"before": 9, "after": 19}


def test_a_choice_outlives_a_reload_from_disk_a_move_and_an_undone_deletion(lab):
    with lab.open(FIRST) as page:
        page.get_by_role("button", name="only the third").click()
        saved(page)
        select = f"""() => {{
            const {{content}} = {PANEL};
            content.activeCellIndex = content.widgets.findIndex((cell) => cell.model.getMetadata("course_asks"));
        }}"""
        for names in ([], ["move-cell-down"], ["delete-cell", "undo-cell-action"]):
            page.evaluate(select if names else f"{PANEL}.context.revert()")
            for name in names:
                command(page, f"notebook:{name}")
            expect(page.locator("[data-guess] [aria-pressed=true]")).to_have_text("only the third")


def test_saving_by_hand_between_quick_choices_is_no_conflict(lab):
    with lab.open(TEST) as page:
        page.evaluate(
            f"""async () => {{
            for (const button of {PANEL}.node.querySelectorAll(".cu-options [value=a]")) {{
                button.click();
                {PANEL}.context.save();
                await new Promise((wake) => setTimeout(wake, 20));
            }}
        }}"""
        )
        page.wait_for_function(f"{PANEL}.context.save().then(() => true)")
        expect(page.get_by_role("dialog")).to_have_count(0)
    cells = nbformat.read(lab.folder / TEST, 4).cells
    [kept] = (cell.metadata.course_kept for cell in cells if cell.id == EXAM.id)
    assert len(kept.chosen) == 20


def test_a_lesson_reopens_at_its_next_step_and_runs_up_to_it(lab):
    notebook = nbformat.read(lab.folder / SPLIT, 4)
    cells = {cell.id: cell for cell in notebook.cells}
    passed = cu.check("accuracy", lambda a, b: (a == b).mean()).output()
    cells["accuracy"].outputs = [nbformat.v4.new_output("display_data", passed)]
    nbformat.write(notebook, lab.folder / SPLIT)
    assert cu.progress(lab.folder).to_dict()["resume"]["cell"] == "guess-held_back_accuracy"
    with lab.open(SPLIT) as page:
        guess = page.locator("[data-guess=held_back_accuracy]")
        expect(guess).to_be_in_viewport()
        (offer := page.get_by_role("button", name="Run the cells above it")).click()
        expect(page.locator(".cu-caption")).to_have_count(1)
        expect(guess).to_be_in_viewport()
        page.evaluate(  # as when many open lessons are slow to draw
            f"""() => {{
                const kind = Object.getPrototypeOf({PANEL}.content);
                let calls = 0;
                kind.scrollToItem = async () => ++calls > 20 && delete kind.scrollToItem;
            }}"""
        )
    with lab.open(SPLIT) as page:
        expect(offer).to_be_visible()
        expect(guess).to_be_in_viewport()
        command(page, "launcher:create")
        expect(offer).to_have_count(0, timeout=10_000)  # before it would go by itself


def test_the_browsers_rule_for_progress_is_pythons(lab):
    stages, rng, cases, wanted = [*map(stage, installed())], Random(0), [], []
    for _ in range(300):
        shares = {each.name: rng.choice([0, 0.5, 1, 1, 1, 1]) for each in stages}
        if rng.random() < 0.3:
            shares = dict.fromkeys(shares, 1) | {rng.choice(stages).name: rng.random()}
        states = {
            step.id: route.State(2 if rng.random() < shares[each.name] else rng.choice([0, 0, 1]))
            for each in stages
            for step in each.steps
            if shares[each.name] and (step.counts or rng.random() < 0.5)
        }
        cases.append([states, last := rng.choice([None, *shares])])
        found = route.following(stages, states, last)
        place = found and [found[0].name, found[1] and found[1].id]
        wanted.append([place, route.is_finished(stages, states)])
    with lab.browser.new_page() as page:
        page.goto(lab.address.split("/lab")[0] + "/lab/extensions/course-utils/static/route.js")
        got = page.evaluate(
            """async (text) => {
                const [stages, cases] = JSON.parse(text);
                const route = await import(location.href);
                return cases.map(([states, last]) => {
                    const found = route.following(stages, states, last);
                    return [found && [found.stage.name, found.step?.id ?? null], route.isFinished(stages, states)];
                });
            }""",
            json.dumps([[*map(asdict, stages)], cases]),
        )
    assert got == wanted and len({str(each) for each in wanted}) > 50
