"""What a column holds, judging by its name."""

import re

from ..metrics.inputs import listing
from ..metrics.labels import fold

TRUTH, PREDICTION, SCORE = "truth= (--truth)", "prediction= (--prediction)", "score= (--score)"
POSITIVE, SCORE_OF = "positive= (--positive)", "score_of= (--score-of)"
COUNTS, WEIGHTS, CLUSTERS = "counts= (--counts)", "weights= (--weights)", "clusters= (--clusters)"
ONLY, IGNORE = "only= (--only)", "ignore= (--ignore)"
_TRUE = "true|truth|actual|observed|real(?=.)|gold|expected|reference|target|groundtruth"
_KIND = "(label|class|category|outcome|value)(es|s)?"
_PREDICTED = "predictions?|predicted|predict|preds?"
_CHANCE, _LOGIT = "probabilit(?:y|ies)|probas?|probs?", "logits?|log_?probs?"
_SCORE = f"{_LOGIT}|{_CHANCE}|scores?|confidence"
_USUAL = re.compile(
    rf"(?P<truth>y?({_TRUE})s?({_KIND}|y)?|{_KIND}({_TRUE})?|y(test|val|valid)?|test(y|labels?)|obs|gt)"
    rf"|(?P<prediction>(y|model|test|{_KIND})?({_PREDICTED})({_KIND}|y)?|yhat|scoredlabels?)"
    rf"|(?P<score>(y|model)?({_PREDICTED}|scored|decision|positive)?(?!logprob)({_SCORE})(positive|pos)?"
    r"(percent|pct)?|p|phat|decision(function|value))"
)
_DRAWN = re.compile(
    rf"(sampling|sample|inclusion|selection|review|audit)({_CHANCE}|p|chance)|sampl(e|ing)(rate|frac(tion)?)"
    rf"|({_CHANCE}|p)(of)?(sampled|selection|selected|inclusion|included|reviewed)"
)
# The columns of one model share a stem: prob_spam, p1, spam_score, Tree (spam).
_ONE_CLASS = [
    rf"(?P<stem>\W*(?:y[\W_]*)?(?:(?:{_PREDICTED})[\W_]*)?(?:{_SCORE}|{_PREDICTED}|p))"
    r"(?:[_ .:(\[]+|(?=\d))(?:(?:class|of)[_ ]*|\w+ ?= ?)?(?P<label>.+?)[)\]]?",
    rf"(?:class[_ ]*)?(?P<label>.+?)(?P<stem>[_ .](?:{_SCORE}))",
    r"(?P<stem>.+?) ?\((?P<label>.+)\)",
]
hints_at_score = re.compile(_SCORE, re.IGNORECASE).search
hints_at_risk = re.compile("risk|likelihood|propensity|margin", re.IGNORECASE).search
is_logit = re.compile(_LOGIT, re.IGNORECASE).search
is_probability = re.compile(f"{_CHANCE}|confidence|%|percent|pct", re.IGNORECASE).search
# `label` or `class` usually means the truth, but some tools give that name to the prediction.
could_be_either = re.compile(rf"\W*{_KIND}\W*", re.IGNORECASE).fullmatch


def squash(text: str) -> str:
    """Only the letters and digits, so that `y_true`, `Y True` and `yTrue` are one name."""
    return re.sub(r"[\W_]", "", fold(text))


def words(name: str) -> list[str]:
    """Those of `patient_id`, `Patient ID` or `patientId`."""
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def is_id(name: str) -> bool:
    parts = words(name)
    ends = {*parts[:1], *parts[-1:]}
    return bool({"id", "ids", "uuid", "guid"} & ends) and "count" not in ends


def is_chance(name: str) -> bool:
    """Whether it names the chance that a row had of being drawn."""
    return bool(_DRAWN.fullmatch(squash(name)))


def is_answer(name: str) -> bool:
    """Whether it may name the model's decisions, if its contents bear that out."""
    return bool(
        re.fullmatch("(model)?(output|response|answer|decision|verdict|flag(ged)?)", squash(name))
    )


def is_total(text: str) -> bool:
    return bool(re.fullmatch(r"((grand )?totals?|sum|mean|average|overall|all):?", fold(text)))


def role(name: str) -> str | None:
    """Whether this is a usual name for the "truth", a "prediction" or a "score"."""
    return match.lastgroup if (match := _USUAL.fullmatch(squash(name))) else None


def stem_and_class(name: str) -> tuple[str, str] | None:
    """The two parts of a name such as `prob_spam`."""
    spaced = fold(re.sub(r"^([Pp]rob[a-z]*|[Ss]core)(?=[A-Z])", r"\1_", name))
    matches = (re.fullmatch(pattern, spaced) for pattern in _ONE_CLASS)
    return next(((match["stem"], match["label"]) for match in matches if match), None)


def choose_with(role: str, names: list[str]) -> str:
    if role in ("only", "ignore"):
        return f"{listing(names, 20)}. Name one of those for {role}= (--{role})."
    by_number = ", by its number from 1" if len(set(names)) < len(names) else ""
    flag = "by" if role == "groups" else role
    return f"{listing(names, 20)}. Choose one with {role}= (--{flag}){by_number}."


def ambiguous(role: str, names: list[str]) -> ValueError:
    return ValueError(f"More than one column could hold the {role}: {choose_with(role, names)}")


def locate(wanted: str, names: list[str], role: str) -> int:
    """The column that the caller asked for, by name or else by number."""
    for form in (str, fold, squash):
        found = [i for i, name in enumerate(names) if form(name) == form(wanted) != ""]
        if len(found) > 1:
            raise ambiguous(role, [names[i] for i in found])
        if found:
            return found[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise ValueError(f"There is no column {wanted!r}. The columns are {choose_with(role, names)}")
