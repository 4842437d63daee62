"""Lesson 03."""

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..quizzes import Option, Question

COUNTS = [(3, 1, 2, 4), (1, 4, 1, 9), (6, 3, 5, 2), (80, 20, 40, 860)]

EXERCISES = [
    WriteFunction(
        id="precision_from_counts",
        right=lambda tp, fp, fn, tn: tp / (tp + fp),
        cases=COUNTS,
        draw=draws.counts,
        assume=lambda tp, fp, fn, tn: tp + fp > 0,
        formulas=["tp / (tp + fp)", "tp / (fp + tp)"],
        mistakes={
            "That is recall, which divides by the actual spam. Precision divides by what was "
            "flagged.": lambda tp, fp, fn, tn: tp / (tp + fn),
            "That is accuracy, which looks at every email. Precision looks only at the flagged "
            "ones.": lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            "That divides by all the emails. Divide by the flagged ones only.": (
                lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)
            ),
            "That divides the catches by the false alarms alone. The flagged emails include both.": (
                lambda tp, fp, fn, tn: tp / fp
            ),
        },
        reconsider="Which emails does precision look at, and which of those did the filter get right?",
        hints=[
            "Which two boxes hold the emails that were flagged?",
            "The flagged emails number `tp + fp`, and `tp` of them really are spam.",
        ],
        solution="""
            def precision_from_counts(tp, fp, fn, tn):
                return tp / (tp + fp)
        """,
        why="Precision looks only at what was flagged, so `fn` and `tn` play no part.",
    ),
    WriteFunction(
        id="recall_from_counts",
        right=lambda tp, fp, fn, tn: tp / (tp + fn),
        cases=COUNTS,
        draw=draws.counts,
        assume=lambda tp, fp, fn, tn: tp + fn > 0,
        formulas=["tp / (tp + fn)", "tp / (fn + tp)"],
        mistakes={
            "That is precision, which divides by what was flagged. Recall divides by the actual "
            "spam.": lambda tp, fp, fn, tn: tp / (tp + fp),
            "That divides by all the emails. Divide by the actual spam only.": (
                lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)
            ),
            "True negatives are real emails. The spam that got through is `fn`.": (
                lambda tp, fp, fn, tn: tp / (tp + tn)
            ),
            "That divides the catches by the misses alone. The actual spam includes both.": (
                lambda tp, fp, fn, tn: tp / fn
            ),
            "That is the share of real email that was left alone. Recall looks at the spam.": (
                lambda tp, fp, fn, tn: tn / (tn + fp)
            ),
            "That is accuracy, which looks at every email. Recall looks only at the spam.": (
                lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)
            ),
        },
        reconsider="Which emails does recall look at, and which of those did the filter get right?",
        hints=[
            "Which two boxes hold the actual spam?",
            "Spam is either caught (`tp`) or missed (`fn`). What share is caught?",
        ],
        solution="""
            def recall_from_counts(tp, fp, fn, tn):
                return tp / (tp + fn)
        """,
        why="Recall looks only at the actual spam, so `fp` and `tn` play no part.",
    ),
    WriteFunction(
        id="f1_from_rates",
        right=lambda precision, recall: 2 * precision * recall / (precision + recall),
        cases=[(1.0, 0.5), (0.6, 0.6), (0.2, 0.9), (1.0, 0.01), (0.01, 0.5)],
        draw=lambda rng, size: tuple(draws.scores(rng, 2)),
        assume=lambda precision, recall: min(precision, recall) > 0 and precision + recall > 0.1,
        formulas=[
            "2 * precision * recall / (precision + recall)",
            "2 * precision * recall / (recall + precision)",
            "2 / (1 / precision + 1 / recall)",
        ],
        mistakes={
            "That is the plain mean, which lets a high value hide a low one.": (
                lambda precision, recall: (precision + recall) / 2
            ),
            "That is half of F1. The top of the fraction is twice the product.": (
                lambda precision, recall: precision * recall / (precision + recall)
            ),
            "That is the geometric mean. F1 is the harmonic mean, which is lower when the rates differ.": (
                lambda precision, recall: (precision * recall) ** 0.5
            ),
            "That is only the top of the fraction. Divide it by the sum of the two rates.": (
                lambda precision, recall: 2 * precision * recall
            ),
            "The sum and the product have changed places. The product goes on top.": (
                lambda precision, recall: 2 * (precision + recall) / (precision * recall)
            ),
        },
        reconsider="Compare the top and the bottom of your fraction with the formula for F1.",
        hints=[
            "The top is 2 times precision times recall.",
            "The bottom is their sum, and it needs round brackets.",
        ],
        solution="""
            def f1_from_rates(precision, recall):
                return 2 * precision * recall / (precision + recall)
        """,
        why="If either rate is near 0, so is F1, however high the other is.",
    ),
    Choose(
        id="metric_for_goal",
        right="recall",
        mistakes={
            "Precision falls with false alarms, which here cost only a second look. It never "
            "counts the cracks that were missed.": "precision",
            "F1 counts a false alarm and a miss alike, and here a miss is far worse.": "f1",
            "Accuracy counts every error alike, so a missed crack weighs no more than a second "
            "look.": "accuracy",
        },
        hints=[
            "Is a missed crack a false positive or a false negative?",
            "Which metric falls with that kind of error, and with no other?",
        ],
        why="A missed crack is a false negative, and recall is the share of cracks found. Watch "
        "precision too: flagging every part gives a perfect recall.",
    ),
]

