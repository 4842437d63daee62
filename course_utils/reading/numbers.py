"""Columns as numbers, with nan for whatever is missing or unreadable."""

import numpy as np
import pandas as pd

from ..metrics.inputs import Array
from ..metrics.spellings import THOUSANDS, comma_is_decimal, number
from .grid import HEAD_ROWS, Grid


def read_numbers(table: Grid, places: list[int]) -> list[Array]:
    columns = zip(places, table.load(places, False), strict=True)
    return [_numbers(table, place, column) for place, column in columns]


def _numbers(table: Grid, place: int, column: pd.Series) -> Array:
    if column.dtype.kind in "biuf":
        kind = np.float32 if str(column.dtype).lower() == "float32" else np.float64
        return np.asarray(column.to_numpy(kind, na_value=np.nan))
    is_category = isinstance(column.dtype, pd.CategoricalDtype)
    if complex in map(type, column.iloc[:HEAD_ROWS].astype(object)):
        raise ValueError(
            f"{table.names[place]!r} holds complex numbers. Give one real number a row."
        )
    if not is_category:
        column = column.astype(object)
        plain = np.asarray(pd.to_numeric(column, errors="coerce"), dtype=float)
        if not any(np.isfinite(number(str(v))) or "," in str(v) for v in column[np.isnan(plain)]):
            # Only plain numbers and words, which is far quicker. astype is exact in every pandas.
            return np.asarray(column.where(~np.isnan(plain), np.nan).astype(float))
    codes, distinct = pd.factorize(column if is_category else column.astype("string"))
    texts = [str(value).strip() for value in distinct.tolist()]
    values = np.array([*map(number, texts), np.nan])  # a missing value has the code -1
    percent = np.array(["%" in text for text in texts], dtype=bool)
    unclear = percent.any() & ~percent & (values[:-1] > 1)
    if any("," in text for text in texts):
        grouped = np.array([bool(THOUSANDS.fullmatch(text)) for text in texts])
        unclear |= grouped & (np.isnan(values[:-1]) | (not comma_is_decimal(texts)))
    if unclear.any():
        raise ValueError(
            f"{texts[unclear.argmax()]!r} in {table.names[place]!r} ({table.where(codes == unclear.argmax())}) can be "
            "read in two ways. Write the numbers with a decimal point, no thousands separator, and % on all or none."
        )
    return np.asarray(values[codes])
