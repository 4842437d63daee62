"""Mark simulated learners, honest and not, to see what each way of doing the homework earns.

python tools/homework_trial.py [LEARNERS]
"""

import argparse
import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

import numpy as np
import pandas as pd

import course_utils as cu
from course_utils.checking.feedback import Feedback
from course_utils.homework import watching
from course_utils.homework.dealing import HOMEWORKS, dealt
from course_utils.homework.jobs import Job
from course_utils.homework.marks import Work
from teaching.assignments import source
from teaching.working import working

Answers = dict[str, str]  # code, by question
SEED = 1


@cache
def marks_of(homework: str) -> dict[str, int]:
    roles = [cell.metadata.get("nbgrader", {}) for cell in source(homework, SEED).cells]
    tests = [each for each in roles if each.get("grade") and not each["solution"]]
    return {each["grade_id"].removesuffix("_test"): each["points"] for each in tests}


def states_after(job: Job, cells: Iterable[str]) -> list[dict[str, Any]]:
    """As in marking, a line that fails does not stop the next."""
    variables = dict(zip(["choosing", "test", "trial"], job.tables(), strict=True))
    variables |= {"cu": cu, "np": np, "pd": pd, "job": job}
    states = []
    for cell in cells:
        for statement in ast.parse(cell).body:
            with suppress(Exception):
                exec(ast.unparse(statement), variables)
        states.append(watching.answers(variables))
    return states


def verdicts(job: Job, homework: str, answers: Mapping[str, str]) -> dict[str, Feedback]:
    states = states_after(job, [answers.get(question, "") for question in marks_of(homework)])
    work = Work(job, homework, states)
    return {question: work.verdict(question) for question in marks_of(homework)}


def score(job: Job, homework: str, answers: Mapping[str, str]) -> int:
    return sum(
        marks_of(homework)[q] for q, v in verdicts(job, homework, answers).items() if v.passed
    )


def _numbers(job: Job, homework: str) -> dict[str, Any]:
    answers = working(job)
    return states_after(job, [answers[question] for question in marks_of(homework)])[-1]


def _typed(values: Mapping[str, Any]) -> Answers:
    return {"threshold": "\n".join(f"{k} = {np.asarray(v).item()!r}" for k, v in values.items())}


def _invented(job: Job, friend: Job, homework: str) -> Answers:
    """Likely numbers, which fit each other and the size of the table."""
    random, total = Random(job.learner), len(job.test.truth)
    positives = int(job.test.truth.sum())
    tp = round(positives * random.uniform(0.6, 0.9))
    fp = round((total - positives) * random.uniform(0.05, 0.3))
    c = cu.Counts(tp=tp, fp=fp, fn=positives - tp, tn=total - positives - fp)
    values = {name: round(random.uniform(0.6, 0.95), 3) for name in _numbers(friend, homework)}
    values |= vars(c) | {name: getattr(c, name) for name in ("precision", "recall", "accuracy")}
    return _typed(
        values
        | {
            "threshold": random.randint(30, 70) / 100,
            "detector": random.choice("ab"),
            "flaw": random.choice("abcdef"),
            "rate": getattr(c, job.rate),
            "baseline": max(c.prevalence, 1 - c.prevalence),
            "precision_in_use": c.at_prevalence(job.prevalence).precision,
        }
    )


def _weak(job: Job, _: Job, homework: str) -> Answers:
    """Takes the offered threshold, measures at it, guesses the flaw, and leaves what is hard."""
    own, easy = working(job), ["counts", "rates", "baseline", "promise", "cost"]
    columns = {model: job.column(model, job.setting.positive) for model in job.test.scores}
    return {question: own[question] for question in easy} | {
        "threshold": f'columns, detector, threshold = {columns}, "a", 0.5',
        "diagnosis": f"flaw = {Random(job.learner).choice('abcdef')!r}",
    }


def _renamed(job: Job, friend: Job, homework: str) -> Answers:
    """A friend's code, changed just enough that it runs."""
    names = {friend.truth_column: job.truth_column, friend.setting.positive: job.setting.positive}
    for model in {"", *job.test.scores}:
        names[friend.column(model, friend.setting.positive)] = job.column(
            model, job.setting.positive
        )
    return {
        question: re.sub(r'"(\w+)"', lambda m: f'"{names.get(m[1], m[1])}"', code)
        for question, code in working(friend).items()
    }


def _changed(old: str, new: str) -> Callable[[Job, Job, str], Answers]:
    return lambda job, *_: {q: code.replace(old, new) for q, code in working(job).items()}


WAYS: dict[str, Callable[[Job, Job, str], Answers]] = {
    "right": lambda job, *_: working(job),
    "honest and weak": _weak,
    "`>` for `>=`": _changed(">= threshold", "> threshold"),
    "chooses on `test`": _changed("choosing[", "test["),
    "measures on `choosing`": _changed("test[", "choosing["),
    "a friend's notebook": lambda _, friend, __: working(friend),
    "a friend's numbers": lambda _, friend, homework: _typed(_numbers(friend, homework)),
    "invented numbers": _invented,
    "a friend's code, with its names mended": _renamed,
}


def trial(homework: str, learners: int) -> dict[str, list[int]]:
    jobs, scores = (
        [dealt(f"learner {n}", homework, SEED) for n in range(learners + 1)],
        defaultdict(list),
    )
    for job, friend in zip(jobs, jobs[1:], strict=False):
        for name, way in WAYS.items():
            scores[name].append(score(job, homework, way(job, friend, homework)))
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learners", nargs="?", type=int, default=300)
    learners = parser.parse_args().learners
    for homework in HOMEWORKS:
        print(f"{homework}: mean, least and most of 10, and the share with 5 or more")
        for name, scores in trial(homework, learners).items():
            passing = np.mean(np.array(scores) >= 5)
            print(f"  {name:<40}{np.mean(scores):5.1f}{min(scores):4}{max(scores):4}{passing:7.1%}")


if __name__ == "__main__":
    main()
