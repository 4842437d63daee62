"""All that the package knows of a lesson. Its text is in its Jupytext source."""

from collections.abc import Sequence
from dataclasses import dataclass

from .exercise import Exercise
from .quizzes import Guess, Question


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """`part`, `question` and `slider` (what its explorer moves) go into the tables of contents."""

    part: str = ""
    question: str
    slider: str = ""
    is_optional: bool = False  # the course is finished without it
    exercises: Sequence[Exercise]
    guesses: Sequence[Guess] = ()
    warm_up: Sequence[Question] = ()
    quiz: Sequence[Question] = ()
