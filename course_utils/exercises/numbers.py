"""The exercise that asks for a number."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checker import Exercise, as_numbers, shown
from .diagnosis import without_brackets
from .messages import Feedback


@dataclass(frozen=True, kw_only=True)
class GiveNumber(Exercise):
    """A number to work out. `working` is the solution, as an expression.

    `reconsider` is said of any wrong number that is no known mistake, so it must blame nothing.
    """

    right: float
    tolerance: float = 1e-9
    mistakes: Mapping[str, float]
    reconsider: str
    working: str

    @property
    def code(self) -> str:
        return f"answer = {self.working}"

    def judge(self, answer: Any) -> Feedback:
        number = as_numbers(answer)
        if number is None or number.ndim or np.isnan(number) or isinstance(answer, bool | np.bool_):
            return self.wrong(_not_a_number(answer))
        value = float(number)
        if math.isclose(value, self.right, rel_tol=1e-6, abs_tol=self.tolerance):
            return Feedback("right", self.why)
        is_share = 0 < self.right < 1
        if is_share and math.isclose(value / 100, self.right, rel_tol=1e-6, abs_tol=self.tolerance):
            return self.wrong("That is the percentage. Give it as a share, from 0 to 1.")
        way = f"{shown(answer)} is too {'high' if value > self.right else 'low'}."
        for message, mistake in self.mistakes.items():
            if _reads_as(value, mistake):
                return self.wrong(f"{way} {message}")
        if is_share and not 0 <= value <= 1:
            way += " The answer lies between 0 and 1."
        elif self.right > 1 > value > 0:
            way += " The answer is a count, not a share."
        return self.wrong(f"{way} {self._relation(value)}".strip(), self.reconsider)

    def _relation(self, value: float) -> str:
        """One number is weak evidence: where several slips would give it, none is called the cause."""
        related = [
            ("It is 1 divided by the answer, as when a fraction is upside down.", 1 / self.right),
            ("It has the right size and the wrong sign.", -self.right),
        ]
        for formula in without_brackets(self.working):
            related.append(
                ("It is what the calculation gives without its round brackets.", eval(formula))
            )
        if 0 < self.right < 1:
            related.append(
                ("It is the opposite share: with the answer, it adds up to 1.", 1 - self.right)
            )
            for message, mistake in self.mistakes.items():
                if 0 < mistake < 1:
                    related.append(
                        (f"Read as a percentage, it is still wrong. {message}", 100 * mistake)
                    )
        fitting = {message for message, number in related if _reads_as(value, number)}
        cut = math.floor(100 * self.right) / 100
        if value in [cut, *(round(self.right, digits) for digits in range(4))] and value != 0:
            fitting.add("If you rounded it, give more digits.")
        opening = ["One of these is the likely reason:"] if len(fitting) > 1 else []
        return "\n".join([*opening, *sorted(fitting)])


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
