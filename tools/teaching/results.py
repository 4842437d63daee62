"""What a marked notebook says: each verdict, the learner's own words, and the name that they typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from course_utils.homework.marks import NOTE_TYPE
from course_utils.workspace.attempts import verdicts
from course_utils.workspace.notebooks import Cell

from .assignments import NEEDS
from .gradebook import Assignment, role
from .running_work import OWN

UNPARSED = ("SyntaxError", "IndentationError", "TabError")
LACKING = ("ModuleNotFoundError", "FileNotFoundError")  # here, though perhaps not on their computer


@dataclass(frozen=True)
class Verdict:
    status: str
    words: str
    mistake: str | None = None
    asked: str = ""


@dataclass(frozen=True)
class Result:
    assignment: Assignment
    cells: list[Cell]

    def _cell(self, question: str) -> Cell:
        return next(cell for cell in self.cells if role(cell).get("grade_id") == question)

    @cached_property
    def note(self) -> dict[str, str]:
        return next((each for cell in self.cells for each in _notes(cell)), {})

    @property
    def errors(self) -> list[str]:
        """Those that stop a whole cell come first."""
        own = [cell for cell in self.cells if OWN in cell["metadata"]]
        found = (
            o for cell in own for o in cell["outputs"] if o.get("ename") not in (None, "SystemExit")
        )
        ordered = sorted(found, key=lambda each: each["ename"] not in UNPARSED)
        return list(dict.fromkeys(f"{each['ename']}: {each['evalue']}"[:200] for each in ordered))

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """A teacher's own test gives only its error."""
        found = {}
        for question in (each for each in self.assignment.questions if not each.by_hand):
            cell = self._cell(question.id)
            errors = [f"{o['ename']}: {o['evalue']}" for o in cell["outputs"] if "ename" in o]
            found[question.name] = Verdict("wrong" if errors else "right", " ".join(errors))
            for (record, words), note in zip(verdicts(cell), _notes(cell), strict=False):
                said = re.sub(r"^(Not yet|Right|Not attempted yet)\. ?", "", words)
                found[question.name] = Verdict(record.status, said, record.mistake, note["asked"])
        return found

    @property
    def written(self) -> dict[str, str]:
        return {q.name: self._cell(q.id)["source"] for q in self.assignment.questions if q.by_hand}

    @property
    def fault(self) -> str:
        """Why its marks would say nothing of what the learner knows."""
        statuses = [each.status for each in self.verdicts.values()]
        first = f" Its code gave an error: {self.errors[0]}" if self.errors else ""
        if self.assignment.name in NEEDS:
            tests = [
                cell for cell in self.cells if "homework.marks" in cell["source"] and role(cell)
            ]
            if not self.note:
                return f"It gives no name in `learner`, so its job is not known.{first}"
            if not all(any(_notes(cell)) for cell in tests):
                return "Its code upset the tests, so they gave no verdict."
        if statuses and set(statuses) == {"not attempted"}:
            return f"No question has an answer.{first}"
        if "not attempted" in statuses and (
            lacks := [e for e in self.errors if e.startswith(LACKING)]
        ):
            return f"An answer may need something that is not on this computer. {lacks[0]}"
        return ""


def _notes(cell: Cell) -> Iterator[dict[str, str]]:
    outputs = cell.get("outputs", []) if role(cell) else []
    return (output["data"][NOTE_TYPE] for output in outputs if NOTE_TYPE in output.get("data", {}))
