"""What a metric is. Each kind computes a formula's value, and each row's influence on it."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Label
from coursetools._results import Floats, Positions, Undefined
from coursetools.metrics._rows import Rows

Transform = Callable[[Any], Any]


class Values(NamedTuple):
    """A metric on each test set, and why it is undefined in the first where it is."""

    each: Floats
    reason: str

    @classmethod
    def of(cls, values: Sequence[float]) -> "Values":
        """Gather values that may be `Undefined`."""
        reasons = (value.reason for value in values if isinstance(value, Undefined))
        return cls(np.array(values, dtype=np.float64), next(reasons, "the metric gave NaN"))

    @property
    def first(self) -> float:
        """The value on the first test set."""
        return Undefined(self.reason) if math.isnan(self.each[0]) else float(self.each[0])


class Influence(NamedTuple):
    """An estimate, taken as a sum over the rows. Intervals and tests start from this."""

    estimate: float
    values: Floats = np.zeros(0)  # they add up to 0
    weights: Floats = np.zeros(0)  # each row's share of the evidence; they add up to 1
    test_sets: Positions | None = None  # each row's, if the estimate is a mean over several


@dataclass(frozen=True, kw_only=True, repr=False)
class Metric:
    """An entry of the `catalogue`. `definition` finds one.

    Attributes
    ----------
    name, title, meaning : str
        What it is called in code and in a sentence, and what it measures.
    synonyms : tuple of str
        Its other names.
    needs : {"labels", "scores", "probabilities", "numbers"}
        What a model must give.
    lowest, highest : float
        Its range.
    higher_is_better : bool
        Its direction.
    formula : function
        Its definition, which ``??`` shows.

    Examples
    --------
    >>> from coursetools import metrics
    >>> metrics.definition("sensitivity")
    recall: the share of the positive rows that were found
    """

    needs: ClassVar[str] = "labels"
    averages: ClassVar[tuple[str, ...]] = ()  # of one that is about a class

    name: str
    title: str
    meaning: str
    formula: Callable[..., Any]
    synonyms: tuple[str, ...] = ()
    lowest: float = 0
    highest: float = 1
    higher_is_better: bool = True
    reported: bool = False  # whether a report shows it unasked
    undefined: str | Callable[..., str] = ""  # why it may be, with {} for the class
    proportion: bool = False  # whether it is a plain count of successes over a count of tries
    scale: tuple[Transform, Transform] | None = None  # onto a proportion and back, if not linear
    symmetric_up_to: float = 0  # so many classes, it is the same whichever is the positive one
    positive: Label | None = None
    average: str | None = None

    @property
    def per_class(self) -> bool:
        """Whether it needs `positive` or `average`."""
        return bool(self.averages) and self.average is None

    @property
    def method(self) -> str:
        """How its interval is made, for independent rows."""
        if self.proportion and self.average is None:
            return "wilson"
        bounds = math.isfinite(self.lowest) + math.isfinite(self.highest)
        return ("jackknife", "log-scale jackknife", "adjusted Wilson")[bounds]

    def _about(self, rows: Rows, positive: Label | None, average: str | None) -> Self:
        """Check that it suits these rows, and settle which class or average is meant."""
        if rows.classes is None:
            raise InputError(
                f"This metric is about classes, but {rows.model} predicts numbers. "
                "Choose a metric such as 'rmse', or evaluate a classifier."
            )
        if self.needs == "labels" and rows.predicted is None:
            raise InputError(f"{self.name} needs predicted classes, and there are only scores.")
        if not self.per_class:
            if average not in (None, self.average):
                raise InputError(f"{self.name} is not an average over classes. Leave out average.")
            if positive is not None:
                _inputs.positive_label(positive, rows.classes)
            return self
        if average is not None:
            if positive is not None:
                raise InputError(
                    "Pass positive for one class or average for all of them, not both."
                )
            return replace(self, average=_inputs.choice(average, "average", self.averages))
        if positive is None and len(rows.scored) == 1 < len(rows.classes):
            positive = rows.scored[0]
        if positive is None and len(rows.classes) > 2:
            raise InputError(
                f"Say which class {self.name} is about, for example positive={rows.classes[0]!r}, "
                f"or pass average='macro'. The labels are {_inputs.listed(rows.classes)}."
            )
        return replace(self, positive=_inputs.positive_label(positive, rows.classes))

    def _values(self, rows: Rows) -> Values:
        """Measure each test set."""
        raise NotImplementedError

    def _pooled(self, rows: Rows) -> float:
        """Measure all the rows together."""
        return self._values(rows if rows.splits is None else replace(rows, splits=None)).first

    def _estimate(self, rows: Rows) -> float:
        """Return the one figure for all the test sets, which an interval is about."""
        return self._pooled(rows)

    def _influence(self, rows: Rows) -> Influence | None:
        """Return None if only the bootstrap can tell how far the estimate varies."""
        return None

    def _why(self, *about: Any) -> str:
        if callable(self.undefined):
            return self.undefined(*about)
        return self.undefined.format(*map(repr, about)) or "its denominator is zero"

    def _as_property(self, compute: Callable[[Any, Self], float]) -> Any:
        """Make the attribute of a result, whose help and source are the formula's."""
        return property(functools.wraps(self.formula)(lambda result: compute(result, self)))

    def __repr__(self) -> str:
        return f"{self.name}: {self.meaning}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Function(Metric):
    """Any function of ``(actual, predicted)``."""

    needs: ClassVar[str] = "predictions"
    lowest: float = -math.inf
    highest: float = math.inf

    @property
    def method(self) -> str:
        """How its interval is made."""
        return "bootstrap"

    def _about(self, rows: Rows, positive: Label | None, average: str | None) -> Self:
        if rows.predicted is None:
            raise InputError(f"{self.name} needs predictions, and there are only scores.")
        if positive is not None or average is not None:
            raise InputError(
                f"{self.name} is given only actual and predicted. Leave out positive and average, "
                "and set them within the function."
            )
        # No prediction is better than the truth, so that tells the direction.
        best = self._call(rows, rows.actual)
        worse = self._call(rows, np.roll(rows.actual, 1)) + self._call(rows, rows.predicted)
        return replace(self, higher_is_better=not 2 * best < worse)

    def _call(self, rows: Rows, predicted: Any) -> float:
        pair = np.array([rows.actual, predicted])
        value = self.formula(*(pair if rows.classes is None else np.array(rows.classes)[pair]))
        if np.shape(value) or np.asarray(value).dtype.kind not in "biuf":
            raise InputError(f"The metric {self.name} must return one number, not {value!r}.")
        return value if isinstance(value, Undefined) else float(value)

    def _values(self, rows: Rows) -> Values:
        parts = map(rows.take, rows.test_sets)
        return Values.of([self._call(part, part.predicted) for part in parts])
