"""A learner's copy of a lesson and the installed one, made into one notebook.

The copy's digests tell the course's cells from the learner's work. All that work is carried over:
an answer to its exercise, an edit to the cell that it changed, and an added cell to the place after
the cell that it followed. A choice goes to the cell that asks for it. What has no place any more
goes to the end.
"""

import re
from collections import defaultdict
from itertools import takewhile
from typing import Any
from uuid import uuid4

from ..checking.records import MIME_TYPE
from ..lessons import EXERCISES
from .attempts import attempts, verdicts
from .choices import chosen
from .notebooks import (
    ASKS,
    FORMAT,
    GOES_ON,
    HANDED_OUT,
    KEPT,
    STEP,
    Cell,
    Notebook,
    digest,
    fenced,
    step_id,
)
from .route import State

START, END = -1, 10**6  # places, beside the positions of the lesson's own cells
ALIKE = 0.5  # the share of their words that two editions of one cell have in common
RETIRED = "This exercise is no longer in the lesson. Your answer is below."
REWRITTEN = (
    "The cell above is new, and the one below is your edit of the old one. If yours is code, it may "
    "change the results that follow. Delete it when you no longer need it."
)
NOT_ASKED = "The lesson no longer asks this. You chose:"
REMOVED = "You edited the cell below, and the lesson no longer has it."


def merge(copy: Notebook, fresh: Notebook) -> Notebook:
    cells = list(fresh.cells)
    by_text = {digest(cell["source"]): place for place, cell in enumerate(cells)}
    by_exercise = {cell["metadata"].get("exercise"): place for place, cell in enumerate(cells)}
    after: dict[int, list[Cell]] = defaultdict(list)
    place = START
    for position, original in enumerate(_with_stand_ins(copy, fresh, _originals(copy, fresh))):
        cell = copy.cells[position]
        if original is None:
            if cell["source"].strip() or cell.get("outputs"):
                after[place].append(cell)
            continue
        exercise = cell["metadata"].get("exercise")
        same = by_exercise.get(exercise) if exercise else by_text.get(original)
        home = same if same is not None or exercise else _most_alike(cell, fresh.cells)
        if not _is_work(cell, original):
            place = place if home is None else home
            if same is not None and cell.get("execution_count") and not cell.get("outputs"):
                cells[same] = _ran(cells[same], cell)
        elif same is not None and cells[same] is fresh.cells[same] and _fits(cell, cells[same]):
            place, cells[same] = same, cell | _identity(cells[same], cell)
        elif home is not None:
            after[place := home] += [_note(REWRITTEN), cell]
        elif exercise:
            after[place := END] += [_note(RETIRED, _question(copy.cells[:position])), cell]
        else:
            after[place := END] += [_note(REMOVED), cell]
    after[END] += _carry_choices(copy.cells, cells)
    return Notebook(
        _in_order(cells, after),
        copy.metadata | {key: fresh.metadata[key] for key in (FORMAT, HANDED_OUT)},
    )


def _carry_choices(old: list[Cell], new: list[Cell]) -> list[Cell]:
    """Put what was clicked into the new cells. Give a note for each choice that is no longer offered."""
    places = {step_id(cell) or cell["id"]: place for place, cell in enumerate(new)}
    notes = []
    for cell in reversed(old):  # so that the course's cell wins over a copy of it, pasted below
        if KEPT not in cell["metadata"] or cell["cell_type"] == "code":
            continue
        asked: list[dict[str, Any]] = []
        if (place := places.get(step_id(cell) or cell["id"])) is not None:
            metadata = new[place]["metadata"] | {KEPT: cell["metadata"][KEPT]}
            new[place] = new[place] | {"metadata": metadata}
            asked = metadata.get(ASKS, {}).get("questions", [])
        before, now = _offered(cell["metadata"].get(ASKS)), _offered({"questions": asked})
        lost = [
            f"{before[key, text]} {text}".strip()
            for key, text in chosen(cell).items()
            if isinstance(text, str) and (key, text) in before.keys() - now.keys()
        ]
        if lost:
            guess = cell["source"].partition("<div")[0] if "" in before.values() else ""
            notes.append(_note(NOT_ASKED, guess + fenced("\n".join(lost), "text")))
    return notes[::-1]


def _offered(asks: Any) -> dict[tuple[str, str], str]:
    """By the key of a question and one of its options, the question's words."""
    try:
        questions = asks["questions"]
        return {(q["key"], o["text"]): q.get("text", "") for q in questions for o in q["options"]}
    except (KeyError, TypeError):  # it asks nothing, or was edited by hand
        return {}


def _originals(copy: Notebook, fresh: Notebook) -> list[str | None]:
    """For each cell, the digest of the text that it was handed out with. An added cell has none."""
    digests = copy.handed_out
    known = {cell["id"]: digests[cell["id"]] for cell in copy.cells if cell["id"] in digests}
    # Some editors change the ids, so a cell that the ids do not account for is known by its text.
    unclaimed = {*digests.values(), *fresh.handed_out.values()} - set(known.values())
    answered = {cell["metadata"].get("exercise") for cell in copy.cells if cell["id"] in known}
    originals: list[str | None] = []
    for cell in copy.cells:
        text, exercise = digest(cell["source"]), cell["metadata"].get("exercise")
        if cell["id"] in known:
            originals.append(known.pop(cell["id"]))
        elif text in unclaimed:
            originals.append(text)
        elif exercise in fresh.handed_out and exercise not in answered:
            originals.append(fresh.handed_out[exercise])
        else:
            originals.append(None)
            continue
        unclaimed.discard(text)
        answered.add(exercise)
    return originals


