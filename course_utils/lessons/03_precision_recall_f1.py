"""Lesson 03."""

from textwrap import shorten
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import draws, results
from ..checking.builds import Build
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect
from ..checking.probes import Probes, Run
from ..checking.quizzes import Guess, Option, Question
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..checking.values import Function
from ..data.messages import train_filter
from ..metrics.counts import tally
from ..metrics.inputs import Array, Mask
from . import messages
from .loans import LOANS

COUNTS = [(3, 1, 2, 4), (1, 4, 1, 9), (6, 3, 5, 2), (80, 20, 40, 860)]
PRECISION, RECALL, QUOTED = 0.85, 0.6, 5


def precision_from_counts(tp: int, fp: int, fn: int, tn: int) -> Any:
    return tp / (tp + fp)


def _some(heading: str, texts: Array) -> list[str]:
    """Evenly spread, so that a change to the filter brings others into view."""
    chosen = texts[np.linspace(0, len(texts) - 1, min(len(texts), QUOTED)).astype(int)]
    lines = [f"• {shorten(text, 400, placeholder=' ...')}".replace("`", "'") for text in chosen]
    return [f"{heading} ({len(chosen)} of {len(texts):,}):", *lines] if lines else []


def _try_filter(function: Function) -> str:
    train, validation = messages.parts()
    texts, is_spam = validation.texts, validation.is_spam
    flagged = messages.flags(function, texts, aloud=True)
    counts, ours = tally(is_spam, flagged), tally(is_spam, train_filter(train).flags(validation))
    respaced = [text.replace(" ", "  ", 1) + " " for text in texts[is_spam & flagged]]
    if counts.recall >= RECALL and np.mean(messages.flags(function, respaced)) < 0.3:
        raise Refusal(
            "memorised",
            "I added two spaces to each spam that your filter caught, and it missed most of them. "
            "It has memorised these messages, and tomorrow's will be new. Look for what spam has in "
            "common.",
        )
    if not flagged.any():
        raise Refusal(
            "flags_nothing",
            "Your filter flags none of the validation messages, so its recall is 0.",
            *_some("Spam that it missed", texts[is_spam]),
        )
    result = (
        f"On the validation messages, your filter's precision is {counts.tp} / {flagged.sum():,} = "
        f"{counts.precision:.3f}, and its recall is {counts.tp} / {is_spam.sum()} = "
        f"{counts.recall:.3f}. Ours has {ours.precision:.3f} and {ours.recall:.3f}."
    )
    alarms = _some("Real messages that it flagged", texts[flagged & ~is_spam])
    misses = _some("Spam that it missed", texts[is_spam & ~flagged])
    match counts.precision >= PRECISION, counts.recall >= RECALL:
        case True, True:
            return "\n".join([f"{result} You have beaten it on both.", *alarms, *misses])
        case True, False:
            raise Refusal("low_recall", f"{result} Yours needs a recall of {RECALL}.", *misses)
        case False, True:
            raise Refusal(
                "low_precision", f"{result} Yours needs a precision of {PRECISION}.", *alarms
            )
    needs = f"{result} Yours needs {PRECISION} and {RECALL}."
    raise Refusal("low_precision_and_recall", needs, *misses, *alarms)


def measure_loans(train: Frame, test: Frame) -> tuple[Array, float, float, float]:
    from sklearn.metrics import f1_score, precision_score, recall_score

    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    predicted = model.predict(test[features])
    precision = precision_score(test["outcome"], predicted, pos_label="bad")
    recall = recall_score(test["outcome"], predicted, pos_label="bad")
    f1 = f1_score(test["outcome"], predicted, pos_label="bad")
    return predicted, precision, recall, f1


def _expect_rate(probes: Probes, rate: str, formula: str) -> None:
    def of(truth: Mask, flagged: Mask, which: str = rate) -> float:
        return float(getattr(tally(truth, flagged), which))

    def both(run: Run) -> Array:
        return np.nan_to_num([of(run.truth, run["predicted"]), of(~run.truth, ~run["predicted"])])

    averaged = "That is an average over both classes. Ask for the bad loans alone."
    expect(
        probes,
        rate,
        lambda run: of(run.truth, run["predicted"]),
        f"It is {formula}, with bad loans as the positive class.",
        Slip(
            "wrong_class",
            'That takes good loans as the positive class. Give `pos_label="bad"`.',
            lambda run: both(run)[1],
        ),
        Slip(
            "truth_and_prediction_swapped",
            "That is what you get with truth and prediction swapped. The truth comes first. Or did you "
            "swap precision and recall?",
            lambda run: of(run["predicted"], run.truth),
        ),
        Slip("averaged", averaged, lambda run: both(run).mean()),
        Slip(
            "averaged", averaged, lambda run: both(run) @ [run.truth.mean(), 1 - run.truth.mean()]
        ),
        Slip(
            "other_metric",
            "That is the accuracy, which counts the good loans too.",
            lambda run: of(run.truth, run["predicted"], "accuracy"),
        ),
        Slip(
            "plain_mean",
            "That is the plain mean of precision and recall. F1 is nearer the lower one.",
            lambda run: (run["precision"] + run["recall"]) / 2,
        ),
    )


