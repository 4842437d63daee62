"""Measure the tasks' checks on answers that were written with no sight of them.

python tools/task_trial.py [--all] [FILE ...]
"""

import argparse
import io
import linecache
import time
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, train_test_split

import course_utils as cu
from contents import ROOT
from course_utils.lessons import LESSONS

ANSWERS = ROOT / "tests" / "checking" / "answers"
LESSON_OF = {each.id: name[:2] for name, lesson in LESSONS.items() for each in lesson.exercises}


@dataclass(frozen=True)
class Answer:
    task: str
    sound: bool
    note: str
    code: str


def notebook_variables(task: str) -> dict[str, Any]:
    """What the lesson has defined above the task."""
    names = {"__name__": "__main__", "np": np, "pd": pd, "cu": cu}
    names |= {name: pd.read_csv(cu.data_file(name)) for name in ("loans", "flights", "vowels")}
    names["folds"] = StratifiedKFold(5, shuffle=True, random_state=0)
    train, test = cu.load_loans()
    if LESSON_OF[task] == "07":
        names["digit_table"] = table = load_digits(as_frame=True).frame
        train, test = cu.train_test_split(table, stratify=table["target"], random_state=0)
    if LESSON_OF[task] == "13":
        table = names["flights"]
        train, test = train_test_split(table, test_size=0.3, stratify=table["late"], random_state=0)
        names |= {"new_train": table[table["month"] <= 8], "new_test": table[table["month"] > 8]}
    return names | {"train": train, "test": test}


def as_a_cell(code: str, names: dict[str, Any]) -> dict[str, Any]:
    """Run it so that its source can be read afterwards, as in a notebook."""
    file = f"<cell {hash(code)}>"
    linecache.cache[file] = (len(code), None, f"{code}\n".splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)
    return names


def judge(answer: Answer) -> tuple[Any, float]:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        function = as_a_cell(answer.code, notebook_variables(answer.task))[answer.task]
        began = time.perf_counter()
        return cu.check(answer.task, function), time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(ANSWERS.glob("*.toml")))
    parser.add_argument("--all", action="store_true", help="print every refusal, to read them")
    arguments = parser.parse_args()
    matplotlib.use("agg")
    texts = [file.read_text("utf-8") for file in arguments.files]
    judged = []
    for answer in (Answer(**each) for text in texts for each in tomllib.loads(text)["answer"]):
        feedback, seconds = judge(answer)
        judged.append((answer, feedback, seconds))
        is_misjudged = feedback.passed != answer.sound
        if is_misjudged or (not feedback.passed and (arguments.all or not feedback.mistake)):
            label = "MISJUDGED" if is_misjudged else feedback.mistake
            print(f"{answer.task}: {answer.note}\n  [{label}] {feedback.detail}\n", flush=True)
    for kind, is_sound in [("Sound", True), ("Flawed", False)]:
        passed = [feedback.passed for answer, feedback, _ in judged if answer.sound == is_sound]
        print(f"{kind}: {sum(passed)} of {len(passed)} pass")
    names = [feedback.mistake for _, feedback, _ in judged if not feedback.passed]
    print(f"Refusals that name a mistake: {sum(map(bool, names))} of {len(names)}")
    for kind, limit in [("Lessons", 3), ("Projects", 10)]:
        times = [s for a, _, s in judged if (LESSON_OF[a.task] >= "13") == (kind == "Projects")]
        if times:
            over = sum(seconds > limit for seconds in times)
            print(
                f"{kind}: median {median(times):.1f} s, most {max(times):.1f} s, {over} of {len(times)} over {limit} s"
            )


if __name__ == "__main__":
    main()
