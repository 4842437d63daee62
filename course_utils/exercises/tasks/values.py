"""Comparing a learner's number with the right one, and with what each mistake would give."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from .task import Mistake


def number(value: Any, name: str) -> float:
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        values = np.ravel(value)
        if len(values) != 1:
            raise Mistake(f"`{name}` must be one number, but it holds {len(values):,} values.")
        value = values[0]
    if isinstance(value, np.ndarray):
        value = value[()]
    if isinstance(value, np.floating):
        return float(str(value))  # a float32 that was rounded to 0.947 stays 0.947
    if isinstance(value, Real) and not isinstance(value, bool):
        return float(value)
    if isinstance(value, str):
        raise Mistake(f"`{name}` is text. Give the number itself, with no quotes and no % sign.")
    if callable(value):
        raise Mistake(f"`{name}` is a function, not a number. Are the round brackets `()` missing?")
    came = "None" if value is None else f"of type {type(value).__name__}"
    raise Mistake(f"`{name}` must be one number, but it is {came}.")


def agrees(given: float, exact: float, fewest_places: int = 2) -> bool:
    """Whether `given` is `exact`, perhaps rounded or a float32. From 10 up, it needs no decimals."""
    if not math.isfinite(given) or not math.isfinite(exact):
        return given == exact or (math.isnan(given) and math.isnan(exact))
    if abs(exact) >= 10:
        fewest_places = 0
    places = next((n for n in range(fewest_places, 6) if round(given, n) == given), 6)
    return bool(abs(given - exact) <= 0.5 * 10.0**-places + 1e-12)


def shown(value: float) -> str:
    if math.isfinite(value) and (value == round(value) or abs(value) >= 100):
        return f"{value:,.0f}"
    return f"{value:.4g}"


def name_any(opening: str, explanations: Iterable[str]) -> None:
    """Raise the explanations that fit, if any do. Where several fit, none is called the cause."""
    fitting = list(explanations)
    if len(fitting) > 1:
        raise Mistake("\n".join([f"{opening} One of these is the likely reason:", *fitting]))
    if fitting:
        raise Mistake(f"{opening} {fitting[0]}")


def expect(name: str, value: Any, right: float, mistakes: Mapping[str, float], advice: str) -> None:
    """Raise unless the value is right. `mistakes` maps an explanation to the value it gives."""
    given = number(value, name)
    if agrees(given, right):
        return
    opening = f"`{name}` is {shown(given)}."
    if 0 < right < 1 and given > 0 and agrees(given, 100 * right, 0 if given > 1 else 2):
        raise Mistake(f"{opening} That is a percentage. Give it as a share, from 0 to 1.")
    name_any(opening, (text for text, wrong in mistakes.items() if agrees(given, wrong)))
    if math.isnan(right):
        raise Mistake(f"{opening} For your model it is 0/0, which is undefined. {advice}")
    way = "too high" if given > right else "too low" if given < right else "not a number"
    raise Mistake(f"{opening} That is {way}. {advice}")
