"""nbval runs the committed notebooks. These tests tie them to their sources, and run those solved."""

import re
from base64 import b64decode
from io import BytesIO

import nbformat
import pytest
from matplotlib.image import imread

import blocks
import contents
import course_utils as cu
import forms
import lesson_time
from course_utils.checking.feedback import marked_up
from course_utils.checking.functions import WriteFunction
from course_utils.checking.numbers import GiveNumber
from course_utils.checking.quizzes import Guess
from course_utils.lessons import EXAM, EXERCISES, LESSONS, QUIZZES
from course_utils.workspace.copying import COPIES
from tests.cells import run, show

SOURCES = [blocks.read(name) for name in contents.NAMES]
every_lesson = pytest.mark.parametrize("source", SOURCES, ids=contents.NAMES)
BUILD = "run: python tools/build_notebooks.py"


def committed(source, folder=contents.NOTEBOOKS):
    return nbformat.read(folder / f"{source.name}.ipynb", as_version=4)


def test_each_lesson_has_its_two_files_and_what_is_built_from_them():
    assert list(LESSONS) == contents.NAMES
    for folder in (contents.NOTEBOOKS, COPIES):
        assert sorted(path.stem for path in folder.glob("*.ipynb")) == contents.NAMES, BUILD
    assert (contents.ROOT / "README.md").read_text("utf-8") == contents.readme(), BUILD


def test_no_two_steps_share_an_id():
    steps = [step.id for source in SOURCES for step in source.steps.values()]
    assert len(steps) == len(set(steps))
    assert len(EXERCISES) == sum(len(lesson.exercises) for lesson in LESSONS.values())


@every_lesson
def test_the_notebook_and_the_learners_copy_agree_with_the_source(source):
    def cells(notebook):
        return [(c.id, c.cell_type, c.source, c.metadata) for c in notebook.cells]

    assert cells(committed(source)) == cells(forms.story(source)), BUILD
    assert committed(source, COPIES) == forms.learners_copy(source), BUILD


@every_lesson
def test_the_notebook_reads_well_with_no_kernel(source):
    notebook = committed(source)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        assert cell.execution_count and not re.search(r"^assert ", cell.source, re.MULTILINE)
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget" in kind for kind in output.get("data", {}))
        if "_explorer(" in cell.source:
            assert "image/png" in cell.outputs[0].data


@every_lesson
def test_its_figures_are_opaque_and_narrow_enough_to_read_on_a_phone(source):
    for output in (o for cell in committed(source).cells for o in cell.get("outputs", [])):
        if output.get("data", {}).get("text/plain", "").startswith("Figure: "):
            pixels = imread(BytesIO(b64decode(output.data["image/png"])))
            assert pixels[0, 0].tolist() == [1, 1, 1, 1] and pixels[..., 3].min() == 1
            assert (
                output.metadata["image/png"]["width"] <= 480
            )  # 10 points shrink to 9 pixels at 330


@every_lesson
def test_the_lesson_uses_only_public_names_and_sets_all_its_exercises_and_quizzes(source):
    learner, lesson = (
        "\n".join(c.source for c in committed(source, COPIES).cells),
        LESSONS[source.name],
    )
    assert set(re.findall(r"\bcu\.(\w+)", learner)) <= set(cu.__all__)
    asked = [block.asks for block in source.blocks if isinstance(block, blocks.Quiz | blocks.Guess)]
    names = [b.exercise.id for b in source.exercises] + [EXAM.id] * asked.count(EXAM.quiz)
    assert sorted(names) == sorted(e.id for e in lesson.exercises)
    assert [each for each in asked if isinstance(each, Guess)] == list(lesson.guesses)
    quizzes = [each.questions for each in asked if each in QUIZZES.values()]
    assert quizzes == [questions for questions in (lesson.warm_up, lesson.quiz) if questions]


def test_each_question_names_a_section_that_teaches_it_and_that_comes_before_it():
    prose = {
        source.name: "\n".join(cell.source for cell in committed(source).cells)
        for source in SOURCES
    }
    for source in SOURCES:
        for quiz in (block.asks for block in source.blocks if isinstance(block, blocks.Quiz)):
            for question in quiz.questions:
                assert f"## {question.heading}\n" in prose[question.lesson], question.text
                is_earlier = question.lesson < source.name
                assert is_earlier or (question.lesson == source.name and quiz.kind == "quiz")


@every_lesson
def test_the_notebook_shows_a_quizs_questions_and_no_answer(source):
    shown = "\n".join(cell.source for cell in committed(source).cells)
    for quiz in (block.asks for block in source.blocks if isinstance(block, blocks.Quiz)):
        assert "<details" not in shown and "Right." not in shown
        for question in quiz.questions:
            texts = [question.text, *(option.text for option in question.options.values())]
            assert all(marked_up(text) in shown for text in texts)


@pytest.mark.parametrize("name", lesson_time.HOUR_LONG)
def test_the_lesson_leaves_some_of_its_hour_to_spare(name):
    minutes = lesson_time.minutes(lesson_time.things_in(blocks.read(name).core))
    assert 0 < minutes <= 53, "to add, cut"


@every_lesson
def test_an_answer_from_the_site_finds_np_and_cu_in_the_notebook(source):
    above = []
    for cell in committed(source).cells:
        if isinstance(EXERCISES.get(cell.metadata.get("exercise")), WriteFunction | GiveNumber):
            assert {"import numpy as np", "import course_utils as cu"} <= set(above)
        above += cell.source.splitlines()


@every_lesson
def test_the_glossary_has_each_term_that_the_lesson_defines(source):
    """A lesson puts a term in bold where it defines it. Other bold text is a key, a menu or a sentence."""
    rows = [
        row.split("|")
        for row in (contents.ROOT / "docs" / "glossary.md").read_text("utf-8").splitlines()
    ]
    names = [
        name for row in rows if len(row) > 4 for name in re.split("[,;] ", f"{row[1]}, {row[3]}")
    ]
    known = {name.strip(" *").lower() for name in names}
    prose = " ".join(c.source for c in committed(source).cells if c.cell_type == "markdown")
    prose = re.sub(r"`[^`]*`", "", prose)  # in code, ** is a power
    bold = [" ".join(text.split()) for text in re.findall(r"\*\*([^*]+)\*\*", prose)]
    terms = [
        text.lower() for text in bold if not re.search(r"[.+>]|^Kernel|^Restart|^On Binder", text)
    ]
    assert [term for term in terms if not {term, term.removesuffix("s")} & known] == []


def test_a_passage_goes_only_to_the_notebook_or_only_to_the_site():
    text = "<notebook>Run it.\n\nThen drag</notebook><site>Drag</site> it.\n\n<site>Good.</site>"
    assert blocks.for_medium(text, "notebook") == "Run it.\n\nThen drag it."
    assert blocks.for_medium(text, "site") == "Drag it.\n\nGood."
    with pytest.raises(ValueError, match="not closed"):
        blocks.for_medium("<site>Drag</notebook>", "site")


@every_lesson
def test_solved_with_its_assertions_on(source, namespace):
    assert any(isinstance(block, blocks.Assertions) for block in source.blocks), "assert its claims"
    for block in source.blocks:
        if isinstance(block, blocks.Assertions):
            run(block.text, namespace)
        for cell in (cell for cell in forms.solved(block) if cell.cell_type == "code"):
            value, _ = run(cell.source, namespace)
            show(value)
            assert "exercise" not in cell.metadata or value.passed, value
