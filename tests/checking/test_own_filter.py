"""The filter that a learner builds in lesson 03, and their claim for it in lesson 05."""

import json
import re

import numpy as np
import pytest

import course_utils as cu
from course_utils.checking import records
from course_utils.data.files import TOMORROW
from course_utils.data.messages import read_messages
from course_utils.lessons.messages import my_filter

ALL = cu.load_messages()
VALIDATION = ALL.split()[1]
KNOWN_SPAM = set(ALL.texts[ALL.is_spam])
CLAIM = "claim_for_tomorrow"


@pytest.fixture(autouse=True)
def sealed(monkeypatch):
    monkeypatch.setattr(records, "firsts", {})
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)


def digits(text):
    return sum(map(str.isdigit, text))


def claiming(function, more_precision=0, more_recall=0):
    def claim(validation):
        flagged = [bool(function(text)) for text in validation.texts]
        counts = cu.confusion_counts(validation.is_spam, flagged)
        return function, counts.precision + more_precision, counts.recall + more_recall

    return claim


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (lambda text: re.search(r"\d{4}", text), None),
        (lambda text: int(digits(text) > 5 or "£" in text), None),
        (lambda text: np.sum([c.isdigit() for c in text]) >= 7, None),
        (lambda text: digits(text) > 0, "low_precision"),
        (lambda text: "£" in text, "low_recall"),
        (lambda text: "free" in text.lower(), "low_precision_and_recall"),
        (lambda text: False, "flags_nothing"),
        (lambda text: text in KNOWN_SPAM, "memorised"),
        (lambda text: "free" or "win" in text, "word_for_decision"),  # noqa: SIM222
        (lambda text: "spam" if digits(text) > 4 else "real", "label_for_decision"),
        (digits, "not_a_decision"),
        (lambda text: print(digits(text) > 4), "no_return"),
    ],
)
def test_a_filter_passes_on_its_results_or_hears_why_not(function, mistake):
    feedback = cu.check("my_filter", function)
    assert (feedback.passed, feedback.mistake) == (mistake is None, mistake)


def test_the_errors_that_it_quotes_are_the_filters_own():
    said = cu.check("my_filter", lambda text: "free" in text.lower()).detail
    misses, alarms = (part.split("\n• ")[1:] for part in said.split("\nReal messages"))
    for quotes, is_spam in [(misses, True), (alarms, False)]:
        for quote in quotes:
            found = VALIDATION[[text.startswith(quote[:-4]) for text in VALIDATION.texts]]
            assert (found.is_spam[0], "free" in found.texts[0].lower()) == (is_spam, not is_spam)
    assert len(misses) == len(alarms) == 5


def test_honest_claims_pass_whether_the_filter_is_weak_or_strong():
    words = ["free", "£", "www", "txt", "call", "claim", "!", "stop", "mobile", "000", "e"]
    filters = [
        lambda text, word=word, least=least: word in text.lower() and digits(text) >= least
        for word in words
        for least in (0, 1, 6)
    ]
    passed = [cu.check(CLAIM, claiming(each)).passed for each in filters]
    assert sum(passed) >= len(filters) - 1


def test_a_filter_that_memorised_is_found_out_tomorrow():
    feedback = cu.check(CLAIM, claiming(lambda text: text in KNOWN_SPAM or "£" in text))
    assert feedback.mistake == "claim_too_high" and "I opened" in feedback.detail


def stops_on_new_messages(text):
    return digits(text) > 4 if text in set(VALIDATION.texts) else 1 / 0


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (claiming(my_filter, more_recall=0.1), "claim_above_evidence"),
        (claiming(my_filter, more_precision=-0.2), "claim_below_evidence"),
        (lambda _: (my_filter, 95, 84), "percentage"),
        (lambda _: (0.95, 0.84), "wrong_shape"),
        (lambda _: (lambda text: False, 1, 0), "flags_nothing"),
        (claiming(stops_on_new_messages), None),
    ],
)
def test_a_slip_shows_nothing_of_tomorrow_and_leaves_it_sealed(answer, mistake):
    feedback = cu.check(CLAIM, answer)
    assert not feedback.passed and mistake in (feedback.mistake, None)
    assert "I opened" not in feedback.detail
    assert not [t for t in read_messages(TOMORROW).texts if len(t) > 20 and t in feedback.detail]
    assert "opened before" not in cu.check(CLAIM, claiming(my_filter)).detail


def test_the_first_result_outlasts_a_restart_a_slip_and_a_better_filter(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(notebook := tmp_path / "05.ipynb"))
    notebook.write_text("3")

    def check_save_and_restart(answer):
        feedback = cu.check(CLAIM, answer)
        notebook.write_text(json.dumps({"cells": [{"outputs": [{"data": feedback.output()}]}]}))
        records.firsts.clear()
        return feedback.detail

    assert "opened before" not in check_save_and_restart(claiming(my_filter))
    assert "opened before, with this same result" in check_save_and_restart(claiming(my_filter))
    check_save_and_restart(lambda _: 1 / 0)
    said = check_save_and_restart(claiming(lambda text: "000" in text))
    assert f"Report the first one: precision {68 / 74:.3f} (claimed 0.95)" in said
