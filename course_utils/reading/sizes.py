"""How many cases a row is (its count), and how many it stands for (its weight)."""

import math
import re
from itertools import combinations

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, listing, unusable_sizes
from ..metrics.labels import fold
from . import names
from .names import COUNTS, IGNORE, ONLY, WEIGHTS
from .spare import Spare, decides

_COUNT = re.compile(r"counts?|cnt|n|freq(uency)?|tally|(n|num|numberof|noof)?(cases|rows|samples)")
_COUNT_WORDS = {"count", "counts", "n", "num", "number", "size", "total", "len", "support", "0"}
_WEIGHT = re.compile(
    r"(sampl(e|ing)|survey|svy|design|case|row|strat(um|a)|audit|review|inverse\w*|ipw?|p)(weights?|wt|wgt)|ipw"
)
_MAYBE_WEIGHT = re.compile(
    r"(final|person|household)?weights?|wt\w*|\w*(wt\d*|wgh?t\w*)|w|pw|fexp|(expansion|raking)(factor)?"
)
MANY_CELLS = 60  # so many single cases would not all differ by luck
MOST_COLUMNS, MOST_STRATA = 12, 20  # beside the cells of a tally; in a sample
MOST_BANDS = 6  # of scores, each reviewed at a rate of its own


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
    counts = f"If it is how many cases each row is, use {COUNTS}. "
    counts = counts if whole else "If it counts cases, write whole numbers, with no separators. "
    return ValueError(
        f"{name!r} could change the result. {counts}If it is how many each row stands for in a "
        f"sample, use {WEIGHTS}. If it is neither, use {IGNORE}."
    )


def _is_running_number(values: Array) -> bool:
    return bool(values.min() in (0, 1) and np.all(np.diff(np.sort(values)) == 1))


def _cell_columns(spare: Spare, count: list[int]) -> list[int] | None:
    """If the rows are the cells of a table, each combination once, the other columns that span it."""
    read, rows = spare.read, len(spare.labelled)
    answers = read.y_pred if read.y_score is None else read.y_score
    truth = np.where(spare.labelled, pd.factorize(read.y_true)[0], -1)
    frame = pd.DataFrame({"truth": truth, "answer": answers})
    if read.y_score is None and not frame.duplicated().any():
        return []
    others = [i for i in spare.examined(spare.places) if i not in count]
    frame = frame.join(pd.DataFrame({i: spare.codes(i) for i in others}))
    levels = frame.nunique()
    spanning = [i for i in others if 1 < levels[i] <= rows / 2]
    for keys in (list(keys) for size in range(4) for keys in combinations(spanning, size)):
        cells = math.prod(levels[["truth", "answer", *keys]].tolist())
        full = (
            rows <= cells <= (4 if count or rows >= MANY_CELLS else 1.5) * rows
            and levels["answer"] <= 0.75 * rows
        )
        needs_labels = full and (not keys or frame.duplicated(keys).any())  # or the keys name cases
        if needs_labels and not frame.duplicated(["truth", "answer", *keys]).any():
            return keys
    return None


def find_counts(spare: Spare) -> tuple[int, Array] | None:
    if (place := spare.asked("counts")) is not None:
        return place, _read(spare, place, "counts")
    numeric = [i for i in spare.first_numbers if not names.is_id(spare.name(i))]
    named = [i for i in numeric if _COUNT.fullmatch(names.squash(spare.name(i)))]
    hinted = named or [i for i in numeric if _COUNT_WORDS & set(names.words(spare.name(i)))]
    if (
        not numeric
        or len(spare.places) > MOST_COLUMNS
        or (not named and len(spare.labelled) > 20_000)
    ):
        return None
    values = {i: spare.numbers(i) for i in spare.examined(numeric)}
    varied = [
        i
        for i in numeric
        if np.any(values[i] != 1) and (i in named or not _is_running_number(values[i]))
    ]
    whole = [i for i in varied if not unusable_sizes(values[i][np.isfinite(values[i])], True).any()]
    hinted = [i for i in hinted if i in varied]
    if (keys := _cell_columns(spare, hinted)) is None:
        if (beside_cases := [i for i in named if i in whole]) and len(
            numeric
        ) < 3:  # among more, it is a feature
            raise _two_readings(spare.name(beside_cases[0]), True)
        return None
    for place in keys:
        if sums := [
            t
            for t in map(str, spare.table.codes(place)[1])
            if names.is_total(t) and fold(t) != "average"
        ]:
            raise ValueError(
                f"{spare.name(place)!r} holds {sums[0]!r}, so those rows seem to count the others again. "
                f"Delete them, or choose the rows to judge with {ONLY}."
            )
    if len(hinted) == 1 and hinted[0] in whole:
        return hinted[0], _read(spare, hinted[0], "counts")
    rows = len(spare.labelled)  # a few cases may all differ by luck, so their numbers must be large
    least = 1 if rows >= MANY_CELLS else min(rows, 20)
    large = [i for i in whole if i not in keys and np.nanmax(values[i]) > least]
    shares = [i for i in varied if np.isclose(values[i].sum(), [1, 100], rtol=0.01).any()]
    for place in hinted + large + shares:
        raise _two_readings(spare.name(place), place in whole)
    return None


