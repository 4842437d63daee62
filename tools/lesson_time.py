"""Estimate how long each lesson takes a beginner, from what it asks them to read and do."""

from collections import Counter
from collections.abc import Sequence

import blocks
import contents
import forms
from course_utils.checking.builds import Build
from course_utils.checking.functions import Written
from course_utils.checking.tasks import Task
from course_utils.lessons import LESSONS

HOUR_LONG = [name for name in contents.NAMES if LESSONS[name].quiz]  # a project has none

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
    "your turn": 15,
}


def things_in(lesson: Sequence[blocks.Block]) -> Counter[str]:
    """How many of each thing these blocks hold."""
    found: Counter[str] = Counter()
    for block in lesson:
        if isinstance(block, blocks.Illustration):
            found["figure"] += 1
            continue
        texts = [cell.source for cell in forms.told(block) if cell.cell_type == "markdown"]
        for text in [block.text] if isinstance(block, blocks.Quiz) else texts:
            found["word"] += sum(any(map(str.isalnum, word)) for word in text.split())
        match block:
            case blocks.Guess():
                found += things_in(block.code) + Counter(["guess"])
            case blocks.Exercise(exercise=Task() | Build(is_long=True)):
                found["your turn"] = 1  # also where its steps are separate functions
            case blocks.Exercise():
                found["function" if isinstance(block.exercise, Written) else "short answer"] += 1
            case blocks.Quiz():
                found["quiz question"] += len(block.asks.questions)
            case blocks.Code():
                lines = [line.strip() for line in block.text.splitlines()]
                found["line of code"] += sum(
                    len(line) > 2 and not line.startswith(("import ", "from ")) for line in lines
                )
                found += Counter(figure=block.figures, explorer=block.explorers)
    return found


def minutes(things: Counter[str]) -> float:
    return sum(PACE[thing] * count for thing, count in things.items())


if __name__ == "__main__":
    for source in map(blocks.read, HOUR_LONG):
        core, whole = things_in(source.core), things_in(source.blocks)
        print(f"{source.name}: {minutes(core):.1f} minutes, or {minutes(whole):.1f} with asides")
        print("   ", ", ".join(f"{thing}: {count}" for thing, count in core.items() if count))
