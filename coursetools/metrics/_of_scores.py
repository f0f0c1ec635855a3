"""The kinds of metric that come from scores, probabilities or predicted numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from coursetools._errors import InputError
from coursetools._inputs import Label
from coursetools._results import Floats, Undefined, average
from coursetools.metrics._counts import STEP
from coursetools.metrics._metric import Influence, Metric, Values
from coursetools.metrics._rows import Rows


@dataclass(frozen=True, kw_only=True, repr=False)
class OfNumbers(Metric):
    """A formula of ``(actual, predicted, mean)``, which takes every mean with the last."""

    needs: ClassVar[str] = "numbers"
    power: int = 0  # of the target's unit, in the metric's

    def _about(self, rows: Rows, positive: Label | None, average: str | None) -> Self:
        if positive is not None or average is not None:
            raise InputError(
                f"{self.name} is not an average over classes, or about one of them. Leave out "
                "positive and average."
            )
        if rows.classes is not None:
            raise InputError(
                f"This metric is about numbers, but {rows.model} predicts classes. "
                "Choose a metric such as 'accuracy', or evaluate a regressor."
            )
        return self

    def _computed(self, rows: Rows, mean: Callable[[Any], Any]) -> tuple[Any, float]:
        """Return the formula's value, and the unit that it is in."""
        assert rows.predicted is not None
        largest = max(np.abs(rows.actual).max(), np.abs(rows.predicted).max())
        # Far from 1, a square would overflow or vanish. Dividing by a power of two is exact.
        unit = np.float64(1 if 1e-50 < largest < 1e50 else 2.0 ** (math.frexp(largest)[1] - 1))
        with np.errstate(all="ignore"):
            return self.formula(rows.actual / unit, rows.predicted / unit, mean), unit**self.power

    def _values(self, rows: Rows) -> Values:
        starts = rows.starts
        sizes = np.diff(starts, append=len(rows.actual))

        def mean(x: Floats) -> Any:
            """Give each row its test set's mean, which for equal values has no rounding error."""
            least, most = np.minimum.reduceat(x, starts), np.maximum.reduceat(x, starts)
            means = np.where(least == most, least, np.add.reduceat(x, starts) / sizes)
            return means.repeat(sizes) if len(starts) > 1 else means

        values, unit = self._computed(rows, mean)
        with np.errstate(all="ignore"):
            values = values[starts] * unit + 0.0
        if self.undefined:
            values[~np.isfinite(values)] = np.nan
        return Values(values, self._why())

    def _influence(self, rows: Rows) -> Influence:
        """The delta method: the formula's slope in each mean, times each row's part in that."""
        n, estimate, averaged = len(rows.actual), self._pooled(rows), []
        if not math.isfinite(estimate):
            return Influence(estimate)

        def mean(x: Any, nudged: int = -1) -> Any:
            averaged.append(x)
            size = np.abs(x).max() if len(averaged) - 1 == nudged else 0
            return x.mean() + 1j * STEP * size

        self._computed(rows, mean)
        values = np.zeros(n)
        for i, x in enumerate([x.real for x in averaged]):
            averaged.clear()
            moved, unit = self._computed(rows, partial(mean, nudged=i))
            values += moved.imag / STEP * unit * ((x - x.mean()) / (np.abs(x).max() or 1)) / n
        return Influence(estimate, values, np.full(n, 1 / n))


@dataclass(frozen=True, kw_only=True, repr=False)
class OfProbabilities(OfNumbers):
    """The same, of whether a class happened (0 or 1) and of the probability that it was given."""

    needs: ClassVar[str] = "probabilities"
    averages: ClassVar[tuple[str, ...]] = ("macro", "weighted")

    def _about(self, rows: Rows, positive: Label | None, average: str | None) -> Self:
        if positive is None and average is None and 1 < len(rows.scored) <= self.symmetric_up_to:
            return self  # which judges the probability that was given to the actual class
        return Metric._about(self, rows, positive, average)

    def _computed(self, rows: Rows, mean: Callable[[Any], Any]) -> tuple[Any, float]:
        with np.errstate(divide="ignore"):
            if self.positive is None and self.average is None:
                rows.probability(rows.scored[0])  # which refuses a model that has none
                assert rows.probabilities is not None
                given = rows.probabilities[np.arange(len(rows.actual)), rows.actual]
                return self.formula(np.ones(len(given)), given, mean), 1
            each = (
                share * self.formula(rows.holds(label).astype(float), rows.probability(label), mean)
                for label, share in _shares(self, rows).items()
            )
            return sum(each), 1


