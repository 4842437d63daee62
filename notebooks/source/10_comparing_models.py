# %% [markdown]
# # 10. Comparing models
#
# Logistic regression is 93.0% accurate on our test set, and 15 nearest neighbours 89.6%. Is the
# first really better, or was it just lucky with these emails?

# %% tags=["illustration"]
import openings

openings.race({"Logistic regression": 0.93, "15 nearest neighbours": 0.896})

# %% [markdown]
# We begin with accuracy at the default threshold, because right and wrong are easy to count.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Cross-validation: every email takes a turn
#
# Divide the emails into five **folds**. Test on each in turn.
#
# Notes: It does the job of a validation set, so run it on the training emails alone.

# %% [markdown]
# ## Let every email take a turn
#
# One split tests on only some of the emails. **Cross-validation** uses them all. Divide the emails
# into five parts, called **folds**. Test on one fold and train on the other four. Then do the same
# for each fold in turn. With ten emails:

# %% tags=["slide-output-only"]
emails = np.arange(10)
fold_of = np.array([0, 0, 1, 1, 2, 2, 3, 3, 4, 4])
for fold in range(5):
    print("test on", emails[fold_of == fold], " train on", emails[fold_of != fold])

# %% [markdown] tags=["slide"]
# ## Choose by the mean of the folds
#
# The spread of the folds is not a confidence interval.
#
# Notes: The spread describes single folds, and not how sure you can be of their mean.

# %% [markdown]
# Each email is tested once, by a model that has not seen it. Cross-validation does the job of a
# validation set, helping you to choose. So we run it on the training emails, and leave the test set
# alone.
#
# In scikit-learn, `StratifiedKFold` makes the folds, with the same mix of classes in each.
# `cross_val_score` trains and tests a new copy of the model for each fold, and gives an array of
# the accuracies.

# %% tags=["slide-output-only"]
from sklearn.model_selection import StratifiedKFold, cross_val_score

spam = cu.load_spam()
X, X_test, y, y_test = cu.train_test_split(
    spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0
)

folds = StratifiedKFold(5, shuffle=True, random_state=0)
five = {}
for name in ["logistic", "15-nn"]:
    five[name] = cross_val_score(cu.make_filter(name), X, y, cv=folds)
    print(name, five[name].round(2), f"mean {np.mean(five[name]):.3f}")

# %% [markdown]
# Logistic regression has the higher mean. That mean rests on all 3,220 training emails, so it is
# steadier than any one fold.
#
# Many reports also quote the spread of the folds: how far apart their results lie. But that
# describes single folds, and not how sure you can be of their mean.
# **The spread of the folds is not a confidence interval.** Choose by their mean, and then report
# the test result with its interval, as in lesson 09.

# %% tags=["author"]
assert len(y) == 3220 and np.mean(five["logistic"]) > np.mean(five["15-nn"]) + 0.01

# %% [markdown] tags=["slide"]
# ## Only the disagreements matter
#
# A is logistic regression, and B is 15-NN.
#
# Notes: Ask which boxes say nothing about who is better. Crossing those out leaves 97 emails.

# %% [markdown]
# ## Only the disagreements matter
#
# Now for the test set. Call logistic regression A, and 15-NN B. We compare them email by email.

# %% tags=["slide-output-only"]
a, b = cu.run_filter("logistic"), cu.run_filter("15-nn")
a_right, b_right = a.y_pred == y_test, b.y_pred == y_test
cu.table(
    {
        "": ["A right", "A wrong"],
        "B right": [np.sum(a_right & b_right), np.sum(~a_right & b_right)],
        "B wrong": [np.sum(a_right & ~b_right), np.sum(~a_right & ~b_right)],
    }
)

# %% [markdown]
# An email that both get right, or both get wrong, says nothing about which is better. That leaves
# 97 emails. A wins 72 of them, and B wins 25.

# %% tags=["author"]
assert (np.sum(a_right & ~b_right), np.sum(~a_right & b_right)) == (72, 25)
assert (f"{a_right.mean():.1%}", f"{b_right.mean():.1%}") == ("93.0%", "89.6%")

# %% [markdown] tags=["slide"]
# ## Could a coin do that?
#
# If the filters were equally accurate, each disagreement would be the toss of a coin.
#
# The **p-value** is how often a fair coin gives a result at least as uneven as ours, in either
# direction.
#
# Three tosses can fall in 8 ways. So 3 to 0 has a p-value of 2/8.
#
# Notes: List the eight ways on the board. Learners will forget TTT, which is the other direction.

