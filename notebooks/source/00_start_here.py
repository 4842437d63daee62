# %% [markdown]
# # 00. Start here
#
# Someone hands you a spam filter, and says that it is 98% accurate. Is it any good? Its job is to
# tell apart messages like these, which were really sent to people's phones.

# %% tags=["illustration"]
import illustrations

illustrations.thread("Mom wants to know where", "Win a £1000 cash prize or")

# %% [markdown]
# It may be excellent. It may also never have caught a single spam. A spam filter is a
# **classifier**: a program that sorts things into classes, here spam and real messages. In this
# course you learn to judge one, and each lesson changes your opinion of it. Then you write a better
# one.
#
# You need basic Python, and no calculus or statistics. This page takes about 15 minutes.
#
# <notebook>## Run a cell
#
# A notebook is a column of **cells**. Some hold text, like this one, and some hold code. Click the
# code cell below and press **Shift + Enter**. Its result appears under it.</notebook>

# %% [markdown] tags=["slide"]
# ## Run a cell
#
# - Click a cell, and press **Shift + Enter**.
# - Run the cells in order, from the top.
# - If something seems wrong: **Kernel > Restart Kernel and Run up to Selected Cell**.
#
# Notes: Do it once on the big screen. Then wait until everyone has run a cell of their own.

# %% tags=["notebook"]
2 + 3

# %% [markdown]
# <notebook>The code runs in a Python process called the **kernel**, which remembers every name that
# you define. So run the cells in order, from the top. While a cell is running, `[*]` stands beside
# it.
#
# If something seems wrong, open the **Kernel** menu and choose
# **Restart Kernel and Run up to Selected Cell**. The kernel forgets everything and works its way
# back to you. What you typed is kept.
#
# ## Check your set-up</notebook><site>## Read the code
#
# The code in a lesson has been run for you, and its result stands under it. You write your own code
# in the exercises.</site>
#
# The lessons begin by importing NumPy and the course's helpers, which we call `cu`.

# %% [markdown] tags=["slide"]
# ## Check your set-up
#
# ```python
# import course_utils as cu
#
# messages = cu.load_messages()
# ```
#
# Notes: Ask for a raised hand from everyone who sees the messages. A `ModuleNotFoundError` means
# that JupyterLab was started without the course.

# %% tags=["slide-output-only"]
import numpy as np

import course_utils as cu

messages = cu.load_messages()
messages[:3]

# %% [markdown]
# <notebook>If you see three messages, all is well. </notebook>Those are the first three of 3,631.
# They come from the SMS Spam Collection, by Tiago Almeida and José María Gómez Hidalgo. Many are in
# the short spellings of early phones, and you need not understand every word. We have changed phone
# numbers to zeros.
#
# <notebook>If you see `ModuleNotFoundError`, this JupyterLab was started without the course. Close
# it, and run `python start.py` in the course's folder. With conda, activate the course's environment,
# and run `course-utils start`.</notebook>

# %% tags=["author"]
assert len(messages) == 3631 and "00000" in messages.texts[2]

# %% [markdown] tags=["slide"]
# ## A mask counts things
#
# ```python
# exclamations = six.features["!"]
# loud = exclamations >= 2
# np.sum(loud), np.mean(loud), exclamations[loud]
# ```
#
# Notes: Ask why the sum is a count. True is 1 and False is 0. Most exercises rest on this one idea,
# so do not hurry it.

# %% [markdown]
# ## The NumPy idea that you need most
#
# Here are six messages, with the number of exclamation marks in each.

# %%
six = messages[[13, 1753, 414, 1799, 157, 3390]]  # picked by their places in the file
exclamations = six.features["!"]
cu.show_messages(six, {"exclamation marks": exclamations})

# %% [markdown]
# `exclamations` is a NumPy array. Compare it with a number, and NumPy compares every value in it.

# %% tags=["slide-output-only"]
loud = exclamations >= 2
loud

# %% [markdown]
# An array of `True` and `False` is called a **mask**. Python treats `True` as 1 and `False` as 0,
# so the sum of a mask is a count. Its mean (the sum divided by the number of values) is a
# **share**: a part of the whole, from 0 to 1. In square brackets, a mask picks out the values where
# it is `True`.

# %% tags=["slide-output-only"]
print("how many:  ", np.sum(loud))
print("what share:", np.mean(loud))
print("which ones:", exclamations[loud])

# %% [markdown] tags=["slide"]
# ## Masks combine
#
# `&` is and, `|` is or, and `~` is not.
#
# | Message | 1 | 2 | 3 | 4 | 5 | 6 |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|
# | loud | | yes | | yes | | yes |
# | spam | | yes | yes | | | yes |
#
# Notes: Tell the class that they will guess before each surprise, and that a wrong guess costs
# nothing. Leave this up while you ask the next slide's question: which messages are loud but not
# spam?

# %% [markdown]
# Three of the six are "loud", as we will call them. `six.is_spam` is a mask too, which is
# `True` for the spam. Masks combine with `&` (and), `|` (or) and `~` (not).
#
# Before each surprise, the course asks for your guess. <notebook>Click one option, run the cell,
# and then click the green box under it to open the answer. Always open it, since it explains what
# you saw.</notebook><site>Choose one option, and the result opens under it.</site> A wrong guess
# costs nothing, and helps you to remember.

# %% [markdown] guess="loud_not_spam"
# **Guess.** Which messages are loud but not spam?

