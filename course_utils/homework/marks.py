"""The hidden tests. They run in the learner's kernel, and use none of the learner's names but the answers."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..checking.exercise import Refusal
from ..checking.feedback import Feedback
from ..checking.numbers import GiveNumber
from ..checking.records import MIME_TYPE, Record
from ..checking.values import as_numbers, listed
from ..display.notebook import notebook_shell
from ..metrics.counts import Counts
from . import questions, watching
from .dealing import deal
from .jobs import Job, Operating
from .questions import WHOLE_NUMBERS, Basis, Wanted, letter

NOTE_TYPE = "application/vnd.course-utils.marked+json"
# Later working often uses a name such as `tp` again, so any value that an answer had may earn the mark.
ONE_TRY = ("diagnosis", "repair")  # but here a learner could then give every option in turn
Variables = Mapping[str, Any]


def mark(question: str, homework: str, **dealt_with: Any) -> None:
    """Show the verdict, and raise unless it is right, which is how nbgrader tells."""
    shell = notebook_shell()
    states = [*watching.states, watching.answers(shell.user_ns)]
    names = [state["learner"] for state in states if isinstance(state.get("learner"), str)]
    with warnings.catch_warnings(action="ignore"):
        job = deal(names[-1] if names else None, homework, **dealt_with)
        work = Work(job, homework, states)
        verdict = work.verdict(question)
        asked = "\n".join(map(repr, work.asked(question)))
        note = {"learner": job.learner, "story": repr(job.story), "figures": work.figures()}
    shell.display_pub.publish(
        {
            "text/plain": verdict.message,
            "text/html": verdict._repr_html_(),
            MIME_TYPE: Record(question, verdict.status, verdict.mistake).to_json(),
            NOTE_TYPE: note | {"asked": asked},
        }
    )
    if not verdict.passed:
        raise AssertionError("No mark.")


def _number(variable: str, state: Variables) -> float:
    number = as_numbers(value := state[variable])
    if number is None or number.size != 1 or np.isnan(number).any():
        raise Refusal("not_a_number", questions.not_a_number(variable, value))
    return float(number.item())


def _most_telling(refusals: Sequence[Refusal]) -> Refusal:
    return next((each for each in refusals if each.name), refusals[0])


def _is_well_formed(variable: str, state: Variables) -> bool:
    return (
        bool(letter(state[variable]))
        if variable == "flaw"
        else as_numbers(state[variable]) is not None
    )


@dataclass(frozen=True)
class Work:
    """`states` holds the answers' variables as they stood after each cell."""

    job: Job
    homework: str
    states: Sequence[Variables]

    @property
    def _choice(self) -> list[str]:
        return ["threshold"] if len(self.job.test.scores) == 1 else ["detector", "threshold"]

    def _tries(self, variables: Sequence[str]) -> list[Variables]:
        """The states in which these got new values, the latest first."""
        found: list[Variables] = []
        for state in self.states:
            is_new = not found or any(repr(state.get(v)) != repr(found[0][v]) for v in variables)
            if is_new and all(variable in state for variable in variables):
                found.insert(0, state)
        return found

    def _at(self, state: Variables) -> Operating:
        if missing := [variable for variable in self._choice if variable not in state]:
            text = f"This is marked at your own {listed(missing)}, which had no value here."
            raise Refusal("no_threshold", text)
        model = letter(state["detector"]) if "detector" in self._choice else ""
        if model not in self.job.test.scores:
            raise Refusal("no_such_model", '`detector` must be `"a"` or `"b"`.')
        return Operating(model, _number("threshold", state))

    @cached_property
    def _counted(self) -> list[Variables]:
        """Those that are counts of `test` come first, as the repair may use the same names."""
        return sorted(self._tries(WHOLE_NUMBERS), key=lambda state: not self._methods(state))

    def _methods(self, state: Variables) -> list[Basis]:
        """The ways, right or known to be wrong, in which its counts follow from its threshold."""
        try:
            at, given = self._at(state), [_number(v, state) for v in WHOLE_NUMBERS if v in state]
        except Refusal:
            return []
        right = self.job.test.counts(at.model, at.threshold)
        return [
            Basis(self.job, at, counts)
            for counts in [right, *(slip.gives for slip in questions.wrong_counts(self.job, at))]
            if given == [getattr(counts, v) for v in WHOLE_NUMBERS]
        ]

    @cached_property
    def _counted_rightly(self) -> bool:
        return (verdict := self.verdict("counts")).passed and not verdict.detail

    @cached_property
    def _chose_rightly(self) -> list[Variables]:
        """The state with the right choice, if that earned its marks. A later loop may reuse the name."""
        if self.verdict("threshold").passed:
            for state in self._tries(self._choice):
                with suppress(Refusal):
                    self._threshold(state)
                    return [state]
        return []

    def _bases(self, state: Variables, mixed: bool = False) -> Iterator[Basis]:
        """One slip costs once: counts from a known wrong method carry on. Made-up counts do not.

        If `mixed`, one class's rate may come from those counts, and the other's from a library.
        """
        for each in [*self._counted, *(self._chose_rightly or [state])]:
            with suppress(Refusal):
                at = self._at(each)
                yield Basis(self.job, at, right := self.job.test.counts(at.model, at.threshold))
                for basis in [] if self._counted_rightly else self._methods(each):
                    yield basis
                    if mixed:
                        yield replace(basis, counts=replace(basis.counts, tp=right.tp, fn=right.fn))
                        yield replace(basis, counts=replace(basis.counts, fp=right.fp, tn=right.tn))

    @cached_property
    def model_answer(self) -> Basis:
        best = self.job.best
        return Basis(self.job, best, self.job.test.counts(best.model, best.threshold))

    def variables(self, question: str) -> list[str]:
        own = {"threshold": self._choice, "counts": list(WHOLE_NUMBERS), "diagnosis": ["flaw"]}
        if question in own:
            return own[question]
        return [w.variable for w in questions.NUMBERS[self.homework][question](self.model_answer)]

    def verdict(self, question: str) -> Feedback:
        variables = self.variables(question)
        if not (tries := self._tries(variables)):
            missing = [v for v in variables if v not in self.states[-1]] or variables
            return Feedback("not attempted", f"There is no answer in {listed(missing)}.")
        if question == "threshold":  # the one that counts is the one that was used
            used = [state for state in self._counted if all(v in state for v in variables)]
            tries = [*used, tries[0]] if used else tries
        judge = {"threshold": self._threshold, "counts": self._counts, "diagnosis": self._diagnosis}
        refusals = []
        if question in ONE_TRY:
            tries = [
                next((each for each in tries if _is_well_formed(variables[0], each)), tries[0])
            ]
        for state in tries:
            try:
                said = (
                    judge[question](state) if question in judge else self._numbers(question, state)
                )
                return Feedback("right", said)
            except Refusal as refusal:
                refusals.append(refusal)
        told = _most_telling(refusals)
        return Feedback("wrong", str(told), told.name)

    def _threshold(self, state: Variables) -> str:
        at, rows, aim, best = self._at(state), self.job.choosing, self.job.aim, self.job.best
        counts = rows.counts(at.model, at.threshold)
        if (merit := aim.merit(counts)) == aim.merit(rows.counts(best.model, best.threshold)):
            return ""
        right = f"The best choice is {f'{best.model} at ' if best.model else ''}{best.threshold:g}."
        for slip in questions.wrong_choices(self.job):
            if any(
                s.model == at.model and math.isclose(s.threshold, at.threshold) for s in slip.gives
            ):
                raise Refusal(slip.name, slip.text, right)
        if merit == -np.inf:
            raise Refusal(
                "goal_not_met", "On `choosing`, your threshold breaks your goal's limit.", right
            )
        raise Refusal(
            "not_the_best", "On `choosing`, another choice serves your goal better.", right
        )

    def _counts(self, state: Variables) -> str:
        at, given = self._at(state), [_number(variable, state) for variable in WHOLE_NUMBERS]

        def are(counts: Counts) -> bool:
            return given == [getattr(counts, variable) for variable in WHOLE_NUMBERS]

        if are(counts := self.job.test.counts(at.model, at.threshold)):
            return ""
        right = f"At your threshold of {at.threshold:g}, `test` gives {counts!r}."
        for slip in questions.wrong_counts(self.job, at):
            if are(slip.gives):
                if slip.name == self.verdict("threshold").mistake == "equal_left_out":
                    return f"{slip.text} That has already cost you the marks for the threshold."
                raise Refusal(slip.name, slip.text, right)
        raise Refusal(
            None,
            "These counts do not come from your cases by any usual method.",
            right,
        )

    def _diagnosis(self, state: Variables) -> str:
        colleague = self.job.colleagues
        flaw = colleague.flaw
        if not letter(state["flaw"]):
            raise Refusal("not_a_letter", "`flaw` must be one of the letters, in quotes.")
        if colleague.options.get(letter(state["flaw"])) is flaw:
            return flaw.evidence
        [right] = [key for key, each in colleague.options.items() if each is flaw]
        raise Refusal(
            f"missed_{flaw.name}",
            f"The flaw was this: {flaw.text} {flaw.evidence}",
            f'Its letter was `"{right}"`.',
        )

    def _numbers(self, question: str, state: Variables) -> str:
        bases = list(self._bases(state, mixed=question == "in_use"))
        if question in ("ranking", "repair"):  # these need no threshold
            bases.append(self.model_answer)
        if not bases:
            self._at(state)  # which raises, with what it lacks
        wrong = []
        for versions in zip(*map(questions.NUMBERS[self.homework][question], bases), strict=True):
            refusals = []
            for wanted in versions:
                try:
                    _judge(wanted, _number(wanted.variable, state))
                    break
                except Refusal as refusal:
                    refusals.append(refusal)
            else:
                wrong.append(_most_telling(refusals))
        if not wrong:
            return ""
        first = _most_telling(wrong)
        raise Refusal(first.name, str(first), *(str(each) for each in wrong if each is not first))

    def asked(self, question: str) -> list[Any]:
        """The parts of the question that were this learner's own."""
        job = self.job
        return {
            "threshold": [job.goal],
            "rates": [job.your_rate],
            "promise": [job.your_rate],
            "cost": [job.prices],
            "in_use": [job.in_use],
            "diagnosis": [job.colleague, job.flaws],
        }.get(question, [])

    def figures(self) -> str:
        """The truth at the learner's own threshold, for whoever reads their recommendation."""
        basis = next(self._bases(self.states[-1]), self.model_answer)
        basis = self.model_answer if self._chose_rightly else basis
        c = basis.counts
        return (
            f"At a threshold of {basis.at.threshold:g}, the {c.total} test cases give {c!r}. Recall is "
            f"{c.recall:.3f}, precision {c.precision:.3f}, the false positive rate {c.false_positive_rate:.3f}, "
            f"and accuracy {c.accuracy:.3f} against a baseline "
            f"of {max(c.prevalence, 1 - c.prevalence):.3f}. With {self.job.prevalence:.0%} positive, "
            f"precision would be {questions.in_use(basis)[0].right:.3f}. The goal: {self.job.aim}"
        )


def _judge(wanted: Wanted, number: float) -> None:
    """By the lessons' own checker, which names the mistake."""
    if any(abs(number - right) <= wanted.tolerance for right in wanted.also):
        return
    if math.isnan(wanted.right):
        raise Refusal(
            "undefined", f"At your threshold, `{wanted.variable}` is 0/0, and so undefined."
        )
    exercise = GiveNumber(
        id=wanted.variable,
        working=repr(float(wanted.right)),
        tolerance=wanted.tolerance,
        mistakes=[replace(slip, gives=float(slip.gives)) for slip in wanted.slips],
        reconsider=wanted.working,
        hints=[],
        why="",
    )
    try:
        exercise.judge(number)
    except Refusal as refusal:
        said = f"`{wanted.variable}`: {refusal}"
        raise Refusal(refusal.name, said, f"It should be {wanted.right:.3f}.") from None
