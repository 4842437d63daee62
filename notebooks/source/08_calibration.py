# %% [markdown]
# # 08. Calibration
#
# Your designer wants to put a banner on each email: "70% likely to be spam". The filter has a
# number ready. Is it true?

# %% tags=["illustration"]
import openings

openings.banner()

# %% [markdown]
# By the end of this lesson you will be able to test whether scores are probabilities, repair them
# when they are not, and get a threshold straight from the costs. It takes about an hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Does 70% come true 70% of the time?
#
# If that holds at every score, the model is **calibrated**.
#
# Here are ten made-up emails, five at each score.
#
# Notes: Start with a weather forecast. One wet day cannot prove it wrong, but many days can.

# %% [markdown]
# ## Testing a probability
#
# A logistic regression offers each score as a **probability**. A score of 0.7 claims that 70 of 100
# such emails are spam. One email cannot prove that right or wrong. But collect all the emails that got about 0.7, and
# about 70% of them should be spam. If that holds at every score, the model is **calibrated**.
#
# Here are ten made-up emails. Five got a score of 0.2, and five got 0.8.

# %% tags=["slide-output-only"]
said = np.array([0.2, 0.2, 0.2, 0.2, 0.2, 0.8, 0.8, 0.8, 0.8, 0.8])
was_spam = np.array([0, 0, 1, 0, 0, 1, 0, 1, 0, 0])

print("said 0.2, and the share of spam was", np.mean(was_spam[said == 0.2]))
print("said 0.8, and the share of spam was", np.mean(was_spam[said == 0.8]))

# %% [markdown]
# The 0.2 came true. The 0.8 was too high, though five emails are far too few to be sure.
#
# We need more. We will make choices, so we take lesson 06's validation set, and leave the test set
# for the end. We train our usual filter, and a **timid model**. That is a logistic regression with
# two changes. Very large feature values are shrunk, by a logarithm. And its weights are held small.

# %%
spam = cu.load_spam()
X_rest, X_test, y_rest, y_test = cu.train_test_split(
    spam.X, spam.y, test_size=0.3, stratify=spam.y, random_state=0
)
X_train, X_val, y_train, y_val = cu.train_test_split(
    X_rest, y_rest, test_size=0.3, stratify=y_rest, random_state=0
)

usual = cu.make_filter("logistic").fit(X_train, y_train)
timid = cu.make_filter("timid").fit(X_train, y_train)
usual_scores, timid_scores = usual.predict_proba(X_val)[:, 1], timid.predict_proba(X_val)[:, 1]

# %% [markdown] tags=["slide"]
# ## The reliability diagram
#
# - Sort the scores into **bins**.
# - Across goes a bin's mean score.
# - Up goes the share of its emails that are spam.
#
# A calibrated model follows the diagonal.
#
# Notes: Plot the two points of the last slide on the board first.

# %% [markdown]
# The scores are seldom exactly equal, so we sort them into five groups, called **bins**: 0 to 0.2,
# 0.2 to 0.4, and so on. Each bin becomes a point. Across goes its mean score, and up goes the share
# of its emails that are spam. This picture is a **reliability diagram**. A calibrated model follows
# the diagonal.
#
# The upright line through each dot shows how far luck could have moved it.

# %% [markdown] guess="timid_scores"
# **Guess.** Of the emails to which the timid model gives about 0.7, how many are spam?

# %% [markdown] tags=["slide"]
# ## The timid model is underconfident
#
# Notes: Find its dot near 0.7: 97% of those emails are spam. The upright lines show how far luck
# could move each dot.

# %% tags=["slide-output-only"]
curves = {
    "usual": cu.calibration_curve(y_val, usual_scores, bins=5),
    "timid": cu.calibration_curve(y_val, timid_scores, bins=5),
}
cu.plot_curves(curves, title="Two models: where the timid one says 0.7, nearly all is spam")

# %% [markdown] tags=["answer"]
# Find the timid curve's dot near 0.7, a little left of 0.75: 97% of those emails are spam. The
# model is less sure than it could be, and we call it **underconfident**. A model with the opposite
# fault is **overconfident**.
#
# Our usual filter is close to the diagonal at both ends, where most of the emails are. But when it
# says 0.7, 88% are spam. That rests on only 50 emails, and other splits give about 80%. Still, we
# could not put either model's "70%" on a banner.

