# %% [markdown]
# # 01. The train-test split
#
# In a few minutes you will build a spam filter that gets 99.9% of 4,601 emails right. Should you
# use it?
#
# By the end of this lesson you will be able to measure accuracy, tell learning from memorising, and
# split data so that the result means something. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["slide"]
# ## Accuracy: the share that is right
#
# | Email | 1 | 2 | 3 | 4 | 5 |
# |:--|:-:|:-:|:-:|:-:|:-:|
# | its label, `y_true` | spam | real | real | spam | real |
# | the prediction, `y_pred` | spam | real | **spam** | spam | real |
#
# $$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}} = \frac{4}{5}$$
#
# Notes: Fix three words now: label, prediction, and to flag. In the code, spam is 1 and real email
# is 0.

# %% [markdown]
# ## Right or wrong
#
# To judge a filter you need the right answers. Someone has read each email and given it a
# **label**: 1 for spam, and 0 for real email, which is our name for all mail that is not spam. We
# call these labels `y_true`, and the filter's **predictions** `y_pred`. When it predicts spam, we
# say that it **flags** the email.
#
# Here are five emails. Comparing the two arrays shows where the filter was right.

# %%
y_true = np.array([1, 0, 0, 1, 0])
y_pred = np.array([1, 0, 1, 1, 0])
y_true == y_pred

# %% [markdown]
# It got four of the five. The third is a real email that it flagged. The share of predictions that
# are right is the **accuracy**, here 0.8.
#
# $$\text{accuracy} = \frac{\text{right predictions}}{\text{all predictions}}$$

# %% [markdown]
# **Exercise.** Write it as a function of two NumPy arrays of 0s and 1s. In every exercise, return
# your result without rounding it.


# %% exercise="accuracy"
def accuracy(y_true, y_pred):
    return ...


cu.check("accuracy", accuracy)

# %% tags=["author"]
assert cu.accuracy(y_true, y_pred) == 0.8 and (y_true[2], y_pred[2]) == (0, 1)

# %% [markdown] tags=["slide"]
# ## A filter that copies its nearest neighbour
#
# - There are 4,601 emails, each with a label and 57 numbers called **features**.
# - **1-NN** stores them all, and gives an email the label of the closest one.
# - We train it on those emails, and then ask it about the same ones.
#
# Notes: Ask who would use this filter. Then ask which stored email is the closest to an email that
# is itself in the store.

# %% [markdown]
# From here on we use the course's version, `cu.accuracy`. Nothing later needs your answer to an
# exercise, so you can always move on.
#
# ## The emails
#
# Our data is Spambase: 4,601 emails collected at Hewlett-Packard Labs and published in 1999 by Mark
# Hopkins, Erik Reeber, George Forman and Jaap Suermondt. Each email is a row of 57 numbers called
# **features**, such as the percentage of its words that are "free".
#
# The table of features is called `X`, and the labels are called `y`. In a table, square brackets
# take a row and then a column: `X[0, 2]` is the first email's third feature. A colon means "all",
# so `X[:, 2]` is the third feature of every email.

# %%
spam = cu.load_spam()
X, y = spam.X, spam.y

# %% [markdown]
# A **model** is a recipe for turning features into a prediction. To **train** it, or fit it, is to
# show it emails with their labels.
#
# Our first model is **nearest neighbours**. It stores the emails that it is trained on. To judge an
# email, it finds the stored ones whose features are closest, and lets them vote. We use just one
# neighbour, so the model copies the label of the closest email. Its short name is 1-NN.
#
# The scikit-learn library has it ready. Some features run to thousands, and would hide the small
# ones. So a **scaler** first shrinks or stretches each feature, until all vary by the same amount.
# A **pipeline** joins the two steps. Then `.fit(X, y)` trains the model, and `.predict(X)` gives a
# label for each row.

# %% tags=["slide-output-only"]
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

nearest = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=1))
nearest.fit(X, y)
print(f"1-NN accuracy: {cu.accuracy(y, nearest.predict(X)):.1%}")  # :.1% writes a percentage

# %% tags=["author"]
assert X.shape == (4601, 57) and X.max() > 1000
assert "word_free" in spam.feature_names
assert np.allclose(nearest[0].transform(X).std(axis=0), 1)
assert f"{cu.accuracy(y, nearest.predict(X)):.1%}" == "99.9%"
wrong = np.flatnonzero(nearest.predict(X) != y)
assert all(len(set(y[np.all(X[i] == X, axis=1)])) == 2 for i in wrong)

