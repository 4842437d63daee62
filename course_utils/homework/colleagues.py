"""A colleague's short evaluation with one flaw in it, for a learner to diagnose and repair."""

from collections.abc import Callable
from dataclasses import dataclass
from json import dumps
from string import ascii_lowercase

import numpy as np

from ..metrics.counts import Counts
from ..metrics.curves import Ranking
from ..metrics.inputs import Array, Mask
from .stories import Setting

PARTS = np.repeat(["train", "validation", "test"], [500, 250, 350])


@dataclass(frozen=True)
class Flaw:
    """`measure` gives the claimed number for some rows: the repair, if they are the test rows."""

    name: str
    text: str
    claim: str
    code: str
    measure: Callable[["Colleague", Mask], float]
    flawed: Callable[["Colleague"], float]
    evidence: str


def _best_f1(c: "Colleague", chosen_on: Mask, rows: Mask) -> float:
    tried = np.unique(c.scores[chosen_on])
    return float(c.counts(rows, tried[np.argmax(c.counts(chosen_on, tried).f1)]).f1)


def _even(c: "Colleague") -> Mask:
    """The first test rows of each class, in equal numbers."""
    classes = [np.flatnonzero(c.rows("test") & (c.truth == side)) for side in (True, False)]
    return np.isin(np.arange(len(PARTS)), [each[: min(map(len, classes))] for each in classes])


def _rate(name: str) -> Callable[["Colleague", Mask], float]:
    return lambda c, rows: float(getattr(c.counts(rows, c.threshold), name))


_TEST = 'rows = trial[trial["part"] == "test"]\n'
_TRUTH = "truth = rows[{label}] == {positive}\n"
_FLAGGED = "flagged = rows[{score}] >= {threshold}\n"
_AT = "At my threshold of {threshold}, which I chose on the validation rows, "
FLAWS = [
    Flaw(
        "measured_on_training",
        "It is measured on rows that trained the model.",
        _AT + "the recall for {positive} on new cases is {number}.",
        f'rows = trial[trial["part"] != "validation"]\n{_TRUTH}{_FLAGGED}cu.recall(truth, flagged)',
        _rate("recall"),
        lambda c: _rate("recall")(c, ~c.rows("validation")),
        "The first line keeps the training rows, and a model does better on those.",
    ),
    Flaw(
        "chosen_on_test",
        "The threshold is chosen on the rows that give the result.",
        "At the threshold with the best F1, the F1 for {positive} on new cases is {number}.",
        f"{_TEST}{_TRUTH}tried = np.unique(rows[{{score}}])\n"
        "f1s = [cu.f1(truth, rows[{score}] >= each) for each in tried]\n"
        "flagged = rows[{score}] >= tried[np.argmax(f1s)]\ncu.f1(truth, flagged)",
        lambda c, rows: _best_f1(c, c.rows("validation"), rows),
        lambda c: _best_f1(c, c.rows("test"), c.rows("test")),
        "The test rows pick the threshold and then measure it. Pick it on the validation rows.",
    ),
    Flaw(
        "wrong_class",
        "It treats the other class as the positive one.",
        _AT + "the precision for {positive} on new cases is {number}.",
        f"{_TEST}truth = rows[{{label}}] != {{positive}}\nflagged = rows[{{score}}] < {{threshold}}\n"
        "cu.precision(truth, flagged)",
        _rate("precision"),
        lambda c: _rate("negative_predictive_value")(c, c.rows("test")),
        "`!=` and `<` pick out the other class, so the number is that class's precision.",
    ),
    Flaw(
        "truth_and_prediction_swapped",
        "The truth and the predictions have changed places.",
        _AT + "the recall for {positive} on new cases is {number}.",
        f"{_TEST}{_TRUTH}{_FLAGGED}cu.recall(flagged, truth)",
        _rate("recall"),
        lambda c: _rate("precision")(c, c.rows("test")),
        "The truth must come first. The other way round, `cu.recall` gives the precision.",
    ),
    Flaw(
        "auc_of_labels",
        "It measures yes-or-no decisions, where it needs the scores.",
        "On new cases, the model's scores rank {positive} with an AUC of {number}.",
        f"{_TEST}{_TRUTH}{_FLAGGED}cu.roc_auc(truth, flagged)",
        lambda c, rows: Ranking(c.truth[rows], c.scores[rows]).auc(),
        lambda c: _rate("balanced_accuracy")(c, c.rows("test")),
        "An AUC needs the scores. `flagged` has thrown their order away.",
    ),
    Flaw(
        "mix_changed",
        "The mix of classes is changed before it is measured.",
        _AT + "the precision for {positive} on new cases like these is {number}.",
        f"{_TEST}rows = rows.groupby({{label}}).head(rows[{{label}}].value_counts().min())\n"
        f"{_TRUTH}{_FLAGGED}cu.precision(truth, flagged)",
        _rate("precision"),
        lambda c: _rate("precision")(c, _even(c)),
        "The second line keeps as many rows of one class as of the other, and precision depends on the mix.",
    ),
]


@dataclass(frozen=True, eq=False)
class Colleague:
    flaw: Flaw
    options: dict[str, Flaw]  # by letter
    truth: Mask
    scores: Array
    threshold: float
    part = PARTS

    @classmethod
    def drawn(cls, random: np.random.RandomState, prevalence: float) -> "Colleague":
        """Drawn again until no known wrong repair comes near the right one."""
        flaw = FLAWS[random.randint(len(FLAWS))]
        order = [FLAWS[n] for n in random.permutation(len(FLAWS))]
        while True:
            truth = random.rand(len(PARTS)) < prevalence
            skill = random.uniform(1.2, 1.9) + 1.5 * (PARTS == "train")
            scores = 1 / (1 + np.exp(-skill * (truth - 0.5) - random.randn(len(PARTS))))
            options = dict(zip(ascii_lowercase, order, strict=False))
            found = cls(flaw, options, truth, scores.round(2), random.randint(35, 66) / 100)
            validation = found.rows("validation")
            f1s = np.asarray(found.counts(validation, np.unique(found.scores[validation])).f1)
            gaps = [abs(number - found.repaired) for number in found.wrong_repairs.values()]
            if min(gaps) > 0.005 and np.sum(f1s > f1s.max() - 1e-9) == 1:
                return found

    def rows(self, part: str) -> Mask:
        return np.asarray(part == PARTS)

    def counts(self, rows: Mask, threshold: float | Array) -> Counts:
        return Ranking(self.truth[rows], self.scores[rows]).counts_at(threshold)

    @property
    def repaired(self) -> float:
        return self.flaw.measure(self, self.rows("test"))

    @property
    def wrong_repairs(self) -> dict[str, float]:
        return {
            "not_repaired": self.flaw.flawed(self),
            "measured_on_validation": self.flaw.measure(self, self.rows("validation")),
            "measured_on_all_rows": self.flaw.measure(self, np.ones(len(PARTS), bool)),
        }

    def claim(self, positive: str) -> str:
        number = f"{self.flaw.flawed(self):.3f}"
        return self.flaw.claim.format(
            positive=f'`"{positive}"`', threshold=self.threshold, number=number
        )

    def code(self, label: str, score: str, story: Setting) -> str:
        names = {"label": label, "score": score, "positive": story.positive}
        quoted = {key: dumps(name, ensure_ascii=False) for key, name in names.items()}
        return self.flaw.code.format(threshold=self.threshold, **quoted)
