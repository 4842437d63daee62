import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import course_utils as cu
from course_utils.checking.builds import Build
from course_utils.checking.choices import Choose
from course_utils.checking.functions import WriteFunction
from course_utils.checking.numbers import GiveNumber
from course_utils.lessons import EXERCISES, QUIZZES
from tests.cells import run


def every(kind):
    chosen = {name: each for name, each in EXERCISES.items() if isinstance(each, kind)}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


every_exercise = every(WriteFunction | GiveNumber | Choose | Build)


class Awkward:
    def _refuse(self, *args, **kwargs):
        raise RuntimeError

    __repr__ = __str__ = __eq__ = __array__ = __float__ = _refuse


@every_exercise
def test_the_solution_passes(exercise):
    names = {"np": np, "cu": cu}
    exec(cu.solution(exercise.id).code, names)
    assert cu.check(exercise.id, names.get("answer", names.get(exercise.id))).passed


@every(WriteFunction | GiveNumber)
def test_each_known_mistake_gets_its_own_name_and_message(exercise):
    assert len(exercise.mistakes) >= 2
    for slip in exercise.mistakes:
        feedback = cu.check(exercise.id, slip.gives)
        assert (feedback.status, feedback.mistake) == ("wrong", slip.name)
        assert [known for known in exercise.mistakes if known.text in feedback.message] == [slip]


@every(Choose)
def test_each_wrong_choice_gets_its_own_name_and_message(exercise):
    wrong = [choice for choice in exercise.choices if choice.fault]
    verdicts = [cu.check(exercise.id, choice.value) for choice in wrong]
    assert [verdict.detail for verdict in verdicts] == [choice.fault for choice in wrong]
    assert len({verdict.mistake for verdict in verdicts}) == len(exercise.choices) - 1


@every_exercise
def test_hints_come_one_at_a_time(exercise, monkeypatch):
    monkeypatch.setattr("course_utils.lessons._hints_given", dict.fromkeys(EXERCISES, 0))
    assert len(exercise.hints) in (2, 3)
    for asked in range(1, 5):
        shown = repr(cu.hint(exercise.id))
        assert [hint for hint in exercise.hints if hint in shown] == list(exercise.hints[:asked])


@every_exercise
def test_no_answer_makes_a_check_raise_and_no_nonsense_passes(exercise):
    values = [Awkward(), "x", [], {}, [[1], [2, 3]], np.nan, 10**400, 1j, np.eye(2), pd.NA, object]
    functions = [lambda *_, value=value: value for value in [*values, 0, 0.5, 1]]
    for answer in [*values, *functions, lambda *_: sys.exit(), lambda: 1]:
        feedback = cu.check(exercise.id, answer)
        assert feedback.status in ("wrong", "crashed") and feedback._repr_html_(), feedback


@every_exercise
def test_an_untouched_exercise_is_not_attempted(exercise):
    def empty(*arguments):
        """Nothing here yet."""

    blanks = [empty, lambda *_: ..., lambda *_: (1, ...)] * isinstance(exercise, WriteFunction)
    assert {cu.check(exercise.id, a).status for a in [..., None, *blanks]} == {"not attempted"}


@every(WriteFunction)
def test_sound_variants_of_the_solution_pass(exercise):
    def in_float32(*given):
        return exercise.solution(
            *(np.float32(a) if np.asarray(a).dtype == float else a for a in given)
        )

    assert cu.check(exercise.id, in_float32).passed
    assert cu.check(exercise.id, lambda *given: np.float32(exercise.solution(*given))).passed
    for formula in exercise.formulas:
        assert cu.check(exercise.id, eval(f"lambda {', '.join(exercise.names)}: {formula}")).passed


@every(WriteFunction)
def test_a_function_that_only_knows_the_fixed_cases_fails(exercise):
    known = [[np.asarray(a).tolist() for a in case] for case in exercise.cases]

    def by_heart(*given):
        return exercise.solution(*given) if [np.asarray(a).tolist() for a in given] in known else -1

    assert cu.check(exercise.id, by_heart).status == "wrong"


@every_exercise
def test_the_wording_is_plain(exercise):
    mistakes = [mistake.text for mistake in getattr(exercise, "mistakes", [])]
    text = " ".join([exercise.why, *exercise.hints, *mistakes, getattr(exercise, "reconsider", "")])
    hard = r"\b(dear(er)?|flatter\w*|lopsided|mends?|sweep|parenthes\w+|(?<!round )(?<!square )brackets)\b"
    assert not re.findall(hard, text.lower())


