"""Marks that people type, regrading, and the files that go back to Canvas and Moodle."""

import json

import pytest

from coursetools.grading import _attempt
from tests.grading.making import DOUBLE, MIDDLE, command, grades, hand_in, notebook, save, table

RIGHT, HALF = notebook(DOUBLE, MIDDLE), notebook("def double(x): return 0")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def grade(lab, tmp_path, out, runs):
    def grade(files=None, *options):
        source = hand_in(tmp_path / "in", files or {})
        return command("grade", lab, source, "--out", out, "--no-sandbox", "--jobs", 1, *options)

    return grade


def type_in(path, student, **cells):
    save(path, [row | cells if row["student"] == student else row for row in table(path)])


@pytest.mark.parametrize(
    "saved_as",
    [{}, {"delimiter": ";", "encoding": "cp1252"}, {"delimiter": "\t", "encoding": "utf-16"}],
)
def test_written_marks_merge_and_survive_regrading(grade, out, runs, saved_as):
    grade({"zoë.ipynb": HALF, "bo.ipynb": RIGHT})
    rows = [
        row | {"mark": "2,5", "comment": "Très <b>", "marker": "TA"}
        for row in table(out / "written.csv")
    ]
    save(out / "written.csv", rows[::-1], **saved_as)
    grade()
    assert len(runs) == 2
    assert [(row["total"], row["unmarked"]) for row in grades(out).values()] == [
        ("8.5", "0"),
        ("6.5", "0"),
    ]
    assert "Très &lt;b&gt;" in next(out.glob("feedback/bo*")).read_text("utf-8")

    grade({"zoë.ipynb": notebook(DOUBLE, MIDDLE, answer="New."), "al.ipynb": RIGHT})
    assert (len(runs), grades(out)["zoë"]["total"]) == (4, "8.5")
    zoe = table(out / "written.csv")[-1]
    assert (zoe["mark"], zoe["marker"], zoe["answer"]) == ("2,5", "TA", "New.")
    assert "changed after it was marked" in zoe["note"]


def test_marks_typed_in_the_gradebook_stay_until_they_are_cleared(grade, out, tmp_path):
    grade({"al.ipynb": HALF, "bo.ipynb": "%PDF", "cy.ipynb": HALF})
    type_in(out / "grades.csv", "al", double="1")
    type_in(out / "grades.csv", "bo", total="7")
    (tmp_path / "in/cy.ipynb").unlink()
    for _ in range(2):
        assert "kept in grades.csv from before: cy" in grade({"al.ipynb": RIGHT}).output
        found = [(row["status"], row["total"]) for row in grades(out).values()]
        assert found == [("graded", "5"), ("graded", "7"), ("graded", "4")]
    type_in(out / "grades.csv", "al", double="")
    grade()
    assert grades(out)["al"]["total"] == "6"


def test_an_output_folder_of_format_1_is_understood(grade, out):
    record = {"format": 1, "questions": ["double", "middle", "why"]}
    record["ours"] = {"al_ab0a65e0": {"double": [0], "total": [3]}}
    hand_in(out, {".grading/record.json": json.dumps(record)})
    hand_in(out, {"grades.csv": "student,total,double,middle,key\nal,3,0,3,al_ab0a65e0\n"})
    hand_in(out, {"written.csv": "question,mark,key\nwhy,1,al_ab0a65e0\n"})
    grade({"al.ipynb": RIGHT})
    assert [(row["double"], row["middle"], row["total"]) for row in table(out / "grades.csv")] == [
        ("2", "3", "6")
    ]


@pytest.mark.parametrize("mark", ["good", "4", "-1", "1/2"])
def test_a_mark_that_makes_no_sense_is_refused_and_nothing_is_lost(grade, out, mark):
    grade({"al.ipynb": RIGHT})
    type_in(out / "written.csv", "al", mark=mark)
    before = [(out / name).read_bytes() for name in ("written.csv", "grades.csv")]
    result = grade({"bo.ipynb": RIGHT})
    assert (result.exit_code, f"al has {mark!r} under mark why" in result.output) == (2, True)
    assert [(out / name).read_bytes() for name in ("written.csv", "grades.csv")] == before


