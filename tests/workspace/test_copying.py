import os
import re

import nbformat
import pytest

import contents
from course_utils.workspace import launching


def dead_links(folder):
    texts = [path.read_text("utf-8") for path in folder.glob("*.ipynb")]
    links = [link for text in texts for link in re.findall(r"\]\(([\w./-]+)(?:#[^)]*)?\)", text)]
    assert links
    return [link for link in links if not (folder / link).exists()]


def test_start_copies_every_lesson_without_outputs(new):
    copies = sorted(new.glob("*.ipynb"))
    assert [copy.stem for copy in copies] == contents.NAMES
    for copy in copies:
        notebook = nbformat.read(copy, as_version=4)
        nbformat.validate(notebook)
        assert not any(cell.get("outputs") for cell in notebook.cells)
    assert dead_links(new) == []


def test_start_keeps_every_file_and_says_nothing_of_answers(new, command, answer):
    answer(new, "accuracy")
    (new / "docs" / "glossary.md").write_text("my own words")
    (deleted := new / "02_confusion_matrix.ipynb").unlink()
    before = {path: path.read_bytes() for path in new.rglob("*.*")}
    said, following = command("start", new, "--no-launch").splitlines()
    assert said == f"Your lessons are in {new} (1 newly copied)." and following.startswith("Next:")
    assert {path: path.read_bytes() for path in before} == before and deleted.exists()


def test_start_says_in_one_line_that_there_is_an_update_or_a_damaged_lesson(old, new, command):
    _, notice = command("start", old, "--no-launch").splitlines()
    assert notice.startswith("There is an update") and f'course-utils update "{old}"' in notice
    command("update", old)
    assert len(command("start", old, "--no-launch").splitlines()) == 1
    (broken := new / "05_roc_threshold.ipynb").write_text("{ half a notebook")
    _, notice = command("start", new, "--no-launch").splitlines()
    assert broken.name in notice and broken.read_text("utf-8") == "{ half a notebook"


def test_start_opens_the_lesson_last_worked_in_even_after_an_update(
    old, command, answer, monkeypatch
):
    opened = []
    monkeypatch.setattr(launching, "launch", lambda folder, lesson, *_: opened.append(lesson[:2]))
    command("start", old)
    os.utime(answer(old, "judge_a_claim"), (1e9, 1e9))
    os.utime(answer(old, "accuracy"), (1e9 + 1, 1e9 + 1))
    os.utime(answer(old, "brier"), (1e9 - 1, 1e9 - 1))
    (old / "07_many_classes.ipynb").touch()  # only looked at
    command("start", old)
    command("update", old)
    command("start", old)
    assert opened == ["00", "01", "01"]


def test_a_subset_stays_a_subset_and_can_grow(tmp_path, command):
    def numbers():
        return [int(path.name[:2]) for path in sorted(tmp_path.glob("*.ipynb"))]

    command("start", tmp_path, "--no-launch", "--lessons", "1-3,15")
    command("start", tmp_path, "--no-launch")
    assert "up to date" in command("update", tmp_path) and "04." not in command(
        "progress", tmp_path
    )
    assert numbers() == [1, 2, 3, 15] and dead_links(tmp_path) == []
    command("start", tmp_path, "--no-launch", "--lessons", "1-4")
    command("update", tmp_path)
    assert numbers() == [1, 2, 3, 4, 15]
    assert "](04_spam" in (tmp_path / "03_precision_recall_f1.ipynb").read_text("utf-8")


@pytest.mark.parametrize("numbers", ["99", "5-1", "one", "", "1-"])
def test_a_choice_of_no_lesson_is_explained_and_writes_nothing(tmp_path, command, numbers):
    with pytest.raises(SystemExit, match=f"Give numbers from 0 to {contents.NAMES[-1][:2]}"):
        command("start", tmp_path, "--no-launch", "--lessons", numbers)
    assert not any(tmp_path.iterdir())


def test_a_file_in_the_folders_place_is_explained(tmp_path, command):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Name a folder"):
        command("start", tmp_path / "taken", "--no-launch")
    assert (tmp_path / "taken").read_text("utf-8") == "mine"


def test_start_py_names_its_own_folder_to_every_command(tmp_path, command, monkeypatch):
    monkeypatch.setenv("COURSE_FOLDER", str(tmp_path / "own"))
    assert str(tmp_path / "own") in command("start", "--no-launch")
    assert "own are up to date" in command("update") and "done 0 of" in command("progress")


def test_a_port_that_cannot_exist_is_refused(tmp_path, command):
    with pytest.raises(SystemExit, match="no port 99999"):
        command("start", tmp_path, "--no-launch", "--port", 99999)


def test_starting_from_among_the_lessons_makes_no_second_set(new, command, monkeypatch):
    monkeypatch.delenv("COURSE_FOLDER", raising=False)
    monkeypatch.chdir(new)
    assert f"Your lessons are in {new.resolve()}." in command("start", "--no-launch")
    assert not (new / "my_lessons").exists()
    (downloads := new.with_name("downloads")).mkdir()
    (new / "00_start_here.ipynb").rename(downloads / "00_start_here.ipynb")
    monkeypatch.chdir(downloads)
    command("start", "--no-launch")
    assert sorted(path.name for path in downloads.iterdir()) == [
        "00_start_here.ipynb",
        "my_lessons",
    ]
