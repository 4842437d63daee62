"""An evaluation's parts, gathered into sections, plain text and JSON."""

import math
from copy import deepcopy
from dataclasses import replace
from textwrap import fill
from typing import TYPE_CHECKING, Any

from ..display import words
from ..display.tables import Table
from ..metrics.inputs import printable
from ..reading.predictions import Doubt
from .parts import NAMES, Finding, Measure, ends, finite, span

if TYPE_CHECKING:
    from .evaluation import Evaluation

LIMIT = "All of this assumes that the cases were new to the model, and are like those it will meet."


def title(e: "Evaluation") -> str:
    return f"Evaluation of {e.read.source}" if e.read.source else "Evaluation"


def _notes(e: "Evaluation") -> list[str]:
    return [*e.read.notes, *(note for part in e.parts for note in part.notes)]


def _findings(e: "Evaluation") -> list[Finding]:
    return list(dict.fromkeys(finding for part in e.parts for finding in part.findings))


def _measures(e: "Evaluation") -> dict[str, Measure]:
    return {name: measure for part in e.parts for name, measure in part.metrics.items()}


def verdict(e: "Evaluation") -> str:
    return f"{e.verdict.text}."


def warnings(e: "Evaluation") -> list[str]:
    """The worst news first, and then every doubt that could change the verdict."""
    doubts = [note.plain for note in _notes(e) if isinstance(note, Doubt) and not note.minor]
    return [*(alarm.text for alarm in e.alarms), *doubts]


def summary(e: "Evaluation") -> list[str]:
    """What each part has to say, and then the doubts that could hardly change the verdict."""
    said = [text for part in e.parts for text in part.summary]
    minor = [note.plain for note in _notes(e) if isinstance(note, Doubt) and note.minor]
    return said + minor


def _metrics_table(measures: dict[str, Measure]) -> Table:
    rows, undefined = [], []
    cautions: dict[str, list[str]] = {}
    for name, measure in measures.items():
        i = measure.interval
        baseline = "none" if math.isnan(measure.baseline) else words.rate(measure.baseline)
        rows.append([NAMES[name], words.rate(i.value), span(i), baseline])
        if math.isnan(i.value):
            undefined.append(measure.if_undefined)
        elif math.isnan(i.low):
            cautions.setdefault(i.notes[-1], []).append(NAMES[name])
    notes = [
        "The interval holds the values that these cases leave plausible. Each baseline is the best "
        "that a model with no skill can expect on that metric.",
        *(f"{words.capitalised(NAMES[name])}: {m.meaning}." for name, m in measures.items()),
        *undefined,
        *(
            f"There is no interval for {', '.join(names)}. {note}"
            for note, names in cautions.items()
        ),
    ]
    return Table(["", "value", "95% interval", "baseline"], rows, notes)


def sections(e: "Evaluation") -> dict[str, list[str] | Table]:
    """Headings and their contents, which are the same in a notebook, a terminal and a file."""
    columns = ", ".join(f"{name!r} as the {role}" for role, name in e.read.columns.items())
    read = [note for note in _notes(e) if not isinstance(note, Doubt) or note.remedy]
    found: dict[str, list[str] | Table] = {
        "Findings": [*map(str, _findings(e)), LIMIT],
        "What was read": [f"Columns: {columns}.", *read] if columns else read,
    }
    if measures := _measures(e):
        found["Metrics"] = _metrics_table(measures)
    return found | {heading: table for part in e.parts for heading, table in part.tables.items()}


def _wrapped(text: str, bullet: str = "") -> str:
    indent = " " * len(bullet)
    return fill(
        printable(text), 90, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
    )


def as_text(e: "Evaluation", brief: bool) -> str:
    lines = [printable(title(e)), "", _wrapped(verdict(e))]
    top = {"Take care": warnings(e), "Summary": summary(e)}
    for heading, content in (top | ({} if brief else sections(e))).items():
        if isinstance(content, Table):
            lines += [
                "",
                heading.upper(),
                repr(replace(content, notes=list(map(_wrapped, content.notes)))),
            ]
        elif content:
            lines += ["", heading.upper(), *(_wrapped(item, "- ") for item in content)]
    return "\n".join(lines)


def as_dictionary(e: "Evaluation") -> dict[str, Any]:
    """Plain values, ready for strict JSON. docs/report.md describes the keys."""
    metrics: dict[str, Any] = {
        name: dict.fromkeys(["value", "low", "high", "baseline"]) | {"notes": []}
        for name in ("accuracy", "precision", "recall", "f1", "roc_auc")
    }
    for name, m in _measures(e).items():
        metrics[name] = ends(m.interval) | {
            "baseline": finite(m.baseline),
            "notes": [*m.interval.notes],
        }
    record: dict[str, Any] = {
        "verdict": verdict(e),
        "summary": [verdict(e), *warnings(e), *summary(e)],
        "source": e.read.source,
        "columns": dict(e.read.columns),
        "rows": len(e.read.y_true),
        "cases": e.cases,
        "true_share": dict.fromkeys(["value", "low", "high"]),
        "positive": e.read.positive,
        "counts": dict.fromkeys(["tp", "fp", "fn", "tn"]),
        "metrics": metrics,
        "findings": [{"text": f.text, "lesson": f.lesson} for f in _findings(e)],
        "notes": list(map(str, [*_notes(e), *_findings(e)])),
    }
    record |= dict.fromkeys(
        ["threshold", "classes", "cost", "in_use", "cheapest", "groups", "comparison"]
    )
    for part in e.parts:
        record |= deepcopy(part.record)
    return record
