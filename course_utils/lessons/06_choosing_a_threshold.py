"""Lesson 06."""

from collections.abc import Callable
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import Measure, expect, fits
from ..checking.numbers import GiveNumber
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..checking.values import same
from ..metrics.inputs import Array
from .loans import LOANS


def total_cost(
    y_true: Array, scores: Array, threshold: float, fp_cost: float, fn_cost: float
) -> Any:
    counts = cu.counts_at(y_true, scores, threshold)
    return fp_cost * counts.fp + fn_cost * counts.fn


def decide_loans(train: Frame, test: Frame, miss_cost: float) -> tuple[Array, float, float]:
    from sklearn.model_selection import train_test_split

    features = train.columns.drop("outcome")
    fitting, validation = train_test_split(
        train, test_size=0.3, stratify=train["outcome"], random_state=0
    )
    model = cu.make_filter().fit(fitting[features], fitting["outcome"])

    scores = model.predict_proba(validation[features])[:, 0]
    is_bad = validation["outcome"] == "bad"
    threshold = cu.best_threshold(is_bad, scores, fp_cost=1, fn_cost=miss_cost)

    risk = model.predict_proba(test[features])[:, 0]
    counts = cu.counts_at(test["outcome"] == "bad", risk, threshold)
    cost = counts.fp + miss_cost * counts.fn
    return risk, threshold, cost


def _at_threshold(run: Run) -> cu.Counts:
    return run.counts(run["risk"] >= run["threshold"])


def _cost(run: Run, counts: cu.Counts) -> float:
    return float(counts.cost(fp_cost=1, fn_cost=run.extra[0]))


def _expect_cost(probes: Probes) -> float:
    def priced(price: Callable[[cu.Counts, float], Any]) -> Measure:
        return lambda run: price(_at_threshold(run), run.extra[0])

    if fits(probes, "cost", lambda run: _cost(run, run.counts(run["risk"] > run["threshold"]))):
        return float(probes.real["cost"])
    total = "Give the total for all the test loans."
    return expect(
        probes,
        "cost",
        priced(lambda c, miss: c.fp + miss * c.fn),
        "At your threshold, add `miss_cost` for each bad loan funded, and 1 for each good loan turned down.",
        Slip(
            "costs_swapped",
            "The prices are swapped. It is a bad loan funded that costs `miss_cost`.",
            priced(lambda c, miss: miss * c.fp + c.fn),
        ),
        Slip(
            "typed_price",
            "When I changed `miss_cost`, you still charged 10. Use the argument.",
            priced(lambda c, _: c.fp + 10 * c.fn),
        ),
        Slip(
            "errors_not_priced",
            "That is the number of errors. Each bad loan funded costs `miss_cost`.",
            priced(lambda c, _: c.fp + c.fn),
        ),
        Slip(
            "false_alarms_left_out",
            "That leaves out the good loans that are turned down, which cost 1 each.",
            priced(lambda c, miss: miss * c.fn),
        ),
        Slip(
            "wrong_class",
            'That is the cost with "good" as the positive class. Make it "bad".',
            priced(lambda c, miss: c.tp + miss * c.tn),
        ),
        Slip(
            "cost_of_baseline",
            "That is the cost of funding every loan. Give the cost of your rule.",
            priced(lambda c, miss: miss * (c.tp + c.fn)),
        ),
        Slip(
            "wrong_unit",
            f"That is the cost for one loan. {total}",
            priced(lambda c, miss: (c.fp + miss * c.fn) / c.total),
        ),
        Slip(
            "wrong_unit",
            f"That is the cost for each 100 loans. {total}",
            priced(lambda c, miss: 100 * (c.fp + miss * c.fn) / c.total),
        ),
        Slip(
            "threshold_not_used",
            "That is the cost of `predict`, which does not use your threshold.",
            lambda run: _cost(run, run.counts(run["risk"] > 0.5)),
        ),
    )


