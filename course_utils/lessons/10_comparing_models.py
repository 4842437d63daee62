"""Lesson 10."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.lesson import Lesson
from ..checking.numbers import GiveNumber
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import MADE_UP_SHARE, Frame
from ..metrics.inputs import Array
from .loans import LOANS, all_loans

Splits = list[tuple[Array, Array]]


def compare_loans(loans: Frame, folds: Any) -> tuple[float, float]:
    from sklearn.model_selection import cross_val_score

    model, is_bad = cu.make_filter(), loans["outcome"] == "bad"
    features, rate_only = loans.drop(columns="outcome"), loans[["interest_rate"]]
    model_auc = cross_val_score(model, features, is_bad, cv=folds, scoring="roc_auc").mean()
    rate_auc = cross_val_score(model, rate_only, is_bad, cv=folds, scoring="roc_auc").mean()
    return model_auc, rate_auc


def _given_folds(splits: Splits, rows: int) -> Any:
    """Folds that make just these splits. A search inside a fold has fewer rows, and gets ordinary ones."""
    from sklearn.model_selection import StratifiedKFold

    class GivenFolds(StratifiedKFold):  # type: ignore[misc]
        sizes: list[int] = []

        def split(self, X: Any, y: Any = None, groups: Any = None) -> Any:
            self.sizes.append(len(X))
            return iter(splits) if len(X) == rows else super().split(X, y)

    return GivenFolds(len(splits), shuffle=True, random_state=0)


def _aucs(subject: Subject, returned: Sequence[Any]) -> list[float]:
    return [results.number(*each) for each in zip(subject.names, returned, strict=True)]


def _require_aucs_of_the_right_columns(
    subject: Subject, real: list[float], table: Frame, folds: Any
) -> None:
    """In `table`, every feature but the interest rate says much about the outcome."""
    change = "made the interest rate random, and the other features strong"
    model_auc, rate_auc = aucs = _aucs(subject, subject.probe(change, table, folds))
    found = f"When I {change}, your AUCs were {model_auc:.2f} and {rate_auc:.2f}."
    if any(size > len(table) for size in folds.sizes):
        raise Refusal(
            "rows_repeated",
            "You gave the folds more rows than I gave you. Copies of one loan then land on both sides. "
            "Any oversampling belongs inside each fold's training rows.",
        )
    for name, before, after in zip(subject.names, real, aucs, strict=True):
        if before == after != 0.5:
            raise Refusal(
                "typed_number",
                f"{found} `{name}` did not move. Work it out from `loans`, and do not type it.",
            )
    if min(real) > 0.9 and abs(rate_auc - 1 + MADE_UP_SHARE) < 0.08:
        raise Refusal(
            "other_metric",
            f"{found} The second should be near 0.5, and it is the share of good loans. So that "
            'is accuracy. Give `scoring="roc_auc"`.',
        )
    if max(real) > 0.97:
        raise Refusal(
            "test_labels_used",
            f"On the real loans you get {max(real):.2f}, which is too good. Is the outcome "
            "among the features? Or is a model tested on the rows that it learnt from?",
        )
    if model_auc < 0.4:
        raise Refusal(
            "wrong_class",
            f"{found} The first is far below guessing. Did you take the wrong column of `predict_proba`?",
        )
    if min(real) < 0.45:
        raise Refusal(
            "other_metric",
            f"On the real loans you get {min(real):.2f}, and guessing has an AUC of 0.5. Is that "
            'another metric? Give `scoring="roc_auc"`.',
        )
    if min(real) < 0.51:
        raise Refusal(
            "auc_of_labels",
            f"On the real loans you get {min(real):.2f}, as for decisions that call every loan "
            'good. Measure the scores: `scoring="roc_auc"` does that.',
        )
    if model_auc < 0.7 or abs(rate_auc - 0.5) > 0.1:
        raise Refusal(
            "wrong_columns",
            f"{found} The first should be high, and the second near 0.5. Return the AUC of all "
            "the features first, and then that of `interest_rate` alone.",
        )


def _require_mean_over_the_folds(subject: Subject, table: Frame) -> None:
    """A quarter of the loans follow the opposite rule, so a fold's AUC is 0 or 1, by the rows that train it."""
    rng = np.random.default_rng(0)
    block, is_bad = np.arange(len(table)) % 4, rng.random(len(table)) < 0.3
    is_high = is_bad == (block < 3)
    sides = {c: np.where(is_high, table[c].max(), table[c].min()) for c in LOANS.features(table)}
    rows = [np.flatnonzero(block == number) for number in range(4)]
    splits = [(rows[train], rows[test]) for train, test in [(3, 0), (0, 1), (3, 2), (0, 3)]]
    table, folds = LOANS.labelled(table.assign(**sides), is_bad), _given_folds(splits, len(table))
    aucs = _aucs(subject, subject.probe("gave it other folds", table, folds))
    for name, auc in zip(subject.names, aucs, strict=True):
        if 0.1 < auc < 0.4 or (name, auc) == ("rate_auc", 0.75):  # the rate itself, with no model
            continue
        found = (
            "I gave your function four folds whose AUCs are 0, 1, 0 and 0, and your "
            f"`{name}` was {auc:.2f}."
        )
        if 0.4 <= auc < 0.9:
            raise Refusal(
                "other_folds",
                f"{found} So it does not come from those folds. Give `cv=folds` both times, "
                "with the rows in the order that they came in, and test each fold on its own "
                "test rows.",
            )
        raise Refusal(
            "not_the_mean",
            f"{found} Test each fold on its test rows, and return the mean over all the folds: "
            "not the best, and not just one.",
        )


