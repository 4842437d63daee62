"""The report's words and tables, which are the same in a notebook, a terminal and a file."""

import math
from dataclasses import replace
from html import escape
from textwrap import fill

from ...data.reading import Predictions
from ...evaluation.findings import findings
from ...evaluation.measure import Evaluation
from .. import words
from ..results import class_table
from ..tables import NO_MATHS, Table, counts_table, matrix_table
from ..words import Story

Sections = dict[str, list[str] | Table]
NAMES = {name: text for name, (text, _) in words.METRICS.items()} | {
    "roc_auc": "AUC",
    "average_precision": "average precision",
    "brier_score": "Brier score",
}
ROUGH = "Few cases, or few errors of one kind, stand behind this. Treat the interval as rough."
SMALL_MATRIX = 12


def story(e: Evaluation) -> Story:
    return Story(str(e.negative), str(e.positive))


def _what_was_read(e: Evaluation, read: Predictions | None) -> list[str]:
    size = f"{e.rows:,} cases."
    if e.is_positive is not None:
        size += f" The positive class is {e.positive!r}, with {e.is_positive.sum():,} of them, or {e.is_positive.mean():.1%}."
    if read is None:
        return [size, *e.notes]
    columns = ", ".join(f"{name!r} as the {role}" for role, name in read.columns.items())
    return [size, f"Columns: {columns}.", *read.notes, *e.notes]


def _metrics(e: Evaluation) -> Table:
    rows, undefined = [], []
    cautions: dict[str, list[str]] = {}
    for name, measure in e.metrics.items():
        i = measure.interval
        span = "none" if math.isnan(i.low) else f"{words.rate(i.low)} to {words.rate(i.high)}"
        baseline = "none" if math.isnan(measure.baseline) else words.rate(measure.baseline)
        rows.append([NAMES[name], words.rate(i.value), span, baseline])
        if math.isnan(i.value) and e.counts:
            undefined.append(words.why_undefined(name))
        elif math.isnan(i.value):
            undefined.append(f"Macro {NAMES[name]} is undefined: see the table of classes.")
        elif i.notes:
            reason = ROUGH if i.low < i.high else i.notes[-1]
            cautions.setdefault(reason, []).append(NAMES[name])
    notes = ["Each baseline is the best that a model with no skill can expect on that metric."]
    if e.counts:
        notes.append(
            "For F1, that model predicts positive every time. Recall and specificity have no "
            "baseline, since always giving the same answer takes either one to 1."
        )
    if "brier_score" in e.metrics:
        notes.append("For the Brier score, lower is better.")
    notes += undefined + [f"For {', '.join(names)}: {note}" for note, names in cautions.items()]
    return Table(["", "value", "95% interval", "baseline"], rows, notes)


def build(e: Evaluation, read: Predictions | None, whole: bool = False) -> Sections:
    """Headings and their contents. Unless `whole`, large tables are cut short."""
    found = [str(finding) for finding in findings(e)]
    limit = (
        "All of this assumes that the cases were new to the model, and are like those it will meet."
    )
    sections: Sections = {"What was read": _what_was_read(e, read), "Findings": [*found, limit]}
    if e.counts:
        sections["Confusion matrix"] = counts_table(e.counts, story(e).negative, story(e).positive)
    if e.metrics:
        sections["Metrics"] = _metrics(e)
    if e.matrix is not None:
        classes = class_table(e.matrix)
        sections["Each class"] = replace(classes, most_rows=len(classes.rows)) if whole else classes
        if whole or len(e.matrix.labels) <= SMALL_MATRIX:
            sections["Confusion matrix of all classes"] = matrix_table(e.matrix)
    return sections


def as_text(title: str, sections: Sections) -> str:
    lines = [title]
    for heading, content in sections.items():
        lines += ["", heading.upper()]
        if isinstance(content, Table):
            lines += [repr(replace(content, notes=[fill(note, 90) for note in content.notes]))]
        else:
            lines += [
                fill(item, 90, initial_indent="- ", subsequent_indent="  ") for item in content
            ]
    # A label from a file must not be able to send commands to the terminal.
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in "\n".join(lines))


def as_html(title: str, sections: Sections, level: int) -> str:
    parts = [f"<h{level}>{escape(title)}</h{level}>"]
    for heading, content in sections.items():
        body = (
            content._repr_html_()
            if isinstance(content, Table)
            else f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in content)}</ul>"
        )
        parts.append(f"<section><h{level + 1}>{heading}</h{level + 1}>\n{body}</section>")
    return f"<div {NO_MATHS}>\n" + "\n".join(parts) + "\n</div>"
