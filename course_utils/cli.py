"""The `course-utils` command."""

import argparse
import io
import json
import os
import sys
import tempfile
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from .metrics.inputs import printable
from .workspace import copying, updating
from .workspace.classroom import Classroom
from .workspace.learners import learners_in
from .workspace.progress import DEFAULT_FOLDER, described, notebooks_in, read_progress

IF_OPEN = (
    "If a lesson is open in JupyterLab, choose File > Reload Notebook from Disk. If JupyterLab says "
    "that the file has changed, choose Reload from Disk (or Revert). To keep work that you had not "
    "saved, choose Overwrite, and then update again."
)


def _own_folder(*signs: str) -> Path:
    """start.py names its own. Otherwise it is this one, if it holds a lesson and each of `signs`."""
    if "COURSE_FOLDER" in os.environ:
        return Path(os.environ["COURSE_FOLDER"])
    among_lessons = any(map(os.path.exists, copying.installed())) and all(
        map(os.path.exists, signs)
    )
    return Path() if among_lessons and not Path(DEFAULT_FOLDER).is_dir() else Path(DEFAULT_FOLDER)


def _start(arguments: argparse.Namespace) -> None:
    if not 0 <= (arguments.port or 0) <= 65535:
        raise ValueError(f"There is no port {arguments.port}. Choose one from 1024 to 65535.")
    # A folder that only holds a downloaded lesson is not filled with the rest.
    folder = (arguments.folder or _own_folder("docs/glossary.md")).expanduser().resolve()
    try:
        copied = copying.copy_lessons(folder, arguments.lessons)
    except OSError as error:
        sys.exit(
            f"Could not copy the lessons to {folder}: {error}. Name a folder that you may write to."
        )
    print(f"Your lessons are in {folder}" + (f" ({len(copied)} newly copied)." if copied else "."))
    if arguments.lessons:
        for line in copying.depending(copying.lessons_of(folder)):
            print(line)
    command = "python start.py update" if "COURSE_FOLDER" in os.environ else "course-utils update"
    command += f' "{arguments.folder}"' if arguments.folder else ""
    found = read_progress(notebooks_in(folder))
    if damaged := [name for name in found.damaged if name in found.lessons]:
        print(
            f"Cannot read {', '.join(damaged)}. To set it aside and get a fresh copy, run: {command}"
        )
    elif updating.outdated(folder):
        print(f"There is an update. To bring it in and keep your work, run: {command}")
    if (resume := found.resume) and found.last:
        print(f"Next: {described(*resume)}.")
    if not arguments.no_launch:
        from .workspace.launching import launch

        lesson = resume[0].name if resume else found.last or next(iter(found.lessons))
        launch(folder, lesson, arguments.port, not arguments.no_browser)


def _update(arguments: argparse.Namespace) -> None:
    folder, outcomes = (arguments.folder or _own_folder()).expanduser(), []
    for outcome in updating.update(folder):
        print(outcome, flush=True)
        outcomes.append(outcome)
    if any(isinstance(outcome, OSError) for outcome in outcomes):
        sys.exit("The update is not complete. Mend the cause above, and run it again.")
    if not outcomes:
        print(f"The lessons in {folder} are up to date.")
    elif any(str(each).startswith("Updated") or "set aside" in str(each) for each in outcomes):
        print(f"\nYour earlier files are in {folder / updating.BACKUPS}.\n{IF_OPEN}")


def _progress(arguments: argparse.Namespace) -> None:
    folders = [folder.expanduser() for folder in arguments.folders or [_own_folder()]]
    if not arguments.folders and not folders[0].exists():
        raise ValueError(
            "There are no lessons here. Start the course first, or name the folder that holds yours."
        )
    with tempfile.TemporaryDirectory() as scratch:
        found = learners_in(folders, Path(scratch))
    classroom = Classroom(found.by_name, found.empty, found.warnings)
    for path, save in [(arguments.csv, classroom.save), (arguments.html, classroom.save_page)]:
        if path:
            save(path.expanduser())
            print(f"Wrote {path}", file=sys.stderr)
    result = next(iter(found.by_name.values())) if found.is_one else classroom
    print(json.dumps(result.to_dict(), indent=2) if arguments.json else result)


