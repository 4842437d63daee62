# %% [markdown]
# # 06. Choosing a threshold
#
# Your next job is a filter for a company's email. It goes into use on Friday, and someone has to
# type a number into `threshold = `. Its AUC of 0.97 does not say which.

# %% tags=["illustration"]
import openings

openings.scores()

# %% [markdown]
# In this lesson you turn what errors cost into a threshold, and report the result honestly.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## A company's email, in three sets
#
# | Set | Its job |
# |:--|:--|
# | training | the model learns from it |
# | **validation** | we make our choices on it |
# | test | we report on it, once |
#
# Notes: Ask why the test set cannot choose the threshold, when nothing is trained on it. Trying
# things on it is still choosing.

# %% [markdown]
# ## A company's email
#
# Part II uses Spambase: 4,601 emails gathered at Hewlett-Packard Labs in 1999, of which 39% are
# spam. Each is a row of 57 features in the table `X`, and its label in `y` is 1 for spam. There is
# no text to read. Some rows are repeats, so 11% of the test emails have a copy that is outside the
# test set. That adds less than 0.01 to the accuracy.
#
# A threshold is a choice, so we cut a validation set too, as in lesson 01. Our usual filter is now a
# logistic regression on these emails.

# %%
spam = cu.load_spam()
X_rest, X_test, y_rest, y_test = cu.train_test_split(
    spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0
)
X_train, X_val, y_train, y_val = cu.train_test_split(
    X_rest, y_rest, test_size=0.3, stratify=y_rest, random_state=0
)

model = cu.make_filter("logistic").fit(X_train, y_train)  # lesson 01's pipeline
val_scores = model.predict_proba(X_val)[:, 1]  # spam is 1, so its column is the second

# %% tags=["author"]
assert spam.X.shape == (4601, 57) and round(spam.y.mean(), 2) == 0.39
assert round(cu.roc_auc(y_val, val_scores), 2) == 0.97
known = {row.tobytes() for row in X_rest}
is_copy = np.array([row.tobytes() in known for row in X_test])
is_right = model.predict(X_test) == y_test
assert round(is_copy.mean(), 2) == 0.11 and is_right.mean() - is_right[~is_copy].mean() < 0.01

# %% [markdown] tags=["slide"]
# ## The precision-recall curve
#
# From the highest score down: spam, spam, real, real, spam, real.
#
# Notes: The best corner is the top right. Each real email pulls the curve down, and each spam moves
# it to the right.

# %% [markdown]
# ## The precision-recall curve
#
# The ROC curve ignores prevalence, because each of its rates is measured within one class. With ten
# times the real email, the curve stays the same, but the spam folder gets ten times the false
# alarms. That is what users feel, and precision measures it. Here are precision and recall for six
# made-up emails, as the threshold falls.

# %%
scores = np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4])
is_spam = np.array([1, 1, 0, 0, 1, 0]) == 1

for threshold in scores:
    flagged = scores >= threshold
    precision, recall = np.mean(is_spam[flagged]), np.mean(flagged[is_spam])
    print(f"threshold {threshold}:  recall {recall:.2f}  precision {precision:.2f}")

# %% tags=["slide-output-only"]
cu.plot_curves(
    {"six emails": cu.pr_curve(is_spam, scores)}, title="Precision can fall and then rise again"
)

# %% [markdown] tags=["slide"]
# ## Average precision
#
# Note the precision at the moment when each spam is caught. Then take the mean.
#
# $$\text{mean of } \frac{1}{1}, \frac{2}{2} \text{ and } \frac{3}{5} = 0.87$$
#
# Like precision, it depends on the prevalence.
#
# Notes: Its baseline is not 0.5. On a large set, random scores get about the prevalence.

# %% [markdown]
# This is the **precision-recall curve**, with each point labelled by its threshold. Here the best
# corner is the top right. Each real email pulls precision straight down. Each spam moves the curve
# to the right, and can lift precision again. So a higher threshold does not promise a higher
# precision: 0.6 gives 0.50, where 0.5 gives 0.60.
#
# To sum up the curve, note the precision at the moment when each spam is caught: 1/1, then 2/2,
# then 3/5. Their mean, 0.87, is the **average precision** (AP). Like precision, it depends on the
# prevalence. On a large set, random scores get an AP close to the prevalence.

# %% tags=["author"]
assert cu.counts_at(is_spam, scores, [0.6, 0.5]).precision.tolist() == [0.5, 0.6]
assert np.isclose(cu.average_precision(is_spam, scores), (1 + 1 + 3 / 5) / 3)
assert round(cu.average_precision(is_spam, scores), 2) == 0.87
random_scores = np.random.RandomState(0).rand(len(spam.y))
assert abs(cu.average_precision(spam.y, random_scores) - np.mean(spam.y)) < 0.02

