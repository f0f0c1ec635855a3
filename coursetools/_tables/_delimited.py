"""The rows of a text file, with commas, semicolons, tabs or the like between its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from coursetools._errors import InputError
from coursetools._files import encoding_of
from coursetools._quoting import EXACT
from coursetools._tables import _arff
from coursetools._tables._encoding import check_encoding
from coursetools._tables._names import count_needed
from coursetools._tables._source import HEAD, MOST_COLUMNS, Record, Source

_DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_QUOTED = re.compile(r'(?<![^\t;|, \n])(?:"[^"]*(?:"|$))+')
_LONGEST_LINE = 200 * MOST_COLUMNS
_MARKUP = re.compile(r'\s*(<(\?xml|!doctype|html|table)|\{\s*"|\[\s*[\[{]|\{\\rtf)', re.IGNORECASE)


def _lines(content: bytes, encoding: str, source: Source) -> Iterator[str]:
    with io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace") as file:
        while line := file.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise InputError(
                    f"{source.name} has a line of {_LONGEST_LINE:,} characters or more, which is "
                    "the limit. Check that it is a table with a line for each row."
                )
            yield line.replace("\0", "").replace(EXACT, "").lstrip("\ufeff").rstrip("\x1a")


def _head(lines: Iterable[str]) -> str:
    head = ""
    for i, line in enumerate(lines):
        if i > 2 * HEAD or (i > 3 and len(head) > 20_000):
            break
        head += line
    return head


def _outline(head: str) -> str:
    """Write x for each quoted cell and each word, whose signs would mislead."""
    outline = re.sub(r"[^\t;|, \n0-9.]+", "x", _QUOTED.sub("x", head))
    return re.sub(r"(?<=[\t;|]) +", "", outline)


def _delimiter(head: str, source: Source) -> str:
    """Choose among the delimiters in the header, which is known by the names that are needed."""
    from clevercsv import Detector

    named = (line for line in head.split("\n") if count_needed(re.split('[\t;|,"]', line), source))
    choices = sorted(set("".join(named)) & set("\t;|,")) or ("\t;|," if source.prose else "\t;|, ")
    dialect = Detector().detect(_outline(head), choices)
    return (dialect and dialect.delimiter) or ","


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
            f'Line {number} of {source.name} has a quotation mark (") that is not closed. Correct '
            "it in the file."
        ) from None
    if spanning:
        source.note(f"A quoted cell runs on to the next line from {source.where(spanning)}.")


def records(content: bytes, source: Source) -> Iterator[Record]:
    """Return the rows that are not empty, each with the line on which it starts."""
    encoding = source.encoding or encoding_of(content)
    if not source.prose:
        check_encoding(content, encoding, source)
    source.encoding = encoding
    if _arff.is_arff(_lines(content, encoding, source)):
        source.data_only = True
        return _arff.records(_lines(content, encoding, source), source)
    head = _head(_lines(content, encoding, source))
    if _MARKUP.match(head):
        raise InputError(
            f"{source.name} holds HTML, XML, JSON or the like, not rows of cells. Open it in a "
            "spreadsheet, and save it as CSV or xlsx."
        )
    declared = re.match(r'"?sep=([^"\n])', head, re.IGNORECASE)
    if source.delimiter is None:
        source.delimiter = declared[1] if declared else _delimiter(head, source)
        if source.delimiter != ",":
            between = _DELIMITERS.get(source.delimiter, repr(source.delimiter))
            source.note(f"The cells are separated by {between}.")
    count = max(content.count(b"\n"), content.count(b"\r"))
    # Refuse a table that is too large now, and not after minutes of reading.
    lines = _outline(head).split("\n")
    lengths = sorted(len([*filter(None, line.split(source.delimiter))]) for line in lines)
    source.check_size(min(count, source.last_row or count), lengths[len(lengths) // 2])
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    rows = _split(_lines(content, encoding, source), source.delimiter, source)
    return islice(rows, 1 if declared else 0, None)
