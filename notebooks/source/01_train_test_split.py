# %% [markdown]
# # 01. The train-test split
#
# In a few minutes you will build a spam filter that gets more than 99% of its messages right.
# Should you use it? First, try its job yourself. Which of these four are spam?

# %% tags=["illustration"]
import illustrations

illustrations.thread(
    "You have 1 new voicemail. Please call 00000000000",
    "When you get free, call",
    "For your chance to WIN a FREE",
    "Latest News! Police",
)

# %% [markdown] guess="spam_among_four"
# **Guess.** People have marked each of the four as spam or real. How many did they mark as spam?

# %% [markdown] tags=["slide"]
# ## The labels are the ground truth
#
# Notes: Ask who called the joke real. People chose these labels, and people can disagree.

# %% tags=["slide-output-only"]
import numpy as np

import course_utils as cu

messages = cu.load_messages()
four = messages[[838, 2911, 2905, 3561]]  # picked by their places in the file
four

# %% [markdown] tags=["answer"]
# The first wants you to call a number, and the third offers a prize. Did you call the joke real?
# Many people would. The people who collected these messages marked it as spam.

# %% tags=["author"]
assert four.is_spam.tolist() == [True, False, True, True] and "toilet" in four.texts[3]

# %% [markdown] tags=["slide"]
# ## Accuracy: the share that is right
#
# | Message | 1 | 2 | 3 | 4 |
# |:--|:-:|:-:|:-:|:-:|
# | its label | spam | real | spam | spam |
# | flagged? | yes | no | yes | no |
#
# $$\text{accuracy} = \frac{\text{right answers}}{\text{all answers}} = \frac{3}{4}$$
#
# Notes: Fix two words now: label, and to flag.

# %% [markdown]
# ## Right or wrong
#
# Each message's mark is its label. Together, the labels are the **ground truth**: the answers that
# we treat as right. People gave them, so a few may be wrong.
#
# When a filter predicts spam, we say that it **flags** the message. Suppose that you flagged the
# first and the third. Compare your answers with the labels.

# %%
flagged = np.array([True, False, True, False])
flagged == four.is_spam

# %% [markdown]
# Three of the four agree. The share of answers that are right is the **accuracy**, here 0.75.

# %% [markdown]
# **Exercise.** Write accuracy as a function of two NumPy arrays. `y_true` holds the labels and
# `y_pred` the predictions, with 1 for spam and 0 for real.


# %% exercise="accuracy"
def accuracy(y_true, y_pred):
    return ...


cu.check("accuracy", accuracy)

# %% tags=["author"]
assert cu.accuracy(four.is_spam, flagged) == 0.75

# %% [markdown] tags=["slide"]
# ## A message becomes a row of numbers
#
# Notes: These numbers are its features. Ask what the class can see in the text that the row leaves
# out, but do not confirm any answer: lesson 03 rewards it.

# %% [markdown]
# ## What a filter sees
#
# A filter cannot read. It sees only a row of numbers for each message, called its **features**. We
# use seven. Three are counts: characters, capital letters and exclamation marks. The other four are
# 1 if the message has a certain word. ("txt" includes "text", and "win" includes "won" and
# "prize".)

# %% tags=["slide-output-only"]
cu.show_messages(four[1:3], four[1:3].features)

# %% [markdown] tags=["slide"]
# ## Copy the nearest neighbours
#
# Notes: Step through the new messages with k at 1, and read each beside its neighbour. Then raise
# k, and watch the vote.

# %% [markdown]
# ## A filter that remembers
#
# Here is a simple way to filter. Store some messages with their labels. When a new one comes, find
# the k stored messages with the most similar features, and let them vote. This is **k-NN**, short
# for "k nearest neighbours".
#
# The picture uses just two features, so that you can see the distances. Step through the new
# messages. Can you find one that its nearest neighbour gets wrong?

# %% tags=["slide-output-only"]
cu.neighbours_explorer(messages)

# %% [markdown]
# Now use all seven features, and one neighbour: 1-NN. We store all 3,631 messages, and then ask the
# filter about each of them. You need not follow every line of this code.

# %% [markdown] tags=["slide"]
# ## It gets more than 99% right
#
# We stored 3,631 messages, and asked 1-NN about the same ones.
#
# Notes: Ask who would use it. Then ask which stored message is nearest to one that is itself in the
# store.


# %% tags=["slide-output-only"]
def one_nn(stored, new):
    flags = []
    for row in new.rows:  # one message's seven features
        distances = np.sum((stored.rows - row) ** 2, axis=1)  # one for each stored message
        flags.append(stored.is_spam[np.argmin(distances)])  # the label of the nearest
    return np.array(flags)


print(f"accuracy: {cu.accuracy(messages.is_spam, one_nn(messages, messages)):.1%}")

