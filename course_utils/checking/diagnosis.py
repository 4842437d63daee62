"""The mistakes that any exercise invites, found once for all of them.

A finder gives a `Mistake`, or None. It blames the code only where the source shows the slip. From
results alone, it says what the results are. The functions that give plain text describe an answer
whose cause was not found.
"""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from types import FunctionType
from typing import Any

import numpy as np

from ..metrics.counts import Counts
from ..metrics.inputs import Array
from . import source
from .calling import call
from .causes import BRACKET_COMPARISONS
from .crashes import Crash
from .exercise import Slip
from .feedback import Mistake
from .values import Function, as_numbers, listed, same, shown

Input = list[Any]
Match = Callable[[Any, Array], bool]  # compares the learner's result with another function's
_LEN = "`len` counts every entry of a mask, the `False` ones too. `np.sum` counts only the `True` ones."
_LEN_OF_WHERE = (
    "`np.where(mask)` is a tuple with one array in it, so its `len` is 1. Use `np.sum(mask)`."
)


@dataclass(frozen=True)
class Trial:
    """What an answer returned for each input, and what it should have returned."""

    answer: Function
    right: Function
    inputs: Sequence[Input]
    results: Sequence[Any]
    wanted: Sequence[Any]

    @cached_property
    def failures(self) -> list[int]:
        return [i for i, got in enumerate(self.results) if not same(got, self.wanted[i])]

    @cached_property
    def wants_a_share(self) -> bool:
        values = _flat(self.wanted)
        return bool(values.min() >= 0 and values.max() <= 1 and not _is_whole(values))

    @cached_property
    def pairs(self) -> tuple[Array, Array] | None:
        """All the numbers returned and all those wanted, if they correspond one to one."""
        for got, wanted in zip(self.results, self.wanted, strict=True):
            numbers = as_numbers(got)
            if numbers is None or numbers.shape != np.shape(wanted):
                return None
        return _flat(self.results), _flat(self.wanted)

    @property
    def is_constant(self) -> bool:
        return all(same(got, self.results[0]) for got in self.results)

    def behaves_like(self, function: Function, match: Match = same) -> bool:
        """They agree wherever the function has a value, which it must have for most inputs."""
        agreed = 0
        for given, got in zip(self.inputs[::-1], self.results[::-1], strict=True):
            theirs = as_numbers(call(function, given))
            if theirs is not None and np.isfinite(theirs).all():
                if not match(got, theirs):
                    return False
                agreed += 1
        return agreed > len(self.inputs) / 2

    def follows(self, change: Callable[[Array], Any]) -> bool:
        """Each result is the right one, changed in this way."""
        return self.behaves_like(lambda *given: change(np.asarray(self.right(*given), float)))

    def part(self, place: int) -> "Trial":
        """The trial of one of several values."""
        return replace(
            self,
            right=lambda *given: self.right(*given)[place],
            results=[list(got)[place] for got in self.results],
            wanted=[wanted[place] for wanted in self.wanted],
        )


def _flat(values: Sequence[Any]) -> Array:
    return np.concatenate([np.asarray(value, float).ravel() for value in values])


def _is_whole(values: Array) -> bool:
    return bool(np.all(abs(values - np.round(values)) < 1e-6))


def _is_array(value: Any) -> bool:
    return len(getattr(value, "shape", ())) > 0


def _is_mask(value: Any) -> bool:
    return as_numbers(value) is not None and np.asarray(value).dtype == bool


def _rounded(digits: int, scale: int = 1) -> Match:
    def match(got: Any, exact: Array) -> bool:
        numbers = as_numbers(got)
        if numbers is None or numbers.shape != exact.shape:
            return False
        is_near = abs(numbers - scale * exact) <= 0.5001 * 10**-digits
        return _is_whole(numbers * 10**digits) and bool(is_near.all())

    return match


def _is_rounded(trial: Trial, function: Function) -> bool:
    return any(trial.behaves_like(function, _rounded(digits)) for digits in range(1, 6))


