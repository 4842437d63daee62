"""The score of the positive class, from columns that may hold something else."""

from dataclasses import dataclass, field

import numpy as np

from ..metrics import class_scores
from ..metrics.class_scores import outside_0_to_1
from ..metrics.inputs import Array
from ..metrics.intervals.results import FEW_EVENTS
from ..metrics.spellings import Key
from . import names
from .columns import Columns
from .families import Family
from .grid import Grid
from .labels import Target
from .names import POSITIVE, PREDICTION, SCORE_OF
from .numbers import read_numbers
from .predictions import Doubt

_SAY_WHOSE = f"say whose score it is with {SCORE_OF}: a class, or 'predicted'."


@dataclass(frozen=True)
class Scores:
    of_positive: Array | None = None
    place: int | None = None
    notes: list[str] = field(default_factory=list)
    by_class: dict[Key, Array] = field(default_factory=dict)  # if they are the model's whole answer


def read_scores(table: Grid, columns: Columns, family: Family, target: Target) -> Scores:
    titles, values = [table.names[i] for i in family.places.values()], family.values
    signed = any(map(names.is_logit, titles)) or any(np.any(v < 0) for v in values.values())
    whole = len(titles) >= target.classes > 2 or (signed and class_scores.are_two_logits(values))
    if whole and not columns.score_was_asked and target.positive in (None, *family.places):
        if target.positive is None:
            return Scores(by_class=values)
        score, notes = class_scores.score_of(target.positive, values)
        return Scores(
            score, family.places[target.positive], [Doubt(n, minor=True) for n in notes], values
        )
    candidates = columns.scores
    if not columns.score_was_asked:
        own = [i for label, i in family.places.items() if label == target.positive]
        own = own or (list(family.places.values()) if target.classes == 2 else [])
        candidates = own + [i for i in columns.scores if i not in family.places.values()]
    if target.positive is None or not candidates:
        return Scores()
    if len(candidates) > 1:
        raise names.ambiguous("score", [table.names[i] for i in candidates])
    return _one_column(table, candidates[0], family, target)


def _one_column(table: Grid, place: int, family: Family, target: Target) -> Scores:
    name, (values, notes) = table.names[place], _shares(table, place)
    named = next((label for label, i in family.places.items() if i == place), None)
    if named is not None and len(family.places) > 1:
        alone = Doubt(
            f"{name!r} was used alone.",
            "If the model sets it against another class's, use their difference.",
        )
        values, notes = family.values[named], [] if family.are_probabilities else [alone]
    owner = named if target.owner is None else target.owner
    if owner is None:
        owner, doubts = ("predicted", []) if place in table.roles else _whose(name, values, target)
        notes += doubts
    if owner is None and (target.positive != 1 or target.classes > 2):
        notes.append(f"Took {name!r} as the score of {target.name!r}: higher means more likely.")
    if owner in (None, target.positive):
        return Scores(values, place, notes)
    whose = "whichever class was predicted" if owner == "predicted" else "the other class"
    scores, remedy = f"{name!r} scores {whose}", f"If that is wrong, {_SAY_WHOSE}"
    if owner == "predicted" and target.classes > 2:
        return Scores(notes=[Doubt(f"{scores}, and was not used.", remedy, minor=True)])
    if owner == "predicted" and not target.answered.any():
        raise ValueError(f"{scores}, so the predictions are needed. Choose them with {PREDICTION}.")
    is_share, known = not outside_0_to_1(values), values[np.isfinite(values)]
    if target.classes > 2 or not (is_share or owner == target.owner != "predicted"):
        raise ValueError(
            f"{scores}, and cannot safely be turned round. Name that class with {POSITIVE}, or if there "
            f"are only two, with {SCORE_OF}."
        )
    # A scale such as 1 to 5 keeps its ends, and one that reaches below 0 changes its sign.
    top = 1 if is_share else 0 if known.min() < 0 else known.min() + known.max()
    # Rounded, or 1 - 0.9 would fall short of a threshold of 0.1.
    turned = np.round(top - values, np.finfo(values.dtype).precision) if is_share else top - values
    note = f"{scores}: where that is not {target.name!r}, the score is {top:g} minus it."
    values = np.where(target.flagged, values, turned) if owner == "predicted" else turned
    return Scores(values, place, [*notes, Doubt(note, remedy, minor=True)])


def _shares(table: Grid, place: int) -> tuple[Array, list[str]]:
    """A column's values, divided by 100 if they are percentages written without the sign."""
    [values], name = read_numbers(table, [place]), table.names[place]
    percentages = [f"Read the numbers in {name!r} as percentages: 90 is 0.9."]
    if not names.is_probability(name) or not outside_0_to_1(values):
        return values, percentages if "%" in "".join(table.first_values(place)) else []
    slips = 0 if "%" in name else max(1, len(values) / 10)  # a value over 1 may be a typing error
    if np.count_nonzero(values > 1) > slips and not outside_0_to_1(values / 100):
        return np.round(values / 100, 15), percentages
    return values, [f"{name!r} has values outside 0 to 1, kept as plain scores."]


def _whose(name: str, scores: Array, target: Target) -> tuple[str | None, list[str]]:
    """It gives "predicted" for the probability of whichever class was predicted, and any doubt."""
    known = np.isfinite(scores) & (target.answered | ~target.answered.any())
    flagged, values = target.flagged[known], scores[known]
    high = class_scores.could_be_the_highest(values, target.classes)
    doubt = Doubt(
        f"{name!r} may score whichever class was predicted.",
        f"The results would differ, so {_SAY_WHOSE}",
    )
    if not target.answered.any() and high and target.classes == 2 and len(values) >= FEW_EVENTS:
        raise ValueError(f"No score is below 0.5, and there are no predicted labels. {doubt}")
    if not target.answered.any() or flagged.all():
        return None, [doubt] if high and not flagged.all() else []
    # With a true score, some threshold parts the predicted positives from the rest.
    exceptions = class_scores.fewest_errors(flagged, values)
    unexplained = exceptions > max(1, 0.4 * min(flagged.sum(), (~flagged).sum()))
    if high and (unexplained or names.squash(name) in ("confidence", "predictionscore")):
        return "predicted", []
    if high and target.classes == 2 and (exceptions or not flagged.any()):
        raise ValueError(f"No score is below 0.5. {doubt}")
    return None, [doubt] if unexplained else []
