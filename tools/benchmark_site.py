"""The bytes and the time that the site takes to check code, beside the same checker in a new Python.

python tools/benchmark_site.py SITE
"""

import argparse
import gzip
import statistics
import subprocess
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Page, Response, sync_playwright

import blocks
import contents
import lab
from course_utils.checking.functions import WriteFunction

# From a click on Check until the verdict is on the page.
CHECK = """(button) => new Promise((done) => {
    const start = performance.now();
    button.click();
    new MutationObserver(() => button.ariaDisabled === "false" && done((performance.now() - start) / 1000))
        .observe(button, {attributes: true});
})"""
PEER = "import course_utils as cu; cu.check('count_at_least', lambda v, c: sum(v >= c))"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def sizes(site: Path) -> None:
    files = [file.read_bytes() for file in (site / "python").rglob("*") if file.is_file()]
    packed = sum(len(gzip.compress(content, 6)) for content in files)
    print(f"Python: {packed / 1e6:.1f} MB with gzip, {sum(map(len, files)) / 1e6:.1f} MB without")


def weight(browser: Browser, address: str) -> float:
    """The kilobytes that a newcomer fetches to read a page, with gzip and without its figures."""
    fetched: list[Response] = []
    with browser.new_page() as page:
        page.on("response", lambda response: fetched.append(response))
        page.goto(address, wait_until="networkidle")
        bodies = [each.body() for each in fetched if not each.url.endswith(".png")]
    return sum(len(gzip.compress(body, 6)) for body in bodies) / 1000


def timed(page: Page, exercise: str, code: str) -> float:
    page.locator(f"#{exercise} .cm-content").fill(code)
    return float(page.locator(f"#{exercise} .check").evaluate(CHECK))


def times(page: Page) -> None:
    """The reader goes on by the link at each lesson's end, and checks at once."""
    first, later = [], []
    page.goto(f"notebooks/{contents.NAMES[0]}.html")
    for source in map(blocks.read, contents.NAMES):
        page.locator(f"[data-page='notebooks/{source.name}']").wait_for()
        functions = [e.exercise for e in source.exercises if isinstance(e.exercise, WriteFunction)]
        first += [timed(page, each.id, each.code) for each in functions[:1]]
        for each in functions:
            wrong = each.code.replace(
                "return ", "return 0.3 + "
            )  # fits no mistake, so all are tried
            for code in (wrong, each.code):
                page.wait_for_timeout(1000)  # a reader types between checks
                later.append(timed(page, each.id, code))
        page.locator("a.next").click()
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", PEER], check=True)
    peer = time.perf_counter() - start
    print(f"first check, nothing cached: {first[0]:.1f} s; a new Python: {peer:.2f} s")
    median, most = statistics.median(first[1:]), max(first[1:])
    print(f"first check on a later page: median {median:.2f} s, at most {most:.2f} s")
    print(f"  the slowest, as a share of the first page's: {most / first[0]:.3f}")
    median, most = 1000 * statistics.median(later), 1000 * max(later)
    print(f"{len(later)} later checks: median {median:.0f} ms, at most {most:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that build_site.py wrote")
    site = parser.parse_args().site
    if not (site / "python").is_dir():
        parser.error(f"{site} is not a site with Python in it. Build one with build_site.py.")
    sizes(site)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site))
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=lab.find_browser(), args=lab.QUIET)
        address = f"http://127.0.0.1:{server.server_port}/"
        weights = [weight(browser, f"{address}notebooks/{name}.html") for name in contents.NAMES]
        print(f"a lesson: {min(weights):.0f} to {max(weights):.0f} kB")
        times(browser.new_page(base_url=address))


if __name__ == "__main__":
    main()
