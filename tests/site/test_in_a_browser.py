"""A built site, in Chromium. These run only if COURSETOOLS_SITE names one."""

import os
import shutil
from pathlib import Path

import nbformat
import pytest

from tests.lessons.reading import ROOT
from tests.site import visiting

SITE = Path(os.environ.get("COURSETOOLS_SITE", "")).resolve()
if not os.environ.get("COURSETOOLS_SITE"):
    pytestmark = [pytest.mark.slow, pytest.mark.skip("name a built site in COURSETOOLS_SITE")]
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/labs/*.ipynb")])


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
    shutil.copytree(SITE / "_static" / "mathjax", tmp_path / "mathjax")
    with visiting.served(tmp_path) as address, visiting.served(tmp_path) as elsewhere:
        (tmp_path / "index.html").write_text(
            rf"""<!doctype html><script src="mathjax/tex-svg-full.js"></script>
            <script src="{elsewhere}library.js"></script><script>nonsense()</script>
            <a href="gone.html">a</a> <a href="#gone">b</a> <a href="/index.html">c</a>
            <a href="index.html#here" id="here">right</a> <img src="gone.png">
            <span class="math">\(\frac{{1}}\)</span> <span class="math">\(right\)</span>
            <p style="width: 900px">$x^2$ costs $5 or $6.</p>"""
        )
        found = visiting.survey(browser, tmp_path, address)
    expected = dict.fromkeys(visiting.FAULTS, 1) | {"broken link": 3, "unrendered formula": 2}
    assert {fault: len(cases) for fault, cases in found.items()} == expected


@pytest.mark.parametrize("word", ["sensitivity", "hit rate"])
def test_search_finds_the_lesson_and_the_glossary_entry(page, word):
    page.goto("index.html")
    page.keyboard.press("Control+k")
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?*")
    results = page.locator("#search-results")
    results.locator("a[href*='09_binary_metrics.html']").first.wait_for()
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


def test_an_explorer_shows_its_still_picture(page):
    page.goto("notebooks/11_roc.html")
    assert page.locator(".cell:has(+ .still) img").first.is_visible()


def test_every_notebook_has_its_pictures_and_downloads_unchanged(page):
    for path in NOTEBOOKS:
        name = path.relative_to(ROOT)
        cells = nbformat.read(path, 4).cells
        saved = [o for c in cells for o in c.get("outputs", []) if "image/png" in o.get("data", {})]
        written = [text for cell in cells for text in cell.metadata.get("alt", [])]
        shown = page.evaluate(
            """html => [...new DOMParser().parseFromString(html, "text/html")
                .querySelectorAll(".cell_output img")].map(image => image.alt)""",
            (SITE / name).with_suffix(".html").read_text("utf-8"),
        )
        assert (len(shown), list(filter(None, shown))) == (len(saved), written), name
        assert (SITE / "_sources" / name).read_bytes() == path.read_bytes()


def test_the_sheet_prints_on_one_page(page):
    page.goto("docs/which.html")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
