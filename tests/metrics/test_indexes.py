"""pandas columns with one index in two orders are never matched by position."""

import numpy as np
import pandas as pd
import pytest

import course_utils as cu

Y = pd.Series([1, 0, 1, 0, 0, 1, 0, 0], index=list("abcdefgh"))
P = (Y + np.arange(8) / 8) / 2
CALLS = {
    **{
        f.__name__: lambda second, f=f: f(Y, second.round())
        for f in (
            cu.accuracy,
            cu.f1,
            cu.confusion_matrix,
            cu.confusion_counts,
            cu.outcome_explorer,
            cu.report,
        )
    },
    **{
        f.__name__: lambda second, f=f: f(Y, second)
        for f in (
            cu.roc_auc,
            cu.pr_curve,
            cu.log_loss,
            cu.calibration_curve,
            cu.auc_interval,
            cu.threshold_explorer,
            cu.cost_explorer,
            cu.calibration_explorer,
            cu.pairs_explorer,
            cu.train_test_split,
        )
    },
    **{
        name: lambda second, name=name: cu.report(
            Y, y_score=P, **{name: second.round() + (name != "versus")}
        )
        for name in ("groups", "versus", "counts", "weights", "clusters")
    },
    "a table": lambda second: cu.report(pd.DataFrame({"y": Y, "score": P}), groups=second.round()),
    "what was read": lambda second: cu.report(
        cu.read_predictions(pd.DataFrame({"y": Y, "score": P})), versus=second
    ),
    "two scores": lambda second: cu.compare_auc(Y.to_numpy(), P, second),
    "two answers": lambda second: cu.mcnemar(Y.to_numpy(), Y, second.round()),
    "bootstrap": lambda second: cu.bootstrap_interval(Y, Y, "f1", clusters=second),
    "texts": lambda second: cu.threshold_explorer(Y, P, texts=second.astype(str)),
    "stratify": lambda second: cu.train_test_split(Y, stratify=second.round()),
    "table": lambda second: cu.table({"y": Y, "p": second}),
    "lines": lambda second: cu.plot_lines(P, {"p": second}, title="P"),
}


@pytest.mark.parametrize("name", CALLS)
def test_another_order_is_refused_and_another_index_is_matched_by_position(name):
    with pytest.raises(ValueError, match="same labels in different orders"):
        CALLS[name](P[::-1])
    CALLS[name](P.reset_index(drop=True))
