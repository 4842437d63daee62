"""Run in each lesson's kernel before its first cell, so that outputs suit a page with no kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Widget

from course_utils.checking.tasks import Subject
from course_utils.display.standalone import explorer_html
from course_utils.display.widget import Explorer
from course_utils.lessons import EXERCISES

NOTE = '<p class="note">This control runs Python, so it works only in the notebook.</p>'
formatter: Any = InteractiveShell.instance().display_formatter
as_usual = formatter.format


def for_page(shown: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(shown, Explorer):
        return {"text/html": explorer_html(shown)}, {}
    if hasattr(type(shown), "as_html"):
        return {"text/html": shown.as_html()}, {}
    if isinstance(shown, Widget):
        return {"text/html": NOTE}, {}
    return as_usual(shown, *args, **kwargs)


formatter.format = for_page


class Shown(BaseException):
    """Ends an experiment after its first call, which is the one that a learner sees."""


class Example(Subject):
    def show(self, *arguments: Any) -> Sequence[Any]:
        raise Shown(super().show(*arguments))


def brief(value: Any) -> str:
    if hasattr(value, "columns") and len(value) > 20:
        return f"a table of {len(value):,} rows and {len(value.columns)} columns"
    if hasattr(value, "fit") or hasattr(value, "columns"):
        return f"\n{value!r}"
    values = np.asarray(value)
    if values.ndim == 1 and len(values) > 6:
        return f"{len(values):,} values, which begin {brief(values[:4])}"
    rounded = np.round(values, 3) if values.dtype.kind == "f" else values
    return f"\n{rounded}" if values.ndim > 1 else repr(rounded.tolist())


def worked(name: str) -> None:
    """Show what a task's solution prints, draws and returns, on the rows that the check gives it."""
    task: Any = EXERCISES[name]
    example = Example(task.solution, task.returns.split(", "))
    try:
        task.experiment(example)
    except Shown as shown:
        for label, value in zip(example.names, shown.args[0], strict=True):
            print(f"{label}: {brief(value)}")


InteractiveShell.instance().user_ns["_worked"] = worked
