"""The lesson in docs/example/, and the explorer in docs/authoring.md, work as they stand."""

import re

import pytest

import blocks
import forms
from contents import ROOT
from course_utils.display.explorers import basics
from course_utils.lessons import EXERCISES, LESSONS, QUIZZES, Quiz
from tests.cells import run, show

EXAMPLE = ROOT / "docs" / "example"
GUIDE = (ROOT / "docs" / "authoring.md").read_text("utf-8")


def example(words):
    [text] = [text for text in re.findall(r"(?s)```python\n(.*?)```", GUIDE) if words in text]
    return text


@pytest.fixture
def source(monkeypatch):
    module = {"__name__": "course_utils.lessons.example", "__package__": "course_utils.lessons"}
    run((EXAMPLE / "lesson.py").read_text("utf-8"), module)
    lesson = module["LESSON"]
    monkeypatch.setitem(LESSONS, "18_specificity", lesson)
    monkeypatch.setitem(QUIZZES, "specificity", Quiz("specificity", lesson.quiz))
    for exercise in lesson.exercises:
        monkeypatch.setitem(EXERCISES, exercise.id, exercise)
    return blocks.parse((EXAMPLE / "source.py").read_text("utf-8"), "18_specificity")


@pytest.mark.parametrize(
    ("form", "status"), [(forms.told, "not attempted"), (forms.solved, "right")]
)
def test_the_lesson_runs_untouched_and_solved(source, namespace, form, status):
    statuses = []
    for cell in (cell for cell in forms.whole(source, form).cells if cell.cell_type == "code"):
        value, _ = run(cell.source, namespace)
        show(value)
        if "exercise" in cell.metadata:
            statuses.append(value.status)
    assert statuses == [status] * 3


def test_the_explorer_follows_its_slider(namespace):
    explorer, _ = run(example("_explorer() ->") + "false_alarm_explorer()", dict(vars(basics)))
    explorer.slider.value = 0.9
    assert "100 good loans are flagged" in repr(explorer.still())
