"""Whose files are whose, in a folder or a ZIP of a class's work.

The patterns follow Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb.
"""

import os
import re
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path, PurePosixPath

MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_.*)?", re.DOTALL)
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?i:late_)?(?P<id>\d+|anon_[^\W_]+)_((?P<upload>\d+)_.+|text\.html|link\.html)"
)
_COPY = re.compile(r"\(\d+\)|-?\bcopy( of)?\s*\d*|^\d\d[_ ]|\.ipynb", re.IGNORECASE)
_NOT_WORK = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
_THE_COURSES_OWN = {"course_utils", "notebooks", "tests", "tools"}  # beside start.py
MOST_DEEP, MOST_BYTES, MOST_UNPACKED = 10, 50 * 2**20, 2 * 2**30


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its place in what was handed in
    path: Path | None  # None if it cannot be opened, as may be true of a folder or a ZIP too

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def seems_a_notebook(self) -> bool:
        """By its name or else by how it begins, since a browser may save one as .json or .txt."""
        if self.path is None or ".ipynb" in self.name.lower():
            return self.path is not None
        try:
            with self.path.open("rb") as file:
                return bool(re.match(rb'\W*\{\s*"(cells|metadata|nbformat)"', file.read(80)))
        except OSError:
            return False


@dataclass(frozen=True)
class HandIn:
    name: str
    id: str = ""  # from Moodle or Canvas, where two learners may share a name
    files: list[File] = field(default_factory=list)


def _is_skipped(name: str) -> bool:
    return name.startswith(".") or name in _NOT_WORK or name in ("desktop.ini", "Thumbs.db")


