"""Estimate how long each lesson takes a beginner, from what it asks them to read and do."""

from collections import Counter
from pathlib import Path

import lessons
from course_utils.exercises.catalogue import EXERCISES, QUIZZES
from course_utils.exercises.functions import WriteFunction
from course_utils.exercises.tasks.task import Task

HOUR_LONG = [source for source in lessons.SOURCES if 1 <= int(source.name[:2]) <= 12]

# Minutes for each thing. These are assumptions about a slow, careful reader, and not measurements.
PACE = {
    "word": 1 / 120,
    "line of code": 1 / 4,
    "figure": 1,
    "explorer": 3,
    "guess": 1 / 2,
    "quiz question": 1,
    "short answer": 2,
    "function": 5,
    "task": 15,
}


def contents(source: Path, *, with_asides: bool = False) -> Counter[str]:
    """How many of each thing a lesson holds."""
    found: Counter[str] = Counter()
    cells = lessons.for_learner(source).cells
    for cell in cells if with_asides else lessons.without_asides(cells):
        if cell.cell_type == "markdown":
            found["word"] += sum(any(map(str.isalnum, word)) for word in cell.source.split())
            found["guess"] += "guess" in cell.metadata
        elif "exercise" in cell.metadata:
            kinds = {Task: "task", WriteFunction: "function"}
            found[kinds.get(type(EXERCISES[cell.id]), "short answer")] += 1
        elif cell.source.startswith("cu.quiz("):
            found["quiz question"] += len(QUIZZES[cell.source.split('"')[1]].questions)
        else:
            lines = [line.strip() for line in cell.source.splitlines()]
            found["line of code"] += sum(
                len(line) > 2 and not line.startswith(("import ", "from ")) for line in lines
            )
            found["figure"] += cell.source.count("cu.plot_")
            found["explorer"] += cell.source.count("_explorer(")
    return found


def minutes(things: Counter[str]) -> float:
    return sum(PACE[thing] * count for thing, count in things.items())


if __name__ == "__main__":
    for source in HOUR_LONG:
        core, whole = contents(source), contents(source, with_asides=True)
        print(f"{source.stem}: {minutes(core):.1f} minutes, or {minutes(whole):.1f} with asides")
        print("   ", ", ".join(f"{thing}: {count}" for thing, count in core.items() if count))
