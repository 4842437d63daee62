"""Lesson 18."""

from typing import Any

import course_utils as cu

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect
from ..checking.probes import Probes, Run
from ..checking.quizzes import Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from .loans import LOANS


def specificity_from_counts(tp: int, fp: int, fn: int, tn: int) -> float:
    return tn / (tn + fp)


def specificity_of_loans(train: Frame, test: Frame) -> tuple[Any, float]:
    from sklearn.metrics import recall_score

    features = train.columns.drop("outcome")
    model = cu.make_filter("logistic").fit(train[features], train["outcome"])
    predicted = model.predict(test[features])
    specificity = recall_score(test["outcome"], predicted, pos_label="good")
    return predicted, specificity


def _counts(run: Run) -> cu.Counts:
    return run.counts(run["predicted"])


def _try_specificity(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.labels, results.number)
    share = expect(
        probes,
        "specificity",
        lambda run: _counts(run).specificity,
        "Of the good test loans, what share did your model call good?",
        Slip("recall", "That is the share of the bad loans found.", lambda r: _counts(r).recall),
    )
    return f"Your model leaves {share:.1%} of the good loans alone.\n{probes.finding}"


LESSON = Lesson(
    part="Extras",
    question="How many good loans are left alone?",
    is_optional=True,  # or everyone who has finished the course is unfinished again
    exercises=[
        WriteFunction(
            solution=specificity_from_counts,
            ready_made=["specificity"],
            cases=[(8, 10, 2, 90)],
            draw=draws.counts,
            assume=lambda tp, fp, fn, tn: tn + fp > 0,
            mistakes=[
                Slip(
                    "false_positive_rate",
                    "That is the share of the negatives that are flagged.",
                    lambda tp, fp, fn, tn: fp / (tn + fp),
                ),
                Slip(
                    "share_of_all",
                    "That is a share of all the cases. Count only the negatives.",
                    lambda tp, fp, fn, tn: tn / (tp + fp + fn + tn),
                ),
            ],
            reconsider="Which two counts hold the negative cases?",
            hints=["The negatives are `tn` and `fp`.", "Divide `tn` by their sum."],
            why="Each negative case is either left alone or flagged by mistake.",
        ),
        Choose(
            id="raised_threshold",
            choices=[
                Choice("up", "it rises, or stays"),
                Choice("down", "it falls, or stays", fault="That is what recall does."),
            ],
            hints=["Are more cases flagged now, or fewer?", "Fewer negatives are flagged, too."],
            why="A higher threshold can only take flags away.",
        ),
        Task(
            solution=specificity_of_loans,
            returns="predicted, specificity",
            experiment=_try_specificity,
            hints=["Which class is this the recall of?", 'Give `recall_score` `pos_label="good"`.'],
            why="A model that flags almost nothing has a high specificity, so read it beside recall.",
        ),
    ],
    quiz=[
        Question(
            "A model flags nothing. What is its specificity?",
            Option("0", "That is its recall."),
            Option("1", "It leaves every negative case alone.", right=True),
            Option("Undefined", "That is its precision."),
            reread="18_specificity#Recap",
        )
    ],
)
