"""The exercise that asks for a function."""

import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from textwrap import dedent
from typing import Any

import numpy as np

from . import bytecode, diagnosis
from .checker import Exercise, Function, shown
from .crashes import Crash, call
from .diagnosis import Input, Trial
from .messages import Feedback

SIZES = [2, 3, 4, 5, 6, 8, 12, 25]
DRAWS_PER_SIZE = 6


@dataclass(frozen=True, kw_only=True)
class WriteFunction(Exercise):
    """A function, judged on `cases` and on seeded random inputs. `right` names the parameters.

    `draw(rng, size)` makes one input, and it is kept if it meets `assume`, the prompt's promise.
    A known mistake is named when the answer agrees with it on every input. Where no cause is
    found, the learner reads `reconsider`, so that sentence must blame nothing.
    """

    right: Function
    cases: Sequence[tuple[Any, ...]]
    draw: Callable[[Random, int], tuple[Any, ...]]
    assume: Function = lambda *_: True
    mistakes: Mapping[str, Function]
    reconsider: str
    solution: str
    returns: str = ""  # the names of the values, where there are several
    formulas: Sequence[str] = ()  # usual one-line answers, whose round brackets may be forgotten
    edges: Mapping[str, Function] = field(default_factory=dict)  # special inputs, such as ties

    @property
    def code(self) -> str:
        return dedent(self.solution).strip()

    @cached_property
    def names(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    @cached_property
    def inputs(self) -> list[Input]:
        """Smallest first, and within one size the fixed cases first."""
        rng = Random(self.id)
        drawn = [self._drawn(rng, size) for size in SIZES for _ in range(DRAWS_PER_SIZE)]
        return sorted([*map(_as_passed, self.cases), *drawn], key=lambda i: sum(map(np.size, i)))

    @cached_property
    def _wanted(self) -> list[Any]:
        return [self.right(*given) for given in self.inputs]

    def _drawn(self, rng: Random, size: int) -> Input:
        while True:
            given = _as_passed(self.draw(rng, size))
            if self.assume(*given):
                return given

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self.wrong(
                f"The check needs your function itself, but got {shown(answer)}. Pass its name, "
                f'with no round brackets after it: `cu.check("{self.id}", {self.id})`.'
            )
        if not _accepts(answer, self.names):
            return self.wrong(
                f"Your function must take these arguments: `({', '.join(self.names)})`."
            )
        with redirect_stdout(io.StringIO()) as printed, np.errstate(all="ignore"):
            results = [call(answer, given) for given in self.inputs]
            if any(_is_unwritten(answer, result) for result in results):
                return self.not_attempted()
            trial = Trial(answer, self.right, self.inputs, results, self._wanted)
            if not trial.failures:
                return Feedback("right", self.why)
            feedback = self._explained(trial)
        if printed.getvalue():  # let the learner see what it prints for the input that is shown
            call(answer, self.inputs[trial.failures[0]])
        return feedback

    def _explained(self, trial: Trial) -> Feedback:
        first = trial.failures[0]
        got, wanted = trial.results[first], trial.wanted[first]
        values = zip(self.names, trial.inputs[first], strict=True)
        given = ", ".join(f"{name} = {shown(value)}" for name, value in values)
        if isinstance(got, Crash):
            advice = diagnosis.reads_the_lesson(trial) or got.advice() or self.reconsider
            lines = [got.report(), advice, f"It was given {given}.", self.nudge]
            return Feedback("crashed", "\n".join(lines))
        order = f", as `{self.returns}`" if self.returns else ""
        return self.wrong(
            self._cause(trial) or f"{self._behaviour(trial)} {self.reconsider}".strip(),
            f"Given {given}, your function returned {shown(got)}. "
            f"It should return {shown(wanted)}{order}.",
        )

    def _cause(self, trial: Trial) -> str:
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


def _accepts(function: Function, names: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say what they take
        pass
    return True


def _is_unwritten(function: Function, result: Any) -> bool:
    if isinstance(result, Crash):
        return isinstance(result.error, NotImplementedError) or "'ellipsis'" in str(result.error)
    if result is None:
        return bytecode.is_empty(function)
    return result is ... or (isinstance(result, list | tuple) and any(v is ... for v in result))
