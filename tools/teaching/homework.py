"""The homework for Part I, on made-up cases or on a teacher's own labels and scores."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import course_utils as cu

from . import marked

PAGE = Path(__file__).with_name("part_one.md")
FEWEST = 50  # of each class, so that each learner's two tables hold about 20
MOST = 10_000  # rows, so that a loop over every threshold ends within the time that a cell is given
FACTORY = """\
A factory makes brake parts. A camera gives each part a score, and a *faulty* part is the positive
class. A flagged part is taken off the line and checked by hand, which takes ten minutes. A part that
is not flagged goes to a customer. Today the factory checks no parts at all.

Your cases are made up. They come from a trial with extra faulty parts in it, so faults will be rarer
in use."""
OWN = """\
A model gives each case a score. Your teacher will tell you what the cases are, and what happens to
one that is flagged. The positive class is:

    {positive!r}"""
EXAMPLE = """\
> Test the model further before we rely on it. I tried it on {counts.total} cases, of which {positives}
> were positive. They did not train the model or choose its threshold. It caught {tp} of the
> positives and missed {fn}, and it raised {fp} false alarms. *(Here, say what each error means in this
> job.)* It is right about {accuracy:.0%} of the cases. Giving them all the commoner label would be right
> about {baseline_accuracy:.0%}, but would not tell one case from another. I chose the threshold on other
> cases, to catch {recall_goal:.0%} of the positives, and in the test it caught {recall:.0%}. In use,
> {prevalence_in_use:.0%} of the cases will be positive. There, about {precision_in_use:.0%} of its flags
> would be right, against {precision:.0%} here. All of this rests on only {positives} positives, and
> assumes that each class will look in use as it did in the test."""


@dataclass(frozen=True)
class Cases:
    """What the class is given. The rows are sorted, so their order says nothing about anyone."""

    csv: bytes
    story: str

    @classmethod
    def of(cls, positive: np.ndarray, scores: np.ndarray, story: str) -> "Cases":
        table = pd.DataFrame({"label": positive.astype(int), "score": scores})
        text = table.sort_values(["score", "label"]).to_csv(index=False, lineterminator="\n")
        return cls(text.encode(), story)


def made_up(seed: int) -> Cases:
    random = np.random.default_rng(seed)
    faulty = random.random(3000) < random.uniform(0.15, 0.25)
    scores = 1 / (1 + np.exp(1.5 - random.uniform(1.7, 2.3) * faulty - random.normal(size=3000)))
    return Cases.of(faulty, scores.round(3), FACTORY)


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the homework for Part I, on your own data")
    group.add_argument("--data", type=Path, metavar="FILE", help="a file of labels and scores")
    group.add_argument("--positive", metavar="L", help="the label of the positive class")
    group.add_argument("--truth", metavar="COLUMN", help="the column of true labels")
    group.add_argument("--prediction", metavar="COLUMN", help="a column of predictions, to ignore")
    group.add_argument("--score", metavar="COLUMN", help="the column of scores")
    group.add_argument("--score-of", metavar="L", help="the class that the score is for")
    group.add_argument("--exact-labels", action="store_true", help="do not tidy the labels")


def from_options(options: argparse.Namespace) -> Cases | None:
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
    return Cases.of(positive, read.y_score, OWN.format(positive=str(read.positive)))


def write(cases: Cases, folder: Path) -> str:
    """Write the assignment, and return its key."""
    (folder / "cases.csv").write_bytes(cases.csv)
    page = PAGE.read_text("utf-8").replace("{story}", cases.story)
    key, values = marked.write(page, folder / f"{PAGE.stem}.ipynb")
    opening = (
        f"# Key to {PAGE.stem}\n\nThese are the answers of a learner called `example`. Where someone "
        "is wrong, their marked notebook gives the right number for their own cases."
    )
    example = EXAMPLE.format(**values, positives=values["tp"] + values["fn"])
    closing = "One recommendation that meets the rubric. Another decision could do as well."
    return "\n\n".join([opening, *key, closing, example]) + "\n"
