# %% [markdown]
# # 15. The final test
#
# Here are 20 situations from other fields. Some of the evaluations are sound, and some are not.
# Each question has one best answer. It takes about 30 minutes, and you may want a pencil.
#
# <notebook>Under each question, replace the `...` with a letter in quotes, such as `"a"`, and press
# Shift + Enter. If you do not know, answer `"?"`.</notebook><site>Choose one option
# under each question. If you do not know, say so.</site> You get no feedback until the end. Then you get
# your score, and the sections to read for the questions that you missed.
#
# You can also take it before the course, to see what you already know. Write down that score, leave
# the reasons folded, and take it again when you have finished. It is for practice, and is not a
# qualification. <notebook>Run this cell first.</notebook>

# %% tags=["notebook"]
import course_utils as cu

answers = {}

# %% [markdown] tags=["slide"]
# ## How to answer
#
# - Each question has one best answer.
# - Some of the evaluations are sound.
# - In your notebook, give a letter in quotes, or `"?"` if you do not know.
#
# Notes: Let the class answer all 20 in their notebooks first. Then use these slides to go through
# the questions that most of them missed.

# %% [markdown]
# ## Question 1
#
# A bank's system flags 200 payments as fraud, and 50 of them really are. It misses another 30
# frauds. You phone the owner of a flagged payment. What is the chance that it is fraud?
#
# - a) 50 in 80
# - b) 50 in 200
# - c) 80 in 200
# - d) Cannot tell without the number of all payments

# %% question=1
answers[1] = ...

# %% [markdown]
# ## Question 2
#
# A model is trained on 5,000 chest X-rays, and then labels 99.8% of those same X-rays correctly.
# How will it do on next month's patients?
#
# - a) About as well, since 5,000 cases are plenty
# - b) Badly, since such a result proves that it memorised
# - c) A little worse, at about 95%
# - d) Cannot tell from this result

# %% question=2
answers[2] = ...

# %% [markdown]
# ## Question 3
#
# A hospital wants to predict, when a patient arrives, who will need intensive care. A model gets an
# AUC of 0.98 on new patients from a later year. Its features are age, pulse on arrival, and the
# length of this hospital stay. What is wrong?
#
# - a) One of the features is not known in time
# - b) The test patients should be from the same year
# - c) Three features are too few for a fair test
# - d) Nothing: the evaluation is sound

# %% question=3
answers[3] = ...

# %% [markdown]
# ## Question 4
#
# One part in 100 from a factory is faulty. A camera system, tested on 10,000 new parts, is 98.5%
# accurate. What do you know?
#
# - a) It finds about 98.5% of the faulty parts
# - b) Its alarms are right about 98.5% of the time
# - c) It makes more errors than passing every part
# - d) Nothing: you cannot tell anything from this

# %% question=4
answers[4] = ...

# %% [markdown]
# ## Question 5
#
# An insurer trains a fraud model on its 2021 claims, and picks a threshold on its 2022 claims. It
# then tests once on 2023, using only facts from the day of each claim. It reports the cost with an
# interval, beside that of its old rule. What is wrong?
#
# - a) The three years should have been shuffled together
# - b) The threshold should have been picked on 2023
# - c) Accuracy should have been reported, not cost
# - d) Nothing: the evaluation is sound

# %% question=5
answers[5] = ...

# %% [markdown]
# ## Question 6
#
# A forum's filter hides a post when its score for abuse is 0.8 or more. The forum changes that to
# 0.5. On the same posts, what is certain?
#
# - a) Its precision cannot fall
# - b) Its recall cannot fall
# - c) Its accuracy will rise
# - d) Its AUC will change

# %% question=6
answers[6] = ...

# %% [markdown]
# ## Question 7
#
# A team writes 60 prompts that ask a language model to sort complaints. It tries them all on the
# same 150 labelled complaints, and the best gets 91%. What should it expect from that prompt on new
# complaints?
#
# - a) Probably less than 91%
# - b) About 91%, since no model was trained
# - c) Probably more than 91%
# - d) Cannot tell whether more or less is likelier

# %% question=7
answers[7] = ...

# %% [markdown]
# ## Question 8
#
# A disease affects 1 person in 100. A test finds 90% of those who have it, and wrongly flags 5% of
# those who do not. Of the people that it flags, about how many are ill?
#
# - a) 90%
# - b) 95%
# - c) 15%
# - d) Cannot tell without the number tested

# %% question=8
answers[8] = ...

# %% [markdown]
# ## Question 9
#
# A skin app has 8,000 photographs from 400 patients, 20 of each patient's mole. They are shuffled
# and split, and the model is 97% accurate on the test part. The app is for new users. What is
# wrong?
#
# - a) The test part has the same moles as the training part
# - b) The photographs should have been kept in their first order
# - c) With 8,000 photographs, a split was not needed at all
# - d) Nothing: the evaluation is sound

# %% question=9
answers[9] = ...

# %% [markdown]
# ## Question 10
#
# A model that ranks customers by their risk of leaving has an AUC of 0.8. What does that mean?
#
# - a) It is right about 80% of the customers, at the best threshold
# - b) Of the customers that it flags, 80% will go on to leave
# - c) A leaver outranks a stayer in 80% of such pairs
# - d) It catches 80% of the leavers

# %% question=10
answers[10] = ...

