"""The reader that data, mark sheets and gradebook exports share."""

import csv
import io
from pathlib import Path

import pytest

from coursetools import InputError
from coursetools._tables import Source, records


def rows_in(content, **options):
    return [cells for _, cells in records(content, Source(Path("sheet.csv"), **options))]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "answer",
    [
        "It leaks, so, in short, the score, 0,9, is wrong",
        'Two things; the "test" rows\\; and it\'s 5" long,\n\nso; no',
        "1;2;3;4;5;6\n" * 300,
        "a,b,c|d|e\tf\n" * 300,
        "word " * 30_000,
    ],
    ids=["commas", "quotes", "a pasted table", "every delimiter", "very long"],
)
def test_a_students_prose_does_not_hide_the_delimiter(delimiter, answer):
    rows = [["student", "answer", "mark", "comment to student", "stamp"]]
    rows += [["Doe, Jane", answer, "2,5", "Thin, but right", "r1"]] * 2
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    assert rows_in(text.getvalue().encode(), prose=True) == rows


@pytest.mark.parametrize(
    ("encoding", "cells"),
    [
        ("cp1252", [f"£{i * 7.31:.2f}" for i in range(300)]),
        ("cp1252", ["12 €", "7 €"]),
        ("cp1252", ["temp (°C)"]),
        ("mac_roman", ["Réponse incomplète"]),
        ("cp1254", ["Doğru cevap", "Eskişehir"]),
        ("cp1257", ["Šiauliai", "Klaipėda", "Panevėžys"]),
        ("gb18030", ["男", "女", "北京", "上海"]),
        ("utf-16-be", ["Zoë 👍"]),
    ],
)
def test_a_few_accents_or_signs_among_much_english(encoding, cells):
    rows = [["The model has seen these rows before. " * 5, cell] for cell in cells]
    assert rows_in("\n".join(map(";".join, rows)).encode(encoding)) == rows


def test_a_mixture_of_encodings_stops_data_but_not_marks():
    content = "mark,comment\n1,café\n".encode() + "2,très\n".encode("cp1252")
    assert [row[0] for row in rows_in(content, prose=True)] == ["mark", "1", "2"]
    with pytest.raises(InputError, match="partly UTF-8, but line 3"):
        rows_in(content)


def test_a_quotation_mark_left_open_swallows_no_marks():
    with pytest.raises(InputError, match=r"Line 2 of sheet\.csv has a quotation mark"):
        rows_in(b'mark,comment\n1,"Thin\n2,Good\n', prose=True)
