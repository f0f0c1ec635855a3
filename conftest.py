"""Settings for the lessons, the doctests and the tests alike."""

import os
import sys

import pytest

os.environ["COURSETOOLS_PROGRESS"] = "0"  # nbval would take a bar for a changed output
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers already fill the cores


def pytest_addoption(parser):
    parser.addoption(
        "--seeds", type=int, default=2, help="how many other seeds each lesson's conclusions face"
    )


def pytest_configure():
    import matplotlib

    matplotlib.use("agg")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
