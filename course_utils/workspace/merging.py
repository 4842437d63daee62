"""A learner's copy of a lesson and the installed one, made into one notebook.

The copy's record tells the course's cells from the learner's work. All that work is carried over:
an answer to its exercise, an edit to the cell that it changed, and an added cell to the place after
the cell that it followed. What has no place any more goes to the end.
"""

import re
from collections import defaultdict
from uuid import uuid4

from .attempts import State, attempt
from .notebooks import RECORD, Cell, Notebook, digest

START, END = -1, 10**6  # places, beside the positions of the lesson's own cells
ALIKE = 0.5  # the share of their words that two editions of one cell have in common
RETIRED = (
    "This exercise is no longer in the lesson. Your answer is below, and its check still works."
)
REWRITTEN = (
    "The cell above is new, and the one below is your edit of the old one. If yours is code, it may "
    "change the results that follow. Delete it when you no longer need it."
)
REMOVED = "You edited the cell below, and the lesson no longer has it."


def merge(name: str, copy: Notebook, fresh: Notebook) -> Notebook:
    record, cells = copy.handed_out(name), list(fresh.cells)
    by_text = {digest(cell["source"]): place for place, cell in enumerate(cells)}
    by_exercise = {cell["metadata"].get("exercise"): place for place, cell in enumerate(cells)}
    after: dict[int, list[Cell]] = defaultdict(list)
    place = START
    for position, original in enumerate(_originals(copy, record, fresh)):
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
    return Notebook(_in_order(cells, after), copy.metadata | {RECORD: fresh.metadata[RECORD]})


def _originals(copy: Notebook, record: dict[str, str], fresh: Notebook) -> list[str | None]:
    """For each cell, the digest of the text that it was handed out with. An added cell has none."""
    known = {cell["id"]: record[cell["id"]] for cell in copy.cells if cell["id"] in record}
    # Some editors change the ids, so a cell that the ids do not account for is known by its text.
    unclaimed = set(record.values()) - set(known.values())
    if RECORD not in copy.metadata:
        unclaimed |= set(fresh.metadata[RECORD].values()) - set(known.values())
    answered = {cell["metadata"].get("exercise") for cell in copy.cells if cell["id"] in known}
    originals: list[str | None] = []
    for cell in copy.cells:
        text, exercise = digest(cell["source"]), cell["metadata"].get("exercise")
        if cell["id"] in known:
            originals.append(known.pop(cell["id"]))
        elif text in unclaimed:
            originals.append(text)
        elif exercise in fresh.metadata[RECORD] and exercise not in answered:
            originals.append(fresh.metadata[RECORD][exercise])
        else:
            originals.append(None)
            continue
        unclaimed.discard(text)
        answered.add(exercise)
    return originals


def _is_work(cell: Cell, original: str) -> bool:
    found = attempt(cell, [original])
    return digest(cell["source"]) != original or bool(found and found.state != State.untried)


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
            merged.append(_may_fail(cell) if cell["cell_type"] == "code" else cell)
    return merged


def _may_fail(cell: Cell) -> Cell:
    """Kept code may use a name that the lesson no longer has. With this tag, Run All goes on."""
    tags = cell["metadata"].get("tags")
    others = [tag for tag in tags if tag != "raises-exception"] if isinstance(tags, list) else []
    return cell | {"metadata": cell["metadata"] | {"tags": [*others, "raises-exception"]}}
