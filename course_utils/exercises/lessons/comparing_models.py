"""Lesson 10."""

import numpy as np

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question

EXERCISES = [
    WriteFunction(
        id="disagreements",
        returns="only_a, only_b",
        right=lambda y_true, pred_a, pred_b: (
            np.sum((pred_a == y_true) & (pred_b != y_true)),
            np.sum((pred_a != y_true) & (pred_b == y_true)),
        ),
        cases=[
            ([1, 0, 1], [1, 0, 1], [0, 1, 1]),
            ([1, 0, 0, 1, 0, 1], [1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 0, 0]),
        ],
        draw=lambda rng, size: (
            draws.labels(rng, size),
            draws.bits(rng, size),
            draws.bits(rng, size),
        ),
        mistakes={
            "Those are all the emails that each got right. Leave out those that both got right.": (
                lambda y, a, b: (np.sum(a == y), np.sum(b == y))
            ),
            "The two are swapped. First come the emails that A gets right and B gets wrong.": (
                lambda y, a, b: (np.sum((a != y) & (b == y)), np.sum((a == y) & (b != y)))
            ),
            "Those are all the emails that each got wrong. Count those that one got right and "
            "the other wrong.": (lambda y, a, b: (np.sum(a != y), np.sum(b != y))),
            "Those are the emails that only one filter flagged. Compare each prediction with the truth.": (
                lambda y, a, b: (np.sum(a > b), np.sum(b > a))
            ),
        },
        reconsider="Each count needs two conditions: one filter is right, and the other is wrong.",
        hints=[
            "Begin with two masks, such as `a_right = pred_a == y_true`.",
            "Only A is right where `a_right & ~b_right`.",
        ],
        solution="""
            def disagreements(y_true, pred_a, pred_b):
                a_right, b_right = pred_a == y_true, pred_b == y_true
                return np.sum(a_right & ~b_right), np.sum(b_right & ~a_right)
        """,
        why="These two counts hold all the evidence about which filter is more accurate.",
    ),
    GiveNumber(
        id="four_tosses",
        right=0.125,
        tolerance=0.006,
        mistakes={
            "That is the chance that A wins all four. B winning all four is just as uneven.": 0.0625,
            "That is the chance that two coins land the same way. There are four.": 0.5,
            "That is the chance that three coins land the same way. Four coins can fall in 16 ways.": 0.25,
        },
        reconsider="In how many ways can four coins fall, and in how many of those do they all agree?",
        hints=[
            "List the ways that four tosses can fall: HHHH, HHHT and so on. There are 16.",
            "Two of those ways are 4 to 0.",
        ],
        working="2 / 16",
        why="Equal filters would split 4 to 0 one time in eight, so four wins prove little.",
    ),
    Choose(
        id="read_a_p_value",
        right="c",
        mistakes={
            "A split of 9 to 5 is quite ordinary for a fair coin, so luck could explain it.": "a",
            "A large p-value is no proof of equality. With 14 disagreements, a real gap could "
            "easily hide.": "b",
        },
        hints=["Would 9 heads in 14 tosses surprise you?", "Would they prove the coin fair?"],
        why="The test has found no clear difference, and has not ruled one out. Gather more "
        "emails, or choose for other reasons, such as speed.",
    ),
]

QUIZ = [
    Question(
        "In five-fold cross-validation, how often is each email tested?",
        Option("Once", "It is tested in one round, and trained on in the other four.", True),
        Option("Five times", "There are five models, but each is tested on a different fold."),
        Option(
            "It depends on the shuffle",
            "The shuffle decides which fold it is in. It is in exactly one.",
        ),
    ),
    Question(
        "Why is the range of the fold scores not a 95% interval?",
        Option("It is one, if you use 20 folds.", "No number of folds makes it one."),
        Option(
            "The folds are too accurate.",
            "The level of an interval has nothing to do with accuracy.",
        ),
        Option(
            "It describes single small folds, and was never built to cover 95%.",
            "It even widens as you use more folds.",
            True,
        ),
    ),
    Question(
        "Which emails does McNemar's test use?",
        Option("The spam", "It uses emails of both classes."),
        Option("Those that just one filter gets right", "Only those can favour one filter.", True),
        Option("All of them", "Those that both filters get right, or both wrong, favour neither."),
    ),
    Question(
        "McNemar's test gives a p-value of 0.01. What does that mean?",
        Option(
            "There is a 1% chance that the filters are equal.",
            "The p-value assumes that they are equal. It cannot give the chance of that.",
        ),
        Option(
            "Equal filters would give so lopsided a result 1% of the time.",
            "It measures how surprising the result would be.",
            True,
        ),
        Option(
            "The gap is large enough to matter.",
            "With enough emails, a tiny gap gets a tiny p-value.",
        ),
    ),
]
