"""The rows of a text file, with commas, semicolons, tabs or the like between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from coursetools._errors import InputError
from coursetools._quoting import EXACT
from coursetools.datasets._reading._encoding import encoding_of
from coursetools.datasets._reading._names import count_needed
from coursetools.datasets._reading._source import HEAD, MOST_COLUMNS, Record, Source

# In a tie the first wins: a comma is the likeliest to be part of a cell.
_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_LONGEST_LINE = 200 * MOST_COLUMNS
_MARKUP = re.compile(r'\s*(<(\?xml|!doctype|html|table)|\{\s*"|\[\s*[\[{]|\{\\rtf)', re.IGNORECASE)


def _lines(content: bytes, encoding: str, source: Source) -> Iterator[str]:
    with io.TextIOWrapper(io.BytesIO(content), encoding) as file:
        while line := file.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise InputError(
                    f"{source.name} has a line of {_LONGEST_LINE:,} characters or more, which is "
                    "the limit. Check that it is a table with a line for each row."
                )
            yield line.replace("\0", "").replace(EXACT, "").lstrip("\ufeff").rstrip("\x1a")


def _trial(head: list[str], delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(csv.reader(head, delimiter=delimiter, skipinitialspace=True))
    return rows


def _delimiter(head: list[str], source: Source) -> str:
    """Choose the delimiter that shows the columns asked for, and gives rows of equal length."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [row for row in _trial(head, delimiter) if len(row) > 1]
        equal = max(Counter(map(len, rows)).values(), default=0)
        if equal < 2 and len(rows) < sum(map(bool, map(str.strip, head))) / 2:
            return 0, 0
        return max((count_needed(row, source) for row in rows), default=0), equal

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    spaces = merits.pop(" ")
    best = max(merits, key=merits.__getitem__)
    if merits[best] == (0, 0):
        return " " if spaces[0] or spaces[1] == len(head) else ","
    return best


def _split(lines: Iterable[str], delimiter: str, source: Source) -> Iterator[Record]:
    held: list[str] = []  # the lines of the row being read
    number, spanning = 1, []

    def remembered() -> Iterator[str]:
        for line in lines:
            held.append(line)
            yield line

    try:
        for cells in csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True):
            if len(held) > 1:  # either a line break in a cell, or a stray quote that eats rows
                list(csv.reader(held, delimiter=delimiter, skipinitialspace=True, strict=True))
                spanning.append(number)
            if any(map(str.strip, cells)):
                yield number, cells
            number += len(held)
            held.clear()
            if source.last_row is not None and number > source.last_row:
                break
    except csv.Error:
        raise InputError(
            f'Line {number} of {source.name} has a quotation mark (") that is not closed, or a '
            f"cell of over {csv.field_size_limit():,} characters. Correct it in the file."
        ) from None
    if spanning:
        source.note(f"A quoted cell runs on to the next line from {source.where(spanning)}.")


def records(content: bytes, source: Source) -> Iterator[Record]:
    """Return the rows that are not empty, each with the line on which it starts."""
    encoding = encoding_of(content, source)
    head, size = [], 0
    for line in islice(_lines(content, encoding, source), 2 * HEAD):
        head.append(line)
        if (size := size + len(line)) > 1_000_000 and len(head) > 4:
            break
    if _MARKUP.match("".join(head[:5])):
        raise InputError(
            f"{source.name} holds HTML, XML, JSON or the like, not rows of cells. Open it in a "
            "spreadsheet, and save it as CSV or xlsx."
        )
    declared = re.match(r'"?sep=([^"\n])', head[0] if head else "", re.IGNORECASE)
    if source.delimiter is None:
        source.delimiter = declared[1] if declared else _delimiter(head, source)
        if source.delimiter != ",":
            between = _DELIMITERS.get(source.delimiter, repr(source.delimiter))
            source.note(f"The cells are separated by {between}.")
    count = max(content.count(b"\n"), content.count(b"\r"))
    # Refuse a table that is too large now, and not after minutes of reading.
    lengths = sorted(map(len, _trial(head, source.delimiter))) or [0]
    source.check_size(min(count, source.last_row or count), lengths[len(lengths) // 2])
    rows = _split(_lines(content, encoding, source), source.delimiter, source)
    return islice(rows, 1 if declared else 0, None)
