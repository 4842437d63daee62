"""The verdicts on tasks that judge a model's probabilities: AUC and the Brier score."""

from typing import Any

import numpy as np

from ...data.spam import load_spam
from ...metrics.curves import roc_auc
from ...metrics.inputs import Array
from .counting import GOOD_AS_POSITIVE
from .estimators import Model, find, pieces, require_classifier
from .folds import Splits, expect_mean_auc, fold_scores, luck_of, mean_of_folds, read_folds
from .parts import Table, loans, read_split
from .results import Results, Run, run_model
from .task import Mistake
from .values import agrees, number

WRONG_COLUMN = (
    "That is what the wrong column of `predict_proba` gives. The model's `classes_` shows the "
    'order of the columns: you need the one for bad loans, and "bad" comes before "good".'
)
LABELS = "That is what the labels from `predict` give. Use the probabilities from `predict_proba`."


def _auc(results: Results) -> float:
    return roc_auc(results.truth, results.risk)


def roc(loan_model: Model, train: Table, test: Table, loan_auc: Any, loan_recall: Any) -> str:
    parts = read_split(loans(), train=train, test=test)
    run = run_model(loan_model, "loan_model", parts, needs_risk=True)
    results, counts = run.test, run.test.counts_at(0.1)
    mistakes = {
        f"{WRONG_COLUMN} Or was good the positive class? Give the truth as "
        '`test["outcome"] == "bad"`.': 1 - _auc(results),
        LABELS: results.counts.balanced_accuracy,
        "That is the AUC of yes-or-no decisions at 0.1. Use the probabilities themselves, "
        "with no threshold.": counts.balanced_accuracy,
        "That is the accuracy, not the AUC.": results.counts.accuracy,
    }
    advice = "Give `roc_auc_score` which test loans are bad, and each one's probability of that."
    auc = run.expect("loan_auc", loan_auc, _auc, mistakes, advice)

    strictly_above = results.counts_at(np.nextafter(0.1, 1))
    if agrees(number(loan_recall, "loan_recall"), strictly_above.recall):
        counts = strictly_above
    else:
        mistakes = {
            WRONG_COLUMN: results.wrong_column.counts_at(0.1).recall,
            GOOD_AS_POSITIVE: counts.specificity,
            "That is the recall of `predict`, whose threshold is 0.5. Use 0.1.": results.counts.recall,
            "That is the recall at a threshold of 0.01. Use 0.1.": results.counts_at(0.01).recall,
            "That is the precision. Use `recall_score`, with the truth first.": counts.precision,
            "That is the share of bad loans below the threshold. Flag those at or above it.": 1
            - counts.recall,
        }
        advice = "Of the bad test loans, what share have a probability of 0.1 or more?"
        run.expect("loan_recall", loan_recall, lambda r: r.counts_at(0.1).recall, mistakes, advice)
    return (
        f"Your model's AUC is {auc:.3f}: it gives a bad loan more risk than a good loan in "
        f"{auc:.0%} of such pairs, with a tie as half. At a threshold of 0.1 it catches "
        f"{counts.recall:.0%} of the bad loans, and wrongly flags {counts.false_positive_rate:.0%} "
        "of the good ones."
    )


def _brier(results: Results) -> float:
    return float(np.mean((results.risk - results.truth) ** 2))


def _expect_brier(run: Run, name: str, value: Any, other: Run) -> float:
    mistakes = {
        f"{WRONG_COLUMN} Or was good the positive class?": _brier(run.test.wrong_column),
        LABELS: 1 - run.test.counts.accuracy,
        "That is the Brier score of your other model.": _brier(other.test),
    }
    advice = "Give `brier_score_loss` which test loans are bad, and each one's probability of that."
    return run.expect(name, value, _brier, mistakes, advice)


def _is_weighted(model: Model) -> bool:
    return any(getattr(piece, "class_weight", None) for piece in pieces(model))


def calibration(
    weighted_model: Model,
    repaired_model: Model,
    train: Table,
    test: Table,
    weighted_brier: Any,
    repaired_brier: Any,
) -> str:
    parts = read_split(loans(), train=train, test=test)
    weighted = run_model(weighted_model, "weighted_model", parts, needs_risk=True)
    repaired = run_model(repaired_model, "repaired_model", parts, needs_risk=True)
    if find(weighted_model, "CalibratedClassifierCV") is not None:
        raise Mistake("`weighted_model` is already calibrated. Give the model before its repair.")
    by_sample_weight = weighted.train.risk.mean() > 3 * weighted.train.truth.mean()
    if not _is_weighted(weighted_model) and not by_sample_weight:
        raise Mistake('`weighted_model` has no weights. Give it `class_weight="balanced"`.')
    if find(repaired_model, "CalibratedClassifierCV") is None:
        raise Mistake("`repaired_model` must be `CalibratedClassifierCV(weighted_model)`, fitted.")
    if _is_weighted(weighted_model) and not _is_weighted(repaired_model):
        raise Mistake("The model inside `repaired_model` has no weights. Repair `weighted_model`.")
    before = _expect_brier(weighted, "weighted_brier", weighted_brier, repaired)
    after = _expect_brier(repaired, "repaired_brier", repaired_brier, weighted)
    aucs = _auc(weighted.test), _auc(repaired.test)
    change = "almost the same" if abs(aucs[0] - aucs[1]) < 0.01 else "not the same"
    return (
        f"{weighted.test.truth.mean():.1%} of the test loans are bad. On average, the weighted "
        f"model says {weighted.test.risk.mean():.1%} and the repaired model says "
        f"{repaired.test.risk.mean():.1%}. Their Brier scores are {before:.3f} and {after:.3f}, and "
        f"lower is better. Their AUCs are {change}: {aucs[0]:.3f} and {aucs[1]:.3f}."
    )


