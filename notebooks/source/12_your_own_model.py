# %% [markdown]
# # 12. Your own model
#
# Someone is waiting for your answer: should we use this model, or not?

# %% tags=["illustration"]
import openings

openings.predictions()

# %% [markdown]
# In this lesson you take a file of predictions, get a verdict on it, and check what that verdict
# rests on. Then you write a recommendation that you could defend. <notebook>Run it first on the
# sample file, which the text describes, and then again on your own.</notebook><site>This page does it
# for a sample file. To do it for a file of your own, use the lesson's notebook.</site> It takes about
# an hour.
#
# > **Keep private data off Binder.** It is a public service, and a file that you upload goes to its
# > computers. For anything personal or confidential, run the course on your own machine.

# %%
import numpy as np
import pandas as pd

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## Decide what matters, before you look
#
# ```python
# positive = "spam"
# fp_cost, fn_cost = 10, 1
# prevalence_in_use = 0.3
# ```
#
# Notes: Have those with a file of their own write these values down now, so that the results cannot
# tempt them.

# %% [markdown]
# ## 1. Decide what matters, before you look
#
# Name the positive class, as your file spells it, and put a price on each kind of error. Then say
# how common the positive class will be where the model is used, since that may not be the mix in
# your file. Do it now, so that the results cannot tempt you. For the sample, we keep lesson 06's
# prices, and suppose that 30% of the customer's mail is spam.
#
# If you have many classes, name the one that matters most, or write `None` for all four values.

# %%
positive = "spam"  # for labels 0 and 1, write 1
fp_cost = 10
fn_cost = 1
prevalence_in_use = 0.3

# %% [markdown] tags=["slide"]
# ## Check what was read
#
# ```python
# read = cu.read_predictions(file, positive=positive)
# ```
#
# Notes: The file must hold only cases that the model was not trained on. Warn the class to keep
# private data off Binder.

# %% [markdown]
# ## 2. Bring a file
#
# You need a table with a row for each case *that the model was not trained on*. One column holds
# the true label. Others hold the predicted label, or the score, or both. CSV, Excel (XLSX) and JSON
# files all work. The sample has one of our filters' scores for the test emails, and begins like
# this:

# %%
for line in cu.sample_file().read_text().splitlines()[:4]:
    print(line)

# %% [markdown] tags=["notebook"]
# To use your own file, drag it into the file list on the left. In the next cell, put its name, in
# quotes, in place of `cu.sample_file()`. Change section 1 to suit it, and run the cells again from
# there.

# %% tags=["slide-output-only"]
file = cu.sample_file()

read = final = None  # if the next line fails, nothing of an earlier file is left
read = cu.read_predictions(file, positive=positive)
read

# %% [markdown]
# Read this before any metric. Is that the right file, with the right columns and positive class?
# Columns are found by their usual names. If yours have other names, a message lists them, and says
# what to add to the call, such as `truth="churned"`.
#
# In the sample, we removed two scores on purpose. Those rows were left out, and the note gives
# their lines. Two of 1,381 can do little harm. But rows are seldom missing at random: a model may
# have failed on just the hardest cases.

# %% [markdown]
# **Exercise.** A report counts `tp` catches and `fn` misses, and `left_out` rows had no prediction.
# Return the recall in the worst case, where every one of those rows was a positive that was missed.


# %% exercise="worst_case_recall"
def worst_case_recall(tp, fn, left_out):
    return ...


cu.check("worst_case_recall", worst_case_recall)

# %% tags=["author"]
assert len(read.y_true) == 1381 - 2 and any("2 rows" in note for note in read.notes)

# %% [markdown] tags=["slide"]
# ## Is it better than having no model?
#
# Flagging catches 448 spam, for 25 false alarms.
#
# - Never flagging costs 448 more misses.
# - The model costs 25 more false alarms.
#
# They are equal when a miss costs 25 / 448 = 0.056 false alarms.
#
# Notes: Ask what happens if a miss costs less than that. Then show the report's first sentence.

