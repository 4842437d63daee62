"""The verdicts on tasks about money: the threshold of least cost, and an interval for the saving."""

import math
from typing import Any

import numpy as np

from ...metrics.counts import Counts, tally
from ...metrics.curves import Ranking
from ...metrics.inputs import Array
from .estimators import Model, find
from .parts import Table, loans, read_split
from .results import ON_ALL, ON_TRAIN, Results, Run, run_model
from .scoring import WRONG_COLUMN
from .task import Mistake
from .values import agrees, name_any, number, shown

FN_COST = 10  # a good loan turned down costs 1
BREAK_EVEN = 1 / (1 + FN_COST)
SWAPPED_COSTS = (
    "That is the result with the costs swapped. A bad loan that is funded costs 10, and a good "
    "loan that is turned down costs 1."
)
SPAM_TEST_SIZE = 1381  # the lesson's own loop draws this many
TINY = 1e-12  # the gap between `>=` and `>`
# The thresholds that a learner's loop is likely to try.
FINE_GRIDS = [np.arange(0, 1, step) for step in (0.001, 0.005, 0.01)]
FINE_GRIDS += [np.linspace(0, 1, size) for size in (100, 200, 1000)]
COARSE_GRIDS = [np.arange(0, 1, step) for step in (0.02, 0.025, 0.03, 0.05, 0.1)]
COARSE_GRIDS += [np.arange(0.01, 1, step) for step in (0.02, 0.03, 0.05)]
COARSE_GRIDS += [np.linspace(0, 1, 50), np.linspace(0, 1, 20)]


def _cost(counts: Counts) -> Any:
    return counts.cost(fp_cost=1, fn_cost=FN_COST)


def _cheapest(results: Results, grids: list[Array]) -> list[float]:
    """What a search of these rows could choose: on a grid, or among the scores themselves."""
    ranked, risk = Ranking(results.truth, results.risk), results.risk
    chosen = []
    for grid in [*grids, np.unique(risk), np.linspace(risk.min(), risk.max(), 100)]:
        costs = _cost(ranked.counts_at(grid - TINY))
        chosen += grid[costs == costs.min()].tolist()
    return chosen


def _other_prices(validation: Results, cutoff: float) -> list[str]:
    """The wrong prices for which a search, or the break-even formula, gives this threshold."""
    ranked = Ranking(validation.truth, validation.risk)
    scores = np.append(math.inf, np.unique(validation.risk)[::-1])
    prices = {
        "That is the best threshold when the two costs are swapped. Here a false negative (a bad "
        "loan that is funded) costs 10, and a false positive costs 1.": (FN_COST, 1),
        "That is the best threshold when both errors cost the same. A bad loan that is funded "
        "costs 10, and a good loan that is turned down costs 1.": (1, 1),
    }
    fitting = []
    for text, (fp_cost, fn_cost) in prices.items():
        chosen = [fp_cost / (fp_cost + fn_cost)]
        for grid in [scores, *FINE_GRIDS, *COARSE_GRIDS]:
            costs = ranked.counts_at(grid - TINY).cost(fp_cost=fp_cost, fn_cost=fn_cost)
            chosen.append(grid[np.argmin(costs)])
        if cutoff != 0.5 and any(agrees(cutoff, each) for each in chosen):  # 0.5 is the default
            fitting.append(text)
    return fitting


def _other_column(validation: Results, cutoff: float) -> list[str]:
    """Whether a search with the right prices gives this threshold from the column for good loans."""
    wrong = validation.wrong_column
    chosen = _cheapest(wrong, [])
    if _cost(wrong.counts_at(math.inf)) <= _cost(wrong.counts_at(chosen[0])):
        chosen.append(math.inf)
    return [WRONG_COLUMN] if any(agrees(cutoff, each) for each in chosen) else []


