"""Time `mark` on a class of 80, beside `nbgrader autograde` on ten of them.

python tools/benchmark_marking.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from contents import ROOT
from course_utils.homework.dealing import deal
from teaching import assignments, gradebook
from teaching.working import working

LEARNERS, PEERS, ENDLESS = 80, 10, 2


def seconds(*arguments: object, folder: Path) -> float:
    began = time.monotonic()
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.monotonic() - began


def hand_in(course: Path, folder: Path, number: int) -> None:
    """Half import scikit-learn, and the last few never end."""
    name = f"learner{number}"
    notebook = nbformat.reads(gradebook.handouts(course)["part_one.ipynb"](), 4)
    answers = working(deal(name, "part_one", seed=1))
    answers["ranking"] += "\nimport sklearn.metrics" if number % 2 else ""
    answers["repair"] += "\nwhile True: pass" if number >= LEARNERS - ENDLESS else ""
    for cell in notebook.cells:
        cell.source = answers.get(gradebook.role(cell).get("grade_id", ""), cell.source)
    (folder / name / "part_one").mkdir(parents=True)
    nbformat.write(notebook, folder / name / "part_one" / "part_one.ipynb")


def main() -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as folder:
        out, peer, handed_in = (Path(folder, name) for name in ("out", "peer", "in"))
        for course, place, size in [
            (out / "marking", handed_in, LEARNERS),
            (peer, peer / "submitted", PEERS),
        ]:
            assignments.build(course, 1, None, None)
            for number in range(size):
                hand_in(course, place, number)
        ours, again = (
            seconds(ROOT / "tools" / "mark.py", out, handed_in, folder=out) for _ in range(2)
        )
        seconds("-m", "nbgrader", "generate_assignment", "part_one", folder=peer)
        theirs = seconds("-m", "nbgrader", "autograde", "part_one", folder=peer) * LEARNERS / PEERS
    print(
        f"{LEARNERS} hand-ins, {ENDLESS} of them endless: {ours:.0f} s, and {again:.0f} s to run again"
    )
    print(
        f"That is {ours / theirs:.2f} of the {theirs:.0f} s that autograde would take, with none endless"
    )


if __name__ == "__main__":
    main()
