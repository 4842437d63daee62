"""Each lesson and guide, as Sphinx should see it."""

import hashlib
import json
import re
import sys
from base64 import b64decode
from html import escape
from pathlib import Path

from jinja2 import StrictUndefined, Template
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

import blocks
import contents
import course_utils as cu
import forms
import running
from course_utils.display.picture import FOLLOWS_THE_THEME
from course_utils.display.standalone import explorer_html
from course_utils.workspace.copying import fresh_copy, installed
from course_utils.workspace.links import Link, relink

from .controls import HTML, on_a_page, raw
from .repository import Repository

SETTINGS = Path(__file__).parent / "sphinx"
GUIDES = re.findall(r"^docs/\S+$", (SETTINGS / "index.md").read_text("utf-8"), re.MULTILINE)


def figure(output: NotebookNode, files: Path, lesson: str) -> str:
    """A picture that links to itself, to be enlarged on a phone. myst-nb would drop its alt text."""
    details, png = output.metadata.get("image/png", {}), b64decode(output.data["image/png"])
    if not details.get("alt"):
        sys.exit(f'A figure in {lesson} has no alt text. Give it "alt" in its image/png metadata.')
    name = f"figures/{hashlib.sha256(png).hexdigest()[:16]}.png"
    (files / name).write_bytes(png)
    given = " ".join(f'{k}="{escape(str(details[k]))}"' for k in ("alt", "width") if k in details)
    return f'<a href="../{name}"><img src="../{name}" {given}></a>'


def relinked(text: str, folder: Path, repository: Repository | None) -> str:
    """A link to a file that is not on the site leads to the repository, or else becomes its name."""
    pages = [f"{guide}.md" for guide in GUIDES]

    def rewrite(link: Link) -> Link | str:
        target = (folder / link.file).resolve()
        if target.suffix == ".ipynb" or not target.is_file():
            return link  # Sphinx reports it if it is broken
        name = target.relative_to(contents.ROOT.resolve()).as_posix()
        if name in pages:
            return link
        if repository:
            return Link(link.words, repository.file(name), link.anchor)
        return f"{link.words} (`{name}` in the course's folder)"

    return relink(text, rewrite)


def lesson(name: str, files: Path, repository: Repository | None) -> NotebookNode:
    """Its figures and its download are put in `files`."""
    download = fresh_copy(f"{name}.ipynb", installed()).as_bytes()
    (files / "notebooks" / f"{name}.ipynb").write_bytes(download)
    source = blocks.read(name, "site")
    cells = [
        forms.markdown(f"# {source.title}"),
        raw(HTML.heading(name, repository, json.loads(download))),
    ]
    for block in source.blocks:
        cells += on_a_page(block, name, repository)
    notebook = running.execute_for_page(new_notebook(cells=cells, metadata=forms.METADATA))
    for cell in notebook.cells[2:]:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, contents.NOTEBOOKS, repository)
        for output in list(cell.get("outputs", [])):
            if output.get("data", {}).get("text/html") == FOLLOWS_THE_THEME:  # site.css does that
                cell.outputs.remove(output)
            elif "image/png" in output.get("data", {}):
                output.data = {"text/html": figure(output, files, name)}
    return notebook


def guide(name: str, repository: Repository | None) -> str:
    page = contents.ROOT / f"{name}.md"
    text = relinked(page.read_text("utf-8"), page.parent, repository)
    if repository:  # the guides cannot know the address themselves
        text = text.replace(
            "the course's GitHub page", f"[the course's GitHub page]({repository.address})"
        )
        text = text.replace("**Download ZIP**", f"[**Download ZIP**]({repository.download})")
        text = text.replace("THE_REPOSITORY_ADDRESS", repository.address)
        text = text.replace("\nBinder runs", f"\n[Binder]({repository.binder()}) runs")
    return text


def home(repository: Repository | None, checks_code: bool) -> str:
    train, validation = cu.load_messages().split()
    explorer = cu.threshold_explorer(
        validation.is_spam,
        cu.train_filter(train).scores(validation),
        class_names=["real", "spam"],
        texts=validation.texts,
        roc=False,
    )
    template: Template = Template(
        (SETTINGS / "index.md").read_text("utf-8"), undefined=StrictUndefined
    )
    return template.render(
        explorer=explorer_html(explorer),
        repository=repository,
        checks_code=checks_code,
        parts=contents.parts(),
    )
