# %% [markdown]
# # 05. Thresholds and the ROC curve
#
# Our filter flags too much real email. Must we train a new one? Perhaps, but first try its dial. It
# has had one all along, and every number so far came from just one setting.
#
# By the end of this lesson you will be able to turn that dial, draw all of its settings as one
# curve, and say what the area under that curve means. It takes about an hour, with a break in the
# middle.

# %%
import numpy as np

import course_utils as cu

# %% [markdown]
# **Warm-up.** Two quick questions on earlier lessons.

# %%
cu.quiz("before_roc_threshold")

# %% [markdown]
# ## Before the yes or no
#
# Logistic regression does not begin with "spam" or "real". It first gives each email a number from
# 0 to 1: its estimate of the **probability** that the email is spam. A probability of 0.9 says
# that, of 100 emails like this one, about 90 are spam. `cu.run_filter` keeps these numbers in
# `.y_score`. Here are the first five.

# %%
logistic = cu.run_filter("logistic")
cu.table(
    {
        "email": ["1st", "2nd", "3rd", "4th", "5th"],
        "probability of spam": logistic.y_score[:5],
        "flagged?": logistic.y_pred[:5],
        "spam?": logistic.y_true[:5],
    }
)

# %% [markdown]
# It is almost certain of the second and third, and less sure of the first. To turn such a number
# into a decision, you compare it with a **threshold**, $T$:
#
# $$\text{flag the email if its number} \geq T$$
#
# So far $T$ has been 0.5. That is only a default, chosen by people who knew nothing about your mail
# or what an error costs you. With $T = 0.25$, the first email would be flagged too.
#
# The number need not be a probability. Anything will do, if higher means more like spam. We call
# any such number for one email its **score**. (scikit-learn also puts that word in the names of
# metrics, such as `f1_score`.)
#
# **Exercise.** Given an array of scores, return an array that says which to flag: 1 or `True` for a
# score at or above the threshold, and 0 or `False` for the rest.


# %% exercise="apply_threshold"
def apply_threshold(scores, threshold):
    return ...


cu.check("apply_threshold", apply_threshold)

# %% tags=["author"]
assert logistic.y_score[1:3].min() > 0.999 and 0.25 <= logistic.y_score[0] < 0.5
assert np.array_equal(logistic.y_pred, logistic.y_score >= 0.5)

# %% [markdown]
# ## All the scores in one picture
#
# The next picture is a **histogram**: the taller a bar, the more emails have that score. Spam is
# drawn upwards and real email downwards. The vertical line is the threshold, and all that lies to
# its right is flagged.

# %%
names = ["real", "spam"]
cu.plot_scores(
    logistic.y_true,
    logistic.y_score,
    class_names=names,
    title="Logistic regression gives most emails a score near 0 or 1",
)

# %% [markdown]
# The two lines cut the picture into the four boxes of the confusion matrix. (Here spam is on top,
# where the matrix has it at the bottom.) Spam to the right of the threshold is caught, and real
# email to the right is a false alarm. The errors are the thin orange bars along the axis.
#
# The tall bars at the ends make the middle hard to see. So for a while we will use a second
# logistic regression, which we call the **timid model**. It differs in two ways. Its weights are
# kept small, so that it is seldom sure. And very large feature values are shrunk before it sees
# them, which helps it to put the emails in a good order. It is 91% accurate, against our filter's
# 93%.
#
# ## Turn the dial
#
# In the explorer, try three things:
#
# 1. Catch at least 99% of the spam. How many real emails do you lose?
# 2. Lose no more than two real emails. How much spam do you still catch?
# 3. Make as few errors (FP + FN) as you can.

# %% [markdown] guess="about 100"
# **Guess.** At the default threshold, the timid model makes 121 errors. How few can the best
# threshold give?
#
# - none at all
# - about 30
# - about 100

# %%
timid = cu.run_filter("timid")
cu.threshold_explorer(timid.y_true, timid.y_score, class_names=names, roc=False)

