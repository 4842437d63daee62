"""The report's curves and its threshold explorer, which exist where there are scores."""

import math
from base64 import b64encode
from functools import partial
from html import escape

from ...evaluation.measure import Evaluation
from ...metrics.calibration import calibration_curve
from ...metrics.intervals import FEW_CASES
from .. import charts, palette, words
from ..drawing import draw
from ..explorers.threshold import threshold_explorer
from ..panels import Curve
from ..picture import Picture, render
from ..standalone import explorer_html
from ..widget import Explorer
from .sections import story


def _picture(curve: Curve, finding: str) -> Picture:
    picture = render(
        partial(draw, panel=charts.uncovered(curve)), curve.title, (2.6, 2.6), least_width=0
    )
    picture.description = f"{curve.title}. {finding}"
    return picture


def _parts(e: Evaluation) -> tuple[list[Picture], Explorer] | None:
    if e.ranking is None or e.is_positive is None or e.scores is None:
        return None
    auc, precision = e.metrics["roc_auc"].interval.value, e.metrics["average_precision"]
    guessing = charts.guide([0, 1], [precision.baseline] * 2, "guessing")
    roc = charts.roc(
        f"ROC: AUC {words.rate(auc)}", charts.roc_series("", e.ranking.roc_curve(), palette.GREEN)
    )
    precision_recall = charts.precision_recall(
        f"Average precision {words.rate(precision.interval.value)}",
        [guessing, *charts.pr_series("", e.ranking.pr_curve(), palette.GREEN)],
    )
    pictures = [
        _picture(roc, f"A positive outscores a negative in {words.percent(auc)} of pairs."),
        _picture(precision_recall, f"Guessing would get {words.rate(precision.baseline)}."),
    ]
    if brier := e.metrics.get("brier_score"):
        bins = min(10, max(2, e.rows // FEW_CASES))  # a bin of two or three cases is all noise
        points = calibration_curve(e.is_positive, e.scores, bins=bins)
        reliability = charts.reliability(
            f"Calibration: Brier {words.rate(brier.interval.value)}",
            charts.calibration_series("", points, palette.GREEN),
        )
        finding = f"Always giving the prevalence would get {words.rate(brier.baseline)}."
        pictures.append(_picture(reliability, finding))
    explorer = threshold_explorer(
        e.is_positive,
        e.scores,
        class_names=[story(e).negative, story(e).positive],
        threshold=e.threshold if e.threshold is not None and math.isfinite(e.threshold) else None,
    )
    return pictures, explorer


def for_notebook(e: Evaluation) -> list[Picture | Explorer]:
    parts = _parts(e)
    return [*parts[0], parts[1]] if parts else []


def for_page(e: Evaluation, level: int) -> str:
    if not (parts := _parts(e)):
        return ""
    images = "".join(
        f'<img alt="{escape(picture.description)}" width="{round(0.85 * picture.width)}" '
        f'src="data:image/png;base64,{b64encode(picture.png).decode()}">'
        for picture in parts[0]
    )
    return (
        f"<section><h{level}>Curves</h{level}>{images}</section>\n"
        f"<section><h{level}>Other thresholds</h{level}><p>The slider changes nothing above. "
        f"If you choose a threshold here, judge it "
        f"on other cases (lesson 06).</p>{explorer_html(parts[1])}</section>"
    )
