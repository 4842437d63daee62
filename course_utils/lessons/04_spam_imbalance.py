"""Lesson 04."""

from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect, expect_accuracy
from ..checking.numbers import GiveNumber
from ..checking.probes import Probes, Run
from ..checking.quizzes import Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.inputs import Array
from .loans import LOANS


def _precision(caught: float, false_alarms: float) -> float:
    return caught / (caught + false_alarms)


def expected_precision(recall: float, specificity: float, prevalence: float) -> Any:
    caught = prevalence * recall
    false_alarms = (1 - prevalence) * (1 - specificity)
    return caught / (caught + false_alarms)


def baseline_loans(train: Frame, test: Frame) -> tuple[Array, float, float]:
    from sklearn.dummy import DummyClassifier

    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    predicted = model.predict(test[features])
    accuracy = model.score(test[features], test["outcome"])

    dummy = DummyClassifier(strategy="most_frequent").fit(train[features], train["outcome"])
    baseline = dummy.score(test[features], test["outcome"])
    return predicted, accuracy, baseline


def _share_good(run: Run) -> float:
    return float(np.mean(~run.truth))


def _try_baseline(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.labels, results.number, results.number)
    of_dummy = Slip(
        "models_swapped", "That is the accuracy of the dummy, and not of your model.", _share_good
    )
    ours = expect_accuracy(probes, "accuracy", of_dummy)
    theirs = expect(
        probes,
        "baseline",
        _share_good,
        'The baseline always says the commoner class: `DummyClassifier(strategy="most_frequent")`.',
        Slip(
            "chosen_on_test",
            "When I made most of the test loans bad, your baseline switched sides. Like any model, it "
            "may learn from `train` alone.",
            lambda run: max(_share_good(run), 1 - _share_good(run)),
        ),
        Slip(
            "wrong_class",
            "That is the accuracy of calling every loan bad, which is the rarer class.",
            lambda run: 1 - _share_good(run),
        ),
    )
    return (
        f"The dummy calls every loan good, and its accuracy is {theirs:.2%}. Your model's is "
        f"{ours:.2%}.\n{probes.finding}"
    )


EXERCISES = [
    GiveNumber(
        id="lazy_accuracy",
        working="(50_000 - 150) / 50_000",
        mistakes=[
            Slip(
                "error_rate",
                "That is the share of payments that are fraud: the ones that it gets wrong.",
                0.003,
            ),
            Slip(
                "recall",
                "That is its recall. Accuracy also counts every honest payment that it leaves alone.",
                0,
            ),
            Slip(
                "count_for_share",
                "That is the number of right answers. Divide it by the number of payments.",
                49_850,
            ),
            Slip(
                "equal_classes",
                "It would be a half only if fraud and honest payments were equally common.",
                0.5,
            ),
            Slip(
                "office_prevalence",
                "That would be its accuracy if 2% of the payments were fraud, like the office's spam. "
                "Here 150 of 50,000 are.",
                0.98,
            ),
        ],
        reconsider="Which payments does this detector get right, and what share of all payments are they?",
        hints=[
            "The detector is right about every honest payment, and wrong about every fraud.",
            "Divide the number of honest payments by 50,000.",
        ],
        why="It is right about all 49,850 honest payments: 99.7% accurate, and it stops no fraud.",
    ),
    WriteFunction(
        solution=expected_precision,
        ready_made=["precision", "at_prevalence"],
        cases=[(0.8, 0.9, 0.2), (0.9, 0.95, 0.02), (0.6, 0.7, 0.5), (0.7, 0.99, 0.9)],
        draw=lambda rng, size: (
            draws.rate(rng),
            draws.rate(rng),
            rng.choice([draws.rate(rng), 0.003]),
        ),
        formulas=[
            f"{caught} / ({caught} + (1 - specificity) * (1 - prevalence))"
            for caught in ["recall * prevalence", "prevalence * recall"]
        ]
        + [
            "recall * prevalence / (recall * prevalence + (1 - prevalence) * (1 - specificity))",
            "prevalence * recall / (prevalence * recall + (1 - prevalence) * (1 - specificity))",
        ],
        mistakes=[
            Slip(
                "specificity_for_fpr",
                "Specificity is the share of real email left alone. False alarms come from the rest, "
                "`1 - specificity`.",
                lambda r, s, p: _precision(r * p, s * (1 - p)),
            ),
            Slip(
                "prevalence_ignored",
                "That is the precision when spam and real email are equally common. Catches come from "
                "`prevalence` of the mail, and false alarms from `1 - prevalence`.",
                lambda r, s, p: _precision(r, 1 - s),
            ),
            Slip(
                "false_alarms_from_all",
                "False alarms come only from real email, whose share is `1 - prevalence`.",
                lambda r, s, p: _precision(r * p, 1 - s),
            ),
            Slip(
                "catches_only",
                "That is the share of all mail that is caught spam. Divide by the share that is "
                "flagged.",
                lambda r, s, p: r * p,
            ),
            Slip(
                "over_false_alarms",
                "That divides the catches by the false alarms alone. The flagged emails include both.",
                lambda r, s, p: r * p / ((1 - s) * (1 - p)),
            ),
            Slip(
                "accuracy",
                "That is the accuracy. Precision looks only at the flagged emails.",
                lambda r, s, p: r * p + s * (1 - p),
            ),
        ],
        reconsider="What share of all mail is caught spam, and what share is false alarms?",
        hints=[
            "Work in shares of all the mail. Caught spam is `prevalence * recall` of it.",
            "False alarms are `(1 - prevalence) * (1 - specificity)` of it.",
            "Precision is the caught spam, divided by caught spam plus false alarms.",
        ],
        why="As spam gets rarer, the catches shrink and the false alarms grow. The number of "
        "emails makes no difference.",
    ),
    Choose(
        id="judge_a_claim",
        choices=[
            Choice(
                "a",
                "both will stay the same, so the spam folder can be emptied without reading it",
                fault="That precision was measured where half of the mail was spam. With less spam to "
                "catch, false alarms make up more of the flags.",
            ),
            Choice(
                "b",
                "precision will stay, but most of the spam will get through to the inbox",
                fault="Recall is measured within the spam alone, so it does not depend on how common spam "
                "is.",
            ),
            Choice("c", "recall will stay, but most of the spam folder will be real email"),
        ],
        hints=[
            "Which of the two metrics mixes emails of both classes?",
            "In the explorer, which bar falls as you drag towards 1%?",
        ],
        why="On 100 spam and 100 real emails, those figures mean 95 catches and 5 false alarms. On "
        "100 spam and 9,900 real, expect 95 catches and 495 false alarms: a precision of 0.16.",
    ),
    Task(
        solution=baseline_loans,
        returns="predicted, accuracy, baseline",
        experiment=_try_baseline,
        hints=[
            "How accurate is a rule that calls every loan good?",
            "A `DummyClassifier` has `fit` and `score` like any other model. Measure both models on "
            "the same test loans.",
            '`dummy = DummyClassifier(strategy="most_frequent").fit(train[features], train["outcome"])`',
        ],
        why="The dummy's accuracy is simply the share of good loans. An accuracy means little "
        "until you have compared it with that baseline.",
    ),
]

