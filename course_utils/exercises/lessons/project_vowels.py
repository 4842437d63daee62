"""Lesson 14: the vowels project."""

from ..quizzes import Option, Question
from ..tasks import vowels
from ..tasks.task import Task

CLAIM = """import pandas as pd
from sklearn.model_selection import GridSearchCV, GroupKFold, LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

vowels = pd.read_csv(cu.data_file("vowels"))
sounds = vowels[vowels.columns.drop(["speaker", "vowel"])]
answers, speakers = vowels["vowel"], vowels["speaker"]

# C sets how closely SVC follows its training rows. "svc__C" means the C of the step named svc.
# The search tries each value on speakers that it did not train on.
pipeline = make_pipeline(StandardScaler(), SVC())
by_speaker = GroupKFold(3, shuffle=True, random_state=0)
search = GridSearchCV(pipeline, {"svc__C": [0.3, 1, 3, 10]}, cv=by_speaker)

# cross_val_predict gives each row the prediction of a model that did not train on it. The whole
# search is repeated for each speaker, so the one who is tested helps to choose nothing.
# groups= tells these folds who spoke, and params= passes the same on to the search's own folds.
each_in_turn = LeaveOneGroupOut()
predicted = cross_val_predict(
    search, sounds, answers, groups=speakers, cv=each_in_turn, params={"groups": speakers}
)
right = predicted == answers
claimed_accuracy = right.mean()
print(right.groupby(speakers).mean().round(2))  # the accuracy for each speaker

vowel_model = search.fit(sounds, answers, groups=speakers)"""

EXERCISES = [
    Task(
        id="vowels_claim",
        verdict=vowels.claim,
        solution=CLAIM,
        hints=[
            "Who will the client's customers be? Are the rows on which you tested new to the "
            "model in the same way as theirs will be?",
            "Each sound that a person made was cut into six slices, and each slice is a row. After "
            "a shuffle, where are the other five slices of a test row?",
            "Keep each speaker on one side of every split. `GroupKFold`, from "
            "`sklearn.model_selection`, makes such folds when you also give `groups=`.",
            'With `sounds = vowels[vowels.columns.drop(["speaker", "vowel"])]`, claim '
            '`cross_val_score(vowel_model, sounds, vowels["vowel"], groups=vowels["speaker"], '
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
    ),
]
