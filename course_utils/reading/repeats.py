"""Rows that share a source, such as a patient, or that are one case answered several times."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..metrics.inputs import Array, listing
from ..metrics.intervals.labelling import uneven
from . import names
from .names import CLUSTERS, IGNORE, ONLY
from .spare import Spare, decides

MANY = 10  # with fewer values, a column is a category unless its name says otherwise
FEW_ROWS, VERY_ALIKE = 25, 0.1
_PERSON = "patient|subject|participant|speaker"
_SOURCE = re.compile(
    rf"(?P<stem>{_PERSON}|user|customer|client|person|student|animal|household|author|case|row|record"
    r"|sample|item|image|doc(ument)?|question|prompt|example|instance|session|conversation|cluster"
    r"|mrn|pid|u?uid|)(?P<id>ids?|no|nr|num(ber)?|name|key|idx|index)?"
)
_MODEL = re.compile(
    r"(model|classifier|algorithm|algo|method|estimator|learner|system|checkpoint|epoch|threshold"
    r"|experiment|variant|version|config|clf|judge|llm|wflow|workflow|pipeline)(name|id|version)?"
)
_CODE = re.compile(r"(?=...)[^\W\d]+[-_ ]?\d+|[0-9a-fA-F-]{8,}")  # P017 or a hash; not 60-64 or B2
_FOLD = re.compile(r"(cv|k|test|outer)?fold(id|no|number|idx|index)?")


def _is_code(spare: Spare, place: int) -> bool:
    return any(map(_CODE.fullmatch, spare.table.first_values(place, 20)))


def _named_as_a_source(spare: Spare, place: int, codes: Array) -> bool:
    name, values = spare.name(place), codes.max() + 1
    match = _SOURCE.fullmatch(names.squash(name))
    if names.squash(name) == "id":  # it may only start again in each fold or file
        one_label = decides(codes[spare.labelled], spare.read.y_true[spare.labelled])
        restarts = np.mean(np.diff(spare.numbers(place)) == 1) > 0.7
        return values >= 2 and (one_label or not restarts or _rows_are_alike(spare, codes))
    if match and match["stem"] and match["id"]:
        return bool(values >= 2)
    if match and match["stem"]:
        numbered = place in spare.first_numbers or _is_code(spare, place)
        return bool(values >= (3 if re.fullmatch(_PERSON, match["stem"]) and numbered else MANY))
    # An id with very many rows each, such as country_id, is mostly a category.
    return (
        names.is_id(name)
        and not {"category", "type"} & set(names.words(name))
        and values >= MANY
        and (len(codes) <= FEW_ROWS * values or _rows_are_alike(spare, codes))
    )


def _sums(spare: Spare, codes: Array) -> Iterator[tuple[Array, Array]]:
    """For each measure of how a row went, its total for each code; and the rows of each code."""
    codes = codes[spare.labelled]
    for measure in spare.measures:
        yield np.bincount(codes, measure), np.bincount(codes).astype(float)


def _likeness(sums: Array, sizes: Array) -> float:
    """The correlation of two rows with one code, or 0 if luck explains it or it hardly matters."""
    pairs, excess = sizes @ (sizes - 1), sums @ sums - sizes.sum()
    return float(excess / pairs) if excess > max(0.2 * sizes.sum(), 4 * (2 * pairs) ** 0.5) else 0


def _rows_are_alike(spare: Spare, codes: Array) -> bool:
    return any(_likeness(*each) for each in _sums(spare, codes))


def _looks_like_an_id(spare: Spare, codes: Array, is_code: bool, numbers: Array | None) -> bool:
    """By its contents alone: rows that share a value are alike, and not as a feature makes them.

    Under a measurement, such as age or a grade, rows with the next value are nearly as alike. Under
    a category, such as country, there are many rows to a value, and they are only a little alike.
    """
    rows = np.bincount(codes)
    rows = rows[rows > 1]  # each blank has a code of its own
    if len(rows) < MANY:
        return False
    one_label = decides(codes[spare.labelled], spare.read.y_true[spare.labelled])
    has_the_look = is_code or one_label
    are_large = (
        rows @ rows / rows.sum() > FEW_ROWS and np.ptp(rows) > 0
    )  # equal sizes are by design
    if numbers is not None:  # codes are in the order of text
        codes = np.unique(numbers, return_inverse=True)[1]
    for sums, sizes in _sums(spare, codes):
        alike = _likeness(sums, sizes)
        is_measurement = sums[1:] @ sums[:-1] > alike / 3 * (sizes[1:] @ sizes[:-1])
        is_category = are_large and (alike < VERY_ALIKE or len(rows) < 5 * MANY)
        if alike and (has_the_look or not (is_measurement or is_category)):
            return True
    return False


def _candidates(spare: Spare) -> dict[int, Array]:
    places = [
        i
        for i in spare.places
        if not _is_fold(spare, i) and not _MODEL.fullmatch(names.squash(spare.name(i)))
    ]
    named = [
        i
        for i in places
        if names.is_id(spare.name(i)) or _SOURCE.fullmatch(names.squash(spare.name(i)))
    ]
    named = spare.examined(named)
    whole = [
        i for i in places if i in spare.first_numbers and not np.any(spare.first_numbers[i] % 1)
    ]
    words = [i for i in places if i not in spare.first_numbers]
    found = {}
    for place in dict.fromkeys(named + spare.examined(whole) + spare.examined(words)):
        codes = spare.codes(place)
        if _is_a_source(spare, place, codes):
            found[place] = codes
        elif (within := _id_within(spare, place)) is not None:
            found[place] = within
    return found


def _is_a_source(spare: Spare, place: int, codes: Array) -> bool:
    if codes.max() + 1 == len(codes) or _is_a_class(spare, codes):
        return False
    numbers = spare.numbers(place) if place in spare.first_numbers else None
    return _named_as_a_source(spare, place, codes) or _looks_like_an_id(
        spare, codes, _is_code(spare, place), numbers
    )


def _id_within(spare: Spare, place: int) -> Array | None:
    """The widest piece of a path that is an id, if there is one."""
    found = []
    for part in spare.parts(place):
        codes, distinct = pd.factorize(part, sort=True)
        if MANY <= len(distinct) < len(codes) and not _is_a_class(spare, codes):
            numbers = pd.to_numeric(part).to_numpy() if distinct.str.isdecimal().all() else None
            if _looks_like_an_id(spare, codes, bool(_CODE.fullmatch(distinct[-1])), numbers):
                found.append(codes)
    return min(found, key=np.max, default=None)


def _is_fold(spare: Spare, place: int) -> bool:
    """By its name, or by values such as Fold1."""
    first = spare.table.first_values(place, 1)
    by_value = first and re.fullmatch(r"(fold|repeat|resample)\d+(rep\d+)?", names.squash(first[0]))
    return bool(by_value or _FOLD.fullmatch(names.squash(spare.name(place))))


def _is_a_class(spare: Spare, codes: Array) -> bool:
    """Such as `class_id`, which is the label again."""
    return any(
        decides(codes, labels) and codes.max() < len(np.unique(labels))
        for labels in (spare.read.y_true, spare.answers)
    )


def find_clusters(spare: Spare) -> tuple[int, Array] | None:
    """Of ids that lie within each other, such as visits and patients, the widest that matters."""
    if (place := spare.asked("clusters")) is not None:
        codes = spare.codes(place)
        within = _id_within(spare, place) if codes.max() + 1 == len(codes) else None
        return place, codes if within is None else within
    found = sorted(
        _candidates(spare).items(), key=lambda each: (each[1].max(), spare.name(each[0]))
    )
    if len(found) < 2:
        return found[0] if found else None
    matter = [each for each in found if _rows_are_alike(spare, each[1])]
    widest = matter[0] if matter else found[-1]
    if crossed := [i for i, codes in matter if not decides(codes, widest[1])]:
        raise ValueError(
            f"Rows that share {spare.name(widest[0])!r} are alike, and so are rows that share "
            f"{listing(map(spare.name, crossed))}. The intervals can allow for one of them. Choose the "
            f"one that will be new when the model is used, with {CLUSTERS}. If one is only a "
            f"feature, use {IGNORE}."
        )
    return widest


def _is_shuffled(labels: Array) -> bool:
    """Labels that are sorted, or that go round in turn, would match another set's by design."""
    return all(np.sum(labels[step:] != labels[:-step]) > len(labels) / 20 for step in range(1, 21))


