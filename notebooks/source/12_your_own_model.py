# %% [markdown]
# # 12. Your own model
#
# Someone is waiting for your answer: should we use this model, or not?
#
# In this lesson you take a file of predictions, get the whole evaluation in one call, choose a
# threshold, and write a recommendation that you could defend. Run it first on the sample file,
# which the text describes, and then again on your own. It takes about an hour.
#
# > **Keep private data off Binder.** It is a public service, and a file that you upload goes to its
# > computers. For anything personal or confidential, run the course on your own machine.

# %%
import numpy as np

import course_utils as cu

# %% [markdown]
# **Warm-up.** Two quick questions on earlier lessons.

# %%
cu.quiz("before_your_own_model")

# %% [markdown]
# ## 1. Decide what matters, before you look
#
# Name the positive class, as your file spells it, and put a price on each kind of error. Then say
# how common the positive class will be where the model is used, since that may not be the mix in
# your file. Do it now, so that the results cannot tempt you. For the sample, we keep lesson 06's
# prices, and suppose that 30% of the customer's mail is spam.

# %%
positive = "spam"  # None, if your labels are 0 and 1, or if you have many classes
fp_cost, fn_cost = 10, 1
prevalence_in_use = 0.3

# %% [markdown]
# ## 2. Bring a file
#
# You need a table with a row for each case *that the model was not trained on*. One column holds
# the true label. Others hold the predicted label, or the score, or both. CSV, TSV and Excel (XLSX)
# files all work. The sample has one of our filters' scores for the test emails, and begins like
# this:

# %%
for line in cu.sample_file().read_text().splitlines()[:4]:
    print(line)

# %% [markdown]
# To use your own file, first change the cell in section 1 to suit it, and run that again. Then drag
# the file into the file list on the left. In the next cell, replace `cu.sample_file()` with its
# name in quotes, such as `"predictions.csv"`.

# %%
read = cu.read_predictions(cu.sample_file(), positive=positive)
read

# %% [markdown]
# Read this before any metric. Are those the right columns, and the right positive class? Columns
# are found by their usual names. If yours are unusual, the error will list them, and you can add
# `truth="..."`, `prediction="..."` or `score="..."` to the call.
#
# In the sample, we removed two scores on purpose. Those rows were left out, and the note gives
# their lines. Two of 1,381 can do little harm. But rows are seldom missing at random: a model may
# have failed on just the hardest cases.
#
# **Exercise.** A report counts `tp` catches and `fn` misses, and `left_out` rows had no prediction.
# Return the recall in the worst case, where every one of those rows was a positive that was missed.


# %% exercise="worst_case_recall"
def worst_case_recall(tp, fn, left_out):
    return ...


cu.check("worst_case_recall", worst_case_recall)

# %% tags=["author"]
assert len(read.y_true) == 1381 - 2 and any("2 rows" in note for note in read.notes)

# %% [markdown]
# ## 3. Get the report
#
# The sample's scores come from the timid model, which you have met before.

# %% [markdown] guess="its probabilities are not true"
# **Guess.** Which fault will the report find in it?
#
# - it is no better than the baseline
# - its probabilities are not true
# - it ranks the emails poorly

# %%
cu.report(read)

# %% [markdown] tags=["answer"]
# The model clearly beats the baseline, but it is poorly calibrated, as in lesson 08. So we may use
# its scores to rank, but must not show them to anyone as probabilities.

# %% [markdown]
# Start with the findings, each of which names the lesson that explains it. Then read the matrix,
# and each metric with its interval and its baseline. Remember what the report cannot see: how the
# model was trained, when its features become known, and whether tomorrow's cases will be like
# these.

# %% tags=["author"]
found = cu.report(read).to_dict()["findings"]
assert [finding["lesson"] for finding in found] == ["04", "08"] and "larger lead" in found[0][
    "text"
]

# %% [markdown]
# **Exercise.** A colleague's report shows an AUC of 0.999 on 20,000 cases, and says that this may
# be too good to believe. What comes next?
#
# - `"a"`: use the model, since its interval is very narrow
# - `"b"`: throw the model away, since something must have leaked
# - `"c"`: check how the test cases and the features were made

