"""Lesson 11.

Only learners' older copies use `diagnose_merged_logs`, `is_new`, `diagnose_oversampling`,
`times_to_use`, `training_gaps`, `winners_score` and `malignant_recall`.
"""

from random import Random

import numpy as np

from ...metrics.inputs import Array
from .. import draws
from ..choices import Choose
from ..functions import WriteFunction
from ..quizzes import Option, Question

Table = list[list[float]]


def _gaps(X: Array, y: Array) -> Array:
    return np.asarray(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))


def _test_and_training_rows(rng: Random, size: int) -> tuple[Table, Table]:
    """With so few values, rows often match in full, in part, or in another order."""
    values: list[float] = rng.choice([[0, 1], [1, 2, 3], [0.0, 0.25, 0.5]])
    columns = rng.randint(2, 4)
    train = draws.table(rng, rng.randint(1, size), columns, values)
    return rng.choices([*train, *draws.table(rng, size, columns, values)], k=size), train


def _features_and_split(rng: Random, size: int) -> tuple[Table, list[int], list[bool]]:
    rows, columns = size + 2, size if size > 20 else rng.randint(2, 3)
    X = draws.table(rng, rows, columns, rng.choice([[*range(10)], [-2.0, -0.5, 0.0, 1.5, 3.0]]))
    return X, draws.labels(rng, rows), draws.mask(rng, rows)


def _validation_and_test_scores(rng: Random, size: int) -> tuple[list[float], list[float]]:
    """No two validation scores are equal, so that there is one winner."""
    scores = [n / 100 for n in range(30, 101)]
    return rng.sample(scores, size), rng.choices(scores, k=size)


