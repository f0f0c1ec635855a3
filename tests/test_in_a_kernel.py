"""Errors and progress bars in a notebook that a program runs, as nbval does."""

import nbformat
from nbclient import NotebookClient

BARS = """
import os
from coursetools import _progress
os.environ["COURSETOOLS_PROGRESS"], _progress.PATIENCE = "1", 0
print(sum(_progress.progress(range(5), 5, "split")))
"""
WORKERS = """
from joblib import Parallel, delayed

def has_a_bar(items):
    from coursetools._progress import progress
    return progress(items, 2, "split") is not items

print(Parallel(2)(delayed(has_a_bar)([1, 2]) for _ in range(2)))
"""
ERROR = """
from coursetools import InputError, splits

def folds(y):
    try:
        return splits.kfold(y, k=9)
    except InputError as error:
        error.add_note("A note.")
        raise

folds([0, 1, 0])
"""


def test_there_is_no_bar_and_an_input_error_shows_only_the_readers_lines():
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in (BARS, WORKERS, ERROR)]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, allow_errors=True, coalesce_streams=True).execute()
    [bars], [workers], [error] = (cell.outputs for cell in notebook.cells)
    assert (bars.text, workers.text) == ("10\n", "[False, False]\n")
    assert error.traceback == [
        f"InputError: {error.evalue}",
        "A note.",
        "  line 10: folds([0, 1, 0])",
        "  line 5: return splits.kfold(y, k=9)",
    ]
