"""A verdict as a record. It is saved in a cell's output, beside the words that the learner reads."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, get_args

MIME_TYPE = "application/vnd.course-utils.record+json"
Status = Literal["not attempted", "crashed", "wrong", "right", "unchecked"]


@dataclass(frozen=True)
class Record:
    exercise: str
    status: Status
    mistake: str | None = None
    missed: tuple[int, ...] = ()  # the numbers of a test's questions

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"missed": list(self.missed)}

    @classmethod
    def from_json(cls, saved: Any) -> "Record | None":
        """None for whatever is no record, since a notebook can be edited by hand."""
        match saved:
            case {
                "exercise": str(exercise),
                "status": status,
                "mistake": str() | None as mistake,
                "missed": list(missed),
            } if status in get_args(Status) and all(isinstance(n, int) for n in missed):
                return cls(exercise, status, mistake, tuple(missed))
        return None


made: list[Record] = []  # by this process; on the site, also those that the browser has kept


def earlier(exercise: str) -> list[Record]:
    """An exercise's verdicts so far, with any in the running notebook as it was last saved."""
    saved: list[Record | None] = []
    with suppress(KeyError, OSError, ValueError, TypeError, AttributeError):  # there may be none
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        saved = [Record.from_json(output.get("data", {}).get(MIME_TYPE)) for output in outputs]
    return [record for record in [*saved, *made] if record and record.exercise == exercise]
