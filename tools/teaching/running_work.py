"""Running one hand-in with nbgrader: the learner's code as they left it, and then the teacher's tests."""

import ast
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import Execute

from course_utils.workspace.notebooks import Cell
from forms import METADATA

from .gradebook import Assignment, role

WATCH = '__import__("course_utils.homework.watching").homework.watching.{}()'
MOST_FAULTY_LINES = 10  # in one cell
OWN = "learners_own"  # in the metadata of a cell that they wrote


class Unmarkable(Exception):
    """Why a hand-in is set aside."""


def _written(assignment: Assignment, cells: Sequence[Cell], question: str, is_last: bool) -> str:
    """The last written answer may be in a cell that they made, or in one that they turned into code."""
    given = {cell.source.strip() for cell in assignment.handout.cells} | {""}
    new = [(n, cell) for n, cell in enumerate(cells) if cell["source"].strip() not in given]
    own = [(n, cell) for n, cell in new if role(cell).get("grade_id") == question]
    if is_last:
        handout = assignment.handout.cells
        before = handout[
            [role(c).get("grade_id") for c in handout].index(question) - 1
        ].source.strip()
        start = next((n for n, cell in enumerate(cells) if cell["source"].strip() == before), -1)
        own += [
            (n, c) for n, c in new if n > start and c["cell_type"] != "code" and (n, c) not in own
        ]
        own = own or [(n, cell) for n, cell in new if n > start >= 0]
    return "\n\n".join(dict.fromkeys(cell["source"] for _, cell in own))


def _without_faulty_lines(code: str) -> str:
    """A stray line that Python cannot read would stop the whole cell, with any answer in it."""
    lines = code.split("\n")
    for _ in range(MOST_FAULTY_LINES):
        try:
            ast.parse(TransformerManager().transform_cell("\n".join(lines)))
            break
        except SyntaxError as error:
            lines[min(error.lineno or 1, len(lines)) - 1] = "#"
        except (ValueError, RuntimeError):  # running the cell will say what is wrong
            break
    return "\n".join(lines)


def rebuilt(assignment: Assignment, cells: Sequence[Cell]) -> NotebookNode:
    """Only the text of their cells is taken, so no copied, moved or deleted cell can upset nbgrader."""
    ours = deepcopy(assignment.unsolved.cells)
    graded = [cell for cell in ours if role(cell).get("grade") or role(cell).get("task")]
    written = [cell for cell in graded if role(cell)["solution"]]
    for cell in written:
        question = role(cell)["grade_id"]
        del role(cell)[
            "checksum"
        ]  # or nbgrader gives 0 where it finds no answer, which may be elsewhere
        cell.source = _written(assignment, cells, question, cell is written[-1]) or cell.source
    code = [cell for cell in assignment.handout.cells if cell.cell_type == "code"]
    setup = next(
        (c.source for c in code if not role(c).get("solution") and not role(c).get("grade")), ""
    )
    locked = {c.source.strip() for c in code if not role(c).get("solution")} - {setup.strip()} | {
        ""
    }
    theirs = [
        c["source"] for c in cells if c["cell_type"] == "code" and c["source"].strip() not in locked
    ]
    run = [new_code_cell(WATCH.format("start"))]
    for text in theirs:
        plain = re.sub(r"^\s*%%(time|capture)\b.*", "", text)  # which would make it all one line
        plain = re.sub(r"\A\s*\n", "", plain)  # as IPython does, before it counts the lines
        run.append(new_code_cell(plain, metadata={OWN: True}))
        if (sound := _without_faulty_lines(plain)) != plain:
            run.append(new_code_cell(sound, metadata={OWN: True}))
        if re.search(
            r"(?m)^\s*learner\s*=", text
        ):  # they may have deleted or changed the cell below
            run.append(new_code_cell(setup))
    run += [new_code_cell(WATCH.format("finish")), new_code_cell(setup)]
    notebook: NotebookNode = new_notebook(metadata=METADATA)
    notebook.cells = [new_markdown_cell(f"# {assignment.name}"), *run, *graded]
    return notebook


def run(assignment: Assignment, cells: Sequence[Cell], seconds: int) -> NotebookNode:
    """In an empty folder with the homework's data, and with nobody's IPython settings."""
    notebook, began = rebuilt(assignment, cells), list[float]()

    def left(_: NotebookNode) -> float:
        began.append(time.monotonic())
        return max(1, began[0] + seconds - began[-1])

    client = Execute(
        timeout_func=left,
        interrupt_on_timeout=False,
        shutdown_kernel="immediate",
        store_widget_state=False,
        record_timing=False,
        extra_arguments=["--HistoryManager.enabled=False"],
    )
    client.nb = notebook
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for path in assignment.data:
            shutil.copy(path, Path(folder))
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            client.execute(cwd=folder, env=os.environ | {"IPYTHONDIR": folder}, **quiet)
        except CellTimeoutError:
            raise Unmarkable(
                f"It was still running after {seconds} seconds. If it is slow and not endless, use --seconds."
            ) from None
        except DeadKernelError:
            raise Unmarkable("It crashed Python, or ran out of memory.") from None
    return notebook
