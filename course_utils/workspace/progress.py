"""One learner's progress, read from the saved notebooks. There is no other store."""

from dataclasses import dataclass, replace
from functools import cache
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from ..display.tables import NO_MATHS
from ..lessons import EXAM, EXERCISES, LESSONS
from ..metrics.inputs import printable
from . import choices, route
from .attempts import Attempt, attempts, verdicts
from .choices import Sitting
from .copying import SUBSET, installed, lessons_of
from .migration import read_copy
from .notebooks import STEP, Cell, Damaged, digest, step_id
from .route import Stage, State, Step

DEFAULT_FOLDER = "my_lessons"
BEST_FIRST = sorted(State, reverse=True)
_SAVE_FIRST = "This is read from your saved notebooks, so save first."
_FINISHED = "You have finished the course."


def stage(lesson: str) -> Stage:
    """A lesson of the installed course, by its file's name."""
    cells = installed()[lesson].cells
    title = cells[0]["source"].partition("\n")[0].lstrip("# ")
    steps = [Step(**cell["metadata"][STEP]) for cell in cells if STEP in cell["metadata"]]
    return Stage(lesson, title, LESSONS[Path(lesson).stem].is_optional, steps)


@cache
def _starters() -> frozenset[str]:
    cells = (cell for lesson in installed().values() for cell in lesson.cells)
    return frozenset(digest(cell["source"]) for cell in cells if "exercise" in cell["metadata"])


def described(lesson: Stage, step: Step | None) -> str:
    """As in: the guess in "The rival", in lesson 04. The spam imbalance example."""
    if step is None or step.kind == "test":
        return f"lesson {lesson.title}"
    section = f' in "{step.title}"' if step.kind in ("exercise", "task", "guess") else ""
    return f"the {step.kind}{section if step.title else ''}, in lesson {lesson.title}"


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: dict[str, list[Attempt]]  # by file name
    states: dict[str, State]  # of each step, by its id
    sittings: list[Sitting]
    last: str | None  # the lesson that was last worked in
    damaged: list[str]
    chosen: dict[str, str]  # by each question's key, the text of the option

    @property
    def stages(self) -> list[Stage]:
        return [*map(stage, self.lessons)]

    def named(self, state: State, lesson: str | None = None) -> list[str]:
        chosen = [self.lessons[lesson]] if lesson else self.lessons.values()
        return [each.exercise for found in chosen for each in found if each.state == state]

    @property
    def resume(self) -> tuple[Stage, Step | None] | None:
        return route.following(self.stages, self.states, self.last)

    def _next_exercise(self) -> dict[str, str] | None:
        stages = [replace(s, steps=[step for step in s.steps if step.counts]) for s in self.stages]
        if not (found := route.following(stages, self.states, self.last)):
            return None
        return {"lesson": found[0].name, "exercise": (found[1] or found[0].steps[0]).id}

    @property
    def scores(self) -> dict[str, int | None]:
        """The first from before the course, and the last from after it."""
        marks = [(each.before, len(EXAM.questions) - len(each.missed)) for each in self.sittings]
        return {
            "before": next((mark for before, mark in marks if before), None),
            "after": next((mark for before, mark in reversed(marks) if not before), None),
        }

    def to_dict(self) -> dict[str, Any]:
        resume = None
        if found := self.resume:
            lesson, step = found
            resume = {"lesson": lesson.name, "cell": step and step.id, "title": described(*found)}
        return {state.name: self.named(state) for state in BEST_FIRST} | {
            "next": self._next_exercise(),
            "resume": resume,
            "finished": route.is_finished(self.stages, self.states),
            "scores": self.scores,
            "damaged": self.damaged,
        }

    def _count(self, *stages: Stage) -> str:
        steps = [step for each in stages for step in each.steps if step.counts]
        done = sum(self.states.get(step.id) == State.passed for step in steps)
        return f"{done} of {len(steps)}"

    def _headline(self) -> str:
        required = [each for each in self.stages if not each.optional] or self.stages
        if not route.is_finished(required, self.states) or required[0].optional:
            return f"You have done {self._count(*required)} exercises."
        is_whole = len(self.lessons) == len(installed())
        return _FINISHED if is_whole else "You have finished the lessons in this folder."

    def _notes(self) -> list[str]:
        marks = [
            f"{mark} of {len(EXAM.questions)} {when} the course"
            for when, mark in self.scores.items()
            if mark is not None
        ]
        notes = [f"The final test: {', and '.join(marks)}."] if marks else []
        return notes + [f"Not counted, as it cannot be read: {printable(n)}" for n in self.damaged]

    def _lists(self, lesson: Stage) -> list[tuple[str, str]]:
        """The test is left out, since it has a score and no pass."""
        asides = {step.id for step in lesson.steps if step.aside}
        found = []
        for state in BEST_FIRST:
            names = [name for name in self.named(state, lesson.name) if name != EXAM.id]
            names = [f"{name} (an aside)" if name in asides else name for name in names]
            found += [(state.name, printable(", ".join(names)))] if names else []
        return found

    def __repr__(self) -> str:
        lines = []
        for lesson in self.stages:
            optional = "  optional" if lesson.optional else ""
            lines.append(f"{lesson.title:<44}{self._count(lesson):>8}{optional}")
            if any(each.state for each in self.lessons[lesson.name]):
                lines += [f"    {state}: {names}" for state, names in self._lists(lesson)]
        following = [f"Next: {described(*found)}."] if (found := self.resume) else []
        return "\n".join([*lines, "", *self._notes(), self._headline(), *following, _SAVE_FIRST])

    def _row(self, lesson: Stage) -> str:
        marks = "".join("○◐●"[self.states.get(step.id, 0)] for step in lesson.steps if step.counts)
        lists = "".join(
            f"<div><b>{state}:</b> {escape(names)}</div>" for state, names in self._lists(lesson)
        )
        return (
            '<details><summary style="cursor:pointer;padding:0.15em 0">'
            f'{escape(lesson.title)} <span aria-hidden="true">{marks}</span> '
            f'<span style="white-space:nowrap">{self._count(lesson)}</span>'
            f"{', optional' if lesson.optional else ''}</summary>"
            f'<div style="margin:0.2em 0 0.6em 1.2em">{lists}</div></details>'
        )

    def _repr_html_(self) -> str:
        """The lessons are folded, or running the cell would scroll its first line out of view."""
        following = ""
        if found := self.resume:
            address = found[0].name + (f"#cell-id={found[1].id}" if found[1] else "")
            following = f' Next: <a href="{address}">{escape(described(*found))}</a>.'
        return (
            f"<div {NO_MATHS}><p><b>{self._headline()}</b>{following}</p>"
            f"{''.join(f'<p>{escape(note)}</p>' for note in self._notes())}"
            '<details><summary style="cursor:pointer">Lesson by lesson</summary>'
            f'<div style="margin:0.4em 1.2em">{"".join(map(self._row, self.stages))}'
            "<p>● passed, ◐ tried, ○ untried. Click a lesson for the names.</p></div></details>"
            f"<p>{_SAVE_FIRST}</p></div>"
        )


