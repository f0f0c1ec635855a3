"""The file being read: its options, its limits, and the notes made on the way."""

import copy
import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, TypeAlias

from coursetools._errors import InputError
from coursetools._quoting import EXACT

MOST_BYTES = 2_000_000_000
MOST_UNPACKED_BYTES = 4_000_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 50_000
MOST_CELLS = 100_000_000

HEAD = 100  # how many rows are searched for the header

# A row's number in the file, counting from 1, and its cells.
Record: TypeAlias = tuple[int, list[str]]


def as_text(value: object) -> str:
    """Write a cell that its file holds with a type."""
    if isinstance(value, str):
        return value.replace("\0", "").replace(EXACT, "")
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else f"{value}{EXACT}"
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value)


@dataclass
class Source:
    """A file, how the caller asked for it to be read, and what has been assumed so far."""

    path: Path
    needs: tuple[str, ...] = ()  # the columns that the caller will ask for
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    header: int | None = None
    last_row: int | None = None
    dates: str | None = None
    missing: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    prose: bool = False  # as in a mark sheet: spaces part no cells, and a wrong accent may pass
    unit: str = field(default="line", init=False)  # a workbook has rows
    data_only: bool = field(default=False, init=False)  # its format allows no titles or totals
    notes: list[str] = field(default_factory=list, init=False)

    @property
    def name(self) -> str:
        """The file's name, without its folder."""
        return self.path.name

    def resumed(self, notes: Iterable[str]) -> Self:
        """Return a copy whose notes go on from `notes`, so that ours stay as they are."""
        later = copy.copy(self)
        later.notes = list(notes)
        return later

    def note(self, sentence: str) -> None:
        """Record an assumption, once."""
        if sentence not in self.notes[-20:]:
            self.notes.append(sentence)

    def where(self, rows: Sequence[int]) -> str:
        """Write "line 4" or "lines 4, 7 to 9, 12", and a count if there are very many."""
        runs: list[list[int]] = []
        for row in rows:
            if runs and runs[-1][1] == row - 1:
                runs[-1][1] = row
            else:
                runs.append([row, row])
        spans = [f"{a}" if a == b else f"{a}{', ' if b == a + 1 else ' to '}{b}" for a, b in runs]
        rest = sum(b - a + 1 for a, b in runs[20:])
        more = f" and {rest:,} more" if rest else ""
        unit = f"{self.unit}s" if len(rows) > 1 else self.unit
        return f"{unit} {', '.join(spans[:20])}{more}"

    def leave_out(self, rows: Sequence[int], why: str) -> None:
        """Record that `rows`, if there are any, are not in the table."""
        if len(rows):
            self.note(f"Left out {self.where(rows)}: {why}.")

    def check_size(self, rows: int, columns: int) -> None:
        """Refuse a table that is over a limit."""
        for size, most, what in (
            (rows, MOST_ROWS, f"{self.unit}s"),
            (columns, MOST_COLUMNS, "columns"),
            (rows * columns, MOST_CELLS, "cells"),
        ):
            if size > most:
                raise InputError(
                    f"{self.name} spans at least {size:,} {what}, and the limit is {most:,}. Save "
                    "a part of it as a new file, with nothing beside or below the table."
                )
