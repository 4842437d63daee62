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
            "The second number counts the emails that both got wrong. It should count those that "
            "B got right and A got wrong.": (
                lambda y, a, b: (np.sum((a == y) & (b != y)), np.sum((a != y) & (b != y)))
            ),
            "The first number counts the emails that both got wrong. It should count those that "
            "A got right and B got wrong.": (
                lambda y, a, b: (np.sum((a != y) & (b != y)), np.sum((a != y) & (b == y)))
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
            "That is 4 of the 16 ways that four coins can fall. Fewer than that are 4 to 0.": 0.25,
            "That is the usual line for calling a result significant. The p-value is worked out from the four tosses.": 0.05,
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
        Option(
            "Once, by one of the five models",
            "It is tested in one round, and trained on in the other four.",
            True,
        ),
        Option(
            "Five times, once by each model",
            "There are five models, but each is tested on a different fold.",
        ),
        Option(
            "Cannot tell before the shuffle",
            "The shuffle decides which fold it is in. It is always in exactly one.",
        ),
    ),
    Question(
        "Why is the range of the folds' accuracies not a 95% interval?",
        Option(
            "Five folds are too few, and it needs at least 20.",
            "No number of folds makes it one. With more folds, the range tends to get wider.",
        ),
        Option(
            "Each fold is tested by a model that trained on it.",
            "Each model is tested on the one fold that it did not train on.",
        ),
        Option(
            "It describes single folds, not their mean.",
            "It even tends to widen as you use more folds, though you know no less about the mean.",
            True,
        ),
    ),
    Question(
        "Which emails does McNemar's test use?",
        Option(
            "Those that at least one filter gets wrong",
            "That includes the emails that both get wrong, which favour neither.",
        ),
        Option(
            "Those that just one filter gets right",
            "Only those can favour one filter over the other.",
            True,
        ),
        Option(
            "Those that at least one filter flags",
            "An email that both flag favours neither: both are right, or both are wrong.",
        ),
    ),
    Question(
        "McNemar's test gives a p-value of 0.01. What does that mean?",
        Option(
            "Given a result like this, there is a 1% chance that the filters are equal.",
            "The p-value assumes that they are equal, so it cannot give the chance of that.",
        ),
        Option(
            "Equal filters would give a result at least this uneven 1% of the time.",
            "It measures how surprising the result would be if the filters were equally accurate.",
            True,
        ),
        Option(
            "The gap between the filters is very likely to be large enough to matter.",
            "With enough emails, a tiny gap gets a tiny p-value.",
        ),
    ),
]

WARM_UP = [
    Question(
        "A customer needs an accuracy of at least 0.80. On a fair test, your model gets 0.88, "
        "with a 95% interval of 0.84 to 0.91. Is that good evidence that it is accurate enough?",
        Option(
            "Cannot tell, as the true accuracy is unknown.",
            "It is always unknown. But every value in the interval is above 0.80.",
        ),
        Option(
            "Yes, as the whole interval lies above 0.80.",
            "Even the low end, 0.84, is more than the customer needs.",
            True,
        ),
        Option(
            "No, as 0.80 is not inside the interval.",
            "0.80 lies below the interval, so the model appears to be better than is needed.",
        ),
    ),
    Question(
        "Two models read the same 100 X-rays, and each has an accuracy of 0.90. What must be true?",
        Option(
            "They miss the same number of sick patients.",
            "One may make mostly false negatives, and the other mostly false positives.",
        ),
        Option(
            "They are wrong about the same ten X-rays.",
            "Accuracy counts the errors. It does not say which cases they are.",
        ),
        Option(
            "They make the same total number of errors.",
            "Each makes 10 errors, though they need not be of the same kind.",
            True,
        ),
    ),
]
