"""The rows and columns that make the Dataset, and the files that cannot make one."""

import gzip
import re

import pytest

from coursetools import InputError, datasets
from coursetools._tables import _opening, _source
from coursetools.datasets._table import read_table

VISITS = """Visits
Patient ID,When,Dose,Empty,Outcome
p2,2020-03-01,1,,1
p1,2020-01-01,2,,

,2020-01-05,3,,0
p1,,4,,0
p3,2020-02-01,5,,0
p2,2020-02-01,6,,1
"""


def test_rows_are_in_time_order_and_those_left_out_are_named(saved):
    data = datasets.read(saved(VISITS), target=" outcome", groups="patient_id", time="WHEN")
    assert data.X.to_dict("list") == {"Dose": [5, 6, 1]}
    assert (data.y.tolist(), data.y.dtype.kind) == ([0, 1, 1], "i")
    assert data.groups.tolist() == ["p3", "p2", "p2"]
    assert data.time.dt.month.tolist() == [2, 2, 3]
    assert data.X.index.tolist() == [0, 1, 2]
    assert data.notes == (
        "Left out line 1: above the column names, which are in line 2.",
        "Left out the column 'Empty': no values.",
        "Left out line 4: no value for 'Outcome'.",
        "Left out line 6: no value for 'Patient ID'.",
        "Left out line 7: no value for 'When'.",
        "The rows were put in the order of 'When'.",
    )
    assert all(note in repr(data) for note in data.notes)


def test_a_table_knows_its_lines_and_finds_its_columns(saved):
    table = read_table(saved(VISITS + '"p\n4",2020-01-01,7,,1\np5,2020-01-01,8,,1\n'))
    assert table.rows.tolist() == [3, 4, 6, 7, 8, 9, 10, 12]
    assert table.find("patientid") == "Patient ID"
    with pytest.raises(InputError, match=r"actual is 'outcom'.*Did you mean 'Outcome'"):
        table.find("outcom", "actual")


def test_a_long_file_keeps_its_rows_and_their_order_in_ties(saved):
    n = 18_000  # more than one block
    lines = [f"{i},{i % 3},{'' if i % 500 == 7 else i % 2}" for i in range(n)]
    data = datasets.read(saved("\n".join(["x,t,y", *lines])), target="y", time="t")
    kept = [i for i in range(n) if i % 500 != 7]
    assert data.X["x"].tolist() == sorted(kept, key=lambda i: i % 3)
    assert re.match(r"Left out lines 9, 509, .* and 16 more:", data.notes[0])


@pytest.mark.parametrize(
    "times", ["10|9", "10|09", "10:00|9:30", "Feb 2020|Dec 2019", "2020-10|2020-9", "2020Q1|2019Q4"]
)
def test_times_are_not_sorted_as_text(saved, times):
    late, early = times.split("|")
    data = datasets.read(saved(f"x,t,y\n1,{late},a\n2,{early},b\n"), target="y", time="t")
    assert data.y.tolist() == ["b", "a"]


