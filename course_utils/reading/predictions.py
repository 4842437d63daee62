"""What the reader is asked, and what it gives."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from ..metrics.inputs import Array

if TYPE_CHECKING:
    from .grid import Grid


class Doubt(str):
    """A note that could change the verdict. The report puts it in the summary."""


@dataclass(frozen=True)
class Options:
    columns: dict[str, str]  # the caller's name for the truth, prediction, score, groups or versus
    positive: str | None = None
    score_of: str | None = None
    exact_labels: bool = False

    @classmethod
    def of(cls, columns: dict[str, Any], label: Any, of: Any = None, exact: bool = False) -> Self:
        positive, score_of = (None if x is None else str(x) for x in (label, of))
        named = {role: str(name) for role, name in columns.items() if name is not None}
        return cls(named, positive, score_of, exact)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Predictions:
    """A model's answers beside the true ones, with notes on how they were read."""

    y_true: Array
    y_pred: Array | None
    y_score: Array | None  # of the positive class
    positive: Any  # None for three or more classes, unless one was named
    rows: Array  # the positions of the rows kept, from 0
    class_scores: dict[Any, Array]  # empty, unless each of three or more classes has scores
    notes: list[str]
    columns: dict[str, str] = field(default_factory=dict)  # the column used for each role
    source: str | None = None
    origin: "tuple[Grid, dict[str, int], Options] | None" = None  # to read more columns later

    def __repr__(self) -> str:
        parts = [f"{role} in {name!r}" for role, name in self.columns.items()]
        if self.positive is not None:
            parts.append(f"positive class {self.positive!r}")
        summary = f"{len(self.y_true):,} cases from {self.source}: {', '.join(parts)}"
        return "\n- ".join([summary, *self.notes])
