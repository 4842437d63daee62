"""Each page of the site."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

import blocks
import contents
import forms
from course_utils.checking.choices import Choose
from course_utils.checking.records import MIME_TYPE
from course_utils.display.standalone import explorer_html
from course_utils.lessons import LESSONS
from course_utils.workspace.copying import fresh_copy, installed
from course_utils.workspace.links import Link, relink
from course_utils.workspace.notebooks import ASKS
from course_utils.workspace.progress import stage

from . import front, outputs, prose
from .bundle import Bundle
from .controls import TEMPLATES, Lesson
from .repository import Repository
from .runtime import Runtime

_GUIDES = "which-metric glossary intervals report files reference setup progress checking"
GUIDES = [f"docs/{name}" for name in _GUIDES.split()]
HEAVY = 50_000  # compressed bytes of a lesson, above which the editor would take it past 300 kB


def _title(guide: str) -> str:
    return (contents.ROOT / f"{guide}.md").read_text("utf-8").partition("\n")[0].lstrip("# ")


def relinked(text: str, folder: Path, repository: Repository | None) -> str:
    """A link to a file that is not on the site leads to the repository, or else becomes its name."""
    pages = [f"{guide}.md" for guide in GUIDES]

    def rewrite(link: Link) -> Link | str:
        target = (folder / link.file).resolve()
        if target.suffix == ".ipynb" or not target.is_file():
            return link  # the build reports it if it is broken
        name = target.relative_to(contents.ROOT.resolve()).as_posix()
        if name in pages:
            return link
        if repository:
            return Link(link.words, repository.file(name), link.anchor)
        return f"{link.words} (`{name}` in the course's folder)"

    return relink(text, rewrite)


def course(python: Runtime | None) -> dict[str, Any]:
    """What the scripts know on every page. A warm-up may ask any earlier question again."""
    cells = [cell for lesson in installed().values() for cell in lesson.cells]
    asks = {cell["id"]: cell["metadata"][ASKS] for cell in cells if ASKS in cell["metadata"]}
    return {
        "stages": [asdict(stage(f"{name}.ipynb")) | {"name": name} for name in contents.NAMES],
        "asks": asks | {"guess-home": front.GUESS.as_json()},
        "python": python and asdict(python),
        "recordType": MIME_TYPE,
    }


def _handed_out() -> Iterator[tuple[str, dict[str, str]]]:
    """By its id, each cell that a learner types in, so that their notebook can be read."""
    for source in map(blocks.read, contents.NAMES):
        for block in source.blocks:
            if isinstance(block, blocks.Exercise):
                kind = "choice" if isinstance(block.exercise, Choose) else "code"
                yield block.exercise.id, {"kind": kind, "start": block.starter.strip()}
            elif isinstance(block, blocks.Writing):
                start = {"kind": "writing", "start": block.text, "lesson": source.name}
                yield forms.cell_id(block.text), start


@dataclass(frozen=True)
class Site:
    folder: Path
    repository: Repository | None
    bundle: Bundle
    checks_code: bool

    def _write(self, page: str, template: str, **values: Any) -> None:
        html = TEMPLATES.get_template(template).render(
            page=page,
            root="../" * page.count("/"),
            parts=contents.parts(),
            lessons=LESSONS,
            titles={name: blocks.read(name, "site").title for name in contents.NAMES},
            guides={guide: _title(guide) for guide in GUIDES},
            **vars(self),
            **values,
        )
        (self.folder / f"{page}.html").write_text(html, "utf-8")

    def lesson(self, name: str) -> None:
        download = fresh_copy(f"{name}.ipynb", installed()).as_bytes()
        (self.folder / "notebooks" / f"{name}.ipynb").write_bytes(download)
        source = blocks.read(name, "site")
        body = Lesson(source, outputs.of(source, self.folder), self.repository).html()
        self._write(
            f"notebooks/{name}",
            "lesson.html",
            name=name,
            title=source.title,
            body=prose.finished(prose.markdown(f"# {source.title[4:]}") + Markup(body)),
            following=next((each for each in contents.NAMES if each > name), None),
            is_heavy=len(gzip.compress(body.encode())) > HEAVY,
            notebook=json.loads(download),
        )

    def guide(self, name: str) -> None:
        page = contents.ROOT / f"{name}.md"
        text = relinked(page.read_text("utf-8"), page.parent, self.repository)
        if where := self.repository:  # the guides cannot know the address themselves
            text = re.sub("the course's GitHub page", rf"[\g<0>]({where.address})", text)
            text = text.replace("**Download ZIP**", f"[**Download ZIP**]({where.download})")
            text = text.replace("THE_REPOSITORY_ADDRESS", where.address)
            text = text.replace("\nBinder runs", f"\n[Binder]({where.binder()}) runs")
        body = prose.finished(prose.markdown(text), is_glossary=name == "docs/glossary")
        self._write(name, "page.html", title=_title(name), body=body)

    def home(self) -> None:
        explorer = Markup(explorer_html(front.explorer()))
        shown = {"explorer": explorer, "inbox": front.inbox(), "spam": front.SPAM}
        self._write("index", "home.html", title="", **shown)

    def tools(self) -> None:
        self._write("search", "search.html", title="Search")
        self._write("work", "work.html", title="Your work", handed_out=dict(_handed_out()))
