"""Guesses, quizzes and the test on the site, and the way from one step to the next."""

import json

import pytest
from playwright.sync_api import expect

import contents
from course_utils.lessons import EXAM, LESSONS
from course_utils.workspace.progress import stage

PHONE = {"width": 360, "height": 740}
RIGHT = {number: question.right for number, question in enumerate(EXAM.questions, 1)}


def sit(page, answers):
    for number, letter in answers.items():
        page.locator(f'[data-question="{number}"] [value="{letter}"]').press("Enter")
    page.get_by_role("button", name="Check my answers").press("Enter")


def carry_on(page):
    page.goto("index.html")
    return page.locator("a.start")


def test_a_wrong_guess_is_told_where_it_was_made_and_looks_unlike_a_right_one(page):
    page.set_viewport_size(PHONE)
    page.goto("notebooks/04_spam_imbalance.html")
    guess = page.locator("[data-guess]").first
    wrong = guess.get_by_role("button").filter(has_not_text="none").first
    wrong.click()
    expect(guess.get_by_text("A surprise.")).to_be_in_viewport()
    colours = "(button) => getComputedStyle(button).backgroundColor"
    assert wrong.evaluate(colours) != guess.locator("button.cu-right").evaluate(colours)


def test_a_quiz_is_scored_and_a_later_warm_up_asks_again_what_was_missed(page):
    page.goto("notebooks/01_train_test_split.html")
    quiz, questions = page.locator("[data-quiz]"), LESSONS["01_train_test_split"].quiz
    for place, question in enumerate(questions):
        option = f"[value={question.right}]" if place else f"button:not([value={question.right}])"
        quiz.locator(".cu-question").nth(place).locator(option).first.click()
    expect(quiz).to_contain_text(f"You got {len(questions) - 1} of {len(questions)}.")
    quiz.get_by_role("link").click()
    expect(page.locator("section:target")).to_be_in_viewport()
    page.goto("notebooks/03_precision_recall_f1.html")
    again = page.locator(".cu-asked", has_text="One that you missed before")
    expect(again).to_contain_text(questions[0].text)
    again.locator("+ div button").last.click()
    expect(again.locator("+ div [aria-pressed=true]")).to_have_count(1)


@pytest.mark.parametrize("wrong", [{}, {3: "d", 20: "?"}, dict.fromkeys(RIGHT, "?")], ids=len)
def test_the_final_test_says_nothing_until_the_end_and_then_gives_the_score(page, wrong):
    page.goto("notebooks/15_final_test.html")
    box, answers = page.locator("[data-exercise=final_test]"), RIGHT | wrong
    sit(page, {number: answers[number] for number in range(1, 20)})
    expect(box.locator(".cu-ending")).to_have_text("Still to answer: 20")
    expect(box.locator(".cu-right")).to_have_count(0)
    sit(page, {20: answers[20]})
    expect(box.locator(".cu-ending b")).to_have_text(f"You scored {20 - len(wrong)} of 20.")
    assert box.locator("details").count() == len(wrong)
    for link in box.get_by_role("link").evaluate_all("all => all.map(a => a.href)"):
        assert f'<section id="{link.split("#")[1]}">' in page.request.get(link).text()


def test_a_score_outlives_a_tap_and_one_from_before_stands_beside_the_one_after(page):
    page.goto("notebooks/15_final_test.html")
    when = page.get_by_label("before the course")
    expect(when).to_be_checked()
    sit(page, RIGHT | dict.fromkeys(range(1, 13), "?"))
    page.locator('[data-question="1"] [value=a]').click(force=True)
    expect(page.get_by_text("You scored 8 of 20.")).to_be_visible()
    expect(page.locator(".ending a:visible").first).to_contain_text("lesson 00")
    expect(carry_on(page)).to_contain_text("lesson 00")
    page.goto("notebooks/15_final_test.html")
    page.get_by_role("button", name="Take the test again").click()
    when.uncheck()
    sit(page, RIGHT | {1: "?"})
    page.goto("index.html")
    expect(page.locator(".cu-scores b")).to_have_text(["8 of 20", "19 of 20"])


def test_continue_leads_to_the_next_step_of_the_lesson_last_worked_in(page):
    for name in ("09_uncertainty", "00_start_here"):
        page.goto(f"notebooks/{name}.html")
        page.locator("[data-guess] button").first.click()
    following = next(step for step in stage("00_start_here.ipynb").steps if step.kind == "exercise")
    button = carry_on(page)
    expect(button).to_contain_text(following.title)
    button.click()
    expect(page.locator(f"#{following.id}")).to_be_in_viewport()


def test_the_course_can_be_finished_without_its_asides_and_projects_count(page, tmp_path):
    stages = [stage(f"{name}.ipynb") for name in contents.NAMES]
    steps = [step for each in stages if not each.optional for step in each.steps if not step.aside]
    passed = {"passed": {"answer": "", "verdict": {"status": "right", "heading": "", "detail": ""}}}
    test = {EXAM.id: {"sittings": [{"missed": [1], "before": False}]}}
    for kind, words, projects_done in [("exercise", "Continue", 0), ("task", "If you wish", 2)]:
        exercises = {step.id: passed for step in steps if step.kind == kind}
        file = tmp_path / f"{kind}.json"
        file.write_text(json.dumps({"version": 2, "exercises": exercises, "choices": test}))
        page.goto("work.html")
        page.get_by_label("Your files").set_input_files(file)
        expect(page.locator("#imported")).to_contain_text("now here")
        expect(carry_on(page)).to_contain_text(words)
        expect(page.locator("#lessons .done[data-lesson*=project]")).to_have_count(projects_done)
    expect(page.locator("[data-next]")).to_have_text("You have finished the course.")


def test_a_project_never_bars_the_way_to_the_next_lesson(page):
    page.goto("notebooks/13_project_flights.html")
    for button in page.locator("[data-kind=choice] button[data-result*='\"right\"']").all():
        button.click()
    page.locator("a.next").click()
    expect(carry_on(page)).to_contain_text("lesson 14")
