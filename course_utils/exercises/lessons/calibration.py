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
            "That is the mean of the gaps, in which opposite signs cancel. Square each whole gap first, in round brackets.": (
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
            "That is the threshold for the spam, where a false alarm costs 10 times a miss. The bank has other costs.": 10
            / 11,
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
        Option(
            "About 140 of them are spam.", "That is what calibrated means: about 70% of them.", True
        ),
        Option(
            "Cannot tell without a threshold.",
            "A threshold decides what is flagged. Calibration alone tells you to expect 70% spam.",
        ),
        Option(
            "Nearly all 200 of them are spam.",
            "Then 0.7 would have been too low, and the filter would not be calibrated.",
        ),
    ),
    Question(
        "A model has an AUC of 0.99. What does that say about its calibration?",
        Option(
            "Its probabilities are probably about right.",
            "Divide its scores by 10: the AUC stays, and the probabilities are ruined.",
        ),
        Option(
            "Its probabilities are likely to be too sure.",
            "They could be too unsure instead. Scores that all lie between 0.4 and 0.6 can have "
            "that AUC.",
        ),
        Option(
            "Cannot tell whether its probabilities are right.",
            "AUC sees only the order of the scores, not their size.",
            True,
        ),
    ),
    Question(
        "39% of mail is spam, and a model gives every email 0.39. That model is:",
        Option(
            "calibrated, but of no use for sorting mail",
            "Its one claim is true, but it tells no email from another.",
            True,
        ),
        Option(
            "not calibrated, as each email is spam or not",
            "Calibration is about groups. Of the emails that it gives 0.39, 39% are spam.",
        ),
        Option(
            "calibrated, and so it has a good Brier score",
            "Its Brier score is 0.24, only the baseline. A model that also ranks well does far "
            "better.",
        ),
    ),
    Question(
        "A filter calibrated on 39% spam moves to an inbox with 2%. Its probabilities are now:",
        Option(
            "too high, as it expects more spam",
            "At each score there is now less spam for each real email.",
            True,
        ),
        Option(
            "still right, as it has not changed",
            "The filter is the same, but a smaller share of the emails at each score is now spam.",
        ),
        Option(
            "too low, as it meets less spam",
            "They would be too low if spam had become more common.",
        ),
    ),
]

WARM_UP = [
    Question(
        "A model sorts letters by language. In its confusion matrix, the row for French adds up "
        "to 50 and the column for French to 80. They cross at a count of 40. What is the recall "
        "for French?",
        Option(
            "0.80, which is 40 divided by the row",
            "The row holds the 50 letters that really are French, and 40 of them were found.",
            True,
        ),
        Option(
            "0.50, which is 40 divided by the column",
            "That is the precision. The column holds the letters that were called French.",
        ),
        Option(
            "Cannot tell without the other rows",
            "Recall needs only the class's own row: 40 found, of 50.",
        ),
    ),
    Question(
        "A test set has 30 frauds and 170 honest payments. A model flags 50 of the payments. "
        "What is the prevalence of fraud?",
        Option(
            "0.25", "That is the share flagged, 50 of 200. Prevalence does not depend on the model."
        ),
        Option("0.15", "It is the share of all cases that are positive: 30 of 200.", True),
        Option(
            "0.18", "That is about 30/170. Divide by all 200 payments, not only by the honest ones."
        ),
    ),
]
