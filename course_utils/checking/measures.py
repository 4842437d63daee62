"""Holding a number that a task returned to the predictions beside it, on every call."""

import math
from collections.abc import Callable

from ..metrics.curves import roc_auc
from .exercise import Refusal, Slip
from .probes import Probes, Run

Measure = Callable[[Run], float]


def agrees(given: float, wanted: float) -> bool:
    """Equal, or equal once rounded. For 0/0, scikit-learn gives 0 or 1."""
    if math.isnan(wanted):
        return math.isnan(given) or given in (0, 1)
    fewest = 0 if abs(wanted) >= 10 else 2
    return math.isclose(given, wanted, rel_tol=1e-5, abs_tol=1e-7) or any(
        given == round(given, digits) and abs(given - wanted) <= 0.5001 * 10**-digits
        for digits in range(fewest, 8)
    )


def fits(probes: Probes, name: str, measure: Measure) -> bool:
    return all(agrees(run[name], measure(run)) for run in probes.runs)


def expect(probes: Probes, name: str, right: Measure, advice: str, *slips: Slip) -> float:
    """Give the number for the real rows, or refuse. Each slip `gives` a `Measure` of its own."""
    if fits(probes, name, right):
        return right(probes.real)
    general = [
        Slip(
            "percentage",
            "That is a percentage. Return a share, from 0 to 1.",
            lambda r: 100 * right(r),
        ),
        *(
            Slip(
                "wrong_order",
                f"That is your `{other}`. Check each value, and their order.",
                lambda r, o=other: r[o],
            )
            for other, value in probes.real.values.items()
            if other != name and isinstance(value, float)
        ),
    ]
    for slip in [*slips, *general]:
        if fits(probes, name, slip.gives):
            opening = f"I calculated `{name}`, and got a different number."
            raise Refusal(slip.name, f"{opening} {slip.text}")
    require_measured_on_test(probes, name, right)
    run = next(run for run in probes.runs if not agrees(run[name], right(run)))
    when = f"When I {run.change}" if run.change else f"On the real {probes.topic.noun}s"
    raise Refusal(
        "number_does_not_fit",
        f"{when}, your `{name}` was {run[name]:.4g}. Going by the test labels and the other "
        f"things that you returned, it should be {right(run):.4g}. {advice}",
    )


def require_measured_on_test(probes: Probes, name: str, right: Measure) -> None:
    """Refuse a number that does not move with the test labels as `right` does."""
    before, after, noun = probes.made_up, probes.relabelled, probes.topic.noun
    if len({run[name] for run in probes.runs}) == 1:
        raise Refusal(
            "typed_number",
            f"Your `{name}` was {before[name]:.4g} whichever {noun}s I gave your function. Do not type "
            "a number or copy one. Work it out from the arguments.",
        )
    if before[name] == after[name] and right(before) != right(after):
        raise Refusal(
            "not_measured_on_test",
            f"When I changed the test labels, your `{name}` did not move. So it is not measured "
            f"against them. Did you give the predictions in place of the true labels? Or did you use "
            f"{noun}s that helped to make the model? Measure against the test {noun}s' own labels.",
        )
    diluted = (
        (right(after) - right(before)) * len(after.test) / (len(after.test) + len(after.train))
    )
    if diluted and math.isclose(after[name] - before[name], diluted, rel_tol=0.01):
        raise Refusal(
            "measured_on_all_rows",
            f"When I changed the test labels, your `{name}` moved only part of the way. That is what "
            "happens when the training rows are counted too. Measure on the test rows alone.",
        )


def expect_accuracy(probes: Probes, name: str, *slips: Slip) -> float:
    """Of the value called `predicted`."""

    def rate(which: str) -> Measure:
        return lambda run: getattr(run.counts(run["predicted"]), which)

    accuracy = rate("accuracy")
    return expect(
        probes,
        name,
        accuracy,
        "Accuracy is the share of those very predictions that match the test labels.",
        Slip(
            "error_rate",
            "That is the share that are wrong. Accuracy is the share that are right.",
            lambda r: 1 - accuracy(r),
        ),
        Slip(
            "count_for_share",
            "That is the number that are right. Divide it by the number of test rows.",
            lambda r: accuracy(r) * len(r.test),
        ),
        *(
            Slip(
                "other_metric",
                f"That is the {which.replace('_', ' ')}, and not the accuracy.",
                rate(which),
            )
            for which in ("balanced_accuracy", "precision", "recall", "specificity", "f1")
        ),
        Slip(
            "never_matches",
            "Yours is always 0. Are you comparing words with 0s and 1s?",
            lambda r: 0,
        ),
        Slip(
            "compared_with_itself",
            "Yours is always 1. Are you comparing the predictions with themselves?",
            lambda r: 1,
        ),
        *slips,
    )


def expect_auc(probes: Probes, name: str) -> float:
    """Of the value called `risk`."""

    def auc(run: Run) -> float:
        return roc_auc(run.truth, run["risk"])

    def at(threshold: float, which: str) -> Measure:
        return lambda run: getattr(run.counts(run["risk"] > threshold), which)

    positive = f'`test["{probes.topic.label}"] == {probes.topic.classes[1]!r}`'.replace("'", '"')
    return expect(
        probes,
        name,
        auc,
        "Give `roc_auc_score` the truth, and then those very risks, with no threshold.",
        Slip(
            "wrong_class",
            "That is 1 minus the AUC, so the classes are the wrong way round. Give the truth "
            f"as {positive}.",
            lambda r: 1 - auc(r),
        ),
        *(
            Slip(
                "auc_of_labels",
                "That is the AUC of yes-or-no decisions. Give it the risks, with no threshold.",
                at(threshold, "balanced_accuracy"),
            )
            for threshold in (0.5, 0.25, 0.1)
        ),
        Slip("other_metric", "That is the accuracy, and not the AUC.", at(0.5, "accuracy")),
    )
