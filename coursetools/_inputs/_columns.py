"""Columns and tables: their shape, their missing values, and whether their rows match."""

from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from coursetools._errors import InputError
from coursetools._results import Floats, Positions, counted

# A list, an array, a Series, a categorical or a table of one column.
Column: TypeAlias = Any
# A DataFrame, an array, a sparse matrix or a list with an item a row.
Table: TypeAlias = Any


def _refuse_non_sequence(values: object, name: str) -> None:
    unordered = isinstance(values, str | bytes | Set | Mapping | Iterator)
    shape = getattr(values, "shape", None)
    if unordered or shape == () or (shape is None and not hasattr(values, "__len__")):
        raise InputError(
            f"{name} must have one entry for each row, but it is of type {type(values).__name__}. "
            "Pass a list, an array or a pandas column."
        )


def refuse_missing(missing: Any, name: str) -> None:
    """Raise if any of the flags in `missing` is set, naming the first such row."""
    rows = np.flatnonzero(missing)
    if rows.size:
        others = f" and in {counted(rows.size - 1, 'other row')}" if rows.size > 1 else ""
        raise InputError(
            f"{name} has a missing value in row {rows[0]} (counting from 0){others}. "
            "Fill in the value, or leave that row out of every argument."
        )


def column(values: Column, name: str) -> "pd.Series[Any]":
    """Return one non-empty column with nothing missing, to be read by position."""
    _refuse_non_sequence(values, name)
    if isinstance(values, np.ma.MaskedArray):
        refuse_missing(np.ma.getmaskarray(values), name)
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if not isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        # As objects, or NumPy would turn ["a", nan] and ["1", 1] into text.
        values = np.asarray(values, dtype=None if hasattr(values, "dtype") else object)
        if values.ndim == 2 and values.shape[1] == 1:
            values = values[:, 0]
        if values.ndim != 1:
            raise InputError(
                f"{name} must be a single column, but its shape is {values.shape}. "
                "Pick out the one column that you mean."
            )
    if len(values) == 0:
        raise InputError(f"{name} is empty. Pass at least one row.")
    series: pd.Series[Any] = pd.Series(values, copy=False).infer_objects()
    refuse_missing(series.isna(), name)
    return series


def numbers(values: Column, name: str, *, allow_infinite: bool = False) -> Floats:
    """Return one column of real numbers."""
    ready = type(values) is np.ndarray and values.dtype == np.float64 and values.ndim == 1
    if ready and len(values) and np.isfinite(values).all():
        return values  # type: ignore[no-any-return]
    series = column(values, name)
    if series.dtype.kind not in "biuf":
        for row, value in enumerate(series):
            if not isinstance(value, Real | Decimal | np.bool_):
                raise InputError(
                    f"{name} must hold numbers, but row {row} (counting from 0) is {value!r}. "
                    "Check that this is the right column, and convert any text to numbers."
                )
    array = series.to_numpy(dtype=np.float64)
    if not allow_infinite and np.isinf(array).any():
        raise InputError(
            f"{name} is infinite in row {np.isinf(array).argmax()} (counting from 0). "
            "Correct the value, or leave that row out of every argument."
        )
    return array


def matrix(values: Table, name: str, *, allow_missing: bool = False) -> Floats:
    """Return a table of real numbers."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be a table of numbers ({error}). Keep only its numeric columns."
        ) from None
    if array.ndim != 2 or not array.size:
        raise InputError(
            f"{name} must be a table with rows and columns, but its shape is {array.shape}."
        )
    if not allow_missing:
        refuse_missing(np.isnan(array).any(axis=1), name)
    return array


def table(values: Table, name: str) -> Table:
    """Return a model's input in a form that `take` can cut. Its contents are the model's affair."""
    _refuse_non_sequence(values, name)
    if _length(values) == 0:
        raise InputError(f"{name} is empty. Pass at least one row.")
    return values.tocsr() if hasattr(values, "tocsr") else values


def take(values: Table, rows: Positions) -> Table:
    """Select rows by position."""
    if isinstance(values, pd.DataFrame | pd.Series):
        return values.take(rows)
    return values[rows] if hasattr(values, "shape") else [values[row] for row in rows]


def _length(values: Table) -> int:
    return int(values.shape[0]) if hasattr(values, "shape") else len(values)


def same_rows(**arguments: Table) -> int:
    """Check that the arguments (None apart) describe the same rows, and return how many."""
    given = {name: values for name, values in arguments.items() if values is not None}
    for name, values in given.items():
        _refuse_non_sequence(values, name)
    (first, n), *others = [(name, _length(values)) for name, values in given.items()]
    for name, length in others:
        if length != n:
            raise InputError(
                f"{first} has {counted(n, 'row')} but {name} has {length:,}. "
                "They must describe the same rows, in the same order."
            )
    indexed = [name for name in given if isinstance(given[name], pd.Series | pd.DataFrame)]
    for name in indexed[1:]:
        if not given[name].index.equals(given[indexed[0]].index):
            raise InputError(
                f"{indexed[0]} and {name} have different indexes, so it is not clear which rows "
                f"go together. To match them by index, pass {name}.loc[{indexed[0]}.index]; "
                f"to match them by position, pass {name}.to_numpy()."
            )
    return n


def moments(time: Column) -> Positions:
    """Number the moments from 0, earliest first."""
    series = column(time, "time")
    if isinstance(series.dtype, pd.CategoricalDtype) and not series.cat.ordered:
        series = series.astype(object).infer_objects()
    try:
        if pd.api.types.infer_dtype(series) == "string":
            series = pd.to_datetime(series, format="ISO8601", utc=True)
            series = column(series, "time")  # a blank has become a missing value
        return np.asarray(series.rank(method="dense"), dtype=np.intp) - 1
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError(
            "time must hold numbers, dates, or text such as '2024-03-31', all of one kind. "
            "Convert other text with pandas.to_datetime, and give it the format."
        ) from None
