"""Lesson 01."""

from typing import Any

import numpy as np

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect_accuracy
from ..checking.numbers import GiveNumber
from ..checking.probes import Probes
from ..checking.quizzes import Option, Question
from ..checking.splits import require_usual_sizes, trace
from ..checking.tasks import Subject, Task
from ..checking.topics import Frame
from ..metrics.inputs import Array
from .loans import LOANS, all_loans


def accuracy(y_true: Array, y_pred: Array) -> Any:
    return np.mean(y_true == y_pred)


def split_loans(loans: Frame) -> tuple[Frame, Frame]:
    from sklearn.model_selection import train_test_split

    train, test = train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=0)
    return train, test


def _try_split(subject: Subject) -> str:
    loans = all_loans()
    train, test = trace(loans, subject.show(loans), subject.names, "loan")
    require_usual_sizes(train, test, len(loans), 0.28, 0.34, "Hold back 30% for the test.")
    for seed in range(4):  # by luck, a plain shuffle can give one table the right mix
        table = loans.sample(frac=0.9, random_state=seed).sort_values("outcome")
        parts = subject.probe("gave it other loans, with the bad ones first", table)
        rows, is_bad = trace(table, parts, subject.names, "loan")[1], LOANS.truth(table)
        good = rows[~is_bad[rows]]
        places = table.drop(columns="outcome").reset_index(drop=True).reset_index().rank(pct=True)
        if (abs(places.iloc[good].mean() - 0.5) > 0.08).any():  # in the file, or by any feature
            raise Refusal(
                "not_shuffled",
                "I traced each row, and your test loans come from one end of the table. Files are "
                "often sorted, so one end may be unlike the rest. Shuffle before you cut.",
            )
        if abs(is_bad[rows].sum() - (fair := is_bad.mean() * len(rows))) > 2:
            raise Refusal(
                "not_stratified",
                f"When I gave your function other loans, its test set had {is_bad[rows].sum()} bad "
                f"ones, where the same mix would give {fair:.0f}. Stratify by the outcome.",
            )
    again = trace(loans, subject.probe("ran it again", loans, seed=1), subject.names, "loan")[1]
    if set(again) != set(test):
        raise Refusal(
            "no_seed",
            "I called your function twice on the same loans, and got two different splits. Fix the "
            "seed with `random_state=`, so that anyone can repeat your result.",
        )
    return (
        f"I traced each row: {len(train):,} loans are for training and {len(test):,} for the test, "
        "and none is in both. The parts have the same mix, and a second call gave the same split."
    )


def predict_loans(train: Frame, test: Frame) -> tuple[Array, float]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import accuracy_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    features = train.columns.drop("outcome")
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(train[features], train["outcome"])
    predicted = model.predict(test[features])
    accuracy = accuracy_score(test["outcome"], predicted)
    return predicted, accuracy


def _try_predict(subject: Subject) -> str:
    probes = Probes(subject, LOANS, results.labels, results.number)
    share = expect_accuracy(probes, "accuracy")
    return (
        f"Your model gets {share:.1%} of the {len(probes.real.test):,} test loans "
        f"right.\n{probes.finding}"
    )


