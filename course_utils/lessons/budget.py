"""The last check of Part IV, which sells labels. It marks an interval by how it does over many draws."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checking.exercise import Refusal
from ..checking.values import Function, shown
from ..data.reviews import sentences
from ..metrics.inputs import Array, Mask
from .reviews import result_of, shares_in

BUDGET, DRAWS = 200, 400
LEAST_COVERED = 0.9
LEAST_REACH = 1.8  # in standard errors each way, where a 95% interval has 1.96 and a 90% one 1.64
WIDEST = 0.11  # labels alone give about 0.125
USUAL_ERROR = 0.045  # labels alone are off by about 0.032
POWERS = (0.5, 1, 3, 8)  # of the scores, which make the judge softer or stricter


def estimate_share(scores: Array, buy: Function, budget: int) -> tuple[Any, Any, Any]:
    random = np.random.RandomState(0)
    estimate, resamples = 0.0, np.zeros(1000)
    for group in [scores >= 0.5, scores < 0.5]:
        rows = random.choice(np.flatnonzero(group), size=budget // 2, replace=False)
        labels = buy(rows)
        estimate += np.mean(group) * np.mean(labels)
        resamples += np.mean(group) * random.choice(labels, size=(1000, len(rows))).mean(axis=1)
    low, high = np.percentile(resamples, [2.5, 97.5])
    return estimate, low, high


class _Shop:
    """Sells one draw's labels. It keeps its complaint, since the learner's code may catch an error."""

    def __init__(self, labels: Mask) -> None:
        self.labels, self.sold = labels, np.zeros(len(labels), bool)
        self.complaint: Refusal | None = None

    def buy(self, rows: Any) -> Any:
        places = np.asarray(rows)
        if places.dtype.kind not in "iub" and places.size and rows is not ...:
            self.complaint = Refusal(
                "not_row_numbers",
                f"You gave `buy` {shown(rows)}. It takes row numbers, and not the scores themselves. "
                "`np.flatnonzero(mask)` gives the row numbers of a mask.",
            )
        elif rows is ...:
            raise NotImplementedError
        else:
            places = places if places.size else places.astype(int)
            self.sold[places] = True
            if self.sold.sum() > BUDGET:
                self.complaint = Refusal(
                    "over_budget",
                    f"You asked for {self.sold.sum():,} different labels in one draw, and the budget is "
                    f"{BUDGET} for all your calls together. Share it between your groups, and resample only "
                    "the labels that you already have.",
                )
        if self.complaint:
            raise self.complaint
        return self.labels[places]


@dataclass(frozen=True)
class _Draw:
    flagged: Mask
    labels: Mask
    sold: Mask
    answer: Array

    @property
    def by_the_tree(self) -> float:
        """The lesson's estimate, from the labels that were bought."""
        groups = [self.flagged, ~self.flagged]
        return float(sum(g.mean() * self.labels[g & self.sold].mean() for g in groups))


def _drawn(function: Function, trial: int) -> _Draw:
    """Each draw has another mix of products, and of complaints. The rows stay in the order of their reviews."""
    found, random = sentences(), np.random.RandomState(trial)
    products = np.unique(found.product, return_inverse=True)[1]
    chance = random.permutation([0.5, 0.7, 1, 1])[products]
    chance[found.is_complaint == bool(random.randint(2))] *= random.uniform(0.4, 1)
    kept = random.rand(len(products)) < chance
    scores, shop = (
        found.scores[kept] ** POWERS[trial % len(POWERS)],
        _Shop(found.is_complaint[kept]),
    )
    try:
        result = result_of(function, [scores, lambda rows: shop.buy(rows), BUDGET], trial)
    finally:
        if shop.complaint:
            raise shop.complaint from None
    return _Draw(scores >= 0.5, shop.labels, shop.sold, shares_in(result, "estimate, low, high"))


def _is_near(estimates: Any, truths: Array) -> bool:
    errors = np.asarray(estimates) - truths
    return bool(abs(errors.mean()) < 0.015 and np.sqrt(np.mean(errors**2)) < USUAL_ERROR)


