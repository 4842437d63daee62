"""The exercise that asks for a whole evaluation, as a function. It is judged by experiment.

The check owns the rows. It calls the function a few times, changes something each time, and sees
what moves. So it needs to know nothing about the learner's models, or about their code.
"""

import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import backstage, source
from .calling import call, require_function
from .crashes import Crash
from .exercise import Refusal, unwritten
from .feedback import Feedback, Mistake
from .functions import Written, is_unwritten
from .values import Function, as_numbers, described, listed

MISFITS = ("rows_differ", "columns_differ", "shapes_differ", "mask_length", "words_and_numbers")
NO_FILES = Mistake(
    "file_in_function",
    "My further calls run in an empty folder, so that they cannot spoil your files. Read or save "
    "that file outside your function.",
)


@contextmanager
def seeded(seed: int = 0) -> Iterator[None]:
    """A model with no seed of its own draws from these generators. The learner's state is put back."""
    numpys, pythons = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(numpys)
        random.setstate(pythons)


def _alike(first: Any, second: Any) -> bool:
    """Two models cannot be compared, so they count as alike."""
    ours, theirs = as_numbers(first), as_numbers(second)
    if ours is not None and theirs is not None:
        return ours.shape == theirs.shape and np.allclose(ours, theirs, 0, 1e-6, equal_nan=True)
    return not hasattr(first, "shape") or np.array_equal(first, second)


def _cause_in_a_task(crash: Crash) -> Mistake | None:
    if isinstance(crash.error, ZeroDivisionError):
        advice = (
            "What you divide by is 0 there. That happens when a model flags nothing, or catches "
            "nothing. scikit-learn's functions, such as `f1_score`, can cope with it."
        )
        return Mistake("divided_by_zero", advice)
    if crash.cause and crash.cause.name in MISFITS and (names := crash.outsiders()):
        advice = (
            f"That line uses {listed(names)}, from outside your function. The lesson made that for "
            "other rows. Make what you need from your function's arguments."
        )
        return Mistake("outside_data", advice)
    return None


@dataclass(frozen=True)
class Subject:
    """The learner's function, under experiment. A call gives its values, or raises a `Refusal`."""

    function: Function
    names: Sequence[str]  # of the values that it must return

    def show(self, *arguments: Any) -> Sequence[Any]:
        """The one call whose printing and drawing the learner sees. It comes first."""
        with seeded(), warnings.catch_warnings(action="default"):
            warnings.simplefilter("ignore", DeprecationWarning)
            result = call(self.function, arguments, aloud=True)
        backstage.show_figures()
        if is_unwritten(self.function, result):
            raise unwritten()
        if isinstance(result, Crash):
            raise result.refusal(result.values(), _cause_in_a_task(result))
        values = self._values(result)
        if outside := backstage.outside_data(self.function):
            self._require_no_use_of(outside, arguments, values)
        return values

    def probe(self, change: str, *arguments: Any, seed: int = 0) -> Sequence[Any]:
        """An unseen call. `change` says what is different, as in "changed the test labels"."""
        result = self._backstage(arguments, bare=True, seed=seed)
        if isinstance(result, Crash):
            cause = NO_FILES if isinstance(result.error, OSError) else _cause_in_a_task(result)
            raise result.refusal(f"It ran the first time, and stopped when I {change}.", cause)
        return self._values(result)

    def _backstage(self, arguments: Sequence[Any], *, bare: bool, seed: int = 0) -> Any:
        with seeded(seed), backstage.unseen(), backstage.isolated(self.function, bare=bare) as copy:
            return call(copy, arguments)

    def _require_no_use_of(
        self, outside: list[str], arguments: Sequence[Any], shown: Sequence[Any]
    ) -> None:
        def gives_the_same(result: Any) -> bool:
            return not isinstance(result, Crash) and all(map(_alike, result, shown))

        without = self._backstage(arguments, bare=True)
        if not gives_the_same(without) and gives_the_same(self._backstage(arguments, bare=False)):
            has_crashed = isinstance(without, Crash)
            used = listed(outside) if source.definition(self.function) else "something"
            raise Refusal(
                "outside_data",
                f"Your function uses {used}, from outside its arguments. When I emptied "
                "the tables there, and made the models forget, "
                f"{'it could not run' if has_crashed else 'your results changed'}. What comes from "
                "outside may include the test rows. Do every step inside the function, from its "
                "arguments alone.",
                f"It stopped at: `{without.line}`" if has_crashed and without.line else "",
            )

    def _values(self, result: Any) -> Sequence[Any]:
        if isinstance(result, tuple | list) and len(result) == len(self.names):
            return result
        ending = f"End it with `return {', '.join(self.names)}`."
        if result is None:
            raise Refusal("no_return", f"Nothing came back from your function. {ending}")
        got = f"{len(result)} values" if isinstance(result, tuple) else described(result)
        raise Refusal(
            "wrong_shape",
            f"Your function returned {got}, and the check needs {len(self.names)}. {ending}",
        )


@dataclass(frozen=True, kw_only=True)
class Task(Written):
    """`experiment` raises a `Refusal`, or says what it found. It may praise only what it tested."""

    returns: str
    experiment: Callable[[Subject], str]

    def judge(self, answer: Any) -> Feedback:
        from threadpoolctl import threadpool_limits

        require_function(answer, self.solution)
        with threadpool_limits(1):  # on fits this small, threads only slow things down
            return self.accept(self.experiment(Subject(answer, self.returns.split(", "))))


def try_model(action: Callable[[], Any], doing: str) -> Any:
    """Use a model that the learner returned. If that fails, the fault is in their model."""
    with seeded(), backstage.unseen():
        result = call(action, [])
    if isinstance(result, Crash):
        raise Refusal(
            "model_unusable",
            f"I took the `model` that you returned, and {doing}. It stopped with `{result.headline}`. "
            "Return a classifier with every step inside it, such as a pipeline.",
        )
    return result
