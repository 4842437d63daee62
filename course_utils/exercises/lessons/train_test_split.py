"""Lesson 01."""

import numpy as np

from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..numbers import GiveNumber
from ..quizzes import Option, Question

EXERCISES = [
    WriteFunction(
        id="accuracy",
        right=lambda y_true, y_pred: np.mean(y_true == y_pred),
        cases=[
            ([1, 0, 0], [1, 1, 0]),
            ([1, 0, 0, 1], [1, 0, 0, 1]),
            ([1, 1, 0, 0], [0, 0, 1, 1]),
            ([1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 1]),
        ],
        draw=lambda rng, size: (draws.labels(rng, size), draws.bits(rng, size)),
        mistakes={
            "That is the error rate: the share that are wrong. Count the matches instead.": (
                lambda y_true, y_pred: np.mean(y_true != y_pred)
            ),
            "That counts only the spam that was caught. A real email left alone is right too.": (
                lambda y_true, y_pred: np.mean(y_true & y_pred)
            ),
            "That is the share of the spam that was caught. Accuracy looks at every email.": (
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1])
            ),
            "That is the number of wrong predictions. Accuracy is the share that are right.": (
                lambda y_true, y_pred: np.sum(y_true != y_pred)
            ),
            "That is the share of the emails that were flagged. Compare each prediction with the truth.": (
                lambda y_true, y_pred: np.mean(y_pred)
            ),
            "That is the number of flags divided by the number of spam emails. Those totals can be equal "
            "when the wrong emails are flagged. Compare each prediction with its own label.": (
                lambda y_true, y_pred: np.sum(y_pred) / np.sum(y_true)
            ),
            "That divides the right predictions by the wrong ones. Divide by all of them.": (
                lambda y_true, y_pred: np.sum(y_true == y_pred) / np.sum(y_true != y_pred)
            ),
        },
        reconsider="Which predictions count as right, and what are they a share of?",
        hints=[
            "`y_true == y_pred` is `True` wherever the prediction is right.",
            "The mean of a mask is the share of it that is `True`.",
        ],
        solution="""
            def accuracy(y_true, y_pred):
                return np.mean(y_true == y_pred)
        """,
        why="A match is right whichever class it is in, and the mean gives the share of matches.",
    ),
    Choose(
        id="score_to_report",
        right="test",
        short_forms={"train": "training", "testing": "test"},
        mistakes={
            "The filter has seen those emails, with their answers. That result rewards memory, and "
            "tomorrow's mail will be new.": "training",
            "The training accuracy is too high, so an average that includes it is too high as well.": "average",
        },
        hints=[
            "Your manager is asking about emails that the filter has never seen.",
            "Only one of the two results was measured on such emails.",
        ],
        why="Only the test emails were new to the filter, as tomorrow's will be. Say about 87%.",
    ),
    GiveNumber(
        id="stratified_spam",
        right=60,
        mistakes={
            "That is the size of the whole test set. How much of it is spam?": 400,
            "That is the spam in the training set. The test set gets the rest.": 240,
            "That is half of the test set. Stratifying keeps the mix; it does not make the classes equal.": 200,
            "That is 30% of the spam. This test set takes 20% of the emails.": 90,
            "That is all the spam. The test set gets only its share.": 300,
            "That is the real email in the test set. How much of the test set is spam?": 340,
            "That is the share of the emails that are spam. Give a number of emails.": 0.15,
        },
        reconsider="What share of each class does a stratified split put into the test set?",
        hints=["Stratifying splits each class by itself.", "Take 20% of the 300 spam emails."],
        working="0.2 * 300",
        why="The test set gets 20% of each class: 60 spam and 340 real emails. That is 15% spam, "
        "like the whole.",
    ),
    Choose(
        id="twenty_seeds",
        right="b",
        mistakes={
            "That picks the luckiest test set. The filter is built the same way each time, and "
            "will not be that lucky with new mail.": "a",
            "The unluckiest split is no more typical than the luckiest. It makes the filter look too poor, and "
            "still hides the spread.": "c",
        },
        hints=[
            "Does a change of seed make the method any better?",
            "An honest report says what is typical, and how much it varies.",
        ],
        why="The seed changes which emails are tested, not the method. Report the typical result and "
        "how far it moves.",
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
