"""What Python sends for the explorers that show cases. tests/browser/test_cases.py tries them live."""

import json

import numpy as np
import pandas as pd
import pytest

import course_utils as cu

ORDER = ["tn", "fp", "fn", "tp"]


def cases(rows, dtype=np.float64):
    random = np.random.default_rng(0)
    y = random.random(rows) < 0.1
    scores = (1 / (1 + np.exp(2 - random.normal(3 * y)))).round(2).astype(dtype)
    return y, scores, [str(n) for n in range(rows)]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_at_every_stop_each_text_is_in_the_box_of_its_own_outcome(dtype):
    y, scores, texts = cases(200, dtype)
    explorer = cu.threshold_explorer(y, scores, texts=texts)
    rows = np.array(explorer.content["reader"]["texts"], int)
    for _, threshold in explorer.slider.options:
        explorer.slider.value = threshold
        view, flagged = explorer._now(), scores >= dtype(threshold)
        placed = view.panels[1].cases
        assert [*map(int, placed.of)] == (2 * y + flagged)[rows].tolist()
        assert [int(cell.text) for cell in placed.cells] == [placed.of.count(n) for n in "0123"]
        nearest = [np.sort(scores[~flagged])[-1:], np.sort(scores[flagged])[:1]]
        assert [scores[int(q.text)] for q in view.quoted] == np.concatenate(nearest).tolist()


@pytest.mark.parametrize(
    ("button", "looks", "caption"),
    [
        (0, "lit plain plain lit", "Accuracy = 5 right / 10 in all = 0.500."),
        (1, "faded plain faded lit", "Precision = 1 caught / 4 flagged = 0.250."),
        (2, "faded faded plain lit", "Recall = 1 caught / 3 spam = 0.333."),
    ],
)
def test_a_metric_lights_its_own_cases(button, looks, caption):
    truth, said = [0] * 7 + [1] * 3, [0] * 4 + [1] * 3 + [0, 0, 1]
    view = cu.outcome_explorer(truth, said, class_names=["real", "spam"])._now(button)
    boxes, icons = view.panels
    assert boxes.cases.looks == looks.split() and view.caption.endswith(caption)
    assert (
        f"= {sum(icons.above.amounts)} " in caption and f"/ {sum(icons.below.amounts)} " in caption
    )


@pytest.mark.parametrize("explore", [cu.threshold_explorer, cu.outcome_explorer])
def test_a_large_set_counts_every_case_and_says_that_it_draws_a_sample(explore):
    y, scores, texts = cases(100_000)
    explorer = explore(
        y, scores if explore is cu.threshold_explorer else scores >= 0.5, texts=texts
    )
    placed, counts = explorer._now().panels[0].cases, cu.counts_at(y, scores, 0.5)
    assert [cell.text for cell in placed.cells] == [f"{getattr(counts, c):,}" for c in ORDER]
    rows = np.array(explorer.content["reader"]["texts"], int)
    assert [*map(int, placed.of)] == (2 * y + (scores >= 0.5))[rows].tolist()
    assert "all 100,000 cases" in (key := explorer.content["key"]) and "sample of 2,000" in key
    assert len(json.dumps(explorer.content, allow_nan=False)) < 900_000


def test_a_scores_note_never_rounds_it_across_a_threshold():
    explorer = cu.threshold_explorer(
        [1, 0, 1, 0], [0.9996, 0.4996, 0.5001, 0.1234], texts=[*"abcd"]
    )
    notes = ["Score 0.9996", "Score 0.5", "Score 0.4996", "Score 0.123"]
    assert explorer.content["reader"]["notes"] == notes


def test_texts_are_matched_by_position_and_may_be_missing_or_long():
    texts = pd.Series(["a" * 5000, None, 7, "\ud800"], index=[3, 2, 1, 0], dtype=object)
    read = cu.outcome_explorer([1, 0, 1, 0], [1, 1, 0, 0], texts=texts).content["reader"]["texts"]
    assert read == ["a" * 600 + "…", "(no text)", "7", "?"]
    for wrong, message in [("abcd", "one text for each case"), (["a"], "lengths differ")]:
        with pytest.raises(ValueError, match=message):
            cu.outcome_explorer([1, 0, 1, 0], [1, 1, 0, 0], texts=wrong)


def test_the_winning_squares_have_the_area_of_the_auc():
    y, scores = [1, 1, 0, 1, 0, 0, 1], [0.9, 0.4, 0.4, 0.2, 0.7, 0.1, 0.7]
    explorer = cu.pairs_explorer(y, scores)
    explorer.slider.value = 12
    corners = [len(area.x) for area in explorer._now().panels[0].series[12:-2]]
    assert corners.count(4) + corners.count(3) / 2 == 12 * cu.roc_auc(y, scores) == 8
    assert explorer._now().caption.endswith("8 / 12 = 0.667.")


def test_the_neighbours_are_the_nearest_and_the_vote_is_theirs():
    explorer = cu.neighbours_explorer(cu.load_messages())
    for number in range(1, 9):
        view = explorer.view(number, 5)
        (panel,) = view.panels
        new = panel.series[1]
        distances = np.hypot(np.array(panel.across) - new.x[0], np.array(panel.up) - new.y[0])
        votes = sum(int(panel.cases.of[n]) for n in np.argsort(distances, kind="stable")[:5])
        assert f"spam gets {votes} of 5" in view.caption and new.x[0] == len(view.quoted[0].text)