QUIZ = [
    Question(
        "A filter flags 20 emails, and 15 of them are spam. There were 60 spam emails in all. "
        "What are its precision and recall?",
        Option(
            "Precision 0.25, recall 0.75", "Those are swapped. Precision divides by the 20 flagged."
        ),
        Option(
            "Precision 0.75, recall 0.25",
            "15 of 20 flags are right, and 15 of 60 spam are caught.",
            True,
        ),
        Option(
            "Precision 0.75, recall 0.33",
            "20 of 60 counts the wrong flags as catches. Only 15 were spam.",
        ),
    ),
    Question(
        "A filter flags every email, real ones included. Which of these is perfect?",
        Option("Recall", "No spam can escape. That is why recall alone is not enough.", True),
        Option("Precision", "Every real email is a false positive, which pulls precision down."),
        Option("F1", "F1 is perfect only when precision and recall both are."),
    ),
    Question(
        "A medical paper reports a sensitivity of 0.9. What does that mean?",
        Option("Nine in ten positive results are right.", "That would be precision."),
        Option(
            "Nine in ten sick patients are found.", "Sensitivity is another name for recall.", True
        ),
        Option("Nine in ten of all results are right.", "That would be accuracy."),
    ),
    Question(
        "Precision is 0.9 and recall is 0.1. What is F1?",
        Option("0.50", "That is the plain mean. F1 stays close to the lower of the two."),
        Option(
            "0.18",
            "It is 2 × 0.9 × 0.1 divided by (0.9 + 0.1), which is close to the lower rate.",
            True,
        ),
        Option("0.09", "That is the product. F1 is never below the lower rate."),
    ),
    Question(
        "By mistake you call `precision_score(y_pred, y_true)`. What comes back?",
        Option(
            "The recall, with no warning",
            "Swapping the arguments swaps FP with FN, and nothing tells you.",
            True,
        ),
        Option(
            "The precision, as before",
            "Accuracy stays the same after the swap. Precision in general does not.",
        ),
        Option(
            "An error about the order",
            "Both arrays hold valid labels, so the function cannot tell.",
        ),
    ),
]

WARM_UP = [
    Question(
        "At an airport, a dog barks at bags that may hold food, the positive class. It barks at "
        "12 bags, and 9 of them hold food. It lets 4 other bags with food go by. How many false "
        "positives are there?",
        Option("3", "The dog said positive 12 times, and was right 9 times.", True),
        Option("4", "Those are the false negatives: the dog said negative, and was wrong."),
        Option("7", "That is all the errors: 3 false positives and 4 false negatives."),
    ),
    Question(
        "A model is right on 45 of its 50 test cases. Another is right on 160 of its 200. Which "
        "has the higher test accuracy?",
        Option(
            "The second, as it has more right answers",
            "Accuracy is a share, not a count. 160 of 200 is 0.8, and 45 of 50 is 0.9.",
        ),
        Option(
            "Cannot tell, as the sets differ in size",
            "Each accuracy is a share of its own set, so you can work out both: 0.9 and 0.8.",
        ),
        Option(
            "The first, as a larger share is right", "45 of 50 is 0.9, and 160 of 200 is 0.8.", True
        ),
    ),
]
