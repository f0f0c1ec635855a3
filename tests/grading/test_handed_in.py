"""Whose file is whose, and what counts as a notebook."""

import json

import pytest

from coursetools.grading import _download
from tests.grading.making import (
    DOUBLE,
    MIDDLE,
    RIGHT,
    command,
    grades,
    hand_in,
    notebook,
    table,
    zipped,
)

WRONG = notebook("def double(x): return 0")


@pytest.fixture(params=["zip", "folder"])
def grade(request, lab, tmp_path, runs):
    def grade(files):
        source = (
            hand_in(tmp_path / "in", files) if request.param == "folder" else tmp_path / "in.zip"
        )
        if request.param == "zip":
            source.write_bytes(zipped(files))
        assert (
            command("grade", lab, source, "--out", tmp_path / "out", "--no-sandbox").exit_code == 0
        )
        return table(tmp_path / "out/grades.csv")

    return grade


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_canvas_names(grade):
    rows = grade(
        {
            "doejane_11_900_lab_1.ipynb": WRONG,
            "doejane_LATE_11_1000_lab_1-1.ipynb": RIGHT,
            "doejane_12_901_lab.ipynb": WRONG,
            "LATE_anon_x7Y2a_902_lab.ipynb": RIGHT,
            "roeal_13_903_lab.ipynb": RIGHT,
            "roeal_13_904_lab.pdf": "%PDF",
            "__MACOSX/._roeal_13_903_lab.ipynb": "",
        }
    )
    assert columns(rows, "student", "id", "late", "total") == [
        ("anon", "x7Y2a", "late", "6"),
        ("doejane", "11", "late", "6"),
        ("doejane", "12", "", "4"),
        ("roeal", "13", "", "6"),
    ]
    assert "not graded: doejane_11_900_lab_1.ipynb" in rows[1]["notes"]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["al_1_50_a.ipynb", "bo_2_50_a.ipynb"], [("al", "1"), ("bo", "2")]),
        (["de_la_cruz_31_50_my_lab.ipynb"], [("de_la_cruz", "31")]),
        (["de_la_cruz_LATE_31_50_lab_2_3_x.ipynb"], [("de_la_cruz", "31")]),
        (["al_31_text.html", "bo_LATE_32_link.html"], [("al", "31"), ("bo", "32")]),
        (["al_31_text.html", "al_31_50_a.ipynb"], [("al", "31")]),
        (["anon_a1B2c_text.html"], [("anon", "a1B2c")]),
        (["al_31_500_2026_lab.ipynb"], [("al", "31")]),
        (["team_1_31_50_a.ipynb", "team_1_31_51_data.csv"], [("team_1", "31")]),
        (["t_10_31_50_a.ipynb", "t_11_32_51_a.ipynb"], [("t_10", "31"), ("t_11", "32")]),
    ],
)
def test_awkward_canvas_names(grade, names, students):
    assert columns(grade(dict.fromkeys(names, RIGHT)), "student", "id") == students


def test_loose_data_is_no_student(grade, tmp_path):
    assert columns(grade({"lab.ipynb": RIGHT, "data.csv": "1"}), "student") == [("lab",)]
    assert json.loads((tmp_path / "out/results.json").read_text())["score"] == 6
    grade({"lab.ipynb": RIGHT, "bo.pdf": "%PDF"})
    assert not (tmp_path / "out/results.json").exists()


def test_two_downloads_in_one_batch(grade):
    first = {"first/al_1_7_a.ipynb": RIGHT, "first/bo_2_8_a.ipynb": RIGHT}
    rows = grade(first | {"second/al_1_7_a.ipynb": RIGHT, "second/bo_2_8_a.ipynb": RIGHT})
    assert columns(rows, "student", "total") == [("al", "6"), ("bo", "6")]


def test_moodle_names(grade):
    rows = grade(
        {
            "Zoë O'Neil_7_assignsubmission_file_/lab.ipynb": RIGHT,
            "Zoë O'Neil_7_assignsubmission_file_/.ipynb_checkpoints/lab.ipynb": WRONG,
            "Li_Wei_8_assignsubmission_file/work.zip": zipped(
                {"a/lab.ipynb": RIGHT, "a/x.csv": "1"}
            ),
            "王芳_9_assignsubmission_file_lab_2026_10_final.ipynb": RIGHT,
            "Al Roe_10_assignsubmission_onlinetext_/onlinetext.html": "<p>See my link</p>",
        }
    )
    assert columns(rows, "student", "id", "total") == [
        ("Al Roe", "10", ""),
        ("Li_Wei", "8", "6"),
        ("Zoë O'Neil", "7", "6"),
        ("王芳", "9", "6"),
    ]