def _is_percentage(trial: Trial, function: Function) -> bool:
    matches: list[Match] = [lambda got, share: same(got, 100 * share)]
    matches += [_rounded(digits, scale=100) for digits in range(3)]
    return trial.wants_a_share and any(trial.behaves_like(function, match) for match in matches)


def _ignored(trial: Trial) -> list[str]:
    needed = set(range(len(trial.inputs[0]))) - set(source.unused_arguments(trial.right))
    return [n for place, n in source.unused_arguments(trial.answer).items() if place in needed]


def ignored_arguments(trial: Trial) -> str:
    names = _ignored(trial)
    if not names:
        return ""
    return f"Your function ignores what it is given as {listed(names)}, and the answer depends on that."


def reads_the_lesson(trial: Trial) -> Mistake | None:
    """An outside array is always a slip. Another outside value may be a harmless constant."""
    ignored = ignored_arguments(trial)
    names = [
        name
        for name, value in source.outside(trial.answer).items()
        if not callable(value) and not inspect.ismodule(value) and (ignored or _is_array(value))
    ]
    if not names or not source.definition(trial.answer):
        return None
    text = (
        f"Your function reads {listed(names)} from outside itself, and not from its arguments. The "
        f"check gives it other data, so use the arguments alone. {ignored}"
    )
    return Mistake("outside_data", text.strip())


def not_numbers(trial: Trial) -> Mistake | None:
    got = trial.results[trial.failures[0]]
    values = got if isinstance(got, list | tuple) or _is_array(got) else [got]
    if got is None:
        if source.returns_inside_a_loop(trial.answer):
            return Mistake(
                "return_in_loop",
                "Nothing came back for this input. Your `return` is inside the loop, where it ends "
                "the function early or is never reached.",
            )
        if any(result is not None for result in trial.results):
            return Mistake(
                "no_return",
                "Nothing came back for this input. Every way through your function needs a `return`.",
            )
        if "print" in source.words(trial.answer):
            return Mistake(
                "print_for_return",
                "Nothing came back. `print` only shows a value: use `return` to give it back.",
            )
        return Mistake(
            "no_return", "Nothing came back. End your function with `return` and the result."
        )
    if isinstance(got, Counts):
        return Mistake(
            "whole_counts", "That is a whole `Counts`. Return only what the exercise asks for."
        )
    if isinstance(got, dict | set):
        return Mistake(
            "wrong_type",
            f"That is a `{type(got).__name__}`. Return just the values, in the order asked for.",
        )
    if any(isinstance(value, str) for value in values):
        return Mistake(
            "text_for_number",
            "That is text. Return the values themselves, with no quotes or formatting.",
        )
    if any(callable(value) for value in values):
        return Mistake(
            "method_not_called",
            "That is a function, not its result. Call it with round brackets, as in `.mean()`.",
        )
    return None


def _count_true(values: Any) -> int:
    return int(np.sum(values)) if _is_mask(values) else len(values)


def _count_positions(values: Any) -> int:
    return len(values[0] if isinstance(values, tuple) and _is_array(values[0]) else values)


def slip_in_the_code(trial: Trial) -> Mistake | None:
    """`len` is blamed only if the same code is right with a `len` that counts as it was meant to."""
    answer = trial.answer
    if source.has_loop_that_never_repeats(answer):
        return Mistake(
            "return_in_loop",
            "Your loop always ends in its first round. Move the `return` or `break` out of it.",
        )
    if source.joins_before_comparing(answer):
        return BRACKET_COMPARISONS
    if array := source.value_used_as_position(answer):
        return Mistake(
            "value_as_position",
            f"`for ... in {array}` gives the values, and you use them as positions. For the "
            f"positions, loop over `range(len({array}))`.",
        )
    if "len" in source.words(answer):
        for counter, message in [(_count_true, _LEN), (_count_positions, _LEN_OF_WHERE)]:
            scope = answer.__globals__ | {"len": counter}
            mended = FunctionType(answer.__code__, scope, None, None, answer.__closure__)
            if _is_right(trial, mended):
                return Mistake("len_for_sum", message)
    if source.nodes(answer, ast.FloorDiv) and not _is_whole(_flat(trial.wanted)):
        return Mistake("floor_division", "`//` rounds down to a whole number. To divide, use `/`.")
    if len(source.unused_arguments(answer)) == len(trial.inputs[0]) and trial.is_constant:
        return Mistake(
            "constant",
            "Your function gives the same answer whatever it is given. Use its arguments.",
        )
    return None


