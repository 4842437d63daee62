"""What the slides say. test_slides.py looks at them in a browser."""

import re
from unittest.mock import ANY

import nbformat
import pytest

import blocks
import contents
import forms
from teaching.outline import outline

every_lesson = pytest.mark.parametrize(
    "source", [*map(blocks.read, contents.NAMES)], ids=contents.NAMES
)
LESSON = """\
# %% [markdown]
# # 01. Title
#
# The hook.

# %% [markdown] tags=["slide"]
# ## A point
#
# Few words.
#
# Notes: Say this.

# %% [markdown]
# ## First
#
# Many words.

# %% [markdown] guess="spam_among_four"
# **Guess.** How many?

# %% [markdown] tags=["slide"]
# ## The result
#
# Notes: Point at it.

# %%
hidden = 1

# %% tags=["slide-output-only"]
hidden + 1

# %% [markdown] tags=["answer"]
# It is two.

# %% [markdown]
# **Exercise.** Choose.

# %% exercise="after_fifty_tries"
cu.check("after_fifty_tries", answer)

# %% [markdown]
# ## Aside: more

# %% [markdown] guess="held_back_accuracy"
# **Guess.** And here?

# %% [markdown] tags=["answer"]
# One.

# %% [markdown]
# ## Recap

# %%
never_shown = 1
"""


@pytest.fixture
def source():
    return blocks.parse(LESSON, "01_train_test_split")


def committed(source):
    return nbformat.read(contents.NOTEBOOKS / f"{source.name}.ipynb", as_version=4)


def test_a_slide_begins_at_each_mark_guess_and_exercise(source):
    slides, code = outline(source)
    assert [(slide.title, slide.text) for slide in slides] == [
        ("01. Title", "The hook."),
        ("A point", "Few words."),
        ("Guess", "How many?\n\n- one\n- two\n- three"),
        ("The result", ""),
        ("Exercise: First", ANY),
    ]
    assert slides[4].text.startswith('Choose.\n\n- `"a"`: ')
    assert (slides[1].notes, slides[1].prose) == ("Say this.", ["## First\n\nMany words."])
    assert "**three**" in slides[2].notes and 'answer = "c"' in slides[4].notes
    assert [cell.source for cell in code] == ["hidden = 1", "hidden + 1"]
    assert [slide.cells for slide in slides] == [[], [], [], code[1:], []]


@every_lesson
def test_every_mark_becomes_a_slide_even_after_an_aside(source):
    marks = [block.title for block in source.blocks if isinstance(block, blocks.Slide)]
    assert set(marks) <= {slide.title for slide in outline(source)[0]}


def test_a_learner_sees_no_slide_and_no_note(source):
    text = nbformat.writes(forms.learners_copy(source))
    assert "Many words" in text and "Few words" not in text and "Say this" not in text


@every_lesson
def test_a_slide_has_few_words_and_no_output_comes_on_the_slide_that_asks(source):
    for slide in outline(source)[0]:
        assert len(re.findall(r"[A-Za-z]+", slide.text)) <= (75 if slide.kind == "point" else 130)
        assert slide.kind == "point" or not slide.cells


@every_lesson
def test_every_number_on_a_slide_or_in_its_notes_is_one_that_the_lesson_gives(source):
    """The lesson's own numbers are held by its assertions. So when one changes, this fails too."""

    def numbers(text):
        return set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text)))

    cells = committed(source).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = [output.get("text") or output.data.get("text/plain", "") for output in outputs]
    known = numbers(" ".join([*(cell.source for cell in cells), *printed]))
    for slide in (slide for slide in outline(source)[0] if slide.kind == "point"):
        said = f"{slide.title} {slide.text} {slide.notes}"
        said = re.sub(r"(?i)lessons? \d\d( and \d\d)?|\d+ minutes|98% accurate", "", said)
        assert numbers(said) - known <= set("123456"), slide.title
