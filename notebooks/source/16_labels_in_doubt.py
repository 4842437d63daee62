# %% [markdown]
# # 16. Labels in doubt
#
# A shop wants to know what share of the sentences in its reviews are complaints. So far, the course
# has given you every label. This time, you decide. Call a sentence a complaint if it is negative,
# even a little. Here are twenty real ones. Write down the numbers of the complaints.

# %% [markdown] tags=["slide"]
# ## Which sentences are complaints?
#
# A complaint is any sentence that is negative, even a little.
#
# Notes: Have everyone label the twenty alone. Then take a show of hands on a few of them.

# %% tags=["illustration"]
import illustrations

illustrations.twenty()

# %%
import numpy as np
import pandas as pd

import course_utils as cu

# %% [markdown]
# **Exercise.** Return a list of the numbers that you wrote down. The check then shows what other
# people said.


# %% exercise="my_complaints"
def my_complaints():
    return [...]


cu.check("my_complaints", my_complaints)

# %% [markdown] tags=["answer"]
# Twenty people labelled each of these. They all agreed on only nine, since we picked many hard
# ones. Sentence 2 says that the shipping was slow, "but that's okay". It got 11 votes of 20.

# %% [markdown] tags=["warm-up"]
# **Warm-up.** This optional part needs lessons 01 to 06, and 09. Here are some questions on those.

# %% [markdown] tags=["slide"]
# ## Twenty raters for each sentence
#
# A person who gives labels is a **rater**.
#
# Notes: Drag towards the middle, and read the sentences aloud. Ask the class to vote on each.

# %% [markdown]
# ## Twenty opinions
#
# A person who gives labels is a **rater**. C. J. Hutto and Eric Gilbert had 20 raters mark each of
# these sentences from −4 (very negative) to 4 (very positive). We count a rating below 0 as a vote
# for "complaint".

# %%
reviews = pd.read_csv(cu.data_file("reviews"))
said = reviews.filter(like="rating").to_numpy() < 0  # a row for each sentence, and 20 columns
votes = np.sum(said, axis=1)  # axis=1 adds up each row

# %% [markdown]
# Move the slider from 20 votes down to 1, and read the sentences. How far does the share of
# complaints move?

# %% tags=["slide-output-only"]
cu.votes_explorer()

# %% [markdown] tags=["answer"]
# It moves from 11% to 53%, and the sentences never changed. All 20 raters agree on only 58% of
# them. Where they differ, one may have made a careless mistake. But many sentences can fairly be
# read both ways. So "the truth" needs a rule. Ours is the majority, 11 votes or more. That makes
# 33% of the sentences complaints.

# %% tags=["author"]
from course_utils.lessons.reviews import TWENTY

ours = [votes[reviews["text"] == text].item() for text in TWENTY]
assert np.isin(ours, [0, 20]).sum() == 9 and ours[1] == 11 and ours[3] == 5
assert [round(np.mean(votes >= n), 2) for n in (20, 1, 11)] == [0.11, 0.53, 0.33]
assert round(np.isin(votes, [0, 20]).mean(), 2) == 0.58 and said.shape[1] == 20
assert reviews.filter(like="rating").stack().between(-4, 4).all()

# %% [markdown] tags=["slide"]
# ## Agreement needs a baseline
#
# Two raters agree on 90 of 100. Luck alone would give 58.
#
# $$\text{kappa} = \frac{90 - 58}{100 - 58} = 0.76$$
#
# Notes: Work out the 58 on the board. Each rater says yes to 30, so luck gives 9 and 49.

# %% [markdown]
# ## How well do two raters agree?
#
# Say that two raters label 100 sentences, and each calls 30 of them complaints. They give the same
# label to 90. Is that good? Like an accuracy, it needs a baseline.
#
# Imagine that the second rater does not read, and says yes to 30% at random.
#
# | The first rater says | The second agrees, by luck |
# |:--|:--|
# | yes, to 30 | on 30% of those, which is 9 |
# | no, to 70 | on 70% of those, which is 49 |
#
# So luck alone gives 9 + 49 = 58. Our raters beat luck by 90 − 58 = 32. Perfect raters would beat
# it by 100 − 58 = 42. Divide the first gain by the second: 32 / 42 = 0.76. That is **kappa**. It is
# 0 for luck, and 1 for full agreement. Here are the same steps, for each sentence's first two
# ratings.

