"""What Part IV's checks share. This file has no number, so it is no lesson."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..checking import source
from ..checking.calling import call
from ..checking.crashes import Crash
from ..checking.exercise import Refusal, unwritten
from ..checking.functions import is_unwritten
from ..checking.tasks import seeded
from ..checking.values import Function, as_numbers, described, listed
from ..data.reviews import sentences
from ..metrics.inputs import Array

TWENTY = [  # the sentences that the learner labels
    "the screen is bright and ring tones are unlimited.",
    "basic shipping was a bit slow, but that's okay.",
    "worst customer service on record.",
    "it worked good for a while.",
    "this is not a handbag camera.",
    "bottom line... great product, unbeatable price.",
    "i ended up sending the unit back to amazon.",
    "sure, it's a little bigger than the ipod, but not by much.",
    "a card with more memory is a must.",
    "so i requested and received a zen xtra as a christmas gift.",
    "the remote is okay, but i am not a fan of remotes with tiny buttons.",
    "8mb for a camera like this is a joke.",
    "wish it were a flip phone, but thats not a deal breaker!",
    "i agree with previous posts that you get what you pay for.",
    "summary overall i like the unit.",
    "bluetooth functionality would have made the phone even better.",
    "the player itself has all sorts of problems.",
    "good player, but this technology is not yet great.",
    "what kind of a company does that!",
    "the phone book is very user-friendly and the speakerphone is excellent.",
]


def _is_the_lessons_data(value: Any) -> bool:
    shape = getattr(value, "shape", None)
    return isinstance(shape, tuple) and shape[:1] == sentences().texts.shape


def result_of(function: Function, arguments: Sequence[Any], trial: int = 0) -> Any:
    """The learner sees what the first trial prints."""
    if trial == 0 and source.definition(function):
        outside = [n for n, v in source.outside(function).items() if _is_the_lessons_data(v)]
        if outside:
            raise Refusal(
                "outside_data",
                f"Your function reads {listed(outside)}, from outside itself. The lesson made that for its "
                "own sentences, and the check uses others. Get all that you need from the arguments.",
            )
    with seeded(trial), np.errstate(all="ignore"):
        result = call(function, arguments, aloud=trial == 0)
    if is_unwritten(function, result):
        raise unwritten()
    if isinstance(result, Crash):
        raise result.refusal(result.values())
    return result


def shares_in(result: Any, names: str) -> Array:
    """The last two are the ends of an interval."""
    numbers = as_numbers(result)
    if numbers is None or numbers.shape != (names.count(",") + 1,):
        got = "nothing" if result is None else described(result)
        raise Refusal(
            "no_return" if result is None else "wrong_shape",
            f"Your function returned {got}. End it with `return {names}`, each a single number.",
        )
    if np.isnan(numbers).any():
        raise Refusal(
            "not_a_number",
            "One of your results is `nan`. That comes from 0 / 0, or from the mean of nothing.",
        )
    if numbers.max() > 1.5:
        raise Refusal(
            "not_a_share",
            f"One of your results is {numbers.max():.3g}. Give shares from 0 to 1, and not counts, "
            "percentages or row numbers.",
        )
    if numbers[-2] > numbers[-1]:
        raise Refusal("wrong_order", "`low` is above `high`. Return the lower end first.")
    return numbers
