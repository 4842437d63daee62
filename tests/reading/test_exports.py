"""The same ten predictions, laid out as different tools save them."""

from io import BytesIO

import pytest

import course_utils as cu
from course_utils.reading import read_predictions

SCORES = [0.9, 0.2, 0.4, 0.6, 0.1, 0.75, 0.3, 0.55, 0.8, 0.05]
TRUTH = [1, 0, 1, 0, 0, 1, 0, 0, 1, 0]


def export(top, row, bottom="", encoding="utf-8", end="\n"):
    """`row` is a template: y and actual are true, z and said are predicted, p is for spam."""
    rows = [
        row.format(
            i=i, y=y, z=int(p >= 0.5), p=p, q=round(1 - p, 2), sure=max(p, round(1 - p, 2)),
            actual=["ham", "spam"][y], said=["ham", "spam"][p >= 0.5], flag=str(bool(y)).upper(),
            n=y + 1, m=(p >= 0.5) + 1, error="+" * (y != (p >= 0.5)), hundred=round(100 * p),
            comma=str(p).replace(".", ","), typed=["Ham", "spam " if i > 1 else "Spam"][y],
            ps="*" * (p >= 0.5), qs="*" * (p < 0.5),
        )
        for i, (y, p) in enumerate(zip(TRUTH, SCORES, strict=True), 1)
    ]  # fmt: skip
    return "\n".join([top, *rows, bottom]).replace("\n", end).encode(encoding)


NUMBERED = {
    "plain": export("y_true,y_score", "{y},{p}"),
    "numpy": export("# label,probability", "{y:.18e},{p:.18e}"),
    "numpy with spaces": export("# label probability", "{y:.18e} {p:.18e}"),
    "pandas": export(",Unnamed: 0,y_true,y_pred,y_score", "{i},{i}7,{y}.0,{z},{p}"),
    "predict_proba": export("y_test,0,1", "{y},{q},{p}"),
    "unnamed series": export("y_test,prob1", "{y},{p}"),
    "other class only": export("y_test,prob_0", "{y},{q}"),
    "h2o": export("target,predict,p0,p1", "{y},{z},{q},{p}"),
    "pycaret": export("target,prediction_label,prediction_score", "{y},{z},{sure}"),
    "kaggle": export("id,target,prediction", "{i},{y},{p}"),
    "excel text": export("Actual\tScore", "{flag}\t{p:.0%}", encoding="utf-16", end="\r\n"),
    "percent heading": export("True label,Probability (%)", "{y},{hundred}", encoding="utf-8-sig"),
    "quoted commas": export("true,score", '{flag},"{comma}"', end="\r"),
    "sep line": export("sep=|\ny_true|y_score", "{y}|{p}|"),
    "units": export("y_true,y_pred,y_score\n(0/1),(0/1),(share)", "{y},{z},{p}"),
}
NAMED = {
    "excel europe": export(
        "Résultats du filtre;;\n;;\nActual;Score;", "{typed};{comma};", ";;\n;;\n", "cp1252", "\r\n"
    ),
    "r": export('"","truth","prob"', '"{i}","{actual}",{p}', '"11","ham",NA\n'),
    "r table": export('"truth" "prob"', '"{i}" "{actual}" {p}'),
    "tidymodels": export(".pred_class,.pred_ham,.pred_spam,truth", "{said},{q},{p},{actual}"),
    "caret": export("pred,obs,ham,spam", "{said},{actual},{q},{p}"),
    "knime": export("class,P (class=ham),P (class=spam)", "{actual},{q},{p}"),
    "orange": export(
        "label,Tree,Tree (ham),Tree (spam)\nham spam,ham spam,continuous,continuous\n"
        "class,meta,meta,meta",
        "{actual},{said},{q},{p}",
    ),
    "orange, edited": export(
        "label,Tree,Tree\uff08ham\uff09,Tree\uff08spam\uff09,Note\n"
        "ham spam,ham spam,continuous,continuous,x\nclass,meta,meta,meta,x",
        "{actual},{said},{q},{p},x",
    ),
    "weka": export(
        "=== Predictions on test data ===\n\ninst#,actual,predicted,error,prediction",
        "{i},{n}:{actual},{m}:{said},{error},{sure}",
    ),
    "weka distribution": export(
        "inst#,actual,predicted,error,distribution,",
        "{i},{n}:{actual},{m}:{said},{error},{qs}{q},{ps}{p}",
    ),
    "details above": export("Target,spam\nRows,10\n\nactual,score", "{actual},{p}"),
    "free text": export("text,actual,score", '"Hi; a, b\n""c""",{actual},{p}'),
}
EXPORTS = NUMBERED | NAMED


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXPORTS)
def test_each_export_gives_the_same_result(name):
    read = read_predictions(BytesIO(EXPORTS[name]), positive="spam" if name in NAMED else None)
    assert (read.y_true == read.positive).tolist() == TRUTH
    assert read.y_score.tolist() == SCORES
    counts = cu.counts_at(read.y_true, read.y_score, 0.5, positive=read.positive)
    assert counts == cu.Counts(tp=3, fp=2, fn=1, tn=4)
    assert cu.roc_auc(read.y_true, read.y_score, positive=read.positive) == pytest.approx(11 / 12)
    if read.y_pred is not None:
        assert cu.confusion_counts(read.y_true, read.y_pred, positive=read.positive) == counts


@pytest.mark.parametrize("name", ["weka", "weka distribution", "orange", "tidymodels", "caret"])
def test_the_other_class_gets_the_other_score(name):
    read = read_predictions(BytesIO(EXPORTS[name]), positive="ham")
    assert read.y_score.tolist() == [round(1 - p, 2) for p in SCORES]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("r", "Left out 1 row of 11 with a missing or unreadable value in 'prob': line 12."),
        ("weka", "whichever class was predicted"),
        ("pycaret", "whichever class was predicted"),
        ("excel europe", "read 'Spam' as 'spam'"),
        ("excel europe", "Windows-1252"),
        ("excel europe", "begins on line 3"),
        ("excel text", "percentages"),
        ("percent heading", "percentages"),
        ("other class only", "1 minus"),
        ("plain", "by convention"),
        ("r table", "row names"),
        ("free text", "several lines"),
    ],
)
def test_each_interpretation_has_its_note(name, words):
    read = read_predictions(BytesIO(EXPORTS[name]), positive="spam" if name in NAMED else None)
    assert words in " ".join(read.notes)
