"""The explorers of Part IV: raters who disagree, and a language model as the judge."""

import numpy as np

from ...data.reviews import RATERS, sentences
from ...metrics.intervals.shares import wilson_interval
from .. import charts, palette
from ..axes import axis
from ..panels import Area, Axis, Curve, Fork, Series, Tree
from ..views import Quoted, Reader, View
from ..widget import Explorer, Slider

LABELS = 200
SEED = 0
VERDICTS = (200, 300, 400, 600, 800, 1000, 1500, 2000, 2500, 3000)


def votes_explorer() -> Explorer:
    """Move through Part IV's sentences, by how many of 20 raters called each one a complaint.

    >>> votes_explorer().slider.value = 10
    """
    found = sentences()
    heights = np.bincount(found.votes)
    x = Axis("raters who call it a complaint", -1, RATERS + 1, [(n, str(n)) for n in (0, 10, 20)])
    y = axis("sentences", 0, 1.05 * heights.max())
    is_short = np.array([40 <= len(text) <= 70 for text in found.texts])

    def view(votes: int) -> View:
        bars: list[Series] = [
            Area(
                [n - 0.4, n - 0.4, n + 0.4, n + 0.4],
                [0, height, height, 0],
                palette.PURPLE if n >= votes else palette.GREY,
            )
            for n, height in enumerate(heights.tolist())
        ]
        here = charts.marker(votes, heights[votes], palette.GREEN)
        texts = np.random.RandomState(SEED).permutation(
            found.texts[is_short & (found.votes == votes)]
        )
        return View(
            f"{heights[votes]:,} sentences have {votes} of {RATERS} votes. If {votes} or more make a "
            f"complaint, then {np.mean(found.votes >= votes):.0%} are complaints.",
            [Curve("Pink bars count as complaints", x, y, [*bars, here])],
            [Quoted(f"{votes} of {RATERS}", text, palette.GREEN) for text in texts[:2]],
        )

    slider = Slider("Votes", {str(n): n for n in range(1, RATERS + 1)}, RATERS)
    return Explorer("votes", view, slider, reader=Reader("Two sentences with that many votes"))


def judge_explorer() -> Explorer:
    """Add a judge's verdicts on Part IV's sentences, while people label just 200 of them.

    >>> judge_explorer().slider.value = 3000
    """
    found = sentences()
    order = np.argsort(np.random.RandomState(SEED).permutation(len(found.texts)))  # as in lesson 17
    flagged, truth = found.scores[order] >= 0.5, found.is_complaint.mean()
    labels = found.is_complaint[order][:LABELS]
    groups = [labels[flagged[:LABELS]], labels[~flagged[:LABELS]]]

    def corrected(size: int) -> list[float]:
        """The tree's three shares are each redrawn, so the interval allows for the luck of all."""
        random = np.random.RandomState(0)
        flags, hit, missed = (
            random.beta(each.sum() + 0.5, (~each).sum() + 0.5, 20_000)
            for each in (flagged[:size], *groups)
        )
        return charts.floats(np.percentile(flags * hit + (1 - flags) * missed, [2.5, 97.5]))

    own = [wilson_interval(int(flagged[:size].sum()), size) for size in VERDICTS]
    ends = {
        ("the judge alone", palette.PURPLE): np.array([[each.low, each.high] for each in own]),
        ("corrected", palette.GREEN): np.array([corrected(size) for size in VERDICTS]),
    }
    x = axis("verdicts", 0, 3100)
    y = Axis("share of complaints", 0, 0.6, [(n / 100, f"{n}%") for n in (0, 20, 40, 60)])

    def view(size: int) -> View:
        step = VERDICTS.index(size)
        series: list[Series] = [charts.guide([0, 3100], [truth, truth], "the truth")]
        for aside, ((name, colour), both) in zip((-30, 30), ends.items(), strict=True):
            along = np.add(VERDICTS, aside)  # so that the two thick lines never join
            series += [charts.line(along, e, colour, width=1, reach=step + 1) for e in both.T]
            series.append(charts.line(along[[step, step]], both[step], colour, name, width=5))
        alone, mended = (f"{both[step, 0]:.0%} to {both[step, 1]:.0%}" for both in ends.values())
        flags = int(flagged[:size].sum())
        forks = [
            Fork(f"{size:,}", "verdicts", palette.GREY),
            Fork(f"{flags:,}", "flagged", palette.PURPLE, f"{flags / size:.0%}"),
            Fork(f"{size - flags:,}", "not flagged", palette.GREY, f"{1 - flags / size:.0%}"),
        ]
        for amount, labels, cells in zip(
            (flags, size - flags), groups, (["tp", "fp"], ["fn", "tn"]), strict=True
        ):
            yes, share = round(amount * labels.mean()), labels.mean()
            forks.append(Fork(f"{yes:,}", "complaint", palette.CELLS[cells[0]], f"{share:.0%}"))
            forks.append(
                Fork(f"{amount - yes:,}", "not", palette.CELLS[cells[1]], f"{1 - share:.0%}")
            )
        estimate = (flags * groups[0].mean() + (size - flags) * groups[1].mean()) / size
        return View(
            f"With {size:,} verdicts, the judge alone says {alone}. Corrected by {LABELS} labels, it "
            f"says {mended}. The truth is {truth:.0%}.",
            [
                Curve("95% intervals", x, y, series),
                Tree(f"The tree estimates {estimate:.0%}", forks),
            ],
        )

    stops = {f"{size:,}": size for size in VERDICTS}
    return Explorer("the judge", view, Slider("Verdicts", stops, VERDICTS[0]))
