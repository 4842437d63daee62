"""A lesson's blocks as the parts of a page, with controls in place of the cells that are typed in.

The checker judges every option of an exercise while the site is built. So a click only looks it up.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

import blocks
import forms
from course_utils.checking.builds import Build
from course_utils.checking.choices import Choose
from course_utils.checking.feedback import marked_up
from course_utils.checking.tasks import Task
from course_utils.lessons import LESSONS

from . import outputs, prose
from .checking import verdict
from .repository import Repository

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "json": json.dumps,
    "marked_up": lambda text: Markup(marked_up(text)),
    "markdown": prose.markdown,
    "code": prose.code,
}
HTML: Any = TEMPLATES.get_template("controls.html").module
LABEL = re.compile(r"^\*\*(Guess|Exercise|Diagnose|Repair|Warm-up)\.\*\* ", re.MULTILINE)


@dataclass(frozen=True)
class Card:
    """A step, which stands out from the prose. `before` leads up to it, and stays outside."""

    id: str
    before: str
    label: str
    question: str


def _card(step_id: str, text: str, label: str) -> Card:
    if found := LABEL.search(text):
        return Card(step_id, text[: found.start()], found[1], text[found.end() :])
    return Card(step_id, text, label, "")


@dataclass(frozen=True)
class Lesson:
    """`shown` holds the output of each block that was run."""

    source: blocks.Source
    shown: Mapping[blocks.Block, Markup]
    repository: Repository | None

    def _code(self, block: blocks.Code) -> Markup:
        is_set_up = block.text.startswith("import ") and not self.shown[block]
        is_folded = is_set_up or outputs.only_draws(block.text)
        return Markup(HTML.cell(block.text, self.shown[block], is_folded))

    def _exercise(self, block: blocks.Exercise) -> Any:
        exercise, card = block.exercise, _card(block.exercise.id, block.prompt, "Exercise")
        if isinstance(exercise, Choose):
            results = [asdict(verdict(exercise.check(each.value))) for each in exercise.choices]
            return HTML.choice(card, block, results)
        if isinstance(exercise, Task):
            is_project = not LESSONS[self.source.name].quiz  # whose results would spoil it
            return HTML.task(card, block, self.shown[block], is_project, self)
        seconds = 90 if isinstance(exercise, Build) and exercise.is_long else 4  # and it is stopped
        return HTML.typed(card, block, seconds)

    def _part(self, block: blocks.Block) -> Any:
        match block:
            case blocks.Prose():
                return prose.markdown(block.text)
            case blocks.Answer():
                return HTML.answer(block.text)
            case blocks.Illustration():
                return HTML.illustration(Markup(block.html))
            case blocks.Writing():
                return HTML.writing(self.source.name, forms.cell_id(block.text), block.outline)
            case blocks.Code():
                return self._code(block)
            case blocks.Guess():
                card = _card(self.source.steps[block].id, block.question, "Guess")
                is_for_the_reader = any(code.explorers for code in block.code)  # to find out
                return HTML.guess(card, block, [*map(self._code, block.code)], is_for_the_reader)
            case blocks.Quiz():
                card = _card(self.source.steps[block].id, block.text, block.asks.kind.capitalize())
                return HTML.quiz(card, block.asks, Markup(block.asks.as_html()))
            case blocks.Exercise():
                return self._exercise(block)
        return ""

    def html(self) -> str:
        return "\n".join(map(self._part, self.source.blocks))
