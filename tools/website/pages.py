"""Each lesson and guide, as Sphinx should see it."""

import hashlib
import json
import re
import sys
from base64 import b64decode
from functools import partial
from html import escape
from pathlib import Path

import nbformat
from jinja2 import StrictUndefined, Template
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

import course_utils as cu
import lessons
from course_utils.display.standalone import explorer_html
from course_utils.workspace.copying import fresh_copy, installed
from course_utils.workspace.folds import with_answers_folded, with_help
from course_utils.workspace.links import Link, relink

from .controls import HTML, guess_to_click, raw, with_controls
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
        name = target.relative_to(lessons.ROOT.resolve()).as_posix()
        if name in pages:
            return link
        if repository:
            return Link(link.words, repository.file(name), link.anchor)
        return f"{link.words} (`{name}` in the course's folder)"

    return relink(text, rewrite)


def lesson(source: Path, files: Path, repository: Repository | None) -> NotebookNode:
    """Its figures and its download are put in `files`."""
    download = fresh_copy(f"{source.stem}.ipynb", installed()).as_bytes()
    (files / "notebooks" / f"{source.stem}.ipynb").write_bytes(download)
    notebook = lessons.for_learner(source, medium="site")
    cells = with_controls(nbformat.from_dict(with_help(notebook.cells)), source.stem, repository)
    notebook.cells = cells
    for cell in lessons.execute_for_page(notebook).cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, lessons.NOTEBOOKS, repository)
        elif quiz := re.match(r'cu\.quiz\("(\w+)"', cell.source):
            questions = cell.outputs[0].data["text/html"]
            cell.clear()
            cell.update(raw(f'<div data-quiz="{quiz[1]}">{questions}</div>'))
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data = {"text/html": figure(output, files, source.name)}
    title, _, rest = notebook.cells[0].source.partition("\n")
    heading = raw(HTML.heading(source.stem, repository, json.loads(download)))
    folded = with_answers_folded(notebook.cells[1:], partial(guess_to_click, source.stem))
    notebook.cells = nbformat.from_dict(
        [new_markdown_cell(title), heading, new_markdown_cell(rest), *folded]
    )
    return notebook


def guide(name: str, repository: Repository | None) -> str:
    page = lessons.ROOT / f"{name}.md"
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
    timid = cu.run_filter("timid")
    explorer = cu.threshold_explorer(timid.y_true, timid.y_score, class_names=["real", "spam"])
    template: Template = Template(
        (SETTINGS / "index.md").read_text("utf-8"), undefined=StrictUndefined
    )
    return template.render(
        explorer=explorer_html(explorer), repository=repository, checks_code=checks_code
    )
