"""Gather the rows below the header into columns, without the totals and remarks at their foot."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np

from coursetools._errors import InputError
from coursetools._quoting import option, shown, tidy
from coursetools._results import Positions, counted
from coursetools._tables import Record, Source
from coursetools.datasets._reading._cells import BETWEEN
from coursetools.datasets._reading._header import filled
from coursetools.datasets._reading._numbers import is_number

_FOOT = 30  # how many rows at the end may be totals and remarks
_BLOCK = 50_000  # cells, which are packed while they are still in the processor's cache
_TOTAL = re.compile(
    r"((grand|sub|overall)[ -]?)?(totals?|sum)( \(.*\))?|summe|gesamt\w*|totaal|totale|somme|suma"
    r"|total général|итого|合计|合計",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"mean|average|avg|median|min(imum)?|max(imum)?|count|sd|std|st\.? ?dev|mittelwert|moyenne",
    re.IGNORECASE,
)


class _Body:
    """Columns that grow a block of rows at a time. Each block of a column is one string."""

    def __init__(self, header: list[str], source: Source) -> None:
        self.header, self.source = header, source
        self.named = max((j + 1 for j, name in enumerate(header) if name), default=len(header))
        self.blocks: list[list[str]] = [[] for _ in header]
        self.rows: list[int] = []
        self.headers_again: list[int] = []
        self.lengths: dict[int, Record] = {}  # the first row of each length

    def refuse(self, record: Record) -> InputError:
        number, cells = record
        cause = (
            f"A cell that holds {self.source.delimiter!r} must be in quotation marks."
            if len(cells) > len(self.header)
            else "An empty cell still needs its separator. If the data ends above that line, "
            f"pass {option('last_row', max(number - 1, 1))}."
        )
        return InputError(
            f"Line {number} of {self.source.name} has {counted(len(cells), 'cell')} where the "
            f"header has {len(self.header)}, so it is not clear which column each belongs to. "
            f"{cause} If the header or the separator was misjudged, pass {option('header', 'N')} "
            f"or, for example, {option('delimiter', ';')}."
        )

    def add(self, records: list[Record]) -> None:
        width, block = len(self.header), []
        for record in records:
            number, cells = record
            self.lengths.setdefault(len(cells), record)
            if len(cells) != width:
                if len(cells) < self.named or filled(cells[width:]):
                    raise self.refuse(record)
                cells = (cells + [""] * width)[:width]
            last = self.named - 1
            if cells[last].strip() == self.header[last] and list(map(tidy, cells)) == self.header:
                self.headers_again.append(number)
            else:
                self.rows.append(number)
                block.append(cells)
        self.source.check_size(len(self.rows), width)
        for blocks, column in zip(self.blocks, zip(*block, strict=True), strict=False):
            blocks.append(BETWEEN.join(map(str.strip, column)))

    def holds(self, column: int, cell: str) -> bool:
        inside = f"{BETWEEN}{cell}{BETWEEN}".lower()
        return any(inside in f"{BETWEEN}{block}{BETWEEN}".lower() for block in self.blocks[column])


def _is_summary(cell: str) -> bool:
    return any(words.fullmatch(cell.rstrip(":. ")) for words in (_TOTAL, _STATISTIC))


def _is_foot(record: Record, above: list[Record], body: _Body) -> bool:
    """Whether a row is a total, a statistic or a remark, by the words with which it starts."""
    number, cells = record
    words = filled(cells)
    j = [cell.strip() for cell in cells].index(words[0])
    if is_number(words[0]):
        return False
    if j >= body.named:
        return True
    column = filled([row[j] for _, row in above if j < len(row)])
    if words[0].lower() in map(str.lower, column) or body.holds(j, words[0]):
        return False
    apart = number - above[0][0] > len(above)  # there is an empty row somewhere above
    just_apart = number > above[-1][0] + 1
    among_numbers = 2 * sum(map(is_number, column)) > len(column)
    label = words[0].rstrip(":. ")
    if _is_summary(label):
        under = zip_longest(above[-1][1], cells, fillvalue="")
        sparse = any(a.strip() and not is_number(a.strip()) and not b.strip() for a, b in under)
        only_numbers = all(map(is_number, words[1:]))
        certain = _TOTAL.fullmatch(label) or just_apart or among_numbers or sparse
        return bool(only_numbers and certain)
    if len(cells) < body.named:  # a row of data that was cut short has values in it
        return not any(map(is_number, words)) and (len(words) == 1 or apart or " " in words[0])
    sentence = " " in words[0] or words[0].endswith(":")
    return len(words) == 1 < body.named and (just_apart or (sentence and j == _first(body)))


def _first(body: _Body) -> int:
    return next((j for j, name in enumerate(body.header) if name), 0)


def _without_foot(tail: list[Record], body: _Body) -> list[Record]:
    source, end = body.source, len(tail)
    if source.last_row is not None:
        source.note(f"Nothing below {source.where([source.last_row])} was read.")
    if source.last_row is not None or source.data_only:
        return tail
    while end > 1 and _is_foot(tail[end - 1], tail[: end - 1], body):
        end -= 1
    # Statistics that stand right under a total are part of it.
    for i in range(max(end - 8, 1), end):
        labels = [filled(cells)[0].rstrip(":. ") for _, cells in tail[i:end]]
        if all(map(_STATISTIC.fullmatch, labels[1:])) and _is_foot(tail[i], tail[:i], body):
            end = i
            break
    if foot := tail[end:]:
        source.leave_out(
            [number for number, _ in foot],
            f"taken for totals or remarks ({shown(filled(foot[0][1])[0])}). To keep every row, "
            f"pass {option('last_row', foot[-1][0])}",
        )
    if end > 1:
        number, label = tail[end - 1][0], filled(tail[end - 1][1])[0]
        if _is_summary(label) and not any(label in filled(cells) for _, cells in tail[: end - 1]):
            source.note(
                f"{source.where([number]).capitalize()} starts with {shown(label)}. If it is not "
                f"data, pass {option('last_row', number - 1)}."
            )
    return tail[:end]


def _has_row_names(header: list[str], first: list[Record]) -> bool:
    """R's write.table numbers the rows, and gives that column no cell in the header."""
    return len(first) > 2 and all(
        len(cells) == len(header) + 1 and cells[0] == str(i) and cells[-1].strip()
        for i, (_, cells) in enumerate(first, 1)
    )


def gather(
    header: list[str], records: Iterator[Record], source: Source
) -> tuple[list[str], list[str], Positions]:
    """Return the names, each column's cells joined by `BETWEEN`, and each row's number."""
    waiting = deque(islice(records, _FOOT))
    if _has_row_names(header, list(waiting)):
        header = ["", *header]
    body, size = _Body(header, source), max(_BLOCK // len(header), 50)
    while block := list(islice(records, size)):
        waiting.extend(block)
        body.add([waiting.popleft() for _ in block])
    body.add(_without_foot(list(waiting), body))
    if not body.rows:
        raise InputError(f"{source.name} has no rows of data below its column names.")
    # An empty cell at the end is harmless, unless a stray separator may have pushed it there.
    longest = max(body.lengths)
    if len(body.lengths) > 1 and longest > len(header) and body.holds(body.named - 1, ""):
        raise body.refuse(body.lengths[longest])
    source.leave_out(body.headers_again, "the column names again")
    columns = [BETWEEN.join(body.blocks.pop()) for _ in header][::-1]
    return header, columns, np.array(body.rows, dtype=np.intp)
