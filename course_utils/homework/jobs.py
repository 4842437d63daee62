"""What one learner is asked: their cases, their goal, and the words that tell them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ..checking.feedback import Advice
from ..metrics.counts import Counts
from ..metrics.curves import Ranking
from ..metrics.inputs import Array, Mask
from .colleagues import Colleague
from .stories import Setting

# The rates that can be asked for, by their names in `Counts`. A question gives only these words.
RATES = {
    "precision": "of the flagged cases, the share that are positive",
    "recall": "of the positive cases, the share that are flagged",
    "specificity": "of the negative cases, the share that are not flagged",
    "false_positive_rate": "of the negative cases, the share that are flagged",
    "negative_predictive_value": "of the cases that are not flagged, the share that are negative",
    "f1": "the harmonic mean of the precision and the recall",
    "accuracy": "of all the cases, the share that are put in the right class",
}
GoalKind = Literal["recall", "precision", "false_positive_rate", "flags", "cost"]


@dataclass(frozen=True)
class Dealt:
    """One table. Each model has a score for the positive class, and one for the other."""

    truth: Mask
    scores: dict[str, Array]
    others: dict[str, Array]

    def counts(self, model: str, threshold: Any) -> Counts:
        return Ranking(self.truth, self.scores[model]).counts_at(threshold)

    def joined(self, more: "Dealt") -> "Dealt":
        return Dealt(
            np.append(self.truth, more.truth),
            {model: np.append(s, more.scores[model]) for model, s in self.scores.items()},
            {model: np.append(s, more.others[model]) for model, s in self.others.items()},
        )

    def turned_round(self) -> "Dealt":
        return Dealt(~self.truth, self.others, self.scores)


@dataclass(frozen=True)
class Operating:
    """A model and its threshold. Where there is only one model, it has no name."""

    model: str
    threshold: float


@dataclass(frozen=True)
class Goal:
    kind: GoalKind
    limit: float
    fp_cost: int
    fn_cost: int

    def merit(self, counts: Counts) -> Any:
        """Higher is better. It is minus infinity where the limit is broken."""
        match self.kind:
            case "cost":
                return -counts.cost(fp_cost=self.fp_cost, fn_cost=self.fn_cost)
            case "recall":
                return np.where(counts.recall >= self.limit, -counts.fp, -np.inf)
            case "precision":
                return np.where(counts.precision >= self.limit, counts.tp, -np.inf)
            case "false_positive_rate":
                return np.where(counts.false_positive_rate <= self.limit, counts.tp, -np.inf)
            case "flags":
                return np.where(counts.tp + counts.fp <= self.limit, counts.tp, -np.inf)

    def best(self, rows: Dealt) -> list[Operating]:
        """All that are equally good, with the highest threshold first."""
        tried = {model: np.unique(scores)[::-1] for model, scores in rows.scores.items()}
        merits = {model: self.merit(rows.counts(model, tried[model])) for model in tried}
        top = max(each.max() for each in merits.values())
        return [Operating(m, float(t)) for m in tried for t in tried[m][merits[m] == top]]

    @property
    def prices(self) -> str:
        return f"A false alarm costs {self.fp_cost} euros, and a miss costs {self.fn_cost} euros."

    def __str__(self) -> str:
        most = "Within that limit, catch as many positives as you can."
        return {
            "cost": f"{self.prices} Make the total cost as low as you can.",
            "recall": f"Reach a recall of at least {self.limit:g}, with as few false alarms as you can.",
            "precision": f"Keep the precision at {self.limit:g} or more. {most}",
            "false_positive_rate": f"Keep the false positive rate at {self.limit:g} or less. {most}",
            "flags": f"Flag at most {self.limit:g} of the cases in the table. {most}",
        }[self.kind]


@dataclass(frozen=True, repr=False, eq=False)
class Job:
    """In a notebook, each of the properties that gives `Advice` shows a part of the task."""

    learner: str
    setting: Setting
    truth_column: str
    score_column: str  # with {} for the class
    choosing: Dealt
    test: Dealt
    aim: Goal
    default: float  # a threshold for someone who is stuck
    rate: str  # one of RATES
    prevalence: float  # in use
    colleagues: Colleague

    @cached_property
    def best(self) -> Operating:
        return self.aim.best(self.choosing)[0]

    def column(self, model: str, of_class: str) -> str:
        return "_".join(filter(None, [model, self.score_column.format(of_class)]))

    def tables(self) -> tuple[Any, Any, Any]:
        """`choosing`, `test` and the colleague's `trial`, as new DataFrames."""
        import pandas as pd

        positive, negative = self.setting.positive, self.setting.negative

        def frame(rows: Dealt) -> Any:
            columns = {self.truth_column: np.where(rows.truth, positive, negative)}
            for model in rows.scores:
                both = {positive: rows.scores[model], negative: rows.others[model]}
                columns |= {self.column(model, name): both[name] for name in sorted(both)}
            return pd.DataFrame(columns)

        theirs = self.colleagues
        trial = {
            "part": theirs.part,
            self.truth_column: np.where(theirs.truth, positive, negative),
            self.column("", positive): theirs.scores,
        }
        return frame(self.choosing), frame(self.test), pd.DataFrame(trial)

    @property
    def story(self) -> Advice:
        positive, negative = (
            f'`"{name}"`' for name in (self.setting.positive, self.setting.negative)
        )
        text = (
            f"{self.setting.text}\n\nYour positive class is {positive}. So a miss is a case of {positive} that is "
            f"not flagged, and a false alarm is a case of {negative} that is. The true class is in the "
            f'column `"{self.truth_column}"`.'
        )
        return Advice("Your job.", text)

    @property
    def goal(self) -> Advice:
        return Advice("Your goal.", str(self.aim))

    @property
    def your_rate(self) -> Advice:
        return Advice("Your rate:", f"{RATES[self.rate]}.")

    @property
    def prices(self) -> Advice:
        return Advice("Your prices.", self.aim.prices)

    @property
    def in_use(self) -> Advice:
        return Advice("In use,", f"{self.prevalence:.0%} of the cases will be positive.")

    @property
    def colleague(self) -> Advice:
        code = self.colleagues.code(
            self.truth_column, self.column("", self.setting.positive), self.setting
        )
        return Advice("Your colleague says:", self.colleagues.claim(self.setting.positive), code)

    @property
    def flaws(self) -> Advice:
        lines = [f'`"{letter}"`: {flaw.text}' for letter, flaw in self.colleagues.options.items()]
        return Advice("What is wrong with it?", "\n" + "\n".join(lines))

    def __repr__(self) -> str:
        return f"The job of {self.learner!r}. To read it, run job.story."
