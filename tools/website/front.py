"""What the home page shows. Its reader has met no term of the course yet."""

from dataclasses import replace
from typing import cast

import course_utils as cu
import illustrations
from course_utils.checking.quizzes import Guess
from course_utils.display.panels import Scatter
from course_utils.display.views import Reader, View
from course_utils.display.widget import Explorer

GUESS = Guess("home", "nearly all of it", "about half", "none of it", right="none of it")
SPAM = [26, 73]  # their places among the hundred
INBOX = [
    "Mom wants to know where",
    "Win a £1000 cash prize or",
    "When you get free, call",
    "For your chance to WIN a FREE",
]
OUTCOMES = ["delivered", "lost", "got through", "stopped"]  # TN, FP, FN and TP


def inbox() -> list[tuple[str, bool]]:
    return [(each.texts[0], each.is_spam[0]) for each in map(illustrations.found, INBOX)]


def explorer() -> Explorer:
    """The first panel of the threshold explorer, in plain words."""
    train, messages = cu.load_messages().split()
    scores = cu.train_filter(train).scores(messages)
    whole = cu.threshold_explorer(
        messages.is_spam, scores, class_names=["real", "spam"], texts=messages.texts
    )

    def view(line: float) -> View:
        seen = whole.view(line, "all")
        strip = cast(Scatter, seen.panels[0])
        cells = [replace(c, name=name) for c, name in zip(strip.cases.cells, OUTCOMES, strict=True)]
        _, lost, _, stopped = (cell.text for cell in cells)
        strip = replace(strip, title="The shaded side is stopped")
        return View(
            f"Spam stopped: {stopped} of {messages.is_spam.sum()}. Real messages lost: {lost}.",
            [replace(strip, cases=replace(strip.cases, cells=cells))],
            seen.quoted,
        )

    names = [
        f"{kind}, {end}" for kind, end in zip(["Real"] * 2 + ["Spam"] * 2, OUTCOMES, strict=True)
    ]
    read = whole.content["reader"]
    reader = Reader(read["heading"], read["texts"], read["notes"], names)
    whole.slider.description = "The line"
    return Explorer("the line", view, whole.slider, reader=reader, places=whole.content["places"])
