"""Lesson 02."""

from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import Measure, expect
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..checking.values import as_numbers, described
from ..metrics.inputs import Array
from .loans import LOANS


def _cells(y_true: Array, y_pred: Array, order: str) -> tuple[int, ...]:
    code = {"tn": 0, "fp": 1, "fn": 2, "tp": 3}
    return tuple(int(np.sum(2 * y_true + y_pred == code[cell])) for cell in order.split())


def count_outcomes(y_true: Array, y_pred: Array) -> Any:
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    tn = np.sum((y_true == 0) & (y_pred == 0))
    return tp, fp, fn, tn


def count_loans(train: Frame, test: Frame) -> tuple[Array, Array, int]:
    from sklearn.metrics import confusion_matrix

    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    predicted = model.predict(test[features])
    matrix = confusion_matrix(test["outcome"], predicted, labels=["good", "bad"])
    print(matrix)
    caught = matrix[1, 1]  # row 1: really bad; column 1: predicted bad
    return predicted, matrix, caught


def _matrix(name: str, value: Any, *_: Any) -> Array:
    """With actual rows. A table from `pd.crosstab` may have totals, and lacks an empty column."""
    if isinstance(value, cu.Counts):
        value = [[value.tn, value.fp], [value.fn, value.tp]]
    if hasattr(value, "iloc") and len(value) == 3:
        value = value.iloc[:-1, :-1]
    numbers = as_numbers(getattr(value, "confusion_matrix", value))
    if numbers is None or numbers.ndim != 2 or len(numbers) != 2:
        text = (
            f"`{name}` must have two rows and two columns of counts, and it is {described(value)}."
        )
        raise Refusal("wrong_shape", text)
    if (numbers % 1).any():
        raise Refusal(
            "share_for_count", f"`{name}` holds shares. Give the counts, with no `normalize=`."
        )
    return numbers


def _has_matrix(run: Run, *, swapped: bool = False) -> bool:
    """The classes may be in either order."""
    counts = run.counts(run["predicted"])
    cells = np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])
    given = run["matrix"].T if swapped else run["matrix"]
    layouts = [cells, cells[::-1, ::-1], cells[::-1], cells[:, ::-1]]
    return any(
        np.array_equal(given, each) or np.array_equal(given, each[:, each.any(axis=0)])
        for each in layouts
    )


def _try_count(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.labels, _matrix, results.number)
    if all(_has_matrix(run, swapped=True) for run in probes.runs):
        raise Refusal(
            "truth_and_prediction_swapped",
            "I counted your own predictions, and your `matrix` has its rows and columns swapped. The "
            "truth comes first, so that each row is an actual class.",
        )
    if wrong := next((run for run in probes.runs if not _has_matrix(run)), None):
        raise Refusal(
            "not_measured_on_test",
            f"I gave your function {len(wrong.test):,} test loans, and its `matrix` counted "
            f"{wrong['matrix'].sum():,.0f}, in boxes that do not fit its predictions for them. Give "
            '`confusion_matrix` `test["outcome"]`, and then `predicted`.',
        )

    def count(cells: str) -> Measure:
        return lambda run: sum(getattr(run.counts(run["predicted"]), c) for c in cells.split())

    expect(
        probes,
        "caught",
        count("tp"),
        "Find the box whose row is really bad, and whose column is predicted bad.",
        Slip(
            "true_negatives",
            "That counts the good loans predicted good. Which label comes first in your matrix?",
            count("tn"),
        ),
        Slip("misses", "That counts the bad loans that the model missed.", count("fn")),
        Slip("false_alarms", "That counts the good loans that the model called bad.", count("fp")),
        Slip("all_positives", "That counts all the bad loans, caught or not.", count("tp fn")),
        Slip(
            "all_flags",
            "That counts all the loans that the model called bad, rightly or not.",
            count("tp fp"),
        ),
        Slip(
            "all_right", "That counts every right prediction, for good loans too.", count("tp tn")
        ),
        Slip(
            "share_for_count",
            "That is a share of the bad loans. Give their number.",
            count("recall"),
        ),
    )
    counts = probes.real.counts(probes.real["predicted"])
    return (
        f"Your model catches {counts.tp:,} of the {counts.tp + counts.fn:,} bad loans, and wrongly "
        f"flags {counts.fp:,} of the {counts.fp + counts.tn:,} good ones. Its accuracy is "
        f"{counts.accuracy:.1%}.\n{probes.finding}"
    )