# %% [markdown]
# ## 3. Get a verdict
#
# `cu.report` does the whole evaluation. Its `summary` is the part for someone who has not taken
# this course. Start without your prices.

# %%
cu.report(read).summary

# %% [markdown]
# The first sentence is the **verdict**. It compares the model with having no model, which means
# never flagging or always flagging. It has no prices yet, so it says at which prices the model wins.
#
# You can check the sample's. Compared with never flagging, the model saves 448 misses, and adds 25
# false alarms. That is an even trade when 448 misses cost as much as 25 false alarms. One miss then
# costs 25 / 448, or 0.056, of a false alarm. If a miss costs more than that, the model wins.
#
# The other end comes from always flagging. That saves the last 96 misses, and adds 810 false alarms.
# It wins if a miss costs more than 810 / 96, or 8.4, false alarms.

# %% tags=["author"]
found = cu.report(read).to_dict()
assert found["counts"] == {"tp": 448, "fp": 25, "fn": 96, "tn": 810}
assert f"from {25 / 448:.3f} to {810 / 96:.1f} times" in found["verdict"]
assert "from 0.056 to 8.4" in found["verdict"]

# %% [markdown]
# Now give it your prices and your prevalence.

# %% [markdown] guess="at_our_prices"
# **Guess.** At the default threshold, the sample's filter makes 121 errors, where never flagging
# makes 544. How will it compare at our prices?

# %% [markdown] tags=["slide"]
# ## At the default threshold, the saving could be luck
#
# | | Cost of 1,379 emails, at 30% spam |
# |:--|--:|
# | never flagging | 414 |
# | the default threshold | 362 |
# | a threshold of 0.7092 | about 242 |
#
# The trouble is the threshold, and not the scores.
#
# Notes: The last row is cross-validated: each email is counted at a threshold that only the other
# emails chose.

# %%
final = cu.report(read, fp_cost=fp_cost, fn_cost=fn_cost, prevalence=prevalence_in_use)
final.summary

# %% [markdown] tags=["answer"]
# At 30% spam, 1,379 emails hold 414 spam, and not the file's 544. So never flagging costs 414.
#
# With less spam, the model's 96 misses become 73. With more real email, its 25 false alarms become 29.
# So it costs about 73 + 10 × 29, which the report gives as 362. That saves little. The thin line
# on the top bar reaches past 414, so that saving could be luck. But the trouble is the threshold, and
# not the scores. At 0.7092, the cost falls to about 242.

# %% [markdown]
# If your file has scores, the report looks for the cheapest threshold. All the rows chose it, so it
# would look too good on those same rows. The report therefore uses cross-validation, as in lesson
# 10. It cuts the rows into ten parts, chooses a threshold on nine, and counts the errors on the tenth.
# It does that for each part in turn, and adds up the errors.

# %% tags=["author"]
found = final.to_dict()
in_use, best = found["in_use"]["cost"], found["cheapest"]["cost"]
assert [round(in_use[key]) for key in ("value", "never_flagging")] == [362, 414]
assert in_use["high"] > 414 > best["high"]
assert "threshold to 0.7092" in found["verdict"] and "could be luck" in found["verdict"]
assert round(0.3 * 1379) == 414
there = cu.Counts(**found["counts"]).at_prevalence(0.3)
assert (round(there.fn), round(there.fp)) == (73, 29)
assert [round(value) for value in best.values()] == [242, 196, 344]
assert "196 misses and 4.6 false alarms" in str(found["summary"])
assert [round(100 * n / 1379) for n in (242, 196, 344, 414)] == [18, 14, 25, 30]
assert [round(1000 * n / 1379) for n in (4.6, 196, 242)] == [3, 142, 175]
few = cu.share_interval(4, np.sum(read.y_true != "spam"))
assert few.value == 4 / 835 and round(few.value * 0.7 * 1379, 1) == 4.6
assert (round(700 * few.low), round(700 * few.high)) == (1, 9)
prices = {"fp_cost": 10, "fn_cost": 1}
on_the_same_rows = cu.report(read, threshold=0.7092, prevalence=0.3, **prices).to_dict()
assert on_the_same_rows["in_use"]["cost"]["value"] < best["value"]
rare = cu.report(read, threshold=0.7092, prevalence=0.05, **prices).to_dict()["in_use"]["cost"]
assert rare["value"] > rare["never_flagging"]
spam = cu.load_spam()
X_a, X_b = cu.train_test_split(spam.X, stratify=spam.y, random_state=0)
seen = {row.tobytes() for row in X_a}
new = np.array([row.tobytes() not in seen for row in X_b])[read.rows]
fresh = cu.report(
    read.y_true[new], y_score=read.y_score[new], positive="spam", prevalence=0.3, **prices
).to_dict()
assert not new.all() and abs(100 * fresh["cheapest"]["cost"]["value"] / new.sum() - 18) < 2