# %% [markdown]
# ## Could a coin do that?
#
# Suppose that the two filters were equally accurate. Then each disagreement would be like the toss
# of a coin. Its two sides, heads (H) and tails (T), are equally likely, and heads is a win for A.
# Even a fair coin seldom gives exactly half heads, so one filter would usually lead by luck.
#
# So ask: how often would a fair coin give a result at least as uneven as ours, in either direction?
# That chance is the **p-value**. A small one means that luck is a poor explanation. By habit,
# people call a p-value below 0.05 **statistically significant**, though nothing special happens at
# that line.
#
# Try a tiny case. Three tosses can fall in 8 ways: HHH, HHT, HTH and so on. Two of those ways, HHH
# and TTT, are 3 to 0. So a result of 3 to 0 has a p-value of 2/8.

# %% [markdown]
# **Exercise.** Two filters disagree on just four emails, and A wins all four. What is the p-value?

# %% exercise="four_tosses"
answer = ...

cu.check("four_tosses", answer)

# %% [markdown]
# Now let's toss 97 coins, 20,000 times, and draw how often each number of heads comes up. The line
# marks our 72. After that, **McNemar's test** works the p-value out exactly.

# %% [markdown] guess="uneven_split"
# **Guess.** What is the p-value of 72 to 25?

# %% [markdown] tags=["slide"]
# ## Our 72 is far outside what luck gives
#
# Notes: None of the 20,000 trials was so uneven.

# %% tags=["slide-output-only"]
random = np.random.RandomState(0)
heads = random.binomial(97, 0.5, size=20_000)

wins = np.arange(20, 78)
shares = [np.mean(heads == number) for number in wins]
cu.plot_lines(
    wins,
    {"equal filters": shares},
    title="Fair coins: 95% of the time, luck gives A 39 to 58 wins",
    xlabel="disagreements won by A, of 97",
    ylabel="share of the trials",
    mark=72,
)

# %% [markdown] tags=["slide"]
# ## McNemar's test
#
# Report the size of the gap, with its interval.
#
# Notes: The interval is the more useful part. All of it lies above 0, and it says how large the
# lead may be.

# %% tags=["slide-output-only"]
cu.mcnemar(y_test, a.y_pred, b.y_pred)

# %% [markdown] tags=["answer"]
# Our 72 is far outside what luck gives. None of the 20,000 trials was so uneven.
#
# The test also gives the size of the gap. A is ahead by 0.034, with a 95% interval of about 0.02 to
# 0.05. That interval is the more useful part. All of it lies above 0, and it also says how large
# the lead may be.

# %% tags=["author"]
assert 0.95 < np.mean((heads >= 39) & (heads <= 58)) < 0.965 and not np.any(
    (heads >= 72) | (heads <= 25)
)
result = cu.mcnemar(y_test, a.y_pred, b.y_pred)
assert round(result.difference, 3) == 0.034 and result.p_value < 0.001
assert (round(result.low, 2), round(result.high, 2)) == (0.02, 0.05)

# %% [markdown] tags=["slide"]
# ## What a p-value does not say
#
# - It is not the chance that the filters are equal.
# - It does not say that the gap matters.
#
# Now try the same two filters on test sets of only 150 emails.
#
# Notes: The p-value was worked out by assuming that the filters are equal, so it cannot be the
# chance of that.

# %% [markdown]
# ## What a p-value does not say
#
# It is not the chance that the filters are equal, since it was worked out by assuming that they
# are. A fair coin gives 3 to 0 one time in four. That does not give *your* coin one chance in four
# of being fair. Nor does it say that a gap matters: with a million emails, a tiny gap gets a tiny
# p-value.
#
# And what if the test set is small? Here are the same two filters, on 500 test sets of 150 emails
# drawn from ours. (`y_test[rows]` keeps the labels of the rows that were drawn.)

# %% [markdown] guess="small_tests"
# **Guess.** How often will the p-value be below 0.05?

# %% [markdown] tags=["slide"]
# ## A large p-value does not show that they are equal
#
# The difference is there. Most small test sets miss it.
#
# Notes: If the interval holds both 0 and a gap that would matter, this test set cannot tell.

# %% tags=["slide-output-only"]
p_values = []
for _ in range(500):
    rows = random.choice(len(y_test), size=150, replace=False)  # 150 different row numbers
    p_values.append(cu.mcnemar(y_test[rows], a.y_pred[rows], b.y_pred[rows]).p_value)

print(f"below 0.05 in {np.mean(np.array(p_values) < 0.05):.0%} of the small test sets")

# %% [markdown] tags=["answer"]
# Most of the time, the test misses a difference that is there. So a large p-value does not show
# that two filters are equal. Look at the interval instead. If it holds both 0 and a gap that would
# matter to you, then this test set cannot tell.

# %% tags=["author"]
assert abs(np.mean(np.array(p_values) < 0.05) - 0.2) < 0.06

