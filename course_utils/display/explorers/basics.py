"""The explorers of masks, splits and means."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...metrics import inputs
from ...metrics.counts import Counts
from ...metrics.splitting import train_test_split
from ...metrics.summaries import accuracy
from .. import charts, palette
from ..axes import axis_around, share_axis
from ..panels import Bars, Curve, Series
from ..stops import percentages, threshold_grid
from ..views import View
from ..widget import Explorer, Slider

MOST_BARS, SPLITS = 12, 20


def mask_explorer(values: ArrayLike) -> Explorer:
    """Move a cutoff, and see which of a few values the mask `values >= cutoff` keeps.

    >>> mask_explorer([0, 3, 1, 7]).slider.value = 3
    """
    numbers = inputs.numbers(values, "values")
    if len(numbers) > MOST_BARS or numbers.min() < 0:
        raise ValueError(f"mask_explorer draws up to {MOST_BARS} values, each 0 or more.")
    grid = threshold_grid(numbers)

    def view(cutoff: float) -> View:
        mask = numbers >= inputs.thresholds(cutoff, numbers)
        rows = [
            charts.bar(
                f"{n:g} >= {cutoff:g}", n, str(kept), palette.GREEN if kept else palette.GREY
            )
            for n, kept in zip(numbers, mask, strict=True)
        ]
        caption = f"With a cutoff of {cutoff:g}, the mask is True for {mask.sum()} of {len(mask)}."
        return View(
            caption,
            [Bars("Each value, and its place in the mask", rows, float(numbers.max()) or 1)],
        )

    return Explorer("a mask", view, Slider("Cutoff", grid, float(np.median(numbers))))


def split_explorer(model: Any, X: ArrayLike, y: ArrayLike) -> Explorer:
    """Move the test size, and see a model's accuracy on 20 stratified splits of that size.

    It trains a copy of the model 180 times. The smallest parts, 2% of the rows, must have room for
    every class.

    >>> from sklearn.dummy import DummyClassifier
    >>> split_explorer(DummyClassifier(), np.zeros((200, 1)), [0, 1] * 100).slider.value
    0.3
    """
    from sklearn.base import clone
    from threadpoolctl import threadpool_limits

    if not hasattr(model, "fit"):
        raise ValueError("model must be a scikit-learn classifier, such as cu.make_filter().")
    stops = percentages(2, 5, 10, 20, 30, 50, 70, 90, 98)
    scores: dict[float, list[float]] = {size: [] for size in stops.values()}
    rows = {}
    with threadpool_limits(1):  # on fits this small, threads only get in each other's way
        for size, results in scores.items():
            for seed in range(SPLITS):
                X_train, X_test, y_train, y_test = train_test_split(
                    X, y, test_size=size, stratify=y, random_state=seed
                )
                results.append(accuracy(y_test, clone(model).fit(X_train, y_train).predict(X_test)))
            rows[size] = {"to train": len(y_train), "to test": len(y_test)}
    x = axis_around("accuracy on the test set", list(scores.values()))

    def view(size: float) -> View:
        parts = [charts.bar(name, n, f"{n:,}", palette.GREY) for name, n in rows[size].items()]
        dots = charts.strips(f"Accuracy on {SPLITS} splits", x, {"": scores[size]})
        return View(
            f"Test size {size:.0%}: accuracy runs from {min(scores[size]):.3f} to "
            f"{max(scores[size]):.3f}, with a mean of {np.mean(scores[size]):.3f}.",
            [Bars("Where the cases go", parts, sum(rows[size].values())), dots],
        )

    return Explorer("the test size", view, Slider("Test size", stops, 0.3))


def means_explorer() -> Explorer:
    """Move precision and recall, and compare their plain mean with F1.

    >>> precision, recall = means_explorer().sliders
    """
    rates = [0.01, *(step / 20 for step in range(1, 21))]
    stops = {f"{rate:.2f}": rate for rate in rates}
    x, y = share_axis("recall"), share_axis("mean of the two")

    def f1(precision: float, recall: Any) -> Any:
        """The errors that come with each true positive fix F1."""
        return Counts(tp=1, fp=1 / precision - 1, fn=1 / recall - 1, tn=0).f1

    def view(precision: float, recall: float) -> View:
        plain, harmonic, recalls = (precision + recall) / 2, f1(precision, recall), np.array(rates)
        rows = [
            charts.bar("precision", precision, colour=palette.GREY),
            charts.bar("recall", recall, colour=palette.GREY),
            charts.bar("plain mean", plain, colour=palette.PURPLE),
            charts.bar("F1", harmonic),
        ]
        lines: list[Series] = [
            charts.guide(rates, (precision + recalls) / 2, "plain mean", palette.PURPLE),
            charts.line(rates, f1(precision, recalls), palette.GREEN, "F1"),
            charts.marker(recall, plain),
            charts.marker(recall, harmonic, palette.GREEN),
        ]
        title = f"With precision at {precision:.2f}"
        return View(
            f"Precision {precision:.2f} and recall {recall:.2f}: the plain mean is {plain:.3f} "
            f"and F1 is {harmonic:.3f}.",
            [
                Bars("Two means", rows),
                Curve(title, x, y, lines, "upper left" if precision < 0.6 else "lower right"),
            ],
        )

    return Explorer(
        "two means", view, Slider("Precision", stops, 0.9), Slider("Recall", stops, 0.3)
    )
