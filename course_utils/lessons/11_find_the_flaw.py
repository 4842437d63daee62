"""Lesson 11."""

from typing import Any

import numpy as np

from ..checking import draws
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.quizzes import Guess, Option, Question
from ..metrics.inputs import Array, Mask


def group_fpr(y_true: Array, y_pred: Array, in_group: Mask) -> Any:
    return np.mean(y_pred[in_group & (y_true == 0)])


EXERCISES = [
    Choose(
        id="diagnose_tumours",
        choices=[
            Choice(
                "a",
                "the test set was also used in the training",
                fault="The split is sound: the model saw only the training set.",
            ),
            Choice("b", "this is the recall of the wrong class"),
            Choice(
                "c",
                "screening should put precision first",
                fault="Recall is the right metric for screening. Ask whose recall this is.",
            ),
            Choice(
                "d",
                "nothing: the evaluation supports the claim",
                fault="Something is wrong. The arithmetic is right, but check which tumours it counts.",
            ),
        ],
        hints=[
            "Look at what the labels 0 and 1 stand for.",
            "Which label does `cu.recall` take as positive?",
        ],
        why="Here 1 means benign, so that was the share of harmless tumours found.",
    ),
    Choose(
        id="diagnose_selection",
        choices=[
            Choice("a", "the test labels helped to choose the columns"),
            Choice(
                "b",
                "a test set of only 30 cases was simply lucky",
                fault="Luck on 30 cases is large, but the figure is a mean over 20 tries.",
            ),
            Choice(
                "c",
                "logistic regression overfitted the training set",
                fault="It may overfit, but that alone would show as a poor test result.",
            ),
            Choice(
                "d",
                "nothing: the evaluation supports the claim",
                fault="Something is wrong. Follow `labels` through the code, line by line.",
            ),
        ],
        hints=["Which lines use `labels`?", "Did any of them run before the split?"],
        why="The columns were chosen for matching all the labels, those of the test set included.",
    ),
    Choose(
        id="diagnose_four_models",
        choices=[
            Choice(
                "a",
                "the test emails helped to choose the winner",
                fault="The winner was chosen by cross-validation on `X_a`. When is `X_b` first used?",
            ),
            Choice(
                "b",
                "the scaler learned from the test emails",
                fault="`cu.make_filter` gives a pipeline, so its scaler is fitted only when the model is.",
            ),
            Choice(
                "c",
                "with four models tried, we cannot tell anything",
                fault="Trying several models does harm only if the test set chooses among them. Did it?",
            ),
            Choice("d", "nothing: the evaluation supports the claim"),
        ],
        hints=[
            "Which rows chose the winner, and which rows judged it?",
            "Could an email be on both sides of the split? Does the claim go beyond the test?",
        ],
        why="The test emails were new, chose nothing, and were used once. The claim has an interval "
        "and a baseline, and is limited to mail like this.",
    ),
    Choose(
        id="diagnose_promise",
        choices=[
            Choice("a", "the rate for all real email may not hold for one kind"),
            Choice(
                "b",
                "the false positive rate depends on the prevalence",
                fault="The false positive rate is measured within the real email, so prevalence does not "
                "move it.",
            ),
            Choice(
                "c",
                "the test set has too few real emails to measure a rate",
                fault="The claim allows for that: it gives the interval from 837 real emails. Ask what "
                "kind of mail they are.",
            ),
            Choice(
                "d",
                "nothing: the evaluation supports the claim",
                fault="Something is wrong. The rate is right for this test set, but compare the mail that "
                "it was measured on with the mail in the promise.",
            ),
        ],
        hints=[
            "Which words are common in the real email in this data?",
            "Would you expect those words in a message from a stranger?",
        ],
        why="Much of that real email has the words george, hp, hpl or 650, which make it easy to "
        "recognise. The rate need not hold for mail without them. The data does not say who "
        "sent each email, so the rate for strangers has not been measured.",
    ),
    Choose(
        id="diagnose_contest",
        choices=[
            Choice(
                "a",
                "the filters were trained on the 50 test emails",
                fault="No model was trained on the test emails. Something else depended on them.",
            ),
            Choice(
                "b",
                "30 features are too few for a filter to learn from",
                fault="Fewer features may make a weaker model, but they cannot make its result too high.",
            ),
            Choice("c", "the same emails chose the winner and judged it"),
            Choice(
                "d",
                "nothing: the evaluation supports the claim",
                fault="Something is wrong. Count the jobs that the test emails were given.",
            ),
        ],
        hints=[
            "What did the 50 test emails decide?",
            "Why did lesson 01 keep some messages sealed?",
        ],
        why="Among 100 similar models, the winner on 50 emails is mostly the luckiest.",
    ),
    WriteFunction(
        solution=group_fpr,
        cases=[
            ([0, 0, 0, 1], [1, 0, 0, 1], [True, True, False, True]),
            (
                [0, 0, 0, 0, 0, 1, 1],
                [1, 1, 0, 1, 0, 0, 1],
                [True, True, True, False, False, True, False],
            ),
        ],
        draw=lambda rng, size: (
            draws.labels(rng, size),
            draws.bits(rng, size),
            draws.mask(rng, size),
        ),
        assume=lambda y, p, group: 0 in y[group] and 1 in (y | p)[group],
        formulas=["np.mean(y_pred[in_group & (y_true == 0)])"],
        mistakes=[
            Slip(
                "group_ignored",
                "That is the rate for everyone. Keep only the rows in the group.",
                lambda y, p, group: np.mean(p[y == 0]),
            ),
            Slip(
                "spam_included",
                "That is the share of the whole group that is flagged, spam included. The rate is a "
                "share of its real email.",
                lambda y, p, group: np.mean(p[group]),
            ),
            Slip(
                "over_all_real",
                "That divides by everyone's real email. Divide by the group's.",
                lambda y, p, group: np.mean((p & group)[y == 0]),
            ),
            Slip(
                "everyones_false_alarms",
                "That counts everyone's false positives, but only the group's real email. Count the "
                "false positives in the group too.",
                lambda y, p, group: np.sum(p > y) / np.sum(group & (y == 0)),
            ),
            Slip(
                "over_whole_group",
                "That divides by the whole group. Divide by its real emails only.",
                lambda y, p, group: np.mean((p > y)[group]),
            ),
            Slip(
                "other_group",
                "That is the rate outside the group. Keep the rows where `in_group` is `True`.",
                lambda y, p, group: np.mean(p[~group & (y == 0)]),
            ),
            Slip(
                "recall",
                "That is the group's recall. The false positive rate is a share of its real email.",
                lambda y, p, group: np.mean(p[group & (y == 1)]),
            ),
            Slip(
                "over_flags",
                "That divides by the group's flagged emails. Divide by its real emails.",
                lambda y, p, group: np.mean(y[group & (p == 1)] == 0),
            ),
        ],
        reconsider="Which rows are both in the group and real email, and what share of those were flagged?",
        hints=[
            "The group's real emails are `in_group & (y_true == 0)`.",
            "Take the mean of `y_pred` over those.",
        ],
        why="Any metric can be measured for a group: keep its rows, and work as usual.",
    ),
]

