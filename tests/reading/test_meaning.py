"""Columns, labels, the positive class and its score."""

import subprocess
import sys
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest

from course_utils.reading import delimited, limits, read_predictions

pytestmark = pytest.mark.filterwarnings("error")


def read(text, **options):
    return read_predictions(BytesIO(text.encode()), **options)


def notes(result):
    return " ".join(result.notes)


def test_a_path_gives_its_name_its_columns_and_a_short_repr(tmp_path):
    path = tmp_path / "run.csv"
    path.write_text("Score,Actual\n0.9,1.0\n0.2,0.0\n")
    result = read_predictions(str(path), positive="TRUE")
    assert result.y_true.dtype.kind == "i" and result.y_pred is None
    assert (
        repr(result)
        == "2 cases from run.csv: truth in 'Actual', score in 'Score', positive class 1"
    )


def test_an_upload_keeps_its_name_and_can_be_read_twice():
    upload = BytesIO(b"y,pred\n1,0\n0,0\n")
    upload.name = "C:\\Users\\me\\mine.csv"
    assert [read_predictions(upload).source for _ in range(2)] == ["mine.csv"] * 2


def test_importing_the_reader_loads_neither_pandas_nor_openpyxl():
    code = "import sys, course_utils.reading; assert not {'pandas', 'openpyxl'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "No"), ("positive", "negative"), ("+", "-"), (1, -1)]
)
def test_obvious_pairs_need_no_positive(yes, no):
    result = read(f"truth,score\n{no},0.1\n{yes},0.8\n")
    assert result.positive == yes and "by convention" in notes(result)


@pytest.mark.parametrize("name", ["prob_not_spam", "P(not spam)", "Not spam score", "probNotSpam"])
def test_the_scores_name_may_name_the_positive_class(name):
    result = read(f"truth,{name}\nspam,0.1\nnot spam,0.8\n")
    assert result.positive == "not spam" and result.y_score.tolist() == [0.1, 0.8]


def test_columns_are_chosen_by_name_or_by_number():
    assert read("My run\nIll,Risk\n1,0.9\n0,0.2", truth="ill", score="RISK").y_true.tolist() == [
        1,
        0,
    ]
    assert read("1,0.9\n0,0.2\n", truth=1, score="2").y_score.tolist() == [0.9, 0.2]
    assert len(read("a,b\nb,a\na,a\n", truth=1, prediction=2, positive="a").y_true) == 3


def test_a_column_numbered_by_position_is_not_taken_for_a_class():
    result = read("y,prob_0,prob_1\n1,0.9,0.1\n2,0.2,0.8\n", score="prob_1", positive=2)
    assert result.y_score.tolist() == [0.1, 0.8]


def test_a_high_score_that_agrees_with_the_predictions_is_left_alone():
    assert read("y,pred,score\n1,1,0.9\n0,0,0.6\n").y_score.tolist() == [0.9, 0.6]


def test_a_feature_is_not_taken_for_a_score():
    result = read("y,pred,credit_score,0,1\n1,1,700,3,4\n0,0,650,5,6\n")
    assert result.y_score is None and "'credit_score'" in notes(result)


def test_many_classes_are_predicted_as_the_most_probable_even_if_never_true():
    text = "truth,p_cat,p_dog,p_fox\ncat,0.7,0.2,0.1\ndog,0.1,0.3,0.6\ndog,0.1,,0.6\n"
    result = read(text)
    assert result.y_pred.tolist() == ["cat", "fox"]
    assert result.positive is None and result.y_score is None
    assert "most probable" in notes(result) and "line 4" in notes(result)
    assert read(text, positive="Dog").y_score.tolist() == [0.2, 0.3]


def test_a_thousand_classes_with_a_column_each():
    frame = pd.DataFrame(np.eye(1000, dtype=int)).add_prefix("prob_").assign(label=range(1000))
    assert read(frame.to_csv()).y_pred.tolist() == list(range(1000))


def test_with_many_classes_confidence_is_no_score():
    result = read("y,pred,confidence\na,a,0.5\nb,c,0.9\nc,b,0.4\n", positive="a")
    assert result.y_score is None and "score" not in result.columns


