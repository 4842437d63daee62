"""Each column is used, or harmless, or the cause of a refusal that gives the options."""

import json
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest

import course_utils as cu

pytestmark = pytest.mark.filterwarnings("error")

RANDOM, ROWS = np.random.RandomState(0), np.arange(600)
Y = (RANDOM.rand(600) < 0.4) * 1
P = np.round(
    1 / (1 + np.exp(1 - 2 * Y - 2 * RANDOM.randn(60)[ROWS // 10] - RANDOM.randn(600) / 2)), 4
)
SAID = (P >= 0.5) * 1
PLAIN = pd.DataFrame({"label": Y, "pred": SAID, "score": P})
CELLS = pd.DataFrame({"label": [1, 1, 0, 0], "pred": [1, 0, 1, 0]})
ACCURACY = cu.accuracy(Y, SAID)


def results(table, **options):
    content = table.to_csv(index=False) if isinstance(table, pd.DataFrame) else table
    return cu.report(BytesIO(content.encode()), **options).to_dict()


def value(found, metric="accuracy"):
    return pytest.approx(found["metrics"][metric]["value"])


@pytest.mark.parametrize(
    "name", ["count", "n", "Freq", "size", "COUNT(*)", "Count of Claim ID", "n_emails", "0"]
)
def test_a_table_of_counts(name):
    found = results(CELLS.assign(**{name: [90, 10, 20, 880]}))
    assert (found["rows"], found["cases"], value(found)) == (4, 1000, 0.97)
    assert "1,000 cases" in found["summary"][1]


@pytest.mark.parametrize("rows", ["1,1,1 290\n1,0,10", ",,people\n1,1,1290\n1,0,10"])
def test_counts_as_people_type_them(rows):
    assert results(f"y,pred,count\n{rows}\n0,1,20\n0,0,880")["cases"] == 2200


def test_counts_by_group_or_by_band_of_scores():
    by_site = PLAIN.assign(site=np.where(ROWS % 3, "north", "south")).value_counts(
        ["site", "label", "pred"]
    )
    assert value(results(by_site.reset_index(), groups="site")) == ACCURACY
    banded = PLAIN.assign(score=P.round(1)).value_counts(["label", "score"]).reset_index()
    assert value(results(banded), "roc_auc") == cu.roc_auc(Y, P.round(1))


@pytest.mark.parametrize(
    "columns",
    [
        {"patient_id": ROWS // 10},
        {"SubjectID": ROWS // 10, "visit_id": ROWS // 2, "id": ROWS},
        {"who": [f"K{n:03}" for n in ROWS // 10]},
        {"nr": ROWS // 10},
        {"prompt": [f"Is {n} a prime, or not?" for n in ROWS // 10]},
    ],
)
def test_a_repeated_id(columns):
    found = results(PLAIN.assign(**columns))
    assert found["cases"] == 60 and found["columns"]["clusters"] == next(iter(columns))
    given = cu.report(Y, SAID, y_score=P, clusters=ROWS // 10).to_dict()["metrics"]
    assert all(found["metrics"][m]["low"] == pytest.approx(given[m]["low"]) for m in given)


@pytest.mark.parametrize("spelling", ["{}", "Dr {} Lee", "Is {} a prime, or not?"])
def test_an_id_of_uneven_sizes_is_found_by_its_contents_alone(spelling):
    source = np.random.RandomState(1).permutation(60)[ROWS // 10]
    table = PLAIN.assign(gp=[spelling.format(n) for n in source])[4 + source % 6 >= ROWS % 10]
    assert results(table)["columns"]["clusters"] == "gp"


def test_an_id_is_found_by_its_scores_where_errors_are_too_few_to_show_it():
    sharp = PLAIN.assign(pred=Y, hh=np.random.RandomState(1).permutation(60)[ROWS // 10])
    assert results(sharp)["cases"] == 60


@pytest.mark.parametrize("name", ["FINALWT", "final_weight", "pspwght", "expansion_factor"])
def test_a_surveys_weight_is_a_doubt(name):
    with pytest.raises(ValueError, match="--weights"):
        results(PLAIN.assign(**{name: np.random.RandomState(0).lognormal(5, 1, 600)}))


@pytest.mark.parametrize(
    "parts", [["train", "dev", "eval"], ["development", "validation"], ["development", "holdout"]]
)
def test_a_development_part_is_never_judged_with_the_rest(parts):
    with pytest.raises(ValueError, match="--only"):
        results(PLAIN.assign(sample=np.resize(parts, 600)))


def test_many_unknowns_do_not_make_a_category_into_an_id():
    contact = np.select([P > 0.6, ROWS % 3 == 0], ["mobile", "unknown"], "landline")
    assert results(PLAIN.assign(contact=contact))["cases"] == 600


def test_a_measurement_or_a_category_that_bears_on_the_errors_is_no_id():
    random = np.random.RandomState(0)
    age, state, label = (random.randint(n, size=20_000) for n in (900, 40, 2))
    wrong = random.rand(20_000) < age / 1500 + random.rand(40)[state] / 5
    table = pd.DataFrame({"label": label, "pred": label ^ wrong, "days": age})
    table["band"] = [f"{n // 60:02}-{n // 60 + 1:02}y" for n in age]
    assert results(table.assign(state=[f"state {n}x" for n in state]))["cases"] == 20_000


def test_a_weight_for_each_band_of_scores_is_a_doubt_and_the_band_itself_is_not():
    band = np.digitize(P, [0.2, 0.7])
    with pytest.raises(ValueError, match=r"'expansion'.*--weights"):
        results(PLAIN.assign(expansion=np.array([50, 5, 1])[band]))
    assert results(PLAIN.assign(tier=band + 1, rank=3 - band))["cases"] == 600


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("split", ["train", "test"]),
        ("stage", ["Validation", "TEST"]),
        ("set", ["train", "dev"]),
        ("is_train", [True, False]),
        ("is_test", [0, 1]),
        ("sample", ["in-sample", "X_test"]),
        ("cohort", ["derivation", "validation"]),
        ("Usage", ["Training", "PublicTest"]),
        ("Partition", ["1_Training", "2_Testing"]),
    ],
)
def test_the_test_part_of_a_split(name, values):
    found = results(PLAIN.assign(**{name: values * 300}))
    assert (found["rows"], value(found)) == (300, cu.accuracy(Y[1::2], SAID[1::2]))
    assert "300 of 600 rows" in found["summary"][-1]


def test_ordinary_features_need_no_option_and_change_nothing():
    features = {
        "id": ROWS,
        "age": RANDOM.randint(18, 80, 600),
        "weight": RANDOM.normal(75, 12, 600).round(1),
        "count": RANDOM.randint(9, size=600),
        "word_count": RANDOM.randint(900, size=600),
        "student": RANDOM.choice(["Yes", "No"], 600),
        "travel": RANDOM.choice(["train", "bus", "car"], 600),
        "model": RANDOM.choice(["Golf", "Polo", "Fiesta"], 600),
        "region_id": ROWS % 4,
        "country_id": RANDOM.randint(12, size=600),
        "address": RANDOM.choice(["valid", ""], 600),
        "environment": RANDOM.choice(["dev", "test", "prod"], 600),
        "train": RANDOM.randint(2, size=600),
        "subject": RANDOM.choice(["news", "sport", "arts"], 600),
        "item_weight": RANDOM.lognormal(size=600),
        "class_id": Y,
        "department": RANDOM.choice(["Sales", "Training", "Development", "Legal", "IT"], 600),
        "category": RANDOM.choice(["gas", "grocery", "travel"], 600),
        "hour": ROWS % 24,
        "sample_rate": RANDOM.choice([8000, 44_100], 600),
        "city": RANDOM.choice([a + b for a in "ABCDEF" for b in "uvwxyz"], 600),
    }
    found = results(PLAIN.assign(**features))
    assert (found["metrics"], found["cases"]) == (results(PLAIN)["metrics"], 600)


TWICE = pd.concat([PLAIN.assign(id=ROWS), PLAIN.assign(id=ROWS, pred=Y)])
CROSSED = (RANDOM.rand(600) < 0.1) | (ROWS // 20 % 4 == 0) | (ROWS % 20 < 5)
DAYS = pd.concat([CELLS.assign(day=f"May {day}") for day in range(20)], ignore_index=True)
TWO_READINGS = {
    "a sparse tally of small numbers": (
        DAYS.assign(sales=ROWS[:80] % 7 + 1)[3:],
        "'sales'.*--counts",
        {"counts": "sales"},
    ),
    "dev and test": (
        PLAIN.assign(environment=["dev", "test"] * 300),
        "--only.*--ignore",
        {"ignore": "environment"},
    ),
    "SAS's parts": (PLAIN.assign(_PartInd_=ROWS % 2), "--only.*--ignore", {"only": "_PartInd_=0"}),
    "weights of three strata": (
        PLAIN.assign(final_weight=np.select([P > 0.7, P > 0.3], [1, 5], 20)),
        "--weights",
        {"weights": "final_weight"},
    ),
    "a part with an unknown name": (
        PLAIN.assign(pred=np.where(ROWS % 2, Y, SAID), part=["later", "train"] * 300),
        "--only",
        {"only": "part=later"},
    ),
    "a tally beside its index": (
        CELLS.assign(patients=[90, 10, 20, 880]).reset_index(),
        "--counts",
        {"counts": "patients"},
    ),
    "a tally with its sums": (
        pd.concat([CELLS.assign(site=s, n=[9, 1, 2, 88]) for s in ("a", "b", "All")]),
        "'All'.*--only",
        {"only": "site=a"},
    ),
    "two models, one a row short": (
        TWICE.drop(columns="id").assign(clf=np.repeat(["a", "b"], 600))[1:],
        "'clf'.*--only",
        {"only": "clf=a"},
    ),
    "a weight by prediction": (
        PLAIN.assign(weight=50 - 49 * SAID),
        "--counts.*--weights.*--ignore",
        {"weights": "weight"},
    ),
    "one with no such name": (
        PLAIN.assign(factor=12.5 - 11.5 * SAID),
        "--weights.*--ignore",
        {"ignore": "factor"},
    ),
    "weights for training": (
        PLAIN.assign(sample_weight=0.5 / np.where(Y, Y.mean(), 1 - Y.mean())),
        "--ignore.*--weights",
        {"ignore": ["sample_weight"]},
    ),
    "a count beside cases": (
        PLAIN.assign(count=ROWS % 7),
        "--counts.*--ignore",
        {"counts": "count"},
    ),
    "a tally with no such name": (
        CELLS.assign(emails=[90, 10, 20, 880]),
        "--counts.*--ignore",
        {"counts": "emails"},
    ),
    "a split in numbers": (PLAIN.assign(split=ROWS % 2), "--only.*--ignore", {"only": "split=1"}),
    "only training rows": (
        PLAIN.assign(split="train"),
        "trained on every row",
        {"ignore": "split"},
    ),
    "two models": (
        TWICE.assign(model=np.repeat(["a", "b"], 600)),
        "'model'.*--only",
        {"only": {"model": "a"}},
    ),
    "two models with no such name": (
        TWICE.assign(arm=np.repeat(["a", "b"], 600)),
        "'arm'.*--only",
        {"clusters": "id"},
    ),
    "crossed ids": (
        pd.DataFrame({"y": Y, "pred": Y ^ CROSSED, "user_id": ROWS // 20, "item_id": ROWS % 20}),
        "--clusters",
        {"clusters": "user_id"},
    ),
    "a code for no label": (
        PLAIN.assign(label=np.where(ROWS % 4, Y, -1)),
        "'-1'.*--only.*--exact",
        {"only": {"label": [0, 1]}},
    ),
    "unanswered positives": (
        PLAIN.assign(pred=PLAIN.pred.mask((Y == 1) & (ROWS < 100))),
        "43 rows.*failed.*--only",
        {"only": "pred=*"},
    ),
}


@pytest.mark.parametrize("name", TWO_READINGS)
def test_two_readings_are_refused_and_the_option_settles_it(name):
    table, words, options = TWO_READINGS[name]
    with pytest.raises(ValueError, match=words.replace("43", str(Y[:100].sum()))):
        results(table)
    assert results(table, **options)["verdict"]


def test_counts_are_found_beside_other_sums():
    days = pd.concat([CELLS.assign(day=f"May {d}", cnt=[9 + d, 1, 2, 88]) for d in range(10)])
    found = results(
        days.assign(sum_amount=RANDOM.rand(40) * 900, mean_age=RANDOM.randint(99, size=40))
    )
    assert found["cases"] == 1045


@pytest.mark.parametrize(
    ("mark", "only"), [("\\N", None), ("pending", {"label": [0, 1]}), (-1, {"label": [0, 1]})]
)
def test_a_mark_for_no_label_gives_what_a_blank_does(mark, only):
    marked, blank = (
        PLAIN.assign(label=PLAIN.label.astype(str).where((SAID == 1) | (ROWS % 9 == 0), m))
        for m in (str(mark), "")
    )
    assert (
        results(marked, only=only)["metrics"]
        == results(blank)["metrics"]
        != results(blank, only="label=*")["metrics"]
    )


def test_an_id_that_names_the_fold_or_starts_again_in_each_is_no_cluster():
    for ids in ([f"Fold{n % 5}" for n in ROWS], ROWS % 120):
        assert results(PLAIN.sample(frac=1, random_state=0).assign(id=ids))["cases"] == 600


def test_the_report_takes_the_options_that_a_refusal_names():
    table = PLAIN.rename(columns={"label": "churned"})
    with pytest.raises(ValueError, match="truth="):
        cu.report(table)
    assert value(results(table, truth="churned", score_of=1)) == ACCURACY


def test_options_also_apply_to_what_was_already_read():
    read = cu.read_predictions(PLAIN.assign(site=ROWS % 2, ward=ROWS % 3))
    found = cu.report(read, only="site=1", clusters="ward").to_dict()
    assert (found["rows"], found["cases"]) == (300, 3)


@pytest.mark.parametrize("last", ["Total,240,251", "Mean,0.4,0.42", "Grand total:,,"])
def test_a_row_of_totals_is_left_out(last):
    found = results(PLAIN[["label", "pred"]].to_csv() + last)
    assert (found["rows"], value(found)) == (600, ACCURACY)


def test_a_total_with_no_name_is_refused_and_a_class_called_average_is_kept():
    with pytest.raises(ValueError, match="sum of the rest"):
        results(PLAIN[["label", "pred"]].to_csv(index=False) + f"{Y.sum()},{SAID.sum()}")
    assert results("y,pred\n" + "good,poor\npoor,poor\n" * 9 + "average,poor")["rows"] == 19


def test_the_models_decisions_are_found_by_their_contents():
    words = np.array(["no", "yes"])
    tuned = pd.DataFrame({"truth": words[Y], "x": words[(P >= 0.2) * 1], "prob.yes": P})
    assert value(results(tuned)) == cu.accuracy(Y, P >= 0.2)
    graded = results(
        pd.DataFrame({"expected": words[Y], "output": words[SAID], "score": (Y == SAID) * 1})
    )
    assert value(graded) == ACCURACY and graded["metrics"]["roc_auc"]["value"] is None


def test_an_unused_score_is_named_whatever_it_is_called():
    assert (
        "'q' may be the model's score"
        in results(PLAIN.rename(columns={"score": "q"}))["summary"][-1]
    )


@pytest.mark.parametrize(
    "wrapper", ["tensor({})", "tensor([{}], device='cuda:0')", "np.float32({})", "[{}]"]
)
def test_what_python_printed_is_unwrapped(wrapper):
    assert results(PLAIN.map(wrapper.format))["metrics"] == results(PLAIN)["metrics"]


def test_a_prefix_on_one_side_names_the_same_class():
    assert value(results(PLAIN.assign(pred=PLAIN.pred.map("LABEL_{}".format)))) == ACCURACY


@pytest.mark.parametrize("orient", ["split", "records", "index", "columns", "table"])
def test_each_json_that_pandas_writes(orient):
    assert results(PLAIN.to_json(orient=orient))["metrics"] == results(PLAIN)["metrics"]


def test_groups_that_differ_in_capitals_are_one():
    found = results(PLAIN.assign(site=["North", "NORTH ", "north", "South"] * 150), groups="site")
    assert {name: group["rows"] for name, group in found["groups"].items()} == {
        "North": 450,
        "South": 150,
    }


@pytest.mark.parametrize("scores", [np.ceil(5 * P), 10 * P - 5])
def test_any_scale_can_be_turned_round(scores):
    read = cu.read_predictions(pd.DataFrame({"y": 1 - Y, "score": scores}), score_of=0)
    assert cu.roc_auc(read.y_true, read.y_score) == pytest.approx(cu.roc_auc(Y, scores))


@pytest.mark.parametrize("text", ["KETTLE¿ LID¿", "Ã© â€™", "数据", "ÿþ"])
def test_valid_utf_8_is_read_as_utf_8(text):
    content = "y,pred\n" + f"{text},{text}\nok,ok\n" * 30
    assert set(cu.read_predictions(BytesIO(content.encode()), positive="ok").y_true) == {text, "ok"}


def test_a_stray_cell_far_away_does_not_hide_the_table(tmp_path):
    book = openpyxl.Workbook()
    for row in [["y", "pred"], [1, 1], [0, 1]]:
        book.active.append(row)
    book.active["ZZ40000"] = "x"
    book.save(tmp_path / "stray.xlsx")
    assert cu.read_predictions(tmp_path / "stray.xlsx").y_true.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("\n".join(json.dumps({"y": 1, f"key {n}": 0}) for n in range(25_000)), "20,000 columns"),
        ("\n".join(json.dumps({"y": 1, "x": {f"key {n}": 0}}) for n in range(9000)), "empty cells"),
        (("1," * 500_000 + "1\n") * 2, "20,000 columns"),
        ('[{"y": 1, "m": ' + '{"a": ' * 50 + "1" + "}" * 51 + "]", "nested"),
        ('[{"y": 1, "m": ' + "[" * 100_000 + "]" * 100_000 + "}]", "nested"),
        ("% made up\n@RELATION x\n@DATA\n1,1\n", "ARFF"),
        ('{"y": "a", "prediction": [{"label": "a", "score": 0.9}]}\n' * 3, "a list"),
        ("y,confidence\n" + "1,0.9\n0,0.8\n" * 6, "--score-of"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_by_its_cause(content, words):
    with pytest.raises(ValueError, match=words):
        results(content)


def test_complex_scores_are_refused_and_a_notebook_shows_only_the_message():
    with pytest.raises(ValueError, match="complex numbers") as caught:
        cu.report(PLAIN.assign(score=P + 1j))
    assert caught.value._render_traceback_() == [str(caught.value)]


WHO = np.random.RandomState(1).permutation(60)[ROWS // 10]


@pytest.mark.parametrize(
    "form", ["scans/P{0:03}/{1}.png", "C:\\My scans\\{1}\\{0}.dcm", "s{1}_p{0}x", "{2}/{0}-{1}.wav"]
)
def test_an_id_inside_a_path_is_used_in_any_order(form):
    table = PLAIN.assign(file=[form.format(*each) for each in zip(WHO, ROWS % 10, Y, strict=True)])
    wanted = results(PLAIN.assign(patient_id=WHO))["metrics"]["accuracy"]["low"]
    for rows in (table, table.sample(frac=1, random_state=0)):
        found = results(rows)
        assert found["cases"] == 60 and found["metrics"]["accuracy"]["low"] == pytest.approx(wanted)
    assert results(table, clusters="file")["cases"] == 60
    assert results(table, ignore="file")["cases"] == 600


@pytest.mark.parametrize("form", ["train/{2}/img_{1}.jpg", "shard{0}/{1}.jpg", "2021-{0}-x{1}"])
def test_a_path_that_names_no_source_changes_nothing(form):
    pieces = zip(np.random.RandomState(2).randint(40, size=600), ROWS, Y, strict=True)
    assert results(PLAIN.assign(file=[form.format(*each) for each in pieces]))["cases"] == 600


def test_paths_of_training_rows_among_the_test_rows_are_refused():
    table = PLAIN.assign(file=[f"data/{'train' if n < 450 else 'test'}/{n}.png" for n in ROWS])
    with pytest.raises(ValueError, match=r"'file'.*training rows.*--ignore"):
        results(table)


@pytest.mark.parametrize("marks", ["AB", "10", "12"])
def test_a_bare_mark_on_a_round_share_that_is_judged_better_is_a_doubt(marks):
    table = PLAIN.assign(pred=np.where(ROWS % 5, Y, SAID), g=np.where(ROWS % 5, *marks))
    with pytest.raises(ValueError, match=r"'g'.*--only.*--ignore"):
        results(table)
    assert results(table, groups="g")["rows"] == results(table.assign(pred=SAID))["rows"] == 600
    assert results(table[7:].assign(g=table.g.shift(7).where(ROWS > 60, marks[0])))["rows"] == 593


STRATUM = np.where(np.random.RandomState(3).rand(600) < 0.2 + 0.5 * Y, 0, 1 + ROWS % 2)
SKEWED = np.random.RandomState(4).lognormal(3 - Y, 0.5)


@pytest.mark.parametrize(
    "values",
    [
        np.array([1, 20, 50])[STRATUM],
        np.array([40, 700, 900])[STRATUM] / 13,
        SKEWED / SKEWED.mean(),
    ],
)
def test_a_weight_under_any_name_is_a_doubt_if_it_has_the_marks_of_one(values):
    with pytest.raises(ValueError, match=r"'v005'.*--weights.*--ignore"):
        results(PLAIN.assign(v005=values))


@pytest.mark.parametrize("values", [SKEWED.round(2), np.array([4.99, 19.99, 49.99])[STRATUM]])
def test_an_amount_that_bears_on_the_labels_is_a_feature_and_is_named(values):
    found = results(PLAIN.assign(amount=values))
    assert found["metrics"] == results(PLAIN)["metrics"]
    assert "Took 'amount' as a feature" in " ".join(found["notes"])


def test_a_wide_file_is_not_read_again_for_each_column(monkeypatch):
    passes, read_csv = [], pd.read_csv
    monkeypatch.setattr(pd, "read_csv", lambda *a, **k: passes.append(1) or read_csv(*a, **k))
    kinds = [ROWS % 2, SKEWED, np.where(ROWS % 3, "a", "b"), [f"x{n}_{n % 7}" for n in ROWS]]
    results(PLAIN.join(pd.DataFrame({f"f{n}": kinds[n % 4] for n in range(200)})))
    assert 0 < len(passes) < 10
