"""How the rows of a test set were drawn. Every figure and every interval asks this one description.

A row may be many cases (a count), may stand for cases that were not looked at (a weight), and may
share its source with other rows (a cluster). A count makes an interval narrower. A weight does not.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..inputs import Array, Mask
from .results import LEVEL, t_value, z_value

# With no error in sight, a cluster is taken to stand or fall as one. This is how much that guess
# counts, in errors, against what the clusters show.
CAUTION = 0.5


@dataclass(frozen=True, eq=False)
class Sample:
    mass: Array  # for each row, its count times its weight
    squares: Array  # its count times its weight squared
    weighted: bool = False
    clusters: Array | None = None  # numbered from 0
    strata: Array | None = None  # the sets of rows whose total is known from unlabelled rows too
    stratum_sizes: Array | None = None  # how many rows, labelled or not, show each of those totals
    by_label: bool = False  # whether the weights follow the true class

    @classmethod
    def of(
        cls,
        rows: int,
        counts: Array | None = None,
        weights: Array | None = None,
        clusters: Array | None = None,
    ) -> Self:
        mass = np.ones(rows) if counts is None else counts.astype(float)
        if weights is None or np.all(weights == 1):
            return cls(mass, mass, False, _renumbered(clusters))
        return cls(mass * weights, mass * weights**2, True, _renumbered(clusters))

    def __getitem__(self, rows: Array) -> "Sample":
        clusters = None if self.clusters is None else _renumbered(self.clusters[rows])
        mass, squares = self.mass[rows], self.squares[rows]
        return Sample(mass, squares, self.weighted, clusters, by_label=self.by_label)

    def __len__(self) -> int:
        return len(self.mass)

    @property
    def is_plain(self) -> bool:
        """Whether the cases are independent and equally likely, as the textbook methods suppose."""
        return not self.weighted and self.clusters is None

    @property
    def counts(self) -> Array:
        return np.rint(self.mass**2 / self.squares) if self.weighted else self.mass

    def total(self, rows: Mask | None = None) -> Any:
        """The cases that these rows stand for: an int, unless they are weighted."""
        total = float(self.mass.sum() if rows is None else self.mass @ rows)
        return total if self.weighted else round(total)

    def totals(self, codes: Array, size: int) -> Array:
        """The same, for the rows of each code."""
        totals = np.bincount(codes, self.mass, size)
        return totals if self.weighted else np.rint(totals).astype(np.int64)

    def mean(self, values: Array) -> float:
        return float(self.mass @ values / self.mass.sum())

    def separate(self, rows: Mask | None = None) -> int:
        """How many separate cases were seen among these rows. A cluster is one."""
        if self.clusters is not None:
            return int(np.count_nonzero(np.bincount(self.clusters, rows)))
        return round(float(self.counts.sum() if rows is None else self.counts @ rows))

    @cached_property
    def typical_weight(self) -> float:
        """The mean weight of the row that stands for a case picked from the whole population."""
        return float(self.squares.sum() / self.mass.sum())

    def sizes(self, classes: Array, size: int) -> Array:
        """For each class, how many equally likely cases would tell as much (Kish's formula).

        A class whose rows are all light may still have heavy cases that the sample happened to miss,
        so one of those is allowed for.
        """
        mass, squares = (np.bincount(classes, each, size) for each in (self.mass, self.squares))
        with np.errstate(invalid="ignore"):
            missed = 0 if self.by_label else self.typical_weight**2 - (squares / mass) ** 2
            kish = mass**2 / (squares + np.maximum(missed, 0))
        return np.where(mass > 0, np.maximum(kish, 1), 0)

    def leverage(self, classes: Array, size: int) -> Array:
        """For each class, the share of it that one case could stand for: seen here, or missed."""
        mass, squares = (np.bincount(classes, each, size) for each in (self.mass, self.squares))
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.fmin(
                np.fmax(squares / mass, 0 if self.by_label else self.typical_weight) / mass, 1
            )

    def variance(self, influence: Array) -> float:
        """Of a figure that each case moves by its `influence`, if the cases are independent."""
        return float(self.squares @ influence**2)

    def inflation(self, influence: Array, reach: Array, level: float = LEVEL) -> float:
        """How many times the clusters multiply that variance, allowing for how few they are.

        `reach` is the most that each case could move the figure. At worst, a cluster is one case.
        """
        if self.clusters is None or not reach.any():
            return 1.0
        reach, influence = reach / reach.max(), influence / reach.max()
        room = np.bincount(self.clusters, self.mass * reach)
        worst = room @ room / self.variance(reach)
        sources = room.sum() ** 2 / (room @ room)  # as many clusters of equal size
        if sources < 2:
            return max(float(worst), 1.0)
        sums = np.bincount(self.clusters, self.mass * influence)
        guess = CAUTION * (self.squares @ reach / (self.mass @ reach)) ** 2
        between = sums @ sums * sources / (sources - 1)
        shown = (between + guess * worst) / (self.variance(influence) + guess)
        widened = max(shown, 1) * (t_value(level, sources) / z_value(level)) ** 2
        return float(max(min(widened, worst), shown, 1))

    def merged(self, codes: Array, size: int) -> tuple["Sample", Array]:
        """The same sample with one row for each code in each cluster, and those rows' codes."""
        keys = codes if self.clusters is None else self.clusters * size + codes
        mass, squares = np.bincount(keys, self.mass), np.bincount(keys, self.squares)
        used = np.flatnonzero(mass)
        clusters = None if self.clusters is None else used // size
        merged = replace(self, mass=mass[used], squares=squares[used], clusters=clusters)
        return replace(merged, strata=None), used % size


def _renumbered(clusters: Array | None) -> Array | None:
    """Whole numbers from 0, with no gaps and in the same order. None if no two rows share one."""
    if clusters is None or not len(clusters):
        return None
    present = np.bincount(clusters) > 0
    return None if present.sum() == len(clusters) else (present.cumsum() - 1)[clusters]
