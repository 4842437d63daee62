"""Many learners' progress: which exercises the class failed, and with which mistakes."""

import csv
import io
import os
from collections import ChainMap, Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import fill
from typing import Any

from ..display.tables import Table
from ..writing import write_whole
from .attempts import Attempt
from .progress import BEST_FIRST, DEFAULT_FOLDER, Progress, notebooks_in, printable, read_progress
from .route import State
from .spreadsheet import as_text

MOST_SHOWN, MISTAKES_SHOWN = 15, 3


def learners_in(folders: Sequence[Path]) -> dict[str, Path]:
    """By name. A lone folder with no notebooks of its own stands for the folders inside it."""
    for folder in folders:
        if not folder.exists():
            raise ValueError(f"There is no folder {folder}. Check its name.")
    found = [folder for folder in folders if folder.is_dir()]  # `class/*` may name stray files too
    if len(found) == 1 and not notebooks_in(found[0]):
        found = [path for path in sorted(found[0].glob("[!.]*")) if path.is_dir()]
    if not any(map(notebooks_in, found)):
        raise ValueError(
            f"There are no notebooks of the lessons in {folders[0]}. Name a learner's folder."
        )
    paths = list(dict.fromkeys(Path(os.path.normpath(path.absolute())) for path in found))
    homes = [path.parent if path.name == DEFAULT_FOLDER else path for path in paths]
    unique = len({home.name for home in homes}) == len(homes)
    return {
        home.name if unique else str(path): path for home, path in zip(homes, paths, strict=True)
    }


def _commonest(attempts: list[Attempt]) -> dict[str, int]:
    return dict(Counter(name for each in attempts for name in each.mistakes).most_common())


@dataclass(frozen=True, repr=False)
class Classroom:
    learners: dict[str, Progress]
    empty: list[str]  # folders with no notebook, which are not counted

    @classmethod
    def of(cls, folders: dict[str, Path]) -> "Classroom":
        found = {name: notebooks_in(folder) for name, folder in folders.items()}
        learners = {name: read_progress(paths) for name, paths in found.items() if paths}
        return cls(learners, [name for name in found if name not in learners])

    def _attempts(self) -> dict[tuple[str, str], list[Attempt]]:
        """By lesson and exercise, in the order of the lessons."""
        attempts = defaultdict(list)
        for learner in self.learners.values():
            for lesson, found in learner.lessons.items():
                for each in found:
                    attempts[lesson, each.exercise].append(each)
        return dict(sorted(attempts.items(), key=lambda item: item[0][0]))

    def exercises(self) -> dict[str, dict[str, Any]]:
        return {
            exercise: {"lesson": lesson}
            | {state.name: sum(each.state == state for each in found) for state in BEST_FIRST}
            | {"mistakes": _commonest(found)}
            for (lesson, exercise), found in self._attempts().items()
        }

    def to_dict(self) -> dict[str, Any]:
        learners = {name: each.to_dict() for name, each in self.learners.items()}
        return {"learners": learners, "exercises": self.exercises(), "empty": self.empty}

    def __repr__(self) -> str:
        exercises, by_lesson = self.exercises(), defaultdict[str, Counter[str]](Counter)
        for found in exercises.values():
            by_lesson[found["lesson"]].update({state.name: found[state.name] for state in State})
        rows = [
            [Path(lesson).stem, *(f"{n[state.name] / n.total():.0%}" for state in BEST_FIRST)]
            for lesson, n in by_lesson.items()
        ]
        header = [f"Learners: {len(self.learners):,}", *(state.name for state in BEST_FIRST)]
        lines = [repr(Table(header, rows)), ""]
        failed = [name for name in exercises if exercises[name]["tried"]]
        failed.sort(key=lambda name: -exercises[name]["tried"])
        lines.append("Tried and not passed, most often first:" if failed else "Nobody is stuck.")
        attempts = self._attempts()
        for name in failed[:MOST_SHOWN]:
            found = exercises[name]
            examples = ChainMap(*(each.mistakes for each in attempts[found["lesson"], name]))
            lines.append(
                f"\n{name} (lesson {found['lesson'][:2]}): {found['tried']} of the "
                f"{found['tried'] + found['passed']} who tried it"
            )
            for mistake, times in list(found["mistakes"].items())[:MISTAKES_SHOWN]:
                text = printable(f"{mistake}: {examples[mistake]}"[:400])
                lines.append(
                    fill(text, 100, initial_indent=f"{times:>5}  ", subsequent_indent=" " * 7)
                )
        if failed[MOST_SHOWN:]:
            lines.append(f"\n--json and --csv list the other {len(failed) - MOST_SHOWN} too.")
        skipped = [
            f"{name}/{file}" for name, each in self.learners.items() for file in each.damaged
        ]
        warnings = [f"Not counted, as it cannot be read: {printable(name)}" for name in skipped]
        warnings += [
            f"Not counted, as it holds no notebook: {printable(name)}" for name in self.empty
        ]
        return "\n".join([*lines, *([""] if warnings else []), *warnings])

    def save(self, path: Path) -> None:
        """A row for each learner. It replaces only a table with the same columns."""
        exercises, text = list(self.exercises()), io.StringIO()
        header = [
            "learner",
            *(state.name for state in BEST_FIRST),
            "unreadable notebooks",
            *map(as_text, exercises),
        ]
        table = csv.writer(text)
        table.writerow(header)
        if path.exists() and not path.read_bytes().startswith(text.getvalue().encode("utf-8-sig")):
            raise ValueError(
                f"{path} holds something else, so it was left alone. Choose a new name."
            )
        for name, learner in self.learners.items():
            states = {exercise: state.name for state in State for exercise in learner.named(state)}
            totals = [*(len(learner.named(state)) for state in BEST_FIRST), len(learner.damaged)]
            table.writerow([as_text(name), *totals, *(states.get(each, "") for each in exercises)])
        write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))  # the mark is for Excel
