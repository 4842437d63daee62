"""The report opens with one sentence, and its summary is fit for a manager."""

import re

import numpy as np
import pandas as pd
import pytest

import course_utils as cu
from course_utils.report.parts import LESSONS


def tallied(tp, fp, fn, tn, **options):
    return cu.report([1, 0, 1, 0], [1, 1, 0, 0], counts=[tp, fp, fn, tn], **options).to_dict()


def test_without_costs_it_gives_the_prices_at_which_the_model_pays():
    useful, timid = tallied(85, 120, 15, 4780), tallied(8, 0, 92, 4900)
    assert useful["verdict"] == (
        "The model catches 85 of 100 cases of class 1, with 120 false alarms, and beats having no "
        "model if a miss costs from 1.4 to 319 times as much as a false alarm."
    )
    assert (
        timid["verdict"].startswith("The model misses 92 of 100")
        and "up to 53 times" in timid["verdict"]
    )
    for price, wins in [(1.3, False), (1.5, True), (310, True), (330, False)]:
        cost = tallied(85, 120, 15, 4780, fp_cost=1, fn_cost=price)["cost"]
        assert (cost["value"] < min(cost["never_flagging"], cost["always_flagging"])) == wins


def test_the_price_is_for_the_mix_in_use():
    assert "from 11 to" in tallied(90, 10, 10, 90, prevalence=0.01)["verdict"]


@pytest.mark.parametrize(
    ("caught", "words"),
    [(1, "does not beat"), (3, "could be luck"), (30, "the model beats having no model")],
)
def test_with_costs_it_rests_on_them_and_nothing_else_speaks_of_luck(caught, words):
    found = tallied(caught, 10, 50 - caught, 940, fp_cost=1, fn_cost=5)
    assert words in found["verdict"]
    assert not re.search("luck|beat", " ".join(found["summary"][1:] + found["notes"]))


@pytest.mark.parametrize("caught", [4, 5, 6, 7])
def test_with_equal_costs_luck_is_judged_by_the_exact_test(caught):
    y, flagged = np.arange(200) < 40, np.arange(200) < caught
    found = cu.report(y, flagged, versus=0 * y == 1, fp_cost=1, fn_cost=1).to_dict()
    exact, compared = 2 * 0.5**caught, found["comparison"]
    assert ("could be luck" in found["verdict"]) == (exact >= 0.05)
    assert [compared[m]["p_value"] for m in ("accuracy", "cost")] == pytest.approx(
        [exact] * 2, abs=0.015
    )


def test_four_cases_prove_nothing():
    assert "could be luck" in tallied(2, 0, 0, 2)["verdict"]


def test_the_worst_news_comes_first_and_a_missing_row_last():
    y = np.repeat(["cat", "dog", "fox"], [500, 500, 51])
    said = np.where((y == "fox") & (np.arange(1051) < 1043), "dog", y).astype(object)
    said[:2] = None
    shown = cu.report(pd.DataFrame({"y": y, "pred": said}))
    summary = shown.to_dict()["summary"]
    assert "but it recognises only 8 of the 51 'fox' cases" in summary[0] and "'fox'" in summary[1]
    assert summary[-1].startswith("Left out 2 rows")
    assert re.findall(r'<p class="cu-doubt">.*?(fox|Left out)', shown.as_html()) == ["fox"]


@pytest.mark.parametrize("swap", [{0: 1, 1: 0}, {0: 1, 1: 2, 2: 0}, {0: 0, 1: 1, 2: 3, 3: 2}])
def test_swapped_labels_are_named(swap):
    y = np.arange(120) % len(swap)
    assert "swapped" in cu.report(y, [swap[label] for label in y]).to_dict()["verdict"]
    assert "swapped" not in cu.report(y, 0 * y).to_dict()["verdict"]


def test_too_few_cases_come_with_the_number_to_test_on():
    assert (
        f"about {cu.cases_needed(0.5, 0.1, share=0.005):,} separate cases"
        in tallied(4, 9, 1, 986)["summary"][1]
    )


RANDOM = np.random.RandomState(0)
Y = (RANDOM.rand(600) < 0.3) * 1
P = 1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1)))
TABLES = {
    "a poor threshold": ({"score": P**4}, {}),
    "reversed": ({"score": 1 - P}, {}),
    "no threshold": ({"score": 10 * P}, {"groups": Y}),
    "only costs": ({"score": 10 * P}, {"fp_cost": 1, "fn_cost": 3}),
    "a chosen class's score": ({"pred": P > 0.5, "score": np.maximum(P, 1 - P)}, {}),
    "an unused score": ({"pred": P > 0.5, "risk": P, "patient_id": np.arange(600) // 3}, {}),
    "a better rival": ({"score": P, "old": 0.9 * Y + P / 10}, {"versus": "old", "threshold": 0.6}),
    "a split": ({"pred": np.where(P > 0.9, "no idea", Y), "split": ["train", "test"] * 300}, {}),
    "perfect": ({"pred": Y}, {"fp_cost": 1, "fn_cost": 3, "prevalence": 0.1}),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_page_opens_with_one_sentence_and_one_picture_and_no_option_or_lesson(name):
    columns, options = TABLES[name]
    shown = cu.report(pd.DataFrame({"y": Y, **columns}), **options)
    found = shown.to_dict()
    assert found["summary"][0] == found["verdict"] and not re.search(r"\. ", found["verdict"])
    unfit = "|".join([r"--\w", r"\w=", "[Ll]esson", "ccuracy", *LESSONS.values()])
    assert not re.search(unfit, str(shown.summary))
    body = shown.summary.as_html().partition("</style>")[2]
    assert (
        re.findall("<(p|figure|section|table)", body)[:3] == ["p", "figure", "section"]
        and "<table" not in body
    )
