"""From a learner's name to their job. The same name, seed and release always deal the same one."""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median_low
from typing import TypeVar

import numpy as np

from ..metrics.inputs import Array, Mask
from . import questions, stories
from .colleagues import Colleague
from .jobs import Dealt, Goal, GoalKind, Job, Operating

CASES = "cases.csv"  # a teacher's own, beside the notebook
TRIES = 200  # sets of cases for one task, before another task is drawn
TASKS = 40  # before a name is refused
MOST_DEALT = 1500  # of a teacher's cases, for one learner to draw from
MOST_COMMON = 5  # cases to each rare one. With more, wrong formulas come too near the right ones
TRUTH_COLUMNS = ["label", "truth", "actual", "outcome", "verified", "true_class"]
SCORE_COLUMNS = ["score_{}", "p_{}", "chance_{}", "{}_score", "prob_{}"]
T = TypeVar("T")
Random = np.random.RandomState  # unlike a Generator's, its numbers are the same in every NumPy


@dataclass(frozen=True)
class Homework:
    stories: Sequence[tuple[stories.Setting, stories.Setting]]
    models: Sequence[str]
    rows: int
    rare: tuple[float, float]  # the least and the greatest share of the rarer class
    goals: Sequence[GoalKind]
    rates: Sequence[str]


HOMEWORKS = {
    "part_one": Homework(
        stories.EVERYDAY,
        [""],
        600,
        (0.22, 0.38),
        ["recall", "precision", "false_positive_rate", "flags"],
        ["specificity", "false_positive_rate", "negative_predictive_value", "f1"],
    ),
    "fraud_detectors": Homework(
        stories.PAYMENTS,
        ["a", "b"],
        1500,
        (0.1, 0.2),
        ["cost", "recall", "false_positive_rate", "flags"],
        ["precision", "recall", "specificity", "accuracy"],
    ),
}


def plain_name(name: str) -> str:
    """Capitals and spacing make no other learner."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def deal(
    learner: object, homework: str, *, seed: int, classes: tuple[str, str] | None = None
) -> Job:
    """`classes` names the labels 1 and 0 of a teacher's own cases."""
    if not isinstance(learner, str) or not learner.strip():
        raise ValueError('Give your name in quotes in the cell above, as in learner = "Ana Silva".')
    if classes and not Path(CASES).exists():
        raise ValueError(f"Put the file {CASES} from your teacher in this notebook's folder.")
    own = (classes, Path(CASES).read_text("utf-8")) if classes else None
    return dealt(plain_name(learner), homework, seed, own)


@cache
def dealt(
    name: str, homework: str, seed: int, own: tuple[tuple[str, str], str] | None = None
) -> Job:
    """`own` is the classes of a teacher's cases, and the text of their file."""
    digest = hashlib.sha256(f"{homework} {seed} {name}".encode(errors="replace")).digest()
    random = Random(np.frombuffer(digest, "<u4"))
    for _ in range(TASKS):
        if job := fair_job(name, homework, random, own):
            return job
    raise ValueError("That name deals no job that can be marked fairly. Add an initial to it.")


def fair_job(
    name: str, homework: str, random: Random, own: tuple[tuple[str, str], str] | None
) -> Job | None:
    """The task is drawn once. Its cases are drawn until no known wrong method is right on them."""

    def one_of(items: Sequence[T]) -> T:
        return items[random.randint(len(items))]

    kind = HOMEWORKS[homework]
    side, pair = random.randint(2), one_of(kind.stories)
    story = (stories.own(*own[0]) if own else pair)[side]
    goal, rate = one_of(kind.goals), one_of(kind.rates)
    # The model's version is in its column's name, so that a friend's code all but never runs as it is.
    columns = one_of(TRUTH_COLUMNS), f"{one_of(SCORE_COLUMNS)}_v{random.randint(2, 100)}"
    colleague = Colleague.drawn(random, abs(side - random.uniform(0.2, 0.35)))
    given = np.loadtxt(own[1].splitlines(), delimiter=",", skiprows=1) if own else None
    fewest = 2 if own else 10  # of each outcome. A good model on real cases makes few mistakes
    for _ in range(TRIES):
        tables = _made_up(random, kind) if given is None else _sampled(random, given)
        choosing, test = (rows.turned_round() if side else rows for rows in tables)
        share = float(test.truth.mean())
        in_use = share * (random.uniform(0.5, 0.8) if share > 0.5 else random.uniform(0.15, 0.4))
        aim = _goal(random, goal, choosing)
        default = median_low(np.unique(choosing.scores[""]).tolist()) if own else 0.5
        in_use = max(0.01, round(in_use, 2))
        job = Job(name, story, *columns, choosing, test, aim, default, rate, in_use, colleague)
        c = test.counts(job.best.model, job.best.threshold)
        if min(c.tp, c.fp, c.fn, c.tn) >= fewest and not any(coincidences(job, homework)):
            return job
    return None


