"""Numbers, with either decimal mark, separators between thousands, and signs or units."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from coursetools._quoting import EXACT, option, shown
from coursetools._results import Floats
from coursetools.datasets._reading._cells import BETWEEN, Cells, shape

_MONEY = r"(?:US|[RAC])?[$€£¥₹₩₽₺₪₫฿¢]|USD|EUR|GBP|CHF"
_UNITS = r"[kmcμn]m|[kmμ]g|m[lLs]|lbs?|oz|ft|min|k?Hz|°[CF]?|kr|zł|Kč|(?<= )[gmslLh]"
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+]?)(?:(?P<before>{_MONEY}) ?(?P<late>-?))?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?"
    rf"(?: ?(?P<after>%|{_MONEY}|{_UNITS}))?(?(open)\))"
)
_INFINITE = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE | re.ASCII)
_DIGITS = {
    ".": re.compile(r"(\d*|\d{1,3}([,' ])\d{3}(\2\d{3})*|\d\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|\d{1,3}([.' ])\d{3}(\2\d{3})*)(,\d+)?"),
}
_PLAIN = {m: re.compile(rf"([-+]?9*[{m}]?9*([eE][-+]?9+)?)?") for m in _DIGITS}
_LOOKALIKES = str.maketrans("−–\u2019", "--'")
_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class _Form:
    """How a number is written."""

    marks: str  # the decimal marks with which it makes sense
    in_doubt: bool = False  # it makes sense with both, and they give different values
    unit: str = ""


def _match(cell: str) -> re.Match[str] | None:
    if not cell.isascii():
        if re.search("[²³¹⁰-₉¼-¾①-⑳]", cell):  # these would turn into ordinary digits
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES)
    return _NUMBER.fullmatch(cell)


@lru_cache(maxsize=4096)
def _form(cell_shape: str) -> _Form | None:
    if cell_shape.endswith(EXACT) or _INFINITE.fullmatch(cell_shape):
        return _Form(".,")
    if not (found := _match(cell_shape)):
        return None
    digits = found["digits"]
    marks = "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))
    in_doubt = len(marks) == 2 and ("." in digits or "," in digits)
    if in_doubt and found["power"]:
        marks, in_doubt = "." if "." in digits else ",", False
    unit = (found["before"] or "") + (found["after"] or "")
    return _Form(marks, in_doubt, unit) if marks else None


def is_number(cell: str) -> bool:
    """Whether a cell, or its shape, is a number in any notation."""
    return len(cell) < 400 and _form(shape(cell)) is not None


def _forms(shapes: Counter[str]) -> dict[str, _Form]:
    return {s: form for s in shapes if s and (form := _form(s))}


def proven_marks(cells: Cells, shapes: Counter[str]) -> set[str]:
    """Return the decimal marks that some cell of this column cannot be read without."""
    forms = _forms(shapes).values()
    marks = {form.marks for form in forms if len(form.marks) == 1}
    if not marks and any(form.in_doubt for form in forms):  # 0,123 is not 123
        marks = {m for m in ".," if cells.has(rf"[^\0\d]*0[{m}]\d+[^\0\d{EXACT}]*\0")}
    return marks


def _decimal(cells: Cells, shapes: Counter[str], elsewhere: Callable[[], set[str]]) -> str:
    """Settle the decimal mark: by the option, by this column, or by the other columns."""
    source, forms = cells.source, _forms(shapes)
    if source.decimal:
        if wrong := {s for s, form in forms.items() if source.decimal not in form.marks}:
            raise cells.error(
                f"has {cells.first(lambda cell: shape(cell) in wrong)}, which is not a number with "
                f"a decimal {_MARK_NAMES[source.decimal]}. Correct the file or the decimal option, "
                f"or pass {option('text', cells.name)} to read the column as text."
            )
        return source.decimal
    marks = proven_marks(cells, shapes)
    doubtful = {s for s, form in forms.items() if form.in_doubt}
    if len(marks) == 2:
        sure = {s: form.marks for s, form in forms.items() if len(form.marks) == 1}
        point = cells.first(lambda c: sure.get(shape(c)) == "." if sure else "0." in c)
        comma = cells.first(lambda c: sure.get(shape(c)) == "," if sure else "0," in c)
        raise cells.error(
            f"has a decimal point ({point}) and a decimal comma ({comma}). Write them all one "
            f"way, or pass {option('text', cells.name)} to read the column as text."
        )
    if not marks and doubtful:
        marks = elsewhere()
        example = cells.first(lambda cell: shape(cell) in doubtful)
        if not marks and source.delimiter == "," and not any("," in s for s in doubtful):
            marks = {"."}
            source.note(
                f"The point was taken for the decimal mark, as in {example}. If it separates "
                f"thousands, pass {option('decimal', ',')}."
            )
        if len(marks) != 1:
            raise cells.error(
                f"has {example}, and nothing shows whether that mark starts the decimals or "
                f"separates thousands. Pass {option('decimal', ',')} if the file has decimal "
                f"commas, or {option('decimal', '.')} if it has decimal points."
            )
    return min(marks, default=".")


def _unit(cells: Cells, shapes: Counter[str]) -> str:
    """Return the one sign or unit that the column's numbers carry."""
    forms = _forms(shapes)
    units = sorted({form.unit for form in forms.values()} - {""})
    if not units:
        return ""

    def first(unit: str) -> str:
        return cells.first(lambda c: c not in ("", "0") and forms[shape(c)].unit == unit)

    bare = [c for c in set(cells.split()) - {"", "0"} if not forms[shape(c)].unit]
    if len(units) > 1 or (bare and units == ["%"]):
        raise cells.error(
            f"mixes units: it has {first(units[0])} and {first([*units, ''][1])}. Write them all "
            f"in one unit, or pass {option('text', cells.name)} to read the column as text."
        )
    return units[0]


