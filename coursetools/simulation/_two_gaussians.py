"""The simplest population: two bell curves along one line."""

import math
from dataclasses import dataclass, field
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from coursetools import _inputs
from coursetools._results import Floats
from coursetools.simulation._population import Draw, Population, lowest_error

_PROBES = 10_000  # points of each class on which true_error tries a model


@dataclass(frozen=True)
class TwoGaussians(Population):
    """Two classes, 0 and 1, whose feature ``x`` follows a bell curve around each class's mean.

    Lesson 01 teaches it. See `ManyGaussians`, and Duda, Hart and Stork (2001), chapter 2.

    Parameters
    ----------
    m0, m1 : float
        The mean of ``x`` in class 0 (negative) and in class 1 (positive).
    sigma : float
        The standard deviation of ``x`` within each class.
    prevalence : float
        The share of the population that is of class 1.
    noise_columns : int
        How many more features to add that are the same in both classes. They leave the best
        possible error as it is, but a model needs more rows to come near it.

    Examples
    --------
    >>> population = TwoGaussians()
    >>> round(population.tpr(0), 4), round(population.fpr(0), 4), round(population.auc, 4)
    (0.8413, 0.1587, 0.9214)
    """

    m0: float = -1
    m1: float = 1
    sigma: float = 1
    prevalence: float = 0.5
    noise_columns: int = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        _inputs.real(self.m0, "m0")
        _inputs.real(self.m1, "m1")
        _inputs.real(self.sigma, "sigma", above=0)
        _inputs.real(self.prevalence, "prevalence", above=0, below=1)
        _inputs.whole(self.noise_columns, "noise_columns", 0)

    def _share_above(self, mean: float, threshold: ArrayLike) -> float | Floats:
        levels = _inputs.numbers(np.ravel(threshold), "threshold", allow_infinite=True)
        shares = ndtr((mean - levels) / self.sigma).reshape(np.shape(threshold))
        return shares if shares.ndim else float(shares)

    @overload
    def tpr(self, threshold: float) -> float: ...
    @overload
    def tpr(self, threshold: Floats | list[float]) -> Floats: ...
    def tpr(self, threshold: ArrayLike) -> float | Floats:
        """Return the share of class 1 whose ``x`` is at or above `threshold`."""
        return self._share_above(self.m1, threshold)

    @overload
    def fpr(self, threshold: float) -> float: ...
    @overload
    def fpr(self, threshold: Floats | list[float]) -> Floats: ...
    def fpr(self, threshold: ArrayLike) -> float | Floats:
        """Return the share of class 0 whose ``x`` is at or above `threshold`."""
        return self._share_above(self.m0, threshold)

    def densities(self, x: ArrayLike) -> tuple[Floats, Floats]:
        """Return the heights at `x` of the bell curves of class 0 and of class 1."""
        z = (_inputs.numbers(np.ravel(x), "x") - [[self.m0], [self.m1]]) / self.sigma
        negative, positive = np.exp(-(z**2) / 2) / (self.sigma * math.sqrt(2 * math.pi))
        return negative, positive

    @property
    def auc(self) -> float:
        """The area under the ROC curve when ``x`` is the score."""
        return float(ndtr((self.m1 - self.m0) / (self.sigma * math.sqrt(2))))

    @property
    def bayes_error(self) -> float:
        """The lowest error rate that any classifier can have on this population."""
        return lowest_error(abs(self.m1 - self.m0) / self.sigma, self.prevalence)

    def _names(self, columns: int) -> list[str]:
        return ["x", *(f"noise {i}" for i in range(1, columns))]

    def _features(self, y: Any, standard: Floats) -> Floats:
        """Scale standard normal values into the features of rows whose classes are `y`."""
        values = standard * self.sigma
        values[:, 0] += np.where(y, self.m1, self.m0)
        return values

    def _draw(self, n: int, rng: np.random.Generator) -> Draw:
        y = (rng.random(n) < self.prevalence).astype(np.int64)
        return Draw(self._features(y, rng.standard_normal((n, 1 + self.noise_columns))), y)

    def _make_probes(self) -> Floats:
        """Return evenly spaced quantiles of each class; with noise columns, a Latin hypercube."""
        slices = ndtri((np.arange(_PROBES) + 0.5) / _PROBES)
        rng = np.random.default_rng(0)
        columns = [np.r_[slices, slices]]
        columns += [rng.permutation(columns[0]) for _ in range(self.noise_columns)]
        return self._features(np.repeat([0, 1], _PROBES), np.column_stack(columns))
