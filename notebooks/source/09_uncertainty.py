# %% [markdown]
# # 09. How sure is that number?
#
# A filter gets 90 of 100 test emails right. The contract says that it must be more than 85%
# accurate. Has it passed?
#
# By the end of this lesson you will be able to put an interval around a share or a cost, say what
# that interval means, and work out how large a test set you need. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown]
# **Warm-up.** Two quick questions on earlier lessons.

# %%
cu.quiz("before_uncertainty")

# %% [markdown]
# ## One filter, many test sets
#
# A filter's **true accuracy** is its accuracy on all the mail that it will ever meet. A test set is
# only a sample of that mail, so what you measure is the truth plus some luck.
#
# We never see the truth, but we can invent a world in which we know it. Imagine a filter whose true
# accuracy is exactly 0.85, so that it just fails the contract. We test it on 100 emails. Then we do
# it again with 100 new emails, 200 times in all.
#
# `random.binomial` plays that game for us. For each test, it says how many of the emails the filter
# got right. In the picture each dot is one test, and the line is at 0.90. The dots are spread
# upwards only so that you can see them.

# %% [markdown] guess="about one test in 10"
# **Guess.** How often will this filter get 90 or more right?
#
# - in none of the tests
# - about one test in 10
# - about one test in 2

# %%
random = np.random.RandomState(0)


def many_tests(true_accuracy):
    return random.binomial(100, true_accuracy, size=200) / 100


measured = many_tests(0.85)
print(np.sum(measured >= 0.9), "of the 200 tests gave 0.90 or more")
cu.plot_dots(
    {"true 0.85": measured},
    mark=0.9,
    title="200 tests: one filter gets many different results",
    xlabel="accuracy on 100 emails",
)

# %% [markdown] tags=["answer"]
# The filter never changed, and its results run from below 0.80 to above 0.90. So a result of 90
# could well come from a filter that fails the contract. All it needs is an easy test set.

# %% tags=["author"]
assert 15 <= np.sum(measured >= 0.9) <= 25 and measured.min() < 0.8 and measured.max() > 0.9

# %% [markdown]
# ## Which filter is ours?
#
# Now turn the question around. We *measured* 0.90. Which true accuracies could have given that?
# Here are four imaginary filters, each tested 200 times.

# %%
worlds = {}
for truth in [0.75, 0.85, 0.93, 0.99]:
    worlds[f"true {truth}"] = many_tests(truth)

cu.plot_dots(
    worlds,
    mark=0.9,
    title="More than one truth can give a result of 0.90",
    xlabel="accuracy on 100 emails",
)

# %% [markdown]
# Follow the line down through the four rows. The top filter is too poor ever to reach it, so that
# is not our filter. The bottom one is too good to fall so low, so that is not ours either. The two
# in the middle both land on the line at times. Either could be ours.
#
# So a range of truths fits our result. That range is called a **confidence interval**. You need not
# simulate to find it. For a share, a formula called the **Wilson interval** comes close. Give it
# the number right, and the number of cases.

# %%
cu.wilson_interval(90, 100)

# %% [markdown]
# Any true accuracy from 0.826 to 0.945 fits this test. Some of those pass the contract and some
# fail it. So the filter has not shown that it passes. It needs a larger test.

# %% tags=["author"]
assert [np.any(results == 0.9) for results in worlds.values()] == [False, True, True, False]
assert worlds["true 0.75"].max() < 0.9 < worlds["true 0.99"].min()
ninety = cu.wilson_interval(90, 100)
assert (round(ninety.low, 3), round(ninety.high, 3)) == (0.826, 0.945)

# %% [markdown]
# ## What the 95% means
#
# Every test set gives a different interval. When an interval contains the truth, we say that it
# **covers** it. A very lucky or very unlucky test set gives an interval that misses. A 95% interval
# is made just wide enough to cover about 95 times in 100.
#
# In the explorer, the true accuracy is 0.9. Each line is the interval from one test set, in order
# from the unluckiest to the luckiest. A dot marks those that miss. Drag the slider to each end.

# %% [markdown] guess="they get narrower, and miss as often"
# **Guess.** What happens to the intervals as the test sets grow?
#
# - they get narrower, and miss less often
# - they get narrower, and miss as often
# - they stay as wide, and miss less

# %%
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
# Two cautions. An interval is about the truth, so it does not say that 95% of new test sets will
# give a result inside it. And it covers only the luck of which emails were tested. If tomorrow's
# mail is different, or your labels are wrong, it will not warn you.
#
# **Exercise.** Given the low ends and the high ends of many intervals, as two arrays, return the
# share that cover the truth. An end that equals the truth counts.


# %% exercise="coverage"
def coverage(lows, highs, truth):
    return ...


cu.check("coverage", coverage)

# %% [markdown]
# ## How many emails are enough?
#
# In the explorer, read the mean width at 100, 400 and 1,600 cases.
# **To halve the width, you need four times the cases.**
#
# But count the right cases. Each metric is a share of something, and only that something helps.
# Here is the filter that we chose in lesson 06, at its threshold, on its 1,381 test emails.

