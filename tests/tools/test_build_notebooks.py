import nbformat
import pytest

import lessons
from build_notebooks import build


def test_a_build_runs_the_source_and_spares_edits_made_by_hand(tmp_path):
    source, target = tmp_path / "lesson.py", tmp_path / "lesson.ipynb"
    source.write_text('# %%\n1 + 1\n\n# %% tags=["author"]\nassert False\n')
    build(source, target)
    source.write_text("# %%\n2 + 2\n")
    build(source, target)
    notebook = nbformat.read(target, as_version=4)
    assert [cell.outputs[0].data["text/plain"] for cell in notebook.cells] == ["4"]

    notebook.cells[0].source = "my work"
    nbformat.write(notebook, target)
    with pytest.raises(SystemExit, match="edited by hand"):
        build(source, target)
    assert "my work" in target.read_text("utf-8")
    build(source, target, force=True)
    assert "my work" not in target.read_text("utf-8")


def test_a_cell_keeps_its_id_when_others_come_and_go(tmp_path):
    def ids(*cells):
        (source := tmp_path / "lesson.py").write_text(
            "".join(f"# %%\n{cell}\n\n" for cell in cells)
        )
        return {cell.source: cell.id for cell in lessons.for_learner(source).cells}

    assert ids("a", "b", "c")["c"] == ids("new", "c")["c"] != ids("a")["a"]
    with pytest.raises(ValueError, match="Make one of them differ"):
        ids("a", "b", "a")
