"""Weka's output. A label is written "2:spam", and only its number is sure to be whole."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ..metrics.labels import fold
from .grid import Grid, frame_grid
from .names import squash
from .predictions import Options

_CUT = 9  # a printed label of 10 letters may have been longer, and its last may be a lost space
_HEADER = re.compile(rb"\n *inst#,? +actual,? +predicted,? +error,? +(.*)")
_ROW = r" *\d+ +(\d+:.*?|\?) +(\d+:\S*(?: [^\s+]\S*)*|\?) +(?:\+ +)?([*\d?][*\d.,?E -]*)(?:\(.*)?"


def printed_grid(data: bytes, source: str) -> Grid | None:
    """The default output is padded with spaces, and its error column is blank on right rows."""
    if not _HEADER.search(b"\n" + data[:100_000]):
        return None
    above, scores, body, *more = _HEADER.split(b"\n" + data)
    if more:
        raise ValueError("The file holds several of Weka's tables. Delete all but the test data's.")
    rows, lines = {}, body.partition(b"\n===")[0].decode().split("\n")
    for number, line in enumerate(lines, above.count(b"\n") + 1):
        if row := re.fullmatch(_ROW, line):
            rows[number] = [row[1], row[2], *row[3].replace(",", " ").split()]
        elif line.strip():
            raise ValueError(f"Line {number} is not one of Weka's predictions. Mend or delete it.")
    names = ["actual", "predicted", "distribution" if b"distribution" in scores else "prediction"]
    frame = pd.DataFrame(rows.values())
    frame.columns = [names[i] if i < 3 else f"column {i + 1}" for i in frame]
    return frame_grid(frame, source).noting(lines=np.array(list(rows)), unit="line", index=None)


def plain(table: Grid, options: Options) -> Grid:
    """Name the classes by their numbers, and say which scores belong to which."""
    places = {squash(name): i for i, name in enumerate(table.names)}
    labelled = [places[name] for name in ("actual", "predicted") if name in places]
    if len(labelled) < 2 or not places.keys() & {"prediction", "distribution"}:
        return table
    columns = table.load(labelled, True)
    texts = [str(text) for column in columns for text in column.cat.categories]
    numbered = [match for text in texts if (match := re.fullmatch(r"(\d+):(?!\?)(.*)", text))]
    if not numbered and not {"inst", "error"} <= places.keys():
        return table
    named = _class_names(numbered, options.positive or "")
    bare = {t: re.sub(r"^\d+:", "", t) for t in texts} | {m[0]: named[int(m[1])] for m in numbered}
    held = {i: c.map(bare) for i, c in zip(labelled, columns, strict=True)} if numbered else {}
    if "distribution" not in places:
        return table.noting(held=held, roles={places["prediction"]: "top score"})
    names = list(table.names)
    for number, i in enumerate(range(places["distribution"], len(names)), 1):
        if number == 1 or names[i] == f"column {i + 1}":
            names[i] = f"distribution ({named.get(number, f'class {number}')})"
    return table.noting(held=held, names=names)


def _class_names(labels: list[re.Match[str]], positive: str) -> dict[int, str]:
    """Each number's longest name. One that was cut short is completed from the positive class."""
    longest = {int(m[1]): m for m in sorted(labels, key=lambda m: (len(m[2].strip("' ")), m[2]))}
    names = {number: match[2].strip("' ") for number, match in longest.items()}
    uses = Counter(map(fold, names.values()))
    cut = [number for number, match in longest.items() if len(match[0]) >= _CUT]
    begun = [number for number in cut if fold(positive).startswith(fold(names[number]))]
    if len(begun) == 1 and not uses[fold(positive)]:
        names[begun[0]] = positive
    return {n: f"{n}:{name}" if uses[fold(name)] > 1 else name for n, name in names.items()}
