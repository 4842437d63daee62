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
    first: str = ""  # the first result, where only that one is a fair test

    def to_json(self) -> dict[str, Any]:
        saved = asdict(self) | {"missed": list(self.missed)}
        return {key: value for key, value in saved.items() if key != "first" or value}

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
                return cls(exercise, status, mistake, tuple(missed), str(saved.get("first", "")))
        return None


firsts: dict[str, str] = {}  # by exercise: found by this process, or kept by the site's browser


def first_result(exercise: str) -> str:
    """After a restart, it comes from the running notebook, as that was last saved."""
    with suppress(KeyError, OSError, ValueError, TypeError, AttributeError):  # there may be none
        for cell in json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]:
            for output in cell.get("outputs", []):
                record = Record.from_json(output.get("data", {}).get(MIME_TYPE))
                if record and record.first:
                    firsts.setdefault(record.exercise, record.first)
    return firsts.get(exercise, "")
