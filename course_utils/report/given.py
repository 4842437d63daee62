"""The arguments of `report`, checked, and in one form whether they were arrays or a table."""

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..metrics import inputs
from ..metrics.class_scores import most_probable, score_of
from ..metrics.inputs import Array, Label, Mask
from ..metrics.labels import fold, too_many
from ..metrics.spellings import key
from ..reading.names import hints_at_score, locate, stem_and_class
from ..reading.predictions import DESIGN, Options, Predictions, is_column

if TYPE_CHECKING:
    from ..reading.grid import Grid

MOST_GROUPS = 500
NO_GROUP = "(blank)"


@dataclass(frozen=True)
class Groups:
    names: list[str]
    of_case: Array  # positions in `names`


def predictions(
    first: Any,
    y_pred: Any,
    y_score: Any,
    positive: Label | None,
    beside: dict[str, Any],
    asked: Options,
) -> Predictions:
    """`beside` holds the groups, the second model, the counts, the weights and the clusters."""
    is_file = isinstance(first, str | os.PathLike) or hasattr(first, "read")
    no_arrays = y_pred is None and y_score is None
    if isinstance(first, Predictions):
        if not no_arrays or positive not in (None, first.positive):
            raise ValueError(
                "These predictions already hold their columns and their positive class. To change "
                "either, pass the option to read_predictions."
            )
        assert first.origin
        options = first.origin.options.then(replace(asked, positive=None))
        return (
            first
            if options == first.origin.options
            else _from_table(first.origin.whole, options, beside)
        )
    if no_arrays and (is_file or hasattr(first, "columns")):
        from ..reading.stages import open_whole

        return _from_table(open_whole(first, asked), asked, beside)
    if is_file or isinstance(y_pred, str) or isinstance(y_score, str):
        raise ValueError(
            "y_pred and y_score take arrays. To choose a table's columns, name them: "
            '`cu.report(table, truth="...", prediction="...", score="...")`.'
        )
    if no_arrays and first is None:
        raise ValueError("No file has been read. Mend the line that reads it, and run that first.")
    if no_arrays:
        raise ValueError(
            "There is nothing to judge. Pass predicted labels (y_pred=) or scores (y_score=)."
        )
    if y_pred is not None and _are_scores(y_pred):
        raise ValueError(
            "y_pred holds scores, not class labels. Pass them as `cu.report(y_true, y_score=...)`."
        )
    if (
        asked.only
        or asked.ignore
        or asked.score_of
        or asked.exact_labels
        or asked.columns.keys() - beside.keys()
    ):
        raise ValueError(
            "Those options are about a table's columns, and arrays have none. Leave them out."
        )
    inputs.same_order(y_true=first, y_pred=y_pred, y_score=y_score, **beside)
    truth, labelled = _filled(first)
    read = _from_arrays(truth, y_pred, y_score, positive)
    labelled = np.ones(len(read.rows), bool) if labelled is None else labelled
    return _with_arrays(replace(read, given=len(labelled)), labelled, beside)


def _from_table(whole: "Grid", options: Options, beside: dict[str, Any]) -> Predictions:
    from ..reading.stages import read_rows

    if whole.index is not None:
        inputs.same_order(**{"the table": whole.index.to_series()}, **beside)
    found = read_rows(whole, options)
    arrays = {role: None if is_column(given) else given for role, given in beside.items()}
    return _with_arrays(found.read, found.labelled, arrays)


def _filled(y_true: Any) -> tuple[Any, Mask | None]:
    """The true labels with some label in place of each missing one, and which were there."""
    if getattr(getattr(y_true, "dtype", None), "kind", "O") in "biuU" and isinstance(
        y_true, np.ndarray
    ):
        return y_true, None
    import pandas as pd

    values = np.array(y_true, object)
    if values.ndim != 1 or (known := ~pd.isna(values)).all() or not known.any():
        return y_true, None
    values[~known] = values[known][0]
    return pd.Series(values).infer_objects().to_numpy(), known


