"""Lesson 09."""

from collections.abc import Callable, Iterator

import numpy as np

import course_utils as cu

from ..checking import results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.lesson import Lesson
from ..checking.measures import require_measured_on_test
from ..checking.numbers import GiveNumber
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.inputs import Array
from .loans import LOANS


def bootstrap_loans(train: Frame, test: Frame) -> tuple[Array, float, float]:
    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    risk = model.predict_proba(test[features])[:, 0]

    is_bad = test["outcome"] == "bad"
    turned_down = risk >= 0.09
    saved = 10 * (turned_down & is_bad) - 1 * (turned_down & ~is_bad)

    rng = np.random.RandomState(0)
    savings = [rng.choice(saved, size=len(saved)).sum() for _ in range(1000)]
    low, high = np.percentile(savings, [2.5, 97.5])
    return risk, low, high


Spread = tuple[float, float]  # a total, and its standard deviation over resamples


def _amounts(
    run: Run, tp: float = 10, fp: float = -1, fn: float = 0, threshold: float = 0.09
) -> Array:
    """An amount for each test loan, by its outcome. As they stand, these are the savings."""
    return np.where(run["risk"] >= threshold, np.where(run.truth, tp, fp), run.truth * fn)


def _total(amounts: Array, drawn: float = 0) -> Spread:
    drawn = drawn or len(amounts)
    return drawn * amounts.mean(), drawn**0.5 * amounts.std()


def _priced(**prices: float) -> Callable[[Run], Spread]:
    return lambda run: _total(_amounts(run, **prices))


def _stratified(run: Run) -> Spread:
    """Each class resampled by itself. That is sound too, and a little narrower."""
    saved = _amounts(run)
    return saved.sum(), np.hypot(_total(saved[run.truth])[1], _total(saved[~run.truth])[1])


def _unpaired(run: Run) -> Spread:
    flagged, bad = np.mean(run["risk"] >= 0.09), run.truth.mean()
    mean, square = flagged * (11 * bad - 1), flagged * (99 * bad + 1)
    return len(run.test) * mean, (len(run.test) * (square - mean**2)) ** 0.5


def _spans(
    probes: Probes, spread_of: Callable[[Run], Spread], below: float = 1.96, above: float = 1.96
) -> bool:
    """Whether the ends lie that many standard deviations out, to within the luck of 1,000 resamples.

    A 90% interval is 0.84 as wide as a 95% one, so the widths are averaged over the calls.
    """
    widths = []
    for run in probes.runs:
        total, deviation = spread_of(run)
        low, high = total - below * deviation, total + above * deviation
        if abs(run["low"] + run["high"] - low - high) / 2 > 0.6 * deviation:
            return False
        if deviation:
            widths.append((run["high"] - run["low"]) / (high - low))
    return bool(0.9 < np.mean(widths) < 1.12 and 0.78 < min(widths) <= max(widths) < 1.25)