def _require_following_the_cost(costly: Run, cheap: Run) -> None:
    """The decisions must follow it. The threshold need not, as class weights can move the risks."""
    before, after = (int(np.sum(run["risk"] >= run["threshold"])) for run in (costly, cheap))
    found = "When I lowered `miss_cost` from 10 to 1,"
    if after == before and len(np.unique(costly["risk"])) <= 2:
        raise Refusal(
            "too_few_risks",
            f"{found} your decisions stayed the same. Your risks take only two values, so a threshold "
            "has nothing to choose between. Use a model with finer ones, such as a logistic regression.",
        )
    if after == before:
        raise Refusal(
            "cost_ignored",
            f"{found} you turned down the very same loans. A cheaper miss should mean fewer. Is the "
            "threshold a typed number, or the best for F1, for accuracy or for fixed prices? Was it "
            "chosen on rows that the model knows by heart? Choose the one of least cost, with "
            "`miss_cost`, on validation loans.",
        )
    if after > before:
        raise Refusal(
            "costs_swapped",
            f"{found} you turned down more loans: {after:,}, where it was {before:,}. A cheaper miss "
            "should mean fewer. Are the two prices swapped in your search, or does it keep the highest "
            "cost? A miss is a false negative: a bad loan that is funded.",
        )


def _require_validation(subject: Subject, table: Frame) -> None:
    """Any model learns so many random columns by heart. On its own rows, it then has no error to price."""
    import pandas as pd

    rng, table = np.random.default_rng(0), table[:600].reset_index(drop=True)
    noise = pd.DataFrame(rng.normal(size=(len(table), 400))).add_prefix("noise_")
    table = pd.concat([table.drop(columns="outcome"), noise], axis=1)
    table = LOANS.labelled(table, rng.random(len(table)) < 0.3)
    try:
        (risk, threshold, _), (other_risk, other_threshold, _) = (
            subject.probe("added random columns", table[:400], table[400:], cost)
            for cost in (1, 30)
        )
    except Refusal:  # a sound function may need more rows than these, or just the usual columns
        return
    if same(risk, other_risk) and same(threshold, other_threshold):
        raise Refusal(
            "chosen_on_training_rows",
            "I added random columns, which a model can learn by heart. Your threshold was then the same "
            "whether a miss cost 1 or 30. That happens when it is chosen on loans that the model was "
            "fitted on, since it makes no errors there. Choose on validation loans that it has not seen.",
        )


def _require_cheap(run: Run, leeway: float) -> None:
    """A sound choice is never the best on the test rows, but luck does not take it far from that."""
    best = cu.best_threshold(run.truth, run["risk"], fp_cost=1, fn_cost=run.extra[0])
    least = _cost(run, run.counts(run["risk"] >= best))
    if run["cost"] > leeway * least:
        raise Refusal(
            "threshold_not_cheapest",
            f"With a `miss_cost` of {run.extra[0]}, your threshold was {run['threshold']:.3g}, which is "
            f"far too {'high' if run['threshold'] > best else 'low'} for your risks. It cost "
            f"{run['cost']:,.0f}, where another would have cost {least:,.0f}. Try many thresholds on "
            "validation loans that the model has not learnt from, and keep the one of least cost. "
            "Take the same column of `predict_proba` there as for the test.",
        )


def _try_decide(subject: Subject) -> str:
    readers = results.scores, results.number, results.number
    probes = Probes(subject, LOANS, *readers, extra=[10], choices=["threshold"])
    real, costly = probes.real, probes.made_up
    cheap = probes.run("lowered `miss_cost` to 1", costly.train, costly.test, 1)
    if 1 < real["threshold"] < np.inf and real["risk"].max() <= 1:
        raise Refusal(
            "not_a_threshold",
            f"Your threshold is {real['threshold']:.4g}, and no risk is above 1. Is it a position in a "
            "list, a cost or a percentage? Return the threshold itself.",
        )
    cost = _expect_cost(probes)
    _require_following_the_cost(costly, cheap)
    _require_cheap(real, leeway=1.35)
    if not (cheap["risk"] >= cheap["threshold"]).any():
        _require_cheap(cheap, leeway=1.1)
    _require_validation(subject, real.train)
    fund_all = 10 * int(real.truth.sum())
    return (
        f"You turn down a loan when its risk reaches {real['threshold']:.3f}. On the test loans that "
        f"costs {cost:,.0f}, and funding every loan costs {fund_all:,}.\n{probes.finding} When a miss "
        "cost less, you turned down fewer loans."
    )


