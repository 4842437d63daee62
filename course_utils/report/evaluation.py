"""From predictions to the parts of a report. Only this module asks what kind of problem it is."""

from dataclasses import dataclass, replace

from ..metrics import inputs
from ..metrics.intervals.cells import Cells
from ..metrics.intervals.ranks import Ladder, covering_auc
from ..metrics.intervals.sample import Sample
from ..reading.predictions import Doubt, Predictions
from . import by_group, classes, costs, decisions, drawn, ranking, verdict, versus
from .answers import Decisions, Truth, decide
from .classes import Classes
from .costs import Cheapest, Priced
from .given import Groups
from .parts import Alarm, Part
from .ranking import Scored
from .stakes import Stakes
from .verdict import Verdict


@dataclass(frozen=True)
class Evaluation:
    read: Predictions
    cases: int
    verdict: Verdict
    parts: list[Part]
    scored: Scored | None = None  # what the curves are drawn from

    @property
    def alarms(self) -> list[Alarm]:
        """The worst first."""
        found = (finding.alarm for part in self.parts for finding in part.findings if finding.alarm)
        return sorted(dict.fromkeys(found), key=lambda alarm: -alarm.gravity)


def evaluate(
    read: Predictions,
    threshold: float | None,
    stakes: Stakes,
    groups: Groups | None,
    second: Predictions | None,
) -> Evaluation:
    if threshold is not None and read.y_score is None:
        raise ValueError(
            "A threshold needs scores for one positive class, and there are none. Leave it out, "
            "or add the scores and name their class."
        )
    decided = (
        None if read.positive is None else decide(read, Truth.of(read, Sample.of(0)), threshold)
    )
    how = drawn.describe(read, threshold)
    if decided is None:
        found = _many_classes(read, how.sample, stakes, groups, second)
    elif how.unseen:
        found = _flags_alone(read, Truth.of(read, how.sample), decided, how.unseen)
    else:
        found = _one_class(
            read, Truth.of(read, how.sample), decided, threshold, stakes, groups, second
        )
    worst = next((alarm for alarm in found.alarms if alarm.clause), None)
    return replace(
        found,
        verdict=found.verdict.despite(worst),
        parts=[Part(summary=how.said, notes=how.notes), *found.parts],
    )


def _many_classes(
    read: Predictions,
    sample: Sample,
    stakes: Stakes,
    groups: Groups | None,
    second: Predictions | None,
) -> Evaluation:
    assert read.y_pred is not None
    if stakes != Stakes():
        raise ValueError(
            "Costs and prevalence are about one class against the rest, and there are several "
            "classes here. Name that class with positive= (--positive on the command line)."
        )
    sorted_out = Classes(read.y_true, read.y_pred, sample)
    parts = [classes.overall(sorted_out), classes.each_class(sorted_out)]
    if read.class_scores:
        parts.append(classes.scores(sorted_out, read.class_scores))
    if groups:
        parts.append(by_group.of_many_classes(groups, sample, read.y_true == read.y_pred))
    if second:
        parts.append(versus.of_many_classes(read, sample, second))
    return Evaluation(read, sample.separate(), classes.verdict(sorted_out), parts)


def _flags_alone(read: Predictions, truth: Truth, decided: Decisions, unseen: float) -> Evaluation:
    """Where some cases that were left alone had no chance of a label, only precision can be had."""
    assert decided.flagged is not None
    precision = decisions.measures(truth, Cells(truth.sample, truth.is_positive, decided.flagged))[
        "precision"
    ]
    said = verdict.by_flags_alone(precision.interval, unseen)
    part = Part(
        summary=said.reasons,
        notes=[
            *decided.notes,
            "Every figure but precision needs labels for the cases left alone, and is left out.",
        ],
        metrics={"precision": replace(precision, baseline=float("nan"))},
        record={"threshold": decided.threshold},
    )
    return Evaluation(read, truth.sample.separate(), said, [part])


def _one_class(
    read: Predictions,
    truth: Truth,
    decided: Decisions,
    threshold: float | None,
    stakes: Stakes,
    groups: Groups | None,
    second: Predictions | None,
) -> Evaluation:
    stakes.require_both_classes(truth.is_positive)
    cells = (
        None if decided.flagged is None else Cells(truth.sample, truth.is_positive, decided.flagged)
    )
    scored = None
    if read.y_score is not None and 0 < truth.is_positive.mean() < 1:
        ladder = Ladder(truth.is_positive, read.y_score, truth.sample)
        scored = Scored(truth, read.y_score, ladder, covering_auc(ladder), decided.threshold)
    present = Priced.of(cells, stakes) if cells and stakes.prices else None
    best = Cheapest.of(scored, stakes) if scored and stakes.prices else None
    each_group, mixed = (
        by_group.of_one_class(groups, truth, decided.flagged, scored) if groups else (Part(), False)
    )

    outcomes = decisions.outcomes(truth, cells, threshold) if cells else Part()
    if (present or best) and min(truth.separate):
        said = verdict.by_cost(present, best, stakes)
    elif cells:
        said = verdict.by_price(
            truth, cells, outcomes.metrics["balanced_accuracy"].interval, stakes, mixed
        )
    else:
        said = verdict.by_ranking(scored.auc if scored else None, mixed)

    parts = [decisions.setting(truth, decided), outcomes, Part(summary=said.reasons)]
    if cells and present:
        on_these = Priced.of(cells, Stakes(stakes.prices)) if stakes.prevalence else present
        parts.append(costs.here(on_these, stakes))
    if cells and stakes.prevalence is not None:
        parts.append(costs.in_use(truth, cells, stakes, present))
    if scored and stakes.prices:
        parts.append(costs.cheapest_threshold(scored, best, present, stakes))
    if scored:
        parts.append(ranking.quality(scored, mixed))
    elif read.y_score is not None:
        parts.append(
            Part(
                notes=["The true labels are all of one class, so the scores have no AUC or curves."]
            )
        )
    if scored and cells and not stakes.prices:
        parts.append(ranking.poor_threshold(scored, cells.counts))
    if not cells and (groups or stakes != Stakes()):
        note = "With no threshold, no group is judged, and no precision or present cost is given."
        parts.append(Part(notes=[Doubt(note, minor=True)]))
    parts += [_other_classes(read, truth, threshold), each_group]
    if second:
        parts.append(versus.of_one_class(read, truth, decided, scored, second, stakes))

    return Evaluation(read, truth.sample.separate(), said, parts, scored)


def _other_classes(read: Predictions, truth: Truth, threshold: float | None) -> Part:
    if read.y_pred is None or len(inputs.distinct(read.y_true, read.y_pred)) <= 2:
        return Part()
    if threshold is not None:  # or the positive class would have two recalls
        return Part(notes=["A threshold decides one class, so there is no table of all."])
    each = classes.each_class(Classes(read.y_true, read.y_pred, truth.sample))
    if len(truth.others) == 1 and not read.class_scores:  # the third label is no class
        return Part(record=each.record)
    return replace(
        each, summary=[], findings=[replace(finding, alarm=None) for finding in each.findings]
    )
