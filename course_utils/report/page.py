"""The report as HTML, which asks no other host for anything."""

import re
import secrets
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..display import standalone
from ..display.tables import Table
from ..reading.predictions import Doubt
from . import forms
from .evaluation import Evaluation
from .pictures import pictures

_OTHER_FORMATS = r"\.(pdf|png|jpe?g|svg|docx?|xlsx?|pptx?|odt|rtf|csv|tsv|jsonl?|md|ipynb|zip)"
_TEMPLATES = Environment(
    loader=PackageLoader("course_utils.report", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["base64"] = lambda data: b64encode(data).decode()
_TEMPLATES.tests["doubt"] = lambda text: isinstance(text, Doubt)
_TEMPLATES.tests["table"] = lambda content: isinstance(content, Table)


def render(e: Evaluation, place: Literal["notebook", "part", "file"]) -> str:
    """A notebook shows the pictures itself, and only the first rows of a long table."""
    sections = forms.sections(e)
    if place != "notebook":
        whole = {
            h: replace(t, most_rows=len(t.rows))
            for h, t in sections.items()
            if isinstance(t, Table)
        }
        sections |= whole
    return _TEMPLATES.get_template("report.html").render(
        title=forms.title(e),
        sections=sections,
        drawn=pictures(e.scored) if e.scored and place != "notebook" else None,
        is_file=place == "file",
        standalone=standalone,
    )


def write(target: Path, e: Evaluation) -> None:
    """The file appears whole or not at all."""
    draft = target.absolute().parent / f".report-{secrets.token_hex(4)}.draft"
    try:
        is_page = target.suffix.lower() in (".html", ".htm")
        if target.exists() and target.name == e.read.source:
            raise ValueError(
                f"{target} is the file that was read. Choose another name for the report."
            )
        if target.exists() and not (target.is_file() and (is_page or target.stat().st_size == 0)):
            raise ValueError(
                f"{target} exists and is not an HTML file. Choose a name such as report.html."
            )
        if re.fullmatch(_OTHER_FORMATS, target.suffix.lower()):
            raise ValueError(
                f"The report is a web page, and {target.name} names another kind of file. Choose a "
                "name that ends in .html. For a PDF, open that in a browser and print it."
            )
        try:
            draft.write_text(render(e, "file"), encoding="utf-8", errors="replace")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ValueError(
            f"Could not write {target}: {error.strerror}. Choose a folder that exists and that you may write to."
        ) from None
