"""Part IV's checks, on sound routes and on the mistakes that its lessons are about."""

from textwrap import indent

import numpy as np
import pytest

import course_utils as cu
from task_trial import as_a_cell

TREE = """
def tree(groups, sizes, pick=lambda rows, n: np.random.choice(rows, n, replace=False), ends=(2.5, 97.5)):
    estimate, again = 0, 0
    for group, size in zip(groups, sizes):
        share = np.mean(buy(pick(np.flatnonzero(group), size)))
        estimate += group.mean() * share
        again += group.mean() * np.random.binomial(size, share, 1000) / size
    return estimate, *np.percentile(again, ends)
def wilson(yes):
    found = cu.wilson_interval(np.sum(yes), len(yes))
    return found.value, found.low, found.high
flagged, any_200 = scores >= 0.5, np.random.permutation(len(scores))[:200]
two = [flagged, ~flagged]
"""


def judged(name, arguments, body):
    lessons_own = {"is_complaint": np.zeros(3634, bool)}
    code = f"def {name}({arguments}):\n{indent(body, '    ')}"
    return cu.check(name, as_a_cell(code, {"np": np, "cu": cu} | lessons_own)[name])


def spent(last_lines):
    return judged("estimate_share", "scores, buy, budget", TREE + last_lines)


@pytest.mark.parametrize(
    "route",
    [
        "return tree(two, [100, 100])",
        "return tree(two, [130, 70])",
        "return tree(two, [int(200 * group.mean()) for group in two])",
        "band = np.argsort(np.argsort(scores)) * 4 // len(scores)\n"
        "return tree([band == n for n in range(4)], [50] * 4)",
    ],
)
def test_a_sound_use_of_the_budget_passes(route):
    assert spent(route).passed


@pytest.mark.parametrize(
    ("mistake", "route"),
    [
        ("no_labels", "return wilson(flagged)"),
        ("no_labels", "return 0.33, 0.275, 0.385"),
        ("no_labels", "e = 0.03 + 0.625 * flagged.mean(); return e, e - 0.057, e + 0.057"),
        ("judge_trusted", "buy(any_200); return wilson(flagged)"),
        ("too_wide", "return wilson(buy(any_200))"),
        ("too_wide", "return tree(two, [100, 100])[0], 0, 1"),
        ("too_narrow", "e = tree(two, [100, 100])[0]; return e, e - 0.02, e + 0.02"),
        ("too_narrow", "return tree(two, [100, 100], ends=(5, 95))"),
        ("not_at_random", "return tree(two, [100, 100], lambda rows, n: rows[:n])"),
        (
            "not_at_random",
            "return tree(two, [100, 100], lambda rows, n: np.random.choice(len(rows), n))",
        ),
        (
            "not_at_random",
            "return tree(two, [100, 100], lambda rows, n: rows[scores[rows].argsort()[:n]])",
        ),
        ("too_narrow", "e = np.mean(buy(any_200)); return e, e - 0.05, e + 0.05"),
        ("interval_misplaced", "return tree(two, [100, 100], ends=(0.025, 0.975))"),
        ("wrong_order", "e, low, high = tree(two, [100, 100]); return low, e, high"),
        ("outside_data", "buy(np.flatnonzero(is_complaint))"),
        ("one_group_only", "return tree([flagged], [200])"),
        ("budget_unspent", "return tree(two, [10, 10])"),
        (
            "not_weighted",
            "return wilson(buy(np.r_[*(np.random.choice(np.flatnonzero(g), 100, False) for g in two)]))",
        ),
        ("wrong_correction", "return [0.8 * each for each in tree(two, [100, 100])]"),
        ("over_budget", "return wilson(buy(np.arange(len(scores))))"),
        ("over_budget", "try: buy(range(201))\nexcept Exception: return 0.3, 0.2, 0.4"),
        ("not_row_numbers", "buy(scores[:5])"),
        ("not_a_share", "return 33, 28, 38"),
        ("wrong_shape", "return 0.33"),
        ("position_out_of_range", "buy([10**6])"),
    ],
)
@pytest.mark.thorough
def test_a_flawed_use_of_the_budget_is_named(mistake, route):
    feedback = spent(route)
    assert not feedback.passed and feedback.mistake == mistake, feedback.message


BOOTSTRAP = """
parts = [is_complaint[review == n] for n in np.unique(review)]
draws = [np.random.randint(len(parts), size=len(parts)) for _ in range(1000)]
sums, sizes = np.array([[p.sum(), len(p)] for p in parts]).T
return np.percentile([{} for d in draws], [2.5, 97.5])
"""


@pytest.mark.parametrize(
    ("mistake", "share"),
    [
        (None, "np.concatenate([parts[n] for n in d]).mean()"),
        ("rows_resampled", "np.random.choice(is_complaint, len(review)).mean()"),
        ("mean_of_shares", "(sums / sizes)[d].mean()"),
        ("too_narrow", "sums[np.unique(d)].sum() / sizes[np.unique(d)].sum()"),
        ("resamples_all_alike", "sums.sum() / sizes.sum()"),
        ("not_a_share", "sums[d].sum()"),
        ("too_wide", "sums[d[:3]].sum() / sizes[d[:3]].sum()"),
    ],
)
def test_only_a_bootstrap_of_whole_reviews_passes(mistake, share):
    feedback = judged("interval_by_review", "is_complaint, review", BOOTSTRAP.format(share))
    assert (feedback.passed, feedback.mistake) == (mistake is None, mistake), feedback.message


def test_a_learners_labels_pass_whatever_they_make_of_the_doubtful_sentences():
    feedback = cu.check("my_complaints", lambda: [3, 4, 7, 12, 17])
    assert feedback.passed and "on 14 of 20" in feedback.message
    assert "4. You said yes, and 5 of 20 raters said yes: it worked good" in feedback.message


@pytest.mark.parametrize(
    ("labels", "mistake"),
    [
        ([3], "clear_cases_differ"),
        (range(1, 21), "clear_cases_differ"),
        ([0, 3], "not_sentence_numbers"),
    ],
)
def test_labels_that_nobody_could_mean_are_refused_and_show_no_votes(labels, mistake):
    feedback = cu.check("my_complaints", lambda: list(labels))
    assert feedback.mistake == mistake and "raters said" not in feedback.message
