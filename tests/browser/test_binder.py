"""JupyterLab as Binder leaves it. .ci/run runs this in the clone that .ci/binder has built."""

import json
import os
import subprocess

import pytest

from tests.browser import jupyterlab
from tests.lessons.reading import ROOT

pytestmark = pytest.mark.skipif(not os.environ.get("COURSETOOLS_BINDER"), reason="not in Binder")


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """Start it plainly, in the repository, so that only postBuild's settings choose the page."""
    home = tmp_path_factory.mktemp("jupyter")
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    # It moves on from a port that is taken. Binder's server cannot say which port "0" gave it.
    command = ["jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=18888"]
    environment = os.environ | dict.fromkeys(places, str(home))
    server = subprocess.Popen([*command, "--expose-app-in-browser"], cwd=ROOT, env=environment)
    try:
        while not list(home.glob("jpserver-*.html")):
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(0.2)
        info = json.loads(next(home.glob("jpserver-*.json")).read_text())
        yield jupyterlab.Lab(browser, f"{info['url']}?token={info['token']}", height=2000)
    finally:
        server.terminate()
        server.wait(jupyterlab.PATIENCE)


def test_it_lands_on_the_first_page_and_hides_the_solutions(lab):
    assert lab.find("h1").inner_text().startswith("Model evaluation")
    assert not (ROOT / "instructor").exists()


def test_an_explorer_is_live(lab):
    lab.write("explorer.ipynb", ["from coursetools import explore\nexplore.gaussians()"])
    lab.open("explorer.ipynb")
    lab.command("notebook:run-all-cells")
    source = lab.find("img.widget-image").get_attribute("src")
    lab.find(".noUi-base").first.click(position={"x": 5, "y": 2})
    lab.find(f"img.widget-image:not([src='{source}'])").wait_for()


def test_a_lab_warns_before_anything_is_run(lab):
    lab.command("docmanager:open", path="notebooks/labs/lab3_confusion.ipynb")
    lab.page.wait_for_function(
        """() => [...document.querySelectorAll('.jp-Cell .alert-danger')].some(warning =>
            warning.innerText.startsWith('Binder does not keep your work')
            && warning.offsetHeight && warning.getBoundingClientRect().top < 200)"""
    )


def test_the_deck_starts(lab):
    """It comes last, since it leaves JupyterLab presenting."""
    lab.command("deck:start")
    lab.page.locator("body[data-jp-deck-mode='presenting']").wait_for(state="attached")