# %% [markdown]
# ## 4. Read what lies behind it
#
# Under the summary, the whole report has findings, and each metric with its interval and its
# baseline. The sample's scores come from lesson 08's timid model. Find one fault that the summary
# did not mention.

# %% [markdown] tags=["slide"]
# ## It ranks well, but its probabilities are not true
#
# The report cannot see:
#
# - how the model was trained
# - when its features become known
# - whether tomorrow's cases will be like these
#
# Notes: Switch to the notebook, and scroll through the report together. Each metric has an interval
# and a baseline.

# %%
final

# %% [markdown] tags=["answer"]
# Look under Findings. Besides the poor threshold, the scores are poorly calibrated, as in lesson 08.
# So we may use them to rank, but must not show them to anyone as probabilities.

# %% [markdown]
# Remember what the report cannot see: how the model was trained, when its features become known,
# and whether tomorrow's cases will be like these.
#
# To save the report, run `final.save()`<notebook> in a new cell</notebook>. That writes one web
# page, named after the file that it judged. With few rows, it can give away a case's score and
# label.

# %% tags=["author"]
assert [finding["lesson"] for finding in found["findings"]] == ["04", "06", "08"]
assert found["metrics"]["roc_auc"]["low"] > 0.95

# %% [markdown]
# **Exercise.** A colleague's report shows an AUC of 0.999 on 20,000 cases, and says that this may
# be too good to believe. What comes next?

# %% exercise="act_on_a_finding"
answer = ...

cu.check("act_on_a_finding", answer)

# %% [markdown]
# ## 5. Ask how the rows were drawn
#
# So far, someone has labelled every email. At work, labels cost time. So people often check every
# case that the model flags, and only a few of the rest.
#
# Let us do that to the sample, where we know that recall is 448 / 544, or 0.82. We check every
# flagged email, and one in ten of the others.

# %% [markdown] guess="checked_recall"
# **Guess.** What will recall be, among the emails that were checked?

# %%
emails = pd.read_csv(cu.sample_file()).dropna()
is_spam, flagged = emails["actual"] == "spam", emails["score"] >= 0.5

one_in_ten = np.random.RandomState(0).rand(len(emails)) < 0.1
checked = flagged | one_in_ten
cu.confusion_counts(is_spam[checked], flagged[checked])

# %% [markdown] tags=["slide"]
# ## Check every flag and few of the rest, and recall looks too high
#
# | | Caught | Missed | Recall |
# |:--|--:|--:|--:|
# | among those checked | 448 | 7 | 0.98 |
# | each miss standing for about ten | 448 | about 70 | 0.86 |
#
# Notes: Ask where the misses are. They are all among the emails that were mostly not checked.

# %% [markdown] tags=["answer"]
# It is 448 / (448 + 7), or 0.98. We saw every catch, because every flag was checked. But the misses
# are among the other emails, and we saw only about a tenth of those.
#
# So each miss that we saw stands for about ten. A number that says how many cases a row stands for is
# called its **weight**.

# %% [markdown]
# The cure is to keep the rows that nobody checked, with their label blank. They show the report how
# many emails each checked one stands for.

