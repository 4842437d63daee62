"""Reading what a task's function returned. Each reader gives a plain value, or raises a `Refusal`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..metrics.inputs import Array
from .exercise import Refusal
from .topics import Frame, Topic
from .values import as_numbers, as_text, described

Reader = Callable[
    [str, Any, Frame, Topic], Any
]  # of a name, its value, the test rows and the topic


def number(name: str, value: Any, *_: Any) -> float:
    numbers = as_numbers(value)
    if numbers is not None and numbers.size == 1:
        return float(numbers.item())
    advice = "Have you measured it yet? If so, check the order of the values that you return."
    if isinstance(value, str):
        advice = "That is text. Return the number itself."
    elif callable(value):
        advice = "That is a function. Call it, with round brackets."
    elif numbers is not None and numbers.ndim == 1 and len(numbers) <= 100:
        advice = "If they come from several folds, take their `.mean()`."
    raise Refusal(
        "not_a_number", f"`{name}` must be one number, and it is {described(value)}. {advice}"
    )


def _one_each(name: str, value: Any, test: Frame, topic: Topic) -> Array:
    """In the order of the test rows."""
    if hasattr(value, "iloc") and len(value) == len(test) and set(value.index) == set(test.index):
        value = value.loc[test.index]
    is_sequence = isinstance(value, list | tuple | np.ndarray) or hasattr(value, "to_numpy")
    values = np.asarray(value if is_sequence else None, dtype=object).squeeze()
    if values.shape == (len(test),):
        return np.array(values.tolist())
    wanted = f"`{name}` must hold one value for each of the {len(test):,} test {topic.noun}s"
    if values.ndim == 2:
        advice = (
            "If that came from `predict_proba`, take one column. `.classes_` gives their order."
        )
        raise Refusal("table_for_column", f"{wanted}, and it is {described(values)}. {advice}")
    if values.ndim == 1:
        raise Refusal(
            "other_rows",
            f"{wanted}, and it has {len(values):,}. So it is about other rows: the training rows, "
            "perhaps, or a split of your own. Predict for the test rows that your function is given, "
            "and do not add to them or mix them with the training rows.",
        )
    advice = "Check the order of the values that you return."
    raise Refusal("wrong_shape", f"{wanted}, and it is {described(value)}. {advice}")


def labels(name: str, value: Any, test: Frame, topic: Topic) -> Array:
    """Two classes become a mask, or stay 0s and 1s where that leaves it open which is positive."""
    values = _one_each(name, value, test, topic)
    known, numbers = topic.classes or np.unique(topic.truth(test)).tolist(), as_numbers(values)
    if set(map(as_text, values)) <= set(map(str, known)) and numbers is None:
        return values == known[1] if topic.classes else values.astype(int)
    if numbers is not None and np.isin(numbers, [0, 1] if topic.classes else known).all():
        return values if values.dtype == bool else numbers.astype(int)
    if numbers is not None:
        raise Refusal(
            "scores_as_labels",
            f"`{name}` holds scores, and not classes: it is {described(values)}. A classifier's "
            "`predict` gives the classes.",
        )
    raise Refusal(
        "not_labels",
        f"`{name}` must hold labels such as `{known[-1]!r}`, and it is {described(values)}.",
    )


def scores(name: str, value: Any, test: Frame, topic: Topic) -> Array:
    values = _one_each(name, value, test, topic)
    numbers = as_numbers(values)
    if numbers is None or (values.dtype.kind != "f" and np.isin(numbers, [0, 1]).all()):
        raise Refusal(
            "labels_as_scores",
            f"`{name}` holds decisions, as from `predict`. They cannot say which {topic.noun} is "
            "riskier than which. Use one column of `predict_proba`, with no threshold.",
        )
    if not np.isfinite(numbers).all():
        raise Refusal(
            "missing_values",
            f"`{name}` has missing values. pandas makes such gaps when it joins tables whose row "
            "labels differ.",
        )
    return numbers


def probabilities(name: str, value: Any, test: Frame, topic: Topic) -> Array:
    values = scores(name, value, test, topic)
    if values.min() < 0 or values.max() > 1 + 1e-6:
        raise Refusal(
            "not_probabilities",
            f"`{name}` runs from {values.min():.3g} to {values.max():.3g}, and a probability lies "
            "between 0 and 1. Use one column of `predict_proba`.",
        )
    return values
