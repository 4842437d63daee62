# %% [markdown]
# # 02. The confusion matrix
#
# Our filter is wrong about 6 messages in 100. Here are two of its mistakes. Accuracy counts them
# the same. Would you?

# %% tags=["illustration"]
import illustrations

illustrations.folders(
    inbox=["You have 1 new message. Call 0000"],
    spam_folder=["Text me when you get off, don't call"],
)

# %%
import numpy as np

import course_utils as cu

train, validation = cu.load_messages().split()  # the split of lesson 01

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Flag anything that says "free"
#
# A **false alarm** is a real message that is flagged. A **miss** is spam that is not.
#
# Notes: Give the class two minutes to count each kind of mistake on paper.

# %% [markdown]
# ## Twelve messages, by hand
#
# Start with a filter that you can run in your head: flag any message that says "free".
#
# It can go wrong in two ways. A false alarm is a real message that it flags. A miss is a spam that
# it lets through. Read these twelve, and count each kind on paper.

# %% tags=["slide-output-only"]
twelve = train[[2327, 107, 92, 1097, 96, 1301, 7, 620, 74, 2339, 77, 81]]
twelve

# %% [markdown] guess="errors_of_twelve"
# **Guess.** What did you count? Then check it in the picture: press **+** to sort one message at a
# time. False alarms go to the box marked FP, and misses to FN.

# %% [markdown] tags=["slide"]
# ## Each message goes to one of four boxes
#
# Notes: Read each message out, and have the class point to its box before you press plus.

# %% tags=["slide-output-only"]
says_free = twelve.features["free"] == 1
cu.inbox_explorer(twelve, says_free, start=1)

# %% [markdown] tags=["answer"]
# "When you get free, call me" is real, but it went to the spam folder. That is the false alarm. The
# voicemail and the £1000 prize never say "free", so they reached the inbox. Those are the misses.

# %% tags=["author"]
assert cu.confusion_counts(twelve.is_spam, says_free) == cu.Counts(tp=3, fp=1, fn=2, tn=6)
assert twelve[says_free & ~twelve.is_spam].texts.tolist() == ["When you get free, call me"]
voicemail, prize = twelve[~says_free & twelve.is_spam].texts
assert "voicemail" in voicemail and "£1000" in prize

# %% [markdown] tags=["slide"]
# ## Four things can happen
#
# The **positive class** is what you are looking for: here, spam.
#
# | | Not flagged | Flagged |
# |:--|:--|:--|
# | **Real** | true negative (TN) | false positive (FP) |
# | **Spam** | false negative (FN) | true positive (TP) |
#
# A false positive is a Type I error. A false negative is a Type II error.
#
# Notes: The second word is what the filter said, and the first is whether it was correct.

# %% [markdown]
# ## Four things can happen
#
# Those four boxes are the **confusion matrix**. Each row is what the messages really are. Each
# column is what the filter did with them.
#
# The letters in the boxes are used in every field, so they do not mention spam. The thing that you
# are looking for is the **positive class**. For us that is spam. Positive does not mean good: think
# of testing positive for a disease.
#
# | | Not flagged | Flagged |
# |:--|:--|:--|
# | Real | **true negative** (TN) | **false positive** (FP) |
# | Spam | **false negative** (FN) | **true positive** (TP) |
#
# Read each name from the end. The second word is what the filter said: positive or negative. The
# first word is whether that was correct. So a false alarm is a false positive, and a miss is a
# false negative.
#
# Statisticians number the two errors. A false positive is a Type I error, and a false negative is a
# Type II error.

# %% [markdown] tags=["slide"]
# ## Each box is two conditions
#
# ```python
# false_positive = ~twelve.is_spam & says_free
# np.sum(false_positive)
# ```
#
# Notes: One condition is about the truth, and the other is about the filter.

# %% [markdown]
# In NumPy, each box is two conditions joined by `&`. One is about the truth, and the other is about
# the filter. Here are the false positives: not spam, and flagged.

