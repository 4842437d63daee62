"""A lesson's Jupytext source, parsed once into typed blocks. Every form of it is made from these."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import jupytext
from nbformat import NotebookNode

import contents
from course_utils.checking import exercise as kinds
from course_utils.checking import quizzes
from course_utils.checking.tasks import Task
from course_utils.lessons import EXAM, LESSONS, QUIZZES
from course_utils.workspace.route import Step

Medium = Literal["notebook", "site"]
PASSAGE = re.compile(r"<(notebook|site)>(.*?)</\1>", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Prose:
    text: str


@dataclass(frozen=True, eq=False)
class Answer:
    """What the learner should read only after acting."""

    text: str


@dataclass(frozen=True, eq=False)
class Illustration:
    """A picture that is there before any cell is run."""

    html: str


@dataclass(frozen=True, eq=False)
class Writing:
    """The outline of a recommendation, which the learner writes over."""

    text: str
    outline: str


@dataclass(frozen=True, eq=False)
class Code:
    """A figure's title is "subject: finding". `unspoilt` is the code without the `findings`."""

    text: str
    on_slide: bool
    findings: Sequence[str]
    unspoilt: str
    figures: int
    explorers: int


@dataclass(frozen=True, eq=False)
class Assertions:
    text: str


@dataclass(frozen=True, eq=False)
class Slide:
    title: str
    text: str
    notes: str


@dataclass(frozen=True, eq=False)
class Guess:
    """`then` holds the code that tests it, and any slide for its result."""

    question: str
    asks: quizzes.Guess
    then: Sequence[Code | Slide]
    answer: Answer

    @property
    def code(self) -> list[Code]:
        return [block for block in self.then if isinstance(block, Code)]


@dataclass(frozen=True, eq=False)
class Exercise:
    """Its cell is the starting code, and then the line that checks it."""

    prompt: str
    starter: str
    check: str
    exercise: kinds.Exercise

    def cell(self, answer: str | None = None) -> str:
        return self.starter + self.check if answer is None else f"{answer}\n\n{self.check}"


@dataclass(frozen=True, eq=False)
class Quiz:
    """A warm-up, a quiz or the test. `text` leads up to it."""

    text: str
    asks: quizzes.Quiz


Block = (
    Prose | Illustration | Answer | Writing | Code | Assertions | Slide | Guess | Exercise | Quiz
)


@dataclass(frozen=True)
class Source:
    """`blocks` begins with what follows the title."""

    name: str
    title: str
    blocks: Sequence[Block]

    @property
    def core(self) -> list[Block]:
        """All but the asides."""
        kept, in_aside = [], False
        for block in self.blocks:
            if isinstance(block, Prose | Quiz) and block.text.startswith("## "):
                in_aside = block.text.startswith("## Aside")
            in_aside &= not isinstance(
                block, Slide
            )  # an aside has none, so this opens what follows
            if not in_aside:
                kept.append(block)
        return kept

    @property
    def steps(self) -> dict[Block, Step]:
        """Each block in which there is something to do, as a step of the route."""
        found, title, core = dict[Block, Step](), "", self.core
        for block in self.blocks:
            if isinstance(block, Prose | Quiz):
                title = [title, *re.findall("^## (.*)", block.text, re.MULTILINE)][-1]
            match block:
                case Guess():
                    name, kind = f"guess-{block.asks.id}", "guess"
                case Quiz(asks=quiz):
                    name, kind = (
                        quiz.name if quiz.kind == "test" else f"quiz-{quiz.name}",
                        quiz.kind,
                    )
                case Exercise(exercise=exercise):
                    name, kind = exercise.id, "task" if isinstance(exercise, Task) else "exercise"
                case _:
                    continue
            found[block] = Step(name, kind, title, block not in core)
        return found

    @property
    def exercises(self) -> list[Exercise]:
        return [block for block in self.blocks if isinstance(block, Exercise)]


def for_medium(text: str, medium: Medium) -> str:
    """Keep each passage between `<site>` and `</site>` for the site alone, and so for a notebook."""
    kept = PASSAGE.sub(lambda found: found[2] if found[1] == medium else "", text)
    if re.search("</?(notebook|site)>", kept):
        raise ValueError(f"A passage for the notebook or the site is not closed:\n{text}")
    return kept if kept == text else re.sub(r"\n{3,}", "\n\n", kept).strip()


def _code(text: str, on_slide: bool) -> Code:
    nodes = list(ast.walk(ast.parse(text)))
    called = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    findings, unspoilt = [], text
    for node in nodes:
        match node:
            case ast.keyword(arg="title", value=ast.Constant(value=str(title)) as literal) if (
                ": " in title
            ):
                findings.append(title)
                written = ast.get_source_segment(text, literal) or ""
                unspoilt = unspoilt.replace(written, f'"{title.partition(": ")[0]}"')
    figures = sum(name.startswith("plot_") for name in called)
    explorers = sum(name.endswith("_explorer") for name in called)
    return Code(text, on_slide, findings, unspoilt, figures, explorers)