def _try_measure(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.labels, results.number, results.number, results.number)
    _expect_rate(probes, "precision", "TP / (TP + FP)")
    _expect_rate(probes, "recall", "TP / (TP + FN)")
    _expect_rate(probes, "f1", "2 TP / (2 TP + FP + FN)")
    counts = probes.real.counts(probes.real["predicted"])
    precision = (
        f"Of the loans that it flags, {counts.tp:,} of {counts.tp + counts.fp:,} are bad: a "
        f"precision of {counts.precision:.3f}."
        if counts.tp + counts.fp
        else "It flags no loan, so its precision is 0/0: undefined, although scikit-learn prints 0."
    )
    return (
        f"Your model catches {counts.tp:,} of the {counts.tp + counts.fn:,} bad loans: a recall of "
        f"{counts.recall:.3f}. {precision} F1 is {counts.f1:.3f}.\n{probes.finding}"
    )


EXERCISES = [
    WriteFunction(
        solution=precision_from_counts,
        ready_made=["precision", "precision_score"],
        cases=COUNTS,
        draw=draws.counts,
        assume=lambda tp, fp, fn, tn: tp + fp > 0,
        formulas=["tp / (tp + fp)", "tp / (fp + tp)"],
        mistakes=[
            Slip(
                "recall",
                "That is recall, which divides by the actual spam. Precision divides by what was "
                "flagged.",
                lambda tp, fp, fn, tn: tp / (tp + fn),
            ),
            Slip(
                "accuracy",
                "That is accuracy, which looks at every message. Precision looks only at the flagged "
                "ones.",
                lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            ),
            Slip(
                "over_all_cases",
                "That divides by all the messages. Divide by the flagged ones only.",
                lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn),
            ),
            Slip(
                "over_false_alarms",
                "That divides the catches by the false alarms alone. The flagged messages include both.",
                lambda tp, fp, fn, tn: tp / fp,
            ),
        ],
        reconsider="Which messages does precision look at, and which of those did the filter get right?",
        hints=[
            "Which two boxes hold the messages that were flagged?",
            "The flagged messages number `tp + fp`, and `tp` of them really are spam.",
        ],
        why="Precision looks only at what was flagged, so `fn` and `tn` play no part.",
    ),
    Choose(
        id="metric_for_goal",
        choices=[
            Choice(
                "accuracy",
                fault="Accuracy counts every error alike, so a missed crack weighs no more than a second "
                "look.",
            ),
            Choice(
                "precision",
                fault="Precision falls with false alarms, which here cost only a second look. It never "
                "counts the cracks that were missed.",
            ),
            Choice("recall"),
        ],
        hints=[
            "Is a missed crack a false positive or a false negative?",
            "Which metric falls with that kind of error, and with no other?",
        ],
        why="A missed crack is a false negative, and recall is the share of cracks found. Watch "
        "precision too: flagging every part gives a perfect recall.",
    ),
    Build(
        solution=messages.my_filter,
        experiment=_try_filter,
        hints=[
            "Read the spam that your filter missed. What does a spammer want you to do next, and what "
            "must the message hold so that you can do it?",
            "Most spam gives a number to call or to text. Our filter has no feature for that.",
            "`sum(character.isdigit() for character in text)` counts the digits. Friends write a few "
            "too, so try several cutoffs.",
        ],
        why="Reading the errors can show you a clue that a trained model was never given. But you "
        "chose your rule on these messages, so keep it: lesson 05 tests it on tomorrow's.",
    ),
    Task(
        solution=measure_loans,
        returns="predicted, precision, recall, f1",
        experiment=_try_measure,
        hints=[
            "Which class are you trying to catch? How does scikit-learn know that?",
            "`precision_score`, `recall_score` and `f1_score` each take the truth, then the "
            "predictions. With text labels they also need `pos_label=`.",
            'For example, `recall = recall_score(test["outcome"], predicted, pos_label="bad")`.',
        ],
        why="All three numbers describe the positive class, so you must say which that is. None "
        "of them gives any credit for the many good loans that are left alone.",
    ),
    Choose(
        id="what_the_rates_say",
        choices=[
            Choice(
                "a", "it misses nearly all bad loans, and warns too seldom to judge its warnings"
            ),
            Choice(
                "b",
                "you can count on one in four of its warnings being right",
                fault="That is its precision on this test set. But how many warnings is that a share "
                "of? One more loan would change it a lot.",
            ),
            Choice(
                "c",
                "its F1 is low because it warns of too many good loans",
                fault="It warns of hardly any loans at all. F1 stays near the lower of the two rates. "
                "Which is that?",
            ),
        ],
        hints=["Which of the two rates is near 0?", "How many loans did the model flag in all?"],
        why="Always ask how many cases a share was taken from. Here the recall rests on every bad "
        "loan, and the precision on a handful of flags.",
    ),
]

