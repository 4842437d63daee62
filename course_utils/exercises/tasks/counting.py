"""The verdicts on tasks that count a model's right and wrong predictions."""

import math
from typing import Any

import numpy as np

from ...metrics.counts import Counts, tally
from ...metrics.inputs import Array
from .estimators import Model, find
from .parts import Table, digits, loans, read_split
from .results import ON_ALL, ON_TRAIN, Results, Run, run_model
from .task import Mistake
from .values import agrees, expect, name_any, number

SWAPPED = "That is what you get with truth and prediction swapped. The truth comes first."
GOOD_AS_POSITIVE = (
    "That is the result with good loans as the positive class. Make the bad loans positive: "
    'with text labels, give `pos_label="bad"`.'
)


def _expect_accuracy(run: Run, name: str, value: Any, others: dict[str, float]) -> float:
    counts = run.test.counts
    mistakes = {
        "That is the share of wrong predictions. Accuracy is the share of right ones.": 1
        - counts.accuracy,
        "That is the number of right predictions. Divide it by the number of loans.": counts.tp
        + counts.tn,
    }
    advice = "Compare the model's predictions for `test` with the outcomes in `test`."
    return run.expect(name, value, lambda r: r.counts.accuracy, mistakes | others, advice)


def accuracy(loan_model: Model, train: Table, test: Table, loan_accuracy: Any) -> str:
    run = run_model(loan_model, "loan_model", read_split(loans(), train=train, test=test))
    share = _expect_accuracy(run, "loan_accuracy", loan_accuracy, {})
    return f"Your model gets {share:.1%} of the {run.test.counts.total:,} test loans right."


def _is_matrix_of(counts: Counts, given: Array, *, labelled: bool) -> bool:
    """Either order of labels will do. `pd.crosstab` may mix them, and leaves out an empty column."""
    cells = np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])
    layouts = [cells, cells[::-1, ::-1]]
    if labelled:
        layouts += [cells[::-1], cells[:, ::-1]]
        layouts += [layout[:, layout.any(axis=0)] for layout in layouts]
    return any(np.array_equal(given, layout) for layout in layouts)


def _expect_matrix(run: Run, value: Any) -> None:
    labelled = hasattr(value, "columns")
    if labelled and len(value) == 3 and value.index[-1] == value.columns[-1]:
        value = value.iloc[:-1, :-1]  # the totals of `margins=True`
    try:
        given = np.asarray(getattr(value, "confusion_matrix", value), dtype=float)
    except (TypeError, ValueError):
        given = np.zeros(0)
    test = run.test
    if _is_matrix_of(test.counts, given, labelled=labelled):
        return
    if given.ndim != 2:
        raise Mistake("`loan_matrix` must be a table of four counts, in two rows and two columns.")
    if (given % 1).any() or given.sum() <= 2:
        raise Mistake("`loan_matrix` holds shares. Give the counts, with no `normalize=`.")
    mistakes = {
        ON_TRAIN: _is_matrix_of(run.train.counts, given, labelled=labelled),
        ON_ALL: _is_matrix_of(run.everything.counts, given, labelled=labelled),
        SWAPPED: _is_matrix_of(test.counts, given.T, labelled=labelled),
    }
    opening = f"`loan_matrix` counts {given.sum():,.0f} loans, but it is not the right matrix."
    name_any(opening, (text for text, fits in mistakes.items() if fits))
    raise Mistake(
        f"{opening} Its rows should hold the {test.truth.sum():,} bad and {(~test.truth).sum():,} "
        f"good loans of `test`, and its columns the predictions of `loan_model`.{run.doubt}"
    )


