"""How a learner's values are compared and shown."""

import reprlib
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any

import numpy as np

from ..metrics.inputs import Array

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
    except Exception:  # a learner's object can raise anything
        pass
    return None


def same(got: Any, wanted: Any) -> bool:
    """Equal as numbers. The margin lets float32 pass, and a tiny guard against 0/0."""
    ours, theirs = as_numbers(wanted), as_numbers(got)
    if ours is None or theirs is None or ours.shape != theirs.shape:
        return False
    return bool((abs(theirs - ours) <= 2e-6 + 1e-5 * abs(ours)).all())


def as_text(value: Any) -> str:
    """What `str` gives, or nothing if the value will not say."""
    try:
        return str(value)
    except Exception:
        return ""


def described(value: Any) -> str:
    """A few words for a table or an array, and any other value as code."""
    shape = (len(value),) if isinstance(value, list) else getattr(value, "shape", None)
    match shape:
        case (int(rows), int(columns)):
            return f"a table of {rows:,} rows and {columns:,} columns"
        case (int(length),) if length > 6:
            return f"{length:,} values, beginning {shown(list(value)[:3])}"
    return shown(value)
