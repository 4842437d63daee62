"""How often each 95% interval covers the truth: the tables of docs/intervals.md.

    python tools/interval_coverage.py

Negatives score as a standard normal, positives the same plus 2, and the threshold is 1. Model B adds
noise of the same spread to those scores. A false positive costs 1, and a false negative 10.
"""

import math
from collections import defaultdict
from statistics import NormalDist

import numpy as np

import course_utils as cu
from course_utils.metrics.comparisons import Comparison

SEPARATION, THRESHOLD, TRIALS = 2, 1, 4000
TABLES = [
    ["Wilson, recall", "Wilson, precision", "Wilson, accuracy", "DeLong, AUC", "Bootstrap, F1"],
    ["Bootstrap, cost", "Difference in accuracy", "Difference in AUC"],
]


def _expected(prevalence: float, spread: float) -> tuple[cu.Counts, float]:
    """The true share of each outcome, and the true AUC, of scores with this spread."""
    noise = NormalDist(sigma=spread)
    recall, fpr = noise.cdf(SEPARATION - THRESHOLD), noise.cdf(-THRESHOLD)
    balanced = cu.Counts(tp=recall / 2, fn=(1 - recall) / 2, fp=fpr / 2, tn=(1 - fpr) / 2)
    return balanced.at_prevalence(prevalence), noise.cdf(SEPARATION / math.sqrt(2))


def _cost(counts: cu.Counts) -> float:
    return float(counts.cost(fp_cost=1, fn_cost=10))


def simulate(cases: int, prevalence: float, trials: int) -> dict[str, list[tuple[bool, bool]]]:
    """For each kind of interval, and each trial that gave one: did it cover, and had it a note?"""
    random, for_b = np.random.RandomState(cases), np.random.RandomState(cases + 1)
    truth, true_auc = _expected(prevalence, spread=1)
    truth_b, true_auc_b = _expected(prevalence, spread=math.sqrt(2))
    outcomes = defaultdict(list)
    for _ in range(trials):
        y = random.rand(cases) < prevalence
        scores = random.randn(cases) + SEPARATION * y
        flagged = scores >= THRESHOLD
        scores_b = scores + for_b.randn(cases)
        c = cu.confusion_counts(y, flagged)
        found: dict[str, tuple[cu.Interval | Comparison, float]] = {
            "Wilson, accuracy": (cu.wilson_interval(c.tp + c.tn, cases), truth.accuracy),
            "Wilson, precision": (cu.wilson_interval(c.tp, c.tp + c.fp), truth.precision),
            "Wilson, recall": (cu.wilson_interval(c.tp, c.tp + c.fn), truth.recall),
            "Bootstrap, F1": (
                cu.bootstrap_interval(y, flagged, "f1", random_state=random),
                truth.f1,
            ),
            "Bootstrap, cost": (
                cu.bootstrap_interval(y, flagged, _cost, random_state=for_b),
                cases * _cost(truth),
            ),
            "Difference in accuracy": (
                cu.mcnemar(y, flagged, scores_b >= THRESHOLD),
                truth.accuracy - truth_b.accuracy,
            ),
        }
        if y.any():
            found["DeLong, AUC"] = (cu.auc_interval(y, scores), true_auc)
            found["Difference in AUC"] = (
                cu.compare_auc(y, scores, scores_b),
                true_auc - true_auc_b,
            )
        for name, (interval, value) in found.items():
            if not math.isnan(interval.low):
                outcomes[name].append(
                    (interval.low <= value <= interval.high, bool(interval.notes))
                )
    return outcomes


def _cell(outcomes: list[tuple[bool, bool]]) -> str:
    covered, noted = np.array(outcomes).T
    return f"{100 * covered.mean():.1f} ({100 * (1 - np.sum(~noted) / TRIALS):.0f})"


def main() -> None:
    rows = {(p, n): simulate(n, p, TRIALS) for p in (0.02, 0.4) for n in (50, 200, 1000, 5000)}
    for names in TABLES:
        print("| Positives | Cases |", " | ".join(names), "|\n|" + "--:|" * (len(names) + 2))
        for (prevalence, cases), outcomes in rows.items():
            cells = " | ".join(_cell(outcomes[name]) for name in names)
            print(f"| {prevalence:.0%} | {cases:,} | {cells} |")
        print()


if __name__ == "__main__":
    main()
