# %% [markdown]
# # 07. Many classes
#
# Your filter did well enough that the post office has asked for help. Its 13 clerks fill in forms
# by hand, and a machine reads their digits. In a test, it was right 82% of the time. Which digits
# go wrong, and would one number ever tell you?

# %% tags=["illustration"]
import openings

openings.digits()

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["warm-up"]
# **Warm-up.** Some quick questions on earlier lessons.

# %% [markdown] tags=["slide"]
# ## One class against the rest
#
# Take a class's box on the diagonal. Divide by its column for precision, and by its row for recall.
#
# Notes: Do "work" together: 6 of 6, and 6 of 8. Then have the class do "spam".

# %% [markdown]
# ## Three classes, by hand
#
# Here are twelve made-up emails, which a filter has sorted into three folders. The matrix has a row
# for each actual class, and a column for each prediction. The right answers lie on the diagonal.

# %% tags=["slide-output-only"]
actual = ["work"] * 8 + ["personal", "personal", "spam", "spam"]
filed = ["work"] * 6 + ["personal", "spam", "personal", "spam", "personal", "spam"]
folders = cu.confusion_matrix(actual, filed, labels=["work", "personal", "spam"])
folders

# %% [markdown]
# Take one class as positive and all the others as negative. This is called
# **one against the rest**. The class's true positives are its box on the diagonal. Divide that by
# the total of its column for precision, and by the total of its row for recall. For work, which is
# class 0:

# %%
boxes = np.asarray(folders)  # the same counts, as a plain array
print("precision for work:", boxes[0, 0] / np.sum(boxes[:, 0]))
print("recall for work:   ", boxes[0, 0] / np.sum(boxes[0, :]))

# %% [markdown]
# All six emails that were filed as work belong there, and six of the eight work emails were found.

# %% [markdown]
# **Exercise.** Given such an array, return the recall of class number `k`. Every class has some
# cases.


# %% exercise="recall_of_class"
def recall_of_class(matrix, k):
    return ...


cu.check("recall_of_class", recall_of_class)

# %% tags=["author"]
assert (boxes[0, 0], boxes[:, 0].sum(), boxes[0].sum()) == (6, 6, 8)

# %% [markdown] tags=["slide"]
# ## Ten digits
#
# The machine uses **naive Bayes**, which treats every dot as separate evidence.
#
# Notes: Ask which digits a person would mix up.

# %% [markdown]
# ## Ten digits
#
# scikit-learn comes with 1,797 handwritten digits, gathered by E. Alpaydin and C. Kaynak. Each is a
# picture of 8 by 8 dots, and the darkness of those dots gives 64 features. `digits.data` holds the
# features, and `digits.target` the labels.
#
# Just 13 people wrote them, so we test on the same handwriting that we train on. That suits a
# machine for 13 clerks. It does not tell us how well the machine would read strangers.

# %% tags=["slide-output-only"]
from sklearn.datasets import load_digits

digits = load_digits()
cu.plot_images(digits.images[:10], title="The digits are small and blurred, but you can read them")

# %% [markdown]
# The machine uses **naive Bayes**, a model that treats every dot as separate evidence. That is
# naive, because one stroke of a pen darkens several dots. The model counts many clues where there
# is one.

# %% [markdown] guess="spread_of_errors"
# **Guess.** How will its errors be spread over the matrix?

# %% [markdown] tags=["slide"]
# ## It says 8 far too often
#
# Notes: Skip the diagonal. Warn that one box is mostly luck: with other splits, the 21 is about 6
# on average.

# %% tags=["slide-output-only"]
from sklearn.naive_bayes import GaussianNB

X_train, X_test, y_train, y_test = cu.train_test_split(
    digits.data, digits.target, test_size=0.3, stratify=digits.target, random_state=0
)
bayes = GaussianNB().fit(X_train, y_train)
y_pred = bayes.predict(X_test)

matrix = cu.confusion_matrix(y_test, y_pred)
cu.plot_matrix(matrix, title="Ten digits: the errors crowd into the column for 8")

# %% [markdown] tags=["answer"]
# Skip the diagonal, and look for large numbers off it. They crowd into one column: this model says
# 8 far too often. That is so with most splits, though often less strongly.
#
# Trust a single box less. Here 21 ones were read as eights, but other splits give about 6 on
# average.

