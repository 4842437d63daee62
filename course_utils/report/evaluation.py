"""From predictions to the parts of a report. Only this module asks what kind of problem it is."""

from dataclasses import dataclass

from ..metrics import inputs
from ..metrics.counts import tally
from ..metrics.curves import Ranking
from ..metrics.matrix import count_pairs
from ..reading.predictions import Doubt, Predictions
from . import by_group, classes, costs, decisions, ranking, versus
from .answers import Truth, decide
from .costs import Stakes
from .given import Groups
from .parts import Part
from .ranking import Scored


@dataclass(frozen=True)
class Evaluation:
    read: Predictions
    parts: list[Part]
    scored: Scored | None = None  # what the pictures are drawn from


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
    if read.positive is None:
        return _many_classes(read, stakes, groups, second)
    return _one_class(read, threshold, stakes, groups, second)


def _many_classes(
    read: Predictions, stakes: Stakes, groups: Groups | None, second: Predictions | None
) -> Evaluation:
    assert read.y_pred is not None
    if stakes != Stakes():
        raise ValueError(
            "Costs and prevalence are about one class against the rest, and there are several "
            "classes here. Name that class with positive= (--positive on the command line)."
        )
    matrix = count_pairs(read.y_true, read.y_pred)
    parts = [classes.overall(matrix), classes.each_class(matrix)]
    if read.class_scores:
        parts.append(classes.scores(read.y_true, read.class_scores))
    if groups:
        parts.append(by_group.of_many_classes(groups, read.y_true == read.y_pred))
    if second:
        parts.append(versus.of_many_classes(read, second))
    return Evaluation(read, parts)


def _one_class(
    read: Predictions,
    threshold: float | None,
    stakes: Stakes,
    groups: Groups | None,
    second: Predictions | None,
) -> Evaluation:
    truth = Truth.of(read)
    stakes.require_both_classes(truth)
    decided = decide(read, truth, threshold)
    counts = None if decided.flagged is None else tally(truth.is_positive, decided.flagged)
    parts = [decisions.setting(truth, decided)]
    chosen = None if threshold is None else decided.threshold
    if counts:
        parts.append(decisions.outcomes(truth, counts, chosen, bool(stakes.prices)))
    if counts and stakes.prices:
        parts.append(costs.here(counts, stakes))
    if counts and stakes.prevalence is not None:
        parts.append(costs.in_use(truth, counts, stakes))
    scored = None
    if read.y_score is not None and 0 < truth.is_positive.mean() < 1:
        ranked = Ranking(truth.is_positive, read.y_score)
        scored = Scored(truth, read.y_score, ranked, decided.threshold)
        parts.append(ranking.quality(scored))
        if stakes.prices:
            parts.append(costs.cheapest_threshold(scored, counts, stakes))
        elif counts:
            parts.append(ranking.poor_threshold(scored, counts))
    elif read.y_score is not None:
        note = "The true labels are all of one class, so the scores have no AUC or curves."
        parts.append(Part(notes=[Doubt(note)]))
    if not counts and (groups or stakes != Stakes()):
        note = "With no threshold, no group is judged, and no precision or present cost is given."
        parts.append(Part(notes=[Doubt(note)]))
    if read.y_pred is not None and len(inputs.distinct(read.y_true, read.y_pred)) > 2:
        each = classes.each_class(count_pairs(read.y_true, read.y_pred))
        if threshold is not None:  # or the positive class would have two recalls
            each = Part(notes=["A threshold decides one class, so there is no table of all."])
        elif len(truth.others) == 1 and not read.class_scores:  # the third label is no class
            each = Part(record=each.record)
        parts.append(each)
    if groups:
        parts.append(by_group.of_one_class(groups, truth, decided.flagged, read.y_score))
    if second:
        parts.append(versus.of_one_class(read, truth, decided, second, stakes))
    return Evaluation(read, parts, scored)
