# %% [markdown]
# # 11. Find the flaw
#
# Five reports have arrived on your desk. In each, the code runs, the arithmetic is right and the
# result looks excellent. Most of them are wrong, but not all. Which would you approve?

# %% tags=["illustration"]
import openings

openings.claims(
    "It finds nearly nine cancers in ten.",
    "With the best 20 measurements, I got over 80%.",
    "It is between 91% and 95% accurate.",
    "At most 7% of the messages from strangers will be lost.",
    "The best of my filters gets 0.98.",
)

# %% [markdown]
# It takes about an hour. All the authors use the default threshold, and that is not the flaw to
# look for.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Report 1: the screening test
#
# > In screening, recall comes first. My model finds nearly nine cancers in ten.
#
# ```python
# print("the classes, from 0 up:", tumours.target_names)
# cu.recall(tumour_true, tumour_pred)
# ```
#
# Notes: Give each group one report, with its full code in the notebook. Take all five diagnoses
# before you show any answer.

# %% [markdown]
# ## Report 1: the screening test
#
# This report uses measurements of 569 breast tumours, gathered in Wisconsin by William Wolberg,
# Nick Street and Olvi Mangasarian. A tumour is malignant (cancer) or benign (harmless). Screening
# is a quick first test for a disease.
#
# *"In screening, recall comes first. From just one measurement, my model reaches a recall of 0.89.
# It finds nearly nine cancers in ten."*

# %% tags=["slide-output-only"]
from sklearn.datasets import load_breast_cancer

tumours = load_breast_cancer()
print("the classes, from 0 up:", tumours.target_names)

