"""Copying the installed lessons into a learner's folder. Nothing in it is overwritten."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from os.path import lexists
from pathlib import Path

from ..writing import write_whole
from .links import for_folder
from .notebooks import ASKS, FORMAT, HANDED_OUT, Cell, Notebook, digest, parse

_PACKAGE = Path(__file__).parents[1]
COPIES = Path(__file__).with_name("copies")  # tools/build_notebooks.py makes them from the sources
# A wheel carries the linked pages inside the package. In a checkout they stand beside it.
INSTALLED = _PACKAGE if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent
LINKED_PAGES = ["glossary.md", "which-metric.md"]
SUBSET = "course-lessons.txt"
_SUBSET_HEADING = "# Only these lessons are copied here. Delete this file to get them all."


@cache
def installed() -> dict[str, Notebook]:
    """The lessons by file name, in order."""
    paths = sorted(COPIES.glob("[0-9]*.ipynb"))
    if not paths:
        raise FileNotFoundError(f"{COPIES} holds no lessons, so install the course again")
    return {path.name: parse(path.read_bytes()) for path in paths}


def choose(numbers: str) -> list[str]:
    """The file names of some lessons.

    >>> choose("0-1, 15")
    ['00_start_here.ipynb', '01_train_test_split.ipynb', '15_final_test.ipynb']
    """
    names, chosen = {int(name[:2]): name for name in installed()}, set[str]()
    for part in re.split(r"[,\s]+", numbers.strip()):
        span = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (-1, -1)
        if first > last or not {first, last} <= names.keys():
            raise ValueError(
                f"{part[:40]!r} is no lesson. Give numbers from 0 to {max(names)}, such as 0-5,15."
            )
        chosen.update(name for number, name in names.items() if first <= number <= last)
    return sorted(chosen)


def lessons_of(folder: Path) -> list[str]:
    """All the lessons, or else the teacher's choice and any others that are there already."""
    if not (folder / SUBSET).is_file():
        return list(installed())
    try:
        chosen = choose(re.sub("#.*", "", (folder / SUBSET).read_text("utf-8-sig")))
    except ValueError as error:
        raise ValueError(f"Mend or delete {folder / SUBSET}: {error}") from None
    return [name for name in installed() if name in chosen or (folder / name).exists()]


def _untaught(cell: Cell, lessons: Collection[str]) -> str:
    """What to say of a warm-up or a test that asks about other lessons than these."""
    questions = enumerate(cell["metadata"].get(ASKS, {}).get("questions", []), 1)
    found = {
        n: q["lesson"]
        for n, q in questions
        if "lesson" in q and f"{q['lesson']}.ipynb" not in lessons
    }
    absent = sorted({lesson[:2] for lesson in found.values()})
    return f"{_numbered('question', found)}, on {_numbered('lesson', absent)}" if found else ""


def _numbered(noun: str, numbers: Collection[object]) -> str:
    *first, last = map(str, numbers)
    return f"{noun}s {', '.join(first)} and {last}" if first else f"{noun} {last}"


def depending(lessons: Collection[str]) -> Iterator[str]:
    """What in these lessons rests on one that is left out."""
    for name in lessons:
        cells = installed()[name].cells
        text = " ".join(cell["source"] for cell in cells if ASKS not in cell["metadata"])
        named = set(re.findall(r"[Ll]esson\s(\d\d)", text)) - {each[:2] for each in lessons}
        if earlier := sorted(number for number in named if number < name[:2]):
            yield f"Lesson {name[:2]} refers to {_numbered('lesson', earlier)}, which you left out."
        for cell in cells:
            if untaught := _untaught(cell, lessons):
                kind = cell["metadata"][ASKS]["kind"]
                yield f"The {kind} of lesson {name[:2]} tells learners that they have not been taught {untaught}."


def _for_folder(cell: Cell, lessons: Collection[str]) -> Cell:
    source = for_folder(cell["source"], lessons)
    if untaught := _untaught(cell, lessons):
        lead, _, control = source.partition("\n\n<div")
        note = f"**Your course leaves some lessons out.** So you have not been taught {untaught}."
        source = f"{lead}\n\n{note}\n\n<div{control}"
    return cell | {"source": source}


def fresh_copy(name: str, beside: Collection[str]) -> Notebook:
    """A learner's copy of a lesson, linking only to the lessons in `beside`."""
    lesson = installed()[name]
    cells = [c if c["cell_type"] == "code" else _for_folder(c, beside) for c in lesson.cells]
    handed_out = {cell["id"]: digest(cell["source"]) for cell in cells}
    return Notebook(cells, lesson.metadata | {FORMAT: 3, HANDED_OUT: handed_out})


def page(name: str) -> bytes:
    return (INSTALLED / "docs" / name).read_bytes()


def page_digest_file(folder: Path, name: str) -> Path:
    """It holds the digest of the page as it was handed out, which tells an edit from an update."""
    return folder / "docs" / f".{name}.digest"


def copy_page(folder: Path, name: str) -> None:
    write_whole(folder / "docs" / name, page(name))
    write_whole(page_digest_file(folder, name), digest(page(name).decode()).encode())


def copy_lessons(folder: Path, only: str | None = None) -> list[str]:
    """Add each missing lesson, and give their names. `only` limits the folder from now on."""
    if only is not None:
        choose(only)
        write_whole(folder / SUBSET, f"{_SUBSET_HEADING}\n{only}\n".encode())
    names = lessons_of(folder)
    for name in LINKED_PAGES:
        if not lexists(folder / "docs" / name):
            copy_page(folder, name)
    missing = [name for name in names if not lexists(folder / name)]
    for name in missing:
        write_whole(folder / name, fresh_copy(name, names).as_bytes())
    return missing
