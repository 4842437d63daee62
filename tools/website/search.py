"""What the search page looks through. Sphinx's own index splits "p-value" in two, and has no anchors."""

from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag

NOT_TEXT = "script, noscript, style, .headerlink, .unsearched, .toctree-wrapper"


@dataclass(frozen=True)
class Section:
    """`folded` is the text of its answers and hints, which a result must not show."""

    page: str
    anchor: str
    heading: str
    text: str
    folded: str


@dataclass(frozen=True)
class Term:
    anchor: str
    name: str
    meaning: str
    other_names: str


def _text(element: Tag) -> str:
    return " ".join(element.get_text().split())


def sections(page: str, html: str) -> list[Section]:
    """In the page's order, so that the first holds its title."""
    soup, found = BeautifulSoup(html.replace("</td>", " </td>"), "html.parser"), []
    for element in soup.select(NOT_TEXT):
        element.extract()
    for section in reversed(soup.select("section[id]")):  # each inner one is taken out first
        section.extract()
        heading = section.select("h1, h2, h3, h4")[0].extract()
        hidden = [each.extract() for each in section.select("details")]
        folded = " ".join(map(_text, hidden))
        found.append(Section(page, str(section["id"]), _text(heading), _text(section), folded))
    return found[::-1]


def terms(glossary: BeautifulSoup) -> list[Term]:
    rows = glossary.select("tr[id]")
    return [Term(str(row["id"]), *map(_text, row.select("td")[:3])) for row in rows]
