"""The kept predictions of an evaluation, and everything that is computed from them."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs
from coursetools._errors import warn
from coursetools._inputs import Label
from coursetools._results import Floats, Positions, Undefined, counted
from coursetools.metrics import (
    ConfusionMatrix,
    Interval,
    Metric,
    MetricLike,
    Predictions,
    RegressionErrors,
    RocCurve,
    definition,
)
from coursetools.metrics._rows import Rows
from coursetools.splits import Partition
from coursetools.validation._fitting import Job, Outcome
from coursetools.validation._score import Score

_SMALL_FOLD = 30  # rows; below this, holding a fold out visibly shifts the scores of its model


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """A model's predictions on every test set of a partition. `evaluate` makes one.

    The predictions are kept, so asking for another metric needs no refit.
    """

    _model: str
    _partition: Partition
    _actual: NDArray[Any]  # of every row: class numbers, or the numeric target
    _classes: tuple[Label, ...] | None
    _all: Outcome  # of one split after another
    _sizes: Positions  # of the test sets
    _groups: Positions | None = None  # of every row, as are the periods
    _periods: Positions | None = None

    @cached_property
    def _rows(self) -> Rows:
        made, splits = self._all, np.arange(len(self._sizes)).repeat(self._sizes)
        groups, periods = (x if x is None else x[made.rows] for x in (self._groups, self._periods))
        if periods is None and self._partition.kind in ("forward", "TimeSeriesSplit"):
            periods = splits if len(self._sizes) > 1 else None
        return Rows(
            self._actual[made.rows],
            made.predicted,
            self._classes,
            self._classes or (),
            made.probabilities,
            made.decisions,
            groups,
            periods,
            splits,
            self._model,
            retested=bool(np.bincount(made.rows).max() > 1),
            unknown_groups=self._partition.grouped and groups is None,
        )

    @property
    def tested(self) -> Predictions:
        """The answers of all the splits, with what is known of their groups and periods."""
        return Predictions(self._rows)

    @property
    def predictions(self) -> pd.DataFrame:
        """A row for each prediction: its split, its row's position, actual and predicted."""
        actual, predicted, splits = self._rows.actual, self._all.predicted, self._rows.splits
        if self._classes is not None:
            actual, predicted = np.array(self._classes)[[actual, predicted],]
        return pd.DataFrame(
            {"split": splits, "row": self._all.rows, "actual": actual, "predicted": predicted}
        )

    @property
    def probabilities(self) -> pd.DataFrame | None:
        """The rows of `predictions` with a column for each class, or None if the model has none.

        A class that was missing from a training set has probability 0 in that split.
        """
        return self._by_class(self._all.probabilities)

    @property
    def decision_scores(self) -> pd.DataFrame | None:
        """The model's ``decision_function``, laid out like `probabilities`, or None."""
        return self._by_class(self._all.decisions)

    def _by_class(self, scores: Floats | None) -> pd.DataFrame | None:
        return None if scores is None else pd.DataFrame(scores, columns=self._classes, copy=True)

    def score(
        self, metric: MetricLike, *, positive: Label | None = None, average: str | None = None
    ) -> Score:
        """Measure each test set.

        `metric` is any name in ``metrics.catalogue()``, or a function of ``(actual, predicted)``.
        The other arguments are as for `coursetools.metrics.Predictions.interval`.

        Examples
        --------
        >>> from sklearn.naive_bayes import GaussianNB
        >>> from coursetools import datasets, splits, validation
        >>> iris = datasets.iris()
        >>> run = validation.evaluate(GaussianNB(), iris.X, iris.y, splits.kfold(iris.y, seed=1))
        >>> run.score("recall", positive="virginica")
        recall 0.920 (SD 0.133 over 10 folds)
        """
        chosen = definition(metric)._about(self._rows, positive, average)
        values, reason = chosen._values(self._rows)
        first = Undefined(reason) if np.isnan(values).any() else None
        name = metric if isinstance(metric, str) else chosen.name
        return Score(name, values, first, self._unit, partial(self._pooled, chosen), chosen)

    def interval(
        self,
        metric: MetricLike,
        *,
        positive: Label | None = None,
        average: str | None = None,
        level: float = 0.95,
    ) -> Interval:
        """Return the interval that a report prints, allowing for folds, groups and periods.

        The estimate pools the test sets, except that one of ranks, such as AUC, is their mean. No
        row may have been tested twice. Lesson 20 teaches it, and the arguments are as for `score`.

        Examples
        --------
        >>> from sklearn.naive_bayes import GaussianNB
        >>> from coursetools import datasets, splits, validation
        >>> iris = datasets.iris()
        >>> run = validation.evaluate(GaussianNB(), iris.X, iris.y, splits.kfold(iris.y, seed=1))
        >>> run.interval("accuracy")
        0.960 (95% adjusted Wilson interval 0.907 to 0.983)
        """
        return self.tested.interval(metric, positive=positive, average=average, level=level)

    def confusion(self) -> ConfusionMatrix:
        """Count the predictions of all the splits in one confusion matrix."""
        return self.tested.confusion()

    def roc(self, positive: Label | None = None) -> RocCurve:
        """Trace one ROC curve through the scores of all the splits.

        Warns
        -----
        EvaluationWarning
            If a test set has fewer than 30 rows or lacks a class. The pooled curve mixes different
            models' scores, and is then biased low: prefer ``score("auc").mean``.
        """
        curve = self.tested.roc(positive)
        self._warn_of_pooling(definition("auc")._about(self._rows, curve.positive, None))
        return curve

    def regression(self) -> RegressionErrors:
        """Measure the numeric predictions of all the splits together."""
        return self.tested.regression()

    @property
    def _usual_metric(self) -> str:
        return "rmse" if self._classes is None else "accuracy"

    @property
    def _unit(self) -> str:
        if self._partition.kind == "bootstrap":
            return "round"
        words = self._partition.kind.lower()
        return "fold" if "fold" in words or "leave" in words else "split"

    def _pooled(self, metric: Metric) -> float:
        if metric.needs == "scores":
            self._warn_of_pooling(metric)
        return metric._pooled(self._rows)

    def _warn_of_pooling(self, metric: Metric) -> None:
        if len(self._sizes) > 1 and (
            self._sizes.min() < _SMALL_FOLD or np.isnan(metric._values(self._rows).each).any()
        ):
            warn(
                f"A pooled {metric.title} ranks scores from different models against each other, "
                "and is biased low when test sets are this small. Prefer "
                f"score({metric.name!r}).mean, over folds that are large enough to hold every "
                "class."
            )

    def __repr__(self) -> str:
        headline = self.score(self._usual_metric)
        made = counted(len(self._all.rows), "prediction")
        return f"{self._model}, {self._partition.kind}: {made}\n  {headline!r}"


def kept(
    job: Job, partition: Partition, actual: NDArray[Any], outcome: Outcome, sizes: Positions
) -> Evaluation:
    """Keep a job's predictions, and not its model or its features."""
    name, groups = (
        type(job.model).__name__,
        None if job.groups is None else _inputs.groups(job.groups),
    )
    return Evaluation(name, partition, actual, job.classes, outcome, sizes, groups)
