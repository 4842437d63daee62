"""The built site, as files and in Chromium."""

import gzip
import re

import nbformat
import pytest
from playwright.sync_api import expect

import blocks
import contents
import forms
from course_utils.checking.choices import Choose

LESSONS = {f"notebooks/{name}.html": blocks.read(name, "site") for name in contents.NAMES}
NOTEBOOK_TALK = r"Shift \+(?! Enter checks)|[Kk]ernel|[Dd]ouble-click|[Rr]un (the|this|that|its|a) cell|(next|new) cell|toolbar"
DESKTOP, PHONE = {"width": 1400, "height": 900}, {"width": 360, "height": 740}


def weight(responses):
    """In compressed bytes, without the figures."""
    return sum(len(gzip.compress(each.body(), 6)) for each in responses if ".png" not in each.url)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_whole_and_works_by_keyboard(page, name):
    source = LESSONS[name]
    cells = forms.story(source).cells
    stills = nbformat.read(contents.NOTEBOOKS / f"{source.name}.ipynb", 4).cells
    shown = [o.get("data", {}).get("text/plain", "") for c in stills for o in c.get("outputs", [])]
    asked = []
    page.context.on("response", lambda response: asked.append(response))
    page.goto(name)
    article = page.locator("article")
    assert "Not attempted yet" not in article.inner_text()
    if name != "notebooks/00_start_here.html":
        expect(article.locator(".illustration").first).to_be_in_viewport()
    expect(page.locator("[data-progress]")).to_contain_text("0 of")

    guesses = article.locator("[data-guess]").all()
    assert len(guesses) == sum(isinstance(block, blocks.Guess) for block in source.blocks)
    for number, guess in enumerate(guesses):
        outcome = article.locator(".outcome").nth(number)
        expect(outcome.locator(".shown").first).to_be_hidden()
        skip, option = outcome.locator("summary").first, guess.get_by_role("button").last
        (skip if number % 2 else option).press("Enter")
        expect(outcome.locator(".shown").first).to_be_visible()
        is_for_the_reader_to_find = "_explorer(" in outcome.text_content()
        for told in (outcome.get_by_text("The answer:"), guess.locator("button.cu-right")):
            expect(told).to_be_visible(visible=not is_for_the_reader_to_find)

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

    exercises = [block.exercise for block in source.exercises]
    placed = article.locator("[data-kind]").evaluate_all("all => all.map(e => e.dataset.exercise)")
    assert placed == [exercise.id for exercise in exercises]
    solutions = article.locator(".cu-help :is(pre, p:has-text('The answer:') > strong)")
    wanted = [e.right if isinstance(e, Choose) else e.code for e in exercises]
    assert [text.strip() for text in solutions.all_text_contents()] == wanted
    assert article.locator(".cu-help").count() == sum(len(e.hints) + 1 for e in exercises)
    for block in article.locator(".cu-help").all()[-1:]:
        expect(block.locator("summary + *")).to_be_hidden()
        block.locator("summary").press("Enter")
        expect(block.locator("summary + *")).to_be_visible()

    page.evaluate("for (const d of document.querySelectorAll('details')) d.open = true")
    assert re.findall(NOTEBOOK_TALK, article.inner_text()) == []
    assert [each.url for each in asked if "/python/" in each.url] == []
    assert weight(asked) < 300_000


def test_the_menu_opens_by_keyboard_on_a_phone_and_changes_the_theme(page):
    page.set_viewport_size(PHONE)
    page.goto("index.html")
    link = page.locator("#menu").get_by_role("link", name="Start here")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Menu").press("Enter")
    expect(link).to_be_in_viewport()
    page.get_by_role("button", name="Light or dark").press("Enter")
    link.click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_home_page_opens_on_its_question_with_messages_and_one_button(page):
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        page.goto("index.html")
        expect(page.get_by_role("heading", name="98% accurate")).to_be_in_viewport()
        expect(page.locator(".message").first).to_be_in_viewport()
        expect(page.get_by_role("link", name="Start the course")).to_be_in_viewport()
    expect(page.get_by_text("both got through")).to_be_hidden()
    page.get_by_role("button", name="about half").click()
    expect(page.get_by_text("both got through")).to_be_visible()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".cu-caption")).to_contain_text("Spam stopped: 50 of 100")
    assert not re.search("T[PN]|F[PN]|[Tt]hreshold|[Rr]ecall", page.locator(".shown").inner_text())


