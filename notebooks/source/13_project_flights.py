# %% [markdown]
# # 13. Project: will this flight be late?
#
# A travel website wants to warn its customers. When someone books a flight, often weeks ahead, a
# note may appear: "This flight may well be late." The model will learn from the flights so far,
# and will then be used for the months to come.

# %% tags=["illustration"]
import openings

openings.booking()

# %% [markdown]
# A colleague has built such a model, and says that it is ready. Your manager asks you to check.
# Should the website use it?
#
# In this project the four steps are named, but the code is yours, in plain pandas and
# scikit-learn. You end with a written recommendation. Allow 60 to 90 minutes. Think before you open
# a hint or an answer: finding the problems for yourself is the exercise.
#
# <site>**Do this project in the notebook**, since it needs scikit-learn throughout. Each task
# below links to it. If you open the answers here first, you will spoil it.</site>

# %%
import pandas as pd

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## 20,000 flights from New York
#
# | Column | What it holds |
# |:--|:--|
# | `month`, `day_of_year`, `weekday` | the date |
# | `hour` | the hour of departure in the timetable |
# | `distance` | the length of the route |
# | `departure_delay` | how late it left |
# | `air_time` | the minutes spent in the air |
# | `late` | the answer: did it arrive 15 minutes late or more? |
#
# Notes: About one flight in four is late. Do not point at any column: finding the faults is the
# project.

# %% [markdown]
# ## The flights
#
# Here are 20,000 real flights that left New York in 2013, picked at random and listed by date.
# They come from the nycflights13 data set, which was made from US government records.

# %%
flights = pd.read_csv(cu.data_file("flights"))
flights.head()

# %% [markdown]
# | Column | What it holds |
# |:--|:--|
# | `month`, `day_of_year` | the date, as 1 to 12 and as 1 to 365 |
# | `weekday` | 1 for Monday, up to 7 for Sunday |
# | `hour` | the hour of departure in the timetable |
# | `distance` | the length of the route, in miles |
# | `departure_delay` | the minutes from the timetable's departure to the real one |
# | `air_time` | the minutes spent in the air |
# | `late` | the answer: 1 if the flight arrived 15 minutes late or more, and 0 if not |
#
# Always ask who is missing from a data set. A flight that was cancelled, or sent to another
# airport, has no arrival delay. Such flights were 2.8% of the year's, and they were left out. So
# nothing here can warn of a cancellation.
#
# About one flight in four is late. Before any model, look at the data. `groupby` collects the
# rows of each day, and the mean of a column of 0s and 1s is the share of 1s.

# %% [markdown] guess="worst_day"
# **Guess.** A day has about 55 of our flights. On the worst day, what share of them were late?

# %% [markdown] tags=["slide"]
# ## Days differ far more than luck would explain
#
# Notes: Ask why. One storm can delay a whole airport.

# %% tags=["slide-output-only"]
daily = flights.groupby("day_of_year")["late"].mean()
cu.plot_lines(
    daily.index,
    {"late": daily},
    title="Late flights: from none in a day to four in five",
    xlabel="day of the year",
    ylabel="share of the day's flights",
)

# %% [markdown] tags=["answer"]
# Days differ far more than luck would explain. If every flight had the same chance of being late,
# the worst day of the year would seldom pass 50%. One storm, for example, can delay a whole airport.

# %% tags=["author"]
import numpy as np

sizes = flights.groupby("day_of_year").size()
assert len(flights) == 20_000 and flights["day_of_year"].is_monotonic_increasing
assert round(flights["late"].mean(), 2) == 0.25 and round(sizes.mean()) == 55
assert daily.min() == 0 and round(daily.max(), 1) == 0.8
by_luck = np.random.RandomState(0).binomial(sizes, 0.248, (200, 365)) / sizes.to_numpy()
assert np.mean(by_luck.max(axis=1) > 0.5) < 0.12

# %% [markdown] tags=["slide"]
# ## Your colleague's model
#
# Boosted trees, on every column but the month. The flights were shuffled, and some were held back.
#
# > The model never saw those flights. I tuned nothing, and I used the AUC because late flights are
# > the smaller class.
#
# Notes: All that the colleague says is true. Take a vote on launching it, and keep the count. Show
# each of the next answers only when most of the class has passed that step.

# %% [markdown]
# ## Your colleague's model
#
# It uses **boosted trees**: many small trees of yes-or-no questions about the features, where each
# tree corrects the errors of those before it. On tables of numbers, such a model is often the
# strongest. Here is all of your colleague's code.

# %% tags=["slide-output-only"]
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