# %% [markdown]
# **Exercise.** From the highest score down, four emails are: spam, real, real, spam. What is the
# average precision?

# %% exercise="average_precision_by_hand"
answer = ...

cu.check("average_precision_by_hand", answer)

# %% [markdown] tags=["slide"]
# ## Put a price on each error
#
# Suppose that losing a real email is as bad as seeing ten spam.
#
# $$\text{total cost} = 10 \times FP + 1 \times FN$$
#
# Notes: Ask the class for their own price first. No curve can choose it for them.

# %% [markdown]
# ## Put a price on each error
#
# No curve can choose for you, because the choice depends on what the errors cost. Suppose that
# losing a real email is as bad as seeing ten spam. Add up the prices of all the errors, and you
# have the **total cost**:
#
# $$\text{total cost} = 10 \times FP + 1 \times FN$$

# %% [markdown]
# **Exercise.** Return the total cost at a threshold, for any two prices: `fp_cost` takes the place
# of the 10, and `fn_cost` of the 1. You may use
# `cu.counts_at(y_true, scores, threshold)`, which flags scores at or above the threshold, and gives
# the counts as `.tp`, `.fp`, `.fn` and `.tn`.


# %% exercise="total_cost"
def total_cost(y_true, scores, threshold, fp_cost, fn_cost):
    return ...


cu.check("total_cost", total_cost)

# %% [markdown]
# The explorer shows the cost at every threshold. A missed spam costs 1, and the second slider sets
# the cost of a false positive. Raise that to 10, and then move the threshold to the lowest point.
# (Very high costs go off the top.) Then `cu.best_threshold` does the same by trying every score.

# %% [markdown] guess="lowest_point"
# **Guess.** When a false positive costs more, where does the lowest point go?

# %% [markdown] tags=["slide"]
# ## Costly false alarms raise the threshold
#
# Notes: Raise the cost of a false positive to 10, and then move the threshold to the lowest point.
# It is at 0.74.

# %% tags=["slide-output-only"]
cu.cost_explorer(y_val, val_scores, class_names=["real", "spam"])

# %%
chosen = cu.best_threshold(y_val, val_scores, fp_cost=10, fn_cost=1)
print(f"the cheapest threshold: {chosen:.2f}")

# %% [markdown] tags=["answer"]
# The more a false alarm costs, the surer you must be before you flag. At our prices, the cheapest
# threshold on these emails is 0.74. That number is rough: other splits usually give a higher one.

# %% tags=["author"]
assert round(chosen, 2) == 0.74
by_price = [cu.best_threshold(y_val, val_scores, fp_cost=c, fn_cost=1) for c in (0.1, 1, 10, 50)]
assert np.all(np.diff(by_price) > 0)

# %% [markdown] tags=["slide"]
# ## Report once
#
# The cost for each 100 emails:
#
# Notes: Ask which number goes in the report. It is the 26. The 17 was measured on the emails that
# chose the threshold.

# %% [markdown]
# ## Report once
#
# Now we turn to the test set. The sets differ in size, so we compare the cost for each 100 emails.
# `counts.cost` does what your `total_cost` did. A threshold of infinity, `np.inf`, flags nothing.


# %% tags=["slide-output-only"]
def cost_per_100(y_true, scores, threshold):
    counts = cu.counts_at(y_true, scores, threshold)
    return 100 * counts.cost(fp_cost=10, fn_cost=1) / counts.total


test_scores = model.predict_proba(X_test)[:, 1]
print(f"chosen threshold, validation set: {cost_per_100(y_val, val_scores, chosen):.0f}")
print(f"chosen threshold, test set:       {cost_per_100(y_test, test_scores, chosen):.0f}")
print(f"the default 0.5, test set:        {cost_per_100(y_test, test_scores, 0.5):.0f}")
print(f"never flagging, test set:         {cost_per_100(y_test, test_scores, np.inf):.0f}")

# %% [markdown]
# On the test set, our threshold beats both the default and doing nothing.
#
# Why 26, when we saw 17 while choosing? Most of that gap of 9 is luck: the two sets hold different
# emails. But some comes from the choosing itself. We tried hundreds of thresholds, and kept the
# cheapest. It won partly by luck, and that luck does not come again. Over many splits, this makes
# the validation cost about 3 too low. The same would happen if we now tried other thresholds on the
# test set. So report the 26, and stop.

