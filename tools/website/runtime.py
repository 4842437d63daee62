"""Python for the browser: Pyodide, NumPy and the checker, fetched when the site is built."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from contents import ROOT

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str


PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = [
    # No final release of NumPy has a wheel for this Pyodide. Move to the first that does.
    Pin("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    Pin("lazy_loader", "0.6", "77253be3391b06124a0e16105bd663b6c54470af1a9ca8e1cf026f38d58ed056"),
]
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
IMPORTED = ["pyodide.mjs", "pyodide.asm.mjs"]
FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
PATIENCE = 300  # seconds for one program


class Unavailable(Exception):
    """Why the runtime could not be fetched."""


@dataclass(frozen=True)
class Runtime:
    """Where the worker finds its files, within `python/`, and how many bytes it will count."""

    pyodide: str
    packages: str
    size: int


def run(program: str, command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{program} did not finish in {PATIENCE} seconds") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in said if "err" in line.lower()), "it gave no reason")
        raise Unavailable(f"{program} failed ({cause.strip()})")


def npm(folder: Path, *arguments: str) -> None:
    if not (program := shutil.which("npm")):
        raise Unavailable("npm is not installed")
    quick = ["--prefer-offline", "--fetch-retries=0", "--fetch-timeout=60000", "--ignore-scripts"]
    run("npm", [program, *quick, *arguments], folder)


def fetch(folder: Path) -> None:
    """Both programs use their own settings and caches. Neither runs code from what it fetches."""
    npm(folder, "pack", f"{PYODIDE.name}@{PYODIDE.version}")
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    wanted = [f"{pin.name}=={pin.version}" for pin in WHEELS]
    run("pip", [*pip, "--retries=1", *PLATFORM, *wanted], folder)


def verified(pin: Pin, folder: Path) -> Path:
    (file,) = folder.glob(f"{pin.name}-{pin.version}*")
    if hashlib.sha256(file.read_bytes()).hexdigest() != pin.sha256:
        sys.exit(
            f"{file.name} is not the file that {Path(__file__).name} pins: its SHA-256 differs. "
            "The site was not built. Clear the caches of npm and pip, and check their registries."
        )
    return file


def _packages(wheels: list[Path]) -> Iterator[tuple[str, bytes]]:
    """NumPy's tests, headers and type stubs are two fifths of its download, and are never read."""
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                used = name.endswith((".py", ".so")) and "/tests/" not in name
                if used or ".dist-info/" in name:  # which holds the licences
                    yield name, archive.read(name)
    for path in sorted((ROOT / "course_utils").rglob("*")):
        if (
            path.suffix in (".py", ".pyi", ".gz")
            or path.match("messages*.csv")
            or path.name == "reviews.csv"
        ):
            yield path.relative_to(ROOT).as_posix(), path.read_bytes()
    yield "checking.py", (HERE / "checking.py").read_bytes()


def add(out: Path) -> Runtime:
    """Put the runtime in a new folder. Names change with contents, so no cached file goes stale."""
    with tempfile.TemporaryDirectory() as scratch:
        fetch(Path(scratch))
        tarball, *wheels = (verified(pin, Path(scratch)) for pin in [PYODIDE, *WHEELS])
        pyodide = out / f"pyodide-{PYODIDE.version}"
        pyodide.mkdir(parents=True)
        with tarfile.open(tarball) as archive:
            for name in IMPORTED + FETCHED:
                content = archive.extractfile(f"package/{name}")
                assert content
                data = content.read()
                if name in IMPORTED:  # some hosts give .mjs a type that a browser will not run
                    name, data = name.replace(".mjs", ".js"), data.replace(b"asm.mjs", b"asm.js")
                (pyodide / name).write_bytes(data)
        packages = out / "packages.zip"
        with ZipFile(packages, "w") as bundle:
            for name, data in _packages(wheels):
                bundle.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # ZipInfo's date is fixed
    digest = hashlib.sha256(packages.read_bytes()).hexdigest()[:12]
    packages = packages.rename(out / f"packages-{digest}.zip")
    shutil.copy(HERE / "scripts" / "worker.js", out)
    size = sum(file.stat().st_size for file in [packages, *(pyodide / name for name in FETCHED)])
    return Runtime(f"{pyodide.name}/", packages.name, size)
