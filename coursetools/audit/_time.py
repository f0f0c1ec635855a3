"""Time that the audit was not told of: a date along which the target changes slowly."""

from collections.abc import Iterator

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._results import Floats, Positions
from coursetools.audit import _likeness
from coursetools.audit._data import Feature, Target
from coursetools.audit._findings import Finding, finding
from coursetools.audit._sides import Sides

_LEAST, _STRONG = 0.25, 0.5  # autocorrelations
_STANDARD_ERRORS = 4
_FEWEST_TICKS = 20
_MOST_CLOCKS, _MOST_CATEGORIES, _MOST_PAIRS = 5, 5, 5000
_EPOCH = 1e9  # seconds since 1970 are above this


def possible_time(
    columns: list[Feature],
    y: Target,
    groups: Positions | None,
    sides: Sides | None,
    *,
    of_predictions: bool,
) -> Iterator[Finding]:
    """Find the date, or the count of steps, in whose order the rows are most alike."""
    dates = [f for f in columns if f.is_time]
    clocks = dates or [f for f in columns if _counts_steps(f)]
    if not clocks:
        return
    outcome = (_likeness.errors(columns, y) if of_predictions else []) or _likeness.outcome(y)
    # Several series may share a table, such as those of three shops.
    series = [f.codes for f in columns if f.numbers is None and f.counts.mean() >= _FEWEST_TICKS]
    series = [np.zeros_like(y.codes), *series[:_MOST_CATEGORIES]]
    found = []
    for clock in clocks[:_MOST_CLOCKS]:
        moments = _moments(clock)
        if sides is not None and not sides.can_move_the_score(np.divide(*sides.early(moments))):
            continue
        correlation = max(_serial(outcome, moments, groups, strata) for strata in series)
        if correlation >= _LEAST and (dates or _orders_time(clock, columns, y, groups)):
            found.append((correlation, clock.name))
    if not found:
        return
    correlation, name = max(found, key=lambda pair: pair[0])
    effect = "The score describes filling gaps in the past, and may be far too good for a forecast."
    fix = "If you will predict later rows, train only on the past, as splits.forward(y) does."
    if of_predictions:
        effect = "The rows count as independent, so the intervals are too narrow."
        fix = "Make the intervals from periods of time, and not from single rows."
    yield finding(
        "possible_time",
        f"Rows that are near each other in column {name!r} are much alike (autocorrelation "
        f"{correlation:.2f}).",
        fix,
        effect,
        "16_groups_and_time",
        [name],
        grave=correlation >= _STRONG and not of_predictions,
    )


def _counts_steps(feature: Feature) -> bool:
    """Whether numbers rise in equal steps with equally many rows at each, or are timestamps."""
    if feature.words is not None and (feature.numbers is None or feature.words.dtype.kind == "O"):
        return False
    if feature.has_fractions or len(feature.levels) < _FEWEST_TICKS:
        return False
    if feature.counts.max() > 2 * feature.counts.mean() and feature.levels[0] < _EPOCH:
        return False
    levels = np.sort(feature.levels).astype(np.float64)
    even = [np.mean(x == np.median(x)) >= 0.75 for x in (np.diff(levels), feature.counts)]
    return all(even) or bool(levels[0] >= _EPOCH)


def _orders_time(
    clock: Feature, columns: list[Feature], y: Target, groups: Positions | None
) -> bool:
    """A row number is no time if the file was only sorted, so the features must follow it too."""
    moments = _moments(clock)
    order = np.argsort(moments, kind="stable")
    if np.count_nonzero(np.diff(y.codes[order])) < len(y.sizes):  # each value in a single run
        steps = np.diff(y.numbers[order])
        if y.labels is not None or (steps >= 0).all() or (steps <= 0).all():
            return False
    others = _likeness.measurements(columns, clock)
    strata = np.zeros_like(moments) if y.labels is None else y.codes
    apart = moments if groups is None else groups  # a subject's number also ties rows
    return bool(others) and _serial(others, moments, apart, strata) >= _STRONG


def _moments(clock: Feature) -> Positions:
    """Number the rows' times from 1, with 0 for none. Unreadable dates go by the file's order."""
    try:
        order = _inputs.moments(clock.levels)
    except InputError:
        return clock.codes
    return np.append(0, order + 1)[clock.codes]


def _serial(
    columns: list[Floats], moments: Positions, groups: Positions | None, strata: Positions
) -> float:
    """The correlation of each row with the next of its stratum, or 0 if chance explains it."""
    rng = np.random.default_rng(0)
    rows = rng.permutation(np.flatnonzero(moments))  # the file's order within a moment is no time
    rows = rows[np.lexsort((moments[rows], strata[rows]))]
    earlier, later = rows[:-1], rows[1:]
    usable = strata[earlier] == strata[later]
    if groups is not None:  # what rows of one group share is allowed for
        usable &= groups[earlier] != groups[later]
    chosen = rng.permutation(np.flatnonzero(usable))[:_MOST_PAIRS]
    if len(chosen) <= _STANDARD_ERRORS**2:
        return 0.0
    rows, places = np.unique([earlier[chosen], later[chosen]], return_inverse=True)
    first, second = places.reshape(2, -1)
    found = _likeness.autocorrelation(_likeness.ranks(columns, rows), (first, second), strata[rows])
    return found if found * np.sqrt(len(chosen)) >= _STANDARD_ERRORS else 0.0
