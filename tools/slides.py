"""Slide metadata, by a rule, so that the lessons' sources need none."""

import math
import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

OUTPUT_ONLY = "slide-output-only"  # slides.json hides the code of a cell with this tag
SLIDE_HEIGHT = 720  # the pixels to fill: fewer than slides.json gives, since heights are guessed
PICTURE = r"cu\.(plot_\w+|\w+_explorer)\("
OUTPUT_HEIGHTS = {  # by what the code says; the first match counts
    r"threshold_explorer\(": 700,
    r"_explorer\(": 620,
    r"plot_curves\(": 520,
    r"cu\.table\(|\n +print\(": 240,
    r"_table\(|cu\.confusion_.*(\n\w+)?$": 180,
}
OPENERS = ("#", "**Exercise.**")
FOR_NOTEBOOK = ("import ", "**Warm-up.**", "cu.quiz")


def sections(cell: NotebookNode) -> list[NotebookNode]:
    """A slide can only begin with a cell, so each heading and exercise gets a cell of its own."""
    if cell.cell_type != "markdown" or cell.metadata or "```" in cell.source:
        return [cell]
    parts = re.split(rf"\n\n(?={'|'.join(map(re.escape, OPENERS))})", cell.source)
    return [new_markdown_cell(part) for part in parts]


def _is_output_only(cell: NotebookNode) -> bool:
    """Whether it draws a picture, or has too much code to share a slide with its table."""
    long_table = "table(" in cell.source and cell.source.count("\n") > 15
    return cell.cell_type == "code" and (long_table or bool(re.search(PICTURE, cell.source)))


def _height(cell: NotebookNode) -> int:
    """A generous guess at the pixels that a cell and its output take on a slide."""
    text: str = cell.source
    if cell.cell_type == "markdown":
        return sum(_paragraph_height(paragraph) for paragraph in text.split("\n\n")) + 20
    output = next((pixels for cue, pixels in OUTPUT_HEIGHTS.items() if re.search(cue, text)), 50)
    if _is_output_only(cell):
        return max(output, 420 if re.search(PICTURE, text) else 520)
    return 23 * (len(text.splitlines()) + text.count("print(")) + output + 30


def _paragraph_height(text: str) -> int:
    if text.startswith(("#", "$$")):
        return 100
    if text.startswith(("|", "- ", "1. ")):
        return 45 * len(text.splitlines())
    return 32 * math.ceil(len(text) / 115) + 20


def mark(cells: list[NotebookNode]) -> None:
    """Each cell appears on a key press of its own, so that a guess comes before its answer.

    A slide begins at each heading, and when the last is full. Asides, the first imports, and the
    cells in which learners answer are left to the notebook.
    """
    shown, in_aside = [], False
    for cell in cells:
        if cell.source.startswith("## "):
            in_aside = cell.source.startswith("## Aside")
        cell.metadata["slideshow"] = {"slide_type": "skip"}
        for_notebook = "exercise" in cell.metadata or cell.source.startswith(FOR_NOTEBOOK)
        if not (in_aside or for_notebook):
            shown.append(cell)

    room = 0
    for cell, following in zip(shown, [*shown[1:], None], strict=True):
        needed = _height(cell)
        if cell.cell_type == "code" and following and following.cell_type == "markdown":
            together = needed + _height(following)  # an output, and the words on what to see in it
            if together <= SLIDE_HEIGHT and not following.source.startswith(OPENERS):
                needed = together
        begins = needed > room or (cell.cell_type == "markdown" and cell.source.startswith("#"))
        room = (SLIDE_HEIGHT if begins else room) - _height(cell)
        cell.metadata.slideshow["slide_type"] = "slide" if begins else "fragment"
        if _is_output_only(cell):
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), OUTPUT_ONLY]
