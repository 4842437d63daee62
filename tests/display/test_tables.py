import re

import pytest

import course_utils as cu


def test_counts_show_as_a_labelled_matrix():
    counts = cu.Counts(tp=1200, fp=2.5, fn=3, tn=4)
    assert [line.split()[-4:] for line in str(counts).splitlines()[1:]] == [
        ["TN", "4", "FP", "2.5"],
        ["FN", "3", "TP", "1,200"],
    ]
    assert "actual positive" in counts._repr_html_()


def test_undefined_is_said_with_its_reason():
    table = cu.metric_table({"lazy": cu.Counts(tp=0, fp=0, fn=2, tn=98)}, ["precision"])
    for shown in (repr(table), table._repr_html_()):
        assert "undefined" in shown and "nothing was predicted positive" in shown
        assert "nan" not in shown


def test_labels_stay_text():
    html = cu.confusion_matrix(["<b>x</b>", "y"], ["y", "y"])._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "<b>" not in html


def test_long_results_are_cut_and_say_so():
    assert "60 more rows" in str(cu.counts_at([0, 1], [0, 1], range(100)))
    assert "first 40 of 100 classes" in repr(cu.confusion_matrix(range(100), range(100)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cu.table([1, 2]), "dictionary of columns"),
        (lambda: cu.table({"a": [1], "b": [1, 2]}), "lengths differ"),
        (lambda: cu.metric_table({"a": 1}, ["f1"]), "single Counts"),
        (lambda: cu.metric_table({}, "f1"), "list of names"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_undefined_average_names_the_class():
    shown = repr(cu.class_table(cu.confusion_matrix(["cat", "dog", "emu"], ["cat", "dog", "dog"])))
    assert "undefined (0/0) for 'emu'" in shown
    assert shown.splitlines()[4].split() == ["macro", "average", "undefined", "0.667", "0.556"]


def test_negative_predictive_value_is_printed_as_npv():
    counts = {"mine": cu.Counts(tp=1, fp=2, fn=1, tn=3), "all": cu.Counts(tp=1, fp=2, fn=0, tn=0)}
    shown = repr(cu.metric_table(counts, ["negative_predictive_value"]))
    assert "0.750" in shown and "NPV is undefined (0/0): nothing was predicted negative" in shown


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ((0.5, -1, 1), "0.500 (95% interval -1.000 to 1.000)"),
        ((32.14, 22.46, 43.01), "32.1 (95% interval 22.5 to 43.0)"),
        ((12345, 10010.025, 14800.9), "12,345 (95% interval 10,010 to 14,801)"),
        ((1000.25, 1000.2, 1000.3), "1,000.250 (95% interval 1,000.200 to 1,000.300)"),
        ((500, 500, 500), "500 (95% interval 500 to 500)"),
        ((500, float("nan"), float("nan")), "500 (no interval)"),
    ],
)
def test_an_interval_has_the_decimals_that_its_size_needs(numbers, text):
    assert str(cu.Interval(*numbers, level=0.95)) == text


def test_a_matrix_of_many_classes_is_shaded_by_count():
    page = cu.confusion_matrix(list("aaaabc"), list("abbbba"))._repr_html_()
    shades = re.findall(r'background:#\w{6}(\w\w)">(\d)<', page)
    assert [count for _, count in shades] == ["1", "3", "1", "1"] and "<td>0</td>" in page
    assert shades[1][0] > shades[0][0] == shades[2][0]
