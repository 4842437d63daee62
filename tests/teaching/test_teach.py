"""The teacher's one command."""

import subprocess
import sys

import pytest

import contents
from course_utils.lessons import EXAM

pytest.importorskip("nbgrader", reason="nbgrader is missing: install the teaching extra")


def teach(*arguments):
    command = [sys.executable, contents.ROOT / "tools" / "teach.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def stems(folder, pattern):
    return sorted(path.stem for path in folder.glob(pattern))


def test_it_writes_everything_for_the_chosen_lessons(tmp_path):
    done = teach(tmp_path, "--lessons", "5,15")
    assert (done.returncode, done.stderr) == (0, "")
    chosen = ["05_roc_threshold", "15_final_test"]
    for pattern in ["lessons/*.ipynb", "keys/*.ipynb", "slides/*.html"]:
        assert stems(tmp_path, pattern) == chosen
    assert "Left out the homework part_one, which needs lesson 01" in done.stdout
    assert "The test of lesson 15 tells learners" in done.stdout
    slides = (tmp_path / "slides/15_final_test.html").read_text("utf-8")
    taught = [q.lesson == chosen[0] for q in EXAM.questions]
    assert [f"<h2>Question {n}</h2>" in slides for n in range(1, 21)] == taught and any(taught)


def test_a_second_run_keeps_the_choice_and_spares_the_teachers_edits(tmp_path):
    teach(tmp_path, "--lessons", "15")
    edited = [tmp_path / "slides/15_final_test.html", tmp_path / "lessons/15_final_test.ipynb"]
    for path in edited:
        path.write_text("mine")
    done = teach(tmp_path)
    assert done.returncode == 1 and "slides/15_final_test.html" in done.stderr
    assert [path.read_text("utf-8") for path in edited] == ["mine", "mine"]
    assert stems(tmp_path, "keys/*.ipynb") == ["15_final_test"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--lessons", "99"], f"from 0 to {contents.NAMES[-1][:2]}"),
        (["--data", "absent.csv"], "absent.csv"),
        (["--positive", "spam"], "--data FILE"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, arguments, advice):
    done = teach(tmp_path / "out", *arguments)
    assert done.returncode and advice in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "out").exists()
