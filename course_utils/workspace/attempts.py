"""What a saved cell shows of an exercise. It is read from the verdict's record; nothing is run."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ..checking.records import MIME_TYPE, Record
from ..lessons import EXAM
from . import choices
from .notebooks import Cell, digest, plain_text
from .route import State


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
    if sittings := choices.sittings(cell):
        missed = sittings[-1].missed
        return [_judged(Record(EXAM.id, "wrong" if missed else "right", missed=missed), "")]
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
    first, _, rest = words.partition("\n")
    said = f"{first} {rest.splitlines()[0]}" if first.endswith(":") and rest else first
    mistakes = {record.mistake: said} if record.mistake else {}
    if record.exercise == EXAM.id:
        numbered = enumerate(EXAM.questions, 1)
        mistakes |= {f"question_{n}": f"See {q.place}." for n, q in numbered if n in record.missed}
    return Attempt(record.exercise, State.tried, mistakes)
