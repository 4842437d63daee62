"""Ordinary files that a guess from a name, or from a few rows, would read wrongly."""

import json
from io import BytesIO

import numpy as np
import pandas as pd
import polars as pl
import pytest

import course_utils as cu

pytestmark = pytest.mark.filterwarnings("error")

TRUTH = [1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0]
SCORES = [0.91, 0.12, 0.77, 0.64, 0.05, 0.42, 0.27, 0.83, 0.19, 0.36, 0.58, 0.08]
RIGHT = (12, 10 / 12, 33 / 35)  # rows, accuracy and AUC


def text(header, row, no="sound", yes="faulty"):
    """y and actual are true, z and said are predicted, and `sure` is the predicted class's score."""
    rows = [
        row.format(
            i=i, y=y, z=int(p >= 0.5), p=p, q=round(1 - p, 2), sure=max(p, round(1 - p, 2)),
            actual=[no, yes][y], said=[no, yes][p >= 0.5], error="+" if y != (p >= 0.5) else "",
            low=5 * (i % 3), high=5 * (i % 3) + p - 0.5, wrong=abs(y - p),
        )
        for i, (y, p) in enumerate(zip(TRUTH, SCORES, strict=True), 1)
    ]  # fmt: skip
    return "\n".join([header, *rows, ""])


def read(content, **options):
    return cu.read_predictions(BytesIO(content.encode()), **options)


def results(content, **options):
    return cu.report(read(content, **options)).to_dict()


def headline(found):
    return found["rows"], *(found["metrics"][name]["value"] for name in ("accuracy", "roc_auc"))


