"""The way through the course: what counts, and what comes next.

A browser needs the rule without Python, so route.js has it too. A test holds the two equal.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum


class State(IntEnum):
    untried = 0
    tried = 1
    passed = 2  # for a guess, a quiz or the test: answered, rightly or not


@dataclass(frozen=True)
class Step:
    """Something to do in a lesson. Its `id` is its cell's, and its `title` is its section's."""

    id: str
    kind: str  # exercise, task, test, guess, warm-up or quiz
    title: str
    aside: bool

    @property
    def counts(self) -> bool:
        return self.kind in ("exercise", "task", "test") and not self.aside


@dataclass(frozen=True)
class Stage:
    """A lesson, as a row of steps."""

    name: str
    title: str
    optional: bool
    steps: Sequence[Step]


States = Mapping[str, State]


def is_done(stage: Stage, states: States) -> bool:
    return all(states.get(step.id) == State.passed for step in stage.steps if step.counts)


def is_begun(stage: Stage, states: States) -> bool:
    return any(states.get(step.id) for step in stage.steps)


def is_finished(stages: Sequence[Stage], states: States) -> bool:
    return all(is_done(stage, states) for stage in stages if not stage.optional)


def step_in(stage: Stage, states: States) -> Step | None:
    """The first that is left. A guess or a quiz that the learner has walked past is not asked for."""
    reached = max((n for n, step in enumerate(stage.steps) if states.get(step.id)), default=0)
    for place, step in enumerate(stage.steps):
        is_wanted = step.counts or (place >= reached and not step.aside)
        if is_wanted and states.get(step.id) != State.passed:
            return step
    return None


def following(
    stages: Sequence[Stage], states: States, last: str | None
) -> tuple[Stage, Step | None] | None:
    """From the lesson last worked in, onwards, and then from the top. With no step, begin at its top.

    The test waits for all else, unless it is under way. An optional part is offered only from within.
    """
    start = next((n for n, stage in enumerate(stages) if stage.name == last), 0)

    def waits(stage: Stage) -> bool:
        return any(step.kind == "test" and not states.get(step.id) for step in stage.steps)

    for stage in sorted([*stages[start:], *stages[:start]], key=waits):
        if stage.optional and not stages[start].optional:
            continue
        if not is_begun(stage, states):
            return stage, None
        if (step := step_in(stage, states)) and (stage.name == last or not is_done(stage, states)):
            return stage, step
    return None
