"""Setting the name on a hand-in beside the one that was typed in it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations

MOST_WORDS = 6


def _words(name: str) -> list[str]:
    """With no accents, and without the id that tells two learners of one name apart."""
    letters = unicodedata.normalize("NFKD", re.sub(r" \(\d+\)$", "", name).casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))) or [
        name
    ]


def _is_same(name: str, typed: str) -> bool:
    """In any order, and perhaps joined, as in Canvas's `silvaana`."""
    return "".join(_words(name)) in map("".join, permutations(_words(typed)[:MOST_WORDS]))


def is_called(name: str, typed: str) -> bool:
    """Either may also lack some of the other's words."""
    ours, theirs = set(_words(name)), set(_words(typed))
    return _is_same(name, typed) or ours <= theirs or theirs <= ours


def borrowed(typed: Mapping[str, str]) -> dict[str, str]:
    """Of hand-ins that share a job, each whose owner has less claim to its name, with what to say."""
    by_job, found = defaultdict(list), {}
    for name, learner in typed.items():
        by_job[learner].append(name)
    for learner, names in by_job.items():
        owners = [n for n in names if _is_same(n, learner)] or [
            n for n in names if is_called(n, learner)
        ]
        for name in (name for name in names if len(names) > 1 and name not in owners):
            others = ", ".join([other for other in names if other != name][:3])
            found[name] = (
                f"It answers the job of {learner!r}, as does the work of {others}. It may be a copy."
            )
    return found