# %%
emails["actual"] = emails["actual"].where(checked)  # blank where it was not checked
cu.report(emails, positive="spam").summary

# %% [markdown]
# The report now estimates 70 misses, which makes a recall of 0.86. The truth is 96 misses, and 0.82.
# The estimate rests on only 7 misses, so the range for the share caught is wide. But it holds the truth.
#
# Rows can mislead in a second way. Twenty scans of one patient are much alike, so they tell you less
# than scans of twenty patients. Rows that share a source form a **cluster**. Keep a column such as
# `patient_id` in your file, and the report widens its intervals to allow for that. If you delete
# that column, or the unchecked rows, nothing can warn you.

# %% tags=["author"]
naive = cu.confusion_counts(emails["actual"][checked] == "spam", flagged[checked])
mended = cu.report(emails, positive="spam").to_dict()
assert (naive.tp, naive.fn, round(naive.recall, 2), round(448 / 544, 2)) == (448, 7, 0.98, 0.82)
assert (round(mended["counts"]["fn"]), round(mended["metrics"]["recall"]["value"], 2)) == (70, 0.86)
assert mended["metrics"]["recall"]["low"] < 448 / 544 < mended["metrics"]["recall"]["high"]
covered = 0
for seed in range(20):
    other = flagged | (np.random.RandomState(seed).rand(len(emails)) < 0.1)
    assert cu.recall(read.y_true[other] == "spam", flagged[other]) > 0.95
    labels = np.where(other, read.y_true == "spam", np.nan)
    recall = cu.report(labels, flagged.to_numpy()).to_dict()["metrics"]["recall"]
    covered += recall["low"] < 448 / 544 < recall["high"]
assert covered >= 18

# %% [markdown]
# ## Aside: groups, and a rival
#
# An average can hide a group that is served badly, and a model must beat the one that you already
# have. If your file has a column for either, name it in `cu.report`: add `groups="..."`, or
# `versus="..."` for the other model's labels or scores. Here is a table that has both. We give no
# prevalence this time, so the costs and the cheapest threshold differ from those above.

# %%
timid, usual = cu.run_filter("timid"), cu.run_filter("logistic")
table = pd.DataFrame({"actual": timid.y_true, "score": timid.y_score, "usual": usual.y_score})
says_hp = timid.X[:, cu.load_spam().feature_names.index("word_hp")] > 0
table["mail"] = np.where(says_hp, "with hp", "without hp")

wider = cu.report(table, groups="mail", versus="usual", fp_cost=10, fn_cost=1)
wider.summary

# %% [markdown]
# The worst news is now in the verdict: the weakness that you met in lesson 11. Among many groups,
# one will look bad by luck alone, so the report allows for how many it compared.
#
# The last lines compare the two models. Ours has fewer false alarms here, and more misses. These
# emails are too few to show which costs less, so the report prefers neither.

# %% tags=["author"]
found = wider.to_dict()
assert (
    "serves the group 'without hp' badly" in found["verdict"]
    and "wrongly flagged" in found["summary"][1]
)
lost = (timid.y_true == 0) & (timid.y_score >= 0.7092)
assert lost.any() and not (lost & says_hp).any()
assert "do not show which of the two costs less or ranks" in found["summary"][-1]
assert (
    found["comparison"]["specificity"]["difference"]
    > 0
    > found["comparison"]["recall"]["difference"]
)

# %% [markdown] tags=["slide"]
# ## A good recommendation does six things
#
# 1. It decides, in its first sentence.
# 2. It names the evidence.
# 3. It shows both errors.
# 4. It has a baseline.
# 5. It explains the threshold.
# 6. It admits its limits.
#
# Notes: Keep a third of the class for the writing. Then have pairs swap, and mark each other
# against this list.

