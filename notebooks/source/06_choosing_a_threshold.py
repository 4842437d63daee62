# %% [markdown]
# # 06. Choosing a threshold
#
# The filter goes to customers on Friday, and someone has to type a number into `threshold = `. An
# AUC of 0.97 does not say which.
#
# By the end of this lesson you will be able to read a precision-recall curve, turn what errors cost
# into a threshold, and report the result without fooling yourself. It takes about an hour,
# with a place for a break.

# %%
import numpy as np

import course_utils as cu

# %% [markdown]
# **Warm-up.** Two quick questions on earlier lessons.

# %%
cu.quiz("before_choosing_a_threshold")

# %% [markdown]
# ## A third set of emails
#
# A threshold is a choice, and the test set is for reporting, not for choosing. So we cut a
# **validation set** out of the training emails. The model learns from what remains. We make our
# choices on the validation set, and use the test set once, at the end.
#
# We must admit something here. In Part I we looked at these test emails again and again, to learn
# the metrics, and we even compared models on them. In a project of your own, you would keep them
# closed from the start. From now on, they choose nothing.

# %%
spam = cu.load_spam()
X_rest, X_test, y_rest, y_test = cu.train_test_split(
    spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0
)
X_train, X_val, y_train, y_val = cu.train_test_split(
    X_rest, y_rest, test_size=0.3, stratify=y_rest, random_state=0
)

model = cu.make_filter("logistic").fit(X_train, y_train)
val_scores = model.predict_proba(X_val)[:, 1]
print(len(y_train), "to train on,", len(y_val), "to choose with,", len(y_test), "to report on")

# %% [markdown]
# ## The precision-recall curve
#
# Users do not feel a false positive rate. They feel how much of the spam folder is real email, and
# precision measures that. So let's follow precision and recall as the threshold falls. Here are six
# made-up emails, with the highest score first.

# %%
scores = np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4])
is_spam = np.array([1, 1, 0, 0, 1, 0]) == 1

for threshold in scores:
    flagged = scores >= threshold
    precision, recall = np.mean(is_spam[flagged]), np.mean(flagged[is_spam])
    print(f"threshold {threshold}:  recall {recall:.2f}  precision {precision:.2f}")

# %%
cu.plot_curves(
    {"six emails": cu.pr_curve(is_spam, scores)}, title="Precision can fall and then rise again"
)

# %% [markdown]
# This is the **precision-recall curve**, with each point labelled by its threshold. Here the best
# corner is the top right. Each real email pulls precision straight down. Each spam moves the curve
# to the right, and can lift precision again. So a higher threshold does not promise a higher
# precision: 0.6 gives 0.50, where 0.5 gives 0.60.
#
# To sum up the curve, note the precision at the moment when each spam is caught: 1/1, then 2/2,
# then 3/5. Their mean is the **average precision** (AP). It is close to the area under the curve.

# %%
print(f"by hand:    {(1 / 1 + 2 / 2 + 3 / 5) / 3:.3f}")
print(f"the course: {cu.average_precision(is_spam, scores):.3f}")

# %% tags=["author"]
assert cu.counts_at(is_spam, scores, [0.6, 0.5]).precision.tolist() == [0.5, 0.6]
assert np.isclose(cu.average_precision(is_spam, scores), (1 + 1 + 3 / 5) / 3)

# %% [markdown]
# **Exercise.** From the highest score down, four emails are: spam, real, real, spam. What is the
# average precision?

# %% exercise="average_precision_by_hand"
answer = ...

cu.check("average_precision_by_hand", answer)

# %% [markdown]
# ## The same model at the office
#
# Let's draw the curve for the validation set, and for lesson 04's office with its 2% spam. To
# imitate the office, we count each real email 32 times. That changes the mix, and nothing else.

# %%
times = np.where(y_val == 1, 1, 32)  # 1 where the mask is True, and 32 where it is False
y_office = np.repeat(y_val, times)  # each value, as many times as `times` says
office_scores = np.repeat(val_scores, times)
print(f"{np.mean(y_val):.0%} spam has become {np.mean(y_office):.0%} spam")

# %% [markdown] guess="only the average precision"
# **Guess.** Which will fall at the office?
#
# - only the area under the ROC curve
# - only the average precision
# - both of them

# %%
for y, s in [(y_val, val_scores), (y_office, office_scores)]:
    print(f"{np.mean(y):.0%} spam: AUC {cu.roc_auc(y, s):.2f}, AP {cu.average_precision(y, s):.2f}")

curves = {
    "39% spam": cu.pr_curve(y_val, val_scores),
    "2% spam": cu.pr_curve(y_office, office_scores),
}
cu.plot_curves(curves, title="Two mixes: when spam is rare, precision is far lower")