# %% tags=["author"]
first, second = curves.values()
assert (second.observed[3].round(2), second.predicted[3].round(2)) == (0.97, 0.69)
assert (first.observed[3].round(2), first.predicted[3].round(1), first.cases[3]) == (0.88, 0.7, 50)
assert np.allclose(first.observed[[0, 4]], first.predicted[[0, 4]], atol=0.01)
assert first.cases[[0, 4]].sum() > 0.8 * len(y_val)
at_seventy = []
for seed in range(20):
    X_a, X_b, y_a, y_b = cu.train_test_split(X_rest, y_rest, stratify=y_rest, random_state=seed)
    both = [cu.make_filter(n).fit(X_a, y_a).predict_proba(X_b)[:, 1] for n in ("logistic", "timid")]
    at_seventy.append([cu.calibration_curve(y_b, s, bins=5).observed[3] for s in both])
assert np.allclose(np.mean(at_seventy, axis=0), [0.8, 0.95], atol=0.035)
assert np.min(at_seventy, axis=0)[1] > 0.85

# %% [markdown] tags=["slide"]
# ## The Brier score
#
# $$\text{Brier score} = \text{mean of } (\text{probability} - \text{label})^2$$
#
# | The model says | The email is | The gap, squared |
# |:--|:--|--:|
# | 0.8 | spam | 0.04 |
# | 0.8 | real | 0.64 |
#
# Notes: Lower is better. It costs a great deal to be sure and wrong.

# %% [markdown]
# ## One number for probabilities
#
# Take the gap between a probability and what happened (1 or 0), and square it. Say that the model
# gives an email 0.8. If it is spam, the gap is 0.2, and its square is 0.04. If it is real, the gap
# is 0.8, and its square is 0.64. The mean of these squares over all the emails is the
# **Brier score**. It is a metric, despite its name. Lower is better, and 0 is perfect.
#
# $$\text{Brier score} = \text{mean of } (\text{probability} - \text{label})^2$$

# %% [markdown]
# **Exercise.** Write it, for an array of 0s and 1s and an array of probabilities. In Python, `** 2`
# squares.


# %% exercise="brier"
def brier(y_true, probabilities):
    return ...


cu.check("brier", brier)

# %% [markdown] tags=["slide"]
# ## Make the model bolder
#
# We push its high scores up, and its low scores down.
#
# Notes: Ask whether any two emails change places. Do not say why you ask until the class has voted.

# %% [markdown]
# The explorer makes the timid model bolder. A boldness above 1 pushes its high scores up and its
# low scores down. Drag it until the curve lies near the diagonal, and watch the two bars. (It uses
# ten bins. A hollow dot has too few emails to trust.)

# %% [markdown] guess="bolder_model"
# **Guess.** Which will improve as the model gets bolder?

# %% [markdown] tags=["slide"]
# ## The Brier score improves, and the AUC stands still
#
# Notes: Drag to about 3. AUC sees only the order, so it cannot tell you whether the probabilities
# are true.

# %% tags=["slide-output-only"]
cu.calibration_explorer(y_val, timid_scores)

# %% [markdown] tags=["answer"]
# At a boldness of about 3, the curve is near the diagonal, and the Brier score has fallen from 0.09
# to 0.06. The AUC stands still, because no email has changed its place in the order. Ranking well
# and being calibrated are two different things, and AUC sees only the first.
#
# The Brier score sees both. A model that gives every email 0.39, the prevalence, is calibrated: 39%
# of those emails are spam. But it cannot rank, and its Brier score is 0.24. That is the baseline to
# beat.

# %% tags=["author"]
explorer = cu.calibration_explorer(y_val, timid_scores)
readings = {}
for _, boldness in explorer.slider.options:
    explorer.slider.value = boldness
    readings[boldness] = [row.value for row in explorer._now().panels[1].rows]
assert np.ptp([auc for auc, _ in readings.values()]) < 1e-9
assert (round(readings[1][1], 2), round(readings[3][1], 2)) == (0.09, 0.06)
assert readings[3][1] < min(value for _, value in readings.values()) + 0.001
assert round(y_val.mean(), 2) == 0.39 and round(cu.brier_score(y_val, 0.39 + 0 * y_val), 2) == 0.24

