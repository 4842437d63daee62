"""The explorer of the pairs behind an AUC."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...metrics import inputs
from ...metrics.curves import Ranking
from ...metrics.inputs import Label
from .. import cases, charts, palette, words
from ..panels import Area, Axis, Curve, Series
from ..views import Quoted, Reader, View
from ..widget import Explorer, Slider

MOST_OF_A_CLASS, GAP = 6, 0.03
CORNERS = [(GAP, GAP), (1 - GAP, GAP), (1 - GAP, 1 - GAP), (GAP, 1 - GAP)]


def _square(column: int, row: int, colour: str, corners: int = 4) -> Area:
    x, y = (np.array(CORNERS[:corners]) + [column, row]).T
    return Area(charts.floats(x), charts.floats(y), colour)


def pairs_explorer(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
    texts: ArrayLike | None = None,
) -> Explorer:
    """A square for each pair of a positive and a negative. Those in the right order fill the ROC curve.

    >>> pairs_explorer([1, 0, 1, 0], [0.9, 0.6, 0.7, 0.1]).slider.value = 4
    """
    story, key = words.Story.of(class_names).for_small_panels()
    inputs.same_order(y_true=y_true, y_score=y_score, texts=texts)
    is_positive, scores = inputs.scored(y_true, y_score, positive)
    inputs.both_classes(is_positive)
    if np.bincount(is_positive).max() > MOST_OF_A_CLASS:
        raise ValueError(f"pairs_explorer draws up to {MOST_OF_A_CLASS} cases of each class.")
    order = np.argsort(scores, kind="stable")[::-1]
    rows, columns = order[is_positive[order]], order[~is_positive[order]]
    read = [] if texts is None else cases.readable(texts, scores, np.arange(len(scores)))
    x, y = (
        Axis(f"{name}, by score", 0, len(side), [(n + 0.5, f"{scores[i]:g}") for n, i in enumerate(side)])
        for name, side in [(story.negative, columns), (story.positive, rows)]
    )  # fmt: skip
    curve = Ranking(is_positive, scores).roc_curve()
    line = charts.line(curve.fpr * len(columns), curve.tpr * len(rows), palette.GREEN)
    ours, theirs = scores[rows, None], scores[columns]
    wins = ((ours > theirs) + (ours == theirs) / 2).ravel()
    pairs = [divmod(number, len(columns)) for number in range(len(wins))]
    blank = [_square(column, row, f"{palette.GREY}22") for row, column in pairs]

    def view(counted: int) -> View:
        (row, column), won = pairs[counted - 1], wins[:counted].sum()
        series: list[Series] = [*blank, line, charts.marker(column + 0.5, row + 0.5)]
        series[len(blank) : len(blank)] = [
            _square(across, up, f"{palette.GREEN}77", 4 if win == 1 else 3)
            for (up, across), win in zip(pairs[:counted], wins, strict=False)
            if win
        ]
        result = {1: "wins", 0.5: "ties, which counts as half", 0: "loses"}[wins[counted - 1]]
        area = f" The AUC is {won:g} / {counted} = {words.rate(won / counted)}."
        return View(
            f"Pair {counted}: the {story.positive} {result}. It has won {won:g} of {counted}."
            + (area if counted == len(wins) else ""),
            [Curve("A square for each pair", x, y, series, even=True)],
            [
                Quoted(f"{words.capitalised(name)}, {scores[case]:g}", read[case], colour)
                for name, case, colour in [
                    (story.positive, rows[row], palette.CLASSES["spam"]),
                    (story.negative, columns[column], palette.CLASSES["real"]),
                ]
                if read
            ],
        )

    slider = Slider("Pair", {str(n): n for n in range(1, len(wins) + 1)}, 1)
    return Explorer("pairs", view, slider, key=key, reader=Reader("This pair:") if read else None)
