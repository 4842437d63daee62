"""Every check on labels and scores. What lies behind the public functions takes clean arrays."""

from collections.abc import Iterable, Sized
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .labels import fold, named_differently

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Label = str | int | float | np.generic
NUMBER = int | float | Real  # Real would do, but isinstance finds the other two far sooner
HEAD = 1_000  # the first rows of a long input nearly always show every label
MOST_CASES = 10**12  # in one row
NO_ACCIDENT = 5  # cases of an unmatched label, from which on it is no quirk of a small sample


def listing(values: Iterable[Any], most: int = 6) -> str:
    """The first few values, written as they would be typed."""
    first = [v.item() if isinstance(v, np.generic) else v for v in islice(values, most + 1)]
    return ", ".join(map(repr, first[:most])) + (", ..." if len(first) > most else "")


def printable(text: str) -> str:
    """A name from a file must not be able to break a line, or send commands to a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def is_missing(value: Any) -> bool:
    # pandas' NA refuses comparison, and is known by name so that pandas need not be imported.
    return value is None or type(value).__name__ == "NAType" or bool(np.any(value != value))


def _refuse_missing(missing: Mask, name: str) -> None:
    if missing.any():
        count = np.count_nonzero(missing)
        raise ValueError(
            f"{count} of {missing.size} values in {name} {'is' if count == 1 else 'are'} missing "
            f"(first at position {missing.argmax()}). Fill them in, or drop those rows from "
            "every array that you pass."
        )


def _from_objects(values: Array, name: str) -> Array:
    """Python objects as an array of text or of numbers."""
    kinds = set(map(type, values))
    if all(issubclass(kind, str) for kind in kinds):
        return values.astype(str)
    _refuse_missing(np.array([is_missing(value) for value in values]), name)
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        numbers = np.array(values.tolist())
        return numbers.astype(float) if numbers.dtype == object else numbers
    raise ValueError(
        f"{name} holds values of type {' and '.join(sorted(k.__name__ for k in kinds))} "
        f"({listing(values)}). Use all numbers or all text, one value for each case."
    )


def column(values: ArrayLike, name: str) -> Array:
    """One number or one text for each case, with none missing."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"{name} holds rows of different lengths. Pass one value for each case."
        ) from None
    if array.dtype.kind == "T" or (array.dtype.kind == "U" and isinstance(values, list | tuple)):
        array = np.array(values, dtype=object)  # NumPy would make [1, nan, "a"] all text
    if array.ndim == 0:
        raise ValueError(
            f"{name} is a single {type(values).__name__}. Pass a list or an array, with one "
            "value for each case."
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one case.")
    if array.shape[1:] not in [(), (1,)]:
        remedy = (
            "Pass the positive class's column. Those of `predict_proba` follow `model.classes_`, "
            f"so use `{name}[:, list(model.classes_).index(positive)]`. With labels 0 and 1, "
            f"that is `{name}[:, 1]`."
            if "score" in name
            else f"Pass one value for each case; with a column for each class, {name}.argmax(1)."
        )
        found = f"{array.shape[1]} columns" if array.ndim == 2 else f"shape {array.shape}"
        raise ValueError(f"{name} has {found}, where one column was expected. {remedy}")
    array = array.ravel()
    if isinstance(values, np.ma.MaskedArray):
        _refuse_missing(np.ma.getmaskarray(values).ravel(), name)
    if array.dtype == object:
        array = _from_objects(array, name)
    if array.dtype.kind not in "biufU":
        raise ValueError(f"{name} holds {array.dtype} values. Convert them to numbers or text.")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        _refuse_missing(np.isnan(array), name)
        raise ValueError(
            f"{name} holds an infinite value (first at position {np.isinf(array).argmax()}). "
            "Replace it with a finite number."
        )
    return array


def labels(values: ArrayLike, name: str) -> Array:
    """Class labels: whole numbers, booleans or text."""
    array = column(values, name)
    if array.dtype.kind != "f":
        return array
    with np.errstate(invalid="ignore"):
        rounded = array.astype(np.int64)
    if (rounded != array).any():
        remedy = (
            "Choose a threshold first: `y_score >= 0.5`."
            if "pred" in name
            else "Are the arguments swapped? The true labels come first."
        )
        examples = listing((float(f"{v:.6g}") for v in array[rounded != array]), 2)
        raise ValueError(f"{name} holds scores ({examples}), not class labels. {remedy}")
    return rounded


def numbers(values: ArrayLike, name: str) -> Array:
    """Finite numbers, in the floating type in which they came."""
    array = column(values, name)
    if is_text(array):
        raise ValueError(
            f"{name} holds text ({listing(array, 3)}), not numbers. Convert digits with "
            "`np.asarray(values, dtype=float)`; a model's scores come from `predict_proba`."
        )
    return array.astype(np.int64) if array.dtype == bool else array


def is_text(array: Array) -> bool:
    return array.dtype.kind == "U"


def same_length(**arrays: Sized) -> None:
    if len({len(array) for array in arrays.values()}) > 1:
        found = " and ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise ValueError(
            f"The lengths differ: {found} values. They must describe the same cases, in the "
            "same order. Is one from the training set and another from the test set?"
        )