train, test = train_test_split(flights, test_size=0.3, stratify=flights["late"], random_state=0)

their_columns = ["day_of_year", "weekday", "hour", "distance", "departure_delay", "air_time"]
their_model = HistGradientBoostingClassifier(random_state=0)
their_model.fit(train[their_columns], train["late"])

their_risk = their_model.predict_proba(test[their_columns])[:, 1]
print(f"AUC on the test flights: {roc_auc_score(test['late'], their_risk):.2f}")

# %% [markdown]
# "The model never saw those flights," says your colleague. "I tuned nothing, and I used the AUC
# because late flights are the smaller class." All of that is true.
#
# ## Step 1. Check the features

# %% [markdown]
# **Exercise.** Read the first paragraph of this lesson again, and then the table of columns. Fit
# the same kind of model on `train`, with only the columns that the website can use. Return each test
# flight's probability of being late, and the AUC. The check begins with your colleague's `train` and
# `test`.


# %% exercise="rank_flights"
def rank_flights(train, test):
    risk = ...
    auc = ...
    return risk, auc


cu.check("rank_flights", rank_flights)

# %% [markdown] tags=["slide"]
# ## Two columns came too late
#
# Nobody knows `departure_delay` or `air_time` at booking.
#
# Without them, the AUC falls from 0.93 to about 0.73.
#
# Notes: No split could have shown this. Now ask whether the test is like the use.

# %% [markdown] tags=["answer"]
# The AUC falls from 0.93 to about 0.73. A plane that leaves an hour late nearly always arrives
# late, so `departure_delay` almost gives the answer. But nobody knows it at booking, and the same
# goes for `air_time`. This is lesson 11's target leakage.
#
# Nothing in the code was wrong, and no split could have shown it. The two columns are just as
# useful on the test rows as on the training rows. You found the fault by knowing what the columns
# mean, and when the prediction is made. For a passenger who is already in the air, the departure
# delay would be a fair feature.

# %% tags=["author"]
assert round(roc_auc_score(test["late"], their_risk), 2) == 0.93
assert abs(rank_flights(train, test)[1] - 0.73) < 0.01  # it is 0.723 on scikit-learn 1.6
for seed in range(1, 6):
    other = train_test_split(flights, test_size=0.3, stratify=flights["late"], random_state=seed)
    assert abs(rank_flights(*other)[1] - 0.73) < 0.025
assert flights.loc[flights["departure_delay"] >= 60, "late"].mean() > 0.98

# %% [markdown]
# ## Step 2. Check the test
#
# A test is a rehearsal. It tells you about real use only if it is like real use.

# %% [markdown]
# **Exercise.** Think about what the model will have learnt from on the day that it is switched on,
# and which flights it will be asked about. Divide `flights` into `new_train` and `new_test` to
# match, with about a third of the rows for testing. If you need it, a condition picks rows from a
# table: `flights[flights["distance"] > 1000]`.
#
# When that passes, see what the new test makes of your model from step 1:
#
# ```python
# new_train, new_test = split_flights(flights)
# risk, auc = rank_flights(new_train, new_test)
# auc
# ```


# %% exercise="split_flights"
def split_flights(flights):
    new_train = ...
    new_test = ...
    return new_train, new_test


cu.check("split_flights", split_flights)

# %% [markdown] tags=["slide"]
# ## Make the test like the use
#
# The shuffle put flights from every day on both sides.
#
# Trained on January to August and tested on the rest, the model has an AUC of 0.56.
#
# Notes: This is splitting by time. A shuffle is right only when the order means nothing.

# %% [markdown] tags=["answer"]
# Trained on January to August and tested on the rest, the model has an AUC of 0.56. A coin has 0.5.
#
# The shuffle had put flights from every day on both sides. So the trees could learn that a certain
# day went badly, and were then tested on other flights of that same day. That is no use to a
# customer, whose day has not happened yet. Take `day_of_year` away, and even the shuffled AUC falls
# to 0.64.
#
# The date does harm as well. The trees ask questions such as "is the day after 240?", and they have
# seen no day after 31 August. So they treat every later day as if it were
# 31 August. Without the date, they would have 0.62 on the later months. How much harm it does depends on
# where you cut: other dates give an AUC from about 0.55 to 0.65.
#
# When a model will predict the future, train on earlier cases and test on later ones. This is
# **splitting by time**. A shuffle is right only when the order means nothing, as lesson 10 said.
# Both are the same rule: make the test like the use.

