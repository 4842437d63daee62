"""One learner's progress, read from the saved notebooks. There is no other store."""

from dataclasses import dataclass
from functools import cache
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from ..checking.exams import Exam
from ..display.tables import NO_MATHS
from ..lessons import EXERCISES
from .attempts import Attempt, State, attempts
from .copying import installed, lessons_of
from .migration import read_copy
from .notebooks import Damaged, digest

DEFAULT_FOLDER = "my_lessons"
BEST_FIRST = sorted(State, reverse=True)
_SAVE_FIRST = "This is read from your saved notebooks, so save first."


def _exercises(lesson: str) -> list[str]:
    cells = installed()[lesson].cells
    return [cell["metadata"]["exercise"] for cell in cells if "exercise" in cell["metadata"]]


@cache
def _starters() -> frozenset[str]:
    cells = (cell for lesson in installed().values() for cell in lesson.cells)
    return frozenset(digest(cell["source"]) for cell in cells if "exercise" in cell["metadata"])


def title(lesson: str) -> str:
    return str(installed()[lesson].cells[0]["source"].partition("\n")[0].lstrip("# "))


def printable(text: str) -> str:
    """Someone else's text, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: dict[str, list[Attempt]]  # by file name
    last: str | None  # the lesson that was last worked in
    damaged: list[str]

    def named(self, state: State, lesson: str | None = None) -> list[str]:
        chosen = [self.lessons[lesson]] if lesson else self.lessons.values()
        return [each.exercise for found in chosen for each in found if each.state == state]

    @property
    def next(self) -> tuple[str, str] | None:
        """The first exercise still to pass, from the last lesson worked in, and then from the top."""
        names = list(self.lessons)
        exams = {name for name in EXERCISES if isinstance(EXERCISES[name], Exam)}
        start = names.index(self.last) if self.last else 0
        if any(each.exercise in exams for each in self.lessons[names[start]]):
            start = 0  # the final test may also be taken before the course
        waiting = [
            (name, each.exercise)
            for name in names[start:] + names[:start]
            for each in self.lessons[name]
            if each.state != State.passed
        ]
        return min(waiting, key=lambda pair: pair[1] in exams, default=None)

    def to_dict(self) -> dict[str, Any]:
        following = self.next and {"lesson": self.next[0], "exercise": self.next[1]}
        states = {state.name: self.named(state) for state in BEST_FIRST}
        return states | {"next": following, "damaged": self.damaged}

    def _count(self, lesson: str | None = None) -> str:
        total = sum(len(self.named(state, lesson)) for state in State)
        return f"{len(self.named(State.passed, lesson))} of {total}"

    def _lists(self, lesson: str) -> list[tuple[str, str]]:
        found = [
            (state.name, printable(", ".join(self.named(state, lesson)))) for state in BEST_FIRST
        ]
        return [(state, names) for state, names in found if names]

    def _warnings(self) -> list[str]:
        return [f"Not counted, as it cannot be read: {printable(name)}" for name in self.damaged]

    def __repr__(self) -> str:
        lines = []
        for lesson in self.lessons:
            lines.append(f"{title(lesson):<44}{self._count(lesson):>8}")
            if self.named(State.passed, lesson) or self.named(State.tried, lesson):
                lines += [f"    {state}: {names}" for state, names in self._lists(lesson)]
        following = f"Next: {self.next[1]}, in {self.next[0]}." if self.next else "None is left."
        ending = [f"You have passed {self._count()} exercises. {following}", _SAVE_FIRST]
        return "\n".join([*lines, "", *self._warnings(), *ending])

    def _repr_html_(self) -> str:
        rows = []
        for lesson, found in self.lessons.items():
            marks = "".join("○◐●"[each.state] for each in found)
            lists = "".join(
                f"<div><b>{state}:</b> {escape(names)}</div>"
                for state, names in self._lists(lesson)
            )
            rows.append(
                '<details><summary style="cursor:pointer;padding:0.15em 0">'
                f'{escape(title(lesson))} <span aria-hidden="true">{marks}</span> '
                f'<span style="white-space:nowrap">{self._count(lesson)}</span></summary>'
                f'<div style="margin:0.2em 0 0.6em 1.2em">{lists}</div></details>'
            )
        following = "None is left."
        if self.next:
            lesson, exercise = self.next
            following = (
                f'Next: <code>{exercise}</code>, in <a href="{lesson}">{escape(title(lesson))}</a>.'
            )
        notes = [
            *self._warnings(),
            f"● passed, ◐ tried, ○ untried. Click a lesson for the names. {_SAVE_FIRST}",
        ]
        return (
            f"<div {NO_MATHS}><p><b>You have passed {self._count()} exercises.</b> {following}</p>"
            f"{''.join(rows)}{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"
        )


def notebooks_in(folder: Path) -> list[Path]:
    """A learner's notebooks, under any name. nbgrader keeps each lesson in a folder of its own."""
    places = [folder, *(folder / Path(name).stem for name in installed())]
    found = [path for place in places for path in sorted(place.glob("[!.]*.ipynb"))]
    if not found and (folder / DEFAULT_FOLDER).is_dir():
        return notebooks_in(folder / DEFAULT_FOLDER)
    return [path for path in found if path.is_file()]


def read_progress(paths: list[Path]) -> Progress:
    """Where several cells check one exercise, the best counts. A pass outlives its exercise."""
    names = lessons_of(paths[0].parent) if paths else list(installed())
    listed = {name: _exercises(name) for name in names}
    best: dict[str, Attempt] = {}
    worked, damaged = {}, []
    for path in paths:
        try:
            notebook, saved = read_copy(path.name, path.read_bytes()), path.stat().st_mtime_ns
        except (Damaged, OSError):
            damaged.append(path.name)
            continue
        starters = _starters().union(notebook.handed_out.values())
        made = [each for cell in notebook.cells for each in attempts(cell, starters)]
        for each in made:
            best[each.exercise] = max(each, best.get(each.exercise, each), key=lambda a: a.state)
        if path.name in listed:
            passed = dict.fromkeys(each.exercise for each in made if each.state == State.passed)
            listed[path.name] += [name for name in passed if name not in EXERCISES]
            if any(
                cell.get("execution_count") or digest(cell["source"]) not in starters
                for cell in notebook.cells
                if cell["source"].strip()
            ):
                worked[path.name] = saved
    lessons = {
        name: [best.get(exercise, Attempt(exercise, State.untried)) for exercise in exercises]
        for name, exercises in listed.items()
    }
    return Progress(lessons, max(worked, key=worked.__getitem__, default=None), damaged)


def progress(folder: str | PathLike[str] = ".") -> Progress:
    """Each lesson's exercises as passed, tried or untried, and what comes next. Save first.

    >>> from course_utils.workspace.copying import COPIES
    >>> progress(COPIES).to_dict()["untried"][0]
    'count_at_least'
    """
    place = Path(folder).expanduser()
    if not (paths := notebooks_in(place)):
        raise ValueError(
            f"There are no notebooks in {place.resolve()}. Name the folder that holds yours."
        )
    return read_progress(paths)
