"""A lesson's exercises, guesses and test, as controls on a page.

The checker judges every option while the site is built. So a click only looks its verdict up.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from docutils.nodes import make_id
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

import lessons
from course_utils.exercises.catalogue import EXERCISES
from course_utils.exercises.choices import Choose
from course_utils.exercises.exams import DO_NOT_KNOW, Exam, Score
from course_utils.exercises.messages import marked_up
from course_utils.exercises.tasks.task import Task
from course_utils.workspace.folds import OPTION, with_answers_folded
from course_utils.workspace.notebooks import Cell

from .checking import Verdict, verdict
from .repository import Repository

LISTED = re.compile(r'^- `"(\w)"`: (.+(?:\n  .+)*)\n?', re.MULTILINE)
LETTERED = re.compile(r"^- (\w)\) (.+(?:\n  .+)*)\n?", re.MULTILINE)
QUESTION = re.compile(r"answers\[(\d+)\] = \.\.\.")
WRITING = "> **My recommendation.**"

_jinja = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_jinja.filters |= {"json": json.dumps, "marked_up": lambda text: Markup(marked_up(text))}
HTML: Any = _jinja.get_template("controls.html").module


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    result: object = None  # what the page shows for it


def raw(html: str) -> NotebookNode:
    cell: NotebookNode = new_markdown_cell(f"````{{raw}} html\n{html}\n````")
    return cell


def _listed(pattern: re.Pattern[str], prompt: NotebookNode) -> dict[str, str]:
    """Take a list of options out of a prompt."""
    found = pattern.findall(prompt.source)
    prompt.source = pattern.sub("", prompt.source)
    return {letter: f"{letter}) {' '.join(text.split())}" for letter, text in found}


def _named(exercise: Choose, prompt: NotebookNode) -> dict[str, str]:
    """The options that a sentence names, in its order. They lose their Python quotes."""
    before, opening, question = prompt.source.rpartition("**Exercise.**")
    known = [exercise.right, *exercise.mistakes.values()]
    names = [name for name in re.findall(r'`"([^"]+)"`', question) if name in known]
    prompt.source = before + opening + re.sub(r'`"([^"]+)"`', r"*\1*", question)
    return {name: name for name in names}


def _choice(exercise: Choose, prompt: NotebookNode) -> NotebookNode:
    labels = _listed(LISTED, prompt) or _named(exercise, prompt)
    if exercise.right not in labels:
        raise ValueError(f'The text above {exercise.id} must give each option as `"option"`.')
    choices = [
        Choice(value, label, asdict(verdict(exercise.check(value))))
        for value, label in labels.items()
    ]
    return raw(HTML.choice(exercise.id, choices))


def _question(exam: Exam, number: int, prompt: NotebookNode) -> NotebookNode:
    """An option that the checker counts as a miss carries the section to read, and the reason."""
    right = {n: key.letter for n, key in enumerate(exam.keys, 1)}
    choices = []
    for letter, label in (_listed(LETTERED, prompt) | {DO_NOT_KNOW: "I do not know"}).items():
        score, miss = exam.check(right | {number: letter}), None
        if isinstance(score, Score):
            key = score.missed[number]
            link = f"{key.lesson}.html#{make_id(key.section)}"
            line = score.message.partition("\n")[2]  # a download holds it, for `progress`
            miss = {"link": link, "place": key.place, "reason": key.reason, "line": line}
        choices.append(Choice(letter, label, miss))
    return raw(HTML.question(number, choices))


def _scores(exam: Exam) -> list[dict[str, str]]:
    """The checker's verdict for no miss, one miss, and so on."""
    scores = []
    for misses in range(len(exam.keys) + 1):
        answers = {
            n: key.letter if n > misses else DO_NOT_KNOW for n, key in enumerate(exam.keys, 1)
        }
        score = exam.check(answers)
        scores.append(asdict(Verdict(score.status, score.detail, "")))
    return scores


def _exercise(
    cell: NotebookNode, prompt: NotebookNode, lesson: str, repository: Repository | None
) -> list[NotebookNode]:
    exercise = EXERCISES[cell.metadata.exercise]
    start, check = (part.strip() for part in lessons.parts_of(cell))
    if isinstance(exercise, Choose):
        return [_choice(exercise, prompt)]
    if isinstance(exercise, Exam):
        return [raw(HTML.exam(exercise.id, _scores(exercise)))]
    if isinstance(exercise, Task):
        note = raw(HTML.task(exercise.id, lesson, repository))
        return [new_markdown_cell(f"```python\n{start}\n```"), note]
    return [raw(HTML.code(exercise.id, start, check.rstrip(")").split()[-1]))]


def with_controls(
    cells: Sequence[NotebookNode], lesson: str, repository: Repository | None
) -> list[NotebookNode]:
    """In place of each cell that a notebook's reader would type in."""
    used = [EXERCISES[cell.metadata.exercise] for cell in cells if "exercise" in cell.metadata]
    exams = [exercise for exercise in used if isinstance(exercise, Exam)]
    done: list[NotebookNode] = []
    for cell in cells:
        if "exercise" in cell.metadata:
            done += _exercise(cell, done[-1], lesson, repository)
        elif question := QUESTION.fullmatch(cell.source):
            done.append(_question(exams[0], int(question[1]), done[-1]))
        elif cell.source.startswith(WRITING):
            outline = " ".join(cell.source.removeprefix(WRITING).replace("\n>", "").split())
            done.append(raw(HTML.writing(lesson, cell.id, outline)))
        elif isinstance(choice := EXERCISES.get(cell.id.removesuffix("-help")), Choose):
            typed = f"```python\n{choice.code}\n```"
            cell.source = cell.source.replace(typed, f"The answer: **{choice.right}**.")
            done.append(cell)
        elif not (exams and cell.id == f"{exams[0].id}-help"):  # the score gives the reasons
            done.append(cell)
    return done


def guess_to_click(lesson: str, guess: Cell, code: Sequence[Cell], answer: Cell) -> list[Cell]:
    """The code has been run, so it goes into the fold, with its output. An option opens the fold."""
    right, text = guess["metadata"]["guess"], guess["source"]
    choices = [Choice(option, option) for option in OPTION.findall(text)]
    opening = '<details class="outcome"><summary>Skip the guess, and see what happens</summary>'
    question = OPTION.sub("", text).rstrip()
    answer = answer | {"source": f"The answer: **{right}**.\n\n{answer['source']}"}
    if any("_explorer(" in cell["source"] for cell in code):  # the reader finds the answer there
        question += " (Choose, and the explorer opens.)"
        [answer] = with_answers_folded([answer])
    return [
        guess | {"source": question},
        raw(HTML.guess(f"{lesson}: {right}", choices) + Markup(opening)),
        *code,
        answer | {"source": f"{answer['source']}\n\n</details>"},
    ]
