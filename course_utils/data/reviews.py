"""Part IV's sentences, for its checks and pictures. They need NumPy alone, so the site has them too."""

import csv
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..metrics.inputs import Array, Mask
from .files import data_file

RATERS = 20


@dataclass(frozen=True, eq=False)
class Sentences:
    """`votes` counts the ratings below 0. `scores` are the language model's, for the first prompt."""

    texts: Array
    review: Array
    product: Array
    votes: Array
    scores: Array

    @property
    def is_complaint(self) -> Mask:
        return self.votes > RATERS / 2


@cache
def sentences() -> Sentences:
    with data_file("reviews").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    def column(name: str, kind: type) -> Array:
        return np.array([row[name] for row in rows], kind)

    votes = np.sum([column(f"rating_{n + 1}", int) < 0 for n in range(RATERS)], axis=0)
    texts, product = column("text", object), column("product", object)
    return Sentences(texts, column("review", int), product, votes, column("score_1", float))
