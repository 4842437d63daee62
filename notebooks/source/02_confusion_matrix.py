# %% [markdown]
# # 02. The confusion matrix
#
# Our filter is wrong about 7% of the time. Does that mean a few adverts in your inbox, or a job
# offer lost in your spam folder? Accuracy cannot tell you.
#
# By the end of this lesson you will be able to name the four outcomes of a prediction, read a
# confusion matrix, and choose between two filters with the same accuracy. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Two quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Four things can happen
#
# The **positive class** is what you are looking for. Here it is spam.
#
# | | The filter lets it through | The filter flags it |
# |:--|:--|:--|
# | **Real email** | true negative (TN) | false positive (FP): a false alarm |
# | **Spam** | false negative (FN): a miss | true positive (TP): a catch |
#
# Notes: Positive does not mean good. The second word of each name is what the filter said, and the
# first is whether it was correct.

# %% [markdown]
# ## Four things can happen
#
# First choose the **positive class**: the thing that you are looking for. For us it is spam, and
# real email is the **negative class**. Positive does not mean good; think of testing positive for a
# disease. Always say which class you chose.
#
# An email is spam or real, and the filter flags it or lets it through. That makes four outcomes:
#
# | The email is | The filter | Outcome | In plain words |
# |:--|:--|:--|:--|
# | spam | flags it | **true positive** (TP) | a catch |
# | real | flags it | **false positive** (FP) | a false alarm |
# | spam | lets it through | **false negative** (FN) | a miss |
# | real | lets it through | **true negative** (TN) | no alarm, and none needed |
#
# The second word of each name is what the filter *said*. The first is whether it was *correct*. A
# false positive sends a real email to the spam folder, so we also say that the email is *lost*.
# Statisticians call a false positive a **Type I error**, and a false negative a **Type II error**.

# %% [markdown] tags=["slide"]
# ## Flag anything that says "free"
#
# Notes: Give the class two minutes to count the four outcomes on paper. They should add up to 12.

# %% [markdown]
# ## Twelve emails, by hand
#
# Here are twelve made-up subject lines, and a very simple filter: flag anything that says "free".

# %% tags=["slide-output-only"]
subjects = [
    "Claim your free cruise",
    "Minutes of Monday's meeting",
    "Are you free for lunch?",
    "Free pills, no prescription",
    "Your parcel has shipped",
    "You have inherited millions",
    "Photos from the weekend",
    "Get free followers today",
    "Draft budget for comments",
    "Urgent: confirm your password",
    "Dentist on Thursday at ten",
    "Happy birthday!",
]
y_true = np.array([1, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0])
y_pred = np.array([int("free" in subject.lower()) for subject in subjects])

cu.table({"subject": subjects, "spam?": y_true, "flagged?": y_pred})

# %% [markdown]
# Go down the table and count the four outcomes on paper. They should add up to 12. The next figure
# lays the same four counts in a square, which is called the **confusion matrix**.

# %% [markdown] guess="1 false positive and 2 false negatives"
# **Guess.** Which errors did you count?
#
# - 1 false positive and 2 false negatives
# - 2 false positives and 1 false negative
# - 4 false positives and 5 false negatives

# %% [markdown] tags=["slide"]
# ## The confusion matrix
#
# Lunch was flagged: a false positive. The inheritance and the password request got through: two
# false negatives.
#
# Notes: Have someone name the email in each box of errors.

# %% tags=["slide-output-only"]
twelve = cu.confusion_counts(y_true, y_pred)
twelve

# %% [markdown] tags=["answer"]
# The invitation to lunch is real but was flagged: a false positive. The inheritance and the
# password request are spam that never says "free": two false negatives.

# %% tags=["author"]
assert twelve == cu.Counts(tp=3, fp=1, fn=2, tn=6) and twelve.total == len(subjects) == 12
assert np.array(subjects)[y_true < y_pred].tolist() == ["Are you free for lunch?"]
assert np.flatnonzero(y_true > y_pred).tolist() == [5, 9]

# %% [markdown] tags=["slide"]
# ## Read the labels before the numbers
#
# - Each **row** is what the emails actually are.
# - Each **column** is what the filter predicted.
# - The right answers lie on the diagonal.
#
# $$\text{accuracy} = \frac{TP + TN}{TP + FP + FN + TN}$$
#
# Notes: Some books put TP at the top left. In NumPy, each box is two conditions joined by `&`.

# %% [markdown]
# ## Reading the matrix
#
# Each *row* is what the emails actually are, and each *column* is what the filter predicted. The
# negative class comes first, so TN is at the top left. Some books swap rows and columns, or put the
# positives first, so read the labels before you read the numbers.
#
# The right answers lie on the diagonal from top left to bottom right, in blue. The two other boxes,
# in yellow and orange, hold the errors. So accuracy is the diagonal's share of the whole:
#
# $$\text{accuracy} = \frac{TP + TN}{TP + FP + FN + TN}$$
#
# In NumPy, each box is two conditions joined by `&`. Here are the true positives: spam that was
# flagged.

