"""What a saved cell shows of an exercise. It is read from the verdict's record; nothing is run."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from ..checking.exams import Exam
from ..checking.records import MIME_TYPE, Record
from ..lessons import EXERCISES
from .notebooks import Cell, digest, plain_text


class State(IntEnum):
    untried = 0
    tried = 1
    passed = 2


@dataclass(frozen=True)
class Attempt:
    exercise: str
    state: State
    mistakes: dict[str, str] = field(default_factory=dict)  # by name, some words for a teacher


def verdicts(cell: Cell) -> Iterator[tuple[Record, str]]:
    """Each record, with the words beside it. A cell that `update` set aside has its own in its metadata."""
    holders = [
        (cell["metadata"], ""),
        *((o.get("data"), plain_text(o)) for o in cell.get("outputs", [])),
    ]
    for holder, words in holders:
        if isinstance(holder, dict) and (record := Record.from_json(holder.get(MIME_TYPE))):
            yield record, words


def attempts(cell: Cell, starters: Collection[str]) -> list[Attempt]:
    """`starters` holds the digests of the cells as they were handed out."""
    if judged := [_judged(record, words) for record, words in verdicts(cell)]:
        return judged
    exercise = cell["metadata"].get("exercise")
    if cell["cell_type"] != "code" or not exercise or digest(cell["source"]) in starters:
        return []
    errors = [str(output["ename"]) for output in cell["outputs"] if "ename" in output]
    return [
        Attempt(exercise, State.tried, dict.fromkeys(errors, "The cell stopped before its check."))
    ]


def _judged(record: Record, words: str) -> Attempt:
    if record.status in ("right", "not attempted"):
        return Attempt(record.exercise, State.passed if record.status == "right" else State.untried)
    mistakes = {record.mistake: words.partition("\n")[0]} if record.mistake else {}
    if isinstance(exam := EXERCISES.get(record.exercise), Exam):
        keys = enumerate(exam.keys, 1)
        mistakes |= {f"question_{n}": f"See {key.place}." for n, key in keys if n in record.missed}
    return Attempt(record.exercise, State.tried, mistakes)
