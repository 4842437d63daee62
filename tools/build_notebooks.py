"""Make the committed notebooks from their sources: executed, and without the authors' assertions.

python tools/build_notebooks.py [--force] [NUMBER ...]
"""

import argparse
import re
import sys
from pathlib import Path

import nbformat

import lessons
from course_utils.exercises.catalogue import QUIZZES
from course_utils.workspace.files import write_whole

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def edited_by_hand(target: Path, fresh: nbformat.NotebookNode) -> bool:
    """Whether its cells are neither those that were last built nor those about to be."""
    try:
        present = nbformat.read(target, as_version=4)
    except FileNotFoundError:
        return False
    except (ValueError, nbformat.ValidationError):
        return True
    known = (present.metadata.get("course_fingerprint"), lessons.fingerprint(fresh))
    return lessons.fingerprint(present) not in known


def build(source: Path, target: Path, force: bool = False) -> None:
    notebook = lessons.for_learner(source)
    if edited_by_hand(target, notebook) and not force:
        sys.exit(
            f"{target} was edited by hand, so it was left alone. Carry the edit over to {source}, "
            "then build again, with --force if the two still differ."
        )
    lessons.execute(notebook)
    notebook.metadata["course_fingerprint"] = lessons.fingerprint(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows "model not found", in place of its still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if quiz := re.match(
                r'cu\.quiz\("(\w+)"', cell.source
            ):  # a viewer may unfold its answers
                output.data["text/html"] = QUIZZES[quiz[1]].questions_html()
    write_whole(target, f"{nbformat.writes(notebook)}\n".encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons to build (default: all)")
    parser.add_argument("--force", action="store_true", help="overwrite edits made by hand")
    arguments = parser.parse_args()
    sources = {int(source.name[:2]): source for source in lessons.SOURCES}
    if unknown := set(arguments.numbers) - set(sources):
        parser.error(f"there is no lesson {min(unknown)}: choose from {list(sources)}")
    for number in arguments.numbers or sources:
        target = lessons.NOTEBOOKS / f"{sources[number].stem}.ipynb"
        build(sources[number], target, arguments.force)
        print(f"Built {target.name}")


if __name__ == "__main__":
    main()
