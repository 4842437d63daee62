"""What the errors cost, here and at the mix of cases that the model will meet."""

import math
from dataclasses import dataclass

import numpy as np

from ..display import words
from ..display.tables import Table
from ..metrics.counts import Count, Counts
from ..metrics.curves import ROUNDING
from ..metrics.held_out import FOLDS, HELD_OUT_LEVEL, cheapest_on, held_out
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.results import FEW_CASES, FEW_EVENTS, LEVEL, Interval
from .answers import Truth
from .parts import Finding, Part, class_name, counted, ends, finite, rate_and_span
from .ranking import Scored
from .stakes import Stakes, lazy_rules, money


@dataclass(frozen=True)
class Priced:
    """Some decisions and their cost, beside that of having no model."""

    counts: Counts  # at the mix that the cost is for
    cost: Interval
    lazy: dict[str, float]
    saves: bool
    clearly: bool  # by more than luck would explain

    @classmethod
    def of(cls, cells: Cells, stakes: Stakes, level: float = LEVEL) -> "Priced":
        def saving(counts: Counts) -> Count:
            return np.minimum(*map(stakes.cost, lazy_rules(counts).values())) - stakes.cost(counts)

        lazy = {name: float(stakes.cost(rule)) for name, rule in lazy_rules(cells.counts).items()}
        saved = cells.interval(saving, level)
        saves = saved.value > ROUNDING * min(lazy.values())
        return cls(
            stakes.in_use(cells.counts),
            cells.interval(stakes.cost, level),
            lazy,
            saves,
            saves and saved.low > 0,
        )

    @property
    def rule(self) -> str:
        return min(self.lazy, key=self.lazy.__getitem__)

    @property
    def span(self) -> str:
        return f"{money(self.cost.low)} to {money(self.cost.high)}"

    @property
    def errors(self) -> str:
        return f"{counted(self.counts.fn, 'miss', 'misses')} and {counted(self.counts.fp, 'false alarm')}"

    def table(self, note: str) -> Table:
        total, value = self.counts.total, self.cost.value
        rows = [["the model", money(value), self.span, money(100 * value / total)]]
        rows += [[name, money(c), "", money(100 * c / total)] for name, c in self.lazy.items()]
        return Table(["", "total cost", "95% interval", "for each 100 cases"], rows, [note])

    def record(self) -> dict[str, float | None]:
        return ends(self.cost) | {name.replace(" ", "_"): c for name, c in self.lazy.items()}


def here(priced: Priced, stakes: Stakes) -> Part:
    """The cost on these cases. The summary leaves it out if another mix will decide."""
    said = f"{stakes.in_words} So those errors cost {money(priced.cost.value)} (plausibly {priced.span})."
    return Part(
        summary=[said] if stakes.prevalence is None else [],
        tables={"Cost": priced.table(stakes.in_words)},
        record={"cost": priced.record()},
    )


def in_use(truth: Truth, cells: Cells, stakes: Stakes, priced: Priced | None) -> Part:
    assert stakes.prevalence is not None
    counts, precision = cells.counts, cells.interval(lambda c: stakes.in_use(c).precision)
    mix = f"{100 * stakes.prevalence:.4g}% of cases are {class_name(truth.positive)}"
    note = f"This supposes that {mix}, and that recall and specificity stay as they are here."
    said = f"Where {mix}, nothing would be flagged."
    if not math.isnan(precision.value):
        said = (
            f"Where {mix}, about {words.percent(precision.value)} of its flags would be "
            f"right (plausibly {words.percent(precision.low)} to {words.percent(precision.high)})."
        )
    rows = [
        ["here", words.rate(counts.prevalence), words.rate(counts.precision)],
        ["in use", words.rate(stakes.prevalence), rate_and_span(precision)],
    ]
    tables = {"Precision in use": Table(["", "share of positives", "precision"], rows, [note])}
    if priced:
        tables["Cost in use"] = priced.table(note)
        said += (
            f" For each {counted(counts.total, 'case')} there, expect about {priced.errors}. "
            f"{stakes.in_words} That makes {money(priced.cost.value)} (plausibly {priced.span})."
        )
    record = {
        "prevalence": stakes.prevalence,
        "precision": ends(precision),
        "cost": priced and priced.record(),
    }
    return Part(summary=[said], tables=tables, record={"in_use": record})


@dataclass(frozen=True)
class Cheapest:
    threshold: float
    written: str
    counts: Counts  # of these cases, each judged at a threshold that it did not choose
    priced: Priced

    @classmethod
    def of(cls, s: Scored, stakes: Stakes) -> "Cheapest | None":
        if min(s.truth.separate) < FEW_EVENTS:
            return None
        weights = stakes.weights(s.flagging_nothing)
        threshold, cells = cheapest_on(s.ladder, *weights), held_out(s.ladder, *weights)
        written = "never flag" if math.isinf(threshold) else s.written(threshold)
        return cls(threshold, written, cells.counts, Priced.of(cells, stakes, HELD_OUT_LEVEL))

    def beats(self, present: Priced | None) -> bool:
        """Whether it is a real threshold that did better than having no model, and than the present one."""
        cheaper = present is None or self.priced.cost.value < present.cost.value
        return math.isfinite(self.threshold) and self.priced.saves and cheaper


def cheapest_threshold(
    s: Scored, best: Cheapest | None, present: Priced | None, stakes: Stakes
) -> Part:
    if best is None:
        return Part(
            summary=[
                f"No threshold was chosen: that needs {FEW_EVENTS} separate cases of each class."
            ]
        )
    held, where, findings = best.priced, stakes.at_the_mix, []
    said = (
        f"The cheapest threshold is {best.written}{where}: flag scores of that or more. Judged on cases that did "
        f"not choose it, it makes about {held.errors}, which cost {money(held.cost.value)} "
        f"(plausibly {held.span})."
    )
    if not best.beats(present):
        rival = "the model's present answers" if present and present.saves else held.rule
        said = f"No threshold on the scores was shown to be cheaper than {rival}{where}."
    elif present and held.cost.high < present.cost.value:
        text = (
            f"The threshold is poor for these costs: at {best.written}, the cost{where} would fall from "
            f"{money(present.cost.value)} to about {money(held.cost.value)}."
        )
        findings.append(Finding(text, "06"))
    notes = [
        f"All the cases chose the threshold. To judge it, they were cut into {FOLDS} parts, and each "
        "part was counted at the threshold that the other parts chose."
    ]
    if min(s.truth.separate) < 2 * FEW_CASES:
        notes.append("With so few cases of one class, other cases could choose quite another one.")
    rows = [
        ["threshold", best.written],
        ["misses", words.whole(held.counts.fn)],
        ["false alarms", words.whole(held.counts.fp)],
        [f"total cost{where}", f"{money(held.cost.value)} ({held.span})"],
        ["for each 100 cases", money(100 * held.cost.value / held.counts.total)],
    ]
    record = {
        "threshold": finite(best.threshold),
        "cost": ends(held.cost),
        "counts": dict(vars(best.counts)),
    }
    return Part(
        summary=[said if present else f"{stakes.in_words} {said}"],
        findings=findings,
        tables={"The cheapest threshold": Table(["", "value"], rows, notes)},
        record={"cheapest": record},
    )
