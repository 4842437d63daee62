import json

import pytest
from nbconvert import SlidesExporter
from nbformat.v4 import new_output
from traitlets.config import Config

import lessons
import slides

LESSON = """\
# %% [markdown]
# # Title

# %%
import numpy as np

# %% [markdown]
# ## First

# %%
cu.plot_bars(scores)

# %% tags=["author"]
assert True

# %% [markdown]
# The answer.
#
# **Exercise.** Choose.

# %% exercise="score_to_report"
cu.check("score_to_report", ...)

# %% [markdown]
# ## Aside: more

# %%
1 + 1

# %% [markdown]
# The aside ends.
#
# ## Recap

# %%
cu.quiz("train_test_split")
"""


@pytest.fixture
def lesson(tmp_path):
    def read(text, name="01_lesson.py"):
        (tmp_path / name).write_text(text)
        return lessons.for_learner(tmp_path / name)

    return read


def kinds(notebook):
    return [cell.metadata.slideshow.slide_type for cell in notebook.cells]


def test_headings_begin_slides_and_an_answer_waits_for_a_key(lesson):
    notebook = lesson(LESSON)
    assert list(zip([c.source[:8] for c in notebook.cells], kinds(notebook), strict=True)) == [
        ("# Title", "slide"),
        ("import n", "skip"),
        ("## First", "slide"),
        ("cu.plot_", "fragment"),
        ("The answ", "fragment"),
        ("**Exerci", "fragment"),
        ("cu.check", "skip"),
        ("## Aside", "skip"),
        ("1 + 1", "skip"),
        ("The asid", "skip"),
        ("## Recap", "slide"),
        ("cu.quiz(", "skip"),
    ]


def test_a_picture_that_does_not_fit_takes_its_words_to_the_next_slide(lesson):
    prose = "# %% [markdown]\n# " + "word " * 100 + "\n\n"
    notebook = lesson(f"{prose}# %%\ncu.plot_bars(scores)\n\n{prose.replace('word', 'more')}")
    assert kinds(notebook) == ["slide", "slide", "fragment"]


def test_other_lessons_are_left_as_written(lesson):
    notebook = lesson(LESSON, "06_lesson.py")
    assert len(notebook.cells) == 10
    assert not any("slideshow" in cell.metadata for cell in notebook.cells)


def test_nbconvert_shows_a_picture_without_its_code(lesson):
    notebook = lesson(LESSON)
    notebook.cells[3].outputs = [new_output("display_data", {"text/plain": "the picture"})]
    config = Config(json.loads((lessons.ROOT / "tools" / "slides.json").read_text()))
    page, _ = SlidesExporter(config=config).from_notebook_node(notebook)
    assert "the picture" in page and "plot_bars" not in page and "The aside ends" not in page
    assert int(config.SlidesExporter.reveal_height) > slides.SLIDE_HEIGHT
