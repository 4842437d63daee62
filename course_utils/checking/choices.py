"""The exercise that asks for a decision."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .exercise import Exercise, Refusal
from .feedback import Feedback, Mistake
from .values import as_numbers, as_text, shown

# Words round an option that leave it the same option: "filter A", "raise the threshold".
_PADDING = {"the", "option", "answer", "is", "filter", "it", "threshold", "set", "score", "average"}


def _words(text: Any) -> list[str]:
    return re.findall(r"[^\W_]+", as_text(text).casefold())


@dataclass(frozen=True)
class Choice:
    """What the learner types, and what it stands for. Every choice but the right one has a `fault`."""

    value: str
    text: str = ""
    fault: str = ""
    also: Sequence[str] = ()  # other words for it

    @property
    def mistake(self) -> Mistake:
        return Mistake("_".join(["chose", *_words(self.value)]), self.fault)


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """A decision. The lesson lists the choices under its question."""

    choices: Sequence[Choice]

    def __post_init__(self) -> None:
        if sum(not choice.fault for choice in self.choices) != 1:
            raise ValueError(f"Give a `fault` to every choice of {self.id!r} but the right one.")

    @property
    def right(self) -> str:
        return next(choice.value for choice in self.choices if not choice.fault)

    @property
    def mistakes(self) -> list[Mistake]:
        return [choice.mistake for choice in self.choices if choice.fault]

    @property
    def code(self) -> str:
        return f'answer = "{self.right}"'

    def judge(self, answer: Any) -> Feedback:
        for choice in self.choices:
            spellings = [choice.value, *choice.also]
            if _repeats(answer, choice.text) or any(_means(answer, each) for each in spellings):
                if choice.fault:
                    raise Refusal(choice.mistake.name, choice.fault)
                return self.accept()
        quoted = ", ".join(f'`"{choice.value}"`' for choice in self.choices)
        raise Refusal("not_an_option", f"{shown(answer)} is not an option. Choose one of {quoted}.")


def _repeats(answer: Any, text: str) -> bool:
    """Whether it is the choice's own text, or the number that the text is."""
    if (number := as_numbers(answer)) is not None and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return bool(number.tolist() == float(text))
    return bool(text) and _words(answer) == _words(text)


def _means(answer: Any, option: str) -> bool:
    """The same words, apart from capitals, punctuation, padding and a plural."""
    wanted = _words(option)
    words = [word for word in _words(answer) if word in wanted or word not in _PADDING]
    if len("".join(wanted)) == 1:
        labelled = re.match(r"\W*(\w)\W?[:)] ", as_text(answer).casefold())  # "b: their mean"
        return words == wanted or (labelled is not None and [labelled[1]] == wanted)
    if words[:1] == ["a"]:  # "a false positive"
        words = words[1:]
    return "".join(words) in ("".join(wanted), "".join(wanted) + "s")
