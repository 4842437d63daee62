"""Intervals for any formula of a few counts: a rate, a cost, or a gap between two models.

Each count is redrawn from a gamma distribution, with one imaginary case added to whichever count
hurts most. So an error that happened not to occur is still allowed for. For a share of independent
cases, that is Clopper and Pearson's interval, and for two models' accuracy, McNemar's exact test.
Weights enter as in Fay and Feuer (1997), and clusters as in Korn and Graubard (1998).
"""

import math
from collections.abc import Callable

import numpy as np

from .. import inputs
from ..counts import Counts, Rate
from ..inputs import Array, Mask, RandomSource
from .results import LEVEL, Comparison, Interval, withheld
from .sample import Sample
from .shares import share_interval

DRAWS, MOST_STRATA = 4000, 40
Formula = Callable[..., Rate]  # of one Counts for each model; its counts may be arrays
SHARES = {  # the cells above the line, and the other cells below it
    "accuracy": ("tp tn", "fp fn"),
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "prevalence": ("tp fn", "fp tn"),
}


class Cells:
    """A sample's cases, sorted by their truth and by the answers of one model or two."""

    def __init__(self, sample: Sample, is_positive: Mask, *answers: Mask) -> None:
        codes = is_positive.astype(np.int64)
        for flagged in answers:
            codes = 2 * codes + flagged
        self._shape, size = (2,) * (1 + len(answers)), 2 ** (1 + len(answers))
        self.totals = sample.totals(codes, size)
        self._sample, self._codes = sample.merged(codes, size)
        # Known totals narrow an interval. Beside clusters, or if they are many, that gain is let go.
        strata, self._known = sample.strata, sample.stratum_sizes
        if strata is None or sample.clusters is not None or strata.max() >= MOST_STRATA:
            strata, self._known = np.zeros(1, int), None
        self._mass, self._squares = (
            np.bincount(strata * size + codes, each, (strata.max() + 1) * size).reshape(-1, size)
            for each in (sample.mass, sample.squares)
        )

    @property
    def counts(self) -> Counts:
        return self._each_model(self.totals)[0]

    def _each_model(self, cells: Array) -> list[Counts]:
        table = cells.reshape(self._shape + cells.shape[1:])
        models = [table] if len(self._shape) == 2 else [table.sum(axis=2), table.sum(axis=1)]
        return [Counts(tn=m[0, 0], fp=m[0, 1], fn=m[1, 0], tp=m[1, 1]) for m in models]

    def _apply(self, formula: Formula, cells: Array) -> Array:
        """The formula for each column of cells, once it is scaled to the sample's own total."""
        return np.asarray(formula(*self._each_model(cells * self.totals.sum() / cells.sum(axis=0))))

    def _imaginary_weights(self) -> Array:
        """For each stratum and cell: the weight of rows with the same answers, or the same label."""
        mass, squares = (each.reshape(len(each), 2, -1) for each in (self._mass, self._squares))
        alike = 2 if self._sample.by_label else 1
        with np.errstate(invalid="ignore"):
            kin = squares.sum(alike, keepdims=True) / mass.sum(alike, keepdims=True)
            weights = np.fmax(kin, squares / mass).reshape(self._mass.shape)
        usual = self._squares.sum(axis=1, keepdims=True) / self._mass.sum(axis=1, keepdims=True)
        return np.asarray(np.where(np.isnan(weights).all(axis=0), usual, weights))

    def _inflation(self, formula: Formula, level: float) -> float:
        if self._sample.clusters is None:
            return 1.0
        size, step = len(self.totals), 1e-5 * self._sample.mass.min()

        def slopes(cells: Array, step: float) -> Array:
            values = self._apply(formula, cells[:, None] + step * np.eye(size, size + 1))
            return np.asarray(np.nan_to_num(values[:-1] - values[-1]) / step)

        # A case can reach as far as any of its class would move the figure, were no cell empty.
        weight = self._sample.typical_weight
        if_filled = slopes(self.totals + weight * np.linspace(0.1, 0.2, size), weight)
        influence = slopes(self.totals, max(step, 1e-9 * self.totals.sum()))
        reach = np.fmax(abs(if_filled), abs(influence)).reshape(2, -1).max(axis=1).repeat(size // 2)
        return self._sample.inflation(influence[self._codes], reach[self._codes], level)

    def _plausible(self, formula: Formula, level: float, draws: int, seed: RandomSource) -> Array:
        """Values that the formula might truly have: a row for each cell's imaginary case."""
        random, inflation = inputs.random_source(seed), self._inflation(formula, level)
        scale = (
            inflation
            * np.where(self._mass > 0, self._squares, 1)
            / np.where(self._mass > 0, self._mass, 1)
        )
        drawn = random.standard_gamma((self._mass / scale)[..., None], (*scale.shape, draws))
        drawn = (drawn + 1e-100) * scale[..., None]
        extra, weights = inflation * random.standard_exponential(draws), self._imaginary_weights()
        shares: Array | float = 1.0
        if self._known is not None:
            known = self._known[:, None]
            shares = random.standard_gamma(known, (len(known), draws)) / known
            shares = (shares * self._mass.sum(axis=1, keepdims=True))[:, None]
        rows = []
        for cell, stratum in enumerate(np.nanargmax(weights, axis=0)):
            cells = drawn.copy()
            cells[stratum, cell] += extra * weights[stratum, cell]
            if self._known is not None:
                cells *= shares / cells.sum(axis=1, keepdims=True)
            rows.append(self._apply(formula, cells.sum(axis=0)))
        return np.array(rows)

    def value(self, formula: Formula) -> float:
        return float(formula(*self._each_model(self.totals)))

    def interval(
        self, formula: Formula, level: float = LEVEL, draws: int = DRAWS, seed: RandomSource = 0
    ) -> Interval:
        if math.isnan(value := self.value(formula)):
            return withheld("It is 0/0 on these cases.", level=level)
        return _ends(value, self._plausible(formula, level, draws, seed), level)

    def share(self, metric: str) -> Interval:
        """One of SHARES. For independent cases it needs no draws."""
        if not self._sample.is_plain:
            return self.interval(lambda counts: getattr(counts, metric))
        cells = vars(self.counts)
        hits, misses = (sum(cells[cell] for cell in side.split()) for side in SHARES[metric])
        return share_interval(hits, hits + misses)

    def difference(self, metric: str, formula: Callable[[Counts], Rate]) -> Comparison:
        """The first model's value minus the second's."""

        def gap(a: Counts, b: Counts) -> Rate:
            return formula(a) - formula(b)

        if math.isnan(value := self.value(gap)):
            return Comparison(metric, math.nan, math.nan, math.nan, math.nan)
        plausible = self._plausible(gap, LEVEL, DRAWS, 0)
        ends, against = (
            _ends(value, plausible, LEVEL),
            np.mean(plausible * value <= 0, axis=1).max(),
        )
        return Comparison(
            metric, value, ends.low, ends.high, min(1, float(2 * against + 1 / DRAWS))
        )


def _ends(value: float, plausible: Array, level: float) -> Interval:
    if np.isnan(plausible).any():
        return withheld("It is undefined for some counts that these cases allow.", value, level)
    lows, highs = np.quantile(plausible, [(1 - level) / 2, (1 + level) / 2], axis=1)
    return Interval(value, min(float(lows.min()), value), max(float(highs.max()), value), level)
