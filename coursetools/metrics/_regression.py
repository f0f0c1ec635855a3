"""The errors of numeric predictions."""

from dataclasses import dataclass, field

import numpy as np

from coursetools import _inputs
from coursetools._results import Floats, counted, frozen, summary
from coursetools.metrics import _jackknife
from coursetools.metrics._catalogue import METRICS, MetricLike, definition
from coursetools.metrics._intervals import Interval
from coursetools.metrics._metric import Metric
from coursetools.metrics._rows import Rows, with_groups


@dataclass(frozen=True, eq=False, repr=False)
class RegressionErrors:
    """How far numeric predictions are from the actual values. `regression` makes one.

    Attributes
    ----------
    actual, predicted : ndarray
        A number for each row.
    """

    actual: Floats
    predicted: Floats
    _rows: Rows | None = field(default=None, kw_only=True)  # if they come from an evaluation

    @property
    def residuals(self) -> Floats:
        """Actual minus predicted, for each row."""
        return self.actual - self.predicted

    @property
    def total_absolute_error(self) -> float:
        """The sum of the rows' errors. It grows with the number of rows, so compare means."""
        return float(np.abs(self.residuals).sum())

    def _value(self, metric: Metric) -> float:
        return metric._pooled(Rows(self.actual, self.predicted))

    mae = METRICS["mae"]._as_property(_value)
    mse = METRICS["mse"]._as_property(_value)
    rmse = METRICS["rmse"]._as_property(_value)
    r2 = METRICS["r2"]._as_property(_value)

    def interval(
        self, metric: MetricLike, *, groups: _inputs.Column = None, level: float = 0.95
    ) -> Interval:
        """Return the interval that a report prints: a jackknife over rows or `groups`.

        Examples
        --------
        >>> regression([10, 20, 30, 40, 50], [12, 20, 26, 41, 47]).interval("mae")
        2.000 (95% log-scale jackknife interval 0.749 to 5.338)
        """
        rows = with_groups(self._rows or Rows(self.actual, self.predicted), groups)
        chosen = definition(metric)._about(rows, None, None)
        return _jackknife.interval(chosen, rows, _inputs.level(level))

    def __repr__(self) -> str:
        return summary(
            f"Errors over {counted(len(self.actual), 'row')}",
            {
                "total absolute error": self.total_absolute_error,
                "MAE": self.mae,
                "MSE": self.mse,
                "RMSE": self.rmse,
                "R²": self.r2,
            },
        )


def regression(actual: _inputs.Column, predicted: _inputs.Column) -> RegressionErrors:
    """Measure the errors of numeric predictions. Lesson 12 teaches them.

    Examples
    --------
    >>> regression([10, 20, 30], [12, 20, 26])
    Errors over 3 rows
      total absolute error  6.000
      MAE                   2.000
      MSE                   6.667
      RMSE                  2.582
      R²                    0.900
    """
    truth, guess = _inputs.numbers(actual, "actual"), _inputs.numbers(predicted, "predicted")
    _inputs.same_rows(actual=actual, predicted=predicted)
    return RegressionErrors(frozen(truth), frozen(guess))