# %% tags=["author"]
counts = np.asarray(matrix)
assert digits.data.shape == (1797, 64) and round(cu.accuracy(y_test, y_pred), 2) == 0.82
assert counts[1, 8] == 21 and "different 13" in digits.DESCR
others = []
for seed in range(1, 41):
    X_a, X_b, y_a, y_b = cu.train_test_split(
        digits.data, digits.target, stratify=digits.target, random_state=seed
    )
    others.append(cu.confusion_matrix(y_b, GaussianNB().fit(X_a, y_a).predict(X_b)))
assert np.mean([m.per_class.fp[8] > 1.2 * m.per_class.fn[8] for m in others]) > 0.85
assert np.mean([m.per_class.precision.argmin() == 8 for m in others]) > 0.85
assert round(np.mean([np.asarray(m)[1, 8] for m in others])) == 6

# %% [markdown]
# Now look at the first twelve of those errors. (`reshape` turns each row of 64 numbers back into a
# square.)

# %%
misread = (y_pred == 8) & (y_test != 8)
cu.plot_images(X_test[misread].reshape(-1, 8, 8), title="It called each of these an 8")

# %% [markdown]
# They are blurred, so could the pictures be at fault? We gave all of these errors to a logistic
# regression, and it read over nine in ten rightly. So the fault lies with the model.

# %% tags=["author"]
better = cu.make_filter("logistic").fit(X_train, y_train)
assert np.mean(better.predict(X_test[misread]) == y_test[misread]) > 0.9

# %% [markdown] tags=["slide"]
# ## Shares of a row give recall
#
# Notes: With any matrix of percentages, first ask whether its rows or its columns add up to 100.

# %% [markdown]
# ## Shares of a row
#
# Counts are hard to compare when classes differ in size. To **normalise** the matrix is to turn
# them into shares. Divide each row by its total, and it says what became of each actual digit. The
# diagonal is then each digit's recall.

# %% tags=["slide-output-only"]
cu.plot_matrix(matrix, normalize="rows", title="By row, 88% of the eights are found")

# %% [markdown]
# You can divide each column by its total instead. The diagonal is then each digit's precision. So
# when you meet a matrix of percentages, first find out whether its rows or its columns add up
# to 100.

# %% tags=["author"]
each = matrix.per_class
assert (each.recall[8].round(2), each.precision[8].round(2)) == (0.88, 0.46)

# %% [markdown] tags=["slide"]
# ## One filter, three precisions
#
# - **Macro**: each class counts the same.
# - **Weighted**: each class counts by its size.
# - **Micro**: add up all the counts, then divide once.
#
# Notes: These are the three folders again. Ask which number the seller of the filter would quote.

# %% [markdown]
# ## Three ways to average
#
# Ten classes give ten precisions, ten recalls and ten F1s. There are three usual ways to make one
# number of them. Take the three folders again. They had 8, 2 and 2 emails, and their precisions are
# 6/6, 1/3 and 1/3.
#
# The **macro average** is the plain mean of those three. Each class counts the same, however small
# it is.
#
# The **weighted average** is also a mean of those three, but each is weighted by the size of its
# class. Work has 8 emails, so it counts four times as much as spam.
#
# The **micro average** does not use the three precisions at all. It first adds up the counts of all
# the classes, and then divides once: all the right predictions, by all the predictions.

# %% tags=["slide-output-only"]
print(f"macro:    {(6 / 6 + 1 / 3 + 1 / 3) / 3:.2f}")
print(f"weighted: {(8 * 6 / 6 + 2 * 1 / 3 + 2 * 1 / 3) / 12:.2f}")
print(f"micro:    {(6 + 1 + 1) / (6 + 3 + 3):.2f}")

# %% [markdown]
# So one filter has a precision of 0.56, 0.78 or 0.67. Always say which average you used.

# %% tags=["author"]
by_hand = {"macro": 0.56, "weighted": 0.78, "micro": 0.67}
assert all(round(cu.precision(actual, filed, average=a), 2) == v for a, v in by_hand.items())
assert np.allclose(folders.per_class.precision, [1, 1 / 3, 1 / 3])

# %% [markdown] tags=["slide"]
# ## Make the eights rare
#
# We keep 5 eights for training and 10 for the test, and use logistic regression.
#
# Notes: Let the class approve of this accuracy before you go on.

