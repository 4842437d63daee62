"""Lesson 04. Only learners' older copies use `balanced_accuracy_from_counts`."""

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question


def _precision(caught: float, false_alarms: float) -> float:
    return caught / (caught + false_alarms)


EXERCISES = [
    GiveNumber(
        id="lazy_accuracy",
        right=0.997,
        mistakes={
            "That is the share of payments that are fraud: the ones that it gets wrong.": 0.003,
            "That is its recall. Accuracy also counts every honest payment that it leaves alone.": 0,
            "That is the number of right answers. Divide it by the number of payments.": 49_850,
            "It would be a half only if fraud and honest payments were equally common.": 0.5,
            "That would be its accuracy if 2% of the payments were fraud, like the office's spam. "
            "Here 150 of 50,000 are.": 0.98,
        },
        reconsider="Which payments does this detector get right, and what share of all payments are they?",
        hints=[
            "The detector is right about every honest payment, and wrong about every fraud.",
            "Divide the number of honest payments by 50,000.",
        ],
        working="(50_000 - 150) / 50_000",
        why="It is right about all 49,850 honest payments: 99.7% accurate, and it stops no fraud.",
    ),
    WriteFunction(
        id="expected_precision",
        right=lambda recall, specificity, prevalence: _precision(
            recall * prevalence, (1 - specificity) * (1 - prevalence)
        ),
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
        mistakes={
            "Specificity is the share of real email left alone. False alarms come from the rest, "
            "`1 - specificity`.": lambda r, s, p: _precision(r * p, s * (1 - p)),
            "That is the precision when spam and real email are equally common. Catches come from "
            "`prevalence` of the mail, and false alarms from `1 - prevalence`.": (
                lambda r, s, p: _precision(r, 1 - s)
            ),
            "False alarms come only from real email, whose share is `1 - prevalence`.": (
                lambda r, s, p: _precision(r * p, 1 - s)
            ),
            "That is the share of all mail that is caught spam. Divide by the share that is "
            "flagged.": lambda r, s, p: r * p,
            "That divides the catches by the false alarms alone. The flagged emails include both.": (
                lambda r, s, p: r * p / ((1 - s) * (1 - p))
            ),
            "That is the accuracy. Precision looks only at the flagged emails.": (
                lambda r, s, p: r * p + s * (1 - p)
            ),
        },
        reconsider="What share of all mail is caught spam, and what share is false alarms?",
        hints=[
            "Work in shares of all the mail. Caught spam is `prevalence * recall` of it.",
            "False alarms are `(1 - prevalence) * (1 - specificity)` of it.",
            "Precision is the caught spam, divided by caught spam plus false alarms.",
        ],
        solution="""
            def expected_precision(recall, specificity, prevalence):
                caught = prevalence * recall
                false_alarms = (1 - prevalence) * (1 - specificity)
                return caught / (caught + false_alarms)
        """,
        why="As spam gets rarer, the catches shrink and the false alarms grow. The number of "
        "emails makes no difference.",
    ),
    WriteFunction(
        id="balanced_accuracy_from_counts",
        right=lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
        cases=[(3, 2, 1, 8), (1, 4, 1, 9), (6, 3, 5, 2), (18, 50, 2, 930)],
        draw=draws.counts,
        assume=lambda tp, fp, fn, tn: tp + fn > 0 and tn + fp > 0,
        formulas=["(tp / (tp + fn) + tn / (tn + fp)) / 2", "(tn / (tn + fp) + tp / (tp + fn)) / 2"],
        mistakes={
            "That is plain accuracy, in which the larger class counts for more.": (
                lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)
            ),
            "That averages recall with precision. Its partner here is specificity.": (
                lambda tp, fp, fn, tn: (tp / (tp + fn) + tp / (tp + fp)) / 2
            ),
            "That divides by the columns of the matrix. Each rate divides by a row: an actual "
            "class.": lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2,
            "Specificity divides by the real emails, which are `tn + fp`.": (
                lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fn)) / 2
            ),
            "That is the sum of the two rates. Halve it.": (
                lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp)
            ),
            "That averages recall with the false positive rate. Specificity is the share of real "
            "email that is left alone.": lambda tp, fp, fn, tn: (
                (tp / (tp + fn) + fp / (tn + fp)) / 2
            ),
            "That averages specificity with precision. Its partner here is recall.": (
                lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fp)) / 2
            ),
        },
        reconsider="Work out each of the two rates alone. Which class does each one look at?",
        hints=[
            "Work out recall and specificity first, each on a line of its own.",
            "Recall is `tp / (tp + fn)` and specificity is `tn / (tn + fp)`. Take their mean.",
        ],
        solution="""
            def balanced_accuracy_from_counts(tp, fp, fn, tn):
                recall = tp / (tp + fn)
                specificity = tn / (tn + fp)
                return (recall + specificity) / 2
        """,
        why="Each class is measured by itself and then counts for half, however rare it is.",
    ),
    Choose(
        id="judge_a_claim",
        right="c",
        mistakes={
            "That precision was measured where half of the mail was spam. With less spam to "
            "catch, false alarms make up more of the flags.": "a",
            "Recall is measured within the spam alone, so it does not depend on how common spam "
            "is.": "b",
        },
        hints=[
            "Which of the two metrics mixes emails of both classes?",
            "In the explorer, which bar falls as you drag towards 1%?",
        ],
        why="On 100 spam and 100 real emails, those figures mean 95 catches and 5 false alarms. On "
        "100 spam and 9,900 real, expect 95 catches and 495 false alarms: a precision of 0.16.",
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
