"""What stops the updates of a student's notebook, and what does not."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from coursetools._course_folder import RECORD, Changes, copy_lessons

NAME = "01_lesson.ipynb"


def edition(title, shown="1"):
    cells = [
        new_markdown_cell(f"# {title}\n\nText", metadata={"slideshow": {"slide_type": "slide"}}),
        new_code_cell("x = 1\nprint(x)", outputs=[new_output("stream", text=shown)]),
        new_code_cell("x", metadata={"tags": ["slide-picture", "slide-first"]}),
    ]
    return nbformat.writes(new_notebook(cells=cells)).encode()


def edit(change):
    def edited(content):
        notebook = nbformat.reads(content.decode(), 4)
        change(notebook)
        return json.dumps(notebook).encode()

    return edited


def setting(number, **fields):
    return edit(lambda notebook: notebook.cells[number].update(fields))


INSPECTED = {"editable": True, "slideshow": {"slide_type": ""}, "tags": []}
NOT_WORK = {
    "opened": edit(lambda n: n.metadata.update(language_info={"name": "python", "version": "3"})),
    "run": setting(1, execution_count=7, outputs=[new_output("stream", text="2")]),
    "cleared": setting(1, outputs=[]),
    "folded": setting(1, metadata={"jupyter": {"source_hidden": True}, "scrolled": True}),
    "inspected": setting(1, metadata=INSPECTED),
    "new ids": setting(1, id="other"),
    "an empty cell": edit(lambda n: n.cells.append(new_code_cell(" \n"))),
    "a last newline": setting(1, source="x = 1\nprint(x)\n"),
    "CRLF in a cell": setting(1, source="x = 1\r\nprint(x)"),
    "CRLF in the file": lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"),
}
WORK = {
    "typed": setting(1, source="x = 2\nprint(x)"),
    "indented": setting(1, source=" x = 1\nprint(x)"),
    "emptied": setting(1, source=""),
    "added": edit(lambda n: n.cells.append(new_markdown_cell("My note"))),
    "deleted": edit(lambda n: n.cells.pop()),
    "reordered": edit(lambda n: n.cells.reverse()),
    "retyped": setting(1, cell_type="raw"),
    "attached": setting(0, attachments={"a.png": {"image/png": "AA=="}}),
    "slide type": setting(0, metadata={"slideshow": {"slide_type": "skip"}}),
    "tags": setting(2, metadata={"tags": ["slide-picture"]}),
    "alt text": setting(1, metadata={"alt": ["Mine"]}),
    "a slide's style": setting(1, metadata={"jupyterlab-deck": {"layer": "deck"}}),
    "the deck's style": edit(lambda n: n.metadata.update({"jupyterlab-deck": {"a": 1}})),
    "cut short": lambda content: content[:-40],
    "no bytes": lambda content: b"",
    "not text": lambda content: b"\xff\x00\xfe" + content,
    "other JSON": lambda content: b'{"cells": [3]}',
}


@pytest.fixture
def original(tmp_path):
    (tmp_path / "originals").mkdir()
    (path := tmp_path / "originals" / NAME).write_bytes(edition("First"))
    return path


@pytest.fixture
def copy(original, tmp_path):
    copy_lessons(original.parent, tmp_path / "mine")
    return tmp_path / "mine" / NAME


@pytest.mark.parametrize("change", NOT_WORK)
def test_a_notebook_is_updated_after(change, original, copy):
    copy.write_bytes(used := NOT_WORK[change](copy.read_bytes()))
    assert copy_lessons(original.parent, copy.parent) == Changes()
    assert copy.read_bytes() == used  # with no new edition, the student's outputs stay
    for new in (edition("Second"), edition("Second", shown="only a better picture")):
        original.write_bytes(new)
        assert copy_lessons(original.parent, copy.parent) == Changes(updated=[NAME])
        assert copy.read_bytes() == new


@pytest.mark.parametrize("change", WORK)
def test_a_notebook_is_kept_after(change, original, copy):
    first = copy.read_bytes()
    copy.write_bytes(work := WORK[change](first))
    for title in ("Second", "Third"):
        original.write_bytes(edition(title))
        assert copy_lessons(original.parent, copy.parent) == Changes(kept=[NAME])
        assert copy.read_bytes() == work
    copy.write_bytes(first)  # the change is undone
    assert copy_lessons(original.parent, copy.parent) == Changes(updated=[NAME])


def test_a_lost_record_is_made_again_from_the_cells(original, copy):
    (copy.parent / RECORD).unlink()
    copy.write_bytes(used := NOT_WORK["run"](copy.read_bytes()))
    assert (copy_lessons(original.parent, copy.parent), copy.read_bytes()) == (Changes(), used)
    original.write_bytes(edition("Second"))
    assert copy_lessons(original.parent, copy.parent) == Changes(updated=[NAME])


def test_a_folder_of_format_1_opens_whole(tmp_path):
    """Commit 886b183 wrote the folder. Then JupyterLab saved 00, ran 02, and typed in lab 3."""
    source, folder = tmp_path / "originals", tmp_path / "mine"
    with zipfile.ZipFile(Path(__file__).with_name("format_1.zip")) as archive:
        archive.extractall(folder)
    before = json.loads((folder / RECORD).read_text())["files"]
    work = (folder / "labs/lab3_confusion.ipynb").read_bytes()
    (source / "labs").mkdir(parents=True)

    assert copy_lessons(source, folder) == Changes()
    record = json.loads((folder / RECORD).read_text())
    assert record["format"] == 2
    assert {name: each["file"] for name, each in record["files"].items() if each["cells"]} == before

    for name in before:
        (source / name).write_bytes(edition("New"))
    changes = copy_lessons(source, folder)
    assert [name[:9] for name in changes.updated] == ["00_start_", "02_resubs", "labs/lab4"]
    assert changes.kept == ["labs/lab3_confusion.ipynb"]
    assert (folder / "labs/lab3_confusion.ipynb").read_bytes() == work


@pytest.mark.parametrize("has_checkpoint", [True, False])
def test_format_1_and_a_lecturers_own_lesson_that_was_autosaved(original, copy, has_checkpoint):
    digest = json.loads((copy.parent / RECORD).read_text())["files"][NAME]["file"]
    (copy.parent / RECORD).write_text(json.dumps({"format": 1, "files": {NAME: digest}}))
    if has_checkpoint:  # JupyterLab makes one on first opening a notebook
        (checkpoints := copy.parent / ".ipynb_checkpoints").mkdir()
        (checkpoints / "01_lesson-checkpoint.ipynb").write_bytes(copy.read_bytes())
    copy.write_bytes(NOT_WORK["opened"](copy.read_bytes()))
    original.write_bytes(edition("Second"))
    expected = Changes(updated=[NAME]) if has_checkpoint else Changes(kept=[NAME])
    assert copy_lessons(original.parent, copy.parent) == expected
