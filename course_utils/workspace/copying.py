"""Copying the lessons into a learner's folder. Nothing in it is ever overwritten."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .folds import with_answers_folded, with_help

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package. In a checkout they stand beside it.
INSTALLED = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
LINKED_PAGES = ["glossary.md", "which-metric.md"]


@dataclass
class Copied:
    """File names: those that are new, and those that were there and have other cells."""

    new: list[str] = field(default_factory=list)
    different: list[str] = field(default_factory=list)


def _unspoiled(lesson: Path) -> Any:
    # JupyterLab cannot follow a link out of its folder, so the linked pages are copied into it.
    notebook = json.loads(lesson.read_bytes().replace(b"](../docs/", b"](docs/"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["cells"] = with_help(with_answers_folded(notebook["cells"]))
    return notebook


def _cells(notebook: Any) -> list[tuple[str, str]]:
    """What the cells say. JupyterLab adds an empty one when the last is run."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    return [(kind, text) for kind, text in cells if text.strip()]


def _differs(copy: Path, notebook: Any) -> bool:
    try:
        return _cells(json.loads(copy.read_bytes())) != _cells(notebook)
    except (OSError, ValueError, KeyError, TypeError):
        return True


def _create(path: Path, content: bytes) -> bool:
    """Write a new file whole. Return False, and touch nothing, if the name is taken."""
    if path.exists() or path.is_symlink():
        return False
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True


def copy_lessons(folder: Path) -> Copied:
    """Add each missing lesson, without its outputs and with its answers folded away."""
    lessons = sorted((INSTALLED / "notebooks").glob("*.ipynb"))
    if not lessons:
        raise FileNotFoundError(f"{INSTALLED} holds no lessons, so install the course again")
    (folder / "docs").mkdir(parents=True, exist_ok=True)
    for page in LINKED_PAGES:
        _create(folder / "docs" / page, (INSTALLED / "docs" / page).read_bytes())
    copied = Copied()
    for lesson in lessons:
        notebook, copy = _unspoiled(lesson), folder / lesson.name
        if _create(copy, json.dumps(notebook, indent=1).encode() + b"\n"):
            copied.new.append(lesson.name)
        elif _differs(copy, notebook):
            copied.different.append(lesson.name)
    return copied
