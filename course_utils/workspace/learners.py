"""Finding each learner's lessons, wherever they lie."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..lessons import LESSONS
from .attempts import verdicts
from .copying import SUBSET, installed
from .hand_ins import File, HandIn, Sorter, distinct_names, files_in
from .notebooks import Damaged, parse, step_id
from .progress import DEFAULT_FOLDER, Progress, read_progress, stage


@cache
def _lessons_by_step() -> dict[str, str]:
    return {step.id: lesson for lesson in installed() for step in stage(lesson).steps}


def lesson_of(file: File) -> str | None:
    """By its name, or else by its first exercise or question that the course knows."""
    if file.name in installed():
        return file.name
    if not (file.path and file.seems_a_notebook):
        return None
    try:
        cells = parse(file.path.read_bytes()).cells
    except (Damaged, OSError):
        return None
    steps = (step_id(cell) or cell["metadata"].get("exercise", "") for cell in cells)
    return next(filter(None, map(_lessons_by_step().get, steps)), None)


def _holds_practice(file: File) -> bool:
    """A damaged notebook may have held some, so it is read, and named."""
    if not (file.path and file.seems_a_notebook):
        return False
    try:
        return bool(lesson_of(file)) or any(
            any(verdicts(c)) for c in parse(file.path.read_bytes()).cells
        )
    except (Damaged, OSError):
        return True


SORTER = Sorter(lesson_of, [*LESSONS, DEFAULT_FOLDER])


@dataclass(frozen=True)
class Learners:
    """`is_one` says that the folder was one learner's own, and not a class's."""

    by_name: dict[str, Progress] = field(default_factory=dict)
    empty: list[str] = field(default_factory=list)  # who has no lesson, and is not counted
    warnings: list[str] = field(default_factory=list)
    is_one: bool = False

    def add(self, name: str, files: list[File]) -> None:
        closed = ["/".join(file.parts) for file in files if file.path is None]
        self.warnings.extend(f"Not counted, as it cannot be read: {each}" for each in closed)
        if not (lessons := [file for file in files if _holds_practice(file)]):
            has_others = any(file.seems_a_notebook for file in files)
            holds = "no lesson (to mark homework, use `mark`)" if has_others else "no notebook"
            self.empty.append(name)
            self.warnings.extend([] if closed else [f"Not counted, as it holds {holds}: {name}"])
            return
        self.by_name[name] = found = read_progress([file.path for file in lessons if file.path])
        self.warnings.extend(
            f"Not counted, as it cannot be read: {name}/{each}" for each in found.damaged
        )
        if copies := SORTER.repeated(lessons):
            names = ", ".join(file.name for file in copies[:4])
            self.warnings.append(
                f"{name} has several copies of a lesson, and the best counts: {names}"
            )


def _is_one_learner(folder: Path, files: list[File]) -> bool:
    if (folder / SUBSET).exists() or (folder / "docs" / "glossary.md").exists():
        return True  # `start` made it
    if SORTER.folders(files) or SORTER.have_several_owners(files):
        return False
    if any(each.id for each in SORTER.sort(files)[0]):
        return False
    copies = SORTER.repeated([file for file in files if len(file.parts) == 1])
    if copies and folder.name != DEFAULT_FOLDER:
        raise ValueError(
            f"{copies[0].name} is not the only copy of its lesson in {folder}. If the copies are "
            "different learners', put each learner's in a folder, or begin each file's name with "
            "theirs. If they are one learner's, keep only the latest."
        )
    return True


def _name_of(folder: Path) -> str:
    path = Path(os.path.normpath(folder.absolute()))
    return path.parent.name if path.name == DEFAULT_FOLDER else path.name.removesuffix(".zip")


def learners_in(places: Sequence[Path], scratch: Path) -> Learners:
    """Several folders are a learner each. One folder or ZIP may be a learner's, or a whole class's."""
    strays: list[File] = []
    if len(places) > 1:  # `class/*` may name stray files too
        own = [p for p in dict.fromkeys(places) if not p.is_file() or p.suffix == ".zip"]
        are_unique = len(set(map(_name_of, own))) == len(own)
        hand_ins = [
            HandIn(_name_of(p) if are_unique else str(p), "", files_in(p, scratch)) for p in own
        ]
        strays, found = [File((p.name,), p) for p in places if p not in own], Learners()
    elif _is_one_learner(places[0], files := files_in(places[0], scratch)):
        hand_ins, found = [HandIn(_name_of(places[0]), "", files)], Learners(is_one=True)
    else:
        (hand_ins, strays), found = SORTER.sort(files), Learners()
    for name, each in zip(distinct_names(hand_ins), hand_ins, strict=True):
        found.add(name, each.files)
    found.warnings.extend(
        f"Not counted, as it is in no learner's folder: {file.name}"
        for file in strays
        if file.seems_a_notebook
    )
    if not found.by_name:
        raise ValueError(
            f"There are no notebooks of the lessons in {places[0]}. Name a learner's folder, or a "
            "class's. To mark homework, use `python start.py mark`."
        )
    return found
