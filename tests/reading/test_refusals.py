"""Bad and ambiguous input gets one ValueError that names the cause."""

import gzip
import zipfile
from io import BytesIO, StringIO

import pandas as pd
import pytest

from course_utils.reading import limits, read_predictions

IDS = "id,y_pred\n" + "".join(f"{i},{i % 2}\n" for i in range(30))


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "is empty"),
        (" \n\n", {}, "is empty"),
        ("y_true,y_score\n", {}, "header but no rows"),
        ("y_true\n1\n0\n", {}, "only one column"),
        ("y,score\n1,0.9\n0\n1,0.3\n", {}, "Line 3 has 1 value, where the header has 2"),
        ("y,score\n1,0.9\n0,0.1,7\n1\n", {}, "Line 3 has 3 values"),
        ("y,score\n1,0,9\n0,0,2\n1,0,4\n0,0,1\n", {}, "Line 2 has 3 values"),
        ('y,score\n1,0.9\n0,"0.2\n1,0.3\n', {}, "never closed"),
        ("y,score\n1,0.9\n0,0.\x002\n", {}, "NUL byte on line 3"),
        ("a,b\n1,0.9\n0,0.1\n", {}, "'a', 'b'.*truth=.*--truth"),
        ("y,b\n1,0.9\n0,0.1\n", {}, "--prediction.*--score"),
        ("y,score\n1,0.9\n", {"score": "risk"}, "no column 'risk'"),
        ("y,score\n1,0.9\n", {"truth": "y", "score": "y"}, "chosen twice"),
        ("label,target,score\n1,0,0.9\n", {}, "'label', 'target'.*--truth"),
        ("y,score,prob\n1,3,0.9\n0,1,0.2\n", {}, "'score', 'prob'.*--score"),
        ("y,score,score\n1,3,0.9\n0,1,0.2\n", {}, "by its number"),
        ("y,score_1,score_2\n1,0.3,0.9\n0,0.1,0.2\n", {}, "'score_1', 'score_2'"),
        ("y,A,A (x),B,B (x)\nx,x,0.9,z,0.1\nz,z,0.1,x,0.8\n", {}, "'A', 'B'.*--prediction"),
        ("y,score\nspam,0.9\nham,0.1\n", {}, "'ham', 'spam'.*positive=.*--positive"),
        ("y,p_a,p_b\na,0.9,0.1\nb,0.1,0.9\n", {}, "which one is positive"),
        ("y,score\n1,0.9\n2,0.1\n", {}, "which one is positive"),
        ("y,score\n1,0.9\n0,0.1\n", {"positive": "spam"}, "not among the labels"),
        ("y,score\na,0.9\nb,0.1\nc,0.3\n", {}, "3 classes.*--positive"),
        ("y,score_a\na,7\nb,-2\n", {"positive": "b"}, "scores the other class.*--score-of"),
        ("y,pred\nspam,1\nham,0\n", {}, "the same way"),
        ("y,pred\n1,1\n-1,0\n", {}, "the same way"),
        ("y,score\n0.9,1\n0.2,0\n", {}, "class label is a whole number"),
        ("y,score\n1,high\n0,low\n", {}, "No row has a readable value in 'score'"),
        ('y,score\n1,"1,234"\n0,950\n', {}, "'1,234'.*line 2.*two ways"),
        ("y,score\n1,90%\n0,20\n", {}, "'20'.*line 3.*two ways"),
        ("y,pred_1,pred_2\n1,1,2\n2,2,2\n", {"positive": 1}, "--prediction"),
        (IDS, {"truth": "id"}, "IDs"),
        (IDS, {"truth": "id", "score": "y_pred", "positive": 1}, "IDs"),
    ],
)
def test_bad_text(text, options, words):
    with pytest.raises(ValueError, match=words):
        read_predictions(BytesIO(text.encode()), **options)


def zipped(content):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return file


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (BytesIO(bytes(range(256))), "binary"),
        (BytesIO(gzip.compress(b"y,score\n1,0.9\n", mtime=0)), "binary"),
        (BytesIO(b"PK\x03\x04 cut short"), "damaged workbook"),
        (zipped("no workbook"), "another kind of zip"),
        (StringIO("y,score"), "'rb'"),
        ([1, 0], "from a list"),
        (pd.DataFrame(), "is empty"),
    ],
)
def test_what_is_no_table(given, words):
    with pytest.raises(ValueError, match=words):
        read_predictions(given)


@pytest.mark.parametrize("name", ["absent.csv", "."])
def test_a_missing_file_or_a_folder(tmp_path, name):
    with pytest.raises(ValueError, match="Cannot open"):
        read_predictions(tmp_path / name)


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROWS", "COLUMNS", "SPELLINGS", "LABEL_LENGTH"])
def test_each_limit_is_enforced(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(ValueError, match="limit|at most"):
        read_predictions(BytesIO(b"y,pred\nyes,no\nno,no\nyes,yes\n"))


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    with pytest.raises(ValueError, match="10,000 bytes once unpacked"):
        read_predictions(zipped(" " * 20_000))
