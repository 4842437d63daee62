"""A lesson's code, run once, and what it shows, as HTML."""

import ast
import hashlib
import sys
from base64 import b64decode
from collections.abc import Iterator
from html import escape
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

import blocks
import forms
import running
from course_utils.checking.tasks import Task
from course_utils.display.picture import FOLLOWS_THE_THEME


def only_draws(code: str) -> bool:
    """Whether it only imports, or calls for a picture. The reader loses nothing if that is folded."""

    def is_plumbing(statement: ast.stmt) -> bool:
        match statement:
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=name))):
                return name.startswith(("plot_", "show_")) or name.endswith("_explorer")
        return isinstance(statement, ast.Import | ast.ImportFrom)

    return all(map(is_plumbing, ast.parse(code).body))


def figure(output: NotebookNode, site: Path, lesson: str) -> str:
    """A picture that links to itself, to be enlarged on a phone."""
    details, png = output.metadata.get("image/png", {}), b64decode(output.data["image/png"])
    if not details.get("alt"):
        sys.exit(f'A figure in {lesson} has no alt text. Give it "alt" in its image/png metadata.')
    name = f"figures/{hashlib.sha256(png).hexdigest()[:16]}.png"
    (site / name).write_bytes(png)
    wanted = ("alt", "width", "height")
    given = " ".join(f'{key}="{escape(str(details[key]))}"' for key in wanted if key in details)
    return f'<a class="figure" href="../{name}"><img src="../{name}" {given}></a>'


def _html(cell: NotebookNode, site: Path, lesson: str) -> Iterator[str]:
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            yield figure(output, site, lesson)
        elif "text/html" not in data:
            yield f'<pre class="printed">{escape(data["text/plain"].rstrip())}</pre>'
        elif data["text/html"] != FOLLOWS_THE_THEME:  # lesson.css does that
            yield f'<div class="output">{data["text/html"]}</div>'


def of(source: blocks.Source, site: Path) -> dict[blocks.Block, Markup]:
    """For each block of code, and for each task, whose solution is run. Figures are put in `site`."""
    cells: dict[blocks.Block, NotebookNode] = {}
    for block in source.blocks:
        for each in block.code if isinstance(block, blocks.Guess) else [block]:
            match each:
                case blocks.Code():
                    cells[each] = forms.code(each.text)
                case blocks.Exercise(exercise=Task(id=name)):
                    cells[each] = forms.code(f"_worked({name!r})")  # formatter.py defines it
    running.execute_for_page(new_notebook(cells=[*cells.values()], metadata=forms.METADATA))
    for task in cells.keys() & source.exercises:  # which may draw with matplotlib itself
        for output in (each for each in cells[task].outputs if "metadata" in each):
            output.metadata.setdefault("image/png", {}).setdefault("alt", "The solution's figure.")
    return {block: Markup("".join(_html(cell, site, source.name))) for block, cell in cells.items()}