EXERCISES = [
    Choose(
        id="diagnose_merged_logs",
        right="b",
        mistakes={
            "Accuracy can mislead when a class is rare, but 39% of this mail is spam.": "a",
            "The test set has thousands of emails, so luck moves the result by much less than 0.01.": "c",
            "Something is wrong. The merged logs hold more rows than there are emails. Ask what "
            "the split does with them.": "d",
        },
        hints=[
            "Each email appears in the merged data three times.",
            "Where do its three copies land?",
        ],
        why="Most test emails have a copy in the training set, and 1-NN simply looks it up.",
    ),
    WriteFunction(
        id="is_new",
        right=lambda X_test, X_train: np.array(
            [row not in X_train.tolist() for row in X_test.tolist()]
        ),
        cases=[
            ([[1, 2], [3, 4]], [[1, 2]]),
            ([[1, 9], [3, 4], [2, 1]], [[1, 2], [3, 4]]),
        ],
        draw=_test_and_training_rows,
        mistakes={
            "That marks the copies. Return `True` for the rows that are new.": (
                lambda test, train: [row in train.tolist() for row in test.tolist()]
            ),
            "On a NumPy array, `in` is true if any one number matches. Convert both with "
            "`.tolist()`, so that whole rows are compared.": (
                lambda test, train: [row not in train for row in test]
            ),
            "That marks the training rows. Return one value for each row of `X_test`.": (
                lambda test, train: [row not in test.tolist() for row in train.tolist()]
            ),
            "Those are the new rows themselves. Return `True` or `False` for each row of `X_test`.": (
                lambda test, train: [row for row in test.tolist() if row not in train.tolist()]
            ),
        },
        reconsider="A row is a copy only when one training row matches it in every column.",
        hints=[
            "`seen = X_train.tolist()` is a list of rows.",
            "Ask `row not in seen` for each row of `X_test.tolist()`.",
        ],
        solution="""
            def is_new(X_test, X_train):
                seen = X_train.tolist()
                return [row not in seen for row in X_test.tolist()]
        """,
        why="Only those rows can show how the model does on mail that it has not met.",
    ),
    Choose(
        id="diagnose_oversampling",
        right="c",
        mistakes={
            "Recall is a fair thing to measure here. Ask which emails it was measured on.": "a",
            "Oversampling is a fair way to train. The trouble is when it was done.": "b",
            "Something is wrong. Follow one spam email through the steps, in their order.": "d",
        },
        hints=[
            "Which came first, the copying or the split?",
            "Can a spam email and its copy land on different sides?",
        ],
        why="Copies of each spam email landed on both sides, so the test spam had been seen.",
    ),
    WriteFunction(
        id="times_to_use",
        right=lambda y, in_test, copies: np.where((y == 1) & ~in_test, copies, 1),
        cases=[
            ([1, 1, 0], [True, False, False], 5),
            ([0, 1, 1, 0, 1], [True, False, True, False, False], 3),
        ],
        draw=lambda rng, size: (draws.labels(rng, size), draws.mask(rng, size), rng.randint(2, 60)),
        formulas=["np.where((y == 1) & ~in_test, copies, 1)"],
        mistakes={
            "That copies the test spam too. The test set must stay as it is.": (
                lambda y, in_test, copies: np.where(y == 1, copies, 1)
            ),
            "That copies the real training emails too. Only the rare class needs it.": (
                lambda y, in_test, copies: np.where(~in_test, copies, 1)
            ),
            "That copies all the spam and all the training emails. Both conditions must hold.": (
                lambda y, in_test, copies: np.where((y == 1) | ~in_test, copies, 1)
            ),
            "That copies the test spam. The training emails are `~in_test`.": (
                lambda y, in_test, copies: np.where((y == 1) & in_test, copies, 1)
            ),
            "That copies the real training emails, and not the spam. The rare class is 1.": (
                lambda y, in_test, copies: np.where((y == 0) & ~in_test, copies, 1)
            ),
            "That uses the other rows 0 times, which removes them. Use each of them once.": (
                lambda y, in_test, copies: np.where((y == 1) & ~in_test, copies, 0)
            ),
            "`copies` and 1 have changed places. Only the training spam is copied.": (
                lambda y, in_test, copies: np.where((y == 1) & ~in_test, 1, copies)
            ),
        },
        reconsider="Which class is oversampled, and on which side of the split? Every other row is used once.",
        hints=[
            "The training spam is `(y == 1) & ~in_test`.",
            "Give that mask to `np.where(mask, copies, 1)`.",
        ],
        solution="""
            def times_to_use(y, in_test, copies):
                return np.where((y == 1) & ~in_test, copies, 1)
        """,
        why="The split comes first, and the copies stay on the training side.",
    ),
    Choose(
        id="diagnose_four_models",
        right="d",
        mistakes={
            "The winner was chosen by cross-validation on `X_a`. When is `X_b` first used?": "a",
            "`cu.make_filter` gives a pipeline, so its scaler is fitted only when the model is.": "b",
            "Trying several models does harm only if the test set chooses among them. Did it?": "c",
        },
        hints=[
            "Which rows chose the winner, and which rows judged it?",
            "Could an email be on both sides of the split? Does the claim go beyond the test?",
        ],
        why="The test emails were new, chose nothing, and were used once. The claim has an interval "
        "and a baseline, and is limited to mail like this.",
    ),
    Choose(
        id="diagnose_selection",
        right="a",
        mistakes={
            "Luck on 30 cases is large, but the figure is a mean over 20 tries.": "b",
            "It may overfit, but that alone would show as a poor test result.": "c",
            "Something is wrong. Follow `labels` through the code, line by line.": "d",
        },
        hints=["Which lines use `labels`?", "Did any of them run before the split?"],
        why="The columns were chosen for matching all the labels, those of the test set included.",
    ),
    WriteFunction(
        id="training_gaps",
        right=lambda X, y, in_test: np.abs(_gaps(X[~in_test], y[~in_test])),
        cases=[
            ([[1, 5], [3, 2], [9, 9], [0, 4]], [1, 0, 1, 0], [False, False, True, True]),
            (
                [[4, 1], [2, 7], [0, 3], [8, 8], [1, 0]],
                [1, 1, 0, 0, 1],
                [False, False, False, True, True],
            ),
        ],
        draw=_features_and_split,
        assume=lambda X, y, in_test: set(y[~in_test]) == {0, 1},
        mistakes={
            "Those are the gaps on all the rows. Leave out the test rows first.": (
                lambda X, y, in_test: np.abs(_gaps(X, y))
            ),
            "That uses only the test rows. The training rows are `~in_test`.": (
                lambda X, y, in_test: np.abs(_gaps(X[in_test], y[in_test]))
            ),
            "That is what `best_columns` returns: the positions of the best 20. Return `gaps` itself.": (
                lambda X, y, in_test: np.argsort(np.abs(_gaps(X[~in_test], y[~in_test])))[-20:]
            ),
            "Those are the columns' positions. Return the gaps themselves.": (
                lambda X, y, in_test: np.argsort(np.abs(_gaps(X[~in_test], y[~in_test])))
            ),
            "Some of those gaps are negative. A gap counts in either direction, so use `np.abs`.": (
                lambda X, y, in_test: _gaps(X[~in_test], y[~in_test])
            ),
        },
        reconsider="For each column, compare the means of the two classes. Which rows may those means use?",
        hints=[
            "Begin with `X, y = X[~in_test], y[~in_test]`.",
            "Then work out the gaps as `best_columns` does.",
        ],
        solution="""
            def training_gaps(X, y, in_test):
                X, y = X[~in_test], y[~in_test]
                return np.abs(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
        """,
        why="Choosing features is part of training, so it may see only the training rows.",
    ),
    Choose(
        id="diagnose_contest",
        right="c",
        mistakes={
            "No model was trained on the test emails. Something else depended on them.": "a",
            "Fewer features may make a weaker model, but they cannot make its result too high.": "b",
            "Something is wrong. Count the jobs that the test emails were given.": "d",
        },
        hints=["What did the 50 test emails decide?", "Why did lesson 06 need a validation set?"],
        why="Among 100 similar models, the winner on 50 emails is mostly the luckiest.",
    ),
    WriteFunction(
        id="winners_score",
        right=lambda validation_scores, test_scores: test_scores[np.argmax(validation_scores)],
        cases=[([0.96, 0.88], [0.89, 0.91]), ([0.84, 0.9, 0.98, 0.92], [0.87, 0.93, 0.9, 0.88])],
        draw=_validation_and_test_scores,
        mistakes={
            "That is the highest test score, so the test set has chosen the winner.": (
                lambda validation, test: test.max()
            ),
            "That is the score that won the contest, so it includes the winner's luck. Return the winner's test "
            "score.": lambda validation, test: validation.max(),
            "That is the position of the best test score. The validation scores choose the "
            "winner, and its score is what you return.": (lambda validation, test: test.argmax()),
            "That is the winner's position. Use it to look up its test score.": (
                lambda validation, test: validation.argmax()
            ),
            "That is the test score of the filter that did worst. The winner has the highest "
            "validation score.": (lambda validation, test: test[validation.argmin()]),
            "That is the mean test score of all the filters. Report the winner's alone.": (
                lambda validation, test: test.mean()
            ),
        },
        reconsider="Which set of emails chooses the winner, and which one gives the score to report?",
        hints=[
            "`np.argmax` gives the position of the highest value.",
            "Find the position in one array, and look it up in the other.",
        ],
        solution="""
            def winners_score(validation_scores, test_scores):
                return test_scores[np.argmax(validation_scores)]
        """,
        why="One set of emails chooses, and another reports.",
    ),
    Choose(
        id="diagnose_tumours",
        right="b",
        mistakes={
            "The split is sound: the model saw only the training set.": "a",
            "Recall is the right metric for screening. Ask whose recall this is.": "c",
            "Something is wrong. The arithmetic is right, but check which tumours it counts.": "d",
        },
        hints=[
            "Look at what the labels 0 and 1 stand for.",
            "Which label does `cu.recall` take as positive?",
        ],
        why="Here 1 means benign, so that was the share of harmless tumours found.",
    ),
    WriteFunction(
        id="malignant_recall",
        right=lambda y_true, y_pred: np.mean(y_pred[y_true == 0] == 0),
        cases=[([0, 0, 1], [0, 1, 1]), ([0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 0, 0, 1])],
        draw=lambda rng, size: (draws.labels(rng, size), draws.bits(rng, size)),
        mistakes={
            "That is still the recall of class 1, the benign tumours.": (
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1] == 1)
            ),
            "That is the share of malignant tumours that were missed. A catch is a prediction of "
            "0.": lambda y_true, y_pred: np.mean(y_pred[y_true == 0]),
            "That is the precision for malignant. Pick the tumours by their true label, not by the prediction.": (
                lambda y_true, y_pred: np.mean(y_true[y_pred == 0] == 0)
            ),
            "That is the share of benign tumours that were called malignant. Look at the malignant ones.": (
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1] == 0)
            ),
            "That is the accuracy on all tumours. Look only at the malignant ones.": (
                lambda y_true, y_pred: np.mean(y_true == y_pred)
            ),
            "That divides the cancers found by all the tumours. Divide by the malignant ones only.": (
                lambda y_true, y_pred: np.mean((y_true == 0) & (y_pred == 0))
            ),
        },
        reconsider="Which label stands for malignant here, and what share of those tumours got that label?",
        hints=["The class that you are looking for is 0.", "`cu.recall` takes `positive=`."],
        solution="""
            def malignant_recall(y_true, y_pred):
                return cu.recall(y_true, y_pred, positive=0)
        """,
        why="Naming the positive class takes only a moment. Do it whenever the data is not yours.",
    ),
    Choose(
        id="diagnose_promise",
        right="a",
        mistakes={
            "The false positive rate is measured within the real email, so prevalence does not "
            "move it.": "b",
            "837 real emails give the overall rate to within about 0.02. Ask what kind of mail "
            "they are.": "c",
            "Something is wrong. The rate is right for this test set, but compare the mail that "
            "it was measured on with the mail in the promise.": "d",
        },
        hints=[
            "Which words are common in the real email in this data?",
            "Would you expect those words in a message from a stranger?",
        ],
        why="Much of that real email has the words george, hp, hpl or 650, which make it easy to "
        "recognise. The rate need not hold for mail without them. The data does not say who "
        "sent each email, so the rate for strangers has not been measured.",
    ),
    WriteFunction(
        id="group_fpr",
        right=lambda y_true, y_pred, in_group: np.mean(y_pred[in_group & (y_true == 0)]),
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
        # With no 1 at all in the group, scikit-learn's matrix would have a single cell.
        assume=lambda y, p, group: 0 in y[group] and 1 in (y | p)[group],
        formulas=["np.mean(y_pred[in_group & (y_true == 0)])"],
        mistakes={
            "That is the rate for everyone. Keep only the rows in the group.": (
                lambda y, p, group: np.mean(p[y == 0])
            ),
            "That is the share of the whole group that is flagged, spam included. The rate is a "
            "share of its real email.": (lambda y, p, group: np.mean(p[group])),
            "That divides by everyone's real email. Divide by the group's.": (
                lambda y, p, group: np.mean((p & group)[y == 0])
            ),
            "That counts everyone's false positives, but only the group's real email. Count the "
            "false positives in the group too.": (
                lambda y, p, group: np.sum(p > y) / np.sum(group & (y == 0))
            ),
            "That divides by the whole group. Divide by its real emails only.": (
                lambda y, p, group: np.mean((p > y)[group])
            ),
            "That is the rate outside the group. Keep the rows where `in_group` is `True`.": (
                lambda y, p, group: np.mean(p[~group & (y == 0)])
            ),
            "That is the group's recall. The false positive rate is a share of its real email.": (
                lambda y, p, group: np.mean(p[group & (y == 1)])
            ),
            "That divides by the group's flagged emails. Divide by its real emails.": (
                lambda y, p, group: np.mean(y[group & (p == 1)] == 0)
            ),
        },
        reconsider="Which rows are both in the group and real email, and what share of those were flagged?",
        hints=[
            "The group's real emails are `in_group & (y_true == 0)`.",
            "Take the mean of `y_pred` over those.",
        ],
        solution="""
            def group_fpr(y_true, y_pred, in_group):
                return np.mean(y_pred[in_group & (y_true == 0)])
        """,
        why="Any metric can be measured for a group: keep its rows, and work as usual.",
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
    ),
    Question(
        "There are 200 honest payments and 50 frauds. A detector flags 10 of the honest payments "
        "and 40 of the frauds. What is its false positive rate?",
        Option("0.20", "That is 10 of the 50 flags. This rate divides by the honest payments."),
        Option("0.05", "Of the 200 honest payments, 10 were flagged.", True),
        Option(
            "0.04", "That is 10 of all 250 payments. This rate divides by the honest ones only."
        ),
    ),
]
