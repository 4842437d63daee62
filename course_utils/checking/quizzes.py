"""Quizzes. An option unfolds to say whether it is right and why, so they need no kernel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from ..display.tables import NO_MATHS
from .feedback import Feedback, marked_up


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool = False

    @property
    def feedback(self) -> Feedback:
        return Feedback("right" if self.right else "wrong", self.why)


def _unfolding(label: str, option: Option) -> str:
    return (
        '<details style="border:1px solid #888888;border-radius:4px;margin:4px 0">'
        f'<summary style="cursor:pointer;padding:0.3em 0.6em">{label}</summary>'
        f"{option.feedback._repr_html_()}</details>"
    )


class Question:
    def __init__(self, text: str, *options: Option) -> None:
        self.text = text
        self.options = dict(zip(ascii_lowercase, options, strict=False))


@dataclass(frozen=True, repr=False)
class Quiz:
    """Click an option in a notebook, or call `.answer(1, "b")` in a terminal."""

    questions: Sequence[Question]

    def answer(self, number: int, letter: str) -> Feedback:
        if number not in range(1, len(self.questions) + 1):
            raise ValueError(
                f"The questions are numbered 1 to {len(self.questions)}, not {number!r}."
            )
        options = self.questions[number - 1].options
        if str(letter).lower() not in options:
            raise ValueError(f"The options are {list(options)}, not {letter!r}.")
        return options[letter.lower()].feedback

    def __repr__(self) -> str:
        lines = []
        for number, question in enumerate(self.questions, 1):
            lines.append(f"{number}. {question.text}")
            lines += [f"   {letter}) {option.text}" for letter, option in question.options.items()]
        return "\n".join([*lines, 'To answer, call .answer(1, "a") on this quiz.'])

    def _html(self, advice: str, shown: Callable[[str, Option], str]) -> str:
        parts = [f"<p>{advice}</p>"]
        for number, question in enumerate(self.questions, 1):
            parts.append(
                f'<p style="margin:1.2em 0 0.4em"><b>{number}. {marked_up(question.text)}</b></p>'
            )
            parts += [
                shown(f"{letter}) {marked_up(option.text)}", option)
                for letter, option in question.options.items()
            ]
        body = "\n".join(parts)
        return f'<div {NO_MATHS} style="max-width:48em">\n{body}\n</div>'

    def questions_html(self) -> str:
        """The questions and their options, with no answer."""
        return self._html("Run this cell to answer.", lambda label, _: f"<div>{label}</div>")

    def _repr_html_(self) -> str:
        return self._html("Choose an answer to see whether it is right, and why.", _unfolding)