# %% [markdown] tags=["answer"]
# The AUC stays at 0.97, while the average precision falls from 0.96 to 0.57. (Each sharp drop in
# the lower curve is one real email, counted 32 times.)
#
# ROC ignores prevalence, so it cannot tell you how many of your flags will be wrong. The
# precision-recall curve can, but only for the mix on which it was drawn. Its baseline moves too:
# flag at random, and you can expect a precision equal to the prevalence.

# %% tags=["author"]
assert (round(y_val.mean(), 2), round(y_office.mean(), 2)) == (0.39, 0.02)
assert (
    round(cu.roc_auc(y_val, val_scores), 2) == round(cu.roc_auc(y_office, office_scores), 2) == 0.97
)
assert round(cu.average_precision(y_val, val_scores), 2) == 0.96
assert round(cu.average_precision(y_office, office_scores), 2) == 0.57

# %% [markdown]
# ## Put a price on each error
#
# No curve can choose for you, because the choice depends on what the errors cost. Go back to the
# data's own mix of 39% spam, and suppose that losing a real email is as bad as seeing ten spam. The
# unit does not matter, only the ratio. Add up the prices of all the errors, and you have the
# **total cost**:
#
# $$\text{total cost} = 10 \times FP + 1 \times FN$$
#
# **Exercise.** Return the total cost at a threshold, for any two prices: `fp_cost` takes the place
# of the 10, and `fn_cost` of the 1. You may use
# `cu.counts_at(y_true, scores, threshold)`, which flags scores at or above the threshold, and gives
# the counts as `.tp`, `.fp`, `.fn` and `.tn`.


# %% exercise="total_cost"
def total_cost(y_true, scores, threshold, fp_cost, fn_cost):
    return ...


cu.check("total_cost", total_cost)

# %% [markdown]
# The explorer shows the cost at every threshold. (Very high costs go off the top, and the slider
# takes smaller steps near 0 and 1, where the scores are crowded.) A missed spam costs 1, and the
# second slider sets the cost of a false positive. Raise that to 10, and then move the threshold to
# the lowest point. In the cell after it, `cu.best_threshold` does the same by trying every score.

# %% [markdown] guess="to a higher threshold"
# **Guess.** When a false positive costs more, where does the lowest point go?
#
# - to a higher threshold
# - to a lower threshold
# - it stays at the same threshold

# %%
cu.cost_explorer(y_val, val_scores, class_names=["real", "spam"])

# %%
chosen = cu.best_threshold(y_val, val_scores, fp_cost=10, fn_cost=1)
options = {
    "0.50, the default": cu.counts_at(y_val, val_scores, 0.5),
    f"{chosen:.2f}, the cheapest": cu.counts_at(y_val, val_scores, chosen),
}
cu.metric_table(options, ["fp", "fn", "precision", "recall", "accuracy"])

# %% [markdown] tags=["answer"]
# The more a false alarm costs, the surer you must be before you flag. Moving to 0.74 saves 8 real
# emails and lets 41 more spam through. At our prices that is a good trade, and the cost falls from
# 202 to 163. Accuracy gets worse, since it gives both errors the same price.

# %% tags=["author"]
assert [(c.fp, c.fn) for c in options.values()] == [(16, 42), (8, 83)] and round(chosen, 2) == 0.74
by_price = [cu.best_threshold(y_val, val_scores, fp_cost=c, fn_cost=1) for c in (0.1, 1, 10, 50)]
assert np.all(np.diff(by_price) > 0)

# %% [markdown]
# ## Or set a floor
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
#
# **Exercise.** Precision must be at least 0.95 on the validation set. Which threshold do you take?
#
# | | Threshold | Precision | Recall |
# |:--|--:|--:|--:|
# | `"a"` | 0.3 | 0.91 | 0.92 |
# | `"b"` | 0.5 | 0.96 | 0.85 |
# | `"c"` | 0.7 | 0.94 | 0.55 |
# | `"d"` | 0.9 | 0.99 | 0.40 |

# %% exercise="meet_the_floor"
answer = ...

cu.check("meet_the_floor", answer)

# %% tags=["author"]
assert round(cu.counts_at(y_val, val_scores, careful).recall, 1) == 0.6
assert cu.counts_at(y_test, model.predict_proba(X_test)[:, 1], careful).precision < 0.98

# %% [markdown]
# ## Report once
#
# We stay with the threshold that the costs chose, and turn to the test set. The sets differ in
# size, so we compare the cost for each 100 emails. (A threshold of infinity, `np.inf`, flags
# nothing. `counts.cost` does what your `total_cost` did, and `counts.total` is the number of
# emails.)


