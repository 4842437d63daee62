"""The threshold explorer."""

import math
from collections.abc import Sequence

from numpy.typing import ArrayLike

from ...metrics.curves import only_0_and_1
from ...metrics.inputs import Label
from .. import charts, palette, words
from ..panels import Panel
from ..scores import ScoreHistogram
from ..views import View
from ..widget import Explorer
from .sweep import Sweep

METRICS = ["accuracy", "precision", "recall", "f1", "false_positive_rate"]


def _cautions(sweep: Sweep, auc: float) -> list[str]:
    cautions = []
    if only_0_and_1(sweep.scores):
        cautions.append("The scores are only 0 and 1: are they predicted labels?")
    if auc < 0.5:
        cautions.append("AUC is below 0.5: are these the scores of the other class?")
    return cautions


def threshold_explorer(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
    roc: bool = True,
    threshold: float | None = None,
) -> Explorer:
    """A slider that moves the histogram's cut, the matrix, the metrics and the ROC point together.

    It opens at `threshold`, if you give one.

    >>> explorer = threshold_explorer([1, 0, 1, 0], [0.9, 0.6, 0.7, 0.1])
    >>> explorer.slider.value = 0.7
    """
    story, key = words.Story.of(class_names).for_small_panels()
    sweep = Sweep(y_true, y_score, positive, threshold)
    histogram = ScoreHistogram("Scores, cut by the threshold", sweep.ranking, sweep.scale, story)
    auc, line = sweep.ranking.auc(), charts.roc_series("", sweep.ranking.roc_curve(), palette.GREEN)
    cautions = _cautions(sweep, auc)

    def view(threshold: float) -> View:
        counts = sweep.at[threshold]
        drawn: list[Panel] = [
            histogram.cut(threshold, counts),
            charts.matrix("Confusion matrix", counts, story),
            charts.metric_bars("Metrics", counts, METRICS if roc else METRICS[:-1]),
        ]
        if roc:
            point = charts.marker(counts.false_positive_rate, counts.recall)
            drawn.append(charts.roc(f"ROC curve (AUC {words.rate(auc)})", [*line, point]))
        caption = [
            f"Threshold {sweep.shown[threshold]} flags {counts.tp + counts.fp:,} of "
            f"{counts.total:,}: TP {counts.tp:,}, FP {counts.fp:,}, FN {counts.fn:,}, TN {counts.tn:,}."
        ]
        if math.isnan(counts.precision):
            caption.append(words.why_undefined("precision"))
        return View(" ".join(caption + cautions), drawn)

    return Explorer("the threshold", view, sweep.slider(), key=key)
