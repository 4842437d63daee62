"""What the user docs of a release have shown: names, arguments, flags, JSON keys and stored formats.

Add to these lists freely. To take anything out, give the upgrade step in CHANGELOG.md.
In documented.json, `=` marks a keyword-only argument, and `?` one that may be left out.
"""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import course_utils as cu
from contents import ROOT
from course_utils.cli import main

SIGNATURES = json.loads(Path(__file__).with_name("documented.json").read_text("utf-8"))
TRUTH, SCORES = [1, 0, 1, 0, 0] * 20, [n * 37 % 100 / 100 for n in range(100)]
FLAGGED = [int(score > 0.5) for score in SCORES]


@pytest.mark.parametrize("name", SIGNATURES)
def test_each_call_that_worked_still_fits(name):
    assert name in cu.__all__
    now, then = inspect.signature(getattr(cu, name)), SIGNATURES[name].split()
    by_position = [each.strip("*?") for each in then if "=" not in each]
    assert list(now.parameters)[: len(by_position)] == by_position
    for given in (then, [each for each in then if "?" not in each]):
        keywords = {each.rstrip("=?"): 0 for each in given if "=" in each}
        now.bind(*[0] * (len(given) - len(keywords)), **keywords)


@pytest.mark.parametrize(
    ("make", "attributes"),
    [
        (cu.load_spam, "X y feature_names class_names"),
        (cu.load_messages, "texts is_spam features rows split"),
        (lambda: cu.train_filter(cu.load_messages()), "weights scores flags"),
        (cu.run_filter, "X y_true y_score y_pred"),
        (
            lambda: cu.confusion_counts(TRUTH, FLAGGED),
            "tp fp fn tn accuracy precision recall specificity negative_predictive_value f1 mcc kappa fbeta "
            "false_positive_rate balanced_accuracy prevalence total cost at_prevalence",
        ),
        (lambda: cu.confusion_matrix(TRUTH, FLAGGED), "labels per_class"),
        (lambda: cu.wilson_interval(1, 2), "value low high level notes"),
        (lambda: cu.mcnemar(TRUTH, FLAGGED, TRUTH), "difference low high p_value notes"),
        (
            lambda: cu.read_predictions(cu.sample_file(), positive="spam"),
            "y_true y_pred y_score positive rows notes columns source counts weights clusters",
        ),
        (lambda: cu.report(TRUTH, FLAGGED), "save to_dict summary"),
        (lambda: cu.plot_bars({"a": 1}, title="A"), "save png"),
        (cu.means_explorer, "slider sliders"),
        (lambda: cu.check("accuracy", ...), "passed message status mistake"),
        (lambda: cu.solution("accuracy"), "code"),
        (lambda: cu.quiz("confusion_matrix"), "answer"),
    ],
)
def test_each_result_has_its_attributes(make, attributes):
    result = make()
    assert [name for name in attributes.split() if not hasattr(result, name)] == []


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("-m course_utils.cli start", "lessons no-launch no-browser port"),
        ("-m course_utils.cli progress", "json csv html"),
        ("-m course_utils.cli update", "help"),
        (
            "-m course_utils.cli report",
            "truth prediction score score-of positive exact-labels threshold fp-cost fn-cost "
            "prevalence by versus html json counts weights clusters only ignore",
        ),
        ("tools/build_notebooks.py", "force"),
        ("tools/build_assignments.py", "seed data positive"),
    ],
)
def test_each_command_has_its_flags(command, flags):
    said = subprocess.check_output([sys.executable, *command.split(), "-h"], cwd=ROOT, text=True)
    assert set(flags.split()) <= set(re.findall(r"--([\w-]+)", said))


def missing(found, keys):
    """The keys, written as `outer.inner`, that the JSON lacks."""

    def has(value, path):
        return not path or (path[0] in value and has(value[path[0]], path[1:]))

    return [key for key in keys.split() if not has(found, key.split("."))]


def test_the_report_has_its_keys():
    options = {"fp_cost": 1, "fn_cost": 5, "prevalence": 0.1, "groups": ["a", "b"] * 50}
    found = cu.report(TRUTH, y_score=SCORES, versus=SCORES[::-1], **options).to_dict()
    keys = """verdict cases true_share.value true_share.low true_share.high
        summary rows source columns positive threshold notes counts.tp counts.fp counts.fn
        counts.tn metrics.accuracy metrics.precision metrics.recall metrics.roc_auc metrics.f1.value
        metrics.f1.low metrics.f1.high metrics.f1.baseline metrics.f1.notes cost.value
        cost.never_flagging cost.always_flagging in_use.prevalence in_use.precision in_use.cost
        cheapest.threshold cheapest.counts cheapest.cost groups.a.rows groups.a.counts
        groups.a.metrics comparison.roc_auc.difference comparison.roc_auc.low
        comparison.roc_auc.high comparison.roc_auc.p_value"""
    assert missing(found, keys) == missing(found["findings"][0], "text lesson") == []
    classes = cu.report([0, 1, 2], [0, 1, 2]).to_dict()["classes"]
    assert missing(classes, "labels matrix precision recall f1") == []


def test_progress_has_its_keys(tmp_path, capsys):
    main(["start", str(tmp_path / "ana"), "--no-launch"])
    capsys.readouterr()
    main(["progress", str(tmp_path), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert found["learners"]["ana"] == cu.progress(tmp_path / "ana").to_dict()
    learner = "passed tried untried next.lesson next.exercise damaged finished"
    learner += " resume.lesson resume.cell resume.title scores.before scores.after"
    assert missing(found["learners"]["ana"], learner) == missing(found, "empty") == []
    assert missing(found["exercises"]["accuracy"], "lesson passed tried untried mistakes") == []


def test_a_folder_of_format_3_is_written_and_read_in_this_form(tmp_path):
    """Formats 1 and 2 are in workspace/test_migration.py, and the browser's in site/test_memory.py."""
    kind = "application/vnd.course-utils.record+json"
    record = {"exercise": "accuracy", "status": "wrong", "mistake": "error_rate", "missed": []}
    assert cu.check("accuracy", lambda a, b: (a != b).mean()).output()[kind] == record

    main(["start", str(tmp_path), "--no-launch"])
    path = tmp_path / "01_train_test_split.ipynb"
    saved = json.loads(path.read_bytes())
    assert (
        saved["metadata"]["course_format"] == 3 and "accuracy" in saved["metadata"]["course_cells"]
    )
    shown = {"output_type": "display_data", "metadata": {}, "data": {kind: record}}
    set_aside = {kind: record | {"exercise": "retired", "status": "right", "mistake": None}}
    kept = {"chosen": {}, "scored": False, "sittings": [{"missed": [2, 3], "before": True}]}
    saved["cells"] = [
        {"cell_type": "code", "metadata": {}, "source": "", "outputs": [shown]},
        {"cell_type": "markdown", "metadata": set_aside, "source": ""},
        {"cell_type": "markdown", "metadata": {"course_kept": kept}, "source": ""},
    ]
    path.write_text(json.dumps(saved))
    found = cu.progress(tmp_path).to_dict()
    assert (found["passed"], found["tried"]) == (["retired"], ["accuracy", "final_test"])
    assert found["scores"] == {"before": 18, "after": None}
