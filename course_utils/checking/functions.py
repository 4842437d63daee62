"""The exercise that asks for a function of a few numbers or arrays."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from . import diagnosis, source
from .calling import EndlessPrinting, call, require_function
from .crashes import Crash
from .diagnosis import Input, Trial
from .exercise import Exercise, Refusal, Slip, unwritten
from .feedback import Feedback, Mistake
from .values import Function, shown

SIZES = [2, 3, 4, 5, 6, 8, 12, 25]
DRAWS_PER_SIZE = 6


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """An exercise whose answer is a function. Its id is the name of its solution."""

    id: str = field(init=False)
    solution: Function
    returns: str = ""  # the names of the values, where there are several

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.solution.__name__)

    @cached_property
    def code(self) -> str:
        return source.as_taught(self.solution)

    @property
    def variable(self) -> str:
        return self.id


@dataclass(frozen=True, kw_only=True)
class WriteFunction(Written):
    """A function, compared with the solution on `cases` and on seeded random inputs.

    `draw(rng, size)` makes one input, and it is kept if it meets `assume`, the prompt's promise.
    A known mistake is named when the answer agrees with it on every input. Where no cause is
    found, the learner reads `reconsider`, so that sentence must blame nothing.
    """

    cases: Sequence[tuple[Any, ...]]
    draw: Callable[[Random, int], tuple[Any, ...]]
    assume: Function = lambda *_: True
    mistakes: Sequence[Slip]
    reconsider: str
    ready_made: Sequence[str] = ()  # what the course or a library calls this very answer
    formulas: Sequence[str] = ()  # usual one-line answers, whose round brackets may be forgotten
    edges: Mapping[str, Function] = field(default_factory=dict)  # special inputs, such as ties

    @cached_property
    def names(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def example(self) -> Input:
        return _as_passed(self.cases[0])

    @cached_property
    def inputs(self) -> list[Input]:
        """Smallest first, and within one size the fixed cases first."""
        rng = Random(self.id)
        drawn = [self._drawn(rng, size) for size in SIZES for _ in range(DRAWS_PER_SIZE)]
        return sorted([*map(_as_passed, self.cases), *drawn], key=lambda i: sum(map(np.size, i)))

    @cached_property
    def _wanted(self) -> list[Any]:
        return [self.solution(*given) for given in self.inputs]

    def _drawn(self, rng: Random, size: int) -> Input:
        while True:
            given = _as_passed(self.draw(rng, size))
            if self.assume(*given):
                return given

    def judge(self, answer: Any) -> Feedback:
        require_function(answer, self.solution)
        if name := source.ready_made(
            answer, self.ready_made, lambda: call(answer, self.inputs[-1])
        ):
            raise Refusal(
                "ready_made",
                f"Your answer leaves the work to `{name}`. At work that is the thing to do, but this "
                "exercise asks for the formula. Work it out from the arguments yourself.",
            )
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            results = [self._result(answer, given) for given in self.inputs]
            trial = Trial(answer, self.solution, self.inputs, results, self._wanted)
            if not trial.failures:
                return self.accept()
            call(answer, self.inputs[trial.failures[0]], aloud=True)  # the input that is shown
            raise self._explained(trial)

    def _result(self, answer: Function, given: Input) -> Any:
        result = call(answer, given)
        if is_unwritten(answer, result):
            raise unwritten()
        if isinstance(result, Crash) and isinstance(result.error, EndlessPrinting):
            raise result.refusal(f"It was given {self._listed(given)}.")
        return result

    def _listed(self, given: Input) -> str:
        return ", ".join(
            f"{n} = {shown(value)}" for n, value in zip(self.names, given, strict=True)
        )

    def _explained(self, trial: Trial) -> Refusal:
        first = trial.failures[0]
        got, given = trial.results[first], self._listed(trial.inputs[first])
        if isinstance(got, Crash):
            outside = diagnosis.reads_the_lesson(trial)
            return got.refusal(f"It was given {given}.", outside, otherwise=self.reconsider)
        cause = self._cause(trial)
        order = f", as `{self.returns}`" if self.returns else ""
        return Refusal(
            cause.name if cause else None,
            cause.text if cause else f"{self._behaviour(trial)} {self.reconsider}".strip(),
            f"Given {given}, your function returned {shown(got)}. "
            f"It should return {shown(trial.wanted[first])}{order}.",
        )

    def _cause(self, trial: Trial) -> Mistake | None:
        """The surest evidence comes first."""
        return (
            diagnosis.reads_the_lesson(trial)
            or diagnosis.not_numbers(trial)
            or diagnosis.slip_in_the_code(trial)
            or diagnosis.known_mistake(trial, self.mistakes)
            or diagnosis.wrong_shape(trial, self.returns)
            or diagnosis.wrong_form(trial)
            or diagnosis.missing_brackets(trial, self.names, self.formulas)
            or diagnosis.mixed_up_arguments(trial, self.names)
        )

    def _behaviour(self, trial: Trial) -> str:
        """What is true of a wrong answer whose cause is not known."""
        facts = [
            diagnosis.ignored_arguments(trial),
            diagnosis.replaced_total(trial),
            diagnosis.only_at_an_edge(trial, self.edges),
            diagnosis.wrong_values(trial, self.returns)
            if self.returns
            else diagnosis.how_off(trial),
            diagnosis.crashes_elsewhere(trial),
        ]
        return " ".join(filter(None, facts))


def _as_passed(case: Sequence[Any]) -> Input:
    """Lists go in as arrays, and rates as NumPy's floats, for which 1 / 0 is infinity."""
    return [
        np.array(a) if isinstance(a, list) else np.float64(a) if isinstance(a, float) else a
        for a in case
    ]


def is_unwritten(function: Function, result: Any) -> bool:
    if isinstance(result, Crash):
        return result.is_a_gap
    if result is None:
        return source.is_empty(function)
    return result is ... or (isinstance(result, list | tuple) and any(v is ... for v in result))
