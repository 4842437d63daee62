"""Lesson 07."""

from random import Random
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame, Topic
from ..metrics.counts import tally
from ..metrics.inputs import Array


def _matrix_and_class(rng: Random, size: int) -> tuple[list[list[float]], int]:
    classes = min(size, rng.randint(3, 6))
    return draws.table(rng, classes, classes, [0, *range(2 * size)]), rng.randrange(classes)


def recall_of_class(matrix: Array, k: int) -> Any:
    return matrix[k, k] / np.sum(matrix[k, :])


def _split_digits() -> tuple[Frame, Frame]:
    from sklearn.datasets import load_digits

    table = load_digits(as_frame=True).frame
    train, test = cu.train_test_split(table, stratify=table["target"], random_state=0)
    return train, test


DIGITS = Topic(noun="picture", label="target", split=_split_digits)


def find_worst_digit(train: Frame, test: Frame) -> tuple[Array, int, float]:
    from sklearn.metrics import recall_score
    from sklearn.tree import DecisionTreeClassifier

    dots = train.columns.drop("target")
    model = DecisionTreeClassifier(random_state=0).fit(train[dots], train["target"])
    predicted = model.predict(test[dots])
    recalls = recall_score(test["target"], predicted, average=None)  # for 0, 1, ... 9
    digit = recalls.argmin()
    recall = recalls.min()
    return predicted, digit, recall


def _by_digit(run: Run, rate: str = "recall") -> Array:
    each = [tally(run.truth == digit, run["predicted"] == digit) for digit in range(10)]
    rates: Array = np.nan_to_num([getattr(counts, rate) for counts in each])
    return rates


def _digit(name: str, value: Any, *_: Any) -> float:
    """`classification_report` names the classes in text."""
    return results.number(
        name, int(value) if isinstance(value, str) and value.isdecimal() else value
    )


def _lowest(run: Run, values: Array) -> float:
    """The position of the lowest value. Among equals, any will do."""
    lowest = np.flatnonzero(np.isclose(values, values.min()))
    return float(run["digit"] if run["digit"] in lowest else lowest[0])


def _try_worst_digit(subject: Subject) -> str:
    probes = Probes(subject, DIGITS, results.labels, _digit, results.number)
    recall = expect(
        probes,
        "recall",
        lambda run: _by_digit(run).min(),
        "`recall_score` with `average=None` gives each digit's recall. Take the lowest.",
        Slip(
            "other_metric",
            "That is the lowest precision. For recall, put the truth first, and divide by the "
            "total of each row.",
            lambda run: _by_digit(run, "precision").min(),
        ),
        Slip(
            "other_metric",
            "That is the lowest F1, and not the lowest recall.",
            lambda run: _by_digit(run, "f1").min(),
        ),
        Slip(
            "highest_for_lowest",
            "That is the highest recall. Look for the lowest.",
            lambda run: _by_digit(run).max(),
        ),
        Slip(
            "averaged",
            "That is the mean of the ten recalls. Give the lowest one.",
            lambda run: _by_digit(run).mean(),
        ),
        Slip(
            "other_metric",
            "That is the accuracy over all digits. Give the lowest recall.",
            lambda run: np.mean(run.truth == run["predicted"]),
        ),
    )
    digit = expect(
        probes,
        "digit",
        lambda run: _lowest(run, _by_digit(run)),
        "`.argmin()` gives the position of the lowest recall, and that is the digit.",
        Slip(
            "off_by_one",
            "That is 1 too high. Positions count from 0, just as the digits do.",
            lambda run: _by_digit(run).argmin() + 1,
        ),
        Slip(
            "highest_for_lowest",
            "That digit has the highest recall. Look for the lowest.",
            lambda run: _lowest(run, -_by_digit(run)),
        ),
    )
    return (
        f"Your model's weakest digit is {digit:.0f}, with a recall of {recall:.2f}. Over all digits, its "
        f"accuracy is {np.mean(probes.real.truth == probes.real['predicted']):.1%}.\n{probes.finding}"
    )


