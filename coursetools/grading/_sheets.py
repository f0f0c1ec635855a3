"""CSV files that people open, type in and save again in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from coursetools._errors import InputError
from coursetools._quoting import EXACT
from coursetools._tables import Source, records

Row = dict[str, str]

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")


class Verbatim(str):
    """A cell that an LMS must get to the letter, even if it looks like a formula."""


def number(text: str) -> float | None:
    """Read a mark, with a decimal point or a decimal comma. Anything else gives None."""
    text = unicodedata.normalize("NFKC", text).strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def figure(value: float) -> str:
    """Write a mark."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def survives_as(ours: str, saved: str, *, unicode: bool) -> bool:
    """Whether `saved` is what a spreadsheet makes of `ours`, when nobody has typed in the cell.

    An encoding that lacks a letter saves "?" or a plain one in its place.
    """
    a, b = (" ".join(unicodedata.normalize("NFC", text).split()) for text in (ours, saved))
    if a == b or (number(a) is not None and number(a) == number(b)):
        return True
    # Excel saves an emoji as two question marks.
    pairs = (re.sub("[\U00010000-\U0010ffff]", "\ufffd\ufffd", a), a)
    return not unicode and any(
        len(text) == len(b) and all(x == y or not x.isascii() for x, y in zip(text, b, strict=True))
        for text in pairs
    )


def _is_formula(text: str) -> bool:
    bare = text.lstrip("' \t\r\n")
    return bare[:1] in tuple("=+-@") and bare != "-" and number(bare) is None


def rows_of(
    content: bytes, source: Source, is_header: Callable[[list[str]], bool], wanted: str
) -> list[list[str]]:
    """Return the rows from the header on, however they were saved."""
    path = source.path
    rows = [[cell.replace(EXACT, "") for cell in cells] for _, cells in records(content, source)]
    rows = list(dropwhile(lambda row: not is_header([c.strip().casefold() for c in row]), rows))
    if not rows:
        raise InputError(f"{path} must have {wanted}. It was left as it is.")
    width = len(rows[0])
    if any(any(row[width:]) for row in rows):
        raise InputError(f"{path} has a row with more cells than its header. Name every column.")
    full = [(row + [""] * width)[:width] for row in rows]
    return [[c[1:] if c[:1] == "'" and _is_formula(c) else c for c in row] for row in full]


def encoded(rows: Iterable[Sequence[str]]) -> bytes:
    """Write rows so that Excel reads accents rightly, and takes no one's text for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{c}" if _is_formula(c) and not isinstance(c, Verbatim) else c for c in row]
        for row in rows
    )
    return text.getvalue().replace("\0", "").encode("utf-8-sig", errors="replace")


@dataclass(frozen=True)
class Sheet:
    """One of our own sheets, as it was last saved."""

    path: Path
    content: bytes
    encoding: str
    columns: list[str]
    rows: list[Row]

    @classmethod
    def open(cls, path: Path, ours: Sequence[str], needed: Sequence[Sequence[str]]) -> "Sheet":
        """Read a sheet that has one of the `needed` sets of columns, in any order."""
        content, source = path.read_bytes(), Source(path, tuple(needed[0]), prose=True)
        wanted = f"the columns {' and '.join(needed[0])}"
        header, *lines = rows_of(
            content, source, lambda cells: any(set(n) <= set(cells) for n in needed), wanted
        )
        spelling = {name.casefold(): name for name in ours}
        names = [
            spelling.get(name.strip().casefold(), name.strip()) or f"column {i + 1}"
            for i, name in enumerate(header)
        ]
        if len(set(names)) < len(names):
            raise InputError(f"{path} has two columns with the same name. Rename one.")
        rows = [dict(zip(names, line, strict=True)) for line in lines if line != header]
        used = [
            n for n, given in zip(names, header, strict=True) if given or any(r[n] for r in rows)
        ]
        return cls(path, content, source.encoding or "utf-8", used, rows)

    @property
    def unicode(self) -> bool:
        """Whether it was certainly saved in an encoding that has every letter."""
        return self.encoding.startswith("utf") and not self.content.isascii()