EXERCISES = [
    WriteFunction(
        solution=accuracy,
        ready_made=["accuracy", "accuracy_score", "zero_one_loss", "hamming_loss"],
        cases=[
            ([1, 0, 0], [1, 1, 0]),
            ([1, 0, 0, 1], [1, 0, 0, 1]),
            ([1, 1, 0, 0], [0, 0, 1, 1]),
            ([1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 1]),
        ],
        draw=lambda rng, size: (draws.labels(rng, size), draws.bits(rng, size)),
        mistakes=[
            Slip(
                "error_rate",
                "That is the error rate: the share that are wrong. Count the matches instead.",
                lambda y_true, y_pred: np.mean(y_true != y_pred),
            ),
            Slip(
                "catches_only",
                "That counts only the spam that was caught. A real email left alone is right too.",
                lambda y_true, y_pred: np.mean(y_true & y_pred),
            ),
            Slip(
                "recall",
                "That is the share of the spam that was caught. Accuracy looks at every email.",
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1]),
            ),
            Slip(
                "number_of_errors",
                "That is the number of wrong predictions. Accuracy is the share that are right.",
                lambda y_true, y_pred: np.sum(y_true != y_pred),
            ),
            Slip(
                "share_flagged",
                "That is the share of the emails that were flagged. Compare each prediction with the "
                "truth.",
                lambda y_true, y_pred: np.mean(y_pred),
            ),
            Slip(
                "ratio_of_totals",
                "That is the number of flags divided by the number of spam emails. Those totals can "
                "be equal when the wrong emails are flagged. Compare each prediction with its own "
                "label.",
                lambda y_true, y_pred: np.sum(y_pred) / np.sum(y_true),
            ),
            Slip(
                "right_over_wrong",
                "That divides the right predictions by the wrong ones. Divide by all of them.",
                lambda y_true, y_pred: np.sum(y_true == y_pred) / np.sum(y_true != y_pred),
            ),
        ],
        reconsider="Which predictions count as right, and what are they a share of?",
        hints=[
            "`y_true == y_pred` is `True` wherever the prediction is right.",
            "The mean of a mask is the share of it that is `True`.",
        ],
        why="A match is right whichever class it is in, and the mean gives the share of matches.",
    ),
    Choose(
        id="score_to_report",
        choices=[
            Choice(
                "training",
                "its accuracy on the training set",
                fault="The filter has seen those emails, with their answers. That result rewards memory, "
                "and tomorrow's mail will be new.",
                also=["train"],
            ),
            Choice("test", "its accuracy on the test set", also=["testing"]),
            Choice(
                "average",
                "the average of the two",
                fault="The training accuracy is too high, so an average that includes it is too high as "
                "well.",
            ),
        ],
        hints=[
            "Your manager is asking about emails that the filter has never seen.",
            "Only one of the two results was measured on such emails.",
        ],
        why="Only the test emails were new to the filter, as tomorrow's will be. Say about 87%.",
    ),
    GiveNumber(
        id="stratified_spam",
        working="0.2 * 300",
        mistakes=[
            Slip(
                "whole_test_set",
                "That is the size of the whole test set. How much of it is spam?",
                400,
            ),
            Slip(
                "training_spam",
                "That is the spam in the training set. The test set gets the rest.",
                240,
            ),
            Slip(
                "equal_classes",
                "That is half of the test set. Stratifying keeps the mix; it does not make the "
                "classes equal.",
                200,
            ),
            Slip(
                "default_size",
                "That is 30% of the spam. This test set takes 20% of the emails.",
                90,
            ),
            Slip("all_spam", "That is all the spam. The test set gets only its share.", 300),
            Slip(
                "real_email",
                "That is the real email in the test set. How much of the test set is spam?",
                340,
            ),
            Slip(
                "share_for_count",
                "That is the share of the emails that are spam. Give a number of emails.",
                0.15,
            ),
        ],
        reconsider="What share of each class does a stratified split put into the test set?",
        hints=["Stratifying splits each class by itself.", "Take 20% of the 300 spam emails."],
        why="The test set gets 20% of each class: 60 spam and 340 real emails. That is 15% spam, "
        "like the whole.",
    ),
    Choose(
        id="twenty_seeds",
        choices=[
            Choice(
                "a",
                "the best, with its seed so that anyone can repeat it",
                fault="That picks the luckiest test set. The filter is built the same way each time, and "
                "will not be that lucky with new mail.",
            ),
            Choice("b", "their mean, with the lowest and the highest beside it"),
            Choice(
                "c",
                "the worst, so that no customer is promised more than they get",
                fault="The unluckiest split is no more typical than the luckiest. It makes the filter look "
                "too poor, and still hides the spread.",
            ),
        ],
        hints=[
            "Does a change of seed make the method any better?",
            "An honest report says what is typical, and how much it varies.",
        ],
        why="The seed changes which emails are tested, not the method. Report the typical result and "
        "how far it moves.",
    ),
    Task(
        solution=split_loans,
        returns="train, test",
        experiment=_try_split,
        hints=[
            "Which function splits a table? Which of its options set the size, the mix and the seed?",
            'Give `train_test_split` the table, and then `test_size=0.3`, `stratify=loans["outcome"]` and '
            "`random_state=0`. It returns the training part first.",
        ],
        why="The test loans can now play the part of next month's loans.",
    ),
    Task(
        solution=predict_loans,
        returns="predicted, accuracy",
        experiment=_try_predict,
        hints=[
            "Which rows may the model learn from, and which must it not see? Which column is the answer?",
            "Make the model with `make_pipeline(StandardScaler(), LogisticRegression())`. Then write "
            '`model.fit(train[features], train["outcome"])`.',
            "Predict with `model.predict(test[features])`, and measure with "
            '`accuracy_score(test["outcome"], predicted)`.',
        ],
        why="An accuracy on new loans is a start. It does not yet tell you which loans the "
        "model gets wrong.",
    ),
]

