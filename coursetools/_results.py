"""What all results share: numbers that may be undefined, and arrays that cannot be changed."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Positions = NDArray[np.intp]

_Scalar = TypeVar("_Scalar", bound=np.generic)


class Undefined(float):
    """A NaN that prints as "undefined" and says why."""

    reason: str

    def __new__(cls, reason: str) -> Self:
        value = super().__new__(cls, math.nan)
        value.reason = reason
        return value

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.reason,)

    def __repr__(self) -> str:
        return f"undefined ({self.reason})"

    def __format__(self, format_spec: str) -> str:
        return repr(self)

    def __round__(self, ndigits: Any = None) -> Any:
        return self


def ratio(numerator: float, denominator: float, reason: str) -> float:
    """Divide, or say with `reason` why the denominator is zero."""
    return float(numerator / denominator) if denominator else Undefined(reason)


def average(values: Iterable[float], weights: Iterable[float] | None = None) -> float:
    """Average over classes. One undefined class makes the average undefined."""
    values = list(values)
    reasons = [value.reason for value in values if isinstance(value, Undefined)]
    if reasons:
        more = [f"and {len(reasons) - 3} more"] if len(reasons) > 3 else []
        return Undefined("; ".join(reasons[:3] + more))
    return float(np.average(values, weights=None if weights is None else list(weights)))


def number(value: float) -> str:
    """Three decimals, or three significant digits where those would hide the value."""
    return f"{value:.3g}" if 1e-12 < abs(value) < 0.001 or abs(value) >= 1e9 else f"{value:.3f}"


def summary(title: str, lines: Mapping[str, object]) -> str:
    """Lay out a title above named values."""
    width = max(map(len, lines))
    shown = {k: number(v) if isinstance(v, float) else v for k, v in lines.items()}
    return "\n".join([title, *(f"  {name:<{width}}  {value}" for name, value in shown.items())])


def counted(n: int, noun: str) -> str:
    """Write "1 row" or "1,000 rows"."""
    return f"{n:,} {noun}" + ("" if n == 1 else "es" if noun.endswith("s") else "s")


def frozen(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """Return a copy that cannot be written to."""
    array = array.copy()
    array.flags.writeable = False
    return array
