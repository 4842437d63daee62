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
from ..metrics.intervals import wilson_interval
from .messages import flags, my_filter, parts

RATES = ("precision", "recall")
LEVEL = 0.9995  # 99%, widened because the claim was measured on a sample of about the same size
SLACK = 0.05  # by which a claim may be rounded up
TOO_HIGH, TOO_LOW = "claim_too_high", "claim_too_low"
STILL_SEALED = "This check did not open tomorrow's messages."
OPENED_BEFORE = (
    "Tomorrow's messages had been opened before. If you have changed your filter or your claim since "
    "then, they helped you to choose. That makes them one more validation set, and this result may "
    "be too good. Report your first result, or find new messages."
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


def _supported_claim(function: Function) -> tuple[Function, dict[str, float]]:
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
        if claim[name] > getattr(seen, name) + SLACK:
            raise Refusal(
                "claim_above_evidence",
                f"You claim a {name} of {claim[name]:.2f}. On the validation messages, your filter's "
                f"precision is {seen.precision:.2f} and its recall is {seen.recall:.2f}. Nothing "
                "suggests that it will do better tomorrow.",
            )
    return result[0], claim


def _mark(name: str, claimed: float, counts: Counts) -> tuple[str | None, str]:
    total = counts.tp + (counts.fp if name == "precision" else counts.fn)
    if not total:
        return (
            None,
            f"You claimed a {name} of {claimed:.2f}. Nothing was flagged, so there is none.",
        )
    luck = wilson_interval(counts.tp, total, level=LEVEL)
    mistake = TOO_HIGH if claimed > luck.high else TOO_LOW if claimed < luck.low else None
    verdict = {
        TOO_HIGH: "Your claim was too high for luck to explain.",
        TOO_LOW: "Your claim was too low for luck to explain.",
        None: "Luck can explain a gap of that size.",
    }[mistake]
    got = f"{counts.tp} / {total} = {luck.value:.2f}"
    return mistake, f"You claimed a {name} of {claimed:.2f}, and got {got}. {verdict}"


def try_claim(function: Function) -> str:
    try:
        theirs, claim = _supported_claim(function)
    except Refusal as refusal:
        if refusal.status == "not attempted":
            raise
        raise Refusal(refusal.name, str(refusal), STILL_SEALED, status=refusal.status) from None
    tomorrow = read_messages(TOMORROW)
    counts = tally(tomorrow.is_spam, flags(theirs, tomorrow.texts))
    marks = [_mark(name, claim[name], counts) for name in RATES]
    lines = [
        f"I opened tomorrow's {len(tomorrow)} messages, of which {tomorrow.is_spam.sum()} are spam.",
        *(words for _, words in marks),
    ]
    earlier = records.earlier("claim_for_tomorrow")
    if any(each.status == "right" or each.mistake in (TOO_HIGH, TOO_LOW) for each in earlier):
        lines.append(OPENED_BEFORE)
    mistakes = [mistake for mistake, _ in marks]
    if TOO_HIGH in mistakes:
        cause = "A filter that was shaped to fit particular messages does worse on new ones."
        raise Refusal(TOO_HIGH, *lines, cause)
    if TOO_LOW in mistakes:
        raise Refusal(
            TOO_LOW, *lines, "A claim should be your best estimate, and not just a safe one."
        )
    return "\n".join(lines)
