"""Opening JupyterLab on a learner's folder. Its log is shown only if it fails."""

import os
import sys
import tempfile
import threading
import traceback
from pathlib import Path

from filelock import FileLock
from jupyter_core.paths import jupyter_runtime_dir
from jupyterlab.labapp import LabApp

LINES_SHOWN = 30


def _terminal() -> dict[str, list[str]]:
    """As its output goes to a log, JupyterLab would open a login shell, which may reset the PATH."""
    return {"shell_command": [os.environ.get("SHELL") or "sh"]} if os.name == "posix" else {}


def _serve(options: list[str], runtime: Path, terminal: int, browser: bool) -> None:
    # The server picks a free port some time before it takes it, so two must not start at once.
    with FileLock(runtime / "course-utils.lock", timeout=120) as lock:
        server = LabApp.initialize_server(options, terminado_settings=_terminal())

        def announce() -> None:
            lock.release()
            opens = "Your browser opens it. If not, go to" if browser else "Go to"
            said = (
                f"JupyterLab is running. {opens} this address:\n\n    {server.local_url}\n\n"
                "Keep this window open. To stop, press Ctrl+C twice.\n"
            )
            os.write(terminal, said.encode())

        server.io_loop.call_later(0.1, announce)
        server.start()
    # A request that arrives as the server stops can leave a thread for which Python would wait for ever.
    leaving = threading.Timer(3, os._exit, [0])
    leaving.daemon = True
    leaving.start()


def launch(folder: Path, lesson: str, port: int | None, browser: bool) -> None:
    """JupyterLab keeps its defaults of a token, and of listening on this computer alone."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # threads that wait for a busy core stall a fit
    options = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{lesson}"]
    # An editable install has a copy of the extension, which `git pull` does not renew.
    options.append(f"--LabApp.extra_labextensions_path={Path(__file__).with_name('extensions')}")
    if port is not None:
        options.append(f"--port={port}")
    if not browser:
        options.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    (runtime := Path(jupyter_runtime_dir())).mkdir(mode=0o700, parents=True, exist_ok=True)
    log, path = tempfile.mkstemp(".log", "course-utils-", runtime)  # private, as it holds the token
    print(f"Starting JupyterLab. Its log is {path}", flush=True)
    terminal = {stream: os.dup(stream) for stream in (1, 2)}
    for stream in terminal:
        os.dup2(log, stream)  # the kernels write there too
    failed = False
    try:
        _serve(options, runtime, terminal[1], browser)
    except (Exception, SystemExit):
        traceback.print_exc(limit=0, chain=False)
        failed = True
    finally:
        sys.stdout.flush()
        for stream, own in terminal.items():
            os.dup2(own, stream)
        os.close(log)
    if failed:
        ending = "\n".join(Path(path).read_text("utf-8", "replace").splitlines()[-LINES_SHOWN:])
        sys.exit(
            f"{ending}\n\nJupyterLab stopped, for the reason above. docs/setup.md has more help."
        )
    print("JupyterLab has stopped. Run the same command to go on.", flush=True)
