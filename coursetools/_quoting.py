"""A user's own names and cells: found however they are spelled, and quoted in messages."""

import difflib
import json
import re
import shlex
import unicodedata
from collections.abc import Hashable, Iterable, Sequence

# Follows a fraction that a workbook holds as a number, so that its point is never in doubt.
EXACT = "\x01"
INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad]")


def option(name: str, value: str | int) -> str:
    """Write an option for both Python and the command line."""
    flag = f"--{name.replace('_', '-')}{'=' if str(value).startswith('-') else ' '}"
    word = value if value == "N" else json.dumps(value, ensure_ascii=False)
    return f"{name}={word} ({flag}{shlex.quote(str(value))})"


def options(name: str, values: Sequence[Hashable]) -> str:
    """Write an option that may be repeated, for both Python and the command line."""
    words = [str(value) for value in values[:8]]
    if len(words) == 1:
        return option(name, words[0])
    flags = (f"--{name}{'=' if word[:1] == '-' else ' '}{shlex.quote(word)}" for word in words)
    return f"{name}={json.dumps(words, ensure_ascii=False)} ({' '.join(flags)})"


def shown(cell: str) -> str:
    """Quote a cell for a message."""
    cell = cell.replace(EXACT, "")
    return repr(cell if len(cell) <= 60 else f"{cell[:57]}...")


def named(cells: Iterable[str], most: int = 8) -> str:
    """Quote a few cells or names for a message."""
    cells = list(cells)
    more = f" and {len(cells) - most:,} more" if len(cells) > most else ""
    return ", ".join(map(shown, cells[:most])) + more


def tidy(name: str) -> str:
    """Remove what cannot be seen, and stray spaces."""
    return " ".join(
        unicodedata.normalize("NFC", INVISIBLE.sub("", name.replace(EXACT, ""))).split()
    )


def folded(name: str) -> str:
    """Return what is left of a name without its case, spaces and underscores."""
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", tidy(name)).casefold())


def suggestion(name: str, names: Sequence[str]) -> str:
    """Ask " Did you mean ...?", if any of `names` is near."""
    known, key = {folded(each): each for each in names}, folded(name)
    near = difflib.get_close_matches(key, known, n=1)
    near = near or [each for each in known if key and key in each]
    return f" Did you mean {shown(known[near[0]])}?" if near else ""
