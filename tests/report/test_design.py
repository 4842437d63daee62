"""Counts, weights, clusters and unlabelled rows reach every figure."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import course_utils as cu
from course_utils.metrics.intervals.sample import Sample

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.RandomState(0)
Y = RANDOM.rand(400) < 0.35
P, RIVAL = (np.round(1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1))), 2) for _ in range(2))
GROUPS, TIMES = RANDOM.choice(["a", "b"], 400), RANDOM.randint(1, 6, 400)
THREE, EACH = RANDOM.randint(3, size=400), RANDOM.dirichlet([1, 1, 1], 400)
PRICES = {"fp_cost": 1, "fn_cost": 4}
FIGURES = ["counts", "metrics", "cost", "in_use", "cheapest", "comparison", "true_share", "groups"]


def everything(rows=slice(None), **design):
    options = PRICES | {"prevalence": 0.1, "groups": GROUPS[rows], "versus": RIVAL[rows]}
    return cu.report(Y[rows], y_score=P[rows], **options, **design).to_dict()


def numbers(found, keys=FIGURES):
    flat = pd.json_normalize({key: found[key] for key in keys}).iloc[0]
    return {k: v for k, v in flat.items() if isinstance(v, int | float) and not k.endswith("rows")}


def width(interval):
    return interval["high"] - interval["low"]


def test_counts_give_what_the_repeated_rows_do():
    counted, repeated = everything(counts=TIMES), everything(np.arange(400).repeat(TIMES))
    assert numbers(counted) == pytest.approx(numbers(repeated)) and len(numbers(counted)) > 100
    assert (counted["rows"], counted["cases"]) == (400, TIMES.sum())
    assert counted["verdict"] == repeated["verdict"]


def test_counts_do_so_for_many_classes_too():
    rows, keys = np.arange(400).repeat(TIMES), ["metrics", "comparison", "groups"]
    counted = cu.report(THREE, y_score=EACH, versus=THREE[::-1], groups=GROUPS, counts=TIMES)
    repeated = cu.report(
        THREE[rows], y_score=EACH[rows], versus=THREE[::-1][rows], groups=GROUPS[rows]
    )
    assert numbers(counted.to_dict(), keys) == pytest.approx(numbers(repeated.to_dict(), keys))


def test_billions_of_cases_take_no_more_room_than_their_rows():
    counts = np.array([9, 1, 2, 88] * 2) * 10**10
    options = {"y_score": [0.9, 0.2, 0.8, 0.1] * 2, "groups": list("aaaabbbb"), **PRICES}
    found = cu.report([1, 1, 0, 0] * 2, counts=counts, **options).to_dict()
    assert found["cases"] == 2 * 10**12 and found["cheapest"]["threshold"] == 0.2


def test_weighted_figures_are_scikit_learns():
    found, w = everything(weights=TIMES * 1.5), {"sample_weight": TIMES}
    for name, expected in {
        "recall": sk.recall_score(Y, P >= 0.5, **w),
        "f1": sk.f1_score(Y, P >= 0.5, **w),
        "roc_auc": sk.roc_auc_score(Y, P, **w),
        "average_precision": sk.average_precision_score(Y, P, **w),
        "brier_score": sk.brier_score_loss(Y, P, **w),
    }.items():
        assert found["metrics"][name]["value"] == pytest.approx(expected)
    rows = np.arange(400).repeat(TIMES)
    assert found["cheapest"]["threshold"] == everything(rows)["cheapest"]["threshold"]
    many = cu.report(THREE, y_score=EACH, weights=TIMES).to_dict()["metrics"]
    assert many["f1"]["value"] == pytest.approx(
        sk.f1_score(THREE, EACH.argmax(1), average="macro", **w)
    )
    assert many["log_loss"]["value"] == pytest.approx(sk.log_loss(THREE, EACH, **w))


def test_a_weight_is_never_a_count():
    light, heavy = (everything(weights=TIMES * scale) for scale in (2, 5000))
    assert numbers(light, ["metrics"]) == pytest.approx(numbers(heavy, ["metrics"]))
    assert heavy["cases"] == 400
    assert all(width(heavy["metrics"][m]) > width(i) for m, i in everything()["metrics"].items())


def test_a_case_repeated_ten_times_is_still_one_case():
    rows = np.tile(np.arange(400), 10)
    once, repeated = everything(), everything(rows, clusters=rows)
    assert repeated["cases"] == 400 and "400 separate cases" in str(repeated["summary"])
    for name, interval in once["metrics"].items():
        assert width(repeated["metrics"][name]) == pytest.approx(width(interval), rel=0.15)
    for name in ("accuracy", "roc_auc"):
        assert width(repeated["comparison"][name]) == pytest.approx(
            width(once["comparison"][name]), rel=0.15
        )
    assert width(repeated["groups"]["a"]["metrics"]["recall"]) > 0.95 * width(
        once["groups"]["a"]["metrics"]["recall"]
    )
    for clustered, plain in [
        (cu.auc_interval(Y[rows], P[rows], clusters=rows), cu.auc_interval(Y, P)),
        (
            cu.bootstrap_interval(Y[rows], P[rows] >= 0.5, "f1", clusters=rows, random_state=0),
            cu.bootstrap_interval(Y, P >= 0.5, "f1", random_state=0),
        ),
    ]:
        assert width(vars(clustered)) == pytest.approx(width(vars(plain)), rel=0.15)


def test_a_cluster_never_chooses_the_threshold_that_it_is_judged_at():
    """With no skill and these prices, every threshold truly costs 150. A copy in another fold would lower that."""
    costs, y, rows = [], np.arange(180) < 30, np.tile(np.arange(180), 10)
    for seed in range(15):
        noise = np.random.RandomState(seed).rand(180)
        found = cu.report(y[rows], y_score=noise[rows], clusters=rows, fp_cost=1, fn_cost=5)
        costs.append(found.to_dict()["cheapest"]["cost"]["value"] / 10)
    assert np.mean(costs) == pytest.approx(150, abs=8)


ROWS = np.arange(600)
TRUE = np.sin(ROWS * 1.7) + np.sin(ROWS // 15 * 2.1) > 0.4
FLAGS = TRUE + 0.5 * np.sin(ROWS * 2.9) + 0.45 * np.cos(ROWS // 15 * 1.3) > 0.5
WEIGHTS, CLUSTERS = {"weights": 1 + ROWS * 7 % 5 + 6 * ~FLAGS}, {"clusters": ROWS // 15}
# From R's survey 4.1.1: recall and its standard error by svyratio, then the ends of recall and of
# accuracy by svyciprop(method="beta"), which is Korn and Graubard's interval.
SURVEY = [
    (WEIGHTS, 0.598360656, 0.044461041, [0.505591861, 0.686220823, 0.827748318, 0.888100633]),
    (CLUSTERS, 0.819047619, 0.045888144, [0.703619257, 0.903726065, 0.770217745, 0.862945173]),
    (
        WEIGHTS | CLUSTERS,
        0.598360656,
        0.075910934,
        [0.427942114, 0.752999132, 0.806858612, 0.902968933],
    ),
]


@pytest.mark.parametrize(("design", "recall", "error", "ends"), SURVEY)
def test_weights_and_clusters_agree_with_rs_survey(design, recall, error, ends):
    found = cu.report(TRUE, FLAGS, **design).to_dict()["metrics"]
    assert found["recall"]["value"] == pytest.approx(recall)
    ours = [found[metric][end] for metric in ("recall", "accuracy") for end in ("low", "high")]
    assert ours == pytest.approx(ends, abs=0.012)
    if "clusters" not in design:
        sample = Sample.of(600, **design)
        variance = sample.variance(TRUE * (FLAGS - recall) / sample.total(TRUE))
        assert (variance * 600 / 599) ** 0.5 == pytest.approx(error)


def payments():
    """1% are fraud, and half of that is caught. Every flag was reviewed, and 2% of the rest."""
    random = np.random.RandomState(1)
    y = random.rand(200_000) < 0.01
    flagged = random.rand(len(y)) < np.where(y, 0.5, 0.002)
    chance = np.where(flagged, 1, 0.02)
    frame = pd.DataFrame({"actual": y * 1.0, "predicted": flagged * 1})
    return frame, chance, random.rand(len(y)) < chance


FORMS = {
    "blank labels": lambda f, chance, seen: f.assign(actual=f.actual.where(seen)),
    "a weight": lambda f, chance, seen: f.assign(sample_weight=1 / chance)[seen],
    "a chance": lambda f, chance, seen: f.assign(sampling_prob=chance)[seen],
    "both": lambda f, chance, seen: f.assign(actual=f.actual.where(seen), sampling_prob=chance),
    "both, with blank weights": lambda f, chance, seen: f.assign(
        actual=f.actual.where(seen), sample_weight=np.where(seen, 1 / chance, np.nan)
    ),
    "scores, reviewed from another threshold": lambda f, chance, seen: pd.DataFrame(
        {
            "actual": f.actual.where(seen),
            "score": np.where(f.predicted, 0.9, 0.1 + f.index % 50 / 100),
        }
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_reviewing_every_flag_and_few_of_the_rest_is_corrected_with_no_option(form):
    threshold = 0.8 if "scores" in form else None
    found = cu.report(
        FORMS[form](*payments()), threshold=threshold, fp_cost=1, fn_cost=20
    ).to_dict()
    recall, share = found["metrics"]["recall"], found["true_share"]
    assert 0.35 < recall["low"] < 0.5 < recall["high"] < 0.7
    assert 0.006 < share["low"] < 0.01 < share["high"] < 0.015
    assert sum(found["counts"].values()) == pytest.approx(200_000, rel=0.03)
    assert (
        "model beats having no model" in found["verdict"]
        and "estimates for all" in found["summary"][1]
    )


def test_the_cut_that_chose_the_labels_is_found_when_the_threshold_is_another():
    frame = FORMS["scores, reviewed from another threshold"](*payments())
    precision = cu.report(frame).to_dict()["metrics"]["precision"]
    assert precision["value"] == pytest.approx((1000 + 200) / (1400 + 39_700), abs=0.01)


def test_a_judges_share_is_corrected_as_by_hand():
    """It fails 17% of 20,000. A person agrees with 75 of 150 of those, and fails 3 of 150 others."""
    sizes = [75, 75, 3250, 3, 147, 16_450]
    judge, person = np.repeat([1, 1, 1, 0, 0, 0], sizes), np.repeat([1, 0, None] * 2, sizes)
    tally = pd.DataFrame({"label": [1, 0, None] * 2, "pred": [1, 1, 1, 0, 0, 0], "n": sizes})
    for found in (cu.report(person, judge).to_dict(), cu.report(tally).to_dict()):
        share = found["true_share"]
        assert share["value"] == pytest.approx(0.17 * 0.5 + 0.83 * 0.02) and found["cases"] == 300
        assert 0.075 < share["low"] < share["high"] < 0.14
        assert "by their true class" in " ".join(found["summary"]) and "flags 17%" in str(
            found["summary"]
        )


def test_a_rare_answer_that_happened_to_get_no_label_does_not_stop_the_rest():
    tally = pd.DataFrame(
        {
            "y": [1, 0, None] * 2 + [None],
            "pred": [1, 1, 1, 0, 0, 0, "refused"],
            "n": [25, 25, 3350, 5, 245, 16_350, 9],
        }
    )
    found = cu.report(tally).to_dict()
    assert (
        found["true_share"]["value"] == pytest.approx(0.1016)
        and "Left out 9 rows" in found["summary"][-1]
    )


def test_a_few_blank_labels_that_fell_at_random_change_nothing():
    blanked = np.where(np.arange(400) % 20, Y, np.nan)
    kept = ~np.isnan(blanked)
    found = cu.report(blanked, y_score=P, groups=GROUPS).to_dict()
    assert numbers(found) == numbers(
        cu.report(Y[kept], y_score=P[kept], groups=GROUPS[kept]).to_dict()
    )
    assert "Left out 20 rows with no true label" in str(found["summary"])


def test_with_labels_for_the_flags_alone_only_precision_is_given():
    frame, _, _ = payments()
    found = cu.report(
        frame.assign(actual=frame.actual.where(frame.predicted == 1)), **PRICES
    ).to_dict()
    given = {name: m["value"] for name, m in found["metrics"].items() if m["value"] is not None}
    assert given == {"precision": pytest.approx(cu.precision(frame.actual, frame.predicted))}
    assert found["cost"] is None and "nothing shows what it misses" in found["verdict"]


@pytest.mark.parametrize(
    ("y_true", "options", "message"),
    [
        (np.where(Y, 1, None), {}, "If a blank means the other class"),
        (np.where(P < 0.5, Y, None), {}, "nothing shows how often those answers are right"),
        (Y, {"weights": -TIMES}, "0 or more"),
        (Y, {"weights": np.where(Y, np.nan, 1)}, "0 or more"),
        (Y, {"weights": GROUPS}, "one number for each case"),
        (Y, {"counts": TIMES / 2}, "whole number"),
        (Y, {"counts": 0 * TIMES}, "count or a weight of 0"),
        (Y, {"clusters": TIMES[1:]}, "lengths differ"),
        (Y, {"clusters": "patient"}, "arrays have none"),
        (Y, {"only": "split=test"}, "arrays have none"),
    ],
)
def test_a_design_that_cannot_be_used_is_refused(y_true, options, message):
    with pytest.raises(ValueError, match=message):
        cu.report(y_true, y_score=P, **options)


def test_weights_rule_out_the_slider_and_the_page_says_why():
    assert "There is no slider" in cu.report(Y, y_score=P, weights=TIMES).as_html()
    assert 'cu-explorer"' in cu.report(Y, y_score=P, clusters=TIMES).as_html()


def test_folds_whose_scores_are_on_scales_of_their_own_are_not_called_reversed():
    fold = np.arange(4000) % 5
    share = np.array([0.03, 0.1, 0.2, 0.4, 0.55])[fold]
    y = RANDOM.rand(4000) < share
    frame = pd.DataFrame({"fold": fold, "y": y, "score": RANDOM.normal(0.4 * y) - 5 * share})
    shown = cu.report(frame)
    found = shown.to_dict()
    assert (
        found["metrics"]["roc_auc"]["high"] < 0.45
        and "reversed" not in str(shown)
        and "swap" not in str(shown)
    )
    assert all(group["metrics"]["roc_auc"]["value"] > 0.5 for group in found["groups"].values())
    assert "pooled figures mislead" in found["verdict"]
