"""Lesson 15: the key to the final test, whose questions are in the lesson's source."""

from ..checking.exams import Exam, Key
from ..checking.lesson import Lesson

KEYS = [
    Key(
        letter="b",
        answer="50 in 200",
        why="You are asking about the flagged payments alone, which is precision. 50 in 80 is the "
        "recall.",
        lesson="03_precision_recall_f1",
        section="Can you trust a flag?",
    ),
    Key(
        letter="d",
        answer="Cannot tell from this result",
        why="A good model and a useless one can both get their training cases right. Only new cases "
        "tell them apart.",
        lesson="01_train_test_split",
        section="Keep some messages aside",
    ),
    Key(
        letter="a",
        answer="One of the features is not known in time",
        why="The length of the stay is known only when the patient leaves. That is target leakage, "
        "and no split reveals it.",
        lesson="11_find_the_flaw",
        section="A leak that no split can stop",
    ),
    Key(
        letter="c",
        answer="It makes more errors than passing every part",
        why="Passing every part is 99% accurate. The system may still be useful if it catches "
        "faults, but its accuracy does not show that.",
        lesson="04_spam_imbalance",
        section="The rival",
    ),
    Key(
        letter="d",
        answer="Nothing: the evaluation is sound",
        why="One set trained, another chose, and a later one judged, once. There is a baseline and "
        "an interval too.",
        lesson="06_choosing_a_threshold",
        section="Report once",
    ),
    Key(
        letter="b",
        answer="Its recall cannot fall",
        why="Every post that was hidden is still hidden, so no catch is lost. Precision and "
        "accuracy can go either way, and the AUC uses no threshold.",
        lesson="05_roc_threshold",
        section="Move the threshold",
    ),
    Key(
        letter="a",
        answer="Probably less than 91%",
        why="The winner of 60 is partly the luckiest on those 150. Choosing uses up a test set, "
        "just as training does.",
        lesson="11_find_the_flaw",
        section="Back to the contest",
    ),
    Key(
        letter="c",
        answer="15%",
        why="Of 10,000 people, it flags 90 of the 100 who are ill, and 495 of the 9,900 who are "
        "not. 90 of 585 is 15%.",
        lesson="04_spam_imbalance",
        section="The same filter at the office",
    ),
    Key(
        letter="a",
        answer="The test part has the same moles as the training part",
        why="The model can recognise a mole that it has seen, which will not help a new user. Keep "
        "each patient on one side.",
        lesson="14_project_vowels",
        section="Hand it over",
    ),
    Key(
        letter="c",
        answer="A leaver outranks a stayer in 80% of such pairs",
        why="The AUC is about the ranking of pairs. Accuracy, precision and recall each need a "
        "threshold.",
        lesson="05_roc_threshold",
        section="The area under the curve",
    ),
    Key(
        letter="b",
        answer="It could well be anywhere from 60% to 98%",
        why="Recall rests on the 10 frauds alone. The other payments do not narrow its interval, "
        "though 9 of 10 does rule out a very low recall.",
        lesson="09_uncertainty",
        section="How many emails are enough?",
    ),
    Key(
        letter="d",
        answer="20",
        why="A false negative is an abusive post that stays up: 80 minus 60. The 40 harmless posts "
        "that were removed are false positives.",
        lesson="02_confusion_matrix",
        section="Four things can happen",
    ),
    Key(
        letter="c",
        answer="Nothing: the evaluation is sound",
        why="The same cases are the best way to compare two models, and the whole interval lies "
        "above 0.",
        lesson="10_comparing_models",
        section="Only the disagreements matter",
    ),
    Key(
        letter="b",
        answer="The model has seen later days than those in its test",
        why="In use, the model will know only the past. Train on earlier weeks, and test on later "
        "ones.",
        lesson="13_project_flights",
        section="Step 2. Check the test",
    ),
    Key(
        letter="d",
        answer="Cannot tell from this result",
        why="It could miss every legal threat, or none, and still be 95% accurate. Ask for the "
        "recall of each class.",
        lesson="07_many_classes",
        section="Three ways to average",
    ),
    Key(
        letter="a",
        answer="Its 0.9 is too high, even if it ranks days well",
        why="A calibrated 0.9 would mean about 450 wet days. The AUC looks only at the order of the "
        "scores, so it cannot see this fault.",
        lesson="08_calibration",
        section="Testing a probability",
    ),
    Key(
        letter="b",
        answer="The test folds helped to pick the genes",
        why="Among 20,000 genes, some match any 80 labels by luck. Pick the genes inside each "
        "training fold, with a pipeline.",
        lesson="11_find_the_flaw",
        section="Back to the twenty best features",
    ),
    Key(
        letter="d",
        answer="No: it misses three in every four of them",
        why="Its recall is 25%. Calling everything safe would already agree with the experts 90% of "
        "the time.",
        lesson="04_spam_imbalance",
        section="One rate for each class",
    ),
    Key(
        letter="c",
        answer="Luck could easily give a lead like this",
        why="Equal models would give so uneven a result 3 times in 10. That does not show that they "
        "are equal: the test is too small to say.",
        lesson="10_comparing_models",
        section="What a p-value does not say",
    ),
    Key(
        letter="a",
        answer="Nothing: the evaluation is sound",
        why="The test is like the use, and it looks inside the average. An evaluation that finds a "
        "weakness has done its job.",
        lesson="11_find_the_flaw",
        section="Back to the promise",
    ),
]


EXERCISES = [
    Exam(
        id="final_test",
        keys=KEYS,
        hints=[
            "For a question about numbers, draw the four boxes of the confusion matrix, and fill "
            "in what you know.",
            "For a question about an evaluation, ask how the model will be used. Was the test like "
            "that? Did the test cases help to choose anything?",
        ],
    ),
]

LESSON = Lesson(
    part="Part III: on your own",
    question="Can you judge 20 cases from other fields?",
    exercises=EXERCISES,
)
