# %% [markdown]
# # 03. Precision, recall and F1
#
# People ask two things of a spam filter. Can I empty the spam folder without looking? And does it
# keep the spam out of my inbox? A filter can be excellent at one and hopeless at the other.
#
# By the end of this lesson you will be able to answer each question with a number, combine the two
# into one, and pick the right number for a goal. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Two quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Precision: can you trust a flag?
#
# $$\text{precision} = \frac{TP}{TP + FP} = \frac{3}{4}$$
#
# Notes: These are the twelve emails of lesson 02. Run your hand down the right-hand column. That is
# the spam folder.

# %% [markdown]
# ## Can you trust a flag?
#
# Go back to the twelve emails of lesson 02, and the filter that flags the word "free".

# %% tags=["slide-output-only"]
is_spam = np.array([1, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0]) == 1
flagged = np.array([1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0]) == 1
cu.confusion_counts(is_spam, flagged)

# %% [markdown]
# Open the spam folder. It holds the right-hand *column* of the matrix: four flagged emails, of
# which three really are spam. That share is the **precision**. Of the emails that the filter
# flagged, how many was it right about?
#
# $$\text{precision} = \frac{TP}{TP + FP}$$

# %%
caught = np.sum(flagged & is_spam)
print("precision:", caught / np.sum(flagged))

# %% [markdown]
# **Exercise.** Write precision as a function of the four counts. You will not need them all, and
# you may assume that something was flagged.


# %% exercise="precision_from_counts"
def precision_from_counts(tp, fp, fn, tn):
    return ...


cu.check("precision_from_counts", precision_from_counts)

# %% [markdown] tags=["slide"]
# ## Recall: does it catch the spam?
#
# $$\text{recall} = \frac{TP}{TP + FN} = \frac{3}{5}$$
#
# - **Pre**cision divides by what was **pre**dicted positive: a column.
# - Recall divides by what actually is positive: a row.
# - Doctors call recall **sensitivity**.
#
# Notes: Only the bottom of the fraction differs. Swapping the two is the usual mistake, so ask for
# each in words.

# %% [markdown]
# ## Does it catch the spam?
#
# Precision never looks in the inbox, so it knows nothing of the spam that got through. For that,
# take the bottom *row* of the matrix: five spam emails, of which three were caught. That share is
# the **recall**. Of the spam that was there, how much did the filter find?
#
# $$\text{recall} = \frac{TP}{TP + FN}$$

# %%
print("recall:", caught / np.sum(is_spam))

# %% [markdown]
# Only the bottom of the fraction differs. *Pre*cision divides by what was *pre*dicted positive, and
# recall by what actually is. Doctors call recall **sensitivity**.

# %% tags=["author"]
assert (caught, flagged.sum(), is_spam.sum()) == (3, 4, 5)

# %% [markdown] tags=["slide"]
# ## Our filter
#
# Notes: Have someone turn each number into a sentence that begins "Of every 100 ...".

# %% [markdown]
# ## Our filter
#
# A number that sums up how a classifier did is called a **metric**, and you now know three. Our
# logistic regression had an accuracy of 0.93. Here are the other two.

# %% tags=["slide-output-only"]
run = cu.run_filter("logistic")
ours = cu.confusion_counts(run.y_true, run.y_pred)
cu.metric_table({"logistic regression": ours}, ["tp", "fp", "fn", "precision", "recall"])

# %% [markdown]
# About 93 of every 100 emails in the spam folder belong there, and the filter catches about 90 of
# every 100 spam emails.

# %% tags=["author"]
assert round(ours.accuracy, 2) == 0.93
assert (round(ours.precision, 2), round(ours.recall, 2)) == (0.93, 0.90)

# %% [markdown] tags=["slide"]
# ## A cautious filter and an eager one
#
# - The **cautious** filter flags only emails with the word "remove".
# - The **eager** one flags those too, and anything with "free", a dollar sign or an exclamation
#   mark.
#
# Notes: Point out that the eager filter only adds flags. It takes none away.

