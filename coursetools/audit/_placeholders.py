"""Numbers that stand for a missing value, such as 999, -1, or 0 among blood pressures."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from coursetools import _inputs
from coursetools._results import Floats, Positions, counted
from coursetools.audit._data import Feature
from coursetools.audit._findings import Finding, finding

_CUSTOMARY = re.compile(r"0|-1|-?9+(\.9+)?|-?9+[78]|-?(77+|88+)|-32768|32767|65535")
_FEWEST_ROWS, _FEWEST_LEVELS = 3, 4


def placeholders(features: list[Feature], target: Feature | None) -> Iterator[Finding]:
    """Find each such number, with the columns that have it. In the target it is grave."""
    found: dict[str, dict[Feature, int]] = defaultdict(dict)
    for feature in features if target is None else [target, *features]:
        for value, rows in _in_column(feature):
            found[value][feature] = rows
    for value, columns in found.items():
        names = [feature.name for feature in columns]
        yield finding(
            "possible_missing",
            f"The number {value} stands apart from the other values in "
            f"{'column' if len(names) == 1 else 'columns'} {_inputs.listed(names, 8)}, where it "
            f"fills {counted(sum(columns.values()), 'cell')}.",
            "If it means that the value is missing, replace it with NaN.",
            "It is taken for a measurement, which distorts the model and its score.",
            "22_your_own_data",
            names,
            grave=target in columns and value != "0",
            value=value,
        )


def _in_column(feature: Feature) -> Iterator[tuple[str, int]]:
    if feature.levels.dtype.kind not in "iuf" or len(feature.levels) <= _FEWEST_LEVELS:
        return
    levels, counts = feature.levels, feature.counts
    if feature.words is not None:
        order = np.argsort(levels)
        levels, counts = levels[order], counts[order]
    low, high = 0, len(levels)  # a survey may have several codes, such as 98 and 99
    while high - low > _FEWEST_LEVELS and _is_customary(levels[low]) and levels[low] <= 0:
        low += 1
    while high - low > _FEWEST_LEVELS and _is_customary(levels[high - 1]):
        high -= 1
    for i in [*range(low), *range(high, len(levels))]:
        # A zero beside another code, such as -1, is one of that code's ordinary values.
        rest = slice(low - 1 if i < low - 1 and levels[low - 1] == 0 else low, high)
        if _stands_apart(float(levels[i]), counts[i], levels[rest].astype(float), counts[rest]):
            yield f"{levels[i]:.12g}", int(counts[i])


def _is_customary(value: float) -> bool:
    return bool(_CUSTOMARY.fullmatch(f"{value:.12g}"))


def _stands_apart(value: float, rows: int, levels: Floats, counts: Positions) -> bool:
    """Whether a value lies further from the other `levels` than their tail would take it."""
    if (rows < _FEWEST_ROWS and abs(value) < 99) or not np.isfinite(levels).all():
        return False
    shares = np.cumsum(counts) / counts.sum()
    first, median, third = levels[np.searchsorted(shares, [0.25, 0.5, 0.75])]
    gap, step = max(levels[0] - value, value - levels[-1]), np.median(np.diff(levels))
    spread = max(third - first, step)
    if value == 0:  # honest among counts and amounts, which come close to it or are often 0
        far = gap >= max(3 * step, spread / 2) and median >= 2 * spread
        return bool(far and rows <= 0.6 * counts.sum())
    if value < 0 <= levels[0] and rows >= _FEWEST_ROWS:  # the only sign of its kind
        return bool(value < -1 or gap > 2 * step or (len(levels) > 5 and rows > 2 * counts[0]))
    if rows < _FEWEST_ROWS:
        return bool(gap >= 3 * np.ptp(levels) and shares[0] < 0.5 and median >= spread)
    return bool(gap >= max(3 * step, 1.5 * spread))