def _require_scores(subject: Subject, table: Frame, folds: Any) -> None:
    """Three kinds of loan, whose ranking has an AUC of 0.82. No threshold gets more than 0.70."""
    level = np.tile([1, 1, 2, 2, 2, 2, 2, 2, 3, 3], 100)
    is_bad = np.tile([0, 0, 0, 1, 0, 1, 0, 1, 1, 1], 100)
    table = table[:1000].assign(**dict.fromkeys(LOANS.features(table), level))
    change = "gave it safe, doubtful and hopeless loans"
    least = min(_aucs(subject, subject.probe(change, LOANS.labelled(table, is_bad), folds)))
    if least < 0.76:
        raise Refusal(
            "auc_of_labels",
            f"When I {change}, their ranking had an AUC of 0.82, and you returned {least:.2f}. That is "
            'what yes-or-no decisions get. Measure the scores: `scoring="roc_auc"` does that.',
        )


def _require_no_use_of_other_rows(subject: Subject, table: Frame, splits: Splits) -> None:
    change = "put strange values into loans that no fold trains on"

    def movement(rows: Array, splits: Splits) -> float:
        strange, columns = table.copy(), table.columns.drop(["interest_rate", "outcome"])
        strange.loc[table.index[rows], columns] = LOANS.strange(table.iloc[rows], wild=True)[
            columns
        ]
        before, after = (
            _aucs(subject, subject.probe(change, each, _given_folds(splits, len(table))))[0]
            for each in (table, strange)
        )
        return abs(after - before)

    (train, unused), few = splits[0], np.flatnonzero(~LOANS.truth(table))[:5]
    try:
        has_moved = movement(unused, [(train[::2], train[1::2]), (train[1::2], train[::2])]) > 1e-6
    except Refusal:  # cross_val_predict must test every row, so these have to be few
        has_moved = movement(few, [(np.setdiff1d(a, few), b) for a, b in splits]) > 0.03
    if has_moved:
        raise Refusal(
            "test_rows_used",
            f"When I {change}, your AUC moved. So some step learns from all the rows before the folds "
            "are made, such as a scaler or a choice of features. Put it inside the pipeline, so that "
            "each fold fits it anew.",
        )


