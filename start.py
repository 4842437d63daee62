"""Set the course up in a private environment, and open it.

    python start.py [--no-browser] [--port N]   open the lessons in JupyterLab
    python start.py progress [DIR ...]          show what you, or a class, have passed
    python start.py update                      bring in corrected lessons, and keep your work
    python start.py report FILE [OPTIONS]       evaluate a file of predictions
    python start.py teach OUT [OPTIONS]         write a teacher's keys, slides and homework
    python start.py mark OUT HANDED_IN          mark that homework, from a folder or a ZIP
    python start.py nbgrader ARGUMENTS          run nbgrader itself, in OUT/marking
    python start.py test [PYTEST ARGUMENTS]     run the tests

It needs only Python 3.11 or later. The first run needs the internet, and later runs do not.
"""

import ast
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
COMMANDS = ("progress", "update", "report", "teach", "mark", "nbgrader", "test")
FOLDERS = {"teach": ["OUT"], "mark": ["OUT", "HANDED_IN"]}  # what each must be given
LINES_SHOWN = 30
# uv reads none of pip's settings, so those that say where packages come from are passed on.
UV_NAMES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "proxy": "HTTPS_PROXY HTTP_PROXY",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
}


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


def run_quietly(command: "list[str]", log: Path, settings: "dict[str, str] | None" = None) -> bool:
    """Whether it worked. Its output goes to the log."""
    began = time.monotonic()
    with log.open("wb") as output:
        variables = os.environ | (settings or {})
        process = subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output, env=variables)
    with process:
        while process.returncode is None:
            try:
                process.wait(timeout=2)
            except subprocess.TimeoutExpired:
                show_progress(log, time.monotonic() - began)
    done = f"    {'stopped after' if process.returncode else 'done in'} {time.monotonic() - began:.0f} s"
    say(f"\r{done:<64}" if sys.stderr.isatty() else done)
    return not process.returncode


def give_up(log: Path, advice: str) -> None:
    ending = "\n".join(read(log).splitlines()[-LINES_SHOWN:])
    sys.exit(f"\n{ending}\n\n{advice} The whole log is {log}")


def lock(environment: Path) -> sqlite3.Connection:
    """Nothing is installed yet, and SQLite is the one lock of Python's own that works everywhere."""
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
    log = Path(f"{environment}.log")
    if not run_quietly([sys.executable, "-m", "venv", "--clear", str(environment)], log):
        give_up(
            log,
            "Python could not make an environment. On Debian or Ubuntu, first run "
            "`sudo apt install python3-venv`.",
        )
    (environment / "made-for").write_bytes(os.fsencode(ROOT))


def recipe() -> str:
    files = (ROOT / "constraints.txt", ROOT / "pyproject.toml")
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def pip_settings(python: str) -> "dict[str, str]":
    """What `pip install` would use: a variable comes before its own section, and that before all."""
    listed = subprocess.run([python, "-m", "pip", "config", "list"], capture_output=True, text=True)
    found = re.findall(r"^(global|install|:env:)\.([\w-]+)=(.*)$", listed.stdout, re.MULTILINE)
    found.sort(key=lambda setting: ["global", "install", ":env:"].index(setting[0]))
    return {name: ast.literal_eval(value) for _, name, value in found}


def for_uv(pips: "dict[str, str]") -> "dict[str, str]":
    settings = {
        "UV_CACHE_DIR": str(ROOT / ".course-env" / "cache"),
        "UV_NO_CONFIG": "1",
        "UV_SYSTEM_CERTS": "1",  # as pip does, it trusts a company's certificates,
        "UV_INDEX_STRATEGY": "unsafe-best-match",  # and looks in every index that it was given
    }
    for name in pips.keys() & UV_NAMES.keys():
        value = ("," if name == "find-links" else " ").join(pips[name].split())
        settings |= dict.fromkeys(UV_NAMES[name].split(), pips[name] if "cert" in name else value)
    return settings


def install(environment: Path, name: str, requirement: str) -> None:
    """uv is several times as fast as pip. Where it fails, pip may still know the way.

    The stamp is written last, so an interrupted install is never taken as done.
    """
    python, log = str(python_of(environment)), Path(f"{environment}.log")
    pinned = ["--only-binary=:all:", "--constraint=constraints.txt"]
    pip = [python, "-um", "pip", "install", "--disable-pip-version-check", *pinned]
    uv = [python, "-um", "uv", "pip", "install", f"--python={python}", *pinned]
    if (unfinished := environment / f"unfinished-{name}").exists():
        say("==> The last install did not finish, so it starts again.")
        pip.append("--ignore-installed")  # each would trust a half-written package
        uv.append("--reinstall")
    say(f"==> Installing the {name}. This happens only once.")
    unfinished.touch()
    pips = pip_settings(python)
    uv += [f"--constraint={file}" for file in pips.get("constraint", "").split()]
    if pips.get("no-index", "no").lower() not in ("no", "false", "off", "0"):
        uv.append("--no-index")
    wanted = ["--editable", requirement]
    if not (run_quietly([*pip, "uv"], log) and run_quietly([*uv, *wanted], log, for_uv(pips))):
        say("==> The quick way did not work, so pip will do it. This takes a few minutes.")
        if not run_quietly([*pip, *wanted], log):
            give_up(
                log,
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
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # uv compiles nothing, so each start would
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # threads that wait for a busy core stall a fit
    if os.name != "nt":
        os.execv(python, [str(python), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([str(python), *arguments])


def require_folders(command: str, arguments: "list[str]") -> None:
    """Before the install, which takes a while."""
    takes_a_value = re.compile(r"--(?!exact)[\w-]+").fullmatch
    given = [
        word
        for before, word in zip(["", *arguments], arguments)  # noqa: B905
        if not word.startswith("--") and not takes_a_value(before)
    ]
    if {"-h", "--help"} & set(arguments):
        return
    if len(given) < len(FOLDERS[command]):
        wanted = " ".join(FOLDERS[command])
        sys.exit(f"Name the folder too: python start.py {command} {wanted}. See docs/teaching.md.")
    for name in given if command == "mark" else []:
        if not Path(name).expanduser().exists():
            sys.exit(f"There is no {name}. Check its name.")


def main(arguments: "list[str]") -> int:  # in quotes, as an old Python must reach the message
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"The course needs Python 3.11 or later, and this is {VERSION}. See docs/setup.md."
        )
    first, *rest = arguments or ["--"]
    if first in ("-h", "--help") or not (first in COMMANDS or first.startswith("--")):
        print(__doc__)
        return 0 if first.startswith("-") else 2
    if first in FOLDERS:
        require_folders(first, rest)
    if first in (*FOLDERS, "nbgrader"):
        set_up(TEACHER, "teacher's tools", ".[teaching]")
        program = [str(ROOT / "tools" / f"{first}.py")] if first in FOLDERS else ["-m", "nbgrader"]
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
