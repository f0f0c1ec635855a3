"""The .632 and .632+ bootstrap estimates of the error rate (Efron and Tibshirani, 1997)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from coursetools import _inputs, splits
from coursetools._errors import InputError
from coursetools._results import Positions, summary
from coursetools.validation._evaluate import predicts_classes, prepare
from coursetools.validation._running import run


@dataclass(frozen=True, repr=False)
class Bootstrap632:
    """Error rates from the bootstrap. `bootstrap_632` makes one.

    Attributes
    ----------
    resubstitution : float
        The error on the training rows of the model fitted on all rows. It is optimistic.
    out_of_bag : float
        Each row's mean error over the rounds that missed it, averaged over the rows that were
        missed at least once. It is pessimistic.
    no_information : float
        The error if the resubstitution predictions were dealt to the rows at random.

    Examples
    --------
    >>> round(Bootstrap632(0.1, 0.6, 0.25).e632_plus, 4)
    0.4712
    """

    resubstitution: float
    out_of_bag: float
    no_information: float

    @property
    def e632(self) -> float:
        """A fixed blend of the optimistic and the pessimistic error."""
        return 0.368 * self.resubstitution + 0.632 * self.out_of_bag

    @property
    def overfitting(self) -> float:
        """How far, from 0 to 1, out-of-bag lies from resubstitution towards no information."""
        rise = min(self.out_of_bag, self.no_information) - self.resubstitution
        return rise / (self.no_information - self.resubstitution) if rise > 0 else 0.0

    @property
    def e632_plus(self) -> float:
        """The blend, moved towards the out-of-bag error as far as the model overfits."""
        rise = min(self.out_of_bag, self.no_information) - self.resubstitution
        return self.e632 + rise * 0.368 * 0.632 * self.overfitting / (1 - 0.368 * self.overfitting)

    def __repr__(self) -> str:
        return summary(
            "Bootstrap estimates of the error rate",
            {
                "resubstitution": self.resubstitution,
                "out-of-bag": self.out_of_bag,
                ".632": self.e632,
                ".632+": self.e632_plus,
            },
        )


def bootstrap_632(
    model: Any,
    X: _inputs.Table,
    y: _inputs.Column,
    *,
    rounds: int = 200,
    seed: int = 0,
    n_jobs: int | None = None,
    shortcuts: bool = True,
) -> Bootstrap632:
    """Estimate a classifier's error rate by blending resubstitution with the bootstrap.

    Parameters
    ----------
    model, X, y, n_jobs, shortcuts
        As for `evaluate`.
    rounds, seed : int
        As for `coursetools.splits.bootstrap`.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets
    >>> iris = datasets.iris()
    >>> errors = bootstrap_632(GaussianNB(), iris.X, iris.y, rounds=50)
    >>> errors.resubstitution < errors.e632 < errors.e632_plus < errors.out_of_bag
    True
    """
    if not predicts_classes(_inputs.estimator(model), _inputs.column(y, "y")):
        raise InputError(
            "bootstrap_632 estimates an error rate, so model must be a classifier. "
            "For a regressor, use evaluate(model, X, y, splits.bootstrap(y))."
        )
    job, actual, draws = prepare(model, X, y, splits.bootstrap(y, rounds, seed=seed))
    trained_on, missed = (
        run(job, actual, partition, n_jobs=n_jobs, shortcuts=shortcuts, scores=False)[0]
        for partition in (splits.resubstitution(len(actual)), draws)
    )
    return blend(actual, trained_on.predicted, missed.rows, missed.predicted)


def blend(
    actual: Positions, trained_on: Positions, rows: Positions, predicted: Positions
) -> Bootstrap632:
    """Work the estimates out from the resubstitution predictions, and those of the missed rows."""
    times, errors = np.bincount(rows), np.bincount(rows, actual[rows] != predicted)
    out_of_bag = float((errors / np.maximum(times, 1)).sum() / np.count_nonzero(times))
    n, by_chance = len(actual), int(np.bincount(actual)[trained_on].sum())
    return Bootstrap632(
        int(np.count_nonzero(trained_on != actual)) / n, out_of_bag, 1 - by_chance / n**2
    )
