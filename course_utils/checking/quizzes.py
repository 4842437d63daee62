"""What is answered by choosing: guesses, quizzes and the final test.

`as_json` gives what `choice.js` needs, which draws them in JupyterLab and on the site.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from string import ascii_lowercase
from typing import Any, Literal

from ..display.tables import NO_MATHS
from .feedback import Feedback, marked_up

ASKS_TYPE = "application/vnd.course-utils.asks+json"


@dataclass(frozen=True)
class Option:
    text: str
    why: str = ""
    right: bool = False

    @property
    def feedback(self) -> Feedback:
        return Feedback("right" if self.right else "wrong", self.why)


class Question:
    """`reread` is the section that teaches it, as in "02_confusion_matrix#Its heading"."""

    def __init__(self, text: str, *options: Option, reread: str) -> None:
        self.text = text
        self.options = dict(zip(ascii_lowercase, options, strict=False))
        [self.right] = [letter for letter, option in self.options.items() if option.right]
        self.lesson, self.heading = reread.split("#", 1)

    @property
    def place(self) -> str:
        return f'lesson {self.lesson[:2]}, "{self.heading}"'

    @property
    def reason(self) -> str:
        option = self.options[self.right]
        return f"{self.right}) {option.text}. {option.why}"


class Guess:
    """Its question is in the lesson's source, and so is the reason for its answer."""

    def __init__(self, id: str, *options: str, right: str) -> None:
        if right not in options:
            raise ValueError(f"{right!r} is not an option of the guess {id!r}.")
        self.id, self.options, self.right = id, options, right

    def as_json(self) -> dict[str, Any]:
        options = [asdict(Option(text, right=text == self.right)) for text in self.options]
        return {"kind": "guess", "questions": [{"key": self.id, "options": options}]}


def _fold(summary: str, inside: str) -> str:
    return (
        '<details style="border:1px solid #888888;border-radius:4px;margin:4px 0">'
        f'<summary style="cursor:pointer;padding:0.3em 0.6em">{summary}</summary>{inside}</details>'
    )


def without_control(html: str) -> str:
    """What a viewer shows that lacks the course's extension. JupyterLab puts the control in its place."""
    return (
        f'<div class="cu-without-control"><div {NO_MATHS} style="max-width:48em">{html}</div></div>'
    )


@dataclass(frozen=True, repr=False)
class Quiz:
    """Click an option in a notebook, or call `.answer(1, "b")` in a terminal."""

    name: str
    questions: Sequence[Question]
    kind: Literal["warm-up", "quiz", "test"] = "quiz"

    def answer(self, number: int, letter: str) -> Feedback:
        if number not in range(1, len(self.questions) + 1):
            raise ValueError(
                f"The questions are numbered 1 to {len(self.questions)}, not {number!r}."
            )
        options = self.questions[number - 1].options
        if str(letter).lower() not in options:
            raise ValueError(f"The options are {list(options)}, not {letter!r}.")
        return options[letter.lower()].feedback

    def key(self, number: int) -> str:
        """The name under which the answer to a question is kept."""
        return f"{self.name}: {number}"

    def as_json(self) -> dict[str, Any]:
        questions = [
            {
                "key": self.key(number),
                "text": question.text,
                "options": [asdict(option) for option in question.options.values()],
                "lesson": question.lesson,
                "heading": question.heading,
            }
            for number, question in enumerate(self.questions, 1)
        ]
        return {"kind": self.kind, "questions": questions}

    def __repr__(self) -> str:
        lines = []
        for number, question in enumerate(self.questions, 1):
            lines.append(f"{number}. {question.text}")
            lines += [f"   {letter}) {option.text}" for letter, option in question.options.items()]
        return "\n".join([*lines, 'To answer, call .answer(1, "a") on this quiz.'])

    def as_html(self, *, answers: bool = True) -> str:
        """With no script. A quiz's options unfold, and a test's answers are in one fold at its end."""
        parts, key = [], []
        for number, question in enumerate(self.questions, 1):
            parts.append(f"<p><b>{number}. {marked_up(question.text)}</b></p>")
            key.append(f"<p>{number}. {marked_up(f'{question.reason} See {question.place}.')}</p>")
            for letter, option in question.options.items():
                label = f"{letter}) {marked_up(option.text)}"
                if answers and self.kind != "test":
                    parts.append(_fold(label, option.feedback._repr_html_()))
                else:
                    parts.append(f"<div>{label}</div>")
        if answers and self.kind == "test":
            parts.append(_fold("Write your answers down, and then open this", "\n".join(key)))
        return without_control("\n".join(parts))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {"text/html": self.as_html(), ASKS_TYPE: self.as_json()}
