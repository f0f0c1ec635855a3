"""However a table is saved, it is read as the same table."""

import csv
import datetime
import io
import unicodedata

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal, assert_series_equal

from coursetools import datasets

CLEAN = pd.DataFrame(
    {
        "island": ["Île Rêve", "Biscoe", "Biscoe", "Île Rêve", "Biscoe", "Torgersen"],
        "bill": [39.1, np.nan, 40.25, -36.7, 0.5, 45.0],
        "mass": [3750, 3800, 950, 13450, 4675, 5000],
        "price": [1200.5, 18.25, 1234567.75, 3.5, 99.0, 1000.25],
        "sex": ["male", "female", np.nan, "female", "female", "male"],
        "seen": pd.to_datetime([f"2020-01-{day:02}" for day in (3, 8, 13, 18, 23, 28)]).as_unit(
            "us"
        ),
        "tagged": [True, False, False, True, False, True],
        "species": ["Adelie", "Adelie", "Gentoo", "Adelie", "Gentoo", "Gentoo"],
    }
)
CSV = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CSV.splitlines(keepends=True)
TOTALS = ["Total", 88.15, 31625, 1236889.25, "", "", "", ""]


def written(sep=",", **columns):
    changed = {name: CLEAN[name].map(how, na_action="ignore") for name, how in columns.items()}
    return CLEAN.assign(**changed).to_csv(index=False, sep=sep, lineterminator="\n")


def continental(thousands):
    def number(value):
        return f"{value:,}".translate(str.maketrans({",": thousands, ".": ","}))

    return written(";", bill=number, mass=number, price=number)


def dated(layout):
    return written(seen=lambda day: day.strftime(layout))


def assert_clean(data):
    assert_frame_equal(data.X, CLEAN.drop(columns="species"), check_exact=True)
    assert_series_equal(data.y, CLEAN["species"])


# Each form, and what its notes must say.
FORMS = {
    "clean": (CSV, None),
    "Windows line ends": (CSV.replace("\n", "\r\n"), None),
    "old Mac line ends": (CSV.replace("\n", "\r"), None),
    "no last line end": (CSV.rstrip(), None),
    "all quoted": (CLEAN.to_csv(index=False, quoting=csv.QUOTE_ALL), None),
    "spaces around cells": (CSV.replace(",", " , "), None),
    "invisible characters": (
        CSV.replace("Biscoe,", "Biscoe\0,").replace("male,", "male\u200b\xa0,"),
        None,
    ),
    "no-break spaces": (CSV.replace(" ", "\xa0"), None),
    "separate accents": (unicodedata.normalize("NFD", CSV), None),
    "empty rows": (HEADER + LINES[0] + "\n  \n,,,,,,,\n" + "".join(LINES[1:]) + ",,,\n\n", None),
    "empty columns": ("".join(f",{line[:-1]},,\n" for line in [HEADER, *LINES]), None),
    "separator after the data only": (HEADER + "".join(LINES).replace("\n", ",\n"), None),
    "exponents": (written(bill="{:E}".format), None),
    "whole numbers with a point": (written(mass="{:.1f}".format), None),
    "TRUE": (written(tagged=lambda value: str(value).upper()), None),
    "wide digits and a true minus": (
        CSV.replace("39.1", "\uff13\uff19.1").replace("-36", "−36"),
        None,
    ),
    "semicolons": (written(";"), "semicolons"),
    "tabs": (written("\t"), "tabs"),
    "bars": (written("|"), "bars"),
    "sep line": ("sep=;\n" + written(";"), "semicolons"),
    "decimal commas": (continental(""), "comma was read as the decimal mark in 'bill', 'price'"),
    "thousands points": (continental("."), "point was read as separating thousands in 'mass'"),
    "thousands spaces": (continental("\u202f"), "decimal mark"),
    "thousands commas": (written(mass="{:,}".format, price="{:,}".format), "thousands"),
    "thousands apostrophes": (written(price=lambda x: f"{x:,}".replace(",", "'")), None),
    "currency": (written(price="${:,.2f}".format), "'$' was taken off the numbers in 'price'"),
    "units in cells": (written(bill="{} mm".format), "'mm'"),
    "brackets": (CSV.replace("-36.7", "(36.7)"), "negative"),
    "NA": (CLEAN.to_csv(index=False, na_rep="NA"), "'NA' was read as missing in 'bill', 'sex'"),
    "question marks": (CLEAN.to_csv(index=False, na_rep="?"), "'?'"),
    "None": (CLEAN.to_csv(index=False, na_rep="None"), "'None'"),
    "errors": (CLEAN.to_csv(index=False, na_rep="#DIV/0!"), "'#DIV/0!'"),
    "day first": (dated("%d/%m/%Y"), "day first"),
    "month first": (dated("%m/%d/%y"), "month first"),
    "dots": (dated("%d.%m.%Y"), "day first"),
    "year and slashes": (dated("%Y/%m/%d"), None),
    "month names": (dated("%d-%b-%y"), "two digits"),
    "long dates": (dated("%A, %B %d, %Y"), None),
    "midnight": (dated("%m/%d/%Y %I:%M %p"), "month first"),
    "case": (
        HEADER + "".join(LINES[:-1]) + LINES[-1].replace("Gentoo", " GENTOO"),
        "'GENTOO' as 'Gentoo'",
    ),
    "full stop": (CSV.replace("female", "Female.", 1), "'Female.' as 'female'"),
    "title": ("Penguins, 2020; all islands\n\n" + CSV, "Left out line 1:"),
    "long preamble": ("# Made by a tool\n# Licence: none\n" * 30 + written(";"), "lines 1 to 60"),
    "export details": ("Target,species\nRows,6\n" + CSV, "Left out lines 1, 2:"),
    "group names": ("Where,Size,,,Other,,,\n" + CSV, "Left out line 1:"),
    "units row": (HEADER + ",mm,g,$,,,,\n" + "".join(LINES), "Left out line 2: taken for units"),
    "header again": (HEADER + LINES[0] + HEADER + "".join(LINES[1:]), "Left out line 3:"),
    "totals": (CSV + ",".join(map(str, TOTALS)), "Left out line 8:"),
    "bare totals": (CSV + ",".join(map(str, ["", *TOTALS[1:]])), "Left out line 8: the sums"),
    "mean and source": (CSV + "Mean,17.6,5270,206148,,,,\n\nSource: Palmer\n", "lines 8, 10:"),
    "code fence": (f"```csv\n{CSV}```\n", "Left out line 9:"),
    "pandas' index": (CLEAN.to_csv(), "'column 1'"),
    "index saved twice": (CLEAN.reset_index(names="Unnamed: 0").to_csv(), "'Unnamed: 0'"),
    "R's row numbers": (HEADER + "".join(f"{i},{x}" for i, x in enumerate(LINES, 1)), "'column 1'"),
}


