"""A lesson's source, in the forms that the build and the tests need."""

import hashlib
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

import jupytext
from nbclient import NotebookClient
from nbformat import NotebookNode

import slides
from course_utils.exercises.catalogue import EXERCISES

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
SOURCES = sorted((NOTEBOOKS / "source").glob("[0-9]*.py"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}

WITH_SLIDES = ("01", "02", "03", "04", "05")


def _read(source: Path) -> NotebookNode:
    notebook: NotebookNode = jupytext.read(source, fmt="py:percent")
    notebook.metadata = METADATA
    for cell in notebook.cells:
        cell.metadata.pop("lines_to_next_cell", None)
    if source.name.startswith(WITH_SLIDES):
        notebook.cells = [part for cell in notebook.cells for part in slides.sections(cell)]
    return notebook


def identify(cells: list[NotebookNode]) -> None:
    """An id comes from the cell alone, so it stays the same when others are added or removed."""
    for cell in cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:12]
        cell.id = cell.metadata.get("exercise", digest)
    for cell_id, times in Counter(cell.id for cell in cells).items():
        if times > 1:
            text = next(cell.source for cell in cells if cell.id == cell_id)
            raise ValueError(f"Two cells would share an id. Make one of them differ:\n{text}")


def for_learner(source: Path) -> NotebookNode:
    """The lesson without the cells tagged "author", which hold its assertions."""
    notebook = _read(source)
    notebook.cells = [c for c in notebook.cells if "author" not in c.metadata.get("tags", [])]
    identify(notebook.cells)
    for cell in notebook.cells:
        if cell.source.startswith("cu.quiz("):  # its output is committed without the answers
            cell.metadata.tags = ["nbval-ignore-output"]
    if source.name.startswith(WITH_SLIDES):
        slides.mark(notebook.cells)
    return notebook


def parts_of(exercise: NotebookNode) -> tuple[str, str]:
    """An exercise's cell as its starting code, and the `cu.check(...)` with which it ends."""
    place = exercise.source.rindex("cu.check(")
    return exercise.source[:place], exercise.source[place:]


def fill_in(notebook: NotebookNode, form: str = "{solution}\n\n{check}") -> NotebookNode:
    """Put the solution in each exercise's cell. `form` may also keep its `{start}`."""
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            start, check = parts_of(cell)
            solution = EXERCISES[cell.metadata.exercise].code
            cell.source = form.format(start=start.rstrip("\n"), solution=solution, check=check)
    return notebook


def solved(source: Path) -> NotebookNode:
    """The lesson with its assertions, and with a solution in each exercise, asserted to pass."""
    return fill_in(_read(source), "{solution}\nassert {check}.passed")


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what the cells say. Running a notebook leaves it as it is; editing changes it."""
    cells = [(cell.cell_type, cell.source) for cell in notebook.cells]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run All, in an empty folder and with nobody's IPython settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        client = NotebookClient(
            notebook,
            timeout=300,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        )
        client.execute(cwd=folder, env=os.environ | {"IPYTHONDIR": folder})
    notebook.metadata = METADATA
    return notebook
