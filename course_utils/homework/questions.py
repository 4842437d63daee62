"""The right answers to a job, and what each known wrong method would give in their place."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..checking.exercise import Slip
from ..checking.values import described
from ..metrics.counts import Counts
from ..metrics.curves import Ranking, average_precision
from ..metrics.intervals.shares import share_interval, wilson_interval
from .jobs import RATES, Dealt, Job, Operating

LETTERS_OR_WORDS, WHOLE_NUMBERS = ("detector", "flaw"), ("tp", "fp", "fn", "tn")
_ON_CHOOSING = "That comes from `choosing`, whose cases picked the threshold. Measure on `test`."
_WRONG_CLASS = "That is for the other class. Look again at which class is positive in your job."


@dataclass(frozen=True)
class Wanted:
    """One number of an answer. `also` holds any others that are right too."""

    variable: str
    right: float
    slips: list[Slip]
    tolerance: float = 0.001
    also: tuple[float, ...] = ()
    working: str = ""  # shown where no cause is found


def not_a_number(variable: str, value: object) -> str:
    advice = " Take its `.low`." if hasattr(value, "low") else ""
    return f"`{variable}` must be one number, and it is {described(value)}.{advice}"


def letter(value: object) -> str:
    """From "b", "(B)", "b) It is...", "b - It is..." or "model b". It is empty if there is none."""
    pattern = r"\W*(?:model |detector )?([a-z])(\W*$|\W*[).:,]|\s+[-–—])"  # noqa: RUF001
    return found[1] if (found := re.match(pattern, str(value).casefold())) else ""


def wrong_choices(job: Job) -> Iterator[Slip]:
    """Each gives the choices that its method could end at."""
    best, rows, aim = job.best, job.choosing, job.aim
    yield Slip(
        "default_threshold",
        "That is only a default, and knows nothing of your goal.",
        [Operating(model, job.default) for model in rows.scores],
    )
    yield Slip(
        "chosen_on_test",
        "That is the best choice on `test`. Those cases must play no part in choosing.",
        aim.best(job.test),
    )
    scores = rows.scores[best.model]
    if np.any(scores < best.threshold):
        yield Slip(
            "equal_left_out",
            "That is one score too low, as when a loop flags with `>`. A score equal to the threshold "
            "is flagged too, so use `>=`.",
            [replace(best, threshold=scores[scores < best.threshold].max())],
        )
    yield Slip("wrong_class", _WRONG_CLASS, aim.best(rows.turned_round()))
    yield Slip(
        "chosen_on_all_rows",
        "That is the best choice on both tables together. `test` must play no part in choosing.",
        aim.best(rows.joined(job.test)),
    )
    if aim.kind == "cost":
        yield Slip(
            "costs_swapped",
            "That is the best choice when the two prices have changed places.",
            replace(aim, fp_cost=aim.fn_cost, fn_cost=aim.fp_cost).best(rows),
        )


def wrong_counts(job: Job, at: Operating) -> Iterator[Slip]:
    def counts(rows: Dealt, threshold: float = at.threshold) -> Counts:
        return rows.counts(at.model, threshold)

    test, right = job.test, counts(job.test)
    yield Slip("measured_on_choosing", _ON_CHOOSING, counts(job.choosing))
    yield Slip(
        "equal_left_out",
        "A score equal to the threshold is flagged too. Use `>=`, and not `>`.",
        counts(test, np.nextafter(at.threshold, np.inf)),
    )
    yield Slip(
        "fp_fn_swapped",
        "`fp` and `fn` have changed places. A false positive is a negative case that was flagged.",
        replace(right, fp=right.fn, fn=right.fp),
    )
    yield Slip(
        "tp_tn_swapped",
        "`tp` and `tn` have changed places. scikit-learn's matrix begins with `tn`.",
        replace(right, tp=right.tn, tn=right.tp),
    )
    yield Slip(
        "wrong_class", _WRONG_CLASS, Counts(tp=right.tn, fp=right.fn, fn=right.fp, tn=right.tp)
    )
    yield Slip("wrong_class", _WRONG_CLASS, counts(test.turned_round()))
    yield Slip("wrong_class", _WRONG_CLASS, counts(replace(test, truth=~test.truth)))
    yield Slip(
        "wrong_score",
        "That uses the score of the other class. Flag by the score of your positive class.",
        counts(replace(test, scores=test.others)),
    )
    yield Slip(
        "measured_on_all_rows",
        "That counts both tables. Measure on `test` alone.",
        counts(job.choosing.joined(test)),
    )


@dataclass(frozen=True)
class Basis:
    """What an answer follows from: the learner's own choice, and the counts that go with it."""

    job: Job
    at: Operating
    counts: Counts

    def wanted(self, variable: str, measure: Callable[[Counts], float], *slips: Slip) -> Wanted:
        on_choosing = measure(self.job.choosing.counts(self.at.model, self.at.threshold))
        slip = Slip("measured_on_choosing", _ON_CHOOSING, on_choosing)
        return Wanted(variable, float(measure(self.counts)), [*slips, slip])

    def rate(self, variable: str, name: str) -> Wanted:
        slips = [
            Slip(
                f"{other}_for_{name}",
                f"That is the {spoken(other)}: {RATES[other]}. You need the {spoken(name)}: {RATES[name]}.",
                getattr(self.counts, other),
            )
            for other in RATES
            if other != name
        ]
        return self.wanted(variable, lambda counts: getattr(counts, name), *slips)