def _slips(probes: Probes) -> Iterator[tuple[str, str, bool]]:
    """Each known mistake's name and words, and whether the intervals fit it."""
    saving, percentiles = _priced(), "For 95%, take the percentiles 2.5 and 97.5."
    yield (
        "wrong_order",
        "`low` is above `high`. Return the lower end first.",
        probes.real["low"] > probes.real["high"],
    )
    yield (
        "resamples_all_alike",
        "Every resample gave the same total. Draw with replacement, and do not start each draw "
        "from the same seed. Or is every loan's amount 0? `10 * (a & b)` needs its round brackets.",
        all(run["low"] == run["high"] for run in probes.runs),
    )
    yield (
        "not_resampled",
        "Those are the amounts for single loans. Take the percentiles of the resamples' totals.",
        all({run["low"], run["high"]} <= {-1, 0, 10} for run in probes.runs),
    )
    yield (
        "wrong_level",
        f"That is as narrow as a 90% interval. {percentiles}",
        _spans(probes, saving, 1.645, 1.645),
    )
    yield (
        "wrong_level",
        f"That is as wide as a 99% interval. {percentiles}",
        _spans(probes, saving, 2.576, 2.576),
    )
    yield (
        "wrong_level",
        f"That reaches the lowest and the highest total. {percentiles}",
        _spans(probes, saving, 3.25, 3.25),
    )
    yield (
        "wrong_level",
        f"That is only one standard deviation each way. {percentiles}",
        _spans(probes, saving, 1, 1),
    )
    yield (
        "percentiles_as_shares",
        "Both ends are among the very lowest totals. `np.percentile` counts from 0 to 100, so "
        "give it `[2.5, 97.5]`.",
        all(
            run["high"] < saving(run)[0] - 1.5 * saving(run)[1] < run["low"] + 3.5 * saving(run)[1]
            for run in probes.runs
        ),
    )
    for name, text, spread_of in [
        (
            "wrong_unit",
            "That is the saving for one loan. Give the total.",
            lambda run: _total(_amounts(run) / len(run.test)),
        ),
        (
            "wrong_unit",
            "That is the saving for each 100 loans. Give the total.",
            lambda run: _total(100 * _amounts(run) / len(run.test)),
        ),
        (
            "threshold_not_used",
            "That is what a threshold of 0.5 gives, as in `predict`. Use 0.09.",
            _priced(threshold=0.5),
        ),
        (
            "costs_swapped",
            "The prices are swapped. A bad loan turned down saves 10, and a good one loses 1.",
            _priced(tp=1, fp=-10),
        ),
        (
            "cost_for_saving",
            "That is the cost of your rule. Subtract it from the cost of funding every loan.",
            _priced(tp=0, fp=1, fn=10),
        ),
        (
            "catches_charged",
            "That charges 1 for a bad loan that is turned down, too. It saves the whole 10.",
            _priced(tp=9),
        ),
        ("wrong_sign", "That is the saving with its sign reversed.", _priced(tp=-10, fp=1)),
        (
            "wrong_sign",
            "That adds 1 for each good loan turned down. You lose what it would have earned, "
            "so it counts as -1.",
            _priced(fp=1),
        ),
        (
            "false_alarms_left_out",
            "That leaves out the good loans that are turned down, which lose 1 each.",
            _priced(fp=0),
        ),
        (
            "misses_charged",
            "That charges for the bad loans that are still funded. Funding every loan pays for "
            "those too, so they save 0.",
            _priced(fn=-10),
        ),
        (
            "unpaired",
            "That is what you get when outcomes and decisions are resampled separately. Draw whole loans.",
            _unpaired,
        ),
    ]:
        yield name, text, _spans(probes, spread_of)
    for size in (100, 200, 500, 1000, 1381):  # the last is the size of the lesson's own resamples
        yield (
            "resample_size",
            f"That is what resamples of {size:,} loans give. Each must draw as many loans as `test` has.",
            _spans(probes, lambda run, size=size: _total(_amounts(run), size)),  # type: ignore[misc]
        )


def _try_bootstrap(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.probabilities, results.number, results.number)
    real, (saving, _) = probes.real, _priced()(probes.real)
    low, high = (round(real[end], 0 if abs(real[end]) > 5 else 3) for end in ("low", "high"))
    yours = (
        f"On the test loans, the saving is {saving:,.0f}. Your interval runs from {low:,g} "
        f"to {high:,g}."
    )
    if not (_spans(probes, _priced()) or _spans(probes, _stratified)):
        for name, text, does_fit in _slips(probes):
            if does_fit:
                raise Refusal(
                    name, f"{yours} {text}", "I found that by working it out from your own risks."
                )
        require_measured_on_test(probes, "low", lambda run: _priced()(run)[0])
        raise Refusal(
            None,
            f"{yours} I tried several test sets, and your intervals do not fit your own risks. At a "
            "threshold of 0.09, a bad loan turned down saves 10 and a good one loses 1. Each resample "
            "draws as many loans as `test` has, with replacement. Take the percentiles 2.5 and 97.5 of "
            "1,000 totals.",
        )
    return (
        f"{yours} On every test set that I tried, it was about as wide as a 95% interval should "
        f"be.\n{probes.finding}"
    )


EXERCISES = [
    GiveNumber(
        id="emails_needed",
        working="400 / 0.02",
        mistakes=[
            Slip(
                "spam_only",
                "That is the spam that you need. How much mail holds that much spam?",
                400,
            ),
            Slip("multiplied", "That is 2% of 400. You need a total of which 400 is 2%.", 8),
            Slip("real_only", "That is the real email alone. Add the spam.", 19_600),
            Slip(
                "half_for_two_percent",
                "That is half of 400, so it is fewer emails than the spam that you need. As a share, "
                "2% is 0.02.",
                200,
            ),
            Slip(
                "ten_times_too_few",
                "At 2% spam, that many emails hold only 40 spam. You need 400.",
                2000,
            ),
        ],
        reconsider="The 400 spam emails are only a small part of the mail that you label. How small?",
        hints=["Only one email in 50 is spam.", "Divide 400 by 0.02."],
        why="Recall is measured on the spam alone, and it takes 50 emails to find each one.",
    ),
    Choose(
        id="promise_recall",
        choices=[
            Choice(
                "a",
                "it passes, since it did not miss a single spam",
                fault="The interval reaches far below 0.9. A filter with a recall of 0.8 catches 12 of 12 "
                "about one time in 15.",
            ),
            Choice(
                "b",
                "it passes, since 5,000 emails is a large test",
                fault="The 5,000 are nearly all real email, and they say nothing about recall.",
            ),
            Choice("c", "we cannot tell until we have tested more spam"),
        ],
        hints=[
            "How many emails is the recall measured on?",
            "`cu.share_interval(12, 12)` reaches down to 0.74. Is that enough for the customer?",
        ],
        why="12 of 12 gives an interval of 0.74 to 1. The filter may be good enough, but "
        "this test cannot show it.",
    ),
    Task(
        solution=bootstrap_loans,
        returns="risk, low, high",
        experiment=_try_bootstrap,
        hints=[
            'The two masks are `is_bad = test["outcome"] == "bad"` and `turned_down = risk >= 0.09`. '
            "How do you combine them to find the bad loans that are turned down? And the good ones?",
            "Each loan's saving is `saved = 10 * (turned_down & is_bad) - 1 * (turned_down & ~is_bad)`. "
            "Now resample `saved`, as the lesson resampled `each_cost`.",
            "One total is `np.sum(np.random.choice(saved, size=len(saved)))`. Put 1,000 of those in a "
            "list called `savings`. The ends are `np.percentile(savings, [2.5, 97.5])`.",
        ],
        why="The saving depends on a small number of bad loans, so another test set would give "
        "another saving. The interval shows that luck, for this one fitted model.",
    ),
]

