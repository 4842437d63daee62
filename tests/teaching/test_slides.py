"""Every lesson's slides, opened from a file in a browser that has no network."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

import blocks
import contents
import lab

pytest.importorskip("latex2mathml", reason="latex2mathml is missing: install the teaching extra")

from teaching import slides  # noqa: E402

FAULTS = """(slides) => slides.flatMap((slide) => {
    const edge = slide.getBoundingClientRect();
    const parts = [...slide.querySelectorAll("h2, p, li, table, pre, img, math, svg, .cu-reader, .output")];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const spills = boxes.some((box) => box.bottom > edge.bottom || box.right > edge.right);
    const squashed = [...slide.querySelectorAll("img[src^='data:image/png']")].some((picture) => picture.offsetHeight < 400);
    const unread = /\\$\\$|\\*\\*\\w|\\|--|\\|:-/.test([...slide.querySelectorAll("p")].map((p) => p.textContent));
    return spills || squashed || unread ? [`${slide.ariaLabel}: ${slide.firstElementChild.textContent}`] : [];
})"""


@pytest.fixture(scope="module")
def chromium():
    if not lab.find_browser():
        stop = pytest.fail if os.environ.get("COURSE_NEEDS_BROWSER") else pytest.skip
        stop("No Chromium or Chrome is on the PATH. Set COURSE_BROWSER to the program's path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lab.find_browser(), args=lab.QUIET)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("slides")


@pytest.fixture
def show(chromium, out):
    """Open a lesson's slides. An error, or a request for anything else, fails the test."""
    page, faults = chromium.new_page(viewport={"width": 1280, "height": 764}, offline=True), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda r: None if r.is_navigation_request() else faults.append(r.url))

    def open_deck(number):
        source = blocks.read(contents.NAMES[number])
        if not (file := out / f"{source.name}.html").exists():
            file.write_text(slides.deck(source, contents.NAMES), "utf-8")
        page.goto(file.as_uri())
        return page

    yield open_deck
    page.close()
    assert faults == []


def go_to(page, title):
    titles = page.locator(".slide > :is(h1, h2)").all_text_contents()
    page.goto(f"{page.url.split('#')[0]}#{titles.index(title) + 1}")
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    return page.locator("article:not([inert])")


@pytest.mark.parametrize("number", range(len(contents.NAMES)))
def test_every_slide_fits_and_has_notes(show, number):
    page = show(number)
    for explorer in page.locator(".cu-explorer").all():
        expect(explorer.locator("svg text").first).to_be_attached()
    assert page.locator(".slide").evaluate_all(FAULTS) == []
    notes = page.locator(".notes > :first-child").all_text_contents()
    assert len(notes) == page.locator(".slide").count() > 1 and all(notes)


def test_the_slider_works_and_keeps_the_arrow_keys_to_itself(show):
    slide = go_to(page := show(5), "Move the threshold")
    slider = slide.get_by_role("slider")
    slide.get_by_role("textbox").fill("0.21")
    slider.press("ArrowLeft")
    expect(slide.locator(".cu-boxes")).to_contain_text("FP 62")
    page.keyboard.press("PageDown")
    expect(slide.locator("h2").first).to_have_text("Lower the threshold, one score at a time")


def test_an_answer_waits_for_a_key_and_a_reload_keeps_the_place(show):
    slide = go_to(page := show(15), "Question 1")
    expect(slide.locator(".later")).to_be_hidden()
    page.keyboard.press("Space")
    expect(slide.locator(".later")).to_be_visible()
    expect(slide.locator(".later")).to_have_text("b) 50 in 200")
    page.keyboard.press("Space")
    page.reload()
    expect(page.get_by_role("heading", name="Question 2", exact=True)).to_be_visible()


def test_notes_stay_off_the_screen_until_asked_for_and_follow_in_their_own_window(show):
    slide = go_to(page := show(15), "Question 1")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".notes")).to_contain_text(
        "b) Right. You are asking about the flagged"
    )
    expect(slide.locator(".notes")).to_be_hidden()
    opened.value.keyboard.press("ArrowLeft")
    expect(slide.locator("h2").first).to_have_text("How to answer")
    expect(opened.value.locator(".notes")).to_contain_text("Let the class answer")
    page.keyboard.press("n")
    expect(slide.locator(".notes")).to_be_in_viewport()
