"""Bringing the installed lessons into a learner's folder.

Each file is backed up first, and then replaced in one step. So an update that is killed leaves
every lesson either old or new, and running it again finishes the job.
"""

import os
from collections.abc import Iterator
from datetime import date
from itertools import count
from pathlib import Path

from ..writing import DRAFTS, write_whole
from . import copying
from .merging import merge
from .migration import first_release, read_copy
from .notebooks import FORMAT, Damaged, Notebook, digest

BACKUPS = "backups"


def _is_current(copy: Notebook, fresh: Notebook) -> bool:
    return (
        copy.handed_out == fresh.handed_out and copy.metadata.get(FORMAT) == fresh.metadata[FORMAT]
    )


def _page_digests(folder: Path, name: str) -> tuple[str, str, str]:
    """As it was handed out, as it is now, and as it is installed."""
    kept = copying.page_digest_file(folder, name)
    then = kept.read_text("ascii", "replace") if kept.is_file() else first_release().get(name, "")
    now, new = (folder / "docs" / name).read_bytes(), copying.page(name)
    return then, digest(now.decode(errors="replace")), digest(new.decode())


def _old_pages(folder: Path) -> Iterator[str]:
    for name in copying.LINKED_PAGES:
        if (folder / "docs" / name).is_file():
            then, _, new = _page_digests(folder, name)
            if then != new:
                yield name


def outdated(folder: Path) -> list[str]:
    """The lessons and pages that an update would replace."""
    names = copying.lessons_of(folder)
    found = [p for p in _old_pages(folder) if (folder / "docs" / p).read_bytes() != copying.page(p)]
    for name in names:
        copy = _read(folder / name, name)
        if copy and not _is_current(copy, copying.fresh_copy(name, names)):
            found.append(name)
    return found


def _back_up(folder: Path, path: Path, content: bytes, label: str = "") -> str:
    for number in count(1):
        ending = f"-{number}" if number > 1 else ""
        name = f"{BACKUPS}/{path.stem}-{label}{date.today()}{ending}{path.suffix}"
        if not (folder / name).exists():
            write_whole(folder / name, content, like=path)
        if (folder / name).read_bytes() == content:
            break
    return name


def _read(path: Path, name: str) -> Notebook | None:
    try:
        return read_copy(name, path.read_bytes())
    except (Damaged, OSError):
        return None


def _checkpoint(path: Path) -> Notebook | None:
    return _read(path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb", path.name)


def _renamed(folder: Path, names: list[str]) -> Iterator[str]:
    """Such a copy may have been kept on purpose, so it is named and left alone."""
    by_title = {f"# {name[:2]}. ": name for name in names}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        copy = None if path.name in copying.installed() else _read(path, path.name)
        name = by_title.get(copy.cells[0]["source"][:6]) if copy and copy.cells else None
        if copy and name and not _is_current(copy, copying.fresh_copy(name, names)):
            yield (
                f"{path.name!r} seems to be an old copy of {name}, and was left alone. To update it, move "
                "any file of that name out of the folder, give yours that name, and update again."
            )


def _update_lesson(folder: Path, name: str, fresh: Notebook) -> str | None:
    path = folder / name
    saved, content = path.stat(), path.read_bytes()
    try:
        copy = read_copy(name, content)
    except Damaged:
        backup = _back_up(folder, path, content, "damaged-")
        earlier = _checkpoint(path)
        write_whole(path, (merge(earlier, fresh) if earlier else fresh).as_bytes())
        now = "your work from JupyterLab's last checkpoint" if earlier else "a fresh copy"
        return f"{name} was damaged. It is set aside as {backup}, and you have {now}."
    if _is_current(copy, fresh):
        return None
    merged = merge(copy, fresh)
    _back_up(folder, path, content)
    if path.read_bytes() != content:
        raise OSError("it was saved during the update")
    write_whole(path, merged.as_bytes())
    os.utime(path, ns=(saved.st_atime_ns, saved.st_mtime_ns))  # `start` opens the last one saved
    kept = any("Kept from your earlier copy" in cell["source"] for cell in merged.cells)
    return f"Updated {name}." + (' Look for "Kept from your earlier copy" in it.' if kept else "")


def _update_page(folder: Path, name: str) -> str:
    path, (then, now, new) = folder / "docs" / name, _page_digests(folder, name)
    backup = None if now == new else _back_up(folder, path, path.read_bytes())
    copying.copy_page(folder, name)
    edited = now not in (then, new)
    return f"Updated docs/{name}." + (f" Your edits to it are in {backup}." if edited else "")


def update(folder: Path) -> Iterator[str | OSError]:
    """Say each change as it is made. A file that cannot be changed stays, and gives its error."""
    if folder.resolve() in (copying.COPIES.resolve(), (copying.INSTALLED / "notebooks").resolve()):
        raise ValueError(f"{folder} holds the course's own notebooks. Name a learner's folder.")
    if not any((folder / name).exists() for name in copying.installed()):
        raise ValueError(f"There are no lessons in {folder}. Name the folder that holds yours.")
    names = copying.lessons_of(folder)
    for place in (folder, folder / "docs", folder / BACKUPS):
        for draft in place.glob(DRAFTS):
            draft.unlink()
    for name in [*(name for name in names if (folder / name).exists()), *_old_pages(folder)]:
        try:
            if name in copying.LINKED_PAGES:
                yield _update_page(folder, name)
            elif said := _update_lesson(folder, name, copying.fresh_copy(name, names)):
                yield said
        except OSError as error:
            yield OSError(f"{name} was left as it was: {error.strerror or error}.")
    for name in copying.copy_lessons(folder):
        yield f"Added {name}."
    yield from _renamed(folder, names)
