"""What is dealt, and what each way of answering earns. test_marking.py runs real notebooks."""

import argparse
import hashlib
import io
import json
import symtable
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import course_utils as cu
import homework_trial as trial
from contents import ROOT
from course_utils.homework import _fault, colleagues, dealing
from course_utils.homework.dealing import HOMEWORKS, coincidences, deal, dealt
from course_utils.homework.marks import Work
from teaching import assignments, own_cases
from teaching.working import working

both = pytest.mark.parametrize("homework", HOMEWORKS)


def jobs(homework, number=12):
    return [dealt(f"learner {n}", homework, 1) for n in range(number)]


@both
def test_the_task_varies_and_no_known_wrong_method_is_right(homework):
    many = jobs(homework, 60)
    assert not any(any(coincidences(job, homework)) for job in many)
    assert {job.aim.kind for job in many} == set(HOMEWORKS[homework].goals)
    assert {job.colleagues.flaw for job in many} == set(colleagues.FLAWS)
    assert {job.test.truth.mean() > 0.5 for job in many} == {True, False}


def test_a_wrong_method_is_wrong_at_the_default_threshold_too():
    for job in jobs("part_one", 60):
        final, other = (rows.counts("", job.default) for rows in (job.test, job.choosing))
        assert min(abs(final.f1 - rate) for rate in (final.precision, final.recall)) > 0.001
        for name in ("precision", "recall", "accuracy"):
            assert abs(getattr(final, name) - getattr(other, name)) > 0.001


@both
def test_a_name_deals_the_same_job_on_every_computer(homework):
    """If this changes, work that is out with a class would be marked against other cases."""
    job = deal("  Ana  SILVA ", homework, seed=7)
    text = "".join(table.to_csv(lineterminator="\n") for table in job.tables())
    text += f"{job.aim} {job.prevalence} {job.rate} {job.colleagues.flaw.name}"
    assert (
        hashlib.sha256(text.encode()).hexdigest()[:8]
        == {"part_one": "af5b504e", "fraud_detectors": "55b6f964"}[homework]
    )
    assert job is deal("ana silva", homework, seed=7) is not deal("ana silva", homework, seed=8)


@both
def test_cheats_earn_less_than_honest_weak_work_and_each_slip_costs(homework):
    scores = trial.trial(homework, 3)
    assert set(scores["right"]) == {10} and min(scores["honest and weak"]) >= 3
    for way in ("a friend's notebook", "a friend's numbers", "invented numbers"):
        assert max(scores[way]) < 3
    assert set(scores["`>` for `>=`"]) == {8}
    for way in ("chooses on `test`", "measures on `choosing`"):
        assert 7 <= min(scores[way]) <= max(scores[way]) < 10


def code_in(path):
    """Its cells, its fenced blocks, or else the whole of it."""
    text = path.read_text("utf-8", "replace")
    if path.suffix == ".ipynb":
        return ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
    if path.suffix == ".md":
        return [part.partition("\n")[2] for part in text.split("```")[1::2]]
    return [text]


