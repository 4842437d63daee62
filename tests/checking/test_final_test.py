import pytest

import contents
import course_utils as cu
from course_utils.lessons import EXAM

RIGHT = {number: question.right for number, question in enumerate(EXAM.questions, 1)}


def test_it_says_nothing_of_any_answer_until_all_are_given():
    unfinished = [RIGHT | {7: ...}, dict.fromkeys(RIGHT, "a") | {7: ...}]
    first, second = (cu.check("final_test", answers) for answers in unfinished)
    assert first == second and first.status == "not attempted"
    assert "Still to answer: 7." in first.message


def test_each_miss_gets_its_section_and_no_answer():
    score = cu.check("final_test", RIGHT | {1: "a", 4: "?", 2: " D) "})
    assert not score.passed and "You scored 18 of 20." in score.message
    assert score.record.missed == (1, 4) and 'lesson 04, "The rival"' in score.message
    assert "precision" not in score.message
    assert cu.check("final_test", RIGHT).passed


def test_someone_who_knows_nothing_yet_gets_a_score():
    assert "You scored 0 of 20." in cu.check("final_test", dict.fromkeys(RIGHT, "?")).message


@pytest.mark.parametrize("slip", ["e", "ab", "", 2, None, "<b>a"])
def test_an_answer_that_is_no_letter_is_named_and_not_counted_as_a_miss(slip):
    feedback = cu.check("final_test", RIGHT | {3: slip})
    assert "question 3" in feedback.message and "scored" not in feedback.message
    assert "<b>a" not in feedback._repr_html_()


def test_a_letter_in_place_of_the_dictionary_is_explained():
    assert '{1: "a"' in cu.check("final_test", "a").message


def test_the_teaching_guide_lists_the_questions_of_part_one():
    *first, last = (str(n) for n, each in enumerate(EXAM.questions, 1) if each.lesson < "06")
    guide = (contents.ROOT / "tools" / "teaching" / "lesson_notes.md").read_text("utf-8")
    assert f"questions {', '.join(first)} and {last} have" in guide
