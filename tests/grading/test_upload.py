"""Every grade reaches the right person in Canvas or Moodle, and so does the feedback."""

import csv
import io
import unicodedata

import nbformat
import openpyxl
import pytest

from tests.grading.making import (
    HALF,
    RIGHT,
    grades,
    hand_in,
    mark_all,
    table,
    type_in,
    unzipped,
    zipped,
)

CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (1),Lab one (22),Final Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,18.00,(read only)
"Doe, Jane",11,jd,A,4,,80
"Roe, Al",12,ar,A,3,,60
"Poe, Ed",13,ep,A,3,17,60
"Low, Bo",14,bl,A,3,,60
"Moe, Cy",15,cm,A,3,,60
"de_la Cruz, Di",16,dg,A,3,,60
"Ill, Flo",17,fi,A,3,EX,60
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (grade),Feedback comments
Participant 1,Al Roe,ar@x.org,Submitted,Team_A,,9.00,Yes,-,<p>See me.</p>
Participant 2,Bo Low,bl@x.org,Submitted - 1 day late,Team_A,,9.00,Yes,-,
Participant 7,Cy Moe,cm@x.org,Submitted,Team B/2,,9.00,Yes,-,- an old comment
Participant 8,Di Poe,dp@x.org,Submitted,Default group,,9.00,Yes,-,
Participant 9,Ed Shut,es@x.org,Submitted,Team C,,9.00,No,-,
"""


@pytest.fixture
def upload(grade, tmp_path, out):
    """Grade and mark some files, and return the grades to upload by ID, and what was said."""

    def upload(files, export, *options, batch="in"):
        if files:
            grade(files, batch=batch)
            mark_all(out)
        if export is CANVAS:
            options = ("--column", "lab one", *options)
        path = hand_in(tmp_path, {"export.csv": export}) / "export.csv"
        said = grade(None, "--gradebook", path, *options, batch=batch)
        rows = table(out / "upload.csv")
        if "Section" in export:
            return {row["ID"]: list(row.values())[-1] for row in rows}, said
        return {row["Identifier"].split()[-1]: row["Grade"] for row in rows}, said

    return upload


def test_canvas_gets_one_assignment_and_only_final_grades(grade, upload, out, tmp_path):
    files = {"doejane_11_1_a.ipynb": RIGHT, "roeal_12_2_a.ipynb": "", "poeed_13_3_a.ipynb": RIGHT}
    files |= {"bl.ipynb": HALF, "stranger_99_4_a.ipynb": RIGHT, "illflo_17_6_a.ipynb": RIGHT}
    upload(files, CANVAS)
    grade({"moecy_15_5_a.ipynb": RIGHT})
    _, said = upload(None, CANVAS)
    assert (out / "upload.csv").read_text("utf-8-sig") == (
        "Student,ID,SIS Login ID,Section,Lab one (22)\n"
        '"Doe, Jane",11,jd,A,15\n"Low, Bo",14,bl,A,11\n'
    )
    reports = [
        "stranger (no student has",
        "reviewed: moecy; roeal",
        "it): Poe, Ed",
        "submission: de_la",
    ]
    assert [report for report in reports if report not in said] == []
    assert upload(None, CANVAS, "--overwrite")[0] == {"11": "15", "13": "15", "14": "11"}
    said = grade(None, "--gradebook", tmp_path / "export.csv", fails=True)
    assert "Quiz (1); Lab one (22)" in said


def test_a_gradebook_with_semicolons(upload):
    export = "Student;ID;Section;Lab (2);Total\n{}Doe, Jane;11;A;;1,5\n"
    found, said = upload({"doejane_11_1_a.ipynb": RIGHT}, export.format(""))
    assert (found, "no maximum, so these are out of: 9" in said) == ({"11": "7.5"}, True)
    assert upload(None, export.format("Points Possible;;;9,00;\n"))[0] == {"11": "7.5"}


@pytest.mark.parametrize(
    ("names", "who", "says"),
    [
        (["doejane_11_50_a.ipynb", "roeal_12_50_a.ipynb"], ["11", "12"], ""),
        (["de_lacruzdi_LATE_16_50_a.ipynb"], ["16"], ""),
        (["doejane_11_12_2026_a.ipynb"], ["11"], ""),
        (["team_3_12_50_a.ipynb"], ["12"], "to the rest: team_3 (Roe, Al)"),
        (["team_11_12_50_a.ipynb"], [], "that name and the ID"),
        (["team_11_99_50_a.ipynb"], [], "that name and the ID"),
        (["doejane_12_50_a.ipynb"], [], "name is that of Doe, Jane, and its ID that of Roe, Al"),
        (["doejane_11_50_a.ipynb", "Jane Doe.ipynb"], [], "has another submission too"),
        (["owls_11_50_a.ipynb", "owls_12_51_a.ipynb"], [], "that group has another"),
        (["doejane_11_text.html"], [], "reviewed: doejane"),
        (["Monday/jd.ipynb", "Monday/ar.ipynb", "Friday/bl.ipynb"], ["11", "12", "14"], ""),
    ],
)
def test_who_gets_it_in_canvas(grade, upload, tmp_path, out, names, who, says):
    hand_in(tmp_path / "in", {name: "<p>Hi" if "html" in name else RIGHT for name in names})
    upload(None, CANVAS)
    mark_all(out)
    found, said = upload(None, CANVAS)
    assert (found, says in said) == (dict.fromkeys(who, "15"), True)


@pytest.mark.parametrize(
    ("name", "who", "returned"),
    [
        ("Team A_7_assignsubmission_file/", ["1", "2"], True),
        ("Team A_7_assignsubmission_file_", ["1", "2"], True),
        ("Team B2_1_assignsubmission_file/", ["7"], True),
        ("Team A-Bo Low_2_assignsubmission_file_/", ["2"], True),
        ("Cy Moe_7_assignsubmission_file/", ["7"], True),
        ("Participant_7_assignsubmission_file/", ["7"], True),
        ("Default group_assignsubmission_file/", ["8"], False),
        ("Team Z_7_assignsubmission_file/", [], False),
        ("Al Roe_7_assignsubmission_file/", [], False),
        ("Ed Shut_9_assignsubmission_file/", [], True),
    ],
)
def test_who_gets_it_in_moodle(upload, out, name, who, returned):
    assert upload({f"{name}lab.ipynb": RIGHT}, MOODLE)[0] == dict.fromkeys(who, "7.5")
    assert list(unzipped(out / "return.zip")) == ([f"{name}feedback.html"] if returned else [])


def test_a_group_is_never_taken_for_the_participant_with_its_number(upload, out):
    export = (
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Cy Moe,,9\nParticipant 1,Al,,9"
    )
    found, said = upload({"Team A_7_assignsubmission_file/lab.ipynb": RIGHT}, export)
    assert (found, "participant 7 is Cy Moe" in said) == ({}, True)
    type_in(out / "grades.csv", "Team A", **{"upload to": "1; cy moe"})
    assert upload(None, export)[0] == {"7": "7.5", "1": "7.5"}


def test_a_marker_settles_which_of_two_submissions_counts(upload, out):
    upload({"doejane_11_50_a.ipynb": HALF, "jd.ipynb": RIGHT}, CANVAS)
    type_in(out / "grades.csv", "doejane", **{"upload to": "nobody"})
    assert upload(None, CANVAS)[0] == {"11": "15"}


def test_moodle_keeps_its_comments_and_gets_one_summary(grade, upload, out):
    files = {f"Team {n}_assignsubmission_file/a.ipynb": HALF for n in ("A_7", "B2_8")}
    upload(files, MOODLE)
    upload(None, (out / "upload.csv").read_text("utf-8"))
    summary = (
        "<p>Lab result: 5.5 of 9. Points were lost on “double”, “Why?”. "
        "The feedback file has the details.</p>"
    )
    comments = [row["Feedback comments"] for row in table(out / "upload.csv")]
    assert comments == [summary + old for old in ("<p>See me.</p>", "", "- an old comment")]
    grade()
    assert [row["late"] for row in grades(out).values()] == ["late", ""]


def test_a_translated_worksheet(grade, out, tmp_path):
    text = (
        "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),"
        'Feedback als Kommentar\nTeilnehmer/in3,Al Roe,Abgegeben,Eulen,,"9,00",-,\n'
    )
    grade({"Eulen_7_assignsubmission_file/lab.ipynb": RIGHT})
    mark_all(out)
    grade(
        None, "--gradebook", hand_in(tmp_path, {"m.csv": text}) / "m.csv", "--column", "Bewertung"
    )
    [row] = table(out / "upload.csv")
    assert (row["Bewertung"], "7.5 of 9" in row["Feedback als Kommentar"]) == ("7,5", True)


def test_a_scale_gets_its_labels_and_no_pass_mark_is_guessed(grade, upload, tmp_path):
    rows = [f'Participant {i},{name},,"--\n+\n++"\n' for i, name in enumerate(["Al", "Bo"])]
    export = "Identifier,Full name,Grade,Scale\n" + "".join(rows)
    files = {
        "Al_0_assignsubmission_file/a.ipynb": RIGHT,
        "Bo_1_assignsubmission_file/a.ipynb": HALF,
    }
    found, said = upload(files, export)
    assert (found, '--scale "+=POINTS,++=POINTS": Al; Bo' in said) == ({}, True)
    assert upload(None, export, "--scale", "+=6,++=7.5")[0] == {"0": "++", "1": "--"}
    for scale in ["+=6", "+=7,++=6", "+=6,++=70", "Pass=1,+=2,++=3"]:
        said = grade(None, "--gradebook", tmp_path / "export.csv", "--scale", scale, fails=True)
        assert "The scale is --, +, ++" in said


def test_late_work_alone_leaves_everyone_in_the_upload(grade, upload, out):
    upload({"doejane_11_50_a.ipynb": RIGHT}, CANVAS)
    found, _ = upload({"roeal_LATE_12_60_a.ipynb": HALF}, CANVAS, batch="late")
    assert (found, len(unzipped(out / "return.zip"))) == ({"11": "15", "12": "11"}, 2)
    grade()
    assert not (out / "upload.csv").exists()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("anon_x7Y2a_50_a.ipynb", "doejane_11_50_a.ipynb"),
        ("smithjane_11_50_a.ipynb", "doejane_11_60_a.ipynb"),
        ("Participant_7_assignsubmission_file/a.ipynb", "Cy Moe_7_assignsubmission_file/a.ipynb"),
    ],
)
def test_marks_follow_a_student_whose_name_is_revealed_or_changed(grade, out, before, after):
    grade({before: RIGHT})
    mark_all(out)
    grade({after: RIGHT}, batch="again")
    assert [(row["file"], row["total"]) for row in grades(out).values()] == [(after, "7.5")]


def test_canvas_gets_back_a_file_of_the_kind_that_it_will_name(grade, out):
    files = {"al_LATE_1_50_my lab.ipynb": HALF, "bo_2_51_work.zip": zipped({"a.ipynb": RIGHT})}
    files |= {"cy_3_52_a.py": "def double(x): return 0", "di_4_53_a.pdf": "%PDF"}
    said = grade(files | {"ed_5_text.html": "<p>", "flo_6_54_linked.ipynb": RIGHT})
    returned = unzipped(out / "return.zip")
    assert list(returned) == [*list(files)[:3], "flo_6_54_feedback-linked.ipynb"]
    notebook, archive, script, _ = returned.values()
    nbformat.validate(opened := nbformat.reads(notebook.decode(), 4))
    assert "def double(x): return 0" in opened.cells[1].source
    assert archive.startswith(b"PK")
    assert {line[0] for line in script.decode().splitlines()} == {"#"}
    assert "from feedback/: di (it would not open" in said


def test_a_canvas_group_sees_no_members_own_marks(grade, out):
    grade({"al_1_50_a.ipynb": RIGHT, "bo_2_50_a.ipynb": RIGHT})
    mark_all(out)
    grade()
    assert list(unzipped(out / "return.zip")) == ["al_1_50_a.ipynb"]
    type_in(out / "written.csv", "bo", mark="0")
    assert "whose marks differ" in grade()
    assert unzipped(out / "return.zip") == {}


def test_a_long_number_in_a_groups_name_is_never_taken_for_a_student(upload):
    export = "Student,ID,Section,Lab (1)\nAl,1031,A,\nBo,1040,A,\nCy,1050,A,\n"
    files = {"team_1031_1040_81040_lab.ipynb": RIGHT, "cy_1050_81050_2026_lab.ipynb": RIGHT}
    rows, said = upload(files, export)
    assert (list(rows), "the ID 1031 or 1040" in said) == (["1050"], True)


def as_workbook(text):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([float(cell) if cell[:1].isdigit() else cell for cell in row])
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "resave",
    [
        as_workbook,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(",14,", ",14.0,"),
        lambda text: f"sep=,\n{text}".encode("utf-16-le"),
    ],
    ids=["workbook", "separate accents", "IDs with a point", "UTF-16 with no mark"],
)
def test_an_export_that_was_saved_again(grade, tmp_path, out, resave):
    grade({"Zoë Low.ipynb": RIGHT})
    mark_all(out)
    export = resave(CANVAS.replace("Low, Bo", "Low, Zoë").replace("18.00", "4.50"))
    path = hand_in(tmp_path, {"export": export}) / "export"
    grade(None, "--gradebook", path, "--column", "lab one")
    assert [(row["ID"], row["Lab one (22)"]) for row in table(out / "upload.csv")] == [
        ("14", "3.75")
    ]
