"""The loans of "Your turn", split once for every lesson."""

import pandas as pd
from sklearn.model_selection import train_test_split

from .files import data_file

SEED = 4  # with many seeds the model flags no loan at all, and its precision is then 0/0


def load_loans() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The loans as two tables, `train` and `test`: a stratified 70/30 split that never changes.

    >>> train, test = load_loans()
    >>> len(train), len(test)
    (6899, 2958)
    """
    loans = pd.read_csv(data_file("loans"))
    train, test = train_test_split(
        loans, test_size=0.3, stratify=loans["outcome"], random_state=SEED
    )
    return train, test
