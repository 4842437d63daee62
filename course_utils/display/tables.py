"""Labelled tables: HTML in a notebook, aligned text in a terminal."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..metrics import inputs
from ..metrics.counts import Counts
from ..metrics.matrix import ConfusionMatrix
from ..metrics.showing import as_html, as_text
from . import palette, words

MOST_ROWS = 40
NO_MATHS = 'class="mathjax_ignore tex2jax_ignore"'  # so that a label such as $a_b$ stays text


@dataclass(frozen=True, repr=False)
class Table:
    """Text in rows and columns. The first column names the rows."""

    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    tints: dict[tuple[int, int], str] = field(default_factory=dict)
    most_rows: int = MOST_ROWS
    is_square: bool = False  # a matrix, whose columns are its rows' classes

    def shown(self) -> tuple[list[list[str]], list[str]]:
        hidden = len(self.rows) - self.most_rows
        if hidden > 0:
            return self.rows[: self.most_rows], [f"{hidden:,} more rows.", *self.notes]
        return self.rows, self.notes

    def __repr__(self) -> str:
        shown, notes = self.shown()
        rows = [[inputs.printable(cell) for cell in row] for row in [self.header, *shown]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        return "\n".join(lines + notes)

    def _cell(self, row: int, column: int) -> str:
        text = escape(self.rows[row][column])
        if column == 0:
            return f'<th scope="row" style="text-align:left">{text}</th>'
        tint = self.tints.get((row, column))
        return f'<td style="background:{tint}">{text}</td>' if tint else f"<td>{text}</td>"

    def _repr_html_(self) -> str:
        rows, notes = self.shown()
        corner, *names = map(escape, self.header)
        head = f'<th scope="col" style="text-align:left">{corner}</th>' if corner else "<td></td>"
        head += "".join(f'<th scope="col">{name}</th>' for name in names)
        body = "\n".join(
            f"<tr>{''.join(self._cell(r, c) for c in range(len(row)))}</tr>"
            for r, row in enumerate(rows)
        )
        return (
            f'<div {NO_MATHS}><table style="margin-left:0;font-size:1em">\n'
            f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table>"
            f"{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"
        )


def written(value: Any) -> str:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return f"{int(value):,}"
    return words.rate(float(value)) if isinstance(value, Real) else str(value)


def table(columns: Mapping[str, Any]) -> Table:
    """A table from a dictionary of columns. Fractions get three decimals, or more if tiny.

    >>> table({"model": ["a", "b"], "accuracy": [0.9, 2 / 3]})
    model  accuracy
    a         0.900
    b         0.667
    """
    is_dictionary = isinstance(columns, Mapping) and len(columns) > 0
    if not is_dictionary or any(np.ndim(column) != 1 for column in columns.values()):
        raise ValueError("table takes a dictionary of columns: {'name': ['a', 'b'], 'n': [1, 2]}.")
    named = {str(name): column for name, column in columns.items()}
    inputs.same_length(**named)
    inputs.same_order(**named)
    rows = [[written(value) for value in row] for row in zip(*columns.values(), strict=True)]
    return Table([str(name) for name in columns], rows)


def metric_table(counts: Mapping[str, Counts], metrics: Sequence[str]) -> Table:
    """A row for each named `Counts`, and a column for each of its cells or metrics asked for.

    >>> metric_table({"mine": Counts(tp=3, fp=1, fn=2, tn=6)}, ["fp", "precision"])
          FP  precision
    mine   1      0.750
    """
    if not isinstance(counts, Mapping) or not all(
        isinstance(each, Counts) and np.ndim(each.total) == 0 for each in counts.values()
    ):
        raise ValueError("metric_table takes a dictionary of single Counts: {'name': counts}.")
    known = [*words.CELL_NAMES, *words.METRICS]
    if any(metric not in known for metric in metrics):
        raise ValueError(f"metrics must be a list of names from {known}, not {metrics!r}.")
    formats = {m: words.amount if m in words.CELL_NAMES else words.rate for m in metrics}
    return Table(
        ["", *(words.METRICS[m][0] if m in words.METRICS else m.upper() for m in metrics)],
        [
            [str(name), *(formats[m](getattr(each, m)) for m in metrics)]
            for name, each in counts.items()
        ],
        notes=[
            words.why_undefined(m)
            for m in metrics
            if any(math.isnan(getattr(each, m)) for each in counts.values())
        ],
        tints={
            (row, column): palette.CELLS[m] + palette.TINT
            for row in range(len(counts))
            for column, m in enumerate(metrics, 1)
            if m in palette.CELLS
        },
    )


def unstacked(counts: Counts) -> list[Counts]:
    """The single Counts that a Counts of arrays stands for."""
    cells = (a.ravel() for a in np.broadcast_arrays(counts.tp, counts.fp, counts.fn, counts.tn))
    return [Counts(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in zip(*cells, strict=True)]


def counts_table(counts: Counts, negative: str = "negative", positive: str = "positive") -> Table:
    if np.ndim(counts.total):
        cells = {cell.upper(): value for cell, value in vars(counts).items()}
        columns = [array.ravel() for array in np.broadcast_arrays(*cells.values())]
        return table({"position": range(len(columns[0])), **dict(zip(cells, columns, strict=True))})
    layout = words.MATRIX_LAYOUT
    return Table(
        ["", f"predicted {negative}", f"predicted {positive}"],
        [
            [f"actual {name}", *(f"{c.upper()} {words.amount(getattr(counts, c))}" for c in row)]
            for name, row in zip([negative, positive], layout, strict=True)
        ],
        tints={
            (r, c + 1): palette.CELLS[layout[r][c]] + palette.TINT for r in (0, 1) for c in (0, 1)
        },
    )


def matrix_table(matrix: ConfusionMatrix) -> Table:
    labels, cells = matrix.labels[:MOST_ROWS], np.asarray(matrix)[:MOST_ROWS, :MOST_ROWS]
    note = f"The first {MOST_ROWS} of {len(matrix.labels):,} classes; np.asarray gives them all."
    return Table(
        ["", *(f"predicted {label}" for label in labels)],
        [[f"actual {label}", *map(words.whole, cells[row])] for row, label in enumerate(labels)],
        notes=[note] if len(matrix.labels) > MOST_ROWS else [],
        tints={
            (row, column + 1): palette.shade(count / cells.max())
            for (row, column), count in np.ndenumerate(cells)
            if count
        },
    )


as_html.register(Counts, lambda counts: counts_table(counts)._repr_html_())
as_text.register(Counts, lambda counts: repr(counts_table(counts)))
as_html.register(ConfusionMatrix, lambda matrix: matrix_table(matrix)._repr_html_())
as_text.register(ConfusionMatrix, lambda matrix: repr(matrix_table(matrix)))
