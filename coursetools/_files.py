"""Reading text as people save it, and writing files so that an interruption loses nothing."""

import codecs
import io
import os
import re
import uuid
from itertools import islice
from pathlib import Path

# What spreadsheets and editors save text in. Any other would only be guessed by mistake.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"]
_ENCODINGS += ["cp874", "cp932", "cp949", "gb18030", "big5hkscs"]
_ENCODINGS += [f"cp{page}" for page in range(1250, 1258)]


def _sample(content: bytes) -> bytes:
    """Return the cells that are not plain ASCII, as English answers would drown a few accents."""
    if 0 in content[:200]:  # in UTF-16, no cell is
        return content
    lines = b"".join(islice((line for line in io.BytesIO(content) if not line.isascii()), 2000))
    cells = re.split(rb',(?! )|[;\t\r\n"]', re.sub(rb"[0-9]+", b"1", lines))
    sample = b" ".join(cell for cell in dict.fromkeys(cells) if not cell.isascii())
    if len(re.findall(rb"[A-Za-z]", sample)) < 12:  # with no words, prices in £ pass for Cyrillic
        return sample + b" the name of the"
    return sample


def encoding_of(content: bytes) -> str:
    """Name the encoding of some text."""
    import chardet

    found = chardet.detect(_sample(content), include_encodings=_ENCODINGS, compat_names=False)
    return codecs.lookup(found["encoding"] or "utf-8").name


def decoded(content: bytes) -> str:
    """Turn a file's bytes into text."""
    return content.decode(encoding_of(content), errors="replace")


def expanded(path: str | os.PathLike[str]) -> Path:
    """Read a leading ``~`` as the home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111, as Path's raises on "~$data.xlsx"


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file at `path` in one step, so that it is never seen half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