# %% [markdown] tags=["answer"]
# At 0.20 you catch 99% of the spam and lose 347 real emails. At 0.75 you lose only two, and catch
# 46% of the spam. The fewest errors are 100, at 0.44. The two classes overlap, so wherever you
# cut, some emails are on the wrong side. A threshold only trades one kind of error for the other.
# To have fewer of both, you need a better model.
#
# The trade can be worth making. At lesson 04's office, most of this model's flags would be wrong at
# 0.50, and most would be right at 0.75. That depends on the model: most of our usual filter's flags
# would still be wrong at 0.75.
#
# As the threshold rises, recall can only fall or stay level, since you only take flags away.
# Precision tends to rise, but it falls whenever you remove catches and no false alarms. At the far
# right it is undefined, as nothing is flagged.

# %% tags=["author"]
assert np.mean((logistic.y_score < 0.1) | (logistic.y_score > 0.9)) > 0.6
assert [round(cu.accuracy(r.y_true, r.y_pred), 2) for r in (timid, logistic)] == [0.91, 0.93]
emails = cu.load_spam()
X_a, X_b, y_a, y_b = cu.train_test_split(emails.X, emails.y, stratify=emails.y, random_state=0)
unshrunk = cu.make_filter("timid")[1:].fit(X_a, y_a).predict_proba(X_b)[:, 1]
assert cu.roc_auc(y_b, unshrunk) < cu.roc_auc(y_b, timid.y_score) - 0.02
sweep = cu.counts_at(timid.y_true, timid.y_score, np.arange(101) / 100)
assert (sweep.fp + sweep.fn).min() == (sweep.fp + sweep.fn)[44] == 100
assert {round(cu.roc_auc(r.y_true, r.y_score), 3) for r in (timid, logistic)} == {0.971}
assert sweep.recall[20] >= 0.99 > sweep.recall[21] and sweep.fp[20] == 347
assert sweep.fp[74] > sweep.fp[75] == 2 and round(sweep.recall[75], 2) == 0.46
assert (sweep.fp + sweep.fn)[50] == 121 and 90 <= (sweep.fp + sweep.fn).min() <= 110
assert np.all(np.diff(sweep.recall) <= 0)
assert sweep.at_prevalence(0.02).precision[50] < 0.5 < sweep.at_prevalence(0.02).precision[75]
assert cu.counts_at(y_b, logistic.y_score, 0.75).at_prevalence(0.02).precision < 0.5
assert np.any(np.diff(sweep.precision) < 0) and np.isnan(sweep.precision[-1])

# %% [markdown]
# **Exercise.** With the threshold at 0.5, your users complain that real email keeps disappearing
# into the spam folder. They would rather see more spam than lose a message. Do you `"raise"` the
# threshold, `"lower"` it, or `"keep"` it?

# %% exercise="move_the_threshold"
answer = ...

cu.check("move_the_threshold", answer)

# %% [markdown]
# ---
#
# **This is a good place for a break.** If you close the notebook, come back to this cell and choose
# **Kernel > Restart Kernel and Run up to Selected Cell**.
#
# ---
#
# ## Every threshold at once
#
# One model gives many filters, one for each threshold. So how do you compare two models? Describe
# each threshold by two numbers, and plot them all.
#
# The **true positive rate** (TPR) is the share of spam that is flagged. You know it as recall. The
# **false positive rate** (FPR) is the share of real email that is flagged, which is 1 minus the
# specificity. You want the first high and the second low.
#
# $$\text{TPR} = \frac{TP}{TP + FN} \qquad\qquad \text{FPR} = \frac{FP}{FP + TN}$$
#
# Here are eight made-up emails, four of each class, with the highest score first. Start with a
# threshold above them all, so that nothing is flagged and both rates are 0. Then lower it to each
# score in turn.

# %%
scores = np.array([0.9, 0.8, 0.7, 0.6, 0.4, 0.4, 0.2, 0.1])
is_spam = np.array([1, 1, 0, 1, 1, 0, 0, 0]) == 1

for threshold in [1.0, 0.9, 0.8, 0.7, 0.6, 0.4, 0.2, 0.1]:
    flagged = scores >= threshold
    fpr, tpr = np.mean(flagged[~is_spam]), np.mean(flagged[is_spam])
    print(f"threshold {threshold}:  FPR {fpr:.2f}  TPR {tpr:.2f}")

