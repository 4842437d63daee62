"""What the errors cost, here and at the mix of cases that the model will meet."""

import math
from dataclasses import dataclass

from ..display import words
from ..display.tables import Table
from ..metrics import inputs
from ..metrics.counts import Count, Counts
from ..metrics.curves import ROUNDING, cheapest
from ..metrics.held_out import FOLDS, held_out_counts
from ..metrics.intervals import FEW_CASES, FEW_EVENTS, Interval
from ..metrics.report_intervals import LEVEL, jeffreys_interval, saving_p_value
from .answers import Truth
from .decisions import lazy_rules
from .parts import Finding, Part, class_name, ends, finite, rate_and_span
from .ranking import Scored


@dataclass(frozen=True)
class Stakes:
    prices: tuple[float, float] | None = None  # of a false positive, and of a false negative
    prevalence: float | None = None

    @classmethod
    def of(cls, fp_cost: float | None, fn_cost: float | None, prevalence: float | None) -> "Stakes":
        prevalence = None if prevalence is None else inputs.share(prevalence, "prevalence")
        if prevalence in (0, 1):
            raise ValueError("prevalence must lie between 0 and 1. For 1%, give 0.01.")
        if fp_cost is None and fn_cost is None:
            return cls(None, prevalence)
        if fp_cost is None or fn_cost is None:
            raise ValueError(
                "One cost needs the other beside it. Give both fp_cost, for a false alarm, and "
                "fn_cost, for a miss (--fp-cost and --fn-cost on the command line)."
            )
        prices = inputs.cost(fp_cost, "fp_cost"), inputs.cost(fn_cost, "fn_cost")
        if not 0 < max(prices) < 1e100:
            raise ValueError(
                "The larger cost must lie between 0 and 1e100. Only their ratio matters."
            )
        return cls(prices, prevalence)

    def require_both_classes(self, truth: Truth) -> None:
        if self.prevalence is not None and truth.is_positive.mean() in (0, 1):
            raise ValueError(
                "The true labels are all of one class, so they cannot be carried to another mix. "
                "Add cases of the other class, or leave the prevalence out."
            )

    def in_use(self, counts: Counts) -> Counts:
        return counts if self.prevalence is None else counts.at_prevalence(self.prevalence)

    def cost(self, counts: Counts) -> Count:
        """The total for as many cases, at the prevalence in use if one was given."""
        assert self.prices
        return self.in_use(counts).cost(fp_cost=self.prices[0], fn_cost=self.prices[1])

    def weights(self, counts: Counts) -> tuple[float, float]:
        """What one of these false alarms, and one of these misses, adds to that total."""
        assert self.prices
        if self.prevalence is None:
            return self.prices
        commoner = (
            (1 - self.prevalence) / (1 - counts.prevalence),
            self.prevalence / counts.prevalence,
        )
        return self.prices[0] * commoner[0], self.prices[1] * commoner[1]

    @property
    def in_words(self) -> str:
        assert self.prices
        return f"A false alarm costs {self.prices[0]:,.10g}, and a miss {self.prices[1]:,.10g}."


