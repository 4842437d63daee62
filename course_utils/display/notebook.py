"""The notebook, if there is one, and the figures that wait to be shown in it."""

import sys
from typing import Any

waiting: list[Any] = []


def notebook_shell() -> Any:
    """IPython's shell, or None outside it. This never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def show_later(figure: Any) -> None:
    """When the cell ends, as matplotlib does. Otherwise one that a function draws would be lost."""
    if shell := notebook_shell():
        waiting.append(figure)
        shell.events.register("post_execute", show_waiting)


def stop_waiting(figure: Any) -> None:
    waiting[:] = [each for each in waiting if each is not figure]


def show_waiting() -> None:
    while waiting:
        sys.modules["IPython"].display.display(waiting.pop(0))
