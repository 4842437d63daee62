"""The order of rows and columns, and a column that has nothing to do with it, change no number."""

from io import BytesIO

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import course_utils as cu

LAYOUTS = ["score", "top score", "fractions", "called class", "logits", "three classes", "refusals"]


def table(layout, random, rows):
    y = np.arange(rows) % 2
    p = (1 / (1 + np.exp(-random.normal(2 * y - 1)))).round(2)
    said, three = (p >= 0.5).astype(int), random.dirichlet([1, 1, 1], rows).round(1)
    words = np.array(["Sound", "faulty", "sound", "FAULTY"])[y + 2 * (random.rand(rows) < 0.3)]
    columns = {
        "score": {"actual": words, "prob_faulty": np.where(random.rand(rows) < 0.1, np.nan, p)},
        "top score": {"y": y, "pred": said, "prob": np.maximum(p, 1 - p).round(2)},
        "fractions": {"y": y, "prediction": np.where(np.arange(rows) < rows - 5, said, p)},
        "called class": {"state": words, "class": np.where(said, "faulty", "sound"), "p_faulty": p},
        "logits": {"label": y, "logit_0": random.randn(rows), "logit_1": random.normal(y)},
        "three classes": {"y": np.arange(rows) % 3} | {f"prob_{k}": three[:, k] for k in range(3)},
        "refusals": {"y": y, "pred": np.where(random.rand(rows) < 0.2, "refused", said)},
    }
    return pd.DataFrame(columns[layout] | {"site": np.arange(rows) % 3 + 5})


def numbers(frame):
    try:
        read = cu.read_predictions(BytesIO(frame.to_csv(index=False).encode()))
    except ValueError:
        return "refused"
    costs = {} if read.positive is None else {"fp_cost": 1, "fn_cost": 4}
    found = cu.report(read, groups="site", **costs).to_dict()
    keys = ["rows", "positive", "counts", "metrics", "classes", "cost", "cheapest", "groups"]
    return pd.json_normalize({key: found[key] for key in keys}).map(rounded).to_json()


def rounded(value):
    return round(value, 9) if isinstance(value, float) else value


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(
    st.sampled_from(LAYOUTS),
    st.integers(0, 10**6),
    st.sampled_from([24, 260]),
    st.sampled_from(["id", "age", "comment", "member"]),
)
def test_no_number_changes(layout, seed, rows, extra):
    random = np.random.RandomState(seed)
    frame = table(layout, random, rows)
    unrelated = {
        "id": np.arange(rows),
        "age": random.rand(rows),
        "comment": random.choice(["fine, really", "see the label\nand the score", ""], rows),
        "member": random.randint(2, size=rows),
    }
    changed = frame.assign(**{extra: unrelated[extra]}).sample(frac=1, random_state=random)
    assert (
        numbers(changed.sample(frac=1, axis=1, random_state=random)) == numbers(frame) != "refused"
    )
