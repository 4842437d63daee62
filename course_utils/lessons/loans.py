"""The loans, which most lessons' tasks are about. This file has no number, so it is no lesson."""

import course_utils as cu

from ..checking.topics import Frame, Topic

LOANS = Topic(
    noun="loan",
    label="outcome",
    classes=("good", "bad"),
    split=lambda: cu.load_loans(),  # looked up late, since it needs pandas
    categories=["months"],
)


def all_loans() -> Frame:
    import pandas as pd

    return pd.read_csv(cu.data_file("loans"))
