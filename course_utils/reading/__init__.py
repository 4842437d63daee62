"""Reading a learner's predictions, as spreadsheets and other tools save them. Start at `stages`."""

from typing import Any

from ..metrics.inputs import Label
from .predictions import Options, Predictions, refusing_briefly


def read_predictions(
    path: Any,
    *,
    truth: str | int | None = None,
    prediction: str | int | None = None,
    score: str | int | None = None,
    positive: Label | None = None,
    score_of: Label | None = None,
    exact_labels: bool = False,
    counts: str | int | None = None,
    weights: str | int | None = None,
    clusters: str | int | None = None,
    only: Any = None,
    ignore: Any = None,
) -> Predictions:
    r"""Labels and scores from a CSV, TSV, XLSX or JSON file, or a pandas or polars DataFrame.

    Columns are found by their usual names; `truth`, `prediction` and `score` choose one by name,
    or by number from 1. `score_of` is the class that the score is for, or "predicted". The last
    five are as in `report`.

    >>> from io import BytesIO
    >>> read_predictions(BytesIO(b"Actual;Score\nspam;0,9\nham;0,2"), positive="Spam").y_score
    array([0.9, 0.2])
    """
    from .stages import read  # it loads pandas

    columns = {"truth": truth, "prediction": prediction, "score": score}
    columns |= {"counts": counts, "weights": weights, "clusters": clusters}
    with refusing_briefly():
        options = Options.of(columns, positive, score_of, exact_labels, only, ignore)
        if options.as_arrays:
            raise ValueError(
                f"{min(options.as_arrays)} takes a column's name. To pass arrays, use cu.report."
            )
        return read(path, options)
