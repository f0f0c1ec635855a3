"""A built site, in Chromium. These run only if COURSETOOLS_SITE names one."""

import re
import shutil

import nbformat
import pytest
import site_build
from PIL import Image

from tests.lessons.reading import ROOT
from tests.site import topics, visiting
from tests.site.visiting import NEEDS_A_SITE, SITE

pytestmark = NEEDS_A_SITE
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/labs/*.ipynb")])
EXPLORER = re.compile(r"^explore\.\w+\(", re.MULTILINE)


@pytest.fixture(scope="module")
def address():
    assert (SITE / "index.html").exists(), f"no site in {SITE}; python course.py site builds one"
    with visiting.served(SITE) as address:
        yield address


@pytest.fixture(scope="module")
def found(browser, address):
    return visiting.survey(browser, SITE, address)


@pytest.fixture
def page(browser, address):
    with browser.new_context(base_url=address) as context:
        yield context.new_page()


@pytest.mark.parametrize("fault", visiting.FAULTS)
def test_no_page_has(found, fault):
    assert not found[fault], "\n".join(f"{name}: {detail}" for name, detail in found[fault])


def test_the_survey_notices_each_fault(browser, tmp_path):
    shutil.copytree(SITE / "slides" / "mathjax", tmp_path / "mathjax")
    Image.new("RGB", (2000, 100)).save(tmp_path / "wide.png", dpi=(192, 192))
    with visiting.served(tmp_path) as address, visiting.served(tmp_path) as elsewhere:
        (tmp_path / "index.html").write_text(
            rf"""<!doctype html><html lang="en"><title>Faults</title>
            <script src="mathjax/tex-svg-full.js"></script><article style="line-height: 2">
            <script src="{elsewhere}library.js"></script><script>nonsense()</script>
            <a href="gone.html">a</a> <a href="#gone">b</a> <a href="/index.html">c</a>
            <a href="index.html#here" id="here">right</a> <img src="gone.png">
            <span class="math">\(\frac{{1}}\)</span> <span class="math">\(right\)</span>
            <p style="width: 900px">$x^2$ costs $5 or $6.</p>
            <img src="wide.png" alt="Shrunk" style="max-width: 100%">
            <pre style="overflow: auto" tabindex="0">{"long " * 20}</pre>
            <div style="overflow: auto" tabindex="0"><p style="width: 900px">No cue.</p></div>"""
        )
        found = visiting.survey(browser, tmp_path, address)
    expected = dict.fromkeys(visiting.FAULTS, 1) | {"broken link": 3, "unrendered formula": 2}
    expected |= dict.fromkeys(["code cut off", "small type", "unmarked scrolling"], 2)  # the phones
    expected["too wide"] = 4  # the page and the paragraph, on each phone
    assert any(detail.startswith("image-alt") for _, detail in found.pop("axe violation"))
    del expected["axe violation"]
    assert {fault: len(cases) for fault, cases in found.items()} == expected


@pytest.fixture(scope="module")
def first_result(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address + "search.html")
        ask = "query => Search._performSearch(...Search._parseQuery(query)).at(-1)?.[0] ?? ''"
        yield lambda query: page.evaluate(ask, query)


@pytest.mark.parametrize(("start", "queries"), topics.FIRST.items())
def test_a_search_for_a_topic_puts_its_page_first(first_result, start, queries):
    first = {query: first_result(query) for query in queries.split(", ")}
    assert not {query: name for query, name in first.items() if not name.startswith(start)}


def test_a_search_for_any_term_of_the_glossary_puts_a_lesson_on_it_first(first_result):
    wrong, entries = {}, (ROOT / "docs/glossary.md").read_text("utf-8").split("\n\n**")[1:]
    for entry in entries:
        for term in entry.partition("\\\n")[0].replace("**", "").split(" · "):
            name = first_result(term)
            on_it = f"../{name}.ipynb" in entry or term[:6].lower() in name.replace("_", " ")
            if not (name.startswith("notebooks/") and on_it):
                wrong[term] = name
    assert entries
    assert not wrong


@pytest.mark.parametrize("word", ["sensitivity", "hit rate"])
def test_search_finds_the_lesson_and_the_glossary_entry(page, word):
    page.goto("index.html")
    page.keyboard.press("Control+k")
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?*")
    results = page.locator("#search-results")
    assert "09_binary_metrics.html" in results.locator("a").first.get_attribute("href")
    results.locator("a[href*='glossary.html#term-']").first.click()
    entry = page.locator("dl.glossary", has=page.locator(":target"))
    entry.get_by_text("TP / (TP + FN)").wait_for()


def test_an_answer_unfolds_with_its_code_and_its_markdown(page):
    page.goto("notebooks/02_resubstitution.html")
    answer = page.locator("article details").first
    assert not answer.locator("pre").is_visible()
    answer.locator("summary").click()
    assert answer.locator(".highlight-python pre").is_visible()
    assert answer.locator("strong").inner_text() == "0.75"


def test_the_menu_leads_to_a_lesson_on_a_phone(page):
    page.set_viewport_size(visiting.PHONE)
    page.goto("docs/glossary.html")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="02 · Resubstitution").click()
    page.wait_for_url("**/02_resubstitution.html")