def _is_right(trial: Trial, function: Function) -> bool:
    return all(same(call(function, i), w) for i, w in zip(trial.inputs, trial.wanted, strict=True))


def known_mistake(trial: Trial, mistakes: Sequence[Slip]) -> Mistake | None:
    for slip in mistakes:
        if trial.behaves_like(slip.gives):
            return slip
    for slip in mistakes:
        if _is_rounded(trial, slip.gives):
            return Mistake(
                slip.name, f"{slip.text} Your result is also rounded: return it as it is."
            )
        if _is_percentage(trial, slip.gives):
            also = "Your result is also a percentage: return a share, from 0 to 1."
            return Mistake(slip.name, f"{slip.text} {also}")
    return None


def wrong_shape(trial: Trial, returns: str = "") -> Mistake | None:
    text = _about_the_shape(trial, returns)
    return Mistake("wrong_shape", text) if text else None


def _about_the_shape(trial: Trial, returns: str) -> str:
    got, wanted = trial.results[trial.failures[0]], trial.wanted[trial.failures[0]]
    if returns and isinstance(got, list | tuple) and len(got) == len(wanted):
        return ""  # `wrong_values` looks at each
    numbers = as_numbers(got)
    if numbers is None or numbers.shape == np.shape(wanted):
        return ""
    if returns:
        if numbers.size == len(wanted):
            return f"Those values are nested. Return them side by side, as `{returns}`."
        return f"Return {len(wanted)} values, as `{returns}`. Your function returns {numbers.size}."
    if np.ndim(wanted):
        each = "column" if len(trial.wanted[-1]) != len(trial.inputs[-1][0]) else "row or case"
        gave = ["one value in all", f"{numbers.size}", "a table"][min(numbers.ndim, 2)]
        return f"One value for each {each} was wanted: here, {len(wanted)}. Your function returns {gave}."
    if isinstance(got, tuple) and len(got) == 1:
        return (
            "Your result is inside a tuple. A comma after a value makes one, so look for a comma."
        )
    if all(np.size(result) == 1 for result in trial.results):
        return "Your number is inside a list or an array. Return the number itself."
    if isinstance(got, tuple):
        return f"One number was wanted, and your function returns {len(got)} values."
    message = "One number was wanted, not one for each case."
    ways: dict[str, Function] = {"Take their mean.": np.mean, "Add them up with `np.sum`.": np.sum}
    for advice, combine in ways.items():
        if all(
            same(call(combine, [r]), w) for r, w in zip(trial.results, trial.wanted, strict=True)
        ):
            return f"{message} {advice}"
    return message