def _shares(metric: Metric, rows: Rows) -> dict[Label, float]:
    """Return the classes that a metric is about, each with its weight."""
    if metric.average is None:
        return {metric.positive: 1}
    sizes = np.bincount(rows.actual, minlength=len(rows.classes or ()))
    weights = sizes if metric.average == "weighted" else np.ones(len(sizes))
    pairs = zip(rows.classes or (), weights / weights.sum(), strict=True)
    return {label: share for label, share in pairs if share}


@dataclass(frozen=True, kw_only=True, repr=False)
class OfRanks(Metric):
    """A formula of the positive and the negative rows' scores, each sorted.

    Different models' scores are not on one scale, so an interval is for the mean over test sets.
    """

    needs: ClassVar[str] = "scores"
    averages: ClassVar[tuple[str, ...]] = ("macro", "weighted")
    needs_negatives: bool = True
    # From the flags of the positive rows and the scores, each row's influence and weight.
    influence: Callable[[Any, Floats], tuple[Floats, Floats]] | None = None

    @property
    def method(self) -> str:
        """How its interval is made, for independent rows."""
        return super().method if self.influence else "bootstrap"

    def _of_sorted(self, positives: Floats, negatives: Floats, label: Label) -> float:
        if not len(positives) or (self.needs_negatives and not len(negatives)):
            return Undefined(f"{'every' if len(positives) else 'no'} row is actually {label!r}")
        return float(self.formula(positives, negatives))

    def _of_a_class(self, rows: Rows, label: Label) -> list[float]:
        flags, scores = rows.holds(label), rows.score(label)
        parts = ((flags[part], scores[part]) for part in rows.test_sets)
        return [self._of_sorted(np.sort(x[held]), np.sort(x[~held]), label) for held, x in parts]

    def _values(self, rows: Rows) -> Values:
        found = {label: self._of_a_class(rows, label) for label in _shares(self, rows)}
        if self.average is None:
            return Values.of(found[self.positive])
        shares = (_shares(self, rows.take(part)) for part in rows.test_sets)
        return Values.of(
            [average([found[c][i] for c in each], each.values()) for i, each in enumerate(shares)]
        )

    def _estimate(self, rows: Rows) -> float:
        each, reason = self._values(rows)
        if not np.isnan(each).all():
            return float(np.nanmean(each))
        lacking = "no test set holds both positive and negative rows"
        return Undefined(reason if len(each) == 1 else lacking)

    def _influence(self, rows: Rows) -> Influence | None:
        if self.influence is None:
            return None
        if math.isnan(mean := self._estimate(rows)):
            return Influence(mean)
        each, (values, weights) = self._values(rows).each, np.zeros((2, len(rows.actual)))
        defined = np.flatnonzero(~np.isnan(each))
        for i in defined:
            place = rows.test_sets[i]
            part = rows.take(place)
            for label, share in _shares(self, part).items():
                flags = part.holds(label)
                influence, evidence = self.influence(flags, part.score(label))
                # How far this test set lies from the others is mostly the smaller class's doing.
                side = np.where(flags, flags.mean(), 1 - flags.mean())
                apart = (each[i] - mean) * (1 - side) / (side * len(side))
                values[place] += share * (influence + apart) / len(defined)
                weights[place] += share * evidence / len(defined)
        return Influence(mean, values, weights, rows.splits if len(each) > 1 else None)
