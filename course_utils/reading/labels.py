"""The columns of labels as classes, and which class is positive."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..metrics import labels as rules
from ..metrics.inputs import Array, Mask, listing
from ..metrics.spellings import NO_LABEL, Key, Spellings, is_fraction, key, sort_out
from . import limits, names
from .columns import Columns
from .grid import Grid
from .names import ONLY, POSITIVE, PREDICTION, SCORE, SCORE_OF, TRUTH
from .predictions import Doubt, Options

_KEEP_EXACT = "To take every label as it is written, use exact_labels=True (--exact-labels)."


@dataclass(frozen=True)
class Labels:
    codes: list[Array]  # the truth and any prediction, as positions in `order`; -1 for none
    order: list[Key]
    actual: set[Key]
    guessed: set[Key]  # the same as `actual`, where there are no predictions
    spelt: Spellings
    notes: list[str]

    def holds(self, column: int, *labels: Key | None) -> Mask:
        return np.isin(self.codes[column], [i for i, k in enumerate(self.order) if k in labels])

    def text(self, label: Any) -> str:
        return self.spelt.of_class.get(label, [str(label)])[0]

    def listed(self, labels: set[Key]) -> str:
        return listing(sorted(map(self.text, labels)), 20)


@dataclass(frozen=True)
class Target:
    """The positive class, if there is one, and what the scores must be judged against."""

    positive: Key | None
    name: str
    owner: Key | None  # the class, or "predicted", whose score the caller said it is
    classes: int
    answered: Mask  # the rows that have a prediction
    flagged: Mask
    notes: list[str]


def read_labels(table: Grid, columns: Columns, options: Options) -> Labels:
    places, exact = columns.labels, options.exact_labels
    raw = table.load(places, True)
    sizes = [_sizes(table, i, column, exact) for i, column in zip(places, raw, strict=True)]
    spelt = sort_out(sizes, options.positive, bool(columns.scores), exact)
    order, codes = list(spelt.of_class), []
    for positions, column in zip(spelt.positions, raw, strict=True):
        known = [positions.get(str(text), -1) for text in column.cat.categories]
        codes.append(np.array([*known, -1], np.int32)[column.cat.codes.to_numpy()])
    complete = complete_rows(table, {i: each >= 0 for i, each in zip(places, codes, strict=True)})
    found = [
        {order[code] for code in np.unique(each)}
        for each in (codes[0][complete], *(c[c >= 0] for c in codes[1:]))
    ]
    notes: list[str] = []
    if merged := [f"{listing(texts[1:])} as {texts[0]!r}" for texts in spelt.merged()]:
        notes.append(
            Doubt(f"Merged spellings: read {'; '.join(merged[:6])}.", _KEEP_EXACT, minor=True)
        )
    if "none" in found[0] and (len(found) == 1 or "none" not in found[1]):
        notes.append(Doubt("Took 'None' as a class.", "If it means no label, empty those cells."))
    return Labels(codes, order, found[0], found[-1], spelt, notes)


def _sizes(table: Grid, place: int, column: pd.Series, exact: bool) -> Counter[str]:
    """How often each text occurs, but for the header, which returns where files were joined."""
    name = table.names[place]
    sizes = {str(text): size for text, size in column.value_counts().items() if size}
    if len(sizes) > limits.SPELLINGS:
        raise limits.not_classes(name, sizes)
    for text in sizes:
        if not exact and re.fullmatch(r"\[.*\]|\{.*\}", str(key(text))) and re.search("[,:]", text):
            raise ValueError(
                f"{name!r} holds a list or a record in a cell ({text[:60]!r}). Give each row one label, "
                f"and put any score in a column of its own. {_KEEP_EXACT}"
            )
        if (is_fraction(text) and not exact) or len(text) > limits.LABEL_LENGTH:
            where = table.where((column.astype(str) == text).to_numpy())
            rule = f"at most {limits.LABEL_LENGTH} characters"
            if is_fraction(text):
                rule = (
                    f"a whole number or a word. If these are scores, name the column with {SCORE}"
                )
            raise ValueError(
                f"{name!r} holds {text[:40]!r} ({where}), but a class label is {rule}. {_KEEP_EXACT}"
            )
    header = name if names.role(name) and isinstance(key(name), str) else ""
    return Counter({text: n for text, n in sizes.items() if text.strip() not in ("", header)})


def complete_rows(table: Grid, usable: dict[int, Mask]) -> Mask:
    """The rows that have a value in every column."""
    if not (complete := np.logical_and.reduce(list(usable.values()))).any():
        empty = [i for i, mask in usable.items() if not mask.any()] or list(usable)
        raise ValueError(
            f"No row has a readable value in {listing(table.names[i] for i in empty)} (it starts "
            f"{listing(table.first_values(empty[0]), 3)}). Fill it in, delete it, or choose with {TRUTH} or {SCORE}."
        )
    return np.asarray(complete)


def _refuse_false_classes(table: Grid, name: str, labels: Labels, scored: set[Key]) -> None:
    """A code for "no label", or a sum at the foot of the column, would pass for one more class."""
    answered = scored | (labels.guessed if len(labels.codes) > 1 else set())
    unanswered = labels.actual - answered if len(labels.actual) > 2 else set()
    for label in unanswered:
        others, rows = labels.actual - {label}, labels.holds(0, label)
        lone_negative = all(isinstance(k, int) and k >= 0 for k in others)
        if label in NO_LABEL and (lone_negative or isinstance(label, str)):
            keep = " and ".join(f'"{name}={labels.text(k)}"' for k in sorted(others, key=str)[:3])
            raise ValueError(
                f"{name!r} holds {labels.text(label)!r} in {rows.sum():,} rows, and it is never predicted. "
                f"If it means no label, empty those cells, or keep the others with {ONLY}, as in {keep}. "
                f"If it is a class, use exact_labels=True (--exact-labels)."
            )
        if others == {0, 1} and rows.sum() == 1 and label == labels.holds(0, 1).sum() > 2:
            raise ValueError(
                f"{name!r} holds {label} in {table.where(rows)}, which is the sum of the rest. If that is "
                f"a Total, delete it. {_KEEP_EXACT}"
            )


def check(table: Grid, columns: Columns, labels: Labels, scored: set[Key], exact: bool) -> None:
    """Refuse IDs, false classes, and two columns that do not speak of the same classes."""
    if not exact:
        _refuse_false_classes(table, table.names[columns.labels[0]], labels, scored)
    titles, found = [table.names[i] for i in columns.labels], [labels.actual, labels.guessed]
    for title, own, other in zip(titles, found, found[::-1], strict=False):
        if rules.too_many(len(own - scored), len(table.rows), len(other) if titles[1:] else 0):
            raise limits.not_classes(title, [labels.text(k) for k in labels.order if k in own])
    if rules.named_differently(*found):
        raise ValueError(
            f"{titles[0]!r} holds {labels.listed(found[0])} but {titles[1]!r} holds {labels.listed(found[1])}. "
            f"Write each class the same way in both, or choose other columns with {TRUTH} and {PREDICTION}."
        )


def find_target(labels: Labels, scored: set[Key], named: Key | None, options: Options) -> Target:
    """`scored` holds the classes that have a column of scores, and `named` the one chosen."""
    classes = labels.actual | scored
    seen, owner, notes = classes | labels.guessed, options.score_of, list[str]()

    def find(text: str, option: str) -> Key:
        label = labels.spelt.key(text)  # where only one label occurs, it may simply be absent
        if label not in seen and (len(seen) > 1 or type(label) is not type(next(iter(seen)))):
            found = labels.listed(seen)
            raise ValueError(f"{text!r} is not among the labels. Pass one of {found} as {option}.")
        return label

    if owner not in (None, "predicted"):
        named = find(str(owner), SCORE_OF)
    only_words_beside = len(classes) == 2 and all(isinstance(k, str) for k in seen - classes)
    usual = rules.positive_by_convention(classes if only_words_beside else seen)
    positive = named if usual is None else usual
    if options.positive is not None:
        if (positive := find(options.positive, POSITIVE)) not in seen:
            notes.append(Doubt(f"{options.positive!r} never occurs.", "Check its spelling."))
    elif positive is not None:
        why = "as the score is for it" if usual is None else "by convention"
        notes.append(f"Took {labels.text(positive)!r} as the positive class, {why}.")
    elif len(seen) <= 2:
        advice = f"Say which one is positive, with {POSITIVE}."
        gaps = f" Words such as NA count as missing. {_KEEP_EXACT}" if -1 in labels.codes[0] else ""
        raise ValueError(f"The labels are {labels.listed(seen)}. {advice}{gaps}")
    answered = labels.holds(-1, positive, *classes) & (len(labels.codes) > 1)
    count = len((classes | {positive}) - {None})
    whose = owner if owner in (None, "predicted") else named
    flagged = labels.holds(-1, positive)
    return Target(positive, labels.text(positive), whose, count, answered, flagged, notes)
