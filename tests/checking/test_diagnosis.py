"""What a wrong answer is told."""

from textwrap import indent

import numpy as np
import pytest

import course_utils as cu
from course_utils.lessons import EXERCISES
from tests.cells import run

CELLS = "for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)]"
FP_FN_TN = "np.sum(y_true < y_pred), np.sum(y_true > y_pred), np.sum(y_true + y_pred == 0)"


def told(name, body):
    if "return" not in body:
        body = f"return {body}"
    scope = {"np": np, "cu": cu, "y_test": np.array([0, 1, 1]), "HALF": 0.5}
    run(f"def f({', '.join(EXERCISES[name].names)}):\n{indent(body, '    ')}", scope)
    feedback = cu.check(name, scope["f"])
    assert feedback.status in ("wrong", "crashed")
    assert feedback.message.endswith(f'Stuck? Open a hint below, or run `cu.hint("{name}")`.')
    return feedback.message


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("count_at_least", "np.sum(values >= 3)", "ignores what it is given as `cutoff`"),
        ("count_at_least", "cutoff = 3\nreturn np.sum(values >= cutoff)", "given as `cutoff`"),
        ("count_at_least", "np.mean(values >= cutoff)", "a share or a mean"),
        ("count_at_least", "values >= cutoff", "Add them up"),
        ("count_at_least", "len(values)", "number of all the cases"),
        ("count_at_least", "len(np.where(values >= cutoff))", "its `len` is 1"),
        ("count_at_least", "(values >= cutoff).sum", "Call it with round brackets"),
        ("count_at_least", "for v in values:\n    return v >= cutoff", "first round"),
        ("count_at_least", "for v in values:\n    if v >= cutoff: return 1", "inside the loop"),
        ("count_at_least", "np.sum(values >= cutoff) + 1", "always too high by 1"),
        ("count_at_least", "np.sum(values >= cutoff),", "look for a comma"),
        (
            "count_at_least",
            "n = 0\nfor v in values:\n    if v >= cutoff: n =+ 1\nreturn n",
            "`n += ...`",
        ),
        (
            "accuracy",
            "n = 0\nfor i in y_true:\n    n += y_true[i] == y_pred[i]\nreturn n / len(y_true)",
            "as positions",
        ),
        ("accuracy", "np.sum(y_true == y_pred) / len(y_test)", "`y_test` from outside itself"),
        ("accuracy", "np.mean(y_test == y_pred)", "`y_test` from outside itself"),
        ("accuracy", "len(y_true == y_pred) / len(y_true)", "`False` ones too"),
        ("accuracy", "np.sum(y_true == y_pred)", "Divide it by the number of cases"),
        ("accuracy", "np.sum(y_true == y_pred) / 5", "always divides by 5"),
        ("accuracy", "round(100 * np.mean(y_true == y_pred), 1)", "percentage"),
        ("accuracy", "round(np.mean(y_true != y_pred), 2)", "error rate"),
        ("accuracy", "str(np.mean(y_true == y_pred))", "That is text"),
        ("count_outcomes", f"np.any(y_true & y_pred), {FP_FN_TN}", "Wrong: `tp`. That is `True`"),
        ("count_outcomes", f"np.sum(y_true), {FP_FN_TN}", "You have `fp`, `fn` and `tn` right"),
        ("count_outcomes", f"np.sum(y_true < y_pred), {FP_FN_TN}", "what `fp` should be"),
        ("count_outcomes", FP_FN_TN, "Return 4 values"),
        ("count_outcomes", f"[len((y_true == a) & (y_pred == b)) {CELLS}]", "`False` ones too"),
        ("count_outcomes", f"[(y_true == a) & (y_pred == b) {CELLS}]", "Add them up"),
        ("count_outcomes", "np.sum(y_true == 1 & y_pred == 1)", "in round brackets: `(a == 1)"),
        ("precision_from_counts", "tp // (tp + fp)", "`//` rounds down"),
        ("precision_from_counts", "100 * tp / (tp + fp)", "That is a percentage"),
        ("precision_from_counts", "tp / tp + fp", "round brackets missing"),
        ("precision_from_counts", "fp / (tp + fp)", "opposite share"),
        ("precision_from_counts", "(tp + fp) / tp", "upside down"),
        ("precision_from_counts", "tp", "a count, where a share"),
        ("precision_from_counts", "tp / (tp + tn)", "`tn` in the place of `fp`"),
        ("precision_from_counts", "tp / (tp + fn) if tp + fn else 0", "That is recall"),
        ("precision_from_counts", "100 * tp / (tp + fn)", "also a percentage"),
        (
            "total_cost",
            "c = cu.counts_at(y_true, scores, threshold)\nreturn fp_cost * c.tp + fn_cost * c.fn",
            "charges for the catches",
        ),
        ("brier", "(probabilities - y_true) ** 2", "One number was wanted, not one for each case"),
        ("accuracy", "np.mean(0 <= y_true <= y_pred)", "`(a <= b) & (b <= c)`"),
        ("group_fpr", "np.mean(y_pred[y_true == 0 & in_group])", "in round brackets: `(a == 1)"),
        ("group_fpr", "np.mean(y_pred[in_group & y_true == 0])", "in round brackets: `(a == 1)"),
        ("worst_case_recall", "tp / (tp + fn) + left_out", "round brackets missing"),
    ],
)
def test_the_mistake_is_named(name, body, words):
    assert words in told(name, body)


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("precision_from_counts", "tp // (tp + fp)", "Use its arguments"),
        ("precision_from_counts", "int(tp / (tp + fp))", "//"),
        ("precision_from_counts", "tp / (tp + fp + 1)", "ignores"),
        ("count_at_least", "values.size + 0 * cutoff", "`len`"),
        ("count_at_least", "for v in values:\n    cutoff += v\nif cutoff > 99: return 1", "loop"),
        ("count_at_least", "n = 0\nfor v in values:\n    n += v < cutoff\nreturn n", "replaces"),
        (
            "accuracy",
            "n = 0\nfor i in range(len(y_true)):\n    n += y_true[i] > y_pred[i]\nreturn n",
            "as positions",
        ),
        ("count_at_least", "np.sum(~(values <= cutoff))", "`>`"),
        ("accuracy", "np.sum(y_true > y_pred) / len(y_true == y_pred)", "`len`"),
        ("accuracy", "np.mean(y_pred == (y_true & y_pred))", "brackets"),
        ("accuracy", "HALF * np.mean(y_true == y_pred)", "outside"),
        ("accuracy", "for a in y_true:\n    y_pred = y_pred + a\nreturn y_pred[0]", "loop"),
        ("accuracy", "np.mean([y_pred[i] > y_true[i] for i in range(2)])", "ignores"),
    ],
)
def test_a_mistake_that_was_not_made_is_not_named(name, body, words):
    assert words not in told(name, body)


def test_an_unknown_mistake_is_described_with_something_to_reconsider():
    message = told("precision_from_counts", "tp / (tp + fp + 1)")
    assert "it is too low" in message
    assert EXERCISES["precision_from_counts"].reconsider in message


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("emails_needed", 3000, "`3000` is too low.\nThe 400 spam"),
        ("after_a_positive_test", 7.5, "the percentage"),
        ("after_a_positive_test", 80 / 80 + 990, "without its round brackets"),
        ("after_a_positive_test", "7.5%", "is text"),
        ("four_tosses", 0.1, "If you rounded it"),
        ("emails_needed", (20, 0), "a comma separates"),
        ("four_tosses", 0.06, "too low. That is the chance that A wins all four"),
        ("four_tosses", 6.25, "A wins all four"),
        ("four_tosses", 0.875, "opposite share"),
        ("four_tosses", 8, "upside down"),
        # 5 is the fraction upside down, and also 1 / 1 + 4, so neither is called the cause.
        ("threshold_from_costs", 5, "One of these is the likely reason"),
    ],
)
def test_a_wrong_number_is_explained(name, answer, words):
    assert words in cu.check(name, answer).message
