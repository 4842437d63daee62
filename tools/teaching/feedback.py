"""A page for each learner, and one of the class's commonest mistakes. Neither shows a hidden test."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

from course_utils.checking.feedback import marked_up
from course_utils.workspace import class_page
from course_utils.workspace.class_page import Share, Tally

from .results import Result

TITLES = {
    "threshold": "Choosing the threshold",
    "counts": "The four outcomes",
    "rates": "Precision, recall and your rate",
    "baseline": "Accuracy and its baseline",
    "ranking": "How well it ranks",
    "promise": "The promise",
    "cost": "The cost of the errors",
    "in_use": "Precision in use",
    "diagnosis": "Finding the colleague's flaw",
    "repair": "Repairing it",
    "recommendation": "The recommendation",
}
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).parent, Path(class_page.__file__).parent]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def page(name: str, result: Result, row: Mapping[str, str], comments: Sequence[str]) -> str:
    return TEMPLATES.get_template("feedback.html").render(
        name=name, result=result, row=row, comments=comments, titles=TITLES, marked_up=marked_up
    )


def mistakes(results: Mapping[str, Result]) -> list[Tally]:
    """For one homework, by question, with the most missed first."""
    verdicts, found = [each.verdicts for each in results.values()], []
    names = [*results, *(each.note.get("learner", "") for each in results.values())]
    for question in verdicts[0] if verdicts else []:
        given, wordings = [each[question] for each in verdicts], defaultdict(list)
        for verdict in (each for each in given if each.mistake):
            wordings[verdict.mistake or ""].append(_general(verdict.words))
        right = sum(each.status == "right" for each in given)
        named = [
            class_page.mistake(name, len(said), said, names) for name, said in wordings.items()
        ]
        shares = [Share("Right", right, "right"), *sorted(named, key=lambda share: -share.count)]
        if rest := len(given) - sum(share.count for share in shares):
            shares.append(Share("No answer, or no cause found", rest, "plain"))
        if right < len(given):
            found.append(Tally(TITLES.get(question, question), "", len(given), shares))
    return sorted(found, key=lambda tally: tally.shares[0].count)


def _general(words: str) -> str:
    """Without one learner's numbers, which are on the later lines and in "0.8 is too high"."""
    first = words.partition("\n")[0]
    return first.split(" is too high. ")[-1].split(" is too low. ")[-1]