def names_set_by(code):
    try:
        symbols = symtable.symtable(code, "pasted", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return set()
    return {each.get_name() for each in symbols if each.is_assigned() and not each.is_namespace()}


@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@both
def test_no_file_of_the_course_can_be_pasted_for_more_than_two_marks(homework):
    """Even if each name that it sets were right. The homeworks' own pages set them all, so they are run."""
    job = jobs(homework, 1)[0]
    work, marks = Work(job, homework, []), trial.marks_of(homework)
    folders = ["course_utils", "docs", "notebooks", "tests", "tools"]
    paths = [*ROOT.glob("*.*"), *(path for name in folders for path in (ROOT / name).rglob("*"))]
    for path in [path for path in paths if path.suffix in (".py", ".md", ".ipynb")]:
        blocks = code_in(path)
        if path.parent.name == "homeworks":
            pasted = "\n".join(block for block in blocks if "{deal}" not in block)
            assert trial.score(job, homework, {"threshold": pasted}) == 0, path
        else:
            names = set().union(*map(names_set_by, blocks))
            most = sum(marks[q] for q in marks if names >= set(work.variables(q)))
            assert most <= 2, path


def test_part_one_agrees_with_scikit_learn_and_the_colleagues_code_gives_the_claim():
    for job in jobs("part_one", 24):
        found, (_, test, trial_rows) = trial._numbers(job, "part_one"), job.tables()
        truth = test[job.truth_column] == job.setting.positive
        scores = test[job.column("", job.setting.positive)]
        matrix = metrics.confusion_matrix(truth, scores >= found["threshold"]).ravel()
        assert matrix.tolist() == [found[name] for name in ("tn", "fp", "fn", "tp")]
        assert found["chance"] == pytest.approx(metrics.roc_auc_score(truth, scores))
        *lines, last = job.colleague.code.splitlines()
        exec(
            "\n".join([*lines, f"claim = {last}"]),
            values := {"trial": trial_rows, "cu": cu, "np": np},
        )
        assert f"{values['claim']:.3f}." in job.colleague.text
        assert abs(values["claim"] - found["repaired"]) > 0.005


def test_a_promise_may_be_wilsons_or_the_exact_one_where_that_is_called_for():
    job = next(job for job in jobs("fraud_detectors", 30) if job.rate == "recall")
    found = trial._numbers(job, "fraud_detectors")
    low = stats.binomtest(found["tp"], found["tp"] + found["fn"]).proportion_ci(method="wilson").low
    assert (
        trial.score(job, "fraud_detectors", working(job) | {"promise": f"promise = {low:.3f}"})
        == 10
    )


@pytest.mark.parametrize(
    ("question", "code", "mistake", "lost"),
    [
        ("rates", "{}\nprecision, recall = recall, precision", "recall_for_precision", 1),
        ("rates", "{}\nprecision *= 100", "percentage", 1),
        (
            "counts",
            "{}\nfp, fn = fn, fp\nfinal = cu.Counts(tp=tp, fp=fp, fn=fn, tn=tn)",
            "fp_fn_swapped",
            1,
        ),
        ("counts", "{}\ntp, fp, fn, tn = 150, 50, 50, 350", None, 3),
        ("threshold", "threshold = 0.5", "default_threshold", 2),
        ("baseline", "{}\nbaseline = 1 - baseline", "rarer_class", 1),
        ("ranking", "chance = final.balanced_accuracy", "auc_of_labels", 1),
        ("in_use", "precision_in_use = precision", "prevalence_ignored", 1),
        (
            "in_use",
            "{}\nprecision_in_use = caught / (caught + fp / (fp + tn))",
            "fpr_of_all_cases",
            1,
        ),
        (
            "counts",
            "{}\ntp, tn = tn, tp",  # while `final` goes on giving the true rates
            "tp_tn_swapped",
            1,
        ),
        ("repair", "repaired = job.colleagues.flaw.flawed(job.colleagues)", "not_repaired", 2),
        ("repair", "repaired = 'high'", "not_a_number", 2),
    ],
)
def test_a_mistake_is_named_and_what_follows_from_it_is_not_charged(question, code, mistake, lost):
    for job in jobs("part_one", 5):
        answers = working(job) | {question: code.format(working(job)[question])}
        verdict = trial.verdicts(job, "part_one", answers)[question]
        assert (verdict.status, verdict.mistake) == ("wrong", mistake)
        assert trial.score(job, "part_one", answers) == 10 - lost


def test_a_name_that_is_used_again_costs_nothing_but_a_second_choice_on_the_test_does():
    job = jobs("part_one", 1)[0]
    right = [working(job)[question] for question in trial.marks_of("part_one")]

    def failed(cells):
        work = Work(job, "part_one", trial.states_after(job, cells))
        return [q for q in trial.marks_of("part_one") if not work.verdict(q).passed]

    assert failed([*right, "tp, fp, precision, rate = 80, 90, 0.4, 0.1", "threshold = 0.9"]) == []
    assert failed([right[0], right[0].replace("choosing[", "test["), *right[1:]]) == ["threshold"]
    baseline = "accuracy, baseline = final.accuracy, max(final.prevalence, 1 - final.prevalence)"
    assert "baseline" in failed([right[0], "threshold = 0.9", right[1].split("\n")[0], baseline])
    assert (
        failed(
            [
                *right,
                "flaw = f'({flaw.upper()})'",
                "flaw = 'a leak'",
                "repaired = f'{repaired:.1%}'",
            ]
        )
        == []
    )
    assert failed([*right, "flaw = 'z'", "repaired = 0.1"]) == ["diagnosis", "repair"]


def test_counts_in_the_wrong_order_cost_once_when_some_rates_come_from_a_library():
    for job in jobs("part_one", 5):
        mixed = "cu.Counts(tp=final.tp, fn=final.fn, fp=fp, tn=tn)"
        answers = working(job) | {
            "counts": working(job)["counts"] + "\ntp, tn = tn, tp",
            "rates": "precision, recall = final.precision, final.recall\n"
            f"rate = cu.Counts(tp=tp, fp=fp, fn=fn, tn=tn).{job.rate}",
            "in_use": f"precision_in_use = {mixed}.at_prevalence(job.prevalence).precision",
            "diagnosis": working(job)["diagnosis"] + " + ' - as it says'",
        }
        assert trial.score(job, "part_one", answers) == 9
        answers["counts"] = working(job)["counts"] + "\ntp, fp, fn, tn = tn, fn, fp, tp"
        answers["baseline"] = "accuracy, baseline = final.accuracy, 0.5"
        assert trial.verdicts(job, "part_one", answers)["baseline"].mistake == "coin_toss"


def test_names_used_again_in_the_repair_do_not_hide_a_wrong_threshold_of_ones_own():
    job = jobs("part_one", 1)[0]
    cells = [*trial.WAYS["`>` for `>=`"](job, job, "part_one").values()][1:3]
    states = trial.states_after(job, [*cells, "threshold, tp, fn = 0.635, 80, 20"])
    work = Work(job, "part_one", states)
    assert work.verdict("threshold").mistake == "equal_left_out" and work.verdict("counts").passed
    assert f"threshold of {states[0]['threshold']:g}," in work.figures()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("recall", ..., "no answer"), ("recall", 81.2, "percentage"), ("recall", 0.81, "two decimals"),
     ("flaw", 2, "quotes"), ("flaw", "a leak", "letter"), ("tp", [1, 2], "one number"), ("recall", 0.812, ""), ("cost", 2.5, "")],
)  # fmt: skip
def test_a_learner_is_told_of_an_answer_of_the_wrong_kind(name, value, words):
    assert words in _fault(name, value) and bool(words) == bool(_fault(name, value))


