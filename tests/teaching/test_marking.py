"""`mark` with real nbgrader and real kernels, on a class that does what classes do."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

pytest.importorskip("nbgrader", reason="nbgrader is missing: install the teaching extra")

from contents import ROOT
from course_utils.checking.records import MIME_TYPE
from course_utils.homework.dealing import deal
from course_utils.workspace.copying import COPIES
from teaching import assignments, gradebook
from teaching.names import borrowed, is_called
from teaching.working import working

SEED = 4242


def new_course(out):
    assignments.build(out / "marking", SEED, None, None)
    return out


def answered(out, name, homework="part_one", **changes):
    """In `changes`, {} stands for the right working."""
    notebook = nbformat.reads(gradebook.handouts(out / "marking")[f"{homework}.ipynb"](), 4)
    answers = working(deal(name, homework, seed=SEED))
    for cell in notebook.cells:
        if gradebook.role(cell).get("solution"):
            question = cell.metadata.nbgrader.grade_id
            cell.source = changes.get(question, "{}").replace("{}", answers[question])
    return notebook


def place(notebook, name):
    return [gradebook.role(cell).get("grade_id") for cell in notebook.cells].index(name)


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook if isinstance(notebook, str) else json.dumps(notebook), "utf-8")


def mark(out, handed_in, *options, fails=False):
    command = [sys.executable, ROOT / "tools" / "mark.py", out, handed_in, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert bool(done.returncode) == fails and (fails or not done.stderr), done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def sheet(out):
    rows = csv.DictReader(io.StringIO((out / "marks.csv").read_text("utf-8-sig"), newline=""))
    return {row["name"]: row for row in rows}


def copied_and_deleted(n):
    n.cells.insert(place(n, "counts"), deepcopy(n.cells[place(n, "counts")]))
    n.cells.append(deepcopy(n.cells[place(n, "rates_test")]))
    del n.cells[place(n, "in_use_test")], n.cells[place(n, "learner") + 1]


def stripped(n):
    n.cells[place(n, "recommendation")].source = "Write your answer here."
    n.cells.append(new_markdown_cell("Use it <b>now</b>."))
    n.metadata = {}
    for cell in n.cells:
        cell.metadata = {}
        del cell["id"]


def out_of_order(n):
    n.cells[place(n, "ranking")].source = "chance = auc_of_mine()"
    own = working(deal("order", "part_one", seed=SEED))["ranking"].replace("chance =", "return")
    n.cells.append(new_code_cell(f"def auc_of_mine():\n    {own}"))


def merged(n):
    code = [cell for cell in n.cells if cell.cell_type == "code"]
    n.cells = [
        new_code_cell(
            "\n".join(["%%time", "oops", *(c.source for c in code), "threshold = tp = 0.5"])
        )
    ]


ORDINARY = {
    "merged": ({}, merged),
    "cells": ({}, copied_and_deleted),
    "stripped": ({}, stripped),
    "order": ({}, out_of_order),
    "names": (
        {
            "counts": "{}\nsum = tp + fp + fn + tn\nmin = abs = print = answered = job = mark = 0",
            "repair": "{}\ncu = np = test = globals = None\ntp = threshold = 1",
        },
        None,
    ),
    "stray": (
        {"counts": "I think that it's this:\n%time 1\n{}", "repair": "\n{}\nprint(repaired\n\nso"},
        None,
    ),
    "exits": (
        {
            "threshold": "!pip install absent\nimport absent\ninput()\nexit()\n{}",
            "repair": "{}\nfor n in range(10**5):\n    print(n)\nimport sys\nsys.exit(1)",
        },
        None,
    ),
}
ASIDE = {
    "endless": ({"counts": "while True:\n    print(1)"}, "still running after 12 seconds"),
    "crashes": ({"counts": "import os\nos._exit(1)"}, "crashed Python"),
    "nameless": ({"learner": "learner = ..."}, "no name"),
    "lacks": ({"repair": "import absent\nrepaired = absent.repair()"}, "not on this computer"),
}
HOSTILE = "=HYPERLINK(1)&<i>"


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    out, folder = new_course(tmp_path_factory.mktemp("out")), tmp_path_factory.mktemp("in")

    def hand_in(name, notebook, file="part_one.ipynb"):
        save(
            folder
            / f"{name}_{len(name)}{ord(name[0])}{ord(name[-1])}_assignsubmission_file"
            / file,
            notebook,
        )

    for name, (changes, change) in ORDINARY.items():
        notebook = answered(out, name, **changes)
        change and change(notebook)
        hand_in(name, notebook, "part_one (1).ipynb" if change else "my work.txt")
    for name, (changes, _) in ASIDE.items():
        hand_in(name, answered(out, name, **changes))
    hand_in("Zoë Ng", answered(out, "zoe ng", rates="{}\nprecision, recall = recall, precision"))
    hand_in("copier", answered(out, "cells"))
    hand_in("renamer", answered(out, "cells", learner="learner = 'renamer'"))
    hand_in(HOSTILE, answered(out, "ab123", "fraud_detectors"), "deep/x.ipynb")
    hand_in("half", json.dumps(answered(out, "half"))[:900])
    hand_in("blank", gradebook.handouts(out / "marking")["part_one.ipynb"]())
    hand_in("pdf", "%PDF", "work.pdf")
    hand_in("old", json.dumps(answered(out, "old")).replace(f"seed={SEED}", "seed=1"))
    hand_in("twice", answered(out, "twice"))
    hand_in("twice", answered(out, "twice", ranking="chance = 1"), "final.ipynb")
    lesson = nbformat.read(COPIES / "02_confusion_matrix.ipynb", 4)
    for cell in [cell for cell in lesson.cells if "exercise" in cell.metadata][:3]:
        record = {"exercise": cell.id, "status": "right", "mistake": None, "missed": []}
        cell.outputs = [nbformat.v4.new_output("display_data", {MIME_TYPE: record})]
    hand_in("lesson", lesson)
    return out, mark(out, shutil.make_archive(folder, "zip", folder), "--seconds=12")


def test_one_class_is_marked_whole(marked):
    out, said = marked
    rows = sheet(out)
    assert {name: rows[name]["automatic"] for name in ORDINARY} == dict.fromkeys(ORDINARY, "10")
    assert rows["cells"]["total"] == "" and "To mark by hand" in rows["cells"]["note"]
    assert int(rows["renamer"]["automatic"]) < 3 and f"of {len(ORDINARY) + len(ASIDE) + 4}" in said
    assert (rows[f"'{HOSTILE}"]["total"], rows[f"'{HOSTILE}"]["homework"]) == (
        "10",
        "fraud_detectors",
    )
    assert "'ab123'" in rows[f"'{HOSTILE}"]["note"]


def test_what_cannot_be_marked_is_named_with_its_cause_and_has_no_mark(marked):
    out, said = marked
    causes = {name: cause for name, (_, cause) in ASIDE.items()} | {
        "copier": "may be a copy",
        "half": "not a whole notebook",
        "blank": "as it was handed out",
        "pdf": "no homework in work.pdf",
        "old": "another class",
        "twice": "different copies",
        "lesson": "Exercises passed: 3",
    }
    aside = {name: row for name, row in sheet(out).items() if row["note"].startswith("Set aside")}
    assert aside.keys() == causes.keys()
    for name, row in aside.items():
        assert causes[name] in row["note"] and f"  {name}: " in said
        assert row["threshold"] == row["automatic"] == row["total"] == ""
        assert not (out / "feedback" / "part_one" / f"{name}.html").exists()


def test_a_mistake_is_named_to_the_learner_and_the_teacher_and_text_stays_text(marked):
    out, said = marked
    pages = {path.stem: path.read_text("utf-8") for path in out.glob("feedback/*/*.html")}
    assert (
        sheet(out)["Zoë Ng"]["automatic"] == "9"
        and "name in it" not in sheet(out)["Zoë Ng"]["note"]
    )
    assert "That is the recall" in pages["Zoë Ng"] and "recall for precision" in said
    screen = (out / "mistakes.html").read_text("utf-8")
    assert "That is the recall" in screen and "Zoë" not in screen and "renamer" not in screen
    assert "Use it &lt;b&gt;now" in pages["stripped"]
    assert len(pages) == 10 and not any(
        "<i>" in page or "HIDDEN" in page for page in pages.values()
    )


def test_the_handout_holds_no_solution_and_no_hidden_test(marked):
    for make in gradebook.handouts(marked[0] / "marking").values():
        text = make()
        assert "answered(" in text
        assert not [
            s for s in ("options.append", "homework.marks", "Test the model further") if s in text
        ]


def as_excel_saves(out, rows, *added):
    columns = [*next(iter(rows.values())), *added]
    table = csv.DictWriter(text := io.StringIO(), list(dict.fromkeys(columns)), delimiter=";")
    table.writeheader()
    table.writerows(rows.values())
    (out / "marks.csv").write_bytes(text.getvalue().encode("windows-1252"))


def test_the_teachers_marks_outlast_later_runs_and_later_batches(tmp_path):
    out, first, late = new_course(tmp_path / "out"), tmp_path / "first", tmp_path / "late"
    save(first / "Zoë" / "a.ipynb", answered(out, "Zoë"))
    save(first / "007" / "a.ipynb", answered(out, "007", ranking="chance = 0.1"))
    save(first / "ben" / "a.ipynb", "{")
    mark(out, first)
    rows = sheet(out)
    rows["Zoë"] |= {"recommendation": "4,5", "comment": "Très bien", "group": "A"}
    rows["'007"] |= {"ranking": "0.5", "recommendation": "seven"}
    rows["ben"] |= {"total": "3"}
    as_excel_saves(out, rows, "group")
    assert "Give a number from 0 to 6" in mark(out, first, fails=True)
    rows["'007"]["recommendation"] = ""
    as_excel_saves(out, rows, "group")
    part_one = gradebook.Assignment(out / "marking/source/part_one/part_one.ipynb")
    with part_one.book() as book:  # as the Formgrader does
        part_one.grades(book, "007")["recommendation"].manual_score = 2
        book.db.commit()
    assert "To run: 0" in mark(out, first)
    save(late / "Zoë" / "a.ipynb", answered(out, "Zoë", diagnosis="flaw = 'z'"))
    mark(out, late)
    zoe, spy, ben = (sheet(out)[name] for name in ("Zoë", "'007", "ben"))
    assert (zoe["total"], zoe["comment"], zoe["group"]) == ("13.5", "Très bien", "A")
    assert "replaced work that had 10" in zoe["note"] and (spy["total"], ben["total"]) == (
        "11.5",
        "3",
    )
    page = (out / "feedback/part_one/Zoë.html").read_text("utf-8")
    assert "13.5 of 16" in page and "Très bien" in page
    rows = sheet(out)
    rows["'007"]["ranking"] = rows["ben"]["total"] = ""
    as_excel_saves(out, rows)
    with part_one.book() as book:
        book.find_comment("recommendation", "part_one", "part_one", "007").manual_comment = "Clear."
        book.db.commit()
    mark(out, late)
    assert [sheet(out)[name]["total"] for name in ("'007", "ben")] == ["11", ""]
    assert "Clear." in (out / "feedback/part_one/007.html").read_text("utf-8")
    (out / "marks.csv").write_text("my own list")
    assert "left alone" in mark(out, late, fails=True)


def test_no_later_run_undoes_a_mark(tmp_path):
    out = new_course(tmp_path / "out")
    save(tmp_path / "1/Łukasz/a.ipynb", answered(out, "Łukasz", repair=""))
    save(tmp_path / "2/Łukasz/a.ipynb", answered(out, "Łukasz"))
    save(tmp_path / "3/Łukasz/a.ipynb", answered(out, "Łukasz", ranking=""))
    save(tmp_path / "3/Łukasz/b.ipynb", answered(out, "Łukasz", "fraud_detectors"))
    mark(out, tmp_path / "1")
    left_open = sheet(out)
    mark(out, tmp_path / "2")
    left_open["Łukasz"] |= {"name": "?ukasz", "recommendation": "6", "note": ""}
    as_excel_saves(out, left_open)
    assert "earlier version" in mark(out, tmp_path / "1")
    assert {name: row["total"] for name, row in sheet(out).items()} == {"Łukasz": "16"}
    assert "came with another homework" in mark(out, tmp_path / "3")
    assert sheet(out)["Łukasz"]["total"] == "16"
    unanswered = dict.fromkeys(working(deal("a", "part_one", seed=SEED)).keys() - {"learner"}, "")
    save(tmp_path / "4/Łukasz/a.ipynb", answered(out, "Łukasz", **unanswered))
    assert "keeps the marks" in mark(out, tmp_path / "4")
    row = sheet(out)["Łukasz"]
    assert row["total"] == "16" and "No question has an answer" in row["note"]
    assert (out / "feedback/part_one/Łukasz.html").exists()


def test_a_mark_is_taken_back_from_a_window_left_open_and_a_second_row_is_named(tmp_path):
    out = new_course(tmp_path / "out")
    for name in ("Ana Silva", "silvaana"):
        save(tmp_path / "in" / f"{name}.ipynb", answered(out, "Ana Silva"))
    mark(out, tmp_path / "in")
    window = sheet(out)
    assert "same job as silvaana" in window["Ana Silva"]["note"]
    for threshold, recommendation in [("0", "5"), ("2", "")]:
        window["Ana Silva"] |= {"threshold": threshold, "recommendation": recommendation}
        as_excel_saves(out, window)
        mark(out, tmp_path / "in")
        row = sheet(out)["Ana Silva"]
        assert (row["threshold"], row["recommendation"]) == (threshold, recommendation)
    save(tmp_path / "in/Ana Silva.ipynb", answered(out, "Ana Silva", threshold="threshold = 0.5"))
    window = sheet(out)
    window["Ana Silva"]["recommendation"], window["silvaana"]["recommendation"] = "5", "7"
    as_excel_saves(out, window)
    mark(out, tmp_path / "in", fails=True)
    window["Ana Silva"]["recommendation"] = window["silvaana"]["recommendation"] = ""
    as_excel_saves(out, window)
    mark(out, tmp_path / "in")
    assert [sheet(out)["Ana Silva"][c] for c in ("threshold", "recommendation")] == ["0", ""]


def test_an_earlier_version_that_was_set_aside_does_not_come_back_over_a_later(tmp_path):
    out = new_course(tmp_path / "out")
    lacking = f"exec(open({str(tmp_path / 'lacking')!r}).read())"
    save(tmp_path / "1/cy.ipynb", answered(out, "cy", repair=lacking))
    save(tmp_path / "2/cy.ipynb", answered(out, "cy"))
    assert "Set aside: 1" in mark(out, tmp_path / "1")
    mark(out, tmp_path / "2")
    save(tmp_path / "lacking", "repaired = 0")
    assert "earlier version" in mark(out, tmp_path / "1")
    assert sheet(out)["cy"]["automatic"] == "10"


def test_learners_whose_folder_has_not_their_name_keep_a_row_each(tmp_path):
    out = new_course(tmp_path / "out")
    for place in ("1/mon/ana", "1/mon/ben", "1/tue/cy", "2/tue/dev"):
        save(tmp_path / place / "a.ipynb", answered(out, place.split("/")[-1]))
    save(tmp_path / "1/eve/.ipynb_checkpoints/a.ipynb", "{}")
    mark(out, shutil.make_archive(tmp_path / "1", "zip", tmp_path / "1"))
    mark(out, tmp_path / "2")
    marks = {name: row["automatic"] for name, row in sheet(out).items()}
    assert marks == dict.fromkeys(["mon (ana)", "mon (ben)", "tue", "tue (dev)"], "10") | {
        "eve": ""
    }


def test_a_longer_name_has_less_claim_to_a_job_than_the_very_name():
    typed = dict.fromkeys(["Ana Silva", "Ana Maria Silva"], "ana silva") | dict.fromkeys(
        ["nali", "molinacarla"], "li na"
    )
    assert list(borrowed(typed)) == ["Ana Maria Silva", "molinacarla"]


def test_of_two_with_one_job_and_other_names_neither_is_marked_until_one_is_removed(tmp_path):
    out = new_course(tmp_path / "out")
    for name in ("ana", "ben"):
        save(tmp_path / "in" / f"{name}.ipynb", answered(out, "ab123"))
    assert "Marked: 0. Set aside: 2" in mark(out, tmp_path / "in")
    (tmp_path / "in" / "ben.ipynb").unlink()
    mark(out, tmp_path / "in")
    assert [row["automatic"] for row in sheet(out).values()] == ["10", ""]


OWN_ANSWER = "def miss_rate(tp, fn):\n    return ...\n### BEGIN SOLUTION\npass\n### END SOLUTION"


def test_a_teachers_own_question_is_marked_and_plain_nbgrader_still_works(tmp_path):
    course = new_course(tmp_path / "out") / "marking"
    notebook = answered(course.parent, "ana")
    source = nbformat.read(path := course / "source/part_one/part_one.ipynb", 4)
    source.cells.append(assignments._role(new_code_cell(OWN_ANSWER), "miss", answer=True))
    source.cells.append(
        assignments._role(new_code_cell("assert miss_rate(3, 1) == 0.25"), "miss_test", marks=2)
    )
    nbformat.write(source, path)
    notebook.cells += deepcopy(source.cells[-2:])
    notebook.cells[-2].source = "def miss_rate(tp, fn):\n    return fn / (tp + fn)"
    save(course / "submitted/ana/part_one/part_one.ipynb", notebook)
    homes = dict.fromkeys(["IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], str(tmp_path))
    for step in ("generate_assignment", "autograde"):
        command = [sys.executable, "-m", "nbgrader", step, "part_one"]
        subprocess.run(command, cwd=course, env=os.environ | homes, capture_output=True, check=True)
    with gradebook.Assignment(path).book() as book:
        assert book.find_submission("part_one", "ana").score == 12
    mark(course.parent, course / "submitted")
    assert (sheet(course.parent)["ana"]["miss"], sheet(course.parent)["ana"]["automatic"]) == (
        "2",
        "12",
    )


@pytest.mark.parametrize(
    ("name", "typed", "same"),
    [("silvaana", "ana silva", True), ("Ana María Silva", "ana silva", True), ("Ana Silva", "silva, ana", True),
     ("Ana Silva", "ana lopez", False), ("joanna", "ann", False), ("learner 1", "learner 12", False)],
)  # fmt: skip
def test_whose_name_was_typed(name, typed, same):
    assert is_called(name, typed) == same
