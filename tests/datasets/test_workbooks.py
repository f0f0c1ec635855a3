"""What only a workbook can hold."""

import datetime
import re
import struct
import zipfile
from pathlib import Path

import pytest

from coursetools import InputError, datasets
from coursetools._tables import _package

ROWS = [["a", "y"], [1.5, "u"], [2, "v"], [3, "u"]]
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    assert old in parts[SHEET]
    parts[SHEET] = parts[SHEET].replace(old, new)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return path


def test_the_only_sheet_with_the_target_is_read(workbook):
    data = datasets.read(
        workbook(Notes=[["By", "me"], ["On", "Monday"]], Empty=[], Data=ROWS), target="y"
    )
    assert data.X["a"].tolist() == [1.5, 2, 3]
    assert data.notes == ("Read the sheet 'Data', and not 'Notes', 'Empty'.",)


def test_two_sheets_of_data_need_a_choice(workbook):
    path = workbook(Train=ROWS, Test=ROWS[:3])
    with pytest.raises(InputError, match=r"'Train', 'Test'.*--sheet Train"):
        datasets.read(path, target="y")
    assert [len(datasets.read(path, target="y", sheet=s).y) for s in ("test", 1, "2")] == [2, 3, 2]
    with pytest.raises(InputError, match="Did you mean 'Train'"):
        datasets.read(path, target="y", sheet="trian")


def test_a_number_is_not_read_again_with_the_decimal_mark_of_the_text(workbook):
    path = workbook([["a", "y"], [1.234, "u"], ["2,5", "v"], ["1.000", "u"]])
    assert datasets.read(path, target="y").X["a"].tolist() == [1.234, 2.5, 1000]


def test_errors_are_missing_and_named(workbook):
    data = datasets.read(workbook([*ROWS, ["#DIV/0!", "v"]]), target="y")
    assert data.X["a"].isna().tolist() == [False, False, False, True]
    assert "'A5'" in data.notes[0]


def test_a_formula_gives_its_saved_result_or_is_refused(workbook):
    path = workbook([*ROWS, ["=A3*2", "v"]])
    with pytest.raises(InputError, match="never saved, in 'A5'"):
        datasets.read(path, target="y")
    assert len(datasets.read(path, target="y", last_row=4).y) == 3
    rewritten(path, b"</f>", b"</f><v>4</v>")
    with zipfile.ZipFile(path) as book:
        blank = b"<v />" if b"<v />" in book.read(SHEET) else b"<v></v>"
    assert datasets.read(rewritten(path, blank, b""), target="y").X["a"].iloc[-1] == 4


def test_merged_and_hidden_rows_are_read(workbook):
    def edit(sheet):
        sheet.merge_cells("B3:B4")
        sheet.row_dimensions[2].hidden = True

    data = datasets.read(workbook(ROWS, edit), target="y")
    assert data.y.tolist() == ["u", "v", "v"]
    assert "hidden" in data.notes[0]
    assert "merged" in data.notes[1]


def test_dates_of_which_the_spreadsheet_converted_only_some_are_refused(workbook):
    path = workbook([["a", "y"], [datetime.date(2020, 12, 1), "u"], ["13/01/2020", "v"]])
    with pytest.raises(InputError, match="day and month swapped"):
        datasets.read(path, target="y")


def test_a_far_cell_is_refused_but_far_formatting_is_not(workbook):
    def coloured(sheet):
        sheet["XFD9000"].number_format = "0.0"

    assert len(datasets.read(workbook(ROWS, coloured), target="y").y) == 3
    path = rewritten(workbook(ROWS), b'r="B4"', b'r="XFD1048576"')
    with pytest.raises(InputError, match="cells, and the limit is"):
        datasets.read(path, target="y")


def test_a_zip_bomb_is_refused_even_if_it_understates_its_size(workbook):
    size = 21_000_000
    path = rewritten(workbook(ROWS), b"<sheetData>", b"<sheetData>" + b" " * size)
    with pytest.raises(InputError, match="would unpack to 21 MB"):
        datasets.read(path, target="y")
    with zipfile.ZipFile(path) as book:
        true_size = struct.pack("<I", book.getinfo(SHEET).file_size)
    path.write_bytes(path.read_bytes().replace(true_size, struct.pack("<I", 900)))
    with pytest.raises(InputError, match="damaged"):
        datasets.read(path, target="y")


def test_one_long_text_shared_by_many_cells_counts_each_time(workbook, monkeypatch):
    monkeypatch.setattr(_package, "MOST_BYTES", 50_000)
    row = b'<row><c t="s"><v>0</v></c><c><v>1</v></c></row>'
    path = rewritten(workbook([["a", "y"]]), b"</sheetData>", row * 60 + b"</sheetData>")
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/sharedStrings.xml"] = b"<sst><si><t>" + b"word " * 200 + b"</t></si></sst>"
    with zipfile.ZipFile(path, "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    with pytest.raises(InputError, match=r"The text in data\.xlsx would unpack"):
        datasets.read(path, target="y")


def test_cells_that_do_not_give_their_place_are_read_and_counted(workbook):
    path = workbook(ROWS)
    with zipfile.ZipFile(path) as book:
        sheet = book.read(SHEET)
    rewritten(path, sheet, re.sub(rb' r="[AB]\d"', b"", sheet))
    assert datasets.read(path, target="y").y.tolist() == ["u", "v", "u"]
    with pytest.raises(InputError, match="rows, and the limit is"):
        datasets.read(rewritten(path, b'r="4"', b'r="900000000"'), target="y")


def test_other_zips_and_broken_or_empty_workbooks_are_refused(workbook, saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "other.xlsx", "w") as archive:
        archive.writestr("data.csv", "a,y")
    with pytest.raises(InputError, match="not a workbook"):
        datasets.read(tmp_path / "other.xlsx", target="y")
    with pytest.raises(InputError, match="damaged"):
        datasets.read(saved(workbook(ROWS).read_bytes()[:2000]), target="y")
    with pytest.raises(InputError, match="is empty"):
        datasets.read(workbook([]), target="y")


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_a_workbook_of_another_kind(saved, kind):
    content = Path(__file__).with_name(f"visits.{kind}").read_bytes()
    data = datasets.read(saved(content), target="y", time="day")
    assert data.X.to_dict("list") == {"dose": [2, 1.234, 3], "place": ["Łódź", "Köln", "Köln"]}
    assert (data.y.tolist(), data.time.dt.day.tolist()) == ([False, True, True], [1, 2, 3])
    assert data.notes[:2] == (
        "Read the sheet 'Data', and not 'Notes'.",
        "Left out row 1: above the column names, which are in row 3.",
    )
    with pytest.raises(InputError, match="damaged"):
        datasets.read(saved(content[:900]), target="y")
