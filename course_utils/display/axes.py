"""Axes with round ticks."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .panels import Axis

MOST_LETTERS = 34  # in all the ticks of an axis, so that long numbers do not overprint


def axis(label: str, low: float, high: float, steps: int = 5) -> Axis:
    values = np.array(MaxNLocator(steps, steps=[1, 2, 5, 10]).tick_values(low, high))
    slack = (high - low) * 1e-9
    ticks = [(v, f"{v + 0:,.12g}") for v in values.tolist() if low - slack <= v <= high + slack]
    while len(ticks) > 2 and sum(len(text) + 1 for _, text in ticks) > MOST_LETTERS:
        ticks = ticks[::2]
    return Axis(label, low, high, ticks)


def share_axis(label: str) -> Axis:
    return Axis(label, 0, 1, [(quarter / 4, f"{quarter / 4:g}") for quarter in range(5)])


def axis_around(label: str, values: ArrayLike) -> Axis:
    """An axis with a little room on each side of the values."""
    numbers = np.ravel(values).astype(float)
    defined = numbers[~np.isnan(numbers)].tolist() or [0]
    low, high = min(defined), max(defined)
    room = (high - low) * 0.05 or abs(high) * 0.05 or 1
    return axis(label, low - room, high + room, steps=6)
