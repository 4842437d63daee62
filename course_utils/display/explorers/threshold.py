"""The threshold explorer: a histogram of the scores, or with texts, a dot for each case."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...metrics import inputs
from ...metrics.counts import Counts
from ...metrics.curves import only_0_and_1
from ...metrics.inputs import Array, Label
from .. import cases, charts, palette, words
from ..panels import Area, Axis, Boxes, Curve, Panel, Scatter, Series
from ..scores import Scale, ScoreHistogram
from ..views import Quoted, Reader, View
from ..widget import Explorer
from .outcomes import COLUMNS, USUAL
from .sweep import Sweep

METRICS = ["accuracy", "precision", "recall", "f1", "false_positive_rate"]
SHADE = f"{palette.GREY}1c"
NAME, EVERY_CASE = "the threshold", "all"


class _Roc:
    """The curve, traced as far as the threshold has fallen."""

    def __init__(self, sweep: Sweep) -> None:
        self.auc = sweep.ranking.auc()
        self.line = charts.roc_line("", sweep.ranking.roc_curve(), palette.GREEN)
        self.rest = replace(self.line, colour=f"{palette.GREEN}aa", width=1.2)
        self.under = Area([*self.line.x, 1], [*self.line.y, 0], f"{palette.GREEN}1c")

    def at(self, counts: Counts) -> Curve:
        x, y = counts.false_positive_rate, counts.recall
        reach = int(np.sum(np.add(self.line.x, self.line.y) <= x + y + 2e-4))  # they are rounded
        traced = replace(self.line, width=3, reach=reach)
        series: list[Series] = [self.under, self.rest, traced, charts.marker(x, y)]
        return charts.roc(f"ROC (AUC {words.rate(self.auc)})", series)


def _cautions(sweep: Sweep) -> list[str]:
    cautions = []
    if only_0_and_1(sweep.scores):
        cautions.append("The scores are only 0 and 1: are they predicted labels?")
    if sweep.ranking.auc() < 0.5:
        cautions.append("AUC is below 0.5: are these the scores of the other class?")
    return cautions


def _as_a_histogram(sweep: Sweep, story: words.Story, key: str, roc: _Roc | None) -> Explorer:
    histogram = ScoreHistogram("Scores, cut by the threshold", sweep.ranking, sweep.scale, story)
    cautions = _cautions(sweep)

    def view(threshold: float) -> View:
        counts = sweep.at[threshold]
        drawn: list[Panel] = [
            histogram.cut(threshold, counts),
            charts.matrix("Confusion matrix", counts, story),
            charts.metric_bars("Metrics", counts, METRICS if roc else METRICS[:-1]),
        ]
        caption = [
            f"Threshold {sweep.shown[threshold]} flags {counts.tp + counts.fp:,} of "
            f"{counts.total:,}: TP {counts.tp:,}, FP {counts.fp:,}, FN {counts.fn:,}, TN {counts.tn:,}."
        ]
        if math.isnan(counts.precision):
            caption.append(words.why_undefined("precision"))
        return View(" ".join(caption + cautions), [*drawn, roc.at(counts)] if roc else drawn)

    return Explorer(NAME, view, sweep.slider(), key=key, places=sweep.scale.place(sweep.stops))


def _note(score: float, cuts: Array) -> str:
    """With as many digits as keep it on its own side of every threshold."""
    for digits in range(3, 18):
        text = np.format_float_positional(float(score), digits, fractional=False, trim="-")
        rounded = inputs.thresholds(float(text), cuts)
        if np.sum(cuts <= rounded) == np.sum(cuts <= score):
            break
    return f"Score {text}"


def _as_dots(
    sweep: Sweep, story: words.Story, key: str, roc: _Roc | None, texts: ArrayLike
) -> Explorer:
    def is_flagged(scores: Array, threshold: float) -> Array:
        return np.asarray(scores >= inputs.thresholds(threshold, sweep.scores))

    drawn, sampled = cases.sample(sweep.is_positive.astype(int), "class")
    drawn = drawn[np.argsort(sweep.scores[drawn], kind="stable")[::-1]]
    scores, is_positive = sweep.scores[drawn], sweep.is_positive[drawn]
    cuts = inputs.thresholds(sweep.stops, sweep.scores)
    read, notes = cases.readable(texts, sweep.scores, drawn), [_note(s, cuts) for s in scores]
    slots, most = cases.slots(is_positive), np.bincount(is_positive, minlength=2).tolist()
    scale = Scale.linear(sweep.scores, sweep.start)
    if np.median(sweep.ranking.positives) < scale.edges[-1] / 10:  # even they crowd near 0
        scale = sweep.scale
    spread = (np.array(slots) * 0.618 + 0.5) % 1 - 0.5  # so that equal scores all show
    across, up = scale.place(scores), (0.55 - 1.1 * is_positive + 0.7 * spread).round(3).tolist()
    rows, cautions = (story.negative, story.positive), _cautions(sweep)
    x, y = scale.axis("score"), Axis("", -1.35, 1.3, [(-0.55, rows[1]), (0.55, rows[0])])
    places = dict(zip(sweep.stops, scale.place(sweep.stops), strict=True))

    curves = {stop: replace(roc.at(counts), even=True) for stop, counts in sweep.at.items() if roc}

    def view(threshold: float, metric: str) -> View:
        counts, flagged = sweep.at[threshold], is_flagged(scores, threshold)
        outcomes, first_below = 2 * is_positive + flagged, int(flagged.sum())
        fraction = cases.FRACTIONS["accuracy" if metric == EVERY_CASE else metric]
        placed, said = (
            fraction.placed(cases.digits(outcomes), counts),
            fraction.sentence(counts, story),
        )
        if metric == EVERY_CASE:
            placed = replace(placed, looks=["plain"] * 4)
            rates = map(words.rate, [counts.false_positive_rate, counts.recall])
            said = "The false positive rate is {}, and recall is {}.".format(*rates)
        cut = places[threshold]
        strip = Scatter(
            "The shaded side is flagged",
            x,
            y,
            [Area([cut, x.high, x.high, cut], [y.low, y.low, y.high, y.high], SHADE)],
            cases=placed,
            across=across,
            up=up,
            threshold=cut,
        )
        nearest = {"Just below": first_below, "Just above": first_below - 1}
        return View(
            " ".join([f"Threshold {sweep.shown[threshold]}.", said, *cautions]),
            [
                strip,
                Boxes("In the matrix", rows, COLUMNS, placed, slots, most),
                curves[threshold] if roc else fraction.icons(counts, story),
            ],
            [
                Quoted(
                    f"{side}, {rows[int(is_positive[n])]}", read[n], cases.COLOURS[outcomes[n]], n
                )
                for side, n in nearest.items()
                if 0 <= n < len(read)
            ],
        )

    return Explorer(
        NAME,
        view,
        sweep.slider(),
        key=f"{key} {sampled}".strip(),
        buttons=[EVERY_CASE, "recall", "false positive rate", "precision"] if roc else USUAL,
        reader=Reader("Choose a count or a dot to read more.", read, notes, cases.OUTCOMES),
        places=list(places.values()),
    )


def threshold_explorer(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
    roc: bool = True,
    threshold: float | None = None,
    texts: ArrayLike | None = None,
) -> Explorer:
    """Drag the threshold, and see the matrix, the metrics and the ROC point follow it.

    It opens at `threshold`, if you give one. With `texts`, each case is a dot that you can read.

    >>> explorer = threshold_explorer([1, 0, 1, 0], [0.9, 0.6, 0.7, 0.1])
    >>> explorer.slider.value = 0.7
    """
    story, key = words.Story.of(class_names).for_small_panels()
    inputs.same_order(y_true=y_true, y_score=y_score, texts=texts)
    sweep = Sweep(y_true, y_score, positive, threshold)
    curve = _Roc(sweep) if roc else None
    if texts is None:
        return _as_a_histogram(sweep, story, key, curve)
    return _as_dots(sweep, story, key, curve, texts)
