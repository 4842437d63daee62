"""Every page at both widths and in both themes, with everything unfolded and a reader's work in it."""

from pathlib import Path

import pytest

import contents

pytest.importorskip("latex2mathml", reason="install the site extra")

from axe_playwright_python.sync_playwright import Axe  # noqa: E402

from website.pages import GUIDES  # noqa: E402

NAMES = ["index", "work", *GUIDES, *(f"notebooks/{name}" for name in contents.NAMES)]
WORK = Path(__file__).with_name("stored-1.json").read_text("utf-8")
SETTLED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))))"
HIDDEN_WITH_NO_CUE = """[...document.querySelectorAll("article :is(pre, .output, .table-wrapper, .math.block, textarea)")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 && !box.nextElementSibling?.matches(".scroll-cue"))
    .map((box) => box.textContent.slice(0, 80))"""


@pytest.mark.parametrize("name", [*(f"{name}.html" for name in NAMES), "search.html?q=recall"])
def test_a_page_fits_and_is_accessible_at_each_width_in_each_theme(page, name):
    page.add_init_script(f"localStorage.setItem('classifier-course', {WORK!r})")
    for width, height in [(1400, 900), (360, 740)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(name)
        page.add_style_tag(content="* { transition: none !important; }")
        page.evaluate("for (const d of document.querySelectorAll('details')) d.open = true")
        if name == "work.html":
            page.get_by_role("button", name="Menu").click()
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            page.evaluate(SETTLED)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(HIDDEN_WITH_NO_CUE) == []
            found = Axe().run(page, options={"resultTypes": ["violations"]}).response
            faults = [
                (fault["id"], node["html"][:200], node["failureSummary"])
                for fault in found["violations"]
                for node in fault["nodes"]
                if fault["impact"] in ("serious", "critical")
            ]
            assert faults == [], (width, theme)
