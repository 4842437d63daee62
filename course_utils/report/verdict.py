"""The one sentence and the one picture that open a report. Accuracy has no part in them."""

import math
from dataclasses import dataclass, field, replace

from ..display import palette, words
from ..metrics.counts import Counts
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.results import Interval
from .answers import Truth
from .costs import Cheapest, Priced
from .parts import Alarm, counted
from .stakes import Stakes, money

SWAPPED = "which suggests that the labels are swapped"


@dataclass(frozen=True)
class Amount:
    """One bar of the picture, with the ends of any interval."""

    name: str
    value: float
    text: str
    colour: str
    low: float = math.nan
    high: float = math.nan


@dataclass(frozen=True)
class Verdict:
    text: str  # with no full stop, so that the worst news can follow
    favourable: bool
    caption: str
    bars: list[Amount]
    reasons: list[str] = field(default_factory=list)  # for the summary

    def despite(self, alarm: Alarm | None) -> "Verdict":
        if alarm is None or not alarm.clause:
            return self
        link = ", but" if self.favourable else "; also,"
        return replace(self, text=f"{self.text}{link} {alarm.clause}", favourable=False)

    @property
    def has_intervals(self) -> bool:
        return any(bar.low < bar.high for bar in self.bars)

    @property
    def scale(self) -> float:
        """The longest bar. One that would leave the others too short to read is cut off."""
        lengths = sorted(
            max(bar.value, 0 if math.isnan(bar.high) else bar.high) for bar in self.bars
        )
        is_rule = max(self.bars, key=lambda bar: bar.value).colour == palette.GREY
        return (
            min(lengths[-1], 2 * lengths[-2]) if is_rule and len(lengths) > 2 else lengths[-1]
        ) or 1


def share_bar(name: str, share: Interval, colour: str = palette.GREEN) -> Amount:
    return Amount(name, share.value, words.percent(share.value), colour, share.low, share.high)


def _cost_bar(name: str, priced: Priced, colour: str) -> Amount:
    cost = priced.cost
    return Amount(name, cost.value, f"costs {money(cost.value)}", colour, cost.low, cost.high)


def by_cost(present: Priced | None, best: Cheapest | None, stakes: Stakes) -> Verdict:
    known = present or (best and best.priced)
    assert known
    better = best if best and best.beats(present) else None
    bars = [_cost_bar("the model as it is", present, palette.GREEN)] if present else []
    if best and (better or not present):
        bars.append(
            _cost_bar(
                f"the model, if its threshold were {best.written}", best.priced, palette.PURPLE
            )
        )
    bars += [
        Amount(f"no model, {name}", c, f"costs {money(c)}", palette.GREY)
        for name, c in known.lazy.items()
    ]
    caption = f"Cost of the errors in {counted(known.counts.total, 'case')}{stakes.at_the_mix}. Shorter is better."
    cost, none = money(known.cost.value), money(known.lazy[known.rule])
    at = "" if present or not better else f" and a threshold of {better.written}"
    text = f"At your prices{at}, the model "
    if not present and not better:
        text += "was not shown to beat having no model, at any threshold"
    elif known.clearly:
        text += f"beats having no model: its errors cost {cost}, against {none}"
    elif known.saves:
        text += f"has not been shown to beat having no model: its errors cost {cost} against {none}, which could be luck"
    else:
        text += f"does not beat having no model: its errors cost {cost}, against {none}"
    if present and better and better.priced.clearly:
        lower = f"a threshold of {better.written}"
        if not present.clearly:
            text = (
                f"At your prices, the model beats having no model if you move its threshold to {better.written}: "
                f"its errors would then cost about {money(better.priced.cost.value)}, against {none} with no model; "
                f"now they cost {cost}"
            )
            if present.saves:
                text += f", and the gap between that and {none} could be luck"
            return Verdict(text, False, caption, bars)
        if better.priced.cost.high < present.cost.value:
            text += f", and {lower} would cut that to about {money(better.priced.cost.value)}"
    return Verdict(text, known.clearly and bool(present or better), caption, bars)


def _times(price: float) -> str:
    return f"{price:,.0f}" if price >= 10 else f"{float(f'{price:.2g}'):g}"


