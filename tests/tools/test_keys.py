import re
from dataclasses import replace

import nbformat
import pytest

import blocks
import course_utils as cu
from course_utils.lessons import EXAM, QUIZZES
from teaching import keys

NAME = "01_train_test_split"
LESSON = """\
# %% [markdown]
# # 01. Title

# %%
import course_utils as cu

# %% [markdown]
# Choose.

# %% exercise="after_fifty_tries"
answer = ...

cu.check("after_fifty_tries", answer)

# %% tags=["author"]
assert False
"""


@pytest.fixture
def source():
    return blocks.parse(LESSON, NAME)


@pytest.fixture
def out(tmp_path, monkeypatch):
    """A folder for keys that are made without a kernel."""
    monkeypatch.setattr(keys, "solved_notebook", lambda source: source.title)
    (tmp_path / "keys").mkdir()
    return tmp_path / "keys"


def test_a_key_is_solved_and_run_without_assertions(source):
    exercise = nbformat.reads(keys.solved_notebook(source), as_version=4).cells[-1]
    assert exercise.source == 'answer = "c"\n\ncu.check("after_fifty_tries", answer)'
    assert exercise.outputs[0].data["text/plain"].startswith("Right.")


def test_a_solution_that_fails_its_check_is_no_key(source, monkeypatch):
    monkeypatch.setattr(type(source.exercises[0].exercise), "code", 'answer = "a"')
    with pytest.raises(SystemExit, match="after_fifty_tries fails"):
        keys.solved_notebook(source)


def test_the_quizzes_accept_every_letter_in_the_key():
    found = re.findall(r"## Lesson \d+: (\w+)\n\nAnswers: (.*)", keys.quiz_keys())
    found = dict(found)
    letters = re.findall(r"(\d+)([a-z])", found.pop("final_test"))
    assert letters == [(str(n), each.right) for n, each in enumerate(EXAM.questions, 1)]
    assert found.keys() == QUIZZES.keys()
    for name, answers in found.items():
        quiz, pairs = cu.quiz(name), re.findall(r"(\d+)([a-z])", answers)
        assert len(pairs) == len(quiz.questions)
        assert all(quiz.answer(int(number), letter).passed for number, letter in pairs)


def test_its_own_files_are_renewed_until_they_are_edited(source, out):
    key = out / f"{NAME}.ipynb"
    keys.build(out, [source])
    keys.build(out, [])  # a run for other lessons must not forget this one
    source = replace(source, title="newer")
    assert keys.build(out, [source]) == [] and key.read_text("utf-8") == "newer"
    key.write_text("my notes")
    for _ in range(2):
        assert keys.build(out, [source]) == [key.name] and key.read_text("utf-8") == "my notes"


def test_a_file_that_it_did_not_write_is_spared_and_the_rest_are_written(source, out):
    (out / "quiz_keys.md").write_text("mine")
    assert keys.build(out, [source]) == ["quiz_keys.md"]
    assert (out / "quiz_keys.md").read_text("utf-8") == "mine" and (out / f"{NAME}.ipynb").exists()


def test_a_file_saved_while_its_lesson_runs_is_spared(source, out, monkeypatch):
    key = out / f"{NAME}.ipynb"
    monkeypatch.setattr(keys, "solved_notebook", lambda _: str(key.write_text("mine")))
    assert keys.build(out, [source]) == [key.name] and key.read_text("utf-8") == "mine"


def test_a_record_that_it_did_not_write_is_spared(source, out):
    (out / ".keys.json").write_text("{}")
    with pytest.raises(SystemExit, match="not this command's record"):
        keys.build(out, [source])
    assert [path.read_text("utf-8") for path in out.iterdir()] == ["{}"]
