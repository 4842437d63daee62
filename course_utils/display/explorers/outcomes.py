"""The explorers that sort cases into the four boxes of the matrix."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...data.messages import Messages, require_messages
from ...metrics import inputs
from ...metrics.counts import Counts
from ...metrics.inputs import Label, Mask
from .. import cases, words
from ..panels import WAITING, Boxes
from ..views import Quoted, Reader, View
from ..widget import Explorer, Slider

USUAL = ("accuracy", "precision", "recall")
COLUMNS, ONE_AT_A_TIME = ("not flagged", "flagged"), 60
INVITATION = "Choose a box or a dot to read more."


def _stops(total: int) -> list[int]:
    """One at a time, then 30 at a time, and past 2,000 a twentieth at a time."""
    steps = [*range(1, ONE_AT_A_TIME), *range(ONE_AT_A_TIME, 2_000, 30)]
    steps += range(2_000, total, max(total // 20, 30))
    return [*(step for step in steps if step < total), total]


def _sorting(
    is_positive: Mask,
    flagged: Mask,
    texts: ArrayLike | None,
    story: words.Story,
    *,
    key: str = "",
    columns: tuple[str, str],
    metrics: Sequence[str] = USUAL,
    start: int | None = None,
) -> Explorer:
    outcomes, total = 2 * is_positive + flagged, len(flagged)
    drawn, sampled = cases.sample(outcomes, "outcome")
    stops = _stops(total)
    added = [np.bincount(part, minlength=4) for part in np.split(outcomes, stops[:-1])]
    so_far = np.cumsum(added, axis=0)
    counts = {
        stop: Counts(**dict(zip(words.CELLS_IN_ORDER, row, strict=True)))
        for stop, row in zip(stops, so_far.tolist(), strict=True)
    }
    slots, sizes = cases.slots(outcomes[drawn]), np.bincount(outcomes[drawn], minlength=4)
    most = sizes.reshape(2, 2).max(axis=1).tolist()
    read = [] if texts is None else cases.readable(texts, outcomes, drawn)
    notes = [f"No. {place + 1:,}" for place in drawn]

    def quote(number: int) -> Quoted:
        outcome = outcomes[drawn[number]]
        label = f"{notes[number]}, a {cases.OUTCOMES[outcome].lower().removesuffix('s')}"
        return Quoted(label, read[number], cases.COLOURS[outcome], number)

    def view(seen: int, metric: str) -> View:
        fraction, now = cases.FRACTIONS[metric], counts[seen]
        placed = fraction.placed(
            cases.digits(np.where(drawn < seen, outcomes[drawn], WAITING)), now
        )
        done = np.flatnonzero(drawn < seen)
        latest = [*done[-1:]]
        if seen > ONE_AT_A_TIME or (start is None and seen == total):  # an error says more
            kinds = [done[outcomes[drawn[done]] == k] for k in (2, 1) if placed.looks[k] != "faded"]
            latest = [each[len(each) // 2] for each in kinds if len(each)] or latest
        quoted = [quote(int(number)) for number in latest if read]
        rows = (story.negative, story.positive)
        return View(
            f"Sorted: {seen:,} of {total:,}. {fraction.sentence(now, story)}",
            [
                Boxes("Where each one went", rows, columns, placed, slots, most),
                fraction.icons(now, story),
            ],
            quoted,
        )

    return Explorer(
        "the four outcomes",
        view,
        Slider("How many", {f"{n:,}": n for n in stops}, total if start is None else start),
        key=f"{key} {sampled}".strip(),
        buttons=metrics,
        reader=Reader(INVITATION, read, notes, cases.OUTCOMES) if read else None,
    )


def outcome_explorer(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Label | None = None,
    class_names: Sequence[str] | None = None,
    texts: ArrayLike | None = None,
) -> Explorer:
    """Sort the cases into the matrix, with a dot for each. With `texts`, a box opens to show them.

    >>> outcome_explorer([1, 1, 0], [1, 0, 0], texts=["Win!", "Hello", "Lunch?"]).slider.value = 2
    """
    story, key = words.Story.of(class_names).for_small_panels()
    inputs.same_order(y_true=y_true, y_pred=y_pred, texts=texts)
    pair = inputs.label_pair(y_true, y_pred, positive=positive)
    positive = inputs.positive_class(positive, *pair)
    is_positive, flagged = (labels == positive for labels in pair)
    return _sorting(is_positive, flagged, texts, story, key=key, columns=COLUMNS)


def inbox_explorer(
    messages: Messages,
    flagged: ArrayLike,
    *,
    metrics: Sequence[str] = ("accuracy",),
    start: int | None = None,
) -> Explorer:
    """The course's messages, sorted into an inbox and a spam folder. `start` of them are sorted at first.

    >>> from course_utils import load_messages
    >>> few = load_messages()[:5]
    >>> inbox_explorer(few, few.features["free"] == 1, metrics=["precision"]).slider.value
    5
    """
    require_messages(messages)
    if not metrics or any(metric not in cases.FRACTIONS for metric in metrics):
        raise ValueError(f"metrics must be a list of names from {list(cases.FRACTIONS)}.")
    pair = inputs.label_pair(messages.is_spam, flagged, positive=None)
    return _sorting(
        messages.is_spam,
        pair[1] == inputs.positive_class(None, *pair),
        messages.texts,
        words.Story("real", "spam"),
        columns=("inbox", "spam folder"),
        metrics=metrics,
        start=start,
    )
