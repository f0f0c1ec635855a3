"""Find a target that is arithmetic on the columns: a rescaled copy of one, or a sum of a few."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import entr

from coursetools._results import Floats

LEAST_FILLED = 0.2  # the share of rows in which the columns must have values
ODDS = 1000  # against a match by chance, in a whole table

# How far a row may be from the formula, as a share of the target's spread. The more freedom a
# formula has, the closer it must come, or any good linear model would count as a leak.
_COPY, _SAME_ORDER, _PLAIN_SUM, _WEIGHTED_SUM = 0.06, 0.01, 0.02, 0.002
_MISSES = 0.05  # the share of rows that may be further off
_MOST_TERMS, _MOST_STEPS = 5, 8
_SAMPLE = 2000  # rows searched; what they suggest is tried on all the rows
_FEWEST_ROWS, _FEWEST_RANKS = 10, 30


def copies(columns: list[Floats], y: Floats, *, ranked: bool) -> Iterator[int]:
    """Yield the columns that are `y` on another scale: a linear one, or any if `ranked`."""
    table, target = _sample(columns, y)
    related = np.maximum(
        _correlations(table, target), _correlations(_ranks(table), _ranks(target[:, None])[:, 0])
    )
    for j in np.flatnonzero(related > 0.7):
        x = columns[j][:, None]
        if _weights(x, y, len(columns), _COPY) is not None:
            yield int(j)
        elif ranked and len(np.unique(y[filled := ~np.isnan(columns[j])])) >= _FEWEST_RANKS:
            order = np.zeros(len(y))
            order[filled] = _ranks(y[filled, None])[:, 0]
            if _weights(_ranks(x), order, len(columns), _SAME_ORDER) is not None:
                yield int(j)


def terms(columns: list[Floats], y: Floats) -> list[int]:
    """Return a few columns whose weighted sum is `y`, or none."""
    table, target = _sample(columns, y)

    def adds_up(part: Floats, total: Floats) -> bool:
        weights = _weights(part, total, len(columns), _PLAIN_SUM)
        return weights is not None and (
            np.allclose(np.abs(weights), 1, atol=0.01)
            or _weights(part, total, len(columns), _WEIGHTED_SUM) is not None
        )

    chosen: list[int] = []
    while len(chosen) < _MOST_STEPS and (best := _next_term(table, target, chosen)) is not None:
        chosen.append(best)
        if _weights(table[:, chosen], target, 1, _PLAIN_SUM) is None:
            continue
        needed = list(chosen)
        for j in chosen:  # an early choice may only have stood in for the real terms
            rest = [i for i in needed if i != j]
            if rest and adds_up(table[:, rest], target):
                needed = rest
        if len(needed) <= _MOST_TERMS and adds_up(np.column_stack([columns[j] for j in needed]), y):
            return sorted(needed)
    return []


def _sample(columns: list[Floats], y: Floats) -> tuple[Floats, Floats]:
    rows = np.sort(np.random.default_rng(0).permutation(len(y))[:_SAMPLE])
    return np.column_stack([column[rows] for column in columns]), y[rows]


def _ranks(table: Floats) -> Floats:
    return pd.DataFrame(table).rank().to_numpy()


def _standard(table: Floats) -> tuple[Floats, Floats]:
    """Centre each column, with 0 where it is missing, and divide it by its largest value."""
    filled = ~np.isnan(table)
    mean = np.where(filled, table / np.maximum(filled.sum(axis=0), 1), 0).sum(axis=0)
    centred = np.where(filled, table - mean, 0)
    size = np.abs(centred).max(axis=0)
    size[size == 0] = 1
    return centred / size, size


def _correlations(table: Floats, y: Floats) -> Floats:
    """The size of each column's correlation with `y`, over the rows where it has a value."""
    x, t = _standard(table)[0], _standard(y[:, None])[0][:, 0]
    filled = ~np.isnan(table)
    variation = t**2 @ filled - (t @ filled) ** 2 / np.maximum(filled.sum(axis=0), 1)
    return np.asarray(np.abs(t @ x) / np.sqrt(np.maximum((x**2).sum(axis=0) * variation, 1e-30)))


def _next_term(table: Floats, y: Floats, chosen: list[int]) -> int | None:
    """The column that best explains what the chosen ones leave over."""
    rows = ~np.isnan(table[:, chosen]).any(axis=1)
    usable = (~np.isnan(table[rows])).sum(axis=0) >= max(LEAST_FILLED * len(y), _FEWEST_ROWS)
    both = _standard(np.column_stack([table[rows], y[rows]]))[0]
    basis = np.linalg.qr(both[:, chosen])[0]
    both -= basis @ (basis.T @ both)
    lengths = np.linalg.norm(both[:, :-1], axis=0)
    usable &= lengths > 1e-9
    gain = np.abs(both[:, -1] @ both[:, :-1]) / np.where(usable, lengths, np.inf)
    return int(gain.argmax()) if gain.any() else None


def tolerance(y: Floats, share: float) -> float:
    """A `share` of the spread of `y`, measured so that neither outliers nor a trend inflate it."""

    def typical(differences: Floats) -> float:
        return 1.5 * float(np.median(np.abs(differences[differences != 0])))

    steps = np.diff(y)
    if not steps.any():
        return 0.0
    unit, size = _standard(y[:, None])
    spread = min(float(unit.std() * size[0]), typical(y - np.median(y)))
    # In a slow series yesterday's value is close to today's, and yet it is no leak.
    ordered = (steps >= 0).all() or (steps <= 0).all()
    return share * (spread if ordered else min(spread, typical(steps)))


def reproduces(errors: Floats, y: Floats, within: float) -> bool:
    """Whether nearly all the rows that a constant would miss have errors `within` the tolerance."""
    to_explain = int(np.count_nonzero(np.abs(y - np.median(y)) > within))
    return to_explain > 0 and bool(
        np.count_nonzero(np.abs(errors) > within) <= _MISSES * to_explain
    )


def _weights(table: Floats, y: Floats, candidates: int, share: float) -> Floats | None:
    """The weights with which the columns give `y`, if they do and chance cannot explain it."""
    rows, k = ~np.isnan(table).any(axis=1), table.shape[1]
    if rows.sum() < max(LEAST_FILLED * len(y), _FEWEST_ROWS + 2 * k):
        return None
    y = y[rows]
    information = len(y) * entr(np.unique(y, return_counts=True)[1] / len(y)).sum()
    if information < np.log(ODDS) + k * np.log(candidates):
        return None
    x, sizes = _standard(table[rows])
    x, centred = np.column_stack([x, np.ones(len(y))]), y - np.median(y)
    within = tolerance(y, share)
    kept = np.ones(len(y), dtype=bool)
    for _ in range(3):  # refit without the worst rows, which may be slips of typing
        weights = np.linalg.lstsq(x[kept], centred[kept])[0]
        errors = np.abs(centred - x @ weights)
        if reproduces(errors, y, within):
            return np.asarray(weights[:-1] / sizes)
        kept = errors <= np.quantile(errors, 1 - 2 * _MISSES)
    return None
