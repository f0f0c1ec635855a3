"""The ROC curve and the area under it."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._results import Floats, Positions, frozen, ratio
from coursetools.metrics._binary import BinaryCounts


@dataclass(frozen=True, eq=False, repr=False)
class RocCurve:
    """The hit rate and the false-alarm rate at every threshold. `roc` makes one.

    Attributes
    ----------
    thresholds : ndarray
        Each distinct score, highest first, after one threshold that no score reaches: infinity,
        or NaN if a score is itself infinite. A row is positive at or above the threshold.
    positive : label
        The class that counts as positive.
    """

    thresholds: Floats
    positive: Label
    _tp: Positions
    _fp: Positions

    @property
    def tpr(self) -> Floats:
        """The true positive rate at each threshold."""
        return frozen(self._tp / (self._tp[-1] or math.nan))

    @property
    def fpr(self) -> Floats:
        """The false positive rate at each threshold."""
        return frozen(self._fp / (self._fp[-1] or math.nan))

    @property
    def precision(self) -> Floats:
        """The precision at each threshold. It is NaN at the first, where no row is positive."""
        return frozen(np.r_[math.nan, self._tp[1:] / (self._tp + self._fp)[1:]])

    @property
    def auc(self) -> float:
        """The area under the curve: the chance that a positive outscores a negative, ties half."""
        twice_area = int(np.diff(self._fp) @ (self._tp[1:] + self._tp[:-1]))
        reason = f"{'every' if self._tp[-1] else 'no'} row is actually {self.positive!r}"
        return ratio(twice_area, 2 * int(self._tp[-1]) * int(self._fp[-1]), reason)

    def at(self, threshold: float) -> BinaryCounts:
        """Count the outcomes when a row is positive at or above `threshold`.

        Examples
        --------
        >>> roc([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1]).at(0.5).recall
        1.0
        """
        [level] = _inputs.numbers([threshold], "threshold", allow_infinite=True)
        i = np.count_nonzero(self.thresholds[1:] >= level)
        tp, fp = self._tp[i], self._fp[i]
        return BinaryCounts(tp, self._tp[-1] - tp, fp, self._fp[-1] - fp, self.positive)

    def __repr__(self) -> str:
        return (
            f"ROC curve for class {self.positive!r}: AUC {self.auc:.4f} "
            f"({self._tp[-1]:,} positive and {self._fp[-1]:,} negative rows)"
        )


def sweep(is_positive: NDArray[np.bool_], scores: Floats, positive: Label) -> RocCurve:
    """Lower the threshold through scores that are already checked. Tied rows move together."""
    levels, sizes = np.unique(scores, return_counts=True)
    hits = np.sort(scores[is_positive])
    tp = np.r_[0, len(hits) - np.searchsorted(hits, levels)[::-1]]
    fp = np.r_[0, np.cumsum(sizes[::-1])] - tp
    out_of_reach = math.inf if levels[-1] < math.inf else math.nan
    return RocCurve(frozen(np.r_[out_of_reach, levels[::-1]]), positive, tp, fp)


def roc(actual: Column, scores: Column, *, positive: Label | None = None) -> RocCurve:
    """Trace the true positive rate against the false positive rate as the threshold falls.

    Parameters
    ----------
    actual : array-like
        A class label for each row. Every class but the positive one counts as negative.
    scores : array-like
        A number for each row, where higher always means "more positive": the curve is never
        flipped to look better. From a DataFrame, the column named like the positive class.
    positive : label
        The class of interest. It may be left out only if the labels are 0/1 or False/True.

    Examples
    --------
    >>> curve = roc([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
    >>> curve
    ROC curve for class 1: AUC 0.8750 (2 positive and 2 negative rows)
    >>> curve.fpr, curve.tpr
    (array([0. , 0. , 0.5, 1. ]), array([0. , 0.5, 1. , 1. ]))
    """
    truth = _inputs.labels(actual, "actual")
    label = _inputs.positive_label(positive, truth.classes)
    if isinstance(scores, pd.DataFrame) and scores.shape[1] > 1:
        names: list[Label] = list(scores.columns)
        if names.count(label) != 1:
            raise InputError(
                f"scores has the columns {_inputs.listed(names)}, and needs exactly one named "
                f"{label!r}. Pass the column that scores the positive class."
            )
        scores = scores.take([names.index(label)], axis=1)
    values = _inputs.numbers(scores, "scores", allow_infinite=True)
    _inputs.same_rows(actual=actual, scores=scores)
    return sweep(truth.equal_to(label), values, label)
