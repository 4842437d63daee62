"""Every lesson's exercises and quizzes, found by name. A lesson's file is named like its notebook."""

import pkgutil
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from importlib import import_module
from typing import Any, TypeVar

from ..checking.exams import Exam
from ..checking.exercise import Exercise
from ..checking.feedback import Advice, Feedback
from ..checking.lesson import Lesson
from ..checking.quizzes import Quiz

LESSONS: dict[str, Lesson] = {
    module.name: import_module(f"{__name__}.{module.name}").LESSON
    for module in pkgutil.iter_modules(__path__)
    if module.name[0].isdigit()
}
EXERCISES: dict[str, Exercise] = {e.id: e for each in LESSONS.values() for e in each.exercises}
[EXAM] = [each for each in EXERCISES.values() if isinstance(each, Exam)]
QUIZZES = {
    quiz.name: quiz
    for name, each in LESSONS.items()
    for quiz in (Quiz(f"before_{name[3:]}", each.warm_up, "warm-up"), Quiz(name[3:], each.quiz))
    if quiz.questions
}
UPDATE = (
    "If your lesson came with that name in it, the lesson is older than the course. Save it, and run "
    "`python start.py update` (or `course-utils update`), which keeps your work."
)

_hints_given: Counter[str] = Counter()
T = TypeVar("T")


def _find(known: Mapping[str, T], name: str, kind: str) -> T:
    if not isinstance(name, str):
        raise ValueError(f"Give the {kind}'s name in quotes, such as {next(iter(known))!r}.")
    if name in known:
        return known[name]
    close = get_close_matches(name, known, n=1, cutoff=0.8)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"There is no {kind} called {name!r}.{guess} {UPDATE}")


def check(exercise_id: str, answer: Any) -> Feedback:
    """Judge an answer, and in a notebook show the verdict. No answer makes this raise; an unknown id does.

    >>> check("precision_from_counts", lambda tp, fp, fn, tn: tp / (tp + fp)).passed
    True
    """
    feedback = _find(EXERCISES, exercise_id, "exercise").check(answer)
    feedback.show()
    return feedback


def hint(exercise_id: str) -> Advice:
    """One more hint each time you ask, below the ones that you have already seen.

    >>> hint("accuracy").heading
    'Hint 1.'
    """
    hints = _find(EXERCISES, exercise_id, "exercise").hints
    _hints_given[exercise_id] += 1
    first, *later = hints[: _hints_given[exercise_id]]
    ending = (
        "Run this again for a stronger hint."
        if _hints_given[exercise_id] < len(hints)
        else f'That was the last hint. `cu.solution("{exercise_id}")` shows the answer.'
    )
    lines = [first, *(f"Hint {number}. {text}" for number, text in enumerate(later, 2)), ending]
    return Advice("Hint 1.", "\n".join(lines))


def solution(exercise_id: str) -> Advice:
    """The answer, with its reasoning.

    >>> solution("precision_from_counts").code.splitlines()[-1]
    '    return tp / (tp + fp)'
    """
    exercise = _find(EXERCISES, exercise_id, "exercise")
    return Advice("Solution.", exercise.why, exercise.code)


def quiz(lesson: str) -> Quiz:
    """A lesson's quiz, by the notebook's name without its number. "before_NAME" is its warm-up.

    >>> len(quiz("confusion_matrix").questions)
    4
    """
    return _find(QUIZZES, lesson, "quiz")