def _try_compare(subject: Subject) -> str:
    from sklearn.model_selection import StratifiedKFold

    loans, usual = all_loans(), StratifiedKFold(5, shuffle=True, random_state=0)
    real = _aucs(subject, subject.show(loans, usual))
    if max(real) > 1:
        raise Refusal(
            "not_the_mean",
            f"An AUC is at most 1, and you returned {max(real):.4g}. Give the mean over the "
            "folds, as a share.",
        )
    table = LOANS.made_up(loans[:3000])
    table["interest_rate"] = np.random.default_rng(0).permutation(table["interest_rate"])
    splits = list(usual.split(table, table["outcome"]))
    _require_aucs_of_the_right_columns(subject, real, table, _given_folds(splits, len(table)))
    _require_mean_over_the_folds(subject, table)
    _require_scores(subject, table, usual)
    _require_no_use_of_other_rows(subject, table, splits)
    return (
        f"With all the features, the mean AUC is {real[0]:.3f}. With the interest rate alone, it is "
        f"{real[1]:.3f}.\nWhen I gave your function other folds, both numbers followed them."
    )


EXERCISES = [
    GiveNumber(
        id="four_tosses",
        working="2 / 16",
        tolerance=0.006,
        mistakes=[
            Slip(
                "one_sided",
                "That is the chance that A wins all four. B winning all four is just as uneven.",
                0.0625,
            ),
            Slip(
                "two_tosses",
                "That is the chance that two coins land the same way. There are four.",
                0.5,
            ),
            Slip(
                "four_ways",
                "That is 4 of the 16 ways that four coins can fall. Fewer than that are 4 to 0.",
                0.25,
            ),
            Slip(
                "significance_level",
                "That is the usual line for calling a result significant. The p-value is worked out "
                "from the four tosses.",
                0.05,
            ),
        ],
        reconsider="In how many ways can four coins fall, and in how many of those do they all agree?",
        hints=[
            "List the ways that four tosses can fall: HHHH, HHHT and so on. There are 16.",
            "Two of those ways are 4 to 0.",
        ],
        why="Equal filters would split 4 to 0 one time in eight, so four wins prove little.",
    ),
    Choose(
        id="read_a_p_value",
        choices=[
            Choice(
                "a",
                "the new filter is better than the old one",
                fault="A split of 9 to 5 is quite ordinary for a fair coin, so luck could explain it.",
            ),
            Choice(
                "b",
                "the two filters are equally good on such mail",
                fault="A large p-value is no proof of equality. With 14 disagreements, a real gap could "
                "easily hide.",
            ),
            Choice("c", "this test set cannot tell which is better"),
        ],
        hints=["Would 9 heads in 14 tosses surprise you?", "Would they prove the coin fair?"],
        why="The test has found no clear difference, and has not ruled one out. Gather more "
        "emails, or choose for other reasons, such as speed.",
    ),
    Task(
        solution=compare_loans,
        returns="model_auc, rate_auc",
        experiment=_try_compare,
        hints=[
            "What must be the same for both, for a fair comparison? What does `cross_val_score` "
            "measure if you do not tell it?",
            'The features are `loans.columns.drop("outcome")`. Give `cv=folds` and `scoring="roc_auc"` '
            "both times, and take the `.mean()` of what comes back.",
            'With `is_bad = loans["outcome"] == "bad"`, the first result is '
            "`cross_val_score(cu.make_filter(), loans[features], is_bad, cv=folds, "
            'scoring="roc_auc").mean()`.',
        ],
        why="The lender set each interest rate from its own estimate of the risk. So the rate is "
        "a strong baseline, and the question is how much a model adds to it.",
    ),
]

