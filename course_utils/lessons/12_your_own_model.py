"""Lesson 12."""

from typing import Any

from ..checking import draws
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.functions import WriteFunction
from ..checking.lesson import Lesson
from ..checking.quizzes import Guess, Option, Question


def worst_case_recall(tp: int, fn: int, left_out: int) -> Any:
    return tp / (tp + fn + left_out)


EXERCISES = [
    WriteFunction(
        solution=worst_case_recall,
        ready_made=["recall", "recall_score"],
        cases=[(8, 2, 10), (45, 5, 3), (90, 30, 0)],
        draw=lambda rng, size: draws.counts(rng, size, 3),
        assume=lambda tp, fn, left_out: tp + fn > 0,
        formulas=["tp / ((tp + fn) + left_out)", "tp / (tp + (fn + left_out))"],
        mistakes=[
            Slip(
                "left_out_ignored",
                "That ignores the rows that were left out. Count each as a miss.",
                lambda tp, fn, left_out: tp / (tp + fn),
            ),
            Slip(
                "best_case",
                "That is the best case, in which all of them were caught.",
                lambda tp, fn, left_out: (tp + left_out) / (tp + fn + left_out),
            ),
            Slip(
                "taken_from_catches",
                "That takes the rows that were left out away from the catches. They were never among "
                "the catches: they are extra misses.",
                lambda tp, fn, left_out: (tp - left_out) / (tp + fn),
            ),
            Slip(
                "over_misses",
                "That divides by the misses alone. The positives include the catches too.",
                lambda tp, fn, left_out: tp / (fn + left_out),
            ),
        ],
        reconsider="In the worst case, how many positives are there in all, and how many were caught?",
        hints=[
            "At worst, each row that was left out is a false negative.",
            "Add `left_out` to `fn`.",
        ],
        why="If this is close to the reported recall, the missing rows cannot matter for recall. "
        "They could still be false positives, which add to the cost, so find out why they are "
        "missing.",
    ),
    Choose(
        id="act_on_a_finding",
        choices=[
            Choice(
                "a",
                "use the model, since its interval is very narrow",
                fault="The report cannot see how the model was trained, and a leak would give just this.",
            ),
            Choice(
                "b",
                "throw the model away, since something must have leaked",
                fault="The task may really be easy. A finding is a reason to look, and not yet a verdict.",
            ),
            Choice("c", "check how the test cases and the features were made"),
        ],
        hints=["What can a file of predictions not reveal?", "Think of lesson 11."],
        why="A near-perfect result is either good news or a leak, and only the way that it was "
        "made can tell you which.",
    ),
    Choose(
        id="best_recommendation",
        choices=[
            Choice(
                "a",
                '"Use it. We evaluated it thoroughly on a large set of new emails, with several '
                'standard metrics, and its AUC of 0.97 is excellent."',
                fault="An AUC names no threshold, and says nothing of what users will lose.",
            ),
            Choice(
                "b",
                '"Use it at 0.7. On 900 new emails, 40% spam, it caught 70% to 79% of the spam and '
                'lost 6 real ones. Retest it where spam is rarer."',
            ),
            Choice(
                "c",
                '"Use it at 0.62. We tried 100 thresholds on 900 new emails, 40% spam, and this one '
                'was the best, so you can expect an accuracy of 94.33%."',
                fault="The best of many thresholds on the test set looks too good, and that last "
                "decimal is luck.",
            ),
        ],
        hints=["Compare each one with the rubric.", "Which says how sure it is, and on what mail?"],
        why="It names a decision, the errors that come with it, how sure it is, and where it holds.",
    ),
]