# %% [markdown]
# Draw those points on paper, with FPR across and TPR up, and join them in order. You have drawn an
# **ROC curve**. (The letters stand for "receiver operating characteristic", a name from radar that
# explains nothing.) Compare yours with this one, in which each point is labelled with its
# threshold.

# %%
cu.plot_curves(
    {"eight emails": cu.roc_curve(is_spam, scores)},
    title="Spam steps up, and real email steps right",
)

# %% [markdown]
# Follow it from the bottom left. The two highest scores are spam: up, up. Then a real email: right.
# Then spam: up. At 0.4, a spam and a real email have the same score, which is called a tie. No
# threshold can separate them, so the curve goes up and right at once, along a diagonal. The last
# two emails are real: right, right.
#
# Every ROC curve is a staircase like this, from flagging nothing to flagging everything. A perfect
# model ranks all the spam first, so it climbs to the top left corner before it turns. A model that
# guesses flags the same share of both classes, and so stays near the dashed diagonal.

# %% tags=["author"]
small = cu.roc_curve(is_spam, scores)
assert (4 * np.diff(small.tpr)).tolist() == [1, 1, 0, 1, 1, 0, 0]
assert (4 * np.diff(small.fpr)).tolist() == [0, 0, 1, 0, 1, 1, 1]

# %% [markdown]
# **Exercise.** Return one point of the curve, as the pair `fpr, tpr`. `y_true` holds 0s and 1s,
# with some of each, and a score at or above the threshold is flagged.


# %% exercise="roc_point"
def roc_point(y_true, scores, threshold):
    fpr = ...
    tpr = ...
    return fpr, tpr


cu.check("roc_point", roc_point)

# %% [markdown]
# ## The full explorer
#
# Here is the timid model again, now with its ROC curve and a dot for the threshold. With 1,381
# emails the steps are tiny, but they are still steps. (The AUC in its title comes next.)

# %% [markdown] guess="the dot moves down and to the left"
# **Guess.** What happens when you raise the threshold?
#
# - the dot moves down and to the left
# - the dot moves up and to the right
# - the whole curve moves upwards

# %%
cu.threshold_explorer(timid.y_true, timid.y_score, class_names=names)

# %% [markdown] tags=["answer"]
# It moves towards flagging nothing. The curve itself never moves. The curve belongs to the model,
# and the threshold only picks a point on it.
#
# Notice what the last few catches cost. From a threshold of 0.75 down to 0.45, recall climbs from
# 0.46 to 0.88 while the false positive rate reaches only 0.04. Going on to a recall of 0.99, at
# 0.20, takes it to 0.41.

# %% tags=["author"]
assert sweep.total[0] == 1381
assert sweep.recall[[75, 45, 20]].round(2).tolist() == [0.46, 0.88, 0.99]
assert sweep.false_positive_rate[[45, 20]].round(2).tolist() == [0.04, 0.41]

# %% [markdown]
# ## The area under the curve
#
# The closer a curve runs to the top left corner, the more of the square lies under it. That share
# is the **AUC**, or area under the curve: 1 for a perfect model, and 0.5 for the diagonal.
#
# It has a second meaning, which is easier to think with. Pick one spam and one real email at
# random. **The AUC is the chance that the spam has the higher score.** A tie counts as half.
#
# Let's check that on the eight emails. Four spam and four real make 16 pairs.

# %%
print("spam scores:", scores[is_spam])
print("real scores:", scores[~is_spam])
print("area under the curve, times 16:", 16 * cu.roc_auc(is_spam, scores))

# %% [markdown]
# Count the pairs that the spam wins. The 0.9 beats all four real emails, and so does the 0.8. The
# 0.6 beats three. The 0.4 beats two and ties with one. That is 4 + 4 + 3 + 2.5 = 13.5 of 16, the
# same as the area.
#
# This is no accident. The staircase was drawn on a grid of four by four squares, with a row for
# each spam and a column for each real email. A square lies under the curve exactly when its spam
# came first, and the diagonal step cuts the tied square in half.
#
# **Exercise.** Compute the AUC by counting pairs. You get two arrays of scores, neither empty, and
# there may be ties. Two `for` loops will do.


