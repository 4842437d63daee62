"""Nothing answers a question before the learner acts: not the page, and not the look of an option."""

import re
from collections import Counter

import nbformat
import pytest

import blocks
import contents
from course_utils.checking.choices import Choose
from course_utils.checking.feedback import marked_up
from course_utils.lessons import EXAM, EXERCISES, QUIZZES
from course_utils.workspace.copying import copy_lessons

every_lesson = pytest.mark.parametrize("name", contents.NAMES)


def every(kind, names=contents.NAMES):
    return [b for name in names for b in blocks.read(name).blocks if isinstance(b, kind)]


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    copy_lessons(folder := tmp_path_factory.mktemp("copies"))
    return {name: nbformat.read(folder / f"{name}.ipynb", 4).cells for name in contents.NAMES}


def on_screen(cells):
    """What shows while every fold is closed."""
    text = "\n".join(cell.source for cell in cells)
    return re.sub(r"</summary>.*?</details>", "", text, flags=re.DOTALL)


@every_lesson
def test_a_guess_is_tested_by_code_and_no_other_figure_answers_a_question(name):
    for guess in every(blocks.Guess, [name]):
        titles = sum(code.text.count("title=") for code in guess.code)
        assert guess.code and titles == sum(len(c.findings) for c in guess.code), guess.question
    code = []
    for block in blocks.read(name).blocks:
        if isinstance(block, blocks.Answer):
            assert "title=" not in "".join(code), "a figure that answers needs a guess before it"
        if not isinstance(block, blocks.Slide | blocks.Assertions):
            code = [*code, block.text] if isinstance(block, blocks.Code) else []


@every_lesson
def test_a_learners_copy_shows_no_answer_finding_or_help_and_holds_them_all(name, copies):
    whole, shown = "\n".join(cell.source for cell in copies[name]), on_screen(copies[name])
    guesses, ids = every(blocks.Guess, [name]), [cell.id for cell in copies[name]]
    hidden = [a.text for a in [*every(blocks.Answer, [name]), *(g.answer for g in guesses)]]
    assert not re.search("^#", "\n".join(hidden), re.MULTILINE), "a heading cannot be folded"
    hidden += [f.partition(": ")[2] for g in guesses for code in g.code for f in code.findings]
    for exercise in (block.exercise for block in blocks.read(name).exercises):
        hidden += [*exercise.hints, exercise.code, exercise.why]
        assert ids[ids.index(exercise.id) + 1] == f"{exercise.id}-help"
    for quiz in every(blocks.Quiz, [name]):
        hidden += [marked_up(q.options[q.right].why) for q in quiz.asks.questions]
    assert [text for text in hidden if text not in whole or text in shown] == []
    assert all(
        f">{marked_up(option)}<" in shown for guess in guesses for option in guess.asks.options
    )


@pytest.mark.parametrize(
    ("name", "traps"),
    [
        ("13_project_flights", "leak|shuffl|by time|TimeSeries|drift|earlier months|at_booking"),
        ("14_project_vowels", "leak|shuffl|group|new speaker|same (person|people|speaker)"),
    ],
)
def test_run_all_on_an_untouched_project_names_no_trap(name, traps, copies):
    outputs = nbformat.read(contents.NOTEBOOKS / f"{name}.ipynb", 4).cells
    printed = [
        str(o.get("data", {}).get("text/plain", o.get("text")))
        for c in outputs
        for o in c.get("outputs", [])
    ]
    assert any("Not attempted" in text for text in printed)
    assert not re.findall(traps, "\n".join([on_screen(copies[name]), *printed]), re.IGNORECASE)
    assert re.findall(traps, "\n".join(cell.source for cell in copies[name]))


def test_lesson_11_asks_for_every_diagnosis_before_any_repair():
    ids = [block.exercise.id for block in blocks.read("11_find_the_flaw").exercises]
    diagnoses = [name for name in ids if name.startswith("diagnose_")]
    assert ids[: len(diagnoses)] == diagnoses
    assert Counter(EXERCISES[name].right for name in diagnoses)["d"] == 1  # "nothing is wrong"


def quiz_questions():
    for quiz in QUIZZES.values():
        for question in quiz.questions:
            options = list(question.options.values())
            yield [o.text for o in options], [o.right for o in options].index(True)


def guesses():
    for guess in every(blocks.Guess):
        yield guess.asks.options, guess.asks.options.index(guess.asks.right)


def lettered_exercises():
    for exercise in EXERCISES.values():
        if isinstance(exercise, Choose) and exercise.choices[0].value == "a":
            yield [choice.text for choice in exercise.choices], "abcd".index(exercise.right)


def best_by(key):
    return lambda options: [n for n, o in enumerate(options) if key(o) == max(map(key, options))]


TRICKS = {
    "first": lambda options: [0],
    "second": lambda options: [1],
    "last": lambda options: [len(options) - 1],
    "longest": best_by(len),
    "shortest": best_by(lambda option: -len(option)),
    "most cautious": best_by(lambda option: "cannot tell" in option.lower()),
}


def final_test():
    for question in EXAM.questions:
        yield [option.text for option in question.options.values()], "abcd".index(question.right)


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.parametrize(
    ("questions", "margin"),
    [(quiz_questions, 1.3), (guesses, 1.3), (lettered_exercises, 1.3), (final_test, 1)],
)
def test_no_trick_does_much_better_than_chance(questions, margin, trick):
    asked = list(questions())
    picks = [(TRICKS[trick](options), right) for options, right in asked]
    earned = sum((right in picked) / len(picked) for picked, right in picks)
    by_chance = sum(1 / len(options) for options, _ in asked)
    assert len(asked) > 10 and earned <= margin * by_chance
