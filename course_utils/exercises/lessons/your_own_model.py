"""Lesson 12."""

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..quizzes import Option, Question

EXERCISES = [
    WriteFunction(
        id="worst_case_recall",
        right=lambda tp, fn, left_out: tp / (tp + fn + left_out),
        cases=[(8, 2, 10), (45, 5, 3), (90, 30, 0)],
        draw=lambda rng, size: draws.counts(rng, size, 3),
        assume=lambda tp, fn, left_out: tp + fn > 0,
        formulas=["tp / ((tp + fn) + left_out)", "tp / (tp + (fn + left_out))"],
        mistakes={
            "That ignores the rows that were left out. Count each as a miss.": (
                lambda tp, fn, left_out: tp / (tp + fn)
            ),
            "That is the best case, in which all of them were caught.": (
                lambda tp, fn, left_out: (tp + left_out) / (tp + fn + left_out)
            ),
            "That takes the rows that were left out away from the catches. They were never among "
            "the catches: they are extra misses.": lambda tp, fn, left_out: (
                (tp - left_out) / (tp + fn)
            ),
            "That divides by the misses alone. The positives include the catches too.": (
                lambda tp, fn, left_out: tp / (fn + left_out)
            ),
        },
        reconsider="In the worst case, how many positives are there in all, and how many were caught?",
        hints=[
            "At worst, each row that was left out is a false negative.",
            "Add `left_out` to `fn`.",
        ],
        solution="""
            def worst_case_recall(tp, fn, left_out):
                return tp / (tp + fn + left_out)
        """,
        why="If this is close to the reported recall, the missing rows cannot matter for recall. "
        "They could still be false positives, which add to the cost, so find out why they are "
        "missing.",
    ),
    Choose(
        id="act_on_a_finding",
        right="c",
        mistakes={
            "The report cannot see how the model was trained, and a leak would give just this.": "a",
            "The task may really be easy. A finding is a reason to look, and not yet a verdict.": "b",
        },
        hints=["What can a file of predictions not reveal?", "Think of lesson 11."],
        why="A near-perfect result is either good news or a leak, and only the way that it was "
        "made can tell you which.",
    ),
    Choose(
        id="best_recommendation",
        right="b",
        mistakes={
            "An AUC names no threshold, and says nothing of what users will lose.": "a",
            "The best of many thresholds on the test set looks too good, and that last decimal is luck.": "c",
        },
        hints=["Compare each one with the rubric.", "Which says how sure it is, and on what mail?"],
        why="It names a decision, the errors that come with it, how sure it is, and where it holds.",
    ),
]

QUIZ = [
    Question(
        "Which predictions belong in the file?",
        Option(
            "Those for cases that the model never saw", "Only those stand in for the future.", True
        ),
        Option(
            "Those for the training set", "They would reward memory, and the report cannot tell."
        ),
        Option(
            "All that you have, for narrower intervals",
            "Training cases would make them narrow and wrong.",
        ),
    ),
    Question(
        "A fifth of the rows were left out for having no score. What should you do?",
        Option(
            "Find out why, and say so.",
            "Unless they are missing at random, the rest are not typical.",
            True,
        ),
        Option(
            "Count them as correct.", "That is the best case, and you have no reason to assume it."
        ),
        Option("Nothing: plenty are left.", "The rows that are missing may be the hard ones."),
    ),
    Question(
        "The report raises no warning. What does that show?",
        Option(
            "There was no leakage.", "A leak that lifts 0.80 to 0.90 looks like any good result."
        ),
        Option(
            "Only that its few checks found nothing.",
            "How the cases were gathered is still yours to vouch for.",
            True,
        ),
        Option(
            "The model is fit to ship.",
            "That depends on costs and goals that the file does not hold.",
        ),
    ),
    Question(
        "Your file holds patients' records. Where may you run this lesson?",
        Option(
            "On Binder, since it forgets files",
            "It is a public service, and the file would still be sent there.",
        ),
        Option(
            "Anywhere, with the upload button",
            "The button sends the file to wherever the notebook is running.",
        ),
        Option(
            "On a computer approved for that data",
            "The course itself sends your file nowhere else.",
            True,
        ),
    ),
]
