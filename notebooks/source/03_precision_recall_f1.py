# %% [markdown]
# # 03. Precision, recall and F1
#
# People ask two things of a spam filter. Can I empty the spam folder without looking? And does it
# keep spam out of my inbox? A filter can be good at one and hopeless at the other.

# %% tags=["illustration"]
import illustrations

illustrations.folders(
    inbox=["R we still meeting 4 dinner", "Win a £1000 cash prize or"],
    spam_folder=["500 free text msgs. Just", "When you get free, call"],
)

# %%
import numpy as np

import course_utils as cu

train, validation = cu.load_messages().split()

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Two questions, two fractions
#
# Notes: These are the twelve messages of lesson 02. Press each button, and ask what faded. The top
# of the fraction stays, and only the bottom changes.

# %% [markdown]
# ## Can you trust a flag?
#
# Here are the twelve messages of lesson 02, sorted by the rule that flags "free".
#
# To answer the first question, look only in the spam folder. The picture fades everything else. The
# folder holds 4 messages, and 3 of them are spam. That share, 3 / 4, is the **precision**.
#
# Then press the recall button, and see which messages count now.

# %% tags=["slide-output-only"]
twelve = train[[2327, 107, 92, 1097, 96, 1301, 7, 620, 74, 2339, 77, 81]]
flagged = twelve.features["free"] == 1
cu.inbox_explorer(twelve, flagged, metrics=["precision", "recall"])

# %% [markdown] tags=["slide"]
# ## Precision and recall
#
# $$\text{precision} = \frac{\text{caught}}{\text{all flagged}} = \frac{TP}{TP + FP}$$
#
# $$\text{recall} = \frac{\text{caught}}{\text{all spam}} = \frac{TP}{TP + FN}$$
#
# Notes: Precision divides by a column, and recall by a row. Swapping the two is the usual mistake,
# so ask for each in words.

# %% [markdown]
# The second question is about all the spam, wherever it went. There
# are 5 spam messages, and the rule caught 3. That share, 3 / 5, is the **recall**. Doctors call it
# sensitivity.
#
# Both fractions have the same top: the spam that was caught. Only the bottom differs.
#
# $$\text{precision} = \frac{TP}{TP + FP} \qquad \text{recall} = \frac{TP}{TP + FN}$$

# %%
caught = np.sum(flagged & twelve.is_spam)
print("precision:", caught / np.sum(flagged))
print("recall:   ", caught / np.sum(twelve.is_spam))

# %% tags=["author"]
assert (caught, flagged.sum(), twelve.is_spam.sum()) == (3, 4, 5)

# %% [markdown]
# **Exercise.** Write precision as a function of the four counts. You will not need them all. Assume
# that something was flagged.


# %% exercise="precision_from_counts"
def precision_from_counts(tp, fp, fn, tn):
    return ...


cu.check("precision_from_counts", precision_from_counts)

# %% [markdown] tags=["slide"]
# ## Make a rule less strict
#
# Count the warning words in a message: "free", "call", "txt" and "win".
#
# Flag it if it has at least 2 of them. Or at least 1. Or at least 0.
#
# Notes: Each step only adds flags. It takes none away.

# %% [markdown]
# ## The trade-off
#
# Count how many of our four warning words a message has. A strict rule flags it if it has at least
# 2. A looser rule needs only 1. The loosest needs 0, so it flags everything.

# %% [markdown] guess="looser_rule"
# **Guess.** As the rule gets looser, what happens?

# %% [markdown] tags=["slide"]
# ## Recall rises, and precision falls
#
# Never quote one of the two without the other.
#
# Notes: Point to the last row. Anyone can have perfect recall.

# %% tags=["slide-output-only"]
has = validation.features
warnings = has["free"] + has["call"] + has["txt"] + has["win"]
rules = {f"at least {n}": cu.confusion_counts(validation.is_spam, warnings >= n) for n in [2, 1, 0]}
cu.metric_table(rules, ["precision", "recall"])

