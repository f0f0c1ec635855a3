"""Read the files in a folder or a zip. Nothing is ever unpacked onto the disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from coursetools._errors import InputError
from coursetools.labs._answers import UnreadableError

MOST_BYTES = 50_000_000  # in one file, once unpacked
MOST_FILES = 20_000  # in the batch
MOST_OWN_FILES = 50  # that are read for one student

_CLUTTER = re.compile(r"(^|/)(__MACOSX|__pycache__|\.(?!\.?/)[^/]*|Thumbs\.db|desktop\.ini)(/|$)")


@dataclass(frozen=True)
class File:
    """A file that was handed in. Of a student's files, the newest has the greatest `when`."""

    path: str
    when: tuple[int, ...]
    _read: Callable[[], bytes]

    def read(self) -> bytes:
        """Return its content, or say why that cannot be had."""
        try:
            content = self._read()
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            reason = "it needs a password" if "password" in str(error) else type(error).__name__
            raise UnreadableError(f"The file cannot be opened ({reason}).") from None
        if len(content) > MOST_BYTES:
            raise UnreadableError(f"The file is over {MOST_BYTES // 10**6} MB.")
        return content


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("The file is compressed in an unusual way. Unpack it first.")
    with archive.open(member) as file:
        return file.read(MOST_BYTES + 1)


def _read_file(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise UnreadableError("The file is a link to something else, and was not followed.")
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _text(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode()).replace("\\", "/")


def _members(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        name = member.filename
        with suppress(UnicodeError):  # many programs write UTF-8 names without saying so
            name = name if member.flag_bits & 0x800 else name.encode("cp437").decode()
        if not name.endswith(("/", "\\")) and not _CLUTTER.search(_text(name)):
            yield File(_text(name), member.date_time, partial(_read_member, archive, member))


def _on_disk(path: Path, name: str) -> File:
    changed = datetime.fromtimestamp(path.lstat().st_mtime)
    return File(
        _text(name), (*changed.timetuple()[:6], changed.microsecond), partial(_read_file, path)
    )


def inside(file: File, content: bytes) -> list[File] | None:
    """Return the files in a student's own zip, or None if `content` is not one."""
    if not content.startswith(b"PK") or not file.path.lower().endswith(".zip"):
        return None
    try:
        members = list(_members(zipfile.ZipFile(io.BytesIO(content))))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UnreadableError("The zip is damaged.") from None
    return [File(f"{file.path}/{m.path}", (*file.when, *m.when), m._read) for m in members]


@contextmanager
def files_in(source: Path, leave_out: Path) -> Iterator[list[File]]:
    """Open a folder, a zip or one file, and yield the files that were handed in."""
    with ExitStack() as stack:
        if source.is_dir():
            found = [path for path in source.rglob("*") if path.is_symlink() or not path.is_dir()]
            named = [(path, path.relative_to(source).as_posix()) for path in sorted(found)]
            files = [
                _on_disk(path, name)
                for path, name in named
                if not _CLUTTER.search(name)
                and not path.parent.resolve().is_relative_to(leave_out.resolve())
            ]
        elif source.suffix.lower() == ".zip":
            try:
                files = list(_members(stack.enter_context(zipfile.ZipFile(source))))
            except zipfile.BadZipFile:
                raise InputError(f"{source} is damaged or cut short. Download it again.") from None
        else:
            files = [_on_disk(source.resolve(), source.name)]
        if not files or len(files) > MOST_FILES:
            raise InputError(
                f"{source} holds {len(files):,} files. It must hold from 1 to {MOST_FILES:,}."
            )
        yield files
