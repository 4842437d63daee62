"""Lesson 00."""

from random import Random
from typing import Any

import numpy as np

from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.quizzes import Guess
from ..metrics.inputs import Array


def _values_and_cutoff(rng: Random, size: int) -> tuple[list[float], float]:
    pool = rng.choice([[*range(10)], [*range(-4, 5)], [0.5, 1.0, 1.5, 2.25, 2.5, 40.0]])
    return rng.choices(pool, k=size - 1), rng.choice(pool)


def count_at_least(values: Array, cutoff: float) -> Any:
    return np.sum(values >= cutoff)


EXERCISES = [
    WriteFunction(
        solution=count_at_least,
        cases=[([5, 1, 4], 2), ([3, 3, 0], 3), ([1, 2, 0, 1], 6), ([0, 7, 2, 4, 9, 4], 4)],
        draw=_values_and_cutoff,
        edges={"a value equals the cutoff": lambda values, cutoff: cutoff in values},
        mistakes=[
            Slip(
                "equal_left_out",
                'That leaves out a value equal to the cutoff, which counts too. "At or above" is '
                "`>=`.",
                lambda values, cutoff: np.sum(values > cutoff),
            ),
            Slip(
                "sum_of_values",
                "That is the sum of the values that pass. Add up the mask, in which each `True` is 1.",
                lambda values, cutoff: np.sum(values[values >= cutoff]),
            ),
            Slip(
                "counts_below",
                "That counts the values below the cutoff. Count those at or above it.",
                lambda values, cutoff: np.sum(values < cutoff),
            ),
            Slip(
                "counts_at_or_below",
                "That counts the values at or below the cutoff. Count those at or above it.",
                lambda values, cutoff: np.sum(values <= cutoff),
            ),
            Slip(
                "counts_equal",
                "That counts only the values that equal the cutoff. Those above it count too.",
                lambda values, cutoff: np.sum(values == cutoff),
            ),
            Slip(
                "values_for_count",
                "Those are the values that pass. Return how many of them there are.",
                lambda values, cutoff: values[values >= cutoff],
            ),
        ],
        reconsider="Which values should count, and what does each one add to the total?",
        hints=["First make a mask: `values >= cutoff`.", "`np.sum` of a mask counts its `True`s."],
        why="The comparison makes a mask, and the sum counts each `True` as 1.",
    ),
    Choose(
        id="mean_of_a_mask",
        choices=[
            Choice("a", "0.25"),
            Choice(
                "b",
                "0.75",
                fault="That is the share that is `False`. In a mean, each `True` counts as 1.",
            ),
            Choice(
                "c",
                "2.00",
                fault="That is the sum of the mask. The mean divides it by the number of values.",
            ),
        ],
        hints=["Each `True` counts as 1, and each `False` as 0.", "Add them up, and divide by 8."],
        why="The mean of a mask is the share of it that is `True`: here 2 of 8.",
    ),
]

GUESSES = [
    Guess(
        "loud_not_spam",
        "only the third",
        "only the fourth",
        "the second and the sixth",
        right="only the fourth",
    ),
]

LESSON = Lesson(
    question="How does a lesson work, and what is a mask?",
    slider="a cutoff",
    exercises=EXERCISES,
    guesses=GUESSES,
)
