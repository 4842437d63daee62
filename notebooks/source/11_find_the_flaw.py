# %% [markdown]
# # 11. Find the flaw
#
# Seven reports have arrived on your desk. In each, the code runs, the arithmetic is right and the
# result looks excellent. Most of them are wrong, but not all. Which would you approve?
#
# First you read each report and give your diagnosis. Then, in the second half, you see the honest
# numbers and write some repairs. It takes about an hour, with a break in the middle. All the
# authors use the default threshold, and that is not the flaw to look for.

# %%
import numpy as np

import course_utils as cu

# %% [markdown]
# **Warm-up.** Two quick questions on earlier lessons.

# %%
cu.quiz("before_find_the_flaw")

# %% [markdown]
# ## Report 1: three servers
#
# *"Our three mail servers each keep a log of every email. I merged the logs to get more data, and
# 1-NN is now 99% accurate."*

# %%
spam = cu.load_spam()
X, y = spam.X, spam.y

X_logs, y_logs = np.concatenate([X, X, X]), np.concatenate([y, y, y])  # one log after another
X_a, X_b, y_a, y_b = cu.train_test_split(X_logs, y_logs, stratify=y_logs, random_state=0)
print(f"accuracy: {cu.accuracy(y_b, cu.make_filter('1-nn').fit(X_a, y_a).predict(X_b)):.0%}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong? (In all the reports, `X_a` is for training and `X_b`
# for testing.)
#
# - `"a"`: accuracy misleads, because spam is rare here
# - `"b"`: the test emails are not new to the model
# - `"c"`: the test set is too small to judge a model by
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_merged_logs"
answer = ...

cu.check("diagnose_merged_logs", answer)

# %% tags=["author"]
assert f"{cu.make_filter('1-nn').fit(X_a, y_a).score(X_b, y_b):.0%}" == "99%"

# %% [markdown]
# ## Report 2: the screening test
#
# This report uses measurements of 569 breast tumours, gathered in Wisconsin by William Wolberg,
# Nick Street and Olvi Mangasarian. A tumour is malignant (cancer) or benign (harmless).
#
# *"In screening, recall comes first. From one cheap measurement, the texture, my model reaches a
# recall of 0.89. It finds nearly nine cancers in ten."*

# %%
from sklearn.datasets import load_breast_cancer

tumours = load_breast_cancer()
print("the classes, from 0 up:", tumours.target_names)

texture = tumours.data[:, [1]]  # a table with that one column
X_a, X_b, y_a, diagnosis = cu.train_test_split(
    texture, tumours.target, stratify=tumours.target, random_state=0
)
screened = cu.make_filter("logistic").fit(X_a, y_a).predict(X_b)
print(f"recall: {cu.recall(diagnosis, screened):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?
#
# - `"a"`: the test set was also used in the training
# - `"b"`: this is the recall of the wrong class
# - `"c"`: screening should put precision first
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_tumours"
answer = ...

cu.check("diagnose_tumours", answer)

# %% [markdown]
# ## Report 3: rare spam
#
# When a class is rare, people often repeat its cases, hoping that the model will take more notice
# of them. This is called **oversampling**.
#
# *"We had only 57 spam emails among 2,845, so I used each one 49 times to make the classes equal.
# Recall is now perfect, in 10 different samples."*


# %%
def rare_sample(seed):
    """All the real email, and 57 of the spam: a 2% mix."""
    some_spam = np.random.RandomState(seed).choice(np.flatnonzero(y == 1), 57, replace=False)
    rows = np.concatenate([some_spam, np.flatnonzero(y == 0)])  # their row numbers
    return X[rows], y[rows]


def oversample(X, y):
    times = np.where(y == 1, 49, 1)
    return np.repeat(X, times, axis=0), np.repeat(y, times)


claimed_recalls = []
for seed in range(10):
    X_rare, y_rare = rare_sample(seed)
    X_big, y_big = oversample(X_rare, y_rare)
    X_a, X_b, y_a, y_b = cu.train_test_split(X_big, y_big, stratify=y_big, random_state=seed)
    claimed_recalls.append(cu.recall(y_b, cu.make_filter("1-nn").fit(X_a, y_a).predict(X_b)))
print(f"mean recall: {np.mean(claimed_recalls):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?
#
# - `"a"`: recall cannot be used when a class is so rare
# - `"b"`: a model must never be trained on any repeated rows
# - `"c"`: the same spam is on both sides of the split
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_oversampling"
answer = ...

cu.check("diagnose_oversampling", answer)

# %% [markdown]
# ## Report 4: four models
#
# Trying several models and keeping the best is called **model selection**.
#
# *"I tried four models and kept the best. On mail like this collection, it is between 90% and 94%
# accurate, where never flagging gets 60%."*

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score

_, rows = np.unique(X, axis=0, return_index=True)  # one row number for each different email
X_a, X_b, y_a, y_b = cu.train_test_split(X[rows], y[rows], stratify=y[rows], random_state=0)

folds = StratifiedKFold(5, shuffle=True, random_state=0)
names = ["logistic", "1-nn", "15-nn", "bayes"]
means = [cross_val_score(cu.make_filter(name), X_a, y_a, cv=folds).mean() for name in names]
best = names[np.argmax(means)]  # argmax gives the position of the highest value

right = cu.make_filter(best).fit(X_a, y_a).predict(X_b) == y_b
print(best, cu.wilson_interval(np.sum(right), len(right)))
print(f"never flagging: {np.mean(y_b == 0):.3f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?
#
# - `"a"`: the test emails helped to choose the winner
# - `"b"`: the scaler learned from the test emails
# - `"c"`: with four models tried, we cannot tell anything
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_four_models"
answer = ...

cu.check("diagnose_four_models", answer)

# %% tags=["author"]
sound = cu.wilson_interval(np.sum(right), len(right))
assert sound.low >= 0.90 and sound.high <= 0.94 and round(np.mean(y_b == 0), 1) == 0.6
assert not {tuple(row) for row in X_a} & {tuple(row) for row in X_b}

# %% [markdown]
# ## Report 5: the twenty best features
#
# With thousands of features, people often keep only those that differ most between the classes.
# This is called **feature selection**. scikit-learn's `SelectKBest` does it: `.fit_transform`
# compares each column with the labels, and gives back the best columns.
#
# *"I have 100 cases, half of each class, and 5,000 measurements of each. I kept the best 20, and
# got over 80% on a test set. I repeated it all 20 times."*

# %%
from sklearn.feature_selection import SelectKBest

labels = np.array([0, 1] * 50)


def measurements(seed):
    return np.random.RandomState(seed).randn(100, 5000)  # 100 rows of 5,000 numbers


claimed_accuracies = []
for seed in range(20):
    best_20 = SelectKBest(k=20).fit_transform(measurements(seed), labels)
    X_a, X_b, y_a, y_b = cu.train_test_split(best_20, labels, stratify=labels, random_state=seed)
    claimed_accuracies.append(
        cu.accuracy(y_b, cu.make_filter("logistic").fit(X_a, y_a).predict(X_b))
    )
print(f"mean accuracy: {np.mean(claimed_accuracies):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?
#
# - `"a"`: the test labels helped to choose the columns
# - `"b"`: a test set of only 30 cases was simply lucky
# - `"c"`: logistic regression overfitted the training set
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_selection"
answer = ...

cu.check("diagnose_selection", answer)

# %% [markdown]
# ## Report 6: the promise
#
# Spambase's real email was given by people at Hewlett-Packard, among them George Forman. Much of it
# mentions "george", "hp", "hpl" (HP Labs) or the local telephone code, "650".
#
# *"Our filter flags under 5% of real email. So the sales team can rely on it: fewer than one in
# twenty messages from strangers will be lost."*

# %%
run = cu.run_filter("logistic")
print(f"false positive rate: {cu.confusion_counts(run.y_true, run.y_pred).false_positive_rate:.1%}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?
#
# - `"a"`: the rate for all real email may not hold for one kind
# - `"b"`: the false positive rate depends on the prevalence
# - `"c"`: the test set has too few real emails to measure a rate
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_promise"
answer = ...

cu.check("diagnose_promise", answer)

# %% [markdown]
# ## Report 7: the contest
#
# *"I trained 100 filters, each on a random 30 of the 57 features, and tested them on 50 emails. The
# best beats our usual filter's 0.93, with about half the features."*

# %%
X_a, X_b, y_a, y_b = cu.train_test_split(X, y, stratify=y, random_state=0)

random = np.random.RandomState(0)
entries = []  # for each filter, a mask of the test emails that it gets right
for _ in range(100):
    columns = random.choice(57, size=30, replace=False)
    model = cu.make_filter("logistic").fit(X_a[:, columns], y_a)
    entries.append(model.predict(X_b[:, columns]) == y_b)

on_fifty = [np.mean(right[:50]) for right in entries]
print(f"the best filter's accuracy: {max(on_fifty):.2f}")

# %% [markdown]
# **Diagnose.** What, if anything, is wrong?
#
# - `"a"`: the filters were trained on the 50 test emails
# - `"b"`: 30 features are too few for a filter to learn from
# - `"c"`: the same emails chose the winner and judged it
# - `"d"`: nothing: the evaluation supports the claim

# %% exercise="diagnose_contest"
answer = ...

cu.check("diagnose_contest", answer)

# %% [markdown]
# ---
#
# **Stop here until you have diagnosed all seven.** The rest of the lesson gives the answers.
#
# This is also a good place for a break. If you close the notebook, come back to this cell and
# choose **Kernel > Restart Kernel and Run up to Selected Cell**.
#
# ---
#
# ## Back to report 1
#
# Every email was in the merged data three times, so most test emails had a copy in the training
# set. When a model is given information that it would not have in use, that is called **leakage**.
# Here the information is the test emails themselves. It can also be other cases from the same
# source, cases from the future, or a feature that becomes known too late.
#
# **Repair.** Given two tables of features, return `True` for each row of `X_test` that does not
# occur in `X_train`, and `False` for each that does. `.tolist()` turns a table into a list of rows.


# %% exercise="is_new"
def is_new(X_test, X_train):
    return ...


cu.check("is_new", is_new)

# %% [markdown]
# The honest way is to count each email once. Even our own data has repeats, as lesson 01 admitted.
# In our usual split, 149 test emails are copies of a training email. 1-NN gets 99% of those right,
# and only 88% of the new ones.
#
# Near-copies leak too, such as several photographs of one patient. Keep each such family on one
# side of the split.

# %% tags=["author"]
X_train, X_test, y_train, y_test = cu.train_test_split(X, y, stratify=y, random_state=0)
right = cu.make_filter("1-nn").fit(X_train, y_train).predict(X_test) == y_test
new = np.array(is_new(X_test, X_train))
assert (np.sum(~new), np.mean(right[~new]).round(2), np.mean(right[new]).round(2)) == (
    149,
    0.99,
    0.88,
)

# %% [markdown]
# ## Back to report 2
#
# This data codes benign as 1, and the software took 1 as positive with no warning. So 0.89 was the
# share of *harmless* tumours that were found.
#
# **Repair.** With labels coded as they are in this data, return the share of cancers that are
# found.


# %% exercise="malignant_recall"
def malignant_recall(y_true, y_pred):
    return ...


cu.check("malignant_recall", malignant_recall)

# %%
cancers = cu.confusion_counts(diagnosis, screened, positive=0)
cu.plot_matrix(
    cancers, class_names=["benign", "malignant"], title="The model misses most of the cancers"
)

# %% [markdown]
# It finds 23 of the 64 cancers: a recall of 0.36. Look at the matrix, with the names of the classes
# on it, before you quote any metric.

# %% tags=["author"]
assert tumours.feature_names[1] == "mean texture" and tumours.target_names[1] == "benign"
assert len(tumours.target) == 569 and round(cu.recall(diagnosis, screened), 2) == 0.89
assert (cancers.tp, cancers.tp + cancers.fn, round(cancers.recall, 2)) == (23, 64, 0.36)

# %% [markdown]
# ## Back to report 3
#
# The author copied the spam and then split it, so copies landed on both sides. Here are the same
# steps in the right order. We try two models, with and without oversampling.

# %% [markdown] guess="about 0.3"
# **Guess.** What will 1-NN's perfect recall become?
#
# - about 0.3
# - about 0.6
# - about 0.9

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
# Oversampling does not help 1-NN, since the closest email is no closer for being there 49 times.
# (Its dots move a little only because the copies change the scaler.) It does raise the recall of
# logistic regression, from about 0.3 to about 0.7. But it works like the class weights of
# lesson 08. It pushes the scores up, so it brings more false alarms and spoils the probabilities.
# Try a lower threshold first. If you do oversample, do it after the split, and only to the training
# set.

# %% tags=["author"]
assert min(claimed_recalls) == 1 and len(y_rare) == 2845
assert [round(np.mean(each), 1) for each in recalls.values()] == [0.3, 0.3, 0.3, 0.7]
assert np.sum(oversampled.predict(X_b) > y_b) > 3 * np.sum(plain.predict(X_b) > y_b)
assert oversampled.predict_proba(X_b)[:, 1].mean() > 3 * y_b.mean()

# %% [markdown]
# ## Back to report 4
#
# Nothing was wrong with this one. Repeats were removed before the split. The choice was made by
# cross-validation on the training emails, with the scaler inside the pipeline. The test set was
# used once, and the claim has an interval, a baseline and a limit. Not every good result hides a
# flaw.
#
# ## Back to report 5
#
# We played a trick on this author: the measurements are random numbers, so there is nothing to
# learn. But among 5,000 random columns, some match the labels by chance. The author picked the
# columns that matched *all* the labels, those of the test set included.
#
# Any step that learns from the data is part of training. Put it into the pipeline, and it is fitted
# on the training rows alone.

# %%
from sklearn.pipeline import make_pipeline

honest = []
for seed in range(20):
    X_a, X_b, y_a, y_b = cu.train_test_split(
        measurements(seed), labels, stratify=labels, random_state=seed
    )
    pipeline = make_pipeline(SelectKBest(k=20), cu.make_filter("logistic")).fit(X_a, y_a)
    honest.append(cu.accuracy(y_b, pipeline.predict(X_b)))

cu.plot_dots(
    {"select, then split": claimed_accuracies, "split, then select": honest},
    title="Honestly tested, random numbers do no better than a coin",
    xlabel="accuracy, in 20 tries",
)

# %% [markdown]
# About 0.5, as it must be. The trick gives you a check for your own work: shuffle your labels, and
# run everything again. If you still beat the baseline by more than luck allows, something leaks.
# Passing does not prove that all is well. If your file already holds copies, the shuffle gives each
# copy its own random label, and the check sees nothing.

# %% tags=["author"]
assert np.mean(claimed_accuracies) > 0.8 and abs(np.mean(honest) - 0.5) < 0.05
X_a, X_b, y_a, y_b = cu.train_test_split(
    X_logs, np.random.RandomState(0).permutation(y_logs), random_state=0
)
assert cu.make_filter("1-nn").fit(X_a, y_a).score(X_b, y_b) < np.mean(y_b == 0)

# %% [markdown]
# ## Back to report 6
#
# The rate was measured on all the real email, and the promise was about one kind of it.
#
# **Repair.** Return the false positive rate among the rows where the mask `in_group` is `True`. The
# labels are 0s and 1s, and the group has some real email in it.


# %% exercise="group_fpr"
def group_fpr(y_true, y_pred, in_group):
    return ...


cu.check("group_fpr", group_fpr)

# %% [markdown]
# The data does not say who sent each email. We can only divide the mail by whether it has any of
# those four HP words, which a stranger would seldom use.

# %%
hp_words = np.zeros(len(run.y_true), dtype=bool)
for word in ["george", "hp", "hpl", "650"]:
    hp_words = hp_words | (run.X[:, spam.feature_names.index(f"word_{word}")] > 0)

rates = {}
for name, group in [("with HP words", hp_words), ("without them", ~hp_words)]:
    counts = cu.confusion_counts(run.y_true[group], run.y_pred[group])
    rates[name] = cu.wilson_interval(counts.fp, counts.fp + counts.tn)

cu.plot_intervals(
    rates,
    title="Real email without HP words is lost more often",
    xlabel="false positive rate, with its 95% interval",
)

# %% [markdown]
# Real email without those words is flagged about one time in twelve. Much of the gap comes from the
# filter using those very words as clues: trained without them, it treats the two groups more alike.
#
# So the promise has no support. We still do not know the rate for strangers, and only mail from
# strangers can tell us. An average can hide a group that is served badly, so measure each group
# that matters. When the cases are people, this is where fairness begins.

# %% tags=["author"]
inside, outside = rates.values()
assert cu.confusion_counts(run.y_true, run.y_pred).false_positive_rate < 0.05 < outside.low
assert (
    round(1 / outside.value) == 12
    and inside.high < outside.low
    and np.mean(hp_words[y_test == 0]) > 0.5
)
others = [
    n for n, name in enumerate(spam.feature_names) if name[5:] not in ["george", "hp", "hpl", "650"]
]
blind = cu.make_filter().fit(X_train[:, others], y_train).predict(X_test[:, others])
assert (
    group_fpr(y_test, blind, ~hp_words) - group_fpr(y_test, blind, hp_words)
    < (outside.value - inside.value) / 2
)

# %% [markdown]
# ## Back to report 7
#
# The same 50 emails picked the winner and gave its result. The author also compared it with a
# result from other emails. On those 50, our usual filter gets 0.96 too. Here is the winner on the
# 1,331 test emails that did not choose it.

# %%
winner = entries[np.argmax(on_fifty)]
print(f"the winner:       {np.mean(winner[50:]):.2f}")
print(f"our usual filter: {cu.accuracy(run.y_true[50:], run.y_pred[50:]):.2f}")

# %% [markdown]
# Its lead has gone, and it is behind our usual filter. The more things you try, and the fewer cases
# you try them on, the more the best result overstates the truth. Choose on one set of emails, and
# report on another.

# %% tags=["author"]
assert (
    max(on_fifty) == cu.accuracy(y_test[:50], run.y_pred[:50]) == 0.96 and len(winner[50:]) == 1331
)
assert np.mean(winner[50:]) < cu.accuracy(y_test[50:], run.y_pred[50:]) - 0.015

# %% [markdown]
# ## A leak that no split can stop
#
# Imagine one more feature for each email: whether the user deleted it without reading it. It would
# predict spam wonderfully, on the training set and the test set alike. But the filter must decide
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
# A pipeline is your best guard. Put into it each step that learns from the features, such as
# scaling or selection, and cross-validation fits them all on the training folds alone. Oversampling
# changes the rows, so it cannot go into a scikit-learn pipeline; `class_weight="balanced"` does a
# similar job inside one.
#
# For families of rows, as in report 1, `GroupKFold` keeps each family in one fold. But no tool
# knows which class you mean, which groups matter, or when a feature becomes known.
#
# ## Recap
#
# Ask six questions of any result. The better the number looks, the harder you should ask.
#
# 1. Were the test cases really new, and from new sources if the real cases will be?
# 2. If the model will predict the future, did the test cases come after the training cases?
# 3. Did they help to choose anything, whether the features, the threshold or the winner?
# 4. Will every feature be known when the prediction is made?
# 5. Which class is positive?
# 6. Who is hidden in the average?
#
# Our last verdict on the filter: good where spam is common and the mail is like this workplace's.
# On mail from strangers, it has not been tested.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %%
cu.quiz("find_the_flaw")

# %% [markdown]
# Next, you put it all to use: [12. Your own model](12_your_own_model.ipynb).