def test_a_check_needs_numpy_alone():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "scipy", "matplotlib", "IPython"]))
import course_utils as cu
assert "percentage" in cu.check("accuracy", lambda a, b: 100 * (a == b).mean()).message
assert cu.check("my_filter", lambda text: "0000" in text).passed
assert cu.check("claim_for_tomorrow", lambda _: (lambda text: "0000" in text, 0.98, 0.8)).passed
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def accuracy_in_place(y_true, y_pred):
    y_pred[:] = y_true == y_pred
    return y_pred.mean()


@pytest.mark.parametrize(
    ("exercise_id", "answer"),
    [
        ("count_at_least", lambda v, c: len([x for x in v if x >= c])),
        ("accuracy", accuracy_in_place),
        ("accuracy", lambda a, b: pd.Series(a).eq(b).mean()),
        ("accuracy", lambda a, b: 1 - np.abs(a - b).mean(dtype=np.float32)),
        ("count_outcomes", lambda a, b: [a @ b, (1 - a) @ b, a @ (1 - b), (1 - a) @ (1 - b)]),
        ("count_outcomes", lambda a, b: (sum(2 * a + b == cell) for cell in (3, 1, 2, 0))),
        ("precision_from_counts", lambda tp, fp, fn, tn: Fraction(tp, tp + fp)),
        ("auc_by_pairs", lambda s, r: (np.sign(s[:, None] - r).mean() + 1) / 2),
        ("precision_from_counts", lambda tp, fp, fn, tn: tp / (tp + fp + 1e-7)),
        ("group_fpr", lambda y, p, g: sk.confusion_matrix(y[g], p[g], normalize="true")[0, 1]),
        ("group_fpr", lambda y, p, g: cu.confusion_counts(y[g], p[g]).false_positive_rate),
        ("mean_of_a_mask", 0.25),
        *(
            ("name_the_outcome", text)
            for text in [" False_Positive ", "false-positive", "FP", "a false positive"]
        ),
        *(
            ("what_accuracy_says", text)
            for text in ["B)", "'b'", "(b).", "option B", "b: their mean"]
        ),
        ("move_the_threshold", "raise the threshold"),
        ("average_for_goal", "macro average"),
        ("four_tosses", Fraction(1, 8)),
        ("emails_needed", np.float32(20_000)),
        ("after_a_positive_test", 0.07),
    ],
)
def test_other_right_answers_pass(exercise_id, answer):
    assert cu.check(exercise_id, answer).passed


@pytest.mark.parametrize(
    ("exercise_id", "code"),
    [
        ("accuracy", "cu.accuracy"),
        ("accuracy", "def f(a, b):\n    return cu.accuracy(a, b)\nf"),
        ("accuracy", "from sklearn.metrics import accuracy_score as s\nlambda a, b: s(a, b)"),
        (
            "accuracy",
            "def f(a, b):\n    from sklearn.metrics import zero_one_loss as z\n    return 1 - z(a, b)\nf",
        ),
        (
            "accuracy",
            "def helper(a, b):\n    return cu.confusion_counts(a, b).accuracy\nlambda a, b: helper(a, b)",
        ),
        ("brier", "cu.brier_score"),
        ("brier", "from sklearn.metrics import brier_score_loss\nbrier_score_loss"),
        (
            "count_outcomes",
            "import sklearn.metrics as sk\nlambda a, b: sk.confusion_matrix(a, b).ravel()[[3, 1, 2, 0]]",
        ),
        ("auc_by_pairs", "lambda s, r: cu.roc_auc([1] * len(s) + [0] * len(r), [*s, *r])"),
    ],
)
def test_a_ready_made_answer_does_not_pass_for_the_formula(exercise_id, code):
    assert cu.check(exercise_id, run(code, {"cu": cu})[0]).mistake == "ready_made"
    above, _, last = code.rpartition("\n")
    exec(above, names := {"cu": cu})  # which leaves no source to read
    assert cu.check(exercise_id, eval(last, names)).mistake == "ready_made"


