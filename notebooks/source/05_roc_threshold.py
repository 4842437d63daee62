# %% [markdown]
# # 05. Thresholds and the ROC curve
#
# Our filter is surer about some messages than about others. Somewhere it draws a line, and flags
# all that is above it. Is this the best place for it?

# %% tags=["illustration"]
import illustrations

illustrations.ranked(
    "500 free text msgs. Just",
    "You have 1 new voicemail. Please call 00000000000",
    "R we still meeting 4 dinner",
)

# %%
import numpy as np

import course_utils as cu

train, validation = cu.load_messages().split()
ours = cu.train_filter(train)
scores, names = ours.scores(validation), ["real", "spam"]

# %% [markdown] tags=["warm-up"]
# **Warm-up.** A quick look back at the last lesson.

# %% [markdown] tags=["slide"]
# ## Before the yes or no comes a score
#
# - A higher **score** means more like spam.
# - A message is flagged if its score is at or above the **threshold**.
# - So far that has been 0.5, which is only a default.
#
# Notes: The score is the total of lesson 01, on a scale from 0 to 1.

# %% [markdown]
# ## Move the threshold
#
# Our filter turns each message's total into a **score** from 0 to 1. Higher means more like spam.
# It flags a message if `score >= threshold`. So far the **threshold** has been the default, 0.5.

# %% [markdown] guess="perfect_threshold"
# **Guess.** Which threshold catches all the spam, with no false alarm? Then drag the line in the
# next picture, and read the messages that cross it.

# %% [markdown] tags=["slide"]
# ## Move the threshold
#
# Notes: Let the class call out thresholds. Read the messages that cross the line. Press precision
# and recall in turn.

# %% tags=["slide-output-only"]
cu.threshold_explorer(
    validation.is_spam, scores, texts=validation.texts, class_names=names, roc=False
)

# %% [markdown] tags=["answer"]
# Some spam scores lower than some real messages. So wherever you cut, something is wrong. A lower
# threshold catches more spam, and makes more false alarms. It only trades one kind of error for the
# other.

# %% tags=["author"]
splits = [cu.load_messages().split(seed=seed) for seed in range(20)]
runs = [(rest.is_spam, cu.train_filter(part).scores(rest)) for part, rest in splits]
for truth, given in [(validation.is_spam, scores), *runs]:
    assert given[truth].min() < given[~truth].max()

# %% [markdown] tags=["slide"]
# ## Lower the threshold, one score at a time
#
# Across: the false positive rate. Up: recall.
#
# Notes: Have everyone draw a grid of four squares by four, and start at the bottom left, where
# nothing is flagged.

# %% [markdown]
# ## Every threshold at once
#
# Each threshold gives two rates. Put the false positive rate on the x-axis, and recall on the
# y-axis. Here are the points for four spam and four real messages.

# %% tags=["slide-output-only"]
eight = train[[2327, 620, 92, 169, 523, 2136, 57, 107]]
points, is_spam = ours.scores(eight).round(1), eight.is_spam

for threshold in [1.0, 0.9, 0.8, 0.7, 0.6, 0.4, 0.2, 0.0]:
    flagged = points >= threshold
    print(
        f"{threshold}: across {np.mean(flagged[~is_spam]):.2f}, up {np.mean(flagged[is_spam]):.2f}"
    )

# %% [markdown]
# Draw them on paper, and join them in order. That is an **ROC curve**, for "receiver operating
# characteristic". Its recall is often called the true positive rate.

# %% [markdown] guess="curve_direction"
# **Guess.** When one more real message is flagged, which way does your curve go? Then drag the line
# left, and watch.

# %% [markdown] tags=["slide"]
# ## That is an ROC curve
#
# Notes: Drag slowly to the left. Trace it aloud: up, up, right, up. At 0.4 a spam and a real
# message tie, so that step is a diagonal.

# %% tags=["slide-output-only"]
cu.threshold_explorer(is_spam, points, texts=eight.texts, class_names=names, threshold=1)

# %% [markdown] tags=["answer"]
# A spam moves the curve up, and a real message moves it right. At 0.4 one of each is flagged
# together, so that step is a diagonal.
#
# A perfect filter would flag all the spam first, and climb to the top left corner. One that guesses
# stays near the dashed line. A threshold only picks a point on the curve.

