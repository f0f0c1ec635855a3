"""The four counts of a yes-or-no decision, and their ratios."""

from dataclasses import dataclass

from coursetools import _inputs
from coursetools._results import ratio, summary
from coursetools.metrics._catalogue import METRICS
from coursetools.metrics._metric import Metric


@dataclass(frozen=True, repr=False)
class BinaryCounts:
    """One class against all the rest. Lesson 09 teaches its ratios.

    Attributes
    ----------
    tp, fn, fp, tn : int
        True positives, false negatives, false positives and true negatives.
    positive : label
        The class that counts as positive.

    Examples
    --------
    >>> BinaryCounts(tp=0, fn=2, fp=0, tn=1)
    Positive class 1: TP 0, FN 2, FP 0, TN 1
      accuracy     0.333
      sensitivity  0.000
      specificity  1.000
      precision    undefined (no row was predicted 1)
      F1           0.000
    """

    tp: int
    fn: int
    fp: int
    tn: int
    positive: _inputs.Label = 1

    def __post_init__(self) -> None:
        for name in ("tp", "fn", "fp", "tn"):
            object.__setattr__(self, name, _inputs.whole(getattr(self, name), name, 0))

    @property
    def accuracy(self) -> float:
        """The share of all rows that are put on the right side."""
        return ratio(self.tp + self.tn, self.tp + self.fn + self.fp + self.tn, "there are no rows")

    def _ratio(self, metric: Metric) -> float:
        top, bottom = metric.formula(self)
        return ratio(top, bottom, "" if bottom else metric._why(self.positive))

    recall = sensitivity = METRICS["recall"]._as_property(_ratio)
    specificity = METRICS["specificity"]._as_property(_ratio)
    fpr = METRICS["fpr"]._as_property(_ratio)
    precision = METRICS["precision"]._as_property(_ratio)
    npv = METRICS["npv"]._as_property(_ratio)
    f1 = METRICS["f1"]._as_property(_ratio)

    def fbeta(self, b: float) -> float:
        """Return the F-score in which recall matters `b` times as much as precision.

        Examples
        --------
        >>> round(BinaryCounts(tp=6, fn=2, fp=1, tn=3).fbeta(2), 3)
        0.769
        """
        weight = _inputs.real(b, "b", above=0) ** 2
        found = (1 + weight) * self.tp
        reason = f"no row is {self.positive!r} or was predicted so"
        return ratio(found, found + weight * self.fn + self.fp, reason)

    def __repr__(self) -> str:
        return summary(
            f"Positive class {self.positive!r}: "
            f"TP {self.tp}, FN {self.fn}, FP {self.fp}, TN {self.tn}",
            {
                "accuracy": self.accuracy,
                "sensitivity": self.sensitivity,
                "specificity": self.specificity,
                "precision": self.precision,
                "F1": self.f1,
            },
        )
