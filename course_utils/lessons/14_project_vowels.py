"""Lesson 14: the vowels project."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

import numpy as np

import course_utils as cu

from ..checking import results
from ..checking.exercise import Refusal
from ..checking.lesson import Lesson
from ..checking.quizzes import Option, Question
from ..checking.tasks import Subject, Task, try_model
from ..checking.topics import Frame
from ..data.files import NEW_SPEAKERS
from ..metrics.inputs import Array

SOUNDS = [f"sound_{n}" for n in range(1, 10)]
NOT_FEATURES = {
    "speaker": "A new customer has a number that the model has never seen, so it can be no help.",
    "vowel": "That is the answer, which nobody knows for a new recording.",
}
BY_LUCK = 1 / 11


def make_promise(table: Frame) -> tuple[Any, float]:
    from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    sounds = table.drop(columns=["speaker", "vowel"])
    answers, speakers = table["vowel"], table["speaker"]

    # C sets how closely SVC follows its training rows. "svc__C" means the C of the step named svc.
    # The search tries each value on speakers that it did not train on.
    pipeline = make_pipeline(StandardScaler(), SVC())
    by_speaker = GroupKFold(3, shuffle=True, random_state=0)
    search = GridSearchCV(pipeline, {"svc__C": [0.3, 1, 3, 10]}, cv=by_speaker)

    # cross_val_predict gives each row the prediction of a model that did not train on it. The whole
    # search is repeated for each speaker, so the one who is tested helps to choose nothing.
    # groups= tells these folds who spoke, and params= passes the same on to the search's own folds.
    each_in_turn = GroupKFold(10)
    predicted = cross_val_predict(
        search, sounds, answers, groups=speakers, cv=each_in_turn, params={"groups": speakers}
    )
    right = predicted == answers
    print(right.groupby(speakers).mean().round(2))  # the accuracy for each speaker

    model = search.fit(sounds, answers, groups=speakers)
    accuracy = right.mean()
    return model, accuracy


def _right_for(model: Any, table: Frame, customers: Frame) -> Array:
    """Which of the customers' vowels the model gets right. One that comes unfitted is fitted on `table`."""
    columns = list(getattr(model, "feature_names_in_", SOUNDS))
    if set(columns) - set(table) or getattr(model, "n_features_in_", len(columns)) != len(columns):
        raise Refusal(
            "columns_differ",
            "Your `model` was fitted on other columns than the nine sounds that the client will give "
            "it. Leave out `speaker` and `vowel`, and make any new features inside a pipeline.",
        )
    doing = "gave it the sounds of new customers"
    if hasattr(model, "get_params") and not hasattr(model, "n_features_in_"):
        is_a_search = hasattr(model, "cv") and hasattr(model, "refit")
        groups, unfitted = {"groups": table["speaker"]} if is_a_search else {}, deepcopy(model)
        model = try_model(lambda: unfitted.fit(table[columns], table["vowel"], **groups), doing)

    def predicted(**changes: int) -> Array:
        return np.ravel(
            try_model(lambda: model.predict(customers.assign(**changes)[columns]), doing)
        )

    for column in (each for each in NOT_FEATURES if each in columns):
        if (predicted(**{column: 1}) != predicted(**{column: 10})).any():
            raise Refusal(
                f"{column}_as_feature",
                f"When I changed `{column}`, your model's predictions moved. {NOT_FEATURES[column]} "
                "Use the sounds alone.",
            )
    return np.asarray(predicted() == customers["vowel"])


def _made_up(table: Frame, blur: float, seed: int = 0) -> Frame:
    """Speakers who all sound alike. One measurement is loud noise, so scaling matters."""
    centres = np.random.default_rng(99).normal(size=(11, 9)) * ([1] * 8 + [0])
    noise = np.random.default_rng(seed).normal(size=(len(table), 9)) * ([blur] * 8 + [10 * blur])
    return table.assign(
        **dict(zip(SOUNDS, (3 + centres[table["vowel"] - 1] + noise).T, strict=True))
    )


