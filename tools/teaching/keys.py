"""Write the teacher's keys: every lesson solved and run, and the answers to the quizzes.

python tools/build_keys.py OUT [NUMBER ...]
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

import blocks
import contents
import forms
import running
from blocks import Source
from course_utils.checking.quizzes import Quiz
from course_utils.workspace.attempts import verdicts
from course_utils.workspace.copying import LINKED_PAGES
from course_utils.workspace.links import for_folder

from . import written

NOTES = Path(__file__).with_name("lesson_notes.md")


def solved_notebook(source: Source) -> str:
    """The finished story, run with a solution in each exercise."""
    try:
        notebook = running.execute_for_reading(forms.whole(source, forms.solved))
    except CellExecutionError as error:
        sys.exit(f"{source.name} stopped with an error, so it has no key.\n{error}")
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = for_folder(cell.source, [f"{name}.ipynb" for name in contents.NAMES])
        for record, words in verdicts(cell):
            if record.status != "right":
                sys.exit(f"{source.name}: the solution to {record.exercise} fails. {words}")
    return f"{nbformat.writes(notebook)}\n"


def _key(quiz: Quiz) -> Iterator[str]:
    numbered = list(enumerate(quiz.questions, 1))
    yield f"Answers: {', '.join(f'{number}{question.right}' for number, question in numbered)}"
    for number, question in numbered:
        yield f"### {number}. {question.text}"
        for letter, option in question.options.items():
            verdict = "**Right.**" if option.right else "Wrong."
            yield f"- {letter}) {option.text}\n\n  {verdict} {option.why}".rstrip()
        yield f"It is taught in {question.place}."


def quiz_keys() -> str:
    """Markdown: each lesson's right letters, then each option with its reason."""
    parts = ["# Quiz keys"]
    for source in map(blocks.read, contents.NAMES):
        for quiz in (block.asks for block in source.blocks if isinstance(block, blocks.Quiz)):
            parts += [f"## Lesson {source.name[:2]}: {quiz.name}", *_key(quiz)]
    return "\n\n".join(parts) + "\n"


def build(out: Path, sources: Sequence[Source]) -> list[str]:
    """Write the keys. Return the names left alone, because someone else wrote or edited them."""
    makers: dict[str, Callable[[], str]] = {
        "quiz_keys.md": quiz_keys,
        NOTES.name: partial(NOTES.read_text, "utf-8"),
    }
    for page in LINKED_PAGES:
        makers[f"docs/{page}"] = partial((contents.ROOT / "docs" / page).read_text, "utf-8")
    makers |= {f"{source.name}.ipynb": partial(solved_notebook, source) for source in sources}
    return written.renew(out, "keys", makers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons to solve (default: all)")
    arguments = parser.parse_args()
    try:
        spared = build(arguments.out, [*map(blocks.read, contents.numbered(arguments.numbers))])
    except ValueError as error:
        parser.error(str(error))
    except OSError as error:
        sys.exit(f"Could not write the keys to {arguments.out}: {error}")
    if spared:
        sys.exit(written.ADVICE.format(", ".join(spared)))
