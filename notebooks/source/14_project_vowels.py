# %% [markdown]
# # 14. Project: a promise to a client
#
# This is the test of the whole course: a CSV file, and an empty notebook. Allow 60 to 90 minutes.
#
# A client makes an app for learning English. Here is her message.
#
# > Our app shows a word, and the customer says it. We need to know which vowel they said: the one
# > in "heed", or in "hid", or in "head", and so on. There are 11, and they matter equally. It must
# > work as soon as someone installs the app.
# >
# > We have recorded some speakers of British English for you. Please build a model, and tell me
# > what share of our customers' vowels it will get right. I will plan the launch around your
# > number, so I would much rather have a true one than a high one.

# %% tags=["illustration"]
import openings

openings.words(
    "heed", "hid", "head", "had", "hard", "hud", "hod", "hoard", "hood", "who'd", "heard"
)

# %% [markdown]
# <site>**Do this project in the notebook**, since it needs scikit-learn throughout. Each task
# below links to it. If you open the answers here first, you will spoil it.</site>

# %%
import pandas as pd

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## The client's message
#
# > We need to know which of 11 vowels a customer said. It must work as soon as someone installs the
# > app.
# >
# > Please build a model, and tell me what share it will get right. I would much rather have a true
# > number than a high one.
#
# There are 660 rows: `speaker`, `sound_1` to `sound_9`, and `vowel`.
#
# Notes: Give 30 minutes of free work, with no hints. Collect everyone's promise on the board before
# anyone runs the check.

# %% [markdown]
# ## The recordings
#
# Each of the 660 rows is a short slice of a recorded vowel. The columns `sound_1` to `sound_9` are
# measurements of that slice, which the app can make for any new recording. `speaker` says who spoke.
# `vowel` is the answer: 1 heed, 2 hid, 3 head, 4 had, 5 hard, 6 hud, 7 hod, 8 hoard, 9 hood,
# 10 who'd, 11 heard.
#
# (The client is made up, but the recordings are real. David Deterding collected them.)

# %%
vowels = pd.read_csv(cu.data_file("vowels"))
vowels.head()

# %% [markdown]
# ## Your work
#
# Use any scikit-learn classifier, and any way of testing it. You have met `LogisticRegression`
# and `DecisionTreeClassifier`. Lesson 01's nearest neighbours are `KNeighborsClassifier`, from
# `sklearn.neighbors`. Two more are `SVC`, from `sklearn.svm`, and
# `RandomForestClassifier`, from `sklearn.ensemble`. All have `fit` and `predict`.
#
# To tune a setting, you may use a **grid search**, which cross-validates each value in a list and
# keeps the best. The result is itself a model. `GridSearchCV` comes from `sklearn.model_selection`:
#
# ```python
# search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]})
# ```
#
# After `search.fit(...)`, `search.best_params_` shows the value that won. For a step of a pipeline,
# put the step's name first, in small letters: `"kneighborsclassifier__n_neighbors"`.
#
# <notebook>Here are some empty cells. For another, click the **+** in the toolbar.</notebook>

# %% tags=["notebook"]
# Look at the data.

# %% tags=["notebook"]
# Build a model.

# %% tags=["notebook"]
# Find out how accurate it will be.

# %% [markdown]
# ## Hand it over

# %% [markdown]
# **Exercise.** Put your work into one function. It takes a table like `vowels`. It returns your
# model, and the accuracy that you promise, as a share from 0 to 1. If you have not fitted the model,
# the client will fit it on the table's sounds. She gives it her customers' sounds just as they were
# measured, so put any scaling inside the model, in a pipeline.
#
# The check marks your promise, and not your model. A modest model passes, if you have judged it
# well. It also runs your function on other tables, so work the number out from `table`. In real life
# you get one try, so be sure of your number before you run this.


# %% exercise="make_promise"
def make_promise(table):
    model = ...
    accuracy = ...
    return model, accuracy


cu.check("make_promise", make_promise)

# %% [markdown] tags=["slide"]
# ## Who promised more than 90%?
#
# | Model | Shuffled | By speaker | New customers |
# |:--|--:|--:|--:|
# | 1-NN | 99% | 51% | 49% |
# | Random forest | 94% | 51% | 50% |
# | `SVC`, scaled | 90% | 56% | 59% |
# | Logistic regression, scaled | 58% | 43% | 37% |
#
# Keep each speaker on one side. That is **splitting by group**.
#
# Notes: Each sound was cut into six slices. After a shuffle, 1-NN just finds another slice of the
# same sound. The folds can also change which model you pick.

