# %% [markdown]
# # 05. Thresholds and the ROC curve
#
# Our filter flags too much real email. Must we train a new one? First try its dial. Every number so
# far came from just one setting.
#
# By the end of this lesson you will be able to turn that dial, draw all of its settings as one
# curve, and say what the area under that curve means. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Two quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Before the yes or no comes a score
#
# - A higher **score** means more like spam.
# - An email is flagged if its score is at or above the **threshold**.
# - So far that has been 0.5, which is only a default.
#
# Here we use the **timid model**, a logistic regression that is seldom sure.
#
# Notes: Its scores are spread out, and so easy to see. Our usual filter's crowd near 0 and 1.

# %% [markdown]
# ## Before the yes or no
#
# Logistic regression first gives each email a number from 0 to 1: its estimate of the
# **probability** that the email is spam. A probability of 0.9 says that, of 100 emails like this
# one, about 90 are spam.
#
# Other numbers work too, if higher means more like spam. We call any such number a **score**. (In
# `f1_score`, the word has another sense.) An email is flagged if its score is at or above the
# **threshold**. So far that has been 0.5, which is only a default.
#
# ## Turn the dial
#
# Our usual filter's scores crowd near 0 and 1. So here we use the **timid model**, a logistic
# regression that is seldom sure. (The [glossary](../docs/glossary.md) says how it is made.)
#
# The explorer shows a **histogram**: the taller a bar, the more emails have that score. Spam is
# drawn upwards and real email downwards. All that lies to the right of the threshold is flagged.<site>
# After your guess, drag the slider to 0.2, and read FP.</site>

# %% [markdown] guess="about 350"
# **Guess.** At 0.5, the timid model loses 25 real emails. At 0.2 it catches 99% of the spam. How
# many real emails does it lose then?
#
# - about 50
# - about 150
# - about 350

# %% [markdown] tags=["slide"]
# ## Turn the dial
#
# Notes: Drag to 0.2 and read FP: 347. Then challenge the class to call out a threshold with no
# errors. There is none, because the classes overlap.

# %% tags=["slide-output-only"]
timid = cu.run_filter("timid")  # drag the slider to 0.2, and read FP
cu.threshold_explorer(timid.y_true, timid.y_score, class_names=["real", "spam"], roc=False)

# %% [markdown] tags=["answer"]
# It loses 347. The two classes overlap, so wherever you cut, some emails are on the wrong side. A
# threshold only trades one kind of error for the other.
#
# As the threshold rises, recall can only fall or stay level, since you only take flags away.
# Precision tends to rise, but it can fall too.

# %% tags=["author"]
usual_run = cu.run_filter("logistic")
assert np.mean((usual_run.y_score < 0.1) | (usual_run.y_score > 0.9)) > 0.6
assert np.array_equal(usual_run.y_pred, usual_run.y_score >= 0.5)
sweep = cu.counts_at(timid.y_true, timid.y_score, np.arange(101) / 100)
assert cu.counts_at(timid.y_true, timid.y_score, np.unique(timid.y_score)).accuracy.max() < 1
assert sweep.recall[20] >= 0.99 > sweep.recall[21] and sweep.fp[20] == 347
assert sweep.fp[50] == 25
explorer = cu.threshold_explorer(timid.y_true, timid.y_score, roc=False)
explorer.slider.value = 0.2
assert "FP 347" in explorer._now().caption
assert np.all(np.diff(sweep.recall) <= 0) and np.any(np.diff(sweep.precision) < 0)

# %% [markdown]
# **Exercise.** With the threshold at 0.5, your users complain that real email keeps disappearing
# into the spam folder. They would rather see more spam than lose a message. What do you do?

# %% exercise="move_the_threshold"
answer = ...

cu.check("move_the_threshold", answer)

