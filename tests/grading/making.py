"""A small lab kept outside the project, and submissions to it."""

import csv
import io
import json
import os
import zipfile
from pathlib import Path

import nbformat
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursetools import InputError
from coursetools.cli import main
from coursetools.grading._sandbox import Sandbox

DOUBLE = "def double(x):\n    return x + x"
MIDDLE = "def middle(values):\n    return sorted(values)[math.floor(len(values) / 2)]"
SETTINGS = """
format = 1
title = "Tiny lab"
seconds = 4
megabytes = 500

[[question]]
name = "double"
points = 2
[[question.mistake]]
says = "This is the square."
lesson = "Chapter 2, on doubling"
change = ["x + x", "x * x"]

[[question]]
name = "middle"
points = 4
by_hand = ["statistics"]

[[question]]
name = "why"
points = 3
rubric = "3: a secret rubric."
"""
CASES = """
QUICK = {"double": [dict(x=3)], "middle": [dict(values=[3, 1, 2])]}
HIDDEN = {"double": [dict(x=2), dict(x=7654)], "middle": [dict(values=[9, 8765, 5])]}
"""


def make_lab(folder):
    def solution(code):
        head, body = code.split("\n")
        return new_code_cell(f"{head}\n    # BEGIN SOLUTION\n{body}\n    # END SOLUTION")

    start = "from coursetools import labs\nlab = labs.from_folder()"
    cells = [
        new_code_cell(start, metadata={"tags": ["checks"]}),
        new_code_cell("import math", metadata={"tags": ["setup"]}),
        solution(DOUBLE),
        new_code_cell('lab.check("double")'),
        solution(MIDDLE),
        new_code_cell('lab.check("middle")'),
        new_markdown_cell("## Why?\n\nExplain."),
        new_markdown_cell("A model answer.", metadata={"tags": ["written:why"]}),
        new_markdown_cell("## The end"),
    ]
    folder.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), folder / "tiny.ipynb")
    (folder / "lab.toml").write_text(SETTINGS)
    (folder / "cases.py").write_text(CASES)
    return folder


def sandbox_problem():
    """Why this machine has no sandbox, if it has none. In CI that is an error."""
    try:
        Sandbox.open([])
    except InputError as error:
        if os.environ.get("COURSETOOLS_REQUIRE_SANDBOX"):
            raise
        return str(error)
    return None


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def notebook(*code, answer="Because.", **metadata):
    """The text of a notebook with these code cells and one written answer."""
    cells = [*map(new_code_cell, code), *map(new_markdown_cell, ["## Why?\n\nExplain.", answer])]
    return json.dumps(new_notebook(cells=cells, metadata=metadata))


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(out):
    return {row["student"]: row for row in table(out / "grades.csv")}


def save(path, rows, encoding="utf-8", **options):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)


def type_in(path, student, **cells):
    save(path, [row | cells if row["student"] == student else row for row in table(path)])


def mark_all(out, mark="1.5"):
    save(out / "written.csv", [row | {"mark": mark} for row in table(out / "written.csv")])


def totals(out):
    return {student: row["total"] for student, row in grades(out).items()}


def feedback(out, student):
    return (out / "feedback" / f"{grades(out)[student]['key']}.html").read_text("utf-8")


RIGHT, HALF = notebook(DOUBLE, MIDDLE), notebook("def double(x): return 0", MIDDLE)