# %% tags=["author"]
assert points.tolist() == [0.9, 0.8, 0.7, 0.6, 0.4, 0.4, 0.2, 0.0]
curve = cu.roc_curve(is_spam, points)
assert (4 * np.diff(curve.tpr)).tolist() == [1, 1, 0, 1, 1, 0, 0]
assert (4 * np.diff(curve.fpr)).tolist() == [0, 0, 1, 0, 1, 1, 1]

# %% [markdown] tags=["slide"]
# ## AUC: the area under the curve
#
# Notes: Step through the 16 pairs. The spam wins 13.5 of them, and those are the squares under the
# curve.

# %% [markdown]
# ## The area under the curve
#
# The area under the curve is the **AUC**. It is 1 for a perfect filter,
# and 0.5 for guessing.
#
# Pair each spam with each real message. The spam wins a pair if it has
# the higher score, and a tie counts as half. Step through the 16 pairs. Where do the winning
# squares lie?

# %% tags=["slide-output-only"]
cu.pairs_explorer(is_spam, points, texts=eight.texts, class_names=names)

# %% [markdown] tags=["answer"]
# They lie under the curve, and they fill it exactly: 13.5 of the 16 squares. So the AUC is the
# share of pairs in which the spam has the higher score.

# %% [markdown]
# **Exercise.** Compute the AUC by counting pairs. Fill in the gaps.


# %% exercise="auc_by_pairs"
def auc_by_pairs(spam_scores, real_scores):
    wins = 0
    for spam_score in spam_scores:
        for real_score in real_scores:
            if spam_score > real_score:
                wins += 1
            elif ...:  # a tie
                wins += ...
    return wins / ...  # the number of pairs


cu.check("auc_by_pairs", auc_by_pairs)

# %% tags=["author"]
assert 16 * auc_by_pairs(points[is_spam], points[~is_spam]) == 13.5
assert 16 * np.trapezoid(curve.tpr, curve.fpr) == 13.5

# %% [markdown] tags=["slide"]
# ## Back at the office
#
# Our filter's AUC is 0.92, at any prevalence. Here is its precision at 2% spam.
#
# Notes: A higher threshold cleans the spam folder, and lets most of the spam through. The last row
# rests on a single false alarm.

# %% [markdown]
# ## Back at the office
#
# On the validation set, our filter's AUC is 0.92. It would be the same at the office, because both
# of the curve's rates ignore prevalence. So a high AUC does not promise a clean spam folder. Can a
# higher threshold give us one, at 2% spam?

# %% tags=["slide-output-only"]
office = {}
for threshold in [0.5, 0.7, 0.9]:
    counts = cu.counts_at(validation.is_spam, scores, threshold)
    office[f"threshold {threshold}"] = counts.at_prevalence(0.02)
cu.metric_table(office, ["precision", "recall"])

# %% [markdown]
# Yes, but then most spam reaches the inbox. The last row is uncertain: it rests on one false alarm.
# (The first differs from lesson 04 by rounding.) To gain on both, you need a better filter.

# %% tags=["author"]
assert round(cu.roc_auc(validation.is_spam, scores), 2) == 0.92
assert cu.counts_at(validation.is_spam, scores, 0.9).fp == 1
times = np.where(validation.is_spam, 1, 5)
rarer = np.repeat(validation.is_spam, times), np.repeat(scores, times)
assert round(rarer[0].mean(), 2) == 0.02
assert np.isclose(cu.roc_auc(*rarer), cu.roc_auc(validation.is_spam, scores))
for truth, given in [(validation.is_spam, scores), *runs]:
    swept = cu.counts_at(truth, given, np.unique(given)).at_prevalence(0.02)
    assert swept.recall[swept.precision >= 0.75].max(initial=0) < 0.5

# %% [markdown] tags=["slide"]
# ## Tomorrow's messages
#
# Say what your filter will do. Then open the sealed messages, once.
#
# Notes: Collect each claim on the board before anyone runs the check. It judges the claim, and not
# the filter.

# %% [markdown]
# ## Open tomorrow's messages
#
# The next check opens our sealed test set, which has the same mix as the validation set.
# It judges your claim, and not your filter.

# %% [markdown]
# **Exercise.** Copy only the function `my_filter` from lesson 03. What precision and recall do you
# expect from it tomorrow? Only the first opening is a true test, so finish before you check.


# %% exercise="claim_for_tomorrow"
def my_filter(text):
    return ...


def claim_for_tomorrow(validation):
    flagged = np.array([bool(my_filter(text)) for text in validation.texts])
    precision = ...  # the labels are in validation.is_spam
    recall = ...
    return my_filter, precision, recall


