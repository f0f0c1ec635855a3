"""Read a saved lesson, and run its code without a kernel."""

import contextlib
import io
import re
import socket
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
from matplotlib.text import Text

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "notebooks"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
SMALLEST_TYPE = 14  # in points


def read(name):
    [path] = FOLDER.glob(f"{name}*.ipynb")
    return nbformat.read(path, as_version=4)


def code_cells(name):
    return [cell for cell in read(name).cells if cell.cell_type == "code"]


def printed(cell):
    """The text that a cell shows, leaving out the captions of pictures."""
    shown = [out for out in cell.get("outputs", []) if "image/png" not in out.get("data", {})]
    return "\n".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in shown)


def small_type(figure):
    """The text in a figure that cannot be read from the back of a room, with its sizes."""
    for ax in figure.axes:
        ax.get_xticklabels(), ax.get_yticklabels()  # ticks have no text until it is asked for
    shown = [
        text for text in figure.findobj(Text) if text.get_visible() and text.get_text().strip()
    ]
    return {text.get_text(): text.get_size() for text in shown if text.get_size() < SMALLEST_TYPE}


def execute(source, variables):
    """Run some code with no network, check the type in its figures, and return what it prints."""
    offline = mock.patch.object(socket.socket, "connect", side_effect=OSError("no network"))
    with offline, contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, variables)
    small = [found for n in plt.get_fignums() if (found := small_type(plt.figure(n)))]
    plt.close("all")
    assert not small, f"type under {SMALLEST_TYPE} pt: {small}, drawn by\n{source}"
    return output.getvalue()


def run(name, seed=0):
    """Run a lesson with its SEED replaced, and return its variables."""
    sources = [cell.source for cell in code_cells(name)]
    sources[0], found = re.subn(r"^SEED = 0\b", f"SEED = {seed}", sources[0], flags=re.MULTILINE)
    assert found == 1, "the first cell must set SEED = 0"
    variables = {}
    with plt.rc_context():
        for source in sources:
            execute(source, variables)
    return SimpleNamespace(**variables)
