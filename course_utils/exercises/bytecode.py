"""What a learner's function does, read from its compiled code: the source is not always there."""

import dis
import inspect
import re
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any

from .checker import Function

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def _blocks(code: CodeType) -> Iterator[list[dis.Instruction]]:
    yield list(dis.get_instructions(code))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # a comprehension, or a function inside this one
            yield from _blocks(constant)


def blocks(function: Function) -> list[list[dis.Instruction]]:
    """The steps of a function and then of each one inside it. Other callables have none."""
    return list(_blocks(function.__code__)) if inspect.isfunction(function) else []


def steps(function: Function) -> list[dis.Instruction]:
    return [step for block in blocks(function) for step in block]


def is_empty(function: Function) -> bool:
    names = {step.opname for step in steps(function)}
    return bool(names) and names <= _DOES_NOTHING


def uses(function: Function, word: str) -> bool:
    """Whether it has an operator such as `//`, or a global name such as `len`."""
    return any(
        (step.opname == "BINARY_OP" and step.argrepr.removesuffix("=") == word)
        or (step.opname == "LOAD_GLOBAL" and step.argval == word)
        for step in steps(function)
    )


def _accesses(step: dis.Instruction) -> list[tuple[str, str]]:
    """What a step does to local names, such as ("LOAD", "total"). One step can do two things."""
    if not any(kind in step.opname for kind in ("FAST", "DEREF", "CLOSURE")):
        return []
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    actions = [word for word in step.opname.split("_") if word in ("LOAD", "STORE")]
    return list(zip(actions, names, strict=False))


def _outline(block: Iterable[dis.Instruction]) -> str:
    """The steps as lines of text, such as "LOAD total", which read alike in every Python."""
    lines = []
    for step in block:
        lines += [" ".join(access) for access in _accesses(step)] or [
            "SUBSCRIPT"
            if step.opname == "BINARY_SUBSCR" or step.argrepr == "[]"
            else f"CONSTANT {step.argval!r}"
            if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
            else step.opname
        ]
    return "".join(f"{line}\n" for line in lines)


def value_used_as_position(function: Function) -> str:
    """The `y` of `for i in y:` followed by `y[i]`, or ""."""
    pattern = r"LOAD (\w+)\nGET_ITER\nFOR_ITER\nSTORE (\w+)\n.*LOAD \1\nLOAD \2\nSUBSCRIPT"
    found = re.search(pattern, _outline(steps(function)), re.DOTALL)
    return found[1] if found else ""


def replaced_total(function: Function) -> str:
    """A name that starts at 0, and that a loop sets without ever reading it, or ""."""
    for block in blocks(function):
        for loop in (step for step in block if step.opname == "FOR_ITER"):
            before = _outline(step for step in block if step.offset < loop.offset)
            inside = _outline(step for step in block if loop.offset < step.offset < loop.argval)
            for name in re.findall(r"CONSTANT 0(?:\.0)?\nSTORE (\w+)", before):
                if f"STORE {name}\n" in inside and f"LOAD {name}\n" not in inside:
                    return str(name)
    return ""


def unused_arguments(function: Function) -> dict[int, str]:
    """The arguments, by position, that are never read or are replaced before they are read."""
    if not inspect.isfunction(function):
        return {}
    first_use: dict[str, str] = {}
    for step in blocks(function)[0]:
        for action, name in _accesses(step):
            first_use.setdefault(name, action)
    arguments = function.__code__.co_varnames[: function.__code__.co_argcount]
    return {place: name for place, name in enumerate(arguments) if first_use.get(name) != "LOAD"}


def outside_values(function: Function) -> dict[str, Any]:
    """What it reads from outside itself, other than modules and functions."""
    if not inspect.isfunction(function):
        return {}
    names = [step.argval for step in steps(function) if step.opname == "LOAD_GLOBAL"]
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    values |= inspect.getclosurevars(function).nonlocals
    return {n: v for n, v in values.items() if not callable(v) and not inspect.ismodule(v)}


def has_loop_that_never_repeats(function: Function) -> bool:
    for block in blocks(function):
        jumps_back = {step.argval for step in block if "BACKWARD" in step.opname}
        for step in block:
            # A long loop starts one step early, at its EXTENDED_ARG.
            if step.opname == "FOR_ITER" and not jumps_back & {step.offset, step.offset - 2}:
                return True
    return False


def returns_inside_a_loop(function: Function) -> bool:
    return any(
        step.opname.startswith("RETURN_") and loop.offset < step.offset < loop.argval
        for block in blocks(function)
        for loop in block
        if loop.opname == "FOR_ITER"
        for step in block
    )


def _followers(function: Function) -> Iterator[tuple[dis.Instruction, list[dis.Instruction]]]:
    """Each step, with the three that follow it."""
    every = steps(function)
    return ((step, every[place + 1 : place + 4]) for place, step in enumerate(every))


def _is_chain(following: list[dis.Instruction]) -> bool:
    return [step.opname for step in following] == ["SWAP", "COPY", "COMPARE_OP"]


def _end(step: dis.Instruction) -> int | None:
    return step.positions.end_col_offset if step.positions else None


def joins_before_comparing(function: Function) -> bool:
    """As in `a == 1 & b`. In `a == (1 & b)`, the comparison ends after the `&` does."""
    return any(
        _is_chain(after) or (after[0].opname == "COMPARE_OP" and _end(after[0]) == _end(step))
        for step, after in _followers(function)
        if step.opname == "BINARY_OP" and step.argrepr in ("&", "|")
    )


def chains_comparisons(function: Function) -> bool:
    """As in `a <= b <= c`."""
    return any(_is_chain(after) for _, after in _followers(function))


def with_names(function: Function, **names: Any) -> Function:
    """A copy of the function in which these global names mean something else."""
    if not inspect.isfunction(function):
        return function
    scope = function.__globals__ | names
    return FunctionType(function.__code__, scope, None, function.__defaults__, function.__closure__)
