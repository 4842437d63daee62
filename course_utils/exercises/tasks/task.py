"""The kind of exercise whose answer is what a cell of pandas and scikit-learn left behind."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..checker import Exercise
from ..messages import Feedback


class Mistake(Exception):
    """What is wrong with an answer, in words for the learner."""


@dataclass(frozen=True, kw_only=True)
class Task(Exercise):
    """`verdict` takes the answer's values, under the learner's names for them.

    It says what they mean, or raises a `Mistake`.
    """

    verdict: Callable[..., str]
    solution: str

    @property
    def code(self) -> str:
        return self.solution

    @property
    def names(self) -> list[str]:
        """The variables that the cell hands to the check, in order."""
        return list(inspect.signature(self.verdict).parameters)

    def judge(self, answer: Any) -> Feedback:
        values = answer if isinstance(answer, tuple | list) else [answer]
        if any(value is ... for value in values):
            return self.not_attempted()
        if len(values) != len(self.names):
            return self.wrong(
                f"The check needs {len(self.names)} values, in this order: "
                f'`cu.check("{self.id}", ({", ".join(self.names)}))`.'
            )
        try:
            return Feedback("right", f"{self.verdict(*values)}\n{self.why}")
        except Mistake as mistake:
            return self.wrong(str(mistake))