def _illustration(text: str) -> Illustration:
    """The cell's last line gives the HTML."""
    *imports, last = map(ast.unparse, ast.parse(text).body)
    exec("\n".join(imports), names := dict[str, object]())
    return Illustration(eval(last, names))


def _slide(text: str) -> Slide:
    heading, _, rest = text.partition("\n")
    body, _, notes = rest.rpartition("\nNotes: ")
    if not heading.startswith("## ") or "\nNotes: " not in rest:
        raise ValueError(f'A slide needs a "## " title and a "Notes: " paragraph:\n{text}')
    return Slide(heading.removeprefix("## "), body.strip(), notes)


def _guess(cell: NotebookNode, following: Iterator[Block], name: str) -> Guess:
    known = {guess.id: guess for guess in LESSONS[name].guesses}
    if not (asks := known.get(cell.metadata.guess)):
        raise ValueError(f"course_utils/lessons/{name}.py has no guess {cell.metadata.guess!r}.")
    question, then = cell.source, list[Code | Slide]()
    for block in following:
        if isinstance(block, Answer):
            return Guess(question, asks, then, block)
        if not isinstance(block, Code | Slide):
            break
        then.append(block)
    raise ValueError(
        f'Only code, and then a cell tagged "answer", may follow this guess: {question}'
    )


def _exercise(cell: NotebookNode, prompt: str, name: str) -> Exercise:
    known = {exercise.id: exercise for exercise in LESSONS[name].exercises}
    if not (exercise := known.get(cell.metadata.exercise)):
        raise ValueError(
            f"course_utils/lessons/{name}.py has no exercise {cell.metadata.exercise!r}."
        )
    check = f'cu.check("{exercise.id}", {exercise.variable})'
    if not cell.source.endswith(check):
        raise ValueError(f"The cell of {exercise.id} must end with: {check}")
    return Exercise(prompt, cell.source.removesuffix(check), check, exercise)


def _markdown(text: str, tags: Sequence[str], name: str) -> Block:
    """The block of a Markdown cell."""
    for tag, quiz in [("warm-up", f"before_{name[3:]}"), ("quiz", name[3:])]:
        if tag in tags and quiz not in QUIZZES:
            raise ValueError(f"course_utils/lessons/{name}.py has no questions for the {tag}.")
        if tag in tags:
            return Quiz(text, QUIZZES[quiz])
    if "test" in tags:
        return Quiz(text, EXAM.quiz)
    if "writing" in tags:
        return Writing(text, " ".join(text.rpartition("**")[2].replace("\n>", "").split()))
    if "contents" in tags:
        return Prose(f"{text}\n\n{contents.tables()}")
    return _slide(text) if "slide" in tags else Answer(text) if "answer" in tags else Prose(text)


def _blocks(cells: list[NotebookNode], name: str) -> Iterator[Block]:
    """It uses the cells up. A prompt and its exercise are one block, and so are a guess and its answer."""
    while cells:
        cell = cells.pop(0)
        tags, following = cell.metadata.get("tags", []), cells[0].metadata if cells else {}
        if cell.cell_type == "code":
            if "exercise" in cell.metadata:
                raise ValueError(f"A Markdown cell must put the question for this:\n{cell.source}")
            if "author" in tags:
                yield Assertions(cell.source)
            elif "illustration" in tags:
                yield _illustration(cell.source)
            else:
                yield _code(cell.source, "slide-output-only" in tags)
        elif "guess" in cell.metadata:
            yield _guess(cell, _blocks(cells, name), name)
        elif "exercise" in following and not tags:
            yield _exercise(cells.pop(0), cell.source, name)
        else:
            yield _markdown(cell.source, tags, name)


def parse(text: str, name: str, medium: Medium = "notebook") -> Source:
    other = "site" if medium == "notebook" else "notebook"
    cells = [
        c
        for c in jupytext.reads(text, "py:percent").cells
        if other not in c.metadata.get("tags", [])
    ]
    for cell in cells:
        cell.source = (
            for_medium(cell.source, medium) if cell.cell_type == "markdown" else cell.source
        )
    heading, _, opening = cells[0].source.partition("\n")
    if not heading.startswith(f"# {name[:2]}. "):
        raise ValueError(
            f'{name} must open with its number and title, as in "# {name[:2]}. Title".'
        )
    cells[0].source = opening.strip()
    return Source(name, heading.removeprefix("# "), list(_blocks(cells, name)))


@cache
def read(name: str, medium: Medium = "notebook") -> Source:
    """A lesson of the course. In a notebook, its last prose leads on to the next lesson."""
    source = parse((contents.SOURCES / f"{name}.py").read_text("utf-8"), name, medium)
    blocks = list(source.blocks)
    later = contents.NAMES[contents.NAMES.index(name) + 1 :]
    for following in later[:1] if medium == "notebook" else []:
        place, last = [(n, b) for n, b in enumerate(blocks) if not isinstance(b, Assertions)][-1]
        if isinstance(last, Prose):
            blocks[place] = Prose(f"{last.text}\n\nNext: {contents.link(following)}")
        else:
            blocks.append(Prose(f"Next: {contents.link(following)}"))
    return replace(source, blocks=blocks)
