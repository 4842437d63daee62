"""A page of a class's results, in large type, for a teacher to put on the screen."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..checking.feedback import marked_up
from ..writing import write_whole

_OURS = '<!doctype html>\n<html lang="en" class="cu-class">'


@dataclass(frozen=True)
class Share:
    label: str
    count: int
    tone: str = "wrong"  # or "right", or "plain"
    name: str = ""  # of a mistake


@dataclass(frozen=True)
class Tally:
    """How `total` learners divide."""

    heading: str
    lead: str
    total: int
    shares: Sequence[Share]


def mistake(name: str, count: int, wordings: Iterable[str], learners: Collection[str]) -> Share:
    """A verdict may quote a learner's code, so one with any learner's name in it is not shown."""
    parts = {part for each in learners for part in each.casefold().split() if len(part) > 2}
    safe = (words for words in wordings if not any(part in words.casefold() for part in parts))
    said, name = next(safe, "").removeprefix("Not yet. ")[:400], name.replace("_", " ")
    return Share(said or name.capitalize(), count, name=name)


def save(path: Path, title: str, lead: str, sections: Mapping[str, Sequence[Tally]]) -> None:
    """It replaces only another such page."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    if path.exists() and not path.read_bytes().startswith(_OURS.encode()):
        raise ValueError(f"{path} holds something else, so it was left alone. Choose a new name.")
    templates = Environment(
        loader=PackageLoader("course_utils.workspace", "."),
        autoescape=True,
        undefined=StrictUndefined,
    )
    page = templates.get_template("class_page.html").render(
        title=title, lead=lead, sections=sections, marked_up=marked_up
    )
    write_whole(path, (_OURS + page).encode(errors="replace"))