# %% [markdown] tags=["slide"]
# ## Repair the probabilities
#
# ```python
# repaired = CalibratedClassifierCV(model).fit(X_rest, y_rest)
# ```
#
# It learns a translation, on emails that the model was not trained on.
#
# Notes: The repair holds for one mix of mail. When the prevalence changes, recalibrate.

# %% [markdown]
# ## Repair
#
# To **recalibrate** a model is to translate its scores into true ones. When the timid model says
# 0.7, 97% are spam. So change its 0.7 to 0.97, and do likewise for every score. The translation
# must be learned on emails that the model was not trained on.
#
# scikit-learn's `CalibratedClassifierCV` does it all. It sets some emails aside, trains the model
# on the others, and learns the translation on those that it set aside. It does this five times, and
# averages the five models. We give it every email outside the test set. To be fair, the model that
# we compare it with learns from those same emails.

# %% tags=["slide-output-only"]
from sklearn.calibration import CalibratedClassifierCV

repaired = CalibratedClassifierCV(cu.make_filter("timid")).fit(X_rest, y_rest)
before = cu.make_filter("timid").fit(X_rest, y_rest).predict_proba(X_test)[:, 1]
after = repaired.predict_proba(X_test)[:, 1]
print(f"Brier score before: {cu.brier_score(y_test, before):.2f}")
print(f"Brier score after:  {cu.brier_score(y_test, after):.2f}")

# %% [markdown]
# On the test set, the repair reaches the same Brier score as your slider did. The translation makes
# the numbers truer. But it keeps the emails in order, so it cannot improve the ranking.
#
# A model is calibrated for only one mix of mail. Say that 100 emails score 0.7, and they are 70
# spam and 30 real. Lesson 06's office has 32 times the real email. There, the same 70 spam come
# with 960 real ones, so 0.7 means only 7% spam. When the prevalence changes, recalibrate.

# %% tags=["author"]
assert [round(cu.brier_score(y_test, s), 2) for s in (before, after)] == [0.08, 0.06]
for seed in range(10):
    X_a, X_b, y_a, y_b = cu.train_test_split(spam.X, spam.y, stratify=spam.y, random_state=seed)
    pair = [cu.make_filter("timid"), CalibratedClassifierCV(cu.make_filter("timid"))]
    raw, mended = (each.fit(X_a, y_a).predict_proba(X_b)[:, 1] for each in pair)
    assert cu.brier_score(y_b, mended) < cu.brier_score(y_b, raw) - 0.01
    assert abs(cu.roc_auc(y_b, mended) - cu.roc_auc(y_b, raw)) < 0.005
assert abs(cu.roc_auc(y_test, after) - cu.roc_auc(y_test, before)) < 0.005
five = repaired.calibrated_classifiers_
translated = [each.predict_proba(X_test)[:, 1] for each in five]
assert len(five) == 5 and np.allclose(np.mean(translated, axis=0), after)
for each, new in zip(five, translated, strict=True):
    assert np.all(np.diff(new[np.argsort(each.estimator.decision_function(X_test))]) > -1e-12)

# %% [markdown] tags=["slide"]
# ## A threshold with no search
#
# | Probability | Cost to flag 100 such emails | Cost to let them through |
# |---|--:|--:|
# | 0.80 | 200 | 80 |
# | 0.90 | 100 | 90 |
# | 0.95 | 50 | 95 |
#
# $$\text{threshold} = \frac{\text{cost of an FP}}{\text{cost of an FP} + \text{cost of an FN}} = \frac{10}{11}$$
#
# Notes: A false positive costs 10, and a miss 1. Work the first row together. The formula holds
# only for calibrated scores.

# %% [markdown]
# ## A threshold with no search
#
# True probabilities make lesson 06's choice easy. As there, a false positive costs 10 and a false
# negative 1.
#
# Take 100 emails that each have a probability of 0.8, so that 80 are spam. Flag them all, and the
# 20 real ones cost you 200. Let them all through, and the 80 spam cost you 80. So at 0.8, do not
# flag.
#
# | Probability | Cost to flag all 100 | Cost to let them through |
# |---|--:|--:|
# | 0.80 | 200 | 80 |
# | 0.90 | 100 | 90 |
# | 0.95 | 50 | 95 |
#
# The cheaper choice changes between 0.90 and 0.95. To find the place, take 11 emails, of which 10
# are spam. Flag them all, and the real one costs 10. Let them through, and the spam costs 10 too.
# So flag above 10/11, or 0.91. In general, for calibrated scores:
#
# $$\text{threshold} = \frac{\text{cost of an FP}}{\text{cost of an FP} + \text{cost of an FN}}$$
#
# Equal costs give 0.5, which is where the default comes from.

