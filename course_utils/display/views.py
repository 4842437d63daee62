"""What an explorer shows at every position of its sliders, as one value that JSON can carry."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any

from .panels import Panel


@dataclass(frozen=True)
class Quoted:
    """A text to read under the panels. `case` is the number of its dot, which gets a ring."""

    label: str
    text: str
    colour: str
    case: int | None = None


@dataclass(frozen=True)
class View:
    """What is shown at one position. The caption is also what a screen reader announces."""

    caption: str
    panels: Sequence[Panel]
    quoted: Sequence[Quoted] = ()


@dataclass(frozen=True)
class Reader:
    """What a click on a dot or a box opens: each case's text and note, and each cell's name."""

    heading: str
    texts: Sequence[str] = ()
    notes: Sequence[str] = ()
    cells: Sequence[str] = ()


@dataclass(frozen=True)
class LookUp:
    """A value that has a version for each stop of one control."""

    slider: int
    at: Sequence[Any]


def _merged(versions: Sequence[Any], slider: int) -> Any:
    """One value from its version at each stop, in which only what varies is a `LookUp`."""
    first = versions[0]
    if all(version is first or version == first for version in versions):
        return first
    alike = all(type(version) is type(first) for version in versions)
    if alike and is_dataclass(first) and not isinstance(first, LookUp):
        fields = {
            name: _merged([getattr(v, name) for v in versions], slider) for name in vars(first)
        }
        return versions[0].__class__(**fields)
    same_length = alike and isinstance(first, list) and len(set(map(len, versions))) == 1
    if same_length and is_dataclass(versions[0][0]):
        return [_merged(items, slider) for items in zip(*versions, strict=True)]
    return LookUp(slider, versions)


def as_json(value: Any) -> Any:
    """A typed value names its kind. JSON has no nan, so undefined travels as None."""
    if is_dataclass(value):
        return {"kind": type(value).__name__} | {k: as_json(v) for k, v in vars(value).items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    return value


def every_view(view: Callable[..., View], stops: Sequence[Sequence[Any]]) -> Any:
    """`stops` has the values of each control."""

    def given(*chosen: Any) -> Any:
        if len(chosen) == len(stops):
            return view(*chosen)
        return _merged([given(*chosen, stop) for stop in stops[len(chosen)]], len(chosen))

    return as_json(given())
