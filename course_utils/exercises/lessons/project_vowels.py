"""Lesson 14: the vowels project."""

from ..quizzes import Option, Question
from ..tasks import vowels
from ..tasks.task import Task

CLAIM = """import pandas as pd
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

vowels = pd.read_csv(cu.data_file("vowels"))
sounds = vowels.drop(columns=["speaker", "vowel"])
answers, speakers = vowels["vowel"], vowels["speaker"]

# C sets how closely SVC follows its training rows. "svc__C" means the C of the step named svc.
# The search tries each value on speakers that it did not train on.
pipeline = make_pipeline(StandardScaler(), SVC())
by_speaker = GroupKFold(5, shuffle=True, random_state=0)
search = GridSearchCV(pipeline, {"svc__C": [0.3, 1, 3, 10]}, cv=by_speaker)

# The whole search is repeated for each fold, so the tested speakers help to choose nothing.
predicted = cross_val_predict(
    search, sounds, answers, groups=speakers, cv=by_speaker, params={"groups": speakers}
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
            "Each person in the file said each vowel six times. After a shuffle, where are the "
            "other five recordings of a test row?",
            "Keep each speaker on one side of every split. `GroupKFold`, from "
            "`sklearn.model_selection`, makes such folds when you also give `groups=`.",
            'With `sounds = vowels.drop(columns=["speaker", "vowel"])`, claim '
            '`cross_val_score(vowel_model, sounds, vowels["vowel"], groups=vowels["speaker"], '
            "cv=GroupKFold(5)).mean()`.",
        ],
        why="The customers are people whom the model has never heard, so the test must be too.",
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
