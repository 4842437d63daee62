"""How classes, metrics and cells are named, and how their values are written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

CELL_NAMES = {
    "tp": "true positives",
    "fp": "false positives",
    "fn": "false negatives",
    "tn": "true negatives",
}
MATRIX_LAYOUT = [["tn", "fp"], ["fn", "tp"]]

# Each property of Counts: its name in print, and when it is 0/0.
METRICS = {
    "accuracy": ("accuracy", "there are no cases"),
    "precision": ("precision", "nothing was predicted positive"),
    "recall": ("recall", "there are no actual positives"),
    "specificity": ("specificity", "there are no actual negatives"),
    "negative_predictive_value": ("NPV", "nothing was predicted negative"),
    "false_positive_rate": ("false positive rate", "there are no actual negatives"),
    "f1": ("F1", "there are no positives, actual or predicted"),
    "balanced_accuracy": ("balanced accuracy", "one class has no cases"),
    "mcc": ("MCC", "a row or a column of the matrix is empty"),
    "prevalence": ("prevalence", "there are no cases"),
}


WHY_INFINITE = "Log loss is infinite: a probability of exactly 0 or 1 turned out to be wrong."


@dataclass(frozen=True)
class Story:
    """The words in which a picture speaks of the two classes."""

    negative: str = "negative"
    positive: str = "positive"

    @classmethod
    def of(cls, class_names: Sequence[str] | None) -> "Story":
        if class_names is None:
            return cls()
        if np.shape(class_names) != (2,):
            raise ValueError(
                f"class_names must be two names, the negative class first, not {class_names!r}."
            )
        return cls(*map(str, class_names))


def rate(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.3f}".replace("inf", "infinite")


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def amount(count: float) -> str:
    """A count. One that is expected, not counted, keeps a decimal."""
    return f"{count:,.1f}".removesuffix(".0")


def why_undefined(metric: str) -> str:
    name, reason = METRICS[metric]
    return f"{capitalised(name)} is undefined (0/0): {reason}."
