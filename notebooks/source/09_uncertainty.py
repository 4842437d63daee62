# %% [markdown]
# # 09. How sure is that number?
#
# A filter gets 90 of 100 test emails right. The contract says that it must be more than 85%
# accurate. Has it passed?

# %% tags=["illustration"]
import openings

openings.tally(90)

# %% [markdown]
# By the end of this lesson you will be able to put an interval around a share or a cost, say what
# that interval means, and work out how large a test set you need. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## What you measure is the truth plus luck
#
# Imagine a filter whose **true accuracy** is exactly 0.85. It just fails the contract.
#
# We test it 200 times, each time on 100 new emails.
#
# Notes: We never see the truth, so we invent a world in which we know it.

# %% [markdown]
# ## One filter, many test sets
#
# A filter's **true accuracy** is its accuracy on all the mail that it will ever meet. A test set is
# only a sample of that mail, so what you measure is the truth plus some luck.
#
# We never see the truth, but we can invent a world in which we know it. Imagine a filter whose true
# accuracy is exactly 0.85, so that it just fails the contract. We test it 200 times, each time on
# 100 new emails.
#
# `random.binomial(100, 0.85, size=200)` does that, and gives the number right in each test. We try
# three other imaginary filters too. Each dot is one test, and the line is at 0.90.

# %% [markdown] guess="lucky_test"
# **Guess.** How often will the 0.85 filter get 90 or more right?

# %% [markdown] tags=["slide"]
# ## One filter, many results
#
# Notes: Each dot is one test. Look at the row for 0.85 first. Then follow the line at 0.90 down,
# and ask which of the four filters could be ours.

# %% tags=["slide-output-only"]
random = np.random.RandomState(0)  # a source of random numbers, with the seed 0
worlds = {}
for truth in [0.75, 0.85, 0.93, 0.99]:
    worlds[f"true {truth}"] = random.binomial(100, truth, size=200) / 100

cu.plot_dots(
    worlds,
    mark=0.9,
    title="Four filters: the same filter gives many different results",
    xlabel="accuracy on 100 emails",
)

# %% [markdown] tags=["answer"]
# Look at the row for 0.85. The filter never changed, yet about one test in 10 gave 0.90 or more. So
# a result of 90 could well come from a filter that fails the contract.

# %% tags=["author"]
assert 15 <= np.sum(worlds["true 0.85"] >= 0.9) <= 25

# %% [markdown] tags=["slide"]
# ## A range of truths fits our result
#
# That range is a **confidence interval**. For 90 right of 100:
#
# Notes: Ask again whether the filter has passed. It has not shown that it passes. It needs a larger
# test.

# %% [markdown]
# ## Which filter is ours?
#
# We *measured* 0.90. Which true accuracies could have given that? Follow the line down through the
# four rows. The top and bottom filters never reach it. Either of the middle two could be ours.
#
# So a range of truths fits our result. That range is called a **confidence interval**. For a share,
# a formula called the **Wilson interval** gives nearly that range.

# %% tags=["slide-output-only"]
cu.wilson_interval(90, 100)  # 90 right, of 100

# %% [markdown]
# Any true accuracy from 0.826 to 0.945 fits this test. Some of those pass the contract and some
# fail it. So the filter has not shown that it passes. It needs a larger test.

# %% tags=["author"]
assert [np.any(results == 0.9) for results in worlds.values()] == [False, True, True, False]
assert worlds["true 0.75"].max() < 0.9 < worlds["true 0.99"].min()
ninety = cu.wilson_interval(90, 100)
assert (round(ninety.low, 3), round(ninety.high, 3)) == (0.826, 0.945)

# %% [markdown] tags=["slide"]
# ## What the 95% means
#
# - Every test set gives a different interval.
# - An interval that contains the truth **covers** it.
# - The method covers about 95 times in 100.
#
# Notes: Your own interval either covers or does not, and you cannot tell which.

# %% [markdown]
# ## What the 95% means
#
# Every test set gives a different interval. When an interval contains the truth, we say that it
# **covers** it. A very lucky or unlucky test gives an interval that misses. A 95% interval is made
# just wide enough to cover about 95 times in 100.
#
# In the explorer, the true accuracy is 0.9. Each line is the interval from one test set. A dot
# marks those that miss. Drag the slider to each end.

