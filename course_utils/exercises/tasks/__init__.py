"""The "Your turn" tasks, which the learner does in plain pandas and scikit-learn."""

from ..checker import Exercise

TASKS: list[Exercise] = []
