"""Make an nbgrader course that holds the two homeworks. Whatever is already in OUT is left as it is.

python tools/build_assignments.py OUT --seed N
"""

import argparse
import itertools
import re
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

import forms
from course_utils.homework.dealing import CASES, dealt
from course_utils.workspace.notebooks import GOES_ON

from . import own_cases
from .own_cases import OwnCases
from .working import working

PAGES = Path(__file__).with_name("homeworks")
NEEDS = {"part_one": [1, 2, 3, 4, 5], "fraud_detectors": [1, 2, 3, 4, 5, 6, 9]}  # lessons
STUBS = {"code_stub": {"python": ""}, "text_stub": "Write your answer here."}
CONFIG = f"""\
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "classifiers"
# Each answer cell has its own starting code, so nothing need stand in for the solution.
c.ClearSolutions.code_stub = {STUBS["code_stub"]!r}
c.ClearSolutions.text_stub = {STUBS["text_stub"]!r}
c.Execute.timeout = 60  # seconds a cell
"""
TEST = """\
answered({variables})
### BEGIN HIDDEN TESTS
from course_utils.homework.marks import mark

mark("{question}", {deal})
### END HIDDEN TESTS"""


def _role(cell: NotebookNode, name: str, *, answer: bool = False, marks: int = 0) -> NotebookNode:
    """Tell nbgrader that a cell is an answer, carries marks, or both. If neither, it is read-only."""
    kind = {"schema_version": 3, "grade_id": name, "task": False, "grade": marks > 0}
    cell.metadata = {"nbgrader": kind | {"solution": answer, "locked": not answer}}
    if marks:
        cell.metadata.nbgrader.points = marks
    if answer and cell.cell_type == "code":
        cell.metadata.tags = [GOES_ON]  # Run All goes on past an answer that is not finished
    return cell


def _page(name: str) -> str:
    """With the parts that the homeworks share, and its questions numbered."""
    text = (PAGES / f"{name}.md").read_text("utf-8")
    text = re.sub(
        r"(?m)^\{(\w+)\}$", lambda m: (PAGES / f"{m[1]}.md").read_text("utf-8").strip(), text
    )
    numbers = itertools.count(1)
    return re.sub(r"\{number\}", lambda _: str(next(numbers)), text)


def source(name: str, seed: int, own: OwnCases | None = None) -> NotebookNode:
    """The teacher's copy. Its solutions are those of a learner called `example`."""
    deal = f'"{name}", seed={seed}' + (f", classes={own.classes!r}" if own else "")
    solutions = working(dealt("example", name, seed, (own.classes, own.csv) if own else None))
    cells = []
    for number, cell in enumerate(jupytext.reads(_page(name), "md").cells):
        question, marks = cell.metadata.get("exercise"), cell.metadata.get("marks", 0)
        cells.append(cell)
        if not question:
            cell.source, cell.metadata = cell.source.replace("{deal}", deal), {}
            if cell.cell_type == "code":
                _role(cell, f"given_{number}")
            continue
        solution = f"### BEGIN SOLUTION\n{solutions[question]}\n### END SOLUTION"
        if cell.cell_type == "markdown":
            _role(cell, question, answer=True, marks=marks).source = solution
            continue
        variables = ", ".join(f'"{line.split()[0]}"' for line in cell.source.splitlines())
        _role(cell, question, answer=True).source += f"\n{solution}"
        if marks:
            test = forms.code(TEST.format(variables=variables, question=question, deal=deal))
            cells.append(_role(test, f"{question}_test", marks=marks))
    return forms.notebook(cells)


def refuse_another_release(course: Path) -> None:
    for name in NEEDS:
        path = course / "source" / name / f"{name}.ipynb"
        if path.exists() and b"homework.marks" not in path.read_bytes():
            raise ValueError(
                f"{path} is from another release. Mark its hand-ins with `nbgrader autograde`. To set "
                "this release's homework, run `teach` into a new folder."
            )


def build(out: Path, seed: int, lessons: Collection[int] | None, own: OwnCases | None) -> None:
    """A homework is left out if a lesson that it needs is."""
    refuse_another_release(out)
    handed_out = out / "source" / own_cases.HOMEWORK / CASES
    is_there = own and handed_out.exists() and handed_out.read_text("utf-8") == own.csv
    if own and handed_out.parent.exists() and not is_there:
        raise ValueError(
            f"{handed_out.parent} has other cases. To use your file, choose a new OUT."
        )
    out.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds solutions, and later marks
    (out / "source").mkdir(exist_ok=True)
    if not (config := out / "nbgrader_config.py").exists():
        config.write_text(CONFIG, "utf-8")
    for name, needs in NEEDS.items():
        target, cases = out / "source" / name, own if name == own_cases.HOMEWORK else None
        if target.exists():
            print(f"Kept  {target}, with the seed that it had")
        elif lessons is not None and (lacking := [f"{n:02}" for n in needs if n not in lessons]):
            print(f"Left out the homework {name}, which needs lesson {' and '.join(lacking)}.")
        else:
            with tempfile.TemporaryDirectory(dir=out) as scratch:  # so that none is left half made
                (draft := Path(scratch) / "draft").mkdir()
                nbformat.write(source(name, seed, cases), draft / f"{name}.ipynb")
                if cases:
                    (draft / CASES).write_text(cases.csv, "utf-8")
                draft.rename(target)
            print(f"Wrote {target}")


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("the seed must be a whole number, 0 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a folder that learners cannot read")
    parser.add_argument("--seed", type=whole_number, required=True, help="a new one for each class")
    own_cases.add_options(parser)
    options = parser.parse_args()
    try:
        build(options.out, options.seed, None, own_cases.from_options(options))
    except (ValueError, OSError) as error:
        sys.exit(f"Could not build the assignments in {options.out}: {error}")
