"""Make an nbgrader course: an assignment for each lesson, and a fresh one drawn from your seed.

python tools/build_assignments.py OUT --seed N

Whatever is already in OUT is left as it is.
"""

import argparse
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

import jupytext
import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import lessons
from course_utils.workspace.folds import with_answers_folded
from course_utils.workspace.links import for_folder

FRESH = Path(__file__).with_name("fraud_detectors.md")
# The final test is practice, and its answers lie in twenty cells that nbgrader would not mark.
MARKED = [source for source in lessons.SOURCES if not source.stem.endswith("final_test")]
CONFIG = """\
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "classifiers"
# Each answer cell has its own starting code, so nothing need stand in for the solution.
c.ClearSolutions.code_stub = {"python": ""}
c.Execute.timeout = 60  # seconds a cell
c.Execute.store_widget_state = False  # feedback then shows each explorer's still picture
"""
WITH_SOLUTION = "{start}\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION\n{check}"
NOTICE = (
    "**This copy is marked.** Each exercise carries one mark, which the locked cell under it "
    "awards. That cell shows an error until your answer is right. Save before you hand in. "
    'This copy has no hints under its exercises: run `cu.hint("NAME")` for one.'
)


def _role(cell: NotebookNode, name: str, *, answer: bool = False, marks: int = 0) -> NotebookNode:
    """Tell nbgrader that a cell is an answer, a test that carries marks, or else read-only."""
    role = {"schema_version": 3, "grade_id": name, "task": False, "grade": marks > 0}
    cell.metadata = {"nbgrader": role | {"solution": answer, "locked": not answer}}
    if marks:
        cell.metadata.nbgrader.points = marks
        cell.metadata.tags = ["raises-exception"]  # Run All goes on past an unanswered exercise
    return cell


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    lessons.identify(cells)
    notebook: NotebookNode = new_notebook(cells=cells, metadata=lessons.METADATA)
    return notebook


def from_lesson(source: Path) -> NotebookNode:
    """The lesson with a solution, which nbgrader strips, and a test for each exercise."""
    lesson, cells = lessons.fill_in(lessons.for_learner(source), WITH_SOLUTION), []
    for cell in nbformat.from_dict(with_answers_folded(lesson.cells)):
        cells.append(cell)
        if cell.cell_type == "markdown":
            # The other lessons may not be released yet. The linked pages travel with this one.
            cell.source = for_folder(cell.source, lessons=[])
        elif name := cell.metadata.get("exercise"):
            _, check = lessons.parts_of(cell)
            _role(cell, name, answer=True)
            test = new_code_cell(f'assert {check}.passed, "No mark yet."')
            cells.append(_role(test, f"{name}_test", marks=1))
    cells.insert(1, new_markdown_cell(NOTICE))
    return _notebook(cells)


def linked_pages(text: str) -> set[str]:
    """The pages of docs/ that a notebook links to, and those that they link to in turn."""
    pages, waiting = set(), re.findall(r"\]\(docs/([\w-]+\.md)", text)
    while waiting:
        if (page := waiting.pop()) not in pages:
            pages.add(page)
            text = (lessons.ROOT / "docs" / page).read_text("utf-8")
            waiting += re.findall(r"\]\(([\w-]+\.md)", text)
    return pages


def write_lesson(source: Path, folder: Path) -> None:
    nbformat.write(from_lesson(source), file := folder / f"{source.stem}.ipynb")
    for page in linked_pages(file.read_text("utf-8")):
        (folder / "docs").mkdir(exist_ok=True)
        (folder / "docs" / page).write_bytes((lessons.ROOT / "docs" / page).read_bytes())


def draw_payments(seed: int, folder: Path) -> None:
    """Two sets of payments. The seed also sets how rare fraud is, and which detector is better."""
    random = np.random.default_rng(seed)
    prevalence = random.uniform(0.04, 0.09)
    skills = random.permutation([random.uniform(1.7, 2.0), random.uniform(2.2, 2.5)])
    for name in ["validation", "test"]:
        fraud = random.random((3000, 1)) < prevalence
        noise = 0.6 * random.normal(size=(3000, 1)) + 0.8 * random.normal(size=(3000, 2))
        scores = 1 / (1 + np.exp(2 - skills * fraud - noise))
        rows = np.hstack([fraud, scores])
        np.savetxt(folder / f"{name}.csv", rows, "%d,%.3f,%.3f", header="fraud,a,b", comments="")


def write_fresh(seed: int, folder: Path) -> str:
    """Write the assignment. Then run its solutions and tests, and return the key."""
    draw_payments(seed, folder)
    cells, name = jupytext.read(FRESH).cells, "payments"
    key = [f"# Key to {FRESH.stem}, seed {seed}"]
    values: dict[str, Any] = {}
    for cell in cells:
        if cell.cell_type != "code":
            key += re.findall(r"\*\*Question .*?\*\*", cell.source)
            continue
        with chdir(folder):
            exec(cell.source, values)
        if "exercise" in cell.metadata:
            _role(cell, name := cell.metadata.exercise, answer=True)
            working = cell.source.split("### BEGIN SOLUTION")[1].removesuffix("### END SOLUTION")
            key.append(f"```python{working}```")
            for blank in re.findall(r"^(\w+) = \.\.\.$", cell.source, re.MULTILINE):
                value = values[blank]
                key.append(f"`{blank}` is {value if isinstance(value, str) else round(value, 4)}")
        else:
            _role(cell, f"{name}_test", marks=cell.metadata.get("marks", 0))
    nbformat.write(_notebook(cells), folder / f"{FRESH.stem}.ipynb")
    return "\n\n".join(key) + "\n"


def _create(path: Path, text: str, mode: int) -> None:
    if path.exists():
        print(f"Kept  {path}")
        return
    path.parent.mkdir(exist_ok=True)
    path.touch(mode, exist_ok=False)
    path.write_text(text, "utf-8")
    print(f"Wrote {path}")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="FILE", help="your own labels and scores")


def build(
    out: Path,
    seed: int,
    sources: list[Path] = MARKED,
    options: argparse.Namespace | None = None,
) -> None:
    out.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds solutions, and later marks
    (out / "source").mkdir(exist_ok=True)
    _create(out / "nbgrader_config.py", CONFIG, 0o644)
    for source in [*(source for source in sources if source in MARKED), FRESH]:
        target = out / "source" / source.stem
        if target.exists():
            unused = ", with the data that it had: --seed was not used" if source == FRESH else ""
            print(f"Kept  {target}{unused}")
            continue
        with tempfile.TemporaryDirectory(dir=out) as scratch:  # so that none is left half made
            (draft := Path(scratch).resolve() / "draft").mkdir()
            if source == FRESH:
                # nbgrader hands out every file beside a notebook, so the key must lie elsewhere.
                _create(out / "keys" / f"{FRESH.stem}-{seed}.md", write_fresh(seed, draft), 0o600)
            else:
                write_lesson(source, draft)
            draft.rename(target)
        print(f"Wrote {target}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a folder that learners cannot read")
    parser.add_argument("--seed", type=int, required=True, help="a new whole number for each class")
    arguments = parser.parse_args()
    if arguments.seed < 0:
        parser.error("the seed must be 0 or more")
    try:
        build(arguments.out, arguments.seed)
    except OSError as error:
        sys.exit(f"Could not build the assignments in {arguments.out}: {error}")
