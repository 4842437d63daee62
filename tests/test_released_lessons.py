"""Learners keep the lessons that they were given, so every release's must work with this package.

tools/freeze_release.py writes the folders in tests/released. Never edit them: when a test here
fails, mend the package, or name the change in DELIBERATE if learners are meant to see it.
"""

import json
import re
from pathlib import Path

import pytest

import course_utils as cu
from tests.cells import run, show

RELEASED = Path(__file__).parent / "released"
RELEASES = sorted(folder for folder in RELEASED.iterdir() if folder.is_dir())
LESSONS = [lesson for release in RELEASES for lesson in sorted(release.glob("[0-9]*.json"))]

# Printed text that may differ from the release's. It is removed from both before they are compared.
DELIBERATE = {
    # mcnemar and compare_auc gained an interval.
    "1.0.0/10_comparing_models": [r",? \(?95% interval [-+\d.]+ to [-+\d.]+\)?"],
    # The report gained a summary, its matrix moved down, and its words and baselines were corrected.
    # What was read, and each metric with its interval, are still compared.
    "1.0.0/12_your_own_model": [
        r"(?s)^SUMMARY$.*?(?=^WHAT WAS READ)",
        r"(?s)^FINDINGS$.*?(?=^METRICS)",
        r"(?s)^The (baseline always|interval holds) .*",
        r"(?<= to \d\.\d{3}) +(\d\.\d{3}|undefined|none)$",
        r"(?<=95% interval) +baseline$",
    ],
}


def name_of(lesson):
    return f"{lesson.parent.name}/{lesson.stem}"


def read(path):
    return json.loads(path.read_text("utf-8"))


def without(patterns, lines):
    text = "\n".join(lines)
    for pattern in patterns:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    return text


def test_every_release_has_lessons():
    assert RELEASES and {lesson.parent for lesson in LESSONS} == set(RELEASES)
    assert set(DELIBERATE) <= {name_of(lesson) for lesson in LESSONS}


@pytest.mark.parametrize("lesson", LESSONS, ids=name_of)
def test_the_lesson_runs_prints_the_same_and_accepts_its_solutions(lesson, namespace):
    changes = DELIBERATE.get(name_of(lesson), [])
    for cell in read(lesson)["cells"]:
        code = "\n".join(cell["code"])
        value, printed = run(cell["code"], namespace)
        show(value)
        assert without(changes, printed) == without(changes, cell.get("printed", [])), code
        if "exercise" in cell:
            assert value.status == "not attempted", code
            check = code[code.rindex("cu.check(") :]
            assert f'"{cell["exercise"]}"' in check
            feedback, _ = run([*cell["solution"], check], namespace)
            assert feedback.passed, f"{cell['exercise']}: {feedback}"


@pytest.mark.parametrize("lesson", LESSONS, ids=name_of)
def test_the_right_letters_are_still_right(lesson):
    for quiz, letters in read(lesson)["quizzes"].items():
        for number, letter in enumerate(letters, 1):
            assert cu.quiz(quiz).answer(number, letter).passed, f"{quiz}, question {number}"


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_name_is_still_public(release):
    assert set(read(release / "names.json")) <= set(cu.__all__)
