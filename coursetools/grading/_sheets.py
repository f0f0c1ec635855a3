"""CSV files that people open, type in and save again in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from coursetools._errors import InputError
from coursetools._files import decoded, write_whole

Row = dict[str, str]

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")


def number(text: str) -> float | None:
    """Read a mark, with a decimal point or a decimal comma. Anything else gives None."""
    text = unicodedata.normalize("NFKC", text).strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def figure(value: float) -> str:
    """Write a mark."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _is_formula(text: str) -> bool:
    bare = text.lstrip("' \t\r\n")
    return bare[:1] in tuple("=+-@") and bare != "-" and number(bare) is None


def read(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> list[list[str]]:
    """Return the rows from the header on, in whichever encoding and separator it was saved."""
    content = path.read_bytes()
    if content.startswith((b"PK", b"\xd0\xcf")):
        raise InputError(f"{path} is a workbook. Save it as CSV.")
    text = decoded(content)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    readings = []
    for separator in ",;\t|":
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        rows = [row for row in lines if any(map(str.strip, row))]
        for i, header in enumerate(rows[:10]):
            if is_header([cell.strip().casefold() for cell in header]):
                readings.append(rows[i:])
                break
    if not readings:
        raise InputError(f"{path} must have {wanted}. It was left as it is.")
    rows = max(readings, key=len)  # a wrong separator may pass a later row off as the header
    width = len(rows[0])
    if any(any(row[width:]) for row in rows):
        raise InputError(f"{path} has a row with more cells than its header. Name every column.")
    full = [(row + [""] * width)[:width] for row in rows]
    return [[c[1:] if c[:1] == "'" and _is_formula(c) else c for c in row] for row in full]


def write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """Write rows so that Excel reads accents rightly, and takes no one's text for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([f"'{c}" if _is_formula(c) else c for c in row] for row in rows)
    content = text.getvalue().replace("\0", "").encode("utf-8-sig", errors="replace")
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)


@dataclass(frozen=True)
class Sheet:
    """One of our own sheets, as it was last saved: its rows by key, and any added columns."""

    path: Path
    columns: list[str]
    rows: dict[tuple[str, ...], Row]

    @classmethod
    def open(
        cls, path: Path, ours: Sequence[str], keys: Sequence[str], needed: Sequence[str]
    ) -> "Sheet":
        """Read it if it exists. Rows may have been sorted, and columns moved or added."""
        if not path.exists():
            return cls(path, list(ours), {})
        required = [*keys, *needed]
        wanted = f"the columns {', '.join(required)}"
        header, *lines = read(path, lambda cells: set(required) <= set(cells), wanted)
        spelling = {name.casefold(): name for name in ours}
        names = [
            spelling.get(name.strip().casefold(), name) or f"column {i + 1}"
            for i, name in enumerate(header)
        ]
        if len(set(names)) < len(names):
            raise InputError(f"{path} has two columns with the same name. Rename one.")
        rows: dict[tuple[str, ...], Row] = {}
        for i, line in enumerate(lines):
            row = dict(zip(names, line, strict=True))
            key = tuple(row[name].strip().casefold() for name in keys)
            if rows.setdefault(key if all(key) else (f"row {i}",), row) != row:
                raise InputError(f"{path} has two different rows for {', '.join(key)}. Keep one.")
        used = [
            n
            for n, given in zip(names, header, strict=True)
            if given or any(r[n] for r in rows.values())
        ]
        return cls(path, [*ours, *(name for name in used if name not in ours)], rows)

    def save(self, rows: dict[tuple[str, ...], Row]) -> None:
        """Write `rows` over the old ones. Other rows and columns stay as they were."""
        merged = {key: self.rows.get(key, {}) | row for key, row in rows.items()}
        merged |= {key: row for key, row in self.rows.items() if key not in rows}
        lines = ([row.get(name, "") for name in self.columns] for row in merged.values())
        write(self.path, [self.columns, *lines])