# %% [markdown] tags=["slide"]
# ## Keep some emails aside
#
# - The model learns from the **training set**.
# - The **test set** plays the part of tomorrow's mail.
# - Shuffle, keep the same mix in both parts, and fix the seed.
#
# Notes: The first result was an exam with the answers on the desk. This file has all its spam
# first, so ask what would happen with no shuffle.

# %% [markdown]
# There is the 99.9%. But think about what we asked. For each email, 1-NN looked for the closest one
# in its store, and found that very email. It is an exam with the answers on the desk. (It is below
# 100% only because a few emails have identical features and different labels.)
#
# ## Keep some emails aside
#
# What matters is mail that the filter has never seen. So shuffle the emails, and split them before
# training. The model learns from the **training set**. The **test set** stays out of its sight, and
# plays the part of tomorrow's mail. The shuffle matters, because files are often sorted: this one
# has all its spam first.
#
# We hold back 30%, with their labels. To **stratify** is to split each class by itself, so that
# both parts get the same mix: here, 39% spam. `random_state` is the **seed** of the shuffle: the
# same seed always gives the same split.

# %% tags=["slide-output-only"]
X_train, X_test, y_train, y_test = cu.train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=0
)
print(len(y_train), "emails to train on and", len(y_test), "to test on")

# %% tags=["author"]
assert round(y_train.mean(), 3) == round(y_test.mean(), 3) == 0.394

# %% [markdown] tags=["slide"]
# ## A rival: logistic regression
#
# - It learns one weight for each feature.
# - It adds up each feature times its weight, and flags the email if the total is high enough.
#
# We train both models on the training set alone.
#
# Notes: Learners need not know how the weights are found. It is enough that this model stores no
# emails.

# %% [markdown]
# 1-NN needs a rival. **Logistic regression** learns one weight for each feature: how strongly it
# points towards spam or away from it. To judge an email, it multiplies each feature by its weight,
# adds them all up, and flags the email if the total is high enough.
#
# We train both models on the training set alone. (`.fit` makes a model forget all that it knew.)

# %% [markdown] guess="logistic regression"
# **Guess.** Which model will be more accurate on the test set?
#
# - nearest neighbours
# - logistic regression
# - neither: they will be equal

# %% [markdown] tags=["slide"]
# ## The model that memorised falls behind
#
# Notes: Point to the two training results first, and ask which model they would have chosen. The
# fall of 1-NN is called overfitting. Choose by the test result, and not by the size of the fall.

# %% tags=["slide-output-only"]
from sklearn.linear_model import LogisticRegression

logistic = make_pipeline(StandardScaler(), LogisticRegression())

results = {}
for name, model in [("1-NN", nearest), ("logistic regression", logistic)]:
    model.fit(X_train, y_train)
    results[f"{name}, training set"] = cu.accuracy(y_train, model.predict(X_train))
    results[f"{name}, test set"] = cu.accuracy(y_test, model.predict(X_test))

for name, result in results.items():
    print(f"{name}: {result:.1%}")

cu.plot_dots(
    results,
    title="Two models: 1-NN wins on the emails that it has seen, and loses on new ones",
    xlabel="accuracy",
)

# %% [markdown] tags=["answer"]
# 1-NN falls from 99.9% to 89.1%. Doing much better on the training set than on new cases is called
# **overfitting**: the model has learned details of those particular emails that do not hold for
# others. Logistic regression gets about 93% on both sets. (That its test result is a little higher
# is luck.)
#
# The training results would have led you to the worse filter. But do not judge by the size of the
# fall either. Some models fall a long way, and still end up ahead. Compare their test results.

# %% tags=["author"]
from sklearn.ensemble import RandomForestClassifier

assert [round(result, 3) for result in results.values()] == [0.999, 0.891, 0.927, 0.930]
forest = RandomForestClassifier(random_state=0).fit(X_train, y_train)
assert forest.score(X_train, y_train) - 0.04 > forest.score(X_test, y_test) > 0.94

# %% [markdown]
# **Exercise.** Another filter is 99% accurate on its training set and 87% on its test set. Your
# manager asks how it will do on next week's mail. Which do you report? <notebook>Put your choice, in
# its quotes, in place of the dots.</notebook>

# %% exercise="score_to_report"
answer = ...

cu.check("score_to_report", answer)

# %% [markdown] tags=["slide"]
# ## How much is luck?
#
# Another seed gives another split.
#
# We hold back 30% for the test, and try logistic regression with 20 different seeds.
#
# Notes: Nothing about the method changes. Only the shuffle does.

# %% [markdown]
# ## How much is luck?
#
# Another seed gives another split. The explorer trains and tests logistic regression with 20
# different seeds, and draws a dot for each.<notebook> It takes a few seconds to appear.</notebook> Read the dots at a
# test size of 30% first, and then drag the slider to each end.

