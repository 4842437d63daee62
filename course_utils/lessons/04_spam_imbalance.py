"""Lesson 04."""

import numpy as np

import course_utils as cu

from ..checking import results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.lesson import Lesson
from ..checking.measures import expect, expect_accuracy
from ..checking.numbers import GiveNumber
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.inputs import Array
from .loans import LOANS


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
    Choose(
        id="judge_a_detector",
        choices=[
            Choice(
                "a",
                "it catches nearly all of the fraud",
                fault="A detector that catches none gets 49,850 of the 50,000 right, which is more. "
                "So this accuracy cannot show that any is caught.",
            ),
            Choice(
                "b",
                "it catches no fraud, since it is below the baseline",
                fault="It makes 250 errors. They could all be false alarms, with every fraud caught. "
                "Accuracy does not say.",
            ),
            Choice("c", "it may catch all of the fraud, or none"),
        ],
        hints=[
            "How accurate is a detector that calls every payment honest?",
            "99.5% accurate means 250 errors. Of which kind could they be?",
        ],
        why="Never flagging is 99.7% accurate here. The detector's 250 errors could be 150 misses and "
        "100 false alarms, or 250 false alarms and no miss. Ask for its matrix.",
    ),
    GiveNumber(
        id="after_a_positive_test",
        working="80 / (80 + 990)",
        tolerance=0.005,
        mistakes=[
            Slip(
                "recall",
                "That is the share of the ill who test positive. Start from the positive results.",
                0.8,
            ),
            Slip(
                "specificity",
                "That is the share of the healthy who test negative. Start from the positive results.",
                0.9,
            ),
            Slip("prevalence", "That is the share of everyone who is ill, before any test.", 0.01),
            Slip(
                "prevalence_ignored",
                "That would hold if half of the people were ill. Here 100 are ill, and 9,900 are not.",
                0.8 / 0.9,
            ),
            Slip(
                "over_false_alarms",
                "That is what you get if you divide the catches by the false alarms alone. The positive "
                "results include both. If you rounded, give one more decimal.",
                80 / 990,
            ),
            Slip(
                "specificity_for_fpr",
                "That flags 90% of the healthy. The test leaves 90% of them alone, and flags 10%.",
                80 / (80 + 8910),
            ),
            Slip("share_flagged", "That is the share of everyone who tests positive.", 0.107),
        ],
        reconsider="Of 10,000 people, how many ill ones test positive, and how many healthy ones?",
        hints=[
            "Draw the tree. Of 10,000 people, 100 are ill and 9,900 are healthy.",
            "The test flags 80% of the 100, and 10% of the 9,900.",
            "That is 80 catches and 990 false alarms. What share of all those flags are catches?",
        ],
        why="Only 80 of the 1,070 positive results belong to ill people: about 7 in 100. That is why "
        "a positive result for a rare disease leads to a second test.",
    ),
    Choose(
        id="judge_a_claim",
        choices=[
            Choice(
                "a",
                "both will stay the same, so the spam folder can be emptied without reading it",
                fault="That precision was measured where half of the messages were spam. With less spam to "
                "catch, false alarms make up more of the flags.",
            ),
            Choice(
                "b",
                "precision will stay, but most of the spam will get through to the inbox",
                fault="Recall is measured within the spam alone, so it does not depend on how common spam "
                "is.",
            ),
            Choice("c", "recall will stay, but most of the spam folder will be real messages"),
        ],
        hints=[
            "Which of the two metrics mixes messages of both classes?",
            "In the tree, drag towards 1%. Which percentages stay, and what happens to the spam folder?",
        ],
        why="On 100 spam and 100 real messages, those figures mean 95 catches and 5 false alarms. On "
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
    Choose(
        id="what_the_baseline_says",
        choices=[
            Choice(
                "a",
                "the model has learnt nothing at all about loans",
                fault="That says more than you measured. You compared the accuracy of its "
                "decisions, and a model can know things that its decisions do not show.",
            ),
            Choice("b", "its accuracy is no reason to use the model"),
            Choice(
                "c",
                "both are very accurate, so either will protect you",
                fault="The dummy never warns of any loan, so it protects nobody. It is accurate only "
                "because bad loans are rare.",
            ),
        ],
        hints=["What does the dummy do with a bad loan?", "How far ahead of it is your model?"],
        why="A rule that never looks at a loan is just as accurate. So this accuracy shows no skill.",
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
        reread="03_precision_recall_f1#Can you trust a flag?",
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
        reread="02_confusion_matrix#Four things can happen",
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
        reread="04_spam_imbalance#The rival",
    ),
    Question(
        "Spam becomes rarer, but each class looks as it did before. Which metric falls?",
        Option("Recall", "It is measured within the spam, however little there is."),
        Option("Precision", "There are fewer catches for each false alarm.", True),
        Option("Specificity", "It is measured within the real messages, however many there are."),
        reread="04_spam_imbalance#The same filter at the office",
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
        reread="04_spam_imbalance#The rival",
    ),
]

GUESSES = [
    Guess("fewest_caught", "none", "one", "both", right="none"),
    Guess("office_precision", "about 0.4", "about 0.74 again", "about 0.9", right="about 0.4"),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="How can 98% accuracy be worthless?",
    slider="the prevalence",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
