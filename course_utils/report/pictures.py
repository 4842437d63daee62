"""The report's curves and its threshold explorer, which exist where there are scores."""

import math
from dataclasses import dataclass
from functools import partial

from ..display import charts, palette, words
from ..display.drawing import draw
from ..display.explorers.threshold import threshold_explorer
from ..display.panels import Curve
from ..display.picture import Picture, render
from ..display.widget import Explorer
from ..metrics.calibration import brier_score, calibration_curve
from ..metrics.intervals import FEW_CASES
from .ranking import Scored


@dataclass(frozen=True)
class Pictures:
    curves: list[Picture]
    explorer: Explorer


def _picture(curve: Curve, finding: str) -> Picture:
    picture = render(
        partial(draw, panel=charts.uncovered(curve)), curve.title, (2.6, 2.6), least_width=0
    )
    picture.description = f"{curve.title}. {finding}"
    return picture


def pictures(s: Scored) -> Pictures:
    is_positive, auc = s.truth.is_positive, s.ranked.auc()
    prevalence = float(is_positive.mean())
    guessing = charts.guide([0, 1], [prevalence] * 2, "guessing")
    roc = charts.roc(
        f"ROC: AUC {words.rate(auc)}", charts.roc_series("", s.ranked.roc_curve(), palette.GREEN)
    )
    precision_recall = charts.precision_recall(
        f"Average precision {words.rate(s.ranked.average_precision())}",
        [guessing, *charts.pr_series("", s.ranked.pr_curve(), palette.GREEN)],
    )
    curves = [
        _picture(roc, f"A positive outscores a negative in {words.percent(auc)} of pairs."),
        _picture(precision_recall, f"Guessing would get {words.rate(prevalence)}."),
    ]
    if s.are_probabilities:
        bins = min(10, max(2, len(s.scores) // FEW_CASES))  # a bin of two or three cases is noise
        points = calibration_curve(is_positive, s.scores, bins=bins)
        reliability = charts.reliability(
            f"Calibration: Brier {words.rate(brier_score(is_positive, s.scores))}",
            charts.calibration_series("", points, palette.GREEN),
        )
        unskilled = words.rate(prevalence * (1 - prevalence))
        curves.append(_picture(reliability, f"Always giving the prevalence would get {unskilled}."))
    start = s.threshold if s.threshold is not None and math.isfinite(s.threshold) else None
    names = s.truth.class_names
    return Pictures(
        curves, threshold_explorer(is_positive, s.scores, class_names=names, threshold=start)
    )
