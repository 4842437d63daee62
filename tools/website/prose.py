"""Markdown and code as HTML, and what a finished page gains: sections, and links to lessons."""

import re
from collections import Counter
from html import escape
from typing import Any

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath.index import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from contents import NAMES

MENTION = re.compile(r"\b[Ll]essons? \d\d(?:(?:,| and| to| or) \d\d)*\b")
NOT_PROSE = ["a", "button", "code", "h1", "h2", "h3", "pre", "script", "summary", "textarea"]


def _coloured(text: str, language: str = "python", *_: Any) -> str:
    if language != "python":
        return escape(text)
    return str(highlight(text, PythonLexer(), HtmlFormatter(nowrap=True)))


def _maths(latex: str, options: dict[str, Any]) -> str:
    maths: str = convert(latex, display="block" if options["display_mode"] else "inline")
    return re.sub(r"(?<=<mi>[TF])</mi><mi>(?=[PN]</mi>)", "", maths)  # TP is a name, not T times P


_markdown = MarkdownIt("commonmark", {"highlight": _coloured, "typographer": True})
_markdown.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=_maths)


def markdown(text: str) -> Markup:
    return Markup(_markdown.render(text))


def code(text: str) -> Markup:
    return Markup(f"<pre><code>{_coloured(text).rstrip()}</code></pre>")


def slug(heading: str) -> str:
    """As GitHub makes it, so that a guide's links hold in both places. links.js makes it too."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")


def _make_sections(soup: BeautifulSoup) -> None:
    """Each heading, with what follows it. Those inside an output belong to that output."""
    section, taken = None, Counter[str]()
    for element in list(soup.children):
        if isinstance(element, Tag) and element.name in ("h1", "h2", "h3", "h4"):
            name = slug(element.get_text())
            section = soup.new_tag("section", id=f"{name}-{taken[name]}" if taken[name] else name)
            taken[name] += 1
            element.insert_before(section)
        if section is not None:
            section.append(element)


def _link_lessons(soup: BeautifulSoup) -> None:
    """Each number in "lessons 03 and 04", or in a table's column called Lesson, becomes a link."""
    names = {name[:2]: name for name in NAMES}

    def link(number: re.Match[str]) -> str:
        name = names.get(number[0])
        return f'<a href="../notebooks/{name}.html">{number[0]}</a>' if name else number[0]

    def linked(text: str) -> str:
        return re.sub(r"\b\d\d\b", link, text)

    for table in soup.select("table"):
        if [head.get_text(strip=True) for head in table.select("thead th")][-1:] == ["Lesson"]:
            for cell in table.select("td:last-child"):
                for numbers in cell.find_all(string=True, recursive=False):
                    numbers.replace_with(BeautifulSoup(linked(escape(numbers)), "html.parser"))
    for text in soup.find_all(string=MENTION):
        if not text.find_parent(NOT_PROSE):
            html = MENTION.sub(lambda mention: linked(mention[0]), escape(text))
            text.replace_with(BeautifulSoup(html, "html.parser"))


def finished(html: str, is_glossary: bool = False) -> Markup:
    """The body of a lesson or a guide."""
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.select("a[href]:not([download], [href*='://'])"):
        link["href"] = re.sub(r"\.(md|ipynb)(?=#|$)", ".html", str(link["href"]))
    for table in soup.select("table:not(.output table)"):
        table.wrap(soup.new_tag("div", attrs={"class": "table-wrapper"}))
    for term in soup.select("td:first-child strong") if is_glossary else []:
        term.find_parents("tr")[0]["id"] = f"term-{slug(term.get_text())}"
    _link_lessons(soup)
    _make_sections(soup)
    return Markup(soup)