def spoken(rate: str) -> str:
    return rate.replace("_", " ").replace("f1", "F1")


def rates(basis: Basis) -> list[Wanted]:
    names = {"precision": "precision", "recall": "recall", "rate": basis.job.rate}
    return [basis.rate(variable, name) for variable, name in names.items()]


def baseline(basis: Basis) -> list[Wanted]:
    def larger(counts: Counts) -> float:
        return float(max(counts.prevalence, 1 - counts.prevalence))

    rarer = Slip(
        "rarer_class",
        "That is for always predicting the less common class.",
        1 - larger(basis.counts),
    )
    coin = Slip("coin_toss", "That is for tossing a coin. The commoner class does better.", 0.5)
    return [basis.rate("accuracy", "accuracy"), basis.wanted("baseline", larger, rarer, coin)]


def ranking(basis: Basis) -> list[Wanted]:
    test, choosing = basis.job.test, basis.job.choosing
    auc = Ranking(test.truth, test.scores[""]).auc()
    decisions = "That is the AUC of yes-or-no decisions. Give it the scores, with no threshold."
    ties = np.mean(test.scores[""][test.truth, None] == test.scores[""][~test.truth]) / 2
    slips = [
        Slip("tie_as_loss", "That gives a tie nothing. A tie counts as half.", auc - ties),
        Slip("tie_as_win", "That counts a tie as a win. A tie counts as half.", auc + ties),
        Slip("auc_of_labels", decisions, basis.counts.balanced_accuracy),
        Slip("wrong_score", "That sets your class against the score of the other.", 1 - auc),
        Slip(
            "measured_on_choosing", _ON_CHOOSING, Ranking(choosing.truth, choosing.scores[""]).auc()
        ),
    ]
    working = "It is the AUC of the scores in `test`."
    return [Wanted("chance", auc, slips, working=working)]


def average_precisions(basis: Basis) -> list[Wanted]:
    def one(model: str) -> Wanted:
        rows = basis.job.choosing
        right, on_test, other = (
            average_precision(each.truth, each.scores[model])
            for each in (rows, basis.job.test, rows.turned_round())
        )
        auc = Ranking(rows.truth, rows.scores[model]).auc()
        slips = [
            Slip("auc_for_average_precision", "That is the area under the ROC curve.", auc),
            Slip(
                "compared_on_test",
                "That is on `test`, which must stay unseen while you choose.",
                on_test,
            ),
            Slip("wrong_class", _WRONG_CLASS, other),
        ]
        return Wanted(f"average_precision_{model}", right, slips)

    return [one("a"), one("b")]


def promise(basis: Basis) -> list[Wanted]:
    c = basis.counts
    hits, misses = {
        "precision": (c.tp, c.fp),
        "recall": (c.tp, c.fn),
        "specificity": (c.tn, c.fp),
        "accuracy": (c.tp + c.tn, c.fp + c.fn),
    }[basis.job.rate]
    hits, cases, total = int(hits), int(hits + misses), int(c.total)
    found = share_interval(hits, cases)
    slips = [
        Slip("no_interval", "That is the rate itself, with nothing allowed for luck.", found.value),
        Slip("high_end", "That is the high end. A safe promise is the low one.", found.high),
    ]
    if cases < total and cases:
        text = "That interval rests on all the rows. Count only those that the rate is a share of."
        slips.append(
            Slip("over_all_cases", text, share_interval(round(found.value * total), total).low)
        )
    return [Wanted("promise", found.low, slips, also=(wilson_interval(hits, cases).low,))]