@pytest.mark.parametrize(
    ("content", "options", "X"),
    [
        (
            "a,a,,y\n1,2,3,u\n4,5,6,v",
            {},
            {"a (column 1)": [1, 4], "a (column 2)": [2, 5], "column 3": [3, 6]},
        ),
        ("2019,2020,y\n5,3,u\n4,6,v", {}, {"2019": [5, 4], "2020": [3, 6]}),
        (",y\n34,u\n34,v\n51,u", {}, {"column 1": [34, 34, 51]}),
        (",a,y\n0,5,u\n1,6,v\n0,7,u\n1,8,u", {}, {"a": [5, 6, 7, 8]}),
        ("a,b,y\nAnn,1,2\nMax,,5", {"missing": "1"}, {"a": ["Ann", "Max"]}),
        ("a,y\n" + "1e308,u\n" * 6, {}, {"a": [1e308] * 6}),
        ("X,y\n1.5,u\n2,v", {}, {"X": [1.5, 2]}),
        ("a  y\n1  u\n2  v", {}, {"a": [1, 2]}),
        ("kg, net;y\n1,5;u\n2,5;v", {}, {"kg, net": [1.5, 2.5]}),
        ("a,y\nb|c|d,u\ne|f|g,v\nh|i|j,v", {}, {"a": ["b|c|d", "e|f|g", "h|i|j"]}),
        ("a:y\n1:u\n2:v", {"delimiter": ":"}, {"a": [1, 2]}),
        ("b,y\na,y\n1,u\n2,v", {"header": 2}, {"a": [1, 2]}),
        ("1,u\n2,v", {"header": 0, "target": "column 2"}, {"column 1": [1, 2]}),
        ('a,y\n1,u\n2,v\n3\n"', {"last_row": 3}, {"a": [1, 2]}),
        ("a,y\nShell,1\nTotal,2", {"last_row": 3}, {"a": ["Shell", "Total"]}),
        ("y,a\nGood,1\nPoor,2\nAverage,4", {}, {"a": [1, 2, 4]}),
        ("y,a\nTotal,1\nPartial,2\nTotal,4", {}, {"a": [1, 2, 4]}),
        ("a,y\nx,u\nž,v".encode("cp852"), {"encoding": "cp852"}, {"a": ["x", "ž"]}),
    ],
)
def test_a_layout(saved, content, options, X):
    assert datasets.read(saved(content), **{"target": "y"} | options).X.to_dict("list") == X


PEOPLE = "".join(
    f"{20 + i}, {('Private', 'State')[i % 2]}, Married, {('Craft', 'Sales', 'Farm')[i % 3]}, "
    f"{('low', 'high')[i % 4 == 3]}\n"
    for i in range(60)
)


@pytest.mark.parametrize(
    "above", ["", "|1x3 Cross validator\n", "Census, 1994\n\n", "A sample,,,,\n"]
)
@pytest.mark.parametrize("ages", [True, False])
def test_a_first_row_whose_words_recur_is_no_header(saved, above, ages):
    path = saved(above + (PEOPLE if ages else re.sub(r"\d+", "adult", PEOPLE)))
    for target in ("low", "income"):
        with pytest.raises(InputError, match=r"no column names.*--header 0"):
            datasets.read(path, target=target)
    for options in ({}, {"header": 0}):
        data = datasets.read(path, target="column 5", **options)
        assert (data.X.shape, data.y[0]) == ((60, 4), "low")
        assert ("Left out line 1:" in repr(data)) == bool(above)


def test_a_header_whose_names_are_also_answers_is_still_one(saved):
    data = datasets.read(saved("milk,tea,y\nmilk,,u\n,tea,v\nmilk,tea,u\n"), target="y")
    assert (list(data.X), len(data.y)) == (["milk", "tea"], 3)


