"""Make each lesson's notebook and its learner's copy from its source, and the README's list of lessons.

python tools/build_notebooks.py [--force] [NUMBER ...]
"""

import argparse
import hashlib
import json
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import blocks
import contents
import forms
import running
from course_utils.workspace.copying import COPIES
from course_utils.writing import write_whole


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what the cells say. Running a notebook leaves it as it is; editing changes it."""
    cells = [(cell.cell_type, cell.source) for cell in notebook.cells]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]


def edited_by_hand(target: Path, fresh: NotebookNode) -> bool:
    """Whether its cells are neither those that were last built nor those about to be."""
    try:
        present = nbformat.read(target, as_version=4)
    except FileNotFoundError:
        return False
    except (ValueError, nbformat.ValidationError):
        return True
    return fingerprint(present) not in (
        present.metadata.get("course_fingerprint"),
        fingerprint(fresh),
    )


def write(notebook: NotebookNode, target: Path) -> None:
    write_whole(target, f"{nbformat.writes(notebook)}\n".encode())


def build(source: blocks.Source, target: Path, force: bool = False) -> None:
    notebook = forms.story(source)
    if edited_by_hand(target, notebook) and not force:
        sys.exit(
            f"{target} was edited by hand, so it was left alone. Carry the edit over to its source, "
            "then build again, with --force if the two still differ."
        )
    running.execute_for_reading(notebook)
    notebook.metadata["course_fingerprint"] = fingerprint(notebook)
    write(notebook, target)


def is_stale(source: blocks.Source, target: Path) -> bool:
    return not target.exists() or fingerprint(nbformat.read(target, 4)) != fingerprint(
        forms.story(source)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "numbers",
        nargs="*",
        type=int,
        help="run only these, and any whose text has changed (default: all)",
    )
    parser.add_argument("--force", action="store_true", help="overwrite edits made by hand")
    arguments = parser.parse_args()
    try:
        contents.require_both_files()
        chosen = contents.numbered(arguments.numbers)
        sources = [blocks.read(name) for name in contents.NAMES]
    except ValueError as error:
        parser.error(str(error))
    for source in sources:
        write(forms.learners_copy(source), COPIES / f"{source.name}.ipynb")
    for gone in (path for path in COPIES.glob("*.ipynb") if path.stem not in contents.NAMES):
        gone.unlink()
    write_whole(contents.ROOT / "README.md", contents.readme().encode())
    for source in sources:
        target = contents.NOTEBOOKS / f"{source.name}.ipynb"
        if source.name in chosen or is_stale(source, target):
            build(source, target, arguments.force)
            print(f"Built {target.name}")


if __name__ == "__main__":
    main()