# %%
true_positive = (y_true == 1) & (y_pred == 1)
print(np.sum(true_positive), "true positives:", np.array(subjects)[true_positive])

# %% [markdown]
# **Exercise.** Count all four, for any two arrays of 0s and 1s.


# %% exercise="count_outcomes"
def count_outcomes(y_true, y_pred):
    tp = ...
    fp = ...
    fn = ...
    tn = ...
    return tp, fp, fn, tn


cu.check("count_outcomes", count_outcomes)

# %% [markdown] tags=["slide"]
# ## Back to our filter
#
# It is the logistic regression of lesson 01, on its 1,381 test emails.
#
# Statisticians call a false positive a **Type I error**, and a false negative a **Type II error**.
#
# Notes: Ask which type loses a real email. The numbered names are hard to remember, so we seldom use
# them.

# %% [markdown]
# ## Our filter
#
# `cu.run_filter("logistic")` repeats lesson 01: the same split, the same logistic regression. It
# gives back the 1,381 test emails (`run.X`), their labels (`run.y_true`) and the filter's
# predictions (`run.y_pred`).
#
# In the explorer, each email becomes a dot in its box. <notebook>Click the handle, and use the arrow keys to
# add a few, one at a time.</notebook><site>Move the handle a little, to add a few.</site> Then drag it to the end.

# %% [markdown] guess="both kinds, with more missed spam"
# **Guess.** The filter makes 96 errors. What will they be?
#
# - nearly all of them missed spam
# - both kinds, with more false alarms
# - both kinds, with more missed spam

# %% [markdown] tags=["slide"]
# ## Each email is a dot in its box
#
# Notes: Add a few emails with the arrow keys, and have the class name each one's box. Then drag to
# the end.

# %% tags=["slide-output-only"]
run = cu.run_filter("logistic")
cu.outcome_explorer(run.y_true, run.y_pred, class_names=["real", "spam"])

# %% [markdown] tags=["slide"]
# ## The 7% are two different things
#
# Notes: Ask which of the two numbers would make them give up the filter.

# %% tags=["slide-output-only"]
counts = cu.confusion_counts(run.y_true, run.y_pred)
cu.plot_matrix(
    counts,
    class_names=["real", "spam"],
    title="All 1,381 emails: the filter makes both kinds of error",
)

# %% [markdown] tags=["answer"]
# The 7% of errors turn out to be two different things: 57 spam emails reached the inbox, and 39
# real emails went to the spam folder. The first kind costs you a moment each. One of the second
# kind could cost you a job.

# %% tags=["author"]
assert (counts.total, counts.fn, counts.fp) == (1381, 57, 39) and round(counts.accuracy, 2) == 0.93

# %% [markdown] tags=["slide"]
# ## One accuracy, two filters
#
# - **A** flags an email that has "money" or "000" in it.
# - **B** flags one that has "free" or an exclamation mark.
#
# Notes: Ask who has sent a friend an exclamation mark today.

# %% [markdown]
# ## One accuracy, two filters
#
# Here are two home-made filters. A flags an email that has "money" or "000" in it (as in 10,000). B
# flags one that has "free" or an exclamation mark. (`has` gives the mask of the emails in which a
# feature is above 0.)

# %% [markdown] guess="B loses far more"
# **Guess.** Both are about 77% accurate. How many real emails does each lose?
#
# - A loses far more
# - about the same
# - B loses far more

# %% [markdown] tags=["slide"]
# ## B loses far more real email
#
# Accuracy adds the two kinds of error together, as if they did the same harm.
#
# Notes: Cover all but the accuracy with your hand. Then show the FP and FN columns.

# %% tags=["slide-output-only"]
feature_names = cu.load_spam().feature_names


def has(feature):
    return run.X[:, feature_names.index(feature)] > 0  # .index finds the feature's column number


filter_a = cu.confusion_counts(run.y_true, has("word_money") | has("word_000"))
filter_b = cu.confusion_counts(run.y_true, has("word_free") | has("char_exclamation"))
cu.metric_table({"A": filter_a, "B": filter_b}, ["accuracy", "tp", "fp", "fn", "tn"])

# %% [markdown] tags=["answer"]
# A lets about half of the spam through. B catches most of it, but friends use exclamation marks
# too: it sends 258 real emails to the spam folder, against A's 45. Accuracy adds the two kinds of
# error together, as if they did the same harm.

# %% tags=["author"]
assert f"{filter_a.accuracy:.1%}" == f"{filter_b.accuracy:.1%}"
assert round(filter_a.accuracy, 2) == 0.77
assert (filter_a.fp, filter_b.fp) == (45, 258) and round(filter_a.recall, 1) == 0.5
assert filter_a.fn > 4 * filter_a.fp and filter_b.fp > 4 * filter_b.fn and filter_b.recall > 0.8

# %% [markdown]
# **Exercise.** A small shop takes its orders by email, and nobody there ever opens the spam folder.
# The staff do not mind deleting spam, but a lost order is a lost customer. Which filter suits them
# better?

# %% exercise="choose_by_harm"
answer = ...

