"""Opening a text file, a workbook, JSON or a DataFrame as a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Any

import pandas as pd
from bs4 import UnicodeDammit

from . import limits, weka
from .delimited import text_grid
from .grid import HEAD_ROWS, Grid, frame_grid
from .json_tables import json_grid
from .layout import named_header
from .predictions import Doubt

_SAVE_AGAIN = "Save the predictions as CSV (UTF-8) or as XLSX."


def open_table(given: Any, wanted: list[str]) -> Grid:
    """`wanted` holds the column names that the caller gave, which help to find the header."""
    if hasattr(given, "get_columns"):  # polars, whose to_pandas would need pyarrow
        columns = {c.name: c.to_numpy() if c.dtype.is_float() else c.to_list() for c in given}
        given = pd.DataFrame(columns)
    if isinstance(given, pd.DataFrame):
        return frame_grid(given, "the DataFrame")
    source, data = _name_and_bytes(given)
    if len(data) < 5:  # at most a byte-order mark
        raise ValueError("The file is empty. Save it again, with a row for each case.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_table(data, source, wanted)
    limits.enforce(max(data.count(b"\n"), data.count(b"\r")) - 1, limits.ROWS, "rows")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    encoding = text.original_encoding or "utf-8"
    if not encoding.startswith(("utf-", "windows-1252")) or text.contains_replacement_characters:
        raise ValueError(f"The file is binary, or text in an unknown encoding. {_SAVE_AGAIN}")
    data = (text.unicode_markup or "").encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    del text  # the file is held three times over until then
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise ValueError(
            f"The file is binary, or unmarked UTF-16 (a NUL byte on line {line}). {_SAVE_AGAIN}"
        )
    if re.match(rb"(?i)(\s|%.*\n)*+@relation\s", data):
        raise ValueError(f"The file is in the ARFF format, which is not read. {_SAVE_AGAIN}")
    if re.match(rb'\s*\[?\s*\{\s*"', data):
        return json_grid(data, source)
    table = weka.printed_grid(data, source) or text_grid(data, source, wanted)
    note = "The file is not in UTF-8, and was read as Windows-1252."
    return table.noting(note) if encoding == "windows-1252" else table


def _name_and_bytes(given: Any) -> tuple[str, bytes]:
    is_path, kind = isinstance(given, str | PathLike), type(given).__name__
    if not is_path and (isinstance(given, io.TextIOBase) or not hasattr(given, "read")):
        raise ValueError(f"Cannot read from a {kind}. Pass a path, a DataFrame or an 'rb' file.")
    name = str(given if is_path else getattr(given, "name", "the file"))
    try:
        with Path(given).expanduser().open("rb") if is_path else nullcontext(given) as file:
            size = limits.FILE_BYTES  # all that is known of a pipe
            if file.seekable():
                limits.enforce(size := file.seek(0, io.SEEK_END), limits.FILE_BYTES, "bytes")
                file.seek(0)  # the start, as a notebook's cell may be run twice on one upload
            data = bytes(file.read(size + 1))
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ValueError(f"Cannot open {name!r}: {cause}. Check its name and its folder.") from None
    limits.enforce(len(data), limits.FILE_BYTES, "bytes")
    return PureWindowsPath(name).name, data


def _workbook_table(data: bytes, source: str, wanted: list[str]) -> Grid:
    """The sheet of predictions, by way of tab-separated text with a line for each row."""
    import openpyxl
    from openpyxl.utils import get_column_letter

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            unpacked = sum(member.file_size for member in archive.infolist())
            limits.enforce(unpacked, limits.UNPACKED_BYTES, "bytes once unpacked")
            warnings.simplefilter("ignore")  # about styles and extensions, never values
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets.sort(key=lambda sheet: sheet is not book.active)
            likely = (s for s in sheets if named_header(list(islice(_rows(s), HEAD_ROWS)), wanted))
            sheet, lines, width, filled = next(likely, sheets[0]), [], 0, 0
            for row in limits.with_progress(_rows(sheet), source):
                lines.append("\t".join(row).rstrip("\t"))
                width, filled = max(width, lines[-1].count("\t") + 1), filled + bool(lines[-1])
                corner = f"cells (they reach to {get_column_letter(width)}{len(lines)})"
                limits.enforce(filled * width, limits.SHEET_CELLS, corner)
    except limits.TooLarge:
        raise
    except Exception:  # a damaged workbook raises whatever its zip or XML parser does
        cause = "The file is a damaged workbook, or another kind of zip file."
        raise ValueError(f"{cause} {_SAVE_AGAIN}") from None
    text = "\n".join(line and line + "\t" * (width - 1 - line.count("\t")) for line in lines)
    table = text_grid(text.encode(), source, wanted, separators="\t").noting(unit="row")
    remedy = "For another, save the file with that one showing."
    note = Doubt(f"Read the sheet {sheet.title!r}, one of {len(sheets)}.", remedy, minor=True)
    return table.noting(note) if len(sheets) > 1 else table


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
    for row in sheet.iter_rows(values_only=True):
        texts = ("" if value is None else " ".join(str(value).split()) for value in row)
        yield ['"' + text.replace('"', '""') + '"' if '"' in text else text for text in texts]
