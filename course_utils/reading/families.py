"""A family is one model's column for each class, such as `prob_ham` and `prob_spam`."""

from dataclasses import dataclass, field

import numpy as np

from ..metrics.class_scores import add_up_to, outside_0_to_1, softmax
from ..metrics.curves import only_0_and_1
from ..metrics.inputs import Array
from ..metrics.labels import fold
from ..metrics.spellings import Key, key
from . import names
from .columns import Columns
from .grid import Grid
from .labels import Labels
from .numbers import read_numbers
from .predictions import Options


@dataclass(frozen=True)
class Family:
    places: dict[Key, int] = field(default_factory=dict)
    values: dict[Key, Array] = field(default_factory=dict)
    are_probabilities: bool = False
    notes: tuple[str, ...] = ()

    def chosen(self, columns: Columns) -> Key | None:
        """The class of the only column, or of the one that the caller chose."""
        own = (k for k, i in self.places.items() if len(self.places) == 1 or i in columns.scores)
        return next(own, None)


def find_family(table: Grid, columns: Columns, labels: Labels, options: Options) -> Family:
    """It may know classes that these cases lack."""
    classes, found = labels.actual, []
    if len(classes) == 1:
        classes = classes | labels.guessed | {labels.spelt.key(options.positive or "1")}
    for places in _named_alike(table, columns, classes):
        family = _read(table, places)
        if places.keys() > classes and not family.are_probabilities:
            family = _read(table, {k: i for k, i in places.items() if k in classes})
        # "prob_spam" speaks for itself, where "spam" or "pred_1" needs its values to bear it out.
        plain = any(names.hints_at_score(table.names[i]) for i in places.values())
        if plain or columns.score_was_asked or family.are_probabilities:
            found.append(family)
    if len(found) > 1:
        raise names.ambiguous("score", [table.names[i] for f in found for i in f.places.values()])
    return found[0] if found else Family()


def _named_alike(table: Grid, columns: Columns, classes: set[Key]) -> list[dict[Key, int]]:
    asked = columns.scores if columns.score_was_asked else []
    # A name cannot always hold a label's punctuation: "not spam" becomes prob_not_spam.
    plain = {names.squash(str(label)): label for label in classes}
    loose, groups = plain if len(plain) == len(classes) else {}, dict[str, dict[Key, int]]()
    for i in [i for i in columns.spare if not names.is_chance(table.names[i])] + asked:
        name = table.names[i]
        stem, text = (key(name) not in classes and names.stem_and_class(name)) or ("", name)
        label = text if text in classes else key(text)
        if isinstance(label, str) and label not in classes:
            label = loose.get(names.squash(text), label)
        if label in classes or (stem and label != "error"):  # Orange adds "Tree (error)"
            if label in groups.setdefault(stem, {}) and label in classes and not asked:
                raise names.ambiguous("score", [table.names[groups[stem][label]], name])
            groups[stem][label] = i
    # Not families: score_1 and score_2 beside labels 0 and 1, or pandas' default name, a lone "0".
    whole = {stem: g for stem, g in groups.items() if len(g) > 1 and g.keys() >= classes}
    part = {stem: g for stem, g in groups.items() if g.keys() <= classes}
    found = whole | {stem: g for stem, g in part.items() if stem or (asked and 0 not in g)}
    if asked:
        return [group for group in found.values() if asked[0] in group.values()]
    model = fold(table.names[columns.labels[-1]])
    return [found[model]] if model in found else list(found.values())


def _read(table: Grid, places: dict[Key, int]) -> Family:
    places = dict(sorted(places.items(), key=lambda item: (isinstance(item[0], str), item[0])))
    values = dict(zip(places, read_numbers(table, list(places.values())), strict=True))
    if len(places) > 2 and all(names.is_logit(table.names[i]) for i in places.values()):
        return Family(places, softmax(values), True, ("Turned the logits into probabilities.",))
    if len(places) > 1 and add_up_to(100, values):
        shares = {label: np.round(column / 100, 15) for label, column in values.items()}
        return Family(places, shares, True, ("Read the scores as percentages: 90 is 0.9.",))
    first = next(iter(values.values()))
    alone = len(places) == 1 and not (outside_0_to_1(first) or only_0_and_1(first))
    return Family(places, values, alone or add_up_to(1, values))