cu.check("choose_by_harm", answer)

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# confusion_matrix(y_true, y_pred, labels=["real", "junk"])
# ```
#
# - The true labels come first.
# - Set the order of the classes yourself, with the negative class first.
#
# Notes: Left alone, scikit-learn sorts the classes, so "junk" would come first and the errors would
# change places. For the loans, "bad" sorts before "good".

# %% [markdown]
# ## In scikit-learn
#
# `confusion_matrix` takes the true labels first. It uses the same layout as ours, but gives an
# array with no names on it. `matrix[1, 0]` is the number in row 1 and column 0, counting from 0.

# %%
from sklearn.metrics import confusion_matrix

matrix = confusion_matrix(run.y_true, run.y_pred)
print(matrix)
print("missed spam:", matrix[1, 0])

# %% [markdown]
# Take care when the labels are words. scikit-learn puts the classes in alphabetical order, so with
# "junk" and "real", the positive class would come first, and `matrix[1, 0]` would be the false
# alarms. Set the order yourself, with the negative class first:
# `confusion_matrix(y_true, y_pred, labels=["real", "junk"])`.

# %% tags=["author"]
assert matrix.ravel().tolist() == [counts.tn, counts.fp, counts.fn, counts.tp]
as_words = [np.where(labels, "junk", "real") for labels in (run.y_true, run.y_pred)]
assert confusion_matrix(*as_words)[1, 0] == counts.fp
assert np.array_equal(confusion_matrix(*as_words, labels=["real", "junk"]), matrix)

# %% [markdown]
# ## Your turn: the loans
#
# Your loan model was about 95% accurate. The investor wants to be warned of bad loans, so `"bad"`
# is the positive class. From now on, `cu.make_filter()` gives you lesson 01's untrained pipeline: a
# scaler and a logistic regression.

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return the predictions for the test loans, and their confusion matrix. Then take from
# the matrix the number of bad loans that the model caught.

# %% exercise="count_loans"
from sklearn.metrics import confusion_matrix


def count_loans(train, test):
    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])

    # 1. Predict the outcome of each test loan.
    predicted = ...

    # 2. Make the matrix, with the classes in an order that you choose. Print it, and read it.
    matrix = ...

    # 3. Take the true positives from it.
    caught = ...
    return predicted, matrix, caught


cu.check("count_loans", count_loans)

# %% [markdown] tags=["answer"]
# The test set has 155 bad loans, and the model catches 1. It calls all but 4 of the 2,958 loans
# good. Its 95% accuracy was true, and it hid the only thing that the investor cares about.

# %% tags=["author"]
guesses, _, bad_caught = count_loans(train, test)
assert np.sum(test["outcome"] == "bad") == 155 and bad_caught == 1
assert (len(test), np.sum(guesses == "bad")) == (2958, 4)

# %% [markdown]
# ## Aside: look inside a box
#
# A matrix also tells you where to look. Perhaps our filter, like the simple one, is fooled by real
# emails that say "free". To check an idea like that, count.

# %%
false_alarm = (run.y_true == 0) & (run.y_pred == 1)
left_alone = (run.y_true == 0) & (run.y_pred == 0)
print(f"'free' is in {np.mean(has('word_free')[false_alarm]):.0%} of the false alarms")
print(f"'free' is in {np.mean(has('word_free')[left_alone]):.0%} of the real emails left alone")

# %% [markdown]
# The word is several times as common among the false alarms, but many of them do not have it. So it
# is part of the story, and not the whole. (If what you see makes you change the model, you will
# need a fresh test set to judge it.)

# %% tags=["author"]
assert 0.6 > np.mean(has("word_free")[false_alarm]) > 3 * np.mean(has("word_free")[left_alone])

# %% [markdown]
# ## Aside: more practice

# %% [markdown]
# **Exercise.** For a smoke alarm, fire is the positive class. You make toast, there is no fire, and
# the alarm rings. Which outcome is that?

# %% exercise="name_the_outcome"
answer = ...

cu.check("name_the_outcome", answer)

# %% [markdown]
# **Exercise.** Here is another filter's matrix, without the helpful names. How many spam emails did
# it let into the inbox?
#
# | | predicted real | predicted spam |
# |:--|--:|--:|
# | actual real | 150 | 5 |
# | actual spam | 15 | 30 |

# %% exercise="read_the_matrix"
answer = ...

cu.check("read_the_matrix", answer)

# %% [markdown] tags=["slide"]
# ## Our verdict: 93% accurate, and it lost 39 real emails
#
# - Choose a positive class, and say which.
# - Every prediction is a TP, an FP, an FN or a TN.
# - Accuracy hides which kind of error you have.
#
# Notes: Discuss: who would rather have filter B? Listen for someone to whom a miss does more harm.

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Once you have chosen a positive class, every prediction is a TP, an FP, an FN or a TN. The
# confusion matrix counts them, with actual classes in rows and predictions in columns. Its two
# kinds of error seldom do the same harm, and accuracy hides which kind you have.
#
# Our verdict on the filter now: it is 93% accurate, and it lost 39 real emails.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# Is 39 a lot? That depends on what you divide it by.
