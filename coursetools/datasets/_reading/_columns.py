"""Decide what each column holds: numbers, dates, true and false, or text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from coursetools._quoting import EXACT, named, option, shown
from coursetools._results import Floats
from coursetools._tables import Source
from coursetools.datasets._reading import _dates, _numbers, _words
from coursetools.datasets._reading._cells import Cells, shape

_TRUTH = {"true": True, "false": False, "1": True, "0": False, "": None}
_SENTINELS = (-99, -999, -9999)


def _text(values: Sequence[str | None]) -> "pd.Series[Any]":
    return pd.Series([np.nan if value is None else value for value in values])


def _share(shapes: Counter[str], test: Callable[[str], bool]) -> float:
    """The share of the cells, missing ones apart, that pass `test`."""
    present = {s: n for s, n in shapes.items() if s and not _words.is_missing_word(s)}
    return sum(n for s, n in present.items() if test(s)) / max(sum(present.values()), 1)


class Columns:
    """A file's columns. Where one is in doubt, the conventions of the rest may settle it."""

    def __init__(self, columns: Sequence[Cells], source: Source) -> None:
        self._columns, self._source = columns, source
        self._remarks: dict[str, list[str]] = defaultdict(list)

    @cached_property
    def _conventions(self) -> dict[str, set[str]]:
        conventions: dict[str, set[str]] = {"decimal": set(), "dates": set(), "missing": set()}
        for cells in self._columns:
            shapes = cells.shapes()
            if _share(shapes, _numbers.is_number) == 1:
                conventions["decimal"] |= _numbers.proven_marks(cells, shapes)
                conventions["missing"] |= set(filter(_words.is_missing_word, shapes))
            elif _share(shapes, _dates.is_date) == 1:
                conventions["dates"] |= _dates.proven_orders(cells)
        return conventions

    def _convention(self, kind: str) -> Callable[[], set[str]]:
        return lambda: self._conventions[kind]

    def _remark(self, cells: Cells, sentence: str) -> None:
        self._remarks[sentence].extend(cells.stacked or [cells.name])

    def remarks(self) -> list[str]:
        """Return each remark once, with all the columns that it was made of."""
        return [named(names).join(s.rsplit("{}", 1)) for s, names in self._remarks.items()]

    def _without(self, cells: Cells, test: Callable[[str], object]) -> Cells:
        missing = sorted(filter(test, set(cells.split())))
        for word in missing:
            self._remark(cells, f"{shown(word)} was read as missing in {{}}.")
        return cells.without(set(missing))

    def _quantities(self, cells: Cells, shapes: Counter[str]) -> Floats | None:
        """Read numbers, unless they are codes that would lose something as numbers."""
        remark = partial(self._remark, cells)
        if not "".join(shapes).strip("9"):
            if max(map(len, shapes)) > 15:
                remark("Numbers of over 15 digits were kept as text, like identifiers, in {}.")
                return None
            if cells.has(r"0\d"):
                remark("Numbers with leading zeros were kept as text, like codes, in {}.")
                return None
        values = _numbers.numbers(cells, shapes, self._convention("decimal"), remark)
        for value in _numbers.values_of(self._source.missing):  # -999 is also -999,00
            if (values == value).any():
                remark(f"{value:g} was read as missing in {{}}.")
                values[values == value] = np.nan
        if np.isnan(values).all():
            return values
        rounded = rf"\d([.,]\d{{1,5}})?E\+(1[1-9]|2\d)\0|(\d{{16}}\.0|[\d.]+e\+[12]\d){EXACT}"
        largest, least = np.nanmax(values), np.nanmin(values)
        if largest >= 1e11 and cells.has(rounded):
            remark("A spreadsheet has rounded long numbers in {}. Identifiers may have merged.")
        if least in _SENTINELS and not (values[values > least] < least / 2).any():
            remark(
                f"{least:.0f} was kept as a number in {{}}. If it marks a missing value, pass "
                f"{option('missing', f'{least:.0f}')}."
            )
        if 20_000 < least < largest < 60_000 and re.search(r"(\b|_)dat(e|um)", cells.name.lower()):
            remark("What may be a spreadsheet's day numbers were kept as numbers in {}.")
        return values

    def _check_mixture(self, cells: Cells, share: float) -> None:
        """Refuse a few words among numbers, but not classes such as 1, 2, 3+ or ticket codes."""
        counts = Counter(c for c in cells.split() if c and not _words.is_missing_word(c))
        words = {cell: n for cell, n in counts.items() if not _numbers.is_number(cell)}
        numbers = [_words.key(cell) for cell in counts if cell not in words]
        classes = len(numbers) <= 12 and all(number.lstrip("-").isdecimal() for number in numbers)
        classes = classes and share < 0.95 and min(words.values()) > 1
        if not classes and share > 0.5 and (len(words) <= 3 or share >= 0.9):
            raise cells.strays("numbers", words.__contains__)
        self._source.note(
            f"{cells.title} has both numbers and other things, such as "
            f"{cells.first(words.__contains__)}, so it was read as text."
        )

    def typed(self, cells: Cells, *, needed: bool, verbatim: bool) -> "pd.Series[Any]":
        """Read one column. A `verbatim` one stays text, with every spelling as it is."""
        if declared := set(map(_words.key, self._source.missing)):
            cells = self._without(cells, lambda cell: cell and _words.key(cell) in declared)
        if verbatim:
            return _text([cell.replace(EXACT, "") or None for cell in cells.split()])
        if "#" in cells.joined:
            cells = self._without(cells, _words.ERROR.fullmatch)
        remark, shapes = partial(self._remark, cells), cells.shapes()
        numeric = _share(shapes, _numbers.is_number)
        dated = 0 if numeric == 1 else _share(shapes, _dates.is_date)
        truths = {s.lower() for s in shapes} & {"true", "false"}
        if truths and not all(
            _words.key(cell) in _TRUTH or _words.is_missing_word(cell)
            for cell in set(cells.split())
        ):
            truths = set()
        nothing = all(not s or _words.is_missing_word(s) for s in shapes)
        if numeric == 1 or dated > 0.5 or truths or (nothing and len(set(shapes) - {""}) == 1):
            if any(map(_words.is_missing_word, shapes)):
                cells = self._without(cells, _words.is_missing_word)
                shapes = cells.shapes()
            if truths:
                truth = {cell: _TRUTH[_words.key(cell)] for cell in set(cells.split())}
                return pd.Series([truth[cell] for cell in cells.split()], dtype="boolean")
            if dated == 1:
                return _dates.dates(cells, self._convention("dates"), remark)
            if dated > 0.5:
                raise cells.strays("dates", lambda cell: not _dates.is_date(shape(cell)))
            if numeric and (values := self._quantities(cells, shapes)) is not None:
                return pd.Series(values)
        elif numeric > 0.2:
            self._check_mixture(cells, numeric)
        return _text(_words.labels(cells, self._convention("missing"), remark, needed=needed))
