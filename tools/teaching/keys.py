"""Write the teacher's keys: every lesson solved and run, and the answers to the quizzes.

python tools/build_keys.py OUT [NUMBER ...]
"""

import argparse
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

import lessons
from build_notebooks import WIDGET_VIEW
from course_utils.exercises.catalogue import EXERCISES, QUIZZES
from course_utils.exercises.exams import Exam
from course_utils.exercises.messages import HEADINGS
from course_utils.workspace.copying import LINKED_PAGES
from course_utils.workspace.links import for_folder

from . import written


def solved_notebook(source: Path) -> str:
    """The learner's notebook, run with a solution in each exercise."""
    notebook = lessons.fill_in(lessons.for_learner(source))
    exercises = [cell for cell in notebook.cells if "exercise" in cell.metadata]
    try:
        lessons.execute(notebook)
    except CellExecutionError as error:
        sys.exit(f"{source.name} stopped with an error, so it has no key.\n{error}")
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = for_folder(cell.source, [f"{s.stem}.ipynb" for s in lessons.SOURCES])
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    for cell in exercises:
        results = (output for output in cell.outputs if output.output_type == "execute_result")
        verdict = next(
            (output.data["text/plain"] for output in results), ""
        )  # a plot may follow it
        if not verdict.startswith(HEADINGS["right"][0]):
            sys.exit(f"{source.name}: the solution to {cell.metadata.exercise} fails. {verdict}")
    return f"{nbformat.writes(notebook)}\n"


def quiz_keys(sources: Sequence[Path]) -> str:
    """Markdown: each lesson's right letters, then each option with its reason."""
    blocks = ["# Quiz keys"]
    for source in sources:
        for name in re.findall(r'^cu\.quiz\("(\w+)"\)', source.read_text("utf-8"), re.MULTILINE):
            letters, details = [], []
            for number, question in enumerate(QUIZZES[name].questions, 1):
                details.append(f"### {number}. {question.text}")
                for letter, option in question.options.items():
                    verdict = "**Right.**" if option.right else "Wrong."
                    details.append(f"- {letter}) {option.text}\n\n  {verdict} {option.why}")
                    if option.right:
                        letters.append(f"{number}{letter}")
            blocks += [
                f"## Lesson {source.name[:2]}: {name}",
                f"Answers: {', '.join(letters)}",
                *details,
            ]
        for name in re.findall(r'exercise="(\w+)"', source.read_text("utf-8")):
            if isinstance(exam := EXERCISES[name], Exam):
                letters = [f"{number}{key.letter}" for number, key in enumerate(exam.keys, 1)]
                heading = f"## Lesson {source.name[:2]}: {name}"
                blocks += [heading, f"Answers: {', '.join(letters)}", exam.why]
    return "\n\n".join(blocks) + "\n"


def build(out: Path, sources: Sequence[Path]) -> list[str]:
    """Write the keys. Return the names left alone, because someone else wrote or edited them."""
    makers = {"quiz_keys.md": partial(quiz_keys, lessons.SOURCES)}
    for page in LINKED_PAGES:
        makers[f"docs/{page}"] = partial((lessons.ROOT / "docs" / page).read_text, "utf-8")
    makers |= {f"{source.stem}.ipynb": partial(solved_notebook, source) for source in sources}
    return written.renew(out, "keys", makers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons to solve (default: all)")
    arguments = parser.parse_args()
    sources = {int(source.name[:2]): source for source in lessons.SOURCES}
    if unknown := set(arguments.numbers) - set(sources):
        parser.error(f"there is no lesson {min(unknown)}: choose from {list(sources)}")
    try:
        spared = build(arguments.out, [sources[number] for number in arguments.numbers or sources])
    except OSError as error:
        sys.exit(f"Could not write the keys to {arguments.out}: {error}")
    if spared:
        sys.exit(written.ADVICE.format(", ".join(spared)))