def _value(cell: str, decimal: str) -> float:
    if not (found := _match(cell)):
        return float(cell.rstrip(EXACT) or "nan")
    digits = re.sub(rf"[^\d{decimal}]", "", found["digits"]).replace(",", ".")
    power = int(float((found["power"] or "e0")[1:20])) - 2 * (found["after"] == "%")
    negative = found["open"] or "-" in (found["sign"], found["late"])
    return float(f"{'-' if negative else ''}{digits}e{power}")


def values_of(words: Iterable[str]) -> list[float]:
    """Read those of `words` that are numbers with a decimal point, as an option would give them."""
    forms = {word: _form(shape(word)) for word in words}
    return [_value(word, ".") for word, form in forms.items() if form and "." in form.marks]


def numbers(
    cells: Cells,
    shapes: Counter[str],
    elsewhere: Callable[[], set[str]],
    remark: Callable[[str], None],
) -> Floats:
    """Read a column in which each cell is a number or is empty.

    `elsewhere` gives the decimal marks of the other columns. `remark` takes a sentence in which
    ``{}`` stands for the columns that it is true of.
    """
    decimal, unit = _decimal(cells, shapes, elsewhere), _unit(cells, shapes)
    typed = [s for s in shapes if not s.endswith(EXACT)]
    if decimal == "," and any("," in s for s in typed):
        remark("The comma was read as the decimal mark in {}.")
    if all(map(_PLAIN[decimal].fullmatch, typed)):
        plain = cells.joined.replace(",", ".").replace(EXACT, "").split(BETWEEN)
        return np.array([cell or "nan" for cell in plain] if "" in shapes else plain, dtype=float)
    for mark in sorted(set(".,") - {decimal}):
        if any(mark in s for s in typed):
            remark(f"The {_MARK_NAMES[mark]} was read as separating thousands in {{}}.")
    if unit == "%":
        remark("Percentages were read as shares, so that 50% is 0.5, in {}.")
    elif unit:
        remark(f"{shown(unit)} was taken off the numbers in {{}}.")
    if any(s.startswith("(") for s in typed):
        remark("Numbers in brackets were read as negative in {}.")
    values = {cell: _value(cell, decimal) for cell in set(cells.split())}
    return np.array([values[cell] for cell in cells.split()])