WARM_UP = [
    Question(
        "In a factory's data, 0 means a broken machine and 1 a working one. A colleague calls "
        "`recall_score(y_true, y_pred)` and gets 0.97. What has she measured?",
        Option(
            "The share of broken machines that are called broken",
            "That needs `pos_label=0`. Unless you say otherwise, 1 is the positive class.",
        ),
        Option(
            "The share of all the machines that are judged correctly",
            "That would be the accuracy. Recall looks at one class only.",
        ),
        Option(
            "The share of working machines that are called working",
            "The function takes 1 as positive. The result says nothing of how many broken "
            "machines are found.",
            True,
        ),
        reread="11_find_the_flaw#Back to the screening test",
    ),
    Question(
        "Two tests each find a precision of 0.8. The first had 5,000 cases and 20 flags. The "
        "second had 2,000 cases and 500 flags. Which interval for precision is narrower?",
        Option(
            "The first, as it has more cases",
            "Cases that were not flagged play no part in precision.",
        ),
        Option(
            "The second, as it has more flags",
            "Precision is a share of the flags, and 500 tell you much more than 20.",
            True,
        ),
        Option(
            "Cannot tell without the two recalls",
            "The interval needs only the flags and how many are right: 16 of 20, and 400 of 500.",
        ),
        reread="09_uncertainty#How many emails are enough?",
    ),
]

QUIZ = [
    Question(
        "Which predictions belong in the file?",
        Option(
            "Those for cases that the model was not trained on",
            "Only those show how it will do on new cases.",
            True,
        ),
        Option(
            "Those for the cases that the model learned from",
            "They would reward memorising, and the report cannot tell.",
        ),
        Option(
            "All that you have, for narrower intervals",
            "With training cases in the file, the intervals would be narrow but wrong.",
        ),
        reread="12_your_own_model#2. Bring a file",
    ),
    Question(
        "A fifth of the rows were left out for having no score. What should you do?",
        Option(
            "Find out why, and say so in your report.",
            "Unless they are missing at random, the rest are not typical.",
            True,
        ),
        Option(
            "Give each a score of 0, so that all rows count.",
            "That makes up predictions which the model never gave, and hides the problem.",
        ),
        Option(
            "Go on, as long as plenty of rows are left.",
            "The rows that are missing may be the hard ones.",
        ),
        reread="12_your_own_model#4. Read what lies behind it",
    ),
    Question(
        "The report raises no warning. What does that show?",
        Option(
            "That the test cases did not leak.",
            "A leak that lifts accuracy from 0.80 to 0.90 looks like any good result.",
        ),
        Option(
            "That its own checks found nothing.",
            "It sees only the file. You must still check how the cases were gathered.",
            True,
        ),
        Option(
            "That the model is good enough to use.",
            "That depends on your goals, and on where the model will be used.",
        ),
        reread="12_your_own_model#5. Ask how the rows were drawn",
    ),
    Question(
        "Your file holds patients' records. Where may you run this lesson?",
        Option(
            "On Binder, if you delete the file after",
            "It is a public service, and the file would still be sent there.",
        ),
        Option(
            "Anywhere, if you only drag the file in",
            "That sends the file to wherever the notebook is running.",
        ),
        Option(
            "On a computer approved for that data",
            "The course itself sends your file nowhere else.",
            True,
        ),
        reread="12_your_own_model#2. Bring a file",
    ),
    Question(
        "A false positive costs 10 and a miss costs 1. At 40% spam, your filter costs half as "
        "much as never flagging. Your customer has 5% spam, and there you expect 19 false "
        "positives and 10 misses in 1,000 emails. What do you advise?",
        Option(
            "Use it, as it cost less than never flagging in the test.",
            "That was at 40% spam. For this customer it costs 200, and never flagging costs 50.",
        ),
        Option(
            "Use it, as it makes fewer errors than never flagging.",
            "It makes 29 errors against 50, but 19 of them cost 10 each. It costs 200, against 50.",
        ),
        Option(
            "Do not use it as it is, as never flagging costs less.",
            "It costs 19 × 10 + 10 = 200. Never flagging misses all 50 spam emails, and costs 50.",
            True,
        ),
        reread="12_your_own_model#3. Get a verdict",
    ),
]

GUESSES = [
    Guess(
        "at_our_prices",
        "it saves about three quarters of the cost",
        "it saves a little, which could be luck",
        "it costs far more than never flagging",
        right="it saves a little, which could be luck",
    ),
    Guess("checked_recall", "about right", "far too high", "far too low", right="far too high"),
]

LESSON = Lesson(
    part="Part II: decisions",
    question="Should you use this model, or not?",
    slider="your own threshold",
    exercises=EXERCISES,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
