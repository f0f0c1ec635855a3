"""Presenting in real JupyterLab, on a 1280 x 720 screen."""

import random
import string

import nbformat
import pytest

from tests.browser import deck, jupyterlab
from tests.lessons import reading

PICTURE = ".jp-deck-mod-visible img.widget-image"
DRAWN = "([image, old]) => image.src !== old && image.complete && image.naturalWidth"
# Opening a lesson is the slow part, so those of the short course are opened only in their lecture.
TALKS = {"lecture1": reading.NAMES[1:9], "lecture2": reading.NAMES[9:14]}
TALKS |= {name: [name] for name in [reading.NAMES[0], *reading.NAMES[14:]]}


def cell(kind, source, *tags, make=nbformat.v4.new_markdown_cell):
    return make(source, metadata={"slideshow": {"slide_type": kind}, "tags": list(tags)})


def code(kind, source, *tags):
    return cell(kind, source, *tags, make=nbformat.v4.new_code_cell)


CONTROLS = """from ipywidgets import *
slider = IntSlider(5)
VBox([slider, ToggleButtons(options=["one", "two"]), Checkbox(), Dropdown(options="ab"), Text()])"""
SAMPLE = [
    cell("skip", "Before the first slide."),
    cell("slide", "# A talk"),
    cell("notes", "Say hello."),
    cell("slide", "## Controls\n### They take keys"),
    cell("notes", "Move them."),
    code("-", CONTROLS, "slide-output"),
    code("-", "total = 20 + 1\ntotal", "slide-output"),
    cell("-", "[A link](00_start_here.ipynb)\n\n<details><summary>Answer</summary>Yes.</details>"),
    cell("slide", "### An aside", "slide-optional"),
    cell("fragment", "First."),
    cell("-", "With the first."),
    code("fragment", "nothing = 'to show'", "slide-output"),
    cell("fragment", "Second."),
    cell("slide", "### The end"),
    cell("skip", "Next: nothing."),
]
FIRST, LIVE, ASIDE, LAST = ("1 / 4", [1]), ("2 / 4", [3, 5, 6, 7]), ("3 / 4", [8]), ("4 / 4", [13])
STEPS = [FIRST, LIVE, ASIDE, ("3 / 4", [8, 9, 10, 11]), ("3 / 4", [8, 9, 10, 11, 12]), LAST]


def steps(name, core=False):
    """What each press should show of a lesson, by the slide types in its file."""
    slides = []
    for i, each in enumerate(reading.read(name).cells):
        kind = each.metadata.get("slideshow", {}).get("slide_type", "-")
        if kind == "slide":
            slides.append(("slide-optional" in each.metadata.get("tags", []), [[i]]))
        elif kind == "fragment":
            slides[-1][1].append([*slides[-1][1][-1], i])
        elif kind == "-":
            slides[-1][1][-1].append(i)
    kept = [views for optional, views in slides if not (core and optional)] or [slides[0][1]]
    number = "core {} / {}" if core else "{} / {}"
    return [
        (number.format(n, len(kept)), view) for n, views in enumerate(kept, 1) for view in views
    ]


@pytest.fixture(scope="module")
def window(browser, tmp_path_factory):
    with jupyterlab.serving(tmp_path_factory.mktemp("jupyter")) as address:
        lab = jupyterlab.Lab(browser, address, deck.WIDTH, deck.HEIGHT)
        deck.close(lab)  # the first page
        yield lab


@pytest.fixture
def lab(window):
    yield window
    if window.page.locator("[data-slide-number^=core]:visible").count():
        window.page.keyboard.press("c")
    deck.close(window)


def walk(lab, name, core):
    """Page Down through a lesson from its first slide, and yield the number of each slide."""
    last = None
    for number, cells in steps(name, core):
        assert (deck.press(lab, "PageDown") if last else deck.showing(lab)) == (number, cells)
        if number != last:
            yield (last := number)