# %% [markdown]
# ## Question 11
#
# A test set has 50,000 payments, of which 10 are fraud. A detector catches 9 of them. What can you
# say about its recall in use?
#
# - a) It is very near 90%, as the test set is large
# - b) It could well be anywhere from 60% to 98%
# - c) It is at least 90%
# - d) Cannot tell anything about it at all

# %% question=11
answers[11] = ...

# %% [markdown]
# ## Question 12
#
# A moderation system reads 1,000 posts, of which 80 are abusive. It removes 100 posts, and 60 of
# those are abusive. With abuse as the positive class, how many false negatives are there?
#
# - a) 40
# - b) 60
# - c) Cannot tell
# - d) 20

# %% question=12
answers[12] = ...

# %% [markdown]
# ## Question 13
#
# Two translation checkers, both finished beforehand, judge the same 4,000 new sentences, picked at
# random. All errors cost the same. A is more accurate by 3 points, with a 95% interval for the gap
# of 2 to 4. The report says that A is better on such sentences. What is wrong?
#
# - a) Each checker needed its own set of sentences
# - b) A gap of under 5 points is always luck
# - c) Nothing: the evaluation is sound
# - d) Cannot tell without seeing their training results

# %% question=13
answers[13] = ...

# %% [markdown]
# ## Question 14
#
# A shop wants to predict which products will sell out next week. It shuffles three years of daily
# records into five folds, and gets an AUC of 0.9. The date is among the features. What is wrong?
#
# - a) Five folds are far too few for three years of daily records
# - b) The model has seen later days than those in its test
# - c) AUC cannot be used when the cases have dates
# - d) Nothing: the evaluation is sound

# %% question=14
answers[14] = ...

# %% [markdown]
# ## Question 15
#
# A system sorts letters into 12 departments, with an accuracy of 95% on a large test set. Legal
# threats are 1% of the letters. How many of them reach the right department?
#
# - a) About 95% of them
# - b) At least 80% of them
# - c) Almost none of them
# - d) Cannot tell from this result

# %% question=15
answers[15] = ...

# %% [markdown]
# ## Question 16
#
# A weather model has an excellent AUC. On the 500 days when it gave rain a probability of about
# 0.9, it rained on 300. What follows?
#
# - a) Its 0.9 is too high, even if it ranks days well
# - b) The AUC must have been worked out wrongly
# - c) Nothing: a gap like that is often just luck
# - d) Cannot tell anything until a threshold is set

# %% question=16
answers[16] = ...

# %% [markdown]
# ## Question 17
#
# Researchers measure 20,000 genes in 80 patients. Using all 80, they pick the 30 genes that best
# match the diagnosis. Then they cross-validate a model on those genes, and get 95%. What is wrong?
#
# - a) They should have kept many more than 30 genes
# - b) The test folds helped to pick the genes
# - c) They should have reported the training accuracy
# - d) Nothing: the evaluation is sound

# %% question=17
answers[17] = ...

# %% [markdown]
# ## Question 18
#
# A language model judges whether a chatbot's answers are unsafe. On 1,000 answers, it agrees with
# human experts 92% of the time. The experts found 100 unsafe answers, and the judge flagged 25 of
# those. Can it replace the experts in finding unsafe answers?
#
# - a) Yes: 92% agreement is far above chance
# - b) Yes: most of its flags are right
# - c) Cannot tell without its AUC
# - d) No: it misses three in every four of them

# %% question=18
answers[18] = ...

# %% [markdown]
# ## Question 19
#
# On 120 scans, a new model and an old one disagree 15 times, and the new one wins 10 of those. The
# p-value is 0.3. What does that show?
#
# - a) The two models are equally accurate
# - b) The new model is better, with a 70% chance
# - c) Luck could easily give a lead like this
# - d) The old model is the better one

# %% question=19
answers[19] = ...

# %% [markdown]
# ## Question 20
#
# A finished model detects a spoken command. It is tested once, on 600 new people, in the rooms and
# on the phones where it will be used. The report gives misses and false alarms for each accent,
# with intervals, and warns that one accent is served badly. What is wrong with the evaluation?
#
# - a) Nothing: the evaluation is sound
# - b) The model is weak for one accent, so the test is not valid
# - c) One overall number would have been more honest
# - d) The test should have used the people that it trained on

# %% question=20
answers[20] = ...

# %% [markdown]
# ## Your score
#
# <notebook>Run this when you have answered all 20. If you change an answer, run its cell again first.</notebook><site>Press
# **Check** when you have answered all 20.</site>

# %% exercise="final_test"
cu.check("final_test", answers)

# %% tags=["author"]
from scipy.stats import binomtest

assert round(90 / (90 + 0.05 * 9900), 2) == 0.15
interval = cu.wilson_interval(9, 10)
assert (round(interval.low, 2), round(interval.high, 2)) == (0.6, 0.98)
assert round(binomtest(10, 15).pvalue, 1) == 0.3 and binomtest(300, 500, 0.9).pvalue < 1e-9
judge = cu.Counts(tp=25, fn=75, fp=5, tn=895)
assert judge.accuracy == 0.92 and judge.precision > 0.5

# %% [markdown]
# That completes Part III. The next time someone tells you that a classifier is 98% accurate, you
# will know what to ask. Keep [Which metric, when](../docs/which-metric.md) near you.
#
# Part IV is optional. It is for when you must get the labels yourself, from people or from a
# language model.
