"""What the site adds to Sphinx: maths, links to lessons, anchors for terms, and its own search."""

import json
import re
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx

from . import search

MENTION = re.compile(r"\b[Ll]essons? \d\d(?:(?:,| and| to| or) \d\d)*\b")
NOT_PROSE = ["a", "button", "code", "h1", "h2", "h3", "pre", "script", "summary", "textarea"]
GLOSSARY = "docs/glossary"
_index: dict[str, list[Any]] = {"sections": [], "terms": []}


def write_maths(translator: Any, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    maths = convert(node.astext(), display="block" if block else "inline")
    maths = re.sub(r"(?<=<mi>[TF])</mi><mi>(?=[PN]</mi>)", "", maths)  # TP is a name, not T times P
    translator.body.append(f'<div class="math-wrapper">{maths}</div>' if block else maths)
    raise nodes.SkipNode


def link_lessons(soup: BeautifulSoup, addresses: dict[str, str]) -> None:
    """Each number in "lessons 03 and 04", or in a table's column called Lesson, becomes a link."""

    def link(number: re.Match[str]) -> str:
        address = addresses.get(number[0])
        return f'<a href="{address}">{number[0]}</a>' if address else number[0]

    def linked(text: str) -> str:
        return re.sub(r"\b\d\d\b", link, text)

    for table in soup.select("table"):
        if [head.get_text(strip=True) for head in table.select("thead th")][-1:] == ["Lesson"]:
            for cell in table.select("td:last-child p"):
                for numbers in cell.find_all(string=True, recursive=False):
                    numbers.replace_with(BeautifulSoup(linked(escape(numbers)), "html.parser"))
    for text in soup.find_all(string=MENTION):
        if not text.find_parent(NOT_PROSE):
            html = MENTION.sub(lambda mention: linked(mention[0]), escape(text))
            text.replace_with(BeautifulSoup(html, "html.parser"))


def finish_page(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    # The highlighter writes into the explorers' pictures, and only Sphinx's search would call it.
    scripts = context["script_files"]
    scripts[:] = [each for each in scripts if "sphinx_highlight" not in str(each.filename)]
    soup = BeautifulSoup(context["body"], "html.parser")
    lessons = sorted(name for name in app.env.found_docs if name.startswith("notebooks/"))
    link_lessons(soup, {Path(name).name[:2]: context["pathto"](name) for name in lessons})
    if page == GLOSSARY:
        for term in soup.select("td:first-child strong"):
            term.find_parents("tr")[0]["id"] = nodes.make_id(f"term-{term.get_text()}")
        _index["terms"] = search.terms(soup)
    context["body"] = str(soup)
    if page not in ("index", "search"):
        _index["sections"] += search.sections(page, context["body"])


def write_index(app: Sphinx, error: Exception | None) -> None:
    """A script, since a page that is opened from a folder may not fetch a file."""
    index = {kind: [asdict(each) for each in entries] for kind, entries in _index.items()}
    Path(app.outdir, "search-index.js").write_text(f"const INDEX = {json.dumps(index)};", "utf-8")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_maths, None), (write_maths, None))
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-page-context", finish_page)
    app.connect("build-finished", write_index)
