"""Cells that nbgrader can mark, and an assignment's key from a run of its own solutions."""

import re
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from course_utils.workspace.notebooks import GOES_ON
from forms import notebook


def role(cell: NotebookNode, name: str, *, answer: bool = False, marks: int = 0) -> NotebookNode:
    """Tell nbgrader that a cell is an answer, carries marks, or both. If neither, it is read-only."""
    kind = {"schema_version": 3, "grade_id": name, "task": False, "grade": marks > 0}
    cell.metadata = {"nbgrader": kind | {"solution": answer, "locked": not answer}}
    if marks:
        cell.metadata.nbgrader.points = marks
    if marks and not answer:
        cell.metadata.tags = [GOES_ON]  # Run All goes on past an unanswered exercise
    return cell


def write(markdown: str, target: Path) -> tuple[list[str], dict[str, Any]]:
    """Write an assignment beside its data. Give the paragraphs of its key, and the run's variables."""
    cells, name = jupytext.reads(markdown, "md").cells, "data"
    key: list[str] = []
    values: dict[str, Any] = {}
    for cell in cells:
        marks = cell.metadata.get("marks", 0)
        if cell.cell_type != "code":
            key += re.findall(r"\*\*Question .*?\*\*", cell.source)
            if "exercise" in cell.metadata:
                role(cell, cell.metadata.exercise, answer=True, marks=marks)
            continue
        with chdir(target.parent), redirect_stdout(StringIO()):
            exec(cell.source, values)
        if "exercise" in cell.metadata:
            role(cell, name := cell.metadata.exercise, answer=True)
            working = cell.source.split("### BEGIN SOLUTION")[1].removesuffix("### END SOLUTION")
            key.append(f"```python{working}```")
            for blank in re.findall(r"^(\w+) = \.\.\.$", cell.source, re.MULTILINE):
                value = values[blank]
                exact = isinstance(value, str) or blank == "threshold"
                key.append(f"`{blank}` is {value if exact else round(value, 4)}")
        else:
            role(cell, f"{name}_test" if marks else f"after_{name}", marks=marks)
    nbformat.write(notebook(cells), target)
    return key, values
