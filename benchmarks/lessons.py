"""Time and memory of each lesson, beside a notebook that only imports and draws.

Run with ``python benchmarks/lessons.py``. It exits with 1 if a lesson is over Binder's budget.
"""

import os
import platform
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).resolve().parent.parent / "notebooks"
MOST_SECONDS, MOST_MEGABYTES = 30, 1000
PEER = "import pandas, sklearn.naive_bayes, matplotlib.pyplot as plt\nplt.plot([0, 1]);"
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"


def measure(notebook: nbformat.NotebookNode) -> tuple[float, float]:
    """Return the seconds from starting a kernel to the last output, and the kernel's peak MB."""
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    start = time.perf_counter()
    NotebookClient(notebook, kernel_name="python3", extra_arguments=["--log-level=ERROR"]).execute()
    seconds = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024  # bytes there, kilobytes on Linux
    return seconds, int(notebook.cells[-1].outputs[0].text) * unit / 1e6


def main() -> int:
    """Print a Markdown table."""
    os.environ["COURSETOOLS_PROGRESS"] = "0"
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}\n")
    print("| Notebook | Seconds | × peer | Peak MB | × peer |\n|---|--:|--:|--:|--:|")
    peer = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(PEER)])
    notebooks = {"peer: imports and one plot": peer}
    notebooks |= {path.stem: nbformat.read(path, 4) for path in sorted(LESSONS.glob("*.ipynb"))}
    results: list[tuple[float, float]] = []
    for name, notebook in notebooks.items():
        results.append(measure(notebook))
        (seconds, peak), (peer_seconds, peer_peak) = results[-1], results[0]
        print(
            f"| {name} | {seconds:.1f} | {seconds / peer_seconds:.1f} "
            f"| {peak:.0f} | {peak / peer_peak:.1f} |",
            flush=True,
        )
    return any(seconds > MOST_SECONDS or peak > MOST_MEGABYTES for seconds, peak in results)


if __name__ == "__main__":
    sys.exit(main())
