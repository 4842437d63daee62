"""Lesson 01."""

from typing import Any

import numpy as np

from ..checking import draws, results
from ..checking.choices import Choice, Choose
from ..checking.exercise import Refusal, Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.measures import expect_accuracy
from ..checking.probes import Probes
from ..checking.quizzes import Guess, Option, Question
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
                "That counts only the spam that was caught. A real message left alone is right too.",
                lambda y_true, y_pred: np.mean(y_true & y_pred),
            ),
            Slip(
                "recall",
                "That is the share of the spam that was caught. Accuracy looks at every message.",
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1]),
            ),
            Slip(
                "number_of_errors",
                "That is the number of wrong predictions. Accuracy is the share that are right.",
                lambda y_true, y_pred: np.sum(y_true != y_pred),
            ),
            Slip(
                "share_flagged",
                "That is the share of the messages that were flagged. Compare each prediction with the "
                "truth.",
                lambda y_true, y_pred: np.mean(y_pred),
            ),
            Slip(
                "ratio_of_totals",
                "That is the number of flags divided by the number of spam messages. Those totals can "
                "be equal when the wrong messages are flagged. Compare each prediction with its own "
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
        id="after_fifty_tries",
        choices=[
            Choice(
                "a",
                "report the 97%, since no filter was trained on those messages",
                fault="None was trained on them, but they chose the winner. It won partly by luck, "
                "and that luck will not come back tomorrow.",
            ),
            Choice(
                "b",
                "measure the winner on the training set, which is larger",
                fault="The winner learnt from those messages, so they are not new to it. A filter "
                "that only memorises would do best of all there.",
            ),
            Choice("c", "measure the winner once, on messages that nobody has used"),
        ],
        hints=[
            "What job have the held-back messages done?",
            "They picked the winner, so they are a validation set. Which set is missing?",
        ],
        why="The held-back messages chose the winner, so their 97% is probably too high. Only "
        "messages that played no part can say how it will do.",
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
    Choose(
        id="what_accuracy_says",
        choices=[
            Choice(
                "a",
                "it will warn you of about that share of the bad loans",
                fault="Accuracy counts good and bad loans together. You have not yet looked at the "
                "bad loans by themselves.",
            ),
            Choice("b", "it will be right about roughly that share of new loans like these"),
            Choice(
                "c",
                "nothing yet, since it may only have memorised the training loans",
                fault="Memory cannot help on the test loans, which the model never saw. So the "
                "result does mean something.",
            ),
        ],
        hints=["Which loans did you measure it on?", "Does accuracy say which loans it got wrong?"],
        why="The test loans were new to the model, so you can expect a similar share on others like "
        "them. Which loans it gets wrong, you do not know yet.",
    ),
]

QUIZ = [
    Question(
        "A filter is 100% accurate on its training set. What do you know about its accuracy on "
        "new messages?",
        Option(
            "Very little, until you try it on other messages.",
            "It may have learned, or only memorised. A test set shows which.",
            True,
        ),
        Option(
            "It will be poor, as it has only memorised.",
            "It may be poor, but a perfect result in training does not prove that.",
        ),
        Option(
            "It will be high, though a little below 100%.",
            "A filter that only memorises gets 100% too, and it can do badly on new messages.",
        ),
        reread="01_train_test_split#A filter that remembers",
    ),
    Question(
        "A file lists all its spam first. You test on its last 30%, unshuffled. What goes wrong?",
        Option(
            "The filter may already have seen some of the test messages.",
            "The two parts share no rows. What is wrong is their mix of classes.",
        ),
        Option(
            "The test set may be unlike the messages that the filter will meet.",
            "It may hold no spam at all, and then it cannot show whether spam gets caught.",
            True,
        ),
        Option(
            "Probably nothing, if that 30% holds a large number of messages.",
            "A test set must be typical, as well as large enough.",
        ),
        reread="01_train_test_split#Keep some messages aside",
    ),
    Question(
        "In a split, what does `stratify=` do?",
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
        reread="01_train_test_split#Your turn: the loans",
    ),
    Question(
        "You shrink the test set from 30% of the messages to 2%. What happens to the accuracy that "
        "you measure?",
        Option(
            "It varies more from one split to the next.",
            "With few test messages, each lucky or unlucky one moves the result a long way.",
            True,
        ),
        Option(
            "It tends to fall, as fewer answers are right.",
            "Accuracy is a share, not a count. It can come out higher or lower.",
        ),
        Option(
            "It gets steadier, as more messages go to training.",
            "Training gains a little, but few messages are left to judge by.",
        ),
        reread="01_train_test_split#Keep some messages aside",
    ),
    Question(
        "You try 50 filters and report the best one's test accuracy. That number is likely to be:",
        Option(
            "too high, since the test set chose the winner",
            "The winner was picked partly for its luck on those very messages.",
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
        reread="01_train_test_split#Tomorrow's messages",
    ),
]

GUESSES = [
    Guess("spam_among_four", "one", "two", "three", right="three"),
    Guess("held_back_accuracy", "about 99% again", "about 93%", "about 50%", right="about 93%"),
]

LESSON = Lesson(
    part="Part I: the measures",
    question="Has the filter learned, or only memorised?",
    slider="a new message, among its neighbours",
    exercises=EXERCISES,
    guesses=GUESSES,
    quiz=QUIZ,
)
