"""The built site, as files and in Chromium."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

import build_site
import lessons
from course_utils.exercises.catalogue import EXERCISES
from course_utils.workspace.folds import with_answers_folded, with_help

LESSONS = {f"notebooks/{source.stem}.html": source for source in lessons.SOURCES}
PAGES = ["index.html", "search.html", *(f"{name}.html" for name in build_site.GUIDES), *LESSONS]
DESKTOP, PHONE = {"width": 1400, "height": 900}, {"width": 360, "height": 740}


class Links(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.ids, self.targets = {""}, []
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.ids |= {value for name, value in attributes if name == "id"}
        self.targets += [urlsplit(value) for name, value in attributes if name in ("href", "src")]


def test_no_link_is_broken(site):
    pages = {file.resolve(): Links(file) for file in site.rglob("*.html")}
    assert len(pages) == len(PAGES)
    for file, links in pages.items():
        for link in (link for link in links.targets if not link.scheme):
            target = (file.parent / unquote(link.path or file.name)).resolve()
            assert target.is_file(), (file.name, link)
            assert target not in pages or link.fragment in pages[target].ids, (file.name, link)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_and_is_accessible_at_each_width_in_each_theme(page, name):
    from axe_playwright_python.sync_playwright import Axe

    for size in (DESKTOP, PHONE):
        for theme in ("light", "dark"):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            page.goto(name)
            page.evaluate("for (const d of document.querySelectorAll('details')) d.open = true")
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
            faults = [
                (fault["id"], node["html"][:200], node["failureSummary"])
                for fault in Axe().run(page).response["violations"]
                for node in fault["nodes"]
                if fault["impact"] in ("serious", "critical")
            ]
            assert faults == [], (size, theme)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_whole_and_works_by_keyboard(page, name):
    source = LESSONS[name]
    cells = lessons.for_learner(source).cells
    stills = nbformat.read(lessons.NOTEBOOKS / f"{source.stem}.ipynb", 4).cells
    shown = [o.get("data", {}).get("text/plain", "") for c in stills for o in c.get("outputs", [])]
    page.goto(name)
    article = page.locator("article")
    assert "Not attempted yet" not in article.inner_text()

    outcomes = article.locator(".cu-answer", has_text="See what happens").all()
    assert len(outcomes) == sum("guess" in cell.metadata for cell in cells)
    for outcome in outcomes:
        expect(outcome.locator(".cell_output").first).to_be_hidden()
        outcome.locator("summary").first.press("Enter")
        expect(outcome.locator(".cell_output").first).to_be_visible()

    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert article.locator("math[display=block]").count() == prose.count("$$") / 2
    assert not any("\\" in text for text in article.locator("math").all_text_contents())

    drawn = article.locator("img").evaluate_all("all => all.map(i => i.naturalWidth && i.alt)")
    assert all(drawn)
    for finding in (t.removeprefix("Figure: ") for t in shown if t.startswith("Figure: ")):
        assert finding in " ".join(drawn)  # a report's sheet is drawn here a panel at a time

    explorers = article.locator(".cu-explorer").all()
    assert len(explorers) >= sum(text.startswith("Explorer: ") for text in shown)
    for explorer in explorers:
        canvas, sliders = explorer.locator(".cu-canvas"), explorer.get_by_role("slider").all()
        assert sliders
        for slider in sliders:
            before = canvas.text_content()
            slider.press("End" if slider.input_value() == "0" else "Home")
            assert canvas.text_content() != before

    exercises = [EXERCISES[c.metadata.exercise] for c in cells if "exercise" in c.metadata]
    solutions = article.locator(".cu-help pre").all_text_contents()
    assert [code.strip() for code in solutions] == [e.code for e in exercises]
    assert article.locator(".cu-help").count() == sum(len(e.hints) + 1 for e in exercises)
    folded = [article.locator(".cu-help").last]
    if any("cu.quiz(" in cell.source for cell in cells):
        folded.append(article.locator("details", has_text=re.compile(r"Right\.")).last)
    for block in folded:
        expect(block.locator("div").first).to_be_hidden()
        block.locator("summary").press("Enter")
        expect(block.locator("div").first).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").press("Enter")
    assert download.value.suggested_filename == f"{source.stem}.ipynb"
    unspoiled = with_help(with_answers_folded(cells))
    assert nbformat.read(download.value.path(), 4).cells == unspoiled  # and so no outputs


def test_search_finds_a_lesson_and_the_glossary(page):
    page.goto("index.html")
    page.get_by_role("textbox", name="Search").fill("Brier")
    page.keyboard.press("Enter")
    for name in ("08_calibration", "glossary"):
        expect(page.locator(f"#search-results a[href*='{name}']").first).to_be_visible()


def test_the_menu_opens_by_keyboard_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("index.html")
    link = page.locator(".sidebar-tree").get_by_role("link", name="Start here")
    expect(link).not_to_be_in_viewport()
    page.get_by_role("button", name="site navigation").press("Enter")
    expect(link).to_be_in_viewport()


def test_explorers_work_from_a_disk_with_no_server(chromium, site):
    with chromium.new_page() as page:
        page.goto((site / "notebooks" / "00_start_here.html").as_uri())
        expect(page.get_by_role("slider")).to_be_visible()
