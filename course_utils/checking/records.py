"""A verdict as a record. It is saved in a cell's output, beside the words that the learner reads."""

from dataclasses import asdict, dataclass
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
