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

from playwright.sync_api import Page, sync_playwright

import blocks
import contents
import lab
from course_utils.checking.functions import WriteFunction
from course_utils.lessons import EXERCISES

# From a click on Check until the verdict is on the page.
CHECK = """([id, code]) => new Promise((done) => {
    const exercise = document.getElementById(id);
    const button = exercise.querySelector(".check");
    exercise.querySelector("textarea").value = code;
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


def times(page: Page) -> None:
    first, later = [], []
    for source in map(blocks.read, contents.NAMES):
        ids = [block.exercise.id for block in source.exercises]
        functions = [id for id in ids if isinstance(EXERCISES[id], WriteFunction)]
        if not functions:
            continue
        page.goto(f"notebooks/{source.name}.html")
        first.append(page.evaluate(CHECK, [functions[0], EXERCISES[functions[0]].code]))
        for id in functions:
            right = EXERCISES[id].code
            wrong = right.replace("return ", "return 0.3 + ")  # no known mistake, so all are tried
            for code in (right, wrong):
                page.wait_for_timeout(1000)  # a reader types between checks
                later.append(page.evaluate(CHECK, [id, code]))
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", PEER], check=True)
    peer = time.perf_counter() - start
    print(f"first check, nothing cached: {first[0]:.1f} s; a new Python: {peer:.2f} s")
    print(f"first check on each later page: median {statistics.median(first[1:]):.1f} s")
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
        times(browser.new_page(base_url=f"http://127.0.0.1:{server.server_port}/"))


if __name__ == "__main__":
    main()