# %% [markdown]
# **Exercise.** On 200 emails, a new filter wins 9 of its disagreements with the old one, and
# loses 5. The p-value is 0.42. What do you report?

# %% exercise="read_a_p_value"
answer = ...

cu.check("read_a_p_value", answer)

# %% tags=["author"]
assert round(cu.mcnemar([1] * 14, [1] * 9 + [0] * 5, [0] * 9 + [1] * 5).p_value, 2) == 0.42

# %% [markdown]
# ## Compare the number that decides
#
# McNemar's test counts every error the same. We do not: a false positive costs 10, and a miss 1.
# Here is logistic regression against lesson 08's timid model, which makes more errors.

# %% [markdown] guess="cheaper_model"
# **Guess.** Both use a threshold of 0.5. Which costs less?

# %% [markdown] tags=["slide"]
# ## More accurate is not always cheaper
#
# A false positive costs 10, and a miss 1.
#
# Notes: The timid model makes more errors, but fewer of the expensive kind. A gap in cost needs an
# interval too.

# %% tags=["slide-output-only"]
for name in ["logistic", "timid"]:
    counts = cu.confusion_counts(y_test, cu.run_filter(name).y_pred)
    cost = 100 * counts.cost(fp_cost=10, fn_cost=1) / counts.total
    print(f"{name}: {counts.fp} FP and {counts.fn} FN cost {cost:.0f} for each 100 emails")

# %% [markdown] tags=["answer"]
# The timid model makes fewer errors of the expensive kind. It costs 25, against 32.
#
# That gap needs an interval too. For each email, take the other filter's cost minus the timid
# model's. That is what the timid model saves there. It is 10 or 1 where only the other filter is
# wrong, −10 or −1 where only the timid one is, and 0 where they agree.
#
# Bootstrap that list, as in lesson 09. The saving is from about 0 to 14 for each 100 emails. So the
# timid model is probably cheaper, although it is less accurate.


# %% tags=["author"]
def each_cost(truth, predicted):
    return 10 * (predicted > truth) + (predicted < truth)


usual, timid = (each_cost(y_test, cu.run_filter(n).y_pred) for n in ("logistic", "timid"))
assert [round(100 * each.mean()) for each in (usual, timid)] == [32, 25]
assert set(usual - timid) == {10, 1, 0, -1, -10}
gaps = 100 * random.choice(usual - timid, size=(2000, len(y_test))).mean(axis=1)
assert np.allclose(np.percentile(gaps, [2.5, 97.5]), [0, 14], atol=1)
leads = []
for seed in range(15):
    X_a, X_b, y_a, y_b = cu.train_test_split(spam.X, spam.y, stratify=spam.y, random_state=seed)
    said = [cu.make_filter(n).fit(X_a, y_a).predict(X_b) for n in ("logistic", "timid", "15-nn")]
    usual, timid = each_cost(y_b, said[0]), each_cost(y_b, said[1])
    assert np.sum(usual > 0) < np.sum(timid > 0) and usual.sum() > timid.sum()
    leads.append(cu.mcnemar(y_b, said[0], said[2]).low)
assert np.mean(np.array(leads) > 0) > 0.8

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# folds = StratifiedKFold(5, shuffle=True, random_state=0)
# cross_val_score(model, X, y, cv=folds, scoring="roc_auc")
# ```
#
# The investor asks: "The lender already sets a higher interest rate for riskier loans. Why do I
# need your model?"
#
# Notes: Shuffle only when the order means nothing. Rows with dates, or several rows for each
# patient, need other folds.

# %% [markdown]
# ## In scikit-learn
#
# `cross_val_score` measures accuracy unless you name another metric with `scoring=`.

# %%
aucs = cross_val_score(cu.make_filter("logistic"), X, y, cv=folds, scoring="roc_auc")
print(f"mean AUC: {np.mean(aucs):.2f}")

# %% [markdown]
# With just `cv=5`, scikit-learn keeps the rows in the order of the file. Shuffle, as we did, when
# the order means nothing. Sometimes a shuffle gives a result that is too good. If each patient has
# several rows, keep all of a patient's rows on one side of the split. If the rows have dates, test
# on the latest.

# %% [markdown]
# ## Your turn: the loans
#
# The investor has one last doubt. "The lender already sets a higher interest rate for riskier
# loans. Why do I need your model?"
#
# This time you cross-validate on all the loans, with no test set.

# %%
import pandas as pd

loans = pd.read_csv(cu.data_file("loans"))

# %% [markdown]
# **Exercise.** Return the mean AUC of `cu.make_filter()` with all the features, and then with the
# interest rate alone. Use the `folds` that your function is given both times, so that the comparison
# is fair. The check begins with the five folds of this lesson. A table with one column needs double
# square brackets: `loans[["interest_rate"]]`.


