"""Every explorer on a built site, against Python's. These need COURSETOOLS_SITE to name one."""

import io

import numpy as np
import pytest
from explorer_states import stops
from matplotlib.text import Text
from PIL import Image
from scipy.ndimage import gaussian_filter

from coursetools import explore
from tests.explore.looking import built
from tests.site import visiting
from tests.site.visiting import NEEDS_A_SITE, SITE

pytestmark = NEEDS_A_SITE
every_explorer = pytest.mark.parametrize("name", explore.__all__)

AS_DRAWN = """picture => {
    const width = picture.querySelector("img").getAttribute("width");
    const corner = {position: "fixed", top: 0, left: 0, zIndex: 9999};
    Object.assign(picture.style, corner, {width: `${width}px`});
}"""
SMALLEST_TYPE = """texts => Math.min(...texts.map(text => {
    const {a, b} = text.getScreenCTM();
    return parseFloat(text.style.fontSize) * Math.hypot(a, b);
}))"""


@pytest.fixture(scope="module")
def address():
    with visiting.served(SITE) as address:
        yield address


def opened(context, address, name):
    """Open an explorer's lesson, and see that its states are fetched when it is reached."""
    lessons = sorted(SITE.glob("notebooks/*.html"))
    lesson = next(path for path in lessons if f'data-name="{name}"' in path.read_text("utf-8"))
    page, asked = context.new_page(), []
    page.on("request", lambda request: asked.append(request.url.partition("/explorers/")[2]))
    page.goto(f"{address}notebooks/{lesson.name}")
    figure = page.locator(f".explorer[data-name={name}]")
    assert f"{name}.png" in asked
    assert f"{name}.js" not in asked
    figure.evaluate("figure => figure.scrollIntoView({behavior: 'instant'})")
    figure.and_(page.locator("[data-stage=live]")).wait_for()
    assert asked.count(f"{name}.js") == 1
    return page, figure


def drawn(name, places):
    """Return Python's picture and its words, with each control at the stop of that number."""
    explorer = built(name)[0]
    values = {key: stops(explorer.controls[key])[place][1] for key, place in places.items()}
    pixels = explorer._film.frame(values)[..., :3].copy()
    return pixels, f"{explorer._alt} Now: {'; '.join(explorer._film.stage.headlines())}."


def softened(pixels, radius=1.5):
    """Blur away the half pixel by which Matplotlib and a browser may differ."""
    return gaussian_filter(np.asarray(pixels, dtype=np.float32), (radius, radius, 0))


def free_of_text(name, pixels):
    """Say which pixels are clear of words, whose letters a browser spaces in its own way."""
    y, x = np.indices(pixels.shape[:2])
    free = np.ones(y.shape, dtype=bool)
    for text in built(name)[0]._film.stage.figure.findobj(Text):
        if text.get_visible() and text.get_text().strip():
            left, low, right, high = text.get_window_extent().padded(2).extents
            free &= (x < left) | (x > right) | (y > len(y) - low) | (y < len(y) - high)
    return free


def moved_by_keys(figure, key, control):
    """Go to one end and to near the other, and return the stop that was reached."""
    readings = [reading for reading, _ in stops(control)]
    first = figure.locator(f"[name={key}]").first
    first.focus()
    for press in ["Home", "End", "ArrowLeft", "ArrowLeft", "ArrowRight"]:
        figure.page.keyboard.press(press)
    place = max(len(readings) - 2, 1)
    if first.get_attribute("type") == "radio" and len(readings) == 2:
        figure.page.keyboard.press("End")
    if first.get_attribute("type") == "range":
        named = figure.get_by_role("slider", name=control.description, exact=True)
        assert named.get_attribute("aria-valuetext") == readings[place]
    return place


@every_explorer
def test_the_keyboard_reaches_the_picture_that_python_draws(browser, address, name):
    controls = built(name)[0].controls
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, figure = opened(context, address, name)
        # Last to first, as a method may idle the rest.
        places = {key: moved_by_keys(figure, key, controls[key]) for key in reversed(controls)}
        pixels, words = drawn(name, places)
        assert figure.get_by_role("img").get_attribute("alt") == words
        written = figure.locator(".explorer-whole text").all_text_contents()
        for part in built(name)[0]._film.parts:
            assert not isinstance(part, Text) or {*part.get_text().splitlines()} <= {*written}
        idle = [key for key in controls if figure.locator(f"[name={key}]").first.is_disabled()]
        assert idle == (["stratify"] if name == "partition" else [])
        figure.locator(".explorer-picture").evaluate(AS_DRAWN)
        height, width, _ = pixels.shape
        shot = page.screenshot(clip={"x": 0, "y": 0, "width": width, "height": height})
    shot, marks = Image.open(io.BytesIO(shot)).convert("RGB"), free_of_text(name, pixels)
    assert np.abs(softened(shot, 4) - softened(pixels, 4)).max() < 40
    seen, right = softened(shot), softened(pixels)
    assert np.abs(seen - right)[marks].max() < 90  # a line may be one pixel over

    # Where a single step of any control would change the picture, the browser sides with Python.
    for key in places.keys() - idle:
        wrong = softened(drawn(name, places | {key: places[key] - 1})[0])
        changed = marks & (np.abs(wrong - right).max(axis=2) > 20)
        assert np.abs(seen - right)[changed].sum() < 0.7 * np.abs(seen - wrong)[changed].sum(), key


def dragged(page, slider):
    """Put a finger on a slider's middle, and draw it off the left end."""
    box, touch = slider.bounding_box(), page.context.new_cdp_session(page)
    y = box["y"] + box["height"] / 2
    for kind, share in [("touchStart", 0.5), ("touchMove", 0.25), ("touchMove", 0)]:
        point = {"x": box["x"] + share * box["width"], "y": y}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@every_explorer
def test_a_finger_moves_it_on_a_phone_where_it_can_be_read(browser, address, name):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone, color_scheme="dark") as context:
        page, figure = opened(context, address, name)
        places = {}
        for key in reversed(built(name)[0].controls):
            control = figure.locator(f"[name={key}]").last
            control.evaluate(
                "input => input.scrollIntoView({block: 'center', behavior: 'instant'})"
            )
            sliding = control.get_attribute("type") == "range"
            dragged(page, control) if sliding else control.tap()
            places[key] = 0 if sliding else -1
        figure.get_by_role("img", name=drawn(name, places)[1], exact=True).wait_for()
        assert 9.5 <= figure.locator(".explorer-panel text").evaluate_all(SMALLEST_TYPE) < 20
        assert figure.evaluate("figure => figure.scrollWidth <= figure.clientWidth")


@every_explorer
def test_its_files_are_small(name):
    files = list(SITE.glob(f"slides/explorers/{name}.*"))
    assert len(files) == 2
    assert sum(file.stat().st_size for file in files) <= 3e6