# %% tags=["author"]
assert len(messages) == 3631 and len(messages.features) == 7
assert f"{cu.accuracy(messages.is_spam, one_nn(messages, messages)):.1%}" == "99.5%"
explorer = cu.neighbours_explorer(messages)
assert any("wrong" in explorer.view(number, 1).caption for number in range(1, 9))

# %% [markdown] tags=["slide"]
# ## Keep some messages aside
#
# - Shuffle, and cut: 70% and 30%.
# - The filter learns from the **training set**.
# - It is judged on the messages that were held back.
#
# Notes: The first result was an exam with the answers on the desk.

# %% [markdown]
# ## Keep some messages aside
#
# That looks excellent. But a filter's job is to judge messages that it has never seen. So we make a
# train-test split. The filter learns from 70% of the messages, the **training set**. We hold the
# other 30% back, to judge it.
#
# We shuffle first, because a file may be sorted, with all its spam at one end. The shuffle starts
# from a number, its **seed**, so the same seed always gives the same shuffle. And 70/30 is only a
# habit. Hold back too few, and a few lucky messages decide the result.

# %% [markdown] guess="held_back_accuracy"
# **Guess.** How accurate will 1-NN be on the messages that we held back?

# %% [markdown] tags=["slide"]
# ## On new messages, the errors grow tenfold
#
# Notes: It had found each message itself in its store. That is memory, and not skill.

# %% tags=["slide-output-only"]
order = np.random.RandomState(50).permutation(len(messages))  # the places, shuffled with seed 50
cut = round(0.7 * len(messages))
train, held_back = messages[order[:cut]], messages[order[cut:]]

print(f"accuracy: {cu.accuracy(held_back.is_spam, one_nn(train, held_back)):.1%}")

# %% [markdown] tags=["answer"]
# It now gets 7 messages in 100 wrong, over ten times as many as before. The first time, the
# nearest stored message was the message itself. So the filter only had to remember. (It made a few
# errors even then, where a spam and a real message have the same seven numbers.)
#
# Doing much better on the training set than on new messages is called **overfitting**.

# %% tags=["author"]
assert round(cu.accuracy(held_back.is_spam, one_nn(train, held_back)), 2) == 0.93
assert np.array_equal(held_back.texts, messages.split()[1].texts)
for wrong in messages[one_nn(messages, messages) != messages.is_spam].rows:
    assert len(set(messages.is_spam[(messages.rows == wrong).all(axis=1)])) == 2
splits = [messages.split(seed=seed) for seed in range(20)]
nearest = np.array([cu.accuracy(b.is_spam, one_nn(a, b)) for a, b in splits])
assert nearest.min() > 0.92 and nearest.max() < 0.95

# %% [markdown] tags=["slide"]
# ## Our filter: logistic regression
#
# It multiplies each feature by a weight, and flags a message if the total is high enough.
#
# Notes: Learners need not know how the weights are found. Add up "When you get free, call me"
# together.

# %% [markdown]
# ## Our filter
#
# A second kind of filter stores no messages. **Logistic regression** learns a weight for each
# feature from the training set. It multiplies each feature by its weight, and adds the results. If
# the total reaches about 4.7, it flags the message.

# %% tags=["slide-output-only"]
ours = cu.train_filter(train)
print(f"accuracy: {cu.accuracy(held_back.is_spam, ours.flags(held_back)):.1%}")
cu.table({"feature": list(ours.weights), "weight": list(ours.weights.values())})

# %% [markdown]
# "When you get free, call me" gets 2.5 for "free" and 2.9 for "call". That is over 4.7, so this
# real message is flagged.
#
# At 93.8%, this filter is a little ahead of 1-NN, as it is with most seeds. And its weights show us
# why it flags a message. So we choose this one.

# %% tags=["author"]
assert round(ours.start, 1) == -4.7 and ours.flags(four)[1]
assert [round(ours.weights[word], 1) for word in ("free", "call")] == [2.5, 2.9]
assert f"{cu.accuracy(held_back.is_spam, ours.flags(held_back)):.1%}" == "93.8%"
logistic = np.array([cu.accuracy(b.is_spam, cu.train_filter(a).flags(b)) for a, b in splits])
assert np.mean(logistic > nearest) > 0.7 and abs(logistic.mean() - 0.938) < 0.005

# %% [markdown] tags=["slide"]
# ## Three sets, with three jobs
#
# Notes: We have just chosen a filter by looking at the held-back messages. Ask what happens after
# fifty such choices.

# %% [markdown]
# ## Tomorrow's messages
#
# We have just looked at the held-back messages to choose a filter, and we will look again in every
# lesson. Each choice favours whatever happens to suit these messages. So their results slowly
# become too good.
#
# A set that you look at and choose by is a **validation set**, and that is its name from now on. A
# **test set** must help with no choice at all. We have sealed one away: tomorrow's messages. You
# will open it once, at the end of lesson 05.

