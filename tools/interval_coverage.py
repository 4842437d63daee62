"""How often each 95% interval covers the truth, and how often luck is called a finding.

    python tools/interval_coverage.py [TRIALS] [PART OF A SETTING'S NAME] [--each]

docs/intervals.md sums up its table. A negative scores as a standard normal, and a positive
`gap` higher. The threshold lies halfway. The second model is just as good, and the four groups are
served alike. A false alarm costs 1, and a miss 10.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, ndtr, softmax

import course_utils as cu
from course_utils.metrics.inputs import Array

PRICES: dict[str, Any] = {"fp_cost": 1, "fn_cost": 10}
IN_USE, POPULATION = 0.05, 2_000_000
Random = np.random.Generator
Outcome = dict[str, bool | None]  # whether each interval covered; None if it was withheld


@dataclass(frozen=True)
class TwoClasses:
    sources: int
    share: float
    gap: float = 2
    rows_each: int = 1
    alike: float = 0  # the correlation of one source's scores
    uneven: bool = False  # whether sources differ in size
    own_label: bool = False  # whether a source's rows all have one label
    drawn: str = ""  # a key of `chances`
    blanks: bool = False  # whether rows that were not drawn stay, with no label and no weight

    def chances(self, y: Array, scores: Array, random: Random) -> Array:
        kinds: dict[str, Any] = {
            "": 1,
            "flags": np.where(scores >= 0.5, 1, 0.02),
            "high": np.where(scores >= 0.8, 1, 0.05),
            "score": 0.01 + 0.2 * scores,
            "label": np.where(y, 1, 0.05),
            "few": 0.015,
            "varied": np.minimum(1, 0.2 * random.lognormal(0, 0.8, len(y))),
        }
        return np.broadcast_to(kinds[self.drawn], len(y))

    def draw(self, random: Random) -> dict[str, Any]:
        sizes = (
            random.geometric(1 / self.rows_each, self.sources) if self.uneven else self.rows_each
        )
        source = np.arange(self.sources).repeat(sizes)
        units = self.sources if self.own_label else len(source)
        y = np.zeros(units, bool)
        while min(y.sum(), (~y).sum()) < 3:
            y = random.random(units) < self.share
        y = y[source] if self.own_label else y

        def noise() -> Array:
            shared = random.normal(size=self.sources)[source]
            return np.asarray(
                self.alike**0.5 * shared + (1 - self.alike) ** 0.5 * random.normal(size=len(y))
            )

        common = noise()
        a, b = (expit(self.gap * (y - 0.5) + 0.5**0.5 * (common + noise())) for _ in range(2))
        chance = self.chances(y, a, random)
        kept = random.random(len(y)) < chance
        given = {"y_true": y, "y_score": a, "versus": b, "groups": source % 4}
        given |= {"clusters": source} if self.rows_each > 1 else {}
        if self.blanks:
            return given | {"y_true": np.where(kept, y, np.nan)}
        return {name: each[kept] for name, each in (given | {"weights": 1 / chance}).items()}

    def counts(self, threshold: float) -> cu.Counts:
        """The true share of each outcome, at a threshold on the scale of the noise."""
        recall, alarms = ndtr(self.gap / 2 - threshold), ndtr(-self.gap / 2 - threshold)
        half = cu.Counts(tp=recall / 2, fn=(1 - recall) / 2, fp=alarms / 2, tn=(1 - alarms) / 2)
        return half.at_prevalence(self.share)

    def truths(self) -> dict[str, float]:
        random, counts = np.random.default_rng(0), self.counts(0)
        y = np.arange(POPULATION) < self.share * POPULATION
        scores = expit(self.gap * (y - 0.5) + random.normal(size=len(y)))
        names = ["accuracy", "precision", "recall", "specificity", "f1", "balanced_accuracy"]
        return {name: getattr(counts, name) for name in names} | {
            "roc_auc": ndtr(self.gap / 2**0.5),
            "average_precision": cu.average_precision(y, scores),
            "brier_score": cu.brier_score(y, scores),
        }

    def trial(self, truths: dict[str, float], random: Random) -> Outcome:
        given, counts = self.draw(random), self.counts(0)
        try:
            found = cu.report(**given, **PRICES).to_dict()
        except ValueError:  # no label at all for some kind of answer
            return {"recall": None}
        outcome = {
            name: _covers(found["metrics"].get(name), truth) for name, truth in truths.items()
        }
        if found["cost"] is None:
            return outcome
        total = sum(found["counts"].values())
        if found["counts"]["tp"] + found["counts"]["fn"] == 0:
            return outcome
        outcome["true_share"] = _covers(found["true_share"], self.share)
        outcome["cost"] = _covers(found["cost"], total * counts.cost(**PRICES))
        outcome |= {f"gap in {name}": _covers(gap, 0) for name, gap in found["comparison"].items()}
        if best := found["cheapest"]:
            cut = np.inf if best["threshold"] is None else -np.log(1 / best["threshold"] - 1)
            outcome["cheapest"] = _covers(best["cost"], total * self.counts(cut).cost(**PRICES))
        outcome |= _false_alarms(found)
        if random.random() < 2 / 3:  # the rest takes as long again
            return outcome
        labelled = {"y_true": given["y_true"], "y_pred": given["y_score"] >= 0.5}
        extra = {name: given[name] for name in ("y_score", "weights", "clusters") if name in given}
        bare = cu.report(
            **labelled, **extra, versus=given["versus"] >= 0.5, prevalence=IN_USE
        ).to_dict()
        outcome["precision in use"] = _covers(
            bare["in_use"]["precision"], counts.at_prevalence(IN_USE).precision
        )
        outcome["second model, no costs"] = _false_alarms(bare)["second model"]
        for name in [] if self.drawn else ["f1", "recall", "mcc"]:
            ends = cu.bootstrap_interval(
                labelled["y_true"],
                labelled["y_pred"],
                name,
                clusters=given.get("clusters"),
                random_state=0,
            )
            outcome[f"bootstrap of {name}"] = _covers(vars(ends), getattr(counts, name))
        return outcome


@dataclass(frozen=True)
class ManyClasses:
    classes: int
    each: int
    gap: float
    balanced: bool = True
    rows_each: int = 1
    weighted: bool = False

    def draw(self, random: Random, each: int) -> dict[str, Any]:
        """Some classes are harder than others. A source's rows have one label, and scores that are alike."""
        y = np.arange(self.classes).repeat(each)
        y = y if self.balanced else random.integers(self.classes, size=len(y))
        source = np.arange(len(y)).repeat(self.rows_each)
        lift = (
            np.eye(self.classes, dtype=np.float32) * self.gap * np.linspace(0.7, 1.3, self.classes)
        )

        def scores() -> Array:
            shared, own = (
                random.standard_normal((n, self.classes), np.float32) for n in (len(y), len(source))
            )
            return np.asarray(lift[y[source]] + 0.8 * shared[source] + 0.6 * own)

        given = {"y_true": y[source], "y_score": softmax(2 * scores(), axis=1)}
        given |= {"versus": scores().argmax(axis=1), "clusters": source}
        given["groups"] = random.integers(4, size=len(y))[source]
        return given | ({"weights": random.lognormal(1, 0.8, len(source))} if self.weighted else {})

    def truths(self) -> dict[str, float]:
        same = ManyClasses(self.classes, self.each, self.gap)
        given = same.draw(np.random.default_rng(0), min(20_000, 30_000_000 // self.classes**2))
        found = cu.report(given["y_true"], y_score=given["y_score"]).to_dict()["metrics"]
        return {name: metric["value"] for name, metric in found.items()}

    def trial(self, truths: dict[str, float], random: Random) -> Outcome:
        given = self.draw(random, self.each)
        if (
            self.classes > 50 or len(set(given["y_true"])) < self.classes
        ):  # the scores take too long, or fit no class
            given["y_pred"] = given.pop("y_score").argmax(axis=1)
        found = cu.report(**given).to_dict()
        outcome = {
            name: _covers(found["metrics"].get(name), truth) for name, truth in truths.items()
        }
        outcome |= {f"gap in {name}": _covers(gap, 0) for name, gap in found["comparison"].items()}
        return outcome | _false_alarms(found)


SETTINGS: dict[str, TwoClasses | ManyClasses] = {
    "3 or so positives of 100": TwoClasses(100, 0.03),
    "the same, AUC 0.98": TwoClasses(100, 0.03, gap=3),
    "10 of 500": TwoClasses(500, 0.02),
    "20 of 50, AUC 0.76": TwoClasses(50, 0.4, gap=1),
    "40 of 1,000": TwoClasses(1000, 0.04),
    "40 of 100, AUC 0.98": TwoClasses(100, 0.4, gap=3),
    "400 of 1,000": TwoClasses(1000, 0.4),
    "10 clusters of 20": TwoClasses(10, 0.3, rows_each=20, alike=0.72),
    "10 clusters of uneven size": TwoClasses(10, 0.3, rows_each=20, alike=0.72, uneven=True),
    "10 clusters, each with one label": TwoClasses(
        10, 0.4, rows_each=20, alike=0.72, own_label=True
    ),
    "30 clusters of 50, little alike": TwoClasses(30, 0.1, rows_each=50, alike=0.1),
    "100 clusters of 20": TwoClasses(100, 0.3, rows_each=20, alike=0.72),
    "100 clusters, 5 or so positive": TwoClasses(
        100, 0.05, rows_each=10, alike=0.72, own_label=True
    ),
    "Weights: every flag, 2% of the rest": TwoClasses(10_000, 0.02, gap=3, drawn="flags"),
    "Weights: every positive, 5% of the rest": TwoClasses(5000, 0.01, drawn="label"),
    "Weights: lognormal": TwoClasses(1000, 0.1, drawn="varied"),
    "Weights and 20 clusters": TwoClasses(20, 0.3, rows_each=50, alike=0.5, drawn="varied"),
    "Labels: 300 of 20,000 at random": TwoClasses(20_000, 0.1, gap=2.5, drawn="few", blanks=True),
    "Labels: every flag, 2% of the rest": TwoClasses(
        10_000, 0.05, gap=3, drawn="flags", blanks=True
    ),
    "Labels: scores over 0.8, 5% of the rest": TwoClasses(5000, 0.1, drawn="high", blanks=True),
    "Labels: likelier as the score rises": TwoClasses(5000, 0.1, drawn="score", blanks=True),
    "300 classes of 5": ManyClasses(300, 5, gap=3.5),
    "40 classes of 2": ManyClasses(40, 2, gap=3),
    "30 classes of 6 or so": ManyClasses(30, 6, gap=2.5, balanced=False),
    "4 classes of 100": ManyClasses(4, 100, gap=2),
    "3 classes of 4 clusters": ManyClasses(3, 4, gap=2, rows_each=20),
    "10 classes of 20, weighted": ManyClasses(10, 20, gap=2.5, weighted=True),
}
ALARMS = ["group", "second model", "second model, no costs"]


def _covers(interval: dict[str, Any] | None, truth: float) -> bool | None:
    if not interval or interval["low"] is None or np.isnan(interval["low"]):
        return None
    return bool(interval["low"] - 1e-9 <= truth <= interval["high"] + 1e-9)


def _false_alarms(found: dict[str, Any]) -> Outcome:
    said = " ".join(finding["text"] for finding in found["findings"])
    return {"group": "is served badly" in said, "second model": "Beside the second" in said}


def simulate(name: str, trials: int) -> dict[str, tuple[float, int]]:
    """For each interval, how often it covered, and of how many. For ALARMS, how often one was raised."""
    setting, random, outcomes = (
        SETTINGS[name],
        np.random.default_rng(1),
        defaultdict[str, list[bool]](list),
    )
    truths = setting.truths()
    for _ in range(trials):
        for figure, covered in setting.trial(truths, random).items():
            outcomes[figure] += [] if covered is None else [covered]
    return {figure: (float(np.mean(each)), len(each)) for figure, each in outcomes.items() if each}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="?", type=int, default=1000)
    parser.add_argument("part", nargs="?", default="")
    parser.add_argument("--each", action="store_true", help="print every interval's coverage")
    asked = parser.parse_args()
    names = [name for name in SETTINGS if asked.part in name]
    print("| Test sets | Lowest coverage | Of | Median | A group is named | A model is preferred |")
    print("|---|--:|---|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for name, found in zip(
            names, pool.map(partial(simulate, trials=asked.trials), names), strict=True
        ):
            group, *second = (100 * found.pop(alarm, (0, 0))[0] for alarm in ALARMS)
            # An interval that is nearly always withheld is too rare to be measured.
            covered = {
                figure: 100 * share for figure, (share, n) in found.items() if n >= asked.trials / 5
            }
            lowest = min(covered, key=covered.__getitem__)
            print(
                f"| {name} | {covered[lowest]:.1f} | {lowest.replace('_', ' ')} | "
                f"{np.median(list(covered.values())):.1f} | {group:.1f} | {max(second):.1f} |",
                flush=True,
            )
            if asked.each:
                print(
                    "    ", ", ".join(f"{figure} {share:.0f}" for figure, share in covered.items())
                )


if __name__ == "__main__":
    main()
