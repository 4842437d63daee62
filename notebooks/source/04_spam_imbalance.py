# %% [markdown]
# # 04. When spam is rare
#
# An office wants a spam filter for its phones. There, only 2 messages in 100 are spam. A rival
# offers a filter that is 98% accurate. Ours was 94% accurate. Have we lost?

# %% tags=["illustration"]
import illustrations

illustrations.hundred(26, 73)

# %%
import numpy as np

import course_utils as cu

train, validation = cu.load_messages().split()

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown]
# ## The rival
#
# The share of messages that are spam is called the **prevalence**. In our validation set it is 9%,
# and at the office it is 2%. When one class is much rarer than the other, people call the data
# imbalanced.
#
# Let's try the rival's filter on 100 of the office's messages.

# %% [markdown] guess="fewest_caught"
# **Guess.** It gets 98 of the 100 right. There are 2 spam messages. In the worst case, how many did
# it catch?

# %% [markdown] tags=["slide"]
# ## The rival never flags anything
#
# At the office, 2 messages in 100 are spam. That share is the **prevalence**.
#
# A rule that needs no skill is a **baseline**.
#
# Notes: Precision is 0 out of 0, which is undefined, and not zero.

# %% tags=["slide-output-only"]
is_spam = np.array([True] * 2 + [False] * 98)
flagged = np.array([False] * 100)

rival = cu.confusion_counts(is_spam, flagged)
cu.metric_table({"rival": rival}, ["accuracy", "recall", "precision"])

# %% [markdown] tags=["answer"]
# The rival never flags anything. That makes it right about all 98 real messages, and wrong about
# just the 2 spam. It is 98% accurate, and it does nothing.
#
# Its recall of 0 shows the truth. Its precision is 0 right flags out of 0 flags. That is not zero,
# but undefined: there is nothing to take a share of.
#
# A rule like this, which needs no skill, is a **baseline**. A result means little until you know
# what the baseline gets.

# %% tags=["author"]
assert (rival.accuracy, rival.recall) == (0.98, 0) and np.isnan(rival.precision)
assert round(validation.is_spam.mean(), 2) == 0.09

# %% [markdown]
# **Exercise.** Of 50,000 card payments, 150 are fraud. A detector is 99.5% accurate on them. What
# do you know about it?

# %% exercise="judge_a_detector"
answer = ...

cu.check("judge_a_detector", answer)

# %% [markdown] tags=["slide"]
# ## One rate for each class
#
# - Recall is the share of the spam that is flagged.
# - The **false positive rate** is the share of the real messages that are flagged.
#
# Notes: Ask whether adding more real messages would change the recall. It would not.

# %% [markdown]
# ## One rate for each class
#
# How would our own filter do at the office? To find out, we need numbers that do not depend on how
# common spam is.
#
# Recall is one of them. It looks only at the spam, so adding real messages cannot change it. Its
# partner looks only at the real messages, and asks what share of them are flagged. That is the
# **false positive rate**.

# %% tags=["slide-output-only"]
flagged = cu.train_filter(train).flags(validation)
is_spam = validation.is_spam

print(f"recall:              {np.sum(flagged & is_spam)} / {np.sum(is_spam)}")
print(f"false positive rate: {np.sum(flagged & ~is_spam)} / {np.sum(~is_spam)}")

# %% [markdown] tags=["slide"]
# ## The same filter at the office
#
# Take 10,000 messages: 200 spam and 9,800 real.
#
# Our filter flags 51% of the spam, and 1.8% of the real messages.
#
# Notes: Say the assumption aloud: only the mix differs. Do not work the numbers out until the class
# has voted.

# %% [markdown]
# So our filter flags 51% of the spam, and 1.8% of the real messages.
#
# ## The same filter at the office
#
# Imagine 10,000 of the office's messages. At 2%, there are 200 spam and 9,800 real ones. We assume
# that their spam is like our spam, and that their real messages are like ours. Then our two rates
# still hold.

