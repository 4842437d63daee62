"""What each slide of a lesson says."""

from collections.abc import Collection
from dataclasses import dataclass, field

from nbformat import NotebookNode

import blocks
import forms
from contents import NAMES
from course_utils.checking.functions import WriteFunction
from course_utils.checking.quizzes import Question

OPENING = "Put the question to the class, and take two or three answers before you go on."
VOTE = "Take a show of hands for each option before you go on."


@dataclass
class Screen:
    """One slide of a deck. All the text is Markdown."""

    kind: str
    title: str
    text: str
    notes: str
    later: str = ""  # an answer, which waits for one more key press
    picture: str = ""  # HTML
    cells: list[NotebookNode] = field(default_factory=list)  # whose outputs it shows
    prose: list[str] = field(default_factory=list)  # what the lesson says here, for the speaker


def _labelled(text: str, otherwise: str) -> tuple[str, str]:
    """The bold word with which a question opens, such as "Guess", and the rest."""
    label, found, rest = text.removeprefix("**").partition(".** ")
    return (label, rest) if found and text.startswith("**") else (otherwise, text)


def _guess(block: blocks.Guess) -> Screen:
    label, text = _labelled(forms.listing(block.question, block.asks.options), "Guess")
    return Screen("ask", label, text, f"{VOTE} The answer: **{block.asks.right}**.")


def _exercise(block: blocks.Exercise, section: str) -> Screen:
    exercise = block.exercise
    notes = [
        f"Learners answer in their notebooks, in the cell that checks `{exercise.id}`.",
        f"If they are stuck: {exercise.hints[0]}",
        f"```python\n{exercise.code}\n```",
        exercise.why,
    ]
    label, question = _labelled(forms.prompt(block), "Exercise")
    if isinstance(exercise, WriteFunction):
        question += f"\n\n```python\n{block.starter.strip()}\n```"
    title = (
        section if section.startswith("Your turn") else ": ".join(filter(None, [label, section]))
    )
    return Screen("ask", title, question, "\n\n".join(notes))


def _question(title: str, question: Question) -> Screen:
    lines = {letter: f"{letter}) {option.text}" for letter, option in question.options.items()}
    reasons = [
        f"- {letter}) {'**Right.**' if option.right else 'Wrong.'} {option.why}"
        for letter, option in question.options.items()
        if option.why
    ]
    notes = "\n".join([VOTE, "", *reasons, "", f"It is taught in {question.place}."])
    text = forms.listing(question.text, lines.values())
    return Screen("ask lettered", title, text, notes, later=lines[question.right])


def outline(
    source: blocks.Source, taught: Collection[str] = NAMES
) -> tuple[list[Screen], list[NotebookNode]]:
    """The slides, and the code that must be run to give them their outputs.

    A slide begins at each mark, guess, exercise and question. Asides are left to the notebook, and
    so are questions on a lesson that is not `taught`.
    """
    first, *waiting = source.core
    opening, *rest = forms.told(first)[0].source.split("\n\n")
    slides = [Screen("title", source.title, opening, OPENING, prose=rest)]
    code: list[NotebookNode] = []
    needed, steps = 0, source.steps
    while waiting:
        match block := waiting.pop(0):
            case blocks.Slide():
                slides.append(Screen("point", block.title, block.text, block.notes))
            case blocks.Illustration():
                slides[-1].picture = block.html
            case blocks.Guess():
                slides.append(_guess(block))
                waiting[:0] = [*block.then, block.answer]
            case blocks.Prose() | blocks.Answer() | blocks.Writing():
                slides[-1].prose.append(block.text)
            case blocks.Exercise():
                slides.append(_exercise(block, steps[block].title))
            case blocks.Quiz(asks=quiz):
                if quiz.kind != "warm-up":
                    slides[-1].prose.append(block.text)
                label = "Question" if quiz.kind == "test" else quiz.kind.capitalize()
                numbered = enumerate(quiz.questions, 1)
                slides += [_question(f"{label} {n}", q) for n, q in numbered if q.lesson in taught]
            case blocks.Code():
                code.append(forms.code(block.text))
                if block.on_slide:
                    slides[-1].cells.append(code[-1])
                    needed = len(code)
    return slides, code[:needed]
