"""A finished lesson as one to work through: its answers fold away, and help stands by each exercise.

A fold is a `<details>` element in a Markdown cell. So it needs no kernel, is there even when the
learner's code has crashed, and works alike in JupyterLab and on a web page.
"""

import re
from collections.abc import Callable, Sequence

from ..display import palette
from ..exercises.catalogue import EXERCISES
from ..exercises.messages import marked_up
from .notebooks import Cell

OPTION = re.compile(r"^- (.+)$", re.MULTILINE)
TITLE = re.compile(r'title="([^":]+): ([^"]+)"')  # the subject, then the finding
GUESSED = "That is your guess. Go on, and see what happens."
SPACING = "margin:4px 0;padding:0.2em 0.6em"
STYLES = {  # the answer is part of the lesson, so it must not look like help that can be skipped
    "guess": f"border:1px solid {palette.GREY};border-radius:4px;{SPACING}",
    "answer": f"border:2px solid {palette.GREEN};border-radius:4px;{SPACING}",
    "help": f"border-left:2px solid {palette.GREY};{SPACING}",
}


def _opening(summary: str, kind: str) -> str:
    return (
        f'<details class="cu-{kind}" style="{STYLES[kind]}">'
        f'<summary style="cursor:pointer">{marked_up(summary)}</summary>'
    )


def _fold(summary: str, markdown: str, kind: str) -> str:
    return f"{_opening(summary, kind)}\n\n{markdown}\n\n</details>\n"


def _text(cell: Cell) -> str:
    return "".join(cell["source"])


def _markdown(cell_id: str, text: str) -> Cell:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": text}


def is_answer(cell: Cell) -> bool:
    return "answer" in cell["metadata"].get("tags", [])


def _clickable(guess: Cell) -> Cell:
    text = OPTION.sub(lambda option: _fold(option[1], GUESSED, "guess"), _text(guess))
    return guess | {"source": text}


def _to_run(guess: Cell, code: Sequence[Cell], answer: Cell) -> list[Cell]:
    """The code stays in view, so its titles lose their findings, which go into the answer."""
    lead = [f"The answer: **{guess['metadata']['guess']}**."]
    lead += [
        f"{subject}: {finding}." for cell in code for subject, finding in TITLE.findall(_text(cell))
    ]
    explained = _fold(
        "Run it first, then click here to read what happened",
        f"{' '.join(lead)}\n\n{_text(answer)}",
        "answer",
    )
    return [
        _clickable(guess),
        *(cell | {"source": TITLE.sub(r'title="\1"', _text(cell))} for cell in code),
        answer | {"source": explained},
    ]


def with_answers_folded(
    cells: Sequence[Cell], arrange: Callable[[Cell, Sequence[Cell], Cell], list[Cell]] = _to_run
) -> list[Cell]:
    """Each cell tagged "answer" waits for a click. `arrange` takes a guess, its code and its answer."""
    done: list[Cell] = []
    guess: list[Cell] = []  # a guess, and the code that tests it, until its answer comes
    for cell in cells:
        if guess and is_answer(cell):
            done += arrange(guess[0], guess[1:], cell)
            guess = []
        elif guess or "guess" in cell["metadata"]:
            guess.append(cell)
        elif is_answer(cell):
            done.append(
                cell
                | {
                    "source": _fold(
                        "Try it first, then click here to read the answer", _text(cell), "answer"
                    )
                }
            )
        else:
            done.append(cell)
    if guess:
        raise ValueError(f'No cell tagged "answer" follows this guess: {_text(guess[0])}')
    return done


def _help(exercise_id: str) -> Cell:
    exercise = EXERCISES[exercise_id]
    folds = [_fold(f"Hint {n}", hint, "help") for n, hint in enumerate(exercise.hints, 1)]
    folds.append(_fold("Solution", f"```python\n{exercise.code}\n```\n\n{exercise.why}", "help"))
    return _markdown(f"{exercise_id}-help", "\n".join(folds))


def with_help(cells: Sequence[Cell]) -> list[Cell]:
    """Under each exercise, its hints and its solution, each in a fold of its own."""
    done = []
    for cell in cells:
        done.append(cell)
        if "exercise" in cell["metadata"]:
            done.append(_help(cell["metadata"]["exercise"]))
    return done
