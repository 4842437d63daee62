# %% [markdown]
# # 04. When spam is rare
#
# A rival's filter is 98% accurate on your customer's mail. Ours got 93% on our test set. Have we
# lost?
#
# By the end of this lesson you will be able to set any result beside a filter that does nothing,
# say which metrics change when a class becomes rare, and work out by how much. It takes about an
# hour.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Two quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## The rival never flags anything
#
# At this office, 2 emails in 100 are spam. That share is the **prevalence**.
#
# A rule that needs no skill is a **baseline**.
#
# Notes: Let the class find the zero for themselves. Precision is 0 out of 0, which is undefined,
# and not zero.

# %% [markdown]
# ## The rival
#
# The share of cases that are positive is called the **prevalence**. In our data it is 39%. At this
# customer's office it is 2%: of 100 emails, 2 are spam. When one class is much rarer than the
# other, we call the classes **imbalanced**.
#
# Here is the rival's filter, in full. It never flags anything.

# %% tags=["slide-output-only"]
y_true = np.array([1] * 2 + [0] * 98)
never_flag = np.array([0] * 100)

lazy = cu.confusion_counts(y_true, never_flag)
cu.metric_table({"never flag": lazy}, ["tp", "fp", "fn", "tn", "accuracy", "recall", "precision"])

# %% [markdown]
# It is 98% accurate, and it catches nothing. It is right about every real email, and nearly every
# email is real. Its recall of 0 shows the truth.
#
# Its precision is 0 right flags out of 0 flags. That is not zero but **undefined**: there is
# nothing to take a share of.
#
# A lazy rule like this, which needs no skill, is called a **baseline**. A result means little until
# you know what the baseline gets.

# %% tags=["author"]
assert (lazy.accuracy, lazy.recall) == (0.98, 0) and np.isnan(lazy.precision)

# %% [markdown]
# **Exercise.** Of 50,000 card payments, 150 are fraud. A detector calls every payment honest. What
# is its accuracy, as a share from 0 to 1? You can type the calculation itself, with no commas in
# its numbers.

# %% exercise="lazy_accuracy"
answer = ...

cu.check("lazy_accuracy", answer)

# %% [markdown] tags=["slide"]
# ## One rate for each class
#
# $$\text{recall} = \frac{TP}{TP + FN} \qquad \text{specificity} = \frac{TN}{TN + FP}$$
#
# Each stays inside one row of the matrix. For our filter:
#
# Notes: Ask whether adding more real email would change the recall. It would not.

# %% [markdown]
# ## One rate for each class
#
# How would our own filter do at that office? To find out, we need numbers that do not depend on the
# mix of mail. Recall is one: it looks only at spam, the bottom row of the matrix. Its twin for the
# top row is **specificity**. Of the real emails, how many were left alone?
#
# $$\text{specificity} = \frac{TN}{TN + FP}$$

# %% tags=["slide-output-only"]
run = cu.run_filter("logistic")
is_spam, flagged = run.y_true == 1, run.y_pred == 1
is_real, left_alone = ~is_spam, ~flagged

recall = np.sum(flagged & is_spam) / np.sum(is_spam)
specificity = np.sum(left_alone & is_real) / np.sum(is_real)
print(f"recall:      {recall:.3f}, from {np.sum(is_spam)} spam emails")
print(f"specificity: {specificity:.3f}, from {np.sum(is_real)} real emails")

# %% [markdown] tags=["slide"]
# ## The same filter at the office
#
# Take 10,000 emails: 200 spam and 9,800 real.
#
# Our filter catches 90% of spam, and leaves 95% of real email alone. So for this `office`:
#
# ```python
# tp = 200 * recall
# fp = 9800 * (1 - specificity)
# ```
#
# Notes: Say the assumption aloud: only the mix differs. Do not work the numbers out until the class
# has voted.

# %% [markdown]
# ## The same filter at the office
#
# Take 10,000 of the office's emails: 200 spam and 9,800 real. We assume that their spam and their
# real email are like ours, so that only the mix differs. That could be wrong, so check it if you
# can.
#
# The filter catches 90% of spam, so expect `200 * recall` catches. It leaves 95% of real email
# alone, and flags the other 5%. So expect `9800 * (1 - specificity)` false alarms.