def test_the_repository_is_linked_wherever_a_reader_needs_the_code(site):
    binder = "https://mybinder.org/v2/gh/OWNER/NAME/HEAD?urlpath=lab/tree/my_lessons/"
    for name, wanted in {
        "index.html": [f"{binder}00_start_here.ipynb", "https://github.com/OWNER/NAME"],
        "docs/setup.html": [
            f"{binder}00_start_here.ipynb",
            "https://github.com/OWNER/NAME/archive/HEAD.zip",
        ],
        "notebooks/04_spam_imbalance.html": [f"{binder}04_spam_imbalance.ipynb"],
    }.items():
        assert set(wanted) <= set(re.findall('href="(.*?)"', (site / name).read_text("utf-8")))
    assert "THE_REPOSITORY" not in (site / "docs" / "setup.html").read_text("utf-8")


def test_after_back_a_slider_and_its_picture_agree(page):
    page.goto("index.html")
    page.get_by_role("slider").press("Home")
    page.goto("docs/glossary.html")
    page.go_back()
    page.wait_for_timeout(300)  # the browser restores a form after the page has loaded
    line = float(page.get_by_role("textbox", name="type a value").input_value())
    assert (page.get_by_role("slider").input_value() == "0") == (line == 0)
    assert ("100 of 100" in page.locator(".cu-caption").text_content()) == (line == 0)


def test_on_a_phone_every_column_and_the_progress_are_in_view(page):
    page.set_viewport_size(PHONE)
    page.goto("notebooks/04_spam_imbalance.html")
    page.get_by_role("button", name="none", exact=True).click()
    precision = page.get_by_role("cell", name="undefined")
    precision.scroll_into_view_if_needed()
    expect(precision).to_have_text("undefined")
    expect(precision).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-progress]")).to_be_in_viewport(ratio=1)
    page.set_viewport_size(DESKTOP)
    expect(page.locator(".stacked:visible")).to_have_count(0)


def test_a_report_keeps_its_tables_where_they_fit(page):
    page.set_viewport_size(DESKTOP)
    page.goto("notebooks/12_your_own_model.html")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    report = page.locator(".output:has(.cu-report table)").first
    expect(report.get_by_role("columnheader", name="95% interval").first).to_be_visible()
    assert report.evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def test_from_a_folder_it_is_a_book_that_says_what_it_cannot_do(chromium, site):
    with chromium.new_page() as page:
        page.goto((site / "notebooks" / "00_start_here.html").as_uri())
        expect(page.get_by_role("slider")).to_be_visible()
        expect(page.locator("#count_at_least")).to_contain_text("Code is not checked here")
        page.get_by_role("button", name="0.25").click()
        expect(page.locator("#mean_of_a_mask")).to_contain_text("Right.")
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("searchbox", name="Search").fill("mask")
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name="Glossary: mask")).to_be_visible()


def test_built_without_npm_it_takes_answers_and_says_what_it_lacks(page, site, monkeypatch):
    import build_site

    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(build_site, "NAMES", contents.NAMES[:1])
    python, libraries, links = build_site.lay_out(site / "plain", None)
    assert "npm is not installed" in python and "editor" in libraries and "--repository" in links
    page.goto("plain/index.html")
    expect(page.locator("article")).to_contain_text("built without Python")
    assert "github.com" not in page.content()
    page.get_by_role("link", name="Start the course").click()
    expect(page.locator("#count_at_least")).to_contain_text("built without Python")
    expect(page.get_by_role("button", name="Check")).to_be_disabled()
    page.get_by_role("button", name="0.25").click()
    expect(page.locator("#mean_of_a_mask")).to_contain_text("Right.")
