"""The counts of many confusion matrices at once, as splits and bootstrap rounds need them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from coursetools._inputs import Label
from coursetools._results import Floats, Positions

# The imaginary part of f(x + ih), over h, is the slope of f, with no rounding error to speak of.
STEP = 1e-20


@dataclass(frozen=True, eq=False)
class Counts:
    """The diagonal and the two margins: a row for each class, a column for each matrix."""

    classes: tuple[Label, ...]
    tp: Any
    actual: Any
    predicted: Any

    @property
    def n(self) -> Any:
        """The number of rows."""
        return self.actual.sum(axis=0)

    @property
    def fn(self) -> Any:
        """Each class's false negatives."""
        return self.actual - self.tp

    @property
    def fp(self) -> Any:
        """Each class's false positives."""
        return self.predicted - self.tp

    @property
    def tn(self) -> Any:
        """Each class's true negatives."""
        return self.n - self.actual - self.fp

    def slopes(
        self, f: Callable[["Counts"], Any], actual: Positions, predicted: Positions
    ) -> Floats:
        """Return how far `f` of this one matrix moves with the weight of each of its rows."""
        nudge = 1j * STEP * np.eye(len(self.classes))
        of_tp, of_actual, of_predicted = (
            np.broadcast_to(
                f(replace(self, **{name: getattr(self, name) + nudge})).imag, len(nudge)
            )
            for name in ("tp", "actual", "predicted")
        )
        hits = np.where(actual == predicted, of_tp[actual], 0)
        return np.asarray((hits + of_actual[actual] + of_predicted[predicted]) / STEP)


def count(
    classes: tuple[Label, ...],
    actual: Positions,
    predicted: Any,
    matrix: Positions | None = None,
    copies: Any = None,
) -> Counts:
    """Tally pairs of class numbers, each `copies` times, into the matrix whose number it has."""
    shape = len(classes), 1 if matrix is None else int(matrix[-1]) + 1
    hits = actual == predicted

    def tally(codes: Positions, weights: Any) -> Floats:
        cells = codes if matrix is None else codes * shape[1] + matrix
        counts = np.bincount(cells, weights, shape[0] * shape[1])
        return counts.reshape(shape).astype(np.float64, copy=False)

    tp = tally(actual, hits if copies is None else hits * copies)
    return Counts(classes, tp, tally(actual, copies), tally(predicted, copies))
