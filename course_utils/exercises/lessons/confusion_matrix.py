"""Lesson 02."""

import numpy as np

from ...display.words import CELL_NAMES
from ...metrics.inputs import Array
from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question


def _cells(y_true: Array, y_pred: Array, order: str) -> tuple[int, ...]:
    code = {"tn": 0, "fp": 1, "fn": 2, "tp": 3}
    return tuple(int(np.sum(2 * y_true + y_pred == code[cell])) for cell in order.split())


EXERCISES = [
    Choose(
        id="name_the_outcome",
        right="false positive",
        short_forms={cell: name.removesuffix("s") for cell, name in CELL_NAMES.items()}
        | {"false alarm": "false positive", "type i error": "false positive"},
        mistakes={
            "The alarm did say positive. But `true` means that it was correct, and there was no "
            "fire.": "true positive",
            "The second word is what the alarm said, not what really happened. It said fire, which is "
            "positive.": "false negative",
            "There was no fire, but a true negative also needs a silent alarm.": "true negative",
        },
        hints=[
            "Begin with the second word. What did the alarm say: positive or negative?",
            "Now the first word. Was the alarm correct?",
        ],
        why="The alarm said positive, and that was false.",
    ),
    WriteFunction(
        id="count_outcomes",
        returns="tp, fp, fn, tn",
        right=lambda y_true, y_pred: _cells(y_true, y_pred, "tp fp fn tn"),
        cases=[
            ([1, 0, 0], [1, 1, 1]),
            ([1, 1, 0, 0], [0, 0, 0, 1]),
            ([1, 0, 0, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]),
        ],
        draw=lambda rng, size: (draws.labels(rng, size), draws.bits(rng, size)),
        mistakes={
            "FP and FN are swapped. A false positive is a real email (0) that was flagged (1).": (
                lambda y_true, y_pred: _cells(y_true, y_pred, "tp fn fp tn")
            ),
            "TP and TN are swapped. A true positive is spam (1) that was flagged (1). Return the "
            "counts in the order `tp, fp, fn, tn`.": (
                lambda y_true, y_pred: _cells(y_true, y_pred, "tn fp fn tp")
            ),
            "Those are the counts with 0 as the positive class. Here spam, which is 1, is positive.": (
                lambda y_true, y_pred: _cells(y_true, y_pred, "tn fn fp tp")
            ),
            "FN and TN are swapped. A false negative is spam (1) that was let through (0).": (
                lambda y_true, y_pred: _cells(y_true, y_pred, "tp fp tn fn")
            ),
            "That counts the emails that meet either condition. Each count needs both, as `&` gives.": (
                lambda t, p: [
                    np.sum((t == a) | (p == b)) for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)]
                ]
            ),
            "`~` means `not` only on masks, and these arrays hold 0s and 1s. Write `y_true == 0`.": (
                lambda t, p: [np.sum(cell) for cell in (t & p, ~t & p, t & ~p, ~t & ~p)]
            ),
        },
        reconsider="For each count, ask what the email really is, and what the filter said.",
        hints=[
            "Each count needs two conditions: one on the truth and one on the prediction.",
            "True positives are `np.sum((y_true == 1) & (y_pred == 1))`. Keep the inner round brackets.",
            "For false positives the truth is 0 and the prediction is 1.",
        ],
        solution="""
            def count_outcomes(y_true, y_pred):
                tp = np.sum((y_true == 1) & (y_pred == 1))
                fp = np.sum((y_true == 0) & (y_pred == 1))
                fn = np.sum((y_true == 1) & (y_pred == 0))
                tn = np.sum((y_true == 0) & (y_pred == 0))
                return tp, fp, fn, tn
        """,
        why="Each email meets exactly one pair of conditions, so the four counts add up to all of them.",
    ),
    GiveNumber(
        id="read_the_matrix",
        right=15,
        mistakes={
            "That is the top right box: real emails that were flagged. Look in the spam row.": 5,
            "That is the spam that was caught. You want the spam that was predicted real.": 30,
            "That is both kinds of error together. Only one of them is spam.": 20,
            "That is all the spam, caught or not.": 45,
            "That is the whole inbox, real emails included.": 165,
            "Those are the real emails in the inbox. Look in the spam row.": 150,
            "That is everything that was flagged. The inbox gets what was predicted real.": 35,
        },
        reconsider="Which row holds the spam, and which column holds what went to the inbox?",
        hints=[
            "Rows say what an email is. Columns say what the filter predicted.",
            "Spam in the inbox is actual spam (second row) that was predicted real (first column).",
        ],
        working="15",
        why="The bottom left box holds actual spam that was predicted real: the false negatives.",
    ),
    Choose(
        id="choose_by_harm",
        right="a",
        mistakes={
            "Filter B lets less spam through, but it hides far more real email, and that is the "
            "error that this client cannot afford.": "b",
            "Their accuracy is the same, but their errors are of different kinds, and this client "
            "cares much more about one kind.": "either",
        },
        hints=[
            "Is a lost order a false positive or a false negative?",
            "An order is a real email. Compare the two filters' FP.",
        ],
        why="A lost order is a false positive, and filter A makes far fewer of those. It is the "
        "better of the two, though still not a good filter.",
    ),
]