@pytest.mark.parametrize(("content", "said"), FORMS.values(), ids=FORMS)
def test_a_text_file(saved, content, said):
    data = datasets.read(saved(content), target="species")
    assert_clean(data)
    assert said in repr(data) if said else data.notes == ()


@pytest.mark.parametrize(
    "form",
    [
        "clean",
        "empty columns",
        "thousands points",
        "day first",
        "title",
        "group names",
        "units row",
        "totals",
        "mean and source",
        "pandas' index",
    ],
)
def test_a_workbook_of_text_cells(workbook, form):
    content = FORMS[form][0]
    rows = csv.reader(io.StringIO(content), delimiter=";" if "thousands" in form else ",")
    assert_clean(datasets.read(workbook(rows), target="species"))


def test_a_workbook_with_its_table_anywhere_and_its_dates_from_1904(workbook):
    def edit(sheet):
        sheet.parent.epoch = datetime.datetime(1904, 1, 1)
        sheet.move_range("A1:H8", rows=3, cols=2)
        sheet["A1"] = "Penguins"

    rows = [list(CLEAN), *CLEAN.astype(object).where(CLEAN.notna(), None).values.tolist(), TOTALS]
    data = datasets.read(workbook(rows, edit), target="species")
    assert_clean(data)
    assert "names, which are in row 4" in data.notes[0]
    assert data.notes[1].startswith("Left out row 11:")


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_an_encoding(saved, encoding):
    assert_clean(datasets.read(saved(CSV, encoding=encoding), target="species"))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Größe", "niño", "São João", "5 °C", "20 €"]),
        ("cp1250", ["Łódź", "Kraków", "Białystok", "Częstochowa", "Gdańsk", "Elbląg"]),
        ("cp1251", ["Москва", "Новосибирск", "Екатеринбург", "Нижний Новгород"]),
        ("cp932", ["東京都のデータ", "おおさか", "北海道", "これはテストです"]),
    ],
)
def test_a_windows_encoding_is_recognised_and_named(saved, encoding, words):
    content = "x,y\n" + "".join(f"{i},{word}\n" for i, word in enumerate(words))
    data = datasets.read(saved(content, encoding=encoding), target="y")
    assert data.y.tolist() == words
    assert encoding in data.notes[0]


def test_the_contents_count_and_not_the_extension(saved, tmp_path):
    assert_clean(datasets.read(saved(CSV, "data.xlsx"), target="species"))
    CLEAN.to_excel(tmp_path / "book.xlsx", index=False)
    assert_clean(
        datasets.read((tmp_path / "book.xlsx").rename(tmp_path / "b.CSV"), target="species")
    )


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "name", ["iris", "penguins", "vowels", "hypothyroid", "credit", "bikes", "auto"]
)
def test_a_bundled_set_is_read_back(tmp_path, name, kind):
    data = getattr(datasets, name)()
    roles = {"target": data.y, "groups": data.groups, "time": data.time}
    roles = {role: column for role, column in roles.items() if column is not None}
    table = pd.concat([data.X, *roles.values()], axis=1)
    path = tmp_path / f"{name}.{kind}"
    if kind == "csv":
        table.to_csv(path)
    else:  # writing a workbook is slow, so it gets rows from all over the set
        table = table.iloc[:: len(table) // 60].reset_index(drop=True)
        table.to_excel(path, index=False)
    back = datasets.read(path, **{role: column.name for role, column in roles.items()})
    columns = [back.X, back.y, back.groups, back.time]
    if kind == "csv" and back.time is not None:  # the unit varies with pandas
        columns[-1] = back.time.astype(data.time.dtype)
        assert back.time.dtype.kind == data.time.dtype.kind
    assert_frame_equal(
        pd.concat(columns, axis=1), table, check_exact=True, check_dtype=kind == "csv"
    )
    assert len(back.notes) == (kind == "csv")