# %% [markdown] guess="about 0.3"
# **Guess.** On our test set, precision was 0.93. What will it be at the office?
#
# - about 0.3
# - about 0.7
# - about 0.9

# %% [markdown] tags=["slide"]
# ## The spam folder fills with real email
#
# Notes: Work both rows on the board. A small share of a very large class is bigger than a large
# share of a small one.

# %% tags=["slide-output-only"]
office = cu.Counts(
    tp=round(200 * recall),
    fn=round(200 * (1 - recall)),
    fp=round(9800 * (1 - specificity)),
    tn=round(9800 * specificity),
)
cu.plot_matrix(
    office,
    class_names=["real", "spam"],
    title="At 2% spam: there are more false alarms than catches",
)

# %% [markdown] tags=["slide"]
# ## Precision falls, and accuracy goes up
#
# The filter has not changed at all.
#
# Notes: Ask which columns stayed the same between the first two rows, and why. Then ask who has the
# best accuracy.

# %% tags=["slide-output-only"]
test_set = cu.confusion_counts(run.y_true, run.y_pred)
filters = {
    "ours, on the test set": test_set,
    "ours, at the office": office,
    "never flag, at the office": cu.Counts(tp=0, fp=0, fn=200, tn=9800),
}
cu.metric_table(filters, ["prevalence", "recall", "specificity", "precision", "accuracy"])

# %% [markdown] tags=["answer"]
# Look down the right-hand column of the matrix, which is the spam folder. It holds 179 spam emails
# and 457 real ones. A small share of a very large class is bigger than a large share of a small
# one. So precision has fallen from 0.93 to 0.28, and the filter has not changed at all.
#
# Accuracy gives no warning. It went *up*, to 95%, while the spam folder filled with real email. And
# it is highest of all for the filter with no skill.
#
# So have we lost? For now, perhaps: few offices would give up 457 real emails to remove 179 spam.
# But our filter can tell the classes apart, and the rival cannot.

# %% tags=["author"]
assert (round(recall, 2), round(1 - specificity, 2)) == (0.90, 0.05)
assert (office.tp, office.fp, office.total) == (179, 457, 10_000)
assert (round(test_set.precision, 2), round(office.precision, 2)) == (0.93, 0.28)
assert round(test_set.accuracy, 2) == 0.93 and round(office.accuracy, 2) == 0.95
assert round(test_set.prevalence, 2) == 0.39

# %% [markdown] tags=["slide"]
# ## When is half of the spam folder real?
#
# Notes: Take guesses, then drag. It is at about 5% spam. Have the class watch which bars stand
# still.

# %% [markdown]
# Now move the prevalence yourself. At what prevalence is half of the spam folder real email? (These
# counts are averages, so they need not be whole.)

# %% tags=["slide-output-only"]
cu.prevalence_explorer(test_set, class_names=["real", "spam"])

# %% [markdown] tags=["answer"]
# At about 5% spam. Recall and specificity stand still, because each is measured inside one row of
# the matrix. Precision takes a count from each row, so it depends on how big each row is.

# %% [markdown]
# F1 is built from precision, so it depends on the prevalence too. Where 98% of the mail is spam,
# even flagging everything gets an F1 of 0.99.

# %% tags=["author"]
assert round(cu.Counts(tp=98, fp=2, fn=0, tn=0).f1, 2) == 0.99 and office.f1 < test_set.f1

# %% [markdown]
# **Exercise.** Work out the precision to expect. All three arguments are shares between 0 and 1.
# The total number of emails makes no difference. So find TP and FP as for `office`, with
# `prevalence` in place of 200, `(1 - prevalence)` in place of 9,800, and no rounding.


# %% exercise="expected_precision"
def expected_precision(recall, specificity, prevalence):
    tp = ...
    fp = ...
    return tp / (tp + fp)


cu.check("expected_precision", expected_precision)

# %% tags=["author"]
assert round(expected_precision(recall, specificity, 0.05), 2) == 0.50
assert round(expected_precision(0.95, 0.95, 0.01), 2) == 0.16
assert np.isclose(expected_precision(0.95, 0.95, 0.5), 0.95)