# %% [markdown] tags=["slide"]
# ## Two numbers describe each threshold
#
# $$\text{TPR} = \frac{TP}{TP + FN} \qquad\qquad \text{FPR} = \frac{FP}{FP + TN}$$
#
# - The **true positive rate** is the share of spam that is flagged. It is recall.
# - The **false positive rate** is the share of real email that is flagged.
#
# Notes: Stress the bottom of the FPR. It is all the real email, and not all the flags.

# %% [markdown]
# ## Every threshold at once
#
# Two numbers describe each threshold. The **true positive rate** (TPR) is the share of spam that is
# flagged. You know it as recall. The **false positive rate** (FPR) is the share of real email that
# is flagged, which is 1 minus the specificity. You want the first high and the second low.
#
# $$\text{TPR} = \frac{TP}{TP + FN} \qquad\qquad \text{FPR} = \frac{FP}{FP + TN}$$
#
# Here are eight made-up emails. Start with a threshold above all their scores, so that nothing is
# flagged. Then lower it to each score in turn.

# %% [markdown] tags=["slide"]
# ## Lower the threshold, one score at a time
#
# | Score | 0.9 | 0.8 | 0.7 | 0.6 | 0.4 | 0.4 | 0.2 | 0.1 |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
# | Email | spam | spam | real | spam | spam | real | real | real |
#
# At each score, draw a point with FPR across and TPR up. Join the points in order.
#
# Notes: Have everyone draw a grid of four squares by four. Start at the bottom left, where nothing
# is flagged. Allow three minutes.

# %%
scores = np.array([0.9, 0.8, 0.7, 0.6, 0.4, 0.4, 0.2, 0.1])
is_spam = np.array([1, 1, 0, 1, 1, 0, 0, 0]) == 1

for threshold in [1.0, 0.9, 0.8, 0.7, 0.6, 0.4, 0.2, 0.1]:
    flagged = scores >= threshold
    fpr, tpr = np.mean(flagged[~is_spam]), np.mean(flagged[is_spam])
    print(f"threshold {threshold}:  FPR {fpr:.2f}  TPR {tpr:.2f}")

# %% [markdown]
# Draw those points on paper, with FPR across and TPR up, and join them in order. That is an
# **ROC curve** (for "receiver operating characteristic").

# %% [markdown] guess="to the right"
# **Guess.** When one more real email is flagged, which way does your curve go?
#
# - straight upwards
# - to the right
# - downwards

# %% [markdown] tags=["slide"]
# ## That is an ROC curve
#
# Notes: Trace it aloud: up, up, right, up. At 0.4 a spam and a real email tie, so that step is a
# diagonal.

# %% tags=["slide-output-only"]
curve = cu.roc_curve(is_spam, scores)
cu.plot_curves(
    {"eight emails": curve}, title="ROC curve: spam steps up, and real email steps right"
)

# %% [markdown] tags=["answer"]
# The curve starts at (0, 0), where nothing is flagged. Each later point shows its threshold. The two
# highest scores are spam: up, up. Then comes a real email: right. At 0.4, a spam and a real email
# are flagged together, so that step is a diagonal.

# %% [markdown] tags=["slide"]
# ## The threshold only picks a point
#
# Notes: Ask what will move before you drag. The dot moves, and the curve does not: it belongs to
# the model.

# %% [markdown]
# A perfect model ranks all the spam first, so it climbs to the top left corner. A model that guesses
# flags the same share of both classes, and so stays near the dashed line.
#
# Here is the timid model again, now with its ROC curve. Raise the threshold. What moves?

# %% tags=["slide-output-only"]
cu.threshold_explorer(timid.y_true, timid.y_score, class_names=["real", "spam"])

# %% [markdown] tags=["answer"]
# The dot moves down and to the left. The curve belongs to the model, and the threshold only picks a
# point on it.

# %% tags=["author"]
assert (4 * np.diff(curve.tpr)).tolist() == [1, 1, 0, 1, 1, 0, 0]
assert (4 * np.diff(curve.fpr)).tolist() == [0, 0, 1, 0, 1, 1, 1]

