"""Choosing the columns: by their names, and then by their contents, which outrank a name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..metrics.class_scores import could_be_the_highest, tell_without_error
from ..metrics.inputs import listing
from ..metrics.spellings import is_fraction, is_missing, key
from . import limits, names
from .grid import Grid
from .names import IGNORE, PREDICTION, SCORE, TRUTH
from .numbers import read_numbers
from .predictions import Doubt, Options
from .spare import MOST_EXAMINED


@dataclass(frozen=True)
class Columns:
    labels: list[int]  # the truth, and then any prediction
    scores: list[int]  # the one that was asked for, or else all that are named as scores
    score_was_asked: bool
    spare: list[int]  # the rest, among which each class may have a score
    notes: tuple[str, ...] = ()


def _holds_fractions(table: Grid, place: int) -> bool:
    [values] = read_numbers(table, [place])
    return bool(np.any(values[np.isfinite(values)] % 1))


def _is_a_feature(table: Grid, place: int, prediction: int) -> bool:
    """Such as a shop's `category`, which holds many values, and none that is ever predicted."""
    its, predicted = ({*map(key, table.first_values(i))} for i in (place, prediction))
    is_vague = names.could_be_either(table.names[place])
    return bool(is_vague) and len(its) > len(predicted) > 1 and not its & predicted


def choose(table: Grid, options: Options) -> Columns:
    """Where more than one column could hold a role, the caller is asked."""
    chosen = {role: names.locate(name, table.names, role) for role, name in options.columns.items()}
    groups = chosen.pop("groups", None)  # any column can make groups, even the truth
    if chosen.get("clusters") == groups:
        chosen.pop("clusters", None)
    if len(set(chosen.values())) < len(chosen):
        twice = listing(options.columns.values())
        raise ValueError(f"One column was chosen twice ({twice}). Give each role its own.")
    if table.roles.get(chosen.get("score", -1)) == "list":  # its parts are columns by now
        del chosen["score"]
    roles = {i: table.roles.get(i) or names.role(name) for i, name in enumerate(table.names)}
    roles = {
        i: role
        for i, role in roles.items()
        if i not in chosen.values() and role not in ("list", "ignored")
    }
    truths = [chosen["truth"]] if "truth" in chosen else [i for i in roles if roles[i] == "truth"]
    codes = options.exact_labels and any(_holds_fractions(table, i) for i in truths)  # such as 2.1
    for i, role in roles.items():
        if role == "top score" or role == "prediction" and not codes and _holds_fractions(table, i):
            roles[i] = "score"
    for role in [role for role in ("prediction", "truth") if role not in chosen]:
        found = [i for i in roles if roles[i] == role]
        found = [i for i in found if i in table.roles] or [i for i in found if i != groups] or found
        if len(found) > 1 and role == "truth" and "prediction" in chosen:
            found = [i for i in found if not _is_a_feature(table, i, chosen["prediction"])] or found
        if len(found) > 1:
            raise names.ambiguous(role, [table.names[i] for i in found])
        if found:
            chosen[role] = found[0]
    if "truth" not in chosen:
        answers = "prediction" in chosen or "score" in chosen or "score" in roles.values()
        more = (
            ""
            if answers
            else f" Name the model's scores with {SCORE} too, or its predicted labels with {PREDICTION}."
        )
        raise ValueError(
            f"Which column holds the true labels? The columns are {listing(table.names, 20)}. Name one with "
            f'{TRUTH}. In Python, put a comma and truth="its name" before the closing bracket.{more}'
        )
    labels = [chosen[role] for role in ("truth", "prediction") if role in chosen]
    scores = [chosen["score"]] if "score" in chosen else [i for i in roles if roles[i] == "score"]
    spare = [i for i in roles if i not in chosen.values()]
    return Columns(labels, scores, "score" in chosen, spare)


