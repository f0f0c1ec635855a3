"""Populations whose rows are not independent: they share a group, or change with time."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from coursetools import _inputs
from coursetools._results import Floats
from coursetools.simulation._independent import ManyGaussians
from coursetools.simulation._population import Draw, Population, even_normals, lowest_error


@dataclass(frozen=True)
class Grouped(Population):
    """Several rows from each individual, who is of one class. The truth is about new individuals.

    Any one row is a row of ``ManyGaussians(columns, separation)``.

    Lesson 16 teaches it. See `Drifting`, and Saeb and others (2017).

    Parameters
    ----------
    rows_per_group : int
        How many rows each individual gives. The last of a sample may give fewer.
    likeness : float
        The share, from 0 up to 1, of a column's variance that an individual's rows have in common.
    columns, separation
        As for `ManyGaussians`.

    Examples
    --------
    >>> Grouped(rows_per_group=3).sample(7).groups.tolist()
    [0, 0, 0, 1, 1, 1, 2]
    """

    rows_per_group: int = 10
    likeness: float = 0.8
    columns: int = 5
    separation: float = 2

    def __post_init__(self) -> None:
        _inputs.whole(self.rows_per_group, "rows_per_group", 1)
        _inputs.amount(self.likeness, "likeness", below=1)
        ManyGaussians(self.columns, self.separation)

    @property
    def _rows(self) -> ManyGaussians:
        return ManyGaussians(self.columns, self.separation)

    @property
    def bayes_error(self) -> float:
        """The lowest error rate that any classifier can have on one row of a new individual."""
        return self._rows.bayes_error

    def _draw(self, n: int, rng: np.random.Generator) -> Draw:
        groups = np.arange(n) // self.rows_per_group
        y = rng.integers(2, size=groups[-1] + 1)[groups]
        shared = rng.standard_normal((groups[-1] + 1, self.columns))[groups]
        specific = rng.standard_normal((n, self.columns))
        mixed = math.sqrt(self.likeness) * shared + math.sqrt(1 - self.likeness) * specific
        return Draw(self._rows._features(y, mixed), y, groups=groups)

    def _make_probes(self) -> Floats:
        return self._rows._make_probes()


@dataclass(frozen=True)
class Drifting(Population):
    """Two classes in two columns, whose centres circle each other. The truth is about the future.

    A sample covers the times from 0 to 1 evenly, and the true error is that from 1 to
    1 + `horizon`.

    Lesson 16 teaches it. See `coursetools.splits.forward`, and Gama and others (2014).

    Parameters
    ----------
    turn : float
        The angle in degrees through which the centres turn while the sample is collected.
    separation : float
        How many standard deviations apart they are.
    horizon : float
        How long the model will be used, as a share of the time that the sample covers.

    Examples
    --------
    >>> Drifting().sample(4).time.tolist()
    [0.0, 0.25, 0.5, 0.75]
    """

    turn: float = 90
    separation: float = 3
    horizon: float = 0.2

    def __post_init__(self) -> None:
        _inputs.real(self.turn, "turn")
        _inputs.amount(self.separation, "separation")
        _inputs.real(self.horizon, "horizon", above=0)

    @property
    def bayes_error(self) -> float:
        """The error rate of a model that knows where the centres are at every moment."""
        return lowest_error(self.separation, 0.5)

    def _centres(self, y: Floats, time: Floats) -> Floats:
        angle = math.radians(self.turn) * time
        direction = np.array([np.cos(angle), np.sin(angle)])
        return np.asarray((y - 0.5) * self.separation * direction).T

    def _draw(self, n: int, rng: np.random.Generator) -> Draw:
        y, time = rng.integers(2, size=n), np.arange(n) / n
        X = self._centres(y.astype(np.float64), time) + rng.standard_normal((n, 2))
        return Draw(X, y, time=time)

    def _make_probes(self) -> Floats:
        points = np.tile(even_normals(3), (2, 1))
        y, time = np.repeat([0.0, 1.0], len(points) // 2), 1 + self.horizon * ndtr(points[:, 2])
        return self._centres(y, time) + points[:, :2]
