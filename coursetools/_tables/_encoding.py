"""Refuse a data file whose labels would be garbled, and say when its encoding was a guess."""

import io
import re
from itertools import islice

from coursetools._errors import InputError
from coursetools._quoting import option, shown
from coursetools._tables._source import Source


def _bad_line(content: bytes, encoding: str) -> int | None:
    try:
        content.decode(encoding)
    except UnicodeError as error:
        return content.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return None


def check_encoding(content: bytes, encoding: str, source: Source) -> None:
    """Check that all of `content` is text in `encoding`."""
    advice = f"name its encoding, as in {option('encoding', 'cp1250')}."
    if line := _bad_line(content, encoding):
        raise InputError(
            f"Line {line} of {source.name} is not {encoding} text. If it is not a text file, save "
            f"the table as CSV UTF-8 or xlsx. If it is, {advice}"
        )
    if source.encoding or encoding.startswith("utf") or content.isascii():
        return
    accented = list(islice((row for row in io.BytesIO(content) if not row.isascii()), 500))
    as_utf8 = [row for row in accented if not _bad_line(row, "utf-8")]
    # Two bytes of Chinese may be UTF-8 by chance, but then they are one letter in both.
    garbled = [row for row in as_utf8 if len(row.decode(encoding)) > len(row.decode())]
    if 3 * len(garbled) >= len(accented):
        raise InputError(
            f"{source.name} is partly UTF-8, but line {_bad_line(content, 'utf-8')} is not. Type "
            f"that line's accents again and save as CSV UTF-8, or {advice}"
        )
    cells = re.split(r"[,;\t\r\n]", accented[0].decode(encoding))
    example = next((cell for cell in cells if not cell.isascii()), cells[0])
    source.note(
        f"The file is not UTF-8, and was read as {encoding}. If {shown(example)} looks wrong, "
        f"{advice}"
    )