def refuse_several_models(spare: Spare, clusters: tuple[int, Array] | None) -> None:
    """A table in long form has the same cases once for each model, and their mix is no model."""
    places = [i for i in spare.places if i != spare.asked("groups") and not _is_fold(spare, i)]
    named = [i for i in places if _MODEL.fullmatch(names.squash(spare.name(i)))]
    words = [
        i
        for i in places
        if i not in spare.first_numbers and len(set(spare.table.first_values(i))) <= MANY
    ]
    truth = pd.factorize(spare.read.y_true)[0] if named or words else np.zeros(0, int)
    for place in named + ([] if spare.options.settles("clusters") else spare.examined(words)):
        codes = spare.codes(place)
        levels, sizes = int(codes.max()) + 1, np.bincount(codes)
        if not 2 <= levels <= min(200, len(codes) / 4):
            continue
        crossed = (
            clusters is not None and decides(clusters[1], truth) and not decides(clusters[1], codes)
        )
        mix = np.bincount(truth * levels + codes, minlength=levels * (truth.max() + 1)).reshape(
            -1, levels
        )
        gap, differ = (
            np.ptp(mix, axis=1).sum() / sizes.mean(),
            uneven(np.bincount(codes, spare.wrong), sizes) < 1e-3,
        )
        if place in named:
            several = crossed or bool(gap <= (0.1 if differ else 0.01))
        else:
            in_step = gap == 0 and np.array_equal(first := truth[codes == 0], truth[codes == 1])
            several = bool(differ and gap == 0 and (crossed or (in_step and _is_shuffled(first))))
        if several:
            name, value = spare.name(place), spare.table.first_values(place)[0]
            raise ValueError(
                f"The same cases seem to be answered once for each value of {name!r}, as if by {levels} "
                f'models. Judge one with {ONLY}, as in "{name}={value}". To judge them as one, use '
                f"{IGNORE}, and {CLUSTERS} for the column that names the case."
            )


def find_folds(spare: Spare) -> int | None:
    """Each fold has a model of its own, so their scores may not be comparable."""
    named = (i for i in spare.places if _is_fold(spare, i))
    return next(
        (i for i in named if 1 <= spare.codes(i).max() < min(50, len(spare.labelled) / 10)), None
    )
