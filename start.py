"""Set the course up in a private environment, and open it.

    python start.py [--no-browser] [--port N]   open the lessons in JupyterLab
    python start.py progress [DIR ...]          show what you, or a class, have passed
    python start.py update                      bring in corrected lessons, and keep your work
    python start.py report FILE [OPTIONS]       evaluate a file of predictions
    python start.py teach OUT [OPTIONS]         write a teacher's keys, slides and assignments
    python start.py nbgrader ARGUMENTS          hand out and mark those assignments
    python start.py test [PYTEST ARGUMENTS]     run the tests

It needs only Python 3.11 or later. The first run needs the internet, and later runs do not.
"""

import hashlib
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VERSION = "{}.{}".format(*sys.version_info)
LEARNER = ROOT / ".course-env" / VERSION
TEACHER = ROOT / ".course-env" / f"teach-{VERSION}"  # apart, as nbgrader adds menus to JupyterLab
COMMANDS = ("progress", "update", "report", "teach", "nbgrader", "test")
LINES_SHOWN = 30


def python_of(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def say(message: str, end: str = "\n") -> None:
    """The standard output is kept for results, such as a report's JSON."""
    print(message, end=end, file=sys.stderr, flush=True)


def holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_bytes() == os.fsencode(text)


def show_progress(log: Path, seconds: float) -> None:
    if not sys.stderr.isatty():
        say(".", end="")
        return
    steps = re.findall(r"^(?:Collecting ([\w-]+)|Installing collected)", read(log), re.MULTILINE)
    doing = "" if not steps else f"fetching {steps[-1]}" if steps[-1] else "unpacking"
    say(f"\r    {seconds:.0f} s {doing[:50]:<50}", end="")


def read(log: Path) -> str:
    return log.read_text("utf-8", "replace")


def run_quietly(command: "list[str]", log: Path, advice: str) -> None:
    """Its output goes to the log, which is shown only if it fails."""
    began = time.monotonic()
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output)
    with process:
        while process.returncode is None:
            try:
                process.wait(timeout=2)
            except subprocess.TimeoutExpired:
                show_progress(log, time.monotonic() - began)
    if process.returncode:
        ending = "\n".join(read(log).splitlines()[-LINES_SHOWN:])
        sys.exit(f"\n{ending}\n\n{advice} The whole log is {log}")
    done = f"    done in {time.monotonic() - began:.0f} s"
    say(f"\r{done:<64}" if sys.stderr.isatty() else done)


def lock(environment: Path) -> sqlite3.Connection:
    """SQLite is the one lock in Python's library that works everywhere and ends with its process."""
    environment.parent.mkdir(exist_ok=True)
    held, waiting = sqlite3.connect(f"{environment}.lock", timeout=1), False
    while not held.in_transaction:
        try:
            held.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            if not waiting:
                say("==> Another window is setting the course up. Waiting for it.")
            waiting = True
    return held


def is_made(environment: Path) -> bool:
    """An environment is tied to its path, so one that has been moved is made again."""
    return holds(environment / "made-for", str(ROOT)) and python_of(environment).exists()


def make(environment: Path) -> None:
    say(f"==> Making a private Python environment in {environment}")
    run_quietly(
        [sys.executable, "-m", "venv", "--clear", str(environment)],
        Path(f"{environment}.log"),
        "Python could not make an environment. On Debian or Ubuntu, first run "
        "`sudo apt install python3-venv`.",
    )
    (environment / "made-for").write_bytes(os.fsencode(ROOT))


def recipe() -> str:
    files = (ROOT / "constraints.txt", ROOT / "pyproject.toml")
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def install(environment: Path, name: str, requirement: str) -> None:
    """The stamp is written last, so an interrupted install is never taken as done."""
    unfinished = environment / f"unfinished-{name}"
    command = [str(python_of(environment)), "-um", "pip", "install", "--disable-pip-version-check"]
    command += ["--only-binary=:all:", "--constraint=constraints.txt", "--editable", requirement]
    if unfinished.exists():
        say("==> The last install did not finish, so it starts again.")
        command.append("--ignore-installed")  # pip would trust a half-written package
    say(f"==> Installing the {name}. This takes a few minutes, and happens only once.")
    unfinished.touch()
    run_quietly(
        command,
        Path(f"{environment}.log"),
        "The install failed, for the reason that pip gives above. Check your internet "
        "connection and run the same command again. docs/setup.md has more help.",
    )
    (environment / f"installed-{name}").write_bytes(recipe().encode())
    unfinished.unlink()


def set_up(environment: Path, name: str, requirement: str) -> None:
    def is_ready() -> bool:
        return is_made(environment) and holds(environment / f"installed-{name}", recipe())

    if is_ready():
        return
    with closing(lock(environment)):
        if not is_made(environment):
            make(environment)
        if not is_ready():
            install(environment, name, requirement)


def hand_over(environment: Path, *arguments: str) -> int:
    """Run the environment's Python, and leave Ctrl+C to it."""
    python = python_of(environment)
    os.environ["PATH"] = os.pathsep.join([str(python.parent), os.environ.get("PATH", "")])
    os.environ["COURSE_FOLDER"] = str(ROOT / "my_lessons")
    if os.name != "nt":
        os.execv(python, [str(python), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([str(python), *arguments])


def main(arguments: "list[str]") -> int:  # in quotes, as an old Python must reach the message
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"The course needs Python 3.11 or later, and this is {VERSION}. See docs/setup.md."
        )
    first, *rest = arguments or ["--"]
    if first in ("-h", "--help") or not (first in COMMANDS or first.startswith("--")):
        print(__doc__)
        return 0 if first.startswith("-") else 2
    if first in ("teach", "nbgrader"):
        set_up(TEACHER, "teacher's tools", ".[teaching]")
        program = [str(ROOT / "tools" / "teach.py")] if first == "teach" else ["-m", "nbgrader"]
        if arguments[:2] == ["nbgrader", "formgrade"]:  # its page for marking is in JupyterLab
            program, rest = ["-m", "jupyterlab"], rest[1:]
        return hand_over(TEACHER, *program, *rest)
    set_up(LEARNER, "course", ".")
    if first == "test":
        set_up(LEARNER, "tests", ".[test]")
        os.chdir(ROOT)
        workers = (os.cpu_count() or 1) + 1  # one more, as a browser test spends much time waiting
        return hand_over(LEARNER, "-m", "pytest", f"--numprocesses={workers}", *rest)
    command = arguments if first in COMMANDS else ["start", *arguments]
    return hand_over(LEARNER, "-m", "course_utils.cli", *command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish setting up.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Could not set the course up: {error}. Check that you may write to {ROOT}.")