def _splits(folds: Any, truth: Array) -> Splits:
    example = "`StratifiedKFold(n_splits=5, shuffle=True, random_state=0)`"
    return read_folds(
        folds, truth, f"`loan_folds` must be what you give as `cv=`, such as {example}."
    )


def _unshuffled(model: Model, table: Table, truth: Array, folds: int) -> dict[str, float]:
    """What a number as `cv=` gives: the default of 5, or as many folds as the learner made."""
    return {
        f"That is what `cv={count}` gives: {count} folds with no shuffle, which are not those of "
        "`loan_folds`. Give `cv=loan_folds` both times.": fold_scores(
            model, table, truth, _splits(count, truth)
        )["auc"].mean()
        for count in sorted({5, min(folds, 10)})
    }


def comparison(loan_model: Model, loan_folds: Any, model_auc: Any, rate_auc: Any) -> str:
    require_classifier(loan_model, "loan_model")
    ours, theirs = mean_of_folds(model_auc, "model_auc"), mean_of_folds(rate_auc, "rate_auc")
    table, truth = loans().table.drop(columns="outcome"), loans().truth
    splits = _splits(loan_folds, truth)
    repeated = all(map(np.array_equal, splits[0], _splits(loan_folds, truth)[0]))
    if not repeated or hasattr(getattr(loan_folds, "random_state", None), "randint"):
        raise Mistake(
            "`loan_folds` shuffles anew each time that it is used, so your two results come from "
            "different folds. Give it a whole number as a seed, such as `random_state=0`."
        )
    good = np.flatnonzero(~truth)
    first_fold = np.intersect1d(splits[0][1], good)
    if np.array_equal(first_fold, good[: len(first_fold)]):
        raise Mistake(
            "Your folds follow the order of the file, and one end of a file may be unlike the "
            "other. Shuffle them: `StratifiedKFold(5, shuffle=True, random_state=0)`."
        )
    if 0.99 < ours <= 1:
        raise Mistake(f"`model_auc` is {ours:.4g}: too good. Is the outcome among the features?")

    # A model that is already fitted shows which features the learner chose.
    chosen = [c for c in getattr(loan_model, "feature_names_in_", []) if c in table]
    full = fold_scores(loan_model, table, truth, splits)
    if len(chosen) > 1 and chosen != list(table) and not agrees(ours, full["auc"].mean()):
        full = fold_scores(loan_model, table[chosen], truth, splits)
    # The rate is itself a score. A logistic regression on it alone ranks the loans in the same way.
    rates = table["interest_rate"].to_numpy()
    plain = np.array([roc_auc(truth[rows], rates[rows]) for _, rows in splits])
    rate = {"auc": plain, "accuracy": np.array([1 - truth.mean()]), "labels": np.array([0.5])}
    takes_any_columns = find(loan_model, "ColumnTransformer") is None
    if takes_any_columns and not agrees(theirs, plain.mean()):
        rate = fold_scores(loan_model, table[["interest_rate"]], truth, splits)

    luck = luck_of(loan_model)
    advice = (
        "Cross-validate on all the loans, in the order of the file, with {}, `cv=loan_folds` and "
        '`scoring="roc_auc"`.'
    )
    others = {"That is the AUC of the interest rate alone, not of all the features.": plain.mean()}
    if 0.85 < ours < 1 and abs(ours - full["accuracy"].mean()) > 0.002 and not chosen:
        spam = load_spam()
        on_spam = fold_scores(loan_model, spam.X, spam.y, _splits(loan_folds, spam.y))["auc"]
        others["That is the AUC on the spam. This task is about the loans."] = on_spam.mean()
    if not luck and not agrees(ours, full["auc"].mean()):
        others |= _unshuffled(loan_model, table, truth, len(splits))
    expect_mean_auc(
        "model_auc", ours, full, luck, others, advice.format("every column but `outcome`")
    )
    others = {
        "That is the AUC of all the features. Use the interest rate alone.": full["auc"].mean(),
        "That is the AUC on all the loans at once. Use the folds of `loan_folds`, so that the "
        "two results can be compared.": roc_auc(truth, rates),
    }
    if takes_any_columns and not luck and not agrees(theirs, rate["auc"].mean()):
        others |= _unshuffled(loan_model, table[["interest_rate"]], truth, len(splits))
    expect_mean_auc("rate_auc", theirs, rate, luck, others, advice.format("only `interest_rate`"))
    return (
        f"With all the features, the mean AUC is {ours:.3f}. With the interest rate alone, it is "
        f"{theirs:.3f}: a difference of {abs(ours - theirs):.3f}. From fold to fold, your model's "
        f"AUC runs from about {full['auc'].min():.2f} to {full['auc'].max():.2f}."
    )