# %% tags=["author"]
assert round(cost_per_100(y_val, val_scores, chosen)) == 17
assert [round(cost_per_100(y_test, test_scores, t)) for t in (chosen, 0.5, np.inf)] == [26, 32, 39]
others, gaps, thresholds = [], [], []
for seed in range(50):
    X_ab, X_c, y_ab, y_c = cu.train_test_split(
        spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=seed
    )
    X_a, X_b, y_a, y_b = cu.train_test_split(
        X_ab, y_ab, test_size=0.3, stratify=y_ab, random_state=seed
    )
    again = cu.make_filter("logistic").fit(X_a, y_a)
    on_b, on_c = again.predict_proba(X_b)[:, 1], again.predict_proba(X_c)[:, 1]
    cheapest = cu.best_threshold(y_b, on_b, fp_cost=10, fn_cost=1)
    reported, default, never = (cost_per_100(y_c, on_c, t) for t in (cheapest, 0.5, np.inf))
    assert cheapest > 0.55 and reported < min(default, never)
    gaps.append(reported - cost_per_100(y_b, on_b, cheapest))
    thresholds.append(cheapest)
    others.append([(y_b, on_b), (y_c, on_c)])
assert round(np.mean(gaps)) == 3 and np.mean(np.array(thresholds) > chosen) > 0.75

# %% [markdown] tags=["slide"]
# ## At 2% spam, no threshold is good enough
#
# The AUC is still 0.97. The average precision falls from 0.96 to 0.57.
#
# Notes: The cheapest threshold there catches one spam in seven, and hardly beats having no filter.

# %% [markdown]
# ## The same model at the office
#
# A second customer has only 2% spam, like lesson 04's office. To imitate it, we count each real
# email of the validation set 32 times. That changes the mix, and nothing else.

# %% tags=["slide-output-only"]
times = np.where(y_val == 1, 1, 32)  # 1 for each spam, and 32 for each real email
y_office, office_scores = np.repeat(y_val, times), np.repeat(val_scores, times)

ours, office = cu.pr_curve(y_val, val_scores), cu.pr_curve(y_office, office_scores)
cu.plot_curves(
    {"39% spam": ours, "2% spam": office}, title="With rare spam, precision is far lower"
)

# %% [markdown]
# The AUC is still 0.97, but the average precision falls from 0.96 to 0.57.
#
# Which threshold is cheapest there? A false alarm still costs 10. But each real email now stands
# for 32, so flagging one costs 320. Catching a spam saves only 1. So the cheapest threshold stops
# just before the curve's first drop, and catches one spam in seven. It costs 1.7 for each 100
# emails, and never flagging costs 2.
#
# That small gain is on the emails that chose the threshold. On new emails it usually turns into a
# loss. So this model is not good enough for that office, and no threshold can repair it.

# %% tags=["author"]
assert (round(y_val.mean(), 2), round(y_office.mean(), 2)) == (0.39, 0.02)
assert round(cu.roc_auc(y_office, office_scores), 2) == 0.97
assert round(cu.average_precision(y_val, val_scores), 2) == 0.96
assert round(cu.average_precision(y_office, office_scores), 2) == 0.57
strict = cu.best_threshold(y_office, office_scores, fp_cost=10, fn_cost=1)
assert round(1 / cu.counts_at(y_office, office_scores, strict).recall) == 7
assert [round(cost_per_100(y_office, office_scores, t), 1) for t in (strict, np.inf)] == [1.7, 2]
ratios = []
for sets in others:
    choosing, new = ([np.repeat(v, np.where(s[0] == 1, 1, 32)) for v in s] for s in sets)
    strict = cu.best_threshold(*choosing, fp_cost=10, fn_cost=1)
    ratios.append(cost_per_100(*new, strict) / cost_per_100(*new, np.inf))
assert np.mean(np.array(ratios) > 1) > 0.6 and min(ratios) > 0.75

# %% [markdown]
# ## In scikit-learn
#
# `average_precision_score(y_val, val_scores)` gives the average precision. A model's `.predict`
# always uses 0.5, so for your own threshold write `model.predict_proba(X_test)[:, 1] >= chosen`.

# %% tags=["author"]
from sklearn.metrics import average_precision_score

assert np.isclose(
    average_precision_score(y_val, val_scores), cu.average_precision(y_val, val_scores)
)
assert np.array_equal(model.predict(X_test), test_scores >= 0.5)

# %% [markdown] tags=["slide"]
# ## The loans: now the miss is the costly error
#
# - To flag a loan is to turn it down.
# - Funding a bad loan costs 10.
# - Turning down a good one costs 1.
#
# Notes: Ask which price is `fp_cost`, and whether the threshold will be above or below 0.5.

