"""Build the course as a static site, which checks answers and asks no other host for anything.

python tools/build_site.py OUT [--repository https://github.com/OWNER/NAME]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__" and not all(
    map(find_spec, ["furo", "jupytext", "latex2mathml", "myst_nb"])
):
    sys.exit('The site needs its extra: pip install -c constraints.txt -e ".[site]"')

import nbformat

import blocks
from contents import NAMES, ROOT
from course_utils.checking.records import MIME_TYPE
from course_utils.checking.tasks import Task
from course_utils.display import standalone
from website import pages, runtime
from website.controls import guess_name
from website.repository import Repository

MANIFEST = ".built-files"
# In the order in which they need each other. worker.js is served by itself.
SCRIPTS = "dom store python editor exercises exam guesses contents earlier download search layout"


def _contents() -> dict[str, list[str]]:
    """For each lesson, the exercises that can be passed in the page."""
    return {
        name: [
            b.exercise.id for b in blocks.read(name).exercises if not isinstance(b.exercise, Task)
        ]
        for name in NAMES
    }


def _asked() -> Iterator[str]:
    """The names under which the browser keeps each guess, and each question of a quiz."""
    for name in NAMES:
        for block in blocks.read(name, "site").blocks:
            if isinstance(block, blocks.Guess):
                yield guess_name(block, name)
            elif isinstance(block, blocks.Quiz):
                yield from (f"{block.name}: {n}" for n, _ in enumerate(block.questions, 1))


def _write_scripts(static: Path, python: runtime.Runtime | None) -> None:
    """Each is one function that calls itself, as a module would not load from a folder."""
    course = {
        "lessons": _contents(),
        "asked": [*_asked()],
        "python": python and asdict(python),
        "recordType": MIME_TYPE,
    }
    own = [(runtime.HERE / "scripts" / f"{name}.js").read_text("utf-8") for name in SCRIPTS.split()]
    site = "\n".join([f"const COURSE = {json.dumps(course)};", *own])
    for name, script in {"explorers.js": standalone.SCRIPT, "site.js": site}.items():
        (static / name).write_text(f"(() => {{\n{script}\n}})();", "utf-8")
    (static / "explorers.css").write_text(standalone.STYLE, "utf-8")


def _write_lessons(folder: Path, repository: Repository | None) -> None:
    def write(name: str) -> None:
        notebook = pages.lesson(name, folder / "files", repository)
        nbformat.write(notebook, folder / "notebooks" / f"{name}.ipynb")
        print(f"Ran {name}", flush=True)

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # each waits for its own kernel
        list(pool.map(write, NAMES))


def lay_out(folder: Path, repository: Repository | None) -> list[str]:
    """Sphinx's input, in which the lessons' links hold as written. Says what was left out."""
    shutil.copytree(pages.SETTINGS, folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "docs" / "images", folder / "docs" / "images")
    for part in ("notebooks", "files/notebooks", "files/figures"):
        (folder / part).mkdir(parents=True)
    (folder / "files" / ".nojekyll").touch()  # or GitHub Pages may hide the folder _static
    python, left_out = None, []
    try:
        python = runtime.add(folder / "files" / "python")
    except runtime.Unavailable as reason:
        left_out.append(
            f"Python, because {reason}. The site checks choices, but not code. "
            "To add it, build again with npm and a network."
        )
    if not repository:
        left_out.append("links to Binder and to the code. To add them, give --repository.")
    _write_scripts(folder / "static", python)
    (folder / "index.md").write_text(pages.home(repository, checks_code=bool(python)), "utf-8")
    for guide in pages.GUIDES:
        (folder / f"{guide}.md").write_text(pages.guide(guide, repository), "utf-8")
    _write_lessons(folder, repository)
    return left_out


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _built_before(out: Path) -> set[str]:
    if (out / MANIFEST).is_file():
        return set((out / MANIFEST).read_text("utf-8").splitlines())
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        sys.exit(f"{out} is not a site built here, so it was left alone. Name a new folder.")
    return set()


def publish(site: Path, out: Path) -> None:
    """Copy a finished site into `out`. Only files that an earlier build listed are removed."""
    old, new = _built_before(out), _files(site)
    out.mkdir(parents=True, exist_ok=True)
    for name in _files(out) & old - new:
        (out / name).unlink()
    (out / MANIFEST).write_text("\n".join(sorted(new)), "utf-8")
    shutil.copytree(site, out, dirs_exist_ok=True)


def build(out: Path, repository: Repository | None = None) -> None:
    _built_before(out)  # refuse before the slow part
    with tempfile.TemporaryDirectory() as scratch:
        left_out = lay_out(Path(scratch, "source"), repository)
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W", "-d", f"{scratch}/trees"]
        # Python looks for modules in the folder that it starts in, and so finds website.extension.
        if subprocess.call(
            [*sphinx, f"{scratch}/source", f"{scratch}/html"], cwd=runtime.HERE.parent
        ):
            sys.exit(f"Sphinx found the faults above, so {out} was left as it was.")
        publish(Path(scratch, "html"), out)
    for part in left_out:
        print(f"Left out: {part}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a new or empty folder, or a site built before")
    parser.add_argument("--repository", metavar="ADDRESS", help="for links to Binder and the code")
    arguments = parser.parse_args()
    try:
        repository = Repository.at(arguments.repository) if arguments.repository else None
    except ValueError as error:
        parser.error(str(error))
    build(arguments.out, repository)
    print(
        "Built. To try it, run this and open the address that it prints:\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{arguments.out}"\n'
        f"You can also open {arguments.out / 'index.html'}, but from a folder it cannot check code."
    )


if __name__ == "__main__":
    main()