WEKA = "\n\n=== Predictions on test data ===\n\n inst#     actual  predicted error "
WEKA_ROW = "{i:6} {actual:>10.10} {said:>10.10}   {error:1}   "
ORANGE = "ill,Tree,Tree (no),Tree (yes),Tree (error)\nno yes,no yes" + ",continuous" * 3
READ_RIGHTLY = {
    "weka": (text(WEKA + "prediction", WEKA_ROW + "{sure} ", "1:sound", "2:faulty"), "faulty"),
    "weka, with attributes": (
        text(WEKA + "prediction (x)", WEKA_ROW + "{sure} (0.2)", "1:type 1", "2:type 2"),
        "type 2",
    ),
    "weka distribution": (
        text(WEKA + "distribution", WEKA_ROW + "{q},*{p} ", "1:sound", "2:faulty"),
        "faulty",
    ),
    "weka, names cut short": (
        text(WEKA + "prediction", WEKA_ROW + "{sure} ", "1:tested_negative", "2:tested_positive"),
        "tested_positive",
    ),
    "weka, names cut alike": (
        text(WEKA + "distribution", WEKA_ROW + "{q},{p} ", "1:customer_stays", "2:customer_goes"),
        "2:customer",
    ),
    "weka, one side quoted": (
        text("inst#,actual,predicted,error,prediction", "{i},{actual},{said},{error},{sure}", "1:not spam", "2:spam")
        .replace(",1:not spam,1", ",1:'not spam',1"),
        "spam",
    ),
    "orange's error column": (
        text(ORANGE + "\nclass,meta,meta,meta,meta", "{actual},{said},{q},{p},{wrong}", "no", "yes"),
        None,
    ),
    "pycaret 2": (text("Churned,Label,Score", "{y},{z},{sure}"), None),
    "a prediction called class": (text("diagnosis,class,prob", "{actual},{said},{p}"), "faulty"),
    "the same, with a column for each": (text("ill,class,prob_0,prob_1", "{y},{z},{q},{p}"), None),
    "two logits": (text("label,logit_0,logit_1", "{y},{low},{high}"), None),
    "spark": (text("label,rawPrediction,probability,prediction", '{y}.0,"[1,2]","[{q},{p}]",{z}.0'), None),
    "numpy's lists": (text("label,probs", "{y},[{q} {p}]"), None),
    "json lines": (text("", '{{"label": {y}, "prediction": {z}, "score": {p}}}'), None),
    "json records": (json.dumps([{"y": y, "score": p} for y, p in zip(TRUTH, SCORES, strict=True)]), None),
    "nested json": (text("", '{{"gold": "{actual}", "scores": {{"sound": {q}, "faulty": {p}}}}}'), "faulty"),
    "json lists": (text("", '{{"gold": {y}, "probs": [{q}, {p}]}}'), None),
    "prose in a cell": (
        text("id,reply,y,score", '{i},"One two.\nThe class of the value is\nThe score of the label is",{y},{p}'),
        None,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", READ_RIGHTLY)
def test_each_gives_the_right_numbers(name):
    content, positive = READ_RIGHTLY[name]
    assert headline(results(content, positive=positive)) == pytest.approx(RIGHT)


def test_naming_the_columns_does_not_turn_their_meaning_off():
    content = text("Churned,Label,Score", "{y},{z},{sure}")
    for options in [{}, {"prediction": "Label", "score": "Score"}]:
        found = results(content, truth="Churned", **options)
        assert headline(found) == pytest.approx(RIGHT) and "--score-of" in str(found["notes"])


def test_one_overridden_prediction_is_refused_until_the_score_is_explained():
    content = "y,pred,score\n1,1,0.95\n1,1,0.85\n1,1,0.75\n0,0,0.76\n0,0,0.6\n0,0,0.55\n"
    with pytest.raises(ValueError, match="--score-of"):
        read(content)
    assert read(content, score_of=1).y_score.tolist()[3:] == [0.76, 0.6, 0.55]
    assert read(content, score_of="predicted").y_score.tolist()[2:] == [0.75, 0.24, 0.4, 0.45]
    assert read(content, score_of=0).y_score[0] == 0.05


def test_a_perfect_model_keeps_its_truth_beside_a_flag_that_is_unrelated():
    rows = "".join(f"{i % 2},{i // 2 % 2},{0.1 + 0.8 * (i % 2)}\n" for i in range(12))
    found = results("label,member,score\n" + rows)
    assert found["columns"]["truth"] == "label" and "'member'" in str(found["summary"])


def test_two_columns_that_could_be_the_truth_are_refused():
    with pytest.raises(ValueError, match="'ann', 'bob'.*--truth"):
        read(text("ann,bob,class,prob", "{actual},{actual},{said},{p}"), positive="faulty")


@pytest.mark.parametrize(
    ("content", "options", "rows", "accuracy", "doubt"),
    [
        ("y,pred\n1.1,1.1\n1.2,1.1\n2.1,2.1", {"exact_labels": True}, 3, 2 / 3, ""),
        ("y,pred,score\n1,1,90\n1,1,70\n0,0,95\n0,0,80", {}, 4, 1, "whichever class"),
        ("Churn,Label,Score\nyes,1,0.9\nno,0,0.95\nyes,0,0.6", {}, 3, 1 / 3, "whichever class"),
        ("Bought,Label,Score\n1,1,0.91\n0,0,0.95\n1,1,0.77\n0,0,0.88", {}, 4, 1, "'Bought' as the truth"),
        ("y,pred\nNone,Mild\nNone,Bad\nMild,Mild\nFair,Fair\nBad,Bad", {}, 5, 0.6, "'None' as a class"),
        ("y,pred\n1,1\n0,0\n1,refused\n0,refused", {}, 4, 0.5, "'refused'"),
        ("y,pred\na,a\nb,b\nb,sorry\nb,b", {"positive": "a"}, 4, 0.75, "'sorry'"),
        ("y,pred,score\n1,1,0.9\n0,0,0.1\n1,refused,\n0,refused,", {}, 4, 0.5, "worst score"),
        ("y,pred\n010,10\n10,10\n011,11\n11,11\n010,010\n011,011", {}, 6, 4 / 6, ""),
        ("y,pred\n010,10\n011,11\n012,12\n012,10", {}, 4, 0.75, ""),
        ("y,pred\na,A\nA,A\nb,B\nB,b\na,a\nc,C", {}, 6, 1, "Merged spellings"),
        ("y,pred\na,A\nA,A\nb,B\nB,b\na,a\nc,C", {"exact_labels": True}, 6, 2 / 6, ""),
        ("y,pred\nNA,NA\nEU,NA\nSA,SA\nNA,NA", {"exact_labels": True}, 4, 0.75, ""),
        ("letter,guess\na,a\nc,a\ny,p\np,p\ny,y", {"truth": 1, "prediction": 2}, 5, 0.6, ""),
        ("word,guess\ngold,pred\npred,pred\ngold,gold\nx,x", {"truth": 1, "prediction": 2}, 4, 0.75, ""),
    ],
)  # fmt: skip
def test_labels_and_what_the_summary_says_of_them(content, options, rows, accuracy, doubt):
    found = results(content, **options)
    assert headline(found)[:2] == pytest.approx((rows, accuracy))
    assert doubt in " ".join(found["summary"])


def test_labels_that_are_only_predicted_are_named_and_no_cases_of_them_are_asked_for():
    found = results("y,pred\noak,cannot tell\n" + "oak,oak\nelm,elm\nash,ash\n" * 30)
    assert "'cannot tell'" in str(found["summary"]) and "too few" not in str(found["findings"])
    assert "down to 0.746. Over the 3 true classes alone, it is 0.995" in str(found["notes"])


def test_a_gap_in_a_table_padded_with_spaces_is_refused():
    with pytest.raises(ValueError, match="Line 3 has 2 values"):
        read("y note score\n1 odd 0.9 \n0     0.2 \n1 odd 0.8 \n")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('[{"y": 1, "score": 0.9}', "begins as JSON"),
        ('y,probs\n1,"[0.1, 0.9]"\n0,"[0.7, 0.2, 0.1]"', "differ in length"),
        (READ_RIGHTLY["weka"][0] * 2, "several of Weka's tables"),
        (READ_RIGHTLY["weka"][0] + "    13 oops\n", "Line 18 is not"),
    ],
)
def test_a_broken_one_is_refused(content, words):
    with pytest.raises(ValueError, match=words):
        read(content)


