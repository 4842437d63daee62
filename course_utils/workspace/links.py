"""The links in a lesson or a page, rewritten for wherever it is going."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

# It leaves out pictures, web addresses, and links within the page.
_LINK = re.compile(r"(?<!!)\[([^\]]+)\]\(([^)#:]+)(#[^)]*)?\)")


@dataclass(frozen=True)
class Link:
    words: str
    file: str
    anchor: str

    def __str__(self) -> str:
        return f"[{self.words}]({self.file}{self.anchor})"


def relink(markdown: str, rewrite: Callable[[Link], Link | str]) -> str:
    """Put what `rewrite` gives in place of each link to a file."""
    return _LINK.sub(lambda found: str(rewrite(Link(*found.groups("")))), markdown)


def for_folder(markdown: str, lessons: Collection[str]) -> str:
    """For a folder that holds `docs/` and these notebooks, as JupyterLab cannot leave its folder."""

    def rewrite(link: Link) -> Link | str:
        if link.file.endswith(".ipynb") and link.file not in lessons:
            return link.words
        return replace(link, file=link.file.removeprefix("../"))

    return relink(markdown, rewrite)
