"""The explorers of Part II: costs, calibration and the size of a test set."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...metrics import inputs
from ...metrics.calibration import brier_score, calibration_curve
from ...metrics.curves import roc_auc
from ...metrics.inputs import Label
from ...metrics.intervals import wilson_interval
from .. import palette, panels, words
from ..widget import Explorer, Slider, View
from .threshold import Sweep

SHOWN, SIMULATED = 40, 2000


def cost_explorer(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
) -> Explorer:
    """Move the threshold, and the cost of a false positive when a false negative costs 1.

    >>> threshold, cost = cost_explorer([1, 0, 1, 0], [0.9, 0.6, 0.7, 0.1]).sliders
    """
    story, sweep = words.Story.of(class_names), Sweep(y_true, y_score, positive)
    ratios = {f"{ratio:g}": ratio for ratio in (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)}
    x = panels.axis("threshold", sweep.edges[0], sweep.edges[-1])
    curves, cheapest = {}, {}
    for ratio in ratios.values():
        costs = sweep.counts.cost(fp_cost=ratio, fn_cost=1).round(6)
        best = np.flatnonzero(costs == costs.min())[-1]
        cheapest[ratio] = (
            f"The cheapest threshold is {sweep.shown[sweep.edges[best]]}, which costs {words.amount(costs[best])}."
        )
        # Flagging everything can cost so much that it would flatten the part that matters.
        top = costs[costs <= 2.5 * min(costs[0], costs[-1])].max()
        line = panels.series(
            "", sweep.edges, np.where(costs <= top, costs, np.nan), "line", palette.GREEN
        )
        curves[ratio] = panels.axis("total cost", 0, float(top)), line

    def view(threshold: float, ratio: float) -> View:
        counts, (y, line) = sweep.at[threshold], curves[ratio]
        cost = round(counts.cost(fp_cost=ratio, fn_cost=1), 6)
        point = panels.series(
            "", threshold, cost if cost <= y["high"] else np.nan, "marker", palette.PURPLE
        )
        return View(
            f"At threshold {sweep.shown[threshold]}, the cost is {ratio:g} × {counts.fp:,} + "
            f"{counts.fn:,} = {words.amount(cost)}. {cheapest[ratio]}",
            [
                panels.curve("Cost at each threshold", x, y, [line, point]),
                panels.matrix("Confusion matrix", counts, story),
            ],
        )

    return Explorer("costs", view, sweep.slider(), Slider("FP costs", ratios, 1))


def calibration_explorer(
    y_true: ArrayLike, y_score: ArrayLike, *, positive: Label | None = None
) -> Explorer:
    """Push probabilities away from the prevalence, or pull them towards it, without changing their order.

    >>> calibration_explorer([1, 0, 1, 0], [0.9, 0.6, 0.7, 0.1]).slider.value = 2
    """
    is_positive, given = inputs.probabilities(y_true, y_score, positive)
    inputs.both_classes(is_positive)
    p, pivot = given.astype(float), is_positive.mean()
    stops = {f"{k:g}": k for k in (0.2, 0.3, 0.5, 0.7, 1, 1.3, 1.6, 2, 2.5, 3, 4, 5)}

    def view(boldness: float) -> View:
        yes, no = pivot * (p / pivot) ** boldness, (1 - pivot) * ((1 - p) / (1 - pivot)) ** boldness
        scores = yes / (yes + no)
        auc, brier = roc_auc(is_positive, scores), brier_score(is_positive, scores)
        lines = panels.calibration_series("", calibration_curve(is_positive, scores), palette.GREEN)
        rows = [panels.bar("AUC", auc), panels.bar("Brier score", brier, colour=palette.PURPLE)]
        return View(
            f"With boldness {boldness:g}, the scores run from {scores.min():.3f} to "
            f"{scores.max():.3f}. AUC is {auc:.3f}, and the Brier score is {brier:.3f}.",
            [panels.reliability("Reliability diagram", lines), panels.bars("Metrics", rows)],
        )

    return Explorer("calibration", view, Slider("Boldness", stops, 1))


def interval_explorer() -> Explorer:
    """Move the size of the test set, for a model whose true accuracy is 0.9.

    >>> interval_explorer().slider.value = 1000
    """
    truth, sizes = 0.9, (50, 100, 200, 400, 1000, 1600, 5000, 10_000)
    x = panels.axis("accuracy", 0.6, 1)
    y = panels.axis(f"{SHOWN} typical test sets", -1, SHOWN, {})
    true_line = panels.series("true accuracy", [truth, truth], [-1, SHOWN], "dashes", palette.GREY)

    def view(size: int) -> View:
        right = np.sort(np.random.RandomState(0).binomial(size, truth, SIMULATED))
        by_count = {count: wilson_interval(count, size) for count in set(right.tolist())}
        ends = np.array([[by_count[count].low, by_count[count].high, np.nan] for count in right])
        covers = (ends[:, 0] <= truth) & (truth <= ends[:, 1])
        step = SIMULATED // SHOWN
        typical = slice(step // 2, None, step)  # evenly spaced, from the unluckiest to the luckiest
        rows, missed = np.arange(SHOWN), ~covers[typical]
        lines = [
            panels.series(name, ends[typical][mask].round(4), rows[mask].repeat(3), "line", colour)
            for name, mask, colour in [
                ("covers it", ~missed, palette.GREEN),
                ("", missed, palette.PURPLE),
            ]
        ]
        marks = panels.series(
            "misses it", right[typical][missed] / size, rows[missed], "dots", palette.PURPLE
        )
        width = float(np.mean(ends[:, 1] - ends[:, 0]))
        summary = [
            panels.bar("mean width", width, colour=palette.GREY),
            panels.bar("share that cover", covers.mean()),
        ]
        return View(
            f"With {size:,} cases, a 95% interval is {width:.3f} wide on average. "
            f"Of {SIMULATED:,} such intervals, {covers.mean():.0%} cover the true accuracy.",
            [
                panels.curve(
                    "Each line is one test set's interval", x, y, [*lines, marks, true_line]
                )
                | {"legend": "top left"},
                panels.bars(f"Over {SIMULATED:,} test sets", summary),
            ],
        )

    return Explorer(
        "the size of the test set", view, Slider("Cases", {f"{n:,}": n for n in sizes}, 400)
    )