QUIZ = [
    Question(
        'In "true negative", what does "true" tell you?',
        Option(
            "The email really was spam.",
            'A true negative is not spam. Here "true" does not name a class.',
        ),
        Option("The prediction was correct.", "The filter said negative, and it was right.", True),
        Option("The filter was confident.", "The four outcomes record nothing about confidence."),
    ),
    Question(
        "Disease is the positive class. A test tells a sick patient that all is well. This is a:",
        Option(
            "false negative, or Type I error",
            "It is a false negative, but Type I is the name for a false positive.",
        ),
        Option("false positive, or Type I error", "That would be an alarm for a healthy patient."),
        Option(
            "false negative, or Type II error", "The test said negative, and that was false.", True
        ),
    ),
    Question(
        "TN is 50, FP is 10, FN is 5 and TP is 35. What is the accuracy?",
        Option(
            "0.35", "That counts only the true positives. True negatives are right answers too."
        ),
        Option("0.85", "The diagonal holds 50 + 35 right answers, out of 100.", True),
        Option("0.15", "That is the share of errors, 10 + 5 out of 100."),
    ),
    Question(
        "Real emails that were flagged are false positives. If you make real email the positive "
        "class, what are those same emails called?",
        Option("False negatives", "They are the same errors, under the other name.", True),
        Option("True positives", "A new name for a class cannot make a wrong answer right."),
        Option("False positives", "They were predicted spam, which is now the negative class."),
    ),
    Question(
        "Mail goes into three folders: work, personal and spam. Each in turn can be the positive "
        "class. A work email is filed as personal. That one error is:",
        Option(
            "a false negative for work, and a false positive for personal",
            "Work missed one of its own, and personal gained one that does not belong.",
            True,
        ),
        Option(
            "a false positive for work, and a false negative for personal",
            "It is the other way round. The email was not predicted work, so for work it is a "
            "miss.",
        ),
        Option(
            "a false negative for work, and a false positive for both others",
            "For spam it is a true negative: it is not spam, and was not called spam.",
        ),
    ),
]

WARM_UP = [
    Question(
        "A model that names plants is right on 180 of 200 test photographs. You split the data "
        "with another seed, train again, and get 176 of 200. What is the likeliest reason?",
        Option(
            "The first seed is a better one to use.",
            "A seed only decides the shuffle. It does not make the method better or worse.",
        ),
        Option(
            "Other photographs fell in the test set.",
            "Each split brings its own luck. A change of 4 in 200 is ordinary.",
            True,
        ),
        Option(
            "The model overfits when trained twice.",
            "`.fit` starts from nothing each time, so the first training has no effect.",
        ),
    ),
    Question(
        "With `ages = np.array([12, 30, 45, 70])`, what is `np.sum((ages > 18) & (ages < 65))`?",
        Option("75", "That is 30 + 45. The sum is of the mask, in which each `True` counts as 1."),
        Option("4", "All four ages meet at least one condition, but `&` asks for both."),
        Option("2", "Both conditions hold for 30 and for 45, and each `True` counts as 1.", True),
    ),
]
