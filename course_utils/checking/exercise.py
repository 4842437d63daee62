"""What every kind of exercise shares."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .feedback import Feedback, Mistake
from .records import Status


@dataclass(frozen=True)
class Slip(Mistake):
    """A known mistake, with what it gives: a number, or a function that makes the same mistake.

    It is recognised by that result, so its text must describe the result and not the code.
    """

    gives: Any


class Refusal(Exception):
    """Ends a check with what is wrong. `name` is None where no cause was found."""

    def __init__(self, name: str | None, *lines: str, status: Status = "wrong") -> None:
        super().__init__("\n".join(filter(None, lines)))
        self.name, self.status = name, status


def unwritten() -> Refusal:
    return Refusal(None, "Replace each `...` with your answer.", status="not attempted")


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """`why` is the reasoning: it follows a right answer, and comes with the solution."""

    id: str
    hints: Sequence[str]
    why: str

    @property
    @abstractmethod
    def code(self) -> str:
        """The solution, as it would stand in the exercise's cell."""

    @property
    def variable(self) -> str:
        """The name that the cell gives to its answer."""
        return "answer"

    @abstractmethod
    def judge(self, answer: Any) -> Feedback:
        """Give the verdict on a right answer, or raise a `Refusal`."""

    def accept(self, finding: str = "") -> Feedback:
        return Feedback("right", f"{finding}\n{self.why}".strip(), exercise=self.id)

    def check(self, answer: Any) -> Feedback:
        try:
            if answer is None or answer is ...:
                raise unwritten()
            return self.judge(answer)
        except Refusal as refusal:
            return Feedback(refusal.status, str(refusal), refusal.name, self.id)
        except Exception as error:  # the learner's own errors were caught where their code ran
            place = traceback.extract_tb(error.__traceback__)[-1]
            detail = (
                "That is a fault in the course, and says nothing about your answer. Compare yours "
                "with the solution, and go on. If you can, pass this to whoever gave you the course: "
                f"{error!r:.200}, at line {place.lineno} of {Path(place.filename).name}."
            )
            return Feedback("unchecked", detail, exercise=self.id)
