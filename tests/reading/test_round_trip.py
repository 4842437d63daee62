"""Random tables, written in random dialects, come back as they were."""

import csv
import re
from io import BytesIO, StringIO

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils.reading import read_predictions

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
one_of = st.sampled_from
PAIRS = [
    ("0", "1"), ("0.0", "1.0"), ("FALSE", "TRUE"), ("-1", "1"), ("ham", "spam"),
    ("no, thanks", 'a "yes"; café'), ("not spam", "</script>"),
]  # fmt: skip


@st.composite
def tables(draw):
    """The rows to write, the positive label, the complete cases, and the incomplete rows' lines."""
    pair = draw(one_of(PAIRS))
    case = st.tuples(st.booleans(), st.integers(0, 1000), one_of(["", "", "", "empty", "NA"]))
    cases = [(True, 900, ""), (False, 125, ""), *draw(st.lists(case, max_size=12))]
    mark, percent, space = draw(one_of(".,")), draw(st.booleans()), draw(one_of(["", " "]))
    order = draw(st.permutations([0, 1, 2]))
    header = [draw(one_of(["", "id"])), draw(one_of(["y_true", "Actual", "True Label"])), "Score"]
    rows = draw(one_of([[], [["My results"], []], [["Model", "forest"], ["Cut, at", "0.5"]]]))
    rows, lost = [*rows, [header[i] for i in order]], []
    for number, (truth, score, fault) in enumerate(cases):
        written = (f"{score / 10}%" if percent else str(score / 1000)).replace(".", mark)
        row = [str(number), pair[truth] + space, "NA" if fault == "NA" else space + written]
        rows += [[]] * (fault == "empty") + [[row[i] for i in order]]
        lost += [len(rows)] * (fault == "NA")
    return rows, pair[1], [(t, s / 1000) for t, s, fault in cases if fault != "NA"], lost


def check(file, positive, cases, lost):
    read = read_predictions(file, positive=positive)
    assert list(zip(read.y_true == read.positive, read.y_score, strict=True)) == cases
    said = re.findall(r"Left out .*?: \w+ ([\d, ]+\.)", " ".join(read.notes))
    assert said == [", ".join(map(str, lost)) + "."] * bool(lost)


@seeded
@given(
    tables(),
    one_of(",;\t|"),
    one_of(["\n", "\r\n", "\r"]),
    one_of([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    one_of(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_text(table, separator, end, quoting, encoding):
    text = StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(table[0])
    check(BytesIO(text.getvalue().encode(encoding)), *table[1:])


@settings(seeded, max_examples=20)
@given(tables())
def test_workbooks(table):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in table[0]:
        book.active.append(row)
    book.save(file)
    check(file, *table[1:])


@seeded
@given(
    one_of(["", "y,score\n", "y;pred;p_a\n", "y pred\n"]),
    st.lists(one_of([*'01a,,;"\n\n \t%#é', "0.5", "NA", "1,0.5\n", "a;a;1\n"]), max_size=25),
)
def test_any_text_is_read_or_refused_in_our_own_words(header, pieces):
    try:
        read_predictions(BytesIO((header + "".join(pieces)).encode()))
    except ValueError as error:
        assert str(error).endswith(".") and ". " in str(error)
