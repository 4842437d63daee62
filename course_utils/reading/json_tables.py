"""JSON as a table: records in a list or one to a line, or any of the forms that pandas writes."""

import json
import re
from typing import Any

import pandas as pd

from . import limits
from .grid import Grid, frame_grid

_ADVICE = 'Save a list of records such as [{"y": 1, "score": 0.9}], or one on each line.'
_TOO_DEEP = f"The JSON is nested more than {limits.DEPTH} deep, which is the limit. {_ADVICE}"


def json_grid(data: bytes, source: str) -> Grid:
    try:
        if re.match(rb"\s*\{.*\}\s*\n\s*\{", data):
            data = b"[%b]" % b",".join(line for line in data.split(b"\n") if line.strip())
        return frame_grid(_frame(json.loads(data)), source)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except (json.JSONDecodeError, TypeError) as error:
        cause = getattr(error, "msg", error)
        raise ValueError(f"The file begins as JSON, but is no table ({cause}). {_ADVICE}") from None


def _frame(found: Any) -> pd.DataFrame:
    if isinstance(found, list):
        return _records(found)
    if isinstance(found.get("columns"), list) and isinstance(found.get("data"), list):
        limits.enforce(len(found["columns"]), limits.COLUMNS, "columns")
        if any(len(row) != len(found["columns"]) for row in found["data"]):
            raise TypeError("its rows differ in length")
        return pd.DataFrame(found["data"], columns=found["columns"])
    lists = {name: value for name, value in found.items() if isinstance(value, list) and value}
    if len(records := [value for value in lists.values() if isinstance(value[0], dict)]) == 1:
        return _records(records[0])
    if lists and len({len(value) for value in lists.values()}) == 1:
        limits.enforce(len(lists), limits.COLUMNS, "columns")
        return pd.DataFrame(lists)
    if not all(isinstance(value, dict) for value in found.values()):
        raise TypeError("its values are not columns of one length")
    if len(found) > len(next(iter(found.values()))) or all(name.isdecimal() for name in found):
        return _records(list(found.values()))
    rows: dict[str, dict[str, Any]] = {}
    for name, column in found.items():
        for row, value in column.items():
            rows.setdefault(row, {})[name] = value
    return _records(list(rows.values()))


def _flat(record: Any, prefix: str = "", depth: int = 0) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise TypeError("one of its rows is not a record")
    if depth > limits.DEPTH:
        raise ValueError(_TOO_DEEP)
    if not depth and dict not in map(type, record.values()):
        return record
    flat: dict[str, Any] = {}
    for name, value in record.items():
        inner = isinstance(value, dict)
        flat |= _flat(value, f"{prefix}{name}.", depth + 1) if inner else {prefix + name: value}
    return flat


def _records(records: list[Any]) -> pd.DataFrame:
    """Each new key costs a whole column, so they are counted first."""
    flat = [_flat(record) for record in records]
    columns = len(set().union(*flat))
    limits.enforce(columns, limits.COLUMNS, "columns")
    empty = columns * len(flat) - sum(map(len, flat))
    limits.enforce(empty, limits.SHEET_CELLS, "empty cells, for keys that only some records have")
    return pd.DataFrame(flat)