WARM_UP = [
    Question(
        "At an airport, a dog barks at bags that may hold food, the positive class. It barks at "
        "12 bags, and 9 of them hold food. It lets 4 other bags with food go by. How many false "
        "positives are there?",
        Option("3", "The dog said positive 12 times, and was right 9 times.", True),
        Option("4", "Those are the false negatives: the dog said negative, and was wrong."),
        Option("7", "That is all the errors: 3 false positives and 4 false negatives."),
        reread="02_confusion_matrix#Four things can happen",
    ),
    Question(
        "A model is right on 45 of its 50 test cases. Another is right on 160 of its 200. Which "
        "has the higher test accuracy?",
        Option(
            "The second, as it has more right answers",
            "Accuracy is a share, not a count. 160 of 200 is 0.8, and 45 of 50 is 0.9.",
        ),
        Option(
            "Cannot tell, as the sets differ in size",
            "Each accuracy is a share of its own set, so you can work out both: 0.9 and 0.8.",
        ),
        Option(
            "The first, as a larger share is right", "45 of 50 is 0.9, and 160 of 200 is 0.8.", True
        ),
        reread="01_train_test_split#Right or wrong",
    ),
]

QUIZ = [
    Question(
        "A filter flags 20 messages, and 15 of them are spam. There were 60 spam messages in all. "
        "What are its precision and recall?",
        Option(
            "Precision 0.25, recall 0.75", "Those are swapped. Precision divides by the 20 flagged."
        ),
        Option(
            "Precision 0.75, recall 0.25",
            "15 of 20 flags are right, and 15 of 60 spam are caught.",
            True,
        ),
        Option(
            "Precision 0.75, recall 0.33",
            "20 of 60 counts the wrong flags as catches. Only 15 were spam.",
        ),
        reread="03_precision_recall_f1#Can you trust a flag?",
    ),
    Question(
        "A filter flags every message, real ones included. Which of these is perfect?",
        Option("Recall", "No spam can escape. That is why recall alone is not enough.", True),
        Option("Precision", "Every real message is a false positive, which pulls precision down."),
        Option("F1", "F1 is perfect only when precision and recall both are."),
        reread="03_precision_recall_f1#The trade-off",
    ),
    Question(
        "A medical paper reports a sensitivity of 0.9. What does that mean?",
        Option("Nine in ten positive results are right.", "That would be precision."),
        Option(
            "Nine in ten sick patients are found.", "Sensitivity is another name for recall.", True
        ),
        Option("Nine in ten of all results are right.", "That would be accuracy."),
        reread="03_precision_recall_f1#Can you trust a flag?",
    ),
    Question(
        "Precision is 0.9 and recall is 0.1. What is F1?",
        Option("0.50", "That is the plain mean. F1 stays close to the lower of the two."),
        Option(
            "0.18",
            "It is 2 × 0.9 × 0.1 divided by (0.9 + 0.1), which is close to the lower rate.",
            True,
        ),
        Option("0.09", "That is the product. F1 is never below the lower rate."),
        reread="03_precision_recall_f1#One number for both",
    ),
]

GUESSES = [
    Guess(
        "looser_rule",
        "recall rises, and so does precision",
        "recall rises, and precision falls",
        "recall falls, and precision rises",
        right="recall rises, and precision falls",
    ),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="Can you trust its flags, and what does it miss?",
    slider="the cases that a metric counts",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