# %% [markdown] guess="office_precision"
# **Guess.** On the validation set, the filter's precision was 0.74. What will it be at the office?

# %% [markdown] tags=["slide"]
# ## The spam folder fills with real messages
#
# Notes: Work both lines on the board, in whole numbers.

# %% tags=["slide-output-only"]
catches = round(200 * 0.51)
false_alarms = round(9800 * 0.018)

print(f"the spam folder holds {catches} spam and {false_alarms} real messages")
print(f"precision: {catches / (catches + false_alarms):.2f}")

# %% [markdown] tags=["answer"]
# The filter flags 51% of 200 spam messages, which is 102. It flags only 1.8% of the real messages.
# But there are 9,800 of those, and 1.8% of 9,800 is 176.
#
# So the spam folder holds 102 + 176 = 278 messages, and only 102 of them are spam. Precision has
# fallen from 0.74 to 0.37. The filter has not changed at all. There is less spam to catch, but the
# number of false alarms is about the same.

# %% tags=["author"]
counts = cu.confusion_counts(is_spam, flagged)
assert (counts.recall, round(counts.false_positive_rate, 3), round(counts.precision, 2)) == (
    0.51,
    0.018,
    0.74,
)
assert (catches, false_alarms) == (102, 176)
assert abs(counts.at_prevalence(0.02).fp / counts.fp - 1) < 0.1
others = []
for seed in range(40):
    part, rest = cu.load_messages().split(seed=seed)
    others.append(cu.confusion_counts(rest.is_spam, cu.train_filter(part).flags(rest)))
there = [other.at_prevalence(0.02) for other in others]
assert all(a.precision > b.precision + 0.25 for a, b in zip(others, there, strict=True))
assert np.mean([each.precision < 0.5 and each.accuracy < 0.98 for each in there]) > 0.8
assert max(each.accuracy for each in there) < 0.984

# %% [markdown] tags=["slide"]
# ## When is half of the spam folder real?
#
# Notes: Follow the tree from the top. Then move the slider, and have the class watch which
# percentages stand still.

# %% [markdown]
# The tree shows the same calculation, from the top down. The dots above the line are the spam
# folder. Move the slider. Which percentages in the tree stay the same? At what prevalence is about
# half of the spam folder real?

# %% tags=["slide-output-only"]
office = cu.Counts(tp=catches, fn=200 - catches, fp=false_alarms, tn=9800 - false_alarms)
cu.prevalence_explorer(office, class_names=["real", "spam"])

# %% [markdown] tags=["answer"]
# The four lower percentages never move, because each is measured within one class. Precision mixes
# the two classes, so it follows the prevalence. It passes a half between 3% and 4% spam.
#
# Now look at the accuracy at 2%. Ours is 97.3%, and the rival's is 98%. By accuracy, we have lost
# to a filter that does nothing. Accuracy cannot show that ours catches 102 spam messages, and the
# rival none. Whether that is worth 176 hidden messages is for the office to decide.

# %% tags=["author"]
assert round(office.accuracy, 3) == 0.973 and round(office.precision, 2) == 0.37
assert office.at_prevalence(0.03).precision < 0.5 < office.at_prevalence(0.04).precision

# %% [markdown]
# **Exercise.** A seller reports precision 0.95 and recall 0.95, on a test set that was half spam.
# Your messages are 1% spam, and otherwise like theirs. What do you plan for?

# %% exercise="judge_a_claim"
answer = ...

cu.check("judge_a_claim", answer)

# %% [markdown] tags=["slide"]
# ## The same calculation in medicine
#
# | Doctors say | It is the share of | We say |
# |:--|:--|:--|
# | sensitivity | the ill who test positive | recall |
# | **specificity** | the healthy who test negative | 1 minus the false positive rate |
#
# Notes: A patient knows only their result, so their question is about precision.

