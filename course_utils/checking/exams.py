"""A test of many questions. It is answered by clicking, and the extension to JupyterLab marks it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .exercise import Exercise, Refusal
from .feedback import Feedback
from .quizzes import Question, Quiz

TYPED = "test_typed"  # this verdict takes the place of a score, which `update` then works out again


@dataclass(frozen=True, kw_only=True)
class Exam(Exercise):
    questions: Sequence[Question]
    why: str = field(init=False)

    def __post_init__(self) -> None:
        reasons = (f"{n}. {q.reason} See {q.place}." for n, q in enumerate(self.questions, 1))
        object.__setattr__(self, "why", "\n".join(reasons))

    @property
    def quiz(self) -> Quiz:
        return Quiz(self.id, self.questions, "test")

    @property
    def code(self) -> str:
        return "# " + ", ".join(f"{n}{q.right}" for n, q in enumerate(self.questions, 1))

    def judge(self, answer: Any) -> Feedback:
        advice = (
            "The test is answered by clicking. If your copy has no buttons, save it, and run "
            "`python start.py update` (or `course-utils update`), which keeps your answers."
        )
        raise Refusal(TYPED, advice, status="not attempted")
