"""Nothing answers a question before the learner acts: not the page, and not the look of an option."""

import re
from collections import Counter

import nbformat
import pytest

import lessons
from course_utils.exercises.catalogue import EXERCISES, QUIZZES
from course_utils.workspace.copying import copy_lessons
from course_utils.workspace.folds import OPTION, TITLE, is_answer, with_answers_folded

STORIES = {source.stem: lessons.for_learner(source).cells for source in lessons.SOURCES}
every_lesson = pytest.mark.parametrize("name", STORIES)


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    copy_lessons(folder := tmp_path_factory.mktemp("copies"))
    return {name: nbformat.read(folder / f"{name}.ipynb", 4).cells for name in STORIES}


def on_screen(cells):
    """What shows while every fold is closed."""
    text = "\n".join(cell.source for cell in cells)
    return re.sub(r"</summary>.*?</details>", "", text, flags=re.DOTALL)


@every_lesson
def test_a_guess_is_followed_by_code_and_then_by_its_answer(name):
    def kind(cell):
        if "guess" in cell.metadata or "**Guess.**" in cell.source:
            return "G"
        return "A" if is_answer(cell) else "c" if cell.cell_type == "code" else "m"

    shape = "".join(map(kind, STORIES[name]))
    assert shape.count("G") == len(re.findall("Gc+A", shape))
    assert "G" in shape or name in ("14_project_vowels", "15_final_test")
    for found in re.finditer("G?c*A", shape):
        cells = STORIES[name][found.start() : found.end()]
        first, answer = cells[0], cells[-1]
        assert not re.search("^#", answer.source, re.MULTILINE), "a heading cannot be folded"
        titles = sum(cell.source.count("title=") for cell in cells)
        if kind(first) == "G":
            assert first.metadata.guess in OPTION.findall(first.source)
            assert titles == sum(len(TITLE.findall(cell.source)) for cell in cells), first.source
        else:
            assert titles == 0, "a figure that answers a question needs a guess before it"


@every_lesson
def test_a_learners_copy_shows_no_answer_finding_or_help_and_holds_them_all(name, copies):
    whole, shown = "\n".join(cell.source for cell in copies[name]), on_screen(copies[name])
    for cell in STORIES[name]:
        hidden = (
            [cell.source]
            if is_answer(cell)
            else [finding for _, finding in TITLE.findall(cell.source)]
        )
        if "exercise" in cell.metadata:
            exercise = EXERCISES[cell.id]
            hidden += [*exercise.hints, exercise.code, exercise.why]
            ids = [each.id for each in copies[name]]
            assert ids[ids.index(cell.id) + 1] == f"{cell.id}-help"
        assert all(text in whole and text not in shown for text in hidden), cell.source
        if "guess" in cell.metadata:
            assert all(f">{option}" in shown for option in OPTION.findall(cell.source))


def test_a_guess_with_no_answer_is_refused():
    guess = nbformat.v4.new_markdown_cell("Which?", metadata={"guess": "this"})
    with pytest.raises(ValueError, match="follows this guess: Which"):
        with_answers_folded([guess])


@pytest.mark.parametrize(
    ("name", "traps"),
    [
        ("13_project_flights", "leak|shuffl|by time|TimeSeries|drift|earlier months|at_booking"),
        ("14_project_vowels", "leak|shuffl|group|new speaker|same (person|people|speaker)"),
    ],
)
def test_run_all_on_an_untouched_project_names_no_trap(name, traps, copies):
    outputs = nbformat.read(lessons.NOTEBOOKS / f"{name}.ipynb", 4).cells
    printed = [
        str(o.get("data", {}).get("text/plain", o.get("text")))
        for c in outputs
        for o in c.get("outputs", [])
    ]
    assert any("Not attempted" in text for text in printed)
    assert not re.findall(traps, "\n".join([on_screen(copies[name]), *printed]), re.IGNORECASE)
    assert re.findall(traps, "\n".join(cell.source for cell in copies[name]))


def test_lesson_11_asks_for_every_diagnosis_before_any_repair():
    ids = [cell.id for cell in STORIES["11_find_the_flaw"] if "exercise" in cell.metadata]
    diagnoses = [name for name in ids if name.startswith("diagnose_")]
    assert ids[: len(diagnoses)] == diagnoses
    assert Counter(EXERCISES[name].right for name in diagnoses)["d"] == 1  # "nothing is wrong"


def quiz_questions():
    for quiz in QUIZZES.values():
        for question in quiz.questions:
            options = list(question.options.values())
            yield [o.text for o in options], [o.right for o in options].index(True)


def guesses():
    for cell in (c for cells in STORIES.values() for c in cells if "guess" in c.metadata):
        options = OPTION.findall(cell.source)
        yield options, options.index(cell.metadata.guess)


def lettered_exercises():
    for cells in STORIES.values():
        for prompt, cell in zip(cells, cells[1:], strict=False):
            if options := re.findall(r'^- `"[a-d]"`: (.*(?:\n  .*)*)', prompt.source, re.MULTILINE):
                yield options, "abcd".index(EXERCISES[cell.id].right)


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
    asked = [c.source for c in STORIES["15_final_test"] if c.source.startswith("## Question")]
    for question, key in zip(asked, EXERCISES["final_test"].keys, strict=True):
        options = re.findall(r"^- [a-d]\) (.*)", question, re.MULTILINE)
        assert len(options) == 4 and options["abcd".index(key.letter)] == key.answer
        yield options, "abcd".index(key.letter)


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