def _promise(subject: Subject, change: str, table: Frame) -> tuple[Any, float]:
    model, accuracy = subject.probe(change, table)
    return model, results.number("accuracy", accuracy)


def _require_new_speakers(subject: Subject, table: Frame, claim: float, trial: str) -> None:
    """Each vowel's sounds go to one speaker, so a test on other speakers has never heard them.

    One row of each other label is mixed in, since many tools refuse a class that they have not met.
    """
    change = "rewrote the table, so that each vowel's sounds came from only one person"
    turn = table.groupby("vowel").cumcount()
    labels = table["vowel"].where(turn > 10, (table["vowel"] + turn - 1) % 11 + 1)
    rewritten = table.assign(speaker=table["vowel"].clip(upper=10), vowel=labels)
    most, promised = 0.1, np.nan
    with suppress(Refusal):
        _, promised = _promise(subject, change, rewritten)
    if np.isnan(promised):  # some models need many rows of each class, and these folds lack them
        change, most = "gave each speaker's vowels other numbers, at random", 0.2
        names = np.random.default_rng(0).permuted(np.tile(np.arange(1, 12), (10, 1)), axis=1)
        renamed = table.assign(vowel=names[table["speaker"] - 1, table["vowel"] - 1])
        _, promised = _promise(subject, change, renamed)
    if promised < most:
        return
    if promised == claim == _promise(subject, "gave it made-up sounds", _made_up(table, 0.6))[1]:
        raise Refusal(
            "typed_number",
            f"You promised {claim:.0%} whichever recordings I gave your function. Do not type a "
            "number or copy one. Work it out from `table`.",
        )
    found = (
        f"Then I {change}. A test on new people could now get almost nothing right, but your "
        f"function still gave {promised:.0%}."
    )
    if promised > 0.9 and claim < 0.8:
        raise Refusal("error_rate", f"{trial}\n{found} Is that the share that is wrong?")
    raise Refusal(
        "speakers_on_both_sides",
        f"{trial}\n{found} So your number comes from people whose voices the model knows, as after a "
        "shuffle, or on its own training rows. It will not know a new customer's voice. Keep each "
        "speaker on one side of the split.",
    )


def _require_about_this_model(subject: Subject, table: Frame) -> None:
    known, customers = _made_up(table, 0.6), _made_up(table, 0.6, seed=1)
    change = "gave your function made-up speakers who all sound alike"
    model, promised = _promise(subject, change, known)
    got = _right_for(model, known, customers).mean()
    if abs(promised - got) > 0.15:
        advice = (
            "Is a scaler or another step outside the model? Put it inside, in a pipeline. Or "
            "did you measure one model, and return another?"
            if promised > got
            else "A promise that is far too low is also wrong: it could end a project that "
            "would have worked. Promise the accuracy that you measured, for the model "
            "that you return."
        )
        raise Refusal(
            "promise_of_another_model" if promised > got else "promise_too_low",
            f"When I {change}, you promised {promised:.0%}. On more such speakers, your `model` "
            f"got {got:.0%}. {advice}",
        )


def _require_no_picking(subject: Subject, table: Frame, trial: str) -> None:
    """Five speakers are clear and five say nothing useful, and then the other way round.

    However the speakers are weighed, the two promises add up to one perfect score and one guess.
    """
    clear, promises = _made_up(table, 0.02), []
    for speakers in ([1, 2, 3, 6, 7], [4, 5, 8, 9, 10]):
        half = clear.copy()
        half.loc[half["speaker"].isin(speakers), SOUNDS] = 3.0
        promises.append(
            _promise(subject, "made half of the speakers impossible to understand", half)[1]
        )
    found = (
        f"{trial}\nThen I made half of the speakers impossible to understand, and after that the other "
        f"half. Your function gave {promises[0]:.0%} and {promises[1]:.0%}, though both cannot be"
    )
    if sum(promises) > 1 + BY_LUCK + 0.15:
        advice = "so high. Did you quote the best fold, or the best of several splits?"
        raise Refusal("luckiest_speakers", f"{found} {advice} Give the mean over the speakers.")
    if sum(promises) < 2 * BY_LUCK + 0.01:
        advice = "so low. Did you quote the worst fold? A promise that is too low is also wrong."
        raise Refusal("unluckiest_speakers", f"{found} {advice} Give the mean over the speakers.")


