"""What a saved cell shows of an exercise. The verdict is read from its output; nothing is run."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from ..exercises.catalogue import EXERCISES
from ..exercises.messages import HEADINGS
from .notebooks import Cell, digest

_CHECK = re.compile(r"""^[^#\n]*?(print\()?\bcu\.check\(\s*["'](\w+)["']""", re.MULTILINE)
_STATUS = {heading: status for status, (heading, _) in HEADINGS.items()} | {"You scored": "wrong"}
_VERDICT = re.compile(f"({'|'.join(map(re.escape, _STATUS))}) (.*)", re.DOTALL)
_WHICH_WAY = re.compile(r"^`.*?` is too (high|low)\. ?(One of these.*)?")
_NO_CAUSE = ("Given ", "The answer is not ")


class State(IntEnum):
    untried = 0
    tried = 1
    passed = 2


@dataclass(frozen=True)
class Attempt:
    exercise: str
    state: State
    mistakes: tuple[str, ...] = ()


def attempt(cell: Cell, starters: Collection[str]) -> Attempt | None:
    """`starters` holds the digests of the cells as they were handed out."""
    if cell["cell_type"] != "code":
        return None
    own = cell["metadata"].get("exercise")
    printed, exercise = [("", own), *_CHECK.findall(cell["source"])][-1]
    if exercise not in EXERCISES:
        return None
    for output in reversed(cell["outputs"]):
        if verdict := _VERDICT.match(_text(output, bool(printed))):
            return _judged(exercise, _STATUS[verdict[1]], verdict[2])
    if own is None or digest(cell["source"]) in starters:
        return Attempt(exercise, State.untried)
    errors = [f"Stopped with {output['ename']}." for output in cell["outputs"] if "ename" in output]
    return Attempt(exercise, State.tried, tuple(errors))


def _text(output: Cell, printed: bool) -> str:
    try:
        return "".join(output["text"] if printed else output["data"]["text/plain"])
    except (KeyError, TypeError):
        return ""


def _judged(exercise: str, status: str, detail: str) -> Attempt:
    if status in ("right", "not attempted"):
        return Attempt(exercise, State.passed if status == "right" else State.untried)
    if status == "crashed":
        return Attempt(exercise, State.tried, (f"Stopped with {detail.split(':')[0]}.",))
    if missed := re.findall(r'^(Question \d+): read (lesson \d+, ".*?")\.', detail, re.MULTILINE):
        return Attempt(exercise, State.tried, tuple(f"{q}, on {place}." for q, place in missed))
    cause = _WHICH_WAY.sub("", detail.partition("\n")[0])
    general = getattr(EXERCISES[exercise], "reconsider", None)  # said where no cause was found
    named = cause and not cause.startswith(_NO_CAUSE) and not (general and general in cause)
    return Attempt(exercise, State.tried, (cause,) if named else ())
