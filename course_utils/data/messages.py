"""Part I's text messages, and the filter that it judges. They need NumPy alone, so the site has them too."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..metrics.inputs import Array, Mask
from ..metrics.showing import ShowsItself
from .files import data_file

SEED = 50  # its results are typical of other seeds, and it holds back exactly 100 spam messages
WORDS = {"free": ["free"], "call": ["call"], "txt": ["txt", "text"], "win": ["win", "won", "prize"]}


def _features(text: str) -> dict[str, int]:
    """It does not count digits, on purpose: that is for the learner to find."""
    words = re.findall(r"[a-z]+(?:['‘’]t\b)?", text.lower())  # "won't" is not "won"
    return {
        "length": len(text),
        "capitals": sum(map(str.isupper, text)),
        "!": text.count("!"),
        **{name: int(any(word in words for word in forms)) for name, forms in WORDS.items()},
    }


@dataclass(frozen=True, eq=False, repr=False)
class Messages(ShowsItself):
    """`texts` and `is_spam` are arrays. Square brackets pick messages as they pick from an array."""

    texts: Array
    is_spam: Mask

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, which: Any) -> "Messages":
        places = np.atleast_1d(np.arange(len(self))[which])
        return Messages(self.texts[places], self.is_spam[places])

    @cached_property
    def features(self) -> dict[str, Array]:
        """The seven features by name, each with a value for every message."""
        rows = [_features(text) for text in self.texts]
        return {name: np.array([row[name] for row in rows], int) for name in _features("")}

    @cached_property
    def rows(self) -> Array:
        """The same numbers, with a row for each message."""
        return np.array(list(self.features.values())).T

    def split(self, *, seed: int = SEED) -> tuple["Messages", "Messages"]:
        """Lesson 01's shuffle and cut: 70% for training, and 30% for validation."""
        order, cut = np.random.RandomState(seed).permutation(len(self)), round(0.7 * len(self))
        return self[order[:cut]], self[order[cut:]]


def read_messages(path: Path) -> Messages:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts = np.array([row["text"] for row in rows], object)
    return Messages(texts, np.array([row["label"] == "spam" for row in rows]))


def load_messages() -> Messages:
    """Real text messages, as `.texts`, `.is_spam`, `.features` and `.rows`.

    >>> train, validation = load_messages().split()
    >>> len(train), len(validation)
    (2542, 1089)
    """
    return read_messages(data_file("messages"))


def require_messages(messages: Any) -> None:
    if not isinstance(messages, Messages):
        raise ValueError(
            f"This takes the course's messages, not {type(messages).__name__}. Give it what "
            "cu.load_messages() gives, or a part of that, such as `train`."
        )


@dataclass(frozen=True)
class Filter:
    """A logistic regression. A message's total is `start`, plus each feature times its weight."""

    weights: dict[str, float]
    start: float

    def scores(self, messages: Messages) -> Array:
        """Each total, on a scale from 0 to 1. A total of 0 has a score of 0.5."""
        require_messages(messages)
        totals = self.start + messages.rows @ np.array(list(self.weights.values()))
        return _squeezed(totals)

    def flags(self, messages: Messages) -> Mask:
        return self.scores(messages) >= 0.5


def _squeezed(totals: Array) -> Array:
    scores: Array = np.exp(-np.logaddexp(0, -totals))
    return scores


def train_filter(messages: Messages) -> Filter:
    """Part I's filter, with `.weights`, `.scores(messages)` and `.flags(messages)`.

    It is scikit-learn's `StandardScaler` and `LogisticRegression`, by Newton's method.

    >>> train_filter(load_messages()).weights["free"] > 0
    True
    """
    require_messages(messages)
    if len(set(messages.is_spam)) < 2:
        raise ValueError("The filter needs both spam and real messages to learn from.")
    mean, spread = messages.rows.mean(axis=0), messages.rows.std(axis=0)
    spread[spread == 0] = 1
    rows = np.column_stack([np.ones(len(messages)), (messages.rows - mean) / spread])
    weights, penalty = np.zeros(rows.shape[1]), np.diag([0] + [1] * len(mean))
    for _ in range(25):
        scores = _squeezed(rows @ weights)
        slope = rows.T @ (scores - messages.is_spam) + penalty @ weights
        weights -= np.linalg.solve(rows.T * scores * (1 - scores) @ rows + penalty, slope)
    unscaled = weights[1:] / spread
    named = dict(zip(messages.features, unscaled.tolist(), strict=True))
    return Filter(named, float(weights[0] - unscaled @ mean))
