"""A student's own file as a `Dataset`."""

import os
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from coursetools._errors import InputError
from coursetools._quoting import named, option, shown
from coursetools.datasets._dataset import Dataset
from coursetools.datasets._reading._extras import note_columns
from coursetools.datasets._roles import read_roles, times_in
from coursetools.datasets._table import Table


def _refuse_infinite(table: Table) -> None:
    for name, column in table.frame.items():
        if column.dtype.kind == "f" and (infinite := np.isinf(column.to_numpy())).any():
            i = int(infinite.argmax())
            raise InputError(
                f"In {table.source.name}, column {shown(str(name))} is infinite in "
                f"{table.source.where([int(table.rows[i])])}, and no model can learn from that. "
                "Correct the file, or read it as missing with "
                f"{option('missing', str(column.iloc[i]))}."
            )


def _in_time_order(table: Table, name: str) -> Table:
    times = times_in(table, name)
    order = np.argsort(times.to_numpy(), kind="stable")
    frame = table.frame.copy()
    frame[name] = times
    if times.is_monotonic_increasing:
        return replace(table, frame=frame)
    notes = (*table.notes, f"The rows were put in the order of {shown(name)}.")
    frame = frame.iloc[order].reset_index(drop=True)
    return replace(table, frame=frame, rows=table.rows[order], notes=notes)


def _features(table: Table, taken: list[str]) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Return the columns that have values and are not `taken` for a role, and the notes."""
    X, source = table.frame.drop(columns=taken), table.source.resumed(table.notes)
    empty = list(X.columns[X.isna().all()])
    note_columns(empty, "no values in the rows that were kept", source)
    X = X.drop(columns=empty)
    if X.columns.empty:
        raise InputError(
            f"{source.name} has no column with values besides {named(taken)}, so there is "
            "nothing to predict from. Add the features to the file."
        )
    # scikit-learn's imputers do not take pandas' missing value.
    X = X.astype({name: float for name, kind in X.dtypes.items() if kind == "boolean"})
    return X, tuple(source.notes)


def read(
    path: str | os.PathLike[str],
    *,
    target: str,
    groups: str | None = None,
    time: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
    last_row: int | None = None,
    dates: str | None = None,
    missing: str | Sequence[str] = (),
    text: str | Sequence[str] = (),
) -> Dataset:
    """Read your own file: CSV, TSV, ARFF, or a workbook (xlsx, xls or ods).

    The result's ``notes`` say what was assumed and which rows were left out. A file that could
    be read in two ways raises an `InputError` that names the option to pass, so start with none.

    Parameters
    ----------
    path : str or Path
        The file.
    target : str
        The column to predict. In the names of columns, case and spaces do not matter.
    groups : str, optional
        The column that gives each row's group, such as the patient.
    time : str, optional
        A column of dates or numbers. The rows are sorted by it; equal times keep their order.
    delimiter : str, optional
        The character between the cells of a text file, or ``"tab"``.
    decimal : {".", ","}, optional
        The decimal mark. The other one then separates thousands.
    encoding : str, optional
        The encoding of a text file, such as ``"cp1250"``.
    sheet : str or int, optional
        A workbook's sheet, by name or counting from 1.
    header : int, optional
        The line or row of the column names, counting from 1, or 0 if there are none.
    last_row : int, optional
        The last line or row of data. No row up to it is taken for a total or a remark.
    dates : {"day-first", "month-first", "year-first"}, optional
        How to read a date such as 01/02/03.
    missing : str or list of str
        More ways in which the file writes a missing value, such as ``"-999"``.
    text : str or list of str
        Columns to keep as text, exactly as they are spelled. "NA" is a label there.

    Returns
    -------
    Dataset
        ``X`` holds every column but the target, the groups and the time. Rows that lack any of
        those three are left out.

    See Also
    --------
    coursetools.report.evaluate : What to do with the result, as in lesson 22.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> folder = tempfile.TemporaryDirectory()
    >>> path = pathlib.Path(folder.name, "plants.csv")
    >>> lines = ["Height;Kind", "1,5;fern", "2,25;", "0,5;moss"]
    >>> _ = path.write_text(chr(10).join(lines))
    >>> read(path, target="kind")
    Dataset of 2 rows, 1 feature
      X  Height
      y  Kind (2 classes)
    Note: The cells are separated by semicolons.
    Note: The comma was read as the decimal mark in 'Height'.
    Note: Left out line 3: no value for 'Kind'.
    >>> folder.cleanup()
    """
    table, roles = read_roles(
        path,
        {"target": target, "groups": groups, "time": time},
        delimiter=delimiter,
        decimal=decimal,
        encoding=encoding,
        sheet=sheet,
        header=header,
        last_row=last_row,
        dates=dates,
        missing=missing,
        text=text,
    )
    table = table.complete(*roles.values())
    _refuse_infinite(table)
    if "time" in roles:
        table = _in_time_order(table, roles["time"])
    X, notes = _features(table, list(roles.values()))
    return Dataset(
        X,
        table.frame[roles["target"]],
        groups=table.frame[roles["groups"]] if "groups" in roles else None,
        time=table.frame[roles["time"]] if "time" in roles else None,
        about=f"Read from {table.source.name}.",
        notes=notes,
    )