# %% tags=["slide-output-only"]
first, second = said[:, 0], said[:, 1]
agreement = np.mean(first == second)
by_luck = np.mean(first) * np.mean(second) + np.mean(~first) * np.mean(~second)
kappa = (agreement - by_luck) / (1 - by_luck)
print(f"agreement {agreement:.2f}, by luck {by_luck:.2f}, kappa {kappa:.2f}")

# %% [markdown]
# They agree far more than luck would, and still differ on one sentence in eight. For your own
# raters, use `cu.confusion_counts(first, second).kappa`, or scikit-learn's `cohen_kappa_score`.

# %% tags=["author"]
from sklearn.metrics import cohen_kappa_score

assert round(cu.Counts(tp=25, fp=5, fn=5, tn=65).kappa, 2) == 0.76 == round(32 / 42, 2)
assert np.allclose(
    kappa, [cu.confusion_counts(first, second).kappa, cohen_kappa_score(first, second)]
)
assert round(1 / (1 - agreement)) == 8
assert all(0.7 < cu.confusion_counts(said[:, n], said[:, n + 1]).kappa < 0.8 for n in range(16))

# %% [markdown]
# **Exercise.** Two raters look for rude sentences. Each says yes to 10 of 100, and they give the
# same label to 90. What is their kappa?

# %% exercise="kappa_by_hand"
answer = ...

cu.check("kappa_by_hand", answer)

# %% [markdown]
# ## Testing a model on doubtful labels
#
# At work, a test set usually has one label for each case. So take the first rating as the label.
# For a model, take the best that we can imagine: the majority of the other 19 raters.

# %% [markdown] guess="ceiling"
# **Guess.** How accurate will that excellent "model" seem?

# %% [markdown] tags=["slide"]
# ## The labels set a ceiling
#
# The majority of 19 raters, tested on one rater's labels:
#
# Notes: Ask what you would think of a model that was nearly perfect on these labels.

# %% tags=["slide-output-only"]
others = np.sum(said[:, 1:], axis=1) >= 10  # 10 or more of the other 19
print(f"accuracy: {np.mean(others == first):.0%}")

# %% [markdown] tags=["answer"]
# It seems to be wrong 8 times in 100, because one rating has carelessness and chance in it. No
# model can predict those. So about 92% is a **ceiling**: the most that you can expect of a model on
# these labels. If one person gave all your labels, a higher result may mean that it has learnt
# their habits.

# %% [markdown]
# Now try a real model, which you will meet in the next lesson. We picked six of its "errors", where
# it differs from the first rating. Who is wrong in each?

# %%
flagged = reviews["score_1"].to_numpy() >= 0.5
six = [710, 2655, 480, 2061, 281, 103]
who = np.where(flagged[six], "the model", "the rater")
cu.table({"sentence": reviews["text"][six], "a complaint, says": who})

# %% [markdown] tags=["answer"]
# The votes were 0, 19, 10, 19, 19 and 0. So the model is wrong about the first, the fourth and the
# last. The label is wrong about the second and the fifth, and the third is a tie.
#
# In a quarter of all its "errors", most of the other raters agree with the model. So read the
# errors before you try to improve a model.

# %% tags=["author"]
assert round(np.mean(others == first), 2) == 0.92
assert votes[six].tolist() == [0, 19, 10, 19, 19, 0] and (flagged != first)[six].all()
assert flagged[six].tolist() == [True, True, False, False, True, True]
assert abs(np.mean((others == flagged)[flagged != first]) - 0.25) < 0.02
for n in range(18):  # the source's last two ratings are oddly close to the majority
    rest = np.delete(said, n, axis=1).sum(axis=1) >= 10
    assert abs(np.mean(rest == said[:, n]) - 0.92) < 0.012
    assert abs(np.mean((rest == flagged)[flagged != said[:, n]]) - 0.25) < 0.04
mended = np.where(flagged != first, others, first)
assert np.mean(flagged == mended) > np.mean(flagged == others) + 0.02

# %% [markdown]
# **Exercise.** You want a truer figure for this model's accuracy. What do you do?

# %% exercise="mend_the_labels"
answer = ...

cu.check("mend_the_labels", answer)

# %% [markdown]
# More raters cannot correct a mistake that they share. Of our 20, only 5 called "it worked good for
# a while" a complaint. But its review goes on: "and then it just froze". A vote cannot supply what
# the raters did not see, or were not asked.

# %% tags=["author"]
after = reviews["text"][reviews.index[reviews["text"] == TWENTY[3]].item() + 1]
assert "and then it just froze" in after

