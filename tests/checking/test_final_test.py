import contents
import course_utils as cu
from course_utils.lessons import EXAM


def test_typed_answers_are_sent_to_the_buttons():
    feedback = cu.check("final_test", {1: "a"})
    assert feedback.status == "not attempted" and "update" in feedback.message


def test_the_teaching_guide_lists_the_questions_of_part_one():
    *first, last = (str(n) for n, each in enumerate(EXAM.questions, 1) if each.lesson < "06")
    guide = (contents.ROOT / "tools" / "teaching" / "lesson_notes.md").read_text("utf-8")
    assert f"questions {', '.join(first)} and {last} have" in guide
