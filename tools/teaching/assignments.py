"""Make an nbgrader course: an assignment for each lesson, and two that are drawn from your seed.

python tools/build_assignments.py OUT --seed N

Whatever is already in OUT is left as it is.
"""

import argparse
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
from nbformat import NotebookNode

import blocks
import forms
from blocks import Source
from contents import NAMES, ROOT
from course_utils.workspace.links import for_folder
from course_utils.workspace.notebooks import GOES_ON

from . import homework, marked

EXPORTER = Path(__file__).with_name("by_question.py")
FRESH = Path(__file__).with_name("fraud_detectors.md")
CONFIG = """\
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "classifiers"
# Each answer cell has its own starting code, so nothing need stand in for the solution.
c.ClearSolutions.code_stub = {"python": ""}
c.ClearSolutions.text_stub = "Write your answer here."
c.Execute.timeout = 60  # seconds a cell
c.Execute.store_widget_state = False  # feedback then shows each explorer's still picture
"""
NOTICE = (
    "**This copy is marked.** Each exercise carries one mark, which the locked cell under it "
    "awards. That cell shows an error until your answer is right. Save before you hand in. "
    'This copy has no hints under its exercises: run `cu.hint("NAME")` for one.'
)


def _to_mark(block: blocks.Block) -> forms.Cells:
    """An exercise gains a solution, which nbgrader strips, and a test."""
    if not isinstance(block, blocks.Exercise):
        return forms.unspoilt(block)
    name, start = block.exercise.id, block.starter.removesuffix("\n\n")
    text = f"{start}\n### BEGIN SOLUTION\n{block.exercise.code}\n### END SOLUTION\n{block.check}"
    answer = marked.role(forms.code(text), name, answer=True)
    answer.metadata.tags = [GOES_ON]
    test = forms.code(f'assert {block.check}.passed, "No mark yet."')
    return [forms.markdown(forms.prompt(block)), answer, marked.role(test, f"{name}_test", marks=1)]


def from_lesson(source: Source) -> NotebookNode:
    first, *rest = source.blocks
    notebook = forms.whole(replace(source, blocks=[first, blocks.Prose(NOTICE), *rest]), _to_mark)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            # The other lessons may not be released yet. The linked pages travel with this one.
            cell.source = for_folder(cell.source, lessons=[])
    return notebook


def linked_pages(text: str) -> set[str]:
    """The pages of docs/ that a notebook links to, and those that they link to in turn."""
    pages, waiting = set(), re.findall(r"\]\(docs/([\w-]+\.md)", text)
    while waiting:
        if (page := waiting.pop()) not in pages:
            pages.add(page)
            text = (ROOT / "docs" / page).read_text("utf-8")
            waiting += re.findall(r"\]\(([\w-]+\.md)", text)
    return pages


def write_lesson(source: Source, folder: Path) -> None:
    nbformat.write(from_lesson(source), file := folder / f"{source.name}.ipynb")
    for page in linked_pages(file.read_text("utf-8")):
        (folder / "docs").mkdir(exist_ok=True)
        (folder / "docs" / page).write_bytes((ROOT / "docs" / page).read_bytes())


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
    key, _ = marked.write(FRESH.read_text("utf-8"), folder / f"{FRESH.stem}.ipynb")
    return "\n\n".join([f"# Key to {FRESH.stem}, seed {seed}", *key]) + "\n"


def _create(path: Path, text: str, mode: int) -> None:
    if path.exists():
        print(f"Kept  {path}")
        return
    path.parent.mkdir(exist_ok=True)
    path.touch(mode, exist_ok=False)
    path.write_text(text, "utf-8")
    print(f"Wrote {path}")


def build(
    out: Path, seed: int, sources: Sequence[Source], own: homework.Cases | None = None
) -> None:
    handed_out = out / "source" / homework.PAGE.stem / "cases.csv"
    if own and handed_out.exists() and handed_out.read_bytes() != own.csv:
        raise ValueError(
            f"{handed_out.parent} already has other cases. To use your file, move that folder "
            "elsewhere, or choose a new OUT."
        )
    out.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds solutions, and later marks
    (out / "source").mkdir(exist_ok=True)
    _create(out / "nbgrader_config.py", CONFIG, 0o644)
    _create(out / EXPORTER.name, EXPORTER.read_text("utf-8"), 0o644)
    writers: dict[str, Callable[[Path], str | None]] = {
        source.name: partial(write_lesson, source) for source in sources if source.exercises
    }
    writers[homework.PAGE.stem] = partial(homework.write, own or homework.made_up(seed))
    if {"06", "09"} <= {source.name[:2] for source in sources}:
        writers[FRESH.stem] = partial(write_fresh, seed)
    for name, write in writers.items():
        target = out / "source" / name
        if target.exists():
            seeded = name in (homework.PAGE.stem, FRESH.stem)
            unused = ", with the data that it had: --seed was not used" if seeded else ""
            print(f"Kept  {target}{unused}")
            continue
        with tempfile.TemporaryDirectory(dir=out) as scratch:  # so that none is left half made
            (draft := Path(scratch).resolve() / "draft").mkdir()
            if key := write(draft):
                # nbgrader hands out every file beside a notebook, so the key must lie elsewhere.
                label = f"data-{zlib.crc32(own.csv):08x}" if own and name != FRESH.stem else seed
                _create(out / "keys" / f"{name}-{label}.md", key, 0o600)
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
    homework.add_options(parser)
    options = parser.parse_args()
    try:
        build(
            options.out,
            options.seed,
            [*map(blocks.read, NAMES)],
            own=homework.from_options(options),
        )
    except (ValueError, OSError) as error:
        sys.exit(f"Could not build the assignments in {options.out}: {error}")
