import json
import re

import nbformat
import pytest

import lessons
from course_utils.cli import main


def start(folder, capsys):
    main(["start", str(folder), "--no-launch"])
    return capsys.readouterr().out


def test_start_copies_every_lesson_without_outputs(tmp_path, capsys):
    start(tmp_path / "new folder", capsys)
    copies = sorted((tmp_path / "new folder").glob("*.ipynb"))
    assert [copy.stem for copy in copies] == [source.stem for source in lessons.SOURCES]
    for copy in copies:
        notebook = nbformat.read(copy, as_version=4)
        nbformat.validate(notebook)
        assert not any(cell.get("outputs") for cell in notebook.cells)
        links = re.findall(r"\]\(([\w./-]+)\)", copy.read_text())
        assert links and all((copy.parent / link).exists() for link in links)


def test_start_keeps_every_file_and_names_those_whose_cells_differ(tmp_path, capsys):
    start(tmp_path, capsys)
    answered, only_run, broken, deleted, *_ = sorted(tmp_path.glob("*.ipynb"))
    answered.write_text(answered.read_text().replace("return ...", "return 1"))
    notebook = json.loads(only_run.read_bytes())
    code = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    code.update(execution_count=1, outputs=[{"output_type": "stream"}])
    notebook["cells"].append({"cell_type": "code", "source": []})
    only_run.write_text(json.dumps(notebook))
    broken.write_text("{ half a notebook")
    deleted.unlink()
    before = {path: path.read_bytes() for path in tmp_path.glob("*.ipynb")}

    said = start(tmp_path, capsys)
    assert {path: path.read_bytes() for path in before} == before and deleted.exists()
    assert [path for path in sorted(before) if path.name in said] == [answered, broken]


def test_a_file_in_the_folders_place_is_explained(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Name a folder"):
        start(tmp_path / "taken", capsys)
    assert (tmp_path / "taken").read_text() == "mine"
