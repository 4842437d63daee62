"""Lesson 16."""

from typing import Any

import numpy as np

from ..checking.builds import Build
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.lesson import Lesson
from ..checking.numbers import GiveNumber
from ..checking.quizzes import Guess, Option, Question
from ..checking.values import Function, as_numbers, shown
from ..data.reviews import RATERS, sentences
from ..metrics.inputs import Array, Mask
from .reviews import TWENTY, result_of, shares_in


def my_complaints() -> list[int]:
    return [2, 3, 7, 11, 12, 14, 16, 17, 19]


def _try_labels(function: Function) -> str:
    result, numbers = result_of(function, []), np.arange(1, len(TWENTY) + 1)
    given = as_numbers(sorted(result, key=str) if isinstance(result, set) else result)
    if given is None or given.ndim != 1 or not np.isin(given, numbers).all():
        raise Refusal(
            "not_sentence_numbers",
            f"Your function returned {shown(result)}. Return a list of the complaints' numbers, from 1 "
            "to 20, as in `return [4, 9]`.",
        )
    found = sentences()
    votes = np.array([found.votes[found.texts == text][0] for text in TWENTY])
    differs = np.isin(numbers, given) != (votes > RATERS / 2)
    if np.sum(differs & np.isin(votes, [0, RATERS])) > 2:
        raise Refusal(
            "clear_cases_differ",
            "Some of these sentences are so clear that every rater gave the same label, and you differ "
            "on several of those. Have you read all twenty? List the complaints, and not the others.",
        )
    lines = [
        f"{n + 1}. You said {'no' if votes[n] > RATERS / 2 else 'yes'}, and {votes[n]} of {RATERS} "
        f"raters said yes: {TWENTY[n]}"
        for n in np.flatnonzero(differs)
    ]
    return "\n".join([f"You agree with most of the raters on {np.sum(~differs)} of 20.", *lines])


def interval_by_review(is_complaint: Mask, review: Array) -> tuple[Any, Any]:
    numbers = np.unique(review)
    complaints = np.array([np.sum(is_complaint[review == n]) for n in numbers])
    sizes = np.array([np.sum(review == n) for n in numbers])

    random = np.random.RandomState(0)
    shares = []
    for _ in range(1000):
        drawn = random.choice(numbers, size=len(numbers))
        shares.append(np.sum(complaints[drawn]) / np.sum(sizes[drawn]))
    low, high = np.percentile(shares, [2.5, 97.5])
    return low, high


def _ends(complaints: Array, sizes: Array, z: float = 1.96) -> Array:
    """Near enough, what resampling these units gives."""
    share = complaints.sum() / sizes.sum()
    return np.asarray(
        share + z * np.array([-1, 1]) * np.hypot.reduce(complaints - share * sizes) / sizes.sum()
    )


