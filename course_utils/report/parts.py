"""What a report is made of. Each of its subjects is one function that gives a Part."""

import math
from dataclasses import dataclass, field
from typing import Any

from ..display import words
from ..display.tables import Table
from ..metrics.intervals.results import Interval

LESSONS = {
    "04": "When spam is rare",
    "05": "Thresholds and the ROC curve",
    "06": "Choosing a threshold",
    "07": "Many classes",
    "08": "Calibration",
    "09": "How sure is that number?",
    "10": "Comparing models",
    "11": "Find the flaw",
}
NAMES = {name: text for name, (text, _) in words.METRICS.items()} | {
    "roc_auc": "AUC",
    "average_precision": "average precision",
    "brier_score": "Brier score",
    "log_loss": "log loss",
    "cost": "cost",
}


@dataclass(frozen=True)
class Alarm:
    """Bad news, in a manager's words. It stands at the top of the summary."""

    text: str
    clause: str = ""  # its shortest form, if the verdict itself must carry it
    gravity: float = 1


@dataclass(frozen=True)
class Finding:
    text: str
    lesson: str
    alarm: Alarm | None = None

    def __str__(self) -> str:
        return f"{self.text} (Lesson {self.lesson}: {LESSONS[self.lesson]})"


@dataclass(frozen=True)
class Measure:
    """A metric, beside the best value that guessing can expect: nan where that tells nothing."""

    interval: Interval
    baseline: float
    meaning: str
    if_undefined: str = ""


@dataclass(frozen=True, kw_only=True)
class Part:
    summary: list[str] = field(default_factory=list)  # for a reader who knows none of the terms
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how the cases were counted
    metrics: dict[str, Measure] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)  # by heading
    record: dict[str, Any] = field(default_factory=dict)  # its keys in the JSON


def finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


def ends(interval: Interval) -> dict[str, float | None]:
    return {end: finite(getattr(interval, end)) for end in ("value", "low", "high")}


def span(interval: Interval) -> str:
    if math.isnan(interval.low):
        return "none"
    return f"{words.rate(interval.low)} to {words.rate(interval.high)}"


def rate_and_span(interval: Interval) -> str:
    value = words.rate(interval.value)
    return value if math.isnan(interval.low) else f"{value} ({span(interval)})"


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{words.whole(count)} {noun if count == 1 else plural or noun + 's'}"


def _is_word(label: Any) -> bool:
    return isinstance(label, str) and not label.lstrip("-").isdecimal()


def class_name(label: Any) -> str:
    return repr(label) if _is_word(label) else f"class {label}"


def kind_of_case(label: Any, noun: str = "case") -> str:
    """Such as "'fraud' case", or "cases of class 1"."""
    return f"{label!r} {noun}" if _is_word(label) else f"{noun} of class {label}"


def cases_of(label: Any, count: float) -> str:
    return f"{words.whole(count)} {kind_of_case(label, 'case' if count == 1 else 'cases')}"