# %% [markdown]
# Our digits are about equally common, so their three averages of F1 nearly agree. Let's make the
# eights rare: keep only 5 of them for training and 10 for the test. This time we use logistic
# regression, a much better reader. (`cu.make_filter` gives an untrained model, which can learn
# digits as well as spam.)


# %% tags=["slide-output-only"]
def with_few_eights(X, y, keep):
    eights = np.flatnonzero(y == 8)  # the numbers of the rows that hold an 8
    extra = eights[keep:]
    return np.delete(X, extra, axis=0), np.delete(y, extra)  # axis=0 deletes rows, not columns


X_few, y_few = with_few_eights(X_train, y_train, keep=5)
X_rare, y_rare = with_few_eights(X_test, y_test, keep=10)
rare_pred = cu.make_filter("logistic").fit(X_few, y_few).predict(X_rare)
print(f"accuracy: {cu.accuracy(y_rare, rare_pred):.3f}")

# %% [markdown] guess="eights_found"
# **Guess.** The accuracy looks good. How many of the ten eights does the model find?

# %% [markdown] tags=["slide"]
# ## Only macro shows the missing class
#
# Notes: Find the row for 8, and then read down the F1 column to the averages. This split is
# unlucky: with others, the model finds about three.

# %% tags=["slide-output-only"]
cu.class_table(cu.confusion_matrix(y_rare, rare_pred))

# %% [markdown] tags=["answer"]
# Find the row for 8. On this test set the model never predicts that digit, so all ten eights are
# misread. (That is unlucky. With other splits it finds about three.) Now look down the F1 column to
# the averages. Micro and weighted are 0.962 and 0.953, and hardly notice. Macro drops to 0.875,
# because it gives the eights a tenth of the vote. The others give them only 10 parts in 498.
#
# With no predictions of 8, its precision is undefined, and so are two of the averages.

# %% [markdown]
# In the micro row, all three numbers are the same. An 8 that is read as a 3 is a miss for class 8,
# and a false alarm for class 3. Every error is like that. Our folders had 8 right and 4 wrong, so
# in all TP is 8, FP is 4 and FN is 4. Micro precision is 8/12, and so is micro recall. So is the
# accuracy.

# %% [markdown]
# **Exercise.** An app names 40 species of bird from photographs. Five species make up nine tenths
# of the photographs, but the people who use it care as much about each rare one. Which average do
# you report?

# %% exercise="average_for_goal"
answer = ...

cu.check("average_for_goal", answer)

# %% tags=["author"]
assert np.ptp([cu.f1(y_test, y_pred, average=a) for a in ("macro", "micro", "weighted")]) < 0.015
found = []
for seed in range(20):
    X_a, X_b, y_a, y_b = cu.train_test_split(
        digits.data, digits.target, stratify=digits.target, random_state=seed
    )
    found.append(
        np.sum(cu.make_filter().fit(*with_few_eights(X_a, y_a, 5)).predict(X_b[y_b == 8][:10]) == 8)
    )
assert 2 < np.mean(found) < 4 and max(found) <= 6
assert (
    len(y_rare) == 498
    and 8 not in rare_pred
    and np.sum(y_few == 8) == 5
    and np.sum(y_rare == 8) == 10
)
assert [round(cu.f1(y_rare, rare_pred, average=a), 3) for a in ("micro", "weighted", "macro")] == [
    0.962,
    0.953,
    0.875,
]
assert np.allclose(
    [f(y_rare, rare_pred, average="micro") for f in (cu.precision, cu.recall, cu.f1)],
    cu.accuracy(y_rare, rare_pred),
)

# %% [markdown] tags=["slide"]
# ## In scikit-learn
#
# ```python
# f1_score(y_test, y_pred, average="macro")
# recall_score(y_test, y_pred, average=None)  # one for each class
# print(classification_report(y_test, y_pred))
# ```
#
# Notes: By default, the report counts an undefined precision as 0. In the task, compare answers
# across the room: different seeds can blame different digits.

# %% [markdown]
# ## In scikit-learn
#
# The metric functions take an `average` argument. With `average=None` they give an array, with a
# value for each class in sorted order. Here is naive Bayes again.