WARM_UP = [
    Question(
        "Two models read 1,000 postcodes. Both are right on 900, and both are wrong on 40. Only "
        "A is right on 45, and only B on 15. How far ahead is A in accuracy?",
        Option("0.030", "A wins 45 and loses 15, so it has 30 more right answers in 1,000.", True),
        Option("0.045", "That counts A's 45 wins, but forgets the 15 that B wins."),
        Option(
            "0.060",
            "That is the share on which just one is right. The lead is 45 minus 15, in 1,000.",
        ),
        reread="10_comparing_models#Only the disagreements matter",
    ),
    Question(
        "There are 200 honest payments and 50 frauds. A detector flags 10 of the honest payments "
        "and 40 of the frauds. What is its false positive rate?",
        Option("0.20", "That is 10 of the 50 flags. This rate divides by the honest payments."),
        Option("0.05", "Of the 200 honest payments, 10 were flagged.", True),
        Option(
            "0.04", "That is 10 of all 250 payments. This rate divides by the honest ones only."
        ),
        reread="05_roc_threshold#Every threshold at once",
    ),
]

QUIZ = [
    Question(
        "A data set has ten X-rays of each patient. To judge a model on new patients, split it:",
        Option(
            "by image, after a thorough shuffle",
            "Most patients would then be on both sides, so the model could simply recognise them.",
        ),
        Option(
            "by image, stratified by diagnosis",
            "That keeps the mix of classes, but still puts a patient on both sides.",
        ),
        Option(
            "by patient, chosen at random",
            "Then everyone in the test set is new to the model.",
            True,
        ),
        reread="11_find_the_flaw#Aside: copies on both sides",
    ),
    Question(
        "Which of these may safely use all the rows, before the split?",
        Option("Keeping the best 20 features", "That lets the test labels shape the model."),
        Option("Copying the rare class's rows", "That puts copies of one row on both sides."),
        Option(
            "Converting inches to centimetres",
            "It learns nothing from the data, so nothing can leak.",
            True,
        ),
        reread="11_find_the_flaw#Back to the twenty best features",
    ),
    Question(
        "You shuffle the labels so that they mean nothing, and rerun everything. The test "
        "accuracy is far above the baseline. What does that show?",
        Option(
            "Something about the test cases leaks into training.",
            "There is nothing to learn, so the result must come from a flaw.",
            True,
        ),
        Option(
            "The model is able to find even very weak patterns.",
            "No model can predict labels that are random.",
        ),
        Option(
            "The model has overfitted its training set.",
            "That raises the accuracy on the training set, but not on a fair test set.",
        ),
        reread="11_find_the_flaw#Back to the twenty best features",
    ),
    Question(
        "The overall false positive rate is 5%. What can it be for one small group?",
        Option(
            "Close to 5%, apart from luck",
            "Only if the group is like everyone else, which you have not checked.",
        ),
        Option(
            "Anything from 0% up to 100%",
            "A small group barely moves the average. Measure its rate, and give the interval.",
            True,
        ),
        Option(
            "Up to about twice the 5%",
            "A small group barely moves the average, so there is no such limit.",
        ),
        reread="11_find_the_flaw#Back to the promise",
    ),
]

GUESSES = [
    Guess("honest_selection", "about 0.8", "about 0.7", "about 0.5", right="about 0.5"),
    Guess("copied_spam", "about 0.3", "about 0.6", "about 0.9", right="about 0.3"),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="Can you spot an evaluation that deceives?",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
