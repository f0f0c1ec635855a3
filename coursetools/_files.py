"""Reading text as people save it, and writing files so that an interruption loses nothing."""

import os
import re
import uuid
from pathlib import Path

# What spreadsheets and editors save text in. Any other would only be guessed by mistake.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "mac-roman", "cp874", "cp932", "cp949", "gb18030"]
_ENCODINGS += ["big5hkscs", *(f"cp{page}" for page in range(1250, 1257))]


def encoding_of(content: bytes) -> str:
    """Name the encoding of some text, judged by its cells that are not plain ASCII."""
    import chardet

    # Whole, a sheet of English answers would drown the few accents in a marker's comments.
    accented = b" ".join(cell for cell in re.split(rb'[,;\t\r\n"]', content) if not cell.isascii())
    found = chardet.detect(accented, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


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
