"""The learner's own filter, which lesson 03 builds and lesson 05 tests. This file has no number, so it is no lesson."""

import re
from functools import cache
from typing import Any

import numpy as np

from ..checking.calling import call
from ..checking.crashes import Crash
from ..checking.exercise import Refusal, unwritten
from ..checking.functions import is_unwritten
from ..checking.values import Function, shown
from ..data.messages import Messages, load_messages
from ..metrics.inputs import Mask

ALOUD = 3  # the messages for which the learner sees what their filter prints


@cache
def parts() -> tuple[Messages, Messages]:
    return load_messages().split()


def my_filter(text: str) -> bool:
    digits = sum(character.isdigit() for character in text)
    return digits >= 5


def _decision(result: Any) -> bool:
    """A search's match counts as a yes. Any word or count would too, and so is refused."""
    if isinstance(result, str) and result in ("spam", "real"):
        advice = "Return `True` for spam and `False` for a real message, with no quotes."
        raise Refusal("label_for_decision", f"Your filter returned {shown(result)}. {advice}")
    if isinstance(result, str):
        raise Refusal(
            "word_for_decision",
            f"Your filter returned the text {shown(result)}, and not `True` or `False`. Each word "
            'needs its own test: write `"a" in text or "b" in text`, and not `"a" or "b" in text`.',
        )
    if result is None or isinstance(result, re.Match) or (np.isscalar(result) and result in (0, 1)):
        return bool(result)
    raise Refusal(
        "not_a_decision",
        f"Your filter returned {shown(result)}, and not `True` or `False`. To turn a count into a "
        "decision, compare it with a number, as in `count >= 3`.",
    )


def flags(function: Function, texts: Any, *, aloud: bool = False) -> Mask:
    """What a learner's filter says of each text. The first trial is `aloud`."""
    results = []
    for number, text in enumerate(texts):
        results.append(result := call(function, [text], aloud=aloud and number < ALOUD))
        if (number == 0 or result is ...) and is_unwritten(function, result):
            raise unwritten()
        if isinstance(result, Crash):
            raise result.refusal(f"It was given this message: {text}")
    if aloud and all(result is None for result in results):
        raise Refusal(
            "no_return",
            "Your filter gave `None` for every message, so it flags nothing. Does it have a `return`?",
        )
    return np.array([*map(_decision, results)])
