"""Lesson 05."""

from random import Random
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect_auc
from ..checking.probes import Probes
from ..checking.quizzes import Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.counts import tally
from ..metrics.inputs import Array, Mask
from .loans import LOANS


def _rates(y_true: Array, flagged: Mask, *metrics: str) -> tuple[float, ...]:
    counts = tally(y_true == 1, flagged)
    return tuple(getattr(counts, metric) for metric in metrics)


def _wins(spam: Array, real: Array, tie: float) -> float:
    return float(np.mean(np.where(spam[:, None] == real, tie, spam[:, None] > real)))


def _two_classes_of_scores(rng: Random, size: int) -> tuple[list[float], list[float]]:
    spam, real = draws.scores(rng, rng.randint(1, size)), draws.scores(rng, rng.randint(1, size))
    return spam, real


_WINS = "np.sum(np.sign(spam_scores[:, None] - real_scores) / 2 + 0.5)"


def roc_point(y_true: Array, scores: Array, threshold: float) -> Any:
    flagged = scores >= threshold
    fpr = np.mean(flagged[y_true == 0])
    tpr = np.mean(flagged[y_true == 1])
    return fpr, tpr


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
                fault="A lower threshold flags more email of both classes, so more real email would be "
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
            "Real email in the spam folder is a false positive.",
            "Drag the slider each way, and watch FP.",
        ],
        why="A higher threshold flags less, so fewer real emails are lost. The price is more spam "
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
                "That is the share of pairs that the real email wins. Spam should have the higher "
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
                "That divides by the number of spam emails. Divide by the number of pairs.",
                lambda s, r: _wins(s, r, tie=0.5) * len(r),
            ),
            Slip(
                "over_real",
                "That divides by the number of real emails. Divide by the number of pairs.",
                lambda s, r: _wins(s, r, tie=0.5) * len(s),
            ),
            Slip(
                "over_emails",
                "That divides by the number of emails. The number of pairs is a product, not a sum.",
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
    WriteFunction(
        solution=roc_point,
        ready_made=["false_positive_rate", "recall", "recall_score", "specificity", "roc_curve"],
        returns="fpr, tpr",
        cases=[
            ([1, 0, 0], [0.9, 0.7, 0.2], 0.5),
            ([1, 1, 0, 0, 0], [0.8, 0.25, 0.25, 0.6, 0.1], 0.25),
            ([1, 1, 1, 0, 0, 0, 0], [0.9, 0.8, 0.3, 0.75, 0.6, 0.2, 0.1], 0.7),
        ],
        draw=lambda rng, size: (
            draws.labels(rng, size),
            draws.scores(rng, size),
            draws.threshold(rng),
        ),
        edges={"a score equals the threshold": lambda y, s, t, *_: t in s},
        mistakes=[
            Slip(
                "rates_swapped",
                "The two are swapped. The false positive rate comes first, as x comes before y.",
                lambda y, s, t: _rates(y, s >= t, "recall", "false_positive_rate"),
            ),
            Slip(
                "specificity_for_fpr",
                "Your first number is the specificity. ROC uses the share of real email that is "
                "flagged.",
                lambda y, s, t: _rates(y, s >= t, "specificity", "recall"),
            ),
            Slip(
                "equal_left_out",
                'That does not flag a score equal to the threshold. "At or above" is `>=`.',
                lambda y, s, t: _rates(y, s > t, "false_positive_rate", "recall"),
            ),
            Slip(
                "labels_as_positions",
                "`y_true` holds 0s and 1s, so in square brackets it picks positions. Make a mask of "
                "it first: `y_true == 1`.",
                lambda y, s, t: (np.mean((s >= t)[~y]), np.mean((s >= t)[y])),
            ),
            Slip(
                "over_all_cases",
                "That divides by all the emails. Each rate divides by the size of its own class.",
                lambda y, s, t: (np.mean((s >= t) & (y == 0)), np.mean((s >= t) & (y == 1))),
            ),
            Slip(
                "precision_for_tpr",
                "Your second number is the precision. The true positive rate is a share of the actual "
                "spam.",
                lambda y, s, t: _rates(y, s >= t, "false_positive_rate", "precision"),
            ),
            Slip(
                "over_flags",
                "Both numbers are shares of the flagged emails. Each rate divides by the size of its "
                "own class.",
                lambda y, s, t: (
                    np.mean(y[s >= t] == 0),
                    np.mean(y[s >= t] == 1),
                ),
            ),
        ],
        reconsider="Each rate is a share of one class. Which class is it, and which of its emails are counted?",
        hints=[
            "Begin with `flagged = scores >= threshold`.",
            "`flagged[y_true == 1]` holds the decisions on spam. Its mean is the true positive rate.",
        ],
        why="Both rates ask what share was flagged: one of the real email, the other of the spam.",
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
    ),
    Question(
        "A shop's alarm has a recall of 0.8, with theft as the positive class. There are 50 "
        "thefts. What do you expect?",
        Option(
            "About 10 false positives",
            "Recall looks only at the thefts, so it says nothing of false alarms.",
        ),
        Option(
            "About 40 false negatives",
            "40 is the number of thefts that are caught: the true positives.",
        ),
        Option(
            "About 10 false negatives",
            "It catches 0.8 of the 50 thefts, which is 40, and misses the other 10.",
            True,
        ),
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
    ),
    Question(
        "What is on the horizontal axis of an ROC curve?",
        Option("The share of real email that is flagged", "That is the false positive rate.", True),
        Option(
            "The threshold that each point comes from",
            "Each threshold gives a point, but the threshold is on neither axis.",
        ),
        Option(
            "The share of real email that is left alone",
            "That is specificity: 1 minus what is plotted.",
        ),
    ),
    Question(
        "A filter has an AUC of 0.9. What does that mean?",
        Option(
            "Of the emails that it flags, about nine in ten are really spam.",
            "That is precision, which needs a threshold.",
        ),
        Option(
            "In nine of ten pairs of spam and real email, the spam ranks higher.",
            "AUC is the share of such pairs in the right order, with a tie counting as half.",
            True,
        ),
        Option(
            "At its best threshold, it gets about nine in ten emails right.",
            "That is accuracy. Even at the best threshold, it need not equal the AUC.",
        ),
    ),
    Question(
        "You divide every score by 10. What happens to the AUC?",
        Option(
            "It becomes ten times smaller.", "AUC never uses the size of a score, only the order."
        ),
        Option(
            "It stays exactly as it was before.",
            "The order is the same, and so is the curve. Only the thresholds move.",
            True,
        ),
        Option(
            "Cannot tell without the labels.",
            "Whatever the labels are, the order of the scores is the same, and so is the AUC.",
        ),
    ),
    Question(
        "On a large test set, your AUC is 0.04. What is the likeliest cause?",
        Option("You set the threshold much too high.", "AUC does not depend on a threshold."),
        Option(
            "The model learned nothing of any use.",
            "A model that knows nothing gets an AUC near 0.5.",
        ),
        Option(
            "You passed the other class's scores.",
            "The order is nearly perfect, but backwards.",
            True,
        ),
    ),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="How sure should it be before it flags?",
    slider="the threshold",
    exercises=EXERCISES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
