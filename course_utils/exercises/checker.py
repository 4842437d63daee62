"""The kinds of exercise (write a function, give a number, make a choice) and how each is judged."""

import dis
import inspect
import math
import re
import reprlib
import traceback
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from numbers import Number
from textwrap import dedent
from typing import Any

import numpy as np

from ..metrics.counts import Counts
from .messages import Feedback

Function = Callable[..., Any]
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
# What an error and its line look like, and what to do about it. The first match is given.
_CRASH_ADVICE = {
    r"truth value of an array.*&": "Put round brackets round each comparison: `(a == 1) & (b == 0)`.",
    r"truth value of an array.*line was.* (and|or|not) ": "`and`, `or` and `not` take one value at a time. To "
    "combine masks, use `&`, `|` and `~`, as in `(a == 1) & (b == 0)`.",
    r"truth value of an array.*line was.*not in ": "Call `.tolist()` on both tables before you use `in`.",
    r"truth value of an array.*line was.*\bif ": "`if` takes one value at a time. You need none here: "
    "comparing an array already gives a `True` or `False` for each of its values.",
    r"truth value of an array": "On arrays, write `a <= b <= c` as `(a <= b) & (b <= c)`.",
    r"bitwise_xor": "In Python, `^` is not a power. To square, write `** 2`.",
    r"Counts.? object": "Read the counts by name: `.tp`, `.fp`, `.fn` and `.tn`.",
    r"name 'np' is not defined": "Run the cell at the top of the lesson, which imports NumPy.",
    r"is not defined": "Check the spelling against the first line of your function. Capitals matter.",
    r"boolean index did not match": "A mask must be as long as the array that it picks from. Is it "
    "one of the lesson's arrays, and not an argument? Or did you shorten only one of the two?",
}


def _plain(value: Any) -> Any:
    """NumPy's values as Python's, so that they read as a beginner would type them."""
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, list | tuple):
        items = [_plain(item) for item in value[:20]]
        return items if isinstance(value, list) else tuple(items)
    return (
        float(f"{value:.8g}" if abs(value) > 1 else f"{value:.6g}")
        if isinstance(value, float)
        else value
    )


def _shown(value: Any) -> str:
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = 12
    brief.maxother = 80
    return f"`{brief.repr(_plain(value))}`"


def _same(got: Any, wanted: Any) -> bool:
    """Equal as numbers, whatever the container, and with True as 1."""
    try:
        values = np.asarray(got)
        if not all(isinstance(value, Number | np.bool_) for value in values.ravel()):
            return False
        close = np.allclose(values.astype(float), wanted, rtol=1e-6, atol=1e-9, equal_nan=True)
        return values.shape == np.shape(wanted) and bool(close)
    except (TypeError, ValueError, OverflowError):
        return False