def second_look(table: Grid, columns: Columns, options: Options) -> Columns:
    """A column called `label` or `class` is the prediction, if the scores give it away."""
    asked = "truth" in options.columns or columns.labels[0] in table.roles
    named, rivals = (columns.spare, columns.labels) if asked else (columns.labels, columns.spare)
    suspects = [i for i in named if names.could_be_either(table.names[i])]
    if len(columns.labels) > 1 or len(suspects) != 1:
        return columns
    name, keys = table.names[suspects[0]], dict(_keys(table, suspects)).get(suspects[0])
    if keys is None or not _given_away(table, columns, keys):
        return columns
    twins = {i: sure for i, its in _keys(table, rivals) if (sure := _twin(keys, its)) is not None}
    likely = [i for i in twins if twins[i]]
    truths = listing(table.names[i] for i in likely or twins)
    advice = f"If that is wrong, choose with {TRUTH} and {PREDICTION}."
    if len(likely) == 1:
        note = f"The scores belong to {name!r}, so it was taken as the prediction, and {truths} as the truth."
        spare = [i for i in columns.spare if i not in likely + suspects]
        return replace(columns, labels=likely + suspects, spare=spare, notes=(Doubt(note, advice),))
    doubt = Doubt(
        f"The scores seem to belong to {name!r}, so the truth may be in {truths}.",
        f"Say which with {TRUTH}.",
    )
    if likely:
        raise ValueError(str(doubt))
    return replace(columns, notes=(doubt,)) if twins and not asked else columns


def with_decisions(table: Grid, columns: Columns) -> Columns:
    """A column of the truth's classes is the prediction, if the scores or its name bear that out."""
    if len(columns.labels) > 1:
        return columns
    classes = {key(text) for text in table.load(columns.labels, True)[0].cat.categories.map(str)}
    alike = [
        i
        for i in columns.spare
        if all(is_missing(t) or key(t) in classes for t in table.first_values(i, 20))
    ]
    named = [i for i in columns.spare if names.is_answer(table.names[i])]
    rivals = list(dict.fromkeys(named + (alike if len(alike) <= MOST_EXAMINED else [])))
    truth = dict(_keys(table, columns.labels if rivals else [])).get(columns.labels[0])
    found = [
        i
        for i, keys in (_keys(table, rivals) if truth is not None else [])
        if keys.nunique() > 1
        and (twin := _twin(truth, keys)) is not None
        and not keys.equals(truth)
        and ((i in named and twin) or _given_away(table, columns, keys, exactly=True))
    ]
    if len(found) != 1:
        return columns
    note = Doubt(
        f"{table.names[found[0]]!r} was taken as the model's decisions.",
        f"If it is not, use {IGNORE}.",
        minor=True,
    )
    spare = [i for i in columns.spare if i not in found]
    return replace(
        columns, labels=columns.labels + found, spare=spare, notes=(*columns.notes, note)
    )


def _keys(table: Grid, places: list[int]) -> Iterator[tuple[int, pd.Series]]:
    """Each column with the class of every row that has one, but for columns of scores or IDs."""
    places = [i for i in places if not any(map(is_fraction, set(table.first_values(i, 30))))]
    step = max(1, limits.CELLS_AT_ONCE // len(table.rows))
    for batch in (places[start : start + step] for start in range(0, len(places), step)):
        table.load(batch, False)  # in one pass
        for i in batch:
            codes, found = table.codes(i)
            if len(found) <= limits.SPELLINGS:
                keys = [None if is_missing(text) else key(text) for text in map(str, found)]
                yield i, pd.Series(np.array([*keys, None], object)[codes]).dropna()


def _given_away(table: Grid, columns: Columns, keys: pd.Series, exactly: bool = False) -> bool:
    """Whether the scores tell these labels without one error, or else are all a chosen class's."""
    places = columns.scores or [i for i in columns.spare if names.hints_at_score(table.names[i])]
    frame = pd.DataFrame(dict(enumerate(read_numbers(table, places)))).reindex(keys.index).dropna()
    scores, codes = frame.to_numpy(), pd.factorize(keys[frame.index])[0]
    if not scores.size:
        return False
    if exactly:  # a few rows may be told apart by luck
        return len(codes) >= 20 and np.ptp(scores) > 0 and tell_without_error(codes, scores)
    return could_be_the_highest(scores, codes.max() + 1) or tell_without_error(codes, scores)


def _twin(keys: pd.Series, other: pd.Series) -> bool | None:
    """None unless the other column holds the same classes. Then, whether that is beyond chance."""
    own, theirs = set(keys), set(other)
    in_words = any(isinstance(label, str) for label in own - {"yes", "no", "y", "n"})
    if not own <= theirs or not (in_words or len(theirs) <= max(len(own), 2)):
        return None
    chance = (keys.value_counts(normalize=True) * other.value_counts(normalize=True)).sum()
    return in_words or bool(keys.eq(other.reindex(keys.index)).mean() - chance > 0.3 * (1 - chance))