# %% [markdown] tags=["slide"]
# ## AUC: the area under the curve
#
# Pick one spam and one real email at random. The AUC is the chance that the spam has the higher
# score. A tie counts as half.
#
# Of these 16 pairs, how many does the spam win?
#
# Notes: The answer is 4 + 4 + 3 + 2.5 = 13.5. Then have the class count the squares under the curve
# that they drew. It is the same number.

# %% [markdown]
# ## The area under the curve
#
# The **AUC** is the area under the curve, as a share of the square. It is 1 for a perfect model,
# and 0.5 for the dashed line.
#
# It has a second meaning. Pick one spam and one real email at random. **The AUC is the chance that
# the spam has the higher score.** A tie, where the two scores are equal, counts as half.
#
# Our four spam and four real emails make 16 pairs. Count the pairs that the spam wins.

# %% tags=["slide-output-only"]
print("spam scores:", scores[is_spam])
print("real scores:", scores[~is_spam])

# %% [markdown] tags=["answer"]
# The 0.9 beats all four real emails, and so does the 0.8. The 0.6 beats three. The 0.4 beats two
# and ties with one. That is 4 + 4 + 3 + 2.5 = 13.5 of 16.
#
# Look back at the curve of the eight emails. Its grid has 16 squares, with a row for each spam and a
# column for each real email. A square is under the curve when its spam wins. So the area is 13.5 squares too.

# %% [markdown]
# AUC depends only on the order of the scores. It counts every threshold, even those that you would
# never use.

# %% [markdown]
# **Exercise.** Compute the AUC by counting pairs. The two loops visit every pair, and neither array
# is empty. Fill in the three gaps.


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
assert [4 * auc_by_pairs([s], scores[~is_spam]) for s in scores[is_spam]] == [4, 4, 3, 2.5]
assert 16 * cu.roc_auc(is_spam, scores) == 13.5 == 16 * np.trapezoid(curve.tpr, curve.fpr)

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# model.classes_  # look: which column is the positive class?
# scores = model.predict_proba(X_test)[:, 0]
# roc_auc_score(y_test == "cancer", scores)
# ```
#
# - Give it the scores, and not the predictions.
# - The wrong column gives 1 minus the AUC.
#
# Notes: The classes are sorted, so "cancer" comes before "healthy", and in the task "bad" comes
# before "good".

# %% [markdown]
# ## In scikit-learn
#
# A model's `predict_proba` gives a column of probabilities for each class. The columns follow
# `.classes_`, which is in sorted order. Here is a tiny model with one feature.

# %%
from sklearn.linear_model import LogisticRegression

model = LogisticRegression().fit([[1], [5]], ["healthy", "cancer"])
print(model.classes_)
print(model.predict_proba([[0], [4], [6]]).round(2))  # a row for each of three new patients

# %% [markdown]
# Here "cancer" comes first, so its scores are the column `[:, 0]`. Always look at `.classes_`: the
# wrong column reverses the order, and gives 1 minus the AUC.
#
# `roc_auc_score` takes the truth first, as 0s and 1s or as a mask. Then it takes the scores, not the
# predictions. With the same two arguments, `RocCurveDisplay.from_predictions` draws the curve.

# %%
from sklearn.metrics import roc_auc_score

print(f"AUC of the timid model: {roc_auc_score(timid.y_true, timid.y_score):.3f}")

# %% tags=["author"]
assert model.classes_[0] == "cancer" and model.predict_proba([[6]])[0, 0] > 0.5
assert 16 * roc_auc_score(is_spam, scores) == 13.5 == 16 * (1 - roc_auc_score(is_spam, 1 - scores))
assert {round(cu.roc_auc(r.y_true, r.y_score), 3) for r in (timid, usual_run)} == {0.971}

# %% [markdown]
# ## Your turn: the loans
#
# At a threshold of 0.5, your loan model was no better than a dummy.

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return each test loan's `risk`, and the AUC of those risks. A risk is a score that is
# higher for a loan that looks worse, such as its probability of being bad. Draw the ROC curve too.