def cost(basis: Basis) -> list[Wanted]:
    a, b, c = basis.job.aim.fp_cost, basis.job.aim.fn_cost, basis.counts

    def each(counts: Counts, fp_cost: float = a, fn_cost: float = b) -> float:
        return float(counts.cost(fp_cost=fp_cost, fn_cost=fn_cost) / counts.total)

    slips = [
        Slip("costs_swapped", "The two prices have changed places.", each(c, b, a)),
        Slip(
            "over_errors",
            "That is for each error. Divide by all the payments.",
            each(c) * c.total / max(1, c.fp + c.fn),
        ),
        Slip(
            "wrong_unit",
            "That is the total. Divide it by the number of payments.",
            each(c) * c.total,
        ),
    ]
    return [replace(basis.wanted("cost", each, *slips), tolerance=0.005)]


def in_use(basis: Basis) -> list[Wanted]:
    c, share = basis.counts, basis.job.prevalence

    def precision(recall: float, false_positive_rate: float, share: float = share) -> float:
        flagged = share * recall + (1 - share) * false_positive_rate
        return share * recall / flagged if flagged else np.nan

    recall, rate = float(c.recall), float(c.false_positive_rate)
    slips = [
        Slip(
            "prevalence_ignored",
            "That is the precision on `test`, where positives are commoner.",
            c.precision,
        ),
        Slip(
            "recall_for_precision",
            "That is the recall, which does not change with the mix.",
            recall,
        ),
        Slip(
            "specificity_for_fpr",
            "That takes the specificity as the share of negatives that are flagged. Use 1 minus it.",
            precision(recall, 1 - rate),
        ),
        Slip(
            "wrong_class",
            "That takes the share in use as the negatives'.",
            precision(recall, rate, 1 - share),
        ),
    ]
    caught, alarms = 10_000 * share * recall, 10_000 * (1 - share) * rate
    slips += [
        Slip(
            "fpr_of_all_cases",
            "That applies the false positive rate to all the cases. Apply it to the negatives alone.",
            precision(recall, rate / (1 - share)),
        ),
        Slip(
            "fpr_over_all_cases",
            "That divides the false alarms by all of `test`. The rate is a share of its negatives.",
            precision(recall, c.fp / c.total),
        ),
        Slip(
            "catches_over_alarms",
            "That divides the catches by the false alarms. Divide by all the flags.",
            caught / alarms if alarms else np.nan,
        ),
        Slip(
            "precision_scaled",
            "That shrinks the precision in step with the positives. Count the catches and the false alarms.",
            c.precision * share / c.prevalence,
        ),
    ]
    rounded = precision(round(recall, 3), round(rate, 3))
    working = (
        f"Of 10,000 cases, {10_000 * share:,.0f} are positive, and your recall catches {caught:,.0f}. Your false "
        f"positive rate flags {alarms:,.0f} of the others. Precision is the catches over all the flags."
    )
    return [
        Wanted("precision_in_use", precision(recall, rate), slips, also=(rounded,), working=working)
    ]


def repair(basis: Basis) -> list[Wanted]:
    colleague = basis.job.colleagues
    texts = {
        "not_repaired": f"That is your colleague's own number. {colleague.flaw.evidence}",
        "measured_on_validation": "That is on the validation rows. Report on the test rows.",
        "measured_on_all_rows": "That is on all of `trial`. Report on the test rows alone.",
    }
    slips = [Slip(name, texts[name], gives) for name, gives in colleague.wrong_repairs.items()]
    return [Wanted("repaired", colleague.repaired, slips)]


Numbers = Callable[[Basis], list[Wanted]]
# The questions that ask for numbers. Both homeworks also have threshold, counts and diagnosis.
NUMBERS: dict[str, dict[str, Numbers]] = {
    "part_one": {
        "rates": rates,
        "baseline": baseline,
        "ranking": ranking,
        "in_use": in_use,
        "repair": repair,
    },
    "fraud_detectors": {
        "ranking": average_precisions,
        "promise": promise,
        "cost": cost,
        "in_use": in_use,
        "repair": repair,
    },
}
