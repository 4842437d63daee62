"""The "Your turn" tasks, which the learner does in plain pandas and scikit-learn.

A check works out again what the learner's own model gives on the learner's own split. Only a
check imports pandas and scikit-learn: importing this package needs NumPy alone.
"""

from ..checker import Exercise
from . import costs, counting, scoring, solutions
from .task import Task

TASKS: list[Exercise] = [
    Task(
        id="loans_accuracy",
        verdict=counting.accuracy,
        solution=solutions.ACCURACY,
        hints=[
            "Which rows may the model learn from, and which must it not see? Which column is the answer?",
            "Make the model with `make_pipeline(StandardScaler(), LogisticRegression())`. Then write "
            '`loan_model.fit(train[features], train["outcome"])`, '
            'where `features = loans.columns.drop("outcome")`.',
            'End with `loan_accuracy = loan_model.score(test[features], test["outcome"])`.',
        ],
        why="The model did not learn from the test loans, so this accuracy is a fair estimate for "
        "new loans like them. It does not yet tell you which loans the model gets wrong.",
    ),
    Task(
        id="loans_matrix",
        verdict=counting.matrix,
        solution=solutions.MATRIX,
        hints=[
            "Which box holds the loans that are really bad and were predicted bad? Which label comes first?",
            'scikit-learn sorts the labels, so "bad" comes first unless you give `labels=`. '
            "The truth is the first argument.",
            'After `loan_matrix = confusion_matrix(test["outcome"], predicted, labels=["good", "bad"])`, '
            "the bad loans caught are in row 1, column 1.",
        ],
        why="Accuracy adds both classes together, and about 95 loans in 100 are good. The matrix "
        "shows what happens to the few bad loans, which are the ones that lose money.",
    ),
    Task(
        id="loans_precision_recall",
        verdict=counting.precision_recall,
        solution=solutions.PRECISION_RECALL,
        hints=[
            "Which class are you trying to catch? How does scikit-learn know that?",
            "`precision_score`, `recall_score` and `f1_score` each take the truth, then the "
            "predictions. With text labels they also need `pos_label=`.",
            'For example, `loan_recall = recall_score(test["outcome"], predicted, pos_label="bad")`.',
        ],
        why="All three numbers describe the positive class, so you must say which that is. None "
        "of them gives any credit for the many good loans that are left alone.",
    ),
    Task(
        id="loans_baseline",
        verdict=counting.baseline,
        solution=solutions.BASELINE,
        hints=[
            "How accurate is a rule that calls every loan good?",
            "A `DummyClassifier`, from `sklearn.dummy`, has `fit` and `score` like any other model. "
            "Measure both models on the same test loans.",
            '`dummy = DummyClassifier(strategy="most_frequent").fit(train[features], train["outcome"])`',
        ],
        why="The dummy's accuracy is simply the share of good loans. An accuracy means little "
        "until you have compared it with that baseline.",
    ),
    Task(
        id="loans_roc",
        verdict=scoring.roc,
        solution=solutions.ROC,
        hints=[
            "`predict_proba` gives two columns. Which is the probability of a bad loan? Look at "
            "`loan_model.classes_`.",
            'With text labels, "bad" is column 0: `risk = loan_model.predict_proba(test[features])[:, 0]`. '
            'The truth is `is_bad = test["outcome"] == "bad"`.',
            "Draw with `RocCurveDisplay.from_predictions(is_bad, risk)`, and measure with "
            "`roc_auc_score(is_bad, risk)`. Then `warned = risk >= 0.1`, and use `recall_score(is_bad, warned)`.",
        ],
        why="Guessing gives an AUC of 0.5. AUC judges the ranking, so it can show skill that "
        "`predict` hides: when bad loans are rare, few loans reach its threshold of 0.5.",
    ),
    Task(
        id="loans_threshold",
        verdict=costs.threshold,
        solution=solutions.THRESHOLD,
        hints=[
            "You need three parts. Which one fits the model, which chooses the threshold, and which "
            "measures the cost? Split `loans` into `rest, test`, and then `rest` into `train, validation`.",
            "The scores are `risk = loan_model.predict_proba(validation[features])[:, 0]`. Give "
            '`cu.best_threshold` the truth `validation["outcome"] == "bad"`, then `risk`, and then '
            "`fp_cost=1, fn_cost=10`.",
            "Get `test_risk` from `test` in the same way. The cost is then "
            '`cu.counts_at(test["outcome"] == "bad", test_risk, loan_threshold).cost(fp_cost=1, fn_cost=10)`.',
        ],
        why="Choosing a threshold is a kind of learning, so it must not use the test loans. If the "
        "probabilities are accurate, the best threshold is near 1 / (1 + 10), or 0.09.",
    ),
    Task(
        id="digits_worst_class",
        verdict=counting.worst_class,
        solution=solutions.WORST_CLASS,
        hints=[
            "How do you get ten recalls, one for each digit, in place of their average?",
            "The answers are in the column `target`. `recall_score` with `average=None` gives the "
            "recalls of 0 to 9, in that order.",
            "Use `worst_digit = digit_recalls.argmin()` and `worst_recall = digit_recalls.min()`.",
        ],
        why="An average can hide a weak class, so look at each one. Each digit has few test "
        "pictures, so another split may put a different digit last.",
    ),
    Task(
        id="loans_calibration",
        verdict=scoring.calibration,
        solution=solutions.CALIBRATION,
        hints=[
            "Which rows may the repair learn from? Which column of `predict_proba` is for bad loans?",
            'Give `LogisticRegression` the option `class_weight="balanced"`. Then fit '
            "`CalibratedClassifierCV(weighted_model)` on `train` too: it sets its own validation rows aside.",
            "With `risk = weighted_model.predict_proba(test[features])[:, 0]`, the first Brier score is "
            '`brier_score_loss(test["outcome"] == "bad", risk)`. Do the same for `repaired_model`.',
        ],
        why="Balanced weights make a model learn as if half of the loans were bad. In a logistic "
        "regression that raises all the probabilities and changes their order little, much like a "
        "lower threshold. Calibration brings them back to the true share of bad loans.",
    ),
    Task(
        id="loans_saving",
        verdict=costs.saving,
        solution=solutions.SAVING,
        hints=[
            'The two masks are `is_bad = test["outcome"] == "bad"` and `turned_down = risk >= 0.09`, '
            "where `risk` is each test loan's probability of being bad. How do you combine them to "
            "find the bad loans that are turned down? And the good ones?",
            "Each loan's saving is `saved = 10 * (turned_down & is_bad) - 1 * (turned_down & ~is_bad)`. "
            "Now resample `saved`, as the lesson resampled `each_cost`.",
            "One total is `np.sum(np.random.choice(saved, size=len(saved)))`. Put 1,000 of those in a "
            "list called `savings`. The ends are `np.percentile(savings, [2.5, 97.5])`.",
        ],
        why="The saving depends on a small number of bad loans, so another test set would give "
        "another saving. The interval shows that luck, for this one fitted model.",
    ),
    Task(
        id="loans_comparison",
        verdict=scoring.comparison,
        solution=solutions.COMPARISON,
        hints=[
            "What must be the same for both, for a fair comparison? What does `cross_val_score` "
            "measure if you do not tell it?",
            "Make one `StratifiedKFold`, with `shuffle=True` and a `random_state`, and use it twice. "
            'For a table of one column, use two pairs of square brackets: `loans[["interest_rate"]]`.',
            'With `is_bad = loans["outcome"] == "bad"`, the first result is '
            '`cross_val_score(loan_model, loans[features], is_bad, cv=loan_folds, scoring="roc_auc").mean()`.',
        ],
        why="The lender set each interest rate from its own estimate of the risk. So the rate is "
        "a strong baseline, and the question is how much a model adds to it.",
    ),
]