# %% [markdown]
# ## A cautious filter and an eager one
#
# The cautious filter flags only emails with the word "remove" (as in "to remove yourself from this
# list"). The eager one flags those too, and also anything with "free", a dollar sign or an
# exclamation mark. A third flags everything: `np.ones(n)` makes an array of `n` ones.

# %% [markdown] guess="recall rises, and precision falls"
# **Guess.** From the cautious filter to the eager one, what happens?
#
# - recall rises, and so does precision
# - recall rises, and precision falls
# - recall falls, and precision rises

# %% [markdown] tags=["slide"]
# ## Recall rises, and precision falls
#
# Never quote one of the two without the other.
#
# Notes: Point to the last row. Anyone can have perfect recall.

# %% tags=["slide-output-only"]
feature_names = cu.load_spam().feature_names


def has(feature):
    return run.X[:, feature_names.index(feature)] > 0  # .index finds the feature's column number


cautious = has("word_remove")
eager = cautious | has("word_free") | has("char_dollar") | has("char_exclamation")

filters = {
    "cautious": cu.confusion_counts(run.y_true, cautious),
    "eager": cu.confusion_counts(run.y_true, eager),
    "flag everything": cu.confusion_counts(run.y_true, np.ones(len(run.y_true))),
}
cu.metric_table(filters, ["tp", "fp", "fn", "precision", "recall"])

# %% [markdown] tags=["answer"]
# The cautious filter is seldom wrong when it flags, but it misses more than half of the spam. The
# eager one catches nearly all of it, and more than a third of its flags are false alarms.
#
# This is the **trade-off** between precision and recall. Adding flags can never lower recall, but
# the added flags tend to be the doubtful ones, so precision usually falls. Anyone can have perfect
# recall by flagging everything, so never quote one of the two without the other.

# %% tags=["author"]
assert filters["cautious"].precision > 0.9 and filters["cautious"].recall < 0.5
assert filters["eager"].recall > 0.93 and filters["eager"].precision < 2 / 3
assert filters["flag everything"].recall == 1

# %% [markdown] tags=["slide"]
# ## Ask which error costs more
#
# | | The worse error | Put first |
# |:--|:--|:--|
# | a spam filter | a real email is hidden | precision |
# | testing many people for a disease | a sick person is sent home | recall |
#
# Notes: Ask the class for a third row, from their own field.

# %% [markdown]
# ## Which one matters?
#
# Ask which error costs more.
#
# In a spam filter, a false positive hides a real email, while a false negative is a small nuisance.
# False positives lower precision, so you put precision first.
#
# In testing many people for a disease, a false negative sends a sick person home untreated, while a
# false positive leads to a second test. False negatives lower recall, so you put recall first.

# %% [markdown]
# **Exercise.** A camera checks aircraft parts for cracks, and a crack is the positive class. A
# flagged part gets a second look from an engineer. An unflagged part goes into a plane. Which
# metric do you put first?

# %% exercise="metric_for_goal"
answer = ...

cu.check("metric_for_goal", answer)

# %% [markdown] tags=["slide"]
# ## F1: one number for both
#
# A filter meets 100 spam emails, and flags just one, correctly. Its precision is 1.0, and its
# recall 0.01.
#
# Their plain mean is about a half. Their **harmonic mean** is about 0.02.
#
# $$F_1 = \frac{2 \times \text{precision} \times \text{recall}}{\text{precision} + \text{recall}}$$
#
# Notes: Ask whether this filter deserves half marks, before you give the second mean.

# %% [markdown]
# ## One number for both
#
# Sometimes you need a single number to rank filters by. The obvious one is the plain mean of
# precision and recall. But picture a filter that meets 100 spam emails and flags just one,
# correctly. Its precision is 1.0 and its recall 0.01. Their mean is about a half, for a filter that
# does almost nothing.
#
# The **harmonic mean** is stricter. Divide 1 by each number, which gives 1 and 100. Take their
# mean, 50.5. Then divide 1 by that, which gives about 0.02. The tiny recall became a huge 100 on
# the way, and so it decided the result.
#
# The harmonic mean of precision and recall is called **F1**. It can also be written as
#
# $$F_1 = \frac{2 \times \text{precision} \times \text{recall}}{\text{precision} + \text{recall}}$$
#
# Move the two sliders. The second panel shows both means for every recall, at the precision that
# you have set. When are the two means equal? With recall at 0.10, how high can precision alone take
# F1?