# %% [markdown] guess="about 0.02"
# **Guess.** At 30%, how far apart will the best and the worst accuracy be?
#
# - about 0.002
# - about 0.02
# - about 0.2

# %% [markdown] tags=["slide"]
# ## One method, many results
#
# Notes: Read the spread at 30% first. Drag left: too few emails judge the filter. Drag right: too
# few are left to learn from.

# %% tags=["slide-output-only"]
cu.split_explorer(logistic, X, y)

# %% [markdown] tags=["answer"]
# The method never changed, yet its accuracy runs from 0.919 to 0.937. A test result is an estimate,
# and this one could be off by 0.01 (one **percentage point**) either way.
#
# With a test size of 2%, only 93 emails judge the filter, and the results scatter from 0.87 to
# 0.98. At the other end the test set is large, but only 92 emails are left to learn from: the
# filters are worse, and they differ widely. In between lies a broad range where both parts are big
# enough. So 70/30 is a habit, not a law.

# %% tags=["author"]
explorer = cu.split_explorer(logistic, X, y)
assert "30%: accuracy runs from 0.919 to 0.937, with a mean of 0.926" in explorer._now().caption
explorer.slider.value = 0.02
assert "from 0.871 to 0.978" in explorer._now().caption
assert explorer._now().panels[0].rows[1].value == 93
explorer.slider.value = 0.98
assert "from 0.765 to 0.893" in explorer._now().caption
assert explorer._now().panels[0].rows[0].value == 92

# %% [markdown] tags=["slide"]
# ## A test set is for reporting, not for choosing
#
# ```python
# model.fit(X_train, y_train)
# model.score(X_test, y_test)
# ```
#
# Try fifty models and keep the best test result, and you have picked it partly for its luck.
#
# Notes: Write this rule on the board, and leave it there. Lessons 06 and 11 come back to it.

# %% [markdown]
# ## In scikit-learn
#
# At work you will use scikit-learn's functions. Its `train_test_split` takes the same arguments,
# but holds back 25% unless you say otherwise. A model's `.score` predicts and measures accuracy in
# one step.

# %%
from sklearn.metrics import accuracy_score

print(f"{accuracy_score(y_test, logistic.predict(X_test)):.3f}")
print(f"{logistic.score(X_test, y_test):.3f}")

# %% [markdown]
# Both give our 93%.
#
# One rule goes with any test set: **it is for reporting, not for choosing.** If you try fifty
# models and keep the one with the best test result, you have picked it partly for its luck, and
# that result is too high. We looked at just two, so little harm was done.

# %% tags=["author"]
from sklearn.model_selection import train_test_split

on_test = results["logistic regression, test set"]
assert accuracy_score(y_test, logistic.predict(X_test)) == logistic.score(X_test, y_test) == on_test
assert len(train_test_split(range(100))[1]) == 25

# %% [markdown] tags=["slide"]
# ## A second story: the loans
#
# An investor wants to be warned of loans that will not be paid back on time.
#
# ```python
# loans = pd.read_csv(cu.data_file("loans"))
# features = loans.columns.drop("outcome")
# train, test = train_test_split(
#     loans, test_size=0.3, stratify=loans["outcome"], random_state=0
# )
# ```
#
# Notes: `train[features]` takes the place of `X_train`, and `train["outcome"]` of `y_train`. Let
# the class be pleased with its result. The next lesson undoes it.

# %% [markdown]
# ## Your turn: the loans
#
# In this second story, you write the code. You advise an investor who chooses loans to fund. They
# want a model that warns them of the bad loans: those that will not be paid back on time.
#
# You have 9,857 loans made through Lending Club in 2016. They are in a CSV file, which the pandas
# library reads into a table called a **DataFrame**. `.head(3)` shows its first three rows. <notebook>You may
# have to scroll sideways to see the last column.</notebook>

# %%
import pandas as pd

loans = pd.read_csv(cu.data_file("loans"))
loans.head(3)

# %% [markdown]
# Each row is a loan. The last column, `outcome`, is its label: `"good"` or `"bad"`. The other ten
# are features, such as the amount and the borrower's income. You need only three things from
# pandas.
#
# | To get | Write |
# |:--|:--|
# | one column | `loans["outcome"]` |
# | the names of all the other columns | `features = loans.columns.drop("outcome")` |
# | the table of those columns | `loans[features]` |
#
# `train_test_split` can split the whole table, labels and all:
#
# ```python
# train, test = train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=0)
# ```
#
# Then `train[features]` takes the place of `X_train`, and `train["outcome"]` takes the place of
# `y_train`. Labels may be words.

