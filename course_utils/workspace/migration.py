"""Opening a learner's notebook of any release. Nothing else in the package knows an earlier format.

Format 1 (release 1.0.0) does not say which cells were handed out, so the package keeps that list.
Formats 1 and 2 (release 1.1.0) hold a verdict only as English, from which its record is made here.
Format 2 has the answers to the final test as code, in a cell for each.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from ..checking.exams import TYPED
from ..checking.records import MIME_TYPE, Record, Status
from ..lessons import EXAM, EXERCISES
from .attempts import verdicts
from .copying import installed
from .notebooks import (
    ASKS,
    FORMAT,
    HANDED_OUT,
    KEPT,
    Cell,
    Notebook,
    digest,
    fenced,
    parse,
    plain_text,
)

_CHECK = re.compile(r"""^[^#\n]*?(print\()?\bcu\.check\(\s*["'](\w+)["']""", re.MULTILINE)
_OPENINGS: dict[str, Status] = {
    "Right. ": "right",
    "Not yet. ": "wrong",
    "You scored ": "wrong",
    "Your code stopped with an error. ": "crashed",
    "Not attempted yet. ": "not attempted",
}
_LETTER = re.compile(r"""^answers\[(\d{1,3})\] *= *["'] *([A-Da-d?])[). ]*["']""", re.MULTILINE)
_TYPED = "> **Kept from your earlier copy.** The test is now clicked, and your answers are in it."
_STILL_CHECKED = "Your answer is below, and its check still works."  # in format 2's notes


@cache
def first_release() -> dict[str, Any]:
    """By file name, the digests of a lesson's cells, or a page's digest."""
    return dict(json.loads(Path(__file__).with_name("first_release.json").read_bytes()))


def read_copy(name: str, content: bytes) -> Notebook:
    """In today's format, except that it keeps its format's number until it is updated."""
    notebook = parse(content)
    if FORMAT not in notebook.metadata:
        handed_out = notebook.metadata.get(HANDED_OUT) or first_release().get(name, {})
        metadata = notebook.metadata | {HANDED_OUT: handed_out}
        notebook = Notebook([*map(_upgraded, notebook.cells)], metadata)
    is_clicked = any(ASKS in cell["metadata"] for cell in notebook.cells)
    is_typed = EXAM.id in notebook.handed_out and not is_clicked
    return _with_the_test_clicked(notebook) if is_typed else notebook


def _with_the_test_clicked(notebook: Notebook) -> Notebook:
    """The typed letters become choices, and their cells become one that holds them as text."""
    typed = [
        cell
        for cell in notebook.cells
        if cell["cell_type"] == "code"
        and (cell["source"].startswith("answers[") or cell["metadata"].get("exercise") == EXAM.id)
    ]
    starters = set(notebook.handed_out.values())
    code = "\n".join(cell["source"] for cell in typed if digest(cell["source"]) not in starters)
    marked = [
        (record, words)
        for cell in typed
        for record, words in verdicts(cell)
        if record.missed or record.status == "right"
    ]
    if not code and not marked:
        return notebook
    letters = {int(number): letter.lower() for number, letter in _LETTER.findall(code)}
    chosen, missed = {}, []
    for number, question in enumerate(EXAM.questions, 1):
        if letter := letters.get(number):
            option = question.options.get(letter)
            chosen[EXAM.quiz.key(number)] = option.text if option else "I do not know"
        if letter != question.right:
            missed.append(number)
    sittings = [{"missed": list(record.missed), "before": False} for record, _ in marked]
    if len(chosen) == len(EXAM.questions) and any(
        record.mistake == TYPED for cell in typed for record, _ in verdicts(cell)
    ):
        sittings.append({"missed": missed, "before": False})
    is_scored = len(chosen) == len(EXAM.questions) and any(s["missed"] == missed for s in sittings)
    test = next(c for each in installed().values() for c in each.cells if c["id"] == EXAM.id)
    kept = {"chosen": chosen, "sittings": sittings, "scored": is_scored}
    parts = [fenced(code, "python"), *(fenced(words, "text") for _, words in marked)]
    text = "\n\n".join(["<details><summary>What you typed</summary>", *parts, "</details>"])
    cells = [
        test | {"metadata": test["metadata"] | {KEPT: kept}},
        {"cell_type": "markdown", "id": "", "metadata": {}, "source": f"{_TYPED}\n\n{text}"},
    ]
    place = notebook.cells.index(typed[-1])
    rest = [cell for cell in notebook.cells[:place] if cell not in typed]
    handed_out = notebook.handed_out | {EXAM.id: digest(test["source"])}
    cells = [*rest, *cells, *notebook.cells[place + 1 :]]
    return Notebook(cells, notebook.metadata | {HANDED_OUT: handed_out})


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
