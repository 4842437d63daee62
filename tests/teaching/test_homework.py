"""The homework for Part I, as it is built. test_grading.py puts it through nbgrader."""

import argparse
import re
from collections import Counter

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from teaching import assignments, homework, marked


def own(tmp_path, table, *arguments):
    pd.DataFrame(table).to_csv(file := tmp_path / "mine.csv", index=False)
    homework.add_options(parser := argparse.ArgumentParser())
    return homework.from_options(parser.parse_args(["--data", str(file), *arguments]))


def patients(rows=400):
    random = np.random.default_rng(0)
    ill = random.random(rows) < 0.7
    return {
        "patient": [f"Patient {number}" for number in range(rows)],
        "actual": np.where(ill, "ill", "well"),
        "score": 40 * ill + 30 * random.normal(size=rows),
    }


def solve(cases, folder, learner, **answers):
    (folder / "cases.csv").write_bytes(cases.csv)
    page = homework.PAGE.read_text("utf-8").replace('"example"', repr(learner))
    for name, code in answers.items():
        page = re.sub(rf'(?s)(exercise="{name}".*?)### END', rf"\1{code}\n### END", page, count=1)
    return marked.write(page, folder / "solved.ipynb")[1]


@pytest.mark.parametrize("learner", ["ana", "Zoë Ng", "007"])
@pytest.mark.parametrize("data", ["made up", "own"])
def test_the_solutions_pass_their_tests_and_agree_with_scikit_learn(tmp_path, data, learner):
    cases = own(tmp_path, patients(), "--positive=ill") if data == "own" else homework.made_up(1)
    run = solve(cases, tmp_path, learner)
    _, recalls, thresholds = metrics.roc_curve(
        run["choosing"]["label"], run["choosing"]["score"], drop_intermediate=False
    )
    assert run["threshold"] == thresholds[recalls >= run["recall_goal"]].max()
    truth, scores = run["test"]["label"], run["test"]["score"]
    flagged, share = scores >= run["threshold"], run["prevalence_in_use"]
    weights = np.where(truth, share / truth.mean(), (1 - share) / (1 - truth.mean()))
    for name, wanted in {
        "f1": metrics.f1_score(truth, flagged),
        "baseline_accuracy": truth.value_counts(normalize=True).max(),
        "chance": metrics.roc_auc_score(truth, scores),
        "precision_in_use": metrics.precision_score(truth, flagged, sample_weight=weights),
    }.items():
        assert run[name] == pytest.approx(wanted)


def test_other_sound_working_earns_the_marks(tmp_path):
    """For many learners, since each of these differs from the key for only some."""
    differs = Counter()
    for number in range(25):
        run = solve(
            homework.made_up(1),
            tmp_path,
            f"learner{number}",
            threshold="key = threshold; threshold = cu.best_threshold("
            "choosing.label, choosing.score, min_recall=recall_goal)",
            in_use="exact, p = precision_in_use, prevalence_in_use; tp = p * round(recall, 3); "
            "fp = (1 - p) * (1 - round(counts.specificity, 3)); precision_in_use = tp / (tp + fp)",
        )
        differs["threshold"] += run["key"] != run["threshold"]
        differs["in_use"] += abs(run["exact"] - run["precision_in_use"]) > 0.001
    assert all(differs.values())


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"threshold": "threshold = 0, 35"}, "Give one number"),
        ({"threshold": "threshold = choosing.score.min()"}, "the threshold is"),
        ({"threshold": "threshold += 0.001"}, "the threshold is"),
        ({"rates": "precision, recall = recall, precision"}, "It is"),
    ],
)
def test_a_wrong_answer_fails(tmp_path, answers, message):
    with pytest.raises(AssertionError, match=message):
        solve(homework.made_up(1), tmp_path, "ana", **answers)


def test_each_learner_has_other_numbers_and_no_case_is_in_both_tables(tmp_path, monkeypatch):
    deal = solve(own(tmp_path, patients(), "--positive=ill"), tmp_path, "ana")["deal"]
    monkeypatch.chdir(tmp_path)
    hands = [deal(f"learner{number}") for number in range(30)]
    assert len({test["score"].sum() for _, test, _, _ in hands}) == 30
    assert not any(set(choosing["score"]) & set(test["score"]) for choosing, test, _, _ in hands)
    assert deal(" ANA ")[1].equals(deal("ana")[1])


def test_a_name_deals_the_same_cases_on_every_version_of_numpy_and_pandas(tmp_path):
    cases = homework.Cases.of(np.arange(200) % 3 == 0, np.arange(200), "")
    run = solve(cases, tmp_path, "ana")
    assert (run["test"]["score"].sum(), run["recall_goal"], run["prevalence_in_use"]) == (
        8109,
        0.86,
        0.05,
    )


def test_only_the_labels_and_scores_of_a_file_are_handed_out(tmp_path):
    table = pd.DataFrame(patients())
    cases = own(tmp_path, table, "--positive=ill")
    assert cases == own(tmp_path, table[::-1], "--positive=ill")
    assert cases.csv.startswith(b"label,score\n") and b"Patient" not in cases.csv
    assert cases.csv.count(b"\n1,") == np.sum(table["actual"] == "ill")


def test_the_name_of_a_class_stays_text(tmp_path):
    name = "<b>$x$</b> ```python"
    table = pd.DataFrame(patients()).replace("ill", name)
    homework.write(own(tmp_path, table, f"--positive={name}"), tmp_path)
    first = nbformat.read(tmp_path / "part_one.ipynb", 4).cells[0].source
    assert f"\n\n    {name!r}\n\n" in first


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        (patients(100), "at least 50 of each"),
        (patients(10_001), "at most 10,000"),
        ({"actual": ["ill", "well"] * 60, "predicted": ["ill", "well"] * 60}, "--score COLUMN"),
        ({"actual": ["ill", "well"] * 60, "score": [1, 0, 0] * 40}, "--score COLUMN"),
    ],
)
def test_a_file_that_will_not_do_is_refused(tmp_path, table, advice):
    with pytest.raises(ValueError, match=advice):
        own(tmp_path, table, "--positive=ill")


def test_a_new_file_is_never_quietly_left_unused(tmp_path):
    cases = own(tmp_path, patients(), "--positive=ill")
    for _ in range(2):
        assignments.build(tmp_path / "course", 1, [], cases)
    with pytest.raises(ValueError, match="already has other cases"):
        assignments.build(
            tmp_path / "course", 1, [], own(tmp_path, patients(300), "--positive=ill")
        )
    assert (tmp_path / "course/source/part_one/cases.csv").read_bytes() == cases.csv


def test_it_asks_for_nothing_from_beyond_part_one():
    asked = re.sub(r"(?s)```.*?```", "", homework.PAGE.read_text("utf-8"))
    assert not re.search(r"(?i)average precision|validation|interval|calibrat|total cost", asked)