WARM_UP = [
    Question(
        "A camera flags 40 apples as rotten, and 30 of those really are. What is its recall?",
        Option(
            "0.75, since 30 of the 40 flags were right",
            "That is its precision. Recall divides by all the rotten apples.",
        ),
        Option(
            "Cannot tell without the number that it missed",
            "Recall divides the 30 catches by all the rotten apples, flagged or not.",
            True,
        ),
        Option(
            "0.25, since 10 of the 40 flags were wrong",
            "Those 10 are false positives, which play no part in recall.",
        ),
    ),
    Question(
        "A factory tests 500 parts. Of these, 100 are cracked, which is the positive class. "
        "Which two counts must add up to 400?",
        Option(
            "TN and FP",
            "Each of the 400 good parts is either left alone (TN) or wrongly flagged (FP).",
            True,
        ),
        Option(
            "TN and FN",
            "Those are the parts that were predicted negative, and some may be cracked.",
        ),
        Option("TN and TP", "Those are the right answers, and their number depends on the test."),
    ),
]

QUIZ = [
    Question(
        "One patient in 100 has a disease. A test for it is 97% accurate. What can you conclude?",
        Option(
            "It probably finds few of the sick patients.",
            "Its accuracy is below the baseline, yet it could be finding every one of them.",
        ),
        Option(
            "It probably finds most of the sick patients.",
            "It may find none. Calling everyone healthy is 99% accurate here.",
        ),
        Option(
            "Cannot tell how many of the sick it finds.",
            "It could find none of them, or all, and be 97% accurate. Ask for its recall, and for "
            "its specificity or precision.",
            True,
        ),
    ),
    Question(
        "Spam becomes rarer, but each class looks as it did before. Which metric falls?",
        Option("Recall", "It is measured within the spam, however little there is."),
        Option("Precision", "There are fewer catches for each false alarm.", True),
        Option("Specificity", "It is measured within the real email, however much there is."),
    ),
    Question(
        "A filter flags nothing. What is its precision?",
        Option(
            "1, as none of its flags are wrong",
            "It has no wrong flags, but no right ones either: 0/0.",
        ),
        Option(
            "Undefined, as there are no flags",
            "It is 0/0: there are no flags to be right or wrong.",
            True,
        ),
        Option(
            "0, as none of its flags are right",
            "0 would mean that it made flags, all wrong. Some software prints 0, but it is 0/0.",
        ),
    ),
    Question(
        "The mean of recall and specificity is called balanced accuracy. At 2% spam, what is it for "
        "never flagging?",
        Option(
            "0.50",
            "It is the mean of a recall of 0 and a specificity of 1, at any prevalence.",
            True,
        ),
        Option("0.00", "Its recall is 0, but its specificity is 1."),
        Option("0.98", "That is its plain accuracy."),
    ),
    Question(
        "Where 98% of cases are positive, a classifier has an F1 of 0.99. What should you think?",
        Option(
            "It seems to make few errors in each class.",
            "It might, but F1 ignores true negatives. Every negative case could be wrong.",
        ),
        Option(
            "It may be calling every case positive.",
            "Precision 0.98 and recall 1 give that F1. Check the specificity.",
            True,
        ),
        Option(
            "It probably has a high specificity too.",
            "F1 does not show that. Its specificity could be 0.",
        ),
    ),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="How can 98% accuracy be worthless?",
    slider="the prevalence",
    exercises=EXERCISES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
