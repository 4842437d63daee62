"""A saved notebook as plain values.

nbformat would validate every output, which is too slow for a class's thousands of notebooks.
"""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

Cell = dict[str, Any]
# In a copy's metadata: the number of its format, and each cell's id with a digest of its first text.
FORMAT, HANDED_OUT = "course_format", "course_cells"
# In a cell's metadata: its step of the route, what it asks the learner to choose, and what they chose.
STEP, ASKS, KEPT = "course_step", "course_asks", "course_kept"
GOES_ON = "raises-exception"  # with this tag, an error in a cell does not stop Run All


class Damaged(ValueError):
    """A file that is not a whole notebook."""


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: dict[str, Any]

    def as_bytes(self) -> bytes:
        whole = vars(self) | {"nbformat": 4, "nbformat_minor": 5}
        return json.dumps(whole, indent=1).encode() + b"\n"

    @property
    def handed_out(self) -> dict[str, str]:
        return dict(self.metadata.get(HANDED_OUT, {}))


def digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:12]


def fenced(text: str, language: str) -> str:
    """As a block of Markdown, which nothing in the text can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def step_id(cell: Cell) -> str:
    step = cell["metadata"].get(STEP)
    return str(step.get("id", "")) if isinstance(step, dict) else ""


def plain_text(output: Cell) -> str:
    """What an output says, if it has a form as text."""
    try:
        return "".join(output["text"] if "text" in output else output["data"]["text/plain"])
    except (KeyError, TypeError):
        return ""


def _cell(saved: Any) -> Cell:
    cell = saved | {"source": "".join(saved["source"]), "id": str(saved.get("id", ""))}
    cell["metadata"] = dict(saved.get("metadata", {}))
    if not isinstance(cell["metadata"].get("exercise", ""), str):
        raise TypeError("an exercise's name is not text")
    if cell["cell_type"] == "code":
        cell["outputs"] = [dict(output) for output in saved.get("outputs", [])]
        cell.setdefault("execution_count", None)
    return dict(cell)


def parse(content: bytes) -> Notebook:
    """Each cell's source is one string."""
    try:
        saved = json.loads(content)
        metadata = dict(saved.get("metadata", {}))
        if not all(isinstance(value, str) for value in metadata.get(HANDED_OUT, {}).values()):
            raise TypeError("its list of cells is not text")
        if not isinstance(saved["cells"], list):
            raise TypeError("its cells are not a list")
        return Notebook([_cell(cell) for cell in saved["cells"]], metadata)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Damaged("it is not a whole notebook") from error
