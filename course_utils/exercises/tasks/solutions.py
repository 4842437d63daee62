"""Each task's solution, as it would stand in the learner's cell."""


def _cell(*imports: str, body: str) -> str:
    """The imports that every task on the loans needs, any others, and then the code."""
    usual = [
        "from sklearn.linear_model import LogisticRegression",
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
    ]
    if not any("model_selection" in line for line in imports):
        usual.append("from sklearn.model_selection import train_test_split")
    return "\n".join(["import pandas as pd", *sorted([*usual, *imports]), body.rstrip()])


_READ = """
loans = pd.read_csv(cu.data_file("loans"))
features = loans.columns.drop("outcome")"""

_SPLIT = f"""{_READ}
train, test = train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=0)"""

# With this seed the model flags a few loans, so the four counts differ and a wrong one shows.
_SPLIT_WITH_FLAGS = _SPLIT.replace("random_state=0", "random_state=4")

_FIT = """loan_model = make_pipeline(StandardScaler(), LogisticRegression())
loan_model.fit(train[features], train["outcome"])"""

ACCURACY = _cell(
    body=f"""{_SPLIT}
{_FIT}
loan_accuracy = loan_model.score(test[features], test["outcome"])
"""
)

MATRIX = _cell(
    "from sklearn.metrics import confusion_matrix",
    body=f"""{_SPLIT_WITH_FLAGS}
{_FIT}
predicted = loan_model.predict(test[features])
loan_matrix = confusion_matrix(test["outcome"], predicted, labels=["good", "bad"])
bad_caught = loan_matrix[1, 1]  # row 1: really bad; column 1: predicted bad
""",
)

PRECISION_RECALL = _cell(
    "from sklearn.metrics import f1_score, precision_score, recall_score",
    body=f"""{_SPLIT_WITH_FLAGS}
{_FIT}
predicted = loan_model.predict(test[features])
loan_precision = precision_score(test["outcome"], predicted, pos_label="bad")
loan_recall = recall_score(test["outcome"], predicted, pos_label="bad")
loan_f1 = f1_score(test["outcome"], predicted, pos_label="bad")
""",
)

BASELINE = _cell(
    "from sklearn.dummy import DummyClassifier",
    body=f"""{_SPLIT}
{_FIT}
dummy = DummyClassifier(strategy="most_frequent").fit(train[features], train["outcome"])
dummy_accuracy = dummy.score(test[features], test["outcome"])
loan_accuracy = loan_model.score(test[features], test["outcome"])
""",
)

ROC = _cell(
    "from sklearn.metrics import RocCurveDisplay, recall_score, roc_auc_score",
    body=f"""{_SPLIT}
{_FIT}
is_bad = test["outcome"] == "bad"
risk = loan_model.predict_proba(test[features])[:, 0]  # "bad" is first in loan_model.classes_
RocCurveDisplay.from_predictions(is_bad, risk)
loan_auc = roc_auc_score(is_bad, risk)
loan_recall = recall_score(is_bad, risk >= 0.1)
""",
)

THRESHOLD = _cell(
    body=f"""{_READ}
rest, test = train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=0)
train, validation = train_test_split(rest, test_size=0.3, stratify=rest["outcome"], random_state=0)
{_FIT}


def total_cost(part, cutoff):
    is_bad = part["outcome"] == "bad"
    turned_down = loan_model.predict_proba(part[features])[:, 0] >= cutoff
    return 10 * (is_bad & ~turned_down).sum() + (~is_bad & turned_down).sum()


# The course's best_threshold can do this search for you. Here it is in plain Python.
cutoffs = [percent / 100 for percent in range(1, 51)]
validation_costs = [total_cost(validation, cutoff) for cutoff in cutoffs]
loan_threshold = cutoffs[validation_costs.index(min(validation_costs))]
loan_cost = total_cost(test, loan_threshold)
"""
)

WORST_CLASS = """\
from sklearn.datasets import load_digits
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

digit_table = load_digits(as_frame=True).frame
pixels = digit_table.columns.drop("target")
digits_train, digits_test = train_test_split(
    digit_table, test_size=0.3, stratify=digit_table["target"], random_state=0
)
digit_model = DecisionTreeClassifier(random_state=0)
digit_model.fit(digits_train[pixels], digits_train["target"])
predicted = digit_model.predict(digits_test[pixels])
digit_recalls = recall_score(digits_test["target"], predicted, average=None)  # for 0, 1, ... 9
worst_digit = digit_recalls.argmin()
worst_recall = digit_recalls.min()"""

CALIBRATION = _cell(
    "from sklearn.calibration import CalibratedClassifierCV",
    "from sklearn.metrics import brier_score_loss",
    body=f"""{_SPLIT}
weighted_model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
weighted_model.fit(train[features], train["outcome"])
repaired_model = CalibratedClassifierCV(weighted_model).fit(train[features], train["outcome"])
is_bad = test["outcome"] == "bad"
weighted_brier = brier_score_loss(is_bad, weighted_model.predict_proba(test[features])[:, 0])
repaired_brier = brier_score_loss(is_bad, repaired_model.predict_proba(test[features])[:, 0])
""",
)

SAVING = "import numpy as np\n" + _cell(
    body=f"""{_SPLIT}
{_FIT}
is_bad = test["outcome"] == "bad"
turned_down = loan_model.predict_proba(test[features])[:, 0] >= 0.09
# Turning down a bad loan saves 10. Turning down a good loan loses 1.
saved = 10 * (turned_down & is_bad) - 1 * (turned_down & ~is_bad)
draws = np.random.RandomState(0)
savings = [draws.choice(saved, size=len(saved)).sum() for _ in range(1000)]
saving_low, saving_high = np.percentile(savings, [2.5, 97.5])
"""
)

COMPARISON = _cell(
    "from sklearn.model_selection import StratifiedKFold, cross_val_score",
    body=f"""{_READ}
is_bad = loans["outcome"] == "bad"
loan_model = make_pipeline(StandardScaler(), LogisticRegression())
loan_folds = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
model_aucs = cross_val_score(loan_model, loans[features], is_bad, cv=loan_folds, scoring="roc_auc")
rate_only = loans[["interest_rate"]]
rate_aucs = cross_val_score(loan_model, rate_only, is_bad, cv=loan_folds, scoring="roc_auc")
model_auc, rate_auc = model_aucs.mean(), rate_aucs.mean()
""",
)