WARM_UP = [
    Question(
        "A forecast gives rain a probability of 0.9, and the day stays dry. What is the Brier "
        "score for that one day?",
        Option("0.01", "That would be the result if it had rained: 0.1 squared."),
        Option(
            "0.90",
            "That is the gap between the probability and what happened. It still has to be "
            "squared.",
        ),
        Option("0.81", "The label is 0, so the gap is 0.9, and 0.9 squared is 0.81.", True),
        reread="08_calibration#One number for probabilities",
    ),
    Question(
        "Two detectors of faults have the same TP, FP and FN. The second was tested on more good "
        "parts, so its TN is much larger. Which has the higher F1?",
        Option(
            "Neither, as F1 does not use true negatives",
            "F1 is 2 TP / (2 TP + FP + FN), and those counts are the same.",
            True,
        ),
        Option(
            "The second, as it has more right answers",
            "Its accuracy is higher, but F1 does not count true negatives.",
        ),
        Option(
            "The first, as its positives are less rare",
            "That could matter only by changing TP, FP or FN, and those are the same.",
        ),
        reread="03_precision_recall_f1#One number for both",
    ),
]

QUIZ = [
    Question(
        'In "95% confidence interval", what happens 95% of the time?',
        Option(
            "The method gives an interval that holds the true value.",
            "Over many test sets, about 19 in 20 intervals do.",
            True,
        ),
        Option(
            "A new test set gives a result inside this same interval.",
            "A new result has luck of its own, so on average it falls outside more often.",
        ),
        Option(
            "The filter gives the right answer for a new email.",
            "The 95% describes the method, and has nothing to do with the filter's accuracy.",
        ),
        reread="09_uncertainty#What the 95% means",
    ),
    Question(
        "To make an interval half as wide, you need about:",
        Option(
            "ten times the cases",
            "That is more than you need. It leaves about a third of the width.",
        ),
        Option("twice the cases", "That narrows it by only about 30%."),
        Option(
            "four times the cases",
            "The width falls with the square root of the number of cases.",
            True,
        ),
        reread="09_uncertainty#How many emails are enough?",
    ),
    Question(
        "How does the bootstrap make a new test set?",
        Option(
            "It draws from your test emails, and allows repeats.",
            "It draws with replacement, so some emails come twice and some not at all.",
            True,
        ),
        Option(
            "It splits the data again, and trains a new model.",
            "The model stays fixed. Only the test emails vary.",
        ),
        Option(
            "It shuffles your test emails into a new order.",
            "The same emails in another order give the same result.",
        ),
        reread="09_uncertainty#An interval for the cost",
    ),
    Question(
        "Your test mail is from 1999, and the interval is very narrow. What does it not allow for?",
        Option(
            "The luck of which emails were drawn", "That is the one thing that it does allow for."
        ),
        Option(
            "The ways in which mail has changed",
            "An interval assumes that new cases come from the same source.",
            True,
        ),
        Option(
            "The number of emails that were tested",
            "It does allow for that: more emails give a narrower interval.",
        ),
        reread="09_uncertainty#What the 95% means",
    ),
]

GUESSES = [
    Guess(
        "lucky_test",
        "in none of the tests",
        "about one test in 10",
        "about one test in 2",
        right="about one test in 10",
    ),
    Guess(
        "growing_test_sets",
        "they get narrower, and miss less often",
        "they get narrower, and miss as often",
        "they stay as wide, and miss less",
        right="they get narrower, and miss as often",
    ),
    Guess(
        "ten_out_of_ten",
        "from 0.5 to 1.0",
        "from 0.7 to 1.0",
        "from 1.0 to 1.0",
        right="from 1.0 to 1.0",
    ),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="How much of a result is luck?",
    slider="the size of the test set",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
