"""The course's checker, as a page uses it. The build runs this for choices, and the browser for code."""

import io
import json
import linecache
import re
import traceback
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.exercises.messages import HEADINGS, Feedback

FILE = "your answer"
MOST_PRINTED = 4000  # characters
ONLY_NUMPY = "This page has NumPy, as `np`, and the course's metrics, as `cu`. Use those alone."
UNREADABLE = (
    "Python could not read that line. Check its capitals and brackets. Write signs as `*`, `/`, "
    "`>=` and `<=`, and a share as a decimal, with no `%`."
)
# A page has no cells to run. The rest of what the checker says is the same as in a notebook.
REWORDED = {
    r', or run `cu\.hint\("\w+"\)`': "",
    "run the cell again": "check again",
    "from the notebook,": "from outside itself,",
    r"Run the cell at the top of the lesson, which imports it\.": ONLY_NUMPY,
}


@dataclass(frozen=True)
class Verdict:
    """All plain text, in which `backticks` mark code."""

    status: str
    heading: str
    detail: str
    printed: str = ""


def verdict(feedback: Feedback, printed: str = "") -> Verdict:
    detail = feedback.detail
    for old, new in REWORDED.items():
        detail = re.sub(old, new, detail)
    if "ModuleNotFoundError" in detail:
        detail = f"{detail.splitlines()[0]}\n{ONLY_NUMPY}"
    return Verdict(feedback.status, HEADINGS[feedback.status][0], detail, printed)


class _Printed(io.StringIO):
    """Keeps the start of what is printed, so that a loop cannot fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def _stopped(error: BaseException) -> Feedback:
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.lineno, frame.line) for frame in frames if frame.filename == FILE]
    said = str(error)
    if isinstance(error, SyntaxError):
        said, places = error.msg, [*places, (error.lineno, error.text)]
    where = [f"Line {number} was: `{line.strip()}`" for number, line in places if line]
    advice = [UNREADABLE] if type(error) is SyntaxError else []  # a bad indent explains itself
    return Feedback("crashed", "\n".join([f"{type(error).__name__}: {said}", *where[-1:], *advice]))


def _feedback(exercise: str, name: str, code: str) -> Feedback:
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "cu": cu}
    linecache.cache[FILE] = (len(code), None, f"{code}\n".splitlines(keepends=True), FILE)
    try:
        exec(compile(code, FILE, "exec"), names)
    except BaseException as error:  # exit() too must not end Python
        return _stopped(error)
    if name not in names:
        if name == "answer":
            return Feedback(
                "wrong", "Put `answer =` in front of your value, so the check finds it."
            )
        return Feedback(
            "wrong",
            f"The check looks for a function named `{name}`. Keep the line that begins `def {name}(`.",
        )
    return cu.check(exercise, names[name])


def run(exercise: str, name: str, code: str) -> str:
    """Run the code by itself, and check what it calls `name`. Gives a `Verdict` as JSON."""
    printed = _Printed()
    with redirect_stdout(printed), redirect_stderr(printed):
        feedback = _feedback(exercise, name, code)
    rest = "\n(The rest is left out.)" if printed.tell() >= MOST_PRINTED else ""
    return json.dumps(asdict(verdict(feedback, printed.getvalue() + rest)))