def _has_blank(value: Any) -> bool:
    return value is ... or (isinstance(value, list | tuple) and any(v is ... for v in value))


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

    @abstractmethod
    def judge(self, answer: Any) -> Feedback: ...

    def check(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return self.not_attempted()
        try:
            with warnings.catch_warnings(action="ignore"):
                return self.judge(answer)
        except Exception:  # an answer that cannot even be compared or shown
            return self.wrong(f"This {type(answer).__name__} gives nothing that can be checked.")

    def not_attempted(self) -> Feedback:
        return Feedback(
            "not attempted",
            f'Replace each `...` and run the cell again. Stuck? Run `cu.hint("{self.id}")`.',
        )

    @property
    def _nudge(self) -> str:
        return f'For a nudge, run `cu.hint("{self.id}")`.'

    def wrong(self, *lines: str) -> Feedback:
        return Feedback("wrong", "\n".join([*filter(None, lines), self._nudge]))


@dataclass(frozen=True)
class _Crash:
    error: BaseException

    def explained(self) -> str:
        frames = traceback.extract_tb(self.error.__traceback__)[1:]  # the first is the checker's
        own = [frame for frame in frames if frame.filename == frames[0].filename and frame.line]
        where = f"\nThe line was: `{own[-1].line}`" if own else ""
        report = f"{type(self.error).__name__}: {self.error}{where}"
        advice = [text for cue, text in _CRASH_ADVICE.items() if re.search(cue, report, re.DOTALL)]
        return "\n".join([report, *advice[:1]])


def _call(function: Function, arguments: Sequence[Any]) -> Any:
    try:
        result = function(*deepcopy(arguments))
        return list(islice(result, 1000)) if isinstance(result, Iterator) else result
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # exit() too must not end the kernel
        return _Crash(error)


def _as_passed(argument: Any) -> Any:
    """Lists go in as arrays, and rates as NumPy's floats, for which 1 / 0 is infinity."""
    if isinstance(argument, float):
        return np.float64(argument)
    return np.array(argument) if isinstance(argument, list) else argument


@dataclass(frozen=True, kw_only=True)
class WriteFunction(Exercise):
    """`right` names the parameters. A known mistake is one that agrees on every case."""

    right: Function
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Function]
    solution: str
    returns: str = ""  # the names of the values, where there are several

    @property
    def code(self) -> str:
        return dedent(self.solution).strip()

    def judge(self, answer: Any) -> Feedback:
        names = list(inspect.signature(self.right).parameters)
        if not callable(answer):
            return self.wrong(
                f"The check needs your function itself, but got {_shown(answer)}. Pass its name, "
                f'with no brackets after it: `cu.check("{self.id}", {self.id})`.'
            )
        if not _accepts(answer, names):
            return self.wrong(f"Your function must take these arguments: `({', '.join(names)})`.")
        cases = [[_as_passed(argument) for argument in case] for case in self.cases]
        cases.sort(key=lambda case: sum(np.size(argument) for argument in case))
        results = [_call(answer, case) for case in cases]
        if any(_is_unwritten(answer, result) for result in results):
            return self.not_attempted()
        for case, got in zip(cases, results, strict=True):
            wanted = self.right(*case)
            if _same(got, wanted):
                continue
            given = ", ".join(f"{n} = {_shown(a)}" for n, a in zip(names, case, strict=True))
            if isinstance(got, _Crash):
                return Feedback(
                    "crashed", f"{got.explained()}\nIt was given {given}.\n{self._nudge}"
                )
            return self.wrong(
                self._diagnosis(cases, results),
                f"Given {given}, your function returned {_shown(got)}. "
                f"It should return {_shown(wanted)}{self.returns and f', as `{self.returns}`'}.",
            )
        return Feedback("right", self.why)

    def _diagnosis(self, cases: Sequence[Sequence[Any]], results: Sequence[Any]) -> str:
        def behaves_like(function: Function) -> bool:
            return all(
                _same(got, _call(function, c)) for c, got in zip(cases, results, strict=True)
            )

        if any(isinstance(result, Counts) for result in results):
            return "That is a whole `Counts`. Return only what the exercise asks for."
        if any(result is None for result in results):
            return "Nothing came back. Is `return` missing? `print` only shows a value."
        for message, mistake in self.mistakes.items():
            if behaves_like(mistake):
                return message
        wanted = self.right(*cases[0])
        if np.ndim(wanted) == 1 and np.isscalar(results[0]):
            return f"You returned one value, where {np.size(wanted)} were expected."
        if behaves_like(lambda *_: results[0]):
            return "Your function gives the same answer whatever it is given. Use its arguments."
        for digits in range(1, 6):
            if behaves_like(lambda *case, digits=digits: np.round(self.right(*case), digits)):
                return "The idea is right, but return the value without rounding it."
        return ""


def _accepts(function: Function, names: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say what they take
        pass
    return True


def _is_unwritten(function: Function, result: Any) -> bool:
    if isinstance(result, _Crash):
        return isinstance(result.error, NotImplementedError)
    if result is None and inspect.isfunction(function):
        return {step.opname for step in dis.get_instructions(function)} <= _DOES_NOTHING
    return _has_blank(result)


@dataclass(frozen=True, kw_only=True)
class GiveNumber(Exercise):
    """A number to work out. `working` is the solution, as an expression."""

    right: float
    tolerance: float = 1e-9
    mistakes: Mapping[str, float]
    working: str

    @property
    def code(self) -> str:
        return f"answer = {self.working}"

    def judge(self, answer: Any) -> Feedback:
        value = _plain(answer) if np.ndim(answer) == 0 else None
        if isinstance(value, bool) or not isinstance(value, Number):
            return self.wrong(
                f"The answer is one number, with no quotes or commas. You gave {_shown(answer)}."
            )

        def near(target: float) -> bool:
            return math.isclose(float(answer), target, rel_tol=1e-6, abs_tol=self.tolerance)

        if near(self.right):
            return Feedback("right", self.why)
        if 0 < self.right < 1 and abs(float(answer) / 100 - self.right) <= self.tolerance:
            return self.wrong("That is the percentage. Give it as a share, from 0 to 1.")
        known = [message for message, mistake in self.mistakes.items() if near(mistake)]
        if 0 < self.right < 1 < float(answer):
            known.append("A share lies between 0 and 1. Are brackets missing from your sum?")
        return self.wrong(known[0] if known else f"The answer is not {_shown(answer)}.")


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """A decision. `mistakes` holds every other option, with what is wrong with it."""

    right: str
    mistakes: Mapping[str, str]
    short_forms: Mapping[str, str] = field(default_factory=dict)

    @property
    def code(self) -> str:
        return f'answer = "{self.right}"'

    def judge(self, answer: Any) -> Feedback:
        def spelt(text: Any) -> str:
            plain = " ".join(str(text).replace("_", " ").casefold().split()).strip("().")
            return self.short_forms.get(plain, plain)

        if spelt(answer) == spelt(self.right):
            return Feedback("right", self.why)
        for message, option in self.mistakes.items():
            if spelt(answer) == spelt(option):
                return self.wrong(message)
        options = ", ".join(f'`"{o}"`' for o in sorted([self.right, *self.mistakes.values()]))
        return self.wrong(f"{_shown(answer)} is not an option. Choose one of {options}.")
