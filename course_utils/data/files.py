"""The CSV files that learners read for themselves. NOTICE.md gives their credits and licences."""

from pathlib import Path

_NAMES = ("messages", "loans", "flights", "vowels", "reviews")
TOMORROW = Path(__file__).with_name("messages_tomorrow.csv")  # for lesson 05's last check alone
NEW_SPEAKERS = Path(__file__).with_name("vowels_new_speakers.csv")  # for lesson 14's check alone


def data_file(name: str) -> Path:
    """The path of a data set's CSV file, for `pd.read_csv`.

    `"messages"` holds real text messages, each with its `text` and a `label`, "spam" or "real".
    `"loans"` holds 9,857 real loans, each with ten numbers and an `outcome`, "bad" or "good".
    `"flights"` holds 20,000 flights from New York in 2013, with whether each was `late`.
    `"vowels"` holds 660 slices of speech, each with its `speaker`, `vowel` and nine measurements.
    `"reviews"` holds sentences of product reviews, with 20 people's ratings and a language model's scores.

    >>> data_file("loans").name
    'loans.csv'
    """
    if not isinstance(name, str) or name not in _NAMES:
        choices = ", ".join(map(repr, _NAMES))
        raise ValueError(f"There is no data file called {name!r}. Give one of {choices}.")
    return Path(__file__).with_name(f"{name}.csv")
