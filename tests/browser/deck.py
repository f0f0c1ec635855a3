"""Present a notebook in JupyterLab, and measure its slides."""

from pathlib import Path

import nbformat

MEASURE = Path(__file__).with_name("slide.js").read_text()
WIDTH, HEIGHT = 1280, 720
PANEL = "jupyterapp.shell.currentWidget"
NOTEBOOK = f"{PANEL}.content"
READY = f"""{PANEL}.node.querySelector(".jp-deck-mod-visible")
    && {NOTEBOOK}.widgets.every(cell => cell.node.isConnected)"""
SHOWING = """() => {
    const slide = document.querySelector(".jp-Deck .jp-WindowedPanel-viewport");
    const cells = jupyterapp.shell.currentWidget.content.widgets;
    const seen = (cell) => cell.node.checkVisibility({visibilityProperty: true});
    return [slide.dataset.slideNumber, cells.flatMap((cell, i) => seen(cell) ? [i] : [])];
}"""


def save(lab, name, cells):
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    script = "async content => { await jupyterapp.serviceManager.contents.save(...content) }"
    lab.page.evaluate(script, [name, {"type": "notebook", "content": notebook}])


def open_saved(lab, name):
    """Bring a notebook to the front with no kernel, which saved outputs do not need."""
    preference = {"shouldStart": False, "canStart": False}
    lab.command("docmanager:open", path=name, kernelPreference=preference)
    lab.page.wait_for_function(f"{PANEL}?.title.label === '{name}' && {PANEL}.isRevealed")


def go_to(lab, cell):
    lab.page.evaluate(f"cell => {{ {NOTEBOOK}.activeCellIndex = cell }}", cell)


def switching(lab):
    """Wait until deck has saved and reread whether it is on. A late answer would switch it back."""
    setting = "api/settings/@deathbeds/jupyterlab-deck"
    return lab.page.expect_request_finished(lambda r: r.method == "GET" and setting in r.url)


def start(lab, cell=0):
    """Present the notebook that is in front."""
    go_to(lab, cell)
    with switching(lab):
        lab.command("deck:start")
    lab.page.wait_for_function(READY)


def stop(lab):
    if lab.page.locator("body[data-jp-deck-mode]").count():
        with switching(lab):
            lab.command("deck:stop")


def close(lab):
    """Leave the deck, and drop every notebook and its kernel without saving."""
    stop(lab)
    lab.page.evaluate("""async () => {
        for (const panel of [...jupyterapp.shell.widgets("main")]) {
            if (!panel.context) continue;
            await panel.sessionContext?.shutdown();
            panel.dispose();
        }
    }""")


def arrive(lab, name):
    """Wait until a notebook is the one that is presented."""
    lab.page.wait_for_function(f"{PANEL}.title.label === '{name}' && {READY}")


def showing(lab):
    """Return the slide's number, and the positions of the cells that can be seen."""
    return tuple(lab.page.evaluate(SHOWING))


def press(lab, *keys):
    """Press keys, and return what is showing then."""
    for key in keys:
        lab.page.keyboard.press(key)
    return showing(lab)


def contents(lab):
    """Return each cell's type and source, and whether it is Markdown that shows as raw text."""
    cell = "[cell.model.type, cell.model.sharedModel.getSource(), cell.rendered === false]"
    return lab.page.evaluate(f"{NOTEBOOK}.widgets.map(cell => {cell})")


def faults(lab):
    """List what is wrong with the slide on the screen."""
    return lab.page.evaluate(MEASURE)
