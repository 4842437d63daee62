"""The verdict on the vowels project. It marks the learner's claim, and not their model.

Nobody knows a model's true accuracy on new speakers, and the two estimates that we have rest on
ten speakers and on five. So a claim is judged against both, with room for how much speakers differ.
`tools/vowel_claims.py` measures how often that passes honest claims and fails the others.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ...data.files import NEW_SPEAKERS, data_file
from ...metrics.inputs import Array
from .estimators import Model, require_classifier, unseeded
from .parts import Table
from .task import Mistake
from .values import number

SOUNDS = [f"sound_{n}" for n in range(1, 10)]
NOT_FEATURES = {
    "speaker": "A new customer has a number that the model has never seen, so it can be no help.",
    "vowel": "That is the answer, which nobody knows for a new recording.",
}
FOLDS = 5


@cache
def recordings() -> tuple[Table, Table]:
    """The learner's ten speakers, and the five others."""
    import pandas as pd

    return pd.read_csv(data_file("vowels")), pd.read_csv(NEW_SPEAKERS)


@dataclass(frozen=True)
class Evidence:
    """How a kind of model does when it is fitted afresh, on these columns."""

    model: Model
    columns: list[str]
    known: Table
    new: Table

    def _right(self, train: Table, test: Table) -> Array:
        from sklearn.base import clone

        fitted = clone(self.model).fit(train[self.columns], train["vowel"])
        right: Array = np.ravel(fitted.predict(test[self.columns])) == test["vowel"].to_numpy()
        return right

    def _right_when_held_out(self, fold_of_row: Array) -> Array:
        right = np.zeros(len(self.known), bool)
        for fold in range(FOLDS):
            held_out = fold_of_row == fold
            right[held_out] = self._right(self.known[~held_out], self.known[held_out])
        return right

    @cached_property
    def each_known_speaker(self) -> Array:
        speakers = np.unique(self.known["speaker"], return_inverse=True)[1]
        right = self._right_when_held_out(speakers % FOLDS)
        return np.bincount(speakers, right) / np.bincount(speakers)

    @cached_property
    def each_new_speaker(self) -> Array:
        speakers = np.unique(self.new["speaker"], return_inverse=True)[1]
        return np.bincount(speakers, self._right(self.known, self.new)) / np.bincount(speakers)

    @property
    def by_speaker(self) -> float:
        return float(self.each_known_speaker.mean())

    @property
    def on_new(self) -> float:
        return float(self.each_new_speaker.mean())

    @cached_property
    def shuffled(self) -> float:
        from sklearn.model_selection import StratifiedKFold

        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
        fold_of_row = np.zeros(len(self.known), int)
        for fold, (_, held_out) in enumerate(folds.split(self.known, self.known["vowel"])):
            fold_of_row[held_out] = fold
        return float(self._right_when_held_out(fold_of_row).mean())

    @property
    def room(self) -> float:
        """How far from our estimates an honest claim may lie: as far as speakers tend to differ."""
        spread = np.std([*self.each_known_speaker, *self.each_new_speaker], ddof=1)
        return float(np.clip(spread, 0.05, 0.15))

    def is_too_low(self, claim: float) -> bool:
        return claim < min(self.by_speaker, self.on_new) - self.room

    def is_too_high(self, claim: float) -> bool:
        """Beyond a small margin, a claim must also be nearer the honest result than the shuffled."""
        best = max(self.by_speaker, self.on_new)
        if claim <= max(best + 0.03, self.by_speaker + 0.05):
            return False
        return claim > best + self.room or claim > (self.by_speaker + self.shuffled) / 2


def _claim(value: Any) -> float:
    if np.ndim(value) == 1 and len(value) > 1:
        raise Mistake(
            f"`claimed_accuracy` holds {len(value)} values. Give one, such as their mean."
        )
    claim = number(value, "claimed_accuracy")
    if not 0 <= claim <= 1:
        raise Mistake(
            f"`claimed_accuracy` is {claim:g}. Give a share from 0 to 1, and not a percentage."
        )
    return claim


def _columns(model: Model) -> list[str]:
    """A fitted model shows which columns the learner chose. Any other gets all the sounds."""
    if hasattr(model, "feature_names_in_"):
        columns = list(model.feature_names_in_)
    elif (width := getattr(model, "n_features_in_", len(SOUNDS))) != len(SOUNDS):
        raise Mistake(
            f"`vowel_model` was fitted on an array of {width} columns, and a recording has nine "
            "measurements. Leave out `speaker` and `vowel`. To use only some of the nine, fit on "
            "a table, whose columns have names."
        )
    else:
        columns = SOUNDS
    for column in columns:
        if column in NOT_FEATURES:
            raise Mistake(
                f"`vowel_model` takes `{column}` as a feature. {NOT_FEATURES[column]} Use the "
                "sounds alone, and measure the accuracy again."
            )
        if column not in SOUNDS:
            raise Mistake(
                f"`vowel_model` takes a column `{column}`, which a new recording does not have. "
                "Make any new features inside a pipeline that starts from the sounds."
            )
    return columns


