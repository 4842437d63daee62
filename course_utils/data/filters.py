"""The spam filters that Part II judges, so that each lesson can run on its own."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from ..metrics.inputs import Array
from ..metrics.splitting import train_test_split
from .spam import load_spam


def _restrained_regression() -> LogisticRegression:
    """A strong penalty holds the weights near 0, and so the scores away from 0 and 1."""
    if "alpha" in LogisticRegression().get_params():  # scikit-learn 1.10 replaces C with 1 / C
        return LogisticRegression(alpha=1000)
    return LogisticRegression(C=0.001)


def make_filter(name: str = "logistic") -> Pipeline:
    """A new, untrained scikit-learn model: "logistic", "timid", "1-nn", "15-nn" or "bayes".

    >>> make_filter("15-nn")[-1]
    KNeighborsClassifier(n_neighbors=15)
    """
    steps = {
        "logistic": [StandardScaler(), LogisticRegression()],
        "timid": [FunctionTransformer(np.log1p), StandardScaler(), _restrained_regression()],
        "1-nn": [StandardScaler(), KNeighborsClassifier(n_neighbors=1)],
        "15-nn": [StandardScaler(), KNeighborsClassifier(n_neighbors=15)],
        "bayes": [StandardScaler(), GaussianNB()],
    }
    if not isinstance(name, str) or name not in steps:
        raise ValueError(f"There is no filter called {name!r}. Choose from {list(steps)}.")
    return make_pipeline(*steps[name])


@dataclass(frozen=True, eq=False, repr=False)
class FilterRun:
    """The test emails (`X`, `y_true`), and what a filter made of them (`y_score`, `y_pred`)."""

    X: Array
    y_true: Array
    y_score: Array
    y_pred: Array

    def __repr__(self) -> str:
        return f"A filter's run on {len(self.X):,} test emails: .X, .y_true, .y_score, .y_pred"


def run_filter(name: str = "logistic") -> FilterRun:
    """Train a filter on 70% of Spambase and run it on the rest, always with lesson 06's split.

    >>> run_filter("logistic")
    A filter's run on 1,381 test emails: .X, .y_true, .y_score, .y_pred
    """
    spam = load_spam()
    X_train, X_test, y_train, y_test = train_test_split(
        spam.X, spam.y, stratify=spam.y, random_state=0
    )
    scores = make_filter(name).fit(X_train, y_train).predict_proba(X_test)[:, 1]
    return FilterRun(X=X_test, y_true=y_test, y_score=scores, y_pred=(scores >= 0.5).astype(int))
