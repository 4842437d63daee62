"""Every one-edit slip of every solution fails the check if, and only if, it changes the result.

Whether it changes the result is decided here, on inputs that share no code with the checker's.
"""

import ast
import copy
from functools import cache

import numpy as np
import pytest

import course_utils as cu
from course_utils.checking.functions import WriteFunction
from course_utils.checking.numbers import GiveNumber
from course_utils.lessons import EXERCISES

pytestmark = pytest.mark.filterwarnings("ignore")
INPUTS = 1000

ALIKE = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow],
    [ast.BitAnd, ast.BitOr, ast.BitXor],
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn],
]
ALIKE_NAMES = [
    ["sum", "mean", "max", "min", "any", "size"],
    ["argmax", "argmin", "max"],
    ["abs", "square", "sign"],
    ["tp", "fp", "fn", "tn"],
    ["recall", "precision", "f1", "specificity"],
]


def others(item, families):
    return [other for family in families if item in family for other in family if other != item]


def changed(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def slips(node, names):
    """What one edit can turn this node into."""
    yield from (kind() for kind in others(type(node), ALIKE))
    match node:
        case ast.Name(id="len"):
            yield ast.Name("sum", ast.Load())
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (changed(node, id=name) for name in names if name != node.id)
            yield from map(ast.Constant, [0, 0.5, 1, 2, 3, 10])
        case ast.Constant(value=int() | float() as value):
            yield from map(
                ast.Constant, {0, 1, value + 1, value - 1, 2 * value, value / 2} - {value}
            )
        case ast.Attribute():
            yield from (changed(node, attr=name) for name in others(node.attr, ALIKE_NAMES))
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp():
            yield from (node.left, node.right, changed(node, left=node.right, right=node.left))
        case ast.Compare():
            yield from (node.left, node.comparators[0], ast.UnaryOp(ast.Invert(), node))
        case ast.Subscript():
            yield node.value
        case ast.AugAssign():
            yield ast.Assign([node.target], node.value, lineno=0)
        case ast.Tuple(ctx=ast.Load()):
            yield from (changed(node, elts=elts) for elts in swaps(node.elts))
        case ast.Call():
            yield from node.args[:1]
            yield from (changed(node, args=args) for args in swaps(node.args))
            if node.keywords:
                yield changed(node, keywords=[])
            if isinstance(node.func, ast.Attribute) and not node.args:
                yield node.func.value


def swaps(items):
    for second in range(len(items)):
        for first in range(second):
            swapped = list(items)
            swapped[first], swapped[second] = items[second], items[first]
            yield swapped


def edited(node, names):
    """Each tree that is one edit away from this one."""
    yield from slips(node, names)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (changed(node, **{field: new}) for new in edited(value, names))
        elif isinstance(value, list):
            for place, item in enumerate(value):
                for new in edited(item, names):
                    yield changed(node, **{field: [*value[:place], new, *value[place + 1 :]]})


def mutants(code):
    tree = ast.parse(code)
    names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    names |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    trees = map(ast.fix_missing_locations, edited(tree, sorted(names)))
    return sorted(set(map(ast.unparse, trees)) - {ast.unparse(tree)})


def run(code, name):
    scope = {"np": np, "cu": cu}
    exec(code, scope)
    return scope[name]


def argument(rng, name, n):
    """A value for a parameter, going by its name."""
    match name:
        case "tp" | "fp" | "fn" | "tn" | "left_out":
            return int(rng.integers(rng.choice([3, 200])))
        case "precision" | "recall" | "specificity" | "prevalence" | "threshold":
            return rng.integers(21) / np.float64(20)
        case "cutoff" | "fp_cost" | "fn_cost" | "copies":
            return int(rng.integers(1, 12))
        case "k":
            return int(rng.integers(2 + n % 5))
        case "matrix":
            return rng.integers(30, size=(2 + n % 5, 2 + n % 5))
        case "values":
            return rng.integers(-3, 12, n)
        case "y" | "y_true" | "y_pred":
            return rng.integers(2, size=n)
        case "in_test" | "in_group":
            return rng.random(n) < 0.4
        case "spam_scores" | "real_scores":
            return rng.integers(21, size=rng.integers(1, n)) / 20
        case "scores" | "probabilities":
            return rng.integers(21, size=n) / 20
    raise ValueError(f"Say here how to make a value for {name}.")


def result(function, given):
    try:
        return np.asarray(function(*copy.deepcopy(given)), float)
    except Exception:
        return np.array(np.nan)


@cache
def examples(exercise_id):
    """Inputs for which the solution has a value, each with that value."""
    exercise, rng, found = EXERCISES[exercise_id], np.random.default_rng(1), []
    solution = run(exercise.code, exercise_id)
    while len(found) < INPUTS:
        n = int(rng.integers(2, 20))
        given = [argument(rng, name, n) for name in exercise.names]
        wanted = result(solution, given)
        if np.isfinite(wanted).all():
            found.append((given, wanted))
    return found


def agrees(function, exercise_id):
    results = ((result(function, given), wanted) for given, wanted in examples(exercise_id))
    return all(a.shape == b.shape and (abs(a - b) < 1e-9).all() for a, b in results)


def ids_of(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


@pytest.mark.parametrize("name", ids_of(WriteFunction))
def test_a_slip_in_a_function_passes_only_if_it_changes_nothing(name):
    exercise = EXERCISES[name]
    assert agrees(exercise.solution, name)
    codes = mutants(exercise.code)
    assert len(codes) > 15
    for code in codes:
        function = run(code, name)
        feedback = cu.check(name, function)
        assert feedback.passed == agrees(function, name), code
        assert feedback.status != "unchecked", code


@pytest.mark.parametrize("name", ids_of(GiveNumber))
def test_a_slip_in_a_calculation_passes_only_if_it_changes_nothing(name):
    exercise = EXERCISES[name]
    codes = mutants(exercise.code)
    assert len(codes) > 3
    for code in codes:
        try:
            answer = float(run(code, "answer"))
        except ArithmeticError:
            continue
        assert cu.check(name, answer).passed == (
            abs(answer - exercise.right) <= exercise.tolerance
        ), code
