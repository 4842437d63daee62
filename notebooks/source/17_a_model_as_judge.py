# %% [markdown]
# # 17. A model as the judge
#
# The shop has 3,634 sentences, and money for only 200 labels. A language model will label them all
# for almost nothing. We asked one whether each sentence is positive or negative. Can we just count
# its answers?

# %% tags=["illustration"]
import illustrations

illustrations.verdicts(
    "worst customer service on record.",
    "bottom line... great product, unbeatable price.",
    "instead, i bought the adobe photoshop camera raw plug-in.",
)

# %%
import numpy as np
import pandas as pd

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## A judge is a classifier
#
# It flags a sentence when it answers "negative". What share of the sentences will it flag?
#
# Notes: By the raters' majority, 33% are complaints. The judge agrees with them on 82%.

# %% [markdown]
# ## Count the verdicts
#
# A model that labels cases in place of people is called a **judge**. At work, it often marks
# another model's answers. Its answer for one case is a verdict. Ours is Google's small Flan-T5. We
# ran it once and saved its scores, so this data is model-labelled.
#
# A judge is just a classifier. We look for complaints, so it flags a sentence when it answers
# "negative". (That word is about the review's feeling. The complaints are still our positive
# class.)
#
# Our question is what share of *these* sentences are complaints. For once we know the answer, so we
# can test each method. By the raters' majority, it is 33%. We will draw single sentences at random,
# and not whole reviews, so lesson 16's clusters do not matter here.

# %% [markdown] guess="share_of_flags"
# **Guess.** The judge agrees with that majority on 82% of the sentences. How far from 33% will its
# share of flags be?

# %% [markdown] tags=["slide"]
# ## Its errors do not cancel
#
# Notes: It has 592 false alarms, and only 60 misses.

# %% tags=["slide-output-only"]
reviews = pd.read_csv(cu.data_file("reviews"))
is_complaint = np.sum(reviews.filter(like="rating").to_numpy() < 0, axis=1) >= 11
flagged = reviews["score_1"].to_numpy() >= 0.5

print(f"the judge flags {np.mean(flagged):.0%} of the sentences")

# %% [markdown] tags=["answer"]
# It says 47%. Each false alarm pushes that share up, and each miss pulls it down. The judge has 592
# false alarms and only 60 misses, so they do not cancel. An error that leans one way like this is
# called **bias**.

# %% tags=["author"]
counts = cu.confusion_counts(is_complaint, flagged)
assert (counts.total, counts.fp, counts.fn, round(counts.accuracy, 2)) == (3634, 592, 60, 0.82)
assert (round(flagged.mean(), 2), round(counts.prevalence, 2)) == (0.47, 0.33)
assert round(100 * (flagged.mean() - counts.prevalence)) == 15
by_product = pd.Series(1 * flagged - is_complaint).groupby(reviews["product"]).mean()
assert by_product.min() > 0.1

# %% [markdown] tags=["slide"]
# ## Correct the judge with a few labels
#
# | The judge | Sentences | Complaints among the labels | So, complaints |
# |:--|--:|--:|--:|
# | flags | 400 | 70% | 280 |
# | does not flag | 600 | 5% | 30 |
#
# Notes: Draw it as lesson 04's tree, with the verdict as the first branch. The total is 310.

# %% [markdown]
# ## Correct it with a few labels
#
# We cannot repair the judge, but we can measure its errors. We use a tree of counts, as in lesson 04.
# This time its first branch is the verdict. Say that a judge flags 400 of 1,000 sentences. People then
# label a few from each group, chosen at random.
#
# - 400 are flagged.
#   - 70% of their labels say "complaint", so about 280 are complaints.
# - 600 are not flagged.
#   - 5% of their labels say "complaint", so about 30 are complaints.
#
# That makes 280 + 30 = 310 complaints, or 31%, where the judge said 40%. In shares, the same sum is
# 0.4 × 0.7 + 0.6 × 0.05 = 0.31.

# %% [markdown]
# **Exercise.** Another judge flags 200 of 1,000 sentences. People label 50 flagged ones, and find
# 45 complaints. They label 50 others, and find 10. What share of the 1,000 are complaints?

# %% exercise="correct_a_judge"
answer = ...

cu.check("correct_a_judge", answer)

# %% [markdown]
# Now we spend our 200 labels, on sentences chosen at random. In the code, `np.mean(group)` is a
# group's share of all the sentences, like the 0.4. `np.mean(labels)` is like the 0.7.
#
# For an interval, we bootstrap the labels of each group, and go through the tree again with each
# resample. (`size=(1000, n)` draws 1,000 resamples at once, with one in each row.)

# %%
random = np.random.RandomState(0)
bought = random.permutation(len(reviews)) < 200  # a mask of 200 random sentences

