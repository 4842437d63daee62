"""Real nbgrader, from release to marks, on a lesson with explorers and on the two homeworks."""

import csv
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

import blocks
import contents
import forms
from course_utils.lessons import EXERCISES
from teaching.assignments import build

api = pytest.importorskip("nbgrader.api", reason="nbgrader is missing: install the grading extra")

LESSON, FRESH, SEED = "05_roc_threshold", "fraud_detectors", 8675309
PART_ONE = "part_one"
RECALL_WITHIN = """
def recall_within(y_true, scores, calls):
    counts = cu.counts_at(y_true, scores, np.append(scores, np.inf))
    return counts.recall[counts.tp + counts.fp <= calls].max()
"""
SPLITS_TIES = """
def recall_within(y_true, scores, calls):
    return y_true[np.argsort(-scores)[:calls]].sum() / y_true.sum()
"""
CHOOSES_ON_TEST = """
detector = "b"
threshold = cu.best_threshold(test["fraud"], test["b"], fp_cost=5, fn_cost=60)
"""
REPORTS = """
mine = cu.counts_at(test["fraud"], test[detector], threshold)
precision, recall = round(mine.precision, 3), round(mine.recall, 3)
"""


def nbgrader(course, *arguments, fails=False):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    homes = dict.fromkeys(["IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], str(course))
    done = subprocess.run(
        command, cwd=course, env=os.environ | homes, capture_output=True, text=True, timeout=600
    )
    assert (done.returncode != 0) == fails, done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    build(folder, SEED, [blocks.read(contents.NAMES[number]) for number in (5, 6, 9)])
    for name in [LESSON, FRESH, PART_ONE]:
        nbgrader(folder, "generate_assignment", name)
    return folder


def read(folder, name):
    return nbformat.read(folder / name / f"{name}.ipynb", as_version=4)


def grade(course, name, submissions):
    """Fill each learner's answers into a released copy. Give the marks that each earned."""
    for learner, answers in submissions.items():
        copy = shutil.copytree(course / "release" / name, course / "submitted" / learner / name)
        notebook = read(copy.parent, name)
        for cell in notebook.cells:
            cell.source = answers.get(
                cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source
            )
        nbformat.write(notebook, copy / f"{name}.ipynb")
    nbgrader(course, "autograde", name)
    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        return {
            learner: {
                mark.name.removesuffix("_test"): mark.score
                for mark in book.find_submission_notebook(name, name, learner).grades
                if mark.score
            }
            for learner in submissions
        }


def test_a_released_exercise_is_the_lessons_own_cell(course):
    lesson = forms.learners_copy(blocks.read(LESSON))
    released = read(course / "release", LESSON).cells
    answers = [c.source for c in released if c.metadata.get("nbgrader", {}).get("solution")]
    assert answers == [cell.source for cell in lesson.cells if "exercise" in cell.metadata]


def test_a_lesson_is_marked_and_no_explorer_hangs(course):
    names = [
        "move_the_threshold",
        "auc_by_pairs",
        "rank_loans",
        "what_the_auc_says",
        "claim_for_tomorrow",
    ]
    right = {name: EXERCISES[name].code for name in names}
    partly = right | {
        "move_the_threshold": 'answer = "lower"',
        "claim_for_tomorrow": "def my_filter(:",
    }
    partly["claim_for_tomorrow_test"] = "pass"  # nbgrader puts the real test back
    assert grade(course, LESSON, {"right": right, "partly": partly, "untouched": {}}) == {
        "right": dict.fromkeys(names, 1),
        "partly": {"auc_by_pairs": 1, "rank_loans": 1, "what_the_auc_says": 1},
        "untouched": {},
    }
    cells = read(course / "autograded" / "right", LESSON).cells
    assert not [o for cell in cells for o in cell.get("outputs", []) if o.output_type == "error"]
    shown = [cell.outputs[0].data for cell in cells if "_explorer(" in cell.source]
    assert len(shown) == 4 and all("image/png" in data for data in shown)


def test_the_fresh_release_holds_no_seed_answer_or_hidden_test(course):
    released = {
        path.name: path.read_text("utf-8") for path in (course / "release" / FRESH).iterdir()
    }
    assert released.keys() == {f"{FRESH}.ipynb", "validation.csv", "test.csv"}
    assert not any(str(SEED) in text for text in released.values())
    key = (course / "keys" / f"{FRESH}-{SEED}.md").read_text("utf-8")
    numbers = re.findall(r"` is (0\.\d{1,3})", key)
    working = "".join(re.findall(r"```python(.*?)```", key, re.DOTALL)).splitlines()
    text = "\n".join(cell.source for cell in read(course / "release", FRESH).cells)
    secrets = [*numbers, *(line for line in working if line and not line.startswith("def "))]
    assert len(numbers) == 8 and not [s for s in [*secrets, "wanted", "least ="] if s in text]


def test_the_fresh_assignment_is_marked(course):
    key = (course / "keys" / f"{FRESH}-{SEED}.md").read_text("utf-8")
    typed = "\n".join(f"{n} = {v}" for n, v in re.findall(r"`(\w+)` is ([\d.]+)", key))
    typed += "\ndetector = " + repr(re.search(r"`detector` is (\w)", key)[1])
    marks = {"lazy_accuracy": 1, "average_precision": 1, "recall_within": 2, "choice": 2}
    marks |= {"report": 2, "promise": 1, "branch": 1}
    right = dict.fromkeys(marks, typed) | {"recall_within": RECALL_WITHIN}
    partly = {
        "lazy_accuracy": "lazy_accuracy = 1 - validation['fraud'].mean()",
        "average_precision": "average_precision_a, average_precision_b = "
        "(cu.roc_auc(validation['fraud'], validation[name]) for name in 'ab')",
        "recall_within": SPLITS_TIES,
        "choice": CHOOSES_ON_TEST,
        "report": REPORTS,  # right for the wrong threshold, so the slip costs only once
        "promise": "promised_recall = cu.wilson_interval(round(recall * 3000), 3000).low",
        "branch": "branch_precision = precision",
    }
    assert grade(course, FRESH, {"right": right, "partly": partly, "untouched": {}}) == {
        "right": marks,
        "partly": {"lazy_accuracy": 1, "report": 2},
        "untouched": {},
    }


WITH_SKLEARN = {
    "threshold": """from sklearn import metrics
_, recalls, cuts = metrics.roc_curve(choosing["label"], choosing["score"], drop_intermediate=False)
threshold = cuts[recalls >= recall_goal][0]""",
    "counts": 'tn, fp, fn, tp = metrics.confusion_matrix(test["label"], test["score"] >= threshold).ravel()',
    "rates": "precision, recall, f1 = tp / (tp + fp), round(tp / (tp + fn), 3), 2 * tp / (2 * tp + fp + fn)",
    "baseline": "accuracy, baseline_accuracy = (tp + tn) / len(test), (tn + fp) / len(test)",
    "ranking": 'chance = metrics.roc_auc_score(test["label"], test["score"])',
    "in_use": """caught, p = prevalence_in_use * tp / (tp + fn), prevalence_in_use
precision_in_use = caught / (caught + (1 - p) * fp / (fp + tn))""",
    "recommendation": "Use it.",
}
SLIPS = {
    "threshold": "from sklearn import metrics\nthreshold = 0.9",
    "counts": WITH_SKLEARN["counts"].replace("fp, fn", "fn, fp"),  # so the rates follow from these
    "baseline": "accuracy, baseline_accuracy = (tp + tn) / len(test), 0.5",
    "ranking": 'chance = metrics.roc_auc_score(test["label"], test["score"] >= threshold)',
    "in_use": "precision_in_use = precision",
}


def test_part_one_is_released_with_no_answer(course):
    released = {
        path.name: path.read_text("utf-8") for path in (course / "release" / PART_ONE).iterdir()
    }
    assert released.keys() == {f"{PART_ONE}.ipynb", "cases.csv"}
    for secret in [str(SEED), "_wanted", "_mark", "= candidate", r"counts\.\w", "autograded"]:
        assert not re.search(secret, released[f"{PART_ONE}.ipynb"])


def test_part_one_is_marked_for_each_learner_and_exported_by_question(course):
    key = (course / "keys" / f"{PART_ONE}-{SEED}.md").read_text("utf-8")
    copied = "\n".join(f"{n} = {v}" for n, v in re.findall(r"`(\w+)` is ([\d.]+)", key))
    grade(
        course,
        PART_ONE,
        {
            "007": WITH_SKLEARN | {"learner": 'learner = "007"'},
            "ben": WITH_SKLEARN | SLIPS | {"learner": 'learner = "Ben "'},
            "copies_numbers": dict.fromkeys(list(WITH_SKLEARN)[:-1], copied)
            | {"learner": 'learner = "copies_numbers"'},
            "makes_up_counts": WITH_SKLEARN
            | {"learner": 'learner = "makes_up_counts"', "counts": "tp = fp = fn = tn = 1"},
            "copies_the_name": WITH_SKLEARN | {"learner": 'learner = "007"'},
            "untouched": {},
        },
    )
    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:  # as the Formgrader does
        by_hand = book.find_grade("recommendation", PART_ONE, PART_ONE, "007")
        by_hand.manual_score = 5
        book.db.commit()
    marked = nbformat.writes(read(course / "autograded" / "007", PART_ONE))
    assert re.search(r"For the marker: at the threshold 0\.\d+", marked)
    export = ["export", "--exporter=by_question.Marks", f"--assignment={PART_ONE}"]
    nbgrader(course, *export)
    with (course / "part_one-marks.csv").open(encoding="utf-8-sig") as file:
        heading, *rows = csv.reader(file)
    assert heading == ["name", "learner", *WITH_SKLEARN, "total"]
    assert {name: [mark and float(mark) for mark in marks] for name, *marks in rows} == {
        "'007": [1, 2, 2, 2, 1, 1, 1, 5, 15],
        "ben": [1, 0, 0, 2, 0, 0, 0, "", ""],
        "copies_numbers": [1, 0, 0, 2, 1, 0, 0, 0, 4],
        "makes_up_counts": [1, 2, 0, 0, 0, 1, 0, "", ""],
        "copies_the_name": [0, 2, 2, 2, 1, 1, 1, "", ""],
        "untouched": [0] * 9,
    }
    assert "was left alone" in nbgrader(course, *export, fails=True)
