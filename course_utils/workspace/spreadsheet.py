"""Text that a spreadsheet leaves as text."""

import re

_CONVERTED = re.compile(r"true$|false$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d")


def as_text(value: str) -> str:
    """Put an apostrophe before whatever could become a formula, a number or a date.

    >>> [as_text(name) for name in ["Ana", "=1+1", "007", "MAY2"]]
    ['Ana', "'=1+1", "'007", "'MAY2"]
    """
    if value[:1].isalpha() and not _CONVERTED.match(value.lower()):
        return value
    return f"'{value}"
