"""Lesson 08."""

from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.exercise import Refusal, Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect
from ..checking.numbers import GiveNumber
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.inputs import Array
from .loans import LOANS


def brier(y_true: Array, probabilities: Array) -> Any:
    return np.mean((probabilities - y_true) ** 2)


def calibrate_loans(train: Frame, test: Frame) -> tuple[Array, Array, float, float]:
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import brier_score_loss, roc_auc_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    features = train.columns.drop("outcome")
    weighted_model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    weighted_model.fit(train[features], train["outcome"])
    repaired_model = CalibratedClassifierCV(weighted_model).fit(train[features], train["outcome"])

    is_bad = test["outcome"] == "bad"
    weighted_risk = weighted_model.predict_proba(test[features])[:, 0]
    repaired_risk = repaired_model.predict_proba(test[features])[:, 0]
    for risk in [weighted_risk, repaired_risk]:
        print(f"AUC: {roc_auc_score(is_bad, risk):.3f}")
    weighted_brier = brier_score_loss(is_bad, weighted_risk)
    repaired_brier = brier_score_loss(is_bad, repaired_risk)
    return weighted_risk, repaired_risk, weighted_brier, repaired_brier


def _expect_brier(probes: Probes, model: str, other: str) -> float:
    def gaps(run: Run, of: str = model) -> Array:
        return np.asarray(run[f"{of}_risk"] - run.truth)

    return expect(
        probes,
        f"{model}_brier",
        lambda run: np.mean(gaps(run) ** 2),
        "Give `brier_score_loss` a mask of the bad test loans, and each one's probability of being bad.",
        Slip(
            "wrong_class",
            "That takes good loans as the positive class. Give a mask of the bad ones.",
            lambda run: np.mean((1 - abs(gaps(run))) ** 2),
        ),
        Slip(
            "labels_as_scores",
            "That is what the labels from `predict` give. Use the probabilities.",
            lambda run: np.mean(abs(gaps(run)) > 0.5),
        ),
        Slip(
            "not_squared",
            "That is the mean size of the gaps. Square each gap first.",
            lambda run: np.mean(abs(gaps(run))),
        ),
        Slip(
            "models_swapped",
            "That is the Brier score of your other model.",
            lambda run: np.mean(gaps(run, other) ** 2),
        ),
        Slip(
            "other_metric",
            "That is the AUC, and not the Brier score.",
            lambda run: cu.roc_auc(run.truth, run[f"{model}_risk"]),
        ),
    )


def _try_calibrate(subject: Subject) -> str:
    risks, numbers = [results.probabilities] * 2, [results.number] * 2
    probes = Probes(subject, LOANS, *risks, *numbers)
    real = probes.real
    share, weighted, repaired = (
        real.truth.mean(),
        real["weighted_risk"].mean(),
        real["repaired_risk"].mean(),
    )
    means = (
        f"{share:.1%} of the test loans are bad. On average, your weighted model says {weighted:.1%} "
        f"and your repaired model says {repaired:.1%}."
    )
    if weighted < 2 * share < repaired:
        raise Refusal("models_swapped", f"{means} Are the two the wrong way round?")
    if weighted < 2 * share:
        advice = (
            "Weights would raise the first far more. Give `LogisticRegression` the option "
            '`class_weight="balanced"`.'
        )
        raise Refusal("not_weighted", f"{means} {advice}")
    if abs(repaired - share) > share / 2:
        advice = (
            "A repair would bring the second close to the truth. Take it from "
            "`CalibratedClassifierCV`."
        )
        raise Refusal("not_repaired", f"{means} {advice}")
    before = _expect_brier(probes, "weighted", "repaired")
    after = _expect_brier(probes, "repaired", "weighted")
    return (
        f"{means} Their Brier scores are {before:.3f} and {after:.3f}, and lower is "
        f"better.\n{probes.finding}"
    )