def same_order(**given: Any) -> None:
    """Refuse pandas columns whose indexes hold the same labels in different orders."""
    first: list[tuple[str, Any]] = []
    for name, index in (
        (name, each.index) for name, each in given.items() if hasattr(each, "iloc")
    ):
        for other, theirs in first:
            reordered = len(index) == len(theirs) and not index.equals(theirs)
            if reordered and index.isin(theirs).all() and theirs.isin(index).all():
                raise ValueError(
                    f"The indexes of {other} and {name} hold the same labels in different orders, so "
                    "it is not clear which rows belong together. To match them by label, pass "
                    "`second.loc[first.index]`. To match them by position, pass `second.to_numpy()`."
                )
        first.append((name, index))


def clusters(values: ArrayLike | None, truth: Sized) -> Array | None:
    """A number for each case's source."""
    if values is None:
        return None
    sources = column(values, "clusters")
    same_length(y_true=truth, clusters=sources)
    return np.unique(sources, return_inverse=True)[1]


def unusable_sizes(values: Array, whole: bool) -> Mask:
    """Those that can be no weight, or no count."""
    usable = (values >= 0) & (values <= MOST_CASES)
    return np.asarray(~(usable & (values == np.floor(values)) if whole else usable))


def numbered(array: Array) -> tuple[Array, Array]:
    """What `np.unique` gives with `return_inverse`, without a sort of all the rows."""
    found = np.unique(array[:HEAD])
    places = np.searchsorted(found, array)
    late = found.take(places, mode="clip") != array
    if late.any():
        found = np.union1d(found, array[late])
        places = np.searchsorted(found, array)
    return found, places


def distinct(*arrays: Array) -> list[Any]:
    """The labels that occur, in order."""
    found: set[Any] = set()
    for array in arrays:
        # Setting aside the labels of the first rows is far quicker than a sort of all the rows.
        early = np.unique(array[:HEAD])
        if len(early) <= 2:
            seen = (array == early[0]) | (array == early[-1])
        else:
            seen = early.take(np.searchsorted(early, array), mode="clip") == array
        found.update(early.tolist(), np.unique(array[~seen]).tolist())
    return sorted(found)


