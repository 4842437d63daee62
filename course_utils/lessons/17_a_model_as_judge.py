"""Lesson 17."""

from ..checking.builds import Build
from ..checking.choices import Choice, Choose
from ..checking.exercise import Slip
from ..checking.lesson import Lesson
from ..checking.numbers import GiveNumber
from ..checking.quizzes import Guess, Option, Question
from .budget import estimate_share, try_estimate

EXERCISES = [
    GiveNumber(
        id="correct_a_judge",
        working="(200 * 45 / 50 + 800 * 10 / 50) / 1000",
        mistakes=[
            Slip("judge_trusted", "That is the share that the judge flags. Correct it.", 0.2),
            Slip(
                "not_weighted",
                "That is the share among the 100 labels. Half of those are flagged sentences, but only "
                "a fifth of the 1,000 are.",
                0.55,
            ),
            Slip(
                "misses_left_out",
                "That is the flagged complaints alone. Add those among the other 800.",
                0.18,
            ),
            Slip("count_for_share", "That is the number of complaints. Divide it by 1,000.", 340),
            Slip(
                "labels_not_scaled",
                "That counts only the 55 complaints that people saw. Each group has more.",
                0.055,
            ),
        ],
        reconsider="How many complaints do you expect among the 200 flagged, and among the other 800?",
        hints=[
            "45 of 50 is 90%. So how many of the 200 flagged sentences are complaints?",
            "Add 90% of 200 to 20% of 800. Then divide by 1,000.",
        ],
        why="There are about 180 complaints among the flagged sentences, and 160 among the others. This "
        "judge flags too few, and the same tree corrects that.",
    ),
    Choose(
        id="after_a_change",
        choices=[
            Choice("a", "label a random few of June's sentences"),
            Choice(
                "b",
                "put June's verdicts through May's tree",
                fault="May's labels hold no shoes. The judge may be right about shoes far more often, or "
                "far less.",
            ),
            Choice(
                "c",
                "report that the complaints have risen",
                fault="They may have. Or the judge may raise more false alarms about shoes. Its verdicts "
                "alone cannot tell you which.",
            ),
        ],
        hints=[
            "Which numbers in the tree came from the labels?",
            "Do you know that those numbers are the same for shoes?",
        ],
        why="The lower branches of the tree were measured on other cases. Only new labels can tell more "
        "complaints from more false alarms.",
    ),
    Build(
        solution=estimate_share,
        experiment=try_estimate,
        is_long=True,
        hints=[
            "Make two groups, `scores >= 0.5` and `scores < 0.5`. Spend half of the budget in each.",
            "In a group, `rows = random.choice(np.flatnonzero(group), size=budget // 2, replace=False)` "
            "picks the rows, and `buy(rows)` gives their labels.",
            'The rest is the loop under "Correct it with a few labels". Each group\'s labels count by '
            "that group's share of all the rows, `np.mean(group)`.",
        ],
        why="The verdicts say how large each group is, and the labels say what is in it.",
    ),
]

WARM_UP = [
    Question(
        "Two raters agree on 96 of 100 cases. Nearly all the cases are negative. What should you ask?",
        Option(
            "How often would they agree by luck?",
            "If both nearly always say no, luck alone gives most of that. Kappa allows for it.",
            True,
        ),
        Option("Which of the two is the better rater?", "Their agreement cannot show that."),
        Option(
            "Nothing, as that agreement is high",
            "Two raters who never say yes would agree on all 100.",
        ),
        reread="16_labels_in_doubt#How well do two raters agree?",
    ),
    Question(
        "Of 1,000 people, 100 are ill. A test flags 90% of the ill, and 10% of the others. How many "
        "does it flag?",
        Option("90", "Those are the catches. Add the false alarms."),
        Option("100", "That is how many are ill. The errors do not cancel."),
        Option("180", "It flags 90 of the ill, and 90 of the 900 others.", True),
        reread="04_spam_imbalance#A medical test",
    ),
]

QUIZ = [
    Question(
        "A judge passes 90% of a million answers. No person has read any. How many are really good?",
        Option(
            "Very nearly 90%",
            "A million verdicts remove the luck. They do nothing about the judge's bias.",
        ),
        Option("We cannot tell yet", "Only labels can show how the judge errs.", True),
        Option("A little under 90%", "A judge can be too strict, as well as too soft."),
        reread="17_a_model_as_judge#Count the verdicts",
    ),
    Question(
        "Which labels can go through this lesson's tree?",
        Option(
            "100 known complaints and 100 known others",
            "Those were chosen by their true class, so they are not typical of the judge's groups.",
        ),
        Option(
            "The 200 about which the judge is surest",
            "The judge errs least on those, so they are not typical of its two groups.",
        ),
        Option(
            "150 random flags and 50 random others",
            "The numbers need not be equal. The tree gives each group its true size.",
            True,
        ),
        reread="17_a_model_as_judge#When the tree fails",
    ),
    Question(
        "People check every flag, and find 80 catches. They check one in ten of the other cases, and "
        "find 2 misses. What is the recall?",
        Option("About 0.80", "Each miss stands for ten, so it is 80 / (80 + 20).", True),
        Option("About 0.98", "That is 80 / 82, which leaves out the misses that nobody checked."),
        Option("About 0.10", "That is the share of the other cases that were checked."),
        reread="17_a_model_as_judge#When the flags are checked first",
    ),
]

GUESSES = [
    Guess(
        "share_of_flags",
        "about 1 point",
        "about 5 points",
        "about 15 points",
        right="about 15 points",
    ),
    Guess(
        "corrected_interval",
        "it narrows a little, and then stops",
        "it narrows almost to a single point",
        "it moves towards the judge's answer",
        right="it narrows a little, and then stops",
    ),
    Guess("flags_first", "about 0.3", "about 0.6", "about 0.9", right="about 0.9"),
]

LESSON = Lesson(
    part="Part IV, optional: when labels cost money",
    question="Can a language model do the labelling?",
    slider="the number of verdicts",
    exercises=EXERCISES,
    is_optional=True,
    guesses=GUESSES,
    warm_up=WARM_UP,
    quiz=QUIZ,
)