# %% [markdown] guess="growing_test_sets"
# **Guess.** What happens to the intervals as the test sets grow?

# %% [markdown] tags=["slide"]
# ## Narrower, and they miss as often
#
# Notes: Drag to each end. Then read the mean width at 100, 400 and 1,600 cases, and ask for the
# rule.

# %% tags=["slide-output-only"]
cu.interval_explorer()

# %% [markdown] tags=["answer"]
# The share that cover stays between 93% and 97% at every size. More cases give a narrower interval,
# with the same promise. (The share is not exactly 95%, because the formula is an approximation. It
# does worse when there are few cases and the truth is near 0 or 1.)
#
# So the 95% describes how often the *method* works. Your own interval either covers the truth or
# does not, and you cannot tell which.

# %% tags=["author"]
from scipy.stats import binom

explorer, widths = cu.interval_explorer(), {}
for _, size in explorer.slider.options:
    explorer.slider.value = size
    widths[size], covered = (row.value for row in explorer._now().panels[1].rows)
    assert 0.925 < covered < 0.975
assert [round(widths[size], 2) for size in (100, 400, 1600)] == [0.12, 0.06, 0.03]
assert cu.wilson_interval(16, 17).high < 0.99 and binom.pmf(17, 17, 0.99) < 0.85

# %% [markdown]
# An interval allows only for the luck of which emails were tested. If tomorrow's mail is different,
# or your labels are wrong, it will not warn you.

# %% [markdown] tags=["slide"]
# ## To halve the width, take four times the cases
#
# For recall, only the positives count.
#
# At 2% spam, 1,381 emails hold only 28. Say that a filter catches 21:
#
# Notes: Ask how many positives there are, and not how many rows.

# %% [markdown]
# ## How many emails are enough?
#
# In the explorer, read the mean width at 100, 400 and 1,600 cases.
# **To halve the width, you need four times the cases.**
#
# But count the right cases. Recall is a share of the spam, so only the spam helps. At 2% spam, our
# 1,381 test emails would hold only 28. Suppose that a filter catches 21 of them.
#
# That leaves only 7 misses. With under ten on either side, Wilson's interval can be too narrow. So
# from now on use `cu.share_interval`: it gives Wilson's when that is safe, and a wider one when not.

# %% tags=["slide-output-only"]
cu.share_interval(21, 28)

# %% [markdown]
# Any recall from 0.55 to 0.89 fits. When positives are rare, ask how many positives a test set has,
# and not how many rows.

# %% tags=["author"]
few = cu.share_interval(21, 28)
assert (round(few.low, 2), round(few.high, 2)) == (0.55, 0.89)
assert few.high > cu.wilson_interval(21, 28).high and cu.share_interval(90, 100) == ninety
assert round(1381 * 0.02) == 28

# %% [markdown]
# **Exercise.** With 400 cases, the explorer's width was 0.06, or 0.03 on each side. So to know a
# recall near 0.9 that well, you need about 400 spam emails. Your mail is 2% spam. How many emails,
# drawn at random, should you expect to label?

# %% exercise="emails_needed"
answer = ...

cu.check("emails_needed", answer)

# %% [markdown] tags=["slide"]
# ## The bootstrap: an interval for a cost
#
# 1. Draw a set of the same size from the test set, **with replacement**.
# 2. Work out its cost.
# 3. Do that 1,000 times, and keep the middle 95%.
#
# Notes: Show one resample with four cards in a hat, putting each card back. The method needs ten or
# more of each kind of error.

# %% [markdown]
# ## An interval for the cost
#
# The filter of lesson 06 cost 26 for each 100 emails. A cost is not a share, so Wilson's formula
# does not fit it.
#
# We would like many test sets, but we have only one. The **bootstrap** draws a new set of the same
# size from that one, **with replacement**: each email goes back after it is drawn, so some come
# twice and some not at all. Each such draw is a **resample**. From the emails A, B, C and D, you
# might draw B, D, B, A.
#
# Why does that help? Our test set has 21 false alarms. Another test set might have 16, or 26.
# Resamples vary in about the same way, so they show how much luck can do.
#
# Start with the cost of each test email: 0 for the 1,216 right answers, 1 for the 144 misses, and
# 10 for the 21 false alarms. `random.choice` draws a resample of those.

