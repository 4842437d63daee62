"""Whether the model serves each group of cases alike."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ..display import words
from ..display.tables import Table
from ..metrics.counts import tally
from ..metrics.curves import Ranking
from ..metrics.groups import served_badly
from ..metrics.inputs import Array, Mask
from ..metrics.intervals import Interval, delong_interval, wilson_interval
from ..metrics.report_intervals import LEVEL
from .answers import Truth
from .decisions import rates
from .given import Groups
from .parts import NAMES, Finding, Part, ends, kind_of_case, rate_and_span

MOST_NAMED = 3  # in the summary
# For each way of being wrong, in words: which cases could suffer it, and which did.
Errors = dict[str, tuple[Mask, Mask]]


def _members(groups: Groups) -> dict[str, Array]:
    order, sizes = np.argsort(groups.of_case, kind="stable"), np.bincount(groups.of_case)
    return dict(zip(groups.names, np.split(order, sizes.cumsum()[:-1]), strict=True))


def of_one_class(groups: Groups, truth: Truth, flagged: Mask | None, scores: Array | None) -> Part:
    measured: dict[str, dict[str, Interval]] = {}
    counts: dict[str, Any] = {}
    for name, rows in _members(groups).items():
        own, measured[name] = truth.is_positive[rows], {}
        if flagged is not None:
            cells = tally(own, flagged[rows])
            counts[name], measured[name] = asdict(cells), rates(cells)
        if scores is not None and own.any() and not own.all():
            measured[name]["roc_auc"] = delong_interval(Ranking(own, scores[rows]), LEVEL)
    if flagged is None:
        return _part(groups, measured, counts, ["roc_auc"], {})
    negative, positive = truth.class_names
    errors = {
        f"missed {{}} {kind_of_case(positive, 'cases')}": (
            truth.is_positive,
            truth.is_positive & ~flagged,
        ),
        f"wrongly flagged {{}} {kind_of_case(negative, 'cases')}": (
            ~truth.is_positive,
            ~truth.is_positive & flagged,
        ),
    }
    return _part(groups, measured, counts, ["recall", "specificity", "precision"], errors)


def of_many_classes(groups: Groups, right: Mask) -> Part:
    measured = {
        name: {"accuracy": wilson_interval(int(right[rows].sum()), len(rows))}
        for name, rows in _members(groups).items()
    }
    errors = {"was wrong on {} cases": (np.ones_like(right), ~right)}
    return _part(groups, measured, {}, ["accuracy"], errors)


def _part(
    groups: Groups,
    measured: dict[str, dict[str, Interval]],
    counts: dict[str, Any],
    shown: list[str],
    errors: Errors,
) -> Part:
    sizes = dict(zip(groups.names, np.bincount(groups.of_case).tolist(), strict=True))
    rows = [
        [
            name,
            f"{sizes[name]:,}",
            *(rate_and_span(own[m]) if m in own else "undefined" for m in shown),
        ]
        for name, own in measured.items()
    ]
    note = (
        "Each rate has its 95% interval, and is undefined where the group has none of the cases that "
        "it is a share of. Among many groups, some differ by luck alone."
    )
    record = {
        name: {
            "rows": sizes[name],
            "counts": counts.get(name, dict.fromkeys(["tp", "fp", "fn", "tn"])),
            "metrics": {metric: ends(interval) for metric, interval in own.items()},
        }
        for name, own in measured.items()
    }
    summary, findings = _badly_served(groups, errors) if errors and len(sizes) > 1 else ([], [])
    return Part(
        summary=summary,
        findings=findings,
        tables={"Each group": Table(["group", "cases", *(NAMES[m] for m in shown)], rows, [note])},
        record={"groups": record},
    )


def _badly_served(groups: Groups, errors: Errors) -> tuple[list[str], list[Finding]]:
    cases, wrong = (
        np.array([np.bincount(groups.of_case[mask], minlength=len(groups.names)) for mask in masks])
        for masks in zip(*errors.values(), strict=True)
    )
    found = []
    for kind, group in np.argwhere(served_badly(wrong, cases)):
        own, size = wrong[kind, group], cases[kind, group]
        elsewhere = (wrong[kind].sum() - own) / (cases[kind].sum() - size)
        what = list(errors)[kind].replace("{}", f"{own:,} of {size:,}", 1)
        text = (
            f"The group {groups.names[group]!r} is served badly: the model {what} there "
            f"({words.percent(own / size)}), against {words.percent(elsewhere)} in the other groups."
        )
        found.append((own / size - elsewhere, text))
    texts, among = (
        [text for _, text in sorted(found, reverse=True)],
        f"{len(groups.names):,} groups",
    )
    if not texts:
        none = (
            f"Among the {among}, none is clearly served worse than the rest. A small group "
            "may hide a problem."
        )
        return [none], []
    more = (
        [f"The findings name {len(texts) - MOST_NAMED:,} more."] if len(texts) > MOST_NAMED else []
    )
    luck = f"That is more than luck would explain, even among {among}."
    return [" ".join(texts[:MOST_NAMED] + more)], [
        Finding(f"{text} {luck}", "09") for text in texts
    ]
