"""The explorers of Part II: costs, calibration and the size of a test set."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...metrics import inputs
from ...metrics.calibration import brier_score, calibration_curve
from ...metrics.curves import roc_auc
from ...metrics.inputs import Label
from ...metrics.intervals.shares import wilson_interval
from .. import charts, palette, words
from ..axes import axis
from ..panels import Axis, Bars, Curve, Series
from ..views import View
from ..widget import Explorer, Slider
from .sweep import Sweep

SHOWN, SIMULATED = 40, 2000
RATIOS = [*(float(f"{digit}e{power}") for power in range(-3, 3) for digit in (1, 2, 5)), 1000]


def _cost(cost: float) -> str:
    """In full, since one false positive may cost 0.001."""
    return f"{cost:,.3f}".rstrip("0").removesuffix(".")


def cost_explorer(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
    threshold: float | None = None,
) -> Explorer:
    """Move the threshold, and the cost of a false positive when a false negative costs 1.

    >>> threshold, cost = cost_explorer([1, 0, 1, 0], [0.9, 0.6, 0.7, 0.1]).sliders
    """
    story, key = words.Story.of(class_names).for_small_panels()
    sweep = Sweep(y_true, y_score, positive, threshold)
    x, places = sweep.scale.axis("threshold"), sweep.scale.place(sweep.stops)
    place_of = dict(zip(sweep.stops, places, strict=True))
    matrices = {stop: charts.matrix("Confusion matrix", c, story) for stop, c in sweep.at.items()}
    curves, cheapest = {}, {}
    for ratio in RATIOS:
        costs = sweep.counts.cost(fp_cost=ratio, fn_cost=1).round(6)
        best = np.flatnonzero(costs == costs.min())[-1]
        cheapest[ratio] = (
            f"On this slider, the cheapest is {sweep.shown[sweep.stops[best]]}, which costs "
            f"{_cost(costs[best])}."
        )
        # Flagging everything can cost so much that it would flatten the part that matters.
        top = float(costs[costs <= 2.5 * min(costs[0], costs[-1])].max())
        line = charts.line(places, np.where(costs <= top, costs, np.nan), palette.GREEN)
        curves[ratio] = axis("total cost", 0, top), line

    def view(threshold: float, ratio: float) -> View:
        counts, (y, line) = sweep.at[threshold], curves[ratio]
        cost = round(float(counts.cost(fp_cost=ratio, fn_cost=1)), 6)
        point = charts.marker(place_of[threshold], min(cost, y.high))
        if cost > y.high:
            point = replace(point, look="hollow", labels=["off the top"])
        return View(
            f"At threshold {sweep.shown[threshold]}, the cost is {ratio:,g} × {counts.fp:,} + "
            f"{counts.fn:,} = {_cost(cost)}. {cheapest[ratio]}",
            [Curve("Cost at each threshold", x, y, [line, point]), matrices[threshold]],
        )

    price = Slider("FP costs", {f"{ratio:,g}": ratio for ratio in RATIOS}, 1)
    return Explorer("costs", view, sweep.slider(), price, key=key)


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
    # Boldness keeps the order of the scores. Bold ones can round to exactly 0 or 1, and would tie.
    auc = roc_auc(is_positive, given)

    def view(boldness: float) -> View:
        yes, no = pivot * (p / pivot) ** boldness, (1 - pivot) * ((1 - p) / (1 - pivot)) ** boldness
        scores = yes / (yes + no)
        brier = brier_score(is_positive, scores)
        lines = charts.calibration_series("", calibration_curve(is_positive, scores), palette.GREEN)
        rows = [charts.bar("AUC", auc), charts.bar("Brier score", brier, colour=palette.PURPLE)]
        return View(
            f"With boldness {boldness:g}, AUC is {words.rate(auc)} and the Brier score is "
            f"{words.rate(brier)}.",
            [charts.reliability("Reliability diagram", lines), Bars("Metrics", rows)],
        )

    return Explorer("calibration", view, Slider("Boldness", stops, 1))


def interval_explorer() -> Explorer:
    """Move the size of the test set, for a model whose true accuracy is 0.9.

    >>> interval_explorer().slider.value = 1000
    """
    truth, sizes = 0.9, (50, 100, 200, 400, 1000, 1600, 5000, 10_000)
    x = axis("accuracy", 0.6, 1)
    y = Axis(f"{SHOWN} typical test sets", -1, SHOWN, [])
    true_line = charts.guide([truth, truth], [-1, SHOWN], "true accuracy")

    def view(size: int) -> View:
        right = np.sort(np.random.RandomState(0).binomial(size, truth, SIMULATED))
        by_count = {count: wilson_interval(count, size) for count in set(right.tolist())}
        ends = np.array([[by_count[count].low, by_count[count].high, np.nan] for count in right])
        covers = (ends[:, 0] <= truth) & (truth <= ends[:, 1])
        step = SIMULATED // SHOWN
        typical = slice(step // 2, None, step)  # evenly spaced, from the unluckiest to the luckiest
        rows, missed = np.arange(SHOWN), ~covers[typical]
        lines: list[Series] = [
            charts.line(ends[typical][mask].round(4), rows[mask].repeat(3), colour, name, width=2)
            for name, mask, colour in [
                ("covers it", ~missed, palette.GREEN),
                ("", missed, palette.PURPLE),
            ]
        ]
        marks = charts.dots(
            right[typical][missed] / size, rows[missed], palette.PURPLE, "misses it"
        )
        width = float(np.mean(ends[:, 1] - ends[:, 0]))
        summary = [
            charts.bar("mean width", width, colour=palette.GREY),
            charts.bar("share that cover", covers.mean()),
        ]
        return View(
            f"With {size:,} cases, a 95% interval is {width:.3f} wide on average. "
            f"Of {SIMULATED:,} such intervals, {covers.mean():.0%} cover the true accuracy.",
            [
                Curve(
                    "One interval for each test set", x, y, [*lines, marks, true_line], "upper left"
                ),
                Bars(f"Over {SIMULATED:,} test sets", summary),
            ],
        )

    return Explorer(
        "the size of the test set", view, Slider("Cases", {f"{n:,}": n for n in sizes}, 400)
    )
