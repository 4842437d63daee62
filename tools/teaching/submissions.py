"""Which notebook of a hand-in is which homework, or why none can be marked."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_utils.homework.dealing import plain_name
from course_utils.workspace.hand_ins import (
    MOST_BYTES,
    File,
    HandIn,
    Sorter,
    distinct_names,
    files_in,
)
from course_utils.workspace.learners import lesson_of
from course_utils.workspace.notebooks import Cell, Damaged, parse
from course_utils.workspace.progress import DEFAULT_FOLDER, read_progress
from course_utils.workspace.route import State

from .gradebook import Assignment
from .names import is_called


@dataclass(frozen=True)
class Submission:
    """With a `fault`, it is set aside."""

    name: str
    id: str
    assignment: Assignment | None
    cells: Sequence[Cell] = ()
    fault: str = ""
    is_alone: bool = True  # or it came with another homework

    @property
    def learner(self) -> str:
        return _typed_name(self.cells)

    @property
    def work(self) -> str:
        return digest_of([(cell["cell_type"], cell["source"]) for cell in self.cells])


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _typed_name(cells: Sequence[Cell]) -> str:
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    return plain_name("".join(re.findall(r"""(?m)^learner\s*=\s*["'](.*)["']""", code)[-1:]))


def _lines(cells: Sequence[Cell]) -> set[str]:
    return {
        line.strip() for cell in cells for line in cell["source"].splitlines() if len(line) > 30
    }


def _seeds(cells: Sequence[Cell]) -> set[str]:
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    return set(re.findall(r"""\bdeal\(\s*learner\b(?:[^)]*?seed\s*=\s*(\d+))?""", code))


def _listed(files: Sequence[File]) -> str:
    return ", ".join("/".join(file.parts[1:]) or file.name for file in files[:5]) + (
        " and more" if files[5:] else ""
    )


def _fault(assignment: Assignment, cells: list[Cell], worked: list[File], files: list[File]) -> str:
    if not worked:
        return f"{_listed(files)} is as it was handed out. It may not have been saved."
    if len(worked) > 1:
        return f"There are different copies: {_listed(worked)}. Keep one, or give each learner a folder."
    if _seeds(cells) and not _seeds(cells) & _seeds(assignment.handout.cells):
        return "It was made from another class's homework, or another year's."
    return ""


class Finder:
    """A notebook is known by what it says, as its name and its metadata may have been changed."""

    def __init__(self, assignments: Sequence[Assignment]) -> None:
        self.assignments = {each.name: each for each in assignments}
        lines = {each.name: _lines(each.handout.cells) for each in assignments}
        times = Counter(line for own in lines.values() for line in own)
        self._telling = {name: {x for x in own if times[x] == 1} for name, own in lines.items()}
        self._read: dict[Path, list[Cell] | None] = {}

    def cells(self, file: File) -> list[Cell] | None:
        """None for a damaged notebook, and none for any other file."""
        if not (file.path and file.seems_a_notebook):
            return []
        if file.path not in self._read:
            try:
                cells = parse(file.path.read_bytes()).cells
                self._read[file.path] = [cell | {"outputs": []} for cell in cells]
            except (Damaged, OSError):
                self._read[file.path] = None
        return self._read[file.path]

    def homework_of(self, file: File) -> str | None:
        cells = self.cells(file) or []
        lines, code = _lines(cells), " ".join(cell["source"] for cell in cells)
        if named := [
            n
            for n in self.assignments
            if re.search(rf"deal\(\s*learner,\s*\W{re.escape(n)}\W", code)
        ]:
            return named[0]
        shared = {name: len(own & lines) for name, own in self._telling.items()}
        best = max(shared, key=shared.__getitem__)
        return best if shared[best] >= min(10, max(1, len(self._telling[best]) / 3)) else None

    def _kind(self, file: File) -> str | None:
        return "damaged" if self.cells(file) is None else self.homework_of(file) or lesson_of(file)

    def find(self, place: Path, scratch: Path) -> tuple[list[Submission], list[File]]:
        """And the files that are nobody's."""
        sorter = Sorter(self._kind, [*self.assignments, DEFAULT_FOLDER])
        hand_ins, strays = sorter.sort(files_in(place, scratch))
        named = zip(distinct_names(hand_ins), hand_ins, strict=True)
        return [each for name, hand_in in named for each in self._of(name, hand_in)], strays

    def _of(self, name: str, hand_in: HandIn) -> Iterator[Submission]:
        by_homework = defaultdict(list)
        for file in hand_in.files:
            if homework := self.homework_of(file):
                by_homework[homework].append(file)
        for homework, files in by_homework.items():
            assignment = self.assignments[homework]
            given = {cell.source.strip() for cell in assignment.handout.cells} | {""}
            versions = {
                tuple(
                    text
                    for cell in self.cells(file) or []
                    if (text := cell["source"].strip()) not in given
                ): file
                for file in files
            }
            worked = [file for work, file in versions.items() if work]
            typed = [_typed_name(self.cells(file) or []) for file in worked]
            if (
                len(set(typed)) == len(typed) > 1
                and all(typed)
                and not hand_in.id
                and not any(is_called(name, t) for t in typed)
            ):
                shares = {f"{name} ({t})": [file] for t, file in zip(typed, worked, strict=True)}
            else:  # it is one learner's folder, and not a group's
                shares = {name: worked}
            for owner, own in shares.items():
                cells = self.cells(own[0]) or [] if own else []
                fault = _fault(assignment, cells, own, files)
                yield Submission(owner, hand_in.id, assignment, cells, fault, len(by_homework) == 1)
        if not by_homework:
            yield Submission(name, hand_in.id, None, fault=self._lack(hand_in.files))

    def _lack(self, files: list[File]) -> str:
        if closed := [file for file in files if file.path is None]:
            return f"Cannot open {_listed(closed)}. It is damaged, locked, or over {MOST_BYTES // 2**20} MB."
        if damaged := [file for file in files if self.cells(file) is None]:
            return f"{_listed(damaged)} is not a whole notebook. Ask for it again."
        if lessons := [file.path for file in files if file.path and lesson_of(file)]:
            passed = len(read_progress(lessons).named(State.passed))
            return f"It holds lessons and no homework. Exercises passed: {passed}. `progress` reads these."
        named = [file for file in files if file.name]
        return (
            f"There is no homework in {_listed(named)}."
            if named
            else "The folder holds nothing but hidden files, if any."
        )
