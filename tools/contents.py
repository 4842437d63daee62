"""Where the lessons are, and the tables of contents that follow from them."""

from itertools import groupby
from pathlib import Path

from course_utils.lessons import LESSONS

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
SOURCES = NOTEBOOKS / "source"
NAMES = sorted(path.stem for path in SOURCES.glob("[0-9]*.py"))
README_HEADER = "| Lesson | Its question | What you move |\n|---|---|---|\n"


def link(name: str, folder: str = "") -> str:
    """The title is the source's second line, so it can be had without the blocks that link to it."""
    title = (SOURCES / f"{name}.py").read_text("utf-8").splitlines()[1].lstrip("# ")
    return f"[{title}]({folder}{name}.ipynb)"


def parts() -> list[tuple[str, list[str]]]:
    """The name of each part of the course, with its lessons. The first lesson is in none."""
    return [(part, list(names)) for part, names in groupby(NAMES, lambda name: LESSONS[name].part)]


def tables() -> str:
    """For lesson 00."""
    found = []
    for part, names in parts()[1:]:
        rows = [f"| {link(name)} | {LESSONS[name].question} |" for name in names]
        found.append(
            "\n".join([f"### {part}", "", "| Lesson | Its question |", "|:--|:--|", *rows])
        )
    return "\n\n".join(found)


def readme() -> str:
    """The README, with the rows of its table of lessons made afresh."""
    rows = []
    for part, names in parts():
        if part:
            rows.append(f"| **{part}** | | |")
        rows += [
            f"| {link(n, 'notebooks/')} | {LESSONS[n].question} | {LESSONS[n].slider} |"
            for n in names
        ]
    before, rest = (ROOT / "README.md").read_text("utf-8").split(README_HEADER)
    return before + README_HEADER + "\n".join(rows) + rest[rest.index("\n\n") :]


def require_both_files() -> None:
    for name in sorted({*NAMES} ^ {*LESSONS}):
        lacks = "course_utils/lessons" if name in NAMES else "notebooks/source"
        raise ValueError(f"a lesson is two files with the same name: write {lacks}/{name}.py too")


def numbered(numbers: list[int]) -> list[str]:
    """The lessons that a command names, or all if it names none."""
    names = {int(name[:2]): name for name in NAMES}
    if unknown := set(numbers) - set(names):
        raise ValueError(f"there is no lesson {min(unknown)}: choose from {list(names)}")
    return [names[number] for number in numbers or names]
