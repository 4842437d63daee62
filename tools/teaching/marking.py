"""From a class's hand-ins to a sheet of marks, feedback, and the commonest mistakes."""

import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache
from pathlib import Path

from course_utils import homework
from course_utils.metrics.inputs import printable

from . import outcome, running_work
from .assignments import refuse_another_release
from .gradebook import Assignment, assignments_in
from .ledger import Entry, Ledger, digest_of
from .sheet import Sheet
from .submissions import Finder, Submission

MOST_AT_ONCE = 8


@cache
def _tests(assignment: Assignment) -> str:
    files = [
        assignment.path,
        *assignment.data,
        *sorted(Path(homework.__file__).parent.glob("*.py")),
    ]
    return digest_of(*(path.read_bytes() for path in files))


def _run_all(submissions: Sequence[Submission], ledger: Ledger, seconds: int) -> list[Entry]:
    """Each result is saved as it comes, so a run that is stopped loses only those under way."""
    entries, waiting = [*map(ledger.entry, submissions)], []
    for each, entry in zip(submissions, entries, strict=True):
        assignment = each.assignment
        work = digest_of([(cell["cell_type"], cell["source"]) for cell in each.cells])
        entry.unused = entry.why_not(each, work)
        if entry.unused:
            print(
                printable(
                    f"{entry.name} keeps the marks for {entry.homework}, and this file is not used. {entry.unused}"
                )
            )
        elif each.fault or not assignment:
            entry.fault = each.fault
        elif (
            entry.fault
            or (entry.work, entry.tests) != (work, _tests(assignment))
            or not assignment.marked_path(entry.student).exists()
        ):
            if entry.work != work:
                ledger.pop((entry.name, ""), None)  # what they handed in before could not be read
                entry.replaced |= {entry.work: entry.automatic} if entry.automatic else {}
            entry.work, entry.tests, entry.learner = work, _tests(assignment), each.learner
            entry.fault, entry.automatic = "It has not been marked yet. Run the command again.", ""
            waiting.append((entry, assignment, each.cells))
    ledger.save()
    print(f"Hand-ins: {len(submissions)}. To run: {len(waiting)}.", flush=True)
    pool = ThreadPoolExecutor(min(MOST_AT_ONCE, (os.cpu_count() or 1) + 1))
    try:
        runs = {pool.submit(running_work.run, *each[1:], seconds): each for each in waiting}
        for done, run in enumerate(as_completed(runs), 1):
            entry, assignment, _ = runs.pop(run)
            try:
                assignment.save(entry.student, run.result())
                entry.fault = ""
            except running_work.Unmarkable as error:
                entry.fault = str(error)
            except Exception as error:  # whatever one notebook does, the rest are marked
                entry.fault = f"It could not be run: {error!r:.200}"
            ledger.save()
            print(f"{done:>4} of {len(waiting)}  {printable(entry.name)}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return entries


def mark(out: Path, handed_in: Path, seconds: int) -> None:
    course = out / "marking"
    assignments = {each.name: each for each in assignments_in(course)}
    if not assignments:
        raise ValueError(f"{course} holds no homework, as the lessons that it needs were left out.")
    refuse_another_release(course)
    if out.is_relative_to(handed_in.resolve()):
        raise ValueError(
            f"{handed_in} holds your own files too. Name the folder with only the learners' work."
        )
    ledger, paths = Ledger(course / "hand_ins.json"), (out / "marks.csv", course / "sheet.json")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        submissions, strays = Finder([*assignments.values()]).find(handed_in, Path(scratch))
    if not submissions:
        raise ValueError(
            f"There is no learner's work in {handed_in}. docs/grading.md shows the layouts."
        )
    for file in strays:
        print(f"Not a hand-in: {printable(file.name)}")
    for assignment in {each.assignment for each in submissions if each.assignment}:
        assignment.register()
    # The sheet is read first so that a slip in it is found early, and again as it may have been saved since.
    outcome.take_hand_marks(Sheet.read(*paths), ledger, assignments)
    entries = _run_all(submissions, ledger, seconds)
    outcome.take_hand_marks(sheet := Sheet.read(*paths), ledger, assignments)
    present = {(entry.name, entry.homework) for entry in entries}
    outcome.write(out, sheet, ledger, assignments, present)
