"""Marks by question, as a CSV file. In the folder that holds this file, run:

nbgrader export --exporter=by_question.Marks --assignment=part_one
"""

import csv
import sys
from pathlib import Path
from typing import Any

from nbgrader.plugins import ExportPlugin

from course_utils.workspace.spreadsheet import as_text


def _row(notebook: Any, questions: list[str]) -> list[Any]:
    """A mark that is still to be given by hand is left empty, and so is the total."""
    marks = {  # autograding again says that a hand mark is needed, even where it was given
        mark.name: "" if mark.needs_manual_grade and mark.manual_score is None else mark.score
        for mark in notebook.grades
    }
    total = "" if "" in marks.values() else notebook.score
    return [as_text(notebook.student.id), *(marks[name] for name in questions), total]


class Marks(ExportPlugin):  # type: ignore[misc, unused-ignore]
    def export(self, gradebook: Any) -> None:
        known = {assignment.name: assignment for assignment in gradebook.assignments}
        if len(self.assignment) != 1 or self.assignment[0] not in known:
            sys.exit(f"Name one assignment with --assignment=NAME, from: {', '.join(known)}")
        assignment = known[self.assignment[0]]
        if len(assignment.notebooks) != 1:
            sys.exit(f"{assignment.name} must have just one notebook. Use plain `nbgrader export`.")
        (notebook,) = assignment.notebooks
        marked = {cell.name for cell in notebook.grade_cells + notebook.task_cells}
        questions = [cell.name for cell in notebook.source_cells if cell.name in marked]
        rows = sorted(_row(submission, questions) for submission in notebook.submissions)
        heading = [as_text(name.removesuffix("_test")) for name in questions]
        target = Path(self.to or f"{assignment.name}-marks.csv")
        try:
            with target.open("x", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerows([["name", *heading, "total"], *rows])
        except FileExistsError:
            sys.exit(f"{target} exists, and was left alone. Name another file with --to=FILE.")
        print(f"Wrote {target}")
