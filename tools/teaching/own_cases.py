"""A teacher's own labels and scores, for the homework of Part I."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import course_utils as cu

FEWEST = 50  # of each class, so that each learner's two tables hold 20
MOST = 10_000  # rows, so that a loop over every threshold ends within the time that it is given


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


def from_options(options: argparse.Namespace) -> OwnCases | None:
    """The teacher's own cases, if a file was named."""
    names = ["positive", "truth", "prediction", "score", "score_of", "exact_labels"]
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
            "with one row for each separate case."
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
    classes = str(read.positive), str(others[0]) if len(others) == 1 else f"not {read.positive}"
    table = pd.DataFrame({"label": positive.astype(int), "score": read.y_score})
    text = table.sort_values(["score", "label"]).to_csv(index=False, lineterminator="\n")
    return OwnCases(text, classes)