def own(tmp_path, table, *options):
    table.to_csv(tmp_path / "own.csv", index=False)
    own_cases.add_options(parser := argparse.ArgumentParser())
    return own_cases.from_options(
        parser.parse_args(["--data", str(tmp_path / "own.csv"), "--positive", ODD, *options])
    )


ODD, RANDOM = 'ill "{x}" <b>\\', np.random.RandomState(0)
ILL = RANDOM.rand(900) < 0.1
OWN = pd.DataFrame({"label": np.where(ILL, ODD, "well"), "score": 2 * ILL + RANDOM.randn(900)})


def test_a_teachers_own_cases_make_a_homework_that_can_be_passed(tmp_path, monkeypatch):
    cases = own(tmp_path, OWN.assign(patient=[f"Person {n}" for n in range(900)]))
    assignments.build(tmp_path / "out", 1, range(6), cases)
    monkeypatch.chdir(tmp_path / "out" / "source" / "part_one")
    assert (
        Path("cases.csv").read_text("utf-8").startswith("label,score\n")
        and "Person" not in cases.csv
    )
    dealt_jobs = [deal(f"n{n}", "part_one", seed=1, classes=cases.classes) for n in range(6)]
    assert {job.setting.positive for job in dealt_jobs} == {ODD, "well"}
    for job in dealt_jobs:
        assert (
            trial.score(job, "part_one", working(job)) == 10
            and "<b>\\" not in job.story._repr_html_()
        )
    with pytest.raises(ValueError, match="other cases"):
        assignments.build(tmp_path / "out", 1, range(6), own(tmp_path, OWN[:800]))


def drawn(rows, share, skill, offset=2):
    ill = RANDOM.rand(rows) < share
    scores = 1 / (1 + np.exp(offset - skill * ill - RANDOM.randn(rows)))
    return pd.DataFrame({"label": np.where(ill, ODD, "well"), "score": scores})


