"""The rules for what was typed: which texts are numbers, which name one class, and which none."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .labels import fold, positive_by_convention

Key = str | int  # what the spellings of one class have in common

# Weka puts a star before the highest probability in a row.
_NUMBER = re.compile(r"\*?([+-]?(?:\d+[.,]?\d*|[.,]\d+))(?:e([+-]?\d{1,4}))? ?(%?)")
_SPACED = re.compile(r"[1-9]\d{0,2}( \d{3})+([.,]\d+)?")
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,]\d{3})+([.,]\d+)?")
_MISSING = re.compile(
    r"|na|n/a|<na>|nan|nat|null|\?|\.|-?inf(inity)?|#n/a|#[a-z/0]+[!?]"
    r"|\\n|(un|not )(label+ed|reviewed)"
)
_WRAPPED = re.compile(
    r"(?:tensor|array|tf\.tensor|np\.\w+|decimal)\(\[*'?([^][,()']+)'?\]*(?:, \w+=.*)?\)"
    r"|\[+ ?'?([^][,' ]+)'? ?\]+|b'([^']*)'"
)
_NUMBERED = re.compile(r"^(label|class|__label__)[_ -]?(?=\d+$)")
NO_LABEL = {-1, -9, -99, -100, -999, -9999, 999, 9999, "unknown", "pending", "missing", "tbd"}
_MISSING_OR_CLASS = {"none", "-"}


def _bare(text: str) -> str:
    """Folded, and out of any wrapper that Python printed around it."""
    text = fold(text)
    wrapped = text.endswith((")", "]", "'")) and _WRAPPED.fullmatch(text)
    return next(filter(None, wrapped.groups()), "") if wrapped else text


def number(text: str) -> float:
    """The value of "0.9", "0,9", "9e-1", "90%" or "tensor(0.9)"; nan for anything else."""
    text = _bare(text).replace("\N{MINUS SIGN}", "-")
    match = _NUMBER.fullmatch(
        text.replace(" ", "") if " " in text and _SPACED.fullmatch(text) else text
    )
    if not match:
        return math.nan
    digits, exponent, percent = match.groups()
    return float(f"{digits.replace(',', '.')}e{int(exponent or 0) - 2 * len(percent)}")


def comma_is_decimal(texts: Iterable[str]) -> bool:
    """Whether some value, unlike 1,234, can only have a decimal comma, and none has a point."""
    marked = [t for t in texts if ("," in t or "." in t) and _NUMBER.fullmatch(t)]
    return not any("." in t for t in marked) and not all(map(THOUSANDS.fullmatch, marked))


def is_fraction(text: str) -> bool:
    return number(text) % 1 > 0


def is_missing(text: str) -> bool:
    return bool(_MISSING.fullmatch(fold(text)))


def key(text: str) -> Key:
    """1 for "1", "1.0" and "TRUE". Other text loses its capitals, spaces and final full stop."""
    value = number(text)
    if value.is_integer() and abs(value) < 1e15 and "%" not in text:
        return int(value)
    return {"true": 1, "false": 0}.get(_bare(text), re.sub(r"(?<=\w)\.$", "", _bare(text)))


def _exact_key(text: str) -> Key:
    return int(text) if re.fullmatch(r"0|-?[1-9]\d{0,14}", text) else text


def _code_key(text: str) -> Key:
    return text.strip() if re.fullmatch(r"\s*0\d+\s*", text) else key(text)


def _unprefixed_key(text: str) -> Key:
    return key(_NUMBERED.sub("", fold(text)))


@dataclass(frozen=True)
class Spellings:
    key: Callable[[str], Key]
    of_class: dict[Key, list[str]]  # the commonest in the truth comes first
    positions: list[dict[str, int]]  # for each column, each text's class; a gap has none

    def merged(self) -> list[list[str]]:
        """The words that were spelt in more than one way."""
        return [texts for k, texts in self.of_class.items() if isinstance(k, str) and texts[1:]]


def sort_out(
    columns: list[Counter[str]], positive: str | None, scored: bool, exact: bool
) -> Spellings:
    """Given how often each text occurs in the truth, and then in any predictions."""
    key_of: Callable[[str], Key] = _exact_key
    if not exact:
        columns = _without_gaps(columns, positive, scored)
        digits = {text.strip() for text in columns[0] if text.strip().isdecimal()}
        # Where 010 and 10 both stand in the truth, they are two classes.
        key_of = _code_key if len(set(map(int, digits))) < len(digits) else key
        prefixed = [all(_NUMBERED.match(fold(text)) for text in sizes) for sizes in columns]
        if any(prefixed) and not all(prefixed):  # LABEL_1 on one side, and 1 on the other
            key_of = _unprefixed_key
    variants: dict[Key, dict[str, None]] = {}
    for sizes in columns:
        for text in sorted(sizes, key=lambda text: (-sizes[text], text)):
            tidy = text if exact else unicodedata.normalize("NFC", text).strip()
            variants.setdefault(key_of(text), {})[tidy] = None
    place = {label: i for i, label in enumerate(variants)}
    positions = [{text: place[key_of(text)] for text in sizes} for sizes in columns]
    return Spellings(key_of, {k: list(texts) for k, texts in variants.items()}, positions)


def _without_gaps(
    columns: list[Counter[str]], positive: str | None, scored: bool
) -> list[Counter[str]]:
    """`None` is a class in "None, Mild, Severe", and a gap in "spam, ham, None"."""

    def without(sizes: Counter[str], gaps: set[Key]) -> Counter[str]:
        wanted = {key(positive)} if positive else set()
        kept = (t for t in sizes if key(t) in wanted or not (key(t) in gaps or is_missing(t)))
        return Counter({text: sizes[text] for text in kept})

    truth, *predictions = (without(sizes, set()) for sizes in columns)
    actual, guessed = set(map(key, truth)), {key(text) for sizes in predictions for text in sizes}
    others, words = actual - _MISSING_OR_CLASS, {k for k in actual if isinstance(k, str)}
    gaps: set[Key] = set()
    if len(others) > 1:
        yes_or_no = len(others) == 2 and (positive or scored or positive_by_convention(others))
        no_class = yes_or_no or not others & words
        gaps = {w for w in _MISSING_OR_CLASS if w not in actual or (no_class and w not in guessed)}
    # A few words among 0s and 1s are gaps in the truth. In the predictions, they are wrong answers.
    in_words = sum(size for text, size in truth.items() if key(text) in words)
    stray = (
        words if actual - words in ({0, 1}, {-1, 1}) and 4 * in_words <= truth.total() else set()
    )
    return [without(truth, gaps | stray), *(without(sizes, gaps) for sizes in predictions)]