# %% [markdown]
# **Exercise.** A bank's model is calibrated. A missed fraud costs 4 times as much as a false alarm.
# Above what probability should it flag a payment?

# %% exercise="threshold_from_costs"
answer = ...

cu.check("threshold_from_costs", answer)

# %% tags=["author"]
assert [(10 * (100 - n), n) for n in (80, 90, 95)] == [(200, 80), (100, 90), (50, 95)]
assert np.isclose(10 * (1 - 10 / 11), 10 / 11) and round(10 / 11, 2) == 0.91

# %% [markdown]
# ## In scikit-learn
#
# `brier_score_loss` gives the Brier score. Give it a mask of the positive cases, and the
# probabilities of that class.

# %%
from sklearn.metrics import brier_score_loss

print(f"Brier score: {brier_score_loss(y_test == 1, after):.2f}")

# %% tags=["author"]
assert np.isclose(brier_score_loss(y_test == 1, after), cu.brier_score(y_test, after))

# %% [markdown] tags=["slide"]
# ## The loans: a friend's advice
#
# ```python
# LogisticRegression(class_weight="balanced")
# ```
#
# "Recall goes from nothing to more than 60%. It is a far better model."
#
# Notes: Ask what else could raise recall so far. A lower threshold would.

# %% [markdown]
# ## Your turn: the loans
#
# A friend of the investor has read that imbalanced classes need **class weights**. With
# `LogisticRegression(class_weight="balanced")`, each bad loan counts about 18 times in training, so
# that both classes weigh the same. "Recall goes from nothing to more than 60%," says the friend.
# "It is a far better model."

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Is it really a better model?
#
# 1. Train the weighted logistic regression, with a scaler as before.
# 2. Repair it: fit `CalibratedClassifierCV(weighted_model)` too.
# 3. For each model, return the test loans' probabilities of `"bad"`, and their Brier score.
# 4. Print the two AUCs as well.

# %% exercise="calibrate_loans"
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def calibrate_loans(train, test):
    weighted_risk, repaired_risk = ..., ...
    weighted_brier, repaired_brier = ..., ...
    return weighted_risk, repaired_risk, weighted_brier, repaired_brier


cu.check("calibrate_loans", calibrate_loans)

# %% [markdown] tags=["answer"]
# Both have an AUC of about 0.74, like the model of lesson 05. So the weights did not improve the
# ranking. They pushed all the scores up, which has nearly the same effect as lowering the
# threshold. That is where the friend's recall came from.
#
# They also spoiled the probabilities. A baseline that gives every loan the same risk has a Brier
# score of about 0.05. The weighted model's is about 0.20. Recalibrating brings it back to just
# under that baseline.

# %% tags=["author"]
*risks, weighted_brier, repaired_brier = calibrate_loans(train, test)
plain = cu.make_filter().fit(train.drop(columns="outcome"), train["outcome"])
risks.insert(0, plain.predict_proba(test.drop(columns="outcome"))[:, 0])
bad = test["outcome"] == "bad"
aucs = [cu.roc_auc(bad, each) for each in risks]
assert (
    np.ptp(aucs) < 0.005
    and abs(aucs[0] - 0.74) < 0.01
    and round((1 - bad.mean()) / bad.mean()) == 18
)
assert (
    cu.recall(bad, risks[1] >= 0.5) > 0.6
    and np.mean((risks[1] >= 0.5) == (risks[0] >= bad.mean())) > 0.95
)
assert (
    round(weighted_brier, 2) == 0.2
    and 0.045 < repaired_brier < bad.var() < 0.05
    and round(weighted_brier / bad.var()) == 4
)

# %% [markdown]
# ## Aside: the repaired model at work
#
# Here is the repaired model's diagram, on our test set and at the office. To get 2% spam, we count
# each real email 32 times.

