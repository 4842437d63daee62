"""Text messages as speech bubbles. Every style is inline, since Markdown cells keep no other."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from ..data.messages import Messages, require_messages
from ..metrics import inputs
from ..metrics.showing import as_html, as_text
from . import palette
from .tables import NO_MATHS, written

IN_VIEW, MOST_SHOWN = 12, 100


def bubble(text: str, label: str = "", colour: str = palette.GREY, note: str = "") -> str:
    """`label` stands before the text, and `note`, which is HTML, under it."""
    return (
        f'<div style="margin:4px 0;padding:0.3em 0.7em;border-left:4px solid {colour};'
        f'border-radius:4px 12px 12px 4px;background:{colour}26;overflow-wrap:anywhere">'
        f"{f'<b>{escape(label)}</b> ' if label else ''}{escape(text)}{note}</div>"
    )


@dataclass(frozen=True, repr=False)
class Conversation:
    """Messages, each with its label and some named values."""

    messages: Messages
    values: Mapping[str, Any]

    def _rows(self, most: int) -> list[tuple[str, str, list[str]]]:
        columns = {name: list(column) for name, column in self.values.items()}
        return [
            (
                "spam" if self.messages.is_spam[n] else "real",
                text,
                [f"{name}: {written(column[n])}" for name, column in columns.items()],
            )
            for n, text in enumerate(self.messages.texts[:most])
        ]

    @property
    def _count(self) -> str:
        total = len(self.messages)
        return f"{total:,} message{'' if total == 1 else 's'}, {self.messages.is_spam.sum():,} spam"

    def __repr__(self) -> str:
        rows = [" | ".join([label, text, *values]) for label, text, values in self._rows(IN_VIEW)]
        return "\n".join([self._count, *rows, *(["..."] if len(self.messages) > IN_VIEW else [])])

    def _repr_html_(self) -> str:
        chip = '<span style="display:inline-block;margin:2px 4px 0 0;padding:0 0.5em;border:1px solid #888888;border-radius:1em">{}</span>'  # noqa: E501
        bubbles = []
        for label, text, values in self._rows(MOST_SHOWN):
            chips = "".join(chip.format(escape(value)) for value in values)
            note = chips and f'<div style="font-size:0.85em">{chips}</div>'
            bubbles.append(bubble(text, label, palette.CLASSES[label], note))
        if len(bubbles) > IN_VIEW:
            first, rest = bubbles[: IN_VIEW // 2], bubbles[IN_VIEW // 2 :]
            summary = f'<summary style="cursor:pointer">Read {len(rest)} more</summary>'
            bubbles = [
                f"<div>{self._count}</div>",
                *first,
                f"<details>{summary}",
                *rest,
                "</details>",
            ]
        return f'<div {NO_MATHS} style="max-width:44em">{"".join(bubbles) or self._count}</div>'


def show_messages(messages: Messages, values: Mapping[str, Any]) -> Conversation:
    """The course's messages, each beside its value from every named array.

    >>> from course_utils import load_messages
    >>> one = load_messages()[1]
    >>> show_messages(one, {"length": one.features["length"]})
    1 message, 0 spam
    real | Ok lar... Joking wif u oni... | length: 29
    """
    require_messages(messages)
    if not isinstance(values, Mapping) or not all(hasattr(v, "__len__") for v in values.values()):
        raise ValueError("show_messages takes a dictionary of arrays, such as {'score': scores}.")
    inputs.same_length(messages=messages, **{repr(name): each for name, each in values.items()})
    inputs.same_order(**{repr(name): each for name, each in values.items()})
    return Conversation(messages, values)


as_html.register(Messages, lambda messages: Conversation(messages, {})._repr_html_())
as_text.register(Messages, lambda messages: repr(Conversation(messages, {})))