def _require_well_chosen(run: Run, cutoff: float, sound: list[float]) -> None:
    opening = f"`loan_threshold` is {shown(cutoff)}."
    validation = run.parts[1]
    if not any(agrees(cutoff, each) for each in sound):
        used_up = {
            "That is the best threshold for `test`, and not for `validation`. Choose on "
            "`validation`, and use `test` once, at the end.": run.test,
            "That is the best threshold for `train`, and not for `validation`. Choose on "
            "`validation`, whose rows are new to the model.": run.train,
            "That is the best threshold for all the rows, with `test` among them. Choose on "
            "`validation` alone.": run.everything,
        }
        name_any(
            opening,
            (
                f"{text} (If `TunedThresholdClassifierCV` chose it, give that as `loan_model`.)"
                for text, rows in used_up.items()
                if any(agrees(cutoff, each) for each in _cheapest(rows, FINE_GRIDS))
            ),
        )
    cost = _cost(validation.counts_at(cutoff))
    best = _cheapest(validation, [])[0]
    least = _cost(validation.counts_at(best))
    if any(agrees(cutoff, each) for each in sound):
        good_enough = cost <= 1.5 * least  # a sound method can be unlucky
    else:
        saves = cost < 0.97 * FN_COST * validation.truth.sum()
        good_enough = cost <= 1.2 * least and (saves or abs(cutoff - BREAK_EVEN) < 0.05)
    if not good_enough:
        if cutoff == math.inf:
            opening = "`loan_threshold` is inf, or infinity, which turns down no loan."
        name_any(opening, _other_column(validation, cutoff) + _other_prices(validation, cutoff))
        raise Mistake(
            f"{opening} That is too {'high' if cutoff > best else 'low'}. On `validation` it "
            f"costs {cost:,.0f}, and another threshold costs {least:,.0f}. Keep the one of least cost, "
            "with 10 for a bad loan funded and 1 for a good loan turned down."
        )


def threshold(
    loan_model: Model,
    train: Table,
    validation: Table,
    test: Table,
    loan_threshold: Any,
    loan_cost: Any,
) -> str:
    parts = read_split(loans(), train=train, validation=validation, test=test)
    run = run_model(loan_model, "loan_model", parts, needs_risk=True)
    cutoff, cost = number(loan_threshold, "loan_threshold"), number(loan_cost, "loan_cost")
    if not 0 <= cutoff <= 1 and cutoff != math.inf:
        raise Mistake(
            f"`loan_threshold` is {shown(cutoff)}. Give a probability, from 0 to 1: not a "
            "percentage, and not a position in a list."
        )
    sound = [BREAK_EVEN, *_cheapest(run.parts[1], FINE_GRIDS + COARSE_GRIDS)]
    tuned = find(loan_model, "TunedThresholdClassifierCV")
    if tuned is not None and tuned.scoring == "balanced_accuracy":
        raise Mistake("`loan_model` was tuned for balanced accuracy. Give `scoring=` for the cost.")
    if tuned is not None and tuned.cv != "prefit":
        sound += [tuned.best_threshold_, 1 - tuned.best_threshold_]

    def gives_cost(given: float) -> bool:
        """The cost may have been measured before the threshold was rounded, or with `>`."""
        meant = [given, *(each for each in sound if agrees(given, each))]
        edges = np.add.outer(meant, [-TINY, TINY]).ravel()
        return cost in _cost(Ranking(run.test.truth, run.test.risk).counts_at(edges))

    if 0.5 < cutoff <= 1 and not gives_cost(cutoff) and gives_cost(round(1 - cutoff, 13)):
        cutoff = round(1 - cutoff, 13)  # it is as sound to fund a loan that is likely to be good
    if not gives_cost(cutoff):
        counts = run.test.counts_at(cutoff)
        mistakes = {
            "That is the cost on `validation`, where the threshold was chosen, so it may be too "
            "hopeful. Report the cost on `test`.": _cost(run.parts[1].counts_at(cutoff)),
            SWAPPED_COSTS: FN_COST * counts.fp + counts.fn,
            WRONG_COLUMN: _cost(run.test.wrong_column.counts_at(cutoff)),
            "That is the cost of `predict`, which does not use your threshold.": _cost(
                run.test.counts
            ),
            'That is the cost with "good" as the positive class. Make it "bad".': counts.tp
            + FN_COST * counts.tn,
            "That is the cost of funding every loan. Give the cost of your rule.": FN_COST
            * (counts.tp + counts.fn),
            "That is the cost for one loan. Give the total.": _cost(counts) / counts.total,
            "That is the cost for each 100 loans. Give the total.": 100
            * _cost(counts)
            / counts.total,
            "That is what the lesson's `cost_per_100` gives, with the prices for spam. Give the "
            "total, with the prices for loans.": 100
            * (FN_COST * counts.fp + counts.fn)
            / counts.total,
            "That is the number of errors. Count each bad loan funded as 10.": counts.fp
            + counts.fn,
        }
        advice = "On `test`, at your threshold, add 10 for each bad loan funded and 1 for each good loan turned down."
        run.expect("loan_cost", cost, lambda r: _cost(r.counts_at(cutoff)), mistakes, advice)
    _require_well_chosen(run, cutoff, sound)
    fund_all = FN_COST * int(run.test.truth.sum())
    change = "less" if cost <= fund_all else "more"
    return (
        f"You turn down a loan when its risk reaches {cutoff:.3f}. On the test loans that costs "
        f"{cost:,.0f}. Funding every loan costs {fund_all:,}, so your rule costs "
        f"{abs(fund_all - cost):,.0f} {change}."
    )


