"""The CSV files that learners read for themselves. NOTICE.md gives their credits and licences."""

from pathlib import Path

_NAMES = ("loans",)


def data_file(name: str) -> Path:
    """The path of a data set's CSV file, for `pd.read_csv`.

    `"loans"` holds 9,857 real loans, each with ten numbers and an `outcome`, "bad" or "good".

    >>> data_file("loans").name
    'loans.csv'
    """
    if not isinstance(name, str) or name not in _NAMES:
        choices = " or ".join(map(repr, _NAMES))
        raise ValueError(f"There is no data file called {name!r}. Give {choices}, in quotes.")
    return Path(__file__).with_name(f"{name}.csv")