# %%
def cost_per_100(y_true, scores, threshold):
    counts = cu.counts_at(y_true, scores, threshold)
    return 100 * counts.cost(fp_cost=10, fn_cost=1) / counts.total


test_scores = model.predict_proba(X_test)[:, 1]
print(f"chosen threshold, validation set: {cost_per_100(y_val, val_scores, chosen):.0f}")
print(f"chosen threshold, test set:       {cost_per_100(y_test, test_scores, chosen):.0f}")
print(f"the default 0.5, test set:        {cost_per_100(y_test, test_scores, 0.5):.0f}")
print(f"never flagging, test set:         {cost_per_100(y_test, test_scores, np.inf):.0f}")

# %% [markdown]
# On the test set, our threshold beats both the default and doing nothing. Its 26 is partly luck,
# like any test result, and lesson 09 will show that it means "about 19 to 32".
#
# Why did we see only 17 while choosing? There are two reasons. The first is luck: the two sets hold
# different emails, and one set can be easier. The second is built in. We picked the threshold that
# suited those particular validation emails best, so it looks better on them than it really is. The
# gap from 17 to 26 is 9, and this second reason explains about a third of it.
#
# The threshold depends on luck too. With other splits it comes out anywhere from 0.6 to 0.98, so do not
# trust its exact value. The aside shows both of these things.
#
# **Exercise.** Suppose that a colleague now tries other thresholds on the test set, and finds one
# that costs only 24 there. What do you tell the customer?
#
# - `"a"`: expect about 26, with our own threshold
# - `"b"`: expect about 24, with the new threshold
# - `"c"`: expect about 17, with our own threshold

# %% exercise="after_the_test"
answer = ...

cu.check("after_the_test", answer)

# %% tags=["author"]
assert round(cost_per_100(y_val, val_scores, chosen)) == 17
assert [round(cost_per_100(y_test, test_scores, t)) for t in (chosen, 0.5, np.inf)] == [26, 32, 39]
assert round(cost_per_100(y_test, test_scores, test_scores).min()) == 24

# %% [markdown]
# **This is a good place for a break.** If you close the notebook, come back to this cell and choose
# **Kernel > Restart Kernel and Run up to Selected Cell**.
#
# ## Is it good enough for the office?
#
# Here is the best that we can do at 2% spam, with the same prices.

# %%
strict = cu.best_threshold(y_office, office_scores, fp_cost=10, fn_cost=1)
print(f"threshold {strict:.4f}, recall {cu.counts_at(y_office, office_scores, strict).recall:.2f}")
print(f"cost for each 100 emails: {cost_per_100(y_office, office_scores, strict):.1f}")
print(f"cost of never flagging:   {cost_per_100(y_office, office_scores, np.inf):.1f}")

# %% [markdown]
# The cheapest threshold catches one spam in seven. It is hardly better than having no filter, even
# on the emails that chose it. The honest finding is that this model is not good enough for that
# office. No threshold can repair that, and it is far better to learn it now than after Friday.

# %% tags=["author"]
assert round(1 / cu.counts_at(y_office, office_scores, strict).recall) == 7
assert (
    0.85
    < cost_per_100(y_office, office_scores, strict) / cost_per_100(y_office, office_scores, np.inf)
    < 1
)

# %% [markdown]
# ## In scikit-learn
#
# `average_precision_score` takes the truth and the scores, and gives the average precision. To choose
# a threshold, `TunedThresholdClassifierCV` cuts its own validation sets from the emails that you give
# it. You tell it what to aim for with `make_scorer`, which wraps a function of the truth and the
# predictions.

# %%
from sklearn.metrics import average_precision_score, make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV


def our_cost(y_true, y_pred):
    return cu.confusion_counts(y_true, y_pred).cost(fp_cost=10, fn_cost=1)