def wrong_form(trial: Trial) -> Mistake | None:
    """The right quantity in another form, or another kind of quantity."""
    if trial.pairs and all(map(_is_mask, trial.results)) and not _is_mask(trial.wanted[0]):
        return Mistake("mask_for_number", "That is `True` or `False`, where a number was wanted.")
    if _is_rounded(trial, trial.right) or trial.behaves_like(trial.right, _rounded(0)):
        return Mistake("rounded", "The idea is right, but return the value without rounding it.")
    if trial.follows(np.floor):
        return Mistake(
            "rounded",
            "Your result is the right one rounded down to a whole number. Keep the decimals.",
        )
    if _is_percentage(trial, trial.right):
        return Mistake("percentage", "That is a percentage. Return the share, from 0 to 1.")
    if trial.wants_a_share and trial.follows(lambda share: 1 - share):
        return Mistake(
            "opposite_share", "That is the opposite share: 1 minus the one that was wanted."
        )
    if not _is_whole(_flat(trial.wanted)) and trial.behaves_like(trial.right, _is_reciprocal):
        return Mistake(
            "upside_down", "Your fraction is upside down: the result is 1 divided by the right one."
        )
    if trial.follows(np.negative):
        return Mistake("wrong_sign", "Your result has the right size and the wrong sign.")
    if np.ndim(trial.inputs[0][0]) == 1:
        if trial.behaves_like(lambda *given: np.full(np.shape(trial.right(*given)), len(given[0]))):
            why = _LEN if "len" in source.words(trial.answer) else "Count only those that qualify."
            return Mistake("counts_all_cases", f"That is the number of all the cases. {why}")
        if not trial.wants_a_share and trial.behaves_like(
            lambda *given: np.divide(trial.right(*given), len(given[0]))
        ):
            return Mistake(
                "share_for_count",
                "That is a share or a mean: the total that was wanted, divided by the number of cases.",
            )
        if trial.wants_a_share and (divisor := _fixed_divisor(trial)):
            if divisor == 1:
                return Mistake(
                    "count_for_share",
                    "That is a count or a total, not a share or a mean. Divide it by the number of cases.",
                )
            return Mistake(
                "fixed_divisor",
                f"That always divides by {divisor}. Divide by the number of cases, which varies.",
            )
    if trial.pairs is None:
        return None
    got, wanted = trial.pairs
    is_count = _is_whole(2 * got) and got.max() > 2 and np.array_equal(got == 0, wanted == 0)
    if trial.wants_a_share and is_count and _is_whole(got[wanted > 0] / wanted[wanted > 0]):
        return Mistake(
            "count_for_share",
            "That is a count, where a share was wanted. Divide it by the total that it is a part of.",
        )
    return None


def _fixed_divisor(trial: Trial) -> int | None:
    """The number that takes the place of the number of cases in a mean, if it is always the same."""

    def total(*given: Any) -> Any:
        return np.multiply(trial.right(*given), len(given[0]))

    if trial.pairs is None or not trial.pairs[0].sum() > 0:
        return None
    sizes = [len(given[0]) for given in trial.inputs]
    divisor = round(_flat([*map(np.multiply, trial.wanted, sizes)]).sum() / trial.pairs[0].sum())
    return divisor if trial.behaves_like(lambda *given: total(*given) / divisor) else None


def _is_reciprocal(got: Any, wanted: Array) -> bool:
    return not wanted.all() or same(got, 1 / wanted)


def without_brackets(formula: str) -> Iterator[str]:
    """The formula with one or more pairs of round brackets left out. A call keeps its pair."""
    opened, pairs = [], []
    for place, character in enumerate(formula):
        if character == "(":
            opened.append(place)
        elif character == ")":
            start = opened.pop()
            if not re.search(r"\w$", formula[:start]):
                pairs.append({start, place})
    for how_many in range(1, len(pairs) + 1):
        for chosen in combinations(pairs, how_many):
            gone = set().union(*chosen)
            yield "".join(c for place, c in enumerate(formula) if place not in gone)


def missing_brackets(trial: Trial, names: Sequence[str], formulas: Sequence[str]) -> Mistake | None:
    for formula in formulas:
        for slip in without_brackets(formula):
            if trial.behaves_like(eval(f"lambda {', '.join(names)}: {slip}", {"np": np})):
                if "&" in formula:
                    return BRACKET_COMPARISONS
                return Mistake(
                    "missing_brackets",
                    "Your results are what the formula gives with round brackets missing. Python "
                    "multiplies and divides from left to right, and only then adds and subtracts.",
                )
    return None


def _one_of_several_is_wrong(trial: Trial) -> bool:
    """Then the slip is in that value's line, whatever else would give the same results."""
    first = trial.wanted[0]
    if not isinstance(first, tuple) or not all(_has_length(r, len(first)) for r in trial.results):
        return False
    return sum(bool(trial.part(place).failures) for place in range(len(first))) == 1


def mixed_up_arguments(trial: Trial, names: Sequence[str]) -> Mistake | None:
    def right_with(sources: Mapping[int, int]) -> Function:
        return lambda *given: trial.right(*(given[sources.get(i, i)] for i in range(len(given))))

    if trial.is_constant or _one_of_several_is_wrong(trial):
        return None
    example = trial.inputs[0]
    places = permutations(range(len(names)), 2)
    alike = [(a, b) for a, b in places if np.ndim(example[a]) == np.ndim(example[b])]
    for a, b in alike:
        if trial.behaves_like(right_with({a: b})):
            return Mistake(
                "wrong_argument",
                f"Your results are what you get with `{names[b]}` in the place of `{names[a]}`.",
            )
    for a, b in alike:
        if a < b and trial.behaves_like(right_with({a: b, b: a})):
            return Mistake(
                "swapped_arguments",
                f"Your results are what you get with `{names[a]}` and `{names[b]}` swapped.",
            )
    return None


