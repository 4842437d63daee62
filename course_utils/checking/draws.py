"""Random inputs for the exercises, in numbers that are easy to read.

A score equals a threshold only at a multiple of 0.25, which every kind of float holds exactly.
So sound answers cannot differ through rounding.
"""

from random import Random

QUARTERS = [0.0, 0.25, 0.5, 0.75, 1.0]
_NEAR_QUARTERS = [0.249, 0.251, 0.499, 0.501, 0.749, 0.751]


def bits(rng: Random, size: int) -> list[int]:
    """0s and 1s in any mix, perhaps all alike."""
    share = rng.choice([0.25, 0.5, 0.75])
    return [int(rng.random() < share) for _ in range(size)]


def labels(rng: Random, size: int) -> list[int]:
    """0s and 1s, with some of each."""
    return rng.sample([0, 1, *bits(rng, size - 2)], size)


def mask(rng: Random, size: int) -> list[bool]:
    return [label == 1 for label in labels(rng, size)]


def scores(rng: Random, size: int) -> list[float]:
    """From 0 to 1: quarters, values just beside them, and even hundredths."""
    hundredths = [n / 100 for n in range(2, 100, 2)]
    pools = rng.choices([QUARTERS, _NEAR_QUARTERS, hundredths], weights=[4, 1, 5], k=size)
    return [rng.choice(pool) for pool in pools]


def threshold(rng: Random) -> float:
    """A quarter, which some scores may equal, or an odd hundredth."""
    return rng.choice(QUARTERS) if rng.random() < 0.6 else rng.randrange(1, 100, 2) / 100


def counts(rng: Random, size: int, how_many: int = 4) -> tuple[int, ...]:
    """Whole numbers, of which some are 0."""
    return tuple(0 if rng.random() < 0.2 else rng.randint(1, size**2) for _ in range(how_many))


def table(rng: Random, rows: int, columns: int, values: list[float]) -> list[list[float]]:
    return [rng.choices(values, k=columns) for _ in range(rows)]
