"""The warning that a lab carries on Binder. binder/postBuild adds it to its own copies."""

from pathlib import Path

import nbformat

# It stays true in a notebook that has been downloaded.
WARNING = """<div class="alert alert-danger">

**Binder does not keep your work, even if you save it.** It is lost unless you download it. \
A Binder session ends when you leave, or after about ten minutes without activity.

**Save, then choose File → Download**, after each question and before any break. \
To go on later, start Binder again and upload your file.

</div>"""
_ID = "binder-warning"


def add_warning(folder: str | Path) -> None:
    """Put it at the top of each notebook in `folder`, once, in a cell that cannot be typed in."""
    cell = nbformat.v4.new_markdown_cell(WARNING, id=_ID, metadata={"editable": False})
    for path in Path(folder).glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells = [cell, *(each for each in notebook.cells if each.get("id") != _ID)]
        nbformat.write(notebook, path)