def _try_interval(function: Function) -> str:
    found, trials = sentences(), []
    for trial, product in enumerate(["", "dvd player", "music player"]):
        rows = np.flatnonzero((found.product == product) | (not product))
        said, review = found.is_complaint[rows], found.review[rows]
        place = np.unique(review, return_inverse=True)[1]
        theirs = shares_in(result_of(function, [said, place], trial), "low, high")
        trials.append((theirs, said, np.bincount(place, said), np.bincount(place)))

    def fits(ends_of: Function, within: float = 0.12) -> bool:
        """To within the luck of 1,000 resamples. A 90% interval is 0.84 as wide as a 95% one."""
        pairs = [(theirs, ends_of(*data)) for theirs, *data in trials]
        in_place = all(abs(np.mean(a - b)) < 0.15 * np.ptp(b) for a, b in pairs)
        return in_place and abs(np.mean([np.ptp(a) / np.ptp(b) for a, b in pairs]) - 1) < within

    def by_sentence(said: Array, *_: Array) -> Array:
        return _ends(said, np.ones(len(said)))

    (low, high), *whole = trials[0]
    yours = f"On all the sentences, your interval runs from {low:.3f} to {high:.3f}."
    if fits(lambda _, complaints, sizes: _ends(complaints, sizes)):
        ratio = (high - low) / np.ptp(by_sentence(*whole))
        return (
            f"{yours} That is {ratio:.1f} times as wide as resampling single sentences gives. It was also "
            "right when I gave you one product's reviews."
        )
    slips = [
        Slip(
            "rows_resampled",
            "That is what you get when each sentence counts as separate evidence. Draw whole reviews.",
            by_sentence,
        ),
        Slip(
            "mean_of_shares",
            "That is the mean of the reviews' shares, in which a short review counts as much as a long "
            "one. Divide all the complaints that you drew by all the sentences that you drew.",
            lambda _, complaints, sizes: _ends(complaints / sizes, np.ones(len(sizes))),
        ),
        Slip(
            "too_narrow",
            "It is a little too narrow. Check that you take the percentiles 2.5 and 97.5, and that a "
            "review which is drawn twice counts twice.",
            lambda _, complaints, sizes: _ends(complaints, sizes, 1.55),
        ),
    ]
    for slip in slips:
        if fits(slip.gives):
            raise Refusal(slip.name, f"{yours} {slip.text}")
    if all(np.ptp(theirs) < 1e-9 for theirs, *_ in trials):
        raise Refusal(
            "resamples_all_alike",
            f"{yours} Every resample gave the same share. Draw with replacement, and make your "
            "`RandomState` once, above the loop.",
        )
    right = _ends(whole[1], whole[2])
    if high < right[0] + np.ptp(right) / 4 and low > right[0] - np.ptp(right):
        raise Refusal(
            "percentiles_as_shares",
            f"{yours} Both ends are among the very lowest shares. `np.percentile` counts from 0 to 100, "
            "so give it `[2.5, 97.5]`.",
        )
    if high - low > 2 * np.ptp(right):
        raise Refusal(
            "too_wide",
            f"{yours} That is far too wide. Each resample must draw as many reviews as there are: "
            "`len(numbers)`.",
        )
    raise Refusal(
        None,
        f"{yours} It should be near {right[0]:.2f} to {right[1]:.2f}, and follow the reviews that I give "
        "you. Check your two arrays: the sizes must add up to the number of sentences. Each resample draws "
        "`len(numbers)` reviews from `numbers`, and not from `review`. Take the percentiles 2.5 and 97.5.",
    )


EXERCISES = [
    Build(
        solution=my_complaints,
        experiment=_try_labels,
        hints=[
            "There is no key. Ask of each sentence: is it negative, even a little?",
            "Put the numbers between the square brackets, with commas between them.",
        ],
        why="On a doubtful sentence, neither answer counts as wrong. The raters did not agree either.",
    ),
    GiveNumber(
        id="kappa_by_hand",
        working="(90 - 82) / (100 - 82)",
        tolerance=0.005,
        mistakes=[
            Slip("agreement", "That is their agreement. Luck alone would give most of it.", 0.9),
            Slip(
                "agreement_by_luck", "That is the agreement by luck, which is the first step.", 0.82
            ),
            Slip(
                "gain_not_divided",
                "That is how far they beat luck, as a share of all the cases. Divide by how far perfect "
                "raters would beat it.",
                0.08,
            ),
            Slip(
                "luck_of_the_example",
                "That takes the agreement by luck from the example above. These raters say yes less "
                "often, so work it out again.",
                32 / 42,
            ),
            Slip(
                "luck_is_half",
                "That takes luck to give 50 of 100. It gives more when both raters mostly say no.",
                0.8,
            ),
            Slip(
                "only_both_no",
                "That leaves out the 1 case in which both say yes by luck.",
                9 / 19,
            ),
        ],
        reconsider="How often would they agree if the second rater said yes to 10% at random?",
        hints=[
            "By luck, the second says yes to 10% of the first's 10, and no to 90% of the first's 90.",
            "Luck gives 1 + 81 = 82. They beat that by 8. By how much would perfect raters beat it?",
        ],
        why="They agree as often as the pair in the example, but luck alone gives 82 here. So their "
        "kappa is only 0.44. When a class is rare, a high agreement proves little.",
    ),
    Choose(
        id="mend_the_labels",
        choices=[
            Choice(
                "a",
                "have people check the model's errors, and correct those labels",
                fault="That can only raise the result. Where the model and a wrong label agree, nobody "
                "looks, so those errors stay hidden.",
            ),
            Choice("b", "have several people label a random sample afresh"),
            Choice(
                "c",
                "remove the sentences on which the raters disagree",
                fault="Those are the hard ones, and the model will meet them in use. A test without them "
                "is too easy.",
            ),
        ],
        hints=[
            "Which plan could make the model's result go down, as well as up?",
            "A model and a label can both be wrong about the same sentence.",
        ],
        why="A random sample finds the wrong labels that help the model, as well as those that harm it. "
        "The raters must not see its answers, or they may follow them.",
    ),
    Build(
        solution=interval_by_review,
        experiment=_try_interval,
        is_long=True,
        hints=[
            "`review == n` is the mask of one review's sentences. Its sum is that review's size. Make "
            "one array of the sizes, and one of the numbers of complaints.",
            "`drawn = random.choice(numbers, size=len(numbers))` draws the reviews' numbers. "
            "Then `sizes[drawn]` holds the size of each review that you drew, repeats and all.",
            "One share is `np.sum(complaints[drawn]) / np.sum(sizes[drawn])`. Collect 1,000 in a list, "
            "and take `np.percentile(shares, [2.5, 97.5])`.",
        ],
        why="New data would come as whole reviews, so each resample draws whole reviews.",
    ),
]

