"""The web page, and the same report in a notebook."""

import re
from dataclasses import replace
from unittest import mock

import matplotlib.pyplot as plt
import pytest

from coursetools import InputError, report
from tests.report.making import HOSTILE, Parsed, assert_reproduced, people, run_listing


@pytest.fixture(scope="module")
def data():
    plain = people(50, labels=HOSTILE[1:3], groups=[0] * 24 + [1] * 26)
    X = plain.X.set_axis(HOSTILE[:2], axis=1)
    X[HOSTILE[2]], X[HOSTILE[3]], X[HOSTILE[4]] = "same", ["a", "b", "c", "d", "e"] * 10, plain.y
    return replace(plain, X=X, y=plain.y.rename("</title><script>"))


@pytest.fixture(scope="module")
def result(data):
    return report.evaluate(data, {HOSTILE[2] + "<script>": "logistic"}, positive=HOSTILE[2])


def test_the_page_stands_alone_and_names_stay_text(result):
    page = Parsed(result.to_html())
    assert not {"script", "link", "iframe", "a"} & {tag for tag, _ in page.tags}
    images = [attributes for tag, attributes in page.tags if tag == "img"]
    assert len(images) == 5
    for image in images:
        assert image["src"].startswith("data:image/png;base64,")
        assert len(image["alt"]) > 40
    assert HOSTILE[1] in page.text
    assert HOSTILE[2] in page.text
    assert repr(HOSTILE[4]) in page.text
    assert page.text.index("gives the answer away") < page.text.index(result.summary)
    assert not plt.get_fignums()


def test_the_listing_on_the_page_gives_the_same_figures(result, data):
    assert_reproduced(run_listing(Parsed(result.to_html()).listing, data=data), result.models)


def test_the_terminal_gets_no_control_characters_and_the_leak_first(result):
    text = repr(result)
    assert text.replace("\n", "").isprintable()
    assert text.index("WARNING") < text.index("baseline")


def test_in_a_notebook_every_style_is_scoped_and_no_text_depends_on_versions(result):
    [style] = re.findall("<style>(.*?)</style>", result._repr_html_(), re.DOTALL)
    selectors = [x for rule in re.findall(r"([^{}]+)\{", style) for x in rule.split(",")]
    assert all(re.match(r"\s*(@media|(div)?\.coursetools-report)", x) for x in selectors)
    with mock.patch("IPython.display.publish_display_data") as publish:
        result._ipython_display_()
    outputs = [call.args[0] for call in publish.call_args_list]
    assert sum("image/png" in output for output in outputs) == 5
    html = "".join(output.get("text/html", "") for output in outputs)
    assert result.methods in Parsed(html).text
    assert not re.search(r"base64|\d+\.\d+\.\d+", html)


def test_a_phone_needs_no_sideways_scrolling(result, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.set_content(result.to_html())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 300)")


def test_saving_replaces_only_a_page(result, tmp_path):
    for name in ("old.html", "data.csv"):
        (tmp_path / name).write_text("mine")
    result.save(tmp_path / "old.html")
    assert (tmp_path / "old.html").read_text(encoding="utf-8") == result.to_html()
    with pytest.raises(InputError, match="left alone"):
        result.save(tmp_path / "data.csv")
    assert (tmp_path / "data.csv").read_text() == "mine"


def test_a_tilde_is_the_home_folder(result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    result.save("~/report.html")
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