def _with_arrays(read: Predictions, labelled: Mask, beside: dict[str, Any]) -> Predictions:
    """With any counts, weights and clusters that were given as arrays."""
    for role in (role for role in DESIGN if beside[role] is not None):
        values = _for_each_case(read, beside[role], role)
        if role == "clusters":
            read = replace(read, clusters=inputs.clusters(values, labelled))
            continue
        values = (
            np.where([inputs.is_missing(v) for v in values], np.nan, values)
            if values.dtype == object
            else values
        )
        try:
            sizes = values.astype(float).reshape(len(labelled))
        except (TypeError, ValueError):
            raise ValueError(f"{role} must hold one number for each case.") from None
        if (
            bad := inputs.unusable_sizes(sizes, role == "counts") & (labelled | (role == "counts"))
        ).any():
            kind = "a whole number" if role == "counts" else "a number"
            raise ValueError(
                f"Each of {role} must be {kind}, 0 or more, and position {bad.argmax()} holds {sizes[bad][0]}."
            )
        read = replace(read, counts=sizes) if role == "counts" else replace(read, weights=sizes)
    return read.split(labelled)


def _are_scores(values: Any) -> bool:
    try:
        array = np.asarray(values)
    except ValueError:  # ragged, which the check of labels explains
        return False
    return array.dtype.kind == "f" and bool(np.any(array[np.isfinite(array)] % 1))


def _from_arrays(y_true: Any, y_pred: Any, y_score: Any, positive: Label | None) -> Predictions:
    labels = (
        (inputs.labels(y_true, "y_true"),)
        if y_pred is None
        else inputs.label_pair(y_true, y_pred, positive=positive)
    )
    truth, classes = labels[0], inputs.distinct(*labels)
    if too_many(len(classes), len(truth), beside=len(classes)):
        raise ValueError(
            f"There are {len(classes):,} different labels in {len(truth):,} cases, so they look like "
            "ids or measurements. Pass the classes."
        )
    scores, by_class, notes = None, dict[Any, Array](), list[str]()
    first_rows = y_score[:1] if isinstance(y_score, list | tuple) else y_score
    if np.ndim(first_rows) == 2:
        by_class, notes = _columns_by_class(truth, y_score)
    if y_score is not None and not by_class:
        scores = inputs.numbers(y_score, "y_score")
        inputs.same_length(y_true=truth, y_score=scores)
    predicted = None if y_pred is None else labels[-1]
    if predicted is None and len(by_class) > 2:
        highest, how = most_probable(by_class)
        predicted, notes = np.array(list(by_class))[highest], notes + how
    if positive is not None or scores is not None or max(len(classes), len(by_class)) <= 2:
        positive = np.asarray(inputs.positive_class(positive, *labels)).item()
        positive = bool(positive) if truth.dtype == bool else positive
    if by_class and positive is not None:
        if positive not in by_class:
            raise ValueError(f"y_score has no column for {positive!r}. Pass that class's scores.")
        scores, how = score_of(positive, by_class)
        notes += how
    return Predictions(
        y_true=truth,
        y_pred=predicted,
        y_score=scores,
        positive=positive,
        rows=np.arange(len(truth)),
        class_scores=by_class if len(by_class) > 2 else {},
        notes=notes,
    )


def _columns_by_class(truth: Array, y_score: Any) -> tuple[dict[Any, Array], list[str]]:
    """`predict_proba` has a column for each class that the model was trained on, in sorted order."""
    columns = [inputs.numbers(column, "y_score") for column in np.asarray(y_score).T]
    if len(columns) < 2:
        return {}, []
    inputs.same_length(y_true=truth, y_score=columns[0])
    classes, names = inputs.distinct(truth), [str(c) for c in getattr(y_score, "columns", [])]
    if sorted(names) == sorted(map(str, classes)):
        return {label: columns[names.index(str(label))] for label in classes}, []
    note = f"Took the columns of y_score as those of {inputs.listing(classes)}, in that order."
    if len(columns) == len(classes):
        # Labels 0, 1, 2 give their own order. For others, the scores must bear out the sorted one.
        favourites = [np.argmax([c[truth == label].mean() for label in classes]) for c in columns]
        if list(range(len(classes))) in (classes, favourites):
            return dict(zip(classes, columns, strict=True)), [note]
    raise ValueError(
        f"y_score has {len(columns)} columns, and it is not clear which belongs to which of the "
        f"classes {inputs.listing(classes)}. Pass one class's column, or a DataFrame with a column "
        "named after each class that occurs: `pd.DataFrame(y_score, columns=model.classes_)`."
    )


def _locate(read: Predictions, option: str, name: Any) -> tuple["Grid", int]:
    if read.origin is None:
        raise ValueError(
            f"{option}={name!r} names a column, but arrays have none. Pass a value for each case."
        )
    return read.origin.table, locate(str(name), read.origin.table.names, option)


