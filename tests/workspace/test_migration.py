"""Folders of earlier releases keep every answer and verdict.

Each worked-*.zip was handed out by that release, answered rightly and wrongly, and run with its
checker. worked.json is what release 1.1.0's `progress` said of each. Never edit them.
"""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

import course_utils as cu
import running
from course_utils.lessons import EXERCISES
from course_utils.workspace.attempts import verdicts
from course_utils.workspace.notebooks import plain_text

THEN = json.loads(Path(__file__).with_name("worked.json").read_text("utf-8"))
every_folder = pytest.mark.parametrize("name", THEN)


@pytest.fixture
def folder(name, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name(f"{name}.zip"), tmp_path / name)
    return tmp_path / name


def cells(folder):
    notebooks = [nbformat.read(path, 4) for path in sorted(folder.glob("*.ipynb"))]
    for notebook in notebooks:
        nbformat.validate(notebook)
    return [cell for notebook in notebooks for cell in notebook.cells]


@every_folder
def test_progress_is_the_same_before_and_after_the_update(name, folder, command):
    passed, tried = set(THEN[name]["passed"]), set(THEN[name]["tried"])
    for _ in range(2):
        found = cu.progress(folder).to_dict()
        assert (set(found["passed"]), set(found["tried"])) == (passed, tried & EXERCISES.keys())
        command("update", folder)
    assert "up to date" in command("update", folder)


@every_folder
def test_each_answer_and_its_verdict_can_still_be_read(name, folder, command):
    worked = THEN[name]["passed"] + THEN[name]["tried"]
    before = {c.metadata.exercise: c for c in cells(folder) if c.metadata.get("exercise") in worked}
    assert before.keys() == set(worked) and before.keys() - EXERCISES.keys()
    command("update", folder)
    after = cells(folder)
    before.pop("final_test", None)  # which has a test of its own
    for exercise, old in before.items():
        [place] = [
            n for n, c in enumerate(after) if any(r.exercise == exercise for r, _ in verdicts(c))
        ]
        cell, words = after[place], plain_text(old.outputs[-1])
        [(record, said)] = verdicts(cell)
        assert (record.status == "right") == (exercise in THEN[name]["passed"])
        if exercise in EXERCISES:
            assert (cell.cell_type, cell.source, said) == ("code", old.source, words)
        else:
            assert (
                cell.cell_type == "markdown" and old.source in cell.source and words in cell.source
            )
            note = after[place - 1].source
            assert "no longer in the lesson" in note and note.count("**") >= 4, "with its question"
            assert "still works" not in note


@pytest.mark.parametrize("name", ["worked-1.1.0"])
def test_a_class_still_sees_the_mistakes_and_the_missed_questions(folder, command):
    slip, notebook = (
        EXERCISES["brier"].mistakes[0],
        nbformat.read(path := folder / "08_calibration.ipynb", 4),
    )
    [cell] = [cell for cell in notebook.cells if cell.metadata.get("exercise") == "brier"]
    cell.outputs[-1].data["text/plain"] = f"Not yet. {slip.text}"
    nbformat.write(notebook, path)
    found = json.loads(command("progress", folder.parent, "--json"))["exercises"]
    assert found["final_test"]["mistakes"] == {"question_7": 1, "question_12": 1}
    assert found["brier"]["mistakes"] == {slip.name: 1}


@pytest.mark.parametrize("name", ["worked-1.1.0"])
def test_an_updated_lesson_runs_to_its_end_and_keeps_its_passes(folder, command):
    command("update", folder)
    before, path = cu.progress(folder).to_dict(), folder / "05_roc_threshold.ipynb"
    notebook = running.execute(nbformat.read(path, 4))
    nbformat.write(notebook, path)
    assert not [o for c in notebook.cells for o in c.get("outputs", []) if "ename" in o]
    assert cu.progress(folder).to_dict()["passed"] == before["passed"]
    kept = next(cell.source for cell in notebook.cells if "my note on $5" in cell.source)
    assert kept.startswith("````python\n"), "the learner's own backticks must not end the fence"


@pytest.mark.parametrize("name", ["worked-1.1.0"])
@pytest.mark.parametrize("has_new_ids", [False, True])
def test_the_typed_answers_to_the_test_become_choices_and_keep_their_score(
    folder, command, has_new_ids
):
    old = nbformat.read(path := folder / "15_final_test.ipynb", 4)
    typed = [cell for cell in old.cells if cell.source.startswith("answers[")]
    for cell, letter in zip(typed, "bdacdb?cacbacbdabdca", strict=True):
        cell.source = cell.source.replace("...", f"'{letter.upper()}'  # my doubt")
    for number, cell in enumerate(old.cells if has_new_ids else []):
        cell.id = f"other{number}"
    nbformat.write(old, path)
    for _ in range(2):
        assert cu.progress(folder).scores == {"before": None, "after": 18}
        command("update", folder)
    new = nbformat.read(path, 4).cells
    [kept] = [cell.metadata.course_kept for cell in new if "course_kept" in cell.metadata]
    assert kept.scored and kept.sittings == [{"missed": [7, 12], "before": False}]
    assert len(kept.chosen) == 20 and kept.chosen["final_test: 1"] == "50 in 200"
    [note] = [cell.source for cell in new if "Kept from" in cell.source]
    assert all(cell.source in note for cell in typed) and "You scored 18 of 20" in note
    assert [cell.source for cell in new if cell.cell_type == "code"] == []


@pytest.mark.parametrize("name", ["worked-1.1.0"])
def test_the_tests_score_outlives_running_the_old_copy_again(folder, command):
    old = nbformat.read(path := folder / "15_final_test.ipynb", 4)
    typed = [cell for cell in old.cells if cell.source.startswith("answers[")]
    for cell, letter in zip(typed, "bdacdb?cacb?cbdabdca", strict=True):
        cell.source = cell.source.replace("...", f"'{letter}'")
    [checked] = [cell for cell in old.cells if cell.id == "final_test"]
    checked.outputs = [nbformat.v4.new_output("display_data", cu.check("final_test", {}).output())]
    nbformat.write(old, path)
    for _ in range(2):
        assert cu.progress(folder).scores == {"before": None, "after": 18}
        command("update", folder)
