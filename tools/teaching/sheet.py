"""marks.csv, which the teacher may type in. What differs from what was last worked out is theirs."""

import csv
import io
import json
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import UnicodeDammit

from course_utils.workspace.spreadsheet import as_text
from course_utils.writing import write_whole

Key = tuple[str, str]  # a learner's name, and a homework's
Row = dict[str, str]
FIRST, LAST = ["name", "homework"], ["automatic", "total", "comment", "note"]


def number(text: str) -> float | None:
    """A spreadsheet may have written 4.5 as 4,5."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _same(first: str, second: str) -> bool:
    return first.strip() == second.strip() or number(first) == number(second) is not None


def _plain(name: str) -> str:
    return name.strip().removeprefix("'")


@dataclass
class Sheet:
    """`given` holds the cells that the teacher typed, and `added` the columns that they made."""

    path: Path
    record: Path
    given: dict[Key, Row] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)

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
        if not record.exists() or not set(FIRST) <= set(header) or len(set(named)) < len(named):
            raise ValueError(
                f"{path} was left alone, as it is not this command's sheet, or its headings were "
                "changed. It needs `name` and `homework`, and no heading twice. Mend it or rename it."
            )
        last = json.loads(record.read_bytes())
        ours = {(_plain(row["name"]), row["homework"]): row for row in last["rows"]}
        sheet.added = [column for column in named if column not in last["columns"]]
        for place, line in enumerate(lines, 2):
            row = dict(zip(header, line, strict=False))
            key = _plain(row.get("name", "")), row.get("homework", "").strip()
            if not any(line):
                continue
            if key in sheet.given or any(
                c for h, c in zip([*header, *[""] * len(line)], line, strict=False) if not h
            ):
                raise ValueError(
                    f"Row {place} of {path} repeats a name, or has a cell under no heading. Mend it, so "
                    "that nothing that you typed is lost."
                )
            before = ours.get(key, {})
            typed = {c: row[c] for c in named if c in row and not _same(row[c], before.get(c, ""))}
            sheet.given[key] = {c: text for c, text in typed.items() if c not in (*FIRST, "note")}
        return sheet

    def typed(self, key: Key) -> Row:
        return self.given.setdefault((_plain(as_text(key[0])), key[1]), {})

    def write(self, rows: dict[Key, Row], questions: list[str]) -> None:
        """Rows that the teacher made go last."""
        columns = [*FIRST, *questions, *LAST]
        ours = [
            {"name": as_text(name), "homework": homework} | row
            for (name, homework), row in rows.items()
        ]
        shown = [row | self.typed(key) for key, row in zip(rows, ours, strict=True)]
        known = {(_plain(row["name"]), row["homework"]) for row in ours}
        shown += [
            {"name": as_text(key[0]) if key[0] else "", "homework": key[1]} | row
            for key, row in self.given.items()
            if row and key not in known
        ]
        every = dict.fromkeys([*columns, *self.added, *(column for row in shown for column in row)])
        table = csv.DictWriter(text := io.StringIO(), every)
        table.writeheader()
        table.writerows(shown)
        try:
            write_whole(
                self.path, text.getvalue().encode("utf-8-sig", "replace")
            )  # the mark is for Excel
        except PermissionError:
            raise ValueError(f"Cannot write {self.path}. Close it, and run this again.") from None
        write_whole(self.record, json.dumps({"columns": columns, "rows": ours}).encode())