def _for_each_case(read: Predictions, values: Any, name: str) -> Array:
    """Values for the rows kept, which may be given for all the rows that there were."""
    if is_column(values):
        _locate(read, name, values)
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.ndim and len(read.rows) < len(array) == read.given:
        return np.asarray(array[read.rows])
    inputs.same_length(y_true=read.y_true, **{name: np.atleast_1d(array)})
    return array


def groups(read: Predictions, given: Any) -> Groups:
    """As with labels, capitals and stray spaces make no new group."""
    import pandas as pd

    if is_column(given):
        table, place = _locate(read, "groups", given)
        column = table.load([place], True)[0].iloc[np.searchsorted(table.rows, read.rows)]
    elif (values := _for_each_case(read, given, "groups")).ndim == 1:
        column = (
            pd.Series(values).map(str, na_action="ignore") if values.dtype == object else values
        )
    else:
        raise ValueError("groups has several columns. Join them into one name for each case.")
    codes, distinct = pd.factorize(column)
    if len(distinct) > MOST_GROUPS:
        raise ValueError(
            f"There are {len(distinct):,} groups ({inputs.listing(distinct, 3)}), and the limit is "
            f"{MOST_GROUPS}. Choose a column with fewer values, or put numbers into bands."
        )
    whole = (int(v) if isinstance(v, float) and v.is_integer() else v for v in distinct.tolist())
    texts = [str(value).strip() or NO_GROUP for value in whole] + [NO_GROUP]  # for the code -1
    sizes = np.bincount(codes % len(texts), minlength=len(texts))
    same = str if read.origin and read.origin.options.exact_labels else fold
    spellings = sorted(
        (text.istitle(), size, text) for text, size in zip(texts, sizes, strict=True)
    )
    usual = {same(text): text for _, size, text in spellings if size}
    names = sorted(
        usual.values(), key=lambda t: (not t.isdecimal(), t.zfill(20) if t.isdecimal() else t)
    )
    position = {same(name): i for i, name in enumerate(names)}
    return Groups(names, np.array([position.get(same(text), 0) for text in texts])[codes])


def _second_from_table(read: Predictions, name: Any) -> Predictions:
    """It is read by the same rules as the first, and may keep other rows."""
    from ..reading.columns import Columns
    from ..reading.numbers import read_numbers
    from ..reading.stages import interpret

    table, place = _locate(read, "versus", name)
    assert read.origin
    used, options = read.origin.used, read.origin.options
    if place in used.values():
        raise ValueError(
            f"{table.names[place]!r} is already used for the truth or the first model. Choose the "
            "second model's column with versus= (--versus)."
        )
    name, [values] = table.names[place], read_numbers(table, [place])
    if hints_at_score(name) or _second_has_scores(read, values):
        columns = Columns([used["truth"]], [place], True, [])
    else:
        columns = Columns([used["truth"], place], [], False, [])
    positive = None if read.positive is None else str(read.positive)
    score_of = None if stem_and_class(name) else options.score_of  # unless its own name says
    table = table.keeping(np.isin(table.rows, read.rows))
    return interpret(
        table, columns, replace(options, positive=positive, score_of=score_of), False
    ).read


def _second_has_scores(read: Predictions, values: Array) -> bool:
    """Fractions are scores. Beside a model that has scores, so is any number that is no class."""
    if values.dtype.kind not in "iuf" or read.y_score is None:
        return _are_scores(values)
    classes = [key(str(label)) for label in [*inputs.distinct(read.y_true), read.positive]]
    numbers = [label for label in classes if isinstance(label, int)]
    return not np.isin(values[np.isfinite(values)], numbers).all()


def second_model(read: Predictions, given: Any) -> Predictions:
    if is_column(given):
        return _second_from_table(read, given)
    values = _for_each_case(read, given, "versus")
    if values.ndim == 2 and values.shape[1] > 1:
        import pandas as pd

        matrix = pd.DataFrame(values, columns=getattr(given, "columns", None), dtype=float)
        named = matrix if hasattr(given, "columns") else matrix.to_numpy()
        second = _from_arrays(read.y_true, None, named, read.positive)
    elif _second_has_scores(read, column := inputs.column(values, "versus")):
        second = _from_arrays(read.y_true, None, column, read.positive)
    else:
        inputs.label_pair(read.y_true, column, "versus", positive=read.positive)
        second = _from_arrays(read.y_true, column, None, read.positive)
    return replace(second, rows=read.rows)