def _total(counts: Counts, *, tp: float = 0, fp: float = 0, fn: float = 0) -> tuple[float, float]:
    """The sum of an amount for each loan, and its standard deviation over bootstrap resamples."""
    total = tp * counts.tp + fp * counts.fp + fn * counts.fn
    squares = tp**2 * counts.tp + fp**2 * counts.fp + fn**2 * counts.fn
    return total, math.sqrt(max(squares - total**2 / counts.total, 0))


def _saving(counts: Counts) -> tuple[float, float]:
    return _total(counts, tp=FN_COST, fp=-1)


def _unpaired(counts: Counts) -> dict[str, tuple[float, float]]:
    """What the saving does when two things that belong together are resampled separately."""
    bad, flagged = counts.prevalence, (counts.tp + counts.fp) / counts.total
    by_chance = np.outer([bad, 1 - bad], [flagged, 1 - flagged]).ravel() * counts.total
    fund_all, rule = _total(counts, tp=FN_COST, fn=FN_COST), _total(counts, fp=1, fn=FN_COST)
    return {
        "That is what you get when outcomes and decisions are resampled separately. Draw whole "
        "loans, so that each keeps its own decision. In SciPy, give `paired=True`.": _saving(
            Counts(**dict(zip(["tp", "fn", "fp", "tn"], by_chance, strict=True)))
        ),
        "That is as wide as when the cost of funding every loan is kept fixed. Work it out again "
        "for each resample.": (fund_all[0] - rule[0], rule[1]),
        "That is as wide as when the two costs come from separate resamples. Measure both on the "
        "same resample, and keep their difference.": (
            fund_all[0] - rule[0],
            math.hypot(fund_all[1], rule[1]),
        ),
    }


def _spans(low: float, high: float, centre: float, spread: float, z: float = 1.96) -> bool:
    """Whether the ends are `z` standard deviations each way, to within the luck of resampling.

    The lower limit on the width lies between a 90% interval (0.84) and a 95% one, and suits
    the 1,000 resamples that the task asks for.
    """
    steps = min(2, 4 / (spread or 1))  # where few loans are flagged, the ends move in whole steps
    centred = abs((low + high) / 2 - centre) <= 0.55 * spread + steps / 2
    width = 2 * z * spread
    return centred and 0.89 * width - steps <= high - low <= 1.1 * width + steps


def _is_lowest_tail(low: float, high: float, centre: float, spread: float) -> bool:
    """The percentile 0.975 lies 2.3 standard deviations down, and 0.025 near the lowest total."""
    return 1.8 * spread < centre - high < 2.7 * spread and 2.4 * spread < centre - low < 5 * spread


def _wrong_size(low: float, high: float, test: Results) -> list[str]:
    """With `k` times as many loans, a total grows by `k` and its spread by the root of `k`."""
    centre, spread = _saving(test.counts_at(0.09))
    if not spread or abs((low + high) / 2 - centre) <= 0.55 * spread:
        return []  # only the width is wrong, and that has many causes
    k, loans_in_test = ((high - low) / (2 * 1.96 * spread)) ** 2, len(test.truth)
    fits = k * loans_in_test >= 50 and _spans(low, high, k * centre, math.sqrt(k) * spread)
    # `choice(n, size=n)` also leaves out every loan after the first `n`.
    for n in (n for n in (1000, SPAM_TEST_SIZE) if n < loans_in_test):
        first = tally(test.truth[:n], test.risk[:n] >= 0.09)
        fits = fits or _spans(low, high, *_saving(first))
    if not fits:
        return []
    return [
        f"That is what resamples of too {'few' if k < 1 else 'many'} loans give. Each resample "
        f"must draw {loans_in_test:,} loans, as many as `test` has, from the whole of `test`."
    ]


