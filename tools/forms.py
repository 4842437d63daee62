"""A lesson as a notebook: the finished story, or the copy that a learner works through.

In a copy, answers and help wait behind a click, in `<details>` elements. Those need no kernel, are
there even when the learner's code has crashed, and work alike in JupyterLab and on a web page.
A guess or a quiz is a text cell too, whose metadata tells the course's extension what to ask.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import blocks
from blocks import Block, Source
from course_utils.checking.choices import Choose
from course_utils.checking.feedback import marked_up
from course_utils.checking.quizzes import without_control
from course_utils.display import palette
from course_utils.workspace.notebooks import ASKS, GOES_ON, STEP

Cells = list[NotebookNode]
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
SPACING = "margin:4px 0;padding:0.2em 0.6em"
STYLES = {  # the answer is part of the lesson, so it must not look like help that can be skipped
    "answer": f"border:2px solid {palette.GREEN};border-radius:4px;overflow-x:auto;{SPACING}",
    "help": f"border-left:2px solid {palette.GREY};{SPACING}",
}


def markdown(text: str, **metadata: Any) -> NotebookNode:
    cell: NotebookNode = new_markdown_cell(text, metadata=metadata)
    return cell


def code(text: str, **metadata: Any) -> NotebookNode:
    cell: NotebookNode = new_code_cell(text, metadata=metadata)
    return cell


def cell_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def notebook(cells: Cells) -> NotebookNode:
    """An id comes from the cell alone, so it stays the same when others are added or removed."""
    for cell in cells:
        cell.id = cell.metadata.pop("id", None) or cell_id(cell.source)
    for taken, times in Counter(cell.id for cell in cells).items():
        if times > 1:
            text = next(cell.source for cell in cells if cell.id == taken)
            raise ValueError(f"Two cells would share an id. Make one of them differ:\n{text}")
    made: NotebookNode = new_notebook(cells=cells, metadata=METADATA)
    return made


def whole(source: Source, form: Callable[[Block], Cells]) -> NotebookNode:
    """Each block in that form, with the title at the top of the first."""
    cells, steps = [], source.steps
    for block in source.blocks:
        for cell in form(block):
            if {"exercise", ASKS} & cell.metadata.keys():
                cell.metadata.update({"id": steps[block].id, STEP: asdict(steps[block])})
            cells.append(cell)
    cells[0].source = f"# {source.title}\n\n{cells[0].source}"
    return notebook(cells)


def listing(question: str, items: Iterable[str]) -> str:
    return "\n".join([question, "", *(f"- {item}" for item in items)])


def prompt(block: blocks.Exercise) -> str:
    if not isinstance(block.exercise, Choose):
        return block.prompt
    choices = block.exercise.choices
    return listing(
        block.prompt, (f'`"{c.value}"`: {c.text}' if c.text else f'`"{c.value}"`' for c in choices)
    )


def asking(text: str, html: str, asks: dict[str, Any]) -> NotebookNode:
    return markdown(f"{text}\n\n{html}", **{ASKS: asks})


def told(block: Block) -> Cells:
    """As the finished story has it, with every answer in view."""
    match block:
        case blocks.Prose() | blocks.Answer() | blocks.Writing():
            return [markdown(block.text)]
        case blocks.Illustration():
            return [markdown(block.html)]
        case blocks.Code():
            return [code(block.text)]
        case blocks.Guess():
            rest = [cell for each in [*block.then, block.answer] for cell in told(each)]
            return [markdown(listing(block.question, block.asks.options)), *rest]
        case blocks.Exercise():
            return [markdown(prompt(block)), code(block.cell(), exercise=block.exercise.id)]
        case blocks.Quiz():
            return [asking(block.text, block.asks.as_html(answers=False), block.asks.as_json())]
        case blocks.Slide() | blocks.Assertions():
            return []


def solved(block: Block) -> Cells:
    if not isinstance(block, blocks.Exercise):
        return told(block)
    return [
        markdown(prompt(block)),
        code(block.cell(block.exercise.code), exercise=block.exercise.id),
    ]


def behind_a_click(summary: str, text: str, kind: str) -> str:
    return (
        f'<details class="cu-{kind}" style="{STYLES[kind]}">'
        f'<summary style="cursor:pointer">{marked_up(summary)}</summary>\n\n{text}\n\n</details>\n'
    )


def hidden_answer(text: str) -> str:
    return behind_a_click("Try it first, then click here to read the answer", text, "answer")


def unspoilt(block: Block) -> Cells:
    """With nothing in view that answers a question. A guess's figures give their findings to its answer."""
    match block:
        case blocks.Answer():
            return [markdown(hidden_answer(block.text))]
        case blocks.Guess():
            options = "".join(f"<li>{marked_up(option)}</li>" for option in block.asks.options)
            findings = [f"{finding}." for each in block.code for finding in each.findings]
            lead = " ".join([f"The answer: **{block.asks.right}**.", *findings])
            invitation = "Run it first, then click here to read what happened"
            answer = behind_a_click(invitation, f"{lead}\n\n{block.answer.text}", "answer")
            return [
                asking(
                    block.question, without_control(f"<ul>{options}</ul>"), block.asks.as_json()
                ),
                *(code(each.unspoilt) for each in block.code),
                markdown(answer, id=f"guess-{block.asks.id}-answer"),
            ]
        case blocks.Quiz():
            return [asking(block.text, block.asks.as_html(), block.asks.as_json())]
        case blocks.Exercise():
            question, cell = told(block)
            cell.metadata.tags = [GOES_ON]
            return [question, cell]
    return told(block)


def help_for(block: blocks.Exercise) -> NotebookNode:
    """Its hints and its solution, each behind a click of its own."""
    exercise = block.exercise
    solution = f"```python\n{exercise.code}\n```"
    parts = [behind_a_click(f"Hint {n}", hint, "help") for n, hint in enumerate(exercise.hints, 1)]
    parts.append(behind_a_click("Solution", f"{solution}\n\n{exercise.why}", "help"))
    return markdown("\n".join(parts), id=f"{exercise.id}-help")


def to_work_through(block: Block) -> Cells:
    cells = unspoilt(block)
    return [*cells, help_for(block)] if isinstance(block, blocks.Exercise) else cells


def learners_copy(source: Source) -> NotebookNode:
    return whole(source, to_work_through)


def story(source: Source) -> NotebookNode:
    return whole(source, told)
