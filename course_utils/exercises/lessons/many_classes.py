"""Lesson 07."""

from random import Random

import numpy as np

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question


def _matrix_and_class(rng: Random, size: int) -> tuple[list[list[float]], int]:
    classes = min(size, rng.randint(3, 6))
    return draws.table(rng, classes, classes, [0, *range(2 * size)]), rng.randrange(classes)


EXERCISES = [
    WriteFunction(
        id="recall_of_class",
        right=lambda matrix, k: matrix[k, k] / matrix[k].sum(),
        cases=[
            ([[3, 1], [2, 4]], 0),
            ([[5, 1, 0], [2, 3, 4], [1, 0, 6]], 1),
            ([[5, 1, 0], [2, 3, 4], [1, 0, 6]], 2),
        ],
        draw=_matrix_and_class,
        assume=lambda matrix, k: matrix.sum(axis=1).all(),
        mistakes={
            "That is precision, which divides by the column. Recall divides by the row.": (
                lambda matrix, k: matrix[k, k] / matrix[:, k].sum()
            ),
            "That divides by every case. Divide by the cases of this class: its row.": (
                lambda matrix, k: matrix[k, k] / matrix.sum()
            ),
            "That is the accuracy of the whole matrix. Use only row `k`.": (
                lambda matrix, k: np.trace(matrix) / matrix.sum()
            ),
            "That divides by the errors in the row alone. The class also includes the cases that "
            "were found.": (lambda matrix, k: matrix[k, k] / (matrix[k].sum() - matrix[k, k])),
            "That is the recall of the class before `k`. Classes are numbered from 0, like the rows.": (
                lambda matrix, k: matrix[k - 1, k - 1] / matrix[k - 1].sum()
            ),
            "That divides by the total of row 0, whatever `k` is. Divide by the total of row `k`.": (
                lambda matrix, k: matrix[k, k] / matrix[0].sum()
            ),
            "Those are the recalls of all the classes. Return only that of class `k`.": (
                lambda matrix, k: np.diag(matrix) / matrix.sum(axis=1)
            ),
            "That is the share of class `k` that was predicted as class 0. The cases that were "
            "found are on the diagonal, in column `k`.": (
                lambda matrix, k: matrix[k, 0] / matrix[k].sum()
            ),
        },
        reconsider="Where in the matrix are the cases that really are class `k`, and which of them were found?",
        hints=["The right answers for class `k` are `matrix[k, k]`.", "Its row is `matrix[k, :]`."],
        solution="""
            def recall_of_class(matrix, k):
                return matrix[k, k] / np.sum(matrix[k, :])
        """,
        why="Row `k` holds every case that really is class `k`, and its diagonal box those found.",
    ),
    GiveNumber(
        id="macro_recall",
        right=0.6,
        tolerance=0.006,
        mistakes={
            "That is the weighted average. In the macro average, size does not count.": 0.845,
            "That is the sum of the three recalls. Divide by the number of classes.": 1.8,
            "That is the mean of the two larger classes. The smallest class counts as much as the others.": 0.8,
        },
        reconsider="In a macro average, how much does each class count?",
        hints=[
            "The sizes of the classes play no part.",
            "Take the plain mean of the three recalls.",
        ],
        working="(0.9 + 0.7 + 0.2) / 3",
        why="Each class has one vote. Weighted by size, the same recalls give 0.845.",
    ),
    Choose(
        id="average_for_goal",
        right="macro",
        mistakes={
            "Micro gives each photograph one vote, so the common birds decide.": "micro",
            "Weighted counts each species in proportion to its size, so the rare ones hardly "
            "count.": "weighted",
        },
        hints=[
            "Should each photograph have one vote, or each species?",
            "Which average fell furthest when the eights were lost?",
        ],
        why="Macro gives each species one vote. Show the table of classes too, since a rare "
        "species' result rests on few photographs.",
    ),
]

QUIZ = [
    Question(
        "You divide each row of a confusion matrix by its total. What is on the diagonal?",
        Option(
            "Each class's share of the cases",
            "That is a row's total divided by the total of the whole matrix.",
        ),
        Option("Each class's recall", "A row holds all the actual cases of one class.", True),
        Option("Each class's precision", "That comes from dividing the columns."),
    ),
    Question(
        "One column is full of errors from many rows. What does that say about its class?",
        Option("The model misses it too often.", "Misses would be in its row."),
        Option("The data holds a lot of it.", "The row totals say how common a class is."),
        Option("The model predicts it too often.", "Those errors are its false positives.", True),
    ),
    Question(
        "Each case has one label. Micro-averaged F1 over all the classes always equals:",
        Option(
            "the accuracy of the model",
            "Each error is one FP and one FN, so micro precision, recall and F1 all equal the "
            "accuracy.",
            True,
        ),
        Option(
            "the largest class's F1",
            "A large class counts for more, but the counts of every class are added in.",
        ),
        Option(
            "the mean of the classes' F1s",
            "That is macro F1. The two can be far apart when a rare class does badly.",
        ),
    ),
    Question(
        "Micro F1 is 0.96 and macro F1 is 0.70. What is the likeliest reason?",
        Option(
            "Every class has a low precision.",
            "Then many predictions would be wrong, and micro F1 would be low as well.",
        ),
        Option(
            "Some of the small classes do badly.",
            "They have few cases, but each counts as much as a large class in the macro average.",
            True,
        ),
        Option("The largest class does badly.", "That would pull micro F1 down as well."),
    ),
]

WARM_UP = [
    Question(
        "A false alarm costs 2, and a miss costs 5. On validation data, a low threshold gives 10 "
        "false alarms and 2 misses. A high one gives 3 false alarms and 6 misses. Which costs "
        "less?",
        Option(
            "The high one, by 3",
            "It makes 3 fewer errors, but the errors have different prices. It costs 36, against "
            "30.",
        ),
        Option(
            "The low one, by 20", "It saves 20 on misses, but its 7 extra false alarms cost 14."
        ),
        Option(
            "The low one, by 6",
            "The low one costs 10 × 2 + 2 × 5 = 30. The high one costs 3 × 2 + 6 × 5 = 36.",
            True,
        ),
    ),
    Question(
        "A confusion matrix for photographs of animals is laid out as in this course. It has a 7 "
        "in the row for cat and the column for dog. What happened?",
        Option(
            "Seven dogs were wrongly called cats.",
            "That count is in the row for dog and the column for cat.",
        ),
        Option(
            "Seven cats were wrongly called dogs.",
            "The row is the actual class, and the column is the prediction.",
            True,
        ),
        Option(
            "Seven were mixed up, in either direction.",
            "Each direction has its own count, and the two need not be equal.",
        ),
    ),
]
