"""The site's scripts, styles and fonts. npm fetches what package-lock.json pins, and esbuild joins them."""

import hashlib
import json
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contents import ROOT
from course_utils.display import standalone

from .runtime import HERE, Unavailable, npm

EXTENSION = ROOT / "course_utils" / "workspace" / "extensions" / "course-utils" / "static"
ENTRIES = ["site.js", "editor.js", "finder.js"]  # the last two are loaded only where they are used
STYLES = ["extension/choice.css", "explorers.css", "site.css", "lesson.css", "home.css"]


@dataclass(frozen=True)
class Bundle:
    """`fault` says why npm could not be used. The site's own modules are then served as they are."""

    version: str
    fault: str


def _lay_out(folder: Path, course: dict[str, Any]) -> None:
    for own in ("scripts", "styles"):
        shutil.copytree(HERE / own, folder, dirs_exist_ok=True)
    shutil.copytree(EXTENSION, folder / "extension")
    made = {
        "course.js": f"export const COURSE = {json.dumps(course)};",
        "explorers.js": f"{standalone.SCRIPT}\nexport {{ mountExplorers }};",
        "explorers.css": standalone.STYLE,
        "all.css": "".join(f'@import "./{name}";\n' for name in STYLES),
    }
    for name, text in made.items():
        (folder / name).write_text(text, "utf-8")


def _join(folder: Path, static: Path) -> None:
    """Each becomes a plain script, as a module would not load on a site that is opened from a folder."""
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, folder)
    npm(folder, "ci", "--no-audit", "--no-fund")
    with (folder / "all.css").open("a", encoding="utf-8") as styles:
        styles.write('@import "./fonts.css";\n')
    options = ["--bundle", "--minify", "--loader:.woff2=file", f"--outdir={static.resolve()}"]
    npm(folder, "exec", "--no", "--", "esbuild", *ENTRIES, "all.css", *options)
    licences = [
        f"{path.parent.relative_to(folder / 'node_modules').as_posix()}\n\n{path.read_text('utf-8')}"
        for path in sorted(folder.glob("node_modules/**/LICENSE*"))
    ]
    (static / "licences.txt").write_text("\n\n".join(licences), "utf-8")


def add(static: Path, course: dict[str, Any]) -> Bundle:
    fault = ""
    with tempfile.TemporaryDirectory() as scratch:
        _lay_out(Path(scratch), course)
        try:
            _join(Path(scratch), static)
        except Unavailable as reason:
            fault = str(reason)
            _lay_out(static, course)
    shutil.copy(HERE / "icon.svg", static)
    files = sorted(path for path in static.rglob("*") if path.is_file())
    return Bundle(hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12], fault)