# %% [markdown]
# ## A medical test
#
# The same calculation matters far beyond spam. A medical test is described by two rates. Its
# sensitivity is its recall: the share of ill people that it flags. Its **specificity** is the share
# of healthy people that it leaves alone. So a specificity of 90% means a false positive rate of
# 10%.
#
# Neither rate answers a patient's question: "My test is positive, so am I ill?" That is a question
# about precision.

# %% [markdown]
# **Exercise.** One person in 100 has a disease. A test for it has a sensitivity of 80% and a
# specificity of 90%. Of the people who test positive, what share are ill? Draw the tree for 10,000
# people. Give a share from 0 to 1, or type the calculation itself.

# %% exercise="after_a_positive_test"
answer = ...

cu.check("after_a_positive_test", answer)

# %% [markdown] tags=["slide"]
# ## A baseline in scikit-learn
#
# ```python
# dummy = DummyClassifier(strategy="most_frequent")
# dummy.fit(train.rows, train.is_spam)
# dummy.score(validation.rows, validation.is_spam)
# ```
#
# Notes: Before the task, take guesses at what the dummy will get on the loans.

# %% [markdown]
# ## In scikit-learn
#
# `DummyClassifier` makes baselines. With `"most_frequent"`, it always predicts the more common
# class. You fit it like any other model, although it ignores the features. A model's `.score`
# predicts, and gives the accuracy, in one step.

# %%
from sklearn.dummy import DummyClassifier

dummy = DummyClassifier(strategy="most_frequent").fit(train.rows, train.is_spam)
print(f"accuracy: {dummy.score(validation.rows, validation.is_spam):.1%}")

# %% [markdown]
# So even on our own messages, doing nothing is 91% accurate. Our 94% was never as good as it
# sounded.

# %% tags=["author"]
assert round(dummy.score(validation.rows, validation.is_spam), 2) == 0.91

# %% [markdown]
# ## Your turn: the loans
#
# The investor still likes the sound of "95% accurate". What is that worth?

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return your model's predictions for the test loans, and their accuracy. Then return
# the accuracy, on the same loans, of a baseline that always predicts the more common class of
# `train`.

# %% exercise="baseline_loans"
from sklearn.dummy import DummyClassifier


def baseline_loans(train, test):
    features = train.columns.drop("outcome")

    # Fit cu.make_filter() to train, and measure it on test.
    model = ...
    predicted = ...
    accuracy = ...

    # Do the same with a dummy.
    baseline = ...
    return predicted, accuracy, baseline


cu.check("baseline_loans", baseline_loans)

# %% [markdown]
# **Exercise.** <site>The solution's model is 94.7% accurate, and its dummy 94.8%. </site>What do
# the two accuracies tell the investor?

# %% exercise="what_the_baseline_says"
answer = ...

cu.check("what_the_baseline_says", answer)

# %% [markdown] tags=["answer"]
# Only 5% of the loans are bad, so calling every loan good is right 95% of the time. The model does
# no better. Do not delete it yet, though: lesson 05 looks inside it.

# %% tags=["author"]
_, loan_accuracy, dummy_accuracy = baseline_loans(train, test)
assert (round(loan_accuracy, 3), round(dummy_accuracy, 3)) == (0.947, 0.948)
assert round(np.mean(train["outcome"] == "bad"), 2) == 0.05

# %% [markdown] tags=["slide"]
# ## Our verdict: at the office, most of its flags are wrong
#
# - Set every result beside a baseline.
# - Recall and the false positive rate carry over to a new mix, if each class stays as it was.
# - Precision and accuracy do not.
#
# Notes: Discuss: we assumed that the office's messages are like ours. How could that be false, and
# how would you find out?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# When one class is rare, doing nothing is very accurate. So set every result beside a baseline.
# Recall and the false positive rate carry over to a new prevalence, as long as each class stays as
# it was. Precision and accuracy do not.
#
# Our verdict now: the filter has skill, but where 2% is spam, most of what it flags is real.

# %% [markdown]
# Could we tell it to flag only when it is sure?