one_column = tumours.data[:, [1]]
X_a, X_b, y_a, tumour_true = cu.train_test_split(
    one_column, tumours.target, stratify=tumours.target, random_state=0
)
tumour_pred = cu.make_filter("logistic").fit(X_a, y_a).predict(X_b)
print(f"recall: {cu.recall(tumour_true, tumour_pred):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong? (In all the reports, `X_a` is for training and `X_b`
# for testing.)

# %% exercise="diagnose_tumours"
answer = ...

cu.check("diagnose_tumours", answer)

# %% [markdown] tags=["slide"]
# ## Report 2: the twenty best features
#
# > I have 100 cases, half of each class, and 5,000 measurements of each. I kept the best 20, and
# > tested on 30 cases, in 20 different splits.
#
# ```python
# best_20 = SelectKBest(k=20).fit_transform(measurements, labels)
# cross_val_score(model, best_20, labels, cv=splits)
# ```
#
# Notes: If nobody sees it, ask the class to list the steps in order.

# %% [markdown]
# ## Report 2: the twenty best features
#
# With thousands of features, people often keep only those that differ most between the classes.
# This is called **feature selection**. scikit-learn's `SelectKBest` does it: `.fit_transform`
# compares each column with the labels, and gives back the best columns.
#
# *"I have 100 cases, half of each class, and 5,000 measurements of each. I kept the best 20, and
# got over 80% on a test set of 30 cases. That is the mean of 20 different splits."*

# %% tags=["slide-output-only"]
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score

labels = np.array([0, 1] * 50)
measurements = np.random.RandomState(0).randn(100, 5000)  # 100 rows of 5,000 numbers
best_20 = SelectKBest(k=20).fit_transform(measurements, labels)

splits = StratifiedShuffleSplit(20, test_size=30, random_state=0)  # 20 random splits
claimed = cross_val_score(cu.make_filter("logistic"), best_20, labels, cv=splits)
print(f"mean accuracy: {np.mean(claimed):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?

# %% exercise="diagnose_selection"
answer = ...

cu.check("diagnose_selection", answer)

# %% [markdown] tags=["slide"]
# ## Report 3: four models
#
# > I removed the repeated emails, and split the rest. I cross-validated four filters on the
# > training set, and kept the best. Here is its test result, for mail like this collection.
#
# Notes: Do not hint that this one is sound. Learners who expect a flaw will invent one.

# %% [markdown]
# ## Report 3: four models
#
# Trying several models and keeping the best is called **model selection**.
#
# *"I tried four spam filters and kept the best. On mail like this collection, it is between 91% and
# 95% accurate, where never flagging gets 60%."*

# %% tags=["slide-output-only"]
import pandas as pd
from sklearn.model_selection import StratifiedKFold

spam = cu.load_spam()
X, y = spam.X, spam.y
rows = pd.DataFrame(X).drop_duplicates().index  # the row numbers, with repeated emails left out
X_a, X_b, y_a, y_b = cu.train_test_split(X[rows], y[rows], stratify=y[rows], random_state=0)

folds = StratifiedKFold(5, shuffle=True, random_state=0)
names = ["logistic", "1-nn", "15-nn", "bayes"]
means = [cross_val_score(cu.make_filter(name), X_a, y_a, cv=folds).mean() for name in names]
best = names[np.argmax(means)]  # argmax gives the position of the highest value

right = cu.make_filter(best).fit(X_a, y_a).predict(X_b) == y_b
print(best, cu.share_interval(np.sum(right), len(right)))
print(f"never flagging: {np.mean(y_b == 0):.3f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?

# %% exercise="diagnose_four_models"
answer = ...

cu.check("diagnose_four_models", answer)

# %% tags=["author"]
sound = cu.share_interval(np.sum(right), len(right))
assert sound.low >= 0.91 and sound.high <= 0.95 and round(np.mean(y_b == 0), 1) == 0.6
assert not {tuple(row) for row in X_a} & {tuple(row) for row in X_b}

# %% [markdown] tags=["slide"]
# ## Report 4: the promise
#
# Much of our real email mentions "george", "hp", "hpl" or "650".
#
# > Our filter flags 3% to 7% of real email. So at most 7% of messages from strangers will be lost.
#
# Notes: If nobody sees it, ask who wrote the test emails.

# %% [markdown]
# ## Report 4: the promise
#
# Spambase's real email was given by people at Hewlett-Packard, among them George Forman. Much of it
# mentions "george", "hp", "hpl" (HP Labs) or the local telephone code, "650".
#
# *"Allowing for luck, our filter flags 3% to 7% of real email. So the sales team can rely on it: at
# most 7% of the messages from strangers will be lost."*

# %% tags=["slide-output-only"]
run = cu.run_filter("logistic")
counts = cu.confusion_counts(run.y_true, run.y_pred)
print("false positive rate:", cu.share_interval(counts.fp, counts.fp + counts.tn))

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?

# %% exercise="diagnose_promise"
answer = ...

cu.check("diagnose_promise", answer)

# %% [markdown] tags=["slide"]
# ## Report 5: the contest
#
# > I trained 100 filters, each on a random 30 of the 57 features, and tested them on 50 emails. The
# > best gets 0.98, where our usual filter gets 0.92.
#
# Notes: If nobody sees it, ask what else those 50 emails were used for.

# %% [markdown]
# ## Report 5: the contest
#
# *"I trained 100 filters, each on a random 30 of the 57 features, and tested them on 50 emails. The
# best gets 0.98, where our usual filter gets 0.92. And it needs only half the features."*

# %% tags=["slide-output-only"]
X_a, X_b, y_a, y_b = cu.train_test_split(X, y, stratify=y, random_state=0)

random = np.random.RandomState(0)
entries = []  # for each filter, a mask of the test emails that it gets right
for _ in range(100):
    columns = random.choice(57, size=30, replace=False)
    model = cu.make_filter("logistic").fit(X_a[:, columns], y_a)
    entries.append(model.predict(X_b[:, columns]) == y_b)

fifty = np.arange(50, 100)  # the row numbers of the author's test emails
on_fifty = [np.mean(right[fifty]) for right in entries]
usual = run.y_pred == y_b
print(f"the best filter: {max(on_fifty):.2f}, our usual filter: {np.mean(usual[fifty]):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?

# %% exercise="diagnose_contest"
answer = ...

cu.check("diagnose_contest", answer)

# %% [markdown] tags=["slide"]
# ## Report 1 measured the wrong class
#
# Notes: This data codes benign as 1. The model finds 23 of the 64 cancers.

# %% [markdown]
# ---
#
# **Diagnose all five before you read on.** We now go back to each report.
#
# ---
#
# ## Back to the screening test
#
# This data codes benign as 1, and the software took 1 as positive with no warning. So 0.89 was the
# share of *harmless* tumours that were found. With `positive=0`, we count the cancers.

# %% tags=["slide-output-only"]
cancers = cu.confusion_counts(tumour_true, tumour_pred, positive=0)
cu.plot_matrix(
    cancers, class_names=["benign", "malignant"], title="The model misses most of the cancers"
)

# %% [markdown]
# It finds 23 of the 64 cancers: a recall of 0.36. Before you quote any metric, look at the matrix
# with the names of the classes on it.

# %% tags=["author"]
assert tumours.target_names[1] == "benign"
assert len(tumours.target) == 569 and round(cu.recall(tumour_true, tumour_pred), 2) == 0.89
assert (cancers.tp, cancers.tp + cancers.fn, round(cancers.recall, 2)) == (23, 64, 0.36)

# %% [markdown] tags=["slide"]
# ## Report 2 leaked
#
# The test labels helped to pick the columns.
#
# Any step that learns from the data is part of training:
#
# ```python
# make_pipeline(SelectKBest(k=20), model)
# ```
#
# Notes: Name it: leakage is information that the model would not have in use.

# %% [markdown]
# ## Back to the twenty best features
#
# The author picked the columns that matched *all* the labels, those of the test set included. When
# a model is given information that it would not have in use, that is called **leakage**.
#
# Any step that learns from the data is part of training. Put it into the pipeline, and it is fitted
# on the training rows alone.

# %% [markdown] guess="honest_selection"
# **Guess.** The author got over 0.8. What will the accuracy be now?

# %% [markdown] tags=["slide"]
# ## There was nothing to learn
#
# The measurements were random numbers.
#
# Check your own work: shuffle the labels, and run everything again.
#
# Notes: With shuffled labels, a result well above the baseline means a leak. That check cannot find
# every leak.

# %% tags=["slide-output-only"]
from sklearn.pipeline import make_pipeline

pipeline = make_pipeline(SelectKBest(k=20), cu.make_filter("logistic"))
honest = cross_val_score(pipeline, measurements, labels, cv=splits)
print(f"mean accuracy: {np.mean(honest):.2f}")

# %% [markdown] tags=["answer"]
# We played a trick on this author: the measurements are random numbers, so there is nothing to
# learn. But among 5,000 random columns, some match the labels by chance. The author kept the 20
# luckiest, judged on all 100 rows. So they were lucky on the test rows too. Chosen on the 70
# training rows alone, they have no luck on the other 30.

# %% [markdown]
# Some people copy the rows of a rare class, to have more of them. That can leak too. If a row is in
# the test set and its copy in the training set, the model has seen the answer. So copy rows only
# after the split.
#
# Here is a check for your own work. Shuffle your labels, so that they mean nothing, and run
# everything again. If you still beat the baseline by more than luck allows, something leaks. This
# check cannot find every leak.

# %% tags=["author"]
assert np.mean(claimed) > 0.8 and abs(np.mean(honest) - 0.5) < 0.05
shuffled = np.random.RandomState(0).permutation(labels)
picked = SelectKBest(k=20).fit_transform(measurements, shuffled)
assert cross_val_score(cu.make_filter("logistic"), picked, shuffled, cv=splits).mean() > 0.75

# %% [markdown] tags=["slide"]
# ## Report 3 was sound
#
# - No test email had a copy in the training set.
# - The training emails chose the winner.
# - The test set was used once.
# - The claim has an interval and a baseline, and says which mail it holds for.
#
# Notes: Ask who rejected it, and why. To approve sound work is half of the skill. Next comes the
# repair of report 4.

# %% [markdown]
# ## Back to the four models
#
# Nothing was wrong with this one. Repeated emails were removed first, so no test email had a copy
# in the training set. The winner was chosen by cross-validation on the training emails. The test
# set was used once, and the claim has an interval and a baseline. It also says which mail it holds
# for.
#
# ## Back to the promise
#
# The rate was measured on all the real email, and the promise was about one kind of it.

# %% [markdown]
# **Repair.** Return the false positive rate among the rows where the mask `in_group` is `True`. The
# labels are 0s and 1s, and the group has some real email in it.


# %% exercise="group_fpr"
def group_fpr(y_true, y_pred, in_group):
    return ...


cu.check("group_fpr", group_fpr)

# %% [markdown] tags=["slide"]
# ## Report 4 hid a group in the average
#
# Measure each group that matters.
#
# Notes: We still do not know the rate for strangers. Only mail from strangers can tell us.

# %% [markdown]
# The data does not say who sent each email. We can only divide the mail by whether it has any of
# the four HP words, which a stranger would seldom use.

# %% tags=["slide-output-only"]
hp_words = np.zeros(len(run.y_true), dtype=bool)
for word in ["george", "hp", "hpl", "650"]:
    hp_words = hp_words | (run.X[:, spam.feature_names.index(f"word_{word}")] > 0)

for name, group in [("with HP words", hp_words), ("without them ", ~hp_words)]:
    counts = cu.confusion_counts(run.y_true[group], run.y_pred[group])
    print("false positive rate", name, cu.share_interval(counts.fp, counts.fp + counts.tn))

# %% [markdown]
# Real email without those words is flagged about one time in twelve, and its interval reaches far
# above the promised 7%.
#
# Could we just hide the four words from the filter? Over many splits, the lower rate then rises
# from about 2% to 3.5%. The higher rate falls only from about 8% to 7.5%. So the two are closer,
# but mostly because one group is worse off.
#
# So the promise has no support. We still do not know the rate for strangers, and only mail from
# strangers can tell us. An average can hide a group that is served badly, so measure each group
# that matters. When the cases are people, this is where fairness begins.

# %% tags=["author"]
X_train, X_test, y_train, y_test = cu.train_test_split(X, y, stratify=y, random_state=0)
groups = [cu.confusion_counts(run.y_true[g], run.y_pred[g]) for g in (hp_words, ~hp_words)]
inside, outside = (cu.share_interval(c.fp, c.fp + c.tn) for c in groups)
overall = cu.share_interval(sum(c.fp for c in groups), np.sum(y_test == 0))
assert overall.low > 0.03 and overall.high < 0.07 < outside.value and outside.high > 0.1
assert round(1 / outside.value) == 12 and inside.high < outside.low
assert np.mean(hp_words[y_test == 0]) > 0.5
is_hp = np.array([name[5:] in ["george", "hp", "hpl", "650"] for name in spam.feature_names])
rates = []
for seed in range(20):
    X_c, X_d, y_c, y_d = cu.train_test_split(X, y, stratify=y, random_state=seed)
    seeing = cu.make_filter().fit(X_c, y_c).predict(X_d)
    blind = cu.make_filter().fit(X_c[:, ~is_hp], y_c).predict(X_d[:, ~is_hp])
    has = X_d[:, is_hp].any(axis=1)
    rates.append([group_fpr(y_d, said, group) for said in (seeing, blind) for group in (has, ~has)])
assert all(without > 2 * with_them for with_them, without, *_ in rates)
with_them, without, blind_with, blind_without = np.mean(rates, axis=0)
assert np.allclose(np.mean(rates, axis=0), [0.02, 0.08, 0.035, 0.075], atol=0.005)
assert blind_with - with_them > 1.5 * (without - blind_without) > 0 and without > 0.07

# %% [markdown] tags=["slide"]
# ## Report 5 judged on the emails that chose
#
# Our usual filter gets 0.93 on the other emails. The lead has gone.
#
# Notes: The more things you try, and the fewer cases you try them on, the more the best result
# overstates the truth.

# %% [markdown]
# ## Back to the contest
#
# The same 50 emails picked the winner and gave its result. But 1,331 other test emails did not help
# to choose it.

# %% tags=["slide-output-only"]
winner = entries[np.argmax(on_fifty)]
print(f"the winner, on the other emails: {np.mean(np.delete(winner, fifty)):.2f}")
print(f"our usual filter, on the same:   {np.mean(np.delete(usual, fifty)):.2f}")

# %% [markdown]
# The lead has gone. The winner was not the best filter, but the one that those 50 emails happened
# to suit.
#
# The more things you try, and the fewer cases you try them on, the more the best result overstates
# the truth. Choose on one set of emails, and report on another.

# %% tags=["author"]
assert (max(on_fifty), np.mean(usual[fifty]), len(winner) - 50) == (0.98, 0.92, 1331)
assert round(np.delete(usual, fifty).mean(), 2) == 0.93 > np.delete(winner, fifty).mean()
leads = []
for block in np.arange(1350).reshape(-1, 50):
    lucky = max(entries, key=lambda right, block=block: right[block].sum())
    assert np.delete(lucky, block).mean() < np.delete(usual, block).mean()
    leads.append(lucky[block].mean() - usual[block].mean())
assert np.mean(leads) > 0.01

# %% [markdown] tags=["slide"]
# ## A leak that no split can stop
#
# A new feature: did the user delete the email without reading it?
#
# It would predict spam very well, on the test set too. But the filter must decide when the email
# arrives.
#
# That is **target leakage**.
#
# Notes: Ask for an example from a hospital or a bank. The only defence is to ask when each feature
# becomes known.

# %% [markdown]
# ## A leak that no split can stop
#
# Imagine one more feature for each email: whether the user deleted it without reading it. It would
# predict spam very well, on the training set and the test set alike. But the filter must decide
# when the email arrives, before the user has done anything.
#
# A feature that is not known when the prediction is made causes **target leakage**. A pipeline does
# not prevent it, and shuffling the labels does not find it. The only defence is to ask, for each
# feature, when it becomes known.

# %% tags=["author"]
deleted = np.where(np.random.RandomState(0).rand(len(y)) < 0.98, y, 1 - y)
leaky = np.column_stack([X, deleted])
assert cross_val_score(cu.make_filter(), leaky, y, cv=folds).mean() > 0.98
assert (
    cross_val_score(
        cu.make_filter(), leaky, np.random.RandomState(0).permutation(y), cv=folds
    ).mean()
    < 0.61
)

# %% [markdown]
# ## In scikit-learn
#
# Put each step that learns inside `make_pipeline`, and name the positive class with `pos_label=`.
# But no tool knows which groups matter, or when a feature becomes known.

# %% [markdown]
# ## Aside: copies on both sides
#
# When a class is rare, people often repeat its cases, hoping that the model will take more notice
# of them. This is called **oversampling**. We keep only 57 spam emails, and use each one 49 times
# to make the classes equal. Then we split, and test 1-NN.


# %%
def rare_sample(seed):
    """All the real email, and 57 of the spam: a 2% mix."""
    some_spam = np.random.RandomState(seed).choice(np.flatnonzero(y == 1), 57, replace=False)
    rows = np.concatenate([some_spam, np.flatnonzero(y == 0)])  # their row numbers
    return X[rows], y[rows]


def oversample(X, y):
    times = np.where(y == 1, 49, 1)
    return np.repeat(X, times, axis=0), np.repeat(y, times)


X_rare, y_rare = rare_sample(0)
X_big, y_big = oversample(X_rare, y_rare)
X_a, X_b, y_a, y_b = cu.train_test_split(X_big, y_big, stratify=y_big, random_state=0)
print(f"recall: {cu.recall(y_b, cu.make_filter('1-nn').fit(X_a, y_a).predict(X_b)):.2f}")

# %% tags=["author"]
assert cu.recall(y_b, cu.make_filter("1-nn").fit(X_a, y_a).predict(X_b)) == 1
assert np.sum(y_big == 0) == 2788 and np.sum(y_big == 1) == 2793
assert {tuple(row) for row in X_b[y_b == 1]} <= {tuple(row) for row in X_a}

# %% [markdown] guess="copied_spam"
# **Guess.** The recall is perfect, but each test spam has copies in the training set. Now we split
# first, and copy only the training spam. We try two models, with and without the copies. What will
# 1-NN's recall become?

# %%
recalls = {"1-nn": [], "1-nn, oversampled": [], "logistic": [], "logistic, oversampled": []}
for seed in range(10):
    X_rare, y_rare = rare_sample(seed)
    X_a, X_b, y_a, y_b = cu.train_test_split(X_rare, y_rare, stratify=y_rare, random_state=seed)
    X_big, y_big = oversample(X_a, y_a)
    for name in ["1-nn", "logistic"]:
        plain = cu.make_filter(name).fit(X_a, y_a)
        oversampled = cu.make_filter(name).fit(X_big, y_big)
        recalls[name].append(cu.recall(y_b, plain.predict(X_b)))
        recalls[f"{name}, oversampled"].append(cu.recall(y_b, oversampled.predict(X_b)))

cu.plot_dots(
    recalls, title="Split first: 1-NN misses most of the spam", xlabel="recall, in 10 samples"
)

# %% [markdown] tags=["answer"]
# About 0.3. The copies were leakage: 1-NN only had to look them up.
#
# Oversampling does not help 1-NN, since the closest email is no closer for being there 49 times.
# (Its dots move a little only because the copies change the scaler.) It does raise the recall of
# logistic regression, from about 0.3 to about 0.7. But it works like the class weights of
# lesson 08. It pushes the scores up, so it brings more false alarms and spoils the probabilities.
# Try a lower threshold first. If you do oversample, do it after the split, and only to the training
# set.

# %% tags=["author"]
assert len(y_rare) == 2845
assert [round(np.mean(each), 1) for each in recalls.values()] == [0.3, 0.3, 0.3, 0.7]
assert np.sum(oversampled.predict(X_b) > y_b) > 3 * np.sum(plain.predict(X_b) > y_b)
assert oversampled.predict_proba(X_b)[:, 1].mean() > 3 * y_b.mean()

# %% [markdown] tags=["slide"]
# ## Five questions for any result
#
# 1. Which class is positive?
# 2. Were the test cases really new to the model?
# 3. Did they help to choose anything?
# 4. Who is hidden in the average?
# 5. Will every feature be known when the prediction is made?
#
# Notes: Discuss: which of these flaws could you catch from the report alone, and what would you ask
# for to catch the rest?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Ask five questions of any result.
#
# 1. Which class is positive?
# 2. Were the test cases really new to the model?
# 3. Did they help to choose anything, such as the features or the winner?
# 4. Who is hidden in the average?
# 5. Will every feature be known when the prediction is made?
#
# Our last verdict on the filter: good where spam is common and the mail is like this workplace's.
# On mail from strangers, it has not been tested.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# Next, you put it all to use: [12. Your own model](12_your_own_model.ipynb).