# %% exercise="auc_by_pairs"
def auc_by_pairs(spam_scores, real_scores):
    return ...


cu.check("auc_by_pairs", auc_by_pairs)

# %% tags=["author"]
assert [4 * auc_by_pairs([s], scores[~is_spam]) for s in scores[is_spam]] == [4, 4, 3, 2.5]
assert 16 * cu.roc_auc(is_spam, scores) == 13.5 == 16 * np.trapezoid(small.tpr, small.fpr)

# %% [markdown]
# ## Three experiments
#
# Our usual logistic regression has an AUC of 0.971, which happens to match the timid model's.
# Let's change its scores in three ways, and measure again.

# %% [markdown] guess="dividing every score by 10"
# **Guess.** Which change leaves the AUC as it was?
#
# - dividing every score by 10
# - taking 1 minus each score
# - rounding each score to 0 or 1

# %%
aucs = {
    "the scores as they are": cu.roc_auc(logistic.y_true, logistic.y_score),
    "divided by 10": cu.roc_auc(logistic.y_true, logistic.y_score / 10),
    "1 minus each score": cu.roc_auc(logistic.y_true, 1 - logistic.y_score),
    "rounded to 0 or 1": cu.roc_auc(logistic.y_true, logistic.y_pred),
}
cu.plot_bars(
    aucs,
    title="Three changes: AUC depends on the order of the scores, and on nothing else",
    xlabel="AUC",
)

# %% [markdown] tags=["answer"]
# Dividing by 10 changes no email's place in the order, so the AUC stays. Taking 1 minus each score
# reverses the order, and gives 1 minus the AUC. If you ever see a value far below 0.5, check
# whether you passed the scores of the other class.
#
# The last bar is a common mistake: passing predictions in place of scores. They have lost the order
# within each group, so the curve has a single corner. Its area is lower here, and is just the
# balanced accuracy.

# %% [markdown]
# One caution. TPR and FPR are each measured within one class, so the ROC curve ignores prevalence.
# At lesson 04's office, our filter has the same AUC while most of its flags are wrong.

# %% tags=["author"]
usual, tenth, backwards, hard = aucs.values()
assert round(usual, 3) == 0.971 and np.isclose(tenth, usual) and abs(backwards + usual - 1) < 1e-4
assert hard < usual and np.isclose(
    hard, cu.confusion_counts(logistic.y_true, logistic.y_pred).balanced_accuracy
)

# %% [markdown]
# ## In scikit-learn
#
# A model's `predict_proba` gives a column of probabilities for each class. The columns follow
# `.classes_`, which lists the classes in sorted order. (`cu.make_filter("logistic")` is the
# untrained pipeline from lesson 01.)

# %%
from sklearn.metrics import roc_auc_score

spam = cu.load_spam()
X_train, X_test, y_train, y_test = cu.train_test_split(
    spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0
)
model = cu.make_filter("logistic").fit(X_train, y_train)
print("the columns are for the classes", model.classes_)

y_score = model.predict_proba(X_test)[:, 1]
print(f"AUC: {roc_auc_score(y_test == 1, y_score):.3f}")

# %% [markdown]
# Here spam is 1, so its column is the second, number 1. Many tutorials write `[:, 1]` without
# looking. But with the labels "cancer" and "healthy", the class that you want comes first. So look
# at `.classes_`, and pass the truth as a mask of the class whose column you took.
#
# `RocCurveDisplay.from_predictions(y_test == 1, y_score)` draws the curve. A model's `predict`
# takes no threshold, so to use your own, write `y_score >= threshold`.

# %% tags=["author"]
assert np.isclose(roc_auc_score(y_test, y_score), usual) and model.classes_.tolist() == [0, 1]
assert cu.make_filter().fit([[0], [1]], ["healthy", "cancer"]).classes_[0] == "cancer"

