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

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "notebooks"
NAMES = sorted(path.stem for path in FOLDER.glob("*.ipynb"))


def read(name):
    [path] = FOLDER.glob(f"{name}*.ipynb")
    return nbformat.read(path, as_version=4)


def code_cells(name):
    return [cell for cell in read(name).cells if cell.cell_type == "code"]


def printed(cell):
    """The text that a cell shows, leaving out the captions of pictures."""
    shown = [out for out in cell.get("outputs", []) if "image/png" not in out.get("data", {})]
    return "\n".join(out.get("text") or out.get("data", {}).get("text/plain", "") for out in shown)


def execute(source, variables):
    """Run some code with no network, and return what it prints."""
    offline = mock.patch.object(socket.socket, "connect", side_effect=OSError("no network"))
    with offline, contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, variables)
    plt.close("all")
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