def _with_stand_ins(
    copy: Notebook, fresh: Notebook, originals: list[str | None]
) -> list[str | None]:
    """Code that stands where a cell of the course's is missing counts as an edit of that cell.

    Otherwise the course's would come back under it, run after it, and undo it.
    """
    found, order = list(originals), [digest(cell["source"]) for cell in fresh.cells]
    lost = set(copy.handed_out.values()).difference(found)
    rewritten = min(lost.difference(order), default=None)
    end = len(order)  # of the lesson's cells that could stand at this position
    for position, cell in reversed(list(enumerate(copy.cells))):
        if (original := found[position]) in order:
            end = order.index(str(original))
        if original or cell["cell_type"] != "code" or not cell["source"].strip():
            continue
        for place in takewhile(lambda n: order[n] not in found, reversed(range(end))):
            course = fresh.cells[place]
            if order[place] in lost and _fits(cell, course):
                if course["metadata"].get("exercise", "") in cell["source"]:
                    found[position], end = order[place], place
                    break
            elif rewritten and _most_alike(cell, fresh.cells) == place:
                found[position], end = rewritten, place
                break
    return found


def _is_work(cell: Cell, original: str) -> bool:
    is_tried = any(each.state != State.untried for each in attempts(cell, [original]))
    return (is_tried and cell["cell_type"] == "code") or digest(cell["source"]) != original


def _fits(cell: Cell, new: Cell) -> bool:
    return bool(cell["cell_type"] == new["cell_type"])


def _ran(new: Cell, old: Cell) -> Cell:
    """It still shows that the lesson was begun. Outputs stay behind: the new text may not fit them."""
    return new | {"execution_count": old["execution_count"]} if _fits(old, new) else new


def _identity(new: Cell, old: Cell) -> Cell:
    return {"id": new["id"], "metadata": old["metadata"] | new["metadata"]}


def _most_alike(cell: Cell, cells: list[Cell]) -> int | None:
    words = set(re.findall(r"\w+", cell["source"]))

    def likeness(place: int) -> float:
        other = cells[place]
        if not _fits(cell, other) or "exercise" in other["metadata"]:
            return 0
        theirs = set(re.findall(r"\w+", other["source"]))
        return len(words & theirs) / max(len(words | theirs), 1)

    best = max(range(len(cells)), key=likeness)
    return best if likeness(best) >= ALIKE else None


def _question(above: list[Cell]) -> str:
    """The last question that was put."""
    for cell in reversed(above):
        if found := list(re.finditer(r"\*\*(Exercise|Diagnose|Repair)\.\*\*", cell["source"])):
            return str(cell["source"][found[-1].start() :])
        if "exercise" in cell["metadata"]:
            break
    return ""


def _note(text: str, question: str = "") -> Cell:
    source = f"> **Kept from your earlier copy.** {text}\n\n{question}".strip()
    return {"cell_type": "markdown", "id": "", "metadata": {}, "source": source}


def _in_order(cells: list[Cell], after: dict[int, list[Cell]]) -> list[Cell]:
    taken, merged = {cell["id"] for cell in cells}, []
    for place in [START, *range(len(cells)), END]:
        if place not in (START, END):
            merged.append(cells[place])
        for cell in after[place]:
            if cell["id"] in taken or not re.fullmatch(r"[\w-]{1,64}", cell["id"], re.ASCII):
                cell = cell | {"id": str(uuid4())}
            taken.add(cell["id"])
            merged.append(_kept(cell) if cell["cell_type"] == "code" else _without_control(cell))
    return merged


def _without_control(cell: Cell) -> Cell:
    """Or the lesson would ask the same thing twice."""
    metadata = {k: v for k, v in cell["metadata"].items() if k not in (STEP, ASKS, KEPT)}
    return cell | {"metadata": metadata}


def _kept(cell: Cell) -> Cell:
    """Kept code may use a name that the lesson no longer has, and must not stop Run All."""
    named = {cell["metadata"].get("exercise"), *(record.exercise for record, _ in verdicts(cell))}
    if named - {None, *EXERCISES}:
        return _set_aside(cell)
    tags = cell["metadata"].get("tags")
    others = [tag for tag in tags if tag != GOES_ON] if isinstance(tags, list) else []
    return cell | {"metadata": cell["metadata"] | {"tags": [*others, GOES_ON]}}


def _set_aside(cell: Cell) -> Cell:
    """An answer to an exercise that is no longer set, as text: it can be read, and does not run."""
    parts, metadata = [fenced(cell["source"], "python")], {}
    for record, words in verdicts(cell):
        parts += ["The check said:", fenced(words, "text")]
        metadata[MIME_TYPE] = record.to_json()
    source = "\n\n".join(parts)
    return {"cell_type": "markdown", "id": cell["id"], "metadata": metadata, "source": source}