def _up_to_what_is_skipped(member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """The file, or only the folder above it, since that may be all that a learner has."""
    member.filename = member.filename.replace("\\", "/")  # as Windows once wrote them
    parts = PurePosixPath(member.filename).parts
    kept = list(takewhile(lambda part: not _is_skipped(part), parts))
    return member if len(kept) == len(parts) else zipfile.ZipInfo("/".join([".", *kept, ""]))


def _unpacked(path: Path, above: tuple[str, ...], scratch: Path) -> list[File]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    with zipfile.ZipFile(path) as archive:
        members = [*map(_up_to_what_is_skipped, archive.infolist())]
        if sum(member.file_size for member in members) > MOST_UNPACKED:
            raise zipfile.BadZipFile(f"it unpacks to more than {MOST_UNPACKED // 2**30} GB")
        broken = []
        for member in members:
            try:
                archive.extract(member, folder)
            except Exception:  # each way of packing has errors of its own
                broken.append(File((*above, *PurePosixPath(member.filename).parts), None))
    names = {each.parts for each in broken}
    return [each for each in _walk(folder, above, scratch) if each.parts not in names] + broken


def _walk(folder: Path, above: tuple[str, ...], scratch: Path) -> Iterator[File]:
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError:
        yield File(above or (folder.name,), None)
        return
    names = [name for name in names if not _is_skipped(name)]
    if not names and above:  # perhaps a learner who handed in nothing
        yield File((*above, ""), folder)
    for name in names:
        path, parts = folder / name, (*above, name)
        is_backup = name == "backups" and any(each.endswith(".ipynb") for each in names)
        if is_backup or ("start.py" in names and name in _THE_COURSES_OWN):
            continue
        try:
            if path.is_dir():
                yield from _walk(path, parts, scratch) if len(parts) < MOST_DEEP else []
            elif path.suffix.lower() == ".zip" and len(parts) < MOST_DEEP:
                yield from _unpacked(path, parts, scratch)
            else:
                is_fit = (
                    path.is_file()
                    and os.access(path, os.R_OK)
                    and path.stat().st_size <= MOST_BYTES
                )
                yield File(parts, path if is_fit else None)
        except (OSError, zipfile.BadZipFile):
            yield File(parts, None)


def files_in(place: Path, scratch: Path) -> list[File]:
    """At any depth, and inside any ZIP, which is unpacked under `scratch`."""
    if not place.exists():
        raise ValueError(f"There is no folder {place}. Check its name.")
    if place.is_dir():
        return list(_walk(place, (), scratch))
    try:
        files = _unpacked(place, (), scratch)
    except zipfile.BadZipFile as error:
        raise ValueError(
            f"Cannot open {place}: {error}. Give a folder or a whole ZIP file."
        ) from None
    is_wrapped = all(len(file.parts) > 2 and file.parts[0] == place.stem for file in files)
    return [replace(file, parts=file.parts[1:]) for file in files] if is_wrapped else files


@dataclass(frozen=True)
class Sorter:
    """`kind` says which lesson or homework a file is a copy of. `known` holds those names."""

    kind: Callable[[File], str | None]
    known: Collection[str]

    def owner(self, file: File) -> str:
        """What is left of a file's name without the lesson's name, and marks such as "(1)"."""
        name = _COPY.sub("", Path(file.name).stem)
        for known in self.known:
            name = re.sub(re.escape(known), "", name, flags=re.IGNORECASE)
        return name.strip(" _-.")

    def repeated(self, files: list[File]) -> list[File]:
        kinds = [self.kind(file) for file in files]
        times = Counter(kinds)
        return [file for file, kind in zip(files, kinds, strict=True) if kind and times[kind] > 1]

    def folders(self, files: list[File]) -> set[str]:
        """Those at the top that hold work, and are not named like a part of one learner's."""
        below = (file for file in files if len(file.parts) > 1 and file.parts[0] not in self.known)
        found: set[str] = set()
        for file in below:
            if file.parts[0] not in found and self.kind(file):
                found.add(file.parts[0])
        return found

    def have_several_owners(self, files: list[File]) -> bool:
        """Whether the work at the top, or else its repeated lessons, each bear a name of their own."""
        work = [file for file in files if len(file.parts) == 1 and self.kind(file)]

        def are_owned(some: list[File]) -> bool:
            owners = {self.owner(file) for file in some}
            pairs = {(self.kind(file), self.owner(file)) for file in some}
            return len(owners) > 1 and "" not in owners and len(pairs) == len(some)

        return are_owned(work) or are_owned(self.repeated(work))

    def _unwrapped(self, files: list[File]) -> list[File] | None:
        """The class, if it lies inside a lone folder, as it does when a folder is zipped."""
        folders = self.folders(files)
        if len(folders) != 1 or any(self.kind(file) for file in files if len(file.parts) == 1):
            return None
        inner = [replace(f, parts=f.parts[1:]) for f in files if f.parts[0] in folders]
        copies = self.repeated([file for file in inner if len(file.parts) == 1])
        is_class = (
            len(self.folders(inner)) > 1 or self.have_several_owners(copies) or _from_canvas(inner)
        )
        return inner if is_class else self._unwrapped(inner)

    def sort(self, files: list[File]) -> tuple[list[HandIn], list[File]]:
        """Each learner's files, and those that are nobody's."""
        from_moodle = any(MOODLE.fullmatch(part) for file in files for part in file.parts)
        files = files if from_moodle or _from_canvas(files) else self._unwrapped(files) or files
        pattern = MOODLE if from_moodle else CANVAS if _from_canvas(files) else None
        found, strays = defaultdict(list), []
        for file in files:
            first = file.parts[0]
            parts = file.parts if from_moodle else [first]
            if match := pattern and next(filter(None, map(pattern.fullmatch, parts)), None):
                found[match["name"] or match["id"], match["id"] or ""].append(file)
            elif len(file.parts) > 1 or file.path is None:
                found[first.removesuffix(".zip"), ""].append(file)
            elif self.kind(file):
                found[self.owner(file) or Path(first).stem, ""].append(file)
            else:
                strays.append(file)
        return [HandIn(name, id, each) for (name, id), each in sorted(found.items())], strays


def _from_canvas(files: list[File]) -> bool:
    """It gives files alone, so a folder with such a name is no sign of it."""
    tops = {file.parts[0] for file in files}
    matches = [match for top in tops if "." in top and (match := CANVAS.fullmatch(top))]
    uploads = [match["upload"] for match in matches if match["upload"]]
    return len(matches) > len(tops) / 2 and len(set(uploads)) == len(uploads)


def distinct_names(hand_ins: Collection[HandIn]) -> list[str]:
    times = Counter(each.name for each in hand_ins)
    return [
        f"{each.name} ({each.id})" if times[each.name] > 1 and each.id else each.name
        for each in hand_ins
    ]
