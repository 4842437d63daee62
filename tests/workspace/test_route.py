"""What counts, and what comes next. browser/test_choices.py holds route.js to the same rule."""

import json
import os

import pytest

import course_utils as cu
from course_utils.workspace import launching, route
from course_utils.workspace.copying import installed
from course_utils.workspace.notebooks import KEPT
from course_utils.workspace.progress import stage
from course_utils.workspace.route import State

STAGES = [*map(stage, installed())]


def done(*numbers):
    return {step.id: State.passed for n in numbers for step in STAGES[n].steps if step.counts}


def following(states, last):
    found = route.following(STAGES, states, STAGES[last].name)
    return found and (int(found[0].name[:2]), found[1] and found[1].id)


def test_it_leads_on_from_the_lesson_last_worked_in_and_not_from_the_furthest():
    states = done(0, 9) | {"accuracy": State.tried}
    assert following(states, 1) == (1, "accuracy")
    assert following(states | {"guess-spam_among_four": State.passed}, 0) == (1, "accuracy")


def test_a_guess_or_a_quiz_is_offered_only_where_it_lies_ahead():
    assert following({"accuracy": State.passed}, 1) == (1, "guess-held_back_accuracy")
    assert following(done(1), 1) == (1, "quiz-train_test_split")
    assert following(done(1) | {"quiz-train_test_split": State.passed}, 1) == (2, None)
    assert following(done(0, 1), 0) == (2, None)


def test_the_course_is_finished_without_its_asides_and_not_without_a_project_or_the_test():
    states = done(*range(16))
    asides = [step.id for each in STAGES for step in each.steps if step.aside]
    assert asides and not states.keys() & set(asides)
    assert route.is_finished(STAGES, states) and following(states, 15) is None
    for step in ("make_promise", "final_test"):
        assert not route.is_finished(STAGES, states | {step: State.tried})
    assert following(states, 16) == (16, None)


def test_the_test_comes_last_unless_it_is_under_way():
    states = done(*range(15)) | {"accuracy": State.untried}
    assert following(states, 14) == (1, "accuracy")
    assert following(done(*range(15)), 14) == (15, None)
    assert following(states | {"final_test": State.tried}, 15) == (15, "final_test")


def test_a_score_from_before_stands_beside_the_one_after(new, choose):
    sittings = [{"missed": [*range(1, 12)], "before": True}]
    choose(new, "final_test", *"a" * 20, sittings=sittings, scored=True)
    assert cu.progress(new).to_dict()["next"]["exercise"] == "count_at_least"
    assert cu.progress(new).states["final_test"] == State.untried
    choose(new, "final_test", sittings=[*sittings, {"missed": [3, 4, 5], "before": False}])
    assert "9 of 20 before the course, and 17 of 20 after" in repr(cu.progress(new))
    assert cu.progress(new).states["final_test"] == State.passed


@pytest.mark.parametrize("kept", [3, {"chosen": [1]}, {"sittings": [3, {"missed": "x"}]}])
def test_choices_that_were_edited_by_hand_count_as_none(new, choose, kept):
    path = choose(new, "final_test")
    saved = json.loads(path.read_bytes())
    next(cell for cell in saved["cells"] if cell["id"] == "final_test")["metadata"][KEPT] = kept
    path.write_text(json.dumps(saved))
    assert cu.progress(new).to_dict()["scores"] == {"before": None, "after": None}


def test_start_names_the_next_thing_and_opens_its_lesson(new, answer, choose, command, monkeypatch):
    opened = []
    monkeypatch.setattr(launching, "launch", lambda folder, lesson, *_: opened.append(lesson))
    answer(new, "brier")
    os.utime(choose(new, "guess-spam_among_four", "one"), (2e9, 2e9))
    assert 'Next: the exercise in "Right or wrong", in lesson 01.' in command("start", new)
    answer(new, "count_at_least")
    os.utime(answer(new, "mean_of_a_mask"), (3e9, 3e9))
    command("start", new)
    assert opened == ["01_train_test_split.ipynb"] * 2
