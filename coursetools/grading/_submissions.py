"""Find out whose files are whose, in a folder or a zip. Nothing is ever unpacked onto the disk."""

import hashlib
import io
import itertools
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath

from coursetools._errors import InputError
from coursetools.grading._reading import UnreadableError

MOST_BYTES = 50_000_000  # in one file, once unpacked
MOST_FILES = 20_000  # in the batch
MOST_OWN_FILES = 50  # that are read for one student

_CLUTTER = re.compile(r"(^|/)(__MACOSX|__pycache__|\.(?!\.?/)[^/]*|Thumbs\.db|desktop\.ini)(/|$)")
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:(?P<anon>(?:LATE_)?anon)_(?P<code>[A-Za-z0-9]+)|(?P<name>[^_]*)(?:_LATE|_late)?_(?P<id>\d+))"
    r"_(?P<upload>\d+)_.+"
)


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


@dataclass(frozen=True)
class Submission:
    """All the files of one student. `id` is Canvas's or Moodle's number for them, or empty."""

    student: str
    id: str
    system: str
    files: list[File] = field(default_factory=list)

    @property
    def key(self) -> str:
        """A name that no other student has, which is safe in any file system and spreadsheet."""
        letters = unicodedata.normalize("NFKD", self.student).encode("ascii", "ignore").decode()
        name = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40] or "student"
        digest = hashlib.sha256(f"{self.student}/{self.id}".encode()).hexdigest()
        return f"{name}_{digest[:8]}"

    def is_late(self, file: str) -> bool:
        """Whether Canvas marked this one of their files as late."""
        return self.system == "canvas" and bool(
            re.match("([^_]*_)?(LATE|late)_", PurePosixPath(file).name)
        )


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
    changed = datetime.fromtimestamp(path.lstat().st_mtime).timetuple()[:6]
    return File(_text(name), changed, partial(_read_file, path))


def inside(file: File, content: bytes) -> list[File] | None:
    """Return the files in a student's own zip, or None if `content` is not one."""
    if not content.startswith(b"PK") or not file.path.lower().endswith(".zip"):
        return None
    try:
        members = list(_members(zipfile.ZipFile(io.BytesIO(content))))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UnreadableError("The zip is damaged.") from None
    return [File(f"{file.path}/{m.path}", (*file.when, *m.when), m._read) for m in members]


def _plain_name(path: PurePosixPath) -> str:
    """A student's folder, or else their file's name without ".ipynb", ".ipynb.txt" and the like."""
    parts = [part for part in path.parts if part not in ("/", "..")] or ["unnamed"]
    return parts[0] if len(parts) > 1 else PurePosixPath(parts[0]).stem.removesuffix(".ipynb")


def _wrapper(paths: Sequence[PurePosixPath]) -> tuple[str, ...]:
    """Find the folder, such as "submissions/", that holds the whole class's notebooks."""
    folders = [path.parent.parts for path in paths if ".ipynb" in path.name]
    shared = itertools.takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    return tuple(names[0] for names in shared) if len(folders) > 1 else ()


def _group(files: Sequence[File]) -> list[Submission]:
    paths = [PurePosixPath(file.path) for file in files]
    canvas = [_CANVAS.fullmatch(path.name) for path in paths]
    # Canvas numbers every upload differently. "lab1_2026_10_ann" and "..._bo" only look like it.
    uploads = Counter(upload for upload, _ in {(m["upload"], m.string) for m in canvas if m})
    wrapper = _wrapper(paths)
    students: dict[tuple[str, str, str], list[File]] = {}
    for file, path, match in zip(files, paths, canvas, strict=True):
        if moodle := _MOODLE.search(file.path):
            who = (moodle["name"], moodle["id"], "moodle")
        elif match and uploads[match["upload"]] == 1:
            who = (match["name"] or "anon", match["id"] or match["code"], "canvas")
            file = File(file.path, (int(match["upload"]),), file._read)
        else:
            depth = len(wrapper) if path.parts[: len(wrapper)] == wrapper else 0
            who = (_plain_name(PurePosixPath(*path.parts[depth:])), "", "")
        students.setdefault(who, []).append(file)
    order = sorted(students, key=lambda who: (who[0].casefold(), who))
    return [Submission(*who, students[who]) for who in order]


@contextmanager
def submissions(source: Path, leave_out: Path) -> Iterator[list[Submission]]:
    """Open a folder, a zip or one file, and yield its students in order of name."""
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
        yield _group(files)
