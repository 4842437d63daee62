# %% [markdown]
# # 12. Your own model
#
# Someone is waiting for your answer: should we use this model, or not?
#
# In this lesson you take a file of predictions, get the whole evaluation in one call, choose a
# threshold, and write a recommendation that you could defend. <notebook>Run it first on the sample file,
# which the text describes, and then again on your own.</notebook><site>This page does it for a sample
# file. To do it for a file of your own, use the lesson's notebook.</site> It takes about an hour.
#
# > **Keep private data off Binder.** It is a public service, and a file that you upload goes to its
# > computers. For anything personal or confidential, run the course on your own machine.

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Two quick questions on earlier lessons.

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
fp_cost, fn_cost = 10, 1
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
# To use your own file, first change the cell in section 1 to suit it, and run that again. Then drag
# the file into the file list on the left. It is kept there, beside the lessons. (If it opens in a
# new tab, close that.) In the next cell, replace `cu.sample_file()` with its name in quotes, such as `"predictions.csv"`.

# %% tags=["slide-output-only"]
file = cu.sample_file()

read = cu.read_predictions(file, positive=positive)
read

# %% [markdown]
# Read this before any metric. Is that the right file, with the right columns and positive class?
# Columns are found by their usual names. If one of yours is missing above, or an error's last line asks for it, add
# `truth="..."`, `prediction="..."` or `score="..."` to the call.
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
# ## Get the report
#
# ```python
# cu.report(read)
# ```
#
# The sample's scores come from lesson 08's timid model.
#
# Notes: Take the vote before anyone runs the cell.

# %% [markdown]
# ## 3. Get the report
#
# The sample's scores come from lesson 08's timid model.

# %% [markdown] guess="its probabilities are not true"
# **Guess.** Which fault will the report find in it?
#
# - it is no better than the baseline
# - its probabilities are not true
# - it ranks the emails poorly

# %% [markdown] tags=["slide"]
# ## It ranks well, but its probabilities are not true
#
# At the default threshold it makes 25 false alarms, and misses 96 spam.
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
cu.report(read)

# %% [markdown] tags=["answer"]
# The model clearly beats the baseline, but it is poorly calibrated, as in lesson 08. So we may use
# its scores to rank, but must not show them to anyone as probabilities.

# %% [markdown]
# The summary is for someone who has not taken this course. Below it, each finding names the lesson
# that explains it, and each metric has its interval and its baseline. Remember what the report cannot
# see: how the model was trained, when its features become known, and whether tomorrow's cases will
# be like these.

# %% tags=["author"]
found = cu.report(read).to_dict()["findings"]
assert [finding["lesson"] for finding in found] == ["04", "08"] and "larger lead" in found[0][
    "text"
]

# %% [markdown]
# **Exercise.** A colleague's report shows an AUC of 0.999 on 20,000 cases, and says that this may
# be too good to believe. What comes next?

# %% exercise="act_on_a_finding"
answer = ...

cu.check("act_on_a_finding", answer)

# %% [markdown]
# ## 4. Add your prices, and choose a threshold
#
# So far the report has used the default threshold, and has taken all errors as equally bad. Now give
# it your prices and your prevalence. The code prints just the summary.

# %% [markdown] guess="it saves a little, which could be luck"
# **Guess.** At the default threshold, the sample's filter makes 121 errors, where never flagging
# makes 544. How will it compare at our prices?
#
# - it saves about three quarters of the cost
# - it saves a little, which could be luck
# - it costs far more than never flagging

# %% [markdown] tags=["slide"]
# ## At the default threshold, the saving could be luck
#
# | | Cost of 1,379 emails, at 30% spam |
# |:--|--:|
# | never flagging | 414 |
# | the default threshold | 362 |
# | a threshold of 0.7092 | about 249 |
#
# The trouble is the threshold, and not the scores.
#
# Notes: The last row is cross-validated: each email is counted at a threshold that only the other
# emails chose.

# %%
threshold = None  # or a number of your own

final = cu.report(
    read, threshold=threshold, fp_cost=fp_cost, fn_cost=fn_cost, prevalence=prevalence_in_use
)
print("File:", read.source)
for passage in final.to_dict()["summary"]:
    print("-", passage)

# %% [markdown] tags=["answer"]
# At the default threshold, the filter costs 362 against 414, and that saving could be luck. The
# trouble is the threshold, and not the scores: at 0.7092 the cost falls to about 249.

# %% [markdown]
# If your file has scores, the summary also names the cheapest threshold. All the rows chose it, so it
# would look too good on those same rows. The report therefore uses cross-validation, as in lesson
# 10: it counts each row at a threshold that only the other rows chose.
#
# You may have a reason of your own for another threshold, such as a limit on false alarms. Replace
# `None` with it<notebook>, and run the cell again. (For the sample, try 0.8.)</notebook><site>, in the
# notebook.</site> The summary then opens with the
# counts at your threshold. Quote those only if you fixed it before you saw these results. <notebook>Put `None`
# back before you change the file.</notebook>
#
# All of this treats the rows as independent. If they have dates, or if there are several for each
# patient, make two files: choose the threshold on one, and type it in here for the other.

