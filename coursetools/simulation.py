"""Populations whose truth is known, against which an estimate can be checked."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._results import Floats
from coursetools.datasets import Dataset

__all__ = ["TwoGaussians"]

_PROBES = 10_000  # points of each class on which true_error tries a model


@dataclass(frozen=True)
class TwoGaussians:
    """Two classes, 0 and 1, whose feature ``x`` follows a bell curve around each class's mean.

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
        p, distance = self.prevalence, abs(self.m1 - self.m0) / self.sigma
        if distance == 0:
            return min(p, 1 - p)
        shift = math.log((1 - p) / p) / distance  # of the best boundary from the midpoint
        return float(p * ndtr(shift - distance / 2) + (1 - p) * ndtr(-shift - distance / 2))

    def _features(self, y: Any, standard: Floats) -> pd.DataFrame:
        """Scale standard normal values into the features of rows whose classes are `y`."""
        values = standard * self.sigma
        values[:, 0] += np.where(y, self.m1, self.m0)
        names = ["x", *(f"noise {i + 1}" for i in range(self.noise_columns))]
        return pd.DataFrame(values, columns=names)

    def sample(self, n: int, seed: int = 0) -> Dataset:
        """Draw `n` independent rows. The class counts vary from sample to sample, as in life.

        Examples
        --------
        >>> TwoGaussians(noise_columns=2).sample(100)
        Dataset of 100 rows, 3 features
          X  x, noise 1, noise 2
          y  class (2 classes)
        """
        rng = np.random.default_rng(_inputs.seed(seed))
        y = (rng.random(_inputs.whole(n, "n", 1)) < self.prevalence).astype(np.int64)
        X = self._features(y, rng.standard_normal((n, 1 + self.noise_columns)))
        return Dataset(X, pd.Series(y, name="class"), about=f"Simulated from {self}, seed {seed}.")

    @cached_property
    def _probes(self) -> pd.DataFrame:
        """Points that each stand for an equal slice of class 0, then the same for class 1."""
        slices = ndtri((np.arange(_PROBES) + 0.5) / _PROBES)
        rng = np.random.default_rng(0)
        columns = [np.r_[slices, slices]]
        columns += [rng.permutation(columns[0]) for _ in range(self.noise_columns)]
        return self._features(np.repeat([0, 1], _PROBES), np.column_stack(columns))

    def true_error(self, fitted_model: Any) -> float:
        """Return the error rate of a fitted classifier on the whole population.

        The model is tried on 10,000 evenly spaced quantiles of each class. That is exact to 0.0001
        for a model with one or two boundaries in ``x``. With noise columns the points are a Latin
        hypercube, and the standard error is at most about 0.003.

        Examples
        --------
        >>> from sklearn.naive_bayes import GaussianNB
        >>> population = TwoGaussians()
        >>> data = population.sample(5000)
        >>> round(population.true_error(GaussianNB().fit(data.X, data.y)), 2)
        0.16
        """
        if isinstance(fitted_model, type) or not hasattr(fitted_model, "predict"):
            raise InputError(
                "fitted_model must be a classifier fitted on a sample of this population."
            )
        named = hasattr(fitted_model, "feature_names_in_")
        answers = fitted_model.predict(self._probes if named else self._probes.to_numpy())
        name = "the model's prediction"
        predicted = _inputs.labels(answers, name).coded_as([0, 1], name)
        false_alarms, hits = predicted.reshape(2, _PROBES).mean(axis=1)
        return float((1 - self.prevalence) * false_alarms + self.prevalence * (1 - hits))
