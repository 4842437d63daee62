"""Build the course as a static site, which needs no kernel and asks no other host for anything.

python tools/build_site.py OUT
"""

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from html import escape
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__" and not all(
    map(find_spec, ["furo", "jupytext", "latex2mathml", "myst_nb"])
):
    sys.exit('The site needs its extra: pip install -c constraints.txt -e ".[site]"')

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

import lessons
from course_utils.display import standalone
from course_utils.workspace.folds import with_answers_folded, with_help
from course_utils.workspace.links import Link, relink

SETTINGS = Path(__file__).parent / "site"
GUIDES = re.findall(r"^docs/\S+$", (SETTINGS / "index.md").read_text("utf-8"), re.MULTILINE)
MANIFEST = ".built-files"


def figure(output: NotebookNode, files: Path, lesson: str) -> str:
    """A picture that links to itself, to be enlarged on a phone. myst-nb would drop its alt text."""
    details, png = output.metadata.get("image/png", {}), b64decode(output.data["image/png"])
    if not details.get("alt"):
        sys.exit(f'A figure in {lesson} has no alt text. Give it "alt" in its image/png metadata.')
    name = f"figures/{hashlib.sha256(png).hexdigest()[:16]}.png"
    (files / name).write_bytes(png)
    given = " ".join(f'{k}="{escape(str(details[k]))}"' for k in ("alt", "width") if k in details)
    return f'<a href="../{name}"><img src="../{name}" {given}></a>'


def relinked(text: str, folder: Path) -> str:
    """A link to a file that is in the course's folder, but not on the site, becomes its name."""
    pages = [f"{guide}.md" for guide in GUIDES]

    def rewrite(link: Link) -> Link | str:
        target = (folder / link.file).resolve()
        if target.suffix == ".ipynb" or not target.is_file():
            return link  # Sphinx reports it if it is broken
        name = target.relative_to(lessons.ROOT.resolve()).as_posix()
        return link if name in pages else f"{link.words} (`{name}` in the course's folder)"

    return relink(text, rewrite)


def lesson_page(source: Path, files: Path) -> NotebookNode:
    """The lesson as Sphinx should see it. Its figures and its download are put in `files`."""
    notebook, name = lessons.for_learner(source), f"{source.stem}.ipynb"
    download = nbformat.from_dict(
        notebook | {"cells": with_help(with_answers_folded(notebook.cells))}
    )
    nbformat.write(download, files / "notebooks" / name)
    notebook = lessons.execute_for_page(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, lessons.NOTEBOOKS)
        elif "exercise" in cell.metadata:
            cell.outputs = []
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data = {"text/html": figure(output, files, source.name)}
    title, _, rest = notebook.cells[0].source.partition("\n")
    offer = (
        f'<p class="notebook-link"><a href="{name}" download>Download this notebook</a> '
        "to run the code and have your answers checked.</p>"
    )
    notebook.cells[0] = new_markdown_cell(f"{title}\n\n{offer}\n\n{rest}")
    notebook.cells = nbformat.from_dict(
        with_help(with_answers_folded(notebook.cells, already_run=True))
    )
    return notebook


def lay_out(folder: Path) -> None:
    """Sphinx's input. It mirrors the repository, so that the lessons' links hold as written."""
    shutil.copytree(SETTINGS, folder)
    shutil.copytree(lessons.ROOT / "docs" / "images", folder / "docs" / "images")
    for part in ("notebooks", "files/notebooks", "files/figures"):
        (folder / part).mkdir(parents=True)
    (folder / "files" / ".nojekyll").touch()  # or GitHub Pages may hide the folder _static
    script = f"(() => {{\n{standalone.SCRIPT}\n}})();"  # a module would not load from a disk
    (folder / "static" / "explorers.js").write_text(script, "utf-8")
    (folder / "static" / "explorers.css").write_text(standalone.STYLE, "utf-8")
    for guide in GUIDES:
        page = lessons.ROOT / f"{guide}.md"
        (folder / f"{guide}.md").write_text(relinked(page.read_text("utf-8"), page.parent), "utf-8")
    for source in lessons.SOURCES:
        print(f"Running {source.stem}", flush=True)
        notebook = lesson_page(source, folder / "files")
        nbformat.write(notebook, folder / "notebooks" / f"{source.stem}.ipynb")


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


def build(out: Path) -> None:
    _built_before(out)  # refuse before the slow part
    with tempfile.TemporaryDirectory() as scratch:
        lay_out(Path(scratch, "source"))
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W", "-d", "trees", "source", "html"]
        if subprocess.call(sphinx, cwd=scratch):
            sys.exit(f"Sphinx found the faults above, so {out} was left as it was.")
        publish(Path(scratch, "html"), out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a new or empty folder, or a site built before")
    out = parser.parse_args().out
    build(out)
    print(f"Built. Open {out / 'index.html'} in a browser.")


if __name__ == "__main__":
    main()