def matrix(loan_model: Model, train: Table, test: Table, loan_matrix: Any, bad_caught: Any) -> str:
    run = run_model(loan_model, "loan_model", read_split(loans(), train=train, test=test))
    _expect_matrix(run, loan_matrix)
    counts = run.test.counts
    mistakes = {
        "That counts the good loans predicted good. Which label comes first in your matrix?": counts.tn,
        "That counts the bad loans that the model missed.": counts.fn,
        "That counts the good loans that the model called bad.": counts.fp,
        "That counts all the bad loans, caught or not.": counts.tp + counts.fn,
        "That counts all the loans that the model called bad, rightly or not.": counts.tp
        + counts.fp,
        "That is a share of the bad loans. Give their number.": counts.recall,
    }
    advice = "Find the box whose row is really bad, and whose column is predicted bad."
    expect("bad_caught", bad_caught, counts.tp, mistakes, advice)
    return (
        f"Your model catches {counts.tp:,} of the {counts.tp + counts.fn:,} bad loans, and wrongly "
        f"flags {counts.fp:,} of the {counts.fp + counts.tn:,} good ones. "
        f"Its accuracy is {counts.accuracy:.1%}."
    )


def precision_recall(
    loan_model: Model,
    train: Table,
    test: Table,
    loan_precision: Any,
    loan_recall: Any,
    loan_f1: Any,
) -> str:
    run = run_model(loan_model, "loan_model", read_split(loans(), train=train, test=test))
    truth, predicted, counts = run.test.truth, run.test.predicted, run.test.counts
    of_good, swapped = tally(~truth, ~predicted), tally(predicted, truth)

    def expect_rate(rate: str, value: Any, formula: str) -> None:
        bad, good = getattr(counts, rate), getattr(of_good, rate)
        if math.isnan(bad) and number(value, f"loan_{rate}") == 0:
            return  # scikit-learn writes 0 for 0/0
        both, sizes = np.nan_to_num([bad, good]), [truth.sum(), (~truth).sum()]
        averaged = "That is {} average over both classes. Ask for the bad loans alone."
        mistakes = {
            GOOD_AS_POSITIVE: good,
            f"{SWAPPED} Or did you swap precision and recall?": getattr(swapped, rate),
            averaged.format("the macro"): both.mean(),
            averaged.format("the weighted"): np.average(both, weights=sizes),
            "That is the accuracy, which counts the good loans too.": counts.accuracy,
        }
        if rate == "f1":
            plain_mean = (
                "That is the plain mean of precision and recall. F1 is nearer the lower one."
            )
            mistakes[plain_mean] = np.nan_to_num([counts.precision, counts.recall]).mean()
        advice = f"It is {formula}, on `test`, with bad loans as the positive class."
        run.expect(f"loan_{rate}", value, lambda r: getattr(r.counts, rate), mistakes, advice)

    expect_rate("precision", loan_precision, "TP / (TP + FP)")
    expect_rate("recall", loan_recall, "TP / (TP + FN)")
    expect_rate("f1", loan_f1, "2 TP / (2 TP + FP + FN)")
    flagged = counts.tp + counts.fp
    precision = (
        f"Of the loans that it flags, {counts.tp:,} of {flagged:,} are bad: a precision of "
        f"{counts.precision:.3f}."
        if flagged
        else "It flags no loan, so its precision is 0/0: undefined, although scikit-learn prints 0."
    )
    return (
        f"Your model catches {counts.tp:,} of the {truth.sum():,} bad loans: a recall of "
        f"{counts.recall:.3f}. {precision} F1 is {counts.f1:.3f}."
    )