estimate, resamples = 0, np.zeros(1000)
for group in [flagged, ~flagged]:
    labels = is_complaint[bought & group]
    estimate += np.mean(group) * np.mean(labels)
    resamples += np.mean(group) * random.choice(labels, size=(1000, len(labels))).mean(axis=1)

low, high = np.percentile(resamples, [2.5, 97.5])
print(f"{estimate:.0%}, from {low:.0%} to {high:.0%}")

# %% [markdown]
# This interval holds the truth. Lesson 09 warned against a bootstrap with under ten errors, and the
# labels of the unflagged group hold only 5 complaints. Here it does little harm, because the
# interval also rests on the flagged group, which has plenty of errors. Over many samples of 200, it
# covers the truth about 95 times in 100.
#
# Verdicts are cheap, so could more of them narrow it? In the
# explorer, the judge has seen only our 200 labelled sentences at first. The slider gives it more,
# and buys no more labels. One interval is corrected, and the other is Wilson's, for the judge's
# flags alone.

# %% [markdown] guess="corrected_interval"
# **Guess.** What happens to the corrected interval?

# %% [markdown] tags=["slide"]
# ## More verdicts make the judge sure, and not right
#
# Notes: Drag to the right. One interval narrows around the wrong answer, and the other keeps the
# truth.

# %% tags=["slide-output-only"]
cu.judge_explorer()

# %% [markdown] tags=["answer"]
# The judge's own interval narrows around the wrong answer. An interval allows for luck, and not for
# bias, so more verdicts never remove it.
#
# The corrected interval keeps the truth, but it soon stops narrowing. More verdicts make the top
# branches of the tree surer. The lower branches still rest on 200 labels.

# %% [markdown]
# `cu.report` makes the same correction. Give it every verdict, and leave a label blank, as
# `np.nan`, where you bought none. Did the judge help at all? Compare it with the 200 labels by
# themselves.

# %%
share = cu.report(np.where(bought, is_complaint, np.nan), flagged).to_dict()["true_share"]
alone = cu.share_interval(np.sum(is_complaint[bought]), 200)
print(f"with the judge: {share['low']:.1%} to {share['high']:.1%}")
print(f"labels alone:   {alone.low:.1%} to {alone.high:.1%}")

# %% [markdown]
# The report is a little more careful than our bootstrap, so its ends differ slightly. With these
# 200 labels, the judge helps only a little. On average over many samples, it narrows the interval
# from 6.5 points either way to a little over 5. Without the judge, that would take about 300
# labels.
#
# How many labels does a question need? Lesson 09's rule holds: half the width takes four times the
# labels. If 200 alone give 6.5 points, then 800 give about 3.2. `cu.cases_needed(0.33, 0.03)` works
# it out for a share near 0.33, and 3 points either way. It gives 941.

# %% tags=["author"]
assert low < counts.prevalence < high and np.isclose(share["value"], estimate)
labelled = cu.confusion_counts(is_complaint[bought], flagged[bought])
assert labelled.fn == 5 and labelled.fp >= 20
covering = 0
for draws in map(np.random.RandomState, range(1000)):
    other, spread = draws.permutation(len(reviews)) < 200, np.zeros(1000)
    for group in [flagged, ~flagged]:
        size, rate = np.sum(other & group), np.mean(is_complaint[other & group])
        spread += np.mean(group) * draws.binomial(size, rate, 1000) / size
    covering += np.percentile(spread, 2.5) < counts.prevalence < np.percentile(spread, 97.5)
assert abs(covering / 1000 - 0.95) < 0.015
assert np.allclose([low, high], [share["low"], share["high"]], atol=0.015)
assert cu.cases_needed(0.33, 0.03) == 941 and abs(cu.cases_needed(0.33, 0.053) - 300) < 10
assert abs(cu.cases_needed(0.33, 0.0325) - 800) < 10
found = []
for _ in range(60):
    other = random.permutation(len(reviews)) < 200
    mended = cu.report(np.where(other, is_complaint, np.nan), flagged).to_dict()["true_share"]
    alone = cu.share_interval(np.sum(is_complaint[other]), 200)
    covers = mended["low"] < counts.prevalence < mended["high"]
    found.append([covers, (mended["high"] - mended["low"]) / 2, (alone.high - alone.low) / 2])
covered, with_judge, without = np.mean(found, axis=0)
assert covered > 0.9 and abs(with_judge - 0.053) < 0.002 and abs(without - 0.065) < 0.002
explorer, seen = cu.judge_explorer(), []
for _, size in explorer.slider.options:
    explorer.slider.value = size
    ends = {line.name: line.y for line in explorer._now().panels[0].series}
    assert ends["corrected"][0] < counts.prevalence < ends["corrected"][1]
    assert ends["the judge alone"][0] > counts.prevalence
    seen.append([np.ptp(ends["the judge alone"]), np.ptp(ends["corrected"])])
