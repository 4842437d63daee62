"""The report's curves and its threshold explorer, which exist where there are scores."""

import math
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ..display import charts, palette, words
from ..display.drawing import draw
from ..display.panels import Curve
from ..display.picture import Picture, render
from ..metrics.curves import PrCurve, RocCurve
from ..metrics.intervals.results import FEW_CASES
from .ranking import Scored

if TYPE_CHECKING:
    from ..display.widget import Explorer


@dataclass(frozen=True)
class Pictures:
    curves: list[Picture]
    explorer: "Explorer | None"  # it counts each row once, so counts and weights rule it out


def _picture(curve: Curve, finding: str) -> Picture:
    picture = render(
        partial(draw, panel=charts.uncovered(curve)), curve.title, (2.6, 2.6), least_width=0
    )
    picture.description = f"{curve.title}. {finding}"
    return picture


def pictures(s: Scored) -> Pictures:
    sample, steps, thresholds = s.truth.sample, s.ladder.steps(), s.ladder.scores[::-1]
    prevalence = sample.mean(s.truth.is_positive)
    points = RocCurve(
        np.append(0, steps.false_positive_rate),
        np.append(0, steps.recall),
        np.append(np.inf, thresholds),
    )
    roc = charts.roc(
        f"ROC: AUC {words.rate(s.auc.value)}", charts.roc_series("", points, palette.GREEN)
    )
    precision_recall = charts.precision_recall(
        f"Average precision {words.rate(np.diff(points.tpr) @ steps.precision)}",
        [
            charts.guide([0, 1], [prevalence] * 2, "guessing"),
            *charts.pr_series(
                "", PrCurve(steps.precision, points.tpr[1:], thresholds), palette.GREEN
            ),
        ],
    )
    curves = [
        _picture(roc, f"A positive outscores a negative in {words.percent(s.auc.value)} of pairs."),
        _picture(precision_recall, f"Guessing would get {words.rate(prevalence)}."),
    ]
    del steps, points
    if s.are_probabilities:
        bins = min(
            10, max(2, sample.separate() // FEW_CASES)
        )  # a bin of two or three cases is noise
        reliability = charts.reliability(
            f"Calibration: Brier {words.rate(sample.mean(s.squared_errors))}",
            charts.calibration_series("", s.calibration(bins), palette.GREEN),
        )
        unskilled = words.rate(prevalence * (1 - prevalence))
        curves.append(_picture(reliability, f"Always giving the prevalence would get {unskilled}."))
    if np.any(sample.mass != 1):
        return Pictures(curves, None)
    from ..display.explorers.threshold import threshold_explorer  # widgets are slow to load

    start = s.threshold if s.threshold is not None and math.isfinite(s.threshold) else None
    names = s.truth.class_names
    return Pictures(
        curves,
        threshold_explorer(s.truth.is_positive, s.scores, class_names=names, threshold=start),
    )
