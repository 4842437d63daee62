import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import course_utils as cu

RANDOM = np.random.RandomState(0)
P = RANDOM.beta(0.5, 0.7, 2000)
Y = (RANDOM.rand(2000) < P).astype(int)  # so P is calibrated
CLASSES = RANDOM.randint(4, size=300)
GUESSES = np.where(RANDOM.rand(300) < 0.7, CLASSES, RANDOM.randint(4, size=300))


def results(*arguments, **options):
    return json.loads(json.dumps(cu.report(*arguments, **options).to_dict(), allow_nan=False))


def test_the_metrics_and_baselines_are_scikit_learns():
    found = results(Y, y_score=P, threshold=0.3)
    of_labels = {
        "accuracy": sk.accuracy_score,
        "precision": sk.precision_score,
        "recall": sk.recall_score,
        "f1": sk.f1_score,
        "balanced_accuracy": sk.balanced_accuracy_score,
    }
    of_scores = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
        "brier_score": sk.brier_score_loss,
    }
    unskilled = {
        "accuracy": 0 * Y,
        "precision": 0 * Y + 1,
        "f1": 0 * Y + 1,
        "balanced_accuracy": 0 * Y,
    }
    unskilled |= dict.fromkeys(of_scores, 0 * P + Y.mean())
    for functions, model in [(of_labels, P >= 0.3), (of_scores, P)]:
        for name, function in functions.items():
            metric = found["metrics"][name]
            baseline = function(Y, unskilled[name]) if name in unskilled else None
            assert (metric["value"], metric["baseline"]) == pytest.approx(
                (function(Y, model), baseline)
            )
            assert metric["low"] < metric["value"] < metric["high"]
    assert (found["rows"], found["positive"]) == (2000, 1)


def test_the_baseline_of_f1_is_shown_with_its_rule():
    shown = str(cu.report([1, 0, 0, 0] * 25, y_pred=[1, 1, 0, 0] * 25))
    last = {line.split()[0]: line.split()[-1] for line in shown.splitlines() if " to " in line}
    assert (last["F1"], last["precision"], last["recall"]) == ("0.400", "0.250", "none")
    assert "predicts positive every time" in " ".join(shown.split())


def test_the_baseline_of_a_macro_average_is_what_guessing_in_proportion_gets():
    classes = [0, 0, 0, 1, 1, 2]
    y, guessed = np.repeat(classes, 6), np.tile(classes, 6)
    found = results(y, y_pred=y)["metrics"]
    for name in ("precision", "recall", "f1"):
        expected = getattr(sk, f"{name}_score")(y, guessed, average="macro")
        assert found[name]["baseline"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "pair", "given", "metric"),
    [
        ("average_precision", (Y, P), "y_score", cu.average_precision),
        ("brier_score", (Y, P), "y_score", cu.brier_score),
        ("f1", (CLASSES, GUESSES), "y_pred", lambda a, b: cu.f1(a, b, average="macro")),
    ],
)
def test_the_reports_own_intervals_match_a_bootstrap_of_the_rows(name, pair, given, metric):
    ours = results(pair[0], **{given: pair[1]})["metrics"][name]
    low, high = stats.bootstrap(
        pair, metric, paired=True, method="percentile", n_resamples=1500, random_state=0
    ).confidence_interval
    assert (ours["low"], ours["high"]) == pytest.approx((low, high), abs=0.08 * (high - low))


FINDINGS = {
    "too few cases of class 1": ([1] * 5 + [0] * 500, {"y_score": P[:505]}),
    "look reversed": (Y, {"y_score": 1 - P}),
    "no better than guessing": ([0, 1] * 100, {"y_score": np.arange(200)}),
    "only 0 and 1": (Y, {"y_score": P > 0.5}),
    "poorly calibrated": (Y, {"y_score": P**3}),
    "too good to believe": (Y, {"y_pred": Y}),
}


@pytest.mark.parametrize("finding", FINDINGS)
def test_each_finding_appears_with_its_lesson_and_only_when_earned(finding):
    y_true, options = FINDINGS[finding]
    assert any(
        finding in note and "(Lesson " in note for note in results(y_true, **options)["notes"]
    )
    assert not any(finding in note for note in results(Y, y_score=P)["notes"])


def test_a_small_or_lopsided_set_draws_no_bold_claim():
    assert "look reversed" not in str(cu.report([1, 1, 0, 0], y_score=[0.1, 0.2, 0.8, 0.9]))
    assert "too good" not in str(cu.report([1] * 10 + [0] * 5000, y_pred=[0] * 5010))
    for seed in range(20):
        y = np.random.RandomState(seed).rand(400) < P[:400]
        assert "poorly calibrated" not in str(cu.report(y, y_score=P[:400]))


def test_scores_that_are_no_probabilities_get_no_calibration_and_no_guessed_threshold():
    found = results(Y, y_score=10 * P)
    assert "brier_score" not in found["metrics"] and found["counts"]["tp"] is None
    assert found["metrics"]["roc_auc"]["value"] == cu.roc_auc(Y, P)
    assert results(Y, y_score=10 * P, threshold=5)["counts"] == results(Y, y_score=P)["counts"]


def test_predicted_labels_decide_unless_a_threshold_is_given():
    assert results(Y, y_pred=0 * Y, y_score=P)["counts"]["tp"] == 0
    assert results(Y, y_pred=0 * Y, y_score=P, threshold=0)["counts"]["fn"] == 0


def test_one_class_gives_what_it_can_and_says_why_not_the_rest():
    shown = cu.report([0, 0, 0], y_score=[0.1, 0.2, 0.3])
    assert shown.to_dict()["metrics"]["roc_auc"]["value"] is None
    assert "no actual positives" in str(shown) and "all of one class" in shown.as_html()


def test_many_classes_get_a_table_and_averages():
    found = results(CLASSES, y_pred=GUESSES)
    assert (
        found["positive"] is None
        and found["classes"]["matrix"] == sk.confusion_matrix(CLASSES, GUESSES).tolist()
    )
    assert found["classes"]["recall"] == pytest.approx(
        sk.recall_score(CLASSES, GUESSES, average=None)
    )
    assert (
        results(CLASSES, y_pred=GUESSES, positive=2)["metrics"]["recall"]["value"]
        == found["classes"]["recall"][2]
    )
    many = cu.report(np.arange(600) % 60, y_pred=np.arange(600) // 10)
    assert "macro average" in str(many) and '">59</th>' in many.as_html()


def test_a_data_frame_is_read_like_a_file():
    frame = pd.DataFrame({"actual": np.where(Y, "spam", "ham"), "score": P})
    assert results(frame, positive="spam")["counts"] == results(Y, y_score=P)["counts"]


@pytest.mark.parametrize(
    ("y_true", "options", "message"),
    [
        (Y, {}, "nothing to judge"),
        (Y, {"y_pred": Y, "threshold": 0.5}, "needs scores"),
        (Y, {"y_score": P, "threshold": [0.1, 0.2]}, "one number"),
        (Y, {"y_score": P[1:]}, "lengths differ"),
        (range(100), {"y_pred": range(100)}, "ids"),
        (CLASSES, {"y_score": P[:300]}, "Say which one is positive"),
    ],
)
def test_bad_input_is_explained(y_true, options, message):
    with pytest.raises(ValueError, match=message):
        cu.report(y_true, **options)
