"""A look inside an xlsx file, for what calamine would choke on or would pass over in silence."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree import ElementTree

from coursetools._errors import InputError
from coursetools._tables._source import MOST_BYTES, MOST_UNPACKED_BYTES, Source

_MOST_PACKING = 100  # real sheets shrink by a factor of 5 to 30
_ALWAYS_SAFE_BYTES = 20_000_000

_PLACE = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_ERROR = re.compile(rb'[<:]c\s(?=[^>]*\bt="e")[^>]*?\br="([A-Z]+\d+)"')
_UNCALCULATED = re.compile(
    rb'<c\s(?![^>]*\bt="str")[^>]*?\br="([A-Z]+\d+)"[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)'
    rb"(?:<v\s*/>|<v></v>)?</c>"
)
_ROW = re.compile(rb'[<:]row\s[^>]*?\br="(\d+)"')
_SHARED = re.compile(rb'\bt="s"[^>]*>\s*<(?:\w+:)?v>(\d+)')
_HIDDEN = re.compile(rb'<(?:row|col)\s[^>]*\bhidden="(?:1|true)"')


@dataclass
class Survey:
    """A sheet's size, and its cells that calamine gives as empty though they are not."""

    rows: int = 0
    columns: int = 0
    shared_bytes: int = 0  # of long texts, which are stored once and unpacked for each use
    hides: bool = False
    errors: list[str] = field(default_factory=list)
    uncalculated: list[str] = field(default_factory=list)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters.upper()[:8])))


class Package:
    """The zip archive that an xlsx, xlsb or ods file is."""

    def __init__(self, content: bytes, source: Source) -> None:
        self._zip, self._source = zipfile.ZipFile(io.BytesIO(content)), source
        if not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(self._zip.namelist()):
            raise InputError(
                f"{source.name} is a zip archive or another program's document (such as Numbers), "
                "not a workbook. Unpack it, or save the table as CSV or xlsx."
            )
        size = sum(part.file_size for part in self._zip.infolist())
        if size > min(MOST_UNPACKED_BYTES, max(_ALWAYS_SAFE_BYTES, _MOST_PACKING * len(content))):
            raise InputError(
                f"{source.name} would unpack to {size / 1e6:,.0f} MB. The limit is "
                f"{MOST_UNPACKED_BYTES / 1e6:,.0f} MB, and {_MOST_PACKING} times the size of the "
                "file. Save the sheet that you need as CSV."
            )
        # A part that is larger than it claims fails its checksum here. Calamine would unpack it.
        if self._zip.testzip() is not None:
            raise zipfile.BadZipFile

    def _elements(self, part: str, tag: str) -> list[dict[str, str]]:
        found = ElementTree.fromstring(self._zip.read(part)).iterfind(f".//{{*}}{tag}")
        return [{key.rpartition("}")[2]: value for key, value in e.items()} for e in found]

    @cached_property
    def _long_texts(self) -> dict[bytes, int]:
        """The length of each long text that cells may share, by its number."""
        parts = [name for name in self._zip.namelist() if name.lower() == "xl/sharedstrings.xml"]
        texts = re.split(rb"<(?:\w+:)?si\b", self._zip.read(parts[0]))[1:] if parts else []
        return {b"%d" % i: len(text) for i, text in enumerate(texts) if len(text) > 100}

    def _pieces(self, sheet: str) -> Iterator[bytes]:
        """Yield the sheet's XML, cut between rows."""
        link = {e["name"]: e["id"] for e in self._elements("xl/workbook.xml", "sheet")}[sheet]
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        target = {e["Id"]: e["Target"] for e in links}[link].lstrip("/").removeprefix("xl/")
        rest = b""
        with self._zip.open(f"xl/{target}") as file:
            while piece := file.read(1 << 22):
                whole, end, rest = (rest + piece).rpartition(b"row>")
                if len(rest) > _ALWAYS_SAFE_BYTES:
                    raise zipfile.BadZipFile
                yield whole + end
        yield rest

    def survey(self, sheet: str) -> Survey:
        """Scan a sheet. Calamine makes room for every cell up to the last, so refuse a far one."""
        found = Survey()
        if "xl/workbook.xml" not in self._zip.namelist():
            return found
        for piece in self._pieces(sheet):
            if places := _PLACE.findall(piece):
                letters, numbers = map(set, zip(*places, strict=True))
                found.rows = max(found.rows, *map(int, numbers))
                found.columns = max(found.columns, *map(_column_number, letters))
            elif b"</c>" in piece:  # a cell may leave its place unsaid, and follow the last
                found.rows = max(
                    [found.rows + piece.count(b"</row>"), *map(int, _ROW.findall(piece))]
                )
                found.columns = max(found.columns, *(r.count(b"<c") for r in piece.split(b"<row")))
            self._source.check_size(found.rows, found.columns)
            if self._long_texts:
                found.shared_bytes += sum(
                    self._long_texts.get(i, 0) for i in _SHARED.findall(piece)
                )
            if found.shared_bytes > MOST_BYTES:
                raise InputError(
                    f"The text in {self._source.name} would unpack to more than the limit of "
                    f"{MOST_BYTES / 1e6:,.0f} MB. Save the columns that you need as a new file."
                )
            if b't="e"' in piece:
                found.errors += map(bytes.decode, _ERROR.findall(piece))
            if b"<f" in piece:
                found.uncalculated += map(bytes.decode, _UNCALCULATED.findall(piece))
            found.hides |= b"hidden=" in piece and bool(_HIDDEN.search(piece))
        return found