# %% exercise="act_on_a_finding"
answer = ...

cu.check("act_on_a_finding", answer)

# %% [markdown]
# ## 4. Choose a threshold
#
# The slider in the report is for understanding. If you picked a threshold with it and quoted the
# numbers beside it, they would be too good. So we cut the file in half: your prices choose on one
# half, and the other half reports. A file with no scores, or with too few cases to halve, stays
# whole. To give such a file a threshold of your own, write `cu.report(read, threshold=...)` below.
#
# The cell halves the rows at random. That is wrong if they come in families, such as several for
# each patient, or if they have dates. Then make two files yourself, with whole families in each, or
# with the earlier cases in the one that chooses.

# %%
is_positive = read.y_true == read.positive
smaller_class = min(np.sum(is_positive), np.sum(~is_positive))

if read.y_score is None or smaller_class < 60:
    print("No threshold was chosen: that needs scores, and two classes of 60 or more cases.")
    final = cu.report(read)
else:
    y_val, y_test, val_scores, test_scores = cu.train_test_split(
        read.y_true, read.y_score, test_size=0.5, stratify=is_positive, random_state=0
    )
    # Each error weighs more, or less, if its class will be commoner, or rarer, than in the file.
    fp_weight = fp_cost * (1 - prevalence_in_use) / np.mean(~is_positive)
    fn_weight = fn_cost * prevalence_in_use / np.mean(is_positive)
    threshold = cu.best_threshold(
        y_val, val_scores, fp_cost=fp_weight, fn_cost=fn_weight, positive=read.positive
    )
    print(f"{len(y_val)} cases chose the threshold {threshold:g}, and {len(y_test)} others report.")
    final = cu.report(y_test, y_score=test_scores, threshold=threshold, positive=read.positive)

print(final)

# %% [markdown]
# The report does not know your prices, or your prevalence. So work out the cost at the prevalence
# in use, with its interval. Set it beside the two rules that need no model.


# %%
def cost_per_100(counts):
    in_use = counts.at_prevalence(prevalence_in_use)
    return 100 * in_use.cost(fp_cost=fp_cost, fn_cost=fn_cost) / in_use.total


found = final.to_dict()["counts"]
if found["tp"] is not None:
    sizes = [found["tp"], found["fp"], found["fn"], found["tn"]]  # turn them back into cases
    actual, flagged = np.repeat([1, 0, 1, 0], sizes), np.repeat([1, 1, 0, 0], sizes)
    print("the model:      ", cu.bootstrap_interval(actual, flagged, cost_per_100, random_state=0))
    print(f"never flagging:  {100 * fn_cost * prevalence_in_use:.4g}")
    print(f"always flagging: {100 * fp_cost * (1 - prevalence_in_use):.4g}")
else:
    print("No cost was worked out: that needs two classes, and predictions or a threshold.")

# %% [markdown]
# These are costs for each 100 cases, and they are what you quote. For the sample, the model costs
# about 20, where never flagging costs 30. Read the note too. Only two false alarms stand behind
# this interval, which is too few for the bootstrap. Wilson's interval for those 2 of 418 real
# emails allows a cost as high as 29. If a lazy rule costs less than your model, or lies inside its
# interval, then you have not shown that the model is worth using.

# %% tags=["author"]
counts = cu.Counts(**found)
cost = cu.bootstrap_interval(actual, flagged, cost_per_100, random_state=0)
assert (counts.tp, counts.fp, counts.fn, counts.total, threshold) == (121, 2, 151, 690, 0.747)
assert (round(cost.value), round(cost.low), round(cost.high)) == (20, 16, 25) and cost.notes
assert counts.fp + counts.tn == 418
assert round(100 * (10 * 0.7 * cu.wilson_interval(2, 418).high + 0.3 * (1 - counts.recall))) == 29
spam = cu.load_spam()
X_a, X_b = cu.train_test_split(spam.X, stratify=spam.y, random_state=0)
seen = {row.tobytes() for row in X_a}
new = np.delete([row.tobytes() not in seen for row in X_b], [119, 844])  # the two with no score
_, new = cu.train_test_split(new, test_size=0.5, stratify=is_positive, random_state=0)
assert round(cost_per_100(cu.counts_at(y_test[new] == "spam", test_scores[new], threshold))) == 20
rare = counts.at_prevalence(0.09)
assert rare.cost(fp_cost=10, fn_cost=1) > rare.tp + rare.fn and len(y_val) == 689