# %%
from sklearn.metrics import f1_score, recall_score

print(f"macro F1: {f1_score(y_test, y_pred, average='macro'):.3f}")
print("recalls: ", recall_score(y_test, y_pred, average=None).round(2))

# %% [markdown]
# Those recalls are the diagonal of our matrix by row. `classification_report` prints a whole table
# like ours, in which the number of cases is called **support**. By default it counts an undefined
# precision as 0.

# %% tags=["author"]
import warnings

from sklearn.metrics import classification_report

assert np.allclose(recall_score(y_test, y_pred, average=None), each.recall)
assert np.isclose(f1_score(y_test, y_pred, average="macro"), cu.f1(y_test, y_pred, average="macro"))
assert "support" in classification_report(y_test, y_pred)
with warnings.catch_warnings(action="ignore"):
    assert classification_report(y_rare, rare_pred, output_dict=True)["8"]["precision"] == 0

# %% [markdown]
# ## Your turn: another reader
#
# The post office is thinking of a different model. A **decision tree** asks a series of yes-or-no
# questions about the dots. Does it have the same weak spot?
#
# Here are the same digits as pandas tables, like the loans. Each has 64 columns of dots, and the
# labels in the column `"target"`.

# %%
digit_table = load_digits(as_frame=True).frame
train, test = cu.train_test_split(digit_table, stratify=digit_table["target"], random_state=0)

# %% [markdown]
# **Exercise.** Train a `DecisionTreeClassifier()`. Return its predictions for `test`, the digit with
# the lowest recall, and that recall. For an array, `.min()` gives its lowest value, and `.argmin()`
# the position of that value.

# %% exercise="find_worst_digit"
from sklearn.metrics import recall_score
from sklearn.tree import DecisionTreeClassifier


def find_worst_digit(train, test):
    predicted = ...
    digit = ...
    recall = ...
    return predicted, digit, recall


cu.check("find_worst_digit", find_worst_digit)

# %% [markdown] tags=["answer"]
# The tree is about 85% accurate, but its worst digit has a recall near 0.75. Each class has only
# about 54 test pictures, so one split can blame the wrong digit. Over many splits, 8 is the worst
# more often than any other digit. So eights are hard for the tree too.

# %% tags=["author"]
assert digit_table.shape == (1797, 65) and np.array_equal(digit_table["target"], digits.target)
guesses, _, worst_recall = find_worst_digit(train, test)
assert abs(worst_recall - 0.75) < 0.06 and len(test) == 540
assert abs(cu.accuracy(test["target"], guesses) - 0.85) < 0.02
tries = [
    find_worst_digit(*cu.train_test_split(digit_table, stratify=digits.target, random_state=seed))
    for seed in range(60)
]
worst = [digit for _, digit, _ in tries]
assert len(set(worst)) >= 3 and max(worst, key=worst.count) == 8
assert abs(np.mean([recall for *_, recall in tries]) - 0.75) < 0.04

# %% [markdown]
# ## Aside: shares of a column
#
# Here is the matrix of naive Bayes again, normalised by column. Each column now says what lies
# behind one prediction.

# %% [markdown] guess="by_column"
# **Guess.** By row, the box for 8 on the diagonal read 88%. What will it read by column?

# %%
cu.plot_matrix(
    matrix,
    normalize="columns",
    title="By column: when the model says 8, it is right only 46% of the time",
)

# %% [markdown] tags=["answer"]
# The same box reads 88% in one picture and 46% in the other. The model finds most of the eights,
# but it also says 8 for many other digits.

# %% [markdown] tags=["slide"]
# ## Our verdict: "82% accurate" hid too many eights
#
# - Look for the large numbers off the diagonal.
# - Rows give recall, and columns give precision.
# - Say which average you used, and show the table.
#
# Notes: Discuss: the model never predicts one class, so its precision is undefined. What goes in
# your report?

# %% [markdown] tags=["quiz"]
# ## Recap
#
# With many classes, look for the large numbers off the diagonal. Rows give recall, and columns give
# precision. Macro counts each class the same, while micro and weighted favour the large classes.
# Say which you used, and show the table.
#
# Our verdict on the post office: "82% accurate" was hiding a machine that says 8 far too often.

# %% [markdown]
# Back to spam. When the filter says 0.9, does it mean it?
