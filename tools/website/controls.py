"""A lesson's blocks as the cells of a page, with controls in place of the cells that are typed in.

The checker judges every option while the site is built. So a click only looks its verdict up.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from docutils.nodes import make_id
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from nbformat import NotebookNode

import blocks
import forms
from course_utils.checking.builds import Build
from course_utils.checking.choices import Choose
from course_utils.checking.exams import DO_NOT_KNOW, Exam, Score
from course_utils.checking.feedback import marked_up
from course_utils.checking.quizzes import Quiz
from course_utils.checking.tasks import Task
from forms import Cells, markdown

from .checking import Verdict, verdict
from .repository import Repository

_jinja = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_jinja.filters |= {"json": json.dumps, "marked_up": lambda text: Markup(marked_up(text))}
HTML: Any = _jinja.get_template("controls.html").module


@dataclass(frozen=True)
class Button:
    value: str
    label: str
    result: object = None  # what the page shows for it


def raw(html: str) -> NotebookNode:
    return markdown(f"````{{raw}} html\n{html}\n````")


def _choice(exercise: Choose, check: str) -> NotebookNode:
    buttons = []
    for choice in exercise.choices:
        label = (
            f"{choice.value}) {choice.text}"
            if len(choice.value) == 1
            else choice.text or choice.value
        )
        buttons.append(Button(choice.value, label, asdict(verdict(exercise.check(choice.value)))))
    return raw(HTML.choice(exercise.id, buttons, check))


def _question(block: blocks.ExamQuestion) -> NotebookNode:
    """An option that the checker counts as a miss carries the section to read, and the reason."""
    right = {n: key.letter for n, key in enumerate(block.exam.keys, 1)}
    labels = {letter: f"{letter}) {text}" for letter, text in block.options.items()}
    buttons = []
    for letter, label in (labels | {DO_NOT_KNOW: "I do not know"}).items():
        score, miss = block.exam.check(right | {block.number: letter}), None
        if isinstance(score, Score):
            key = score.missed[block.number]
            link = f"{key.lesson}.html#{make_id(key.section)}"
            miss = {"link": link, "place": key.place, "reason": key.reason}
        buttons.append(Button(letter, label, miss))
    return raw(HTML.question(block.number, buttons))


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


def _exercise(block: blocks.Exercise, lesson: str, repository: Repository | None) -> Cells:
    exercise, starter = block.exercise, block.starter.strip()
    if isinstance(exercise, Exam):  # its score gives the reasons, so it needs no help
        return [raw(HTML.exam(exercise.id, _scores(exercise)))]
    if isinstance(exercise, Choose):
        return [
            _choice(exercise, block.check),
            forms.help_for(block, f"The answer: **{exercise.right}**."),
        ]
    if isinstance(exercise, Task):
        note = raw(HTML.task(exercise.id, lesson, repository))
        return [markdown(f"```python\n{starter}\n```"), note, forms.help_for(block)]
    seconds = 90 if isinstance(exercise, Build) and exercise.is_long else 4  # before it is stopped
    return [raw(HTML.code(exercise.id, starter, block.check, seconds)), forms.help_for(block)]


def guess_name(block: blocks.Guess, lesson: str) -> str:
    return f"{lesson}: {block.right}"


def _guess(block: blocks.Guess, lesson: str) -> Cells:
    """The code has been run, so it waits behind the click too, with its output. An option opens it."""
    buttons = [Button(option, option) for option in block.options]
    opening = '<details class="outcome"><summary>Skip the guess, and see what happens</summary>'
    question, answer = block.question, f"The answer: **{block.right}**.\n\n{block.answer.text}"
    if any(code.explorers for code in block.code):  # the reader finds the answer there
        question, answer = (
            f"{question} (Choose, and the explorer opens.)",
            forms.hidden_answer(answer),
        )
    return [
        markdown(question),
        raw(HTML.guess(guess_name(block, lesson), buttons) + Markup(opening)),
        *(forms.code(code.text) for code in block.code),
        markdown(f"{answer}\n\n</details>"),
    ]


def on_a_page(block: blocks.Block, lesson: str, repository: Repository | None) -> Cells:
    match block:
        case blocks.Exercise():
            return [markdown(block.prompt), *_exercise(block, lesson, repository)]
        case blocks.ExamQuestion():
            return [markdown(block.question), _question(block)]
        case blocks.Guess():
            return _guess(block, lesson)
        case blocks.Quiz():
            questions = Quiz(block.questions)._repr_html_()
            return [markdown(block.text), raw(f'<div data-quiz="{block.name}">{questions}</div>')]
        case blocks.Illustration():
            return [raw(block.html)]
        case blocks.Writing():
            return [raw(HTML.writing(lesson, forms.cell_id(block.text), block.outline))]
    return forms.unspoilt(block)