# %%
false_positive = ~twelve.is_spam & says_free
print(np.sum(false_positive))

# %% [markdown]
# **Exercise.** Count all four boxes. Here `y_true` and `y_pred` hold 1 for spam and 0 for real.
# They are not masks yet, so write conditions such as `(y_true == 1)`.


# %% exercise="count_outcomes"
def count_outcomes(y_true, y_pred):
    tp = ...
    fp = ...
    fn = ...
    tn = ...
    return tp, fp, fn, tn


cu.check("count_outcomes", count_outcomes)

# %% [markdown]
# ## Read the errors
#
# Now for our own filter, on the 1,089 validation messages. It makes 67 errors.

# %% [markdown] guess="kind_of_error"
# **Guess.** What kind will they be?

# %% [markdown] tags=["slide"]
# ## Open a box, and read it
#
# Notes: Open FN and then FP. Read a few of each aloud, and ask what fooled the filter.

# %% tags=["slide-output-only"]
ours = cu.train_filter(train)
cu.inbox_explorer(validation, ours.flags(validation))

# %% [markdown] tags=["answer"]
# There are 49 misses and 18 false alarms. The filter is 94% accurate, and it lets about half of the
# spam through! Accuracy hid that, because nine messages in ten are real, and nearly all of those
# are easy.

# %% tags=["author"]
counts = cu.confusion_counts(validation.is_spam, ours.flags(validation))
assert counts == cu.Counts(tp=51, fp=18, fn=49, tn=971) and round(counts.accuracy, 2) == 0.94
splits = [cu.load_messages().split(seed=seed) for seed in range(20)]
for part, rest in splits:
    other = cu.confusion_counts(rest.is_spam, cu.train_filter(part).flags(rest))
    assert other.fn > 1.5 * other.fp and abs(other.recall - 0.5) < 0.15

# %% [markdown]
# **Exercise.** A count tells you how often a filter fails. Reading tells you why. Click the FP box
# in the picture, and read the false alarms. What do most of them have in common?

# %% exercise="read_the_false_alarms"
answer = ...

cu.check("read_the_false_alarms", answer)

# %% tags=["author"]
alarms = validation[ours.flags(validation) & ~validation.is_spam]
assert np.sum(alarms.features["call"] | alarms.features["txt"]) == 15
assert alarms.features["free"].sum() == 3
assert np.sum(alarms.features["capitals"] > alarms.features["length"] / 2) == 4

# %% [markdown] tags=["slide"]
# ## One accuracy, two rules
#
# - One rule flags a message that says "free".
# - The other flags a message with 10 or more capital letters.
#
# Both are 92% accurate.
#
# Notes: Ask who has a friend that writes in capitals.

# %% [markdown]
# Read some of the misses too, in the FN box. In the next lesson, what you notice there can beat our
# filter.
#
# ## One accuracy, two rules
#
# Here are two home-made rules. One flags a message that says "free". The other flags a message with
# 10 or more capital letters. Both are 92% accurate on the validation messages.

# %% [markdown] guess="two_rules"
# **Guess.** How do their false alarms compare?

# %% [markdown] tags=["slide"]
# ## The same accuracy, and different mistakes
#
# Accuracy adds the two kinds of error together, as if they did the same harm.
#
# Notes: Cover all but the accuracy with your hand. Then show the FP and FN columns.

# %% tags=["slide-output-only"]
free = cu.confusion_counts(validation.is_spam, validation.features["free"] == 1)
capitals = cu.confusion_counts(validation.is_spam, validation.features["capitals"] >= 10)
cu.metric_table({"free": free, "capitals": capitals}, ["accuracy", "fp", "fn"])

# %% [markdown] tags=["answer"]
# The "free" rule makes 13 false alarms and 74 misses, which is 87 errors. The capitals rule makes
# 48 false alarms and 38 misses, which is 86. Accuracy sees only those totals. It adds the two kinds
# of error together, as if they did the same harm.

