"""Settings for the doctests and the tests alike."""

import os
import sys

import matplotlib
import pytest

matplotlib.use("agg")
os.environ["COURSETOOLS_PROGRESS"] = "0"  # nbval would take a bar for a changed output


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
