"""Cases that are dragged, read and watched, in JupyterLab and on a plain page alike."""

import io
import re

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import course_utils as cu
from course_utils.display import standalone
from lab import python, run_all

ODD = "<img src=x onerror=alert(1)> $a_b$"
CALL = (
    "cu.threshold_explorer([1, 1, 0, 1, 0, 0], [0.9, 0.7, 0.6, 0.3, 0.2, 0.1], roc=False, "
    f"texts=['prize', 'win', {ODD!r}, 'ring me', 'lunch', 'home'])"
)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def plain_page(lab, **options):
    page = lab.browser.new_page(**options)
    page.set_content(
        f"<style>{standalone.STYLE}</style>{standalone.explorer_html(eval(CALL, {'cu': cu}))}"
        f'<script type="module">{standalone.SCRIPT}</script>'
    )
    page.wait_for_selector(".cu-area [data-handle]")
    return page


@pytest.fixture(params=["JupyterLab", "a plain page"])
def page(lab, request):
    if request.param == "JupyterLab":
        with lab.open(
            lab.write("cases.ipynb", f"import course_utils as cu\n(e := {CALL})")
        ) as page:
            run_all(page)
            page.wait_for_selector(".cu-stepper")
            yield page
    else:
        with plain_page(lab) as page:
            yield page


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def dot(page, panel, number):
    """Its place on the screen, and how opaque the canvas is there."""
    return page.locator(f".cu-{panel} .cu-dots").evaluate(
        """(canvas, number) => {
            const [{x, y}, box] = [canvas.dots[number], canvas.getBoundingClientRect()];
            const scale = canvas.width / box.width;
            const pixel = canvas.getContext("2d").getImageData((x + 10) * scale, (y + 10) * scale, 1, 1);
            return [box.x + 10 + x, box.y + 10 + y, pixel.data[3] / 255];
        }""",
        number,
    )


def expect_threshold(page, text):
    expect(page.locator(".cu-caption")).to_contain_text(f"Threshold {text}.")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", text)
    expect(page.get_by_role("textbox", name="Threshold")).to_have_value(text)


def test_the_threshold_is_dragged_typed_and_stepped_and_all_stay_in_step(page):
    expect(page.get_by_text("drag me")).to_be_visible()
    x, y = middle(page.locator(".cu-area [data-handle]"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(dot(page, "scatter", 3)[0], y, steps=5)
    page.mouse.up()
    expect_threshold(page, "0.30")
    for key, shown in [("ArrowLeft", "0.29"), ("ArrowRight", "0.30")]:
        page.keyboard.press(key)
        expect_threshold(page, shown)
    expect(page.get_by_text("drag me")).to_have_count(0)
    expect(page.locator(".cu-quote")).to_have_text([re.compile("lunch"), re.compile("ring me")])
    box = page.get_by_role("textbox", name="Threshold")
    for typed, shown in [("0,654", "0.65"), ("nonsense", "0.65"), ("7", "1.00"), (".7", "0.70")]:
        box.fill(typed)
        box.press("Enter")
        expect_threshold(page, shown)
    page.get_by_role("button", name="one step up").press("Enter")
    expect_threshold(page, "0.71")
    assert middle(page.locator(".cu-area [data-handle]"))[0] > dot(page, "scatter", 1)[0]
    if page.url != "about:blank":
        page.wait_for_timeout(500)
        assert python(page, "print(e.slider.value); e.slider.value = 0.2") == "0.71"
        expect_threshold(page, "0.20")


def test_a_dot_opens_by_mouse_a_box_by_keyboard_and_text_stays_text(page):
    page.mouse.click(*dot(page, "scatter", 1)[:2])
    expect(page.locator(".cu-quote")).to_have_text(["Score 0.7: win", "Score 0.9: prize"])
    page.get_by_role("button", name="Read: False positives").last.press("Enter")
    expect(page.locator(".cu-quote")).to_have_text([f"Score 0.6: {ODD}"])
    expect(page.locator(".cu-reader img, .cu-reader mjx-container")).to_have_count(0)


def test_a_metric_fades_the_cases_that_it_does_not_count(page):
    for metric, counted in [("precision", [0, 1, 2]), ("recall", [0, 1, 3])]:
        page.get_by_role("button", name=metric).click()
        opacities = [dot(page, "boxes", n)[2] for n in range(6)]
        assert [n for n, opacity in enumerate(opacities) if opacity > 0.5] == counted


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_case_travels_to_its_new_box_unless_less_motion_is_asked_for(lab, motion):
    with plain_page(lab, reduced_motion=motion) as page:
        seen = page.evaluate(
            """async () => {
                const box = document.querySelector(".cu-stepper input");
                const canvas = document.querySelector(".cu-boxes .cu-travelling");
                const leftEdges = [];
                box.value = "0.3";
                box.onchange();
                while (true) {
                    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                    const first = data.findIndex((value) => value);
                    if (first < 0) return leftEdges;
                    leftEdges.push(Math.floor(first / 4) % canvas.width);
                    await new Promise(requestAnimationFrame);
                }
            }"""
        )
        assert seen == [] if motion == "reduce" else seen[-1] > seen[0] + 10
        x, y, opacity = dot(page, "boxes", 3)
        assert opacity == 1
        box = page.get_by_role("button", name="Read: True positives").last.bounding_box()
        assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def test_a_finger_drags_the_threshold_and_opens_a_dot(lab):
    with plain_page(lab, **PHONE) as page:
        touch, (x, y) = (
            page.context.new_cdp_session(page),
            middle(page.locator(".cu-area [data-handle]")),
        )
        end = dot(page, "scatter", 0)[0]
        for kind, places in [("Start", [x]), ("Move", [x + 20]), ("Move", [end]), ("End", [])]:
            points = [{"x": place, "y": y} for place in places]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            page.wait_for_timeout(150)  # after a flick, Chromium takes the next tap as a brake
        expect_threshold(page, "0.90")
        page.wait_for_timeout(400)
        page.touchscreen.tap(*dot(page, "scatter", 4)[:2])
        expect(page.locator(".cu-quote").first).to_have_text("Score 0.2: lunch")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_figure_follows_the_theme(lab, theme):
    code = "import course_utils as cu\ncu.plot_bars({'a': 1}, title='A')"
    with lab.open(lab.write(f"{theme}.ipynb", code)) as page:
        page.emulate_media(color_scheme=theme)
        expect(page.locator("body")).to_have_attribute(
            "data-jp-theme-light", str(theme == "light").lower()
        )
        run_all(page)
        expect(page.locator("#jupyterlab-splash")).to_be_hidden()
        corner = imread(io.BytesIO(page.locator(".jp-RenderedImage img").screenshot()))[-3, -3, :3]
        assert corner.max() < 0.15 if theme == "dark" else corner.min() == 1