assert seen[-1][0] < seen[0][0] / 3 and seen[-1][1] > max(0.65 * seen[0][1], 0.9 * seen[5][1])
assert np.allclose(ends["corrected"], [low, high], atol=0.02)

# %% [markdown] tags=["slide"]
# ## A prompt is a setting
#
# Choose it on validation labels, and report on others.
#
# Notes: The model and the sentences are the same in each row. Only the question differs.

# %% [markdown]
# ## A prompt is a setting
#
# The words with which you ask a language model are its **prompt**. We saved the scores for three.
#
# 1. Is this review positive or negative?
# 2. Is this a complaint? Answer yes or no.
# 3. Is this review positive, negative or neutral?

# %% tags=["slide-output-only"]
for n in [1, 2, 3]:
    says = reviews[f"score_{n}"].to_numpy() >= 0.5
    kappa = cu.confusion_counts(is_complaint[bought], says[bought]).kappa
    print(f"prompt {n} flags {np.mean(says):.0%}; on our 200 labels, its kappa is {kappa:.2f}")

# %% [markdown]
# With one model, the share runs from 11% to 47%. Prompt 2 sounds most like the shop's question. But
# at a threshold of 0.5 it flags too few, and agrees least with our raters.
#
# So choose a prompt by trying it, as you chose a threshold. The labels that choose it become a
# validation set. The more prompts you try, the more they flatter the winner. So to report how good
# the judge is, use fresh labels.

# %% tags=["author"]
verdicts = reviews.filter(like="score").to_numpy().T >= 0.5
assert verdicts.mean(axis=1).round(2).tolist() == [0.47, 0.11, 0.45]
for seed in range(30):
    other = np.random.RandomState(seed).permutation(len(reviews)) < 200
    assert (
        np.argmin([cu.confusion_counts(is_complaint[other], v[other]).kappa for v in verdicts]) == 1
    )

# %% [markdown]
# ## When the flags are checked first
#
# Suppose that the shop used prompt 2. Its staff read every flagged sentence, since they must answer
# the complaints. They also read 100 of the others, chosen at random. Then they work out the judge's
# recall from all the sentences that they read.

# %% [markdown] guess="flags_first"
# **Guess.** Its true recall is 0.31. What will they find?

# %% [markdown] tags=["slide"]
# ## Check every flag, and recall deceives
#
# Each miss that was seen stands for about 32. That is its **weight**.
#
# Notes: Ask where the misses are. They are all among the sentences that were mostly not read.

# %% tags=["slide-output-only"]
second = reviews["score_2"].to_numpy() >= 0.5
read = second.copy()
read[np.random.RandomState(0).choice(np.flatnonzero(~second), 100, replace=False)] = True

seen = cu.confusion_counts(is_complaint[read], second[read])
print(f"{seen.tp} caught and {seen.fn} missed: recall {seen.recall:.2f}")

# %% [markdown] tags=["answer"]
# They saw every catch. But the misses are among the other 3,236 sentences, and they read only 100
# of those. So each one that they read stands for about 32. That number is its **weight**.
#
# They saw 30 misses, so there are about 30 × 32 = 960 in all. Recall is then 370 / (370 + 960), or
# about 0.3.

# %% [markdown]
# Here is the repair, in NumPy and then by `cu.report`.

# %%
weight = np.sum(~second) / 100
print(f"by hand:   {seen.tp / (seen.tp + weight * seen.fn):.2f}")
report = cu.report(np.where(read, is_complaint, np.nan), second)
print(f"by report: {report.to_dict()['metrics']['recall']['value']:.2f}")

# %% tags=["author"]
assert round(cu.recall(is_complaint, second), 2) == 0.31 and np.sum(~second) == 3236
assert (seen.tp, seen.fn, round(weight), 32 * seen.fn) == (370, 30, 32, 960)
repaired = report.to_dict()["metrics"]["recall"]["value"]
assert np.isclose(repaired, seen.tp / (seen.tp + weight * seen.fn)) and round(repaired, 1) == 0.3
misses = [random.choice(is_complaint[~second], 100, replace=False).sum() for _ in range(200)]
assert (
    370 / (370 + max(misses)) > 0.89 and abs(370 / (370 + weight * np.mean(misses)) - 0.31) < 0.01
)

# %% [markdown] tags=["slide"]
# ## When the tree fails
#
# - The labels were chosen by their true class.
# - The judge or the cases have changed.
# - The raters share a bias.
#
# Notes: For each, ask which branch of the tree is now wrong.

