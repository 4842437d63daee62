"""The report as HTML, which asks no other host for anything."""

import re
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..display import standalone
from ..display.picture import IN_THE_DARK
from ..display.tables import Table
from ..writing import write_whole
from . import forms
from .evaluation import Evaluation
from .pictures import pictures

_OTHER_FORMATS = r"\.(pdf|png|jpe?g|svg|docx?|xlsx?|pptx?|odt|rtf|csv|tsv|jsonl?|md|ipynb|zip)"
_A_REPORT = re.compile(
    rb'<!doctype html>.*?</head>\s*<body><main>\s*<div class="cu-report ', re.DOTALL
)
_TEMPLATES = Environment(
    loader=PackageLoader("course_utils.report", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["base64"] = lambda data: b64encode(data).decode()
_TEMPLATES.filters["longest_cell"] = lambda table: max(
    len(c) for row in table.rows for c in row[1:]
)
_TEMPLATES.tests["table"] = lambda content: isinstance(content, Table)


def render(e: Evaluation, place: Literal["notebook", "part", "file"], brief: bool) -> str:
    """A notebook shows the pictures itself, and only the first rows of a long table."""
    sections = {} if brief else forms.sections(e)
    if place != "notebook":
        whole = {
            h: replace(t, most_rows=len(t.rows))
            for h, t in sections.items()
            if isinstance(t, Table)
        }
        sections |= whole
    return _TEMPLATES.get_template("report.html").render(
        title=forms.title(e),
        sentence=forms.verdict(e),
        verdict=e.verdict,
        warnings=forms.warnings(e),
        summary=forms.summary(e),
        sections=sections,
        drawn=pictures(e.scored) if e.scored and place != "notebook" and not brief else None,
        is_file=place == "file",
        standalone=standalone,
        in_the_dark=IN_THE_DARK,
    )


def own_name(e: Evaluation) -> Path:
    """Such as results.csv.html, so that the reports on two files never share a name."""
    if e.read.source in (None, "the DataFrame", "the file"):
        raise ValueError(
            'This report has no file to be named after. Give a name: `.save("report.html")`.'
        )
    return Path(f"{e.read.source}.html")


def _may_be_replaced(target: Path) -> bool:
    if not target.is_file():
        return False
    with target.open("rb") as file:
        start = file.read(200_000)
    return not start or bool(_A_REPORT.match(start))


def write(target: Path, e: Evaluation, brief: bool) -> None:
    """The file appears whole or not at all, and stays as private as it was."""
    if re.fullmatch(_OTHER_FORMATS, target.suffix.lower()):
        raise ValueError(
            f"The report is a web page, and {target.name} names another kind of file. Choose a "
            "name that ends in .html. For a PDF, open that in a browser and print it."
        )
    try:
        if target.exists() and not _may_be_replaced(target):
            raise ValueError(
                f"{target} exists, and is not a report. Choose another name, or delete it first."
            )
        target.resolve().parent.stat()  # a mistyped folder is not made
        write_whole(target, render(e, "file", brief).encode(errors="replace"))
    except OSError as error:
        raise ValueError(
            f"Could not write {target}: {error.strerror}. Choose a folder that exists and that you may write to."
        ) from None