aim = make_scorer(our_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(cu.make_filter("logistic"), scoring=aim).fit(X_rest, y_rest)
print(f"its threshold: {tuned.best_threshold_:.2f}")
print(f"average precision: {average_precision_score(y_val, val_scores):.2f}")

# %% [markdown]
# Its threshold is not the same as ours, since other emails chose it. From now on, `tuned.predict`
# uses that threshold in place of 0.5.

# %% tags=["author"]
assert np.isclose(
    average_precision_score(y_val, val_scores), cu.average_precision(y_val, val_scores)
)
assert abs(tuned.best_threshold_ - chosen) > 0.02
assert np.array_equal(
    tuned.predict(X_test), tuned.predict_proba(X_test)[:, 1] >= tuned.best_threshold_
)

# %% [markdown]
# ## Your turn: the loans
#
# To flag a loan is to turn it down. The investor says that funding a bad loan costs 10, and turning
# down a good one costs 1, which is what it would have earned. (These prices are made up.) So this
# time the false *negative* is the expensive error.
#
# **Exercise.** Split the loans into three parts. Train on one, choose the cheapest threshold for
# the probability of `"bad"` on the second, and report the total cost on the third. Try thresholds
# in a loop, or use `cu.best_threshold` with `positive="bad"` and the investor's prices.

# %% exercise="loans_threshold"
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

loans = pd.read_csv(cu.data_file("loans"))

train, validation, test = ..., ..., ...
loan_model = ...
loan_threshold = ...
loan_cost = ...

cu.check("loans_threshold", (loan_model, train, validation, test, loan_threshold, loan_cost))

# %% [markdown] tags=["answer"]
# The cheapest threshold is far below 0.5. It usually lies between 0.05 and 0.12, depending on the
# seed. With 30% of the loans in the test set, the cost is about 1,300, against 1,550 for funding
# every loan. At last the model saves the investor money. Its accuracy is now *below* the dummy's,
# which shows how little accuracy had to do with this job.

# %% tags=["author"]
assert 0.05 <= loan_threshold <= 0.12 and round(loan_cost, -2) == 1300
assert 10 * np.sum(test["outcome"] == "bad") == 1550
risks = loan_model.predict_proba(test.drop(columns="outcome"))[:, 0]
assert cu.counts_at(test["outcome"] == "bad", risks, 0.12).accuracy < 0.93

# %% [markdown]
# ## Aside: the whole job, 50 times
#
# Luck goes both ways, so it cancels out if we repeat the whole job many times. The gap that remains
# between validation and test is the built-in part. The next cell makes 50 new splits, and trains,
# chooses and reports for each.


# %%
def choose_and_report(seed):
    X_rest, X_test, y_rest, y_test = cu.train_test_split(
        spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=seed
    )
    X_train, X_val, y_train, y_val = cu.train_test_split(
        X_rest, y_rest, test_size=0.3, stratify=y_rest, random_state=seed
    )
    model = cu.make_filter("logistic").fit(X_train, y_train)
    on_val, on_test = model.predict_proba(X_val)[:, 1], model.predict_proba(X_test)[:, 1]
    best = cu.best_threshold(y_val, on_val, fp_cost=10, fn_cost=1)
    return best, cost_per_100(y_val, on_val, best), cost_per_100(y_test, on_test, best)


repeats = np.array([choose_and_report(seed) for seed in range(50)])  # a row for each seed
print(f"mean cost on the validation set: {np.mean(repeats[:, 1]):.1f}")
print(f"mean cost on the test set:       {np.mean(repeats[:, 2]):.1f}")
cu.plot_dots(
    {"50 splits": repeats[:, 0]},
    title="The chosen threshold varies widely from split to split",
    xlabel="cheapest threshold on the validation set",
    mark=chosen,
)

# %% [markdown]
# The line is our threshold, and it is one of the lowest. The choice rests on a handful of false
# alarms, so it moves a lot. Luckily, on new mail, any threshold from ours up to 0.95 costs much
# the same. One validation set is too small to show that.
#
# On average, the validation cost is about 3 too low. That is the built-in part, and the rest of our
# gap of 9 was luck. With a smaller validation set, the built-in part grows.

# %% tags=["author"]
assert (repeats[:, 0].min().round(1), repeats[:, 0].max().round(2)) == (0.6, 0.98) and np.mean(
    repeats[:, 0] < chosen
) < 0.15
assert round(np.mean(repeats[:, 2] - repeats[:, 1])) == 3
assert np.ptp(cost_per_100(y_test, test_scores, np.arange(74, 96) / 100)) < 5
gaps = []
for seed in range(200):
    y_b, y_a, s_b, s_a = cu.train_test_split(y_val, val_scores, test_size=100, random_state=seed)
    best = cu.best_threshold(y_a, s_a, fp_cost=10, fn_cost=1)
    gaps.append(cost_per_100(y_b, s_b, best) - cost_per_100(y_a, s_a, best))
assert np.mean(gaps) > 6

# %% [markdown]
# ## Recap
#
# The precision-recall curve shows what a user will feel, at one prevalence. To pick a point on it,
# price the errors or set a floor. Choose on validation data, and report once on test data.
#
# Our verdict on the filter now: where spam is common, it is worth using, with a threshold well
# above 0.5. Where spam is rare, it is not.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %%
cu.quiz("choosing_a_threshold")

# %% [markdown]
# So far there have been two classes. What if there are ten? Next:
# [07. Many classes](07_many_classes.ipynb).