def baseline(
    dummy: Model,
    loan_model: Model,
    train: Table,
    test: Table,
    dummy_accuracy: Any,
    loan_accuracy: Any,
) -> str:
    parts = read_split(loans(), train=train, test=test)
    run, dummy_run = run_model(loan_model, "loan_model", parts), run_model(dummy, "dummy", parts)
    inner = find(dummy, "DummyClassifier")
    if inner is None or dummy_run.everything.predicted.any():
        raise Mistake(
            "`dummy` must always say the more common class, whatever the features are. "
            'Use `DummyClassifier(strategy="most_frequent")`.'
        )
    bad_share = inner.class_prior_.min()
    if not math.isclose(bad_share, run.train.truth.mean()):
        for rows, words in [(run.test, "the rows of `test`"), (run.everything, "all the rows")]:
            if math.isclose(bad_share, rows.truth.mean()):
                raise Mistake(
                    f"`dummy` was fitted on {words}. Like any model, it may learn from `train` alone."
                )
    ours, theirs = run.test.counts, dummy_run.test.counts
    of_model = {"That is the accuracy of `loan_model`, not of the dummy.": ours.accuracy}
    of_dummy = {"That is the accuracy of the dummy, not of `loan_model`.": theirs.accuracy}
    _expect_accuracy(dummy_run, "dummy_accuracy", dummy_accuracy, of_model)
    _expect_accuracy(run, "loan_accuracy", loan_accuracy, of_dummy)
    return (
        f"The dummy calls every loan good, and its accuracy is {theirs.accuracy:.2%}. Your model's is "
        f"{ours.accuracy:.2%}. Of the {ours.total:,} test loans, the dummy gets "
        f"{theirs.tn:,} right, and your model {ours.tp + ours.tn:,}."
    )


def _by_digit(results: Results, rate: str) -> Array:
    each = [tally(results.truth == digit, results.predicted == digit) for digit in range(10)]
    rates: Array = np.nan_to_num([getattr(counts, rate) for counts in each])
    return rates


def worst_class(
    digit_model: Model, digits_train: Table, digits_test: Table, worst_digit: Any, worst_recall: Any
) -> str:
    parts = read_split(digits(), digits_train=digits_train, digits_test=digits_test)
    if find(digit_model, "GaussianNB", "MultinomialNB", "BernoulliNB", "ComplementNB") is not None:
        raise Mistake("`digit_model` is naive Bayes, which the lesson used. Try another model.")
    run = run_model(digit_model, "digit_model", parts)
    if isinstance(worst_digit, str) and worst_digit.isdecimal():
        worst_digit = int(worst_digit)
    digit, given = number(worst_digit, "worst_digit"), number(worst_recall, "worst_recall")
    if digit not in range(10):
        raise Mistake(f"`worst_digit` is {digit:g}. Give the digit itself, from 0 to 9.")
    digit, recalls = int(digit), _by_digit(run.test, "recall")

    def is_lowest(rates: Array, sign: int = 1) -> bool:
        return rates[digit] == sign * np.min(sign * rates) and agrees(given, rates[digit])

    if given == digit == recalls.argmin() and not is_lowest(recalls):
        raise Mistake(
            f"`worst_digit` is right, but `worst_recall` is {digit} too. `.argmin()` gives the "
            "position of the lowest recall, and `.min()` gives the recall itself."
        )
    if not is_lowest(recalls):
        mistakes = {
            ON_TRAIN: is_lowest(_by_digit(run.train, "recall")),
            ON_ALL: is_lowest(_by_digit(run.everything, "recall")),
            "That is the lowest precision. For recall, put the truth first, and divide by the "
            "total of each row.": is_lowest(_by_digit(run.test, "precision")),
            "That is the lowest F1, not the lowest recall.": is_lowest(_by_digit(run.test, "f1")),
            "That is the highest recall. Look for the lowest.": is_lowest(recalls, sign=-1),
        }
        opening = f"You gave the digit {digit}, with {given:.4g}."
        name_any(opening, (text for text, fits in mistakes.items() if fits))
    if recalls[digit] > recalls.min():
        raise Mistake(
            f"`worst_digit` is {digit}, but another digit has a lower recall on `digits_test`. "
            f"`average=None` gives the recall of each digit. Find the position of the lowest.{run.doubt}"
        )
    mean = {"That is the mean of the ten recalls. Give the lowest one.": recalls.mean()}
    advice = f"Of the test images that really show {digit}, what share did the model get right?"
    expect("worst_recall", given, recalls[digit], mean, advice + run.doubt)
    images = np.count_nonzero(run.test.truth == digit)
    return (
        f"Your model recognises {round(recalls[digit] * images)} of the {images} test images of "
        f"{digit}: a recall of {recalls[digit]:.1%}. No digit has a lower one. Over all digits, "
        f"its accuracy is {np.mean(run.test.truth == run.test.predicted):.1%}."
    )
