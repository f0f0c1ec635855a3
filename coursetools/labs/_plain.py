"""Plain data: all that passes between a student's code and whoever judges it."""

import itertools
import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

# What JSON can hold: None, booleans, numbers, text, and lists and dicts of those.
Plain: TypeAlias = Any
# The arguments of one call by name, as `packed` gives them.
Case: TypeAlias = dict[str, Plain]

_MOST_ITEMS = 100_000


def plain(value: Any) -> Plain:
    """Turn a result into plain data, so that a tuple, a list and an array count as the same."""
    if hasattr(value, "tolist"):  # arrays, NumPy scalars and Series
        value = value.tolist()
    elif hasattr(value, "to_numpy"):
        value = value.to_numpy().tolist()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [plain(item) for item in itertools.islice(value, _MOST_ITEMS)]
    return f"<{type(value).__name__}>"


def packed(value: Any) -> Plain:
    """Turn an input into plain data that remembers which lists were arrays."""
    if isinstance(value, np.ndarray):
        return {"$array": value.tolist()}
    if isinstance(value, Mapping):
        return {key: packed(item) for key, item in value.items()}
    return [packed(item) for item in value] if isinstance(value, list | tuple) else plain(value)


def unpacked(value: Plain) -> Any:
    """Make a fresh copy of an input that was `packed`."""
    if isinstance(value, dict):
        if "$array" in value:
            return np.array(value["$array"])
        return {key: unpacked(item) for key, item in value.items()}
    return [unpacked(item) for item in value] if isinstance(value, list) else value


def same(a: Plain, b: Plain, *, only_form: bool = False) -> bool:
    """Whether two results agree to six digits, with NaN equal to NaN, or merely in their form."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[k], b[k], only_form=only_form) for k in a)
    if isinstance(a, list) and isinstance(b, list):
        pairs = zip(a, b, strict=False)
        return (only_form or len(a) == len(b)) and all(
            same(x, y, only_form=only_form) for x, y in pairs
        )
    if isinstance(a, int | float) and isinstance(b, int | float):
        if only_form or a == b or (a != a and b != b):
            return True
        return max(abs(a), abs(b)) < 1e300 and math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9)
    return type(a) is type(b) and (only_form or a == b)


def written(value: Plain, most: int = 240) -> str:
    """Write an input or a result for a student to read."""

    def tidy(item: Plain) -> Plain:
        if isinstance(item, dict):
            return (
                tidy(item["$array"]) if "$array" in item else {k: tidy(v) for k, v in item.items()}
            )
        if isinstance(item, list):
            return [tidy(part) for part in item]
        return float(f"{item:.7g}") if isinstance(item, float) else item

    text = repr(tidy(value))
    return text if len(text) <= most else text[:most] + " ..."