def _refuse_lookalikes(found: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for label in found:
        if (other := seen.setdefault(fold(label), label)) != label:
            raise ValueError(
                f"The labels {other!r} and {label!r} differ only in capitals or spaces. Spell "
                "each class one way: `[label.strip().lower() for label in labels]`."
            )


def _named_differently(
    truth: Array, predicted: Array, actual: list[Any], guessed: list[Any], positive: Label | None
) -> bool:
    """Whether the two seem to have different names for the same classes, given the labels of each."""
    if not named_differently(set(actual), set(guessed)):
        return False
    shared = set(actual) & set(guessed)
    if not shared:
        return len(actual) > 1  # a lone class may simply be missed every time
    if len(actual) == 2 and positive in shared and {*actual, *guessed} != {0, 1, 2}:
        return False  # it does not matter what the negatives are called
    unmatched = [np.count_nonzero(~np.isin(array, list(shared))) for array in (truth, predicted)]
    return bool(min(unmatched) >= NO_ACCIDENT)


def _plainly_named_alike(truth: Array, predicted: Array) -> bool:
    """Whether numbers share two labels and their lowest, which the first rows can often show."""
    shared = np.intersect1d(truth[:HEAD], predicted[:HEAD])
    return len(shared) >= 2 and bool(0 in shared or truth.min() == predicted.min())


def comparable(y_true: ArrayLike, y_pred: ArrayLike, name: str = "y_pred") -> tuple[Array, Array]:
    """True and predicted labels: equally many, and both text or both numbers."""
    same_order(y_true=y_true, **{name: y_pred})
    truth, predicted = labels(y_true, "y_true"), labels(y_pred, name)
    same_length(y_true=truth, **{name: predicted})
    if is_text(truth) != is_text(predicted):
        first, second = (
            f"{'text' if is_text(array) else 'numbers'} ({listing(distinct(array))})"
            for array in (truth, predicted)
        )
        raise ValueError(
            f"y_true holds {first} but {name} holds {second}. Write both the same way, for "
            "instance with `np.asarray(values, dtype=float)` or `np.asarray(values) == 'spam'`."
        )
    return truth, predicted


def same_names(
    truth: Array,
    predicted: Array,
    actual: list[Any],
    guessed: list[Any],
    name: str = "y_pred",
    *,
    positive: Label | None = None,
    listed: bool = False,
) -> None:
    """Refuse a class with two names, given the labels of each. `listed`: the caller named them all."""
    # Labels such as "a" and "A" are two classes if the truth has both; else it is a slip.
    if is_text(truth) and len(set(map(fold, actual))) == len(actual):
        _refuse_lookalikes(actual + guessed)
    if not listed and _named_differently(truth, predicted, actual, guessed, one_label(positive)):
        raise ValueError(
            f"y_true holds {listing(actual)} but {name} holds {listing(guessed)}. Each class needs "
            f"the same name in both, so translate one: `[names[label] for label in {name}]`, where "
            "names is a dictionary. If these really are different classes, list them all in "
            "`confusion_matrix(..., labels=[...])`."
        )


def label_pair(
    y_true: ArrayLike, y_pred: ArrayLike, name: str = "y_pred", *, positive: Label | None = None
) -> tuple[Array, Array]:
    """True and predicted labels that can be compared, and that name each class alike."""
    truth, predicted = comparable(y_true, y_pred, name)
    if is_text(truth) or not _plainly_named_alike(truth, predicted):
        same_names(truth, predicted, distinct(truth), distinct(predicted), name, positive=positive)
    return truth, predicted


def one_label(positive: Label | None) -> Label | None:
    if positive is not None and not isinstance(positive, str | Real | np.bool_):
        raise ValueError(f"positive must be one label, such as 1 or 'spam', not {positive!r}.")
    return positive


def _one_is_positive(*arrays: Array) -> bool:
    """Whether the labels are 0/1, -1/1 or booleans. It avoids a sort, which is far slower."""
    if is_text(arrays[0]) or max(array.max() for array in arrays) > 1:
        return False
    lowest = min(array.min() for array in arrays)
    return bool(lowest >= 0 or (lowest == -1 and all(array.all() for array in arrays)))


def positive_class(positive: Label | None, *arrays: Array) -> Label:
    """The label that counts as positive. It is never taken from sort order."""
    if one_label(positive) in (None, 1) and _one_is_positive(*arrays):
        return 1
    found = distinct(*arrays)
    if positive is None:
        several = " (precision, recall and f1 also take average='macro')" if len(found) > 2 else ""
        choices = " or ".join(f"positive={label!r}" for label in found[:2])
        raise ValueError(
            f"The labels are {listing(found)}. Say which one is positive, meaning the class that "
            f"you want to catch: {'for instance ' if several else ''}{choices}{several}."
        )
    # Where only one label occurs, the positive class may simply be absent from these cases.
    absent = len(found) == 1 and isinstance(positive, str) == is_text(arrays[0])
    if positive not in found and not absent:
        raise ValueError(
            f"positive={positive!r} is not among the labels, which are {listing(found)}. "
            "Pass one of those."
        )
    if absent and isinstance(positive, str):
        _refuse_lookalikes([*found, positive])
    return positive


def scored(
    y_true: ArrayLike, y_score: ArrayLike, positive: Label | None, name: str = "y_score"
) -> tuple[Mask, Array]:
    """Which cases are positive, and the score of each case."""
    same_order(y_true=y_true, **{name: y_score})
    truth, scores = labels(y_true, "y_true"), numbers(y_score, name)
    same_length(y_true=truth, **{name: scores})
    return truth == positive_class(positive, truth), scores


def probabilities(
    y_true: ArrayLike, y_score: ArrayLike, positive: Label | None
) -> tuple[Mask, Array]:
    is_positive, scores = scored(y_true, y_score, positive)
    if scores.min() < 0 or scores.max() > 1:
        raise ValueError(
            f"y_score runs from {scores.min():.9g} to {scores.max():.9g}, but probabilities lie "
            "between 0 and 1. Use `predict_proba`, or divide percentages by 100."
        )
    return is_positive, scores


def both_classes(is_positive: Mask) -> None:
    if is_positive.all() or not is_positive.any():
        raise ValueError(
            f"All {is_positive.size} true labels are "
            f"{'positive' if is_positive[0] else 'negative'}. A curve, or the area under one, "
            "needs at least one positive and one negative. Use more cases, or a stratified split."
        )


def thresholds(threshold: ArrayLike, scores: Array) -> Array:
    """Thresholds in the scores' floating type, so that 0.7 catches a float32 score of 0.7."""
    array = np.asarray(threshold)
    if array.dtype.kind not in "iuf" or np.isnan(array).any():
        raise ValueError(
            f"threshold must be a number such as 0.5, or an array of numbers, not {threshold!r}."
        )
    with np.errstate(over="ignore"):
        return array.astype(scores.dtype) if scores.dtype.kind == "f" else array


def plain_counts(tp: Any, fp: Any, fn: Any, tn: Any) -> bool:
    """Whether all are Python ints, 0 or more. It is quick, as a bootstrap asks thousands of times."""
    return type(tp) is type(fp) is type(fn) is type(tn) is int and min(tp, fp, fn, tn) >= 0


def count(value: ArrayLike, name: str) -> Any:
    """A count as a Python number, or many as a read-only array too wide to overflow."""
    array = np.asarray(value)
    if array.dtype.kind not in "iuf" or not np.all(np.isfinite(array) & (array >= 0)):
        raise ValueError(
            f"{name} must be a count of 0 or more, or an array of them: got {value!r}."
        )
    array = array.astype(np.float64 if array.dtype.kind == "f" else np.int64)
    array.flags.writeable = False
    return array if array.ndim else array.item()


def non_negative(value: float, name: str) -> float:
    if not isinstance(value, NUMBER) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value!r}.")
    return float(value)


