"""Lesson 09."""

from random import Random

import numpy as np

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question


def _intervals_and_truth(rng: Random, size: int) -> tuple[list[float], list[float], float]:
    ends = [draws.scores(rng, 2) for _ in range(size)]
    return [min(pair) for pair in ends], [max(pair) for pair in ends], draws.threshold(rng)


EXERCISES = [
    WriteFunction(
        id="coverage",
        right=lambda lows, highs, truth: np.mean((lows <= truth) & (truth <= highs)),
        cases=[
            ([0.7, 0.92], [0.95, 0.99], 0.9),
            ([0.6, 0.75, 0.5], [0.7, 0.9, 0.75], 0.75),
            ([0.1, 0.2, 0.6, 0.3, 0.1], [0.4, 0.7, 0.9, 0.8, 0.6], 0.5),
        ],
        draw=_intervals_and_truth,
        edges={
            "an end equals the truth": lambda lows, highs, truth: truth in lows or truth in highs
        },
        mistakes={
            "That gives 1 for every input, as if every interval covered the truth. An interval "
            "covers it only when both of its ends are on the right side.": (
                lambda lows, highs, truth: np.mean((lows <= truth) | (truth <= highs))
            ),
            'That leaves out an interval with an end equal to the truth, which counts too. "At '
            'most" is `<=`.': (
                lambda lows, highs, truth: np.mean((lows < truth) & (truth < highs))
            ),
        },
        reconsider="What must be true of the low end, and of the high end, for one interval to cover the truth?",
        hints=[
            "Make two masks: the low end is at most the truth, and the high end at least the truth.",
            "Join them with `&`, and take the mean.",
        ],
        solution="""
            def coverage(lows, highs, truth):
                return np.mean((lows <= truth) & (truth <= highs))
        """,
        why="Coverage describes the whole collection of intervals. Each one by itself is simply "
        "right or wrong.",
    ),
    GiveNumber(
        id="emails_needed",
        right=20_000,
        mistakes={
            "That is the spam that you need. How much mail holds that much spam?": 400,
            "That is 2% of 400. You need a total of which 400 is 2%.": 8,
            "That is the real email alone. Add the spam.": 19_600,
            "That is half of 400, so it is fewer emails than the spam that you need. As a share, 2% is 0.02.": 200,
            "At 2% spam, that many emails hold only 40 spam. You need 400.": 2000,
        },
        reconsider="The 400 spam emails are only a small part of the mail that you label. How small?",
        hints=["Only one email in 50 is spam.", "Divide 400 by 0.02."],
        working="400 / 0.02",
        why="Recall is measured on the spam alone, and it takes 50 emails to find each one.",
    ),
    Choose(
        id="promise_recall",
        right="c",
        mistakes={
            "The interval reaches far below 0.9. A filter with a recall of 0.8 catches 12 of 12 "
            "about one time in 15.": "a",
            "The 5,000 are nearly all real email, and they say nothing about recall.": "b",
        },
        hints=["How many emails is the recall measured on?", "Try `cu.wilson_interval(12, 12)`."],
        why="12 of 12 gives an interval of 0.76 to 1. The filter may be good enough, but "
        "this test cannot show it.",
    ),
]

QUIZ = [
    Question(
        'In "95% confidence interval", what happens 95% of the time?',
        Option(
            "The method gives an interval that holds the true value.",
            "Over many test sets, about 19 in 20 intervals do.",
            True,
        ),
        Option(
            "A new test set gives a result inside this same interval.",
            "A new result has luck of its own, so on average it falls outside more often.",
        ),
        Option(
            "The filter gives the right answer for a new email.",
            "The 95% describes the method, and has nothing to do with the filter's accuracy.",
        ),
    ),
    Question(
        "To make an interval half as wide, you need about:",
        Option(
            "ten times the cases",
            "That is more than you need. It leaves about a third of the width.",
        ),
        Option("twice the cases", "That narrows it by only about 30%."),
        Option(
            "four times the cases",
            "The width falls with the square root of the number of cases.",
            True,
        ),
    ),
    Question(
        "How does the bootstrap make a new test set?",
        Option(
            "It draws from your test emails, and allows repeats.",
            "It draws with replacement, so some emails come twice and some not at all.",
            True,
        ),
        Option(
            "It splits the data again, and trains a new model.",
            "The model stays fixed. Only the test emails vary.",
        ),
        Option(
            "It shuffles your test emails into a new order.",
            "The same emails in another order give the same result.",
        ),
    ),
    Question(
        "Your test mail is from 1999, and the interval is very narrow. What does it not allow for?",
        Option(
            "The luck of which emails were drawn", "That is the one thing that it does allow for."
        ),
        Option(
            "The ways in which mail has changed",
            "An interval assumes that new cases come from the same source.",
            True,
        ),
        Option(
            "The number of emails that were tested",
            "It does allow for that: more emails give a narrower interval.",
        ),
    ),
]

WARM_UP = [
    Question(
        "A forecast gives rain a probability of 0.9, and the day stays dry. What is the Brier "
        "score for that one day?",
        Option("0.01", "That would be the result if it had rained: 0.1 squared."),
        Option(
            "0.90",
            "That is the gap between the probability and what happened. It still has to be "
            "squared.",
        ),
        Option("0.81", "The label is 0, so the gap is 0.9, and 0.9 squared is 0.81.", True),
    ),
    Question(
        "Two detectors of faults have the same TP, FP and FN. The second was tested on more good "
        "parts, so its TN is much larger. Which has the higher F1?",
        Option(
            "Neither, as F1 does not use true negatives",
            "F1 is 2 TP / (2 TP + FP + FN), and those counts are the same.",
            True,
        ),
        Option(
            "The second, as it has more right answers",
            "Its accuracy is higher, but F1 does not count true negatives.",
        ),
        Option(
            "The first, as its positives are less rare",
            "That could matter only by changing TP, FP or FN, and those are the same.",
        ),
    ),
]
