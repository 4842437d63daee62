"""What each slide of a lesson says, from the marks in its source."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode

import lessons
from course_utils.exercises.catalogue import EXERCISES, QUIZZES
from course_utils.exercises.exams import Exam
from course_utils.exercises.functions import WriteFunction
from course_utils.exercises.quizzes import Question
from course_utils.exercises.tasks.task import Task

PROMPT = re.compile(r"^\*\*(Exercise|Diagnose|Repair)\.\*\* ", re.MULTILINE)
OPENING = "Put the question to the class, and take two or three answers before you go on."
VOTE = "Take a show of hands for each option before you go on."


@dataclass
class Slide:
    """All the text is Markdown."""

    kind: str
    title: str
    text: str
    notes: str
    later: str = ""  # an answer, which waits for one more key press
    cells: list[NotebookNode] = field(default_factory=list)  # whose outputs it shows
    prose: list[str] = field(default_factory=list)  # what the lesson says here, for the speaker


def _marked(cell: NotebookNode) -> Slide:
    found = re.fullmatch(r"## (.+?)\n(.*)\nNotes: (.+)", cell.source, re.DOTALL)
    if not found:
        raise ValueError(f'A slide needs a "## " title and a "Notes: " paragraph:\n{cell.source}')
    return Slide("point", found[1], found[2].strip(), found[3])


def _guess(cell: NotebookNode) -> Slide:
    text = cell.source.removeprefix("**Guess.** ")
    return Slide("ask", "Guess", text, f"{VOTE} The answer: **{cell.metadata.guess}**.")


def _exercise(cell: NotebookNode, prompt: str) -> Slide:
    name = cell.metadata.exercise
    exercise = EXERCISES[name]
    notes = [
        "Learners answer in their notebooks, in the cell that checks this name.",
        f"If they are stuck: {exercise.hints[0]}",
        f"```python\n{exercise.code}\n```",
        exercise.why,
    ]
    _, label, question = PROMPT.split(prompt)
    if isinstance(exercise, WriteFunction):
        question += f"\n\n```python\n{lessons.parts_of(cell)[0].strip()}\n```"
    title = f"{'Your turn' if isinstance(exercise, Task) else label}: {name}"
    return Slide("ask", title, question, "\n\n".join(notes))


def _question(title: str, question: Question) -> Slide:
    lines = {letter: f"{letter}) {option.text}" for letter, option in question.options.items()}
    reasons = [
        f"- {letter}) {'**Right.**' if option.right else 'Wrong.'} {option.why}"
        for letter, option in question.options.items()
    ]
    right = next(letter for letter, option in question.options.items() if option.right)
    text = "\n".join([question.text, "", *(f"- {line}" for line in lines.values())])
    return Slide("ask lettered", title, text, "\n".join([VOTE, "", *reasons]), later=lines[right])


def _exam_question(cell: NotebookNode, number: int) -> Slide:
    exam = EXERCISES["final_test"]
    assert isinstance(exam, Exam)
    key, text = exam.keys[number - 1], cell.source.partition("\n")[2]
    notes = f"{key.reason} It is taught in {key.place}."
    return Slide(
        "ask lettered", f"Question {number}", text, notes, later=f"{key.letter}) {key.answer}"
    )


def outline(source: Path) -> tuple[list[Slide], list[NotebookNode]]:
    """The slides, and the code that must be run to give them their outputs.

    A slide begins at each mark, guess, exercise and question. Asides are left to the notebook.
    """
    first, *cells = lessons.without_asides(lessons.read(source, leaving_out=["author"]).cells)
    title, opening, *rest = first.source.split("\n\n")
    slides = [Slide("title", title.removeprefix("# "), opening, OPENING, prose=rest)]
    code: list[NotebookNode] = []
    needed = 0
    for before, cell in pairwise([first, *cells]):
        if lessons.has_tag(cell, "slide"):
            slides.append(_marked(cell))
        elif "guess" in cell.metadata:
            slides.append(_guess(cell))
        elif cell.cell_type == "markdown":
            if not cell.source.startswith(("**Warm-up.**", "## Question ")):
                slides[-1].prose.append(PROMPT.split(cell.source)[0])
        elif name := cell.metadata.get("exercise"):
            if not isinstance(EXERCISES[name], Exam):
                slides.append(_exercise(cell, before.source))
        elif quiz := re.match(r'cu\.quiz\("(\w+)"', cell.source):
            label = "Warm-up" if quiz[1].startswith("before_") else "Quiz"
            questions = enumerate(QUIZZES[quiz[1]].questions, 1)
            slides += [_question(f"{label} {number}", question) for number, question in questions]
        elif answer := re.match(r"answers\[(\d+)\]", cell.source):
            slides.append(_exam_question(before, int(answer[1])))
        else:
            code.append(cell)
            if lessons.has_tag(cell, lessons.OUTPUT_ON_SLIDE):
                slides[-1].cells.append(cell)
                needed = len(code)
    return slides, code[:needed]
