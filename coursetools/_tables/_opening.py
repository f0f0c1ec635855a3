"""Find the file, and tell from its first bytes what it is, whatever its name says."""

import difflib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from coursetools._errors import InputError
from coursetools._files import expanded
from coursetools._tables import _delimited, _workbook
from coursetools._tables._source import MOST_BYTES, Record, Source

_OTHER_FORMATS = {
    (b"%PDF",): "a PDF",
    (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a"): "a compressed archive",
    (b"PAR1\x15",): "a Parquet file",
    (b"MATLAB 5.0", b"MATLAB 7.3"): "a MATLAB file",
    (b"$FL2", b"$FL3"): "an SPSS file",
    (b"SQLite format",): "a database",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
    (b"\x93NUMPY", b"\x80\x04\x95", b"\x80\x05\x95", b"\x89HDF"): "a program's own binary file",
}


def _not_found(path: Path) -> InputError:
    hint = f"Check the name and the folder. The current folder is {Path.cwd()}."
    with suppress(OSError, ValueError):
        names = {name.lower(): name for name in sorted(p.name for p in path.parent.iterdir())}
        near = difflib.get_close_matches(path.name.lower(), names, n=1, cutoff=0.7)
        near = near or [name for name in names if Path(name).stem == path.stem.lower()]
        if near:
            hint = f"Did you mean {path.with_name(names[near[0]])}?"
    return InputError(f"There is no file {path}. {hint}")


def located(path: object) -> Path:
    """Return the path of a file that exists."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f'path is of type {type(path).__name__}. Pass the name of a file, such as "data.csv".'
        )
    if "://" in str(path):
        raise InputError(f"{path} is a web address. Download the file, and pass its name.")
    found = expanded(path)
    try:
        if found.is_file():
            return found
        if found.exists():
            kind = "a folder" if found.is_dir() else "not an ordinary file"
            raise InputError(f"{found} is {kind}. Pass the name of a CSV or xlsx file.")
    except OSError as error:
        raise InputError(f"{found} cannot be opened ({error.strerror}).") from None
    raise _not_found(found)


def contents(source: Source) -> bytes:
    """Return the file's bytes."""
    try:
        if (size := source.path.stat().st_size) > MOST_BYTES:
            raise InputError(
                f"{source.name} takes {size / 1e6:,.0f} MB, and the limit is "
                f"{MOST_BYTES / 1e6:,.0f} MB. Save a sample of its rows as a new file."
            )
        return source.path.read_bytes()
    except OSError as error:
        raise InputError(
            f"{source.path} cannot be opened ({error.strerror}). If it is open in another "
            "program, close it there."
        ) from None


def records(content: bytes, source: Source) -> Iterator[Record]:
    """Return the file's rows that are not empty, each with its number."""
    for starts, kind in _OTHER_FORMATS.items():
        if content.startswith(starts):
            raise InputError(
                f"{source.name} is {kind}. Save the table as CSV, or as xlsx with no password."
            )
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")):
        source.unit = "row"
        return _workbook.records(content, source)
    if source.sheet is not None:
        raise InputError(f"{source.name} is a text file, so it has no sheets. Leave out sheet.")
    return _delimited.records(content, source)
