"""The `course-utils` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from .workspace.copying import copy_lessons

FIRST_LESSON = "00_start_here.ipynb"


def _launch(folder: Path, port: int | None, browser: bool) -> None:
    """JupyterLab keeps its defaults of a token, and of listening on this computer alone."""
    from jupyterlab.labapp import LabApp

    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    if port is not None:
        options.append(f"--port={port}")
    if not browser:
        options.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    print("Starting JupyterLab. Keep this window open; press Ctrl+C twice to stop.", flush=True)
    LabApp.launch_instance(options)


def _start(arguments: argparse.Namespace) -> None:
    folder = arguments.folder.expanduser().resolve()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        sys.exit(
            f"Could not copy the lessons to {folder}: {error}. Name a folder that you may write to."
        )
    print(f"Your lessons are in {folder} ({len(copied.new)} newly copied).")
    if copied.different:
        print("These were kept as they are. Their cells differ from the installed lessons:")
        print(*(f"  {name}" for name in copied.different), sep="\n")
        print(
            "Your answers or an update can cause that. For a fresh copy, rename yours and start again."
        )
    if not arguments.no_launch:
        _launch(folder, arguments.port, not arguments.no_browser)


def _report(arguments: argparse.Namespace) -> None:
    from .reading import stages
    from .reading.predictions import Options
    from .report import report

    given = vars(arguments)
    file, html = arguments.file.expanduser(), arguments.html
    columns = {role: given[role] for role in ("truth", "prediction", "score", "groups", "versus")}
    options = Options.of(columns, arguments.positive, arguments.score_of, arguments.exact_labels)
    asked = ("threshold", "groups", "versus", "fp_cost", "fn_cost", "prevalence")
    try:
        if html and html.exists() and file.exists() and html.samefile(file):
            raise ValueError(f"{html} is the file to be read. Choose another name for the report.")
        result = report(stages.read(file, options), **{name: given[name] for name in asked})
        if html:
            with redirect_stdout(sys.stderr):
                result.save(html)
    except (ValueError, OSError) as error:
        sys.exit(f"course-utils: {error}")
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
    report.add_argument("--html", metavar="OUT", type=Path, help="also write a web page")
    report.add_argument("--json", action="store_true", help="print JSON in place of the text")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="course-utils", description="A course on evaluating classifiers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    start = commands.add_parser("start", help="copy the lessons to a folder and open them")
    start.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("my_lessons"),
        metavar="DIR",
        help="default: my_lessons",
    )
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    start.add_argument(
        "--no-browser", action="store_true", help="print the address, but do not open it"
    )
    start.add_argument("--port", type=int, help="the port for JupyterLab (default: 8888)")
    start.set_defaults(run=_start)
    report = commands.add_parser("report", help="evaluate a file of predictions")
    _add_report_options(report)
    report.set_defaults(run=_report)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a label's letters
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # such as `| head`; Python would try the pipe again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
