"""Simulate the check of lesson 14: which claims does it pass?

    python tools/vowel_claims.py

The first draw has the ten speakers that learners get. The others take another ten of the fifteen,
to show that the rule was not fitted to one choice.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn import model_selection as selection
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from course_utils.exercises.tasks.vowels import SOUNDS, Evidence, recordings

MODELS = {
    "1-NN": KNeighborsClassifier(1),
    "15-NN": make_pipeline(StandardScaler(), KNeighborsClassifier(15)),
    "support vectors": make_pipeline(StandardScaler(), SVC()),
    "random forest": RandomForestClassifier(30, random_state=0),
    "tree": DecisionTreeClassifier(random_state=0),
    "logistic regression": make_pipeline(StandardScaler(), LogisticRegression()),
    "linear discriminant": LinearDiscriminantAnalysis(),
    "naive Bayes": GaussianNB(),
}
DRAWS, SEEDS = 6, 5


def claims(model: Any, known: pd.DataFrame, seeds: int) -> Iterator[tuple[str, float]]:
    """What each way of working would promise."""

    def score(folds: Any, grouped: bool = True) -> float:
        groups = known["speaker"] if grouped else None
        table, answers = known[SOUNDS], known["vowel"]
        return float(
            selection.cross_val_score(model, table, answers, groups=groups, cv=folds).mean()
        )

    yield "honest: each speaker left out in turn", (honest := score(selection.LeaveOneGroupOut()))
    yield "wrong: a third of the honest result", honest / 3
    for seed in range(seeds):
        for count in (3, 5):
            folds = selection.GroupKFold(count, shuffle=True, random_state=seed)
            yield f"honest: {count} folds by speaker", score(folds)
        for name, times in [("ten times", 10), ("once", 1)]:
            folds = selection.GroupShuffleSplit(times, test_size=3, random_state=seed)
            yield f"honest: 3 speakers held out, {name}", score(folds)
        folds = selection.StratifiedKFold(5, shuffle=True, random_state=seed)
        yield "wrong: shuffled folds", score(folds, grouped=False)
        folds = selection.StratifiedShuffleSplit(1, test_size=0.3, random_state=seed)
        yield "wrong: one shuffled split", score(folds, grouped=False)


def passes(evidence: Evidence, seeds: int) -> dict[str, list[bool]]:
    passed = defaultdict(list)
    for way, claim in claims(evidence.model, evidence.known, seeds):
        passed[way].append(not evidence.is_too_low(claim) and not evidence.is_too_high(claim))
    return passed


def main() -> None:
    everyone, rows = pd.concat(recordings(), ignore_index=True), []
    for draw in range(DRAWS):
        order = np.random.RandomState(draw).permutation(15) if draw else np.arange(15)
        given = everyone["speaker"].isin(order[:10] + 1)
        for name, model in MODELS.items():
            evidence = Evidence(model, SOUNDS, everyone[given], everyone[~given])
            for way, passed in passes(evidence, SEEDS).items():
                rows += [(draw, name, way, each) for each in passed]
    table = pd.DataFrame(rows, columns=["draw", "model", "way", "passed"])
    for title, part in [
        ("The learner's", table[table.draw == 0]),
        ("Other", table[table.draw > 0]),
    ]:
        print(f"{title} speakers\n{part.groupby('way').passed.agg(['sum', 'count'])}\n")
    print(table.pivot_table("passed", "way", "model").round(2).to_string())


if __name__ == "__main__":
    main()