@pytest.mark.parametrize(
    "name", ["index", "notebooks/11_roc", "notebooks/22_your_own_data", "api/coursetools.splits"]
)
def test_the_dark_colours_can_be_read(page, name):
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.goto(f"{name}.html")
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert not visiting.violations(page)


def test_the_open_menu_and_the_search_results_pass_axe(page):
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size(visiting.PHONE)
    page.goto("search.html?q=McNemar")
    page.get_by_text("Search finished").wait_for()
    page.locator("#search-results .context").first.wait_for()
    assert not visiting.violations(page)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="02 · Resubstitution").wait_for()
    page.evaluate(visiting.MEASURE)  # which waits until nothing moves
    assert not visiting.violations(page)


def test_wrapped_code_is_copied_as_it_was_written(page):
    page.context.grant_permissions(["clipboard-read"])
    page.set_viewport_size(visiting.PHONE)
    page.goto("notebooks/04_stratification.html")
    cells = nbformat.read(ROOT / "notebooks/04_stratification.ipynb", 4).cells
    written = [cell.source for cell in cells if cell.cell_type == "code"]
    assert any("\n\n" in code and max(map(len, code.split("\n"))) > 60 for code in written)
    copied = []
    for box in page.locator(".cell_input pre").all():
        box.select_text()
        page.keyboard.press("ControlOrMeta+c")
        copied.append(page.evaluate("navigator.clipboard.readText()").rstrip("\n"))
    assert copied == written


def test_printed_columns_stay_in_line_on_a_phone(page):
    page.set_viewport_size(visiting.PHONE)
    page.goto("notebooks/10_confusion_matrix.html")
    lines = page.locator(".cell_output pre", has_text="f1-score").locator(".line").all()
    assert len({round(line.bounding_box()["height"]) for line in lines}) == 1


def test_a_picture_that_is_too_wide_scrolls_by_the_keyboard(page):
    page.set_viewport_size(visiting.SMALL_PHONE)
    page.goto("notebooks/08_validation_and_test.html")
    box = page.locator(".picture.scrolls").first
    box.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=box.element_handle())


def test_a_notebook_links_to_its_slides_its_file_and_binder(page):
    binder = site_build.binder(ROOT)
    for path in NOTEBOOKS:
        name = path.relative_to(ROOT).as_posix()
        links = page.evaluate(
            """html => [...new DOMParser().parseFromString(html, "text/html")
                .querySelectorAll("h1 + .ways a")].map(a => [a.text, a.getAttribute("href")])""",
            (SITE / name).with_suffix(".html").read_text("utf-8"),
        )
        up = "../" * name.count("/")
        expected = {"Slides": f"../slides/{path.stem}.html", "PDF": f"../slides/{path.stem}.pdf"}
        expected = {} if "labs" in path.parent.name else expected
        expected["Notebook"] = f"{up}_sources/{name}"
        expected["Binder"] = binder + name if binder else f"{up}docs/running.html#binder"
        assert dict(links) == expected


def test_the_front_page_shows_each_reader_where_to_begin(page):
    page.goto("index.html")
    for reader, start in [
        ("Students", "notebooks/00_start_here.html"),
        ("Lecturers", "slides/lecture-1.html"),
        ("Lecturers", "slides/lecture-2.html"),
        ("Teaching assistants", "docs/instructors.html#grade"),
    ]:
        box = page.locator(".door", has_text=reader).locator(f"a[href='{start}']").bounding_box()
        assert box["y"] + box["height"] < page.viewport_size["height"]


def test_on_this_page_lists_the_sections_and_not_the_slides(page):
    page.goto("notebooks/05_k_fold.html")
    listed = page.locator(".bd-sidebar-secondary .toc-entry > a").all_text_contents()
    assert page.locator("article h3").count()
    assert listed == [text[:-1] for text in page.locator("article h2").all_text_contents()]


def test_every_notebook_has_its_pictures_and_downloads_unchanged(page):
    for path in NOTEBOOKS:
        name = path.relative_to(ROOT)
        cells = nbformat.read(path, 4).cells
        explorers = [c for c in cells if c.cell_type == "code" and EXPLORER.search(c.source)]
        cells = [cell for cell in cells if cell not in explorers]
        saved = [o for c in cells for o in c.get("outputs", []) if "image/png" in o.get("data", {})]
        written = [text for cell in cells for text in cell.metadata.get("alt", [])]
        html = (SITE / name).with_suffix(".html").read_text("utf-8")
        shown = page.evaluate(
            """html => [...new DOMParser().parseFromString(html, "text/html")
                .querySelectorAll(".cell_output .picture img")].map(image => image.alt)""",
            html,
        )
        assert (len(shown), list(filter(None, shown))) == (len(saved), written), name
        assert html.count('<figure class="explorer"') == len(explorers), name
        assert (SITE / "_sources" / name).read_bytes() == path.read_bytes()


def test_the_sheet_prints_on_one_page(page):
    page.goto("docs/which.html")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
