"""A saved notebook as plain values, and its record of the cells that the course handed out.

nbformat would validate every output, which is too slow for a class's thousands of notebooks.
"""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
RECORD = "course_cells"  # in a notebook's metadata: each cell's id, and a digest of its text


class Damaged(ValueError):
    """A file that is not a whole notebook."""


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: dict[str, Any]

    def as_bytes(self) -> bytes:
        whole = vars(self) | {"nbformat": 4, "nbformat_minor": 5}
        return json.dumps(whole, indent=1).encode() + b"\n"

    def handed_out(self, name: str) -> dict[str, str]:
        """The record of this copy. Copies of release 1.0.0 hold none, so the package keeps theirs."""
        return dict(self.metadata.get(RECORD) or first_release().get(name, {}))


def digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:12]


@cache
def first_release() -> dict[str, Any]:
    """By file name, a lesson's record or a page's digest."""
    return dict(json.loads(Path(__file__).with_name("first_release.json").read_bytes()))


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
        if not all(isinstance(value, str) for value in metadata.get(RECORD, {}).values()):
            raise TypeError("its record of cells is not text")
        if not isinstance(saved["cells"], list):
            raise TypeError("its cells are not a list")
        return Notebook([_cell(cell) for cell in saved["cells"]], metadata)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Damaged("it is not a whole notebook") from error
