"""A lesson's source, in the forms that the build and the tests need."""

import hashlib
import json
import os
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import jupytext
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from course_utils.exercises.catalogue import EXERCISES

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
SOURCES = sorted((NOTEBOOKS / "source").glob("[0-9]*.py"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
PASSAGE = re.compile(r"<(notebook|site)>(.*?)</\1>", re.DOTALL)
OUTPUT_ON_SLIDE = "slide-output-only"


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    return any(tag in cell.metadata.get("tags", []) for tag in tags)


def for_medium(text: str, medium: str) -> str:
    """Keep each passage between `<site>` and `</site>` for the site alone, and so for a notebook."""
    kept = PASSAGE.sub(lambda found: found[2] if found[1] == medium else "", text)
    if re.search("</?(notebook|site)>", kept):
        raise ValueError(f"A passage for the notebook or the site is not closed:\n{text}")
    return kept if kept == text else re.sub(r"\n{3,}", "\n\n", kept).strip()


def read(source: Path, leaving_out: Sequence[str], medium: str = "notebook") -> NotebookNode:
    """The lesson for a notebook or for the site, without the cells that have one of those tags."""
    leaving_out = [*leaving_out, "site" if medium == "notebook" else "notebook"]
    notebook: NotebookNode = jupytext.read(source, fmt="py:percent")
    notebook.metadata = METADATA
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, *leaving_out)]
    for cell in notebook.cells:
        cell.metadata.pop("lines_to_next_cell", None)
        if cell.cell_type == "markdown":
            cell.source = for_medium(cell.source, medium)
        if has_tag(cell, medium):
            cell.metadata.tags.remove(medium)
            if not cell.metadata.tags:
                del cell.metadata["tags"]
    return notebook


def without_asides(cells: list[NotebookNode]) -> list[NotebookNode]:
    kept, in_aside = [], False
    for cell in cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            in_aside = cell.source.startswith("## Aside")
        if not in_aside:
            kept.append(cell)
    return kept


def _mark_for_nbconvert(cells: list[NotebookNode]) -> None:
    """A slide for each cell of text, on which each output waits for a key press."""
    for cell in cells:
        cell.metadata.slideshow = {"slide_type": "skip"}
    for cell in without_asides(cells):
        if cell.cell_type == "markdown" and not cell.source.startswith("**Warm-up.**"):
            cell.metadata.slideshow["slide_type"] = "slide"
        elif cell.cell_type == "code" and not cell.source.startswith(("import ", "cu.quiz(")):
            cell.metadata.slideshow["slide_type"] = "fragment"


def identify(cells: list[NotebookNode]) -> None:
    """An id comes from the cell alone, so it stays the same when others are added or removed."""
    for cell in cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:12]
        cell.id = cell.metadata.get("exercise", digest)
    for cell_id, times in Counter(cell.id for cell in cells).items():
        if times > 1:
            text = next(cell.source for cell in cells if cell.id == cell_id)
            raise ValueError(f"Two cells would share an id. Make one of them differ:\n{text}")


def for_learner(source: Path, medium: str = "notebook") -> NotebookNode:
    """The lesson without its assertions and the text of its slides."""
    notebook = read(source, leaving_out=["author", "slide"], medium=medium)
    identify(notebook.cells)
    for cell in notebook.cells:
        if cell.source.startswith("cu.quiz("):  # its output is committed without the answers
            cell.metadata.tags = ["nbval-ignore-output"]
    _mark_for_nbconvert(notebook.cells)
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
            cell.source = form.format(
                start=start.removesuffix("\n\n"), solution=solution, check=check
            )
    return notebook


def solved(source: Path) -> NotebookNode:
    """The lesson with its assertions, and with a solution in each exercise, asserted to pass."""
    return fill_in(read(source, leaving_out=["slide"]), "{solution}\nassert {check}.passed")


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
            extra_arguments=["--IPKernelApp.log_level=ERROR"],  # or each warns that it uses TCP
        )
        client.execute(cwd=folder, env=os.environ | {"IPYTHONDIR": folder})
    notebook.metadata = METADATA
    return notebook


def execute_for_page(notebook: NotebookNode) -> NotebookNode:
    """Run All, with each widget as plain HTML that needs no kernel."""
    formatter = (ROOT / "tools" / "website" / "formatter.py").read_text("utf-8")
    notebook.cells.insert(0, new_code_cell(f"exec({formatter!r}, {{}})"))
    del execute(notebook).cells[0]
    return notebook