cu.check("claim_for_tomorrow", claim_for_tomorrow)

# %% tags=["author"]
from course_utils.data.files import TOMORROW
from course_utils.data.messages import read_messages

assert abs(read_messages(TOMORROW).is_spam.mean() - validation.is_spam.mean()) < 0.002

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# model.classes_  # look: which column is the positive class?
# risk = model.predict_proba(test[features])[:, 0]
# roc_auc_score(is_bad, risk)
# ```
#
# Give it the scores, and not the predictions.
#
# Notes: The classes are sorted, so "bad" comes before "good". The wrong column gives 1 minus the
# AUC.

# %% [markdown]
# ## In scikit-learn
#
# A model's `predict_proba` gives a column of scores for each class, in the order of
# `model.classes_`. To take the first column, write `[:, 0]`. `roc_auc_score(truth, scores)` gives
# the AUC, and `RocCurveDisplay.from_predictions(truth, scores)` draws the curve.
#
# ## Your turn: the loans
#
# At a threshold of 0.5, your model was no better than a dummy.

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return each test loan's `risk`, which is its score for being bad. Draw the ROC
# curve, and return its AUC.

# %% exercise="rank_loans"
from sklearn.metrics import RocCurveDisplay, roc_auc_score


def rank_loans(train, test):
    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    is_bad = test["outcome"] == "bad"  # the truth, as a mask

    # 1. Take one column of model.predict_proba(test[features]). Print model.classes_ to see which.
    risk = ...

    # 2. From is_bad and risk, draw the curve on a line of your own. Then measure its area.
    auc = ...
    return risk, auc


cu.check("rank_loans", rank_loans)

# %% [markdown]
# **Exercise.** <site>The solution's AUC is about 0.74. </site>What does that AUC tell the investor
# about the model?

# %% exercise="what_the_auc_says"
answer = ...

cu.check("what_the_auc_says", answer)

# %% [markdown] tags=["answer"]
# The model had skill all along. At a threshold of 0.1 it catches about 3 bad loans in 10,
# though most of its warnings are wrong.

# %% tags=["author"]
import pandas as pd

loans = pd.concat([train, test])
others = [cu.train_test_split(loans, stratify=loans["outcome"], random_state=n) for n in range(10)]
assert round(rank_loans(train, test)[1], 2) == 0.74
for part, rest in [(train, test), *others]:
    risks, loan_auc = rank_loans(part, rest)
    warnings = cu.confusion_counts(rest["outcome"] == "bad", risks >= 0.1)
    assert abs(warnings.recall - 0.32) < 0.1 and warnings.precision < 0.2
    assert loan_auc > 0.68 and np.mean(risks >= 0.5) < 0.005

# %% [markdown]
# ## Aside: our filter's whole curve
#
# Here is the ROC curve of our filter, on all the validation messages. Find the point where it
# catches 7 spam messages in 10. How far to the right has it moved, and what is the precision there?

# %%
cu.threshold_explorer(validation.is_spam, scores, texts=validation.texts, class_names=names)

# %% [markdown] tags=["answer"]
# At a threshold of 0.2, recall is 0.71. The false positive rate is only 0.06, so the point looks
# close to the perfect corner. Yet that is 62 false alarms beside 71 catches: a precision of 0.53.

# %% tags=["author"]
assert cu.counts_at(validation.is_spam, scores, 0.2) == cu.Counts(tp=71, fp=62, fn=29, tn=927)

# %% [markdown]
# **Exercise.** With the threshold at 0.5, your users complain that real messages keep disappearing
# into the spam folder. They would rather see more spam than lose a message. What do you do?

# %% exercise="move_the_threshold"
answer = ...

cu.check("move_the_threshold", answer)

# %% [markdown] tags=["slide"]
# ## Our verdict: it ranks well, and yours may be better
#
# - A threshold trades one kind of error for the other.
# - The ROC curve shows every threshold at once.
# - Choose on validation messages, and test your claim once.
#
# Notes: Read out the five verdicts on the board, and ask what overturned each. Then ask again: this
# filter is 98% accurate, so is it any good?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# A threshold trades one kind of error for the other. The ROC curve shows every threshold at once,
# and the AUC is the share of pairs that the spam wins. Neither tells you the precision.

# %% [markdown]
# That completes Part I. If you stop here, keep [Which metric,
# when](../docs/which-metric.md) near you. Part II chooses a threshold.
