"""What a learner has clicked in a cell. choice.js writes it, and docs/formats.md gives its form."""

from dataclasses import dataclass
from typing import Any

from .notebooks import ASKS, KEPT, Cell
from .route import State


@dataclass(frozen=True)
class Sitting:
    """One marking of the test."""

    missed: tuple[int, ...]
    before: bool = False  # the course


def _part(cell: Cell, where: str, name: str, kind: type) -> Any:
    """Empty where it is missing or of another kind, since a notebook can be edited by hand."""
    whole = cell["metadata"].get(where)
    found = whole.get(name) if isinstance(whole, dict) else None
    return found if isinstance(found, kind) else kind()


def chosen(cell: Cell) -> dict[str, str | None]:
    """By each question's key, the text of the option. None is a guess that was skipped."""
    return dict(_part(cell, KEPT, "chosen", dict))


def sittings(cell: Cell) -> list[Sitting]:
    found = []
    for each in _part(cell, KEPT, "sittings", list):
        match each:
            case {"missed": list(missed), "before": bool(before)}:
                found.append(Sitting(tuple(n for n in missed if isinstance(n, int)), before))
    return found


def state(cell: Cell) -> State:
    """A test that was taken before the course is still to be taken."""
    made = chosen(cell)
    if _part(cell, ASKS, "kind", str) == "test":
        if any(not each.before for each in sittings(cell)):
            return State.passed
        return State.tried if made and not _part(cell, KEPT, "scored", bool) else State.untried
    if not made:
        return State.untried
    keys = [str(q.get("key")) for q in _part(cell, ASKS, "questions", list) if isinstance(q, dict)]
    return State.passed if made.keys() >= set(keys) else State.tried
