"""marks.csv, which the teacher may type in. What differs from what was last worked out is theirs."""

import csv
import hashlib
import io
import json
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from bs4 import UnicodeDammit

from course_utils.workspace.spreadsheet import as_text
from course_utils.writing import write_whole

Key = tuple[str, str]  # a learner's name, and a homework's
Row = dict[str, str]
FIRST, LAST = ["name", "homework"], ["automatic", "total", "comment", "note"]
TYPED = " typed"


def number(text: str) -> float | None:
    """A spreadsheet may have written 4.5 as 4,5."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _same(first: str, second: str) -> bool:
    return first.strip() == second.strip() or number(first) == number(second) is not None


@dataclass
class Sheet:
    """`given` holds the cells that the teacher typed, and `headings` the columns that the sheet now has.

    Each row has a `key` to the record of how it was written. So it may be moved or renamed, or saved
    from a window that was left open during a later run.
    """

    path: Path
    record: Path
    given: dict[Key, Row] = field(default_factory=dict)
    headings: list[str] = field(default_factory=list)
    own_rows: list[Row] = field(default_factory=list)  # which the teacher made

    @cached_property
    def _written(self) -> dict[str, Row]:
        """Every row that there has been, by its key. Under the key and TYPED, what was typed in it."""
        return dict(json.loads(self.record.read_bytes())) if self.record.exists() else {}

    @classmethod
    def read(cls, path: Path, record: Path) -> "Sheet":
        sheet = cls(path, record)
        if not path.exists():
            return sheet
        text = (
            UnicodeDammit(
                path.read_bytes(), user_encodings=["utf-8", "windows-1252"]
            ).unicode_markup
            or ""
        )
        separator = max(",;\t", key=text.partition("\n")[0].count)
        header, *lines = [*csv.reader(io.StringIO(text, newline=""), delimiter=separator)] or [[]]
        named = [column for column in header if column]
        if not record.exists() or "key" not in header or len(set(named)) < len(named):
            raise ValueError(
                f"{path} was left alone, as it is not this command's sheet, or its headings were "
                "changed. It needs its column `key`, and no heading twice. Mend it, or rename it."
            )
        sheet.headings = named
        for place, line in enumerate(lines, 2):
            if any(cell and not heading for heading, cell in zip_longest(header, line)):
                raise ValueError(f"Row {place} of {path} has a cell under no heading. Give it one.")
            row = {heading: cell for heading, cell in zip(header, line, strict=False) if heading}
            if not row.get("key", "").strip():
                sheet.own_rows += [row] if any(line) else []
                continue
            before = sheet._written.get(row["key"].strip())
            if not before or (key := (before["name"], before["homework"])) in sheet.given:
                raise ValueError(
                    f"Row {place} of {path} has a `key` that is wrong or repeated. If the row is your own, empty that cell."
                )
            typed = {
                column: text
                for column, text in row.items()
                if column not in (*FIRST, "note", "key") and not _same(text, before.get(column, ""))
            }
            # In a window that was left open, a mark that goes back to what it was is typed too.
            earlier = sheet._written.get(code := row["key"].strip() + TYPED, {})
            sheet.given[key] = {c: row[c] for c in earlier if c in row and c not in LAST} | typed
            sheet._written[code] = typed
        return sheet

    def typed(self, key: Key) -> Row:
        return self.given.setdefault(key, {})

    def write(self, rows: dict[Key, Row], questions: list[str]) -> None:
        """Rows that the teacher made go last."""
        shown = []
        for key in [
            *rows,
            *(key for key, typed in self.given.items() if key not in rows and any(typed.values())),
        ]:
            ours = dict(zip(FIRST, key, strict=True)) | rows.get(
                key, {"note": "Kept for what you typed."}
            )
            code = "k" + hashlib.sha256(repr(ours).encode()).hexdigest()[:8]
            self._written[code] = ours
            self._written.pop(code + TYPED, None)
            typed = {column: text for column, text in self.typed(key).items() if text.strip()}
            shown.append(ours | typed | {"name": as_text(key[0]), "key": code})
        columns = dict.fromkeys([*FIRST, *questions, *LAST, *self.headings, "key"])
        table = csv.DictWriter(text := io.StringIO(), columns)
        table.writeheader()
        table.writerows([*shown, *self.own_rows])
        write_whole(self.record, json.dumps(self._written).encode())
        try:
            write_whole(
                self.path, text.getvalue().encode("utf-8-sig", "replace")
            )  # the mark is for Excel
        except PermissionError:
            raise ValueError(f"Cannot write {self.path}. Close it, and run this again.") from None
