"""The explorer of prevalence."""

import math
from collections.abc import Sequence

import numpy as np

from ...metrics.counts import Counts
from .. import cases, palette, words
from ..panels import Fork, Icons, Tree
from ..stops import percentages
from ..views import View
from ..widget import Explorer, Slider

CASES, IN_AN_ICON = 10_000, 10


def _in_whole_numbers(counts: Counts) -> Counts:
    """Unless a box has so few that rounding would mislead."""
    if min(vars(counts).values()) < 10:
        return counts
    tp, fp, positives = round(counts.tp), round(counts.fp), round(counts.tp + counts.fn)
    return Counts(tp=tp, fp=fp, fn=positives - tp, tn=CASES - positives - fp)


def _tree(counts: Counts, rates: Counts, story: words.Story) -> Tree:
    """The two flagged boxes stand side by side."""

    def fork(amount: float, share: float, name: str, colour: str = palette.GREY) -> Fork:
        return Fork(words.amount(amount), name, colour, f"{round(100 * share, 2):g}%")

    recall, alarms = rates.recall, rates.false_positive_rate
    leaves = {"fn": 1 - recall, "tp": recall, "fp": alarms, "tn": 1 - alarms}
    return Tree(
        "What to expect",
        [
            Fork(f"{CASES:,}", "in all", palette.GREY),
            fork(counts.tp + counts.fn, counts.prevalence, story.positive),
            fork(counts.fp + counts.tn, 1 - counts.prevalence, story.negative),
            *(fork(getattr(counts, c), s, c.upper(), palette.CELLS[c]) for c, s in leaves.items()),
        ],
    )


def prevalence_explorer(counts: Counts, *, class_names: Sequence[str] | None = None) -> Explorer:
    """Keep the rates within each class, and move the share of positives in 10,000 cases.

    >>> prevalence_explorer(Counts(tp=9, fp=1, fn=1, tn=9)).slider.value = 0.02
    """
    story, key = words.Story.of(class_names).for_small_panels()
    if (
        not isinstance(counts, Counts)
        or np.ndim(counts.total)
        or math.isnan(counts.balanced_accuracy)
    ):
        raise ValueError(
            "prevalence_explorer takes one Counts with cases of both classes, such as "
            "cu.confusion_counts(y_true, y_pred)."
        )
    stops = percentages(
        0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 4, 5, 6, 7, 8, 9, *range(10, 100, 5), 98, 99
    )
    scaled = Counts(**{cell: CASES * n / counts.total for cell, n in vars(counts).items()})

    def view(share: float) -> View:
        now = _in_whole_numbers(scaled.at_prevalence(share))
        tp, fp, fn, tn = map(words.amount, (now.tp, now.fp, now.fn, now.tn))
        icons = Icons(
            f"A dot for every {IN_AN_ICON}",
            cases.heap(f"flagged: {tp} TP and {fp} FP", now, ["tp", "fp"], IN_AN_ICON),
            cases.heap(f"not flagged: {fn} FN and {tn} TN", now, ["fn", "tn"], IN_AN_ICON),
        )
        reason = f" {words.why_undefined('precision')}" if math.isnan(now.precision) else ""
        return View(
            f"At {100 * share:g}% {story.positive}, precision is {words.rate(now.precision)} and "
            f"accuracy is {words.rate(now.accuracy)}. Never flagging has an accuracy of "
            f"{words.rate(1 - share)}.{reason}",
            [_tree(now, counts, story), icons],
        )

    return Explorer("prevalence", view, Slider("Prevalence", stops, counts.prevalence), key=key)
