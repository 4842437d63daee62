"""Which rows of the data set are in each part of a learner's split, and whether it is sound."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from ...data.files import data_file
from ...metrics.inputs import Array
from .task import Mistake

Table = Any  # a pandas DataFrame
SPAM_FEATURES = 57
FEWEST_ROWS = 100


@dataclass(frozen=True, eq=False)
class Source:
    """A data set as it is before the learner touches it."""

    name: str
    table: Table
    target: str
    truth: Array  # with two classes, True for the positive one
    positive: Any = None  # the positive class, as the table spells it

    @property
    def has_two_classes(self) -> bool:
        return self.positive is not None


@cache
def loans() -> Source:
    import pandas as pd

    table = pd.read_csv(data_file("loans"))
    return Source("loans", table, "outcome", (table["outcome"] == "bad").to_numpy(), "bad")


@cache
def flights() -> Source:
    import pandas as pd

    table = pd.read_csv(data_file("flights"))
    return Source("flights", table, "late", (table["late"] == 1).to_numpy(), 1)


@cache
def digits() -> Source:
    from sklearn.datasets import load_digits

    table = load_digits(as_frame=True).frame
    return Source("digits", table, "target", table["target"].to_numpy())


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows of a source. `table` has the learner's columns, and then any that they left out."""

    name: str
    source: Source
    rows: Array
    table: Table
    own_columns: list[Any]

    @property
    def truth(self) -> Array:
        return self.source.truth[self.rows]


def joined(parts: list[Part], name: str = "all") -> Part:
    import pandas as pd

    rows = np.concatenate([part.rows for part in parts])
    table = pd.concat([part.table for part in parts], ignore_index=True)
    return Part(name, parts[0].source, rows, table, parts[0].own_columns)


def read_parts(source: Source, **given: Any) -> list[Part]:
    """Each of the learner's tables as rows of the source."""
    tables = {name: _as_table(value, name, source) for name, value in given.items()}
    used: set[int] = set()
    parts = []
    for name, table in tables.items():
        rows = _rows_by_index(table, source)
        if rows is None:
            rows = _rows_by_content(table, name, source, used)
        used.update(rows.tolist())
        whole = table.reset_index(drop=True)
        left_out = source.table.iloc[rows].drop(columns=table.columns, errors="ignore")
        whole = whole.join(left_out.reset_index(drop=True))
        parts.append(Part(name, source, rows, whole, list(table.columns)))
    return parts


def read_split(source: Source, **given: Any) -> list[Part]:
    """The parts, which come with the training part first and the test part last."""
    parts = read_parts(source, **given)
    remedy = "Use the two parts that one call of `train_test_split` returns."
    if len(parts) > 2:
        remedy = "Split off `test`. Then split the rows that remain, not the whole table."
    for one, other in combinations(parts, 2):
        if shared := len(np.intersect1d(one.rows, other.rows)):
            raise Mistake(
                f"{shared:,} rows are in both `{one.name}` and `{other.name}`. Each row belongs in "
                f"one part only. {remedy}"
            )
    train, test = parts[0], parts[-1]
    if len(test.rows) > sum(len(part.rows) for part in parts) / 2 + 1:
        raise Mistake(
            f"`{test.name}` has {len(test.rows):,} rows and `{train.name}` only {len(train.rows):,}. "
            "Are they swapped? `train_test_split` returns the training part first, and "
            "`test_size` is the share that is held back."
        )
    for part in parts:
        if len(np.unique(part.truth)) < len(np.unique(source.truth)):
            raise Mistake(f"A class is missing from `{part.name}`. Split with `stratify=`.")
    if source is loans():
        _require_usual_mix(test)
    _refuse_scaling_before_the_split(parts)
    return parts


def _require_usual_mix(test: Part) -> None:
    """The limit of five standard deviations leaves room for any split that is not stratified."""
    share, usual = test.truth.mean(), test.source.truth.mean()
    if abs(share - usual) > 5 * np.sqrt(usual * (1 - usual) / len(test.rows)):
        raise Mistake(
            f"{share:.1%} of the loans in `{test.name}` are bad, against {usual:.1%} in the file. "
            "A test set needs the mix that the model will meet. Split the whole table with "
            "`stratify=`, and then leave the test rows as they are."
        )