EXERCISES = [
    WriteFunction(
        solution=recall_of_class,
        ready_made=["recall", "recall_score"],
        cases=[
            ([[3, 1], [2, 4]], 0),
            ([[5, 1, 0], [2, 3, 4], [1, 0, 6]], 1),
            ([[5, 1, 0], [2, 3, 4], [1, 0, 6]], 2),
        ],
        draw=_matrix_and_class,
        assume=lambda matrix, k: matrix.sum(axis=1).all(),
        mistakes=[
            Slip(
                "precision",
                "That is precision, which divides by the column. Recall divides by the row.",
                lambda matrix, k: matrix[k, k] / matrix[:, k].sum(),
            ),
            Slip(
                "over_all_cases",
                "That divides by every case. Divide by the cases of this class: its row.",
                lambda matrix, k: matrix[k, k] / matrix.sum(),
            ),
            Slip(
                "accuracy",
                "That is the accuracy of the whole matrix. Use only row `k`.",
                lambda matrix, k: np.trace(matrix) / matrix.sum(),
            ),
            Slip(
                "over_errors",
                "That divides by the errors in the row alone. The class also includes the cases that "
                "were found.",
                lambda matrix, k: matrix[k, k] / (matrix[k].sum() - matrix[k, k]),
            ),
            Slip(
                "off_by_one",
                "That is the recall of the class before `k`. Classes are numbered from 0, like the "
                "rows.",
                lambda matrix, k: matrix[k - 1, k - 1] / matrix[k - 1].sum(),
            ),
            Slip(
                "fixed_row",
                "That divides by the total of row 0, whatever `k` is. Divide by the total of row `k`.",
                lambda matrix, k: matrix[k, k] / matrix[0].sum(),
            ),
            Slip(
                "every_class",
                "Those are the recalls of all the classes. Return only that of class `k`.",
                lambda matrix, k: np.diag(matrix) / matrix.sum(axis=1),
            ),
            Slip(
                "fixed_column",
                "That is the share of class `k` that was predicted as class 0. The cases that were "
                "found are on the diagonal, in column `k`.",
                lambda matrix, k: matrix[k, 0] / matrix[k].sum(),
            ),
        ],
        reconsider="Where in the matrix are the cases that really are class `k`, and which of them were found?",
        hints=["The right answers for class `k` are `matrix[k, k]`.", "Its row is `matrix[k, :]`."],
        why="Row `k` holds every case that really is class `k`, and its diagonal box those found.",
    ),
    Choose(
        id="average_for_goal",
        choices=[
            Choice("macro"),
            Choice(
                "micro", fault="Micro gives each photograph one vote, so the common birds decide."
            ),
            Choice(
                "weighted",
                fault="Weighted counts each species in proportion to its size, so the rare ones hardly "
                "count.",
            ),
        ],
        hints=[
            "Should each photograph have one vote, or each species?",
            "Which average fell furthest when the eights were lost?",
        ],
        why="Macro gives each species one vote. Show the table of classes too, since a rare "
        "species' result rests on few photographs.",
    ),
    Task(
        solution=find_worst_digit,
        returns="predicted, digit, recall",
        experiment=_try_worst_digit,
        hints=[
            "How do you get ten recalls, one for each digit, in place of their average?",
            'The features are `train.columns.drop("target")`. `recall_score` with `average=None` gives '
            "the recalls of 0 to 9, in that order.",
            "Use `digit = recalls.argmin()` and `recall = recalls.min()`.",
        ],
        why="An average can hide a weak class, so look at each one. Each digit has few test "
        "pictures, so another split may put a different digit last.",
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
        reread="06_choosing_a_threshold#Put a price on each error",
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
        reread="02_confusion_matrix#Four things can happen",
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
        reread="07_many_classes#Shares of a row",
    ),
    Question(
        "One column is full of errors from many rows. What does that say about its class?",
        Option("The model misses it too often.", "Misses would be in its row."),
        Option("The data holds a lot of it.", "The row totals say how common a class is."),
        Option("The model predicts it too often.", "Those errors are its false positives.", True),
        reread="07_many_classes#Ten digits",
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
        reread="07_many_classes#Three ways to average",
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
        reread="07_many_classes#Three ways to average",
    ),
]

GUESSES = [
    Guess(
        "spread_of_errors",
        "about evenly over all ten digits",
        "mostly two digits, mixed up both ways",
        "one digit is said far too often",
        right="one digit is said far too often",
    ),
    Guess(
        "eights_found", "all of them", "eight or nine of them", "six at most", right="six at most"
    ),
    Guess("by_column", "about 45%", "still 88%", "about 98%", right="about 45%"),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="What does one number hide among ten classes?",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