# %% tags=["illustration"]
import illustrations

illustrations.parts()

# %% [markdown]
# **Exercise.** A friend trains 50 filters, and measures each on the same held-back messages. The
# best gets 97%. What should your friend do before promising a result?

# %% exercise="after_fifty_tries"
answer = ...

cu.check("after_fifty_tries", answer)

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# model = make_pipeline(StandardScaler(), LogisticRegression())
# model.fit(train.rows, train.is_spam)
# predicted = model.predict(held_back.rows)
# accuracy_score(held_back.is_spam, predicted)
# ```
#
# Notes: Every scikit-learn model has fit and predict. The scaler evens out features of very
# different sizes.

# %% [markdown]
# ## In scikit-learn
#
# At work you will use the scikit-learn library, which calls a filter a model. `.fit` trains it, and
# `.predict` gives its answers. Our filter has two steps there. `StandardScaler` brings all the
# features to a similar size, and `LogisticRegression` learns the weights. `make_pipeline` joins
# them into one model, a **pipeline**.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), LogisticRegression())
model.fit(train.rows, train.is_spam)
predicted = model.predict(held_back.rows)
print(f"accuracy: {accuracy_score(held_back.is_spam, predicted):.1%}")

# %% tags=["author"]
assert np.array_equal(predicted, ours.flags(held_back))

# %% [markdown] tags=["slide"]
# ## A second story: the loans
#
# An investor wants to be warned of loans that will not be paid back on time.
#
# ```python
# train, test = train_test_split(
#     loans, test_size=0.3, stratify=loans["outcome"], random_state=0
# )
# ```
#
# Notes: Let the class be pleased with its result. The next lesson undoes it.

# %% [markdown]
# ## Your turn: the loans
#
# An investor wants to be warned of bad loans: those that will not be paid back on time. The pandas
# library reads 9,857 real loans into a table. Its column `"outcome"` holds the label, `"good"` or
# `"bad"`. The other ten columns are features.

# %%
import pandas as pd

loans = pd.read_csv(cu.data_file("loans"))
loans[["amount", "income", "outcome"]].head(3)

# %% [markdown]
# **Exercise.** Split the loans with `train_test_split(loans, ...)`, which shuffles and returns the
# two parts. Give it three options:
#
# - `test_size=`, the share to hold back: 0.3, which is 30%
# - `random_state=`, any seed
# - `stratify=`, the column of labels, `loans["outcome"]`, so that both parts get the same mix of
#   good and bad

# %% exercise="split_loans"
from sklearn.model_selection import train_test_split


def split_loans(loans):
    train, test = ...  # one call gives both
    return train, test


cu.check("split_loans", split_loans)

# %%
train, test = cu.load_loans()  # from now on, this makes such a split for you

# %% [markdown]
# **Exercise.** Train a pipeline on `train`, which now holds loans. Return its predictions for
# `test`, and their accuracy. `train[features]` takes the place of `train.rows`, and
# `train["outcome"]` of `train.is_spam`. The check will try your function on other loans too, so do
# all the work inside it.


# %% exercise="predict_loans"
def predict_loans(train, test):
    features = train.columns.drop("outcome")

    # 1. Make the model. Then, on a line of your own, fit it to the features and outcome of train.
    model = ...

    # 2. Predict from the features of test.
    predicted = ...

    # 3. Compare the predictions with the outcome of test.
    accuracy = ...
    return predicted, accuracy


cu.check("predict_loans", predict_loans)

# %% [markdown]
# **Exercise.** <site>The solution's accuracy is about 95%. </site>The investor asks what that
# accuracy says about the model. What is your answer?

# %% exercise="what_accuracy_says"
answer = ...

cu.check("what_accuracy_says", answer)

# %% [markdown] tags=["answer"]
# The model is about 95% accurate on loans that it has never seen, and the investor is delighted. Do
# not take their money yet: each lesson asks this model one more question.

# %% tags=["author"]
assert round(predict_loans(train, test)[1], 2) == 0.95 and loans.shape == (9857, 11)
assert round(predict_loans(*split_loans(loans))[1], 2) == 0.95

# %% [markdown] tags=["slide"]
# ## Our verdict: 94% accurate sounds good
#
# - Accuracy means something only on messages that the filter has never seen.
# - Choose on a validation set.
# - Keep the test set sealed for one last look.
#
# Notes: Start a list of verdicts on the board. Discuss: you must predict next month's messages from
# last year's. How do you split them?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Accuracy means something only on messages that the filter has never seen. Train on one set, choose
# on a second, and keep a third sealed for the final result.
#
# Our verdict so far: the filter is 94% accurate, and that sounds good.

# %% [markdown]
# So it gets 94% right. What happens in the other 6%?