# %% [markdown] tags=["answer"]
# Did you promise more than 90% at first? Shuffled folds give such numbers for several models. Here
# is what four models get, first with shuffled folds, then when each speaker is tested by a model
# that learnt from the other nine, and then on the client's five new customers.
#
# | Model | Shuffled | By speaker | New customers |
# |:--|--:|--:|--:|
# | 1-NN | 99% | 51% | 49% |
# | Random forest | 94% | 51% | 50% |
# | `SVC`, scaled | 90% | 56% | 59% |
# | Logistic regression, scaled | 58% | 43% | 37% |
#
# The file has only ten speakers. Each said each word once, and that one sound was cut into six
# slices. After a shuffle, a test row nearly always has another slice of the same sound in the
# training rows, and 1-NN just finds it. It is not an exact copy, so a search for repeated rows would
# find nothing. But for a new customer, there is no such slice to find.
#
# So when several rows come from one source, and the model will be used on new sources, keep each
# source on one side. This is **splitting by group**. The group may be a speaker, a patient, a
# customer or a hospital. `GroupShuffleSplit` makes one such split, `GroupKFold` makes folds, and
# `LeaveOneGroupOut` gives each group a fold of its own. All need `groups=`. Once again, make the test
# like the use.
#
# The folds can also change which model you pick. Shuffled, 1-NN looks the best of the four. By
# speaker, its lead is gone. `SVC` is ahead, though ten speakers are too few to show that it is
# better. So a grid search needs folds by group too.
#
# And the winner of a search is partly lucky, as in lesson 11. The solution above deals with that by
# cross-validating the whole search, so that the speakers who are tested never help to choose. This
# is **nested cross-validation**. It promises 55%.
#
# Lastly, how sure is that? You have 660 rows, but only ten people, and people differ: the
# solution's accuracy runs from 33% for one speaker to 86% for another. So bootstrap the ten
# speakers' accuracies, and not the rows. In the solution, add these lines above the `return`:
#
# ```python
#     each = right.groupby(speakers).mean()
#     draws = [each.sample(frac=1, replace=True, random_state=n).mean() for n in range(1000)]
#     print(pd.Series(draws).quantile([0.025, 0.975]))
#     print(pd.crosstab(answers, predicted))  # the confusion matrix, for your letter
# ```
#
# That gives about 44% to 68%, and with so few people even that interval tends to be too narrow.
# So round both ends outwards, to 40% and 70%.
# More speakers would tell you far more than more slices from the same ten.

# %% tags=["author"]
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from course_utils.data.files import NEW_SPEAKERS

search, claimed_accuracy = make_promise(vowels)
sounds, answers, speakers = vowels.filter(like="sound"), vowels["vowel"], vowels["speaker"]
each_in_turn = LeaveOneGroupOut()
predicted = cross_val_predict(
    search, sounds, answers, groups=speakers, cv=each_in_turn, params={"groups": speakers}
)
right = predicted == answers
assert right.mean() == claimed_accuracy
assert vowels.shape == (660, 11) and speakers.nunique() == 10 and answers.nunique() == 11
assert (vowels.groupby(["speaker", "vowel"]).size() == 6).all() and not sounds.duplicated().any()
customers, mixed = pd.read_csv(NEW_SPEAKERS), StratifiedKFold(5, shuffle=True, random_state=0)
found = [
    [
        cross_val_score(model, sounds, answers, cv=mixed).mean(),
        cross_val_score(model, sounds, answers, groups=speakers, cv=each_in_turn).mean(),
        model.fit(sounds, answers).score(customers[sounds.columns], customers["vowel"]),
    ]
    for model in [
        KNeighborsClassifier(1),
        RandomForestClassifier(random_state=0),
        make_pipeline(StandardScaler(), SVC()),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ]
]
nearest = KNeighborsClassifier(1).fit(sounds, answers).kneighbors(return_distance=False)[:, 0]
assert (
    np.mean((speakers.to_numpy()[nearest] == speakers) & (answers.to_numpy()[nearest] == answers))
    > 0.95
)
each = right.groupby(speakers).mean()
draws = [each.sample(frac=1, replace=True, random_state=seed).mean() for seed in range(1000)]
table = [[99, 51, 49], [94, 51, 50], [90, 56, 59], [58, 43, 37]]
assert np.round(100 * np.array(found)).tolist() == table
assert np.round([claimed_accuracy, each.min(), each.max()], 2).tolist() == [0.55, 0.33, 0.86]
assert np.allclose(np.percentile(draws, [2.5, 97.5]), [0.44, 0.68], atol=0.006)
assert np.allclose(each.mean() + 2.262 * each.sem() * np.array([-1, 1]), [0.4, 0.7], atol=0.015)
matrix = pd.crosstab(answers, predicted)
assert (~right).sum() == 295 and (~right).groupby(answers).sum().nlargest(2).to_dict() == {
    11: 42,
    7: 40,
}
assert matrix.loc[1, 2] == 18 == (matrix.to_numpy() * (1 - np.eye(11))).max()

# %% [markdown] tags=["slide"]
# ## Write to the client
#
# You have 660 rows, but only ten people. How sure can you be?
#
# Decide. Name the evidence. Say what the errors are. Give a baseline. Say how you chose. Admit the
# limits.
#
# Notes: Allow 15 minutes. More speakers would tell her far more than more slices from the same ten.

# %% [markdown]
# ## Write to the client
#
# She has two minutes. As in lesson 12's rubric: decide, name the evidence, say what the errors are,
# give a baseline, say how you chose, and admit the limits. <notebook>Double-click the next cell, replace its
# text, and press Shift + Enter.</notebook>

# %% [markdown] tags=["writing"]
# > **My recommendation.** I recommend ... You can expect ... I measured that on ... Its commonest
# > mistake is ... Guessing would ... I chose the model by ... This may not hold if ...

# %% [markdown] tags=["answer"]
# Here is a complete recommendation, for the solution's model.
#
# > Do not launch this model as the judge of a customer's speech: it will be wrong too often. Expect
# > it to get about 55% of your customers' vowels right, and plan for anything from about 40% to
# > 70%. Guessing would get 9%, so it has learnt a great deal.
# >
# > I measured that on your 660 slices, 60 of each vowel, always testing on people whom the model
# > had not heard. It got 295 wrong. Its commonest mistake was to take "heed" for "hid", 18 times. It
# > missed "heard" 42 times and "hod" 40 times, though with other speakers the worst vowels may be
# > other ones. There is no threshold, since all the vowels matter equally and it names the
# > likeliest. I tuned one setting, and never on the people who were being tested.
# >
# > The result rests on only ten people, and it ran from 33% for one to 86% for another. They all
# > spoke British English, and your customers are learners with many accents, so it may well do
# > worse for them. Next, record many more people, taken from among your customers.

# %% [markdown]
# One thing is left.