# %% tags=["author"]
assert [(c.fp, c.fn, round(c.accuracy, 2)) for c in (free, capitals)] == [
    (13, 74, 0.92),
    (48, 38, 0.92),
]
for _, rest in splits:
    free = cu.confusion_counts(rest.is_spam, rest.features["free"] == 1)
    capitals = cu.confusion_counts(rest.is_spam, rest.features["capitals"] >= 10)
    assert abs(free.accuracy - capitals.accuracy) < 0.025 and capitals.fp > 2.5 * free.fp

# %% [markdown]
# **Exercise.** A clinic's patients send it text messages. The staff do not mind deleting spam, but
# they never open the spam folder. Which rule suits them better?

# %% exercise="choose_a_rule"
answer = ...

cu.check("choose_a_rule", answer)

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# confusion_matrix(y_true, y_pred, labels=["real", "spam"])
# ```
#
# - The true labels come first.
# - In `labels`, name the negative class first.
#
# Notes: Some books put TP at the top left, so always read the labels before the numbers.

# %% [markdown]
# ## In scikit-learn
#
# `confusion_matrix` takes the true labels first, and then the predictions. `labels=` sets the order
# of the rows and columns. Write the classes as your data does, here `False` and `True`, with the
# negative one first. That gives the layout of our picture.

# %%
from sklearn.metrics import confusion_matrix

matrix = confusion_matrix(validation.is_spam, ours.flags(validation), labels=[False, True])
print(matrix)
print("misses:", matrix[1, 0])  # row 1 and column 0, counting from 0

# %% tags=["author"]
assert matrix.ravel().tolist() == [counts.tn, counts.fp, counts.fn, counts.tp]

# %% [markdown]
# ## Your turn: the loans
#
# Your loan model was about 95% accurate. The investor is looking for bad loans, so `"bad"` is the
# positive class and `"good"` is the negative one. From now on, `cu.make_filter()` gives you the
# untrained pipeline of lesson 01.

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return the predictions for the test loans, and their confusion matrix. Then take
# from the matrix the number of bad loans that the model caught.

# %% exercise="count_loans"
from sklearn.metrics import confusion_matrix


def count_loans(train, test):
    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])

    # 1. Predict the outcome of each test loan.
    predicted = ...

    # 2. Make the matrix, with the negative class first. Print it, and read it.
    matrix = ...

    # 3. Take the true positives from it.
    caught = ...
    return predicted, matrix, caught


cu.check("count_loans", count_loans)

# %% [markdown]
# **Exercise.** <site>The solution's matrix has TN 2,800, FP 3, FN 154 and TP 1. </site>What does
# that matrix say about the model?

# %% exercise="what_the_matrix_says"
answer = ...

cu.check("what_the_matrix_says", answer)

# %% [markdown] tags=["answer"]
# The test set has 155 bad loans, and the model catches 1. Its 95% accuracy was true, and it hid the
# only thing that the investor cares about.

# %% tags=["author"]
assert count_loans(train, test)[1].tolist() == [[2800, 3], [154, 1]]

# %% [markdown]
# ## Aside: more practice

# %% [markdown]
# **Exercise.** For a smoke alarm, fire is the positive class. You make toast, there is no fire, and
# the alarm rings. Which outcome is that?

# %% exercise="name_the_outcome"
answer = ...

cu.check("name_the_outcome", answer)

# %% [markdown] tags=["slide"]
# ## Our verdict: it misses half of the spam
#
# - Choose a positive class, and say which.
# - Accuracy hides which kind of error you have.
# - Read the errors, as well as counting them.
#
# Notes: Discuss: who would rather have the capitals rule? Listen for someone to whom a miss does
# more harm.

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Every prediction is a TP, an FP, an FN or a TN, and the confusion matrix counts them. The two
# kinds of error seldom do the same harm, and accuracy hides which kind you have. Count them, and
# then read them.
#
# Our verdict now: the filter is 94% accurate, but it misses about half of the spam, and it hid 18
# real messages.

# %% [markdown]
# Is 18 a lot? That depends on what you divide it by.
