"""Lesson 06. Only learners' older copies use `meet_the_floor`."""

import numpy as np

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question

EXERCISES = [
    GiveNumber(
        id="average_precision_by_hand",
        right=0.75,
        tolerance=0.001,
        mistakes={
            "That is the mean precision over all four emails. Take the precision only at each spam.": (
                1 + 1 / 2 + 1 / 3 + 2 / 4
            )
            / 4,
            "That is the precision once all four are flagged, or the share that are spam. Take "
            "the precision at each spam.": 0.5,
            "That is the sum of the two precisions. Divide by the number of spam emails.": 1.5,
            "That is the mean of 1 and 1/4. When the second spam is caught, the first is still "
            "flagged, so both count as right flags.": (1 + 1 / 4) / 2,
            "That is the sum of the two precisions, divided by 4. There is one precision for each "
            "spam, so divide by the number of spam emails.": (1 + 2 / 4) / 4,
        },
        reconsider="At which emails is the precision taken, and how many have been flagged by then?",
        hints=[
            "Flag down to the first spam. What is the precision? Then flag down to the second.",
            "The two precisions are 1/1 and 2/4.",
        ],
        working="(1 / 1 + 2 / 4) / 2",
        why="The first spam is caught at a precision of 1, and the second at 2/4.",
    ),
    WriteFunction(
        id="total_cost",
        right=lambda y_true, scores, threshold, fp_cost, fn_cost: (
            fp_cost * np.sum((scores >= threshold) & (y_true == 0))
            + fn_cost * np.sum((scores < threshold) & (y_true == 1))
        ),
        cases=[
            ([0, 1], [0.8, 0.9], 0.5, 10, 1),
            ([0, 1, 1], [0.5, 0.5, 0.1], 0.5, 5, 2),
            ([0, 0, 1, 1, 1], [0.8, 0.1, 0.2, 0.6, 0.9], 0.7, 3, 7),
        ],
        draw=lambda rng, size: (
            draws.labels(rng, size),
            draws.scores(rng, size),
            draws.threshold(rng),
            *rng.choices([0.5, 1, 2, 2.5, 3, 7, 10, 50], k=2),
        ),
        edges={"a score equals the threshold": lambda y, s, t, *_: t in s},
        mistakes={
            "The costs are swapped. A false positive is a real email (0) that is flagged.": (
                lambda y, s, t, fp, fn: fn * np.sum(s[y == 0] >= t) + fp * np.sum(s[y == 1] < t)
            ),
            "That is the number of errors. Multiply each kind by its cost.": (
                lambda y, s, t, fp, fn: np.sum((s >= t) != y)
            ),
            'That does not flag a score equal to the threshold. "At or above" is `>=`.': (
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 0] > t) + fn * np.sum(s[y == 1] <= t)
            ),
            "That charges for the catches in place of the false alarms. A right answer costs nothing.": (
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 1] >= t) + fn * np.sum(s[y == 1] < t)
            ),
            "That charges for the real email that is left alone, in place of the misses. A right "
            "answer costs nothing.": lambda y, s, t, fp, fn: (
                fp * np.sum(s[y == 0] >= t) + fn * np.sum(s[y == 0] < t)
            ),
            "That is the cost of exactly one error of each kind. Multiply each price by the number "
            "of errors of its kind.": lambda y, s, t, fp, fn: fp + fn,
            "That is the product of the two kinds of cost. The total is their sum.": (
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 0] >= t) * fn * np.sum(s[y == 1] < t)
            ),
        },
        reconsider="Which two of the four outcomes cost something, and which price goes with each?",
        hints=[
            "`cu.counts_at(y_true, scores, threshold)` gives `.fp` and `.fn`.",
            "Multiply each of those by its cost, and add.",
        ],
        solution="""
            def total_cost(y_true, scores, threshold, fp_cost, fn_cost):
                counts = cu.counts_at(y_true, scores, threshold)
                return fp_cost * counts.fp + fn_cost * counts.fn
        """,
        why="Each error is charged at its own price, and right answers are free.",
    ),
    Choose(
        id="meet_the_floor",
        right="b",
        mistakes={
            "A has the best recall, but its precision is below the floor.": "a",
            "C is below the floor. Precision can fall as the threshold rises.": "c",
            "D meets the floor, but it gives up more recall than it needs to.": "d",
        },
        hints=["First remove those below 0.95.", "Of the rest, take the highest recall."],
        why="B and D meet the floor, and B catches more. A floor is a condition to meet, not a "
        "number to push higher.",
    ),
    Choose(
        id="after_the_test",
        right="a",
        mistakes={
            "Then the test set has chosen the threshold, so that cost is too good to expect on new mail.": "b",
            "That cost was measured on the emails that chose the threshold, so it is too good as well.": "c",
        },
        hints=[
            "Which emails played no part in choosing the threshold?",
            "A cost is honest only on emails that did not help to choose.",
        ],
        why="Only 26 was measured on emails that did not help to choose. If you do change the threshold, you "
        "need fresh emails to judge the change.",
    ),
]