def test_an_interrupted_batch_resumes(grade, out, runs, monkeypatch):
    real = _attempt.run

    def interrupted(*arguments):
        if len(runs) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(_attempt, "run", interrupted)
    assert grade({f"{name}.ipynb": RIGHT for name in "abcd"}).exit_code == 130
    monkeypatch.setattr(_attempt, "run", real)
    assert "Graded 4 of 4 students (2 as before)" in grade().output
    assert len(runs) == 4


def test_names_and_answers_stay_text(grade, out):
    name, answer = "=1+1<img src=x>", "@SUM(A1)\n- a list"
    for _ in range(2):
        grade({f"{name}.ipynb": notebook(DOUBLE, answer=answer)})
        [row] = table(out / "written.csv")
        assert (row["student"], row["answer"]) == (f"'{name}", f"'{answer}")
    assert list(grades(out)) == [f"'{name}"]
    for page in out.rglob("*.html"):
        assert "&lt;img src=x&gt;" in page.read_text("utf-8")
        assert "<img" not in page.read_text("utf-8")


CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (1),Lab one (22),Final Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,18.00,(read only)
"Doe, Jane",11,jd,A,4,,80
"Roe, Al",12,ar,A,3,,60
"Poe, Ed",13,ep,A,3,17,60
"Low, Bo",14,bl,A,3,,60
"Moe, Cy",15,cm,A,3,,60
"Gone, Di",16,dg,A,3,,60
"""


def mark_all(out):
    save(out / "written.csv", [row | {"mark": "1.5"} for row in table(out / "written.csv")])


def test_a_gradebook_with_semicolons_and_no_maximum_says_so(grade, out, tmp_path):
    grade({"doejane_11_1_a.ipynb": RIGHT})
    mark_all(out)
    text = "Student;ID;Section;Lab (2);Total\nDoe, Jane;11;A;;1,5\n"
    export = hand_in(tmp_path, {"canvas.csv": text}) / "canvas.csv"
    assert "no maximum, so these are out of: 9" in grade(None, "--gradebook", export).output
    assert table(out / "upload.csv")[0]["Lab (2)"] == "7.5"


def test_a_canvas_gradebook_is_filled(grade, out, tmp_path):
    files = {"doejane_11_1_a.ipynb": RIGHT, "roeal_12_2_a.ipynb": "", "poeed_13_3_a.ipynb": RIGHT}
    grade(files | {"bl.ipynb": HALF, "moecy_15_5_a.ipynb": RIGHT, "stranger_99_4_a.ipynb": RIGHT})
    mark_all(out)
    type_in(out / "written.csv", "moecy", mark="")
    export = hand_in(tmp_path, {"canvas.csv": CANVAS}) / "canvas.csv"
    assert "Quiz (1); Lab one (22)" in grade(None, "--gradebook", export).output

    said = grade(None, "--gradebook", export, "--column", "lab one").output
    expected = CANVAS.replace("jd,A,4,,", "jd,A,4,15,").replace("bl,A,3,,", "bl,A,3,11,")
    assert (out / "upload.csv").read_text("utf-8-sig") == expected
    for report in [
        "not just one: stranger",
        "reviewed: moecy; roeal",
        "it): poeed",
        "submission: Gone, Di",
    ]:
        assert report in said
    grade(None, "--gradebook", export, "--column", "Lab one (22)", "--overwrite")
    assert "ep,A,3,15," in (out / "upload.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("text", "options", "filled", "late"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n"
            "Participant 7,Al Roe,Submitted for grading - 2 hours late,{},9.00,-\n",
            [],
            "7.5",
            "late",
        ),
        (
            "Maximum Grade,Grade,Full name,Identifier\n9E+00,{},Al Roe,Participant 7\n,,Total,\n",
            [],
            "7.5",
            "",
        ),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
            'Teilnehmer/in7,Al Roe,Abgegeben,{},"9,00",-\n',
            ["--column", "Bewertung"],
            '"7,5"',
            "",
        ),
    ],
)
def test_a_moodle_worksheet_is_filled(grade, out, tmp_path, text, options, filled, late):
    grade({"Al Roe_7_assignsubmission_file_/lab.ipynb": RIGHT})
    mark_all(out)
    export = hand_in(tmp_path, {"moodle.csv": text.format("")}) / "moodle.csv"
    grade(None, "--gradebook", export, *options)
    assert (out / "upload.csv").read_text("utf-8-sig") == text.format(filled)
    assert grades(out)["Al Roe"]["late"] == late