def cost(value: float, name: str) -> float:
    """A whole cost stays an int, so that a total prints as 12, unless the total could overflow."""
    number = non_negative(value, name)
    return int(number) if number.is_integer() and number < 2**31 else number


def share(value: float, name: str) -> float:
    if not isinstance(value, NUMBER) or not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be a share from 0 to 1, such as 0.9 for 90%, not {value!r}.")
    return float(value)


def prevalence(value: ArrayLike, shape: tuple[int, ...]) -> Array:
    """One share of positives, or an array of them that fits counts of this shape."""
    array = np.asarray(value)
    if array.dtype.kind not in "iuf" or not np.all((array >= 0) & (array <= 1)):
        raise ValueError(
            "The prevalence must be a share from 0 to 1, such as 0.02 for 2%, or an array of "
            f"them, not {value!r}."
        )
    try:
        np.broadcast_shapes(array.shape, shape)
    except ValueError:
        raise ValueError(
            f"The prevalences have shape {array.shape}, but the counts have shape {shape}. Pass "
            "one prevalence, or one for each set of counts."
        ) from None
    return array.astype(float)


def whole(value: int, name: str) -> int:
    if non_negative(value, name) % 1:
        raise ValueError(
            f"{name} must be a whole number, not {value!r}. Pass a count, not a share."
        )
    return int(value)


def level(value: float) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95 for 95%, not {value!r}.")
    return float(value)


RandomSource = int | np.random.RandomState | np.random.Generator | None


def random_source(random_state: RandomSource) -> np.random.RandomState | np.random.Generator:
    """A seed goes to RandomState, whose draws NumPy promises never to change."""
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return random_state
    try:
        return np.random.RandomState(random_state)
    except (TypeError, ValueError):
        raise ValueError(
            f"random_state must be a whole number from 0 to 2**32 - 1, not {random_state!r}."
        ) from None
