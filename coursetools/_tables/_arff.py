"""The rows of an ARFF file, which Weka and OpenML write."""

import csv
import re
from collections.abc import Iterable, Iterator

from coursetools._errors import InputError
from coursetools._quoting import shown, tidy
from coursetools._tables._names import count_needed
from coursetools._tables._source import Record, Source, as_text

_ATTRIBUTE = re.compile(
    r"""\s*@attribute\s+(?P<name>'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^\s{]+)\s*"""
    r"""(?:(?P<labels>\{.*\})|(?P<type>\w+)\s*['"]?(?P<format>.?))""",
    re.IGNORECASE,
)
_REMARK = re.compile(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|%.*""")
_YES_OR_NO = re.compile(r"\{(\W*(0|1|true|false)\b){2}\W*\}", re.IGNORECASE)
_DATE_ORDERS = {"d": "day-first", "M": "month-first", "y": "year-first"}


class _Lines:
    """The file as liac-arff can read it: it knows no dates, and trips on some quoted names."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines
        self.number, self.line = 0, ""  # the last that was read
        self.attributes: list[re.Match[str]] = []

    def __iter__(self) -> Iterator[str]:
        for line in self._lines:
            self.number += 1
            self.line = (_REMARK.sub(r"\1", line) if "%" in line else line).strip()
            if found := _ATTRIBUTE.match(self.line):
                self.attributes.append(found)
                kind = found["labels"] or found["type"].lower()
                kind = {"date": "string", "integer": "numeric"}.get(kind, kind)
                yield f"@attribute a{self.number} {kind}"
            elif self.line.lower().startswith("@relation"):
                yield "@relation r"
            else:
                yield self.line


def _names(attributes: list[re.Match[str]], source: Source) -> list[str]:
    """Return the columns' names, and turn what is declared of their types into options."""
    names, orders = [], set()
    for found in attributes:
        name, kind = found["name"], (found["type"] or "").lower()
        if name[0] in "'\"":
            name = re.sub(r"\\(.)", r"\1", name[1:-1])
        names.append(name := tidy(name))
        nominal = found["labels"] and not _YES_OR_NO.fullmatch(found["labels"])
        if nominal or (kind == "string" and not count_needed([name], source)):
            source.text += (name,)
        if kind == "date":
            orders.add(_DATE_ORDERS.get(found["format"]))
    if len(orders) == 1:
        source.dates = source.dates or orders.pop()
    return names


def is_arff(lines: Iterable[str]) -> bool:
    """Whether the first line that is not a comment names a relation."""
    said = (line for line in map(str.strip, lines) if line and not line.startswith("%"))
    return next(said, "").lower().startswith("@relation")


def records(lines: Iterable[str], source: Source) -> Iterator[Record]:
    """Yield the names of the attributes as line 1, and then the rows, sparse ones in full."""
    import arff

    file = _Lines(lines)
    try:
        rows = arff.load(file, return_type=arff.DENSE_GEN)["data"]
        yield 1, _names(file.attributes, source)
        for row in rows:
            if source.last_row is not None and file.number > source.last_row:
                return
            yield file.number, ["" if value is None else as_text(value) for value in row]
    except InputError:
        raise
    except (arff.ArffException, csv.Error, ValueError):
        raise InputError(
            f"Line {file.number} of {source.name} cannot be read as ARFF: {shown(file.line)}. "
            "Attributes must be numeric, nominal, string or date, and each row after @data must "
            "have a value of its type for each, and no weight. Correct the file, or save it as CSV."
        ) from None