def _refuse_scaling_before_the_split(parts: list[Part]) -> None:
    numbers = joined(parts).table.select_dtypes("floating")
    if ((numbers.mean().abs() < 1e-9) & ((numbers.std() - 1).abs() < 0.01)).any():
        raise Mistake(
            "A feature has a mean of exactly 0 over all your rows, so the test rows helped to "
            "scale it. Split the table as it is, and put the scaler in a pipeline. Then it learns "
            "from the training rows alone."
        )


def _as_table(value: Any, name: str, source: Source) -> Table:
    import pandas as pd

    if isinstance(value, list) and all(isinstance(row, list | tuple) for row in value):
        value = np.array(value, dtype=object)
    shape: tuple[int, ...] = getattr(value, "shape", ())
    if len(shape) != 2:
        raise Mistake(
            f"`{name}` must be a table: the rows of the {source.name} that are in this part of "
            f"your split. It is of type {type(value).__name__}."
        )
    if shape[1] in (SPAM_FEATURES, SPAM_FEATURES + 1) and source is loans():
        raise Mistake(
            f"`{name}` has {shape[1]} columns, as the spam does. This task is about the loans: "
            'start from `pd.read_csv(cu.data_file("loans"))`.'
        )
    if shape[0] < FEWEST_ROWS:
        raise Mistake(
            f"`{name}` has only {shape[0]} rows, which is too few. Hold back about 30% of the "
            "rows. In `train_test_split`, that is `test_size=0.3`."
        )
    if isinstance(value, pd.DataFrame):
        return value.copy()
    table = pd.DataFrame(np.array(value)).infer_objects()
    return table.set_axis(_column_names(table, source), axis="columns")


def _column_names(table: Table, source: Source) -> list[Any]:
    """An array's columns have no names, so recognise each by its values."""
    known = source.table
    usual = list(known.columns[: table.shape[1]])
    if len(usual) == table.shape[1] >= known.shape[1] - 1:
        keys = set(known[usual].itertuples(index=False, name=None))
        if keys.issuperset(table.itertuples(index=False, name=None)):
            return usual
    names: list[Any] = []
    for position, values in table.items():
        shares = values.value_counts(normalize=True)
        distances = {
            name: shares.sub(column.value_counts(normalize=True), fill_value=0).abs().sum()
            for name, column in known.items()
            if name not in names and shares.index.isin(column).all()
        }
        names.append(min(distances, key=lambda name: distances[name], default=position))
    return names


def _rows_by_index(table: Table, source: Source) -> Array | None:
    """The index holds the row numbers unless it was reset. One column that agrees confirms it."""
    rows: Array = table.index.to_numpy()
    if rows.dtype.kind != "i" or rows.min() < 0 or rows.max() >= len(source.table):
        return None
    for name in table.columns.intersection(source.table.columns):
        varies = table[name].value_counts(normalize=True).max() < 0.98
        if varies and np.array_equal(table[name], source.table[name].iloc[rows]):
            return rows
    return None


def _rows_by_content(table: Table, name: str, source: Source, used: set[int]) -> Array:
    """Of rows that look the same, each is taken once before any counts as a repeat."""
    known = source.table
    columns = [c for c in table.columns if c in known and table[c].isin(known[c]).all()]
    places = defaultdict(list)
    for row, key in enumerate(known[columns].itertuples(index=False, name=None)):
        places[key].append(row)
    keys = list(table[columns].itertuples(index=False, name=None))
    if not keys or any(len(set(source.truth[places[key]])) != 1 for key in set(keys)):
        raise Mistake(
            f"The check cannot tell which {source.name} are in `{name}`. Give it that part of the "
            "table with all its columns, and with the values unchanged. Do any scaling in a pipeline."
        )
    rows = []
    for key in keys:
        rows.append(next((row for row in places[key] if row not in used), places[key][0]))
        used.add(rows[-1])
    return np.array(rows)
