"""An output folder that commit 886b183 wrote, in the middle of a week's marking.

al has a mark, a comment and a note that was never merged. bo has typed points, and cy a typed
total. de_la_cruz was misnamed, ed changed an answer after it was marked, and flo's total was frozen
by the save of grades-left-open.csv.
"""

import shutil
from pathlib import Path

import pytest

from tests.grading.making import (
    DOUBLE,
    RIGHT,
    command,
    feedback,
    grades,
    hand_in,
    notebook,
    save,
    table,
    totals,
    type_in,
)

TOTALS = {"al": "8.5", "bo": "7.5", "cy": "7", "de_la_cruz": "9", "ed": "6", "flo": ""}


@pytest.fixture
def grade(tmp_path, runs):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)

    def grade(batch="in", *options):
        folders = tmp_path / "lab", tmp_path / batch, "--out", tmp_path / "out"
        return command("grade", *folders, "--no-sandbox", *options).output

    return grade


@pytest.mark.parametrize("late_first", [False, True])
def test_it_opens_whole(grade, tmp_path, out, late_first):
    expected = dict(TOTALS)
    if late_first:
        hand_in(tmp_path, {"late/gus_17_960_lab.ipynb": RIGHT})
        expected["gus"] = "6"
    for batch in ["late", "in"] if late_first else ["in", "in"]:
        grade(batch)
        assert totals(out) == expected
        rows, al = grades(out), table(out / "written.csv")[0]
        assert (al["mark"], al["comment"], al["marker"]) == ("2.5", "Très bien", "TA")
        assert (rows["al"]["notes"], rows["bo"]["late"]) == ("extension granted", "late")
        assert rows["bo"]["notes"].count("Also handed in") == 1
        assert rows["cy"]["notes"] == "The file is not a notebook, but a PDF. Typed by hand: total."
        assert "why had 3" in rows["ed"]["notes"]
        assert "The total 6" in rows["flo"]["notes"]
        assert "This is the square." in feedback(out, "bo")


def test_earlier_students_are_uploaded_with_the_late_ones(grade, tmp_path, out):
    export = "Student,ID,Section,Lab (1)\nAl,11,A,\nDe La Cruz,14,A,\n"
    hand_in(tmp_path, {"late/gus_17_960_lab.ipynb": RIGHT, "canvas.csv": export})
    grade("late", "--gradebook", tmp_path / "canvas.csv")
    assert [row["Lab (1)"] for row in table(out / "upload.csv")] == ["8.5", "9"]


def test_its_sheets_may_still_be_saved_and_typed_in(grade, tmp_path, out):
    old = table(out / "written.csv")
    grade()
    type_in(out / "written.csv", "al", mark="1")
    type_in(out / "grades.csv", "bo", double="", why="")
    grade()
    shutil.copy(tmp_path / "grades-left-open.csv", out / "grades.csv")
    type_in(out / "grades.csv", "de_la_cruz_14_904_lab", middle="2")
    save(out / "written.csv", old)
    grade()
    assert totals(out) == TOTALS | {"al": "7", "bo": "5.5", "de_la_cruz": "7"}


def test_an_old_copy_saved_before_the_upgrade_freezes_nothing(grade, tmp_path, out):
    shutil.copy(tmp_path / "grades-left-open.csv", out / "grades.csv")
    grade()
    assert [totals(out)[student] for student in ("al", "flo")] == ["8.5", "8"]


def test_its_marks_do_not_pass_to_other_work(grade, tmp_path, out):
    new = {"al_11_970_lab.ipynb": notebook(DOUBLE, answer="New."), "cy_13_971_lab.ipynb": RIGHT}
    hand_in(tmp_path / "in", new)
    grade()
    assert [grades(out)["al"]["why"], totals(out)["cy"]] == ["", ""]