# %%
times = np.where(y_test == 1, 1, 32)
after_curve = cu.calibration_curve(y_test, after, bins=5)
at_office = cu.calibration_curve(np.repeat(y_test, times), np.repeat(after, times), bins=5)
cu.plot_curves(
    {"39% spam": after_curve, "2% spam": at_office},
    title="Where spam is rare, the same scores are too high",
)

# %% [markdown]
# On our own mail, the curve is much nearer the diagonal than it was, though near 0.7 the model is
# still too timid. At the office the curve is far below the diagonal. (That curve is less sure than
# its short upright lines suggest, since copies are not new evidence.)
#
# Now let's try the threshold of 10/11 on our own mail, beside lesson 06's search.

# %% tags=["author"]
assert np.all(at_office.observed < at_office.predicted)
assert after_curve.observed[3] > after_curve.predicted[3] + 0.1
old_curve = cu.calibration_curve(y_test, before, bins=5)
old_gap, gap, office_gap = (
    np.abs(c.observed - c.predicted).mean() for c in (old_curve, after_curve, at_office)
)
assert gap < old_gap / 2 and office_gap > 0.3 and round(np.repeat(y_test, times).mean(), 2) == 0.02

# %%
searched = cu.best_threshold(y_val, timid_scores, fp_cost=10, fn_cost=1)
choices = {
    "10/11, on the raw scores": cu.counts_at(y_test, before, 10 / 11),
    "10/11, on the repaired scores": cu.counts_at(y_test, after, 10 / 11),
    "a search, on the raw scores": cu.counts_at(
        y_test, timid.predict_proba(X_test)[:, 1], searched
    ),
}
for name, counts in choices.items():
    print(
        f"{name}: {100 * counts.cost(fp_cost=10, fn_cost=1) / counts.total:.0f} for each 100 emails"
    )

# %% [markdown]
# The formula fails on the raw scores, because they are not true probabilities. On the repaired
# scores it works.
#
# It costs about the same as the search. So the main gain is convenience: when the prices change,
# you can work out the new threshold in your head.

# %% tags=["author"]
on_raw, on_repaired, by_search = (
    100 * c.cost(fp_cost=10, fn_cost=1) / c.total for c in choices.values()
)
assert on_raw > 1.5 * on_repaired and abs(on_repaired - by_search) < 2.5

# %% [markdown]
# ## Aside: models that are too sure
#
# **Log loss** is a second metric for probabilities. It looks at the probability that the model gave
# to what actually happened. The penalty is 0 if that was 1, and it grows by 2.3 each time that the
# probability becomes ten times smaller. So 0.1 costs 2.3, 0.01 costs 4.6, and a probability of 0
# costs infinity.
#
# Here it is for the timid model, and for naive Bayes from lesson 07.

# %%
naive = cu.make_filter("bayes").fit(X_rest, y_rest).predict_proba(X_test)[:, 1]
cu.probability_table(y_test, {"timid": before, "repaired": after, "naive Bayes": naive})

# %% [markdown]
# Naive Bayes is overconfident. It gives some real emails a probability of exactly 1, so its log
# loss is infinite. (scikit-learn's `log_loss` moves 0 and 1 inwards by a tiny amount, and reports a
# finite number.)

# %% tags=["author"]
from sklearn.metrics import log_loss

assert np.allclose(-np.log([0.1, 0.01]), [2.3, 4.6], atol=0.01)
assert [np.isinf(cu.log_loss(y_test, s)) for s in (before, after, naive)] == [False, False, True]
assert naive[y_test == 0].max() == 1 and np.isfinite(log_loss(y_test, naive))

# %% [markdown] tags=["slide"]
# ## Our verdict: no banner with the raw scores
#
# - A score is a probability only if it comes true that often.
# - AUC cannot tell you. Draw the diagram, and measure the Brier score.
# - Recalibrate when the prevalence changes.
#
# Notes: Discuss: when do you need probabilities, and when will a ranking do?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# A score is a probability only if it comes true that often, and AUC cannot tell you whether it
# does. Draw the reliability diagram, and measure the Brier score. Learn a repair on emails that
# the model was not trained on, and again when the prevalence changes.
#
# Our verdict on the banner: not with the raw scores. Recalibrate on that inbox's own mail, and draw
# the diagram again before you promise anything.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# We keep quoting two or three decimals. How many of them can we trust?
