"""What the search page looks through: the prose of each section, and the glossary's terms."""

import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

NOT_PROSE = (
    "script, noscript, style, pre, math, summary, figure, .shown, .label, .unsearched, [data-asks]"
)


def _text(element: Tag) -> str:
    return " ".join(element.get_text().split())


def _entries(site: Path, page: str) -> Iterator[dict[str, str]]:
    """`folded` is the text of answers and hints, which a result must not show."""
    html = (site / page).read_text("utf-8").replace("</td>", " </td>")
    soup = BeautifulSoup(html, "html.parser")
    title = _text(soup.select("title")[0]).partition(" · ")[0]
    for row in soup.select("tr[id^=term-]"):
        name, meaning, others = map(_text, row.select("td")[:3])
        text = f"{meaning}. Also called: {others}." if others else f"{meaning}."
        lesson = _text(row.select("td")[-1])[:2]
        yield {
            "link": f"{page}#{row['id']}",
            "term": name,
            "others": others,
            "text": text,
            "lesson": lesson,
        }
    for element in soup.select(NOT_PROSE):
        element.extract()
    for section in [] if "glossary" in page else soup.select("article > section[id]"):
        heading = section.select("h1, h2, h3, h4")[0].extract()
        defines = "|".join(_text(each).lower() for each in section.select("strong"))
        folded = " ".join(_text(each.extract()) for each in section.select("details"))
        place = {"link": f"{page}#{section['id']}", "title": title}
        words = {"heading": "" if heading.name == "h1" else _text(heading), "text": _text(section)}
        yield place | words | {"folded": folded, "defines": defines}


def write_index(site: Path) -> None:
    """A script, since a page that is opened from a folder may not fetch a file."""
    pages = [path.relative_to(site).as_posix() for path in sorted(site.glob("*/*.html"))]
    entries = json.dumps([entry for page in pages for entry in _entries(site, page)])
    script = f"document.currentScript.exports = {entries};"
    (site / "_static" / "search-index.js").write_text(script, "utf-8")
