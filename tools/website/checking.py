"""The course's checker, as a page uses it. The build runs this for choices, and the browser for code."""

import io
import json
import linecache
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.checking import records
from course_utils.checking.calling import Printer
from course_utils.checking.crashes import Crash
from course_utils.checking.feedback import Feedback
from course_utils.lessons import EXERCISES

FILE = "your answer"
ONLY_NUMPY = "This page has NumPy, as `np`, and the course's metrics, as `cu`. Use those alone."


@dataclass(frozen=True)
class Verdict:
    """All plain text, in which `backticks` mark code."""

    status: str
    heading: str
    detail: str
    printed: str = ""
    mistake: str | None = None
    first: str = ""


def verdict(feedback: Feedback, printed: str = "") -> Verdict:
    lines = [feedback.detail]
    if feedback.mistake == "missing_module":
        lines.append(ONLY_NUMPY)
    if feedback.offers_help:
        lines.append("Stuck? Open a hint below.")
    return Verdict(
        feedback.status,
        feedback.heading,
        "\n".join(lines),
        printed,
        feedback.mistake,
        feedback.first,
    )


def _feedback(exercise: str, code: str) -> Feedback:
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "cu": cu}
    linecache.cache[FILE] = (len(code), None, f"{code}\n".splitlines(keepends=True), FILE)
    try:
        exec(compile(code, FILE, "exec"), names)
    except BaseException as error:  # exit() too must not end Python
        refusal = Crash(error).refusal("")
        return Feedback(refusal.status, str(refusal), refusal.name, exercise)
    if (name := EXERCISES[exercise].variable) in names:
        return cu.check(exercise, names[name])
    advice = (
        "Put `answer =` in front of your value, so the check finds it."
        if name == "answer"
        else f"The check looks for a function named `{name}`. Keep the line that begins `def {name}(`."
    )
    return Feedback("wrong", advice, "answer_not_found", exercise)


def run(exercise: str, code: str, first: str = "") -> str:
    """Run the code by itself, and give a `Verdict` as JSON. `first` is from its last verdict."""
    if first:
        records.firsts.setdefault(exercise, first)
    printer = Printer(screen := io.StringIO())
    with redirect_stdout(printer), redirect_stderr(printer):
        feedback = _feedback(exercise, code)
    return json.dumps(asdict(verdict(feedback, screen.getvalue())))
