import nbformat
import pytest

import blocks
import contents
import forms
from build_notebooks import build
from course_utils.checking.choices import Choice, Choose

OPENING = "# %% [markdown]\n# # 01. Title\n\n"
PROMPT = "# %% [markdown]\n# Choose.\n\n"


def lesson(text):
    return blocks.parse(OPENING + text, "01_train_test_split")


def test_a_build_runs_the_source_and_spares_edits_made_by_hand(tmp_path):
    target = tmp_path / "lesson.ipynb"
    build(lesson('# %%\n1 + 1\n\n# %% tags=["author"]\nassert False\n'), target)
    build(source := lesson("# %%\n2 + 2\n"), target)
    notebook = nbformat.read(target, as_version=4)
    assert [cell.outputs[0].data["text/plain"] for cell in notebook.cells[1:]] == ["4"]

    notebook.cells[0].source = "my work"
    nbformat.write(notebook, target)
    with pytest.raises(SystemExit, match="edited by hand"):
        build(source, target)
    assert "my work" in target.read_text("utf-8")
    build(source, target, force=True)
    assert "my work" not in target.read_text("utf-8")


def test_a_cell_keeps_its_id_when_others_come_and_go():
    def ids(*cells):
        source = lesson("".join(f"# %%\n{cell}\n\n" for cell in cells))
        return {cell.source: cell.id for cell in forms.learners_copy(source).cells}

    assert ids("a", "b", "c")["c"] == ids("new", "c")["c"] != ids("a")["a"]
    with pytest.raises(ValueError, match="Make one of them differ"):
        ids("a", "b", "a")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('# %% [markdown] guess="spam_among_four"\n# Which?\n', "may follow this guess: Which"),
        ('# %% [markdown] guess="b"\n# Which?\n', "has no guess 'b'"),
        (f'{PROMPT}# %% exercise="typo"\n...\n', "has no exercise 'typo'"),
        (f'{PROMPT}# %% exercise="accuracy"\n...\n', "must end with: cu.check"),
        ('# %%\n1\n\n# %% exercise="accuracy"\n...\n', "must put the question"),
        ('# %% [markdown] tags=["warm-up"]\n# First.\n', "no questions for the warm-up"),
        ('# %% [markdown] tags=["slide"]\n# ## A point\n', "(?s)needs .*Notes.*A point"),
    ],
)
def test_an_authors_slip_is_named(text, advice):
    with pytest.raises(ValueError, match=advice):
        lesson(text)


@pytest.mark.parametrize(
    ("names", "missing"),
    [
        ([*contents.NAMES, "99_new"], "course_utils/lessons/99_new.py"),
        (contents.NAMES[1:], "notebooks/source/00_start_here.py"),
    ],
)
def test_a_lesson_with_one_file_is_told_to_write_the_other(names, missing, monkeypatch):
    monkeypatch.setattr(contents, "NAMES", names)
    with pytest.raises(ValueError, match=f"write {missing}"):
        contents.require_both_files()


def test_a_choice_with_two_right_answers_is_refused():
    with pytest.raises(ValueError, match="Give a `fault` to every choice of 'mine'"):
        Choose(id="mine", choices=[Choice("a"), Choice("b")], hints=[], why="")
