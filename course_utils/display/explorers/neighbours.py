"""The explorer of nearest neighbours."""

import numpy as np

from ...data.messages import Messages, require_messages
from .. import cases, charts, palette
from ..axes import axis
from ..panels import Cell, Placed, Scatter, Series
from ..views import Quoted, Reader, View
from ..widget import Explorer, Slider

STORED = (45, 25)  # how many real messages are stored, and how many spam
NEW = [
    (1, 1),
    (0, 0),
    (1, 1),
    (1, 0),
    (0, 0),
    (0, 1),
    (1, 1),
    (0, 0),
]  # label, and that of its nearest
LONGEST, MOST_CAPITALS = 180, 60
NAMES = ["real", "spam"]


def neighbours_explorer(messages: Messages) -> Explorer:
    """Some of the messages by length and capitals, and how their votes label a new one.

    >>> from course_utils import load_messages
    >>> message, neighbours = neighbours_explorer(load_messages()).sliders
    """
    require_messages(messages)
    points = messages.rows[:, :2]
    fits = (points <= [LONGEST, 0.8 * MOST_CAPITALS]).all(axis=1)
    sides = [np.flatnonzero(fits & (messages.is_spam == side)) for side in (False, True)]
    kept = np.concatenate([side[:size] for side, size in zip(sides, STORED, strict=True)])
    stored, others = messages[kept], messages[np.setdiff1d(np.flatnonzero(fits), kept)]
    places, colours = stored.rows[:, :2], [palette.CLASSES[name] for name in NAMES]
    ranked = np.argsort(((others.rows[:, None, :2] - places) ** 2).sum(axis=2), kind="stable")
    kinds = [*zip(others.is_spam, stored.is_spam[ranked[:, 0]], strict=True)] if len(others) else []
    if any(kinds.count(kind) < NEW.count(kind) for kind in NEW):
        raise ValueError("neighbours_explorer needs more messages. Give it all of `train`.")
    new = [[n for n, k in enumerate(kinds) if k == kind][NEW[:at].count(kind)] for at, kind in enumerate(NEW)]  # fmt: skip
    placed = Placed(
        cases.digits(stored.is_spam.astype(int)),
        [Cell("circles: real", "", colours[0]), Cell("squares: spam", "", colours[1])],
        ["plain", "plain"],
    )
    x, y = axis("length", 0, LONGEST), axis("capitals", -3, MOST_CAPITALS, steps=4)

    def view(number: int, voters: int) -> View:
        case = new[number - 1]
        point, truth = others.rows[case, :2], NAMES[int(others.is_spam[case])]
        nearest = ranked[case, :voters]
        votes, first = int(stored.is_spam[nearest].sum()), int(nearest[0])
        said, side = NAMES[2 * votes > voters], int(stored.is_spam[first])
        spokes = np.array([[point, end, [np.nan] * 2] for end in places[nearest]]).reshape(-1, 2)
        series: list[Series] = [
            charts.line(spokes[:, 0], spokes[:, 1], palette.GREEN, width=1.5),
            charts.marker(point[0], point[1], palette.GREEN),
        ]
        panel = Scatter(
            "Green is the new message",
            x,
            y,
            series,
            even=True,
            cases=placed,
            across=charts.floats(places[:, 0]),
            up=charts.floats(places[:, 1]),
        )
        return View(
            f"Message {number}: spam gets {votes} of {voters} vote{'s' if voters > 1 else ''}, so it predicts {said}. "
            f"That is {'right' if said == truth else 'wrong'}: the label is {truth}.",
            [panel],
            [
                Quoted("The new one", others.texts[case], palette.GREEN),
                Quoted(f"Its nearest, {NAMES[side]}", stored.texts[first], colours[side], first),
            ],
        )

    notes = [f"Length {length}, capitals {capitals}" for length, capitals in places]
    return Explorer(
        "nearest neighbours",
        view,
        Slider("New message", {str(n): n for n in range(1, len(new) + 1)}, 1),
        Slider("Neighbours, k", {str(k): k for k in (1, 3, 5, 9, 15)}, 1),
        reader=Reader("Choose a dot to read it.", stored.texts.tolist(), notes, ["Real", "Spam"]),
    )