# %%
each_cost = np.array([0] * 1216 + [1] * 144 + [10] * 21)
costs = []
for _ in range(1000):
    resample = random.choice(each_cost, size=len(each_cost))
    costs.append(100 * np.mean(resample))

# %% [markdown]
# Leave out the lowest 2.5% and the highest 2.5% of those 1,000 costs. The two ends of the 95%
# that remain are called the 2.5 and 97.5 percentiles, and `np.percentile` finds them.

# %% tags=["slide-output-only"]
low, high = np.percentile(costs, [2.5, 97.5])
print(f"cost for each 100 emails: {low:.0f} to {high:.0f}")

# %% [markdown]
# So any true cost from 19 to 32 fits our test. Never flagging costs 39, which is well outside.

# %% tags=["author"]
spam = cu.load_spam()
X_rest, X_test, y_rest, y_test = cu.train_test_split(
    spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0
)
X_train, X_val, y_train, y_val = cu.train_test_split(
    X_rest, y_rest, test_size=0.3, stratify=y_rest, random_state=0
)
model = cu.make_filter("logistic").fit(X_train, y_train)
chosen = cu.best_threshold(y_val, model.predict_proba(X_val)[:, 1], fp_cost=10, fn_cost=1)

y_pred = model.predict_proba(X_test)[:, 1] >= chosen
counts = cu.confusion_counts(y_test, y_pred)
assert (counts.total, counts.tp + counts.fn) == (len(each_cost), 544) == (1381, 544)
assert (counts.fp, counts.fn) == (np.sum(each_cost == 10), np.sum(each_cost == 1))
assert round(100 * each_cost.mean()) == 26 and (round(low), round(high)) == (19, 32)

# %% [markdown]
# ## Ten out of ten
#
# Here is a very small test: a filter that caught 10 spam emails out of 10. Each email counts as
# 1 if it was caught, so recall is their mean.

# %% [markdown] guess="ten_out_of_ten"
# **Guess.** What interval will the bootstrap give for its recall?

# %%
caught = np.ones(10)
recalls = [np.mean(random.choice(caught, size=10)) for _ in range(1000)]
print(f"bootstrap: {np.percentile(recalls, 2.5):.2f} to {np.percentile(recalls, 97.5):.2f}")
ten = cu.share_interval(10, 10)
print(f"formula:   {ten.low:.2f} to {ten.high:.2f}")

# %% [markdown] tags=["answer"]
# No resample can hold a miss, so the bootstrap claims a recall of exactly 1. But take a filter with
# a true recall of 0.9. Its chance of ten catches in a row is 0.9 multiplied by itself ten times, or
# 0.35. So it gives our result about one time in three. The formula allows for that.
#
# The bootstrap can only draw what the test set holds. So use it when there are ten or more of each
# kind of error. For a plain share, use `cu.share_interval`.

# %% tags=["author"]
assert min(recalls) == 1 and ten.low < 0.9 and round(0.9**10, 2) == 0.35

# %% [markdown]
# **Exercise.** A test set has 5,000 emails, of which 12 are spam. The filter catches all 12. The
# customer needs a recall of at least 0.9. What do you say?

# %% exercise="promise_recall"
answer = ...

cu.check("promise_recall", answer)

# %% tags=["author"]
assert round(cu.share_interval(12, 12).low, 2) == 0.74 and round(0.8**-12) == 15

# %% [markdown]
# ## In scikit-learn
#
# scikit-learn gives no intervals. SciPy, a library for statistics, has Wilson's:
# `scipy.stats.binomtest(90, 100).proportion_ci(method="wilson")`. For the wider one, write `"exact"`.

# %% tags=["author"]
import scipy.stats