# %% [markdown] tags=["answer"]
# Each looser rule adds flags. Some of them catch more spam, so recall rises. But the added flags
# rest on weaker clues, so more of them are wrong, and precision usually falls. This is the
# **trade-off** between the two.
#
# The last row has perfect recall, and it is useless. So never give one of the two numbers without
# the other.

# %% tags=["author"]
splits = [cu.load_messages().split(seed=seed) for seed in range(20)]
for _, rest in [(train, validation), *splits]:
    signs = sum(rest.features[word] for word in ["free", "call", "txt", "win"])
    swept = cu.counts_at(rest.is_spam, signs, [2, 1, 0])
    assert np.all(np.diff(swept.recall) > 0) and np.all(np.diff(swept.precision) < 0)

# %% [markdown]
# **Exercise.** Which of the two matters more depends on which error costs more. A camera checks
# aircraft parts for cracks, and a crack is the positive class. A flagged part gets a second look
# from an engineer. An unflagged part goes into a plane. Which do you put first?

# %% exercise="metric_for_goal"
answer = ...

cu.check("metric_for_goal", answer)

# %% [markdown] tags=["slide"]
# ## F1: one number for both
#
# A filter flags just 1 of 100 spam messages, and nothing else.
#
# | | The rate | Turned over |
# |:--|--:|--:|
# | precision | 1.0 | 1 flag for each catch |
# | recall | 0.01 | 100 spam for each catch |
#
# The mean of 1 and 100 is 50.5, and 1 / 50.5 is about 0.02.
#
# Notes: Ask first whether this filter deserves the plain mean, which is about a half.

# %% [markdown]
# ## One number for both
#
# Sometimes you need one number to rank filters by. Suppose that a filter meets 100 spam messages,
# and flags just one of them, and nothing else. Its precision is 1.0, and its recall is 0.01. Their
# plain mean is about 0.5. That is far too kind to a filter that does almost nothing.
#
# A mean of two fractions makes more sense when they have the same bottom. Ours have the same top:
# the one catch. So turn both upside down:
#
# - Precision, 1 / 1, becomes 1 flag for each catch.
# - Recall, 1 / 100, becomes 100 spam messages for each catch.
#
# The mean of 1 and 100 is 50.5. Turn that upside down again, and you get 1 / 50.5, or about 0.02. A
# mean that is taken in this way is a **harmonic mean**. It stays near the lower number. The
# harmonic mean of precision and recall is called **F1**.

# %% [markdown] tags=["slide"]
# ## For a high F1, both must be high
#
# Notes: F1 does not know which error costs more, and it ignores the true negatives.

# %% tags=["slide-output-only"]
precision, recall = 1.0, 0.01
f1 = 1 / np.mean([1 / precision, 1 / recall])
means = {"precision": precision, "recall": recall, "plain mean": (precision + recall) / 2, "F1": f1}
cu.plot_bars(means, title="F1 stays near the lower of the two")

# %% [markdown]
# F1 is high only when both are high. But it does not know which error costs you more, and it
# ignores the true negatives.

# %% tags=["author"]
assert np.isclose(f1, cu.Counts(tp=1, fp=0, fn=99, tn=5).f1) and round(f1, 2) == 0.02

# %% [markdown] tags=["slide"]
# ## Can you beat our filter?
#
# Ours has a precision of 0.74 and a recall of 0.51.
#
# Write a rule, read its errors, and improve it.
#
# Notes: Give this at least 10 minutes, and do not name the clue. Have learners keep their filter
# for lesson 05.

# %% [markdown]
# ## Write your own filter
#
# Our filter flagged 69 validation messages, and caught 51 of the 100 spam. So its precision is 51 /
# 69 = 0.74, and its recall is 0.51. You can do better, because you can read.

# %% [markdown]
# **Exercise.** Write a filter that takes one message's text, and returns `True` for spam. Reach a
# precision of 0.85 with a recall of 0.6.
#
# Start with `"free" in text.lower()`, which also finds longer words, such as "freedom". The check
# will show you messages that your filter gets wrong. Read them, change your rule, and check again.
# You can join tests with `and` and `or`, or count something: `sum(character.isupper() for character
# in text)` counts the capitals.


