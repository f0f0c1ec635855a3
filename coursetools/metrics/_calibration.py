"""Whether predicted probabilities come true as often as they say."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._results import Floats, counted, frozen, summary
from coursetools.metrics._catalogue import METRICS
from coursetools.metrics._intervals import wilson
from coursetools.metrics._metric import Metric
from coursetools.metrics._scores import scored, strays


@dataclass(frozen=True, eq=False, repr=False)
class Calibration:
    """Probabilities beside what happened. `calibration` makes one.

    Attributes
    ----------
    positive : label
        The class whose probability was predicted.
    """

    positive: Label
    _happened: NDArray[np.bool_]
    _said: Floats
    _edges: Floats  # between the bins

    def _value(self, metric: Metric) -> float:
        with np.errstate(divide="ignore"):
            return float(metric.formula(self._happened, self._said, np.mean)) + 0.0

    brier = METRICS["brier"]._as_property(_value)
    log_loss = METRICS["log_loss"]._as_property(_value)

    @property
    def bins(self) -> pd.DataFrame:
        """The reliability table, with a row for each bin that is not empty.

        Its columns are the mean ``predicted`` probability, the ``observed`` share of positives, the
        ``low`` and ``high`` ends of that share's 95% Wilson interval, and the number of ``rows``.
        """
        index = np.unique(self._edges.searchsorted(self._said), return_inverse=True)[1]
        rows = np.bincount(index)
        predicted, observed = (np.bincount(index, x) / rows for x in (self._said, self._happened))
        low, high = wilson(observed, rows)
        return pd.DataFrame(
            {"predicted": predicted, "observed": observed, "low": low, "high": high, "rows": rows}
        )

    @property
    def calibration_error(self) -> float:
        """The mean gap between predicted and observed in `bins`, each counted by its rows."""
        bins = self.bins
        return float(np.average((bins["predicted"] - bins["observed"]).abs(), weights=bins["rows"]))

    def __repr__(self) -> str:
        impossible = int(np.count_nonzero(self._said == 1 - self._happened))
        infinite = f"infinite (what happened had probability 0 in {counted(impossible, 'row')})"
        return summary(
            f"Probabilities of class {self.positive!r} in {counted(len(self._said), 'row')}",
            {
                "Brier score": self.brier,
                "log loss": infinite if impossible else self.log_loss,
                "calibration error": self.calibration_error,
            },
        )


def calibration(
    actual: Column,
    probabilities: Column,
    *,
    positive: Label | None = None,
    bins: int = 10,
    strategy: str = "uniform",
) -> Calibration:
    """Measure the predicted probabilities of one class against what happened.

    Lesson 19 teaches it. See `roc` for how well they rank, and Brier (1950).

    Parameters
    ----------
    actual, probabilities, positive
        As for `roc`, except that each probability must lie from 0 to 1.
    bins : int
        How many bins the reliability table has.
    strategy : {"uniform", "quantile"}
        Bins of equal width, or with about equally many rows. A bin includes its upper edge.

    Examples
    --------
    >>> calibration([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
    Probabilities of class 1 in 4 rows
      Brier score        0.130
      log loss           0.399
      calibration error  0.050
    """
    happened, said, label = scored(actual, probabilities, positive, "probabilities")
    if (outside := strays(said)).any():
        raise InputError(
            f"probabilities must lie from 0 to 1, but row {outside.argmax()} (counting from 0) is "
            f"{said[outside.argmax()]:.12g}. Use predict_proba, and divide percentages by 100."
        )
    said, bins = said.clip(0, 1), _inputs.whole(bins, "bins", 1, 10_000)
    edges = np.arange(1, bins) / bins
    if _inputs.choice(strategy, "strategy", ("uniform", "quantile")) == "quantile":
        edges = np.quantile(said, edges)
    return Calibration(label, frozen(happened), frozen(said), edges)