# %% [markdown] tags=["slide"]
# ## Sentences come in reviews
#
# | Review | A | B | C |
# |:--|--:|--:|--:|
# | complaints | 4 | 0 | 1 |
# | sentences | 5 | 10 | 5 |
#
# The resample A, A, B has 8 complaints in 20 sentences.
#
# Notes: One angry customer writes many complaints. So the bootstrap must draw whole reviews.

# %% [markdown]
# ## Your turn: how sure is 33%?
#
# The shop wants the share for all the reviews that it gets. We have 3,634 sentences, which sounds
# like plenty. But they come from just 300 reviews, and one angry customer writes many complaints.
# Rows that share a source like this form a **cluster**.
#
# Lesson 09's bootstrap drew single rows, as if each were separate evidence. Here it must draw whole
# reviews. Try it with three:
#
# | Review | A | B | C |
# |:--|--:|--:|--:|
# | complaints | 4 | 0 | 1 |
# | sentences | 5 | 10 | 5 |
#
# Together they have 5 complaints in 20 sentences, or 25%. Now draw three reviews, with replacement.
# You might get A, A and B. That resample has 4 + 4 + 0 = 8 complaints in 5 + 5 + 10 = 20 sentences,
# or 40%.

# %%
is_complaint, review = votes >= 11, reviews["review"].to_numpy()

# %% [markdown]
# **Exercise.** Do that 1,000 times, and return the ends of the middle 95% of the shares. Both
# arguments have a value for each sentence: `is_complaint` is a mask, and `review` holds the number
# of the sentence's review. The reviews are numbered 0, 1, 2 and so on, with no gaps.


# %% exercise="interval_by_review"
def interval_by_review(is_complaint, review):
    numbers = np.unique(review)  # each review's number, once

    # Make two arrays, like the two rows of the table.
    complaints = ...
    sizes = ...

    # Draw 1,000 resamples of the reviews, and keep the share of each.
    random = np.random.RandomState(0)
    low, high = ..., ...
    return low, high


cu.check("interval_by_review", interval_by_review)

# %% [markdown] tags=["slide"]
# ## By review, the interval is twice as wide
#
# ```python
# cu.report(is_complaint, flagged, clusters=review)
# ```
#
# Notes: Ask which would help more: longer reviews, or more reviews.

# %% [markdown]
# `cu.report` evaluates a model's flags, and allows for clusters if you name them. It needs some
# flags, but we read only one result, which comes from the labels: the true share of positives.

# %% tags=["slide-output-only"]
for name, clusters in [("by sentence", None), ("by review", review)]:
    share = cu.report(is_complaint, flagged, clusters=clusters).to_dict()["true_share"]
    print(f"{name}: {share['low']:.0%} to {share['high']:.0%}")

# %% [markdown]
# By review, the interval is over twice as wide. In lesson 09, an interval was twice as wide when
# there were a quarter of the cases. A quarter of 3,634 is about 900. So all these sentences are
# worth fewer than 900 unrelated ones. And they are about only five products, so others could be
# quite different.

# %% tags=["author"]
assert (len(reviews), len(set(review))) == (3634, 300)
rows, mine = cu.wilson_interval(is_complaint.sum(), 3634), interval_by_review(is_complaint, review)
assert 2 < np.ptp(mine) / (rows.high - rows.low) < 2.4
assert np.allclose(mine, [share["low"], share["high"]], atol=0.006)
assert [round(share[end], 2) for end in ("low", "high")] == [0.29, 0.36]
fewer = cu.wilson_interval(round(900 * is_complaint.mean()), 900)
assert fewer.high - fewer.low < np.ptp(mine)

# %% [markdown] tags=["slide"]
# ## Our verdict: 29% to 36% are complaints, by our rule
#
# - Have some cases labelled twice, and set the agreement beside luck.
# - Read a model's errors. Some belong to the labels.
# - Resample whole clusters.
#
# Notes: Discuss: your raters agree poorly. Would you hire more, or rewrite their instructions?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# A label is a measurement, and it has errors too. Have some cases labelled twice, and use kappa to
# set the agreement beside luck. Doubtful labels put a ceiling on any model's result. When rows
# share a source, resample the sources.
#
# Our verdict for the shop: by the majority of our raters, 29% to 36% of such sentences are
# complaints.

# %% [markdown]
# That took over 70,000 ratings. Could a language model do the labelling for us?