def _made_up(random: Random, kind: Homework) -> list[Dealt]:
    """Scores have two decimals, so that some equal the threshold, and `>` differs from `>=`."""
    share, skills = random.uniform(*kind.rare), random.uniform(1.5, 2.1, len(kind.models))
    tables = []
    for _ in range(2):
        rare, shared = random.rand(kind.rows) < share, 0.6 * random.randn(kind.rows)
        scores = {
            model: (
                1 / (1 + np.exp(1.3 - skill * rare - shared - 0.8 * random.randn(kind.rows)))
            ).round(2)
            for model, skill in zip(kind.models, skills, strict=True)
        }
        tables.append(Dealt(rare, scores, {m: (1 - s).round(2) for m, s in scores.items()}))
    return tables


def _sampled(random: Random, given: Array) -> list[Dealt]:
    """Two tables with no case in common. Each has its own mix, so that their baselines differ."""
    truth: Mask = given[:, 0] == 1
    scores = given[:, 1]
    others = (1 - scores).round(12) if 0 <= scores.min() <= scores.max() <= 1 else -scores
    classes = [random.permutation(np.flatnonzero(truth == side)) for side in (True, False)]
    sizes = np.array([len(each) for each in classes])
    sizes = np.minimum(sizes, MOST_COMMON * sizes.min())
    sizes = sizes * min(1, MOST_DEALT / sizes.sum())
    tables = []
    for end in (1, -1):
        taken = (sizes * random.uniform(0.35, 0.5, 2)).astype(int)
        rows = np.concatenate([each[::end][:n] for each, n in zip(classes, taken, strict=True)])
        rows = random.permutation(rows)
        tables.append(Dealt(truth[rows], {"": scores[rows]}, {"": others[rows]}))
    return tables


def _goal(random: Random, kind: GoalKind, rows: Dealt) -> Goal:
    """Its limit is met near some middling threshold, so it can be met."""
    model = next(iter(rows.scores))
    near = rows.counts(model, np.quantile(rows.scores[model][rows.truth], random.uniform(0.1, 0.4)))
    limit = {
        "recall": np.floor(100 * near.recall) / 100,
        "precision": np.floor(100 * near.precision) / 100,
        "false_positive_rate": np.ceil(100 * near.false_positive_rate) / 100,
        "flags": 5 * np.ceil((near.tp + near.fp) / 5),
        "cost": 0,
    }[kind]
    prices = random.randint(2, 7), 5 * random.randint(4, 13)  # losing a rare case costs more
    return Goal(kind, float(limit), *(prices if rows.truth.mean() < 0.5 else prices[::-1]))


def coincidences(job: Job, homework: str) -> Iterator[str]:
    """The ways in which a wrong method would be right here, or a right one would be marked wrong."""
    best, aim, rows = job.best, job.aim, job.choosing
    if len(aim.best(rows)) > 1:
        yield "several thresholds are best"
    if 0 < round(100 * best.threshold) * 0.01 - best.threshold < 1e-9:
        yield "a grid from np.arange steps over the threshold"
    if aim.kind not in ("flags", "cost"):
        swept = [getattr(rows.counts(m, np.unique(s)), aim.kind) for m, s in rows.scores.items()]
        if np.isclose(np.concatenate(swept), aim.limit, rtol=0, atol=1e-9).any():
            yield "rounding decides whether the goal is met"

    def is_best(at: Operating) -> bool:
        return at.model == best.model and rows.counts(at.model, at.threshold) == chosen

    chosen = rows.counts(best.model, best.threshold)
    choices = {slip.name: slip.gives for slip in questions.wrong_choices(job)}
    yield from (name for name, gives in choices.items() if any(map(is_best, gives)))
    if is_best(Operating(best.model, 0.5)):
        yield "a library's default is best"
    if {*choices.get("equal_left_out", [])} & {*choices["default_threshold"]}:
        yield "the default would be taken for a search with >"
    innocent = {*choices.get("equal_left_out", []), *choices["default_threshold"]}
    if innocent & {*choices["chosen_on_test"], *choices["chosen_on_all_rows"]}:
        yield "a small slip would be taken for choosing on the test set"
    for at in [best, *(Operating(model, job.default) for model in rows.scores)]:
        yield from _coincidences_at(
            questions.Basis(job, at, job.test.counts(at.model, at.threshold)), homework
        )


def _coincidences_at(basis: questions.Basis, homework: str) -> Iterator[str]:
    """Among the answers that follow from one threshold."""
    slips = questions.wrong_counts(basis.job, basis.at)
    yield from (slip.name for slip in slips if slip.gives == basis.counts)
    for numbers in questions.NUMBERS[homework].values():
        for wanted in numbers(basis):
            if np.isnan(wanted.right):
                yield "an answer is 0/0"
            for slip in wanted.slips:
                gaps = [abs(slip.gives - right) for right in (wanted.right, *wanted.also)]
                if min(gaps) < 2 * wanted.tolerance:
                    yield slip.name
