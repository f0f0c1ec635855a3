"""ARFF, as Weka and OpenML write it."""

import re

import pytest

from coursetools import InputError, datasets

VISITS = r"""% Visits, by a clinic's staff

@RELATION 'visits-weka.filters.Remove-R1,3'
@ATTRIBUTE	'body mass'	REAL
@attribute count integer [0,9] % a remark
@attribute 'doctor\'s region' { 'NA' , 'EU, west' , none }
@attribute ward{1,2,3}
@attribute "note" string
@attribute seen date "dd/MM/yyyy"
@attribute y {0,1}

@DATA
% the first
1.234,1,NA,3,'it\'s 5%, "or so"',02/01/2020,1
?, 2.5, 'EU, west', 1, '007', "03/01/2020", 0 % late

3e2,3,none,?,?,?,1
4,4,none,2,x,04/01/2020,?
"""
HEAD = "@relation r\n@attribute a numeric\n@attribute b {u,v}\n@attribute y {Total,q}\n@data\n"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_type_is_read_as_declared(saved, end):
    data = datasets.read(saved(VISITS.replace("\n", end), "visits.arff"), target="y")
    assert data.X.drop(columns="seen").astype(object).where(data.X.notna(), None).to_dict(
        "list"
    ) == {
        "body mass": [1.234, None, 300],
        "count": [1, 2.5, 3],
        "doctor's region": ["NA", "EU, west", "none"],
        "ward": ["3", "1", None],
        "note": ['it\'s 5%, "or so"', "007", None],
    }
    assert data.X["seen"].dt.day.tolist()[:2] == [2, 3]
    assert data.y.tolist() == [1, 0, 1]
    assert data.notes[-1] == "Left out line 18: no value for 'y'."


def test_sparse_rows_are_filled_with_zero_and_the_first_label(saved):
    data = datasets.read(saved(HEAD + "{0 2.5, 2 q}\n{1 v, 2 q}\n{}\n"), target="y")
    assert data.X.to_dict("list") == {"a": [2.5, 0, 0], "b": ["u", "v", "u"]}
    assert (data.y.tolist(), data.notes) == (["q", "q", "Total"], ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD + "1,u,q\n2,w,q\n", "Line 7 of data.csv cannot be read as ARFF: '2,w,q'"),
        (HEAD + "one,u,q\n", "Line 6"),
        (HEAD + "1,u\n", "Line 6"),
        (HEAD + "1,u,q,{2}\n", "no weight"),
        (HEAD.replace("numeric", "relational"), "Line 2"),
        (HEAD.replace(" numeric", ""), "Line 2"),
        (HEAD.replace("@data\n", ""), "@data"),
        (HEAD, "no rows of data"),
    ],
)
def test_a_refusal(saved, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        datasets.read(saved(content), target="y")
