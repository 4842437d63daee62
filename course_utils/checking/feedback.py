"""What the checker says, and how it looks."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any

from ..display import palette
from ..display.notebook import notebook_shell
from ..display.tables import NO_MATHS
from .records import MIME_TYPE, Record, Status

HEADINGS = {
    "not attempted": ("Not attempted yet.", palette.GREY),
    "crashed": ("Your code stopped with an error.", palette.PURPLE),
    "wrong": ("Not yet.", palette.PURPLE),
    "right": ("Right.", palette.GREEN),
    "unchecked": ("The check itself went wrong.", palette.GREY),
}


def marked_up(text: str) -> str:
    """Text as HTML, with `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


def box(heading: str, text: str, colour: str, code: str = "") -> str:
    """A note with a coloured edge. It inherits its text and background from the theme."""
    listing = f'<pre style="margin:0.6em 0 0">{escape(code)}</pre>' if code else ""
    return (
        f'<div {NO_MATHS} style="border-left:4px solid {colour};padding:0.4em 0.8em;'
        f'max-width:48em;white-space:pre-wrap;overflow-wrap:anywhere"><b>{escape(heading)}</b> '
        f"{marked_up(text)}{listing}</div>"
    )


@dataclass(frozen=True)
class Mistake:
    """`name` is short and lasting: it is saved in notebooks, and a class's mistakes are counted by it."""

    name: str
    text: str


@dataclass(repr=False)
class Feedback:
    """The verdict on an answer. `mistake` names its cause, if one was found."""

    status: Status
    detail: str
    mistake: str | None = None
    exercise: str = ""  # a quiz's question has none
    first: str = ""  # see Record

    def __post_init__(self) -> None:
        self._shown_in: int | None = None  # the execution count of a cell

    @property
    def passed(self) -> bool:
        return self.status == "right"

    @property
    def heading(self) -> str:
        return HEADINGS[self.status][0]

    @property
    def offers_help(self) -> bool:
        return bool(self.exercise) and self.status not in ("right", "unchecked")

    @property
    def _words(self) -> str:
        nudge = f'\nStuck? Open a hint below, or run `cu.hint("{self.exercise}")`.'
        return self.detail + nudge if self.offers_help else self.detail

    @property
    def message(self) -> str:
        return f"{self.heading} {self._words}"

    @property
    def record(self) -> Record:
        return Record(self.exercise, self.status, self.mistake, first=self.first)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return box(self.heading, self._words, HEADINGS[self.status][1])

    def output(self) -> dict[str, Any]:
        """What a notebook saves, by MIME type."""
        words = {"text/plain": self.message, "text/html": self._repr_html_()}
        return words | {MIME_TYPE: self.record.to_json()} if self.exercise else words

    def show(self) -> None:
        """In a notebook, show it now, and not again if it is also the value of the cell's last line."""
        if (shell := notebook_shell()) and self._shown_in != shell.execution_count:
            self._shown_in = shell.execution_count
            shell.display_pub.publish(self.output())

    _ipython_display_ = show


@dataclass(frozen=True, repr=False)
class Advice:
    """A hint, or a solution with its code."""

    heading: str
    text: str
    code: str = ""

    def __repr__(self) -> str:
        return f"{self.heading} {self.text}\n\n{self.code}".strip()

    def _repr_html_(self) -> str:
        return box(self.heading, self.text, palette.GREY, self.code)