@pytest.mark.parametrize("talk", TALKS)
def test_page_down_reaches_every_slide_and_the_next_lesson_and_all_fit(lab, talk):
    names, faults = TALKS[talk], {}
    deck.open_saved(lab, f"{names[0]}.ipynb")
    deck.start(lab)
    deck.press(lab, "c")
    for name in names:
        if name != names[0]:
            lab.page.keyboard.press("PageDown")
            deck.arrive(lab, f"{name}.ipynb")
        assert deck.showing(lab) == steps(name, core=True)[0]
        deck.press(lab, "c")
        # A fragment takes up its room before it is revealed, so one look at a slide is enough.
        faults |= {(name, number): deck.faults(lab) for number in walk(lab, name, core=False)}
        deck.press(lab, "c", "Home")
        assert list(walk(lab, name, core=True))
    if len(names) > 1:
        deck.press(lab, "Home")
        lab.page.keyboard.press("PageUp")
        deck.arrive(lab, f"{names[-2]}.ipynb")
        assert deck.showing(lab) == steps(names[-2], core=True)[-1]
    assert {slide: found for slide, found in faults.items() if found} == {}


def test_every_live_explorer_fits_and_moves(lab):
    cells = []
    for name in reading.NAMES:
        lesson = reading.read(name).cells
        for i, each in enumerate(lesson):
            if each.cell_type == "code" and each.source.startswith("explore."):
                *_, slide = (view for _, view in steps(name) if i in view)
                cells += [lesson[position] for position in slide]
    count = sum(each.cell_type == "code" for each in cells)
    assert count >= 10
    for i, each in enumerate(cells):
        each.id = f"live-{i}"  # lessons may share an id
    deck.save(lab, "live.ipynb", [code("skip", "from coursetools import explore"), *cells])
    lab.open("live.ipynb")
    lab.command("notebook:run-all-cells")
    deck.start(lab)
    faults = []
    for i in range(count):
        deck.press(lab, "PageDown" if i else "Home")
        picture = lab.page.locator(PICTURE).element_handle()
        lab.page.wait_for_function(DRAWN, arg=[picture, ""])
        faults += [(i + 1, fault) for fault in deck.faults(lab)]
    source = picture.get_attribute("src")
    lab.page.locator(".jp-deck-mod-visible .noUi-handle").first.press("ArrowRight")
    lab.page.wait_for_function(DRAWN, arg=[picture, source])
    assert faults == []


def test_the_check_notices_each_kind_of_fault(lab):
    drawn = reading.code_cells("05")
    picture = next(each for each in drawn if "slide-picture" in each.metadata.get("tags", []))
    picture.metadata.update(slideshow={"slide_type": "-"}, tags=["slide-picture"])
    slides = {
        "": [cell("slide", "## It fits")],
        "it has no title": [cell("slide", "A line.")],
        "a cell runs off the screen": [cell("slide", "## Tall\n" + "A line.\n\n" * 20)],
        "something is too wide": [cell("slide", "## Wide\n$$" + "x + " * 40 + "x$$")],
        "type is only 12px": [cell("slide", "## Small\n<b style='font-size: 12px'>print</b>")],
        "a picture is shrunk": [cell("slide", "## Full\n" + "A line.\n\n" * 10), picture],
    }
    deck.save(lab, "faulty.ipynb", [each for cells in slides.values() for each in cells])
    deck.open_saved(lab, "faulty.ipynb")
    deck.start(lab)
    for expected in slides:
        found = deck.faults(lab)
        assert expected in " ".join(found) if expected else found == []
        deck.press(lab, "PageDown")


