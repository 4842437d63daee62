import csv
import json
import os
import shutil

import nbformat
import pytest

import course_utils as cu
import running
from course_utils.checking.records import MIME_TYPE
from course_utils.lessons import EXERCISES

PERCENT = "def accuracy(y_true, y_pred):\n    return 100 * np.mean(y_true == y_pred)"
DAMAGE = [
    b"",
    b'{"cells": [',
    b"[]",
    b'{"cells": 3}',
    b'{"cells": [{"source": 1}]}',
    b"\xff\x00",
    b"[" * 10**5,
]


def test_verdicts_are_read_from_what_a_real_kernel_saved(new):
    path = new / "02_confusion_matrix.ipynb"
    notebook = nbformat.read(path, as_version=4)
    right, wrong, broken, printed, blank, _ = (
        c for c in notebook.cells if "exercise" in c.metadata
    )
    for cell, form in [(right, "{}\n{}\n'a later line'"), (printed, "{}\nprint({})")]:
        cell.source = form.format(cu.solution(cell.id).code, cell.source.splitlines()[-1])
    wrong.source = f'cu.check("{wrong.id}", 12345)'
    broken.source = f"def (:\n{broken.source}"  # which must not stop the cells below it
    notebook.cells = [nbformat.v4.new_code_cell("import course_utils as cu, numpy as np")]
    notebook.cells += [right, wrong, broken, printed, blank]
    nbformat.write(running.execute(notebook), path)
    for cell in (right, wrong, printed, blank):
        assert sum(MIME_TYPE in output.get("data", {}) for output in cell.outputs) == 1
    assert len(wrong.outputs) == 1, "a verdict on the last line is shown once"
    found = cu.progress(new).to_dict()
    assert found["passed"] == [right.id, printed.id] and found["tried"] == [wrong.id, broken.id]
    assert blank.id in found["untried"] and len(found["untried"]) == len(EXERCISES) - 4
    assert found["next"] == {"lesson": path.name, "exercise": wrong.id}


def test_a_blank_that_was_run_is_untried_and_an_answer_that_was_not_is_tried(new, answer, command):
    answer(new, "accuracy", "def accuracy(y_true, y_pred):\n    return ...")
    answer(new, "brier", run=False)
    found = json.loads(command("progress", new, "--json"))
    assert (found["passed"], found["tried"]) == ([], ["brier"])


def test_a_download_under_another_name_counts_and_a_backup_does_not(new, answer, command):
    answer(new, "accuracy").rename(new / "01_train_test_split (1).ipynb")
    (new / "backups").mkdir()
    answer(new, "brier").rename(new / "backups" / "08_calibration.ipynb")
    command("start", new, "--no-launch")
    assert cu.progress(new).to_dict()["passed"] == ["accuracy"]


def test_a_verdict_is_read_from_its_record_and_never_from_its_words(new, answer):
    def rewrite(path, old, new):
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    rewrite(answer(new, "count_at_least"), "Right.", "Richtig.")
    rewrite(answer(new, "accuracy", PERCENT), "Not yet.", "Right.")
    rewrite(answer(new, "brier"), '"status": "right"', '"status": ["right"]')
    found = cu.progress(new).to_dict()
    assert (found["passed"], found["tried"]) == (["count_at_least"], ["accuracy", "brier"])


def test_text_and_html_show_each_state_and_a_name_stays_text(new, answer, monkeypatch):
    answer(new, "count_at_least")
    os.utime(answer(new, "accuracy", PERCENT), (2e9, 2e9))
    (new / "a&b.ipynb").write_text("{")
    monkeypatch.chdir(new)
    text, html = repr(cu.progress()), cu.progress()._repr_html_()
    assert "passed: count_at_least" in text and "tried: accuracy" in text
    assert "You have done 1 of" in text and 'Next: the exercise in "Right or wrong"' in text
    assert '<a href="01_train_test_split.ipynb#cell-id=accuracy">' in html.partition("<details")[0]
    assert "a&amp;b.ipynb" in html and "◐○○○○<" in html