# %% exercise="compare_loans"
def compare_loans(loans, folds):
    model_auc = ...
    rate_auc = ...
    return model_auc, rate_auc


cu.check("compare_loans", compare_loans)

# %% [markdown] tags=["answer"]
# The model has an AUC of 0.75, and the interest rate alone 0.74. So nearly all of the model's skill
# was already in the lender's own rate.
#
# That matters for the money. So far, we have said that every good loan earns 1. But the model turns
# down loans with high rates, and those earn the most. So say that a loan at the average rate of 12%
# earns 1, and a loan at 24% earns 2.
#
# A better rule would allow for that. Take a loan with a risk of 0.1, which earns 2. On average it
# loses 0.1 × 10 = 1, and earns 0.9 × 2 = 1.8. So fund it, although its risk is above 0.09.
#
# Here is the saving over funding everything, on all 9,857 loans. (Lesson 09 used under a third of
# them.)
#
# - With equal earnings and the old rule: 860, with an interval from 570 to 1,160.
# - With earnings by rate and the old rule: 0, from −300 to 310.
# - With earnings by rate and the better rule: 220, from 0 to 440.
#
# The saving came from our made-up prices. With truer prices and the old rule, it is gone. The
# better rule may win a little back, though other folds give less than 220.
#
# So tell the investor that the model knows little that the lender did not, and has not shown that
# it saves money.

# %% tags=["author"]
from sklearn.model_selection import cross_val_predict

assert np.round(compare_loans(loans, folds), 2).tolist() == [0.75, 0.74]
bad, rate = loans["outcome"] == "bad", loans["interest_rate"]
earns = rate / rate[~bad].mean()
assert round(rate[~bad].mean()) == 12 and len(loans) == 9857
for seed in range(6):
    cv = StratifiedKFold(5, shuffle=True, random_state=seed)
    features = loans.drop(columns="outcome")
    risk = cross_val_predict(cu.make_filter(), features, bad, cv=cv, method="predict_proba")[:, 1]
    rules = [(risk >= 0.09, 1), (risk >= 0.09, earns), (10 * risk > (1 - risk) * earns, earns)]
    saved = np.array([refused * np.where(bad, 10, -price) for refused, price in rules])
    found = saved.sum(1)[:, None] + np.outer(saved.std(1) * len(bad) ** 0.5, [0, -1.96, 1.96])
    in_the_list = [[860, 570, 1160], [0, -300, 310], [220, 0, 440]]
    assert np.allclose(found, in_the_list, atol=110 if seed else 6)
    assert found[2, 1] < 10 and earns[(risk >= 0.09) & ~bad].mean() > 1.5

# %% [markdown]
# ## Aside: more folds
#
# Here is logistic regression on the spam again, with 40 folds in place of five. We have the same
# emails, and so the same knowledge. Each dot is one fold.

# %% [markdown] guess="more_folds"
# **Guess.** What will happen to the spread of the dots?

# %%
many = StratifiedKFold(40, shuffle=True, random_state=0)
forty = cross_val_score(cu.make_filter("logistic"), X, y, cv=many)
print(f"mean of 40 folds: {np.mean(forty):.3f}")
cu.plot_dots(
    {"5 folds": five["logistic"], "40 folds": forty},
    title="More folds: the dots spread out, while the mean hardly moves",
    xlabel="accuracy on one fold",
)

# %% [markdown] tags=["answer"]
# The spread grows, just because each fold is smaller. It describes one fold, and not how sure you
# can be of the mean. Nor can you treat the folds as separate experiments, since their models share
# most of their training emails.

# %% tags=["author"]
assert (
    np.ptp(forty) > 2 * np.ptp(five["logistic"])
    and abs(np.mean(forty) - np.mean(five["logistic"])) < 0.005
)

# %% [markdown] tags=["slide"]
# ## Our verdict: more accurate than this 15-NN
#
# - Run both filters on the same emails.
# - Report the gap with its interval, for the metric that decides.
# - Compare with the best simple rule, and not only with a dummy.
#
# Notes: Discuss: on a million emails, a new filter is ahead by a hair, with a tiny p-value. Do you
# switch?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Cross-validation gives a steadier result to choose by, but its spread is not an interval. To
# compare two filters, run them on the same emails. Report the size of the gap with its interval,
# for the metric that decides.
#
# Our verdict on the filter now: it is more accurate than this 15-NN, by more than luck explains.
# Other training emails would give other filters, so that does not show which *method* is better.
# And more accurate does not always mean cheaper, since errors have different prices.

# %% [markdown]
# All of this assumes that the evaluation was set up honestly. Could you tell if it was not?
