# %% [markdown]
# # 18. Leaving good cases alone
#
# Recall says how many bad loans a model finds. How many good loans does it leave alone?

# %%
import numpy as np

import course_utils as cu

# %% [markdown] tags=["slide"]
# ## Specificity is the recall of the negatives
#
# Notes: Have the class point to the row of the matrix that it uses.

# %% [markdown]
# Of the negative cases, the share that are not flagged is the **specificity**. This model flags 10
# of 100 good loans.

# %% tags=["slide-output-only"]
counts = cu.Counts(tp=8, fp=10, fn=2, tn=90)
cu.plot_matrix(counts, title="Nine in ten good loans are left alone")

# %% tags=["author"]
assert counts.specificity == 0.9

# %% [markdown]
# **Exercise.** Return the specificity, from the four counts. There are some negative cases.


# %% exercise="specificity_from_counts"
def specificity_from_counts(tp, fp, fn, tn):
    return ...


cu.check("specificity_from_counts", specificity_from_counts)

# %% [markdown]
# **Exercise.** You raise the threshold. Which way can the specificity move?

# %% exercise="raised_threshold"
answer = ...

cu.check("raised_threshold", answer)

# %%
train, test = cu.load_loans()

# %% [markdown]
# **Exercise.** Train a model on `train`, whose labels are in the column `"outcome"`. Return its
# predictions for `test`, and their specificity.


# %% exercise="specificity_of_loans"
def specificity_of_loans(train, test):
    predicted = ...
    specificity = ...
    return predicted, specificity


cu.check("specificity_of_loans", specificity_of_loans)

# %% [markdown] tags=["quiz"]
# ## Recap
#
# Specificity looks only at the negative cases.
