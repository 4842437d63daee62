import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

import contents
import lab

REPOSITORY = "https://github.com/OWNER/NAME"


@pytest.fixture(scope="session")
def equipment():
    """Checked before the slow build."""
    if not all(map(find_spec, ["axe_playwright_python", "latex2mathml"])):
        pytest.skip('The site extra is absent: pip install -c constraints.txt -e ".[site]"')
    if not lab.find_browser():
        stop = pytest.fail if os.environ.get("COURSE_NEEDS_BROWSER") else pytest.skip
        stop("No Chromium or Chrome is on the PATH. Set COURSE_BROWSER to the program's path.")


@pytest.fixture(scope="session")
def site(equipment, tmp_path_factory):
    """Built once. With several workers, the first to come builds it and the others wait."""
    base = tmp_path_factory.getbasetemp()
    host = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "host"
    out, finished = host / "course", host / "finished"
    with suppress(FileExistsError):
        host.mkdir()
        try:
            builder = contents.ROOT / "tools" / "build_site.py"
            subprocess.run([sys.executable, builder, out, "--repository", REPOSITORY], check=True)
        finally:
            finished.touch()
    while not finished.exists():
        time.sleep(0.5)
    assert out.is_dir(), "The build failed."
    return out


@pytest.fixture(scope="session")
def python(site):
    if not (site / "python").is_dir():
        stop = pytest.fail if os.environ.get("COURSE_NEEDS_BROWSER") else pytest.skip
        stop("The site was built without Python, which needs npm and a network.")


@pytest.fixture(scope="module")
def address(site):
    """The site lies below the host's root, as it does on GitHub Pages."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="module")
def chromium(equipment):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lab.find_browser(), args=lab.QUIET)


@pytest.fixture
def new_reader(chromium, address):
    """Each is a tab in a browser of its own. A console error, or a request to another host, fails the test."""
    contexts, faults = [], []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    def new_reader():
        contexts.append(context := chromium.new_context(base_url=address))
        context.route(lambda url: not url.startswith((address, "blob:")), block)
        context.on("weberror", lambda error: faults.append(error.error.message))
        tab = context.new_page()
        tab.on("console", lambda note: faults.append(note.text) if note.type == "error" else None)
        tab.faults = faults
        return tab

    yield new_reader
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_reader):
    return new_reader()


@pytest.fixture
def check(python):
    """Type an answer, press Check or Run, and wait. Gives the feedback's element."""

    def check(page, exercise_id, code, press="Check"):
        exercise = page.locator(f"[data-exercise={exercise_id}]")
        exercise.get_by_role("textbox").focus()
        exercise.locator(".cm-content").fill(code)
        button = exercise.get_by_role("button", name=press)
        button.click()
        expect(button).to_be_enabled(timeout=120_000)
        return exercise.get_by_role("status")

    return check
