"""What each error costs, and the mix of cases that the model will meet."""

from dataclasses import dataclass

from ..metrics import inputs
from ..metrics.counts import Count, Counts
from ..metrics.inputs import Mask


@dataclass(frozen=True)
class Stakes:
    prices: tuple[float, float] | None = None  # of a false positive, and of a false negative
    prevalence: float | None = None

    @classmethod
    def of(cls, fp_cost: float | None, fn_cost: float | None, prevalence: float | None) -> "Stakes":
        prevalence = None if prevalence is None else inputs.share(prevalence, "prevalence")
        if prevalence in (0, 1):
            raise ValueError("prevalence must lie between 0 and 1. For 1%, give 0.01.")
        if fp_cost is None and fn_cost is None:
            return cls(None, prevalence)
        if fp_cost is None or fn_cost is None:
            raise ValueError(
                "One cost needs the other beside it. Give both fp_cost, for a false alarm, and "
                "fn_cost, for a miss (--fp-cost and --fn-cost on the command line)."
            )
        prices = inputs.cost(fp_cost, "fp_cost"), inputs.cost(fn_cost, "fn_cost")
        if not 0 < max(prices) < 1e100:
            raise ValueError(
                "The larger cost must lie between 0 and 1e100. Only their ratio matters."
            )
        return cls(prices, prevalence)

    def require_both_classes(self, is_positive: Mask) -> None:
        if self.prevalence is not None and is_positive.mean() in (0, 1):
            raise ValueError(
                "The true labels are all of one class, so they cannot be carried to another mix. "
                "Add cases of the other class, or leave the prevalence out."
            )

    def in_use(self, counts: Counts) -> Counts:
        return counts if self.prevalence is None else counts.at_prevalence(self.prevalence)

    def cost(self, counts: Counts) -> Count:
        """The total for as many cases, at the prevalence in use if one was given."""
        assert self.prices
        return self.in_use(counts).cost(fp_cost=self.prices[0], fn_cost=self.prices[1])

    def weights(self, counts: Counts) -> tuple[float, float]:
        """What one of these false alarms, and one of these misses, adds to that total."""
        assert self.prices
        if self.prevalence is None:
            return self.prices
        commoner = (
            (1 - self.prevalence) / (1 - counts.prevalence),
            self.prevalence / counts.prevalence,
        )
        return self.prices[0] * commoner[0], self.prices[1] * commoner[1]

    @property
    def at_the_mix(self) -> str:
        return "" if self.prevalence is None else f" when {100 * self.prevalence:.4g}% are positive"

    @property
    def in_words(self) -> str:
        assert self.prices
        return f"A false alarm costs {self.prices[0]:,.10g}, and a miss {self.prices[1]:,.10g}."


def money(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def lazy_rules(counts: Counts) -> dict[str, Counts]:
    """The two ways to have no model."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    return {
        "never flagging": Counts(tp=0, fp=0, fn=positives, tn=negatives),
        "always flagging": Counts(tp=positives, fp=negatives, fn=0, tn=0),
    }