def _try_promise(subject: Subject) -> str:
    """It marks the promise, and not the model. Five customers are too few to judge a promise by."""
    import pandas as pd

    table, customers = pd.read_csv(cu.data_file("vowels")), pd.read_csv(NEW_SPEAKERS)
    model, accuracy = subject.show(table)
    claim = results.number("accuracy", accuracy)
    if not 0 <= claim <= 1:
        raise Refusal("percentage", f"Your `accuracy` is {claim:g}. Give a share from 0 to 1.")
    each = pd.Series(_right_for(model, table, customers)).groupby(customers["speaker"]).mean()
    trial = (
        f"You promised {claim:.0%}. The client tried your model on five new customers, and "
        f"it got {each.mean():.0%} of their vowels right."
    )
    _require_new_speakers(subject, table, claim, trial)
    if claim < 0.04 and each.mean() > 0.2:
        raise Refusal(
            "promise_too_low", f"{trial} Did your test hold out whole vowels? Hold out speakers."
        )
    is_far = abs(claim - each.mean()) > 0.12
    if is_far or claim > each.mean() + 0.03:
        _require_no_picking(subject, table, trial)
    _require_about_this_model(subject, table)
    nudge = " Still, the gap is large. Did you test on every speaker?" if is_far else ""
    return (
        f"{trial} From one customer to the next, that ran from {each.min():.0%} to {each.max():.0%}, so "
        f"five people say little.{nudge}\nI judged your method by giving it other recordings. It gained "
        "nothing from knowing a speaker's voice, and its promise was close to what its model then got."
    )


EXERCISES = [
    Task(
        solution=make_promise,
        returns="model, accuracy",
        experiment=_try_promise,
        hints=[
            "Who will the client's customers be? Are the rows on which you tested new to the "
            "model in the same way as theirs will be?",
            "Each sound that a person made was cut into six slices, and each slice is a row. After "
            "a shuffle, where are the other five slices of a test row?",
            "Keep each speaker on one side of every split. `GroupKFold`, from "
            "`sklearn.model_selection`, makes such folds. Give it to `cross_val_score`, with `groups=`.",
            'With `sounds = table.drop(columns=["speaker", "vowel"])`, promise '
            '`cross_val_score(model, sounds, table["vowel"], groups=table["speaker"], '
            "cv=GroupKFold(5)).mean()`.",
        ],
        why="A test on people whom the model has never heard tells you how customers will fare.",
    ),
]

WARM_UP = [
    Question(
        "There are 20 classes, all equally common. A model is right 30% of the time. How does "
        "that compare with guessing?",
        Option("It is worse than guessing", "Guessing gets half only when there are two classes."),
        Option("It is six times as accurate", "A guess is right one time in 20, or 5%.", True),
        Option("It is about the same", "A guess is right only one time in 20."),
        reread="04_spam_imbalance#The rival",
    ),
    Question(
        "You want to scale the features, and to cross-validate. Where does the scaler belong?",
        Option(
            "Before the folds, fitted on all rows",
            "Then each test fold has helped to set the scale.",
        ),
        Option(
            "On each test fold, fitted anew there",
            "The test rows must be scaled just as the training rows were.",
        ),
        Option(
            "In a pipeline, ahead of the model",
            "It is then fitted on the training folds alone, each time.",
            True,
        ),
        reread="11_find_the_flaw#Back to the twenty best features",
    ),
]

LESSON = Lesson(
    part="Part III: on your own",
    question="How accurate will your own model be?",
    exercises=EXERCISES,
    warm_up=WARM_UP,
)