# %% exercise="my_filter"
def my_filter(text):
    return ...


cu.check("my_filter", my_filter)

# %% tags=["author"]
ours = cu.confusion_counts(validation.is_spam, cu.train_filter(train).flags(validation))
assert (ours.tp, ours.fp, ours.fn) == (51, 18, 49)
for part, rest in splits:
    mine = cu.confusion_counts(rest.is_spam, [my_filter(text) for text in rest.texts])
    theirs = cu.confusion_counts(rest.is_spam, cu.train_filter(part).flags(rest))
    assert mine.precision > theirs.precision and mine.recall > theirs.recall + 0.15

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
# `precision_score`, `recall_score` and `f1_score` all take the true labels first, and then the
# predictions. `pos_label=` names the positive class.

# %%
from sklearn.metrics import precision_score

precision_score(["spam", "real", "spam"], ["spam", "spam", "real"], pos_label="spam")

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
    model = ...
    predicted = ...

    # 2. Measure. Give each function the true outcomes, the predictions and the positive class.
    precision = ...
    recall = ...
    f1 = ...
    return predicted, precision, recall, f1


cu.check("measure_loans", measure_loans)

# %% [markdown]
# **Exercise.** <site>The solution catches 1 of the 155 bad loans, with 4 warnings in all.
# </site>What do you tell the investor about the model?

# %% exercise="what_the_rates_say"
answer = ...

cu.check("what_the_rates_say", answer)

# %% [markdown] tags=["answer"]
# Recall is 1 / 155, or 0.006. Precision is 1 / 4, but four flags are too few to trust. On other
# splits the model often flags nothing at all. Precision is then 0 / 0, which has no value, although
# scikit-learn prints 0 with a warning.

# %% tags=["author"]
import pandas as pd

guesses, loan_precision, loan_recall, loan_f1 = measure_loans(train, test)
assert (loan_recall, loan_precision, np.sum(guesses == "bad")) == (1 / 155, 0.25, 4)
loans, flags = pd.concat([train, test]), []
for seed in range(20):
    part, rest = cu.train_test_split(loans, stratify=loans["outcome"], random_state=seed)
    model = cu.make_filter().fit(part.drop(columns="outcome"), part["outcome"])
    flags.append(np.sum(model.predict(rest.drop(columns="outcome")) == "bad"))
assert flags.count(0) >= 4 and max(flags) < 10

# %% [markdown]
# ## Aside: the two means
#
# Move the two sliders. When are the plain mean and F1 equal? With recall at 0.10, how high can
# precision alone take F1?

# %%
cu.means_explorer()

# %% [markdown] tags=["answer"]
# They are equal only when precision equals recall. Otherwise F1 is the lower one. With recall at
# 0.10, even perfect precision gives an F1 of just 0.18.

# %% tags=["author"]
assert round(cu.Counts(tp=10, fp=0, fn=90, tn=0).f1, 2) == 0.18
p, r = np.meshgrid(np.arange(1, 21) / 20, np.arange(1, 21) / 20)
gap = (p + r) / 2 - 2 * p * r / (p + r)
assert np.allclose(gap[p == r], 0) and np.all(gap[p != r] > 1e-6)

# %% [markdown] tags=["slide"]
# ## Our verdict: three flags in four are right
#
# - Precision is the share of the flags that are right.
# - Recall is the share of the spam that is caught.
# - Put first the one whose error costs more, and report both.
#
# Notes: Discuss: a blood test screens for a disease, and a second test decides on surgery. Do you
# put the same one first for both?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Precision is the share of the flags that are right. Recall is the share of the spam that is
# caught. Put first the one whose error costs more, and report both. F1 is high only when both are.
# Numbers like these, which sum up how a classifier did, are called **metrics**.
#
# Our verdict now: the filter catches about half of the spam, and about three of its flags in four
# are right.

# %% [markdown]
# All of that was measured where 9% of the messages are spam. What if spam is rarer?

# %% tags=["author"]
assert round(ours.prevalence, 2) == 0.09
