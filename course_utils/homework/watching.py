"""Running a hand-in so that what learners ordinarily leave in a notebook costs them nothing."""

import math
import sys
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from types import CodeType
from typing import Any

from ..checking.calling import Printer
from ..display.notebook import notebook_shell

ANSWERS = [
    *("learner", "detector", "threshold", "tp", "fp", "fn", "tn", "precision", "recall", "rate"),
    *("accuracy", "baseline", "chance", "average_precision_a", "average_precision_b", "promise"),
    *("cost", "precision_in_use", "flaw", "repaired"),
]
states: list[dict[str, Any]] = []  # the answers, after each cell
_within_the_cell: list[dict[str, Any]] = []
_failed: list[CodeType] = []
MERGED = 10  # new answers in one cell


def answers(variables: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: variables.get(name) for name in ANSWERS}
    return {
        name: copy(value) if hasattr(value, "shape") else value
        for name, value in given.items()
        if value is not ... and value is not None and not callable(value)
    }


def _remember(*_: Any) -> None:
    """What a cell leaves is its answer. But one that holds many questions is followed line by line."""
    now = answers(notebook_shell().user_ns)
    states.extend(
        _within_the_cell if len(now) - len(states[-1] if states else {}) >= MERGED else []
    )
    states.append(now)
    _within_the_cell.clear()


def start() -> None:
    """Before their first cell. A line that fails does not stop the next, and `exit()` ends nothing."""
    shell = notebook_shell()
    run_code = shell.run_code

    async def going_on(code: CodeType, *arguments: Any, **options: Any) -> bool:
        if await run_code(code, *arguments, **options):
            _failed.append(code)
        _within_the_cell.append(answers(shell.user_ns))
        return False

    shell.run_code, shell.ask_exit = going_on, lambda: None
    shell.system = lambda *_: None  # so `!pip install` leaves the teacher's Python alone
    shell.events.register("post_run_cell", _remember)
    sys.stdout, sys.stderr = (Printer(each, math.inf) for each in (sys.stdout, sys.stderr))


def finish() -> None:
    """After their last. The lines that failed run again, as they may need one from further down."""
    shell = notebook_shell()
    del shell.run_code
    shell.events.unregister("post_run_cell", _remember)
    for code in _failed:
        with suppress(BaseException):
            exec(code, shell.user_ns)
    _remember()
