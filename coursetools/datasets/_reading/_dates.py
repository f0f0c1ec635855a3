"""Dates, with the day, the month or the year first."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from coursetools._quoting import option
from coursetools.datasets._reading._cells import Cells

DATE_ORDERS = ("day-first", "month-first", "year-first")
_MONTHS = "january february march april may june july august september october november december"
_NUMBER_OF = {m[:n]: i for i, m in enumerate(_MONTHS.split(), 1) for n in (3, 4, len(m))}
_MONTH = f"({'|'.join(_NUMBER_OF)})\\.?"
_DAY, _YEAR = r"(\d\d?)(?:st|nd|rd|th|\.)?", r"(\d{4}|\d\d)"
_CLOCK = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?(?: ?(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?))?)?"
)
# Each layout, and which of its parts are the year, the month and the day. None leaves it open.
_LAYOUTS = [
    (
        re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{date}{_CLOCK}", re.I | re.A),
        order,
    )
    for date, order in [
        (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", (1, 2, 3)),
        (rf"(\d\d?)[-/](\d\d?)[-/]{_YEAR}", None),
        (r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})", None),
        (r"(\d\d)\.(\d\d)\.(\d\d)", None),
        (rf"{_DAY}[- /]?{_MONTH},?[- /]?{_YEAR}", (3, 2, 1)),
        (rf"{_MONTH}[- /]{_DAY},?[- /]{_YEAR}", (3, 1, 2)),
        (rf"(\d{{4}})[- /]{_MONTH}[- /](\d\d?)", (1, 2, 3)),
    ]
]
_ORDERS = dict(zip(DATE_ORDERS, [(3, 2, 1), (3, 1, 2), (1, 2, 3)], strict=True))

_Found = tuple[re.Match[str], tuple[int, int, int] | None]


def _match(cell: str) -> _Found | None:
    for pattern, order in _LAYOUTS:
        if found := pattern.fullmatch(cell):
            return found, order
    return None


def is_date(cell: str) -> bool:
    """Whether a cell, or its shape, is laid out as a date."""
    return 6 <= len(cell) <= 60 and _match(cell) is not None


def _iso(found: re.Match[str], order: tuple[int, int, int]) -> str:
    year, month, day = found.group(*order)
    if len(year) == 2:
        year = f"{19 if year >= '69' else 20}{year}"
    hour = int(found["hour"] or 0)
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    zone = "Z" if (found["zone"] or "").isalpha() else found["zone"] or ""
    return (
        f"{year:x>4}-{_NUMBER_OF.get(month.lower(), month):0>2}-{day:0>2}T{hour:02}:"
        f"{found['minute'] or '00'}:{(found['second'] or '00').replace(',', '.')[:9]}{zone}"
    )


def _parsed(matches: Iterable[_Found], order: str) -> pd.DatetimeIndex:
    texts = [_iso(found, fixed or _ORDERS[order]) for found, fixed in matches]
    times = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
    return times.tz_localize(None).as_unit("us")


def _matches(cells: Cells) -> dict[str, _Found]:
    return {cell: found for cell in dict.fromkeys(cells.split()) if (found := _match(cell))}


def _best_orders(matches: Iterable[_Found]) -> list[str]:
    """Return the orders under which most of the open dates exist, or none if none is open."""
    if not (open_ := [match for match in matches if match[1] is None]):
        return []
    found = open_[0][0]
    short_with_dashes = len(found[1]) == len(found[3]) == 2 and found.string[found.end(1)] == "-"
    orders = DATE_ORDERS if short_with_dashes else DATE_ORDERS[:2]
    bad = {order: len(open_) - len(_parsed(open_, order).dropna()) for order in orders}
    return [order for order in orders if bad[order] == min(bad.values())]


def proven_orders(cells: Cells) -> set[str]:
    """Return the order of day and month, if this column cannot be read in another."""
    orders = _best_orders(_matches(cells).values())
    return set(orders) if len(orders) == 1 else set()


def _order(cells: Cells, matches: dict[str, _Found], elsewhere: Callable[[], set[str]]) -> str:
    if cells.source.dates:
        return cells.source.dates
    orders = _best_orders(matches.values())
    if len(orders) > 1 and len(others := elsewhere()) == 1 and others <= set(orders):
        orders = list(others)
    if len(orders) > 1:
        raise cells.error(
            f"has {cells.first(lambda cell: cell and matches[cell][1] is None)}, and nothing shows "
            f"which part is the day. Pass {' or '.join(option('dates', o) for o in orders)}, or "
            f"{option('text', cells.name)} if these are not dates."
        )
    return orders[0]


def dates(
    cells: Cells, elsewhere: Callable[[], set[str]], remark: Callable[[str], None]
) -> "pd.Series[Any]":
    """Read a column in which each cell is laid out as a date or is empty."""
    matches, order = _matches(cells), DATE_ORDERS[0]
    if any(fixed is None for _, fixed in matches.values()):
        order = _order(cells, matches, elsewhere)
        remark(f"Dates were read with the {order.replace('-', ' ')} in {{}}.")
        settled = {c: int(found[3]) for c, (found, fixed) in matches.items() if fixed == (1, 2, 3)}
        if settled and max(settled.values()) <= 12 and cells.source.unit == "row":
            raise cells.error(
                f"has some dates as text, and others ({cells.first(settled.__contains__)}) that "
                "the spreadsheet converted, perhaps with day and month swapped. Read the file "
                "from which the sheet was made, or enter the dates again."
            )
    times = pd.Series(_parsed(matches.values(), order), index=list(matches))
    if impossible := set(times.index[times.isna()]):
        raise cells.strays("dates", impossible.__contains__)
    if zoned := {cell for cell, (found, _) in matches.items() if found["zone"]}:
        if len(zoned) < len(matches):
            raise cells.strays("times with a time zone", lambda cell: cell not in zoned)
        remark("Times were converted to UTC in {}.")
    if any(len(found[(fixed or _ORDERS[order])[0]]) == 2 for found, fixed in matches.values()):
        remark("Years of two digits were read as 1969 to 2068 in {}.")
    return times.reindex(cells.split()).reset_index(drop=True)
