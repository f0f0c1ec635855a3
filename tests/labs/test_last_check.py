"""The last check says which written answers are blank, and only in a file that it has seen."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.grading.making import command, make_lab
from tests.lessons.reading import execute

BLANK, ANSWERED, UNSEEN = "○ Why?: Blank.", "• Why?: Answered. A person will mark it.", "? Why?"


@pytest.fixture
def blank(tmp_path, monkeypatch):
    """The released notebook, with an empty working folder."""
    assert command("release", make_lab(tmp_path / "lab"), "--out", tmp_path).exit_code == 0
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    notebook = nbformat.read(tmp_path / "tiny.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("lab.check()"))
    return notebook


def answered(blank):
    text = nbformat.writes(blank).replace("*Double-click", "Because. *Double-click")
    return nbformat.reads(text.replace("raise NotImplementedError", "return 1"), 4)


def last_line(notebook, **variables):
    printed = [execute(c.source, variables) for c in notebook.cells if c.cell_type == "code"]
    return printed[-1].splitlines()[-1]


@pytest.mark.parametrize("variable", ["__session__", "__vsc_ipynb_file__", "JPY_SESSION_NAME"])
def test_it_reads_the_file_that_the_editor_names(blank, tmp_path, monkeypatch, variable):
    nbformat.write(blank, "fresh.ipynb")
    nbformat.write(answered(blank), "mine.ipynb")
    assert last_line(blank) == UNSEEN
    for name, line in [(tmp_path / "work/mine.ipynb", ANSWERED), ("work/fresh.ipynb", BLANK)]:
        monkeypatch.setenv(variable, str(name))
        assert last_line(blank, **{variable: str(name)}) == line


def test_it_finds_a_renamed_file_among_others_and_without_its_metadata(blank, tmp_path):
    assert last_line(blank, __session__="tiny.ipynb") == UNSEEN
    mine = answered(blank)
    for i, cell in enumerate(mine.cells):
        cell.id, cell.metadata = f"other-{i}", {}
    nbformat.write(mine, "renamed.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), "notes.ipynb")
    (tmp_path / "work/broken.ipynb").write_text("{")
    assert last_line(blank, __session__="tiny.ipynb") == ANSWERED


def in_a_kernel(notebook):
    done = NotebookClient(notebook, kernel_name="python3", coalesce_streams=True).execute()
    return done.cells[-1].outputs[0].text.splitlines()[-2:]


@pytest.mark.slow
def test_a_kernel_knows_its_own_file_by_the_code_that_it_ran(blank, tmp_path, monkeypatch):
    nbformat.write(blank, "fresh.ipynb")
    assert in_a_kernel(answered(blank))[1] == UNSEEN
    nbformat.write(answered(blank), "saved as.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "work/fresh.ipynb"))
    reminder, line = in_a_kernel(answered(blank))
    assert ("as last saved in saved as.ipynb" in reminder, line) == (True, ANSWERED)
    assert in_a_kernel(blank)[1] == BLANK
