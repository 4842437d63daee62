"""nbval runs the committed notebooks. These tests tie them to their sources, and run those solved."""

import ast
import re
from base64 import b64decode
from io import BytesIO

import nbformat
import pytest
from matplotlib.image import imread

import course_utils as cu
import lesson_time
import lessons
from course_utils.exercises.catalogue import _LESSONS, EXERCISES, QUIZZES
from course_utils.exercises.functions import WriteFunction
from course_utils.exercises.numbers import GiveNumber
from course_utils.exercises.tasks import TASKS
from tests.cells import run, show

TASK_IDS = {task.id for task in TASKS}
# Only learners' older copies use these.
RETIRED = {"balanced_accuracy_from_counts", "times_to_use", "training_gaps", "winners_score"}
RETIRED |= {"recall_from_counts", "apply_threshold", "meet_the_floor", "macro_recall"}
RETIRED |= {"what_to_repair", "diagnose_merged_logs", "is_new", "diagnose_oversampling"}
RETIRED |= {"malignant_recall"}
every_lesson = pytest.mark.parametrize("source", lessons.SOURCES, ids=lambda source: source.stem)


def committed(source):
    return nbformat.read(lessons.NOTEBOOKS / f"{source.stem}.ipynb", as_version=4)


def test_every_notebook_has_a_source():
    assert sorted(path.stem for path in lessons.NOTEBOOKS.glob("*.ipynb")) == [
        s.stem for s in lessons.SOURCES
    ]


@every_lesson
def test_the_notebook_agrees_with_its_source(source):
    cells = [
        [(c.id, c.cell_type, c.source, c.metadata) for c in n.cells]
        for n in (committed(source), lessons.for_learner(source))
    ]
    assert cells[0] == cells[1], "run: python tools/build_notebooks.py"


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
def test_the_lesson_uses_only_public_names_and_all_its_exercises(source):
    text, name = source.read_text("utf-8"), source.stem[3:]
    learner = "\n".join(cell.source for cell in lessons.for_learner(source).cells)
    assert set(re.findall(r"\bcu\.(\w+)", learner)) <= set(cu.__all__)
    checked = re.findall(r'^cu\.check\(\s*"(\w+)"', text, re.MULTILINE)
    assert checked == re.findall(r'exercise="(\w+)"', text)
    own = {exercise.id for exercise in _LESSONS[name].EXERCISES} - RETIRED
    assert sorted(set(checked) - TASK_IDS) == sorted(own)
    assert len(set(checked) & TASK_IDS) == (1 <= int(source.name[:2]) <= 10)
    if 1 <= int(source.name[:2]) <= 12:
        assert len(checked) >= 3 and f'cu.quiz("{name}")' in text
    if 2 <= int(source.name[:2]) <= 14:
        assert text.index(f'cu.quiz("before_{name}")') < text.index("# ## ")
        assert len(QUIZZES[f"before_{name}"].questions) == 2


@every_lesson
def test_the_notebook_shows_a_quizs_questions_and_no_answer(source):
    for cell in committed(source).cells:
        if quiz := re.match(r'cu\.quiz\("(\w+)"', cell.source):
            shown = "".join(cell.outputs[0].data.values())
            assert "<details" not in shown and "Right." not in shown
            for question in QUIZZES[quiz[1]].questions:
                assert question.text in shown
                assert all(
                    o.text in shown and o.why not in shown for o in question.options.values()
                )


@pytest.mark.parametrize("source", lesson_time.HOUR_LONG, ids=lambda source: source.stem)
def test_the_lesson_leaves_some_of_its_hour_to_spare(source):
    assert 30 < lesson_time.minutes(lesson_time.contents(source)) <= 53, "to add, cut"


@every_lesson
def test_an_answer_from_the_site_finds_np_and_cu_in_the_notebook(source):
    above = []
    for cell in lessons.for_learner(source).cells:
        if isinstance(EXERCISES.get(cell.metadata.get("exercise")), WriteFunction | GiveNumber):
            assert {"import numpy as np", "import course_utils as cu"} <= set(above)
        above += cell.source.splitlines()


def assigned(code):
    """The names that some code gives a value at the top level."""
    outside_functions = [n for n in ast.parse(code).body if not isinstance(n, ast.FunctionDef)]
    names = (node for statement in outside_functions for node in ast.walk(statement))
    return {n.id for n in names if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


@every_lesson
def test_your_turn_runs_on_its_own_and_overwrites_none_of_the_lessons_names(source):
    cells = [cell for cell in lessons.for_learner(source).cells if cell.cell_type == "code"]
    for cell in (cell for cell in cells if cell.id in TASK_IDS):
        start, check = lessons.parts_of(cell)
        for code, status in [(start, "not attempted"), (cu.solution(cell.id).code, "right")]:
            names = {"cu": cu}
            exec(code, names)
            assert eval(check, names).status == status
            others = set().union(*(assigned(other.source) for other in cells if other is not cell))
            assert assigned(code) & others <= {"loans", "_"}


@every_lesson
def test_the_glossary_has_each_term_that_the_lesson_defines(source):
    """A lesson puts a term in bold where it defines it. Other bold text is a key, a menu or a sentence."""
    rows = [
        row.split("|")
        for row in (lessons.ROOT / "docs" / "glossary.md").read_text("utf-8").splitlines()
    ]
    names = [
        name for row in rows if len(row) > 4 for name in re.split("[,;] ", f"{row[1]}, {row[3]}")
    ]
    known = {name.strip(" *").lower() for name in names}
    prose = " ".join(
        c.source for c in lessons.for_learner(source).cells if c.cell_type == "markdown"
    )
    prose = re.sub(r"`[^`]*`", "", prose)  # in code, ** is a power
    bold = [" ".join(text.split()) for text in re.findall(r"\*\*([^*]+)\*\*", prose)]
    terms = [
        text.lower() for text in bold if not re.search(r"[.+>]|^Kernel|^Restart|^On Binder", text)
    ]
    assert [term for term in terms if not {term, term.removesuffix("s")} & known] == []


def test_a_passage_goes_only_to_the_notebook_or_only_to_the_site():
    text = "<notebook>Run it.\n\nThen drag</notebook><site>Drag</site> it.\n\n<site>Good.</site>"
    assert lessons.for_medium(text, "notebook") == "Run it.\n\nThen drag it."
    assert lessons.for_medium(text, "site") == "Drag it.\n\nGood."
    with pytest.raises(ValueError, match="not closed"):
        lessons.for_medium("<site>Drag</notebook>", "site")


@every_lesson
def test_solved_with_its_assertions_on(source, namespace):
    cells = [cell for cell in lessons.solved(source).cells if cell.cell_type == "code"]
    assert any("author" in cell.metadata.get("tags", []) for cell in cells)
    for cell in cells:
        show(run(cell.source.splitlines(), namespace)[0])