# %% [markdown]
# ## Your turn: the loans
#
# So far your loan model looks no better than a dummy. But you have seen it only at a threshold of
# 0.5.
#
# **Exercise.** Get each test loan's probability of being bad. Draw the ROC curve, and measure the
# AUC. Then flag the loans whose probability is at least 0.1, and measure the recall of bad loans.
# In pandas, `test["outcome"] == "bad"` is a mask, and it works as NumPy's masks do. Give that mask
# as the truth, for the recall too.

# %% exercise="loans_roc"
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import RocCurveDisplay, recall_score, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

loans = pd.read_csv(cu.data_file("loans"))
features = loans.columns.drop("outcome")

train, test = ..., ...
loan_model = ...
loan_auc = ...
loan_recall = ...

cu.check("loans_roc", (loan_model, train, test, loan_auc, loan_recall))

# %% [markdown] tags=["answer"]
# The AUC is about 0.75, far above the dummy's 0.5. The model had skill all along. It gives bad
# loans higher scores than good ones, but almost no loan is *more likely than not* to go bad, so
# almost none reached 0.5. At a threshold of 0.1 it catches about a third of them, but only about
# one warning in seven is right. Lesson 06 asks whether that pays.

# %% tags=["author"]
risks = loan_model.predict_proba(test[features])[:, 0]
assert 1 / 8 < cu.precision(test["outcome"] == "bad", risks >= 0.1) < 1 / 6
assert abs(loan_auc - 0.75) < 0.03 and 0.27 < loan_recall < 0.42
assert np.mean(risks >= 0.5) < 0.002

# %% [markdown]
# ## Aside: when curves cross
#
# Nearest neighbours can give a score too: the share of the neighbours that are spam. Here are 15
# neighbours against our logistic regression.

# %%
neighbours = cu.run_filter("15-nn")
curves = {
    "logistic regression": cu.roc_curve(logistic.y_true, logistic.y_score),
    "15-NN": cu.roc_curve(neighbours.y_true, neighbours.y_score),
}
for name, run in [("logistic regression", logistic), ("15-NN", neighbours)]:
    at_each = cu.counts_at(run.y_true, run.y_score, run.y_score)  # every score as the threshold
    print(f"{name} catches {at_each.tp[at_each.fp <= 5].max()} spam for 5 false alarms or fewer")

cu.plot_curves(curves, title="Logistic regression has the larger area")

# %% [markdown]
# The 15-NN curve is made of a few straight lines, because it has only 16 possible scores and so a
# great many ties. It is the lower curve almost everywhere. But a spam filter works at the far left,
# where false alarms are few. The curves cross there, too near the axis to see: if you may lose only
# five real emails, 15-NN catches 249 spam, and logistic regression 197.
#
# So few emails decide this that another test set might disagree. Still, AUC sums up the whole
# curve, including parts that you would never use. The model with the larger area need not be the
# better one where you work.

# %% tags=["author"]
first, second = curves.values()
grid = np.linspace(0, 1, 2001)
assert (
    np.mean(np.interp(grid, first.fpr, first.tpr) > np.interp(grid, second.fpr, second.tpr)) > 0.8
)
assert len(np.unique(neighbours.y_score)) == 16 and usual > cu.roc_auc(y_test, neighbours.y_score)
sweeps = [cu.counts_at(y_test, run.y_score, run.y_score) for run in (neighbours, logistic)]
assert [each.tp[each.fp <= 5].max() for each in sweeps] == [249, 197]

# %% [markdown]
# ## Recap
#
# A model gives scores, and a threshold turns them into decisions. Moving it trades false positives
# for false negatives. The ROC curve shows the two rates at every threshold, and its area is the
# chance that a random spam has a higher score than a random real email.
#
# Our verdict on the filter now: with an AUC of 0.97, the model ranks well. Whether it makes a good
# filter depends on the threshold, and nothing so far has told us which one to use.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %%
cu.quiz("roc_threshold")

# %% [markdown]
# That completes Part I, which is a whole course by itself. You can now test a classifier on new
# cases, name its errors, and see through a high accuracy. If you stop here, keep
# [Which metric, when](../docs/which-metric.md) near you.
#
# Part II turns these measures into decisions. Next:
# [06. Choosing a threshold](06_choosing_a_threshold.ipynb).
