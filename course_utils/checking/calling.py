"""Calling a learner's function, with a limit on what it prints."""

import inspect
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from copy import copy
from itertools import islice
from typing import Any, TextIO

from .crashes import Crash
from .exercise import Refusal
from .values import Function, described

MOST_SHOWN = 10_000  # characters
MOST_WRITES = 40_000  # two for a plain `print`


class EndlessPrinting(BaseException):
    """No `Exception`, so that the learner's own `except Exception` lets it through."""


class Printer(io.TextIOBase):
    """Passes the start of what is printed to `screen`, and stops a loop that prints for ever."""

    def __init__(self, screen: TextIO | None, most_writes: float = MOST_WRITES) -> None:
        self.screen, self.room, self.writes_left = screen, MOST_SHOWN, most_writes

    def write(self, text: str) -> int:
        self.writes_left -= 1
        if self.writes_left < 0:
            raise EndlessPrinting("it kept printing, so the check stopped it")
        if self.screen and self.room >= 0:
            rest = "\n(The rest is left out.)\n" if len(text) > self.room else ""
            self.screen.write(text[: self.room] + rest)
            self.room -= len(text)
        return len(text)


def call(function: Function, arguments: Sequence[Any], *, aloud: bool = False) -> Any:
    """Its result, or a `Crash`. It gets copies of the arguments, which it is free to change."""
    copies = [copy(argument) for argument in arguments]
    with redirect_stdout(Printer(sys.stdout if aloud else None)):
        try:
            result = function(*copies)
            return list(islice(result, 1000)) if isinstance(result, Iterator) else result
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # exit() too must not end the kernel
            return Crash(error, function)


def require_function(answer: Any, solution: Function) -> None:
    """It must take the arguments that the solution takes."""
    name, names = solution.__name__, inspect.signature(solution).parameters
    if not callable(answer):
        raise Refusal(
            "not_a_function",
            f"The check needs your function itself, but got {described(answer)}. Pass its name, "
            f'with no round brackets after it: `cu.check("{name}", {name})`.',
        )
    try:
        inspect.signature(answer).bind(*names)
    except TypeError:
        text = f"Your function must take these arguments: `({', '.join(names)})`."
        raise Refusal("wrong_arguments", text) from None
    except ValueError:  # some built-in functions do not say what they take
        pass