QUIZ = [
    Question(
        "Spam becomes ten times rarer, and each class stays as it was. Which number falls?",
        Option(
            "The average precision",
            "Precision falls with prevalence, so its average does too.",
            True,
        ),
        Option(
            "The area under the ROC curve", "Both axes of the ROC curve are rates within one class."
        ),
        Option(
            "Neither of those two",
            "The ranking is as good as before, but more of the flags are wrong.",
        ),
    ),
    Question(
        "On a large test set with 2% spam, what average precision do random scores get?",
        Option("About 0.02", "Whatever you flag at random, about 2% of it is spam.", True),
        Option("About 0.98", "That is the accuracy of never flagging."),
        Option("About 0.50", "That is their AUC. The baseline for precision is the prevalence."),
    ),
    Question(
        "False positives become more costly. Where does the cheapest threshold go?",
        Option(
            "Cannot tell which way",
            "How far it moves depends on the data, but the direction does not. It never goes down.",
        ),
        Option("Down, or it stays", "Going down flags more, and makes more of the costly error."),
        Option("Up, or it stays", "Flagging less avoids the error that now costs more.", True),
    ),
    Question(
        "What is the validation set for?",
        Option(
            "Giving the result that you report",
            "You made choices on it, so its result is likely to look too good.",
        ),
        Option(
            "Making choices, such as the threshold",
            "The test set then stays unused until you report.",
            True,
        ),
        Option(
            "Giving the model more to learn from",
            "That is the training set's job. The model must not have seen these emails.",
        ),
    ),
]

WARM_UP = [
    Question(
        "A model gives two frauds the scores 0.9 and 0.4, and two honest payments the scores 0.6 "
        "and 0.2. Fraud is positive. What is the AUC?",
        Option(
            "0.50, from two pairs of the four",
            "The 0.9 beats both honest payments, and the 0.4 beats one. That makes three pairs.",
        ),
        Option(
            "0.75, from three pairs of the four",
            "The fraud has the higher score in every pair except 0.4 against 0.6.",
            True,
        ),
        Option(
            "Cannot tell without a threshold",
            "AUC needs no threshold. It counts the pairs that are in the right order.",
        ),
    ),
    Question(
        "An inspector flags 8 parts, and 6 of them are cracked. Then she flags 2 more, and "
        "neither is cracked. What do those 2 flags change?",
        Option(
            "Precision falls, and recall stays.",
            "Precision goes from 6/8 to 6/10. She has found the same cracks as before.",
            True,
        ),
        Option(
            "Recall falls, and precision stays.",
            "Recall looks only at cracked parts, and these two are not cracked.",
        ),
        Option(
            "Precision falls, and recall rises.", "Recall rises only when a new flag finds a crack."
        ),
    ),
]
