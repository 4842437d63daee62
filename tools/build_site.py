"""Build the course as a static site, which checks answers and asks no other host for anything.

python tools/build_site.py OUT [--repository https://github.com/OWNER/NAME]
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

if __name__ == "__main__" and not all(map(find_spec, ["jupytext", "latex2mathml"])):
    sys.exit('The site needs its extra: pip install -c constraints.txt -e ".[site]"')

from bs4 import BeautifulSoup

from contents import NAMES, ROOT
from website import bundle, pages, runtime, search
from website.repository import Repository

MANIFEST = ".built-files"


def _write_lessons(site: pages.Site) -> None:
    def write(name: str) -> None:
        site.lesson(name)
        print(f"Ran {name}", flush=True)

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # each waits for its own kernel
        list(pool.map(write, NAMES))


def lay_out(folder: Path, repository: Repository | None) -> list[str]:
    """Write the site into a new folder, and say what was left out."""
    shutil.copytree(ROOT / "docs" / "images", folder / "docs" / "images")
    for part in ("notebooks", "figures", "_static"):
        (folder / part).mkdir()
    (folder / ".nojekyll").touch()  # or GitHub Pages may hide the folder _static
    python, left_out, remedy = None, [], "To mend that, build again with npm and a network."
    try:
        python = runtime.add(folder / "python")
    except runtime.Unavailable as reason:
        left_out.append(f"Python, because {reason}. The site checks no code. {remedy}")
    scripts = bundle.add(folder / "_static", pages.course(python))
    if scripts.fault:
        left_out.append(
            f"the editor, the search and the fonts, because {scripts.fault}. The site takes answers "
            f"only from a server, and not from a folder. {remedy}"
        )
    if not repository:
        left_out.append("links to Binder and to the code. To add them, give --repository.")
    site = pages.Site(folder, repository, scripts, checks_code=bool(python))
    site.home()
    site.tools()
    for guide in pages.GUIDES:
        site.guide(guide)
    _write_lessons(site)
    search.write_index(folder)
    return left_out


def broken_links(site: Path) -> Iterator[str]:
    soups = {
        path.resolve(): BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in site.rglob("*.html")
    }
    ids = {path: {"", *(tag["id"] for tag in soup.select("[id]"))} for path, soup in soups.items()}
    for path, soup in soups.items():
        for tag in soup.select("[href], [src]"):
            link = urlsplit(str(tag.get("href") or tag["src"]))
            target = (path.parent / unquote(link.path or path.name)).resolve()
            if not link.scheme and not (
                target.is_file() and link.fragment in ids.get(target, [""])
            ):
                yield f"{path.name} links to {link.geturl()}, which is not there."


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
        left_out = lay_out(site := Path(scratch, "site"), repository)
        if faults := "\n".join(broken_links(site)):
            sys.exit(f"{faults}\nSo {out} was left as it was.")
        publish(site, out)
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
