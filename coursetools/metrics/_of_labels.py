"""The kinds of metric that come from a confusion matrix. A formula gives a fraction's two parts."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from coursetools._results import Undefined, average
from coursetools.metrics._counts import Counts, count
from coursetools.metrics._metric import Influence, Metric, Values
from coursetools.metrics._rows import Rows


@dataclass(frozen=True, kw_only=True, repr=False)
class OfTheMatrix(Metric):
    """A fraction of the whole matrix."""

    def _parts(self, counts: Counts) -> tuple[Any, Any]:
        return self.formula(counts)  # type: ignore[no-any-return]

    def _ratio(self, counts: Counts) -> Any:
        with np.errstate(invalid="ignore", divide="ignore"):
            top, bottom = self._parts(counts)
            return np.where(bottom == 0, np.nan, top / bottom)

    def _reason(self, counts: Counts, matrix: int) -> str:
        return self._why(counts.actual[:, matrix])

    def _of_counts(self, counts: Counts) -> Values:
        values = self._ratio(counts)
        undefined = np.flatnonzero(np.isnan(values))
        return Values(values, self._reason(counts, undefined[0]) if len(undefined) else "")

    def _values(self, rows: Rows) -> Values:
        return self._of_counts(count(rows.classes or (), rows.actual, rows.predicted, rows.splits))

    def _weights(self, counts: Counts, rows: Rows) -> Any:
        """In what corrects for chance, a small class matters as much as a large one."""
        return np.ones(len(rows.actual)) if self.proportion else 1 / counts.actual[rows.actual, 0]

    def _influence(self, rows: Rows) -> Influence:
        assert rows.predicted is not None
        counts = count(rows.classes or (), rows.actual, rows.predicted)
        if isinstance(estimate := self._of_counts(counts).first, Undefined):
            return Influence(estimate)
        slopes = counts.slopes(self._ratio, rows.actual, rows.predicted)
        weights = self._weights(counts, rows)
        return Influence(estimate, slopes, weights / weights.sum())


@dataclass(frozen=True, kw_only=True, repr=False)
class OfAClass(OfTheMatrix):
    """A fraction of one class's four counts, or an average of that over the classes."""

    averages: ClassVar[tuple[str, ...]] = ("macro", "weighted", "micro")

    def _parts(self, counts: Counts) -> tuple[Any, Any]:
        if self.average is None and self.positive not in counts.classes:  # 0/1 labels may lack it
            none = np.zeros_like(counts.tp[:1])
            arrays = (np.r_[x, none] for x in (counts.tp, counts.actual, counts.predicted))
            counts = Counts((*counts.classes, self.positive), *arrays)
        top, bottom = np.broadcast_arrays(*self.formula(counts))
        if self.average is None:
            place = counts.classes.index(self.positive)
            return top[place], bottom[place]
        if self.average == "micro":
            return top.sum(axis=0), bottom.sum(axis=0)
        shares = self._shares(counts, bottom)
        return np.where(shares == 0, 0, shares * top / bottom).sum(axis=0), shares.sum(axis=0)

    def _shares(self, counts: Counts, bottom: Any) -> Any:
        """Return each class's weight in an average. One that never occurs cannot undo it."""
        if self.average == "weighted":
            return np.where(counts.actual.real == 0, 0, counts.actual)
        return counts.actual.real.any(axis=1, keepdims=True) | (bottom.real != 0)

    def _reason(self, counts: Counts, matrix: int) -> str:
        if self.average in (None, "micro"):
            return self._why(counts.classes[0] if self.average else self.positive)
        bottom = self.formula(counts)[1]
        empty = np.flatnonzero(((bottom == 0) & (self._shares(counts, bottom) != 0))[:, matrix])
        found = average([Undefined(self._why(counts.classes[i])) for i in empty] or [0])
        return getattr(found, "reason", "no class has any rows")

    def _weights(self, counts: Counts, rows: Rows) -> Any:
        """A row is evidence as far as it counts in a denominator."""
        assert rows.predicted is not None
        if self.average in (None, "micro"):
            slopes = counts.slopes(lambda c: self._parts(c)[1], rows.actual, rows.predicted)
            return (slopes > 1e-9).astype(np.float64)
        bottom = self.formula(counts)[1]
        per_row = self._shares(counts, bottom) / np.where(bottom == 0, np.inf, bottom)
        total = replace(self, formula=lambda c: (per_row * self.formula(c)[1], 1), average="micro")
        return counts.slopes(lambda c: total._parts(c)[0], rows.actual, rows.predicted)