# %% [markdown] tags=["slide"]
# ## The same four rates in medicine
#
# | Of | how many | Here | In medicine |
# |:--|:--|:--|:--|
# | the sick | test positive? | recall | sensitivity |
# | the healthy | test negative? | specificity | specificity |
# | positive results | are sick? | precision | PPV |
# | negative results | are healthy? | NPV | NPV |
#
# Notes: A patient knows only their result, so the last two rows answer their question. Both depend
# on the prevalence. Pass over this slide in a short class.

# %% [markdown]
# ## Can you trust the inbox?
#
# The left-hand column of the matrix is the inbox. Of the emails that were left alone, how many are
# real? That share is the **negative predictive value** (NPV).
#
# Medicine uses all four rates, under its own names. There, precision is the
# **positive predictive value** (PPV).
#
# | It starts from | It asks | Formula | Here | In medicine |
# |:--|:--|:--|:--|:--|
# | the sick | how many test positive? | TP / (TP + FN) | recall | sensitivity |
# | the healthy | how many test negative? | TN / (TN + FP) | specificity | specificity |
# | a positive result | how many are sick? | TP / (TP + FP) | precision | PPV |
# | a negative result | how many are healthy? | TN / (TN + FN) | NPV | NPV |
#
# A patient knows only their result, so the last two rows answer their question.

# %%
cu.metric_table(filters, ["prevalence", "negative_predictive_value"])

# %% [markdown]
# NPV depends on the mix too. Where spam is rare it rises to 0.998, but never flagging already gets
# 0.98. When a disease is rare, even a useless test has a high NPV.

# %% tags=["author"]
assert [round(c.negative_predictive_value, 3) for c in filters.values()] == [0.933, 0.998, 0.98]

# %% [markdown] tags=["slide"]
# ## A baseline in scikit-learn
#
# ```python
# dummy = DummyClassifier(strategy="most_frequent")
# dummy.fit(X_train, y_train)
# dummy.score(X_test, y_test)
# ```
#
# Fit it and test it like any other model.
#
# Notes: Before the task, take guesses at what the dummy will get on the loans.

# %% [markdown]
# ## In scikit-learn
#
# `DummyClassifier` makes baselines. With `"most_frequent"` it always predicts the commoner class,
# which makes it our lazy filter. You fit it and test it like any other model, although it ignores
# the features. For specificity, ask for the recall of the negative class.

# %%
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, recall_score

no_features = [[0]] * 100  # our 100 made-up emails have no features, so each row is just a 0
never = DummyClassifier(strategy="most_frequent").fit(no_features, y_true)
print("the dummy's accuracy:", accuracy_score(y_true, never.predict(no_features)))
print(f"our specificity:      {recall_score(run.y_true, run.y_pred, pos_label=0):.3f}")

# %% [markdown]
# Both match our earlier results.

# %% tags=["author"]
assert np.array_equal(never.predict(no_features), never_flag)
assert np.isclose(recall_score(run.y_true, run.y_pred, pos_label=0), specificity)

# %% [markdown]
# ## Your turn: the loans
#
# The investor still likes the sound of "95% accurate". What is that worth?

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Return your model's predictions for the test loans, and their accuracy. Then return
# the accuracy, on the same loans, of a baseline that always predicts the commoner class of `train`.

# %% exercise="baseline_loans"
from sklearn.dummy import DummyClassifier


def baseline_loans(train, test):
    features = train.columns.drop("outcome")

    # Fit cu.make_filter() to train, and measure it on test.
    predicted = ...
    accuracy = ...

    # Do the same with a dummy.
    baseline = ...
    return predicted, accuracy, baseline


cu.check("baseline_loans", baseline_loans)

# %% [markdown] tags=["answer"]
# The dummy is as accurate as the model. Only 5% of the loans are bad, so calling every loan good is
# right 95% of the time. On this evidence the model adds nothing. Do not delete it yet, though:
# lesson 05 looks inside it.

# %% tags=["author"]
_, loan_accuracy, dummy_accuracy = baseline_loans(train, test)
assert abs(dummy_accuracy - loan_accuracy) < 0.002 and round(dummy_accuracy, 2) == 0.95
assert round(np.mean(train["outcome"] == "bad"), 2) == 0.05

# %% [markdown]
# ## Aside: a seller's claim

# %% [markdown]
# **Exercise.** A seller reports precision 0.95 and recall 0.95, on a test set that was half spam.
# Your mail is 1% spam, and otherwise like theirs. What do you plan for?