@pytest.mark.parametrize(
    "table",
    [OWN, drawn(120, 0.5, 1.5), drawn(9000, 0.008, 2, 5), drawn(900, 0.3, 2).round(1)],
    ids=["logits", "small and even", "rare", "coarse"],
)
def test_no_known_wrong_method_is_right_on_a_teachers_own_cases(tmp_path, table):
    cases = own(tmp_path, table)
    given = pd.read_csv(io.StringIO(cases.csv))
    for value in given.score.unique():
        flagged = table.label[table.score >= value]
        assert given.label[given.score >= value].agg(["sum", "size"]).tolist() == [
            (flagged == ODD).sum(),
            len(flagged),
        ]
    for n in range(4):
        job = dealt(f"n{n}", "part_one", 1, (cases.classes, cases.csv))
        assert list(coincidences(job, "part_one")) == []
        right, slipped = working(job), trial.WAYS["`>` for `>=`"](job, job, "part_one")
        assert trial.score(job, "part_one", right) == 10 > trial.score(job, "part_one", slipped)
        stuck = right | {"threshold": "threshold = job.default"}
        assert trial.score(job, "part_one", stuck) == 8
        assert trial.verdicts(job, "part_one", stuck)["threshold"].mistake == "default_threshold"
        assert job.best.threshold == round(job.best.threshold, 3)
        for question in ("counts", "baseline", "ranking"):
            wrong = right | {question: f"test = choosing\n{right['counts']}\n{right[question]}"}
            assert not trial.verdicts(job, "part_one", wrong)[question].passed


def test_the_two_tables_share_none_of_a_teachers_cases():
    for seed in range(20):
        tables = dealing._sampled(np.random.RandomState(seed), np.c_[ILL, np.arange(900)])
        assert not set(tables[0].scores[""]) & set(tables[1].scores[""])


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        (drawn(300, 0.4, 9), "too few mistakes"),
        (OWN[:200], "at least 50"),
        (OWN.assign(score=ILL * 0.8 + 0.1), "two values"),
        (OWN.rename(columns={"score": "pred"}).assign(pred=OWN.label), "--score"),
        (OWN.assign(patient_id=np.arange(900) // 3), "repeated id"),
    ],
)
def test_a_file_that_will_not_do_is_refused(tmp_path, table, advice):
    with pytest.raises(ValueError, match=advice):
        own(tmp_path, table)


def test_the_options_that_a_refusal_names_are_taken(tmp_path):
    table = pd.concat([OWN.assign(site="a"), OWN[:100].assign(site="b")]).assign(weight=2.5)
    chosen = own(tmp_path, table, "--ignore", "weight", "--only", "site=a")
    assert chosen == own(tmp_path, OWN)


def test_labels_that_look_like_numbers_become_words(tmp_path):
    assert own(tmp_path, OWN.assign(label=ILL * 1), "--positive=1").classes == (
        "class 1",
        "class 0",
    )


def test_another_releases_homework_is_not_handed_out(tmp_path):
    (old := tmp_path / "source/part_one/part_one.ipynb").parent.mkdir(parents=True)
    old.write_text('{"cells": []}')
    with pytest.raises(ValueError, match="new folder"):
        assignments.build(tmp_path, 1, None, None)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["part_one.ipynb"]


def test_part_one_asks_for_nothing_from_beyond_part_one():
    asked = " ".join(
        c.source for c in assignments.source("part_one", 1).cells if c.cell_type == "markdown"
    )
    assert not [
        w for w in ("average precision", "interval", "calibrat", "total cost") if w in asked
    ]


def test_a_second_build_changes_nothing(tmp_path):
    assignments.build(tmp_path, 1, None, None)
    edited = tmp_path / "source/part_one/part_one.ipynb"
    edited.write_text(mine := edited.read_text("utf-8").replace("Homework", "Mine"), "utf-8")
    assignments.build(tmp_path, 2, None, None)
    assert edited.read_text("utf-8") == mine
    assert "seed=1" in (tmp_path / "source/fraud_detectors/fraud_detectors.ipynb").read_text(
        "utf-8"
    )
