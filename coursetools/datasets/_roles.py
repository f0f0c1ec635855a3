"""The columns that a caller names for a role, such as the target or the time."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from coursetools._errors import InputError
from coursetools._quoting import shown
from coursetools.datasets._table import Table, read_table

_MONTH_FORMATS = ("%Y-%m", "%Y/%m", "%m/%Y", "%b %Y", "%B %Y", "%b-%Y")


def read_roles(
    path: str | os.PathLike[str],
    asked: Mapping[str, str | None],
    labels: Sequence[str] = (),
    **options: Any,
) -> tuple[Table, dict[str, str]]:
    """Return the table, and its name for the column of each role that is filled.

    The first role must be filled, by a column that has no other. `labels` is as for `read_table`.
    """
    first = next(iter(asked))
    for role, name in asked.items():
        if not isinstance(name, str) and (name is not None or role == first):
            raise InputError(f"{role} is of type {type(name).__name__}. Pass a column's name.")
    given = {role: name for role, name in asked.items() if name is not None}
    needs = [name for name in given.values() if name not in labels]
    table = read_table(path, needs=needs, labels=labels, **options)
    roles = {role: table.find(name, role) for role, name in given.items()}
    for role, name in roles.items():
        if role != first and name == roles[first]:
            raise InputError(
                f"{first} and {role} are both {shown(given[first])}. Name two columns."
            )
    return table, roles


def times_in(table: Table, name: str) -> "pd.Series[Any]":
    """Return a column that can be put in order. The order of the alphabet will not do."""
    column = table.frame[name]
    if column.dtype.kind in "iufM":
        return column
    words = column.astype(str)
    if words.str.fullmatch(r"[0-9]{1,19}").all():
        return pd.to_numeric(words)
    if words.str.fullmatch(r"[0-9]{1,5}:[0-5][0-9](:[0-5][0-9](\.[0-9]+)?)?").all():
        return pd.to_timedelta(words.where(words.str.count(":") == 2, words + ":00"))
    months = words.str.replace(r"^(\d{4})[- ]?Q([1-4])$", _first_month, regex=True)
    readings = [pd.to_datetime(months, format=f, errors="coerce") for f in _MONTH_FORMATS]
    best = max(readings, key=pd.Series.count)
    if not best.hasnans:
        return best
    i = int(best.isna().to_numpy().argmax())
    raise InputError(
        f"time is {shown(name)}, but {table.source.where([int(table.rows[i])])} of "
        f"{table.source.name} has {shown(words.iloc[i])} there, which cannot be put in order. "
        "Choose a column of numbers, or of dates such as 2024-01-31."
    )


def _first_month(quarter: re.Match[str]) -> str:
    return f"{quarter[1]}-{3 * int(quarter[2]) - 2:02}"