# %% tags=["author"]
new_train, new_test = split_flights(flights)
new_risk, new_auc = rank_flights(new_train, new_test)
assert round(new_auc, 2) == 0.56 and train["day_of_year"].nunique() == 365
assert test["day_of_year"].nunique() == 365
no_date = ["weekday", "hour", "distance"]
dateless = HistGradientBoostingClassifier(random_state=0).fit(train[no_date], train["late"])
assert round(roc_auc_score(test["late"], dateless.predict_proba(test[no_date])[:, 1]), 2) == 0.64
dateless.fit(new_train[no_date], new_train["late"])
assert (
    round(roc_auc_score(new_test["late"], dateless.predict_proba(new_test[no_date])[:, 1]), 2)
    == 0.62
)
for month in (5, 6, 7, 9, 10):
    other = flights[flights["month"] <= month], flights[flights["month"] > month]
    assert 0.53 < rank_flights(*other)[1] < 0.65
last_day = new_test.assign(day_of_year=new_train["day_of_year"].max())
assert (rank_flights(new_train, last_day)[0] == new_risk).all()

# %% [markdown]
# ## Step 3. Choose a model
#
# Perhaps another model would do better. You have looked at `new_test` once, so put it away now.

# %% [markdown]
# **Exercise.** Compare two or three candidates by cross-validation on `new_train`, with the AUC. A
# candidate is a model and a list of the table's columns. Make one of them as simple as you can.
# Choose your folds with the same care as your split. (You may need a kind of fold that you have not
# met. Decide what it must do, and hint 2 will name it.) If two candidates are nearly level, take the
# simpler.
#
# Return your winner, its columns, the folds (what you gave as `cv=`) and the winner's mean AUC. From
# here on, the check uses the split in step 2's solution.


# %% exercise="choose_for_flights"
def choose_for_flights(new_train):
    folds = ...
    model, columns, auc = ..., ..., ...
    return model, columns, folds, auc


cu.check("choose_for_flights", choose_for_flights)

# %% [markdown] tags=["slide"]
# ## The simplest model wins
#
# | With folds by time | Mean AUC |
# |:--|--:|
# | boosted trees | 0.61 |
# | logistic regression, on the hour alone | 0.65 |
#
# A needless warning costs 1, and a missed delay costs 3. So warn at 0.25 or more.
#
# Notes: Shuffled folds would have chosen the trees. A wrong test can pick the wrong model.

# %% [markdown] tags=["answer"]
# Ordinary folds would let a model learn from the future again. `TimeSeriesSplit` does not. It cuts
# the rows, in their order, into blocks, and tests each block with a model that was trained on the
# blocks before it:
#
# | Fold | Trains on blocks | Is tested on block |
# |:--|:--|:--|
# | 1 | 1 | 2 |
# | 2 | 1, 2 | 3 |
# | 3 | 1, 2, 3 | 4 |
#
# With five such folds, the boosted trees have a mean AUC of 0.61. Logistic regression on the hour
# alone has 0.65. Evening flights are late more often than morning flights, and that stays true in
# every month. The trees can find that too, but all their other detail earns them nothing in these
# folds. Logistic regression on all four columns also has 0.65. When two are level, the simpler
# one wins.
#
# Shuffled folds would have chosen the trees, by a wide margin. So a wrong test does more than
# flatter a model. It can pick the wrong one.

# %% tags=["author"]
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

winner, chosen_columns, by_time, chosen_auc = choose_for_flights(new_train)
assert isinstance(winner, LogisticRegression) and chosen_columns == ["hour"]
at_booking, trees = ["day_of_year", *no_date], HistGradientBoostingClassifier(random_state=0)


def mean_auc(model, columns, cv):
    table, late = new_train[columns], new_train["late"]
    return cross_val_score(model, table, late, cv=cv, scoring="roc_auc").mean()


assert (round(chosen_auc, 2), round(mean_auc(trees, at_booking, by_time), 2)) == (0.65, 0.61)
shuffled = StratifiedKFold(5, shuffle=True, random_state=0)
assert mean_auc(trees, at_booking, shuffled) > mean_auc(winner, ["hour"], shuffled) + 0.05
assert abs(mean_auc(winner, at_booking, by_time) - chosen_auc) < 0.001
evening = flights[flights["hour"] >= 17].groupby("month")["late"].mean()
assert (evening > 1.3 * flights[flights["hour"] < 12].groupby("month")["late"].mean()).all()

# %% [markdown]
# ## Step 4. Measure what it is worth
#
# The website has set its prices. A needless warning costs 1, since it may lose a sale. A late
# flight with no warning costs 3, since it makes a customer angry. (We made these prices up.) By
# lesson 08's formula, warn when the probability of being late is 1 / (1 + 3) = 0.25 or more.