def _settled(model: Model, known: Table, columns: list[str]) -> Model:
    """An unfitted copy with a seed, in which a search is replaced by the model that it picks."""
    from sklearn.base import clone
    from sklearn.pipeline import Pipeline

    def is_search(each: Model) -> bool:
        return hasattr(each, "refit") and hasattr(each, "n_jobs") and hasattr(each, "error_score")

    last = model[-1] if isinstance(model, Pipeline) else model
    if is_search(last) and not hasattr(last, "best_params_"):
        wants_groups = "Group" in type(last.cv).__name__
        key = "groups" if last is model else f"{model.steps[-1][0]}__groups"
        groups = {key: known["speaker"]} if wants_groups else {}
        return _settled(clone(model).fit(known[columns], known["vowel"], **groups), known, columns)
    if is_search(last):
        winner = clone(last.estimator).set_params(**clone(last.best_params_, safe=False))
        model = winner if last is model else Pipeline([*model.steps[:-1], ("winner", winner)])
    return clone(model).set_params(**dict.fromkeys(unseeded(model), 0))


def _evidence(model: Model) -> Evidence:
    if type(model).__name__ != "DummyClassifier":  # a poor model may still be honestly judged
        require_classifier(model, "vowel_model")
    if any(
        type(each).__name__ == "FrozenEstimator" for each in [model, *model.get_params().values()]
    ):
        raise Mistake("`vowel_model` is frozen, and the check must fit it afresh. Unwrap it.")
    (known, new), columns = recordings(), _columns(model)
    try:
        evidence = Evidence(_settled(model, known, columns), columns, known, new)
        _ = evidence.room  # every fit that can crash has then been tried
    except Exception as error:
        raise Mistake(
            f"The check fitted a new copy of `vowel_model` on the sounds of some speakers, and it "
            f"stopped with `{type(error).__name__}: {' '.join(str(error).split())[:300]}`. The "
            "model must work with the columns `sound_1` to `sound_9` alone, and without `speaker`."
        ) from error
    return evidence


def claim(vowel_model: Model, claimed_accuracy: Any) -> str:
    claimed = _claim(claimed_accuracy)
    found = _evidence(vowel_model)
    each = found.each_new_speaker
    trial = (
        f"You promised {claimed:.0%}. The client fitted your model on your ten speakers and tried "
        f"it on five new customers. It got {found.on_new:.0%} of their vowels right."
    )
    if found.is_too_low(claimed):
        raise Mistake(
            f"{trial} A promise that is far too low is also wrong: it could end a project that "
            "would have worked. Did you give the error rate, measure another model, or train on "
            "only a few speakers? If you tested on only a few, they may be hard ones: let every "
            "speaker take a turn. Any scaling must be inside the model, in a pipeline."
        )
    if found.is_too_high(claimed):
        if claimed > found.shuffled + found.room:
            raise Mistake(
                f"{trial}\nEven with the rows shuffled, so that it knows their voices, your model "
                f"gets only about {found.shuffled:.0%}. Did you measure it on its own training "
                "rows, or measure another model? Test it on speakers whom it has not heard."
            )
        if claimed > (found.by_speaker + found.shuffled) / 2 > found.by_speaker:
            raise Mistake(
                f"{trial}\nWith the rows shuffled, your model gets about {found.shuffled:.0%}. But "
                "then the same people are in the training rows and in the test rows, so the model "
                "knows their voices. It will not know a new customer's. If you tested in that "
                "way, keep each speaker on one side. If you already did, the few speakers in your "
                "test were easy ones: let every speaker take a turn."
            )
        raise Mistake(
            f"{trial}\nThat gap is more than we would expect from luck. Did you test on only a few "
            "speakers, or quote the best of many tries? Let every speaker take a turn."
        )
    return (
        f"{trial} From one customer to the next, that ran from {each.min():.0%} to "
        f"{each.max():.0%}. Five people are few, so the check also held out your own speakers, "
        f"two at a time, and found {found.by_speaker:.0%}. People differ so much that an honest "
        f"claim can be {100 * found.room:.0f} points from these, and yours is within that."
    )
