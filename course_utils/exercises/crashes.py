"""Running a learner's function, and explaining the error if it stops with one."""

import dis
import re
import traceback
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from . import bytecode
from .checker import Function

BRACKET_COMPARISONS = (
    "Python works out `&` and `|` before it compares. Put round brackets round each comparison: "
    "`(a == 1) & (b == 0)`."
)
_COMBINE = "To combine masks, use `&`, `|` and `~`, as in `(a == 1) & (b == 0)`."
_NO_IF = (
    "Comparing an array already gives a `True` or `False` for each of its values, with no `if`."
)
# What an error and its line look like, and what to do about it. The first match is given.
_ADVICE = {
    r"truth value of an array.*line was: `(el)?if ": "`if` takes one value at a time, and this is a "
    f"whole array. In a loop, test the one value. {_NO_IF} {_COMBINE}",
    r"truth value of an array.*line was.*\b(and|or|not)\b": "`and`, `or` and `not` take one value "
    f"at a time. {_COMBINE}",
    r"truth value of an array": "Python needed one `True` or `False` here, and got a whole array. "
    f"{_COMBINE} {_NO_IF}",
    r"bitwise_xor|for \^": "In Python, `^` is not a power. To square, write `** 2`.",
    r"bitwise_(and|or)|'invert'|for [&|]|unary ~": "`&`, `|` and `~` are for masks. Make each mask "
    "with a comparison, in its own round brackets: `(a == 1) & (b == 0)`.",
    r"boolean (subtract|negative)": "Masks cannot be subtracted. `~mask` gives the opposite mask.",
    r"Counts.? object": "Read the counts by name: `.tp`, `.fp`, `.fn` and `.tn`.",
    r"name '(np|cu)' is not defined": "Run the cell at the top of the lesson, which imports it.",
    r"is not defined": "Python does not know that name. It must be an argument of your function, or "
    "be given a value or imported first. Spelling and capitals matter.",
    r"UnboundLocalError": "That name has no value yet. Give it one before this line.",
    r"ZeroDivisionError": "What you divide by is 0 there. The right answer exists, "
    "so look again at the bottom of your fraction.",
    r"boolean index did not match": "A mask must be as long as the array that it picks from. If you "
    "shorten one of the two, shorten the other in the same way.",
    r"could not be broadcast": "Arrays are combined value by value, so their shapes must match.",
    r"IndexError.*out of (bounds|range)": "That position does not exist. Positions run from 0 to the length "
    "minus 1, and the inputs come in several sizes.",
    r"valid indices|used as indices|indices must be": "Square brackets take a position, which is a "
    "whole number, or a mask. They cannot look up a value.",
    r"too many indices|invalid index to scalar": "There are more positions in the square brackets "
    "than the value has dimensions.",
    r"(function|method|Dispatcher)' object is not subscriptable": "Call a function with round "
    "brackets, not square brackets.",
    r"TypeError.*'(builtin_function_or_)?method'": "A method does its work only when you call it "
    "with round brackets, as in `.sum()`.",
    r"ndarray' object is not callable": "To pick from an array, use square brackets, not round ones.",
    r"object is not callable": "Round brackets straight after a value try to call it as a function. "
    "To use the value itself, leave them off, and to multiply, write `*`. A name that you gave a "
    "value no longer means a function.",
    r"not iterable|has no len|unsized|not subscriptable": "That is a single value, and this line "
    "treats it as an array or a list.",
    r"as an integer|to a scalar index|AxisError": "A single whole number is needed here, such as a "
    "length or an axis. `np.sum` and `np.mean` take their values as one array or list.",
    r"to Python scalars": "That takes one number, and got a whole array.",
    r"unhashable": "A set cannot hold arrays or lists. Keep the rows in a list, or make tuples.",
    r"ndarray' object has no attribute": "That is a NumPy array, which has no such method. "
    "`np.sum(mask)` counts, `len` gives the length, and `.tolist()` makes a list.",
    r"TypeError.*'list'": "A list cannot do that, but an array can. Make one with `np.array`.",
}


@dataclass(frozen=True)
class Crash:
    """The error with which a function stopped."""

    function: Function
    error: BaseException

    def report(self) -> str:
        frames = traceback.extract_tb(self.error.__traceback__)[1:]  # the first is `call` below
        own = [frame for frame in frames if frame.filename == frames[0].filename and frame.line]
        where = f"\nThe line was: `{own[-1].line}`" if own else ""
        return f"{type(self.error).__name__}: {self.error}{where}"

    def advice(self) -> str:
        report = self.report()
        is_ambiguous = "truth value of an array" in report
        if is_ambiguous and self._last_step() == "CONTAINS_OP":
            return "Call `.tolist()` on both tables before you use `in`."
        if re.search(r"truth value|bitwise_(and|or)", report):
            if bytecode.joins_before_comparing(self.function):
                return BRACKET_COMPARISONS
            if is_ambiguous and bytecode.chains_comparisons(self.function):
                return "On arrays, write `a <= b <= c` as `(a <= b) & (b <= c)`."
        if isinstance(self.error, ZeroDivisionError) and bytecode.uses(self.function, "round"):
            return "What you divide by is 0 there. `round` can turn a small share into 0, so leave it out."
        return next(
            (text for cue, text in _ADVICE.items() if re.search(cue, report, re.DOTALL)), ""
        )

    def _last_step(self) -> str:
        trace = self.error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        return dis.opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]] if trace else ""


def call(function: Function, arguments: Sequence[Any]) -> Any:
    """Its result, or a `Crash`. It gets copies of the arguments, which it is free to change."""
    try:
        result = function(*map(copy, arguments))
        return list(islice(result, 1000)) if isinstance(result, Iterator) else result
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # exit() too must not end the kernel
        return Crash(function, error)
