"""Lesson 05."""

from random import Random
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.builds import Build
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect_auc
from ..checking.probes import Probes
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.inputs import Array
from .loans import LOANS
from .messages import my_filter
from .tomorrow import claim_for_tomorrow, try_claim


def _wins(spam: Array, real: Array, tie: float) -> float:
    return float(np.mean(np.where(spam[:, None] == real, tie, spam[:, None] > real)))


def _two_classes_of_scores(rng: Random, size: int) -> tuple[list[float], list[float]]:
    spam, real = draws.scores(rng, rng.randint(1, size)), draws.scores(rng, rng.randint(1, size))
    return spam, real


_WINS = "np.sum(np.sign(spam_scores[:, None] - real_scores) / 2 + 0.5)"


def auc_by_pairs(spam_scores: Array, real_scores: Array) -> Any:
    wins = 0.0
    for spam_score in spam_scores:
        for real_score in real_scores:
            if spam_score > real_score:
                wins += 1
            elif spam_score == real_score:
                wins += 0.5
    return wins / (len(spam_scores) * len(real_scores))


def rank_loans(train: Frame, test: Frame) -> tuple[Array, float]:
    from sklearn.metrics import RocCurveDisplay, roc_auc_score

    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    is_bad = test["outcome"] == "bad"
    risk = model.predict_proba(test[features])[:, 0]  # "bad" is first in model.classes_
    RocCurveDisplay.from_predictions(is_bad, risk)
    auc = roc_auc_score(is_bad, risk)
    return risk, auc


def _try_rank(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.scores, results.number)
    auc = expect_auc(probes, "auc")
    return (
        f"Your model's AUC is {auc:.3f}: it gives a bad loan more risk than a good loan in "
        f"{auc:.0%} of such pairs, with a tie as half.\n{probes.finding}"
    )


EXERCISES = [
    Choose(
        id="move_the_threshold",
        choices=[
            Choice("raise", "raise the threshold", also=["higher", "increase"]),
            Choice(
                "lower",
                "lower the threshold",
                fault="A lower threshold flags more of both classes, so more real messages would be "
                "lost.",
                also=["decrease"],
            ),
            Choice(
                "keep",
                "keep it at 0.5",
                fault="0.5 is only a default. It knows nothing of what each error costs your users.",
            ),
        ],
        hints=[
            "A real message in the spam folder is a false positive.",
            "Drag the slider each way, and watch FP.",
        ],
        why="A higher threshold flags less, so fewer real messages are lost. The price is more spam "
        "in the inbox, which these users will accept.",
    ),
    WriteFunction(
        solution=auc_by_pairs,
        ready_made=["roc_auc", "roc_auc_score", "auc", "auc_interval", "mannwhitneyu"],
        cases=[
            ([0.9], [0.2]),
            ([0.6], [0.6]),
            ([0.9, 0.4], [0.6, 0.1]),
            ([0.8, 0.5], [0.5, 0.7, 0.1]),
            ([0.1, 0.5, 0.3], [0.4, 0.7, 0.3, 0.9]),
        ],
        draw=_two_classes_of_scores,
        edges={"two scores are tied": lambda spam, real: np.isin(spam, real).any()},
        formulas=[
            f"{_WINS} / (len(spam_scores) * len(real_scores))",
            f"{_WINS} / (len(real_scores) * len(spam_scores))",
        ],
        mistakes=[
            Slip(
                "tie_as_loss",
                "That counts a tie as a loss. It counts as half a win.",
                lambda spam, real: _wins(spam, real, tie=0),
            ),
            Slip(
                "tie_as_win",
                "That counts a tie as a full win. It counts as half.",
                lambda spam, real: _wins(spam, real, tie=1),
            ),
            Slip(
                "wrong_class",
                "That is the share of pairs that the real message wins. Spam should have the higher "
                "score.",
                lambda spam, real: _wins(real, spam, tie=0.5),
            ),
            Slip(
                "fixed_divisor",
                "That divides by 16, but there are not always 16 pairs. Work their number out with "
                "`len`.",
                lambda spam, real: _wins(spam, real, tie=0.5) * len(spam) * len(real) / 16,
            ),
            Slip(
                "over_spam",
                "That divides by the number of spam messages. Divide by the number of pairs.",
                lambda s, r: _wins(s, r, tie=0.5) * len(r),
            ),
            Slip(
                "over_real",
                "That divides by the number of real messages. Divide by the number of pairs.",
                lambda s, r: _wins(s, r, tie=0.5) * len(s),
            ),
            Slip(
                "over_messages",
                "That divides by the number of messages. The number of pairs is a product, not a sum.",
                lambda s, r: _wins(s, r, tie=0.5) * len(s) * len(r) / (len(s) + len(r)),
            ),
            Slip(
                "paired_by_position",
                "That compares the scores only position by position. Every spam score must meet every "
                "real score.",
                lambda s, r: np.mean([(a > b) + (a == b) / 2 for a, b in zip(s, r, strict=False)]),
            ),
        ],
        reconsider="Every spam score meets every real score. What does each pair add, and how many "
        "pairs are there?",
        hints=[
            "Two loops, one inside the other, visit every pair. What does a win add? And a tie?",
            "A win adds 1. A tie is `spam_score == real_score`, and adds 0.5.",
            "Divide by the number of pairs, in round brackets: "
            "`(len(spam_scores) * len(real_scores))`.",
        ],
        why="AUC is the share of pairs that are in the right order. It needs no threshold.",
    ),
    Build(
        solution=claim_for_tomorrow,
        helpers=[my_filter],
        experiment=try_claim,
        hints=[
            "Your best evidence is how the filter does on the validation messages.",
            "`caught = np.sum(flagged & validation.is_spam)`. Divide it by the number flagged for one "
            "rate, and by the number of spam for the other.",
        ],
        why="Choose on one set, and test your claim once on another. Then others can trust your number.",
    ),
    Task(
        solution=rank_loans,
        returns="risk, auc",
        experiment=_try_rank,
        hints=[
            "`predict_proba` gives two columns. Which is the probability of a bad loan? Print "
            "`model.classes_`.",
            'With text labels, "bad" is column 0: `risk = model.predict_proba(test[features])[:, 0]`.',
            "Draw with `RocCurveDisplay.from_predictions(is_bad, risk)`, and measure with "
            "`roc_auc_score(is_bad, risk)`.",
        ],
        why="Guessing gives an AUC of 0.5. AUC judges the ranking, so it can show skill that "
        "`predict` hides: when bad loans are rare, few loans reach its threshold of 0.5.",
    ),
    Choose(
        id="what_the_auc_says",
        choices=[
            Choice("a", "it ranks better than guessing, so try a lower threshold"),
            Choice(
                "b",
                "about three in four of its warnings will be right",
                fault="That would be precision, which needs a threshold. When bad loans are rare, it "
                "can be far below the AUC.",
            ),
            Choice(
                "c",
                "it is now less accurate than the dummy's 95%",
                fault="An AUC is not an accuracy. The dummy gives every loan the same score, so its "
                "AUC is 0.5.",
            ),
        ],
        hints=["What AUC does guessing get?", "The AUC is about the order of the scores."],
        why="Bad loans tend to get higher scores than good ones, though few reach 0.5.",
    ),
]

