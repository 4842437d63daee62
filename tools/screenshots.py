"""Take the README's screenshots in real JupyterLab: python tools/screenshots.py"""

import tempfile
from pathlib import Path

import course_utils as cu
import lab
from contents import ROOT


def main() -> None:
    images = ROOT / "docs" / "images"
    with tempfile.TemporaryDirectory() as scratch, lab.running(Path(scratch)) as server:
        with server.open("05_roc_threshold.ipynb") as page:
            lab.run_all(page)
            explorer = lab.explorers(page).first
            explorer.get_by_role("button", name="precision").click()
            page.mouse.move(0, 0)
            explorer.screenshot(path=images / "threshold-explorer.png")

        file = Path(scratch) / "report.html"
        cu.report(cu.sample_file(), positive="spam", fp_cost=10, fn_cost=1).save(file)
        page = server.browser.new_page(viewport={"width": 940, "height": 500})
        page.goto(file.as_uri())
        page.evaluate(
            "document.querySelectorAll('section:nth-of-type(n+2)').forEach(s => s.remove())"
        )
        page.screenshot(path=images / "report.png", full_page=True)


if __name__ == "__main__":
    main()
