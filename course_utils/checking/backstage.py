"""Calling a task's function on changed rows, so that the learner sees none of it and loses nothing."""

import inspect
import io
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, suppress
from copy import deepcopy
from pathlib import Path
from types import FunctionType
from typing import Any
from unittest.mock import patch

from ..display import notebook
from . import source
from .values import Function

SMALL = 100  # rows; a table of no more is taken for settings, and not for data


def show_figures() -> None:
    """A notebook would wait until the cell ends, and so put the figure under the verdict."""
    notebook.show_waiting()
    plt = sys.modules.get("matplotlib.pyplot")
    if plt and plt.get_fignums() and "inline" in plt.get_backend():
        plt.show()


@contextmanager
def unseen() -> Iterator[None]:
    """Nothing is displayed, warned of or drawn, and a file that is saved goes to a scratch folder."""
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        for folder in Path().glob("*/"):  # such as figures/
            Path(scratch, folder.name).mkdir()
        stack.enter_context(chdir(scratch))
        stack.enter_context(patch.object(notebook, "waiting", []))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(redirect_stderr(io.StringIO()))
        if shell := notebook.notebook_shell():
            for method in ("publish", "clear_output"):
                stack.enter_context(patch.object(shell.display_pub, method, lambda *_, **__: None))
        if plt := sys.modules.get("matplotlib.pyplot"):
            stack.enter_context(patch.object(plt, "show", lambda *_, **__: None))
            earlier = set(plt.get_fignums())
            stack.callback(lambda: [plt.close(n) for n in set(plt.get_fignums()) - earlier])
            if earlier:
                plt.figure()  # or `plt.plot` would draw on the learner's
        yield


def _is_data(value: Any) -> bool:
    """A flat array may be a list of thresholds, so it does not count."""
    shape = getattr(value, "shape", None)
    is_table = isinstance(shape, tuple) and (len(shape) == 2 or hasattr(value, "iloc"))
    return is_table and bool(shape) and value.shape[0] > SMALL


def _has_learnt(value: Any) -> bool:
    return not inspect.isclass(value) and hasattr(value, "n_features_in_")


def outside_data(function: Function) -> list[str]:
    """The names by which it could reach rows other than those of its arguments."""
    names = [n for n, v in source.outside(function).items() if _is_data(v) or _has_learnt(v)]
    reads_a_file = any("read_csv" in source.words(each) for each in source.with_helpers(function))
    return [*names, "pd.read_csv"] if reads_a_file else names


@contextmanager
def isolated(function: Function, *, bare: bool) -> Iterator[Function]:
    """The function, with copies of the notebook's variables, so that it cannot change those.

    If `bare`, the tables and files keep their columns and have no rows, and the models have learnt
    nothing. A function that works from its arguments will not notice.
    """
    import pandas as pd
    from sklearn.base import clone

    if not inspect.isfunction(function):
        yield function
        return
    scope, read_csv = dict(function.__globals__), pd.read_csv

    def moved(each: FunctionType) -> Function:
        copy = FunctionType(
            each.__code__, scope, each.__name__, each.__defaults__, each.__closure__
        )
        copy.__kwdefaults__ = each.__kwdefaults__
        return copy

    for name, value in source.outside(function).items():
        if source.is_helper(value, function):
            scope[name] = moved(value)
        elif bare and _is_data(value):
            scope[name] = value[:0].copy()
        else:
            with suppress(Exception):  # a module, for one, cannot be copied
                scope[name] = clone(value) if bare and _has_learnt(value) else deepcopy(value)
    with patch.object(pd, "read_csv", lambda *a, **k: read_csv(*a, **k)[: 0 if bare else None]):
        yield moved(function)
