"""The kept predictions of an evaluation, and everything that is computed from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coursetools import _inputs, _results
from coursetools._errors import InputError, warn
from coursetools._inputs import Label
from coursetools._results import Floats, counted
from coursetools.metrics import ConfusionMatrix, RegressionErrors, RocCurve, regression
from coursetools.metrics._confusion import tally
from coursetools.metrics._report import AVERAGES, RATIOS, averaged
from coursetools.metrics._roc import sweep
from coursetools.validation._fitting import Outcome
from coursetools.validation._score import Score

_OF_THE_MATRIX = ("accuracy", "error_rate", "balanced_accuracy", "mcc", "kappa")
_OF_A_CLASS = (*RATIOS, "auc")
_OF_NUMBERS = ("mae", "mse", "rmse", "r2")

_SMALL_FOLD = 30  # rows; below this, holding a fold out visibly shifts the scores of its model


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """A model's predictions on every test set of a partition. `evaluate` makes one.

    The predictions are kept, so asking for another metric needs no refit.
    """

    _model: str
    _method: str
    _actual: NDArray[Any]  # of every row: class numbers, or the numeric target
    _classes: tuple[Label, ...] | None
    _outcomes: tuple[Outcome, ...]

    @cached_property
    def _all(self) -> Outcome:
        def joined(name: str) -> Any:
            parts = [getattr(outcome, name) for outcome in self._outcomes]
            return None if any(part is None for part in parts) else np.concatenate(parts)

        return Outcome(*map(joined, ("rows", "predicted", "probabilities", "decisions")))

    @property
    def predictions(self) -> pd.DataFrame:
        """A row for each prediction: its split, its row's position, actual and predicted."""
        actual, predicted = self._actual[self._all.rows], self._all.predicted
        if self._classes is not None:
            actual, predicted = np.array(self._classes)[[actual, predicted],]
        sizes = [len(outcome.rows) for outcome in self._outcomes]
        split = np.repeat(np.arange(len(sizes)), sizes)
        return pd.DataFrame(
            {"split": split, "row": self._all.rows, "actual": actual, "predicted": predicted}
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
        self, metric: str, *, positive: Label | None = None, average: str | None = None
    ) -> Score:
        """Measure each test set.

        Parameters
        ----------
        metric : str
            For classes: accuracy, error_rate, balanced_accuracy, mcc, kappa, precision, recall,
            specificity, f1 or auc. For a numeric target: mae, mse, rmse or r2.
        positive : label, optional
            The class that precision, recall, specificity, f1 or auc is about. It may be left out
            if the labels are 0/1 or False/True.
        average : {"macro", "weighted", "micro"}, optional
            In place of `positive`, average over the classes, each against the rest. "micro" adds
            up their counts first, so it does not apply to auc.

        Examples
        --------
        >>> from sklearn.naive_bayes import GaussianNB
        >>> from coursetools import datasets, splits, validation
        >>> iris = datasets.iris()
        >>> run = validation.evaluate(GaussianNB(), iris.X, iris.y, splits.kfold(iris.y, seed=1))
        >>> run.score("recall", positive="virginica")
        recall 0.920 (SD 0.133 over 10 folds)
        """
        _inputs.choice(metric, "metric", (*_OF_THE_MATRIX, *_OF_A_CLASS, *_OF_NUMBERS))
        if metric in _OF_A_CLASS:
            chosen = self._chosen_classes(metric, positive, average)
        elif average is not None:
            raise InputError(f"{metric} is not an average over classes. Leave out average.")
        else:
            chosen = [] if positive is None else [self._positive(positive)]
        measure = partial(self._measure, metric, chosen, average)
        values = tuple(map(measure, self._outcomes))
        return Score(metric, values, self._unit, partial(self._pool, measure, metric, chosen))

    def confusion(self) -> ConfusionMatrix:
        """Count the predictions of all the splits in one confusion matrix."""
        return self._matrix(self._all, retested=self._retested)

    def roc(self, positive: Label | None = None) -> RocCurve:
        """Trace one ROC curve through the scores of all the splits.

        Warns
        -----
        EvaluationWarning
            If a test set has fewer than 30 rows or lacks a class. The pooled curve mixes different
            models' scores, and is then biased low: prefer ``score("auc").mean``.
        """
        label = self._positive(positive)
        curve = self._curve(self._all, label)
        self._warn_of_pooling([label])
        return curve

    def regression(self) -> RegressionErrors:
        """Measure the numeric predictions of all the splits together."""
        return self._errors(self._all)

    @property
    def _retested(self) -> bool:
        return bool(np.bincount(self._all.rows).max() > 1)

    @property
    def _unit(self) -> str:
        if self._method == "bootstrap":
            return "round"
        words = self._method.lower()
        return "fold" if "fold" in words or "leave" in words else "split"

    def _require_classes(self) -> tuple[Label, ...]:
        if self._classes is None:
            raise InputError(
                f"This metric is about classes, but {self._model} predicts numbers. "
                f"Choose one of {_inputs.listed(_OF_NUMBERS)}, or evaluate a classifier."
            )
        return self._classes

    def _positive(self, positive: Label | None) -> Label:
        return _inputs.positive_label(positive, self._require_classes())

    def _chosen_classes(self, metric: str, positive: Label | None, how: str | None) -> list[Label]:
        classes = self._require_classes()
        if how is None:
            if positive is None and len(classes) > 2:
                raise InputError(
                    f"Say which class {metric} is about, for example positive={classes[0]!r}, or "
                    f"pass average='macro'. The labels are {_inputs.listed(classes)}."
                )
            return [self._positive(positive)]
        if positive is not None:
            raise InputError("Pass positive for one class or average for all of them, not both.")
        _inputs.choice(how, "average", AVERAGES[:2] if metric == "auc" else AVERAGES)
        return list(classes)

    def _measure(self, metric: str, chosen: list[Label], how: str | None, part: Outcome) -> float:
        value: float
        if metric in _OF_NUMBERS:
            value = getattr(self._errors(part), metric)
        elif metric in _OF_THE_MATRIX:
            value = getattr(self._matrix(part), metric)
        elif metric == "auc":
            areas = [self._curve(part, label).auc for label in chosen]
            sizes = np.bincount(self._actual[part.rows], minlength=len(chosen))
            value = _results.average(areas, sizes if how == "weighted" else None)
        elif how is None:
            value = getattr(self._matrix(part).binary(chosen[0]), metric)
        else:
            value = averaged(self._matrix(part)._each_class(), metric, how)
        return value

    def _pool(self, measure: Callable[[Outcome], float], metric: str, chosen: list[Label]) -> float:
        if metric == "auc":
            self._warn_of_pooling(chosen)
        return measure(self._all)

    def _matrix(self, part: Outcome, *, retested: bool = False) -> ConfusionMatrix:
        classes = self._require_classes()
        return tally(self._actual[part.rows], part.predicted, classes, retested=retested)

    def _errors(self, part: Outcome) -> RegressionErrors:
        if self._classes is not None:
            raise InputError(
                f"This metric is about numbers, but {self._model} predicts classes. "
                "Choose a metric such as 'accuracy', or evaluate a regressor."
            )
        return regression(self._actual[part.rows], part.predicted)

    def _curve(self, part: Outcome, label: Label) -> RocCurve:
        scores = part.decisions if self._all.probabilities is None else part.probabilities
        if scores is None:
            raise InputError(
                f"An ROC curve needs a score for each class, but {self._model} gives only labels. "
                "Use a model with predict_proba or a one-against-rest decision_function."
            )
        classes = self._require_classes()
        if label not in classes:  # the target is all 0 or all 1
            return sweep(np.zeros(len(part.rows), dtype=bool), -scores[:, 0], label)
        i = classes.index(label)
        column = _inputs.numbers(scores[:, i], "the model's score", allow_infinite=True)
        return sweep(self._actual[part.rows] == i, column, label)

    def _warn_of_pooling(self, chosen: Sequence[Label]) -> None:
        if len(self._outcomes) > 1 and any(
            len(part.rows) < _SMALL_FOLD or np.isnan(self._curve(part, label).auc)
            for part in self._outcomes
            for label in chosen
        ):
            warn(
                "A pooled AUC ranks scores from different models against each other, and is biased "
                "low when test sets are this small. Prefer score('auc').mean, over folds that are "
                "large enough to hold every class."
            )

    def __repr__(self) -> str:
        headline = self.score("rmse" if self._classes is None else "accuracy")
        made = counted(len(self._all.rows), "prediction")
        return f"{self._model}, {self._method}: {made}\n  {headline!r}"
