"""The exercise that asks for a decision."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .checker import Exercise, shown
from .messages import Feedback

# Words round an option that leave it the same option: "filter A", "raise the threshold".
_PADDING = {"the", "option", "answer", "is", "filter", "it", "threshold", "set", "score", "average"}


def _words(text: Any) -> list[str]:
    return re.findall(r"[^\W_]+", str(text).casefold())


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """A decision. `mistakes` holds every other option, with what is wrong with it."""

    right: str
    mistakes: Mapping[str, str]
    short_forms: Mapping[str, str] = field(default_factory=dict)

    @property
    def code(self) -> str:
        return f'answer = "{self.right}"'

    def judge(self, answer: Any) -> Feedback:
        messages = {option: message for message, option in self.mistakes.items()}
        options = sorted([self.right, *messages])
        spellings = {option: option for option in options} | dict(self.short_forms)
        for spelling, option in spellings.items():
            if _means(answer, spelling):
                if option == self.right:
                    return Feedback("right", self.why)
                return self.wrong(messages[option])
        quoted = ", ".join(f'`"{option}"`' for option in options)
        return self.wrong(f"{shown(answer)} is not an option. Choose one of {quoted}.")


def _means(answer: Any, option: str) -> bool:
    """The same words, apart from capitals, punctuation, padding and a plural."""
    wanted = _words(option)
    words = [word for word in _words(answer) if word in wanted or word not in _PADDING]
    if len("".join(wanted)) == 1:
        labelled = re.match(r"\W*(\w)\W?[:)] ", str(answer).casefold())  # "b: their mean"
        return words == wanted or (labelled is not None and [labelled[1]] == wanted)
    if words[:1] == ["a"]:  # "a false positive"
        words = words[1:]
    return "".join(words) in ("".join(wanted), "".join(wanted) + "s")