EXERCISES = [
    GiveNumber(
        id="average_precision_by_hand",
        working="(1 / 1 + 2 / 4) / 2",
        tolerance=0.001,
        mistakes=[
            Slip(
                "every_email",
                "That is the mean precision over all four emails. Take the precision only at each "
                "spam.",
                (1 + 1 / 2 + 1 / 3 + 2 / 4) / 4,
            ),
            Slip(
                "last_precision",
                "That is the precision once all four are flagged, or the share that are spam. Take "
                "the precision at each spam.",
                0.5,
            ),
            Slip(
                "sum_for_mean",
                "That is the sum of the two precisions. Divide by the number of spam emails.",
                1.5,
            ),
            Slip(
                "earlier_catch_forgotten",
                "That is the mean of 1 and 1/4. When the second spam is caught, the first is still "
                "flagged, so both count as right flags.",
                (1 + 1 / 4) / 2,
            ),
            Slip(
                "over_emails",
                "That is the sum of the two precisions, divided by 4. There is one precision for each "
                "spam, so divide by the number of spam emails.",
                (1 + 2 / 4) / 4,
            ),
        ],
        reconsider="At which emails is the precision taken, and how many have been flagged by then?",
        hints=[
            "Flag down to the first spam. What is the precision? Then flag down to the second.",
            "The two precisions are 1/1 and 2/4.",
        ],
        why="The first spam is caught at a precision of 1, and the second at 2/4.",
    ),
    WriteFunction(
        solution=total_cost,
        ready_made=["cost"],
        cases=[
            ([0, 1], [0.8, 0.9], 0.5, 10, 1),
            ([0, 1, 1], [0.5, 0.5, 0.1], 0.5, 5, 2),
            ([0, 0, 1, 1, 1], [0.8, 0.1, 0.2, 0.6, 0.9], 0.7, 3, 7),
        ],
        draw=lambda rng, size: (
            draws.labels(rng, size),
            draws.scores(rng, size),
            draws.threshold(rng),
            *rng.choices([0.5, 1, 2, 2.5, 3, 7, 10, 50], k=2),
        ),
        edges={"a score equals the threshold": lambda y, s, t, *_: t in s},
        mistakes=[
            Slip(
                "costs_swapped",
                "The costs are swapped. A false positive is a real email (0) that is flagged.",
                lambda y, s, t, fp, fn: fn * np.sum(s[y == 0] >= t) + fp * np.sum(s[y == 1] < t),
            ),
            Slip(
                "errors_not_priced",
                "That is the number of errors. Multiply each kind by its cost.",
                lambda y, s, t, fp, fn: np.sum((s >= t) != y),
            ),
            Slip(
                "equal_left_out",
                'That does not flag a score equal to the threshold. "At or above" is `>=`.',
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 0] > t) + fn * np.sum(s[y == 1] <= t),
            ),
            Slip(
                "catches_charged",
                "That charges for the catches in place of the false alarms. A right answer costs "
                "nothing.",
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 1] >= t) + fn * np.sum(s[y == 1] < t),
            ),
            Slip(
                "true_negatives_charged",
                "That charges for the real email that is left alone, in place of the misses. A right "
                "answer costs nothing.",
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 0] >= t) + fn * np.sum(s[y == 0] < t),
            ),
            Slip(
                "errors_not_counted",
                "That is the cost of exactly one error of each kind. Multiply each price by the "
                "number of errors of its kind.",
                lambda y, s, t, fp, fn: fp + fn,
            ),
            Slip(
                "product_for_sum",
                "That is the product of the two kinds of cost. The total is their sum.",
                lambda y, s, t, fp, fn: fp * np.sum(s[y == 0] >= t) * fn * np.sum(s[y == 1] < t),
            ),
        ],
        reconsider="Which two of the four outcomes cost something, and which price goes with each?",
        hints=[
            "`cu.counts_at(y_true, scores, threshold)` gives `.fp` and `.fn`.",
            "Multiply each of those by its cost, and add.",
        ],
        why="Each error is charged at its own price, and right answers are free.",
    ),
    Choose(
        id="after_the_test",
        choices=[
            Choice("a", "expect about 26, with our own threshold"),
            Choice(
                "b",
                "expect about 24, with the new threshold",
                fault="Then the test set has chosen the threshold, so that cost is too good to expect on "
                "new mail.",
            ),
            Choice(
                "c",
                "expect about 17, with our own threshold",
                fault="That cost was measured on the emails that chose the threshold, so it is too good as "
                "well.",
            ),
        ],
        hints=[
            "Which emails played no part in choosing the threshold?",
            "A cost is honest only on emails that did not help to choose.",
        ],
        why="Only 26 was measured on emails that did not help to choose. If you do change the "
        "threshold, you need fresh emails to judge the change.",
    ),
    Task(
        solution=decide_loans,
        returns="risk, threshold, cost",
        experiment=_try_decide,
        hints=[
            "Three jobs need rows of their own: fitting, choosing and reporting. `test` is for the "
            "last. Split `train` into `fitting, validation` for the other two.",
            "The scores are `model.predict_proba(validation[features])[:, 0]`. Give "
            '`cu.best_threshold` the truth `validation["outcome"] == "bad"`, then the scores, and then '
            "`fp_cost=1, fn_cost=miss_cost`.",
            "Get `risk` from `test` in the same way. Then "
            '`cu.counts_at(test["outcome"] == "bad", risk, threshold)` has the errors as `.fp` and `.fn`.',
        ],
        why="Choosing a threshold is a kind of learning, so it must not use the test loans.",
    ),
]