theirs = scipy.stats.binomtest(90, 100).proportion_ci(method="wilson")
assert np.allclose(theirs, [ninety.low, ninety.high])
assert np.allclose(scipy.stats.binomtest(21, 28).proportion_ci(method="exact"), [few.low, few.high])

# %% [markdown] tags=["slide"]
# ## The loans: could the saving be luck?
#
# For a share, use a formula:
#
# ```python
# scipy.stats.binomtest(90, 100).proportion_ci(method="wilson")
# ```
#
# For a cost or a saving, use the bootstrap.
#
# Notes: Ask which of the two the investor's question needs.

# %% [markdown]
# ## Your turn: the loans
#
# The investor asks: "You say that the model saves me money. Could that be luck?"

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Find a 95% interval for the total saving, compared with funding every test loan.
# Turn down a loan when its risk is at least 0.09. That is lesson 08's threshold for these prices:
# 1 / (1 + 10). Return each test loan's risk, and the two ends of the interval.


# %% exercise="bootstrap_loans"
def bootstrap_loans(train, test):
    features = train.columns.drop("outcome")
    model = cu.make_filter().fit(train[features], train["outcome"])
    risk = model.predict_proba(test[features])[:, 0]  # the probability of "bad"

    # Make two masks, with one value for each test loan.
    is_bad = ...
    turned_down = ...

    # Each loan saves 10 if it is bad and turned down, -1 if it is good and turned down, or else 0.
    # A mask counts as 1s and 0s, so 10 * mask is 10 where the mask is True, and 0 elsewhere.
    saved = ...

    # Draw 1,000 resamples of saved, and keep the sum of each. Then find the percentiles.
    low, high = ..., ...
    return risk, low, high


cu.check("bootstrap_loans", bootstrap_loans)

# %% [markdown] tags=["answer"]
# The saving is about 190, and its interval runs from about 30 to 340. So luck is a poor explanation
# for there being a saving. But it could be far smaller than it looks. With other splits, the
# interval sometimes reaches down to 0. And the interval takes our prices on trust: it cannot tell
# you whether every good loan really earns the same.

# %% tags=["author"]
import pandas as pd
from sklearn.model_selection import train_test_split

risks, saving_low, saving_high = bootstrap_loans(train, test)
refused = cu.counts_at(test["outcome"] == "bad", risks, 0.09)
assert round(10 * refused.tp - refused.fp, -1) == 190 and round(1 / (1 + 10), 2) == 0.09
assert abs(saving_low - 30) < 15 and abs(saving_high - 340) < 15
loans = pd.concat([train, test])
splits = [
    train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=seed)
    for seed in range(20)
]
assert 1 <= sum(bootstrap_loans(*split)[1] <= 0 for split in splits) <= 4

# %% [markdown]
# ## Aside: repeated emails
#
# Some emails appear more than once in the spam file. So some of our test emails have a copy among
# those that we trained on, or chose the threshold with. Those are not really new to the filter.
# Without them, the interval for the cost hardly moves: it is 20 to 33.

# %% [markdown] tags=["slide"]
# ## Our verdict: it costs 19 to 32 for each 100 emails
#
# - An interval shows which truths fit a result.
# - Its 95% is a promise about the method.
# - It allows only for the luck of the draw.
#
# Notes: Discuss: your interval is very narrow. How could the filter still disappoint next month?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# A test result is the truth plus luck, and an interval shows which truths fit it. Its 95% is a
# promise about the method. Four times the cases halve the width, and for recall only the positives
# count. Give an interval for the number that decides, which is often a cost.
#
# Our verdict on the filter now: on mail like this, it costs between 19 and 32 for each 100 emails.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% tags=["author"]
seen = {tuple(row) for row in X_rest}
new = np.array([tuple(row) not in seen for row in X_test])
fresh = cu.bootstrap_interval(
    y_test[new],
    y_pred[new],
    lambda c: 100 * c.cost(fp_cost=10, fn_cost=1) / c.total,
    random_state=0,
)
assert (round(fresh.low), round(fresh.high)) == (20, 33)

# %% [markdown]
# If every result is uncertain, how can you say that one filter beats another?
