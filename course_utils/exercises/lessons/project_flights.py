"""Lesson 13: the four steps of the flights project."""

from ..quizzes import Option, Question
from ..tasks import flights
from ..tasks.task import Task

_READ = 'flights = pd.read_csv(cu.data_file("flights"))'
_AT_BOOKING = 'at_booking = ["day_of_year", "weekday", "hour", "distance"]'
_BY_TIME = f"""{_READ}
new_train = flights[flights["month"] <= 8]
new_test = flights[flights["month"] > 8]"""

FEATURES = f"""import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

{_READ}
train, test = train_test_split(flights, test_size=0.3, stratify=flights["late"], random_state=0)

{_AT_BOOKING}
flight_model = HistGradientBoostingClassifier(random_state=0)
flight_model.fit(train[at_booking], train["late"])
flight_auc = roc_auc_score(test["late"], flight_model.predict_proba(test[at_booking])[:, 1])"""

SPLIT = f"""import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

{_BY_TIME}

{_AT_BOOKING}
flight_model = HistGradientBoostingClassifier(random_state=0)
flight_model.fit(new_train[at_booking], new_train["late"])
new_auc = roc_auc_score(new_test["late"], flight_model.predict_proba(new_test[at_booking])[:, 1])"""

CHOICE = f"""import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

{_BY_TIME}

trees = HistGradientBoostingClassifier(random_state=0)
candidates = {{
    "trees": (trees, ["day_of_year", "weekday", "hour", "distance"]),
    "trees, no date": (trees, ["weekday", "hour", "distance"]),
    "logistic, hour alone": (LogisticRegression(), ["hour"]),
}}
flight_folds = TimeSeriesSplit(n_splits=5)
means = {{}}
for name, (model, columns) in candidates.items():
    aucs = cross_val_score(
        model, new_train[columns], new_train["late"], cv=flight_folds, scoring="roc_auc"
    )
    means[name] = aucs.mean()
    print(f"{{name}}: {{aucs.mean():.3f}}")

best = max(means, key=means.get)  # the name with the highest mean
chosen_model, chosen_features = candidates[best]
chosen_auc = means[best]"""

REPORT = f"""import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

{_BY_TIME}

chosen_features = ["hour"]
chosen_model = LogisticRegression().fit(new_train[chosen_features], new_train["late"])
risk = chosen_model.predict_proba(new_test[chosen_features])[:, 1]
final_auc = roc_auc_score(new_test["late"], risk)

late, warned = new_test["late"] == 1, risk >= 0.25
with_warnings = 1 * (warned & ~late) + 3 * (~warned & late)  # the cost of each flight
with_none = 3 * late
warning_cost = 100 * with_warnings.mean()
silent_cost = 100 * with_none.mean()"""

EXERCISES = [
    Task(
        id="flights_features",
        verdict=flights.features,
        solution=FEATURES,
        hints=[
            "Imagine a customer who books today, for a flight in six weeks. Could you fill in "
            "every one of the model's columns for that flight?",
            "Two of your colleague's columns are measured on the day of the flight. Copy their "
            "code, and leave those two out.",
            'Fit and predict with `at_booking = ["day_of_year", "weekday", "hour", "distance"]`.',
        ],
        why="A model can use only what exists at the moment when it must predict.",
    ),
    Task(
        id="flights_split",
        verdict=flights.split,
        solution=SPLIT,
        hints=[
            "In use, the model is asked about days that have not happened yet. In your "
            "colleague's test, which days did the training flights come from?",
            "Do not shuffle. Train on the earlier months and test on the later ones, and fit the "
            "model again on the new training rows.",
            'Start with `new_train = flights[flights["month"] <= 8]`. The other rows are `new_test`.',
        ],
        why="The model learns from the past and is tested on the future, as it will be in use.",
    ),
    Task(
        id="flights_choice",
        verdict=flights.choice,
        solution=CHOICE,
        hints=[
            "Each fold is a small train-test split. Do ordinary folds have the fault that you "
            "mended in step 2? And which column is likely to mean the same in every month?",
            "`TimeSeriesSplit`, from `sklearn.model_selection`, always tests on rows that come "
            "after the training rows. Try the trees with fewer columns, and a logistic regression.",
            "With `flight_folds = TimeSeriesSplit(n_splits=5)`, a candidate's result is "
            '`cross_val_score(model, new_train[columns], new_train["late"], cv=flight_folds, '
            'scoring="roc_auc").mean()`.',
        ],
        why="Each fold looks forward in time, and the test flights took no part in the choice.",
    ),
    Task(
        id="flights_report",
        verdict=flights.report,
        solution=REPORT,
        hints=[
            "Which two kinds of error can a warning system make? Which of them is left when it "
            "never warns?",
            "Fit the model on `new_train`, and take column 1 of `predict_proba` for `new_test`. "
            "Compare it with 0.25, and count the false positives and the false negatives.",
            "With those counts, `warning_cost = 100 * (1 * fp + 3 * fn) / len(new_test)`. With no "
            "warnings, `fp` is 0 and `fn` is the number of late flights.",
        ],
        why="An AUC does not say whether a model is worth using. Its cost beside a baseline does.",
    ),
]

WARM_UP = [
    Question(
        "A model gives honest probabilities. A miss costs 4, and a false alarm costs 1. Which "
        "threshold is cheapest?",
        Option("0.2", "Flag when 4 × p is at least 1 × (1 − p). That holds from p = 1/5.", True),
        Option("0.5", "That is cheapest only when the two errors cost the same."),
        Option("0.8", "That would suit an expensive false alarm. Here the miss is expensive."),
    ),
    Question(
        "You try eight models, and will report on the best. Which cases should pick it?",
        Option(
            "The test cases, as they are new to all eight",
            "The winner would be partly lucky on those cases, so its result would be too good.",
        ),
        Option(
            "The cases on which all eight were fitted",
            "That would pick the model that memorises best.",
        ),
        Option(
            "Held-out folds of the training cases",
            "Cross-validation chooses, and the test cases stay new for the report.",
            True,
        ),
    ),
]