def test_left_out_rows_are_named_by_their_lines_in_the_file():
    result = read(
        'Title\n\nid,y,score\n"a\nb",1,0.9\n\n,,\nc,0,#DIV/0!\nd,,0.3\ne,0,0.1\nf,1,inf\n'
    )
    assert result.y_score.tolist() == [0.9, 0.1]
    assert "2 rows of 5" in notes(result) and "lines 8, 11." in notes(result)
    assert "no true label in line 9." in notes(result)


def test_a_stray_word_among_zeros_and_ones_is_no_class():
    result = read("y,pred\n1,1\n0,0\noops,1\n0,1\ny,pred\n")
    assert result.y_true.tolist() == [1, 0, 0] and "no true label in line 4." in notes(result)


def test_none_is_a_class_only_where_it_is_also_predicted():
    assert "None" in read("y,pred\nNone,mild\nmild,None\nsevere,mild\n").y_true
    assert "None" not in read("y,pred\nNone,a\na,b\nb,a\n", positive="a").y_true


def test_markup_in_a_label_stays_text():
    assert read("y,pred\n<b>x</b>,$a_b$\n$a_b$,<b>x</b>", positive="<b>x</b>").y_true[1] == "$a_b$"


def test_chunks_of_different_kinds_are_joined_and_progress_goes_to_stderr(monkeypatch, capsys):
    monkeypatch.setattr(delimited, "_CHUNK_CELLS", 4)
    monkeypatch.setattr(limits, "QUIET_SECONDS", 0)
    result = read("y;score\n1;0,9\n0;0,2\n;1\n;0\nTRUE;40%\n0;x\n")
    assert result.y_true.tolist() == [1, 0, 1] and result.y_score.tolist() == [0.9, 0.2, 0.4]
    printed = capsys.readouterr()
    assert "rows so far" in printed.err and not printed.out


def test_a_dataframe_is_cleaned_alike_and_left_unchanged():
    frame = pd.DataFrame(
        {
            "Label": [True, None, "0", 1.0],
            "pred": pd.array([1, 0, 0, None], dtype="Int64"),
            "prob": np.float32([0.7, 0.2, 0.1, 0.3]),
        },
        index=[9, 9, 5, 1],
    )
    before = frame.copy()
    result = read_predictions(frame)
    assert result.y_true.tolist() == [1, 0] and result.y_score.dtype == np.float32
    assert "row 3 (counting from 0)" in notes(result)
    pd.testing.assert_frame_equal(frame, before)


def test_a_workbook_is_read_from_the_sheet_that_has_predictions(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Run 2")
    rows = [["Results"], [], [None, "Actual", "Score"], [None, True, 0.123456789, 'a "b"\nc']]
    for row in [*rows, [], [None, False, "#N/A"], [None, 0, "0,25"]]:
        sheet.append(row)
    book.save(tmp_path / "run.xlsx")
    result = read_predictions(tmp_path / "run.xlsx")
    assert result.y_true.tolist() == [1, 0] and result.y_score.tolist() == [0.123456789, 0.25]
    assert "'Run 2'" in notes(result) and "row 6." in notes(result)


def test_a_models_percentages_are_judged_together():
    text = "y,prob_a,prob_b,prob_c\na,70,29,1\nb,44,55,1\nc,50,49,1\n"
    result = read(text, positive="c")
    assert result.y_pred.tolist() == ["a", "b", "a"] and result.y_score.tolist() == [0.01] * 3


def test_a_label_that_is_also_a_usual_name_is_no_header():
    text = "ill,guess\ntarget,target\nother,target\ntarget,other\n"
    assert len(read(text, truth=1, prediction=2, positive="target").y_true) == 3


def test_the_positive_class_may_be_absent_from_the_cases():
    assert read("y,prob_1\n0,0.9\n0,0.2\n").positive == 1
    assert read("y,prob_spam\nham,0.9\nham,0.2\n", positive="spam").y_score.tolist() == [0.9, 0.2]