# %% tags=["author"]
found, said = final.to_dict(), " ".join(final.to_dict()["summary"])
assert (found["counts"]["fp"] + found["counts"]["fn"], np.sum(read.y_true == "spam")) == (121, 544)
assert [round(found["in_use"]["cost"][key]) for key in ("value", "never_flagging")] == [362, 414]
assert "could be luck" in said and "threshold in use is 0.7092:" in said
assert [round(value) for value in found["cheapest"]["cost"].values()] == [249, 211, 318]
assert [round(found["cheapest"]["counts"][cell]) for cell in ("fp", "fn")] == [5, 256]
assert [round(100 * cost / 1379) for cost in (249, 211, 318, 414)] == [18, 15, 23, 30]
prices = {"fp_cost": 10, "fn_cost": 1}
on_the_same_rows = cu.report(read, threshold=0.7092, prevalence=0.3, **prices).to_dict()
assert on_the_same_rows["in_use"]["cost"]["value"] < found["cheapest"]["cost"]["value"]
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

# %% [markdown] tags=["slide"]
# ## Look at groups, and at a rival
#
# ```python
# cu.report(table, groups="mail", versus="usual", fp_cost=10, fn_cost=1)
# ```
#
# - An average can hide a group that is served badly.
# - A model must beat the one that you already have.
#
# Notes: Among many groups, one will look bad by luck, so the report allows for how many it
# compared.

# %% [markdown]
# To keep the whole report, run `final.save(f"{read.source}.html")`<notebook> in a new cell</notebook>. That names it after
# your file, so a report on a file with another name does not replace it. It is one web page that
# works offline. It holds only counts, but with few rows those can give away a case's score and label.
#
# ## 5. Look at groups, and at a rival
#
# An average can hide a group that is served badly, and a model must beat the one that you already
# have. If your file has a column for either, name it in the `cu.report` of section 4: add
# `groups="..."`, or `versus="..."` for the other model's labels or scores. If you set a threshold,
# give its labels, or that threshold cuts its scores too. The sample has neither column, so here is
# a table that has both.

# %%
import pandas as pd

timid, usual = cu.run_filter("timid"), cu.run_filter("logistic")
table = pd.DataFrame({"actual": timid.y_true, "score": timid.y_score, "usual": usual.y_score})
says_hp = timid.X[:, cu.load_spam().feature_names.index("word_hp")] > 0
table["mail"] = pd.Series(says_hp).map({True: "with hp", False: "without hp"})

wider = cu.report(table, groups="mail", versus="usual", fp_cost=10, fn_cost=1)
for finding in wider.to_dict()["findings"][-2:]:
    print("-", finding["text"])

# %% [markdown]
# The first finding is the weakness that you met in lesson 11. Among many groups, one will look bad
# by luck alone, so the report allows for how many it compared. The second shows that a model can be
# cheaper at one threshold without being shown to rank better.

# %% tags=["author"]
group, rival = (finding["text"] for finding in wider.to_dict()["findings"][-2:])
assert "'without hp' is served badly" in group and "wrongly flagged" in group
assert "The model costs less" in rival and "do not show which of the two ranks" in rival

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
# | admits its limits | gives intervals, and says where the result may not hold | 04, 09, 11 |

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
# Here is a complete recommendation, for the sample.
#
# > Try the filter for a month, with a threshold of 0.7092, and check its spam folder every day. I
# > tested it on 1,379 emails that were held back from training, of which 544 were spam. In as many
# > again, expect about 5 real emails in the spam folder, and about 256 spam let through. You said that
# > one lost email is as bad as ten spam, and that 30% of your mail is spam. On those terms it costs
# > about 18 for each 100 emails, where having no filter costs 30. I chose the threshold on these
# > emails, at those prices. To be fair, I judged each email at a threshold chosen without it.
# >
# > The result rests on only a few lost emails, so the cost could be from 15 to 23. With much less
# > spam than you expect, the filter would cost more than it saves. The test mail is old, and comes
# > from one workplace. Some of it repeats a training email, but leaving that out changes the cost
# > little. Two more emails had no score, and I left them out.

# %% [markdown]
# ## In scikit-learn
#
# The nearest thing is `classification_report`. It has no intervals, baseline or warnings about the
# result, but its numbers are the same. Here are both, on four made-up cases. As you see,
# `cu.report` also takes arrays, straight from a model.

# %%
from sklearn.metrics import classification_report

y_true, y_pred = [1, 1, 0, 0], [1, 0, 0, 0]
print(classification_report(y_true, y_pred))
print("our recall:", cu.report(y_true, y_pred).to_dict()["metrics"]["recall"]["value"])

# %% [markdown]
# Our recall is the one in the row for class 1. Outside a notebook, the same report is one command:
# `python start.py report predictions.csv --positive spam --html report.html` (or
# `course-utils report`, if you installed the course another way).

# %% tags=["author"]
theirs = classification_report(y_true, y_pred, output_dict=True)["1"]["recall"]
assert theirs == cu.report(y_true, y_pred).to_dict()["metrics"]["recall"]["value"]

# %% [markdown] tags=["slide"]
# ## From a file to a decision
#
# - Decide what matters first, and check what was read.
# - Set each number beside its interval and its baseline.
# - Judge a threshold on cases that did not choose it.
# - Say what you would do, and what could prove you wrong.
#
# Notes: Discuss: what finding would reverse your recommendation?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Decide what matters first. Check what was read. Set each number beside its interval and its
# baseline. Judge a threshold on cases that did not choose it. Then say what you would do, and what
# could prove you wrong.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %% [markdown]
# That completes Part II. [Which metric, when](../docs/which-metric.md) puts it all on one page. In
# Part III, you do whole evaluations yourself.
