"""Accounting for the columns that are left: each is used, or harmless, or the cause of a refusal."""

from dataclasses import replace

import numpy as np

from ..metrics.curves import Ranking
from ..metrics.inputs import Array, listing
from . import names, repeats, selection, sizes
from .names import IGNORE, PREDICTION, SCORE
from .predictions import Doubt, Predictions
from .spare import Spare

_FINDERS = {
    "counts": sizes.find_counts,
    "weights": sizes.find_weights,
    "clusters": repeats.find_clusters,
}


def with_design(spare: Spare) -> Predictions:
    found: dict[str, tuple[int, Array]] = {}
    for role, find in _FINDERS.items():
        if role not in spare.options.as_arrays and (column := find(spare)):
            found[role] = column
            spare = replace(spare, places=[i for i in spare.places if i != column[0]])
    selection.refuse_hidden_training(spare)
    repeats.refuse_several_models(spare, found.get("clusters"))
    used = {role: spare.name(place) for role, (place, _) in found.items()}
    unasked = listing(name for role, name in used.items() if not spare.options.settles(role))
    notes = (
        [f"If {unasked} says nothing of how the rows were drawn, use {IGNORE}."] if unasked else []
    )
    if not spare.options.settles("groups") and (folds := repeats.find_folds(spare)) is not None:
        used["groups"] = spare.name(folds)
    counts, weights, clusters = (found[role][1] if role in found else None for role in _FINDERS)
    return replace(
        spare.read,
        counts=counts,
        weights=weights,
        clusters=clusters,
        columns=spare.read.columns | used,
        notes=[*spare.read.notes, *notes, *sizes.unused(spare), *_unused_answers(spare)],
    )


def _unused_answers(spare: Spare) -> list[str]:
    """Columns that may be the model's score or its decisions, where it has none."""
    read, titles = spare.read, list(map(spare.name, spare.places))
    if read.y_pred is None:
        likely = [name for name in titles if names.could_be_either(name) or names.is_answer(name)]
        remedy = f"If it is the model's answer, choose it with {PREDICTION}."
        return [Doubt(f"The column {name!r} was not used.", remedy) for name in likely]
    if read.y_score is not None or read.class_scores:
        return []
    likely = [name for name in titles if names.hints_at_score(name)]
    flagged = read.y_pred == read.positive
    fractions = [i for i, values in spare.first_numbers.items() if np.any(values % 1)]
    for place in spare.examined(fractions) if 0 < flagged.mean() < 1 else []:
        values = np.nan_to_num(spare.numbers(place))
        if abs(Ranking(flagged, values).auc() - 0.5) > 0.45 or names.hints_at_risk(
            spare.name(place)
        ):
            likely.append(spare.name(place))
    unused = f"{listing(dict.fromkeys(likely))} may be the model's score, and was not used."
    return [Doubt(unused, f"To use it, choose it with {SCORE}.", minor=True)] if likely else []