# %% [markdown]
# **Exercise.** Fit your chosen model on `new_train`. For `new_test`, return each flight's probability
# of being late, the AUC, and the cost of the model's errors for each 100 flights. Then return the
# baseline: the cost for each 100 flights of never warning anyone.


# %% exercise="price_warnings"
def price_warnings(new_train, new_test):
    risk, auc = ..., ...
    warning_cost, silent_cost = ..., ...
    return risk, auc, warning_cost, silent_cost


cu.check("price_warnings", price_warnings)

# %% [markdown] tags=["slide"]
# ## In none of these months does it beat both baselines
#
# | Month | Model | Never | Always | Late |
# |:--|--:|--:|--:|--:|
# | Sep | 57 | 42 | 86 | 14% |
# | Oct | 57 | 55 | 82 | 18% |
# | Nov | 59 | 56 | 81 | 19% |
# | Dec | 67 | 104 | 65 | 35% |
#
# The saving is about 4 for each 100 flights, with an interval from about −7 to 16.
#
# Notes: Name it: drift. Flights share their luck, so the bootstrap draws whole days, or better,
# weeks.

# %% [markdown] tags=["answer"]
# For the hour alone, the AUC is 0.61. The warnings cost 60 for each 100 flights, and saying nothing
# costs 64. That looks like a small saving. But look at each month's cost for each 100 flights.
# There are two baselines: never warn, and always warn.
#
# | Month | Model | Never | Always | Late |
# |:--|--:|--:|--:|--:|
# | Sep | 57 | 42 | 86 | 14% |
# | Oct | 57 | 55 | 82 | 18% |
# | Nov | 59 | 56 | 81 | 19% |
# | Dec | 67 | 104 | 65 | 35% |
#
# From September to November, the model costs more than never warning. In December it costs far less,
# 67 against 104. But always warning costs only 65. So in none of these four months does the model beat
# both baselines.
#
# In the training months 27% of flights were late, and the
# model expects that to go on. In a calm autumn its probabilities are too high, so it warns too
# often. When the cases change after a model is trained, that is called **drift**. It is why you go
# on measuring a model while it is in use.
#
# It also means that the result depends on where you cut. Our test holds the three calmest months
# of the year. Train until June and test on the rest, and the saving is 14, where here it is 4. So with
# another cut, or another model, your numbers will differ. Do not now pick the cut that looks best: report
# the one that you planned, and say that the season matters.
#
# How sure is the saving? One storm can make 40 flights late. That is one event, and not 40. So a
# bootstrap must draw whole days, and not single flights. Once your steps pass, you can run this.
# It totals each day, and then
# `sample` draws as many days as there are, with repeats:
#
# ```python
# new_train, new_test = split_flights(flights)
# late, warned = new_test["late"] == 1, price_warnings(new_train, new_test)[0] >= 0.25
# saved = (3 * (warned & late) - 1 * (warned & ~late)).groupby(new_test["day_of_year"])
# days = saved.agg(["sum", "count"])
# draws = [days.sample(frac=1, replace=True, random_state=seed).sum() for seed in range(1000)]
# savings = pd.Series([100 * draw["sum"] / draw["count"] for draw in draws])
# savings.quantile([0.025, 0.975])
# ```
#
# The saving is about 4 for each 100 flights, with an interval from about −3 to 12. Drawing single
# flights would give about 1 to 7, and you would wrongly feel sure of a saving. Even days are not quite
# separate, since bad days tend to come in runs. Draw whole weeks, and it is about −7 to 16.