def test_plain_names_are_never_merged(grade):
    names = [
        "ann/lab.ipynb",
        "bo.ipynb",
        "bo (1).ipynb",
        "lab_2026_10_cy.ipynb",
        "lab_2026_10_di.ipynb",
    ]
    rows = grade({f"class/{name}": RIGHT for name in names} | {"a note.txt": "Hello"})
    assert [row["student"] for row in rows] == [
        "a note",
        "ann",
        "bo",
        "bo (1)",
        "lab_2026_10_cy",
        "lab_2026_10_di",
    ]


def test_notebooks_in_other_forms(grade):
    cells = [{"cell_type": "code", "input": [DOUBLE]}, {"cell_type": "code", "input": MIDDLE}]
    rows = grade(
        {
            "a.ipynb.txt": "\ufeff" + RIGHT,
            "b.json": RIGHT.encode("utf-16"),
            "c.ipynb": json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}),
            "d.py": f"# In[1]:\r\n{DOUBLE}\r\n# In[2]:\r\n{MIDDLE}",
            "e.ipynb": '{"cells": [\n<<<<<<< HEAD\n',
            "f.ipynb": '{"cells": 3}',
            "g.zip": b"PK broken",
        }
    )
    assert columns(rows, "student", "total") == [(s, "6") for s in "abcd"] + [
        (s, "") for s in "efg"
    ]
    assert "merge conflict" in rows[4]["notes"]


def test_a_file_over_the_limit_is_not_read(grade, monkeypatch):
    monkeypatch.setattr(_download, "MOST_BYTES", 10**6)
    [row] = grade({"a.ipynb": RIGHT + " " * 10**6})
    assert (row["status"], row["notes"]) == ("needs_review", "The file is over 1 MB.")


def test_an_archive_writes_nothing_outside_the_output(lab, tmp_path, runs):
    source = hand_in(
        tmp_path / "a/b", {"in.zip": zipped({"../up.ipynb": RIGHT, f"{tmp_path}/top.ipynb": RIGHT})}
    )
    command("grade", lab, source / "in.zip", "--out", source / "out", "--no-sandbox")
    assert [row["total"] for row in grades(source / "out").values()] == ["6", "6"]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path.name for path in files if not path.is_relative_to(source / "out")] == ["in.zip"]


def test_a_link_is_not_followed(lab, tmp_path, runs):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/sly.ipynb").symlink_to(lab / "tiny.ipynb")
    command("grade", lab, tmp_path / "in", "--out", tmp_path / "out", "--no-sandbox")
    assert grades(tmp_path / "out")["sly"]["status"] == "needs_review"


@pytest.mark.parametrize(
    "cells",
    [
        [("markdown", "## Why?\n\nExplain."), ("markdown", "One."), ("raw", "Two.")],
        [("markdown", "## Why?\n\nExplain.\nOne."), ("code", "Two.")],
    ],
)
def test_a_written_answer_is_found_wherever_it_was_typed(grade, tmp_path, cells):
    cells = [("code", DOUBLE), *cells, ("markdown", "## The end"), ("markdown", "Bye.")]
    grade({"a.ipynb": json.dumps({"cells": [{"cell_type": k, "source": s} for k, s in cells]})})
    assert table(tmp_path / "out/written.csv")[0]["answer"].split() == ["One.", "Two."]


def test_a_damaged_or_empty_batch_exits_2(lab, tmp_path):
    hand_in(tmp_path, {"cut.zip": zipped({"a.ipynb": RIGHT})[:50], "none.zip": zipped({})})
    for name, message in [("cut.zip", "Download it again"), ("none.zip", "holds 0 files")]:
        result = command("grade", lab, tmp_path / name, "--out", tmp_path / "out", "--no-sandbox")
        assert (result.exit_code, message in result.output) == (2, True)
