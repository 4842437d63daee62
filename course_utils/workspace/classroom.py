"""Many learners' progress: which exercises the class failed, and which answers it chose."""

import csv
import io
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from textwrap import fill
from typing import Any

from ..display.tables import Table
from ..lessons import EXAM
from ..metrics.inputs import printable
from ..writing import write_whole
from . import class_page
from .attempts import Attempt
from .class_page import Share, Tally
from .copying import installed
from .notebooks import ASKS
from .progress import BEST_FIRST, Progress, stage
from .route import State, is_begun, is_done
from .spreadsheet import as_text

MOST_SHOWN, MISTAKES_SHOWN, QUESTIONS_SHOWN = 15, 3, 8


def _commonest(attempts: list[Attempt]) -> dict[str, int]:
    return dict(Counter(name for each in attempts for name in each.mistakes).most_common())


def _counted(times: int, text: str) -> str:
    return fill(printable(text), 100, initial_indent=f"{times:>5}  ", subsequent_indent=" " * 7)


@dataclass(frozen=True, repr=False)
class Classroom:
    learners: dict[str, Progress]
    empty: list[str]  # who has no lesson, and is not counted
    warnings: list[str]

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

    def questions(self) -> dict[str, dict[str, Any]]:
        """Each guess and question that someone answered, with how many chose each option."""
        found = {}
        for lesson, notebook in installed().items():
            for cell in (cell for cell in notebook.cells if ASKS in cell["metadata"]):
                asks, lead = cell["metadata"][ASKS], cell["source"].partition("\n\n<div")[0]
                for question in asks["questions"]:
                    picks = Counter(
                        each.chosen.get(question["key"]) for each in self.learners.values()
                    )
                    chosen = {
                        option["text"]: picks[option["text"]] for option in question["options"]
                    }
                    if any(chosen.values()):
                        found[question["key"]] = {
                            "lesson": lesson,
                            "kind": asks["kind"],
                            "text": question.get("text")
                            or " ".join(re.sub(r"^\*\*\w+\.\*\*|\*", "", lead).split()),
                            "right": next(o["text"] for o in question["options"] if o["right"]),
                            "chosen": chosen,
                        }
        return found

    def to_dict(self) -> dict[str, Any]:
        return {
            "learners": {name: each.to_dict() for name, each in self.learners.items()},
            "exercises": self.exercises(),
            "questions": self.questions(),
            "empty": self.empty,
            "warnings": self.warnings,
        }

    def _stuck(self) -> list[tuple[str, dict[str, Any]]]:
        """The test is left out, since it has a score and no pass."""
        failed = [
            (n, each) for n, each in self.exercises().items() if each["tried"] and n != EXAM.id
        ]
        return sorted(failed, key=lambda item: -item[1]["tried"])

    def _wordings(self, lesson: str, exercise: str, mistake: str) -> list[str]:
        found = (
            each for learner in self.learners.values() for each in learner.lessons.get(lesson, [])
        )
        said = Counter(
            e.mistakes[mistake] for e in found if e.exercise == exercise and mistake in e.mistakes
        )
        return [words for words, _ in said.most_common()]

    def _missed(self, *kinds: str) -> list[Tally]:
        """Most often missed first."""
        found = []
        for each in (each for each in self.questions().values() if each["kind"] in kinds):
            total, right = sum(each["chosen"].values()), each["right"]
            shares = [
                Share(f"{text} (right)", n, "right") if text == right else Share(text, n)
                for text, n in each["chosen"].items()
            ]
            if wrong := total - each["chosen"][right]:
                lead = f"Lesson {each['lesson'][:2]}, {each['kind']}: {wrong} of {total} chose another answer."
                found.append((wrong, Tally(each["text"], lead, total, shares)))
        return [tally for _, tally in sorted(found, key=lambda item: -item[0])]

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
        failed = self._stuck()
        lines.append("Tried and not passed, most often first:" if failed else "Nobody is stuck.")
        for name, found in failed[:MOST_SHOWN]:
            lines.append(
                f"\n{printable(name)} (lesson {found['lesson'][:2]}): {found['tried']} of the "
                f"{found['tried'] + found['passed']} who tried it"
            )
            for mistake, times in list(found["mistakes"].items())[:MISTAKES_SHOWN]:
                words = self._wordings(found["lesson"], name, mistake)[0]
                lines.append(_counted(times, f"{mistake}: {words}"[:400]))
        if failed[MOST_SHOWN:]:
            lines.append(f"\n--json and --csv list the other {len(failed) - MOST_SHOWN} too.")
        if missed := self._missed("quiz", "warm-up", "test", "guess")[:QUESTIONS_SHOWN]:
            lines.append("\nQuestions and guesses, most often missed first:")
        for tally in missed:
            lines.append(f"\n{tally.lead}\n{fill(tally.heading, 100)}")
            lines += [_counted(share.count, share.label) for share in tally.shares]
        return "\n".join([*lines, *([""] if self.warnings else []), *map(printable, self.warnings)])

    def save_page(self, path: Path) -> None:
        """With no learner's name on it."""
        size, reached, stuck = len(self.learners), [], []
        for lesson in map(stage, installed()):
            states = [each.states for each in self.learners.values()]
            if any(is_begun(lesson, each) for each in states):
                reached.append(
                    Share(lesson.title, sum(is_done(lesson, each) for each in states), "right")
                )
        for name, found in self._stuck()[:MOST_SHOWN]:
            lesson, total = stage(found["lesson"]), found["tried"] + found["passed"]
            title = next((step.title for step in lesson.steps if step.id == name), "")
            shares = [Share("Passed", found["passed"], "right")] + [
                class_page.mistake(
                    mistake, times, self._wordings(lesson.name, name, mistake), self.learners
                )
                for mistake, times in list(found["mistakes"].items())[:MISTAKES_SHOWN]
            ]
            lead = f"Lesson {lesson.title}. {found['tried']} of the {total} who tried it have not passed yet."
            stuck.append(Tally(f"{title}: `{name}`" if title else f"`{name}`", lead, total, shares))
        finished = Tally("", "How many have passed every exercise of each lesson.", size, reached)
        sections = {
            "How far we are": [finished] if reached else [],
            "Exercises to look at again": stuck,
            "Questions to look at again": self._missed("quiz", "warm-up", "test")[:MOST_SHOWN],
            "What surprised us": self._missed("guess")[:MOST_SHOWN],
        }
        class_page.save(
            path, "Where the class is", f"From the saved work of {size:,} learners.", sections
        )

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
