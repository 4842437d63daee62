"""What every kind of exercise shares: how it is checked, and how values are compared and shown."""

import reprlib
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np

from ..metrics.inputs import Array
from .messages import Feedback

Function = Callable[..., Any]
MOST_SHOWN = 30  # values of one list


def _plain(value: Any) -> Any:
    """NumPy's values as Python's, so that they read as a beginner would type them."""
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, list | tuple):
        items = [_plain(item) for item in value[: MOST_SHOWN + 1]]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, float):
        return float(f"{value:.8g}" if abs(value) > 1 else f"{value:.6g}")
    return value


def shown(value: Any) -> str:
    """A value as short, readable code."""
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = MOST_SHOWN
    brief.maxother = 80
    return f"`{brief.repr(_plain(value))}`"


def listed(names: Sequence[str]) -> str:
    """Names as in a sentence: `a`, `b` and `c`."""
    *first, last = (f"`{name}`" for name in names)
    return f"{', '.join(first)} and {last}" if first else last


def as_numbers(value: Any) -> Array | None:
    """Floats, whatever the container and with True as 1, or None if these are not numbers."""
    try:
        values = np.asarray(value)
        kind = values.dtype.kind  # "O" holds Python's own objects, such as fractions
        if kind in "biuf" or (
            kind == "O" and all(isinstance(v, Number | np.bool_) for v in values.flat)
        ):
            return values.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def same(got: Any, wanted: Any) -> bool:
    """Equal as numbers. The margin lets float32 pass, and a tiny guard against 0/0."""
    ours, theirs = as_numbers(wanted), as_numbers(got)
    if ours is None or theirs is None or ours.shape != theirs.shape:
        return False
    return bool((abs(theirs - ours) <= 2e-6 + 1e-5 * abs(ours)).all())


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

    @property
    def nudge(self) -> str:
        return f'Stuck? Open a hint below, or run `cu.hint("{self.id}")`.'

    def not_attempted(self) -> Feedback:
        return Feedback("not attempted", f"Replace each `...` and run the cell again. {self.nudge}")

    def wrong(self, *lines: str) -> Feedback:
        return Feedback("wrong", "\n".join([*filter(None, lines), self.nudge]))
