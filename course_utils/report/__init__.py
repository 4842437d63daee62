"""`report`: one call that gives the whole evaluation, in a notebook, a terminal or a file.

`given` turns the arguments into Predictions, `evaluation` turns those into parts, and `forms` and
`page` write the parts as text, JSON or HTML.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ..metrics.inputs import Label
from . import forms

if TYPE_CHECKING:
    from .evaluation import Evaluation


class Report:
    """It shows itself in a notebook, and `print` gives it as plain text."""

    def __init__(self, evaluation: "Evaluation") -> None:
        self._evaluation = evaluation

    def __repr__(self) -> str:
        return forms.as_text(self._evaluation)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from . import page
        from .pictures import pictures

        html = page.render(self._evaluation, "notebook")
        display({"text/plain": repr(self), "text/html": html}, raw=True)
        if self._evaluation.scored:
            drawn = pictures(self._evaluation.scored)
            display(*drawn.curves, drawn.explorer)

    def as_html(self) -> str:
        """The report as part of a page that has no kernel, such as one of the course's site."""
        from . import page

        return page.render(self._evaluation, "part")

    def to_dict(self) -> dict[str, Any]:
        """Everything but the pictures, with None where a value is undefined."""
        return forms.as_dictionary(self._evaluation)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file that works offline. It replaces only another HTML file."""
        from . import page

        target, read = Path(path).expanduser(), self._evaluation.read
        page.write(target, self._evaluation)
        print(f"Wrote the report on {read.source or 'your arrays'} to {target.absolute()}")


def report(
    y_true: Any,
    y_pred: ArrayLike | None = None,
    *,
    y_score: ArrayLike | None = None,
    positive: Label | None = None,
    threshold: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    versus: ArrayLike | None = None,
) -> Report:
    """Evaluate arrays, what `read_predictions` gave, or a DataFrame or path for it to read.

    `prevalence` is the share of positives where the model will be used. `groups` gives each case's
    group, and `versus` a second model's labels or scores: as arrays, or as the names of columns.

    >>> report([1, 0, 1, 0], y_score=[0.9, 0.6, 0.7, 0.1]).to_dict()["counts"]
    {'tp': 2, 'fp': 1, 'fn': 0, 'tn': 1}
    """
    from . import given
    from .costs import Stakes
    from .evaluation import evaluate

    stakes = Stakes.of(fp_cost, fn_cost, prevalence)
    read = given.predictions(y_true, y_pred, y_score, positive, groups, versus)
    grouped = None if groups is None else given.groups(read, groups)
    second = None if versus is None else given.second_model(read, versus)
    return Report(evaluate(read, threshold, stakes, grouped, second))
