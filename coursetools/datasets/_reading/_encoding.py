"""Which encoding a text file is in."""

import codecs
import io
import re
from itertools import islice

from coursetools._errors import InputError
from coursetools._quoting import option, shown
from coursetools.datasets._reading._source import Source

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What Excel writes on Windows, in each part of the world, and on an old Mac, besides cp1252.
_LATIN = ["cp1250", "cp1257", "mac_roman"]
_OTHER = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gb18030"]
# Western text has no run of accented letters, and no symbol inside a word.
_NOT_WESTERN = re.compile(r"[^\x00-\x7f]{3}|[A-Za-z][\x7f¡-¬¯±-³¶\xb8-¿ŽžˆƒŸ‡‰][A-Za-z]|\ufffd")


def _bad_line(content: bytes, encoding: str) -> int | None:
    try:
        content.decode(encoding)
    except UnicodeError as error:
        return content.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return None


def _guess(content: bytes, source: Source, line: int) -> str:
    from charset_normalizer import from_bytes

    lines = list(islice((row[:5000] for row in io.BytesIO(content) if not row.isascii()), 500))
    if 3 * sum(_bad_line(row, "utf-8") is None for row in lines) >= len(lines):
        raise InputError(
            f"{source.name} is partly UTF-8, but line {line} is not. Type that line's accents "
            f"again and save as CSV UTF-8, or name the encoding, as in "
            f"{option('encoding', 'cp1252')}."
        )
    sample, encoding = b"".join(lines), "cp1252"
    # On a few accents the library cannot tell the Latin encodings apart, so the commonest wins.
    if _NOT_WESTERN.search(sample.decode(encoding, errors="replace")):
        words = b" ".join(re.findall(rb"[^,;\t\r\n]*[\x80-\xff][^,;\t\r\n]*", sample))
        latin = len(re.findall(rb"[A-Za-z]", words)) > len(re.findall(rb"[\x80-\xff]", words))
        best = from_bytes(words, cp_isolation=_LATIN * latin + _OTHER).best()
        encoding = best.encoding if best else encoding
    cells = re.split(r"[,;\t\r\n]", lines[0].decode(encoding, errors="replace"))
    example = next((cell for cell in cells if not cell.isascii()), cells[0])
    source.note(
        f"The file is not UTF-8, and was read as {encoding}. If {shown(example)} looks wrong, "
        f"name the encoding, as in {option('encoding', 'cp1250')}."
    )
    return encoding


def encoding_of(content: bytes, source: Source) -> str:
    """Return an encoding that reads all of `content`."""
    encoding = source.encoding or next((e for m, e in _MARKS.items() if content.startswith(m)), "")
    if not encoding:
        start = content[:2000]
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) > len(start) / 4 > 4 * min(even, odd):
            encoding = "utf-16-le" if odd > even else "utf-16-be"
        elif len(re.findall(rb"[\x01-\x08\x0e-\x19]", start)) > len(start) / 50:
            raise InputError(f"{source.name} is not a text file. Save the table as CSV or xlsx.")
        elif content.isascii() or (line := _bad_line(content, "utf-8")) is None:
            return "utf-8"
        else:
            encoding = _guess(content, source, line)
    if (line := _bad_line(content, encoding)) is not None:
        raise InputError(
            f"Line {line} of {source.name} is not {encoding} text. Save the file as CSV UTF-8, or "
            f"name its encoding, as in {option('encoding', 'cp1250')}."
        )
    return encoding