WARM_UP = [
    Question(
        "One case in 20 is positive. How accurate is a model that never flags anything?",
        Option("5%", "That is the share that it gets wrong."),
        Option("50%", "That is what tossing a coin gets."),
        Option("95%", "It is right about all 19 negative cases in each 20.", True),
        reread="04_spam_imbalance#The rival",
    ),
    Question(
        "The bootstrap draws a resample from the cases A, B and C. Which could it be?",
        Option("A, A, C", "It has the same size, and a case may come more than once.", True),
        Option("A, C", "A resample is as large as the set that it is drawn from."),
        Option("A, B, D", "It can only draw what the set holds."),
        reread="09_uncertainty#An interval for the cost",
    ),
]

QUIZ = [
    Question(
        "All 20 raters give a case the same label. What does that show?",
        Option("The label is certain to be true.", "They may all lack the same information."),
        Option(
            "Another such rater would probably agree.",
            "Agreement shows that a label can be repeated. A mistake that all share is repeated too.",
            True,
        ),
        Option(
            "Any model that disagrees has a fault in it.",
            "It usually has. But read the case first, since the raters may share a mistake.",
        ),
        reread="16_labels_in_doubt#Twenty opinions",
    ),
    Question(
        "Experts' majority matches one rater's labels 85% of the time. Your model matches them 84% of "
        "the time. What will help most?",
        Option(
            "Better labels to test it on",
            "These labels can hardly tell your model from a perfect one.",
            True,
        ),
        Option("A much larger model", "Even the experts get only 85% against these labels."),
        Option(
            "More labels from the same rater",
            "They would narrow the interval, but the ceiling would stay where it is.",
        ),
        reread="16_labels_in_doubt#Testing a model on doubtful labels",
    ),
    Question(
        "A test has 50 answers from each of 20 conversations. Which gives a narrower honest interval?",
        Option(
            "Twice the answers from each conversation",
            "Answers from one conversation are alike, so more of them add less.",
        ),
        Option(
            "Ten times as many resamples",
            "More resamples steady the ends of the interval. They add no evidence.",
        ),
        Option("Twice as many conversations", "Each new conversation is separate evidence.", True),
        reread="16_labels_in_doubt#Your turn: how sure is 33%?",
    ),
]

GUESSES = [
    Guess("ceiling", "about 92%", "about 97%", "very nearly 100%", right="about 92%"),
]

LESSON = Lesson(
    part="Part IV, optional: when labels cost money",
    question="What if people disagree about the truth?",
    slider="the raters' votes",
    exercises=EXERCISES,
    is_optional=True,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