# %% tags=["author"]
risk, final_auc, warning_cost, silent_cost = price_warnings(new_train, new_test)
late, warned = new_test["late"] == 1, risk >= 0.25
with_warnings, with_none = 1 * (warned & ~late) + 3 * (~warned & late), 3 * late
assert (round(final_auc, 2), round(warning_cost), round(silent_cost)) == (0.61, 60, 64)
monthly = 100 * pd.DataFrame([late, with_warnings, with_none, ~late]).T.astype(float)
assert monthly.groupby(new_test["month"]).mean().round().to_numpy().tolist() == [
    [14, 57, 42, 86],
    [18, 57, 55, 82],
    [19, 59, 56, 81],
    [35, 67, 104, 65],
]
assert round(new_train["late"].mean(), 2) == 0.27
assert risk[new_test["month"] < 12].mean() > late[new_test["month"] < 12].mean() + 0.05
saved = (3 * (warned & late) - 1 * (warned & ~late)).groupby(new_test["day_of_year"])
days = saved.agg(["sum", "count"])
draws = [days.sample(frac=1, replace=True, random_state=seed).sum() for seed in range(1000)]
savings = pd.Series([100 * draw["sum"] / draw["count"] for draw in draws])
assert np.allclose(savings.quantile([0.025, 0.975]), [-3, 12], atol=0.8)
each = with_none - with_warnings
singly = [100 * each.sample(frac=1, replace=True, random_state=n).mean() for n in range(1000)]
assert np.allclose(np.percentile(singly, [2.5, 97.5]), [1, 7], atol=0.5)
assert daily.autocorr() > 0.3
weeks = days.groupby(np.arange(len(days)) // 7).sum().to_numpy()
totals = weeks[np.random.RandomState(0).randint(len(weeks), size=(4000, len(weeks)))].sum(axis=1)
assert np.allclose(
    np.percentile(100 * totals[:, 0] / totals[:, 1], [2.5, 97.5]), [-7, 16], atol=1.5
)
assert set(flights.groupby("month")["late"].mean().nsmallest(3).index) == {9, 10, 11}
early, rest = flights[flights["month"] <= 6], flights[flights["month"] > 6]
in_june = LogisticRegression().fit(early[["hour"]], early["late"])
counts = cu.counts_at(rest["late"], in_june.predict_proba(rest[["hour"]])[:, 1], 0.25)
assert round(100 * (3 * counts.tp - counts.fp) / len(rest)) == 14
assert (warned == (new_test["hour"] >= 13)).all() and (len(late), late.sum()) == (6797, 1448)
assert ((warned & late).sum(), (warned & ~late).sum()) == (1001, 2745)

# %% [markdown] tags=["slide"]
# ## Write the recommendation
#
# Your manager has two minutes.
#
# Decide. Name the evidence. Show both errors. Give a baseline. Explain the threshold. Admit the
# limits.
#
# Notes: Allow ten minutes. "Do not launch" is a complete and useful result.

# %% [markdown]
# ## Write the recommendation
#
# Your manager has two minutes. As in lesson 12's rubric: decide, name the evidence, show both
# errors, give a baseline, explain the threshold, and admit the limits. <notebook>Double-click the next cell,
# replace its text, and press Shift + Enter.</notebook>

# %% [markdown] tags=["writing"]
# > **My recommendation.** I recommend ... My colleague's result ... I tested on ... The model
# > gave ... needless warnings, and missed ... With no warnings ... This may not hold if ...

# %% [markdown] tags=["answer"]
# Here is a complete recommendation. Yours may be shorter, and its numbers may differ.
#
# > Do not launch the warnings yet. The proposed model looked strong because it used facts from the
# > day of the flight, and was tested on days that it had already seen. At booking time, and on
# > September to December, it does worse than the hour of departure alone.
# >
# > The best replacement that I found is a simple rule: warn about every flight from 13:00 on. You
# > said that a miss costs as much as three needless warnings. So a warning pays when one flight in
# > four is late. In January to August, the risk rose through the day, and reached that level at
# > 13:00.
# >
# > I tested it on 6,797 flights from September to December, of which 1,448 were late. Those flights
# > did not train or choose the rule, though I had used them once to test the proposed model. The
# > rule caught 1,001 late flights and missed 447. It also flagged 2,745 that were on time.
# >
# > That costs 60 for each 100 flights, against 64 with no warnings. The saving of 4 could be
# > anything from a loss of 7 to a gain of 16, and all of it came in December. In that month,
# > warning everyone would have cost no more. A whole year may look better than this calm autumn.
# > The data is one year from one city, without cancelled flights. Next, test it on a second year,
# > all through and in the busy seasons alone.

# %% [markdown] tags=["slide"]
# ## One kind of model, three AUCs: about 0.93, 0.73 and 0.56
#
# Begin with the moment of use.
#
# - What is known then? Use only those features.
# - Which cases came before? Train only on those.
#
# Notes: Take the vote on launching again. Discuss: what changes if the passengers are already in
# the air?

# %% [markdown]
# ## Recap
#
# Before you open this, say in your own words what was wrong with your colleague's result.

# %% [markdown] tags=["answer"]
# One kind of model had three AUCs: about 0.93, 0.73 and 0.56. Each was worked out correctly, on
# rows that the model had not seen. Only the last answered the website's question.
#
# So begin every evaluation with the moment of use. What is known at that moment? Use only those
# features. Which cases came before it? Train only on those, and make your folds in the same way.
# Then compare with a simple rule, and with doing nothing.

# %% [markdown]
# In the next project, nobody names the steps.
