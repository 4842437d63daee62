# %% [markdown]
# # 15. The final test
#
# Here are 20 situations from other fields. Some of the evaluations are sound, and some are not.
# Each question has one best answer. It takes about 30 minutes, and you may want a pencil.

# %% tags=["illustration"]
import openings

openings.voices(
    {
        "A hospital": "Our model labels 99.8% of these X-rays correctly.",
        "A factory": "Our camera is 98.5% accurate.",
        "A team with a language model": "Our best prompt gets 91%.",
    }
)

# %% [markdown]
# Choose one option under each question. If you do not know, say so. You can change your answers until
# you press "Check my answers". Then you get your score, and the sections to read for the questions
# that you missed.
#
# You can also take it before the course, to see what you already know. Tick the box, leave the
# reasons folded, and take it again when you have finished. Both scores are kept. It is for
# practice, and is not a qualification.

# %% [markdown] tags=["slide"]
# ## How to answer
#
# - Each question has one best answer.
# - Some of the evaluations are sound.
# - If you do not know, say so.
#
# Notes: Let the class answer all 20 by themselves first. Then use these slides to go through
# the questions that most of them missed.

# %% [markdown] tags=["test"]
# ## The questions

# %% tags=["author"]
from scipy.stats import binomtest

import course_utils as cu

assert round(90 / (90 + 0.05 * 9900), 2) == 0.15
interval = cu.share_interval(9, 10)
assert abs(interval.low - 0.55) < 0.01 and interval.high > 0.99
assert round(binomtest(10, 15).pvalue, 1) == 0.3 and binomtest(300, 500, 0.9).pvalue < 1e-9
judge = cu.Counts(tp=25, fn=75, fp=5, tn=895)
assert judge.accuracy == 0.92 and judge.precision > 0.5

# %% [markdown]
# Taken after the lessons, that completes Part III. The next time someone tells you that a
# classifier is 98% accurate, you will know what to ask. Keep [Which metric, when](../docs/which-metric.md)
# near you.
#
# Part IV is optional. It is for when you must get the labels yourself, from people or from a
# language model.