class TestKeys:
    """One small talk with a kernel. Each test starts on its slide of controls."""

    @pytest.fixture(scope="class")
    @staticmethod
    def talk(window):
        deck.save(window, "talk.ipynb", SAMPLE)
        window.open("talk.ipynb")
        window.command("notebook:run-all-cells")
        yield window
        deck.close(window)

    @pytest.fixture
    def lab(self, talk):
        if not talk.page.locator(".jp-Deck").count():
            deck.start(talk)
        assert deck.press(talk, "Escape", "Home", "PageDown") == LIVE
        before = deck.contents(talk)
        yield talk
        assert deck.contents(talk) == before

    @pytest.mark.parametrize(
        ("forward", "back"),
        [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("Space", "Shift+Space")],
    )
    def test_every_press_changes_the_screen_both_ways(self, lab, forward, back):
        assert [deck.press(lab, key) for key in ["Home"] + 6 * [forward]] == [*STEPS, LAST]
        assert [deck.press(lab, back) for _ in range(6)] == [*STEPS[-2::-1], FIRST]

    def test_the_commands_of_jupyterlab_deck_take_the_same_steps(self, lab):
        lab.command("deck:forward")
        assert deck.showing(lab) == ASIDE
        lab.page.locator(".jp-Deck-Remote").hover()
        lab.page.locator(".jp-deck-mod-direction-back").click()
        assert deck.showing(lab) == LIVE

    def test_c_switches_to_the_core_path_and_back(self, lab):
        assert deck.press(lab, "PageDown", "c") == ("core 2 / 3", LIVE[1])
        assert deck.press(lab, "PageDown") == ("core 3 / 3", LAST[1])
        assert deck.press(lab, "c") == LAST

    @pytest.mark.parametrize(("start", "slide"), [(0, FIRST), (4, LIVE), (13, LAST), (14, FIRST)])
    def test_the_button_starts_on_a_slide_from_any_cell(self, lab, start, slide):
        with deck.switching(lab):
            lab.page.keyboard.press("Shift+Escape")
        deck.go_to(lab, start)
        with deck.switching(lab):
            lab.find("[title='Toggle Deck']").first.click()
        deck.arrive(lab, "talk.ipynb")
        assert deck.showing(lab) == slide

    @pytest.mark.parametrize(
        "control",
        [
            ".noUi-handle",
            ".widget-toggle-button",
            "[type=checkbox]",
            "select",
            "[type=text]",
            "p > a",
            "summary",
        ],
    )
    def test_no_control_keeps_the_keys(self, lab, control):
        target = lab.page.locator(f".jp-deck-mod-visible {control}").first
        for keys in [["a", "x", "PageDown"], ["Escape", "ArrowRight"]]:
            target.focus()
            assert deck.press(lab, *keys) == ASIDE
            assert deck.press(lab, "PageUp") == LIVE

    def test_a_slider_has_a_large_handle_and_keeps_the_arrows(self, lab):
        handle = lab.find(".noUi-handle")
        assert handle.bounding_box()["width"] >= 28
        assert handle.evaluate("e => getComputedStyle(e).backgroundColor") == "rgb(0, 99, 155)"
        handle.click()
        assert deck.press(lab, "ArrowRight", "ArrowDown", "ArrowUp") == LIVE
        assert float(handle.get_attribute("aria-valuenow")) == 6
        assert deck.press(lab, "PageDown") == ASIDE
        assert float(handle.get_attribute("aria-valuenow")) == 6

    def test_an_answer_opens_and_is_folded_on_return(self, lab):
        lab.find("summary").click()
        assert lab.find("details[open]").count() == 1
        assert deck.press(lab, "PageDown", "PageUp") == LIVE
        assert lab.find("details[open]").count() == 0

    @pytest.mark.parametrize(("blank", "wake"), [("b", "b"), (".", "PageDown"), ("b", "x")])
    def test_the_screen_blanks_until_any_key(self, lab, blank, wake):
        cover = "getComputedStyle(document.body, '::after').backgroundColor === 'rgb(0, 0, 0)'"
        lab.find(".noUi-handle").focus()
        deck.press(lab, blank)
        assert lab.page.evaluate(cover)
        assert deck.press(lab, wake) == LIVE
        assert not lab.page.evaluate(cover)

    @pytest.mark.parametrize("shift", [False, True])
    def test_the_start_button_is_kept_from_the_browser(self, lab, shift):
        # Playwright's keys never reach the browser's own shortcuts, so ask what became of one.
        left_to_browser = """shiftKey => document.body.dispatchEvent(
            new KeyboardEvent("keydown", {key: "F5", shiftKey, bubbles: true, cancelable: true}))"""
        assert not lab.page.evaluate(left_to_browser, shift)
        lab.page.wait_for_function("document.fullscreenElement")
        lab.page.evaluate("document.exitFullscreen()")

    def test_a_dialog_gives_way_to_the_clicker(self, lab):
        lab.page.evaluate("void jupyterapp.commands.execute('notebook:restart-kernel')")
        lab.page.locator(".jp-Dialog").wait_for()
        assert deck.press(lab, "PageDown") == ASIDE
        lab.page.locator(".jp-Dialog").wait_for(state="detached")

    def test_the_clicker_comes_back_from_a_file_that_has_no_slides(self, lab):
        file = {"type": "file", "format": "text", "content": "a,b\n1,2\n"}
        script = "async file => { await jupyterapp.serviceManager.contents.save('t.csv', file) }"
        lab.page.evaluate(script, file)
        lab.command("docmanager:open", path="t.csv")
        lab.page.locator(".jp-Deck").wait_for(state="detached")
        lab.page.keyboard.press("PageDown")
        deck.arrive(lab, "talk.ipynb")
        assert deck.showing(lab) == LIVE

    def test_tab_goes_round_the_slide_and_never_leaves_it(self, lab):
        focused = []
        for _ in range(10):
            lab.page.keyboard.press("Tab")
            focused += lab.find(".jp-deck-mod-visible :focus").evaluate_all(
                "e => e.map(e => e.tagName)"
            )
        assert " ".join(focused) == "DIV BUTTON BUTTON INPUT SELECT INPUT A SUMMARY DIV BUTTON"

    def test_markdown_never_turns_raw(self, lab):
        lab.find("h3", has_text="They take keys").dblclick()
        assert not any(raw for *_, raw in deck.contents(lab))
        deck.press(lab, "End")
        for _ in range(3):
            assert deck.press(lab, "Tab", "Enter") == LAST
            assert not any(raw for *_, raw in deck.contents(lab))

    @pytest.mark.parametrize("run", ["Shift+Enter", "Control+Enter", "Alt+Enter"])
    def test_code_is_edited_and_run_on_its_slide(self, lab, run):
        live = lab.page.locator(".jp-deck-mod-visible.jp-CodeCell").last
        result, editor = live.locator(".jp-OutputArea-output"), live.locator(".cm-content")
        digit = str(len(run) - 8)
        assert not editor.is_visible()
        result.click()
        edges = ["ArrowUp"] * 3 + ["ArrowDown"] * 3
        assert deck.press(lab, "Enter", *edges, "Control+Shift+Minus", "End", "*", digit) == LIVE
        assert deck.press(lab, run) == LIVE
        result.filter(has_text=str(21 * int(digit))).wait_for()
        assert deck.press(lab, "F2", "Backspace", "Backspace", "PageDown") == ASIDE

    def test_a_storm_of_keys_changes_no_cell(self, lab):
        keys = [*string.ascii_lowercase.replace("c", ""), *string.digits, "Delete", "Backspace"]
        keys += ["Enter", "Escape", "PageDown", "PageUp", "Home", "ArrowUp", "Shift+ArrowDown"]
        keys += ["Shift+M", "Shift+Z", "Shift+V", "Control+a", "Control+Shift+ArrowUp", "Alt+Enter"]
        chance = random.Random(0)
        for key in chance.choices(keys, k=120) + keys:
            _, seen = deck.press(lab, *[key] * chance.choice([1, 2]))
            assert seen
        deck.press(lab, "Escape")  # the screen may be blank

    def test_the_notebook_has_its_keys_again_afterwards(self, lab):
        deck.stop(lab)
        lab.find("h3", has_text="They take keys").click()
        lab.page.keyboard.press("b")
        lab.page.wait_for_function(f"{deck.NOTEBOOK}.widgets.length === {len(SAMPLE) + 1}")
        lab.page.keyboard.press("z")
        lab.page.wait_for_function(f"{deck.NOTEBOOK}.widgets.length === {len(SAMPLE)}")