# %% [markdown] tags=["slide"]
# ## For a high F1, both must be high
#
# Notes: Set recall to 0.10, and push precision to the top. F1 reaches only 0.18.

# %% tags=["slide-output-only"]
cu.means_explorer()

# %% [markdown] tags=["answer"]
# The means agree only when precision equals recall. Otherwise F1 is the lower one. With recall at
# 0.10, even perfect precision gives an F1 of just 0.18. For a high F1, both have to be high.

# %% tags=["author"]
assert round(cu.Counts(tp=1, fp=0, fn=99, tn=0).f1, 2) == round(1 / 50.5, 2) == 0.02
assert round(cu.Counts(tp=10, fp=0, fn=90, tn=0).f1, 2) == 0.18
p, r = np.meshgrid(np.arange(1, 21) / 20, np.arange(1, 21) / 20)
gap = (p + r) / 2 - 2 * p * r / (p + r)
assert np.allclose(gap[p == r], 0) and np.all(gap[p != r] > 1e-6)

# %% [markdown]
# With the counts, you can get the same F1 in one step:
#
# $$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$
#
# Let's rank our three home-made filters by it.

# %% [markdown] guess="level with flagging everything"
# **Guess.** Where will F1 put the cautious filter, which hardly ever loses a real email?
#
# - well above the other two filters
# - a little below the eager filter
# - level with flagging everything

# %% [markdown] tags=["slide"]
# ## F1 knows nothing of what errors cost
#
# Notes: The winner loses 307 real emails. Ask which of the three filters the class would install.

# %% tags=["slide-output-only"]
f1_of = {}
for name, counts in filters.items():
    f1_of[name] = counts.f1

cu.plot_bars(f1_of, title="Three filters: F1 puts the eager one first", xlabel="F1")

# %% [markdown] tags=["answer"]
# <notebook>Yet the eager filter</notebook><site>The eager one wins, yet it</site> loses 307 real emails.
# And no user would say that the cautious filter is as bad as losing every real email.
#
# F1 knows nothing about what the errors cost you, and TN does not appear in it at all. When one
# kind of error is much worse, look at precision and recall separately.

# %% tags=["author"]
careful, keen = filters["cautious"], filters["eager"]
assert keen.fp == 307 and careful.false_positive_rate < 0.02
assert max(f1_of, key=f1_of.get) == "eager"
assert f1_of["eager"] > f1_of["cautious"] + 0.1
assert abs(f1_of["cautious"] - f1_of["flag everything"]) < 0.005

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# precision_score(y_true, y_pred, pos_label="spam")
# recall_score(y_true, y_pred, pos_label="spam")
# f1_score(y_true, y_pred, pos_label="spam")
# ```
#
# Swap the first two arguments, and precision and recall change places, with no warning.
#
# Notes: In the task, a warning that nothing was flagged means another seed, or a missing scaler.

# %% [markdown]
# ## In scikit-learn
#
# The three functions take the true labels first, and then the predictions. Swap them, and precision
# and recall change places, with no warning.

# %%
from sklearn.metrics import f1_score, precision_score, recall_score

print(f"precision: {precision_score(run.y_true, run.y_pred):.3f}")
print(f"recall:    {recall_score(run.y_true, run.y_pred):.3f}")
print(f"F1:        {f1_score(run.y_true, run.y_pred):.3f}")

# %% [markdown]
# The course has them too, as `cu.precision`, `cu.recall` and `cu.f1`. With labels other than 0 and
# 1, name the positive class: `recall_score(y_true, y_pred, pos_label="spam")`.

