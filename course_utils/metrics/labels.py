"""The rules for class labels, which hold alike for arrays and for files."""

import unicodedata
from collections.abc import Set
from typing import Any

MOST_CLASSES = 5_000  # a matrix of 200 MB

# Each is a positive label and its negative. Only a file may leave the words unnamed.
_CONVENTIONS: list[tuple[str | int, str | int]] = [
    (1, 0),
    (1, -1),
    ("yes", "no"),
    ("y", "n"),
    ("t", "f"),
    ("+", "-"),
    ("pos", "neg"),
    ("positive", "negative"),
]


def fold(text: str) -> str:
    """Text without the differences that nobody means: capitals, spaces, forms of a letter."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def positive_by_convention(labels: Set[Any]) -> str | int | None:
    return next((yes for yes, no in _CONVENTIONS if labels <= {yes, no}), None)


def too_many(classes: int, cases: int, beside: int) -> bool:
    """Whether so many labels must be ids or measurements. The other column has `beside` labels."""
    nearly_all_differ = classes > max(4, 0.9 * cases, 2 * beside)
    return nearly_all_differ or classes > min(MOST_CLASSES, max(20, cases / 2))


def named_differently(actual: Set[Any], guessed: Set[Any]) -> bool:
    """Whether true and predicted labels seem to be different names for the same classes."""
    if not actual & guessed:
        return len(actual | guessed) > 2
    if len(actual) != len(guessed) or actual == guessed:
        return False
    from_0, from_1 = set(range(len(actual))), set(range(1, len(actual) + 1))
    return len(actual) == 2 or (actual, guessed) in [(from_0, from_1), (from_1, from_0)]
