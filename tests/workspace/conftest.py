"""The ZIP files here were written by released versions of the course. Never edit them.

folder-1.0.0.zip is what `course-utils start` wrote at commit 009a55e. test_migration.py has the rest.
"""

import shutil
from pathlib import Path

import nbformat
import pytest

import course_utils as cu
from course_utils.cli import main
from tests.cells import run as run_cell


@pytest.fixture
def command(capsys):
    def run(*arguments):
        main([str(argument) for argument in arguments])
        return capsys.readouterr().out

    return run


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("folder-1.0.0.zip"), tmp_path / "old")
    return tmp_path / "old"


@pytest.fixture
def new(tmp_path, command):
    command("start", tmp_path / "new", "--no-launch")
    return tmp_path / "new"


@pytest.fixture
def answer():
    def type_and_run(folder, exercise, code=None, run=True):
        """With no code, the solution. It saves what a kernel would show."""
        [path] = [
            p for p in folder.glob("*.ipynb") if f'"exercise": "{exercise}"' in p.read_text("utf-8")
        ]
        notebook = nbformat.read(path, as_version=4)
        [cell] = [c for c in notebook.cells if c.metadata.get("exercise") == exercise]
        check = cell.source[cell.source.rindex("cu.check(") :]
        code = cu.solution(exercise).code if code is None else code
        cell.source = f"{code}\n\n{check}"
        if run:
            verdict, _ = run_cell(f"import numpy as np\n{cell.source}", {"cu": cu})
            cell.execution_count = 1
            cell.outputs = [nbformat.v4.new_output("display_data", verdict.output())]
        nbformat.write(notebook, path)
        return path

    return type_and_run


@pytest.fixture
def choose():
    def click(folder, step, *letters, **more):
        """It saves what the extension would. Each of `letters` may also be an option's text."""
        [path] = [p for p in folder.glob("*.ipynb") if f'"id": "{step}"' in p.read_text("utf-8")]
        notebook = nbformat.read(path, as_version=4)
        [cell] = [c for c in notebook.cells if c.id == step]
        chosen = {
            question.key: given if len(given) > 1 else question.options["abcd".index(given)].text
            for question, given in zip(cell.metadata.course_asks.questions, letters, strict=False)
        }
        cell.metadata.course_kept = {"chosen": chosen, **more}
        nbformat.write(notebook, path)
        return path

    return click
