"""Populations of independent rows: correlated bell curves, pure noise, and a noisy line."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, ndtr

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._results import Floats
from coursetools.simulation._population import Draw, Population, even_normals, lowest_error

_MOST_COLUMNS = 20_000


@dataclass(frozen=True)
class ManyGaussians(Population):
    """Two classes, 0 and 1, in several columns that each carry an equal part of the signal.

    Lesson 14 teaches it. See `TwoGaussians`, and Duda, Hart and Stork (2001), chapter 2.

    Parameters
    ----------
    columns : int
        The number of features. Each has standard deviation 1 within a class.
    separation : float
        How many standard deviations apart the classes are along the best direction. It alone, with
        `prevalence`, sets the Bayes error and the AUC.
    correlation : float
        The correlation of any two columns within a class, from 0 up to 1.
    prevalence : float
        The share of the population that is of class 1.

    Examples
    --------
    >>> round(ManyGaussians(columns=5, separation=2).bayes_error, 4)
    0.1587
    """

    columns: int = 5
    separation: float = 2
    correlation: float = 0
    prevalence: float = 0.5

    def __post_init__(self) -> None:
        _inputs.whole(self.columns, "columns", 1, _MOST_COLUMNS)
        _inputs.amount(self.separation, "separation")
        _inputs.amount(self.correlation, "correlation", below=1)
        _inputs.real(self.prevalence, "prevalence", above=0, below=1)

    @property
    def bayes_error(self) -> float:
        """The lowest error rate that any classifier can have."""
        return lowest_error(self.separation, self.prevalence)

    @property
    def auc(self) -> float:
        """The highest AUC that any score can have, which is that of `probability`."""
        return float(ndtr(self.separation / math.sqrt(2)))

    @property
    def _spread_of_mean(self) -> float:
        return math.sqrt(self.correlation + (1 - self.correlation) / self.columns)

    def probability(self, X: _inputs.Table) -> Floats:
        """Return each row's true probability of being of class 1.

        Examples
        --------
        >>> ManyGaussians(columns=2, prevalence=0.2).probability([[0, 0]]).round(3)
        array([0.2])
        """
        values = _inputs.matrix(X, "X")
        if values.shape[1] != self.columns:
            raise InputError(f"X has {values.shape[1]} columns. Pass all {self.columns}.")
        log_likelihood_ratio = self.separation * values.mean(axis=1) / self._spread_of_mean
        prior_log_odds = math.log(self.prevalence / (1 - self.prevalence))
        return np.asarray(expit(log_likelihood_ratio + prior_log_odds))

    def _features(self, y: NDArray[Any], standard: Floats) -> Floats:
        specific = math.sqrt(1 - self.correlation)
        shared = self._spread_of_mean * math.sqrt(self.columns) - specific
        shift = shared * standard.mean(axis=1) + (y - 0.5) * self.separation * self._spread_of_mean
        return np.asarray(specific * standard + shift[:, None])

    def _draw(self, n: int, rng: np.random.Generator) -> Draw:
        y = (rng.random(n) < self.prevalence).astype(np.int64)
        return Draw(self._features(y, rng.standard_normal((n, self.columns))), y)

    def _make_probes(self) -> Floats:
        points = even_normals(self.columns)
        return self._features(np.repeat([0, 1], len(points)), np.vstack([points, points]))


class PureNoise(ManyGaussians):
    """Two classes that have nothing to do with the features, so no model can beat guessing.

    Lesson 15 teaches it. See `ManyGaussians`, and Ambroise and McLachlan (2002).

    Examples
    --------
    >>> PureNoise(columns=2000).bayes_error
    0.5
    """

    def __init__(self, columns: int = 20, prevalence: float = 0.5) -> None:
        super().__init__(columns, 0, 0, prevalence)

    def __repr__(self) -> str:
        return f"PureNoise(columns={self.columns}, prevalence={self.prevalence})"


@dataclass(frozen=True)
class NoisyLine(Population):
    """A numeric target that is a straight-line function of the features, plus noise.

    Lesson 14 teaches it. See `study`, and Hastie, Tibshirani and Friedman (2009), §7.3.

    Parameters
    ----------
    columns : int
        The number of features. They are independent, standard normal and equally important.
    signal, noise : float
        The standard deviation of the part of the target that they explain, and of the rest.

    Examples
    --------
    >>> NoisyLine(noise=2).bayes_error
    4.0
    """

    columns: int = 5
    signal: float = 2
    noise: float = 1
    _has_classes = False

    def __post_init__(self) -> None:
        _inputs.whole(self.columns, "columns", 1, _MOST_COLUMNS)
        _inputs.amount(self.signal, "signal")
        _inputs.amount(self.noise, "noise")

    @property
    def bayes_error(self) -> float:
        """The lowest mean squared error that any model can have."""
        return float(self.noise**2)

    def _line(self, X: Floats) -> Floats:
        return np.asarray(X.sum(axis=1) * self.signal / math.sqrt(self.columns))

    def _draw(self, n: int, rng: np.random.Generator) -> Draw:
        X = rng.standard_normal((n, self.columns))
        return Draw(X, self._line(X) + self.noise * rng.standard_normal(n))

    def _make_probes(self) -> Floats:
        return even_normals(self.columns)

    def _error_of(self, answers: NDArray[Any]) -> float:
        return self.bayes_error + float(np.mean((answers - self._line(self._probes)) ** 2))
