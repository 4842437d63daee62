"""What the builder writes. test_grading.py puts it through nbgrader."""

import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, precision_score, recall_score

import blocks
import contents
from teaching import assignments
from teaching.assignments import build, write_fresh

SOURCES = [blocks.read(name) for name in contents.NAMES]


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("source", SOURCES, ids=contents.NAMES)
def test_each_exercise_carries_a_mark_and_each_link_leads_somewhere(source, tmp_path):
    assignments.write_lesson(source, tmp_path)
    cells = nbformat.read(tmp_path / f"{source.name}.ipynb", as_version=4).cells
    marks = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)
    assert marks == len(source.exercises)
    assert not any("author" in cell.metadata.get("tags", []) for cell in cells)
    pages = [(tmp_path, cell.source) for cell in cells if cell.cell_type == "markdown"]
    pages += [(page.parent, page.read_text("utf-8")) for page in tmp_path.glob("docs/*")]
    for folder, text in pages:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (folder / link).is_file()


def test_a_second_build_adds_what_is_missing_and_changes_nothing(tmp_path, capsys):
    build(tmp_path, 1, SOURCES)
    for path in files(tmp_path):
        (tmp_path / path).write_text("my work")
    (tmp_path / "source/00_start_here").rename(tmp_path / "source/mine")
    before = files(tmp_path)
    build(tmp_path, 2, SOURCES)
    after = files(tmp_path)
    assert before.items() < after.items()
    assert {path.parts[1] for path in after.keys() - before.keys()} == {"00_start_here"}
    assert "--seed was not used" in capsys.readouterr().out


def test_the_seed_decides_the_data_and_the_key_but_not_the_notebook(tmp_path):
    made = []
    for number, seed in enumerate([1, 1, 2]):
        (folder := tmp_path / str(number)).mkdir()
        made.append((write_fresh(seed, folder).split("\n", 1)[1], files(folder)))
    (key, first), again, (other_key, other) = made
    assert again == (key, first) and key != other_key
    assert [path.suffix for path in first if first[path] == other[path]] == [".ipynb"]


@pytest.mark.parametrize("seed", [0, 7, 2**70])
def test_the_key_agrees_with_scikit_learn(seed, tmp_path):
    key = dict(re.findall(r"`(\w+)` is (\S+)", write_fresh(seed, tmp_path)))
    validation, test = (
        np.genfromtxt(tmp_path / name, delimiter=",", names=True)
        for name in ["validation.csv", "test.csv"]
    )
    fraud = validation["fraud"] == 1

    def cost(pair):
        flagged = validation[pair[0]] >= pair[1]
        return 5 * np.sum(flagged & ~fraud) + 60 * np.sum(~flagged & fraud)

    chosen = key["detector"], float(key["threshold"])
    assert cost(chosen) == min(cost((name, k / 1000)) for name in "ab" for k in range(1001))
    flagged = test[chosen[0]] >= chosen[1]
    for name, wanted in {
        "average_precision_a": average_precision_score(fraud, validation["a"]),
        "precision": precision_score(test["fraud"], flagged),
        "recall": recall_score(test["fraud"], flagged),
    }.items():
        assert float(key[name]) == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize(("seed", "advice"), [("-1", "0 or more"), ("1", "Could not build")])
def test_bad_arguments_are_explained(seed, advice, tmp_path):
    (taken := tmp_path / "file").write_text("my work")
    command = [
        sys.executable,
        contents.ROOT / "tools" / "build_assignments.py",
        taken,
        "--seed",
        seed,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode and advice in done.stderr and "Traceback" not in done.stderr
    assert taken.read_text("utf-8") == "my work"