# %% [markdown]
# ## When the tree fails
#
# The tree needs the labelled sentences to be typical of their group. You may choose them by the
# verdict, but not by their true class. Say that someone hands you 100 known complaints and 100
# known others. That set is half complaints, where all our sentences are a third. So complaints are
# too common in both of its groups, and the tree's estimate is too high.
#
# The numbers in the tree also belong to one judge, and to one kind of case. With prompt 1, 78% of
# the flags about the DVD player are right. About cameras, only 53% are. And prompt 2 would need a
# tree of its own.
#
# Lastly, the correction leads to what the raters would say. If they share a bias, it stays.

# %% tags=["author"]
flags = flagged
precision = pd.Series(is_complaint[flags]).groupby(reviews["product"].to_numpy()[flags]).mean()
assert precision[["dvd player", "camera"]].round(2).tolist() == [0.78, 0.53]
half = np.concatenate([random.choice(np.flatnonzero(is_complaint == c), 1000) for c in (0, 1)])
assert sum(g.mean() * is_complaint[half][g[half]].mean() for g in (flags, ~flags)) > 0.38

# %% [markdown]
# **Exercise.** In May, you corrected a judge with 200 labels. In June, the shop starts to sell
# shoes, and the judge flags far more than before. What do you do?

# %% exercise="after_a_change"
answer = ...

cu.check("after_a_change", answer)

# %% [markdown] tags=["slide"]
# ## Spend a budget of labels
#
# Your interval must cover the truth, and be narrow enough to use.
#
# Notes: Put each pair's width on the board. Ask the narrowest how they chose their labels.

# %% [markdown]
# ## Your turn: spend a budget
#
# This time you decide which labels to buy. The check gives you a judge's `scores` for some
# sentences, in the order of their reviews. `buy(rows)` takes an array of row numbers, and gives
# their labels as a mask. You may buy `budget` labels in all, which is 200.

# %% [markdown]
# **Exercise.** Return your estimate of the share of complaints among those sentences, and the ends
# of its 95% interval. The check runs your function 400 times, with other sentences, and with judges
# that flag more or fewer. Your interval must cover the truth about 95% of the time, and be at most
# 0.11 wide on average.
#
# `random.choice(np.flatnonzero(mask), size=10, replace=False)` picks 10 row numbers from a mask.
# Draw your resamples all at once, as above, or the check will be slow. Once you pass, see whether
# another choice of labels makes the interval narrower.


# %% exercise="estimate_share"
def estimate_share(scores, buy, budget):
    random = np.random.RandomState(0)
    estimate = ...
    low, high = ..., ...
    return estimate, low, high


cu.check("estimate_share", estimate_share)

# %% [markdown] tags=["answer"]
# Half of the budget on each side of 0.5 gives a width of about 0.09. You can do better. Sort the
# sentences by score, and cut them into three groups of equal size. The lowest third holds almost no
# complaints, so its labels are nearly all alike. Buy only 30 there, and spend the rest on the other
# two. But buy some in every group, since that is your only way to see its errors.


# %% tags=["author"]
def in_three_groups(scores, buy, budget):
    estimate, resamples = 0, np.zeros(1000)
    for rows, size in zip(np.array_split(np.argsort(scores), 3), [30, 85, 85], strict=True):
        labels = buy(random.choice(rows, size, replace=False))
        estimate += np.mean(labels) / 3
        resamples += random.binomial(size, np.mean(labels), 1000) / size / 3
    return estimate, *np.percentile(resamples, [2.5, 97.5])


checks = [cu.check("estimate_share", each) for each in (estimate_share, in_three_groups)]
assert is_complaint[np.argsort(reviews["score_1"].to_numpy())[:1211]].mean() < 0.02
widths = [float(each.message.split(" wide")[0][-5:]) for each in checks]
assert checks[1].passed and abs(widths[0] - 0.09) < 0.005 and widths[1] < widths[0] - 0.005

# %% [markdown] tags=["slide"]
# ## Use the judge, and measure it
#
# - A judge is a classifier, and its bias does not shrink with more verdicts.
# - A few random labels correct it.
# - Give each label its weight.
#
# Notes: Discuss: a report says that a judge passed 90% of a chatbot's answers. What do you ask?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# A judge is a classifier, so measure it before you count its verdicts. Label a random few in each
# of its groups, and carry what you find through the tree. Choose its prompt on other labels. If
# some rows were more likely to be labelled, give each its weight.
#
# So can we trust the judge? Alone, it is confidently wrong. With 200 labels, it is a real help.

# %% [markdown]
# That completes Part IV. [Which metric, when](../docs/which-metric.md) has its methods too.