def _report(arguments: argparse.Namespace) -> None:
    from .report import report

    options, html = dict(vars(arguments)), arguments.html
    for name in ("file", "html", "json", "run"):  # the other flags are the report's own arguments
        del options[name]
    result = report(arguments.file, **options)
    if html:
        with redirect_stdout(sys.stderr):
            result.save(html)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if arguments.json else result)


class _OneColumn(argparse.Action):
    """argparse would quietly keep the last of two."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        found: argparse.Namespace,
        value: Any,
        flag: Any = None,
    ) -> None:
        if getattr(found, self.dest) not in (None, value):
            parser.error(
                f"{flag} takes one column. To compare two models, name the second with --versus."
            )
        setattr(found, self.dest, value)


def _add_report_options(report: argparse.ArgumentParser) -> None:
    report.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, XLSX or JSON file")
    column = partial(report.add_argument, metavar="C", action=_OneColumn)
    number = partial(report.add_argument, metavar="X", type=float)
    column("--truth", help="the column of true labels")
    column("--prediction", help="the column of predicted labels")
    column("--score", help="the column of scores")
    report.add_argument(
        "--score-of", metavar="L", help="the class that the score is for, or 'predicted'"
    )
    report.add_argument("--positive", metavar="L", help="the label of the positive class")
    report.add_argument("--exact-labels", action="store_true", help="do not tidy the labels")
    number("--threshold", help="flag scores of X or more")
    number("--fp-cost", help="the cost of one false alarm")
    number("--fn-cost", help="the cost of one miss")
    number("--prevalence", help="the share of positives where the model will be used")
    column("--by", dest="groups", help="the column of groups to compare")
    column("--versus", help="the column of a second model's labels or scores")
    column("--counts", help="the column that says how many cases each row is")
    column("--weights", help="the column that says how many cases each sampled row stands for")
    column("--clusters", help="the column that names each row's source, such as a patient")
    several = partial(report.add_argument, action="append")
    several("--only", metavar="C=VALUE", help="judge only the rows with that value; * is any")
    several("--ignore", metavar="C", help="a column to leave unused")
    report.add_argument("--html", metavar="OUT", type=Path, help="also write a web page")
    report.add_argument("--json", action="store_true", help="print JSON in place of the text")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="course-utils", description="A course on evaluating classifiers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    folder: dict[str, Any] = {"type": Path, "metavar": "DIR", "help": f"default: {DEFAULT_FOLDER}"}

    start = commands.add_parser("start", help="copy the lessons to a folder and open them")
    start.add_argument("folder", nargs="?", **folder)
    start.add_argument("--lessons", metavar="N", help="only these from now on, such as 0-5,15")
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    start.add_argument("--no-browser", action="store_true", help="only print the address")
    start.add_argument("--port", type=int, help="the port for JupyterLab (default: 8888)")
    start.set_defaults(run=_start)

    progress = commands.add_parser("progress", help="show what a learner, or a class, has passed")
    progress.add_argument("folders", nargs="*", **folder)
    progress.add_argument("--json", action="store_true", help="print JSON in place of the text")
    progress.add_argument(
        "--csv", metavar="OUT", type=Path, help="also write a row for each learner"
    )
    progress.add_argument(
        "--html", metavar="OUT", type=Path, help="also write a page with no names on it"
    )
    progress.set_defaults(run=_progress)

    update = commands.add_parser(
        "update", help="bring in the installed lessons, and keep your work"
    )
    update.add_argument("folder", nargs="?", **folder)
    update.set_defaults(run=_update)

    report = commands.add_parser("report", help="evaluate a file of predictions")
    _add_report_options(report)
    report.set_defaults(run=_report)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a label's letters
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # such as `| head`; Python would try the pipe again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        sys.exit("\n".join(map(printable, f"course-utils: {error}".split("\n"))))


if __name__ == "__main__":
    main()