def test_many_logits_become_probabilities():
    found = read("y,logit_a,logit_b,logit_c\na,10,10,10\nb,-5,-5,-5\nc,0,0,9\n", positive="a")
    assert found.y_score == pytest.approx([1 / 3, 1 / 3, 1 / (2 + np.exp(9))])


def test_rows_are_the_positions_that_pandas_gives():
    content = "id,y,score\n10,1,0.9\n\n,,\n11,0,\n12,0,0.1\n"
    assert pd.read_csv(BytesIO(content.encode())).id[read(content).rows].tolist() == [10, 12]


def test_a_polars_frame_is_read_like_a_file():
    frame = pl.DataFrame({"label": [*TRUTH, None], "probs": [[1 - p, p] for p in [*SCORES, 0.5]]})
    assert headline(cu.report(frame).to_dict()) == pytest.approx(RIGHT)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-32"])
def test_accents_survive_each_encoding(encoding):
    content = text("actual,score", "{actual},{p}", "año", "où").encode(encoding)
    assert set(cu.read_predictions(BytesIO(content), positive="où").y_true) == {"año", "où"}


@pytest.mark.parametrize(
    ("content", "options", "scores"),
    [
        ("y,score_1,score_2\n2,95,80\n1,20,15", {"positive": 2}, [80, 15]),
        ("y,score,class\n1,.9,0\n1,.8,1\n0,.7,0\n0,.6,1", {"truth": "y"}, [0.9, 0.8, 0.7, 0.6]),
        ('y,raw,probs\n1,"[-2,2]","[0,1]"\n1,,\n0,"[1,-1]","[1,0]"', {"score": "raw"}, [4, -2]),
        ("y,pred,confidence\n1,1,0.9\n0,0,0.8\n0,error,0", {}, [0.9, 0.2, 1]),
        ("y,pred,logprob\n1,1,-0.1\n0,0,-0.05", {}, None),
        ("y,pred,Smoker (yes)\nyes,yes,0\nno,no,1", {}, None),
    ],
)
def test_a_column_is_a_score_only_if_its_contents_allow(content, options, scores):
    found = read(content, **options).y_score
    assert (None if found is None else found.tolist()) == scores


def test_the_search_for_the_truth_among_many_columns_does_not_parse_the_file_for_each(monkeypatch):
    features = np.random.default_rng(0).integers(0, 2, (400, 60))
    table = pd.DataFrame(features).add_prefix("feature ")
    table["label"] = table["feature 41"] ^ (table.index % 10 == 0)
    table["score"] = 0.25 + table["label"] / 2
    parse, calls = pd.read_csv, []
    monkeypatch.setattr(pd, "read_csv", lambda *a, **k: calls.append(1) or parse(*a, **k))
    monkeypatch.setattr("course_utils.reading.limits.CELLS_AT_ONCE", 400 * 25)
    read = cu.read_predictions(BytesIO(table.to_csv(index=False).encode()))
    assert read.columns == {"truth": "feature 41", "prediction": "label", "score": "score"}
    assert len(calls) < 12