EXERCISES = [
    WriteFunction(
        solution=count_outcomes,
        ready_made=[
            "confusion_counts",
            "confusion_matrix",
            "counts_at",
            "multilabel_confusion_matrix",
        ],
        returns="tp, fp, fn, tn",
        cases=[
            ([1, 0, 0], [1, 1, 1]),
            ([1, 1, 0, 0], [0, 0, 0, 1]),
            ([1, 0, 0, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]),
        ],
        draw=lambda rng, size: (draws.labels(rng, size), draws.bits(rng, size)),
        mistakes=[
            Slip(
                "fp_fn_swapped",
                "FP and FN are swapped. A false positive is a real message (0) that was flagged (1).",
                lambda y_true, y_pred: _cells(y_true, y_pred, "tp fn fp tn"),
            ),
            Slip(
                "tp_tn_swapped",
                "TP and TN are swapped. A true positive is spam (1) that was flagged (1). Return the "
                "counts in the order `tp, fp, fn, tn`.",
                lambda y_true, y_pred: _cells(y_true, y_pred, "tn fp fn tp"),
            ),
            Slip(
                "wrong_class",
                "Those are the counts with 0 as the positive class. Here spam, which is 1, is "
                "positive.",
                lambda y_true, y_pred: _cells(y_true, y_pred, "tn fn fp tp"),
            ),
            Slip(
                "fn_tn_swapped",
                "FN and TN are swapped. A false negative is spam (1) that was let through (0).",
                lambda y_true, y_pred: _cells(y_true, y_pred, "tp fp tn fn"),
            ),
            Slip(
                "or_for_and",
                "That counts the messages that meet either condition. Each count needs both, as `&` "
                "gives.",
                lambda t, p: [
                    np.sum((t == a) | (p == b)) for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)]
                ],
            ),
            Slip(
                "tilde_on_numbers",
                "`~` means `not` only on masks, and these arrays hold 0s and 1s. Write `y_true == 0`.",
                lambda t, p: [np.sum(cell) for cell in (t & p, ~t & p, t & ~p, ~t & ~p)],
            ),
        ],
        reconsider="For each count, ask what the message really is, and what the filter said.",
        hints=[
            "Each count needs two conditions: one on the truth and one on the prediction.",
            "True positives are `np.sum((y_true == 1) & (y_pred == 1))`. Keep the inner round brackets.",
            "For false positives the truth is 0 and the prediction is 1.",
        ],
        why="Each message meets exactly one pair of conditions, so the four counts add up to all of them.",
    ),
    Choose(
        id="name_the_outcome",
        choices=[
            Choice(
                "true positive",
                fault="The alarm did say positive. But `true` means that it was correct, and there was no "
                "fire.",
                also=["tp"],
            ),
            Choice("false positive", also=["fp", "false alarm", "type i error"]),
            Choice(
                "false negative",
                fault="The second word is what the alarm said, not what really happened. It said fire, "
                "which is positive.",
                also=["fn"],
            ),
            Choice(
                "true negative",
                fault="There was no fire, but a true negative also needs a silent alarm.",
                also=["tn"],
            ),
        ],
        hints=[
            "Begin with the second word. What did the alarm say: positive or negative?",
            "Now the first word. Was the alarm correct?",
        ],
        why="The alarm said positive, and that was false.",
    ),
    Choose(
        id="read_the_false_alarms",
        choices=[
            Choice(
                "a",
                'they say "free"',
                fault="Only three of them do. Open the FP box, and look for other words among the "
                "filter's features.",
            ),
            Choice("b", 'they say "call" or "text", as friends do'),
            Choice(
                "c",
                "they are written in capital letters",
                fault="Four of them are, and that added to their totals. But something else is in "
                "most of them.",
            ),
        ],
        hints=[
            "The false alarms are in the box marked FP. Click it, and scroll through them.",
            "The filter gave large weights to four groups of words. Which do you keep seeing?",
        ],
        why='15 of the 18 say "call", "text" or "txt". The filter sees the word, and cannot see who '
        "is asking. No count would have told you that.",
    ),
    Choose(
        id="choose_a_rule",
        choices=[
            Choice("a", 'the "free" rule'),
            Choice(
                "b",
                "the capitals rule",
                fault="It lets less spam through. But it hides far more real messages, and that is "
                "the error that this clinic cannot afford.",
            ),
            Choice(
                "c",
                "either: they are equally good",
                fault="Their accuracy is the same, but their errors are of different kinds. This "
                "clinic cares much more about one kind.",
            ),
        ],
        hints=[
            "Is a patient's lost message a false positive or a false negative?",
            "It is a real message that was flagged. Compare the two rules' FP.",
        ],
        why='A lost message is a false positive, and the "free" rule makes far fewer of those. It is '
        "the better of the two here, though it is still not a good filter.",
    ),
    Task(
        solution=count_loans,
        returns="predicted, matrix, caught",
        experiment=_try_count,
        hints=[
            "Which box holds the loans that are really bad and were predicted bad? Which label comes first?",
            'Give `confusion_matrix` the truth, the predictions, and `labels=["good", "bad"]`.',
            'After `matrix = confusion_matrix(test["outcome"], predicted, labels=["good", "bad"])`, '
            "the bad loans caught are in row 1, column 1.",
        ],
        why="Accuracy adds both classes together, and about 95 loans in 100 are good. The matrix "
        "shows what happens to the few bad loans, which are the ones that lose money.",
    ),
    Choose(
        id="what_the_matrix_says",
        choices=[
            Choice(
                "a",
                "it catches most bad loans, and makes a few false alarms",
                fault="Look along the row of the loans that are really bad. How many of them are "
                "in the column that was predicted bad?",
            ),
            Choice(
                "b",
                "its errors are about evenly divided between the two kinds",
                fault="Compare the two boxes of errors: top right and bottom left. One is many times "
                "the other.",
            ),
            Choice("c", "it calls nearly every loan good, the bad ones too"),
        ],
        hints=["Add up each column of your matrix.", "The second row holds the bad loans."],
        why="Almost everything is in the column that was predicted good. So nearly all of the errors "
        "are misses.",
    ),
]