def money(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _range(cost: Interval) -> str:
    return f"{money(cost.low)} to {money(cost.high)}"


def _verdict(c: Counts, stakes: Stakes) -> str:
    """Only the cases that the model and the rule treat differently can show a saving."""
    lazy, (fp_weight, fn_weight) = _lazy_costs(c, stakes), stakes.weights(c)
    rule = min(lazy, key=lazy.__getitem__)
    if (saving := lazy[rule] - stakes.cost(c)) <= ROUNDING * lazy[rule]:
        return f"So it is no cheaper than {rule}."
    if rule == "never flagging":
        p_value = saving_p_value(c.tp, c.fp, fn_weight, fp_weight)
    else:
        p_value = saving_p_value(c.tn, c.fn, fp_weight, fn_weight)
    luck = "but that could be luck" if p_value >= 1 - LEVEL else "more than luck would explain"
    return f"It saves {money(saving)} against {rule}, {luck}."


def _lazy_costs(counts: Counts, stakes: Stakes) -> dict[str, float]:
    return {name: float(stakes.cost(rule)) for name, rule in lazy_rules(counts).items()}


def _priced(
    counts: Counts, stakes: Stakes, note: str
) -> tuple[str, Table, dict[str, float | None]]:
    """The cost beside both lazy rules: in words, as a table, and for the JSON."""
    cost, lazy = jeffreys_interval(counts, stakes.cost), _lazy_costs(counts, stakes)
    rules = " and ".join(f"{money(value)} for {name}" for name, value in lazy.items())
    said = (
        f"the model costs {money(cost.value)} (plausibly {_range(cost)}), against {rules}. "
        f"{_verdict(counts, stakes)}"
    )
    rows = [["the model", money(cost.value), _range(cost), money(100 * cost.value / counts.total)]]
    rows += [[name, money(c), "", money(100 * c / counts.total)] for name, c in lazy.items()]
    table = Table(["", "total cost", "95% interval", "for each 100 cases"], rows, [note])
    return said, table, ends(cost) | {name.replace(" ", "_"): c for name, c in lazy.items()}


def here(counts: Counts, stakes: Stakes) -> Part:
    """The cost on these cases. The summary leaves it out if another mix will decide."""
    said, table, record = _priced(counts, Stakes(stakes.prices), stakes.in_words)
    summary = [f"{stakes.in_words} On these cases, {said}"] if stakes.prevalence is None else []
    return Part(summary=summary, tables={"Cost": table}, record={"cost": record})


def in_use(truth: Truth, counts: Counts, stakes: Stakes) -> Part:
    assert stakes.prevalence is not None
    precision = jeffreys_interval(counts, lambda c: stakes.in_use(c).precision)
    mix = f"{100 * stakes.prevalence:.4g}% of cases are {class_name(truth.positive)}"
    note = f"This supposes that {mix}, and that recall and specificity stay as they are here."
    said = f"In use, where {mix}, nothing would be flagged."
    if not math.isnan(precision.value):
        said = (
            f"In use, where {mix}, about {words.percent(precision.value)} of its flags would be "
            f"right (plausibly {words.percent(precision.low)} to {words.percent(precision.high)}), "
            f"against {words.percent(counts.precision)} here."
        )
    rows = [
        ["here", words.rate(counts.prevalence), words.rate(counts.precision)],
        ["in use", words.rate(stakes.prevalence), rate_and_span(precision)],
    ]
    tables = {"Precision in use": Table(["", "share of positives", "precision"], rows, [note])}
    summary, cost = [said], None
    if stakes.prices:
        priced, tables["Cost in use"], cost = _priced(counts, stakes, note)
        summary.append(f"{stakes.in_words} For {counts.total:,} cases in use, {priced}")
    record = {"prevalence": stakes.prevalence, "precision": ends(precision), "cost": cost}
    return Part(summary=summary, tables=tables, record={"in_use": record})


def cheapest_threshold(s: Scored, counts: Counts | None, stakes: Stakes) -> Part:
    assert stakes.prices
    if min(s.sizes) < FEW_EVENTS:
        return Part(
            summary=[f"No threshold was chosen: that needs {FEW_EVENTS} cases of each class."]
        )
    flag_nothing = s.ranked.counts_at(math.inf)
    weights, lazy = stakes.weights(flag_nothing), _lazy_costs(flag_nothing, stakes)
    threshold, held = cheapest(s.ranked, *weights), held_out_counts(s.ranked, *weights)
    cost, at_best = jeffreys_interval(held, stakes.cost), stakes.cost(s.ranked.counts_at(threshold))
    where, findings = "" if stakes.prevalence is None else " in use", []
    shown = "never flag" if math.isinf(threshold) else s.written(threshold)
    said = (
        f"The cheapest threshold{where} is {shown}: flag scores of that or more. Judged on cases that "
        f"did not choose it, it catches about {held.tp:,.0f} of the {s.truth.positives(s.sizes[0])} "
        f"and wrongly flags about {held.fp:,.0f}. It costs about {money(cost.value)}{where} "
        f"(plausibly {_range(cost)}). {_verdict(held, stakes)}"
    )
    if at_best >= min(lazy.values()) * (1 - ROUNDING):
        said = f"No threshold is cheaper{where} than {min(lazy, key=lazy.__getitem__)}."
    elif counts and stakes.cost(counts) < at_best * (1 - ROUNDING):
        said = f"No threshold on the scores is as cheap{where} as the model's own answers."
    elif counts and cost.high < stakes.cost(counts):
        if cost.high < min(lazy.values()):
            said = f"The scores are better than the present threshold makes them look. {said}"
        text = (
            f"The threshold is poor for these costs: at {shown}, the cost{where} would fall from "
            f"{money(stakes.cost(counts))} to about {money(cost.value)}."
        )
        findings.append(Finding(text, "06"))
    notes = [
        f"All the cases chose the threshold. To judge it, they were cut into {FOLDS} parts, and each "
        "part was counted at the threshold that the other parts chose. That supposes independent "
        "rows: not several for each patient, say."
    ]
    if min(s.sizes) < 2 * FEW_CASES:
        notes.append("With so few cases of one class, other cases could choose quite another one.")
    rows = [
        ["threshold", shown],
        ["misses", words.amount(held.fn)],
        ["false alarms", words.amount(held.fp)],
        [f"total cost{where}", f"{money(cost.value)} ({_range(cost)})"],
        ["for each 100 cases", money(100 * cost.value / held.total)],
    ]
    return Part(
        summary=[said],
        findings=findings,
        tables={"The cheapest threshold": Table(["", "value"], rows, notes)},
        record={
            "cheapest": {
                "threshold": finite(threshold),
                "cost": ends(cost),
                "counts": dict(vars(held)),
            }
        },
    )
