"""One metric over all the splits of an evaluation."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coursetools._results import Floats, Undefined, counted, frozen, number


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """A metric on each test set, with its mean and spread. `Evaluation.score` makes one.

    Attributes
    ----------
    metric : str
        The name of the metric.
    """

    metric: str
    _values: tuple[float, ...]
    _unit: str  # what a split is called: a fold, a round or a split
    _pool: Callable[[], float]  # called on demand, as pooling an AUC may deserve a warning

    @property
    def per_split(self) -> Floats:
        """The metric on each test set, NaN where it is undefined."""
        return frozen(np.array(self._values, dtype=np.float64))

    @property
    def _undefined(self) -> list[Undefined]:
        return [value for value in self._values if isinstance(value, Undefined)]

    def _over_defined(self, statistic: Callable[[Floats], np.floating]) -> float:
        if len(self._undefined) == len(self._values):
            return self._undefined[0]
        return float(statistic(self.per_split))

    @property
    def mean(self) -> float:
        """The mean over the splits where the metric is defined."""
        return self._over_defined(np.nanmean)

    @property
    def std(self) -> float:
        """The standard deviation (divisor n) over those splits. It is not a confidence interval."""
        return self._over_defined(np.nanstd)

    @property
    def pooled(self) -> float:
        """The metric on the predictions of all the splits, taken together."""
        return self._pool()

    def __repr__(self) -> str:
        total, skipped = len(self._values), self._undefined
        if total == 1:
            return f"{self.metric} {number(self.mean)}" + ("" if skipped else " (one test set)")
        if len(skipped) == total:
            return (
                f"{self.metric} undefined in all {counted(total, self._unit)} "
                f"(in the first, {skipped[0].reason})"
            )
        spread = f"SD {number(self.std)} over {counted(total - len(skipped), self._unit)}"
        if skipped:
            spread += f"; skipped {len(skipped)} where it is undefined: {skipped[0].reason}"
        return f"{self.metric} {number(self.mean)} ({spread})"
