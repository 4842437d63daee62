"""The course's colours, from Okabe and Ito's set for colour-blind readers.

Right answers are blue and errors warm. Wherever a colour appears, a label says the same thing.
"""

from collections.abc import Iterator
from itertools import count

CELLS = {"tp": "#0072B2", "fp": "#D55E00", "fn": "#E69F00", "tn": "#56B4E9"}
GREEN, PURPLE, GREY = "#009E73", "#CC79A7", "#888888"
SERIES = [GREEN, PURPLE, "#8C6D31", GREY]  # for models and metrics: never a cell's colour
CLASSES = {"real": GREY, "spam": PURPLE}  # for cases that no filter has judged
DASHES = [(), (9, 3), (2.5, 2.5), (9, 3, 2.5, 3)]  # so that colour is not all that parts the lines
TINT = "33"  # appended to a colour: transparent enough to read text on, in either theme


def line_styles() -> Iterator[tuple[str, tuple[float, ...]]]:
    """A colour and dashes for each line. The first 16 pairs all differ."""
    for number in count():
        lap, place = divmod(number, len(SERIES))
        yield SERIES[place], DASHES[(place + lap) % len(DASHES)]


def shade(share: float) -> str:
    """Green that deepens with a share from 0 to 1, and always lets text of either theme be read."""
    return f"{GREEN}{round(16 + 124 * share):02x}"
