"""Whether the model serves each group of cases alike."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from ..display import words
from ..display.tables import Table
from ..metrics.inputs import Array, Mask
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.groups import p_values
from ..metrics.intervals.ranks import Ladder, covering_auc
from ..metrics.intervals.results import FALSE_ALARMS, Interval
from ..metrics.intervals.sample import Sample
from .answers import Truth
from .classes import share_of
from .decisions import rates
from .given import Groups
from .parts import NAMES, Alarm, Finding, Part, ends, rate_and_span
from .ranking import Scored

MOST_NAMED, MISLEADING = 3, 0.1  # groups in the summary; a gap between pooled and within-group AUC
# For each way of being wrong, in words: which cases could suffer it, and which did.
Errors = dict[str, tuple[Mask, Mask]]


@dataclass
class _Group:
    rows: int
    cases: float
    metrics: dict[str, Interval] = field(default_factory=dict)
    counts: dict[str, Any] = field(default_factory=lambda: dict.fromkeys(["tp", "fp", "fn", "tn"]))
    rarer: float = 0  # the cases of its rarer class, which say how much its AUC counts


def _members(groups: Groups) -> dict[str, Array]:
    order, sizes = np.argsort(groups.of_case, kind="stable"), np.bincount(groups.of_case)
    return dict(zip(groups.names, np.split(order, sizes.cumsum()[:-1]), strict=True))


def of_one_class(
    groups: Groups, truth: Truth, flagged: Mask | None, scored: Scored | None
) -> tuple[Part, bool]:
    """The part, and whether the groups' scores are on scales of their own."""
    found = {}
    for name, rows in _members(groups).items():
        own, sample = truth.is_positive[rows], truth.sample[rows]
        found[name] = group = _Group(len(rows), sample.total())
        if flagged is not None:
            cells = Cells(sample, own, flagged[rows])
            group.counts, group.metrics = asdict(cells.counts), rates(cells)
        if scored and own.any() and not own.all():
            group.metrics["roc_auc"] = covering_auc(Ladder(own, scored.scores[rows], sample))
            group.rarer = min(sample.separate(own), sample.separate(~own))
    shown, errors = ["roc_auc"] if scored else [], Errors()
    if flagged is not None:
        shown, is_positive = ["recall", "specificity", "precision", *shown], truth.is_positive
        errors[f"missed {{}} {truth.kind(True)}"] = is_positive, ~flagged
        errors[f"wrongly flagged {{}} {truth.kind(False)}"] = ~is_positive, flagged
    part = _part(groups, truth.sample, found, shown, errors)
    mixed = _mixed_scales(list(found.values()), scored.auc) if scored else []
    return replace(part, findings=mixed + part.findings), any(
        f.alarm and f.alarm.clause for f in mixed
    )


def _mixed_scales(groups: list[_Group], pooled: Interval) -> list[Finding]:
    """Scores can rank well within each group and badly across them, or the other way round."""
    groups = [group for group in groups if group.rarer >= 10]
    if len(groups) < 2:
        return []
    aucs = [group.metrics["roc_auc"].value for group in groups]
    within = float(np.average(aucs, weights=[group.rarer for group in groups]))
    if abs(within - pooled.value) < MISLEADING or pooled.low <= within <= pooled.high:
        return []
    lower = pooled.value < within
    cause = (
        "So a score does not mean the same in every group, as when each has a model of its own"
        if lower
        else "So much of the ranking only tells the groups apart"
    )
    text = (
        f"Within a group, the scores put {words.percent(min(aucs))} to {words.percent(max(aucs))} of pairs in the "
        f"right order, but {words.percent(pooled.value)} when the groups are mixed. {cause}. Judge them group by group."
    )
    clause = "its scores do not mean the same in every group, so the pooled figures mislead"
    return [Finding(text, "10", Alarm(text, clause if lower else "", gravity=2.5))]


def of_many_classes(groups: Groups, sample: Sample, right: Mask) -> Part:
    found = {}
    for name, rows in _members(groups).items():
        own = sample[rows]
        found[name] = _Group(len(rows), own.total(), {"accuracy": share_of(own, right[rows])})
    errors = {"was wrong on {} cases": (np.ones_like(right), ~right)}
    return _part(groups, sample, found, ["accuracy"], errors)


def _part(
    groups: Groups, sample: Sample, found: dict[str, _Group], shown: list[str], errors: Errors
) -> Part:
    rows = [
        [
            name,
            words.whole(g.cases),
            *(rate_and_span(g.metrics[m]) if m in g.metrics else "undefined" for m in shown),
        ]
        for name, g in found.items()
    ]
    note = (
        "Each rate has its 95% interval, and is undefined where the group has none of the cases that "
        "it is a share of. Among many groups, some differ by luck alone."
    )
    record = {
        name: {
            "rows": g.rows,
            "counts": g.counts,
            "metrics": {m: ends(i) for m, i in g.metrics.items()},
        }
        for name, g in found.items()
    }
    compared = bool(errors) and len(found) > 1
    findings = _badly_served(groups, sample, errors) if compared else []
    none = f"Among the {len(found):,} groups, none is clearly served worse than the rest. A small group may hide a problem."
    header = ["group", "cases" if sample.clusters is None else "rows", *(NAMES[m] for m in shown)]
    return Part(
        summary=[none] if compared and not findings else [],
        findings=findings,
        tables={"Each group": Table(header, rows, [note])},
        record={"groups": record},
    )


def _badly_served(groups: Groups, sample: Sample, errors: Errors) -> list[Finding]:
    """The chance of naming any group, when all are served alike, is held down by Bonferroni's rule."""
    size, tested, found = len(groups.names), 0, []
    for what, (among, wrong) in errors.items():
        if not len(rows := np.flatnonzero(among)):
            continue
        own, codes = sample[rows], groups.of_case[rows]
        chances = p_values(own, codes, wrong[rows], size)
        cases, failed = own.totals(codes, size), np.bincount(codes, own.mass * wrong[rows], size)
        tested += int(np.sum(~np.isnan(chances)))
        for g in np.flatnonzero(chances < FALSE_ALARMS):
            rate, elsewhere = (
                failed[g] / cases[g],
                (failed.sum() - failed[g]) / (cases.sum() - cases[g]),
            )
            did = what.replace("{}", f"{words.whole(failed[g])} of {words.whole(cases[g])}", 1)
            text = (
                f"The group {groups.names[g]!r} is served badly: the model {did} there "
                f"({words.percent(rate)}), against {words.percent(elsewhere)} in the other groups."
            )
            found.append(
                (
                    rate - elsewhere,
                    chances[g],
                    text,
                    f"it serves the group {groups.names[g]!r} badly",
                )
            )
    clear = [each[2:] for each in sorted(found, reverse=True) if each[1] * tested < FALSE_ALARMS]
    luck = f"That is more than luck would explain, even among {size:,} groups."
    return [
        Finding(
            f"{text} {luck}", "09", Alarm(text, clause, gravity=2) if place < MOST_NAMED else None
        )
        for place, (text, clause) in enumerate(clear)
    ]