# %%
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
counts

# %%
intervals = {
    "accuracy, of 1,381 emails": cu.wilson_interval(counts.tp + counts.tn, counts.total),
    "recall, of 544 spam": cu.wilson_interval(counts.tp, counts.tp + counts.fn),
    "recall, of 28 spam": cu.wilson_interval(21, 28),
}
cu.plot_intervals(
    intervals,
    title="With few spam emails, the interval for recall is wide",
    xlabel="value, with its 95% interval",
)

# %% [markdown]
# The last row imagines a test set of the same size with 2% spam, in which the filter catches 21
# of 28. The recall is about the same, but now anything from 0.57 to 0.87 fits. When positives are
# rare, ask how many positives a test set has, and not how many rows.

# %% tags=["author"]
assert (counts.total, counts.tp + counts.fn, round(1381 * 0.02)) == (1381, 544, 28)
assert (
    np.all(np.diff([i.high - i.low for i in intervals.values()]) > 0) and round(chosen, 2) == 0.74
)
few = intervals["recall, of 28 spam"]
assert (round(few.low, 2), round(few.high, 2)) == (0.57, 0.87) and abs(
    few.value - counts.recall
) < 0.02

# %% [markdown]
# **Exercise.** To measure a recall near 0.9 to within 0.03 either way, you need about 400 spam
# emails. Your mail is 2% spam. How many emails, drawn at random, should you expect to label?

# %% exercise="emails_needed"
answer = ...

cu.check("emails_needed", answer)

# %% [markdown]
# **Exercise.** A test set has 5,000 emails, of which 12 are spam. The filter catches all 12. The
# customer needs a recall of at least 0.9. What do you say?
#
# - `"a"`: it passes, since it did not miss a single spam
# - `"b"`: it passes, since 5,000 emails is a large test
# - `"c"`: we cannot tell until we have tested more spam

# %% exercise="promise_recall"
answer = ...

cu.check("promise_recall", answer)

# %% [markdown]
# ## An interval for the cost
#
# The number that decided lesson 06 was a cost: 26 for each 100 emails. A cost is not a share, so
# Wilson's formula does not fit it.
#
# We would like to draw many new test sets and watch the cost vary, but we have only one. The
# **bootstrap** lets that one play the part of the world. It draws a new set of the same size from
# it, **with replacement**: each email goes back after it is drawn, so some come twice and some not
# at all. Each such draw is a **resample**. Here are three resamples of five emails.

# %%
for _ in range(3):
    print(random.choice(["A", "B", "C", "D", "E"], size=5))

# %% [markdown]
# Now take 1,000 resamples of our test set, and work out the cost of each. Leave out the lowest 2.5%
# and the highest 2.5% of those costs. The two ends of the 95% that remain are called the 2.5 and
# 97.5 percentiles, and `np.percentile` finds them.


# %%
def cost_per_100(counts):
    return 100 * counts.cost(fp_cost=10, fn_cost=1) / counts.total


costs = []
for _ in range(1000):
    rows = random.choice(1381, size=1381)  # the same rows for the labels and the predictions
    costs.append(cost_per_100(cu.confusion_counts(y_test[rows], y_pred[rows])))

low, high = np.percentile(costs, [2.5, 97.5])
print(f"cost for each 100 emails: {low:.0f} to {high:.0f}")

# %% [markdown]
# That is wide, for 1,381 emails. More than half of the cost comes from just 21 false alarms, and a
# few more or fewer would change it a lot. The draws are random, so with another seed each end could
# move by 1.

# %% tags=["author"]
assert round(cost_per_100(counts)) == 26 and abs(low - 19) < 1 and abs(high - 32) < 1
assert counts.fp == 21 and 10 * counts.fp > counts.fn
assert round(cu.wilson_interval(12, 12).low, 2) == 0.76 and round(0.8**-12) == 15

# %% [markdown]
# What the customer wants to know is whether the filter beats doing nothing. So put the interval
# around the *saving*: the cost of never flagging, minus our cost. `cu.bootstrap_interval` runs the
# loop for you, for any function of the counts. Its result has the two ends as `.low` and `.high`.


# %%
def saving_per_100(counts):
    never_flag = counts.tp + counts.fn  # every spam gets through, at a cost of 1
    return 100 * (never_flag - counts.cost(fp_cost=10, fn_cost=1)) / counts.total


cu.bootstrap_interval(y_test, y_pred, saving_per_100, random_state=0)

# %% [markdown]
# The whole interval is above 0, so luck is a poor explanation for the saving. Its size is much less
# certain.
#
# Now a very small test: a filter that caught 10 spam emails out of 10.

# %% [markdown] guess="from 1.0 to 1.0"
# **Guess.** What interval will the bootstrap give for its recall?
#
# - from 0.5 to 1.0
# - from 0.7 to 1.0
# - from 1.0 to 1.0

# %%
print("bootstrap:", cu.bootstrap_interval([1] * 10, [1] * 10, "recall", random_state=0))
print("Wilson:   ", cu.wilson_interval(10, 10))

