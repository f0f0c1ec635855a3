"""Check the options that say how a file is to be read."""

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._tables import Source
from coursetools.datasets._reading._dates import DATE_ORDERS

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def check_options(source: Source) -> None:
    """Refuse an option that makes no sense, and give each of the others its one form."""
    source.missing = _inputs.texts(() if source.missing is None else source.missing, "missing")
    source.text = _inputs.texts(() if source.text is None else source.text, "text")
    if source.delimiter is not None:
        given = _inputs.instance(source.delimiter, "delimiter", str, "one character")
        source.delimiter = _DELIMITER_NAMES.get(given.lower(), given)
        if len(source.delimiter) != 1 or source.delimiter in '"\r\n\0':
            raise InputError(
                f"delimiter is {given!r}. Pass the one character that stands between cells, "
                'such as ";", or the word "tab".'
            )
    if source.decimal is not None:
        _inputs.choice(source.decimal, "decimal", [".", ","])
    if source.dates is not None:
        _inputs.choice(source.dates, "dates", DATE_ORDERS)
    if source.header is not None:
        source.header = _inputs.whole(source.header, "header", 0)
    if source.last_row is not None:
        source.last_row = _inputs.whole(source.last_row, "last_row", (source.header or 0) + 1)
    if source.encoding is not None:
        try:
            "a".encode(source.encoding)
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"encoding is {source.encoding!r}, which is not the name of a text encoding. "
                'The usual ones are "utf-8", "utf-16" and "cp1252".'
            ) from None