@pytest.fixture
def learners(new, tmp_path, answer):
    folders = [shutil.copytree(new, tmp_path / "class" / name) for name in ["=1+1", "007", "Zoë"]]
    answer(folders[0], "accuracy", PERCENT)
    answer(folders[1], "accuracy", PERCENT)
    answer(folders[2], "accuracy")
    for folder, number in zip(folders, [0.1834, 0.4321, 0.777], strict=True):
        answer(folder, "four_tosses", f"answer = {number}")
    return folders


def test_a_class_shows_what_it_failed_and_only_the_mistakes_that_were_named(learners, command):
    found = json.loads(command("progress", *learners, "--json"))["exercises"]
    [(mistake, times)] = found["accuracy"]["mistakes"].items()
    assert mistake == "percentage" and times == found["accuracy"]["tried"] == 2
    assert found["four_tosses"]["tried"] == 3 and found["four_tosses"]["mistakes"] == {}
    text = command("progress", learners[0].parent)
    assert text.index("four_tosses (lesson 10): 3 of the 3") < text.index(
        "\naccuracy (lesson 01): 2 of the 3"
    )
    assert "percentage" in text


def test_a_mistake_is_one_whatever_numbers_each_learner_got(learners, command, answer):
    for seed, folder in enumerate(learners):
        code = cu.solution("predict_loans").code
        answer(folder, "predict_loans", code.replace(", accuracy", f", 0.{seed + 1}"))
    found = json.loads(command("progress", *learners, "--json"))["exercises"]
    assert found["predict_loans"]["mistakes"] == {"typed_number": 3}


def test_the_table_keeps_names_as_text_and_spares_another_file(learners, command, tmp_path):
    for _ in range(2):
        command("progress", *learners, "--csv", out := tmp_path / "class.csv")
    rows = list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert [(row["learner"], row["passed"], row["accuracy"]) for row in rows] == [
        ("'=1+1", "0", "tried"),
        ("'007", "0", "tried"),
        ("Zoë", "1", "passed"),
    ]
    out.write_text("my marks")
    with pytest.raises(SystemExit, match="left alone"):
        command("progress", *learners, "--csv", out)
    assert out.read_text("utf-8") == "my marks"


@pytest.mark.parametrize("content", DAMAGE, ids=range(len(DAMAGE)))
def test_a_damaged_notebook_is_named_and_the_rest_are_read(new, answer, command, content):
    answer(new, "accuracy")
    (new / "00_start_here.ipynb").write_bytes(content)
    (empty := new.with_name("nobody")).mkdir()
    said = command("progress", new, empty)
    assert "new/00_start_here.ipynb" in said and "holds no notebook: nobody" in said
    assert cu.progress(new).to_dict()["passed"] == ["accuracy"]


def test_it_runs_none_of_their_code(new, answer, command, tmp_path):
    answer(new, "accuracy", f"open({str(tmp_path / 'ran')!r}, 'w')", run=False)
    assert "tried: accuracy" in command("progress", new) and not (tmp_path / "ran").exists()


def test_learners_are_found_as_nbgrader_and_start_py_lay_them_out(new, answer, command, tmp_path):
    lesson = answer(new, "accuracy")
    shutil.copytree(new, tmp_path / "in" / "ana" / "my_lessons")
    (collected := tmp_path / "in" / "ben" / lesson.stem).mkdir(parents=True)
    shutil.copy(lesson, collected)
    found = json.loads(command("progress", tmp_path / "in", "--json"))["learners"]
    assert {name: found[name]["passed"] for name in found} == {
        "ana": ["accuracy"],
        "ben": ["accuracy"],
    }


def test_a_wrong_folder_is_explained(tmp_path, command):
    with pytest.raises(ValueError, match="Name the folder"):
        cu.progress(tmp_path)
    for folder, cause in [(tmp_path, "no notebooks"), (tmp_path / "typo", "no folder")]:
        with pytest.raises(SystemExit, match=cause):
            command("progress", folder)
