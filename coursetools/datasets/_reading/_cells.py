"""A column that is still text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Self

from coursetools._errors import InputError
from coursetools._quoting import INVISIBLE, named, option, shown
from coursetools._results import Positions
from coursetools._tables import Source

BETWEEN = "\0"
_NINES = str.maketrans("012345678", "9" * 9)


def shape(text: str) -> str:
    """Write every digit as 9. A million numbers or dates have only a few shapes to be judged."""
    return text.translate(_NINES)


@dataclass(frozen=True)
class Cells:
    """The cells of a column in one string, which takes a fraction of the memory of a list."""

    name: str
    joined: str
    rows: Positions
    source: Source
    stacked: tuple[str, ...] = ()  # the names, if several columns are read as one

    @property
    def title(self) -> str:
        """The column's name, for a message."""
        return " or ".join(map(shown, self.stacked or [self.name]))

    def split(self) -> list[str]:
        """Return the cells."""
        return self.joined.split(BETWEEN)

    def shapes(self) -> Counter[str]:
        """Count the cells of each shape."""
        return Counter(shape(self.joined).split(BETWEEN))

    def has(self, pattern: str) -> bool:
        """Whether any cell starts with `pattern`."""
        return re.search(f"{BETWEEN}(?:{pattern})", BETWEEN + self.joined + BETWEEN) is not None

    def normalized(self) -> Self:
        """Give accents and spaces one form, and remove what cannot be seen."""
        if self.joined.isascii():
            return self
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", self.joined))
        text = re.sub("[\xa0\u2007\u2009\u202f]", " ", text)
        return replace(self, joined=BETWEEN.join(map(str.strip, text.split(BETWEEN))))

    def without(self, missing: Collection[str]) -> Self:
        """Empty the cells that are among `missing`."""
        if not missing:
            return self
        return replace(self, joined=BETWEEN.join(["" if c in missing else c for c in self.split()]))

    def first(self, test: Callable[[str], object]) -> str:
        """Say which is the first cell to pass `test`, and where it is."""
        i, cell = next((i, cell) for i, cell in enumerate(self.split()) if test(cell))
        return f"{shown(cell)} in {self.source.where([int(self.rows[i])])}"

    def error(self, trouble: str) -> InputError:
        """Make the error that says `trouble` of this column."""
        return InputError(f"In {self.source.name}, column {self.title} {trouble}")

    def strays(self, kind: str, test: Callable[[str], object]) -> InputError:
        """Make the error for the cells that pass `test`, in a column of another `kind`."""
        found = [cell for cell in dict.fromkeys(self.split()) if cell and test(cell)]
        others = f" (and elsewhere {named(found[1:], 3)})" if found[1:] else ""
        return self.error(
            f"holds {kind}, but has {self.first(found[0].__eq__)}{others}. Correct the file, or "
            f"pass {option('missing', found[0][:60])} to read that as missing, or "
            f"{option('text', self.name)} to read the column as text."
        )
