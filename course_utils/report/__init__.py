"""`report`: one call that gives the whole evaluation, in a notebook, a terminal or a file.

`given` turns the arguments into Predictions, and `drawn` says how their rows were drawn.
`evaluation` turns both into parts, which `forms` and `page` write as text, JSON or HTML.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ..metrics.inputs import Label, printable
from ..reading.predictions import Options, refusing_briefly
from . import forms

if TYPE_CHECKING:
    from .evaluation import Evaluation


class Report:
    """It shows itself in a notebook, and `print` gives it as plain text."""

    def __init__(self, evaluation: "Evaluation", brief: bool = False) -> None:
        self._evaluation, self._brief = evaluation, brief

    @property
    def summary(self) -> "Report":
        """The top of the page alone: the verdict, its picture and the summary."""
        return Report(self._evaluation, brief=True)

    def __repr__(self) -> str:
        return forms.as_text(self._evaluation, self._brief)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from . import page
        from .pictures import pictures

        html = page.render(self._evaluation, "notebook", self._brief)
        display({"text/plain": repr(self), "text/html": html}, raw=True)
        if self._evaluation.scored and not self._brief:
            drawn = pictures(self._evaluation.scored)
            display(*drawn.curves, *([drawn.explorer] if drawn.explorer else []))

    def as_html(self) -> str:
        """The report as part of a page that has no kernel, such as one of the course's site."""
        from . import page

        return page.render(self._evaluation, "part", self._brief)

    def to_dict(self) -> dict[str, Any]:
        """Everything but the pictures, with None where a value is undefined."""
        return forms.as_dictionary(self._evaluation)

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Write one HTML file that works offline. It replaces nothing but another report.

        With no path, it is named after the file that was read, and goes in the present folder.
        """
        from . import page

        with refusing_briefly():
            target = page.own_name(self._evaluation) if path is None else Path(path).expanduser()
            page.write(target, self._evaluation, self._brief)
        source = self._evaluation.read.source or "your arrays"
        print(printable(f"Wrote the report on {source} to {target.absolute()}"))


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
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    only: Any = None,
    ignore: Any = None,
    truth: str | int | None = None,
    prediction: str | int | None = None,
    score: str | int | None = None,
    score_of: Label | None = None,
    exact_labels: bool = False,
) -> Report:
    """Evaluate arrays, what `read_predictions` gave, or a DataFrame or path for it to read.

    `prevalence` is the share of positives where the model will be used. `groups` gives each case's
    group, and `versus` a second model's labels or scores. `counts` says how many cases a row is,
    `weights` how many it stands for, and `clusters` what its source is, such as a patient. Each is
    an array or a column's name. In a table, `only="split=test"` keeps some rows, and `ignore` sets
    a column aside. The last five are as in `read_predictions`. A true label may be missing: such a
    row still shows how common its answer is.

    >>> report([1, 0, 1, 0], y_score=[0.9, 0.6, 0.7, 0.1]).to_dict()["counts"]
    {'tp': 2, 'fp': 1, 'fn': 0, 'tn': 1}
    """
    from . import given
    from .evaluation import evaluate
    from .stakes import Stakes

    beside = {
        "groups": groups,
        "versus": versus,
        "counts": counts,
        "weights": weights,
        "clusters": clusters,
    }
    with refusing_briefly():
        stakes = Stakes.of(fp_cost, fn_cost, prevalence)
        roles = beside | {"truth": truth, "prediction": prediction, "score": score}
        asked = Options.of(roles, positive, score_of, exact_labels, only, ignore)
        read = given.predictions(y_true, y_pred, y_score, positive, beside, asked)
        groups = read.columns.get("groups") if groups is None else groups
        grouped = None if groups is None else given.groups(read, groups)
        second = None if versus is None else replace(given.second_model(read, versus), origin=None)
        read = replace(read, origin=None)  # the file's text is no longer needed, and may be large
        return Report(evaluate(read, threshold, stakes, grouped, second))
