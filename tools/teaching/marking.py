"""From a class's hand-ins to a sheet of marks, feedback, and the commonest mistakes."""

import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from course_utils import homework
from course_utils.metrics.inputs import printable

from . import outcome, running_work
from .assignments import refuse_another_release
from .gradebook import Assignment, assignments_in
from .ledger import Entry, Ledger
from .results import Result
from .sheet import Sheet
from .submissions import Finder, Submission, digest_of

MOST_AT_ONCE = 8


@cache
def _tests(assignment: Assignment) -> str:
    files = [
        assignment.path,
        *assignment.data,
        *sorted(Path(homework.__file__).parent.glob("*.py")),
    ]
    return digest_of(*(path.read_bytes() for path in files))


def _keeps_its_marks(entry: Entry, why: str) -> None:
    entry.unused = why
    said = f"{entry.name} keeps the marks for {entry.homework}, and this file is not used. {why}"
    print(printable(said))


def _take_in(
    entry: Entry, each: Submission, assignment: Assignment, run: Future[NotebookNode]
) -> None:
    """Work that cannot be marked does not take the place of work that has been."""
    is_second = bool(entry.automatic) and entry.work != each.work
    try:
        notebook = run.result()
        if (lack := Result(assignment, [*notebook.cells]).fault) and is_second:
            raise running_work.Unmarkable(lack)
        assignment.save(entry.student, notebook)
        fault = ""
    except running_work.Unmarkable as error:
        fault = str(error)
    except Exception as error:  # whatever one notebook does, the rest are marked
        fault = f"It could not be run: {error!r:.200}"
    if is_second and fault:
        return _keeps_its_marks(entry, fault)
    if is_second:
        entry.replaced = entry.automatic
    entry.work, entry.tests, entry.learner = each.work, _tests(assignment), each.learner
    entry.fault = fault
    entry.automatic = (
        "" if fault or lack else outcome.marks_of(entry, assignment, {}, True)["automatic"]
    )


def _run_all(submissions: Sequence[Submission], ledger: Ledger, seconds: int) -> list[Entry]:
    """Each result is saved as it comes, so a run that is stopped loses only those under way."""
    entries, waiting = [*map(ledger.entry, submissions)], []
    for each, entry in zip(submissions, entries, strict=True):
        assignment, entry.unused = each.assignment, ""
        if not each.fault and each.work not in entry.seen:
            entry.seen.append(each.work)
        if why := entry.why_not(each):
            _keeps_its_marks(entry, why)
        elif each.fault or not assignment:
            entry.fault = each.fault
        elif (
            entry.fault
            or (entry.work, entry.tests) != (each.work, _tests(assignment))
            or not assignment.marked_path(entry.student).exists()
        ):
            if entry.work != each.work:
                ledger.pop((entry.name, ""), None)  # what they handed in before could not be read
            if not entry.automatic:
                entry.fault = "It has not been marked yet. Run the command again."
            waiting.append((entry, each, assignment))
    ledger.save()
    print(f"Hand-ins: {len(submissions)}. To run: {len(waiting)}.", flush=True)
    pool = ThreadPoolExecutor(min(MOST_AT_ONCE, (os.cpu_count() or 1) + 1))
    try:
        runs = {
            pool.submit(running_work.run, assignment, each.cells, seconds): place
            for place, (_, each, assignment) in enumerate(waiting)
        }
        for done, run in enumerate(as_completed(runs), 1):
            entry, each, assignment = waiting[runs.pop(run)]
            _take_in(entry, each, assignment, run)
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
    outcome.check_hand_marks(Sheet.read(*paths), ledger, assignments)
    entries = _run_all(submissions, ledger, seconds)
    outcome.take_hand_marks(sheet := Sheet.read(*paths), ledger, assignments)
    present = {(entry.name, entry.homework) for entry in entries}
    outcome.write(out, sheet, ledger, assignments, present)
