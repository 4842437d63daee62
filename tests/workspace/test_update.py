import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

import course_utils as cu
from course_utils.lessons import EXERCISES
from course_utils.workspace import copying, updating
from course_utils.workspace.notebooks import Notebook

KEPT = "Kept from your earlier copy"
ROC = "05_roc_threshold.ipynb"


def read(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook


def texts(path):
    return [cell.source for cell in read(path).cells]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def edit_at_random(folder, rng):
    """Each piece of work, as its file, type, text and outputs."""
    work = []
    for path in sorted(folder.glob("*.ipynb")):
        notebook = read(path)
        for cell in rng.sample(notebook.cells, 2):
            notebook.cells.remove(cell)
        live = [c for c in notebook.cells if c.metadata.get("exercise") in (None, *EXERCISES)]
        own = rng.sample(
            live, min(6, len(live))
        )  # test_migration.py has the exercises that are no longer set
        for cell in own:
            cell.source = rng.choice([f"{cell.source}\n", ""]) + f"# é {rng.random()}"
        pasted = nbformat.from_dict(json.loads(json.dumps(rng.choice(live))))
        pasted.update(
            id=f"p{rng.random()}".replace(".", ""), source=f"{pasted.source}\n# {rng.random()}"
        )
        for cell in [
            new_code_cell(f"{rng.random()}"),
            new_markdown_cell(f"{rng.random()}"),
            pasted,
        ]:
            notebook.cells.insert(rng.randrange(len(notebook.cells) + 1), cell)
            own.append(cell)
        for cell in own:
            if cell.cell_type == "code":
                cell.outputs = [new_output("stream", text=str(rng.random()))]
            work.append((path.name, cell.cell_type, cell.source, cell.get("outputs")))
        notebook.cells.insert(rng.randrange(9), notebook.cells.pop())
        if rng.random() < 0.2:  # as some editors save it
            for number, cell in enumerate(notebook.cells):
                cell.id = f"other{number}"
        nbformat.write(notebook, path)
    return work


@pytest.fixture
def next_release(monkeypatch):
    def correct():
        """Every third cell changes, one goes and one comes."""
        lessons = {}
        for name, lesson in copying.installed().items():
            cells = [dict(cell) for cell in lesson.cells if cell is not lesson.cells[1]]
            for cell in cells[::3]:
                cell["source"] += "\n# corrected"
                cell["id"] += "" if "course_step" in cell["metadata"] else "x"
            cells.append({"cell_type": "markdown", "id": "more", "metadata": {}, "source": "More."})
            lessons[name] = Notebook(cells, lesson.metadata)
        monkeypatch.setattr(copying, "installed", lambda: lessons)

    return correct


def test_an_untouched_old_folder_becomes_a_new_one_and_is_backed_up(old, new, command):
    before = contents(old)
    said = command("update", old)
    assert "Reload Notebook from Disk" in said and KEPT not in said
    for path in new.glob("*.ipynb"):
        assert read(old / path.name).cells == read(path).cells
    assert contents(old / "docs") == contents(new / "docs")
    assert sorted(contents(old / "backups").values()) == sorted(before.values())


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_outlive_two_updates_once_each(old, command, next_release, tmp_path, seed):
    rng, work = Random(seed), []
    for release in ("first", "second"):
        if release == "first":
            work += edit_at_random(old, rng)
        else:
            edit_at_random(old, rng)
            cells = [
                (p.name, c) for p in old.glob("*.ipynb") for c in read(p).cells if "0." in c.source
            ]
            work = [
                (name, c.cell_type, c.source, c.get("outputs"))
                for name, c in cells
                if "# é" in c.source
            ]
            next_release()
        command("update", old)
        command("start", fresh := tmp_path / release, "--no-launch")
        for path in fresh.glob("*.ipynb"):
            cells = read(old / path.name).cells
            have = [(path.name, c.cell_type, c.source, c.get("outputs")) for c in cells]
            assert all(have.count(piece) == 1 for piece in work if piece[0] == path.name)
            lesson = [cell.id for cell in read(path).cells]
            assert [cell.id for cell in cells if cell.id in lesson] == lesson
            if release == "first":  # and nothing else of the old lesson stays
                known = {piece[2] for piece in work} | set(texts(path))
                assert all(c.source in known or KEPT in c.source for c in cells)
        before = contents(old)
        assert "up to date" in command("update", old) and contents(old) == before


def test_each_piece_of_work_goes_where_it_belongs(new, command, next_release, answer):
    notebook = read(answer(new, "auc_by_pairs"))
    base = [c["source"] for c in copying.fresh_copy(ROC, copying.installed()).cells]
    next_release()
    now = [c["source"] for c in copying.fresh_copy(ROC, copying.installed()).cells]
    code = [
        c
        for c in notebook.cells[2:]
        if c.cell_type == "code" and len(c.source) > 80 and c.source in base
    ]
    same = next(c for c in code if c.source in now)
    changed = next(c for c in code if c.source not in now and "exercise" not in c.metadata)
    place, corrected = now.index(same.source), f"{changed.source}\n# corrected"
    same.source, changed.source = f"{same.source} # mine", f"{changed.source} # mine"
    notebook.cells.insert(
        [c.id for c in notebook.cells].index("auc_by_pairs") + 1, new_code_cell("why")
    )
    nbformat.write(notebook, new / ROC)
    command("update", new)
    found = texts(new / ROC)
    assert same.source in found and now[place] not in found
    at = found.index(corrected)
    assert KEPT in found[at + 1] and found[at + 2] == changed.source
    assert "auc_by_pairs" in found[found.index("why") - 1]
    assert read(new / ROC).cells[at + 2].metadata.tags[-1] == "raises-exception"


def test_a_damaged_lesson_and_an_edited_page_are_set_aside(old, new, command):
    (old / "docs" / "glossary.md").write_text("my words")
    for content in ["{ half", "{ another half"]:
        (old / ROC).write_text(content)
        said = command("update", old)
        assert "set aside" in said and texts(old / ROC) == texts(new / ROC)
        assert ("Your edits to it are in backups/glossary" in said) == (content == "{ half")
    assert {b"{ half", b"{ another half", b"my words"} <= set(contents(old / "backups").values())
    (old / "docs" / "glossary.md").write_text("my new words")
    assert "up to date" in command("update", old)


@pytest.mark.parametrize("is_rewritten", [False, True])
def test_the_courses_cell_does_not_come_back_over_the_one_that_replaced_it(
    new, command, is_rewritten
):
    notebook = read(path := new / "12_your_own_model.ipynb")
    [place] = [n for n, c in enumerate(notebook.cells) if c.source.startswith("file = ")]
    mine = notebook.cells[place].source.replace("cu.sample_file()", '"mine.csv"')
    notebook.cells[place] = new_code_cell(mine)
    if is_rewritten:
        notebook.metadata.course_cells = {
            id: "old" if id == read(path).cells[place].id else text
            for id, text in notebook.metadata.course_cells.items()
        }
    else:
        notebook.metadata.course_cells["gone"] = "old"
    nbformat.write(notebook, path)
    assert "Updated 12" in command("update", new)
    reading = [text for text in texts(path) if text.startswith("file = ")]
    assert reading[-1] == mine and len(reading) == 1 + is_rewritten


@pytest.mark.parametrize("has_new_ids", [False, True])
def test_choices_outlive_an_update_and_one_that_is_no_longer_offered_is_set_aside(
    new, command, next_release, choose, has_new_ids
):
    choose(new, "guess-spam_among_four", "one")
    path = choose(new, "quiz-train_test_split", "a", "b", "c", "a", "b")
    choose(new, "final_test", *"a" * 20, sittings=[{"missed": [1], "before": True}])
    notebook, before = read(path), cu.progress(new)
    [quiz] = [cell for cell in notebook.cells if cell.id == "quiz-train_test_split"]
    quiz.metadata.course_asks.questions[1].options[1].text = "an *old* option"
    quiz.metadata.course_kept.chosen["train_test_split: 2"] = "an *old* option"
    for number, cell in enumerate(notebook.cells if has_new_ids else []):
        cell.id = f"other{number}"
    nbformat.write(notebook, path)
    next_release()
    assert KEPT in command("update", new)
    kept = [
        cell.metadata.course_kept for cell in read(path).cells if "course_kept" in cell.metadata
    ]
    assert kept == [{"chosen": {"spam_among_four": "one"}}, quiz.metadata.course_kept]
    [note] = [text for text in texts(path) if KEPT in text]
    assert "unshuffled. What goes wrong? an *old* option" in note and "stratify" not in note
    assert cu.progress(new).scores == before.scores == {"before": 19, "after": None}


def test_an_emptied_lesson_comes_back_from_its_checkpoint(new, command, answer):
    path = answer(new, "auc_by_pairs")
    (new / ".ipynb_checkpoints").mkdir()
    shutil.copy(path, new / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb")
    before = texts(path)
    path.write_text("")
    assert "last checkpoint" in command("update", new) and texts(path) == before


@pytest.mark.parametrize("release", ["folder-1.0.0.zip", "worked-1.1.0.zip"])
def test_a_renamed_lesson_is_named_and_left_alone(release, tmp_path, command):
    shutil.unpack_archive(Path(__file__).with_name(release), old := tmp_path / "old")
    content = (old / ROC).rename(old / "mine.ipynb").read_bytes()
    nbformat.write(nbformat.v4.new_notebook(cells=[new_code_cell("1")]), old / "scratch.ipynb")
    said = command("update", old)
    assert f"'mine.ipynb' seems to be an old copy of {ROC}" in said and "scratch" not in said
    assert (old / "mine.ipynb").read_bytes() == content


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_lesson_has_a_private_backup(old, command):
    (old / ROC).chmod(0o600)
    command("update", old)
    [backup] = (old / "backups").glob("05_*")
    assert backup.stat().st_mode & 0o777 == (old / ROC).stat().st_mode & 0o777 == 0o600


KILLED = """
import os, sys
from course_utils.cli import main
steps = iter(range(int(sys.argv[2]), -1, -1))
sys.addaudithook(lambda event, _: event == "os.rename" and not next(steps) and os._exit(9))
main(["update", sys.argv[1]])
"""


@pytest.mark.parametrize("renames", [0, 1, 2, 11, 27, 28, 33])
@pytest.mark.thorough
def test_killed_part_way_it_loses_nothing_and_the_next_run_finishes(old, command, answer, renames):
    answer(old, "count_at_least")
    answer(old, "auc_by_pairs")
    before, whole = contents(old), shutil.copytree(old, old.with_name("whole"))
    command("update", whole)
    after = contents(whole)
    assert (
        subprocess.run(
            [sys.executable, "-c", KILLED, old, str(renames)], capture_output=True
        ).returncode
        == 9
    )
    assert all((old / name).read_bytes() in (before[name], after[name]) for name in before)
    command("update", old)
    assert contents(old) == after


def test_a_lesson_that_cannot_be_written_stays_and_the_rest_go_on(old, command, monkeypatch):
    def replace(draft, path, replace=os.replace):
        if os.fspath(path).endswith(ROC):
            raise OSError(28, "No space left on device")
        replace(draft, path)

    before = (old / ROC).read_bytes()
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(SystemExit, match="not complete"):
        command("update", old)
    assert (old / ROC).read_bytes() == before and updating.outdated(old) == [ROC]
    assert not list(old.glob(".*"))


def test_a_save_during_the_update_is_not_overwritten(old, command, monkeypatch):
    def merge(copy, fresh, merge=updating.merge):
        if fresh.cells[0]["source"].startswith("# 05."):
            (old / ROC).write_text("just saved")
        return merge(copy, fresh)

    monkeypatch.setattr(updating, "merge", merge)
    with pytest.raises(SystemExit, match="not complete"):
        command("update", old)
    assert (old / ROC).read_text("utf-8") == "just saved"


def test_it_refuses_a_folder_that_is_no_learners(tmp_path, command):
    with pytest.raises(SystemExit, match="no lessons"):
        command("update", tmp_path)
    with pytest.raises(SystemExit, match="course's own"):
        command("update", copying.INSTALLED / "notebooks")
