"""What a sheet holds besides data: a saved index, empty columns and rows, and bare totals."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from coursetools._quoting import named, option, shown
from coursetools._results import Positions
from coursetools._tables import Source
from coursetools.datasets._reading._cells import BETWEEN, Cells

_NO_NAME = re.compile(r"(Unnamed: 0(\.\d)?|\.\.\.1)?")
_INDEX_NAMES = {"index", "level_0", "X", "rownames", "row.names", "#"}
_SUBTOTAL = re.compile(r"(?:^|\0)(?:sub-?total|[^\0]{0,60} total)(?:\0|$)", re.IGNORECASE)


def is_index(cells: Cells, header: str, first: bool) -> bool:
    """Whether a column only numbers or names the rows, as pandas and R save them."""
    if _NO_NAME.fullmatch(header) and (first or header):
        values = cells.split()
        if len(set(values)) == len(values):
            return not cells.has(r"[-+]?\d+[.,/-]\d")  # measurements or dates
        # The index of tables that were stacked starts again and again.
        numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
        return 2 * int((np.diff(numbers) == 1).sum()) >= len(values)
    if header in _INDEX_NAMES and first:
        n = len(cells.rows)
        return any(cells.joined == BETWEEN.join(map(str, range(i, n + i))) for i in (0, 1))
    return False


def note_subtotals(cells: Cells) -> None:
    """Point out rows that a spreadsheet's Subtotal command may have put among the data."""
    if "total" in cells.joined.lower() and _SUBTOTAL.search(cells.joined):
        cells.source.note(
            f"{shown(cells.name)} has {cells.first(_SUBTOTAL.search)}, which was kept. If such "
            "rows are subtotals, delete them from the file."
        )


def ends_in_totals(frame: pd.DataFrame, rows: Positions, source: Source) -> bool:
    """Whether the last row, though it does not say so, holds the sums or means of the others."""
    if source.last_row is not None or source.data_only or len(frame) < 5:
        return False
    sums = means = others = 0
    for _, column in frame.items():
        if pd.isna(last := column.iloc[-1]):
            continue
        above = column.to_numpy()[:-1]
        if column.dtype.kind != "f":
            others += bool((column.iloc[:-1] == last).any())
        elif len(np.unique(above := above[np.abs(above) < 1e150])) > 2:
            is_sum = bool(abs(last - above.sum()) <= 1e-6 * abs(last) and last > above.max())
            is_mean = bool(abs(last - above.mean()) <= 1e-6 * abs(last) and last % 1)
            sums, means, others = sums + is_sum, means + is_mean, others + (not is_sum | is_mean)
        else:
            others += not (len(above) and last in (above.sum(), above.mean()))
    gaps = bool(frame.iloc[-1].isna().any())
    if others or max(sums, means) + (gaps and sums > 0) < 2:
        return False
    source.leave_out(
        [int(rows[-1])],
        f"the {'sums' if sums else 'means'} of the rows above. To keep it, pass "
        f"{option('last_row', int(rows[-1]))}",
    )
    return True


def note_columns(names: Collection[str], why: str, source: Source) -> None:
    """Record that the columns `names`, if there are any, are not in the table."""
    if names:
        columns = "columns" if len(names) > 1 else "column"
        source.note(f"Left out the {columns} {named(names)}: {why}.")