def saving(loan_model: Model, train: Table, test: Table, saving_low: Any, saving_high: Any) -> str:
    parts = read_split(loans(), train=train, test=test)
    run = run_model(loan_model, "loan_model", parts, needs_risk=True)
    low, high = number(saving_low, "saving_low"), number(saving_high, "saving_high")
    counts = run.test.counts_at(0.09)
    centre, spread = _saving(counts)
    if low > high:
        raise Mistake("`saving_low` is above `saving_high`. Give the lower end first.")
    if _spans(low, high, centre, spread):
        finding = (
            "All of it is above 0, so luck alone is unlikely to explain the saving."
            if low > 0
            else "All of it is below 0, so this rule probably loses money."
            if high < 0
            else "It includes 0, so these loans do not show that the rule saves money."
        )
        return (
            f"On the test loans, the saving is {centre:,.0f}. Your 95% interval runs from "
            f"{low:,.0f} to {high:,.0f}. {finding}"
        )

    opening = f"Your interval runs from {shown(low)} to {shown(high)}."
    if low == high and (low == centre or low != 0):  # a rule that flags nothing always saves 0
        raise Mistake(
            f"{opening} That is what you get when every resample is the same. Draw with replacement "
            "(`replace=True`), and do not use the same seed for each resample."
        )
    for loans_counted, words in [(1, "one loan"), (100, "each 100 loans")]:
        scale = counts.total / loans_counted
        if _spans(low * scale, high * scale, centre, spread):
            raise Mistake(f"{opening} That is the saving for {words}. Give the total.")
    mistakes = {
        ON_TRAIN: _saving(run.train.counts_at(0.09)),
        ON_ALL: _saving(run.everything.counts_at(0.09)),
        "That is what a threshold of 0.5 gives, as in `predict`. Use 0.09.": _saving(
            run.test.counts
        ),
        WRONG_COLUMN: _saving(run.test.wrong_column.counts_at(0.09)),
        SWAPPED_COSTS: _total(counts, tp=1, fp=-FN_COST),
        "That is the cost of your rule. Subtract it from the cost of funding every loan, in each "
        "resample.": _total(counts, fp=1, fn=FN_COST),
        "That is the saving with its sign reversed. Start from the cost of funding every loan, and "
        "subtract your rule's.": (-centre, spread),
        "That prices your rule's errors as for spam. Here a false negative costs 10, and a false "
        "positive 1.": _total(counts, tp=FN_COST, fp=-FN_COST, fn=FN_COST - 1),
        "That counts 1 for each bad loan when every loan is funded. Each costs 10.": _total(
            counts, tp=1, fp=-1, fn=1 - FN_COST
        ),
        "That adds 1 for each good loan turned down. You lose what it would have earned, so it "
        "counts as -1.": _total(counts, tp=FN_COST, fp=1),
        **_unpaired(counts),
    }
    levels = {
        "That is as narrow as a 90% interval. For 95%, take the percentiles 2.5 and 97.5. If you "
        "did, use more resamples, and draw the good and bad loans together.": 1.645,
        "That is as wide as the lowest and the highest total. For 95%, take the percentiles 2.5 "
        "and 97.5.": 3.4,
        "That is as wide as a 99% interval. For 95%, take the percentiles 2.5 and 97.5.": 2.576,
    }
    fitting = [text for text, wrong in mistakes.items() if _spans(low, high, *wrong)]
    fitting += [text for text, z in levels.items() if _spans(low, high, centre, spread, z)]
    if _is_lowest_tail(low, high, centre, spread):
        fitting.append(
            "That is where the percentiles 0.025 and 0.975 lie: both are among the very lowest "
            "totals. `np.percentile` counts from 0 to 100, so give it `[2.5, 97.5]`."
        )
    name_any(opening, fitting + _wrong_size(low, high, run.test))
    if abs((low + high) / 2 - centre) <= 0.55 * spread:
        way = "narrow" if high - low < 2 * 1.96 * spread else "wide"
    else:
        way = "high" if (low + high) / 2 > centre else "low"
    raise Mistake(
        f"{opening} That is too {way}. Each resample draws as many loans as `test` has, with "
        "replacement. At a threshold of 0.09, a bad loan turned down saves 10 and a good one loses 1. "
        f"Take the percentiles 2.5 and 97.5 of about 1,000 totals.{run.doubt}"
    )