def only_at_an_edge(trial: Trial, edges: Mapping[str, Function]) -> str:
    """Two or three failures can all lie at an edge by chance."""
    for description, is_edge in edges.items():
        if len(trial.failures) > 3 and all(is_edge(*trial.inputs[i]) for i in trial.failures):
            return f"On the inputs tried, it goes wrong only where {description}."
    return ""


def replaced_total(trial: Trial) -> str:
    name = source.replaced_total(trial.answer)
    if not name:
        return ""
    return f"Your loop replaces `{name}`, and never adds to it. To add, write `{name} += ...`."


def crashes_elsewhere(trial: Trial) -> str:
    for result in trial.results:
        if isinstance(result, Crash):
            advice = result.cause.text if result.cause else ""
            return f"For another input it stops with `{result.headline}`. {advice}".strip()
    return ""


def how_off(trial: Trial) -> str:
    """How the results differ from the right ones."""
    if trial.is_constant:
        return f"The result was {shown(trial.results[0])} for every input tried."
    first = trial.failures[0]
    numbers = as_numbers(trial.results[first])
    if numbers is None or numbers.shape != np.shape(trial.wanted[first]):
        return ""
    if not np.isfinite(numbers).all():
        return "The result is undefined here, as after a division by 0 or a mean of no values."
    if numbers.ndim:
        places = [i for i, value in enumerate(numbers) if not same(value, trial.wanted[first][i])]
        return f"Here the result is wrong at these positions, counting from 0: {shown(places)}."
    is_high = numbers > trial.wanted[first]
    way = "too high" if is_high else "too low"
    if trial.pairs is None or not np.isfinite(trial.pairs[0]).all():
        return f"The result is {way} here."
    got, wanted = trial.pairs
    largest = np.argmax(wanted)
    factor, gap = got[largest] / wanted[largest], got[largest] - wanted[largest]
    if same(got, factor * wanted):
        return f"The result is {way}: it is always {factor:.4g} times the right one."
    if same(got, wanted + gap):
        return f"The result is always {way} by {abs(gap):.4g}."
    if trial.wants_a_share and _is_whole(got) and got.max() > 2:
        return "The results are whole numbers, like counts, where a share from 0 to 1 was wanted."
    if trial.wants_a_share and not 0 <= numbers <= 1:
        return f"The result is {way}: the right one always lies between 0 and 1."
    if np.all((got > wanted)[trial.failures] == is_high):
        return f"Whenever the result is wrong, it is {way}."
    return f"The result is {way} here, and {'too low' if is_high else 'too high'} for some other inputs."


def wrong_values(trial: Trial, returns: str) -> str:
    """Which of several values are wrong, and how."""
    names = returns.split(", ")
    if not all(_has_length(got, len(names)) for got in trial.results):
        return ""
    parts = {name: trial.part(place) for place, name in enumerate(names)}
    faults: dict[str, list[str]] = {}
    for name, part in parts.items():
        if part.failures:
            twins = [other for other in names if part.behaves_like(parts[other].right)]
            twin = f"That is what `{twins[0]}` should be." if twins else ""
            cause = wrong_shape(part) or wrong_form(part)
            fault = twin or (cause.text if cause else how_off(part))
            faults.setdefault(fault, []).append(name)
    lines = [f"Wrong: {listed(wrong)}. {fault}".strip() for fault, wrong in faults.items()]
    if right := [name for name, part in parts.items() if not part.failures]:
        lines.append(f"You have {listed(right)} right.")
    return " ".join(lines)


def _has_length(value: Any, length: int) -> bool:
    return (isinstance(value, list | tuple) or _is_array(value)) and len(value) == length
