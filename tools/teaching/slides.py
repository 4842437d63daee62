"""A lesson's slides as one web page, which holds all that it needs and so works offline."""

from collections.abc import Collection, Sequence
from functools import partial
from html import escape
from pathlib import Path

import jinja2
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

import running
from blocks import Source
from course_utils.display import standalone
from course_utils.display.picture import FOLLOWS_THE_THEME
from course_utils.workspace.links import relink
from forms import METADATA
from website import prose

from . import written
from .outline import outline

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("deck")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def _markdown(text: str) -> str:
    return prose.markdown(relink(text, lambda link: link.words))


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = escape(output.metadata["image/png"]["alt"])
        return f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">'
    if data.get("text/html") == FOLLOWS_THE_THEME:  # a slide is always light
        return ""
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    return f"<pre>{escape(output.get('text') or data['text/plain'])}</pre>"


def deck(source: Source, taught: Collection[str]) -> str:
    slides, code = outline(source, taught)
    if code:
        notebook = new_notebook(metadata=METADATA)
        notebook.cells = code  # the very cells that the slides hold, so that they get the outputs
        running.execute_for_page(notebook)
    return TEMPLATES.get_template("deck.html").render(
        slides=slides, markdown=_markdown, output=_output, explorers=standalone
    )


def build(out: Path, sources: Sequence[Source]) -> list[str]:
    """Write the slides. Return the names left alone, because someone else wrote or edited them."""
    taught = [source.name for source in sources]
    makers = {f"{source.name}.html": partial(deck, source, taught) for source in sources}
    return written.renew(out, "slides", makers)