WARM_UP = [
    Question(
        "A test has a specificity of 0.9. You give it to 1,000 healthy people. About how many "
        "false alarms do you expect?",
        Option(
            "About 100, or one healthy person in ten",
            "It leaves 0.9 of the healthy people alone, and flags the other 0.1.",
            True,
        ),
        Option(
            "About 900, or nine healthy people in ten",
            "Those are the true negatives: the healthy people who are left alone.",
        ),
        Option(
            "Cannot tell without knowing the prevalence",
            "Specificity is measured among healthy people alone, so you need no prevalence.",
        ),
        reread="04_spam_imbalance#One rate for each class",
    ),
]

QUIZ = [
    Question(
        "You raise the threshold. Which of these can never go up?",
        Option(
            "Recall", "A higher threshold only takes flags away, so no more spam is caught.", True
        ),
        Option("Accuracy", "It rises if you remove more false alarms than catches."),
        Option(
            "Precision",
            "It usually does go up, since the flags that remain have the highest scores.",
        ),
        reread="05_roc_threshold#Move the threshold",
    ),
    Question(
        "What is on the horizontal axis of an ROC curve?",
        Option(
            "The share of real messages that are flagged", "That is the false positive rate.", True
        ),
        Option(
            "The threshold that each point comes from",
            "Each threshold gives a point, but the threshold is on neither axis.",
        ),
        Option(
            "The share of real messages that are left alone",
            "That is specificity: 1 minus what is plotted.",
        ),
        reread="05_roc_threshold#Every threshold at once",
    ),
    Question(
        "A filter has an AUC of 0.9. What does that mean?",
        Option(
            "Of the messages that it flags, about nine in ten are really spam.",
            "That is precision, which needs a threshold.",
        ),
        Option(
            "In nine of ten pairs of a spam and a real message, the spam ranks higher.",
            "Take each pair of a spam and a real message. AUC is the share of those pairs that are in the "
            "right order, with a tie counting as half.",
            True,
        ),
        Option(
            "At its best threshold, it gets about nine in ten messages right.",
            "That is accuracy. Even at the best threshold, it need not equal the AUC.",
        ),
        reread="05_roc_threshold#The area under the curve",
    ),
]

GUESSES = [
    Guess(
        "perfect_threshold",
        "a low one, near 0.1",
        "a high one, somewhere near 0.9",
        "no threshold does that",
        right="no threshold does that",
    ),
    Guess("curve_direction", "straight upwards", "to the right", "downwards", right="to the right"),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="How sure should it be before it flags?",
    slider="the threshold",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
