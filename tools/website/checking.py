"""The course's checker, as a page uses it. The build runs this for choices, and the browser for code."""

import ast
import io
import json
import linecache
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict, dataclass
from typing import Any, cast

import numpy as np

import course_utils as cu
from course_utils.checking import records
from course_utils.checking.calling import Printer, call
from course_utils.checking.crashes import Crash
from course_utils.checking.feedback import Feedback
from course_utils.checking.functions import WriteFunction
from course_utils.checking.values import shown
from course_utils.lessons import EXERCISES

FILE = "your answer"
NO_OUTPUT = "It showed nothing. To see what your function gives, call it on the last line."
ON_THIS_PAGE = {  # by the mistake's name
    "missing_module": "This page has NumPy, as `np`, and the course's package, as `cu`. It lacks pandas, "
    "SciPy and scikit-learn. So a `cu` function that needs them, such as `cu.report`, runs only in the notebook.",
    "unknown_name": "Code in this box sees `np` and `cu`, but not the variables of the lesson above it.",
}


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
    if feedback.mistake in ON_THIS_PAGE:
        lines.append(ON_THIS_PAGE[feedback.mistake])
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


def _execute(code: str, names: dict[str, Any]) -> Any:
    """As a cell is run: it gives the value of its last line, or else a `Crash`."""
    linecache.cache[FILE] = (len(code), None, f"{code}\n".splitlines(keepends=True), FILE)
    try:
        compile(code, FILE, "exec")  # so that a syntax error comes with its line
        lines = ast.parse(code).body
        last = lines.pop() if lines and isinstance(lines[-1], ast.Expr) else None
        exec(compile(ast.Module(lines, []), FILE, "exec"), names)
        return last and eval(
            compile(ast.Expression(cast(ast.Expr, last).value), FILE, "eval"), names
        )
    except BaseException as error:  # exit() too must not end Python
        return Crash(error)


def _stopped(crash: Crash, exercise: str) -> Feedback:
    refusal = crash.refusal(crash.values())
    return Feedback(refusal.status, str(refusal), refusal.name, exercise)


def _checked(exercise: str, names: dict[str, Any]) -> Feedback:
    if (name := EXERCISES[exercise].variable) in names:
        return cu.check(exercise, names[name])
    advice = (
        "Put `answer =` in front of your value, so the check finds it."
        if name == "answer"
        else f"The check looks for a function named `{name}`. Keep the line that begins `def {name}(`."
    )
    return Feedback("wrong", advice, "answer_not_found", exercise)


def _as_printed(value: Any) -> str:
    return shown(value)[1:-1]  # without the marks that make it code in a message


def _tried(exercise: str, names: dict[str, Any], value: Any) -> Feedback | None:
    """Print the value of the last line. Code that ends with none has its answer shown, or called once."""
    kind, answer = EXERCISES[exercise], names.get(EXERCISES[exercise].variable)
    if value is not None:
        print(_as_printed(value))
    elif isinstance(kind, WriteFunction) and callable(answer):
        example = kind.example
        print(f">>> {kind.id}({', '.join(map(_as_printed, example))})")
        if isinstance(result := call(answer, example, aloud=True), Crash):
            return _stopped(result, exercise)
        print(_as_printed(result))
    elif answer is not None and not callable(answer):
        print(f"answer = {_as_printed(answer)}")
    return None


def run(exercise: str, code: str, first: str = "", judge: bool = True) -> str:
    """Run the code by itself, and give a `Verdict` as JSON. `first` is from its last verdict."""
    if first:
        records.firsts.setdefault(exercise, first)
    else:  # this Python may have outlived the reader's work
        records.firsts.pop(exercise, None)
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "cu": cu}
    printer = Printer(screen := io.StringIO())
    with redirect_stdout(printer), redirect_stderr(printer):
        if isinstance(value := _execute(code, names), Crash):
            feedback: Feedback | None = _stopped(value, exercise)
        else:
            feedback = _checked(exercise, names) if judge else _tried(exercise, names, value)
    printed = screen.getvalue()
    if feedback is None:
        return json.dumps(asdict(Verdict("ran", "It ran.", "" if printed else NO_OUTPUT, printed)))
    return json.dumps(asdict(verdict(feedback, printed)))


def warm_up() -> None:
    """Import all that a check needs, so that this does not count against the reader's time."""
    for body in ("np.sum(values >= cutoff)", "0.5", "valus"):
        run("count_at_least", f"def count_at_least(values, cutoff): return {body}")