# %% tags=["author"]
assert np.isclose(precision_score(run.y_true, run.y_pred), ours.precision)
assert np.isclose(recall_score(run.y_true, run.y_pred), ours.recall)
assert np.isclose(f1_score(run.y_true, run.y_pred), ours.f1)
assert np.isclose(precision_score(run.y_pred, run.y_true), ours.recall)
assert np.isclose(recall_score(run.y_pred, run.y_true), ours.precision)

# %% [markdown]
# ## Your turn: the loans
#
# The investor asks the same two questions. When the model warns of a loan, can they believe it? And
# how many of the bad loans does it warn of?

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return the predictions for the test loans. Then return their precision, recall and
# F1, with `"bad"` as the positive class.

# %% exercise="measure_loans"
from sklearn.metrics import f1_score, precision_score, recall_score


def measure_loans(train, test):
    features = train.columns.drop("outcome")

    # 1. Fit cu.make_filter() to train, as in lesson 02. Predict the outcome of each test loan.
    predicted = ...

    # 2. Measure. Give each function the true outcomes, the predictions and the positive class.
    precision = ...
    recall = ...
    f1 = ...
    return predicted, precision, recall, f1


cu.check("measure_loans", measure_loans)

# %% [markdown] tags=["answer"]
# Recall is 0.006, and F1 hardly more. Precision is 0.25, but it rests on only four flags. With many
# other seeds the model flags nothing at all. Precision is then 0 out of 0, which has no value,
# although scikit-learn prints 0 with a warning.
#
# Had you taken `"good"` as the positive class, all three metrics would be about 0.95 or more, for
# the very same model. Always say which class a metric is for.

# %% tags=["author"]
guesses, loan_precision, loan_recall, loan_f1 = measure_loans(train, test)
assert (round(loan_recall, 3), loan_precision, np.sum(guesses == "bad")) == (
    0.006,
    0.25,
    4,
) and loan_f1 < 0.02
assert all(
    f(test["outcome"], guesses, positive="good") > 0.945 for f in (cu.precision, cu.recall, cu.f1)
)

# %% [markdown]
# ## Aside: more practice

# %% [markdown]
# **Exercise.** Write F1 from precision and recall. You may assume that both are above 0.


# %% exercise="f1_from_rates"
def f1_from_rates(precision, recall):
    return ...


cu.check("f1_from_rates", f1_from_rates)

# %% [markdown]
# ## Aside: F-beta
#
# **F-beta** is F1 with a setting, $\beta$ (beta). Above 1 it gives more weight to recall, and below
# 1 to precision. At exactly 1 it is F1.
#
# $$F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + FP + \beta^2\,FN}$$

# %%
for beta in [0.5, 1, 2]:
    print(
        f"beta {beta}: cautious {filters['cautious'].fbeta(beta):.2f}, eager {filters['eager'].fbeta(beta):.2f}"
    )

# %% [markdown]
# At 0.5 the cautious filter wins, and at 1 and 2 the eager one does. To choose a metric is to
# choose the winner, so choose it from your goal, before you see the results.

# %% tags=["author"]
assert [beta for beta in [0.5, 1, 2] if careful.fbeta(beta) > keen.fbeta(beta)] == [0.5]

# %% [markdown] tags=["slide"]
# ## Our verdict: precision 0.93 and recall 0.90 look good
#
# - Precision is the share of flags that are right.
# - Recall is the share of the spam that is caught.
# - Put first the one whose error costs more, and report both.
#
# Notes: Discuss: a blood test screens for a disease, and a second test decides on surgery. Do you
# put the same metric first for both?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Precision is the share of flags that are right: a column of the matrix. Recall is the share of the
# spam that is caught: a row. Put first the one whose error costs more, and report both. F1 is high
# only when both are, but it ignores costs and true negatives.
#
# Our verdict on the filter now: precision 0.93 and recall 0.90 look good.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# All of that was measured on mail of which 39% is spam. Is yours?

# %% tags=["author"]
assert round(ours.prevalence, 2) == 0.39
