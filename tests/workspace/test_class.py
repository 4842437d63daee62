"""Finding a class's work wherever it lies, and what a teacher is shown of it."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

import course_utils as cu
from course_utils.workspace.copying import depending, installed

LESSON = "01_train_test_split.ipynb"
PERCENT = "def accuracy(y_true, y_pred):\n    return 100 * np.mean(y_true == y_pred)"
STRAY = '{"cells": [], "metadata": {}}'


@pytest.fixture
def lay(new, answer, tmp_path):
    """The first place gets a pass, and the second a failure. Any others get a stray notebook."""
    texts = [answer(new, "accuracy", code).read_text("utf-8") for code in (None, PERCENT)]

    def lay_out(*places):
        for place, text in zip(places, [*texts, *[STRAY] * 9], strict=False):
            (path := tmp_path / "in" / place).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return tmp_path / "in"

    return lay_out


def passes(command, place):
    found = json.loads(command("progress", place, "--json"))["learners"]
    return {name: len(each["passed"]) for name, each in found.items()}


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("places", "first", "second"),
    [
        ([f"ana/{LESSON}", f"ben/a/b/{LESSON}", "Untitled.ipynb"], "ana", "ben"),
        ([f"ana/my_lessons/{LESSON}", "ben/x.ipynb.json", "ana/Untitled.ipynb"], "ana", "ben"),
        (
            [f"week 1/all/ana/{LESSON}", f"week 1/all/ben/{LESSON}", "__MACOSX/x/._a.ipynb"],
            "ana",
            "ben",
        ),
        ([f"ana_{LESSON}", "Ben (1).ipynb"], "ana", "Ben"),
        (
            ["Ana S_12_assignsubmission_file/a.ipynb", "Bén_13_assignsubmission_file_/b.ipynb"],
            "Ana S",
            "Bén",
        ),
        (
            ["Ana_12_assignsubmission_file_a.ipynb", "Ana_13_assignsubmission_file_a.ipynb"],
            "Ana (12)",
            "Ana (13)",
        ),
        ([f"silvaana_12_345_{LESSON}", "ngben_LATE_13_346_01_x-1.ipynb"], "silvaana", "ngben"),
        (["anon_Ab3xY_345_a.ipynb", "LATE_anon_k9Q2z_346_a.ipynb"], "anon_Ab3xY", "anon_k9Q2z"),
        (["subs/silvaana_12_345_a.ipynb", "subs/ngben_13_346_a.ipynb"], "silvaana", "ngben"),
    ],
)
def test_each_layout_gives_two_learners(lay, command, places, first, second, zipped):
    place = lay(*places)
    place = shutil.make_archive(place, "zip", place) if zipped else place
    assert passes(command, place) == {first: 1, second: 0}


def test_a_learners_zip_of_the_whole_course_is_read_without_the_courses_own_files(lay, command):
    folder = lay(f"x/c/notebooks/{LESSON}", f"x/c/my_lessons/{LESSON}", "x/c/start.py")
    shutil.make_archive(folder / "ana", "zip", folder / "x")
    shutil.rmtree(folder / "x")
    (folder / "ben.zip").write_text("cut short")
    assert passes(command, folder) == {"ana": 0}
    assert "cannot be read: ben.zip" in command("progress", folder)


def test_a_zip_writes_nothing_outside_its_scratch_folder(lay, command, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.write(lay(LESSON) / LESSON, f"ana/{LESSON}")
        archive.writestr(zipfile.ZipInfo(str(tmp_path / "escaped.ipynb")), STRAY)
    assert passes(command, tmp_path / "class.zip") == {"ana": 1}
    assert not (tmp_path / "escaped.ipynb").exists()


def test_copies_with_no_owner_are_never_merged(lay, command):
    with pytest.raises(SystemExit, match="different learners"):
        command("progress", lay(LESSON, LESSON.replace(".", " (1).")))


def test_different_lessons_under_different_names_are_different_learners(
    new, answer, command, tmp_path
):
    (folder := tmp_path / "in").mkdir()
    for name, exercise in [("ana", "accuracy"), ("ben", "brier")]:
        shutil.copy(answer(new, exercise), folder / f"{name}.ipynb")
    assert passes(command, folder) == {"ana": 1, "ben": 1}


def test_a_stray_notebook_does_not_hide_my_lessons(lay):
    assert cu.progress(lay(f"my_lessons/{LESSON}", "backups/x.ipynb", "Untitled.ipynb")).to_dict()[
        "passed"
    ]


def test_a_folder_that_cannot_be_read_or_holds_only_homework_is_named(lay, command, monkeypatch):
    folder, iterdir = lay(f"ana/{LESSON}", f"ben/{LESSON}", "cat/part_one.ipynb"), Path.iterdir

    def refusing(path):
        if path.name == "ben":
            raise PermissionError
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    said = command("progress", folder)
    assert "Learners: 1" in said and "cannot be read: ben" in said and "use `mark`): cat" in said


def test_the_page_has_mistakes_and_choices_and_no_name(new, answer, choose, command, tmp_path):
    step = next(c for c in installed()[LESSON].cells if c["id"].startswith("quiz-train"))
    question = step["metadata"]["course_asks"]["questions"][0]
    wrong = next(option["text"] for option in question["options"] if not option["right"])
    codes = {"Rosalind": "def accuracy(y_true, y_pred):\n    return rosalind", "Tariq": PERCENT}
    for name, code in codes.items():
        answer(folder := shutil.copytree(new, tmp_path / "class" / name), "accuracy", code)
        choose(folder, step["id"], wrong if name == "Tariq" else "<b>Rosalind's own</b>")
    for _ in range(2):
        found = json.loads(
            command("progress", folder.parent, "--json", "--html", page := tmp_path / "c.html")
        )
    assert (
        sum((chosen := found["questions"][question["key"]]["chosen"]).values())
        == chosen[wrong]
        == 1
    )
    text = page.read_text("utf-8")
    assert "percentage" in text and "1 of 1 chose another" in text
    assert "rosalind" not in text.lower() and "Tariq" not in text
    page.write_text("mine")
    with pytest.raises(SystemExit, match="left alone"):
        command("progress", folder.parent, "--html", page)


def test_leaving_lessons_out_says_what_depends_on_them(command, tmp_path):
    said = command("start", tmp_path, "--no-launch", "--lessons", "0-6,9-15")
    assert "The warm-up of lesson 09" in said and "on lessons 07 and 08" in said
    for name in ("09_uncertainty", "15_final_test"):
        assert "you have not been taught question" in (tmp_path / f"{name}.ipynb").read_text(
            "utf-8"
        )
    assert list(depending(installed())) == []


def test_one_learners_damaged_list_of_lessons_stops_nobody(lay, command):
    place = lay(f"ana/{LESSON}", f"ben/{LESSON}")
    (place / "ana" / "course-lessons.txt").write_bytes(b"\xff some")
    assert passes(command, place) == {"ana": 1, "ben": 0}
    assert "cannot be read: ana/course-lessons.txt" in command("progress", place)
