"""Whole numbers that were taken for classes, and are more likely counts or ratings."""

from collections.abc import Iterator

import numpy as np
from scipy.special import chdtrc

from coursetools._inputs import Labels
from coursetools._results import Floats
from coursetools.audit._findings import Finding, finding

_FEWEST_CLASSES = 5
_LEVEL = 0.01


def possible_quantity(y: Labels) -> Iterator[Finding]:
    """Find classes whose sizes rise to one peak and tail off. Codes have no reason to do so."""
    if len(y.classes) < _FEWEST_CLASSES or not all(type(label) is int for label in y.classes):
        return
    values = np.array(y.classes, dtype=np.float64)
    if np.ptp(values) > 5 * len(values):
        return
    sizes = np.bincount((values - values.min()).astype(np.intp), np.bincount(y.codes))
    peak = int(sizes.argmax())
    unimodal = np.append(np.sort(sizes[:peak]), np.sort(sizes[peak:])[::-1])
    misfit = ((sizes - unimodal) ** 2 / (sizes + unimodal + 1)).sum()
    tails_off = min(sizes[0], sizes[-1]) <= sizes[peak] / 4
    if tails_off and _uneven(np.delete(sizes, peak)) and chdtrc(len(values) / 2, misfit) > _LEVEL:
        yield finding(
            "possible_quantity",
            f"The {len(values)} classes are whole numbers from {values.min():.0f} to "
            f"{values.max():.0f} that grow rarer away from {values.min() + peak:.0f}, as counts "
            "and ratings do.",
            "If they are amounts, use a regressor and metrics.regression.",
            "A miss by one counts as much as a miss by many, so a good model can look useless.",
            "12_regression_error",
        )


def _uneven(sizes: Floats) -> bool:
    """Pearson's test against equal sizes."""
    statistic = ((sizes - sizes.mean()) ** 2).sum() / sizes.mean()
    return bool(chdtrc(len(sizes) - 1, statistic) < _LEVEL)
