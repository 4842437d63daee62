"""A real JupyterLab in Chromium, for the browser tests, the benchmark and the screenshots."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",  # or, with no graphics card, Chromium spends time imitating one
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
SETTINGS = {
    "apputils-extension/themes": {"adaptive-theme": True},
}
EVERY_CELL = {"notebook-extension/tracker": {"windowingMode": "none"}}  # even those off the screen
PANEL = "window.jupyterapp.shell.currentWidget"
OPEN = """async (path) => {
    window.jupyterapp.shell.expandLeft();
    await window.jupyterapp.commands.execute("docmanager:open", {path});
}"""
CLOSE = """async () => {
    for (const widget of [...window.jupyterapp.shell.widgets("main")]) {
        await widget.sessionContext?.shutdown();
        if (widget.context) widget.dispose();
    }
}"""


def find_browser() -> str | None:
    """The program named by COURSE_BROWSER, or a Chromium or Chrome on the PATH."""
    names = [os.environ.get("COURSE_BROWSER", ""), "chromium-headless-shell"]  # the quickest
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Lab:
    """A running server. `outside` lists the requests to other hosts, all of which were blocked."""

    folder: Path
    address: str
    browser: Browser
    outside: list[str] = field(default_factory=list)

    def write(self, name: str, *cells: str) -> str:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @cached_property
    def _tab(self) -> Page:
        page, root = self.browser.new_page(), self.address.split("/lab")[0]
        page.set_default_timeout(90_000)
        own = (root, "blob:", "data:")
        page.on("request", lambda r: None if r.url.startswith(own) else self.outside.append(r.url))
        return page

    @contextmanager
    def open(
        self, name: str | None = None, size: tuple[int, int] = (1280, 1000), afresh: bool = False
    ) -> Iterator[Page]:
        """A notebook with its kernel ready. With no name, wherever the printed address leads.

        JupyterLab is slow to load, so notebooks take turns in one tab, as a learner's do.
        """
        page = self._tab
        page.set_viewport_size({"width": size[0], "height": size[1]})
        if name is None:
            page.goto(self.address)
        elif afresh or page.url == "about:blank":
            page.goto(re.sub(r"/lab.*\?", f"/lab/tree/{name}?reset&", self.address))
        else:
            page.evaluate(OPEN, name)
        page.wait_for_function(
            f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        try:
            yield page
        finally:
            page.evaluate(CLOSE)


def run_all(page: Page, wait: bool = True) -> None:
    command = "window.jupyterapp.commands.execute('notebook:run-all-cells')"
    page.evaluate(command if wait else f"void {command}")


def python(page: Page, code: str) -> str:
    """What the notebook's kernel prints for some code."""
    printed: str = page.evaluate(
        f"""async (code) => {{
            let text = "";
            const run = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
            run.onIOPub = ({{content}}) => {{ text += content.text ?? content.evalue ?? ""; }};
            await run.done;
            return text;
        }}""",
        code,
    )
    return printed.strip()


def explorers(page: Page) -> Locator:
    return page.locator(".cu-explorer")


def _address(log: Path, server: subprocess.Popen[bytes]) -> str:
    for _ in range(600):
        if found := re.search(
            r"(http://127\.0\.0\.1:\d+/lab\S*token=\w+)\s", log.read_text("utf-8", "replace")
        ):
            return found[1]
        if server.poll() is not None:
            break
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")


@contextmanager
def serving(scratch: Path, browser: Browser, every_cell: bool = True) -> Iterator[Lab]:
    """Start the course as a learner does, with Jupyter's own files kept in `scratch`."""
    for plugin, values in (SETTINGS | (EVERY_CELL if every_cell else {})).items():
        file = scratch / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    (scratch / "jupyter_server_config.json").write_text(
        '{"LabApp": {"expose_app_in_browser": true}}'
    )
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
    env = os.environ | dict.fromkeys(homes, str(scratch))
    env["JUPYTERLAB_SETTINGS_DIR"] = str(scratch / "settings")
    folder, log = scratch / "lessons", scratch / "server.log"
    command = [sys.executable, "-m", "course_utils.cli", "start", str(folder), "--no-browser"]
    command.append("--port=0")  # any free one, as tests run side by side
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        yield Lab(folder, _address(log, server), browser)
    finally:
        server.terminate()
        server.wait()


@contextmanager
def running(scratch: Path) -> Iterator[Lab]:
    """The course, and a browser to open it in."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        with serving(scratch, browser) as lab:
            yield lab