def test_a_ready_made_answer_may_be_used_to_check_ones_own():
    def accuracy(y_true, y_pred):
        accuracy = np.mean(y_true == y_pred)
        print(cu.accuracy(y_true, y_pred))
        assert np.isclose(accuracy, sk.accuracy_score(y_true, y_pred))
        return accuracy

    assert cu.check("accuracy", accuracy).passed


def test_a_bug_in_a_check_is_reported_as_ours(monkeypatch):
    monkeypatch.setattr("course_utils.checking.diagnosis.same", lambda *_: 1 / 0)
    feedback = cu.check("accuracy", lambda a, b: np.mean(a == b))
    assert (feedback.status, feedback.mistake) == ("unchecked", None)
    assert "fault in the course" in feedback.message and "ZeroDivisionError" in feedback.message


def test_a_loop_that_prints_for_ever_is_stopped(capsys):
    def accuracy(y_true, y_pred):
        while True:
            print(y_true)

    assert cu.check("accuracy", accuracy).mistake == "endless_loop"
    assert len(capsys.readouterr().out) < 11_000


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("leftout", "Did you mean `left_out`"),
        ("TP", "capitals matter"),
        ("DummyClassifier", "from sklearn.dummy import DummyClassifier"),
        ("StandardScaler", "from sklearn.preprocessing import StandardScaler"),
        ("np", "import numpy as np"),
    ],
)
def test_an_unknown_name_gets_its_near_miss_or_its_import(name, advice):
    run(f"def worst_case_recall(tp, fn, left_out):\n    return {name}", found := {})
    feedback = cu.check("worst_case_recall", found["worst_case_recall"])
    assert feedback.status == "crashed" and advice in feedback.message


def test_a_crash_shows_the_learners_line_and_none_of_ours():
    def count_outcomes(y_true, y_pred):
        return np.sum(y_true == 1 and y_pred == 1)

    feedback = cu.check("count_outcomes", count_outcomes)
    assert feedback.status == "crashed" and "checker" not in feedback.message
    assert (
        "np.sum(y_true == 1 and y_pred == 1)" in feedback.message and "use `&`" in feedback.message
    )


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda a, b: 0.5, "same answer whatever"),
        (lambda a, b: print(end=""), "use `return`"),
        (lambda a, b: round(np.mean(a == b), 2), "without rounding"),
        (lambda a: 1, "`(y_true, y_pred)`"),
        (0.8, "function itself"),
        (
            lambda a, b: np.mean(a == b) if len(a) < 3 else np.mean(a),
            "`[1, 0, 0]`, y_pred = `[1, 1, 0]`, your function returned `0.333333`. It should return `0.666667`",
        ),
    ],
)
def test_general_slips_are_named(answer, message):
    assert message in cu.check("accuracy", answer).message


@pytest.mark.parametrize("text", ["a or b", "not b", "bs", "a b", "", "e"])
def test_an_unclear_choice_is_not_read_as_an_option(text):
    assert "is not an option" in cu.check("what_accuracy_says", text).message


@pytest.mark.parametrize("name", [name for name in EXERCISES if name.startswith("diagnose_")])
def test_a_flawed_evaluation_can_be_called_sound(name):
    assert "is not an option" not in cu.check(name, "d").message


def test_only_the_input_that_is_shown_may_print(capsys):
    def accuracy(y_true, y_pred):
        print(y_true.tolist())
        return np.mean(y_true & y_pred)

    message = cu.check("accuracy", accuracy).message
    [line] = capsys.readouterr().out.splitlines()
    assert f"y_true = `{line}`" in message


def test_a_learners_text_stays_text():
    assert "<img" not in cu.check("metric_for_goal", "<img src=x>")._repr_html_()


@pytest.mark.parametrize("call", [lambda name: cu.check(name, 1), cu.hint, cu.solution])
def test_an_unknown_id_raises_with_a_suggestion(call):
    with pytest.raises(ValueError, match="Did you mean 'accuracy'.*start.py update"):
        call("acuracy")


@pytest.mark.parametrize("name", QUIZZES)
def test_each_question_has_one_right_option_and_every_option_says_why(name):
    quiz = cu.quiz(name)
    for number, question in enumerate(quiz.questions, 1):
        verdicts = [quiz.answer(number, letter) for letter in question.options]
        assert sum(verdict.passed for verdict in verdicts) == 1
        assert all(verdict.detail for verdict in verdicts)
