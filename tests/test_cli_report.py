import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import course_utils as cu
from course_utils.cli import main

ROWS = "actual,score\nspam,0.9\nham,0.2\nspam,0.4\nham,0.6\nham,\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(ROWS)


def report(*options, file="in.csv"):
    main(["report", file, "--positive", "spam", *options])


def test_json_is_all_that_is_printed_even_beside_a_page(capsys):
    report("--json", "--threshold", "0.95", "--html", "out.html")
    found = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (found["rows"], found["positive"]) == (4, "spam")
    assert found["counts"] == {"tp": 0, "fp": 0, "fn": 2, "tn": 2}
    assert (
        found["metrics"]["precision"]["value"] is None
        and found["metrics"]["roc_auc"]["value"] == 0.75
    )
    assert any("line 6" in note for note in found["notes"])
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.html"]


def test_the_summary_says_what_was_read_and_sends_no_commands_to_the_terminal(capsys):
    Path("in.csv").write_text(ROWS.replace("ham", "h\x1b[2Jm"))
    report()
    said = capsys.readouterr().out
    assert "4 cases" in said and "'actual' as the truth" in said and "\x1b" not in said


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"actual,score\n",
        b"actual,score\nspam,1,2\nham,0\nham,0\n",
    ],
)
def test_a_bad_file_gets_one_message_and_no_page(content):
    if content is not None:
        Path("bad.csv").write_bytes(content)
    with pytest.raises(SystemExit, match=r"^course-utils: [^\n]+$"):
        report("--html", "out.html", file="bad.csv")
    assert not Path("out.html").exists()


@pytest.mark.parametrize(
    ("file", "out"),
    [
        ("in.csv", "./in.csv"),
        ("in.html", "in.html"),
        ("in.csv", "work.ipynb"),
        ("in.csv", "."),
        ("in.csv", "no/such.html"),
    ],
)
def test_a_page_never_replaces_the_input_or_other_work(file, out):
    for name in ("in.html", "work.ipynb"):
        Path(name).write_text(ROWS)
    with pytest.raises(SystemExit, match="Choose"):
        report("--html", out, file=file)
    assert {path.read_text("utf-8") for path in Path().iterdir()} == {ROWS}


def test_a_failed_write_leaves_the_old_page_whole(monkeypatch):
    report("--html", "out.html")
    old = Path("out.html").read_bytes()

    def disk_full(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(SystemExit, match="No space left"):
        report("--html", "out.html", "--threshold", "0.7")
    assert Path("out.html").read_bytes() == old and len(list(Path().iterdir())) == 2


def test_a_page_that_only_holds_a_report_is_not_replaced():
    page = f"<!doctype html><head></head><body><main><h1>Mine</h1>{cu.report([1, 0], [1, 0]).as_html()}"
    Path("index.html").write_text(page, "utf-8")
    with pytest.raises(SystemExit, match="is not a report"):
        report("--html", "index.html")
    assert Path("index.html").read_text("utf-8") == page


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_report_stays_private():
    report("--html", "out.html")
    Path("out.html").chmod(0o600)
    report("--html", "out.html", "--threshold", "0.77")
    assert Path("out.html").stat().st_mode & 0o777 == 0o600 and "0.77" in Path(
        "out.html"
    ).read_text("utf-8")


def test_a_report_is_named_after_its_own_file():
    cu.report("in.csv", positive="spam").save()
    assert "Evaluation of in.csv" in Path("in.csv.html").read_text("utf-8")
    with pytest.raises(ValueError, match="Give a name"):
        cu.report([1, 0], [1, 0]).save()


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_names_cannot_break_a_table_or_reach_the_terminal(capsys):
    Path("\x1b[2J.csv").write_text('y,pred,site\nspam,spam,"a\nb"\nham,spam,c\n')
    report("--by", "site", "--html", "out.html", file="\x1b[2J.csv")
    said = "".join(capsys.readouterr()) + repr(cu.read_predictions("\x1b[2J.csv", positive="spam"))
    with pytest.raises(SystemExit) as refusal:
        report("--html", "\x1b/no.html")
    said += f"{refusal.value}{cu.confusion_matrix([chr(27), 'a'], ['a', 'a'])!r}"
    assert "\x1b" not in said and "\na\\nb  " in said


def test_the_options_for_how_rows_were_drawn_reach_the_report(capsys):
    rows = "".join(
        f"spam,spam,{n},3,2,{n // 2},train\nham,spam,1,1,5,{n // 2},train\n" for n in range(8)
    )
    Path("in.csv").write_text("y,pred,a,b,c,d,split\n" + rows)
    options = "--only a=1 --only a=2 --counts b --weights c --clusters d --ignore split --json"
    report(*options.split())
    found = json.loads(capsys.readouterr().out)
    assert (found["counts"]["tp"], found["counts"]["fp"], found["cases"]) == (12, 40, 4)


def test_each_option_reaches_the_report(capsys):
    rows = "".join(f"{y},{p},{p},{'ab'[p > 0.3]}\n" for y, p in [("spam", 0.1), ("ham", 0.8)] * 12)
    Path("in.csv").write_text("actual,score,prob,site\n" + rows)
    options = "--score-of ham --exact-labels --by site --versus prob --fp-cost 1 --fn-cost 5"
    report(*options.split(), "--prevalence", "0.1", "--json")
    found = json.loads(capsys.readouterr().out)
    assert found["counts"] == {"tp": 12, "fp": 0, "fn": 0, "tn": 12} and list(found["groups"]) == [
        "a",
        "b",
    ]
    assert found["cost"]["never_flagging"] == 60 and found["in_use"]["prevalence"] == 0.1
    assert found["comparison"]["roc_auc"]["difference"] == 0


def test_a_repeated_score_points_to_versus(capsys):
    with pytest.raises(SystemExit, match="2"):
        report("--score", "a", "--score", "b")
    assert "name the second with --versus" in capsys.readouterr().err


def test_a_closed_pipe_is_no_error():
    command = [sys.executable, "-m", "course_utils.cli", "report", "in.csv", "--positive", "spam"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b"" and process.wait() == 0


def test_saving_says_what_it_wrote_and_never_under_another_formats_name(capsys):
    result = cu.report("in.csv", positive="spam")
    result.save("out.html")
    assert capsys.readouterr().out == f"Wrote the report on in.csv to {Path.cwd() / 'out.html'}\n"
    with pytest.raises(ValueError, match="For a PDF"):
        result.save("out.PDF")
    assert not Path("out.PDF").exists()