# %% [markdown]
# ## Your turn: the loans
#
# To flag a loan is to turn it down. The investor says that funding a bad loan costs 10, and turning
# down a good one costs 1, which is what it would have earned. (These prices are made up.) So this
# time the false *negative* is the expensive error.

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Choose the cheapest threshold for the score for `"bad"`, and report what it
# costs. A bad loan that is funded costs `miss_cost`, and a good loan that is turned down costs 1.
# The check begins with a `miss_cost` of 10.
#
# Return each test loan's `risk`, your `threshold`, and the total `cost` on the test loans. Turn a loan
# down when its risk is at or above the threshold. With a mask such as `validation["outcome"] == "bad"`
# as the truth, `cu.best_threshold` works as it did above. Take care which price is `fp_cost`.

# %% exercise="decide_loans"
from sklearn.model_selection import train_test_split


def decide_loans(train, test, miss_cost):
    features = train.columns.drop("outcome")

    # Divide train in two: some loans to fit cu.make_filter() on, and some for validation.
    model = ...

    # Choose. The scores are the "bad" column of predict_proba, as in lesson 05.
    threshold = ...

    # Report.
    risk = ...
    cost = ...
    return risk, threshold, cost


cu.check("decide_loans", decide_loans)

# %% [markdown] tags=["answer"]
# The cheapest threshold is far below 0.5. It usually lies between 0.05 and 0.15, and depends on
# which loans you chose it on. On the test loans the cost is usually 1,300 to 1,500, against 1,550
# for funding every loan. So the model saves money, if every good loan earns the same. Lesson 10
# tests that "if". With so many flags, its accuracy would be *below* the dummy's. So accuracy was a
# poor guide.

# %% tags=["author"]
import pandas as pd

tries = [decide_loans(train.sample(frac=1, random_state=seed), test, 10) for seed in range(20)]
assert sum(0.05 <= t <= 0.15 and 1300 <= c <= 1500 for _, t, c in tries) >= 16
assert 10 * np.sum(test["outcome"] == "bad") == 1550 > decide_loans(train, test, 10)[2]
assert all(cu.counts_at(test["outcome"] == "bad", r, t).accuracy < 0.94 for r, t, _ in tries)
loans = pd.concat([train, test])
splits = [
    train_test_split(loans, test_size=0.3, stratify=loans["outcome"], random_state=seed)
    for seed in range(20)
]
assert sum(decide_loans(*split, 10)[2] < 1550 for split in splits) >= 18

# %% [markdown]
# ## Aside: a cheaper threshold

# %% [markdown]
# **Exercise.** Suppose that a colleague now tries other thresholds on the test set, and finds one
# that costs only 24 there. What do you tell the customer?

# %% exercise="after_the_test"
answer = ...

cu.check("after_the_test", answer)

# %% tags=["author"]
assert round(cost_per_100(y_test, test_scores, test_scores).min()) == 24

# %% [markdown]
# ## Aside: set a floor
#
# Often nobody will name a price, but they will name a limit: "at least 98% of the spam folder must
# be spam". A lowest allowed value like this is called a **floor**. Keep the thresholds that meet
# it, and take the one with the best recall.

# %%
careful = cu.best_threshold(y_val, val_scores, min_precision=0.98)
cu.metric_table(
    {"with the floor": cu.counts_at(y_val, val_scores, careful)}, ["precision", "recall"]
)

# %% [markdown]
# To meet the floor on these emails, you let four spam in ten through. That is no promise about the
# next emails. The threshold was picked because it just meets the floor here, and on new mail it
# often falls short. So check it on fresh emails before you promise anything.

# %% tags=["author"]
assert round(cu.counts_at(y_val, val_scores, careful).recall, 1) == 0.6
assert cu.counts_at(y_test, model.predict_proba(X_test)[:, 1], careful).precision < 0.98

# %% [markdown] tags=["slide"]
# ## Our verdict: worth using, where spam is common
#
# - The precision-recall curve shows what a user will feel, at one prevalence.
# - To pick a point on it, price the errors.
# - Choose on validation data, and report once on test data.
#
# Notes: Discuss: who should decide that a lost email is as bad as ten spam? Keeping the default
# also sets a price.

# %% [markdown] tags=["quiz"]
# ## Recap
#
# The precision-recall curve shows what a user will feel, at one prevalence. To pick a point on it,
# price the errors. Choose on validation data, and report once on test data.
#
# Our verdict on the filter now: on mail like this workplace's, it is worth using, with a threshold
# well above 0.5. At an office with 2% spam, no threshold makes it much better than having no
# filter.

# %% [markdown]
# So far there have been two classes. What if there are ten?
