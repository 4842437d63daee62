"""The marks as they stand: the teacher's own are taken in, and the sheet and the pages are written."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path

from course_utils.metrics.inputs import printable
from course_utils.workspace import class_page
from course_utils.workspace.class_page import Tally
from course_utils.workspace.notebooks import parse

from . import feedback, written
from .assignments import NEEDS, STUBS
from .gradebook import Assignment
from .ledger import Entry, Ledger
from .names import borrowed, is_called
from .results import Result
from .sheet import Key, Row, Sheet, number

MISTAKES_SHOWN = 8
REPLACED = "It replaced work that had {} automatic marks. Any that you gave are kept."
CONTENTS = """
Marked: {marked}. Set aside: {aside}. Your files are in {out}
  marks.csv      a row for each hand-in. Type your own marks and comments in it, and run this again
  feedback/      a page for each learner
  mistakes.html  for the screen, with no names"""
Assignments = Mapping[str, Assignment]


def check_hand_marks(sheet: Sheet, ledger: Ledger, assignments: Assignments) -> None:
    for key, entry in ledger.items():
        assignment = assignments.get(entry.homework)
        for question in assignment.questions if assignment else []:
            mark = number(text := sheet.typed(key).get(question.name, ""))
            if text.strip() and (mark is None or not 0 <= mark <= question.marks):
                raise ValueError(
                    f"In {sheet.path}, {entry.name} has {text!r} for {question.name}. Give a "
                    f"number from 0 to {question.marks:g}. Words can go under `comment`."
                )


def take_hand_marks(sheet: Sheet, ledger: Ledger, assignments: Assignments) -> None:
    """A mark that was typed goes to nbgrader's book. An empty cell, or the automatic mark, takes it back."""
    check_hand_marks(sheet, ledger, assignments)
    for key, entry in ledger.items():
        if not (assignment := assignments.get(entry.homework)) or not (typed := sheet.typed(key)):
            continue
        with assignment.book() as book:
            grades = assignment.grades(book, entry.student)
            for question in assignment.questions:
                if question.name in typed and (grade := grades.get(question.name)):
                    mark = number(typed.pop(question.name))
                    is_automatic = entry.automatic and mark == grade.auto_score
                    grade.manual_score = None if is_automatic else mark
                    grade.needs_manual_grade = question.by_hand and mark is None
            book.db.commit()


def marks_of(entry: Entry, assignment: Assignment, typed: Row, is_marked: bool) -> Row:
    """Work that is set aside has only the marks that the teacher gave."""
    with assignment.book() as book:
        found = assignment.grades(book, entry.student).items()
        marks = {
            n: g.auto_score if g.manual_score is None and is_marked else g.manual_score
            for n, g in found
        }
    row = {name: f"{mark:g}" for name, mark in marks.items() if mark is not None}
    questions = assignment.questions
    for column, among in [
        ("automatic", [q for q in questions if not q.by_hand]),
        ("total", questions),
    ]:
        given = [number((row | typed).get(question.name, "")) for question in among]
        row[column] = "" if None in given else f"{sum(filter(None, given)):g}"
    return row


def _notes(key: Key, entry: Entry, results: Mapping[Key, Result], row: Row) -> list[str]:
    result = results[key]
    notes = [
        f"To mark by hand: {name}{', which seems to be missing' if text == STUBS['text_stub'] else ''}."
        for name, text in result.written.items()
        if name not in row
    ]
    if (learner := result.note.get("learner")) and not is_called(entry.name, learner):
        notes.append(f"The name in it is {learner!r}, and it is marked on that job.")
    same_job = [
        k[0] for k, r in results.items() if k[1] == key[1] and r.note.get("learner") == learner
    ]
    if learner and (twins := [name for name in same_job if name != key[0]]):
        notes.append(f"It has the same job as {twins[0]}, who may be the same learner.")
    if entry.unused:
        notes.append(f"Another file was not used. {entry.unused}")
    if result.errors and any(each.status != "right" for each in result.verdicts.values()):
        notes.append(f"Its code gave an error: {result.errors[0]}")
    return notes