def notebooks_in(folder: Path) -> list[Path]:
    """A learner's notebooks, under any name."""
    places = [folder / DEFAULT_FOLDER, folder]
    return [
        path for place in places for path in sorted(place.glob("[!.]*.ipynb")) if path.is_file()
    ]


def _sittings(cells: list[Cell]) -> list[Sitting]:
    """Those that were clicked, or else any that `cu.check` marked."""
    records = [record for cell in cells for record, _ in verdicts(cell)]
    return [each for cell in cells for each in choices.sittings(cell)] or [
        Sitting(record.missed)
        for record in records
        if record.exercise == EXAM.id and (record.missed or record.status == "right")
    ]


def _is_worked(cell: Cell, starters: frozenset[str]) -> bool:
    is_edited = cell["source"].strip() and digest(cell["source"]) not in starters
    return bool(
        is_edited or cell.get("execution_count") or cell.get("outputs") or choices.chosen(cell)
    )


def read_progress(paths: list[Path]) -> Progress:
    """Where several cells check one exercise, the best counts. A pass outlives its exercise."""
    names, damaged = [*installed()], []
    if folder := next((p.parent for p in paths if (p.parent / SUBSET).exists()), None):
        try:
            names = lessons_of(folder)
        except (ValueError, OSError):  # which must not stop a whole class's progress
            damaged.append(SUBSET)
    listed = {name: [s.id for s in stage(name).steps if s.id in EXERCISES] for name in names}
    best: dict[str, Attempt] = {}
    cells, worked = [], {}
    for path in paths:
        try:
            notebook, saved = read_copy(path.name, path.read_bytes()), path.stat().st_mtime_ns
        except (Damaged, OSError):
            damaged.append(path.name)
            continue
        starters = _starters().union(notebook.handed_out.values())
        made = [each for cell in notebook.cells for each in attempts(cell, starters)]
        cells += notebook.cells
        for each in made:
            best[each.exercise] = max(each, best.get(each.exercise, each), key=lambda a: a.state)
        if path.name in listed:
            passed = dict.fromkeys(each.exercise for each in made if each.state == State.passed)
            listed[path.name] += [name for name in passed if name not in EXERCISES]
            if any(_is_worked(cell, starters) for cell in notebook.cells):
                worked[path.name] = saved
    sittings = _sittings(cells)
    states = {name: each.state for name, each in best.items() if name != EXAM.id}
    if any(not each.before for each in sittings):
        states[EXAM.id] = State.passed
    for cell in cells:
        if name := step_id(cell):
            states[name] = max(choices.state(cell), states.get(name, State.untried))
    lessons = {
        name: [best.get(exercise, Attempt(exercise, State.untried)) for exercise in exercises]
        for name, exercises in listed.items()
    }
    last = max(worked, key=worked.__getitem__, default=None)
    picks = (pick for cell in cells for pick in choices.chosen(cell).items())
    chosen = {key: text for key, text in picks if isinstance(text, str)}
    return Progress(lessons, states, sittings, last, damaged, chosen)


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