# %% exercise="rank_loans"
from sklearn.metrics import RocCurveDisplay, roc_auc_score


def rank_loans(train, test):
    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    is_bad = test["outcome"] == "bad"  # the truth, as a mask

    # 1. Take one column of model.predict_proba(test[features]). Which column is "bad"?
    risk = ...

    # 2. From is_bad and risk, draw the curve on a line of your own. Then measure its area.
    auc = ...
    return risk, auc


cu.check("rank_loans", rank_loans)

# %% [markdown] tags=["answer"]
# The AUC is about 0.74, far above the dummy's 0.5. The model had skill all along, but almost no
# loan's score reached 0.5. At a threshold of 0.1 it catches about a third of the bad loans, though
# most of its warnings are wrong.

# %% tags=["author"]
import pandas as pd
from sklearn.model_selection import train_test_split

loans = pd.concat([train, test])
splits = [
    train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=seed)
    for seed in range(20)
]
for part, rest in [(train, test), *splits[:10]]:
    risks, loan_auc = rank_loans(part, rest)
    warnings = cu.confusion_counts(rest["outcome"] == "bad", risks >= 0.1)
    assert abs(warnings.recall - 1 / 3) < 0.1 and warnings.precision < 0.2
    assert abs(loan_auc - 0.74) < 0.04 and np.mean(risks >= 0.5) < 0.003

# %% [markdown]
# ## Aside: three experiments
#
# Let's change the timid model's scores in three ways, and measure its AUC again.

# %%
aucs = {
    "the scores as they are": cu.roc_auc(timid.y_true, timid.y_score),
    "divided by 10": cu.roc_auc(timid.y_true, timid.y_score / 10),
    "1 minus each score": cu.roc_auc(timid.y_true, 1 - timid.y_score),
    "rounded to 0 or 1": cu.roc_auc(timid.y_true, timid.y_pred),
}
cu.plot_bars(
    aucs,
    title="AUC depends on the order of the scores, and on nothing else",
    xlabel="AUC",
)

# %% [markdown]
# Dividing by 10 changes no email's place in the order, so the AUC stays. Taking 1 minus each score
# reverses the order, and gives 1 minus the AUC.
#
# The last bar is a common mistake: passing predictions in place of scores. They have lost the order
# within each group, so the curve has a single corner.

# %% tags=["author"]
whole, tenth, backwards, hard = aucs.values()
assert round(whole, 3) == 0.971 and np.isclose(tenth, whole) and abs(backwards + whole - 1) < 1e-4
assert hard < whole and np.array_equal(timid.y_pred, timid.y_score.round())

# %% [markdown]
# ## Aside: one point of the curve

# %% [markdown]
# **Exercise.** Return one point of the curve, as the pair `fpr, tpr`. `y_true` holds 0s and 1s,
# with some of each, and a score at or above the threshold is flagged.


# %% exercise="roc_point"
def roc_point(y_true, scores, threshold):
    fpr = ...
    tpr = ...
    return fpr, tpr


cu.check("roc_point", roc_point)

# %% [markdown] tags=["slide"]
# ## Our verdict: it ranks well, and still needs a threshold
#
# - Moving the threshold trades false positives for false negatives.
# - The ROC curve shows every threshold at once.
# - Its area is the share of pairs that are in the right order.
#
# Notes: Read out the five verdicts on the board, and ask what overturned each. Then ask again: this
# filter is 98% accurate, so is it any good?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# A threshold turns scores into decisions. Moving it trades false positives for false negatives. The
# ROC curve shows every threshold at once. Its area is the share of pairs in which the spam has the
# higher score.
#
# Our verdict on the filter now: like the timid model, it ranks well, with an AUC of 0.97. It still
# needs a threshold.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# That completes Part I, which is a whole course by itself. If you stop here, keep
# [Which metric, when](../docs/which-metric.md) near you.
