"""The exercise that asks for a number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .diagnosis import without_brackets
from .exercise import Exercise, Refusal, Slip
from .feedback import Feedback, Mistake
from .values import as_numbers, shown


@dataclass(frozen=True, kw_only=True)
class GiveNumber(Exercise):
    """A number to work out. `working` is the solution, as an expression.

    `reconsider` is said of any wrong number that is no known mistake, so it must blame nothing.
    """

    working: str
    tolerance: float = 1e-9
    mistakes: Sequence[Slip]
    reconsider: str

    @cached_property
    def right(self) -> float:
        return float(eval(self.working))

    @property
    def code(self) -> str:
        return f"answer = {self.working}"

    def judge(self, answer: Any) -> Feedback:
        number = as_numbers(answer)
        if number is None or number.ndim or np.isnan(number) or isinstance(answer, bool | np.bool_):
            raise Refusal("not_a_number", _not_a_number(answer))
        value = float(number)
        if math.isclose(value, self.right, rel_tol=1e-6, abs_tol=self.tolerance):
            return self.accept()
        is_share = 0 < self.right < 1
        if is_share and math.isclose(value / 100, self.right, rel_tol=1e-6, abs_tol=self.tolerance):
            raise Refusal("percentage", "That is the percentage. Give it as a share, from 0 to 1.")
        way = f"{shown(answer)} is too {'high' if value > self.right else 'low'}."
        for slip in self.mistakes:
            if _reads_as(value, slip.gives):
                raise Refusal(slip.name, f"{way} {slip.text}")
        if is_share and not 0 <= value <= 1:
            way += " The answer lies between 0 and 1."
        elif self.right > 1 > value > 0:
            way += " The answer is a count, not a share."
        match self._fitting(value):
            case []:
                raise Refusal(None, way, self.reconsider)
            case [cause]:
                raise Refusal(cause.name, f"{way} {cause.text}", self.reconsider)
            case causes:  # one number is weak evidence, so none of them is called the cause
                reasons = sorted(cause.text for cause in causes)
                opening = f"{way} One of these is the likely reason:"
                raise Refusal(None, opening, *reasons, self.reconsider)

    def _fitting(self, value: float) -> list[Mistake]:
        """The general slips that would give this value."""
        inverted = "It is 1 divided by the answer, as when a fraction is upside down."
        unbracketed = "It is what the calculation gives without its round brackets."
        slips = [
            Slip("upside_down", inverted, 1 / self.right if self.right else math.nan),
            Slip("wrong_sign", "It has the right size and the wrong sign.", -self.right),
            *(
                Slip("missing_brackets", unbracketed, eval(f))
                for f in without_brackets(self.working)
            ),
        ]
        if 0 < self.right < 1:
            opposite = "It is the opposite share: with the answer, it adds up to 1."
            slips.append(Slip("opposite_share", opposite, 1 - self.right))
            slips += [
                Slip(s.name, f"Read as a percentage, it is still wrong. {s.text}", 100 * s.gives)
                for s in self.mistakes
                if 0 < s.gives < 1
            ]
        fitting = {Mistake(slip.name, slip.text) for slip in slips if _reads_as(value, slip.gives)}
        cut = math.floor(100 * self.right) / 100
        if value in [cut, *(round(self.right, digits) for digits in range(4))] and value != 0:
            fitting.add(Mistake("rounded", "If you rounded it, give more digits."))
        return list(fitting)


def _reads_as(value: float, number: float) -> bool:
    """Equal, or equal once the number is rounded to two decimals or more."""
    return math.isclose(value, number, rel_tol=1e-9) or any(
        value == round(value, digits) != round(value, 1)
        and abs(value - number) <= 0.5001 * 10**-digits
        for digits in range(2, 9)
    )


def _not_a_number(answer: Any) -> str:
    if isinstance(answer, str):
        return f"{shown(answer)} is text. Give one number or a calculation, with no quotes, words or `%`."
    if isinstance(answer, tuple):
        return (
            f"Python reads that as {shown(answer)}, because a comma separates values. Give one "
            "number, written like `1500` or `0.5`."
        )
    return f"The answer is one number. You gave {shown(answer)}."
