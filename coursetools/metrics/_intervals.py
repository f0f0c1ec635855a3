"""Confidence intervals: the result, those of a proportion, and what all the others share."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import betaincinv, ndtri

from coursetools import _inputs
from coursetools._errors import warn
from coursetools._results import Floats, Undefined, number

_NAMES = {"wilson": "Wilson", "delong": "DeLong"}
_TOLERATED = 0.05  # the share of bootstrap rounds that may be undefined without a warning


@dataclass(frozen=True, repr=False)
class Interval:
    """An estimate, with a range that is meant to hold the true value.

    Attributes
    ----------
    estimate, low, high : float
        The measured value, and the two ends.
    level : float
        The share of samples in which such a range should hold the truth, such as 0.95.
    method : str
        How the range was made.

    Examples
    --------
    >>> 0.5 in proportion_interval(6, 10)
    True
    """

    estimate: float
    low: float
    high: float
    level: float
    method: str

    def __contains__(self, value: float) -> bool:
        return bool(self.low <= value <= self.high)

    def __repr__(self) -> str:
        if math.isnan(self.estimate):
            return number(self.estimate)
        ends = number(self.low) + ("" if math.isnan(self.low) else f" to {number(self.high)}")
        name = _NAMES.get(self.method, self.method)
        return f"{number(self.estimate)} ({100 * self.level:g}% {name} interval {ends})"


def z_for(level: float) -> float:
    """Return how many standard errors either way hold the share `level` of a bell curve."""
    return float(-ndtri((1 - level) / 2))


def wilson(share: Any, n: Any, level: float = 0.95) -> tuple[Floats, Floats]:
    """Return the ends of Wilson's interval for each share of `n` rows."""
    prior = z_for(level) ** 2 / n
    middle, half_width = share + prior / 2, np.sqrt(prior * (share * (1 - share) + prior / 4))
    low, high = (middle - half_width) / (1 + prior), (middle + half_width) / (1 + prior)
    return np.where(share == 0, 0.0, low), np.where(share == 1, 1.0, high)


def unknown(estimate: float, reason: str, level: float, method: str) -> Interval:
    """Return an interval that has no ends, and says why."""
    ends = estimate if isinstance(estimate, Undefined) else Undefined(reason)
    return Interval(estimate, ends, ends, level, method)


def checked(interval: Interval) -> Interval:
    """Warn if an interval has no width, which only ever means that the sample hides the doubt."""
    if interval.low == interval.high:
        warn(
            "This interval is degenerate: it has no width, because nothing in this sample varies "
            "(there may be no errors in it). The true value is still uncertain. Test on more rows, "
            "or report a proportion, such as recall, with its Wilson interval."
        )
    return interval


def percentile(estimate: float, resampled: Floats, level: float) -> Interval:
    """Return the middle of the bootstrap's values, leaving out those that are undefined."""
    defined = resampled[~np.isnan(resampled)]
    if math.isnan(estimate) or not len(defined):
        return unknown(estimate, "it is undefined in every round", level, "bootstrap")
    if len(defined) < (1 - _TOLERATED) * len(resampled):
        warn(
            f"The metric is undefined in {len(resampled) - len(defined):,} of {len(resampled):,} "
            "bootstrap rounds, because a class has so few rows. The interval leaves those rounds "
            "out, and is too narrow. Test on more rows of that class."
        )
    low, high = np.quantile(defined, [(1 - level) / 2, (1 + level) / 2])
    return checked(Interval(estimate, float(low), float(high), level, "bootstrap"))


def proportion_interval(
    successes: int, n: int, *, method: str = "wilson", level: float = 0.95
) -> Interval:
    """Return a confidence interval for the chance of a success, from `n` independent tries.

    Lesson 20 teaches it. See `predictions` for rows that are not independent, and Newcombe (1998).

    Parameters
    ----------
    successes, n : int
        How many tries succeeded, and how many there were.
    method : {"wilson", "exact"}
        Wilson's holds the truth about as often as `level` says. The exact one (Clopper and
        Pearson's) holds it at least that often, and is wider.
    level : float
        The confidence level.

    Examples
    --------
    >>> proportion_interval(81, 263)
    0.308 (95% Wilson interval 0.255 to 0.366)
    >>> proportion_interval(0, 20, method="exact")
    0.000 (95% exact interval 0.000 to 0.168)
    """
    n = _inputs.whole(n, "n", 1)
    k, level = _inputs.whole(successes, "successes", 0, n), _inputs.level(level)
    if _inputs.choice(method, "method", ("wilson", "exact")) == "wilson":
        low, high = map(float, wilson(k / n, n, level))
    else:
        tail = (1 - level) / 2
        low = float(betaincinv(k, n - k + 1, tail)) if k else 0.0
        high = float(betaincinv(k + 1, n - k, 1 - tail)) if k < n else 1.0
    return Interval(k / n, low, high, level, method)