# %% [markdown]
# **Exercise.** Write a function that splits a table of loans. Hold back 30% for the test, give both
# parts the same mix of good and bad loans, and fix the seed. Any seed will do.

# %% exercise="split_loans"
from sklearn.model_selection import train_test_split


def split_loans(loans):
    train, test = ..., ...
    return train, test


cu.check("split_loans", split_loans)

# %% [markdown]
# From now on, `cu.load_loans()` makes such a split for you. It is the same in every lesson.

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Train a model on `train`: a pipeline of a scaler and a logistic regression, as above.
# Return its predictions for the loans in `test`, and their accuracy.
#
# The check runs your function on these loans. Then it changes the loans and runs it again, to see
# what your results depend on. So do all the work inside the function, from its arguments alone.
# <notebook>You can `print` there, or try it yourself with `predict_loans(train, test)` in a new cell.</notebook>


# %% exercise="predict_loans"
def predict_loans(train, test):
    features = train.columns.drop("outcome")

    # 1. Make the model. Then, on a line of your own, fit it to the features and outcome of train.
    model = ...

    # 2. Predict from the features of test.
    predicted = ...

    # 3. Compare the predictions with the outcome of test.
    accuracy = ...
    return predicted, accuracy


cu.check("predict_loans", predict_loans)

# %% [markdown] tags=["answer"]
# The model is about 95% accurate on loans that it has never seen. That is higher than our spam
# filter, and the investor is delighted. Do not take their money yet: each lesson asks this model
# one more question.

# %% tags=["author"]
assert round(predict_loans(train, test)[1], 2) == 0.95 and loans.shape == (9857, 11)
assert round(predict_loans(*split_loans(loans))[1], 2) == 0.95

# %% [markdown]
# ## Aside: more about shuffling
#
# Why shuffle at all? Here is what we would get by testing on the last 30% of the file.

# %%
y_first, y_last = cu.train_test_split(y, test_size=0.3, shuffle=False)  # the labels alone
print(f"spam in the first 70%: {np.sum(y_first)} of {len(y_first)}")
print(f"spam in the last 30%:  {np.sum(y_last)} of {len(y_last)}")

# %% [markdown]
# No spam at all. This file is sorted, with the spam first. On that test set, a filter that never
# flags anything would be perfect.
#
# Shuffling makes the test set resemble the whole file. Whether the file resembles the mail that the
# filter will meet is another question, and no shuffle can answer it. (If your cases carry dates and
# your job is to predict the future, do not shuffle: train on the earlier ones and test on the
# later.)
#
# Even a shuffle can give the test set too much spam or too little. That is why we also stratify.

# %% tags=["author"]
assert y_last.sum() == 0 and np.all(np.diff(y) <= 0)

# %% [markdown]
# **Exercise.** You have 2,000 emails, and 300 of them are spam. You make a stratified split with
# `test_size=0.2`. How many spam emails are in the test set?

# %% exercise="stratified_spam"
answer = ...

cu.check("stratified_spam", answer)

# %% [markdown]
# **Exercise.** You have the explorer's 20 results for a test size of 30%, and a report to write.
# What goes in it?

# %% exercise="twenty_seeds"
answer = ...

cu.check("twenty_seeds", answer)

# %% [markdown]
# ## Aside: are the test emails really new?
#
# Not all of them. 391 rows of Spambase repeat an earlier row, and a copy can land on each side of
# the split. Removing the repeats lowers logistic regression's accuracy by less than 0.01, so we go
# on with the data as it was published.

# %% tags=["author"]
rows = np.unique(np.column_stack([X, y]), axis=0)
assert len(y) - len(rows) == 391
without = []
for seed in range(20):
    part, rest = cu.train_test_split(rows, stratify=rows[:, -1], random_state=seed)
    without.append(logistic.fit(part[:, :-1], part[:, -1]).score(rest[:, :-1], rest[:, -1]))
assert 0 < 0.926 - np.mean(without) < 0.01

# %% [markdown] tags=["slide"]
# ## Our verdict: 93% accurate sounds good
#
# - Accuracy means something only on emails that the model has never seen.
# - Keep the test set for the report.
# - Even then, the result carries some luck.
#
# Notes: Start a list of verdicts on the board. Each lesson adds one. Discuss: you must predict next
# month's mail from last year's. How do you split it?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Accuracy is the share of predictions that are right, and it means something only on emails that
# the model has never seen. Shuffle, stratify, fix the seed, and keep the test set for the report.
# Even then, the result carries some luck.
#
# Our verdict on the filter so far: logistic regression is about 93% accurate, and that sounds good.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# But what happens in the other 7%?
