"""The exercise that asks for something to be built, and judges it by what it achieves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from . import records, source
from .calling import require_function
from .feedback import Feedback
from .functions import Written
from .values import Function


@dataclass(frozen=True, kw_only=True)
class Build(Written):
    """It has no one right answer. Unlike a task it needs NumPy alone, so the site checks it too.

    `experiment` raises a `Refusal`, or says what it found. `helpers` stand above the solution.
    """

    experiment: Callable[[Function], str]
    helpers: Sequence[Function] = ()
    is_long: bool = False  # whether it is a lesson's "Your turn", which takes as long as a task

    @cached_property
    def code(self) -> str:
        return "\n\n\n".join(map(source.as_taught, [*self.helpers, self.solution]))

    def judge(self, answer: Any) -> Feedback:
        require_function(answer, self.solution)
        return self.accept(self.experiment(answer))

    def check(self, answer: Any) -> Feedback:
        """Each verdict replaces the last in the notebook, so each carries any first result on."""
        return replace(super().check(answer), first=records.first_result(self.id))