def _balances_the_classes(spare: Spare, values: Array) -> bool:
    """Such weights are for training, and say nothing of how the rows were drawn."""
    classes = np.unique(spare.read.y_true[spare.labelled], return_inverse=True)[1]
    totals = np.bincount(classes, values[spare.labelled])
    even = (
        len(totals) > 1 and totals.max() < 1.1 * totals.min() and np.ptp(values[spare.labelled]) > 0
    )
    return bool(even) and decides(classes, values[spare.labelled])


def _follows_the_answers(spare: Spare, values: Array) -> bool:
    """Whether it has one value for each class or band of scores, as the weight of a review has."""
    kinds = (each[spare.labelled] for each in (spare.answers, spare.read.y_true))
    if any(decides(np.unique(each, return_inverse=True)[1], values) for each in kinds):
        return True
    if spare.read.y_score is None:
        return False
    steps = np.diff(values[np.lexsort((-values, spare.read.y_score[spare.labelled]))])
    steps = steps[steps != 0]  # a band's own number rises with the score, or falls evenly
    return bool(np.all(steps < 0) and (len(steps) == 1 or not np.allclose(steps, steps[0])))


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
    maybe = [
        i
        for i in spare.first_numbers
        if any(map(_MAYBE_WEIGHT.fullmatch, names.words(spare.name(i))))
    ]
    banded = [
        i for i, v in spare.first_numbers.items() if len(set(v)) <= MOST_BANDS and v.min() > 0
    ]
    for place in spare.examined(maybe) + spare.examined(banded):
        values = spare.numbers(place)[spare.labelled]
        if not np.all(values > 0) or len(set(values)) == 1:
            continue
        # A body's weight varies little. Weights that vary this much would move the figures.
        is_bare = _MAYBE_WEIGHT.fullmatch(plain[place]) and (
            plain[place] != "pw" or values.min() >= 1
        )
        uneven = place in maybe and bool(values.std() > 0.5 * values.mean())
        uneven = uneven and (
            bool(is_bare) or len(set(values)) <= min(MOST_STRATA, len(values) / 10)
        )
        steep = len(values) >= 20 and values.max() > 2 * values.min()
        if uneven or ((steep or place in maybe) and _follows_the_answers(spare, values)):
            raise _two_readings(spare.name(place), not np.any(values % 1))
    for place, values in _would_move_the_figures(spare).items():
        if _is_made_like_a_weight(values):
            raise _two_readings(spare.name(place), not np.any(values % 1))
    return None


def _would_move_the_figures(spare: Spare) -> dict[int, Array]:
    """The columns that, as weights, would change the share of errors or of a class by more than luck."""
    truth = spare.read.y_true[spare.labelled]
    outcomes = [
        spare.wrong[spare.labelled],
        truth == (truth[:1] if spare.read.positive is None else spare.read.positive),
    ]
    positive = [
        i for i, v in spare.first_numbers.items() if v.min() > 0 and not names.is_id(spare.name(i))
    ]
    found = {}
    for place in spare.examined(positive):
        values = spare.numbers(place)[spare.labelled]
        if np.all(values > 0) and values.std() > 0.5 * values.mean():
            excess = values / values.mean() - 1
            luck = 3.3 * excess.std() / len(values) ** 0.5
            if any(abs(np.mean(excess * each)) > luck * each.std() for each in outcomes):
                found[place] = values
    return found


def _is_made_like_a_weight(values: Array) -> bool:
    """Scaled to a mean of 1, or with one value a stratum: a ratio, or far above one that is exactly 1."""
    strata = pd.unique(values)
    is_ratio = not np.allclose(strata, strata.round(2), rtol=0, atol=1e-5)
    takes_all = strata.min() == 1 and np.sort(strata)[1] > 2 and len(strata) <= MOST_BANDS
    few = len(strata) <= min(MOST_STRATA, len(values) / 10) and strata.min() >= 1
    return bool(abs(values.mean() - 1) < 1e-3 or (few and (is_ratio or takes_all)))


def unused(spare: Spare) -> list[str]:
    """What to say of features that no contents can tell from a count or a weight."""
    kinds = (_COUNT, _MAYBE_WEIGHT)
    found = [
        i for i in spare.places if any(k.fullmatch(names.squash(spare.name(i))) for k in kinds)
    ]
    found += [] if spare.options.settles("weights") else list(_would_move_the_figures(spare))
    taken = listing(dict.fromkeys(map(spare.name, found)))
    return [f"Took {taken} as a feature. If it is not, use {COUNTS} or {WEIGHTS}."] if found else []
