"""A model's answers for rows that it was tested on, and any metric of them."""

from dataclasses import dataclass, replace

import numpy as np

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Label
from coursetools._results import Positions, counted, frozen
from coursetools.metrics import _jackknife
from coursetools.metrics._catalogue import MetricLike, definition
from coursetools.metrics._confusion import ConfusionMatrix, tally
from coursetools.metrics._intervals import Interval
from coursetools.metrics._regression import RegressionErrors
from coursetools.metrics._roc import RocCurve, sweep
from coursetools.metrics._rows import Rows
from coursetools.metrics._scores import ranking, strays

_PERIODS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """Answers beside the truth. `predictions` makes them, as does `Evaluation.tested`."""

    _rows: Rows

    def measure(
        self, metric: MetricLike, *, positive: Label | None = None, average: str | None = None
    ) -> float:
        """Return the estimate of `interval` alone."""
        return definition(metric)._about(self._rows, positive, average)._estimate(self._rows)

    def by_period(
        self, metric: MetricLike, *, positive: Label | None = None, average: str | None = None
    ) -> list[float]:
        """Return `measure` for each period of time, earliest first."""
        chosen, periods = (
            definition(metric)._about(self._rows, positive, average),
            self._rows.periods,
        )
        if periods is None:
            raise InputError("These predictions have no time. Pass time, or a forward partition.")
        parts = (np.flatnonzero(periods == period) for period in np.unique(periods))
        return [chosen._estimate(self._rows.take(part)) for part in parts]

    def interval(
        self,
        metric: MetricLike,
        *,
        positive: Label | None = None,
        average: str | None = None,
        level: float = 0.95,
    ) -> Interval:
        """Return a metric with the interval that a report prints, allowing for groups and time.

        Lesson 20 teaches intervals, and docs/metrics.md has the method and its coverage.

        Parameters
        ----------
        metric : str or function
            Any name in the `catalogue`, or a function of ``(actual, predicted)``.
        positive : label, optional
            The class that a metric such as recall or AUC is about. It may be left out if the labels
            are 0/1 or False/True.
        average : {"macro", "weighted", "micro"}, optional
            In place of `positive`, average over the classes, each against the rest. "micro" adds
            up their counts first, so it does not apply to scores.
        level : float
            The share of samples whose interval is meant to hold the true value.
        """
        chosen = definition(metric)._about(self._rows, positive, average)
        return _jackknife.interval(chosen, self._rows, _inputs.level(level))

    def confusion(self) -> ConfusionMatrix:
        """Count the predicted classes in a confusion matrix."""
        definition("accuracy")._about(self._rows, None, None)
        return tally(self._rows)

    def roc(self, positive: Label | None = None) -> RocCurve:
        """Trace one ROC curve through all the scores."""
        return sweep(self._rows, definition("auc")._about(self._rows, positive, None).positive)

    def regression(self) -> RegressionErrors:
        """Measure the predicted numbers."""
        definition("rmse")._about(rows := self._rows, None, None)
        return RegressionErrors(frozen(rows.actual), frozen(np.asarray(rows.predicted)), _rows=rows)

    def __repr__(self) -> str:
        return f"Predictions for {counted(len(self._rows.actual), 'row')}"


def _periods(moments: Positions) -> Positions:
    """Cut time into periods of about equally many rows, and divide no moment."""
    sizes = np.bincount(moments)
    return np.asarray(((sizes.cumsum() - sizes) * _PERIODS // len(moments))[moments])


def predictions(
    actual: Column,
    predicted: Column = None,
    scores: Column = None,
    *,
    positive: Label | None = None,
    task: str | None = None,
    groups: Column = None,
    time: Column = None,
) -> Predictions:
    """Take one model's answers for test rows, each given once, to be measured by any metric.

    Parameters
    ----------
    actual : array-like
        Each row's class, or its numeric target.
    predicted, scores : array-like, optional
        The predicted classes or numbers, and scores that are higher for the positive class. Pass
        either or both. Scores that all lie from 0 to 1 also count as probabilities.
    positive : label, optional
        The class that the scores are for. It may be left out if the labels are 0/1 or False/True.
    task : {"classification", "regression"}, optional
        By default, the values decide.
    groups, time : array-like, optional
        What ties rows together, and when each was observed. The intervals allow for them.

    Examples
    --------
    >>> actual, said = [1] * 40, [1] * 30 + [0] * 10
    >>> predictions(actual, said).interval("accuracy")
    0.750 (95% Wilson interval 0.598 to 0.858)
    >>> predictions(actual, said, groups=sorted([1, 2, 3, 4, 5, 6, 7, 8] * 5)).interval("accuracy")
    0.750 (95% adjusted Wilson interval 0.330 to 0.948)
    """
    if predicted is None and scores is None:
        raise InputError("There is nothing to measure. Pass predicted, scores or both.")
    _inputs.same_rows(actual=actual, predicted=predicted, scores=scores, groups=groups, time=time)
    if task is None:
        pair = {"actual": actual, "predicted": predicted}
        classes = scores is not None or all(
            _inputs.repeats_like_classes(_inputs.column(x, name)) for name, x in pair.items()
        )
    else:
        classes = _inputs.choice(task, "task", ("classification", "regression")) != "regression"
    if not classes:
        if predicted is None or scores is not None:
            raise InputError("Scores need classes. Pass predicted numbers as predicted.")
        numbers = _inputs.numbers(actual, "actual"), _inputs.numbers(predicted, "predicted")
        rows = Rows(frozen(numbers[0]), frozen(numbers[1]))
    elif predicted is None:
        truth = _inputs.labels(actual, "actual")
        rows = Rows(frozen(truth.codes), None, truth.classes)
    else:
        truth, guess = _inputs.paired_labels(actual, predicted)
        rows = Rows(frozen(truth.codes), frozen(guess.codes), truth.classes)
    if scores is not None:
        table = frozen(ranking(scores, "scores"))[:, None]
        rows = replace(rows, scored=(_inputs.positive_label(positive, rows.classes or ()),))
        if strays(table).any():
            rows = replace(rows, decisions=table)
        else:
            rows = replace(rows, probabilities=table.clip(0, 1))
    periods = None if time is None else _periods(_inputs.moments(time))
    return Predictions(
        replace(rows, groups=None if groups is None else _inputs.groups(groups), periods=periods)
    )
