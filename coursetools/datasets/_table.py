"""A whole file as a clean table, with what was assumed in reading it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from coursetools._errors import InputError
from coursetools._quoting import named, shown
from coursetools._results import Positions, frozen
from coursetools._tables import (
    Source,
    contents,
    count_needed,
    distinct_names,
    find_name,
    located,
    records,
)
from coursetools.datasets._reading import _extras
from coursetools.datasets._reading._body import gather
from coursetools.datasets._reading._cells import BETWEEN, Cells
from coursetools.datasets._reading._columns import Columns
from coursetools.datasets._reading._header import split_header
from coursetools.datasets._reading._options import check_options


def _narrowed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Make whole numbers integers, however they were written, if none is missing."""
    if column.dtype == "boolean" and not column.hasnans:
        return column.astype(bool)
    if column.dtype.kind == "f":
        values = column.to_numpy()
        if (np.abs(values) < 2**53).all() and (values == np.round(values)).all():
            return column.astype(np.int64)
    return column


def _frame(frame: pd.DataFrame) -> pd.DataFrame:
    columns = {name: _narrowed(column) for name, column in frame.items()}
    return pd.DataFrame(columns).reset_index(drop=True)


@dataclass(frozen=True, eq=False)
class Table:
    """The table in a file.

    Attributes
    ----------
    frame : DataFrame
        The cleaned columns, with rows counted from 0.
    rows : array
        Each row's line in a text file, or its row in a sheet, counting from 1.
    notes : tuple of str
        What was assumed, and what was left out.
    """

    frame: pd.DataFrame
    rows: Positions
    notes: tuple[str, ...]
    source: Source = field(repr=False)
    empty: tuple[str, ...] = ()  # the columns that were left out for having no values

    def find(self, name: str, argument: str = "") -> str:
        """Return the frame's name for a column, whatever the case and spaces of `name`.

        `argument`, such as "target", tells the error message who asked.
        """
        found = find_name(name, [*self.frame.columns, *self.empty], self.source, argument)
        if found in self.empty:
            raise InputError(
                f"Column {shown(found)} of {self.source.name} has no values. Fill it in, or "
                f"choose another {argument or 'column'}."
            )
        return found

    def complete(self, *names: str) -> Self:
        """Leave out, and name in the notes, the rows that lack a value in any of these columns."""
        source = self.source.resumed(self.notes)
        keep = np.ones(len(self.frame), dtype=bool)
        for name in map(self.find, names):
            lacking = keep & self.frame[name].isna().to_numpy()
            source.leave_out(self.rows[lacking].tolist(), f"no value for {shown(name)}")
            keep &= ~lacking
        if keep.all():
            return self
        if not keep.any():
            raise InputError(f"No row of {source.name} has a value for all of {named(names)}.")
        frame, rows = _frame(self.frame[keep]), frozen(self.rows[keep])
        return replace(self, frame=frame, rows=rows, notes=tuple(source.notes))


def _cells(source: Source) -> dict[str, Cells]:
    """Return the file's columns by name, without a saved index."""
    header, body = split_header(records(contents(source), source), source)
    header, columns, rows = gather(header, body, source)
    found: dict[str, Cells] = {}
    for i, (name, joined) in enumerate(zip(distinct_names(header, source), columns, strict=True)):
        if not name and not joined.strip(BETWEEN):
            continue
        called = name or f"column {i + 1}"
        asked = count_needed([called], source) or called in source.text or source.header == 0
        if not name and called in header:
            called += " (no name)"
        cells = Cells(called, joined, rows, source)
        if not asked and _extras.is_index(cells, name, first=not found):
            _extras.note_columns([cells.name], "it only numbers or names the rows", source)
            continue
        if not name and source.header != 0:
            source.note(f"Column {i + 1} has no name, so it is called {shown(cells.name)}.")
        found[cells.name] = cells.normalized()
    if not found:
        raise InputError(f"{source.name} has no columns of data.")
    _extras.note_subtotals(next(iter(found.values())))
    return found


def read_table(
    path: str | os.PathLike[str],
    *,
    needs: Sequence[str] = (),
    labels: Sequence[str] = (),
    **options: Any,
) -> Table:
    """Read a file with the `options` of `datasets.read`.

    Parameters
    ----------
    needs : sequence of str
        Columns that the file must have. They help to find the sheet and the header, and a word
        in them that could be either a label or a missing value is refused.
    labels : sequence of str
        Needed columns that hold the same classes, such as the actual and the predicted. They are
        read as one column, so that they come out with one type and one spelling of each class.
    """
    source = Source(located(path), (*labels, *needs), **options)
    check_options(source)
    cells = _cells(source)
    names = list(cells)
    rows = cells[names[0]].rows
    needed = {find_name(name, names, source) for name in source.needs}
    verbatim = {find_name(name, names, source, "text") for name in source.text}
    alike = list(dict.fromkeys(find_name(name, names, source) for name in labels))

    columns = Columns([cells[name] for name in names if name not in verbatim], source)
    typed = {
        name: columns.typed(cells[name], needed=name in needed, verbatim=name in verbatim)
        for name in names
        if name not in alike
    }
    if alike:
        joined = BETWEEN.join(cells[name].joined for name in alike)
        stacked = Cells(alike[0], joined, np.tile(rows, len(alike)), source, tuple(alike))
        both = columns.typed(stacked, needed=True, verbatim=not verbatim.isdisjoint(alike))
        for i, name in enumerate(alike):
            typed[name] = both.iloc[i * len(rows) : (i + 1) * len(rows)].reset_index(drop=True)
    source.notes += columns.remarks()

    empty = tuple(name for name in names if typed[name].isna().all())
    _extras.note_columns(empty, "no values", source)
    frame = pd.DataFrame({name: typed.pop(name) for name in names if name not in empty})
    if _extras.ends_in_totals(frame, rows, source):
        frame, rows = frame.iloc[:-1], rows[:-1]
    return Table(_frame(frame), frozen(rows), tuple(source.notes), source, empty)
