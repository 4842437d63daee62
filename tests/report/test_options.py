"""The summary, and each lesson's method on the user's data."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import course_utils as cu

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.RandomState(0)
Y = (RANDOM.rand(3000) < 0.3).astype(int)
P = 1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1)))
WORSE = 1 / (1 + np.exp(-RANDOM.normal(Y - 0.5)))
GROUPS = RANDOM.choice(["north", "south", "NA"], 3000)
THREE = RANDOM.randint(3, size=600)
EACH = np.exp(RANDOM.normal(np.eye(3)[THREE]))
EACH /= EACH.sum(axis=1, keepdims=True)
PRICES = {"fp_cost": 1, "fn_cost": 5}


def results(*arguments, **options):
    return json.loads(json.dumps(cu.report(*arguments, **options).to_dict(), allow_nan=False))


def summary(*arguments, **options):
    return " ".join(results(*arguments, **options)["summary"])


def cost(y, flagged):
    return np.sum(flagged & (y == 0)) + 5 * np.sum(~flagged & (y == 1))


def bootstrap(statistic, *arrays, slack=0.08):
    def as_float(*drawn):
        return float(statistic(*drawn))

    found = stats.bootstrap(
        arrays, as_float, paired=True, method="percentile", n_resamples=1000, random_state=0
    ).confidence_interval
    return pytest.approx(found, abs=slack * (found.high - found.low))


def test_a_model_that_misses_most_of_the_fraud_is_not_praised_for_its_accuracy():
    y = np.repeat(["fraud", "fraud", "ok"], [8, 32, 1960])
    scores = np.repeat([0.9, 0.3, 0.01], [8, 32, 1960])
    shown = cu.report(y, y_score=scores, positive="fraud")
    said = shown.to_dict()["summary"]
    assert said[0].startswith("The model misses 32 of 40 'fraud' cases, with no false alarms")
    assert "At 0.3, the model would catch about 40" in said[-1] and "ccuracy" not in str(said)
    assert "rank well" not in summary(Y, y_score=P)


def test_the_cost_has_an_interval_and_both_lazy_rules():
    found = results(Y, y_score=P, **PRICES)["cost"]
    assert found["value"] == cost(Y, P >= 0.5)
    assert (found["never_flagging"], found["always_flagging"]) == (5 * Y.sum(), 3000 - Y.sum())
    assert (found["low"], found["high"]) == bootstrap(cost, Y, P >= 0.5)


def test_an_error_that_happened_not_to_occur_is_allowed_for():
    y = np.arange(100) < 50
    assert results(y, y, fp_cost=100, fn_cost=0)["cost"]["high"] > 200


def test_the_cheapest_threshold_is_judged_on_rows_that_did_not_choose_it():
    estimates, on_the_same_rows = [], []
    for seed in range(20):
        y, noise = (np.arange(180) < 30).astype(int), np.random.RandomState(seed).rand(180)
        found = results(y, y_score=noise, **PRICES)["cheapest"]
        threshold = cu.best_threshold(y, noise, **PRICES)
        assert found["threshold"] == (threshold if np.isfinite(threshold) else None)
        estimates.append(found["cost"]["value"])
        on_the_same_rows.append(cost(y, noise >= threshold))
    # With no skill, and these prices, every threshold truly costs 150.
    assert np.mean(on_the_same_rows) < 135 and np.mean(estimates) == pytest.approx(150, abs=8)


def test_the_threshold_in_the_summary_flags_the_same_cases_as_the_exact_one():
    for scores in (P, P.astype(np.float32), -1e6 * (1 - P), (1000 * P).astype(int)):
        found = results(Y, y_score=scores, **PRICES)
        written = " ".join(found["summary"]).split("threshold is ")[1].split(":")[0]
        exact = cu.counts_at(Y, scores, found["cheapest"]["threshold"])
        assert len(written) < 11 and cu.counts_at(Y, scores, float(written)) == exact


def test_a_prevalence_gives_what_repeating_the_negatives_does():
    times = np.where(Y == 1, 1, 10)
    y, scores = np.repeat(Y, times), np.repeat(P, times)
    found = results(Y, y_score=P, prevalence=y.mean(), **PRICES)
    assert found["in_use"]["precision"]["value"] == pytest.approx(
        sk.precision_score(y, scores >= 0.5)
    )
    assert found["in_use"]["cost"]["value"] / 3000 == pytest.approx(cost(y, scores >= 0.5) / len(y))
    assert found["cheapest"]["threshold"] == cu.best_threshold(y, scores, **PRICES)
    assert found["cost"]["value"] == cost(Y, P >= 0.5)


def test_each_group_gets_its_own_report():
    found = results(Y, y_score=P, groups=GROUPS)["groups"]
    assert list(found) == ["NA", "north", "south"]
    for name, group in found.items():
        alone = results(Y[name == GROUPS], y_score=P[name == GROUPS])
        assert (group["rows"], group["counts"]) == (alone["rows"], alone["counts"])
        for metric, interval in group["metrics"].items():
            assert interval.items() <= alone["metrics"][metric].items()


def test_a_group_is_named_only_if_it_is_served_badly():
    assert "'south' is served badly: the model missed" in summary(
        Y, y_score=np.where(GROUPS == "south", P - 0.2, P), threshold=0.5, groups=GROUPS
    )
    assert "'NA' is served badly: the model wrongly flagged" in summary(
        Y, y_score=np.where(GROUPS == "NA", P + 0.2, P), threshold=0.5, groups=GROUPS
    )
    shuffles = (np.random.RandomState(seed).randint(20, size=3000) for seed in range(60))
    assert sum("served badly" in summary(Y, P >= 0.5, groups=groups) for groups in shuffles) <= 5


def test_a_trifling_gap_between_large_groups_is_no_finding():
    wrong = np.concatenate([np.arange(100_000) < 10_000, np.arange(100_000) < 11_000])
    assert "served badly" not in summary(
        np.zeros(200_000, int), wrong, groups=np.arange(200_000) // 100_000
    )


def test_a_second_model_is_compared_on_the_same_cases():
    found = results(Y, y_score=P, versus=WORSE, **PRICES)
    a, b, compared = P >= 0.5, WORSE >= 0.5, found["comparison"]
    for metric, expected in [
        ("accuracy", cu.mcnemar(Y, a, b)),
        ("roc_auc", cu.compare_auc(Y, P, WORSE)),
    ]:
        assert compared[metric].items() <= vars(expected).items()
    for metric, f in [("cost", cost), ("f1", cu.f1), ("recall", cu.recall)]:
        assert compared[metric]["difference"] == pytest.approx(f(Y, a) - f(Y, b))
        ends = compared[metric]["low"], compared[metric]["high"]
        assert ends == bootstrap(lambda y, a, b, f=f: f(y, a) - f(y, b), Y, a, b)
    assert "the model costs less" in found["summary"][-1]
    assert "beside the second model it misses more" in summary(
        Y, b, versus=a
    ) and "do not show" in summary(Y, a, versus=a)


def test_columns_of_groups_and_of_a_second_model_follow_the_rows_that_were_kept():
    frame = pd.DataFrame({"y": Y, "score": P, "prob": WORSE, "class": GROUPS})
    frame.loc[:9, "score"], frame.loc[10:14, "prob"], frame.loc[20, "class"] = np.nan, np.nan, None
    found = results(frame, groups="class", versus="prob")
    assert found["rows"] == 2990 and "leaves out 5 rows" in str(found["summary"])
    assert found["groups"]["(blank)"]["rows"] == 1
    assert (
        found["groups"]
        == results(frame.drop(columns=["prob", "class"]), groups=frame["class"])["groups"]
    )
    assert found["comparison"] == results(Y[15:], y_score=P[15:], versus=WORSE[15:])["comparison"]


def test_many_classes_with_scores_get_auc_and_log_loss():
    frame = pd.DataFrame(EACH).add_prefix("prob_").assign(y=THREE)
    for found in (results(THREE, y_score=EACH), results(frame)):
        auc, loss = found["metrics"]["roc_auc"], found["metrics"]["log_loss"]
        assert auc["value"] == pytest.approx(sk.roc_auc_score(THREE, EACH, multi_class="ovr"))
        assert loss["value"] == pytest.approx(sk.log_loss(THREE, EACH))
        assert loss["baseline"] == pytest.approx(stats.entropy(np.bincount(THREE)))
        assert "does worst on the" in found["summary"][-1]

    def macro_auc(rows):
        return np.mean([cu.roc_auc(THREE[rows] == k, EACH[rows, k]) for k in range(3)])

    assert (auc["low"], auc["high"]) == bootstrap(macro_auc, np.arange(600), slack=0.15)


def test_a_class_has_one_recall():
    found = results(THREE, EACH.argmax(1), y_score=EACH[:, 2], positive=2, threshold=0)
    assert found["metrics"]["recall"]["value"] == 1 and found["classes"] is None


def test_predict_proba_is_taken_where_its_columns_are_clear():
    matrix, words = np.column_stack([P, 1 - P]), np.where(Y, "cancer", "healthy")
    named = pd.DataFrame(matrix[:, ::-1], columns=["healthy", "cancer"])
    for y, scores, positive in [
        (Y, matrix[:, ::-1], None),
        (words, matrix, "cancer"),
        (words, named, "cancer"),
    ]:
        assert results(y, y_score=scores, positive=positive)["metrics"]["roc_auc"][
            "value"
        ] == cu.roc_auc(Y, P)
    with pytest.raises(ValueError, match="not clear which belongs to which"):
        cu.report(words, y_score=matrix[:, ::-1], positive="cancer")


@pytest.mark.parametrize(
    ("y_true", "options", "message"),
    [
        (Y, {"y_pred": P}, "y_score="),
        (Y, {"y_score": P, "fp_cost": 1}, "Give both"),
        (Y, {"y_score": P, "fp_cost": -1, "fn_cost": 1}, "0 or more"),
        (Y, {"y_score": P, "prevalence": 2}, "share from 0 to 1"),
        (Y, {"y_score": P, "prevalence": 1}, "between 0 and 1"),
        (0 * Y, {"y_score": P, "prevalence": 0.1}, "all of one class"),
        (Y, {"y_score": P, "groups": "region"}, "arrays have none"),
        (Y, {"y_score": P, "groups": GROUPS[1:]}, "lengths differ"),
        (Y, {"y_score": P, "groups": P}, "limit is 500"),
        (Y, {"y_score": 10 * P, "versus": Y}, "nothing to compare"),
        (THREE, {"y_pred": THREE, **PRICES}, "--positive"),
        (THREE, {"y_score": EACH[:, :2]}, "not clear which"),
        (pd.DataFrame({"y": Y, "score": P}), {"versus": "y"}, "true labels"),
        (Y, {"y_score": 0.5}, "single float"),
        (pd.DataFrame({"y": Y, "score": P}), {"groups": "region"}, "no column 'region'.*--by"),
    ],
)
def test_a_bad_option_is_explained(y_true, options, message):
    with pytest.raises(ValueError, match=message):
        cu.report(y_true, **options)


def test_a_model_never_beats_itself():
    frame = pd.DataFrame({"y": np.where(Y, "ill", "well"), "score": 1 - P, "old": 1 - P})
    turned = cu.read_predictions(frame, positive="ill", score_of="well")
    named, whole = pd.DataFrame({1: P, 0: 1 - P}), (4 * P).astype(int)
    for found in [
        results(turned, versus="old"),
        results(Y, y_score=named, versus=named),
        results(Y, y_score=whole, versus=whole, threshold=2),
        results(pd.DataFrame({"y": Y, "score": whole, "old": whole}), versus="old", threshold=2),
    ]:
        assert {(c["difference"], c["p_value"]) for c in found["comparison"].values()} == {(0, 1)}
    assert "Are they the other class's?" in summary(Y, y_score=P, versus=1 - P)


def test_the_summary_warns_of_a_chosen_threshold():
    assert "The threshold is 0.8. If these cases chose it" in summary(Y, y_score=P, threshold=0.8)
    assert "The threshold is" not in summary(Y, y_score=P)


def test_the_summary_says_when_a_chosen_threshold_also_cuts_the_second_models_scores():
    assert "0.7 was used for" in summary(Y, y_score=P, versus=WORSE, threshold=0.7)
    assert "was used for" not in summary(Y, y_score=P, versus=WORSE >= 0.5, threshold=0.7)
    assert "was used for" not in summary(Y, y_score=P, versus=WORSE)


def test_no_threshold_is_recommended_that_a_lazy_rule_or_the_labels_match():
    assert "shown to be cheaper than always" in summary(Y, y_score=0 * P + 0.2, **PRICES)
    assert "than the model's present answers" in summary(Y, Y, y_score=P, **PRICES)


def test_an_answer_that_is_no_class_is_wrong_among_many_classes_too():
    found = results(list("abc") * 40, ["a", "refused", "b"] * 40, positive="a")
    assert (
        found["counts"] == {"tp": 40, "fp": 40, "fn": 0, "tn": 40}
        and "'refused'" in found["summary"][1]
    )


def test_many_scores_that_are_reversed_reach_the_summary():
    assert "given to the wrong classes" in summary(THREE, THREE, y_score=(1 - EACH) / 2)
