"""What the reader is asked, and what it gives."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from textwrap import fill
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..metrics.inputs import Array, Mask, printable

if TYPE_CHECKING:
    from .grid import Grid

DESIGN = ("counts", "weights", "clusters")


class Doubt(str):
    """A note for the report's summary, which shows it without the remedy and its options.

    A minor one could hardly change the verdict, and is not marked as a warning.
    """

    plain: str
    remedy: str
    minor: bool

    def __new__(cls, plain: str, remedy: str = "", minor: bool = False) -> Self:
        doubt = super().__new__(cls, f"{plain} {remedy}".strip())
        doubt.plain, doubt.remedy, doubt.minor = plain, remedy, minor
        return doubt


class BadInput(ValueError):
    """A fault in what was given. A notebook shows its message, with no flags and no traceback."""

    def __str__(self) -> str:
        return printable(super().__str__())

    def _render_traceback_(self) -> list[str]:
        return [fill(re.sub(r" \(--[\w-]+\)", "", str(self)), 88)]


@contextmanager
def refusing_briefly() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise BadInput(str(error)) from error


@dataclass(frozen=True)
class Options:
    columns: dict[str, str] = field(default_factory=dict)  # the caller's name for each role
    positive: str | None = None
    score_of: str | None = None
    exact_labels: bool = False
    only: tuple[tuple[str, str], ...] = ()  # a column, and a value to keep
    ignore: tuple[str, ...] = ()
    as_arrays: frozenset[str] = frozenset()  # the roles that need no column

    @classmethod
    def of(
        cls,
        roles: Mapping[str, Any],
        positive: Any,
        score_of: Any,
        exact_labels: bool,
        only: Any,
        ignore: Any,
    ) -> Self:
        """Each role is given by a column's name, as an array, or not at all."""
        given = {role: value for role, value in roles.items() if value is not None}
        named = {role: str(value) for role, value in given.items() if is_column(value)}
        if arrays := (given.keys() - named.keys()) & {"truth", "prediction", "score"}:
            raise ValueError(
                f"{min(arrays)} takes a column's name. Arrays go in y_true, y_pred and y_score."
            )
        label, owner = (None if each is None else str(each) for each in (positive, score_of))
        ignored = tuple(map(str, _several(ignore)))
        return cls(
            named,
            label,
            owner,
            exact_labels,
            _conditions(only),
            ignored,
            frozenset(given.keys() - named.keys()),
        )

    def then(self, more: "Options") -> "Options":
        """These options, with later ones added or put in their place."""
        return Options(
            {role: name for role, name in self.columns.items() if not more.settles(role)}
            | more.columns,
            more.positive or self.positive,
            more.score_of or self.score_of,
            self.exact_labels or more.exact_labels,
            self.only + more.only,
            self.ignore + more.ignore,
            more.as_arrays,
        )

    def settles(self, role: str) -> bool:
        return role in self.columns or role in self.as_arrays


def is_column(value: Any) -> bool:
    return isinstance(value, str | int | np.integer)


def _several(given: Any) -> list[Any]:
    return (
        []
        if given is None
        else [given]
        if isinstance(given, str) or np.isscalar(given)
        else list(given)
    )


def _conditions(only: Any) -> tuple[tuple[str, str], ...]:
    if isinstance(only, Mapping):
        return tuple((str(name), str(v)) for name, values in only.items() for v in _several(values))
    parts = [str(text).partition("=") for text in _several(only)]
    if not all(name and sign for name, sign, _ in parts):
        raise ValueError('only= (--only) takes a column and a value, such as "split=test".')
    return tuple((name, value) for name, _, value in parts)


@dataclass(frozen=True)
class Origin:
    """What it takes to read more columns later."""

    whole: "Grid"
    table: "Grid"  # the rows that are judged
    used: dict[str, int]
    options: Options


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
    counts: Array | None = None
    weights: Array | None = None
    clusters: Array | None = None  # a number for each row's source
    unlabelled: "Predictions | None" = None  # rows with only an answer: their y_true means nothing
    columns: dict[str, str] = field(default_factory=dict)  # the column used for each role
    source: str | None = None
    given: int = 0  # how many rows there were, before any were left out
    origin: Origin | None = None

    def keeping(self, kept: Mask) -> "Predictions":
        if kept.all():
            return self
        arrays: dict[str, Any] = {
            n: v[kept] for n, v in vars(self).items() if isinstance(v, np.ndarray)
        }
        return replace(
            self, **arrays, class_scores={k: v[kept] for k, v in self.class_scores.items()}
        )

    def split(self, labelled: Mask) -> "Predictions":
        """The labelled rows that stand for some case, with the unlabelled ones set beside them."""
        others, stands = ~labelled & (True if self.counts is None else self.counts > 0), labelled
        rest = self.keeping(others) if others.any() else None
        for sizes in (self.counts, self.weights):
            stands = stands if sizes is None else stands & (sizes > 0)
        if not stands.any():
            raise ValueError("Every labelled row has a count or a weight of 0. Check that column.")
        return replace(self.keeping(stands), unlabelled=rest)

    def __repr__(self) -> str:
        parts = [f"{role} in {name!r}" for role, name in self.columns.items()]
        if self.positive is not None:
            parts.append(f"positive class {self.positive!r}")
        noun = "cases" if self.counts is None and self.clusters is None else "rows"
        summary = f"{len(self.y_true):,} {noun} from {self.source}: {', '.join(parts)}"
        return "\n- ".join(map(printable, [summary, *self.notes]))
