"""The rows of one sheet of a workbook (xlsx, xls, xlsb or ods), as text."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from coursetools._errors import InputError
from coursetools._quoting import folded, named, option, shown, suggestion
from coursetools._tables._names import count_needed
from coursetools._tables._package import Package, Survey
from coursetools._tables._source import HEAD, Record, Source, as_text

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, LookupError)
_UNREADABLE = (*_DAMAGE, OSError, RuntimeError, ValueError)


def _rows(sheet: "CalamineSheet") -> Iterator[Record]:
    if sheet.start is None:
        return
    # A cell merged down a column stands for all the rows that it covers.
    merged: dict[int, list[int]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            merged.setdefault(row, []).append(left)
    above: list[str] = []
    for row, values in enumerate(sheet.iter_rows()):
        cells = [""] * (sheet.total_width + 1 - len(values)) + list(map(as_text, values))
        filled = any(map(str.strip, cells))
        for column in merged.get(row, ()):
            if column < len(above):
                cells[column] = cells[column] or above[column]
        above = cells
        if filled:
            yield row + 1, cells


def _named_sheet(names: list[str], source: Source) -> str:
    wanted = str(source.sheet)
    if isinstance(source.sheet, str):
        for name in names:
            if folded(name) == folded(wanted):
                return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise InputError(
        f"{source.name} has no sheet {source.sheet!r}.{suggestion(wanted, names)} Its sheets, "
        f"counting from 1, are {named(names, 20)}."
    )


def _choose(
    book: "CalamineWorkbook", package: Package | None, source: Source
) -> tuple["CalamineSheet", Survey]:
    """Take the sheet that was named, or else the only one that has the columns asked for."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if source.sheet is not None:
        names = [_named_sheet([sheet.name for sheet in sheets], source)]
    else:
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    chosen, most, tied = None, (-1, False, False), []
    for name in names:
        survey = package.survey(name) if package else Survey()
        sheet = book.get_sheet_by_name(name)
        source.check_size(sheet.total_height, sheet.total_width)
        head = [cells for _, cells in islice(_rows(sheet), HEAD)]
        needed = max((count_needed(cells, source) for cells in head), default=0)
        rank = (needed, sum(sum(map(bool, cells)) > 1 for cells in head) > 1, bool(head))
        if rank > most:
            chosen, most, tied = (sheet, survey), rank, [name]
        elif rank == most and head:
            tied.append(name)
    if chosen is None:
        raise InputError(f"{source.name} has no visible sheet of cells.")
    if len(tied) > 1:
        raise InputError(
            f"{source.name} has several sheets that could hold the data: {named(tied, 20)}. "
            f"Choose one, as in {option('sheet', tied[0])}."
        )
    if source.sheet is None and (others := [s.name for s in sheets if s.name != tied[0]]):
        source.note(f"Read the sheet {shown(tied[0])}, and not {named(others)}.")
    return chosen


def records(content: bytes, source: Source) -> Iterator[Record]:
    """Return the rows that are not empty, each with its number in the sheet."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        package = Package(content, source) if content.startswith(b"PK") else None
        sheet, survey = _choose(
            CalamineWorkbook.from_filelike(io.BytesIO(content)), package, source
        )
    except InputError:
        raise
    except (CalamineError, *_UNREADABLE):
        raise InputError(
            f"{source.name} is damaged, was not copied whole, has a password or is no workbook. "
            "Open it in a spreadsheet and save it again, with no password."
        ) from None
    last = source.last_row or float("inf")
    errors, uncalculated = (
        [
            cell
            for cell in cells
            if (source.header or 0) <= int(cell.lstrip(ascii_uppercase)) <= last
        ]
        for cells in (survey.errors, survey.uncalculated)
    )
    if uncalculated:
        raise InputError(
            f"{source.name} has formulas whose results were never saved, in {named(uncalculated)}. "
            "Open it in a spreadsheet and save it again."
        )
    if errors:
        source.note(f"Errors such as #DIV/0! were read as missing, in {named(errors)}.")
    if survey.hides:
        source.note("The sheet has hidden rows or columns, and they were read with the rest.")
    if any(top < bottom for (top, _), (bottom, _) in sheet.merged_cell_ranges or ()):
        source.note("A cell that is merged down a column was read in each row that it covers.")
    return (record for record in _rows(sheet) if record[0] <= last)