def test_rows_that_may_be_summaries_are_pointed_out(saved):
    data = datasets.read(saved("a,y\nAnn,1\nBo,2\nAverage,1.5\n"), target="y")
    assert data.notes[0].startswith("Line 4 starts with 'Average'")
    data = datasets.read(saved("a,y\nN,1\nN,2\nN Total,3\nS,4\nS,5\n"), target="y")
    assert "'N Total' in line 4" in data.notes[0]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("\ufeff \n,,\n", {}, "is empty"),
        ("a,y\n", {}, "no rows of data"),
        ("y\n1\n2", {}, "nothing to predict from"),
        ("a,y\n1,\n2,", {}, "Column 'y' of data.csv has no values"),
        ("a,g,y\n1,,u\n2,p,", {"groups": "g"}, "No row"),
        ("a,species\n1,u", {"target": "speceis"}, "Did you mean 'species'?"),
        ("a,b\nx,u\nz,v\nx,u", {"target": "u"}, "no column 'u'"),
        ("a,y\n1,u\n2,v\n\nb,y\n5,7\n6,8", {}, "more than one table"),
        ("y,a,y\n1,2,3", {}, "'y (column 1)', 'y (column 3)'"),
        ("a,y\n1,u", {"groups": "Y"}, "target and groups are both"),
        ("a,t,y\n1,spring,u", {"time": "t"}, "line 2 of data.csv has 'spring'"),
        ("5.1,3.5,u\n4.9,3.0,v", {}, "header=0 (--header 0)"),
        ("a,b,y\n1,2,u\n1,5,2,v\n3,4,u", {}, "Line 3 of data.csv has 4 cells"),
        ("a,b,y\n1,2,u\n1,v\n3,4,u", {}, "Line 3 of data.csv has 2 cells"),
        ("a,b,y\n1,2,u\n3,4,v\n5,6", {}, "last_row=3 (--last-row 3)"),
        ("y,a,b\nu,1,2\nv,3,\nu,1,5,", {}, "Line 4 of data.csv has 4 cells"),
        ('a,y\n1,"u\n2,v\n3,u', {}, "Line 2 of data.csv has a quotation mark"),
        ('a,y\n1,"u\n2,"v\n3,u', {}, "Line 2 of data.csv has a quotation mark"),
        ("a,y\n1,é\n".encode() + b"2,\xe9\n", {}, "partly UTF-8, but line 3"),
        (b"a,y\n1,\xe9\n", {"encoding": "utf-8"}, "Line 2 of data.csv is not utf-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", {}, "has a password"),
        (gzip.compress(b"a,y\n1,u", mtime=0), {}, "compressed"),
        (bytes(range(256)), {}, "not a text file"),
        ("<html><table><tr><td>y", {}, "HTML"),
        ('[{"a": 1, "y": 2}]', {}, "JSON"),
        ("a,y\n1,u", {"sheet": 1}, "no sheets"),
        ("a,y\n1,u", {"header": 9}, "header is 9"),
        ("a,y\n1,u", {"header": -1}, "header must be"),
        ("a,y\n1,u", {"delimiter": ";;"}, "delimiter is"),
        ("a,y\n1,u", {"decimal": ";"}, "decimal is"),
        ("a,y\n1,u", {"dates": True}, "dates is"),
        ("a,y\n1,u", {"encoding": "hex"}, "encoding is"),
        ("a,y\n1,u", {"text": "b"}, "text is 'b'"),
        ("a,y\n1,u", {"missing": [None]}, "missing must be"),
        ("a,y\n1,u", {"target": 1}, "target is of type int"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal(saved, content, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        datasets.read(saved(content), **{"target": "y"} | options)


def test_a_path_that_is_not_a_file(saved):
    folder = saved("a,y\n1,u", "Results.csv").parent
    for path, message in [
        (folder / "result.csv", r"Did you mean .*Results\.csv"),
        (folder / "nowhere" / "x.csv", "The current folder is"),
        (folder, "is a folder"),
        (None, "Pass the name of a file"),
    ]:
        with pytest.raises(InputError, match=message):
            datasets.read(path, target="y")


def test_the_limits_allow_a_million_rows_of_fifty_long_numbers(tmp_path):
    _source.Source(tmp_path).check_size(1_000_001, 51)
    assert 50_000_000 * len("-0.12345678901234567,") < _source.MOST_BYTES


@pytest.mark.parametrize(
    ("line", "times", "message"),
    [("1\n", 5_000_001, "lines"), ("a,", 50_001, "columns"), ("a", 10_000_000, "characters")],
)
def test_a_file_over_a_limit_is_refused(saved, line, times, message):
    with pytest.raises(InputError, match=f"{message}.*limit"):
        datasets.read(saved(line * times), target="y")


def test_too_many_bytes_or_cells_are_refused(saved, monkeypatch):
    path = saved("a,y\n" + '"1",u\n' * 99)
    monkeypatch.setattr(_source, "MOST_CELLS", 150)
    with pytest.raises(InputError, match="cells, and the limit is 150"):
        datasets.read(path, target="y")
    monkeypatch.setattr(_opening, "MOST_BYTES", 100)
    with pytest.raises(InputError, match="MB, and the limit is"):
        datasets.read(path, target="y")