EXERCISES = [
    WriteFunction(
        solution=brier,
        ready_made=["brier_score", "brier_score_loss"],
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
        mistakes=[
            Slip(
                "absolute_gaps",
                "That is the mean size of the gaps. Square each gap first.",
                lambda y, p: np.mean(np.abs(p - y)),
            ),
            Slip(
                "mean_before_square",
                "That is the square of the mean gap, in which opposite signs cancel. Square first.",
                lambda y, p: np.mean(p - y) ** 2,
            ),
            Slip(
                "not_squared",
                "That is the mean of the gaps, in which opposite signs cancel. Square each whole gap "
                "first, in round brackets.",
                lambda y, p: np.mean(p - y),
            ),
            Slip(
                "not_squared",
                "Those gaps are not squared, so opposite signs cancel. Square each gap first.",
                lambda y, p: np.mean(y - p),
            ),
            Slip(
                "times_two",
                "That is twice the mean gap. Each gap must be squared, which is written `** 2`.",
                lambda y, p: np.mean((p - y) * 2),
            ),
            Slip(
                "square_root",
                "That is the square root of the Brier score. No root is needed.",
                lambda y, p: np.sqrt(np.mean((p - y) ** 2)),
            ),
        ],
        reconsider="There are three steps: the gap, the square and the mean. Check each one, and their order.",
        hints=[
            "The gaps are `probabilities - y_true`.",
            "Square with `** 2`, and then take the mean.",
        ],
        why="Squaring makes every gap count, and a large gap count far more than a small one.",
    ),
    GiveNumber(
        id="threshold_from_costs",
        working="1 / (1 + 4)",
        tolerance=0.001,
        mistakes=[
            Slip(
                "costs_swapped",
                "That is for a false alarm that costs 4 times a miss. Here the miss costs more.",
                0.8,
            ),
            Slip(
                "ratio_of_costs",
                "That is the cost of a false alarm divided by the cost of a miss. Divide by the sum "
                "of the two costs.",
                0.25,
            ),
            Slip("equal_costs", "0.5 is right only when the two errors cost the same.", 0.5),
            Slip(
                "spam_costs",
                "That is the threshold for the spam, where a false alarm costs 10 times a miss. The "
                "bank has other costs.",
                10 / 11,
            ),
        ],
        reconsider="At the threshold, flagging and not flagging cost the same on average. Which error "
        "costs more here?",
        hints=[
            "Take a false positive's cost as 1, and a false negative's as 4.",
            "The FP cost goes on top.",
        ],
        why="Take 5 payments, of which 1 is fraud. Flag them all, and 4 false alarms cost 4. Flag none, "
        "and 1 miss costs 4. So the two are equal at 1 in 5.",
    ),
    Task(
        solution=calibrate_loans,
        returns="weighted_risk, repaired_risk, weighted_brier, repaired_brier",
        experiment=_try_calibrate,
        hints=[
            "Which rows may the repair learn from? Which column of `predict_proba` is for bad loans?",
            'Give `LogisticRegression` the option `class_weight="balanced"`. Then fit '
            "`CalibratedClassifierCV(weighted_model)` on `train` too: it sets its own "
            "validation rows aside.",
            "With `weighted_risk = weighted_model.predict_proba(test[features])[:, 0]`, the "
            "first Brier score "
            'is `brier_score_loss(test["outcome"] == "bad", weighted_risk)`. Do the same for '
            "the repaired model.",
        ],
        why="Balanced weights make a model learn as if half of the loans were bad. In a logistic "
        "regression that raises all the probabilities and changes their order little, much like a "
        "lower threshold. Calibration brings them back to the true share of bad loans.",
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
        reread="07_many_classes#Three classes, by hand",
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
        reread="04_spam_imbalance#One rate for each class",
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
        reread="08_calibration#Testing a probability",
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
        reread="08_calibration#One number for probabilities",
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
        reread="08_calibration#One number for probabilities",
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
        reread="08_calibration#Repair",
    ),
]

GUESSES = [
    Guess("timid_scores", "about 45%", "about 70%", "about 95%", right="about 95%"),
    Guess(
        "bolder_model",
        "only the Brier score",
        "only the AUC",
        "both the Brier score and the AUC",
        right="only the Brier score",
    ),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="When it says 0.9, does it mean it?",
    slider="the model's boldness",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
