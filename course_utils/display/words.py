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
CELLS_IN_ORDER = [name for row in MATRIX_LAYOUT for name in row]
LONGEST_NAME = 10  # of a class, in an explorer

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
    "kappa": ("kappa", "both sides give every case the same one label"),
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

    def for_small_panels(self) -> tuple["Story", str]:
        """Names that fit, and a key if they are not the given ones. Cut short, two could look alike."""
        if max(len(self.negative), len(self.positive)) <= LONGEST_NAME:
            return self, ""
        return Story(), f"Positive is “{self.positive}”, and negative is “{self.negative}”."


def _decimals(gap: float, digits: int) -> int:
    """How many it takes to show that many digits of a gap. Under 1e-12, it is rounding error."""
    gap = round(abs(gap), 12)
    return digits - 1 - math.floor(math.log10(gap)) if gap else 0


def rate(value: float) -> str:
    """Three decimals. A small number keeps two digits, and one short of 1 is not rounded up to it."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else f"{value}".replace("inf", "infinite")
    if 1e-12 <= abs(value) < 1e-6:
        return f"{value:.1e}"
    decimals = _decimals(1 - value, 1) if 0.9995 <= value < 1 else _decimals(value, 2)
    return f"{value:.{max(decimals, 3)}f}"


def percent(share: float) -> str:
    """A whole percentage, unless that would round it to 0% or 100%."""
    gap = 100 * min(share, 1 - share)
    return f"{share:.{_decimals(gap, 1) if gap <= 0.5 else 0}%}"


def fine_percent(share: float) -> str:
    """One that keeps two digits of a small share."""
    return f"{share:.{_decimals(100 * share, 2)}%}" if 0 < share < 0.1 else percent(share)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def amount(count: float) -> str:
    """A count. One that is expected, not counted, keeps a decimal, or two digits if it is small."""
    return f"{count:,.{max(_decimals(count, 2), 1)}f}".rstrip("0").removesuffix(".")


def whole(count: float) -> str:
    """A count of cases. An estimate is rounded, unless it is small."""
    return f"{count:,.0f}" if count >= 10 else amount(count)


def why_undefined(metric: str) -> str:
    name, reason = METRICS[metric]
    return f"{capitalised(name)} is undefined (0/0): {reason}."