# %% exercise="judge_a_claim"
answer = ...

cu.check("judge_a_claim", answer)

# %% [markdown]
# ## Aside: an equal vote for each class
#
# Accuracy gives each email one vote, so the large class decides. **Balanced accuracy** gives each
# class one vote:
#
# $$\text{balanced accuracy} = \frac{\text{recall} + \text{specificity}}{2}$$
#
# In scikit-learn it is `balanced_accuracy_score`. Here is our filter at the office, beside three
# baselines that never read the mail.

# %%
contest = {
    "never flag": cu.Counts(tp=0, fp=0, fn=200, tn=9800),
    "always flag": cu.Counts(tp=200, fp=9800, fn=0, tn=0),
    "toss a coin": cu.Counts(tp=100, fp=4900, fn=100, tn=4900),
    "our filter": office,
}
cu.metric_table(contest, ["accuracy", "balanced_accuracy", "f1"])

# %% [markdown]
# The baselines' accuracy runs from 2% to 98%, but their balanced accuracy is 0.5 every time. Ours
# is 0.92, so the filter has skill. Skill is not the same as being good enough, though. Balanced
# accuracy ignores prevalence, so it does not see how many of the flags are wrong. F1 does.
#
# Now reverse the imbalance. Here is the filter that flags everything, in an old mailbox where 98%
# of the mail is spam.

# %%
flag_everything = cu.Counts(tp=9800, fp=200, fn=0, tn=0)
cu.metric_table({"always flag": flag_everything}, ["f1", "specificity", "balanced_accuracy"])

# %% [markdown]
# Its F1 is nearly perfect, yet it loses every real email. F1 ignores true negatives, so it is
# useful when the positives are the rare class, and says very little when they are the common one.
# Every single number leaves something out. Show the matrix, and show the baseline.

# %% tags=["author"]
from sklearn.metrics import balanced_accuracy_score

assert abs(balanced_accuracy_score(run.y_true, run.y_pred) - office.balanced_accuracy) < 0.0005
assert [round(counts.balanced_accuracy, 2) for counts in contest.values()] == [0.5, 0.5, 0.5, 0.92]
assert (contest["always flag"].accuracy, contest["never flag"].accuracy) == (0.02, 0.98)
assert round(flag_everything.f1, 2) == 0.99 and office.f1 < 0.5 < test_set.f1

# %% [markdown]
# ## Aside: one number from all four boxes
#
# The **Matthews correlation coefficient** (MCC) measures how closely the predictions follow the
# truth. It is 1 if they always agree, 0 if knowing one tells you nothing about the other, and -1 if
# they always disagree. Unlike F1, it is the same whichever class you call positive.
#
# $$\text{MCC} = \frac{TP \times TN - FP \times FN}{\sqrt{(TP + FP)(TP + FN)(TN + FP)(TN + FN)}}$$

# %%
cu.metric_table(contest, ["mcc"])

# %% [markdown]
# The coin gets 0. For a filter that always gives the same answer, MCC is undefined. Ours gets 0.49
# at the office. Like precision, MCC depends on the prevalence: on our test set it would be 0.85.

# %% tags=["author"]
assert contest["toss a coin"].mcc == 0 and np.isnan(contest["always flag"].mcc)
assert (round(office.mcc, 2), round(test_set.mcc, 2)) == (0.49, 0.85)
assert np.isclose(cu.Counts(tp=office.tn, fp=office.fn, fn=office.fp, tn=office.tp).mcc, office.mcc)

# %% [markdown] tags=["slide"]
# ## Our verdict: it has skill, but most flags are wrong here
#
# - Set every result beside a baseline.
# - Recall and specificity carry over to a new mix, if each class stays as it was.
# - Precision, NPV, F1 and accuracy do not.
#
# Notes: Discuss: we assumed that the office's mail is like ours, apart from the mix. How could that
# be false, and how would you find out?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# When one class is rare, doing nothing is very accurate, so set every result beside a baseline.
# Recall and specificity carry over to a new mix of mail, as long as each class stays as it was.
# Precision, NPV, F1 and accuracy do not.
#
# Our verdict on the filter now: it has skill, but where spam is rare, most of what it flags is real
# email.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# Could we tell it to flag only when it is sure?
