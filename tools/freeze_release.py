"""Freeze this checkout's lessons, so that every later version of the package is tested on them.

python tools/freeze_release.py

Run it on the commit that you release, with the notebooks built, and commit the folder that it
writes: tests/released/VERSION. tests/test_released_lessons.py runs every such folder.
"""

import argparse
import json
import sys
import tomllib
from pathlib import Path
from typing import Any

import course_utils as cu

ROOT = Path(__file__).resolve().parents[1]


def frozen_cell(cell: dict[str, Any]) -> dict[str, Any]:
    """A code cell's lines, with what it printed, and with its solution if it is an exercise."""
    frozen: dict[str, Any] = {"code": "".join(cell["source"]).splitlines()}
    printed = ["".join(each["text"]) for each in cell["outputs"] if each.get("name") == "stdout"]
    if printed:
        frozen["printed"] = "".join(printed).splitlines()
    if exercise := cell["metadata"].get("exercise"):
        frozen["exercise"] = exercise
        frozen["solution"] = cu.solution(exercise).code.splitlines()
    return frozen


def right_letters(quiz: str) -> str:
    """One letter for each question, in order."""
    return "".join(
        letter
        for question in cu.quiz(quiz).questions
        for letter, option in question.options.items()
        if option.right
    )


def frozen_lesson(notebook: Path) -> dict[str, Any]:
    cells = [
        c for c in json.loads(notebook.read_text("utf-8"))["cells"] if c["cell_type"] == "code"
    ]
    if not all(cell["execution_count"] for cell in cells):
        sys.exit(
            f"{notebook.name} has cells that were not run. Run: python tools/build_notebooks.py"
        )
    name = notebook.stem[3:]
    has_quiz = any(f'cu.quiz("{name}")' in "".join(cell["source"]) for cell in cells)
    return {
        "quizzes": {name: right_letters(name)} if has_quiz else {},
        "cells": [frozen_cell(cell) for cell in cells],
    }


def freeze(folder: Path) -> None:
    if folder.exists():
        sys.exit(
            f"{folder} exists, and a release never changes. Raise the version in pyproject.toml."
        )
    notebooks = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
    files: dict[str, Any] = {notebook.stem: frozen_lesson(notebook) for notebook in notebooks}
    files["names"] = sorted(vars(cu)["__all__"])  # the stub that mypy reads has no __all__
    folder.mkdir(parents=True)
    for name, content in files.items():
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (folder / f"{name}.json").write_text(f"{text}\n", encoding="utf-8", newline="\n")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if Path(cu.__file__).resolve().parents[1] != ROOT:
        sys.exit(f"course_utils was imported from another place. Set PYTHONPATH to {ROOT}.")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder = ROOT / "tests" / "released" / version
    freeze(folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
