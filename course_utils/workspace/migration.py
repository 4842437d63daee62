"""Opening a learner's notebook of any release. Nothing else in the package knows an earlier format.

Format 1 (release 1.0.0) does not say which cells were handed out, so the package keeps that list.
Formats 1 and 2 (release 1.1.0) hold a verdict only as English, from which its record is made here.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from ..checking.records import MIME_TYPE, Record, Status
from ..lessons import EXERCISES
from .attempts import verdicts
from .notebooks import FORMAT, HANDED_OUT, Cell, Notebook, parse, plain_text

_CHECK = re.compile(r"""^[^#\n]*?(print\()?\bcu\.check\(\s*["'](\w+)["']""", re.MULTILINE)
_OPENINGS: dict[str, Status] = {
    "Right. ": "right",
    "Not yet. ": "wrong",
    "You scored ": "wrong",
    "Your code stopped with an error. ": "crashed",
    "Not attempted yet. ": "not attempted",
}
_STILL_CHECKED = "Your answer is below, and its check still works."  # in format 2's notes


@cache
def first_release() -> dict[str, Any]:
    """By file name, the digests of a lesson's cells, or a page's digest."""
    return dict(json.loads(Path(__file__).with_name("first_release.json").read_bytes()))


def read_copy(name: str, content: bytes) -> Notebook:
    """In today's format, except that it keeps its format's number until it is updated."""
    notebook = parse(content)
    if FORMAT in notebook.metadata:
        return notebook
    handed_out = notebook.metadata.get(HANDED_OUT) or first_release().get(name, {})
    return Notebook([*map(_upgraded, notebook.cells)], notebook.metadata | {HANDED_OUT: handed_out})


def _upgraded(cell: Cell) -> Cell:
    if cell["cell_type"] != "code":
        return cell | {"source": cell["source"].replace(_STILL_CHECKED, "Your answer is below.")}
    printed, exercise = [("", cell["metadata"].get("exercise")), *_CHECK.findall(cell["source"])][
        -1
    ]
    if not exercise or any(verdicts(cell)):
        return cell
    outputs = list(cell["outputs"])
    for place, output in reversed(list(enumerate(outputs))):
        is_printed = output.get("output_type") == "stream"
        if is_printed == bool(printed) and (record := _record(exercise, plain_text(output))):
            data = output.get("data", {"text/plain": plain_text(output)}) | {
                MIME_TYPE: record.to_json()
            }
            outputs[place] = {"output_type": "display_data", "metadata": {}, "data": data}
            return cell | {"outputs": outputs}
    return cell


def _record(exercise: str, words: str) -> Record | None:
    for opening, status in _OPENINGS.items():
        if words.startswith(opening):
            missed = tuple(map(int, re.findall(r"^Question (\d{1,3}): read", words, re.MULTILINE)))
            return Record(exercise, status, _mistake(exercise, words), missed)
    return None


def _mistake(exercise_id: str, words: str) -> str | None:
    """Only an exercise's own known mistakes can be named from their words."""
    exercise = EXERCISES.get(exercise_id)
    known = getattr(exercise, "mistakes", [])
    return next((str(each.name) for each in known if each.text in words), None)
