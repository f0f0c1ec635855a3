"""Columns that give the target away."""

from collections.abc import Iterator

import numpy as np
from scipy.special import entr

from coursetools import _inputs
from coursetools._results import Floats, Positions
from coursetools.audit import _formulas
from coursetools.audit._data import Feature, Target, joint_codes
from coursetools.audit._findings import Finding, finding

_ERRORS_LEFT = 0.08  # the share of a constant guess's errors that a relabelling may still make
_ROWS_A_LEVEL = 5
_WITHIN_A_LEVEL = 0.02  # how far a quantity may vary in one category, as a share of its spread


def target_leak(features: list[Feature], y: Target, groups: Positions | None) -> Iterator[Finding]:
    """Find single columns that hold the target, and then sums of the others."""
    reasons = {f: why for f in features if (why := _lookup(f, y, groups, len(features)))}
    numeric = {f: f.numbers for f in features if f.numbers is not None and f not in reasons}
    if numeric:
        names = list(numeric)
        for j in _formulas.copies(list(numeric.values()), y.numbers, ranked=y.labels is None):
            reasons[names[j]] = "is the target, or the target on another scale"
            del numeric[names[j]]
    for feature in filter(reasons.__contains__, features):
        yield _finding([feature], f"Column {feature.name!r} {reasons[feature]}.")
    while len(numeric) > 1 and (terms := _formulas.terms(list(numeric.values()), y.numbers)):
        parts = [feature for j, feature in enumerate(numeric) if j in terms]
        listed = _inputs.listed([part.name for part in parts])
        yield _finding(parts, f"The target is a sum, or a weighted sum, of the columns {listed}.")
        numeric = {feature: x for feature, x in numeric.items() if feature not in parts}


def _finding(features: list[Feature], what: str) -> Finding:
    them = "it" if len(features) == 1 else "them"
    return finding(
        "target_leak",
        what,
        f"Unless you will know {them} when a prediction is needed, drop {them} from X.",
        "The score is far too good, because the model reads the answer and need not predict it.",
        "15_leakage",
        [feature.name for feature in features],
        grave=True,
    )


def _lookup(feature: Feature, y: Target, groups: Positions | None, columns: int) -> str | None:
    """Say how the target can be looked up from this column, if it can."""
    filled, levels = feature.filled, len(feature.levels)
    k = 0 if y.labels is None else len(y.labels.classes)
    # A measurement that separates the classes has more values than there are classes.
    category = feature.numbers is None or feature.levels.dtype.kind == "O" or levels <= k + 1
    if not k:
        category |= levels == len(y.sizes)
    if (
        category
        and filled.sum() >= max(_ROWS_A_LEVEL * levels, _formulas.LEAST_FILLED * len(filled))
        and not _names_the_groups(feature.codes, groups)
    ):
        codes = feature.codes
        if k:
            sides = [filled] if filled.all() else [filled, np.ones_like(filled)]
            if any(_relabels(codes[rows], y.codes[rows], columns) for rows in sides):
                return "tells the class of all, or nearly all, the rows that have it"
        elif _fixes(codes[filled], y.numbers[filled], columns):
            return "has a single value of the target for each of its own values"
    if k == 2:
        gaps = len(filled) - np.count_nonzero(filled)
        if gaps >= y.sizes.min() / 2 and _relabels(filled.astype(np.intp), y.codes, columns):
            return "is missing for one class and filled in for the other"
        usual = int(feature.counts.argmax())
        if levels > 2 and feature.counts[usual] >= max(2, y.sizes.min() / 2):
            is_usual = feature.codes == usual + 1
            if _relabels(is_usual.astype(np.intp), y.codes, columns):
                return f"is {str(feature.levels[usual])!r} for one class and not for the other"
    return None


def _names_the_groups(codes: Positions, groups: Positions | None) -> bool:
    """Whether the column is the groups over again. A class may well be constant in each."""
    if groups is None:
        return False
    pairs = joint_codes([codes, groups], len(codes)).max() + 1
    return bool(pairs == groups.max() + 1 == np.count_nonzero(np.bincount(codes)))


def _relabels(codes: Positions, classes: Positions, columns: int) -> bool:
    """Whether giving each value its commonest class is nearly always right, and not by chance."""
    n, sizes = len(codes), np.bincount(classes)
    cells, counts = np.unique(codes * len(sizes) + classes, return_counts=True)
    value, label = np.divmod(cells, len(sizes))
    order = np.lexsort((counts, value))
    best = order[np.append(np.diff(value[order]) > 0, True)]
    right = np.bincount(label[best], counts[best], minlength=len(sizes))
    errors, constant = n - right.sum(), n - sizes.max()
    if not constant or errors > constant / 2:
        return False
    k = np.count_nonzero(sizes)
    # With a rare class, a few errors among the common one would outweigh all of its rows.
    balanced = np.mean(1 - right[sizes > 0] / sizes[sizes > 0]) / (1 - 1 / k)
    if min(errors / constant, balanced) > _ERRORS_LEFT:
        return False
    shared = entr(sizes / n).sum() + entr(np.bincount(codes) / n).sum() - entr(counts / n).sum()
    return bool(n * shared - len(best) * np.log(k) >= np.log(_formulas.ODDS * columns))


def _fixes(codes: Positions, y: Floats, columns: int) -> bool:
    """Whether a quantity is constant within each category, and not by chance."""
    order = np.lexsort((y, codes))
    sizes = np.bincount(codes)
    middle = (np.cumsum(sizes) - (sizes + 1) // 2)[codes]
    errors = y - y[order[middle]]
    return _formulas.reproduces(errors, y, _formulas.tolerance(y, _WITHIN_A_LEVEL)) and bool(
        np.count_nonzero(y != np.median(y)) - np.count_nonzero(sizes)
        >= np.log(_formulas.ODDS * columns)
    )
