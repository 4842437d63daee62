"""What the explorers with a threshold slider share."""

from numpy.typing import ArrayLike

from ...metrics import inputs
from ...metrics.curves import Ranking
from ...metrics.inputs import Label
from ..scores import Scale, one_threshold
from ..stops import threshold_grid, threshold_stops
from ..tables import unstacked
from ..widget import Slider


class Sweep:
    """Checked scores, and their counts at each stop of a threshold slider."""

    def __init__(
        self, y_true: ArrayLike, y_score: ArrayLike, positive: Label | None, start: float | None
    ) -> None:
        self.is_positive, self.scores = inputs.scored(y_true, y_score, positive)
        inputs.both_classes(self.is_positive)
        self.ranking = Ranking(self.is_positive, self.scores)
        grid = threshold_grid(self.scores)
        even = list(grid.values())
        middle = 0.5 if even[0] == 0 and 1 in even[-2:] else even[len(even) // 2]
        self.start = middle if start is None else one_threshold(start)
        self.scale = Scale.of(self.scores, self.start)
        stops = threshold_stops(grid, self.ranking, self.start)
        self.shown = {value: text for text, value in stops.items()}
        self.stops = list(self.shown)
        self.counts = self.ranking.counts_at(self.stops)
        self.at = dict(zip(self.stops, unstacked(self.counts), strict=True))

    def slider(self) -> Slider:
        return Slider("Threshold", {text: value for value, text in self.shown.items()}, self.start)