WARM_UP = [
    Question(
        "A model that names plants is right on 180 of 200 test photographs. You split the data "
        "with another seed, train again, and get 176 of 200. What is the likeliest reason?",
        Option(
            "The first seed is a better one to use.",
            "A seed only decides the shuffle. It does not make the method better or worse.",
        ),
        Option(
            "Other photographs fell in the test set.",
            "Each split brings its own luck. A change of 4 in 200 is ordinary.",
            True,
        ),
        Option(
            "The model overfits when trained twice.",
            "`.fit` starts from nothing each time, so the first training has no effect.",
        ),
        reread="01_train_test_split#Our filter",
    ),
    Question(
        "With `ages = np.array([12, 30, 45, 70])`, what is `np.sum((ages > 18) & (ages < 65))`?",
        Option("75", "That is 30 + 45. The sum is of the mask, in which each `True` counts as 1."),
        Option("4", "All four ages meet at least one condition, but `&` asks for both."),
        Option("2", "Both conditions hold for 30 and for 45, and each `True` counts as 1.", True),
        reread="00_start_here#The NumPy idea that you need most",
    ),
]

QUIZ = [
    Question(
        'In "true negative", what does "true" tell you?',
        Option(
            "The message really was spam.",
            'A true negative is not spam. Here "true" does not name a class.',
        ),
        Option("The prediction was correct.", "The filter said negative, and it was right.", True),
        Option("The filter was confident.", "The four outcomes record nothing about confidence."),
        reread="02_confusion_matrix#Four things can happen",
    ),
    Question(
        "Disease is the positive class. A test tells a sick patient that all is well. This is a:",
        Option(
            "false negative, or Type I error",
            "It is a false negative, but Type I is the name for a false positive.",
        ),
        Option("false positive, or Type I error", "That would be an alarm for a healthy patient."),
        Option(
            "false negative, or Type II error", "The test said negative, and that was false.", True
        ),
        reread="02_confusion_matrix#Four things can happen",
    ),
    Question(
        "TN is 50, FP is 10, FN is 5 and TP is 35. What is the accuracy?",
        Option(
            "0.35", "That counts only the true positives. True negatives are right answers too."
        ),
        Option("0.85", "The diagonal holds 50 + 35 right answers, out of 100.", True),
        Option("0.15", "That is the share of errors, 10 + 5 out of 100."),
        reread="02_confusion_matrix#Four things can happen",
    ),
    Question(
        "Real messages that were flagged are false positives. If you make real the positive "
        "class, what are those same messages called?",
        Option("False negatives", "They are the same errors, under the other name.", True),
        Option("True positives", "A new name for a class cannot make a wrong answer right."),
        Option("False positives", "They were predicted spam, which is now the negative class."),
        reread="02_confusion_matrix#Four things can happen",
    ),
]

GUESSES = [
    Guess(
        "errors_of_twelve",
        "1 false alarm and 2 misses",
        "2 false alarms and 1 miss",
        "4 false alarms and 5 misses",
        right="1 false alarm and 2 misses",
    ),
    Guess(
        "kind_of_error",
        "mostly false alarms",
        "mostly misses",
        "about half of each",
        right="mostly misses",
    ),
    Guess(
        "two_rules",
        "the capitals rule makes far more",
        "they make about the same number",
        'the "free" rule makes far more of them',
        right="the capitals rule makes far more",
    ),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="What kind of mistakes does it make?",
    slider="messages, into their boxes",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