def _results(assignment: Assignment, ledger: Ledger, present: Collection[Key]) -> dict[Key, Result]:
    """Of all that ran. One that may be a copy stays in doubt when it is taken away, and clears the other."""
    results = {
        key: Result(assignment, parse(assignment.marked_path(entry.student).read_bytes()).cells)
        for key, entry in ledger.items()
        if entry.homework == assignment.name and not entry.fault
    }
    compared = [
        key for key in results if results[key].note and (key in present or not ledger[key].doubt)
    ]
    doubts = borrowed({key[0]: results[key].note["learner"] for key in compared})
    for key in compared:
        ledger[key].doubt = doubts.get(key[0], "")
    return results


def _page(entry: Entry, result: Result, row: Row) -> str:
    with result.assignment.book() as book:
        comments = [row.get("comment", ""), *result.assignment.comments(book, entry.student)]
    return feedback.page(entry.name, result, row, [each for each in comments if each])


def _summary(mistakes: Mapping[str, list[Tally]], faults: Mapping[Key, str]) -> Iterator[str]:
    tallies = [tally for each in mistakes.values() for tally in each]
    if named := [(s, tally) for tally in tallies for s in tally.shares if s.tone == "wrong"]:
        yield from ["", "The commonest mistakes:"]
    for share, tally in sorted(named, key=lambda each: -each[0].count)[:MISTAKES_SHOWN]:
        yield f"{share.count:>4}  {tally.heading}: {share.name}"
    if faults:
        yield from ["", "Set aside, with no mark:"]
    yield from (f"  {name}: {fault}" for (name, _), fault in faults.items())


def write(
    out: Path, sheet: Sheet, ledger: Ledger, assignments: Assignments, present: Collection[Key]
) -> None:
    """`present` names the hand-ins of this run."""
    ran = {
        k: r for each in assignments.values() for k, r in _results(each, ledger, present).items()
    }
    causes = {
        k: e.fault or (ran[k].fault if k in ran else "Its homework is gone.") or e.doubt
        for k, e in ledger.items()
    }
    faults = {key: cause for key, cause in causes.items() if cause}
    results = {key: result for key, result in ran.items() if key not in faults}
    rows, pages = dict[Key, Row](), {}
    for key in sorted(ledger, key=lambda key: (not key[1], key[1], key[0].casefold())):
        entry, typed = ledger[key], sheet.typed(key)
        assignment = assignments.get(entry.homework)
        rows[key] = row = marks_of(entry, assignment, typed, key in results) if assignment else {}
        entry.automatic = "" if key in faults else row["automatic"]
        earlier = [REPLACED.format(entry.replaced)] if entry.replaced else []
        if key in faults:
            row["note"] = " ".join([f"Set aside. {faults[key]}", *earlier])
        else:
            typed = {column: text for column, text in typed.items() if text.strip()}
            total = ["The total is the one that you typed."] if "total" in typed else []
            row["note"] = " ".join(_notes(key, entry, results, row) + earlier + total)
            pages[f"{entry.homework}/{entry.student}.html"] = partial(
                _page, entry, results[key], row | typed
            )
    ledger.save()
    used = [each for name, each in assignments.items() if any(work == name for _, work in rows)]
    used.sort(key=lambda each: [*NEEDS, each.name].index(each.name))
    questions = sorted((q for each in used for q in each.questions), key=lambda q: q.by_hand)
    sheet.write(rows, list(dict.fromkeys(question.name for question in questions)))
    spared = written.renew(out / "feedback", "feedback", pages, whole=True)
    mistakes = {
        f"The homework {each.name}": feedback.mistakes(
            {n: r for (n, w), r in results.items() if w == each.name}
        )
        for each in used
    }
    class_page.save(
        out / "mistakes.html",
        "What we got wrong",
        "The most missed question comes first, and any that nobody missed is left out.",
        mistakes,
    )
    for line in [
        *_summary(mistakes, faults),
        *(["", written.ADVICE.format(", ".join(spared))] if spared else []),
    ]:
        print(printable(line))
    print(CONTENTS.format(marked=len(results), aside=len(faults), out=out))
