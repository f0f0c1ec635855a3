"""Find the row of column names, below any title and above any row of units."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice

from coursetools._errors import InputError
from coursetools._quoting import folded, named, option, tidy
from coursetools._tables import HEAD, Record, Source, count_needed
from coursetools.datasets._reading._numbers import is_number
from coursetools.datasets._reading._words import is_missing_word


def filled(cells: Sequence[str]) -> list[str]:
    """Return the cells that are not empty."""
    return [cell for cell in map(str.strip, cells) if cell]


def _below(head: list[Record], i: int, column: int) -> list[str]:
    return filled([cells[column] for _, cells in head[i + 1 :] if column < len(cells)])


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(re.fullmatch(r"\d+([-/.])\d+\1\d+([ T][\d:]+)?", cell))


def _has_values(cells: Sequence[str]) -> bool:
    return any(map(_is_value, filled(cells)))


def _names_needed(head: list[Record], i: int, source: Source) -> int:
    """Count the needed names in row `i`, but not a label, which would come again and again."""
    cells = head[i][1]
    if not count_needed(cells, source):
        return 0
    again = [row for _, row in head[i + 1 :] if row != cells]
    return sum(
        count_needed([cell], source)
        for j, cell in enumerate(cells)
        if count_needed([cell], source) and not any(row[j : j + 1] == [cell] for row in again)
    )


def _looks_like_data(head: list[Record], i: int) -> bool:
    """Whether row `i` is like the rows below: it has values, or words that their columns repeat."""
    cells = head[i][1]
    values = [cell for cell in filled(cells) if _is_value(cell)]
    # Names may be numbers, such as years or wavelengths, but then they run in order.
    in_order = all(map(str.isdecimal, values)) and values == sorted(set(values), key=float)
    if 2 * len(values) >= len(filled(cells)) and not in_order:
        return True
    repeats = []
    for j, cell in enumerate(map(str.strip, cells)):
        if cell and not _is_value(cell) and not is_missing_word(cell):
            below = [value for value in _below(head, i, j) if not is_missing_word(value)]
            if below and all(map(_is_value, below)):
                return False
            repeats.append(below.count(cell))
    return any(repeats) and sum(repeats) + len(values) > 1


def _without_names(head: list[Record], source: Source) -> list[Record]:
    """Return the rows of a table that has no header, without any remarks above it."""
    length = Counter(len(cells) for _, cells in reversed(head)).most_common(1)[0][0]

    def is_remark(record: Record) -> bool:
        cells, words = record[1], filled(record[1])
        if len(cells) == length:  # a spreadsheet pads a remark with empty cells
            return length > 2 and words == filled(cells[:1]) and " " in words[0]
        return not _has_values(cells) or 2 * len(cells) <= length

    body = list(dropwhile(is_remark, head)) or head
    source.leave_out([row for row, _ in head[: -len(body)]], "taken for remarks above the data")
    return body


def _position(head: list[Record], source: Source) -> int | None:
    """Return which row of `head` has the column names, or None if the table has none."""
    sizes = [len(filled(cells)) for _, cells in head]
    usual = sorted(sizes)[len(sizes) * 3 // 4]
    length = Counter(len(cells) for _, cells in reversed(head)).most_common(1)[0][0]
    wide = [i for i, size in enumerate(sizes) if 2 * size > usual] or [0]
    # A title comes before any values, and details of an export are shorter than the table.
    values = [_has_values(cells) for _, cells in head]
    possible = [
        i
        for i in range(len(head))
        if i <= wide[0] or (not values[i] and (any(values[i:]) or head[i][0] > head[i - 1][0] + 1))
    ]
    possible += [i for i in wide[:5] if sizes[i] > max(sizes[:i], default=0)]
    needed = {i: _names_needed(head, i, source) for i in sorted(possible)}
    best = max(needed, key=lambda i: (needed[i], sizes[i]))
    if needed[best]:
        if sum(values[i] and sizes[i] >= sizes[best] for i in range(best)) > 1:
            raise InputError(
                f"{source.name} seems to hold more than one table. To read the one that starts in "
                f"{source.where([head[best][0]])}, pass {option('header', head[best][0])}. To read "
                f"the one above it, pass {option('last_row', head[best - 1][0])}."
            )
        return best
    wide = [i for i in wide if len(head[i][1]) >= length - 1] or wide
    first = wide[0]
    for i in wide[1:10]:
        apart = head[i][0] > head[i - 1][0] + 1 and any(values[i:])
        if not values[i] and (apart or sizes[i] > sizes[first] + 1):
            first = i
        elif values[i] and sizes[i] >= usual > 2:
            break
    number, cells = head[first]
    if _looks_like_data(head, first):
        if source.needs and all(re.fullmatch(r"column\d+", folded(n)) for n in source.needs):
            source.note(f"There are no column names: {source.where([number])} was read as data.")
            return None
        raise InputError(
            f"{source.name} seems to have no column names: {source.where([number])} holds "
            f"{named(filled(cells), 4)}. If those are the names, pass {option('header', number)}. "
            f"If there are none, pass {option('header', 0)}, and the columns will be called "
            "'column 1', 'column 2' and so on."
        )
    return first


def _is_units(head: list[Record]) -> bool:
    """Whether the first row has words above numbers, and nothing else but brackets."""
    if len(head) < 3 or _has_values(head[0][1]):
        return False
    units = 0
    for j, cell in enumerate(map(str.strip, head[0][1])):
        if cell and not is_missing_word(cell):
            below = [value for value in _below(head, 0, j) if not is_missing_word(value)]
            if below and all(map(is_number, below)):
                units += 1
            elif cell[0] not in "([" and not re.fullmatch(r"[dmy]+(\W[dmy]+)+", folded(cell)):
                return False
    return units > 0


def split_header(records: Iterator[Record], source: Source) -> tuple[list[str], Iterator[Record]]:
    """Return the column names, which may be empty or repeated, and the rows below them."""
    if source.data_only:
        return next(records)[1], records
    if source.header:
        records = dropwhile(lambda record: record[0] < (source.header or 0), records)
    head = list(islice(records, 1))
    source.check_size(1, len(head[0][1]) if head else 0)
    head += islice(records, HEAD + 20)
    if source.header and (not head or head[0][0] != source.header):
        raise InputError(
            f"header is {source.header}, but that {source.unit} of {source.name} is empty. Pass "
            f"the number of the {source.unit} that holds the column names, counting from 1."
        )
    if not head:
        raise InputError(f"{source.name} is empty. Check that it was saved, and copied whole.")
    source.check_size(1, max(len(cells) for _, cells in head))
    i = _position(head, source) if source.header is None else 0
    if i is None or source.header == 0:
        source.header, head = 0, _without_names(head, source)
        return [""] * len(head[0][1]), chain(head, records)
    (number, names), body = head[i], head[i + 1 :]
    source.leave_out(
        [row for row, _ in head[:i]] or range(1, source.header or 0),
        f"above the column names, which are in {source.where([number])}",
    )
    if _is_units(body):
        number, units = body.pop(0)
        source.leave_out([number], f"taken for units ({named(filled(units), 4)})")
    return list(map(tidy, names)), chain(body, records)
