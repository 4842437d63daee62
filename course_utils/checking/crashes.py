"""An error in a learner's code, told in a few lines: their own line, its values, and the likely cause."""

import builtins
import inspect
import linecache
import re
import sys
import traceback
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from types import FrameType
from typing import Any

import numpy as np

from . import source
from .causes import BRACKET_COMPARISONS, likely_cause
from .exercise import Refusal
from .feedback import Mistake
from .values import Function, as_text, described

MOST_SAID = 220  # characters of the error's own message
USUAL_IMPORTS = {"np": "numpy as np", "pd": "pandas as pd", "cu": "course_utils as cu"}
USUAL_IMPORTS |= {"plt": "matplotlib.pyplot as plt"}
SCIKIT_LEARN = (
    "metrics model_selection pipeline preprocessing linear_model neighbors tree ensemble svm "
    "dummy calibration naive_bayes feature_selection"
)


def _has_scikit_learn() -> bool:
    return sys.modules.get("sklearn", True) is not None and find_spec("sklearn") is not None


def _import_for(name: str) -> str:
    """The line that would import a name, or ""."""
    if name in USUAL_IMPORTS:
        return f"import {USUAL_IMPORTS[name]}"
    for module in SCIKIT_LEARN.split() if _has_scikit_learn() else []:
        found = vars(import_module(f"sklearn.{module}")).get(name)
        if getattr(found, "__module__", "").startswith(f"sklearn.{module}"):
            return f"from sklearn.{module} import {name}"
    return ""


@dataclass(frozen=True)
class Crash:
    """The error with which a function stopped. Code outside any function has no `function`."""

    error: BaseException
    function: Function | None = None

    @cached_property
    def _place(self) -> tuple[FrameType, traceback.FrameSummary] | None:
        """The learner's last step. The first frame is ours, and the second is theirs."""
        trace = self.error.__traceback__
        frames = [frame for frame, _ in traceback.walk_tb(trace)]
        steps = list(zip(frames, traceback.extract_tb(trace), strict=True))[1:]
        own = [step for step in steps if step[0].f_globals is steps[0][0].f_globals]
        return own[-1] if own else None

    @cached_property
    def line(self) -> str:
        if isinstance(self.error, SyntaxError):
            return (self.error.text or "").strip()
        if not self._place or not (first := self._place[1].lineno):
            return ""
        place = self._place[1]
        lines = linecache.getlines(place.filename)[first - 1 : place.end_lineno or first]
        return " ".join(line.strip() for line in lines[:4])

    @cached_property
    def said(self) -> str:
        text = self.error.msg if isinstance(self.error, SyntaxError) else as_text(self.error)
        if isinstance(self.error, ImportError):  # it ends with a long path
            text = text.removesuffix(f" ({self.error.path})")
        if "fits failed" in text:  # scikit-learn puts whole tracebacks here, and the cause last
            text = [text, *re.findall(r"(?m)^\S*Error: (.*)", text)][-1]
        return f"{type(self.error).__name__}: {' '.join(text.split())}"

    @property
    def headline(self) -> str:
        return self.said if len(self.said) <= MOST_SAID else f"{self.said[:MOST_SAID]}..."

    @property
    def _variables(self) -> dict[str, Any]:
        """A function's own name hides the notebook's, even before it has a value."""
        if not self._place:
            return {}
        frame = self._place[0]
        own = (*frame.f_code.co_varnames, *frame.f_code.co_cellvars)
        outer = {name: value for name, value in frame.f_globals.items() if name not in own}
        return outer | dict(frame.f_locals)

    @property
    def _names(self) -> list[str]:
        """The variables that the line reads."""
        found = re.findall(r"""(?<![.\w"'])[^\W\d]\w*(?!\w| *=[^=])""", self.line)
        return [name for name in dict.fromkeys(found) if name in self._variables and name != "_"]

    def outsiders(self) -> list[str]:
        """The line's arrays, tables and fitted models that are not the function's own."""
        own = self._place[0].f_locals if self._place else {}
        return [
            name
            for name in self._names
            if name not in own
            and any(hasattr(self._variables[name], each) for each in ("ndim", "n_features_in_"))
            and not callable(self._variables[name])
            and not inspect.ismodule(self._variables[name])
        ]

    def values(self) -> str:
        """What the line's tables, arrays and numbers held."""

        def is_data(value: Any) -> bool:
            """A list of columns' names has a shape too, and would only be in the way."""
            return isinstance(value, np.ndarray) or hasattr(type(value), "iloc")

        held = {name: self._variables[name] for name in self._names}
        facts = [
            f"`{name}` was {described(value)}"
            for name, value in held.items()
            if isinstance(value, int | float) or is_data(value)
        ]
        return f"There, {'; '.join(facts[:3])}." if facts else ""

    def _near_miss(self) -> Mistake | None:
        match self.error:
            case NameError(name=str(name)) | ImportError(name_from=str(name)):  # type: ignore[misc, unused-ignore]
                if line := _import_for(name):
                    return Mistake("not_imported", f"Import it first: `{line}`.")
                known = [*self._variables, *vars(builtins)]
            case AttributeError(name=str(name), obj=value):
                known = [each for each in dir(value) if not each.startswith("_")]
            case KeyError(args=(str(name),)):
                tables = [each for each in self._variables.values() if hasattr(each, "iloc")]
                known = [str(column) for each in tables for column in getattr(each, "columns", [])]
                name = name.removesuffix(" not in index").strip("[']")
            case _:
                return None
        close = [] if name in known else get_close_matches(name, known, n=1, cutoff=0.75)
        return Mistake("misspelt_name", f"Did you mean `{close[0]}`?") if close else None

    def _shown_by_source(self) -> Mistake | None:
        if not self.function:
            return None
        if re.search(r"truth value|bitwise_(and|or)|'r(and|or)_'", self.said):
            if source.joins_before_comparing(self.function):
                return BRACKET_COMPARISONS
            if "truth value" in self.said and source.chains_comparisons(self.function):
                advice = "On arrays, write `a <= b <= c` as `(a <= b) & (b <= c)`."
                return Mistake("chained_comparison", advice)
        if isinstance(self.error, ZeroDivisionError) and "round" in source.words(self.function):
            advice = (
                "What you divide by is 0 there. `round` can turn a small share into 0, so "
                "leave it out."
            )
            return Mistake("rounded_to_zero", advice)
        return None

    @cached_property
    def cause(self) -> Mistake | None:
        usual = likely_cause(self.said, self.line)
        is_vague = not usual or usual.name in ("unknown_name", "unknown_column", "no_such_method")
        return self._shown_by_source() or (self._near_miss() if is_vague else None) or usual

    @property
    def is_a_gap(self) -> bool:
        """Whether it stopped at something that the learner has not written yet."""
        is_marked = isinstance(self.error, NotImplementedError) and not self.error.args
        return is_marked or "ellipsis" in self.said.lower().replace("ellipsis (`...`)", "")

    def refusal(
        self, circumstances: str, cause: Mistake | None = None, otherwise: str = ""
    ) -> Refusal:
        """`otherwise` is said if no cause is found."""
        cause = cause or self.cause
        return Refusal(
            cause.name if cause else None,
            self.headline,
            self.line and f"The line was: `{self.line}`",
            circumstances,
            cause.text if cause else otherwise,
            status="crashed",
        )
