"""How the report's own methods behave where the truth is known: a table of docs/intervals.md.

    python tools/report_trials.py

Negatives score as a standard normal, and positives the same plus 2. A second model adds noise of the
same spread. A false positive costs 1, and a false negative 10.
"""

from statistics import NormalDist
from typing import Any

import numpy as np

import course_utils as cu

SEPARATION, THRESHOLD, GROUPS, TRIALS = 2, 1, 20, 1000
SIZES = [(30, 1000), (100, 5000), (400, 1000)]  # the positives to expect, and the cases


def _true_cost(threshold: float, positives: int, cases: int, spread: float = 1) -> float:
    noise = NormalDist(sigma=spread)
    missed, flagged = noise.cdf(threshold - SEPARATION), noise.cdf(-threshold)
    return 10 * positives * missed + (cases - positives) * flagged


def _covers(interval: dict[str, Any], truth: float) -> bool:
    return bool(interval["low"] <= truth <= interval["high"])


def _names_a_group(found: dict[str, Any]) -> bool:
    return any("served badly" in finding["text"] for finding in found["findings"])


def trial(random: np.random.RandomState, positives: int, cases: int) -> dict[str, float]:
    y = random.rand(cases) < positives / cases
    scores, groups = random.randn(cases) + SEPARATION * y, random.randint(GROUPS, size=cases)
    asked: dict[str, Any] = {"y_score": scores, "threshold": THRESHOLD, "groups": groups}
    found = cu.report(
        y, **asked, fp_cost=1, fn_cost=10, versus=scores + random.randn(cases)
    ).to_dict()
    cost, rival = (_true_cost(THRESHOLD, positives, cases, spread) for spread in (1, 2**0.5))
    chosen = found["cheapest"]["threshold"]
    of_chosen = _true_cost(chosen, positives, cases)
    unfair = cu.report(y, scores + (groups == 0) >= THRESHOLD, groups=groups).to_dict()
    return {
        "The cost's interval covers the truth": _covers(found["cost"], cost),
        "That of the difference in cost does": _covers(found["comparison"]["cost"], cost - rival),
        "That of the cheapest threshold's cost does": _covers(found["cheapest"]["cost"], of_chosen),
        "That threshold's estimated cost, as a share of its true cost": (
            found["cheapest"]["cost"]["value"] / of_chosen
        ),
        "The same, if it were measured on the rows that chose it": (
            cu.counts_at(y, scores, chosen).cost(fp_cost=1, fn_cost=10) / of_chosen
        ),
        f"One of {GROUPS} equal groups is named as served badly": _names_a_group(found),
        "A group with three times the false alarms is named": _names_a_group(unfair),
    }


def main() -> None:
    columns = []
    for positives, cases in SIZES:
        random = np.random.RandomState(positives)
        columns.append([trial(random, positives, cases) for _ in range(TRIALS)])
    print("| Positives, of all cases |", " | ".join(f"{p} of {n:,}" for p, n in SIZES), "|")
    print("|---|" + "--:|" * len(SIZES))
    for name in columns[0][0]:
        cells = (f"{np.mean([each[name] for each in column]):.1%}" for column in columns)
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
