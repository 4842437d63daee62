"""The nbgrader course in OUT/marking: its assignments, their handouts, and its book of marks."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.api import Gradebook, MissingEntry

from course_utils.writing import write_whole

from .assignments import STUBS


def role(cell: Any) -> dict[str, Any]:
    found = cell["metadata"].get("nbgrader")
    return found if isinstance(found, dict) else {}


@dataclass(frozen=True)
class Question:
    id: str  # of the cell that carries its marks
    marks: float
    by_hand: bool

    @property
    def name(self) -> str:
        return self.id.removesuffix("_test")


@dataclass(frozen=True)
class Assignment:
    """A folder under source/, with one notebook and any data."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.parent.name

    @cached_property
    def _database(self) -> str:
        return f"sqlite:///{self.path.parents[2] / 'gradebook.db'}"

    def _through(self, notebook: NotebookNode, *chain: Any, student: str = "") -> NotebookNode:
        names = {"notebook": self.path.stem, "assignment": self.name, "student": student}
        notebook, resources = deepcopy(notebook), {"nbgrader": names | {"db_url": self._database}}
        for step in chain:
            try:
                notebook, resources = step.preprocess(notebook, resources)
            except (RuntimeError, nbformat.ValidationError) as error:
                raise ValueError(f"nbgrader refuses {self.path}: {error}") from None
        return notebook

    @cached_property
    def unsolved(self) -> NotebookNode:
        """With its hidden tests still in it."""
        chain = [steps.LockCells(), steps.ClearSolutions(**STUBS), steps.ClearOutput()]
        checks = [steps.CheckCellMetadata(), steps.ComputeChecksums()]
        return self._through(nbformat.read(self.path, 4), *chain, *checks)

    @cached_property
    def handout(self) -> NotebookNode:
        chain = [steps.ClearHiddenTests(), steps.ClearMarkScheme(), steps.ComputeChecksums()]
        return self._through(self.unsolved, *chain)

    @cached_property
    def data(self) -> list[Path]:
        beside = sorted(self.path.parent.glob("[!.]*"))
        return [path for path in beside if path.is_file() and path != self.path]

    @cached_property
    def questions(self) -> list[Question]:
        roles = (role(cell) for cell in self.unsolved.cells)
        return [
            Question(each["grade_id"], each["points"], each["solution"] or each.get("task", False))
            for each in roles
            if each.get("grade") or each.get("task")
        ]

    def marked_path(self, student: str) -> Path:
        return self.path.parents[2] / "autograded" / student / self.name / self.path.name

    def book(self) -> Any:
        return Gradebook(self._database, "classifiers")

    def register(self) -> None:
        with self.book() as book:
            book.update_or_create_assignment(self.name)
        self._through(self.unsolved, steps.SaveCells())

    def save(self, student: str, notebook: NotebookNode) -> None:
        """nbgrader reads the marks from the tests' outputs. It leaves any given by hand as they are."""
        with self.book() as book:
            book.update_or_create_student(student)
            book.update_or_create_submission(self.name, student)
        notebook = self._through(
            notebook, steps.LimitOutput(), steps.SaveAutoGrades(), student=student
        )
        write_whole(self.marked_path(student), nbformat.writes(notebook).encode(errors="replace"))

    def grades(self, book: Any, student: str) -> dict[str, Any]:
        """nbgrader's own records, by question."""
        try:
            submission = book.find_submission_notebook(self.path.stem, self.name, student)
        except MissingEntry:
            return {}
        return {grade.name.removesuffix("_test"): grade for grade in submission.grades}

    def comments(self, book: Any, student: str) -> list[str]:
        submission = book.find_submission_notebook(self.path.stem, self.name, student)
        return [each.manual_comment for each in submission.comments if each.manual_comment]


def assignments_in(course: Path) -> Iterator[Assignment]:
    for folder in sorted((course / "source").glob("[!.]*/")):
        if len(notebooks := list(folder.glob("[!.]*.ipynb"))) == 1:
            yield Assignment(notebooks[0])


def handouts(course: Path) -> dict[str, Callable[[], str]]:
    """The files to hand out, as the teacher's copies now stand."""
    makers: dict[str, Callable[[], str]] = {}
    for each in assignments_in(course):
        makers[each.path.name] = partial(nbformat.writes, each.handout)
        makers |= {
            path.name: partial(path.read_text, "utf-8")
            for path in each.data
            if path.suffix == ".csv"
        }
    return makers
