"""Lesson 08."""

import numpy as np

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question

EXERCISES = [
    WriteFunction(
        id="brier",
        right=lambda y_true, probabilities: np.mean((probabilities - y_true) ** 2),
        cases=[
            ([1, 0], [0.8, 0.4]),
            ([0, 1, 1], [0.9, 1.0, 0.3]),
            ([1, 0, 0, 0], [0.65, 0.0, 0.1, 0.35]),
        ],
        draw=lambda rng, size: (draws.labels(rng, size), draws.scores(rng, size)),
        formulas=[
            "np.mean((probabilities - y_true) ** 2)",
            "np.mean((y_true - probabilities) ** 2)",
        ],
        mistakes={
            "That is the mean size of the gaps. Square each gap first.": (
                lambda y, p: np.mean(np.abs(p - y))
            ),
            "That is the square of the mean gap, in which opposite signs cancel. Square first.": (
                lambda y, p: np.mean(p - y) ** 2
            ),
            "That is the mean of the gaps, in which opposite signs cancel. Square each gap first.": (
                lambda y, p: np.mean(p - y)
            ),
            "Those gaps are not squared, so opposite signs cancel. Square each gap first.": (
                lambda y, p: np.mean(y - p)
            ),
            "That is twice the mean gap. Each gap must be squared, which is written `** 2`.": (
                lambda y, p: np.mean((p - y) * 2)
            ),
            "That is the square root of the Brier score. No root is needed.": (
                lambda y, p: np.sqrt(np.mean((p - y) ** 2))
            ),
        },
        reconsider="There are three steps: the gap, the square and the mean. Check each one, and their order.",
        hints=[
            "The gaps are `probabilities - y_true`.",
            "Square with `** 2`, and then take the mean.",
        ],
        solution="""
            def brier(y_true, probabilities):
                return np.mean((probabilities - y_true) ** 2)
        """,
        why="Squaring makes every gap count, and a large gap count far more than a small one.",
    ),
    Choose(
        id="what_to_repair",
        right="b",
        mistakes={
            "A threshold changes the decisions, but not the percentages that the doctors read.": "a",
            "AUC judges only the order. It would be the same if every risk were halved.": "c",
        },
        hints=[
            "Is the order of the patients wrong, or the numbers on them?",
            "Patients who are told 80% should fall ill about 80% of the time.",
        ],
        why="The ranking is good and the numbers are not, and that is what recalibration repairs.",
    ),
    GiveNumber(
        id="threshold_from_costs",
        right=0.2,
        tolerance=0.001,
        mistakes={
            "That is for a false alarm that costs 4 times a miss. Here the miss costs more.": 0.8,
            "That is the cost of a false alarm divided by the cost of a miss. Divide by the sum of the two costs.": 0.25,
            "0.5 is right only when the two errors cost the same.": 0.5,
        },
        reconsider="At the threshold, flagging and not flagging cost the same on average. Which error costs more here?",
        hints=[
            "Take a false positive's cost as 1, and a false negative's as 4.",
            "The FP cost goes on top.",
        ],
        working="1 / (1 + 4)",
        why="At a probability of 0.2, flagging and not flagging both cost 0.8 on average. Above "
        "that, flagging is cheaper.",
    ),
]

QUIZ = [
    Question(
        "A calibrated filter gives 200 emails a probability of 0.7. What do you expect?",
        Option("About 140 are spam.", "That is what calibrated means: 70% of them.", True),
        Option("About 100 are spam.", "Then 0.7 would have been overconfident."),
        Option("All 200 are spam.", "Then 0.7 would have been too timid."),
    ),
    Question(
        "A model has an AUC of 0.99. What does that say about its calibration?",
        Option(
            "It is well calibrated.",
            "Divide its scores by 10: the AUC stays, and the probabilities are ruined.",
        ),
        Option("It is overconfident.", "It might as easily be timid."),
        Option("Nothing.", "AUC sees only the order of the scores.", True),
    ),
    Question(
        "39% of mail is spam, and a model gives every email 0.39. That model is:",
        Option(
            "calibrated, but useless for sorting",
            "Its one claim is true, but it tells no email from another.",
            True,
        ),
        Option("badly calibrated", "Of the emails that it gives 0.39, 39% are spam."),
        Option(
            "as good as any calibrated model",
            "A model that also ranks well has a far lower Brier score.",
        ),
    ),
    Question(
        "A filter calibrated on 39% spam moves to an inbox with 2%. Its probabilities are now:",
        Option("too high", "It still expects spam to be common.", True),
        Option("still right", "At each score, there is now less spam for each real email."),
        Option("too low", "That would happen if spam became more common."),
    ),
]
