"""The experiment on a function of `train` and `test`, which most tasks share.

It makes five calls: on the real rows, on made-up rows, on each with other test labels, and on the
made-up ones among strange test rows. It makes more only to find the cause of a change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..metrics.counts import Counts, tally
from ..metrics.curves import roc_auc
from ..metrics.inputs import Array
from . import results, source
from .exercise import Refusal
from .results import Reader
from .tasks import Subject
from .topics import Frame, Topic, stacked

FOR_EACH_ROW = (results.labels, results.scores, results.probabilities)
SOME_SKILL = 0.05  # above guessing, on made-up rows where any model that learns has far more


def no_seed(what: str) -> Refusal:
    return Refusal(
        "no_seed",
        f"I called your function twice on the very same rows, and {what} changed. So nobody could "
        "repeat your result. Give each random step a seed, as in `np.random.default_rng(0)`.",
    )


@dataclass(frozen=True)
class Run:
    """One call. `run["name"]` is the value that the function returned under that name."""

    change: str  # what the check did, or "" for the real rows
    train: Frame
    test: Frame
    truth: Array  # of the test rows
    extra: Sequence[Any]  # the other arguments
    values: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def counts(self, flagged: Array) -> Counts:
        return tally(self.truth, flagged)


class Probes:
    """Making one runs the experiment, and refuses a function that leaks or learns nothing.

    It takes a reader for each value that is returned. The first is for a value of each test row.
    `choices` names any number that is chosen, such as a threshold: the test set must not move it.
    """

    def __init__(
        self,
        subject: Subject,
        topic: Topic,
        *readers: Reader,
        extra: Sequence[Any] = (),
        choices: Sequence[str] = (),
    ) -> None:
        self.subject, self.topic, self.extra, self.choices = subject, topic, extra, choices
        self.readers = dict(zip(subject.names, readers, strict=True))
        self.outputs = [name for name, reader in self.readers.items() if reader in FOR_EACH_ROW]
        self.runs: list[Run] = []
        self._coded: set[str] = set()  # the outputs that came as 0s and 1s
        self._positive = 1

        train, test = topic.split()
        self.real = self._read("", train, test, extra, subject.show(train, test, *extra))
        self._require_graded_scores()
        made_up = topic.made_up(train), stacked(test, topic.made_up(test, like=train))
        self.made_up = self.run(f"gave it made-up {topic.noun}s", *made_up)
        self._find_the_positive_code()
        self.relabelled = self._require_no_use_of_test_labels(self.made_up)
        self._require_no_use_of_test_labels(self.real)  # where a weak feature's fate can turn
        self._require_no_use_of_other_test_rows()
        self._require_learning()

    @property
    def finding(self) -> str:
        """What every function that gets this far has shown."""
        kind = "predictions" if self.readers[self.outputs[0]] is results.labels else "risks"
        return (
            f"I found no leak from the test set: your {' and '.join([kind, *self.choices])} stayed the "
            f"same when I changed its labels, or its other {self.topic.noun}s. They changed when the "
            f"training {self.topic.noun}s did, as they should."
        )

    def run(self, change: str, train: Frame, test: Frame, *extra: Any) -> Run:
        """One more call, which joins `runs`."""
        given = extra or self.extra
        return self._read(
            change, train, test, given, self.subject.probe(change, train, test, *given)
        )

    def _read(
        self, change: str, train: Frame, test: Frame, extra: Sequence[Any], returned: Sequence[Any]
    ) -> Run:
        values = {}
        for (name, reader), value in zip(self.readers.items(), returned, strict=True):
            try:
                values[name] = reader(name, value, test, self.topic)
            except Refusal as refusal:
                raise Refusal(refusal.name, change and f"I {change}.", str(refusal)) from None
            if reader is results.labels and self.topic.classes and values[name].dtype != bool:
                self._coded.add(name)
                values[name] = values[name] == self._positive
        self.runs.append(Run(change, train, test, self.topic.truth(test), extra, values))
        return self.runs[-1]

    def _find_the_positive_code(self) -> None:
        """1 stands for the negative class if it is given to most rows, and to the negative ones."""
        made_up_rows = slice(len(self.real.test), None)
        for name in self._coded:
            if self.real[name].mean() > 0.5 >= self._skill(self.made_up, name, made_up_rows):
                self._positive = 0
                for run in self.runs:
                    run.values[name] = ~run[name]

    def moved(
        self, before: Run, after: Run, rows: Any = slice(None), now: Any = slice(None)
    ) -> str:
        """The first output or choice that differs, or "". The `rows` of `before` are `now` in `after`."""
        pairs = {name: (before[name][rows], after[name][now]) for name in self.outputs}
        pairs |= {name: (before[name], after[name]) for name in self.choices}
        return next((n for n, (a, b) in pairs.items() if not np.allclose(a, b, 0, 1e-6, True)), "")

    def require_repeatable(self, run: Run) -> None:
        """Before a change is blamed on anything else."""
        if name := self.moved(run, self.run("ran it again", run.train, run.test)):
            raise no_seed(f"`{name}`")

    def _require_graded_scores(self) -> None:
        """A tree's probabilities are all 0 or 1, so only the source can tell them from decisions."""
        asked = set().union(*map(source.words, source.with_helpers(self.subject.function)))
        for name in self.outputs:
            values = self.real[name]
            is_scores = self.readers[name] is not results.labels
            if is_scores and np.isin(values, [0, 1]).all() and "predict_proba" not in asked:
                results.scores(name, values.astype(bool), self.real.test, self.topic)

    def _leak_of_labels(self, name: str) -> Refusal:
        found = f"When I changed the test labels, and nothing else, your `{name}` moved."
        if name in self.choices:
            return Refusal(
                "chosen_on_test",
                f"{found} So the test {self.topic.noun}s helped to choose it, and your result is too "
                "good. Choose on validation rows that you cut from the training set. Use the test "
                "set only to report.",
            )
        if all(self._skill(run, name) > 0.999 for run in self.runs if run.truth.std()):
            return Refusal(
                "test_labels_used",
                f"{found} It matched them perfectly each time. Is `{self.topic.label}` among the "
                "features? Or did the model learn the test rows by heart, because it was fitted on "
                "them? Fit on the training rows alone, and leave the label out of the features.",
            )
        return Refusal(
            "test_labels_used",
            f"{found} A real prediction is made before its label is known, so the test set has "
            "leaked in. Did you fit anything on the test rows, alone or mixed with the training rows? "
            "Or did they help you to choose the model, its features, a seed or a threshold? Learn "
            "and choose with the training rows alone.",
        )

    def _require_no_use_of_test_labels(self, before: Run) -> Run:
        contrary = self.topic.contrary(before.test, before[self.outputs[0]])
        after = self.run("changed the test labels", before.train, contrary)
        if name := self.moved(before, after):
            self.require_repeatable(before)
            raise self._leak_of_labels(name)
        return after

    def _require_no_use_of_other_test_rows(self) -> None:
        """Half of the rows stay, in other places, and few are positive. The rest become strange."""
        topic, before, rng = self.topic, self.made_up, np.random.default_rng(0)
        order = rng.permutation(len(before.test))
        rows, now = order[: len(order) // 2], slice(len(order) // 2)
        kept, others = before.test.iloc[rows], before.test.iloc[order[len(rows) :]]

        def among_strange_rows(wild: bool) -> Run:
            test = stacked(kept, topic.strange(others, wild=wild))
            if topic.classes:
                test = topic.labelled(test, rng.random(len(test)) < 0.03)
            return self.run(f"put strange {topic.noun}s among the test rows", before.train, test)

        try:
            after = among_strange_rows(wild=True)
        except Refusal:  # a sound model may refuse values that it has never seen
            after = among_strange_rows(wild=False)
        if not (name := self.moved(before, after, rows, now)):
            return
        self.require_repeatable(before)
        old_labels = topic.labelled(after.test, before.truth[order])
        if self.moved(after, self.run("changed the test labels", before.train, old_labels)):
            raise self._leak_of_labels(name)
        reordered = self.run("reordered the test rows", before.train, before.test.iloc[order])
        if self.moved(before, reordered, order):
            raise Refusal(
                "rows_out_of_order",
                f"When I put the test {topic.noun}s in another order, your `{name}` did not follow "
                f"them. Each value must come from its own {topic.noun}'s features, and stand in the "
                "order of the test rows.",
            )
        raise Refusal(
            "test_rows_used",
            f"When I replaced half of the test {topic.noun}s with strange ones, your `{name}` moved "
            "for the rest. So some step learns from the test rows, such as a scaler that is fitted on "
            "them, or on all the rows. Fit every step on the training rows alone. A pipeline does that.",
        )

    def _skill(self, run: Run, name: str, rows: slice = slice(None)) -> float:
        """0.5 for guessing, and 1 for no error."""
        truth, values = run.truth[rows], run[name][rows]
        if self.topic.classes:
            return roc_auc(truth, values.astype(float))
        by_luck = 1 / len(np.unique(truth))
        return float(0.5 + 0.5 * (np.mean(truth == values) - by_luck) / (1 - by_luck))

    def _require_learning(self) -> None:
        noun, real_rows = self.topic.noun, len(self.real.test)
        for name in self.outputs:
            before, after = self.real[name], self.made_up[name][:real_rows]
            skill = self._skill(self.made_up, name, slice(real_rows, None))
            if before.std() and np.allclose(before, after, 0, 1e-6):
                raise Refusal(
                    "learnt_nothing",
                    f"When I changed the training {noun}s, your `{name}` stayed just the same. So it "
                    "was not learnt from them. Fit a model inside your function, on the training "
                    "rows that it is given.",
                )
            if skill < 0.5 - SOME_SKILL and self.topic.classes:
                raise Refusal(
                    "wrong_class",
                    f"Your `{name}` is the wrong way round. When I gave your function {noun}s that "
                    f"are easy to tell apart, it pointed to those labelled `{self.topic.classes[0]!r}`, "
                    f"and not `{self.topic.classes[1]!r}`. Did you take the wrong column of "
                    "`predict_proba`? The model's `.classes_` gives their order.",
                )
            if skill < 0.5 + SOME_SKILL:
                raise Refusal(
                    "learnt_nothing",
                    f"When I gave your function {noun}s that are easy to tell apart, your `{name}` was "
                    "no better than guessing. It must come from a model that learns each training "
                    "row's label from that row's features, and not from a dummy or a fixed rule.",
                )