QUIZ = [
    Question(
        "A filter is 100% accurate on its training set. What do you know about its accuracy on "
        "new mail?",
        Option(
            "Very little, until you try it on other emails.",
            "It may have learned, or only memorised. A test set shows which.",
            True,
        ),
        Option(
            "It will be poor, as it has only memorised.",
            "It may be poor, but a perfect result in training does not prove that.",
        ),
        Option(
            "It will be high, though a little below 100%.",
            "A filter that only memorises gets 100% too, and it can do badly on new mail.",
        ),
    ),
    Question(
        "A file lists all its spam first. You test on its last 30%, unshuffled. What goes wrong?",
        Option(
            "The filter may already have seen some of the test emails.",
            "The two parts share no rows. What is wrong is their mix of classes.",
        ),
        Option(
            "The test set may be unlike the mail that the filter will meet.",
            "It may hold no spam at all, and then it cannot show whether spam gets caught.",
            True,
        ),
        Option(
            "Probably nothing, if that 30% holds a large number of emails.",
            "A test set must be typical, as well as large enough.",
        ),
    ),
    Question(
        "What does `stratify=y` do?",
        Option(
            "It gives the same split each time that you run it.",
            "That is the job of the seed, `random_state`.",
        ),
        Option(
            "It makes the classes equally common in each part.",
            "It keeps the mix as it is, even or uneven.",
        ),
        Option(
            "It gives both parts the same mix of classes.",
            "Each class is split by itself, in the same proportion.",
            True,
        ),
    ),
    Question(
        "You shrink the test set from 30% of the emails to 2%. What happens to the accuracy that "
        "you measure?",
        Option(
            "It varies more from one split to the next.",
            "With few test emails, each lucky or unlucky one moves the result a long way.",
            True,
        ),
        Option(
            "It tends to fall, as fewer answers are right.",
            "Accuracy is a share, not a count. It can come out higher or lower.",
        ),
        Option(
            "It gets steadier, as more emails go to training.",
            "Training gains a little, but few emails are left to judge by.",
        ),
    ),
    Question(
        "You try 50 filters and report the best one's test accuracy. That number is likely to be:",
        Option(
            "too high, since the test set chose the winner",
            "The winner was picked partly for its luck on those very emails.",
            True,
        ),
        Option(
            "too low, since most of the 50 filters were worse",
            "You report only the highest result. That favours good luck, not bad.",
        ),
        Option(
            "fair, since no filter trained on the test set",
            "None trained on it, but your choice among them depended on it.",
        ),
    ),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="Has the filter learned, or only memorised?",
    slider="the test size",
    exercises=EXERCISES,
    quiz=QUIZ,
)
