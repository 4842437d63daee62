"""A test of many questions, which says nothing about any of them until all are answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import quote

from ..display import palette
from ..display.tables import NO_MATHS
from .exercise import Exercise, Refusal
from .feedback import Feedback, box
from .records import Record
from .values import as_text, shown

LETTERS = ("a", "b", "c", "d")
DO_NOT_KNOW = "?"


@dataclass(frozen=True, kw_only=True)
class Key:
    """The right option of one question, and the section of a lesson that teaches it."""

    letter: str
    answer: str
    why: str
    lesson: str
    section: str

    @property
    def reason(self) -> str:
        return f"{self.letter}) {self.answer}. {self.why}"

    @property
    def place(self) -> str:
        return f'lesson {self.lesson[:2]}, "{self.section}"'


@dataclass(repr=False, kw_only=True)
class Score(Feedback):
    """The reasons are folded, so that someone who will take the test again need not see them."""

    missed: Mapping[int, Key]

    @property
    def record(self) -> Record:
        return Record(self.exercise, self.status, missed=tuple(self.missed))

    @property
    def message(self) -> str:
        lines = [f"Question {n}: read {key.place}. {key.reason}" for n, key in self.missed.items()]
        return "\n".join([self.detail, *lines])

    def _repr_html_(self) -> str:
        rows = [
            f'<p style="margin:0.8em 0 0">Question {number}: read '
            f'<a href="{key.lesson}.ipynb#{quote(key.section.replace(" ", "-"))}">'
            f"{escape(key.place)}</a></p>"
            '<details><summary style="cursor:pointer">The answer, and why</summary>'
            f"{escape(key.reason)}</details>"
            for number, key in self.missed.items()
        ]
        advice = "Here is what to read for each question that you missed."
        return (
            f"{box(self.detail, advice, palette.GREY)}"
            f'<div {NO_MATHS} style="max-width:48em">{"".join(rows)}</div>'
        )


@dataclass(frozen=True, kw_only=True)
class Exam(Exercise):
    """The answer is a dictionary from each question's number to a letter."""

    keys: Sequence[Key]
    why: str = field(init=False)

    def __post_init__(self) -> None:
        reasons = (f"{n}. {key.reason} See {key.place}." for n, key in enumerate(self.keys, 1))
        object.__setattr__(self, "why", "\n".join(reasons))

    @property
    def code(self) -> str:
        letters = "".join(key.letter for key in self.keys)
        return f'answers = dict(enumerate("{letters}", start=1))'

    @property
    def variable(self) -> str:
        return "answers"

    def judge(self, answer: Any) -> Feedback:
        if not isinstance(answer, Mapping):
            raise Refusal(
                "not_a_dictionary",
                'The check needs the dictionary `answers`. Answer with `answers[1] = "a"`, and not '
                'with `answers = "a"`. Mend that cell, then run all the cells again from the top.',
            )
        keys = dict(enumerate(self.keys, 1))
        if waiting := [str(number) for number in keys if answer.get(number, ...) is ...]:
            which = "" if len(waiting) == len(keys) else f" Still to answer: {', '.join(waiting)}."
            raise Refusal(
                None,
                f"The score comes when all {len(keys)} questions have an answer.{which} Run each "
                f'answer\'s cell, and give `"{DO_NOT_KNOW}"` if you do not know.',
                status="not attempted",
            )
        given = {number: as_text(answer[number]).strip(" ).").lower() for number in keys}
        for number, letter in given.items():
            if letter not in (*LETTERS, DO_NOT_KNOW):
                raise Refusal(
                    None,
                    f"Your answer to question {number} is {shown(answer[number])}. Give one letter "
                    f'from `"a"` to `"d"`, or `"{DO_NOT_KNOW}"`, and run its cell again.',
                    status="not attempted",
                )
        missed = {number: key for number, key in keys.items() if given[number] != key.letter}
        score = f"You scored {len(keys) - len(missed)} of {len(keys)}."
        if missed:
            return Score("wrong", score, exercise=self.id, missed=missed)
        return Feedback("right", score, exercise=self.id)