# %% [markdown]
# To keep the report, run `final.save("my_report.html")` in a new cell. It writes one web page that
# works offline, slider and all. It holds the counts and the names of your classes, but not your
# rows. When the file was halved, the page knows only its own half, so say in your recommendation
# how the threshold was chosen and what was left out.
#
# ## 5. Write the recommendation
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
#
# **Exercise.** Here are the openings of three recommendations for some other filter. None is
# complete. Which comes closest to the rubric?
#
# - `"a"`: "Use it. We evaluated it thoroughly on a large set of new emails, with several standard
#   metrics, and its AUC of 0.97 is excellent."
# - `"b"`: "Use it at 0.7. On 900 new emails, 40% spam, it caught 70% to 79% of the spam and lost 6
#   real ones. Retest it where spam is rarer."
# - `"c"`: "Use it at 0.62. We tried 100 thresholds on 900 new emails, 40% spam, and this one was
#   the best, so you can expect an accuracy of 94.33%."

# %% exercise="best_recommendation"
answer = ...

cu.check("best_recommendation", answer)

# %% [markdown]
# Now write yours. Double-click the next cell, replace its text, and press Shift + Enter. Then check
# it against the rubric, or better, ask someone else to.

# %% [markdown]
# > **My recommendation.** I recommend ... I tested it on ... It wrongly flagged ... and missed ...
# > Doing nothing would ... I chose the threshold by ... This may not hold if ...

# %% [markdown] tags=["answer"]
# Here is a complete recommendation, for the sample.
#
# > Try the filter for a month, with a threshold of 0.747, and check its spam folder every day. I
# > tested it on 690 emails that were held back from training, of which 272 were spam. It sent 2
# > real emails to the spam folder, and let 151 spam through. You said that one lost email is as bad
# > as ten spam, and that 30% of your mail is spam. On those terms it costs about 20 for each 100
# > emails, where having no filter costs 30. Those prices chose the threshold, on 689 other emails.
# >
# > The result rests on only two lost emails, so the cost could be as high as 29, and the saving may
# > be small. With much less spam than you expect, the filter would cost more than it saves. The
# > test mail is old, and comes from one workplace. Some of it repeats a training email, but leaving
# > that out does not change the cost. Two more emails had no score, and I left them out.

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
print("our recall:", cu.report(y_true, y_pred=y_pred).to_dict()["metrics"]["recall"]["value"])

# %% [markdown]
# Our recall is the one in the row for class 1. Outside a notebook, the same report is one command:
# `python start.py report predictions.csv --html report.html` (or `course-utils report`, if you
# installed the course another way).

# %% tags=["author"]
theirs = classification_report(y_true, y_pred, output_dict=True)["1"]["recall"]
assert theirs == cu.report(y_true, y_pred=y_pred).to_dict()["metrics"]["recall"]["value"]

# %% [markdown]
# ## Recap
#
# Decide what matters first. Check what was read. Set each number beside its interval and its
# baseline. Choose on one set of cases and report on another. Then say what you would do, and what
# could prove you wrong.
#
# Now test yourself. The [glossary](../docs/glossary.md) has every term, with its other names.

# %%
cu.quiz("your_own_model")

# %% [markdown]
# That completes Part II. [Which metric, when](../docs/which-metric.md) puts it all on one page. In
# Part III, you do whole evaluations yourself. Next:
# [13. Project: will this flight be late?](13_project_flights.ipynb)