def _prices(low: float, high: float) -> str:
    """The prices of a miss, in false alarms, between which the model is cheaper than both lazy rules."""
    if math.isinf(high):
        span = f"more than {_times(low)}" if low else ""
    else:
        span = f"from {_times(low)} to {_times(high)}" if low else f"up to {_times(high)}"
    return (
        f"if a miss costs {span} times as much as a false alarm"
        if span
        else "whatever a miss costs"
    )


def _odds(share: float) -> float:
    return share / (1 - share) if share < 1 else math.inf


def by_price(truth: Truth, cells: Cells, skill: Interval, stakes: Stakes, mixed: bool) -> Verdict:
    """With no prices given: from what price of a miss the model pays. `skill` is its balanced accuracy."""
    here = cells.counts
    bars = [
        Amount(name, count, words.whole(count), palette.CELLS[cell])
        for name, cell, count in [
            ("caught", "tp", here.tp),
            ("missed", "fn", here.fn),
            ("false alarms", "fp", here.fp),
        ]
    ]
    caption = (
        f"What the model did with {truth.positives(here.tp + here.fn)}, and what else it flagged."
    )
    if math.isnan(skill.value):
        text = f"All the {truth.noun}s are of one class, so they cannot show whether the model beats having none"
        return Verdict(text, False, caption, bars)
    done = (
        f"catches {words.whole(here.tp)}"
        if here.recall >= 0.5
        else f"misses {words.whole(here.fn)}"
    )
    alarms = counted(here.fp, "false alarm") if here.fp else "no false alarms"
    text = f"The model {done} of {truth.positives(here.tp + here.fn)}, with {alarms}, and "
    if skill.value <= 0.5 + 1e-12:
        worse = f"does worse than guessing, {SWAPPED}"
        text += (
            worse
            if skill.high < 0.5 and min(truth.separate) >= 5 and not mixed
            else "has not been shown to beat having no model at any price of a miss"
        )
        return Verdict(text, False, caption, bars)
    # A flag pays if the odds against it are under the price. Leaving a case alone pays if they are over.
    used: Counts = stakes.in_use(here)
    prices = _prices(_odds(1 - used.precision), _odds(used.negative_predictive_value))
    where = "" if stakes.prevalence is None else "at your mix of cases it "
    if not skill.low > 0.5 or min(truth.separate) < 3:
        text += f"{where}would beat having no model {prices}, though that could be luck"
        return Verdict(text, False, caption, bars)
    low = _odds(1 - cells.interval(lambda c: stakes.in_use(c).precision).low)
    high = _odds(cells.interval(lambda c: stakes.in_use(c).negative_predictive_value).low)
    luck = (
        f"the model is safely ahead {_prices(low, high)}"
        if low < high
        else "those prices are uncertain"
    )
    reason = (
        "Having no model means never flagging, which is best if misses are cheap, or always flagging, "
        f"which is best if they are very costly. Allowing for luck, {luck}. At another mix of "
        "cases, the prices differ."
    )
    return Verdict(f"{text}{where}beats having no model {prices}", True, caption, bars, [reason])


def by_ranking(auc: Interval | None, mixed: bool) -> Verdict:
    """For scores that make no decisions."""
    guessing = Amount("guessing", 0.5, "50%", palette.GREY)
    caption = "Pairs of a positive and a negative case that are put in the right order."
    if auc is None:
        return Verdict(
            "All the cases are of one class, so they cannot show whether the scores rank well",
            False,
            caption,
            [guessing],
        )
    if auc.low > 0.5:
        text = "The scores rank the cases better than guessing, and it takes a threshold to say whether they pay"
    elif auc.high < 0.5 and not mixed:
        text = f"The scores rank the cases worse than guessing, {SWAPPED}"
    else:
        text = "The scores have not been shown to rank the cases better than guessing"
    return Verdict(text, auc.low > 0.5, caption, [share_bar("the scores", auc), guessing])


def by_flags_alone(precision: Interval, unseen: float) -> Verdict:
    right = (
        ""
        if math.isnan(precision.value)
        else f"About {words.percent(precision.value)} of the model's flags are right, but "
    )
    text = (
        f"{right}{counted(unseen, 'case')} that it left alone have no label, so nothing shows what it misses, "
        "or whether it beats having no model"
    )
    reason = "To learn the rest, label some of the cases that were left alone, drawn at random."
    return Verdict(
        text, False, "Flags that are right.", [share_bar("the model", precision)], [reason]
    )
