"""The last check of Part I, which opens the sealed messages. It marks a claim, and not a filter."""

from typing import Any

import numpy as np

from ..checking import records
from ..checking.calling import call, require_function
from ..checking.crashes import Crash
from ..checking.exercise import Refusal, unwritten
from ..checking.functions import is_unwritten
from ..checking.values import Function, as_numbers, shown
from ..data.files import TOMORROW
from ..data.messages import Messages, read_messages
from ..metrics.counts import Counts, tally
from ..metrics.intervals.shares import wilson_interval
from .messages import flags, my_filter, parts

RATES = ("precision", "recall")
ROUNDED_UP, ROUNDED_DOWN = 0.05, 0.1  # how far a claim may be from its evidence
TOO_HIGH, TOO_LOW = "claim_too_high", "claim_too_low"
STILL_SEALED = "This check did not open tomorrow's messages."
EXERCISE = "claim_for_tomorrow"
SAME_AGAIN = (
    "These messages have been opened before, with this same result. If you now change your filter to "
    "do better on them, they will no longer be a fair test."
)
CHANGED = (
    "These messages have been opened before, and you have changed something since. So they have helped "
    "you to choose, like a validation set, and this result may be too good. Report the first one: {}."
)


def claim_for_tomorrow(validation: Messages) -> tuple[Function, float, float]:
    flagged = np.array([bool(my_filter(text)) for text in validation.texts])
    caught = np.sum(flagged & validation.is_spam)
    precision = caught / np.sum(flagged)
    recall = caught / np.sum(validation.is_spam)
    return my_filter, precision, recall


def _share(name: str, value: Any) -> float:
    number = as_numbers(value)
    if number is None or number.ndim or not 0 <= number <= 1:
        is_percentage = number is not None and not number.ndim and 1 < number <= 100
        raise Refusal(
            "percentage" if is_percentage else "not_a_number",
            f"Your `{name}` is {shown(value)}. Claim one number from 0 to 1.",
        )
    return float(number)


def _supported_claim(function: Function) -> tuple[Function, dict[str, float], Counts]:
    """Whatever can be refused without the sealed messages is refused here."""
    validation = parts()[1]
    with np.errstate(all="ignore"):
        result = call(function, [validation[:]], aloud=True)
    if is_unwritten(function, result):
        raise unwritten()
    if isinstance(result, Crash):
        raise result.refusal(result.values())
    if not isinstance(result, tuple | list) or len(result) != 3 or not callable(result[0]):
        raise Refusal(
            "wrong_shape", "End your function with `return my_filter, precision, recall`."
        )
    require_function(result[0], my_filter)
    seen = tally(validation.is_spam, flags(result[0], validation.texts))
    if not seen.tp + seen.fp:
        raise Refusal(
            "flags_nothing", "Your filter flags nothing, so it has no precision to claim."
        )
    claim = {name: _share(name, value) for name, value in zip(RATES, result[1:], strict=True)}
    for name in RATES:
        gap = claim[name] - getattr(seen, name)
        if not -ROUNDED_DOWN <= gap <= ROUNDED_UP:
            raise Refusal(
                "claim_above_evidence" if gap > 0 else "claim_below_evidence",
                f"You claim a {name} of {claim[name]:.2f}. On the validation messages, your filter's "
                f"precision is {seen.precision:.2f} and its recall is {seen.recall:.2f}. A claim "
                "should stay near its evidence.",
            )
    return result[0], claim, seen


def _mark(name: str, claimed: float, seen: Counts, found: Counts) -> tuple[str | None, str]:
    """Both sets are samples, so a claim fails only if the 95% intervals of the two do not meet."""
    then, now = (c.tp + (c.fp if name == "precision" else c.fn) for c in (seen, found))
    if not now:
        return (
            None,
            f"You claimed a {name} of {claimed:.2f}. Nothing was flagged, so there is none.",
        )
    claim, result = wilson_interval(round(claimed * then), then), wilson_interval(found.tp, now)
    mistake = TOO_HIGH if claim.low > result.high else TOO_LOW if claim.high < result.low else None
    verdict = (
        "Luck seldom makes so large a gap." if mistake else "Luck can explain a gap of that size."
    )
    got = f"{found.tp} / {now} = {result.value:.2f}"
    return mistake, f"You claimed a {name} of {claimed:.2f}, and got {got}. {verdict}"


def try_claim(function: Function) -> str:
    try:
        theirs, claim, seen = _supported_claim(function)
    except Refusal as refusal:
        if refusal.status == "not attempted":
            raise
        raise Refusal(refusal.name, str(refusal), STILL_SEALED, status=refusal.status) from None
    tomorrow = read_messages(TOMORROW)
    try:
        found = tally(tomorrow.is_spam, flags(theirs, tomorrow.texts))
    except Refusal as refusal:  # its words would quote a sealed message
        raise Refusal(
            refusal.name,
            "Your filter worked on the validation messages, but gave no `True` or `False` for one of "
            "tomorrow's. Make it cope with any text, even a very short one. You have been shown "
            "nothing of them, so they are still a fair test.",
            status=refusal.status,
        ) from None
    marks = [_mark(name, claim[name], seen, found) for name in RATES]
    lines = [
        f"I opened tomorrow's {len(tomorrow)} messages, of which {tomorrow.is_spam.sum()} are spam.",
        *(words for _, words in marks),
    ]
    result = " and ".join(
        f"{name} {getattr(found, name):.3f} (claimed {claim[name]:.2f})" for name in RATES
    ).replace("nan", "undefined")
    if first := records.first_result(EXERCISE):
        lines.append(SAME_AGAIN if first == result else CHANGED.format(first))
    records.firsts.setdefault(EXERCISE, result)
    if mistake := next((mistake for mistake, _ in marks if mistake), None):
        if mistake == TOO_HIGH:
            lines.append("Did you shape your filter to fit particular validation messages?")
        raise Refusal(mistake, *lines, "The number to report is tomorrow's, and not your claim.")
    return "\n".join(lines)
