"""Lesson 00."""

from random import Random

import numpy as np

from ..choices import Choose
from ..functions import WriteFunction


def _values_and_cutoff(rng: Random, size: int) -> tuple[list[float], float]:
    pool = rng.choice([[*range(10)], [*range(-4, 5)], [0.5, 1.0, 1.5, 2.25, 2.5, 40.0]])
    return rng.choices(pool, k=size - 1), rng.choice(pool)


EXERCISES = [
    WriteFunction(
        id="count_at_least",
        right=lambda values, cutoff: np.sum(values >= cutoff),
        cases=[([5, 1, 4], 2), ([3, 3, 0], 3), ([1, 2, 0, 1], 6), ([0, 7, 2, 4, 9, 4], 4)],
        draw=_values_and_cutoff,
        edges={"a value equals the cutoff": lambda values, cutoff: cutoff in values},
        mistakes={
            'That leaves out a value equal to the cutoff, which counts too. "At or above" is `>=`.': (
                lambda values, cutoff: np.sum(values > cutoff)
            ),
            "That is the sum of the values that pass. Add up the mask, in which each `True` is 1.": (
                lambda values, cutoff: np.sum(values[values >= cutoff])
            ),
            "That counts the values below the cutoff. Count those at or above it.": (
                lambda values, cutoff: np.sum(values < cutoff)
            ),
            "That counts the values at or below the cutoff. Count those at or above it.": (
                lambda values, cutoff: np.sum(values <= cutoff)
            ),
            "That counts only the values that equal the cutoff. Those above it count too.": (
                lambda values, cutoff: np.sum(values == cutoff)
            ),
            "Those are the values that pass. Return how many of them there are.": (
                lambda values, cutoff: values[values >= cutoff]
            ),
        },
        reconsider="Which values should count, and what does each one add to the total?",
        hints=["First make a mask: `values >= cutoff`.", "`np.sum` of a mask counts its `True`s."],
        solution="""
            def count_at_least(values, cutoff):
                return np.sum(values >= cutoff)
        """,
        why="The comparison makes a mask, and the sum counts each `True` as 1.",
    ),
    Choose(
        id="mean_of_a_mask",
        right="a",
        mistakes={
            "That is the share that is `False`. In a mean, each `True` counts as 1.": "b",
            "That is the sum of the mask. The mean divides it by the number of values.": "c",
        },
        hints=["Each `True` counts as 1, and each `False` as 0.", "Add them up, and divide by 8."],
        why="The mean of a mask is the share of it that is `True`: here 2 of 8.",
    ),
]
