"""A teacher's own labels and scores, for the homework of Part I."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import course_utils as cu
from course_utils.homework.dealing import Random, fair_job
from course_utils.metrics.inputs import Array, Mask

HOMEWORK = "part_one"
FEWEST = 50  # of each class, so that each learner's two tables hold about 20
MOST = 10_000  # rows, so that a job is dealt well within the time that a hand-in is given
STEPS = 20  # of the score, through each class. More would give fewer ties
TRIALS, MOST_FAILED = 16, 11  # tasks. A learner's name draws tasks until one is fair


@dataclass(frozen=True)
class OwnCases:
    """What the class is given. The rows are sorted, so their order says nothing about anyone."""

    csv: str
    classes: tuple[str, str]  # of the labels 1 and 0


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the homework for Part I, on your own data")
    group.add_argument("--data", type=Path, metavar="FILE", help="a file of labels and scores")
    group.add_argument("--positive", metavar="L", help="the label of the positive class")
    group.add_argument("--truth", metavar="COLUMN", help="the column of true labels")
    group.add_argument("--prediction", metavar="COLUMN", help="a column of predictions, to ignore")
    group.add_argument("--score", metavar="COLUMN", help="the column of scores")
    group.add_argument("--score-of", metavar="L", help="the class that the score is for")
    group.add_argument("--exact-labels", action="store_true", help="do not tidy the labels")
    group.add_argument("--only", action="append", metavar="COLUMN=VALUE", help="use only such rows")
    group.add_argument("--ignore", action="append", metavar="COLUMN", help="leave it unused")


def from_options(options: argparse.Namespace) -> OwnCases | None:
    """The teacher's own cases, if a file was named."""
    names = [
        "positive",
        "truth",
        "prediction",
        "score",
        "score_of",
        "exact_labels",
        "only",
        "ignore",
    ]
    choices = {name: getattr(options, name) for name in names}
    if options.data is None:
        if any(choices.values()):
            raise ValueError("Those options describe a file. Name it with --data FILE.")
        return None
    read = cu.read_predictions(options.data.expanduser(), **choices)
    print(read)
    if read.y_score is None or read.positive is None:
        raise ValueError(
            "The homework needs a score for one positive class, and this file gave none. "
            "Name them with --score COLUMN and --positive LABEL."
        )
    if any(each is not None for each in (read.counts, read.weights, read.clusters)):
        raise ValueError(
            "The rows have counts, weights or a repeated id, which Part I does not teach. Give a file "
            "with one row for each separate case. If the column means something else, use --ignore COLUMN."
        )
    positive = read.y_true == read.positive
    if min(positive.sum(), (~positive).sum()) < FEWEST or len(positive) > MOST:
        raise ValueError(
            f"The file has {positive.sum():,} positive and {(~positive).sum():,} negative cases. "
            f"Give one with at least {FEWEST} of each, and at most {MOST:,} in all."
        )
    if len(np.unique(read.y_score)) < 3:
        raise ValueError(
            "The scores take at most two values, which leaves no threshold to choose. "
            "Name a column of scores, and not of predicted labels, with --score COLUMN."
        )
    others = np.unique(read.y_true[~positive])
    first = _as_words(read.positive)
    classes = first, _as_words(others[0]) if len(others) == 1 else f"not {first}"
    scores = _rounded_down(read.y_score, positive)
    table = pd.DataFrame({"label": positive.astype(int), "score": scores})
    text = table.sort_values(["score", "label"]).to_csv(index=False, lineterminator="\n")
    print(f"For the homework, the scores are rounded down to {table.score.nunique()} values.")
    unfair = sum(fair_job("", HOMEWORK, Random(n), (classes, text)) is None for n in range(TRIALS))
    if unfair > MOST_FAILED:
        raise ValueError(
            "On these cases, a wrong method would too often give the right answer. The model makes too "
            f"few mistakes (its AUC is {cu.roc_auc(positive, read.y_score):.3f}), or its scores take too "
            "few values once rounded to three decimals. If they crowd near 0 or 1, give their log-odds. "
            "Otherwise give the scores of another model, or leave out --data."
        )
    return OwnCases(text, classes)


def _as_words(label: object) -> str:
    """In a table, the text "1" or "True" would pass for a number or a mask."""
    text = str(label)
    return text if text[:1].isalpha() and text not in ("True", "False") else f"class {text}"


def _rounded_down(scores: Array, positive: Mask) -> Array:
    """So that some tie, and `>` differs from `>=`. As a threshold, each value flags what it did before."""
    steps = np.linspace(0, 1, STEPS, endpoint=False)
    exact = np.unique(
        [np.quantile(scores[c], steps, method="lower") for c in (positive, ~positive)]
    )
    for decimals in (2, 3):  # an answer may be given to three
        values = np.unique(np.floor((exact * 10**decimals).round(6)) / 10**decimals)
        if len(values) >= 0.6 * len(exact):
            break
    return values[np.maximum(0, np.searchsorted(values, scores, side="right") - 1)]