WARM_UP = [
    Question(
        "A customer needs an accuracy of at least 0.80. On a fair test, your model gets 0.88, "
        "with a 95% interval of 0.84 to 0.91. Is that good evidence that it is accurate enough?",
        Option(
            "Cannot tell, as the true accuracy is unknown.",
            "It is always unknown. But every value in the interval is above 0.80.",
        ),
        Option(
            "Yes, as the whole interval lies above 0.80.",
            "Even the low end, 0.84, is more than the customer needs.",
            True,
        ),
        Option(
            "No, as 0.80 is not inside the interval.",
            "0.80 lies below the interval, so the model appears to be better than is needed.",
        ),
        reread="09_uncertainty#Which filter is ours?",
    ),
    Question(
        "Two models read the same 100 X-rays, and each has an accuracy of 0.90. What must be true?",
        Option(
            "They miss the same number of sick patients.",
            "One may make mostly false negatives, and the other mostly false positives.",
        ),
        Option(
            "They are wrong about the same ten X-rays.",
            "Accuracy counts the errors. It does not say which cases they are.",
        ),
        Option(
            "They make the same total number of errors.",
            "Each makes 10 errors, though they need not be of the same kind.",
            True,
        ),
        reread="02_confusion_matrix#One accuracy, two rules",
    ),
]

QUIZ = [
    Question(
        "In five-fold cross-validation, how often is each email tested?",
        Option(
            "Once, by one of the five models",
            "It is tested in one round, and trained on in the other four.",
            True,
        ),
        Option(
            "Five times, once by each model",
            "There are five models, but each is tested on a different fold.",
        ),
        Option(
            "Cannot tell before the shuffle",
            "The shuffle decides which fold it is in. It is always in exactly one.",
        ),
        reread="10_comparing_models#Let every email take a turn",
    ),
    Question(
        "Why is the range of the folds' accuracies not a 95% interval?",
        Option(
            "Five folds are too few, and it needs at least 20.",
            "No number of folds makes it one. With more folds, the range tends to get wider.",
        ),
        Option(
            "Each fold is tested by a model that trained on it.",
            "Each model is tested on the one fold that it did not train on.",
        ),
        Option(
            "It describes single folds, not their mean.",
            "It even tends to widen as you use more folds, though you know no less about the mean.",
            True,
        ),
        reread="10_comparing_models#Let every email take a turn",
    ),
    Question(
        "Which emails does McNemar's test use?",
        Option(
            "Those that at least one filter gets wrong",
            "That includes the emails that both get wrong, which favour neither.",
        ),
        Option(
            "Those that just one filter gets right",
            "Only those can favour one filter over the other.",
            True,
        ),
        Option(
            "Those that at least one filter flags",
            "An email that both flag favours neither: both are right, or both are wrong.",
        ),
        reread="10_comparing_models#Only the disagreements matter",
    ),
    Question(
        "McNemar's test gives a p-value of 0.01. What does that mean?",
        Option(
            "Given a result like this, there is a 1% chance that the filters are equal.",
            "The p-value assumes that they are equal, so it cannot give the chance of that.",
        ),
        Option(
            "Equal filters would give a result at least this uneven 1% of the time.",
            "It measures how surprising the result would be if the filters were equally accurate.",
            True,
        ),
        Option(
            "The gap between the filters is very likely to be large enough to matter.",
            "With enough emails, a tiny gap gets a tiny p-value.",
        ),
        reread="10_comparing_models#What a p-value does not say",
    ),
]

GUESSES = [
    Guess("uneven_split", "about 0.300", "about 0.050", "below 0.001", right="below 0.001"),
    Guess(
        "small_tests",
        "about one time in five",
        "about half of the time",
        "very nearly every time",
        right="about one time in five",
    ),
    Guess(
        "cheaper_model",
        "logistic regression",
        "the timid model",
        "they cost the same",
        right="the timid model",
    ),
    Guess("more_folds", "it will shrink", "it will grow", "no change", right="it will grow"),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="Is one filter really better than another?",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