# %% [markdown]
# ## 6. Write the recommendation
#
# Your reader has two minutes, and has not taken this course. A good recommendation does six things.
# We call this list the rubric.
#
# | It | In full, it | Lesson |
# |:--|:--|:--|
# | decides | says use it, do not, or test more, in its first sentence | |
# | names the evidence | gives the number of cases and of positives, and says that they were new to the model | 01, 11 |
# | shows both errors | gives false alarms and misses in the reader's own terms | 02, 03 |
# | has a baseline | says how doing nothing would do, or what it would cost | 04 |
# | explains the threshold | gives the costs behind it, and the cases that chose it, or says that none was chosen | 06 |
# | admits its limits | gives intervals, and says where or for whom the result may not hold | 04, 09, 11 |

# %% [markdown]
# **Exercise.** Here are the openings of three recommendations for some other filter. None is
# complete. Which comes closest to the rubric?

# %% exercise="best_recommendation"
answer = ...

cu.check("best_recommendation", answer)

# %% [markdown]
# Now write yours. <notebook>Double-click the next cell, click inside it, replace its text, and press
# Shift + Enter. Write "dollars" in full, since Jupyter reads their sign as the start of a formula.</notebook>
# Then check it against the rubric, or better, ask someone else to.

# %% [markdown] tags=["writing"]
# > **My recommendation.** I recommend ... I tested it on ... It wrongly flagged ... and missed ...
# > Doing nothing would ... I chose the threshold by ... This may not hold if ...

# %% [markdown] tags=["answer"]
# Here is a complete recommendation, for the sample. It turns the report's numbers for 1,379 emails
# into numbers for 1,000, by dividing each by 1.379. The report gives no range for its 4.6 false alarms,
# which rest on 4 of the file's 835 real emails. So take `cu.share_interval(4, 835)`, and multiply its
# ends by the 700 real emails in 1,000.
#
# > Try the filter for a month, with a threshold of 0.7092, and check its spam folder every day. I
# > tested it on 1,379 emails that were held back from training, of which 544 were spam. You said
# > that 30% of your mail is spam. In 1,000 of your emails, expect about 3 real ones in the spam
# > folder (perhaps 1 to 9), and about 140 spam let through. You also said that one lost email is as
# > bad as ten spam. On those terms the filter costs about 175 for each 1,000 emails, where having
# > no filter costs 300. I chose the threshold on these emails, at those prices. To be fair, I
# > judged each email at a threshold chosen without it.
# >
# > The result rests on only a few lost emails, so the cost could be from 140 to 250. With much less
# > spam than you expect, the filter would cost more than it saves. The test mail is old, and comes
# > from one workplace. Real mail without that workplace's own words is lost more often, so watch
# > mail from strangers. Some of it repeats a training email, but leaving that out changes the cost
# > little. Two more emails had no score, and I left them out.

# %% [markdown]
# ## In scikit-learn
#
# The nearest thing is `classification_report`. It has no intervals, baseline or verdict, but for plain
# rows its numbers are the same. `cu.report` also takes arrays, straight from a model:
# `cu.report(y_test, y_score=model.predict_proba(X_test))`.

# %% tags=["author"]
from sklearn.metrics import classification_report

theirs = classification_report(is_spam, flagged, output_dict=True)["True"]
ours = cu.report(is_spam, flagged).to_dict()["metrics"]
assert all(np.isclose(theirs[name], ours[name]["value"]) for name in ("precision", "recall"))

# %% [markdown] tags=["slide"]
# ## From a file to a decision
#
# - Decide what matters first.
# - Check what was read, and ask how the rows were drawn.
# - Set each number beside its interval and its baseline.
# - Judge a threshold on cases that did not choose it.
# - Say what you would do, and what could prove you wrong.
#
# Notes: Discuss: what finding would reverse your recommendation?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Decide what matters first. Check what was read, and ask how the rows were drawn. Set each number
# beside its interval and its baseline. Judge a threshold on cases that did not choose it. Then say what you would do, and what
# could prove you wrong.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# That completes Part II. [Which metric, when](../docs/which-metric.md) puts it all on one page. In
# Part III, you do whole evaluations yourself.
