"""What a function's source shows. Where there is none, as after `exec`, it shows no slip."""

import ast
import inspect
import linecache
import symtable
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from textwrap import dedent
from types import FrameType
from typing import Any, TypeVar

from .values import Function

Definition = ast.FunctionDef | ast.Lambda
Node = TypeVar("Node", bound=ast.AST)
LIBRARIES = {"course_utils", "sklearn", "scipy", "statistics"}


@lru_cache(maxsize=32)
def _definitions(text: str) -> list[Definition]:
    try:
        return [node for node in ast.walk(ast.parse(text)) if isinstance(node, Definition)]
    except SyntaxError:
        return []


def definition(function: Function) -> Definition | None:
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    found = [
        node
        for node in _definitions("".join(linecache.getlines(code.co_filename)))
        if [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
        and getattr(node, "name", "<lambda>") == code.co_name
    ]
    return found[0] if len(found) == 1 else None


def _within(node: ast.AST | None, kind: type[Node]) -> list[Node]:
    return [each for each in ast.walk(node) if isinstance(each, kind)] if node else []


def nodes(function: Function, kind: type[Node]) -> list[Node]:
    return _within(definition(function), kind)


def _names(node: ast.AST | None, context: type[ast.expr_context]) -> set[str]:
    return {name.id for name in _within(node, ast.Name) if isinstance(name.ctx, context)}


def as_taught(solution: Function) -> str:
    """A solution as a learner would write it: with no annotations, and its imports above it."""
    lines = dedent(inspect.getsource(solution)).splitlines()
    node = _within(ast.parse("\n".join(lines)), ast.FunctionDef)[0]
    imports = [each for each in node.body if isinstance(each, ast.Import | ast.ImportFrom)]
    header_end = (node.returns and node.returns.end_lineno) or node.lineno
    imports_end = imports[-1].end_lineno if imports else header_end
    above = dedent("\n".join(lines[header_end:imports_end]))
    header = f"def {node.name}({', '.join(argument.arg for argument in node.args.args)}):"
    return "\n".join([above, "", "", header, "\n".join(lines[imports_end:]).lstrip("\n")]).strip()


def words(function: Function) -> set[str]:
    """The outside names and the attributes that it mentions."""
    return _outside_names(function) | {each.attr for each in nodes(function, ast.Attribute)}


def _outside_names(function: Function) -> set[str]:
    def within(scope: symtable.SymbolTable) -> Iterator[str]:
        for inner in scope.get_children():
            yield from (each.get_name() for each in inner.get_symbols() if each.is_global())
            yield from within(inner)

    node = definition(function)
    with suppress(SyntaxError):  # `nonlocal` makes no sense once the function stands alone
        return set(within(symtable.symtable(ast.unparse(node), "", "exec"))) if node else set()
    return _names(node, ast.Load)


def outside(function: Function) -> dict[str, Any]:
    """The notebook's variables that it mentions, itself or through the learner's other functions.

    With no source to read, it might use any of them.
    """
    found: dict[str, Any] = {}
    waiting = [function] if inspect.isfunction(function) else []
    while waiting:
        scope = (each := waiting.pop()).__globals__
        names = _outside_names(each) if definition(each) else {n for n in scope if n[:2] != "__"}
        for name in sorted(names & scope.keys() - found.keys()):
            found[name] = scope[name]
            if is_helper(found[name], function):
                waiting.append(found[name])
    return found


def is_helper(value: Any, function: Function) -> bool:
    """Whether it is another function of the same notebook."""
    return inspect.isfunction(value) and value.__globals__ is function.__globals__


def with_helpers(function: Function) -> list[Function]:
    return [function, *(each for each in outside(function).values() if is_helper(each, function))]


def _is_a_library(module: Any) -> bool:
    package, _, rest = str(module).partition(".")
    return package in LIBRARIES and not rest.startswith(("lessons.", "checking."))


def _is_from_a_library(value: Any, names: Collection[str]) -> bool:
    module, name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    return _is_a_library(module) and name in names


def ready_made(function: Function, names: Collection[str], try_it: Callable[[], Any]) -> str:
    """The one of these names that does the function's work for it, or "".

    One that is only printed or asserted, to compare with the learner's own result, does not count.
    A function with no source is watched while `try_it` calls it.
    """
    if _is_from_a_library(function, names):
        return function.__name__
    if not definition(function):
        return min(_library_calls(try_it).intersection(names), default="")
    meanings = {n: v.__name__ for n, v in outside(function).items() if _is_from_a_library(v, names)}
    for each in with_helpers(function):
        for alias in nodes(each, ast.alias):
            meanings[alias.asname or alias.name] = alias.name
        if (node := definition(each)) and (used := set(_used(node, meanings)).intersection(names)):
            return min(used)
    return ""


def _library_calls(action: Callable[[], Any]) -> set[str]:
    called, earlier = set(), sys.getprofile()

    def note(frame: FrameType, *_: Any) -> None:
        if _is_a_library(frame.f_globals.get("__name__")):
            called.add(frame.f_code.co_name)

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(earlier)
    return called


def _used(node: ast.AST, meanings: dict[str, str]) -> Iterator[str]:
    match node:
        case ast.Assert() | ast.Call(func=ast.Name(id="print")):
            return
        case ast.Attribute():
            yield node.attr
        case ast.Name() if node.id in meanings:
            yield meanings[node.id]
    for child in ast.iter_child_nodes(node):
        yield from _used(child, meanings)


def is_empty(function: Function) -> bool:
    node = definition(function)
    return isinstance(node, ast.FunctionDef) and all(
        isinstance(statement, ast.Pass)
        or (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
        for statement in node.body
    )


def unused_arguments(function: Function) -> dict[int, str]:
    """The arguments, by position, that are never read or are replaced before they are read."""
    if not (node := definition(function)):
        return {}
    statements = node.body if isinstance(node.body, list) else [node.body]

    def is_read(name: str) -> bool:
        for statement in statements:
            if (
                name in _names(statement, ast.Load)
                or isinstance(statement, ast.AugAssign)
                and (name in _names(statement, ast.Store))
            ):
                return True
            if name in _names(statement, ast.Store):
                break
        return False

    return {place: each.arg for place, each in enumerate(node.args.args) if not is_read(each.arg)}


def value_used_as_position(function: Function) -> str:
    """The `y` of `for i in y:` followed by `y[i]`, or ""."""
    picks = {ast.unparse(pick) for pick in nodes(function, ast.Subscript)}
    loops: list[ast.For | ast.comprehension] = [*nodes(function, ast.For)]
    for loop in loops + nodes(function, ast.comprehension):
        if f"{ast.unparse(loop.iter)}[{ast.unparse(loop.target)}]" in picks:
            return ast.unparse(loop.iter)
    return ""


def replaced_total(function: Function) -> str:
    """A name that starts at 0, and that a loop sets without ever reading it, or ""."""
    for start in nodes(function, ast.Assign):
        if ast.unparse(start.value) in ("0", "0.0"):
            for loop in nodes(function, ast.For):
                replaced = {ast.unparse(each.targets[0]) for each in _within(loop, ast.Assign)}
                name = ast.unparse(start.targets[0])
                if loop.lineno > start.lineno and name in replaced - _names(loop, ast.Load):
                    return name
    return ""


def _always_leaves(body: list[ast.stmt]) -> bool:
    return any(
        isinstance(each, ast.Return | ast.Break)
        or (isinstance(each, ast.If) and _always_leaves(each.body) and _always_leaves(each.orelse))
        for each in body
    )


def has_loop_that_never_repeats(function: Function) -> bool:
    loops = nodes(function, ast.For)
    return any(_always_leaves(loop.body) and not _within(loop, ast.Continue) for loop in loops)


def returns_inside_a_loop(function: Function) -> bool:
    return any(_within(loop, ast.Return) for loop in nodes(function, ast.For))


def joins_before_comparing(function: Function) -> bool:
    """As in `a == 1 & b`. In `a == (1 & b)`, the comparison ends after the `&` does."""
    return any(
        isinstance(side, ast.BinOp)
        and isinstance(side.op, ast.BitAnd | ast.BitOr)
        and (len(comparison.ops) > 1 or side.end_col_offset == comparison.end_col_offset)
        for comparison in nodes(function, ast.Compare)
        for side in comparison.comparators
    )


def chains_comparisons(function: Function) -> bool:
    """As in `a <= b <= c`."""
    return any(len(comparison.ops) > 1 for comparison in nodes(function, ast.Compare))
