"""How alike rows are that share a value, or that follow each other in time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from coursetools._results import Floats, Positions
from coursetools.audit._data import Feature, Target

_MOST_COLUMNS = 20


@dataclass(frozen=True)
class Intraclass:
    """The correlation between two rows of a group."""

    correlation: float = 0.0
    p_value: float = 1.0
    von_neumann: float = 0.0  # near 1 if the groups' order means nothing, near 0 along a trend


def intraclass(table: Floats, groups: Positions, strata: Positions | None = None) -> Intraclass:
    """Compare the variance within groups with that of all rows, or of the rows of a stratum.

    This is the one-way analysis of variance, pooled over the columns (Shrout and Fleiss 1979).
    """
    strata = np.zeros_like(groups) if strata is None else strata
    _, first, cells, sizes = np.unique(strata * (groups.max() + 1) + groups, True, True, True)
    adjacent = np.diff(strata[first]) == 0
    df_between, df_within = int(adjacent.sum()), len(groups) - len(sizes)
    table = table - _means(table, strata)[strata]
    if min(df_between, df_within) < 3 or not (np.abs(table) > 1e-9).any():
        return Intraclass()
    means = _means(table, cells)
    total = (table**2).sum(axis=0) / (df_between + df_within)
    within = ((table - means[cells]) ** 2).sum(axis=0) / df_within
    correlation = 1 - np.minimum(within, total).sum() / total.sum()
    if not correlation:
        return Intraclass()
    # A few rows of a rare class can meet by chance, so heavy tails cost degrees of freedom.
    squares = (table**2).sum(axis=1)
    discount = min(1, 3 * squares.mean() ** 2 / (squares**2).mean())
    ratio = 1 + (1 + df_within / df_between) * (1 / max(1 - correlation, 0.1) - 1)
    steps = (np.diff(means, axis=0) ** 2).sum(axis=1)
    step = np.average(steps, weights=np.minimum(sizes[1:], sizes[:-1]) * adjacent)
    return Intraclass(
        float(correlation),
        float(fdtrc(discount * df_between, discount * df_within, ratio)),
        float(step / 2 / np.average((means**2).sum(axis=1), weights=sizes)),
    )


def autocorrelation(table: Floats, pairs: tuple[Positions, Positions], strata: Positions) -> float:
    """The correlation between the two rows of a pair, each less the mean of its stratum."""
    table = table - _means(table, strata)[strata]
    earlier, later = table[pairs[0]], table[pairs[1]]
    spread = (earlier**2).sum() + (later**2).sum()
    return float(2 * (earlier * later).sum() / spread) if spread > 1e-9 else 0.0


def _means(table: Floats, codes: Positions) -> Floats:
    sums = np.column_stack([np.bincount(codes, column) for column in table.T])
    return np.asarray(sums / np.maximum(np.bincount(codes), 1)[:, None])


def ranks(columns: list[Floats], rows: Positions) -> Floats:
    """Rank these rows from 0 to 1, so that no outlier or unit counts. A gap goes in the middle."""
    table = np.column_stack([column[rows] for column in columns])
    return pd.DataFrame(table).rank(pct=True).to_numpy(na_value=0.5)


def measurements(features: list[Feature], but: Feature) -> list[Floats]:
    """Return some of the numeric columns, spread over the table."""
    spread = features[:: max(1, len(features) // (2 * _MOST_COLUMNS))]
    numeric = [f.numbers for f in spread if f is not but and f.numbers is not None]
    return numeric[:: max(1, len(numeric) // _MOST_COLUMNS)]


def outcome(y: Target) -> list[Floats]:
    """Return a quantity as it is, or a column of 0 and 1 for each of the larger classes."""
    if y.labels is None:
        return [y.numbers]
    larger = np.argsort(-y.sizes, kind="stable")[: min(_MOST_COLUMNS, len(y.sizes))]
    return [(y.codes == code).astype(np.float64) for code in larger]


def errors(features: list[Feature], y: Target) -> list[Floats]:
    """Return each row's error, taking the column that is nearest to `y` for the predictions."""
    if y.labels is None:
        known = [f.numbers for f in features if f.numbers is not None and f.filled.all()]
        candidates = [y.numbers - numbers for numbers in known]
    else:
        candidates = [
            (f.levels[f.codes - 1] != y.labels.values.astype(object)).astype(np.float64)
            for f in features
            if holds_labels(f, y)
        ]
    return sorted(candidates, key=lambda error: np.abs(error / len(error)).sum())[:1]


def holds_labels(feature: Feature, y: Target) -> bool:
    """Whether every value of a column is one of the classes."""
    classes = () if y.labels is None else y.labels.classes
    return len(feature.levels) <= len(classes) and set(feature.levels.tolist()) <= set(classes)