# %% [markdown] tags=["answer"]
# The bootstrap can only draw what the test set holds. No resample can hold a miss, so the bootstrap
# claims a recall of exactly 1. Yet a filter with a true recall of 0.9 catches 10 of 10 about one
# time in three. So use Wilson for a plain share. Keep the bootstrap for other metrics, on test sets
# with at least ten or so of each kind of error. The course's functions add a note when there are
# too few.

# %% tags=["author"]
saved = cu.bootstrap_interval(y_test, y_pred, saving_per_100, random_state=0)
assert (round(saved.value), round(saved.low), round(saved.high)) == (14, 7, 21)
ten = cu.bootstrap_interval([1] * 10, [1] * 10, "recall", random_state=0)
assert ten.low == 1 and ten.notes and abs(0.9**10 - 1 / 3) < 0.02

# %% [markdown]
# ## In scikit-learn
#
# scikit-learn gives no intervals. They are in SciPy, the statistics library that it is built on.

# %%
from scipy import stats

theirs = stats.binomtest(90, 100).proportion_ci(method="wilson")
print(f"Wilson: {theirs.low:.3f} to {theirs.high:.3f}")

# %% [markdown]
# That matches ours. SciPy also has `stats.bootstrap`. Give it `paired=True`, which keeps each label
# with its own prediction. For AUC, `cu.auc_interval` gives **DeLong's interval**, a formula that is
# made for it.

# %% tags=["author"]
assert np.allclose(theirs, [ninety.low, ninety.high])
resampled = stats.bootstrap((y_test, y_pred), cu.f1, paired=True, n_resamples=1000, random_state=0)
mine = cu.bootstrap_interval(y_test, y_pred, "f1", random_state=0)
assert np.allclose(resampled.confidence_interval, [mine.low, mine.high], atol=0.005)

# %% [markdown]
# ## Your turn: the loans
#
# The investor asks: "You say that the model saves me money. Could that be luck?"
#
# **Exercise.** Train the model, and turn down the test loans whose probability of `"bad"` is at
# least 0.09. As before, funding a bad loan costs 10, and turning down a good one costs 1. The
# saving is the total cost of funding every test loan, minus the model's total cost. Find a 95%
# interval for it, from 1,000 resamples or more.
#
# To pick rows by number, as the loop above does, first turn a pandas column into an array with
# `.to_numpy()`. The imports are yours this time, and the file is `cu.data_file("loans")`.

# %% exercise="loans_saving"
import pandas as pd

loans = pd.read_csv(cu.data_file("loans"))

train, test = ..., ...
loan_model = ...
saving_low, saving_high = ..., ...

cu.check("loans_saving", (loan_model, train, test, saving_low, saving_high))

# %% [markdown] tags=["answer"]
# With a stratified 30% test set and `random_state=0`, the saving is about 300, and its interval
# runs from about 150 to 470. So luck is a poor explanation for there being a saving. But it could
# be half as large as it looks, and the investor should hear that. Other seeds give other savings,
# typically about 250, and now and then the interval reaches down to 0.

# %% tags=["author"]
from sklearn.model_selection import train_test_split

assert abs(saving_low - 150) < 15 and abs(saving_high - 470) < 15
loans = pd.read_csv(cu.data_file("loans"))
features = loans.columns.drop("outcome")
lows = []
for seed in range(20):
    part, rest = train_test_split(
        loans, test_size=0.3, stratify=loans["outcome"], random_state=seed
    )
    refused = (
        loan_model.fit(part[features], part["outcome"]).predict_proba(rest[features])[:, 0] >= 0.09
    )
    lows.append(
        cu.bootstrap_interval(
            rest["outcome"] == "bad", refused, lambda c: 10 * c.tp - c.fp, random_state=0
        )
    )
assert abs(np.median([each.value for each in lows]) - 250) < 30
assert round(lows[0].value, -2) == 300 and 1 <= sum(each.low <= 0 for each in lows) <= 3

# %% [markdown]
# ## Recap
#
# A test result is the truth plus luck, and an interval shows which truths fit it. Its 95% is a
# promise about the method. Four times the cases halve the width, and for recall only the positives
# count. Give an interval for the number that decides, which is often a cost.
#
# Our verdict on the filter now: on mail like this, it saves between 7 and 21 for each 100 emails,
# where doing nothing costs 39. (That counts the repeated emails of lesson 01's aside. Without the
# test emails that have a copy among the others, it is 6 to 21.)
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %%
cu.quiz("uncertainty")

# %% tags=["author"]
seen = {tuple(row) for row in X_rest}
new = np.array([tuple(row) not in seen for row in X_test])
fresh = cu.bootstrap_interval(y_test[new], y_pred[new], saving_per_100, random_state=0)
assert (round(fresh.low), round(fresh.high)) == (6, 21) and round(100 * counts.prevalence) == 39

# %% [markdown]
# If every result is uncertain, how can you say that one filter beats another? Next:
# [10. Comparing models](10_comparing_models.ipynb).