# %% [markdown] tags=["slide"]
# ## Only the fourth is loud but not spam
#
# ```python
# loud & ~six.is_spam
# ```
#
# Notes: Read the mask aloud, one place at a time.

# %% tags=["slide-output-only"]
loud & ~six.is_spam

# %% [markdown] tags=["answer"]
# The mask is `True` in one place. That message has 2 exclamation marks, and is not spam. Most of
# the measures in this course are a count or a share of a mask like this.

# %% tags=["author"]
assert loud.sum() == 3 and np.flatnonzero(loud & ~six.is_spam).tolist() == [3]
assert exclamations[3] == 2 and np.flatnonzero(six.is_spam).tolist() == [1, 2, 5]

# %% [markdown] tags=["slide"]
# ## Two traps
#
# - Each comparison needs its own brackets: `(a > 0) & (b > 0)`. Python's `and` does not work on
#   arrays.
# - An array of 0s and 1s is not yet a mask. Write `a == 1`.
#
# Notes: Ask everyone to try a wrong answer in the next exercise, so that they see what the check
# says.

# %% [markdown]
# There are two traps. First, use `&` and not `and`, which does not work on arrays. When you combine
# comparisons, each needs its own round brackets, as in `(a > 0) & (b > 0)`. Second, an array of 0s
# and 1s is not yet a mask. Write `a == 1` to make it one, before you use `~` or square brackets.
#
# ## Your first exercises

# %% [markdown]
# **Exercise.** Finish the function so that it returns how many of `values`, a NumPy array, are at
# or above `cutoff`. Replace the three dots and <notebook>run the cell. The last
# line</notebook><site>press **Check**. That</site> tries your function on many inputs and tells you
# how it went.<site> NumPy is ready for you, as `np`. Your first check takes some
# seconds, while Python loads.</site>
#
# Try a wrong answer too, such as `>` in place of `>=`. Nothing breaks. <notebook>In your copy of
# the lesson, hints</notebook><site>Hints</site> and a solution wait under each exercise. Click one
# to open it.


# %% exercise="count_at_least"
def count_at_least(values, cutoff):
    return ...


cu.check("count_at_least", count_at_least)

# %% [markdown]
# **Exercise.** Some exercises ask you to choose. <notebook>Put your letter in place of the dots,
# with its quotes, as in `answer = "c"`. Without the quotes, Python stops with a
# `NameError`.</notebook>
#
# A mask has 8 values, and 2 of them are `True`. What does `np.mean` of it give?

# %% exercise="mean_of_a_mask"
answer = ...

cu.check("mean_of_a_mask", answer)

# %% [markdown] tags=["slide"]
# ## Your first slider
#
# What is the lowest whole number that keeps only two messages?
#
# Notes: Let the class tell you which way to drag. The answer is 3.

# %% [markdown]
# ## Your first slider
#
# Most lessons have an explorer: a picture that changes as you move a slider. <notebook>Run the
# cell, then drag</notebook><site>Drag</site> the handle, or click it and use the arrow keys. Each
# bar counts the exclamation marks in one message. What is the lowest whole number that keeps only
# two messages?

# %% tags=["slide-output-only"]
cu.mask_explorer(exclamations)

# %% [markdown] tags=["answer"]
# At a cutoff of 3, only the messages with 3 and 4 exclamation marks are left.

# %% tags=["author"]
assert exclamations[exclamations >= 3].tolist() == [4, 3] and np.sum(exclamations >= 2) > 2

# %% [markdown] tags=["slide"]
# ## Keep your work
#
# - **Ctrl + S** saves. On a Mac it is **Cmd + S**.
# - `cu.progress()` shows what you have passed, and what comes next.
# - On Binder, your work is lost after 10 idle minutes. Choose **File > Download** before a break.
#
# Notes: If the class is on Binder, have everyone download the notebook now, for practice.

# %% [markdown]
# ## Keep your work
#
# <site>Your answers and guesses are saved as you go, in this browser alone. Next time, "Continue" on
# the home page takes you back to your place. To keep a copy, or to carry on in another browser or in
# a notebook, open "Your work" in the menu.</site>
#
# <notebook>On your own computer, **Ctrl + S** (**Cmd + S** on a Mac) saves, and your answers and
# guesses will be here tomorrow. A lesson reopens at the next thing to do, and offers to run the cells
# above it again. If a text cell turns into plain code, you have double-clicked it: press Shift + Enter.
#
# To see how far you are, and what comes next, save and then run `cu.progress()` in a new cell of a
# lesson whose cells you have run. (The **+** button at the top adds a cell.)
#
# **On Binder, your work is lost after 10 idle minutes**, even if you saved it. (Binder is a free
# website that runs notebooks.) Before you take a break, choose **File > Download**. To carry on
# later, drag that file into the file list on the left.</notebook>

# %% [markdown] tags=["contents"]
# ## The map
#
# Take the lessons in order. Allow about an hour for each, and longer for a project. A part called
# "Aside" can be skipped. Lessons 01 to 10 end with "Your turn", where you write the lesson's step
# yourself, on other data.<site> Those tasks need scikit-learn, so they are done in the notebook.
# You can follow the next lesson without them.</site> When you forget a word, look in the
# [glossary](../docs/glossary.md). To see what you know already, you can take [the final
# test](15_final_test.ipynb) now, and again at the end.
#
# Short of time? Part I is a whole course by itself. Part IV is for those who evaluate at work, and needs
# only lessons 01 to 06, and 09.
