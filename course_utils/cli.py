"""The `course-utils` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .workspace.copying import copy_lessons

FIRST_LESSON = "00_start_here.ipynb"


def _launch(folder: Path, port: int | None, browser: bool) -> None:
    """JupyterLab keeps its defaults of a token, and of listening on this computer alone."""
    from jupyterlab.labapp import LabApp

    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    options += [f"--port={port}"] * (port is not None) + ["--no-browser"] * (not browser)
    options += ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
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
    from .data.reading import read_predictions
    from .display.report import report

    file, html = arguments.file.expanduser(), arguments.html
    options = {
        name: getattr(arguments, name) for name in ("truth", "prediction", "score", "positive")
    }
    try:
        if html and html.exists() and file.exists() and html.samefile(file):
            raise ValueError(f"{html} is the file to be read. Choose another name for the report.")
        result = report(read_predictions(file, **options), threshold=arguments.threshold)
        if html:
            result.save(html)
    except (ValueError, OSError) as error:
        sys.exit(f"course-utils: {error}")
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if arguments.json else result)
    if html:
        print(f"Wrote {html}", file=sys.stderr)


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
    report.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV or XLSX file")
    report.add_argument("--truth", metavar="C", help="the column of true labels")
    report.add_argument("--prediction", metavar="C", help="the column of predicted labels")
    report.add_argument("--score", metavar="C", help="the column of scores")
    report.add_argument("--positive", metavar="L", help="the label of the positive class")
    report.add_argument("--threshold", metavar="T", type=float, help="flag scores of T or more")
    report.add_argument("--html", metavar="OUT", type=Path, help="also write a web page")
    report.add_argument("--json", action="store_true", help="print JSON in place of the summary")
    report.set_defaults(run=_report)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a label's letters
    arguments.run(arguments)


if __name__ == "__main__":
    main()