WARM_UP = [
    Question(
        "A model gives two frauds the scores 0.9 and 0.4, and two honest payments the scores 0.6 "
        "and 0.2. Fraud is positive. What is the AUC?",
        Option(
            "0.50, from two pairs of the four",
            "The 0.9 beats both honest payments, and the 0.4 beats one. That makes three pairs.",
        ),
        Option(
            "0.75, from three pairs of the four",
            "The fraud has the higher score in every pair except 0.4 against 0.6.",
            True,
        ),
        Option(
            "Cannot tell without a threshold",
            "AUC needs no threshold. It counts the pairs that are in the right order.",
        ),
        reread="05_roc_threshold#The area under the curve",
    ),
    Question(
        "An inspector flags 8 parts, and 6 of them are cracked. Then she flags 2 more, and "
        "neither is cracked. What do those 2 flags change?",
        Option(
            "Precision falls, and recall stays.",
            "Precision goes from 6/8 to 6/10. She has found the same cracks as before.",
            True,
        ),
        Option(
            "Recall falls, and precision stays.",
            "Recall looks only at cracked parts, and these two are not cracked.",
        ),
        Option(
            "Precision falls, and recall rises.", "Recall rises only when a new flag finds a crack."
        ),
        reread="03_precision_recall_f1#Can you trust a flag?",
    ),
]

QUIZ = [
    Question(
        "Spam becomes ten times rarer, and each class stays as it was. Which number falls?",
        Option(
            "The average precision",
            "Precision falls with prevalence, so its average does too.",
            True,
        ),
        Option(
            "The area under the ROC curve", "Both axes of the ROC curve are rates within one class."
        ),
        Option(
            "Neither of those two",
            "The ranking is as good as before, but more of the flags are wrong.",
        ),
        reread="06_choosing_a_threshold#The same model at the office",
    ),
    Question(
        "On a large test set with 2% spam, what average precision do random scores get?",
        Option("About 0.02", "Whatever you flag at random, about 2% of it is spam.", True),
        Option("About 0.98", "That is the accuracy of never flagging."),
        Option("About 0.50", "That is their AUC. The baseline for precision is the prevalence."),
        reread="06_choosing_a_threshold#The precision-recall curve",
    ),
    Question(
        "False positives become more costly. Where does the cheapest threshold go?",
        Option(
            "Cannot tell which way",
            "How far it moves depends on the data, but the direction does not. It never goes down.",
        ),
        Option("Down, or it stays", "Going down flags more, and makes more of the costly error."),
        Option("Up, or it stays", "Flagging less avoids the error that now costs more.", True),
        reread="06_choosing_a_threshold#Put a price on each error",
    ),
    Question(
        "What is the validation set for?",
        Option(
            "Giving the result that you report",
            "You made choices on it, so its result is likely to look too good.",
        ),
        Option(
            "Making choices, such as the threshold",
            "The test set then stays unused until you report.",
            True,
        ),
        Option(
            "Giving the model more to learn from",
            "That is the training set's job. The model must not have seen these emails.",
        ),
        reread="06_choosing_a_threshold#Report once",
    ),
]

GUESSES = [
    Guess(
        "lowest_point",
        "to a higher threshold",
        "to a lower threshold",
        "it stays at the same threshold",
        right="to a higher threshold",
    ),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="Which threshold, given what errors cost?",
    slider="the threshold and a cost",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
