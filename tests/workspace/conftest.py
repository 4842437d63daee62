"""folder-1.0.0.zip is what `course-utils start` wrote at commit 009a55e. Never edit it."""

import shutil
from pathlib import Path

import nbformat
import pytest

import course_utils as cu
from course_utils.cli import main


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
            exec(f"import numpy as np\n{code}", names := {"cu": cu})
            verdict = eval(check, names)
            data = {"text/plain": repr(verdict), "text/html": verdict._repr_html_()}
            cell.execution_count = 1
            cell.outputs = [nbformat.v4.new_output("execute_result", data, execution_count=1)]
        nbformat.write(notebook, path)
        return path

    return type_and_run
