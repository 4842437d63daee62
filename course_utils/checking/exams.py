"""A test of many questions, which says nothing about any of them until all are answered.

In a lesson it is answered by clicking. `check` marks a dictionary of letters, for a terminal.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .exercise import Exercise, Refusal
from .feedback import Feedback
from .quizzes import Question, Quiz
from .records import Record
from .values import as_text, shown

DO_NOT_KNOW = "?"


@dataclass(repr=False, kw_only=True)
class Score(Feedback):
    """It gives no answers, so that the test can be taken again."""

    missed: tuple[int, ...]

    @property
    def heading(self) -> str:
        return "Your score."

    @property
    def offers_help(self) -> bool:
        return False

    @property
    def record(self) -> Record:
        return Record(self.exercise, self.status, missed=self.missed)


@dataclass(frozen=True, kw_only=True)
class Exam(Exercise):
    questions: Sequence[Question]
    why: str = field(init=False)

    def __post_init__(self) -> None:
        reasons = (f"{n}. {q.reason} See {q.place}." for n, q in enumerate(self.questions, 1))
        object.__setattr__(self, "why", "\n".join(reasons))

    @property
    def quiz(self) -> Quiz:
        return Quiz(self.id, self.questions, "test")

    @property
    def code(self) -> str:
        letters = "".join(question.right for question in self.questions)
        return f'answers = dict(enumerate("{letters}", start=1))'

    @property
    def variable(self) -> str:
        return "answers"

    def judge(self, answer: Any) -> Feedback:
        if not isinstance(answer, Mapping):
            advice = 'Give a letter for the number of each question, as in `{1: "a", 2: "c"}`.'
            raise Refusal("not_a_dictionary", advice)
        questions = dict(enumerate(self.questions, 1))
        if waiting := [str(number) for number in questions if answer.get(number, ...) is ...]:
            raise Refusal(
                None,
                f"The score comes when all {len(questions)} questions have an answer. Still to "
                f'answer: {", ".join(waiting)}. Give `"{DO_NOT_KNOW}"` if you do not know.',
                status="not attempted",
            )
        given = {number: as_text(answer[number]).strip(" ).").lower() for number in questions}
        for number, letter in given.items():
            if letter not in (*questions[number].options, DO_NOT_KNOW):
                raise Refusal(
                    None,
                    f"Your answer to question {number} is {shown(answer[number])}. Give the letter "
                    f'of one option, or `"{DO_NOT_KNOW}"`.',
                    status="not attempted",
                )
        missed = tuple(n for n, question in questions.items() if given[n] != question.right)
        lines = [f"You scored {len(questions) - len(missed)} of {len(questions)}."]
        lines += [f"Question {number}: read {questions[number].place}." for number in missed]
        said = "\n".join(lines)
        return Score("wrong" if missed else "right", said, exercise=self.id, missed=missed)
