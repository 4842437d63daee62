"""How many cases a row is (its count), and how many it stands for (its weight)."""

import math
import re

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, listing, unusable_sizes
from . import names
from .names import COUNTS, IGNORE, WEIGHTS
from .spare import Spare, decides

_COUNT = re.compile(r"counts?|cnt|n|freq(uency)?|tally|(n|num|numberof|noof)?(cases|rows|samples)")
_COUNT_WORDS = {"count", "counts", "n", "num", "number", "size", "total", "len", "support", "0"}
_WEIGHT = re.compile(
    r"(sampl(e|ing)|survey|design|case|row|inverseprob\w*|ip|p)(weights?|wt|wgt)|ipw|pw"
)
_MAYBE_WEIGHT = re.compile(r"weights?|wts?|wgt|w")


def _read(spare: Spare, place: int, role: str) -> Array:
    values, name = spare.numbers(place), spare.name(place)
    is_chance = role == "weights" and names.is_chance(name)
    if is_chance:
        with np.errstate(divide="ignore"):
            values = np.where(values <= 1, 1 / values, np.nan)
    if (
        bad := unusable_sizes(values, role == "counts") & (spare.labelled | (role == "counts"))
    ).any():
        kind = "a whole number, 0 or more" if role == "counts" else "a number, 0 or more"
        kind = "a chance above 0 and at most 1" if is_chance else kind
        raise ValueError(
            f"{name!r} gives the {role}, so each value must be {kind}. Mend {spare.where(bad)}. "
            f"If the column means something else, use {IGNORE}."
        )
    return values


def _two_readings(name: str, whole: bool) -> ValueError:
    counts = f"If it is how many cases each row is, use {COUNTS}. " if whole else ""
    return ValueError(
        f"{name!r} could change the result. {counts}If it is how many each row stands for in a "
        f"sample, use {WEIGHTS}. If it is neither, use {IGNORE}."
    )


def _is_running_number(values: Array) -> bool:
    return bool(values.min() in (0, 1) and np.all(np.diff(np.sort(values)) == 1))


def _is_tally(spare: Spare, place: int) -> bool:
    """Whether the rows are the cells of a table, each combination once, and not single cases."""
    read = spare.read
    answers = read.y_pred if read.y_score is None else read.y_score
    frame = pd.DataFrame({"y": np.where(spare.labelled, read.y_true.astype(str), ""), "a": answers})
    if read.y_score is None and not frame.duplicated().any():
        return True
    if len(spare.places) > 6:
        return False
    for other in set(spare.places) - {place}:
        if other not in spare.first_numbers or not _is_running_number(spare.numbers(other)):
            frame[other] = spare.codes(other)
    levels = frame.nunique()
    return (
        not frame.duplicated().any() and levels.max() < len(frame) >= math.prod(levels.tolist()) / 4
    )


def find_counts(spare: Spare) -> tuple[int, Array] | None:
    if (place := spare.asked("counts")) is not None:
        return place, _read(spare, place, "counts")
    numeric = [i for i in spare.first_numbers if not names.is_id(spare.name(i))]
    named = [i for i in numeric if _COUNT.fullmatch(names.squash(spare.name(i)))]
    hinted = [i for i in numeric if _COUNT_WORDS & set(names.words(spare.name(i)))]
    unnamed = numeric if len(numeric) == 1 and spare.read.y_score is None else []
    for place in spare.examined(named or hinted or unnamed):
        if place not in named and (len(spare.places) > 6 or len(spare.labelled) > 10_000):
            break
        values = spare.numbers(place)
        whole = not unusable_sizes(values[np.isfinite(values)], True).any()
        if np.all(values == 1) or (
            place not in named and (not whole or _is_running_number(values))
        ):
            continue
        if _is_tally(spare, place):
            if whole and len(named or hinted) == 1:
                return place, _read(spare, place, "counts")
            if place in named + hinted or np.nanmax(values) > len(values):
                raise _two_readings(spare.name(place), whole)
        elif place in named and whole and len(numeric) < 3:  # among more, it is one more feature
            raise _two_readings(spare.name(place), whole)
    return None


def _balances_the_classes(spare: Spare, values: Array) -> bool:
    """Such weights are for training, and say nothing of how the rows were drawn."""
    classes = np.unique(spare.read.y_true[spare.labelled], return_inverse=True)[1]
    totals = np.bincount(classes, values[spare.labelled])
    even = (
        len(totals) > 1 and totals.max() < 1.1 * totals.min() and np.ptp(values[spare.labelled]) > 0
    )
    return bool(even) and decides(classes, values[spare.labelled])


def _follows_the_classes(spare: Spare, values: Array) -> bool:
    """Whether it has one value for each predicted class, or each true one, as a weight often has."""
    kinds = (each[spare.labelled] for each in (spare.answers, spare.read.y_true))
    return any(decides(np.unique(each, return_inverse=True)[1], values) for each in kinds)


def find_weights(spare: Spare) -> tuple[int, Array] | None:
    if (place := spare.asked("weights")) is not None:
        return place, _read(spare, place, "weights")
    plain = {i: names.squash(spare.name(i)) for i in spare.places}
    chances = [i for i in plain if names.is_chance(spare.name(i)) and np.any(spare.numbers(i) < 1)]
    named = [i for i in plain if _WEIGHT.fullmatch(plain[i])] + chances
    if found := [(i, _read(spare, i, "weights")) for i in named]:
        first = found[0][1][spare.labelled]
        if not all(np.allclose(first, other[spare.labelled], rtol=0.01) for _, other in found):
            raise names.ambiguous("weights", [spare.name(i) for i in named])
        if _balances_the_classes(spare, found[0][1]):
            raise ValueError(
                f"{spare.name(named[0])!r} makes the classes equally common, as weights for training "
                f"do. If so, use {IGNORE}. If it tells how the rows were sampled, use {WEIGHTS}."
            )
        return found[0]
    maybe = [i for i in plain if _MAYBE_WEIGHT.fullmatch(plain[i])]
    two_valued = [i for i, v in spare.first_numbers.items() if len(set(v)) <= 2 and v.min() > 0]
    for place in maybe + spare.examined(two_valued):
        values = spare.numbers(place)[spare.labelled]
        if not np.all(values > 0) or len(set(values)) == 1:
            continue
        # A body's weight varies little. Weights that vary this much would move the figures.
        uneven = place in maybe and values.std() > 0.5 * values.mean()
        steep = len(values) >= 20 and values.max() > 2 * values.min()
        if uneven or ((steep or place in maybe) and _follows_the_classes(spare, values)):
            raise _two_readings(spare.name(place), not np.any(values % 1))
    return None


def unused(spare: Spare) -> list[str]:
    """What to say of columns that are named like a count or a weight, and were taken as features."""
    kinds = (_COUNT, _MAYBE_WEIGHT)
    found = [
        n for n in map(spare.name, spare.places) if any(k.fullmatch(names.squash(n)) for k in kinds)
    ]
    return (
        [f"Took {listing(found)} as a feature. If it is not, use {COUNTS} or {WEIGHTS}."]
        if found
        else []
    )