def _why_it_is_off(draws: list[_Draw], truths: Array) -> tuple[str, str]:
    if not any(draw.sold.any() for draw in draws):
        return "no_labels", "You bought no labels. Only labels can show how wrong this judge is."
    if np.allclose([d.answer[0] for d in draws], [d.flagged.mean() for d in draws]):
        return "judge_trusted", "Your estimate is the share that the judge flags. Correct it."
    if max(draw.sold.sum() for draw in draws) < BUDGET / 2:
        return "budget_unspent", "You spent less than half of your budget. Buy more labels."
    if not all((d.sold & d.flagged).any() and (d.sold & ~d.flagged).any() for d in draws):
        return (
            "one_group_only",
            "You bought labels from only one of the judge's two groups, so you cannot see its errors "
            "in the other. Buy some from each.",
        )
    if np.allclose([d.answer[0] for d in draws], [d.labels[d.sold].mean() for d in draws]):
        return (
            "not_weighted",
            "That is the plain mean of the labels that you bought. It is right only if every row had the "
            "same chance of being bought. Choose at random in each group, and multiply each group's mean "
            "by that group's share of all the rows.",
        )
    if not _is_near([draw.by_the_tree for draw in draws], truths):
        return (
            "not_at_random",
            "The sentences that you bought are not typical of the flagged ones, or of the others. Choose "
            "at random, and not the most or the least sure. If you made more groups, check that each "
            "row is in one, and that each counts by its share of all the rows.",
        )
    return (
        "wrong_correction",
        "The labels that you bought are good enough, so the fault is in the calculation. In each group, "
        "multiply the share of complaints among its labels by its share of all the rows. Then add.",
    )


def _require_rows_from_all_over(draws: list[_Draw], found: str) -> None:
    places = [np.flatnonzero(d.sold).mean() / len(d.sold) for d in draws if d.sold.any()]
    if places and abs(np.mean(places) - 0.5) > 0.12:
        raise Refusal(
            "not_at_random",
            found,
            "The rows that you buy lean to one end of the file, so they are not a random sample. Draw "
            "from a group's row numbers, `np.flatnonzero(group)`, and not from `len(group)` or its first rows.",
        )


def try_estimate(function: Function) -> str:
    draws = [_drawn(function, trial) for trial in range(DRAWS)]
    truths = np.array([draw.labels.mean() for draw in draws])
    estimates, lows, highs = np.array([draw.answer for draw in draws]).T
    covered, width = np.mean((lows <= truths) & (truths <= highs)), np.mean(highs - lows)
    errors = estimates - truths
    found = (
        f"I ran your function on {DRAWS} sets of sentences. Its interval covered the truth in {covered:.0%} "
        f"of them, and was {width:.3f} wide on average."
    )
    if np.all(estimates < lows) and _is_near(lows, truths):
        raise Refusal(
            "wrong_order", "Your estimate is below your `low`. Return `estimate, low, high`."
        )
    _require_rows_from_all_over(draws, found)
    if not _is_near(estimates, truths):
        name, why = _why_it_is_off(draws, truths)
        raise Refusal(
            name, f"{found} Its estimate was off by {np.abs(errors).mean():.3f} on average.", why
        )
    if width > WIDEST:
        raise Refusal(
            "too_wide",
            f"{found} That is too wide to use: the limit is {WIDEST}. Are you using the judge's groups? "
            "The labels alone cannot reach it. Are you spending the whole budget, and does each large "
            "group get a fair part? And combine the groups in each resample, since adding up the ends of "
            "their intervals makes it wider than it need be.",
        )
    if np.mean((lows <= estimates) & (estimates <= highs) & (lows < highs)) < 0.5:
        raise Refusal(
            "interval_misplaced",
            f"{found} Your estimate is good, but it does not lie between the two ends. Each resample must "
            "add up all the groups, as the estimate does. `.mean(axis=1)` gives a mean for each resample. "
            "And `np.percentile` counts from 0 to 100, so give it `[2.5, 97.5]`.",
        )
    reach = np.hypot.reduce(highs - lows) / 2
    if covered < LEAST_COVERED or reach < LEAST_REACH * np.hypot.reduce(errors):
        raise Refusal(
            "too_narrow",
            f"{found} That is too narrow for a 95% interval, given how far your estimates were from the "
            "truth. The luck is in the few labels, and not in the many verdicts. So resample the labels "
            "of every group, and keep the middle 95%. A group with very few labels hides its luck.",
        )
    return found
