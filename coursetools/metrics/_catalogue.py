"""Every metric, defined once. To add one, write its formula here under `_metric`.

The kind says what the formula is given. Its docstring's first line is the metric's meaning. Values
on each split, intervals, tests, the report and the docs' table all follow from the entry.
"""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._quoting import suggestion
from coursetools._results import Floats
from coursetools.metrics import _ranks
from coursetools.metrics._counts import Counts
from coursetools.metrics._metric import Function, Metric
from coursetools.metrics._of_labels import OfAClass, OfTheMatrix
from coursetools.metrics._of_scores import OfNumbers, OfProbabilities, OfRanks

MetricLike = str | Metric | Callable[[Any, Any], float]
Fraction = tuple[Any, Any]  # a numerator and a denominator
Mean = Callable[[Any], Any]

METRICS: dict[str, Any] = {}  # by name, in the order in which they are shown
_LOSS: dict[str, Any] = {"highest": math.inf, "higher_is_better": False}


def _metric(kind: type[Metric], title: str, *synonyms: str, **facts: Any) -> Callable[[Any], Any]:
    def enter(formula: Any) -> Any:
        name, line = formula.__name__, (formula.__doc__ or title).splitlines()[0]
        facts.update(name=name, title=title, meaning=line[0].lower() + line[1:].rstrip("."))
        METRICS[name] = kind(formula=formula, synonyms=synonyms, **facts)
        return formula

    return enter


@_metric(OfTheMatrix, "accuracy", "acc", proportion=True, reported=True)
def accuracy(c: Counts) -> Fraction:
    """The share of rows given the right class."""
    return c.tp.sum(axis=0), c.n


@_metric(OfTheMatrix, "error rate", "error", proportion=True, higher_is_better=False)
def error_rate(c: Counts) -> Fraction:
    """The share of rows given a wrong class."""
    return c.fn.sum(axis=0), c.n


_NO_POSITIVES, _NO_NEGATIVES = "no row is actually {}", "every row is actually {}"
_NEITHER = "no row is {} or was predicted so"


@_metric(
    OfAClass,
    "balanced accuracy",
    "macro_recall",
    average="macro",
    undefined=_NO_POSITIVES,
    reported=True,
)
def balanced_accuracy(c: Counts) -> Fraction:
    """The mean of the classes' recalls."""
    return recall(c)  # type: ignore[no-any-return]


@_metric(OfAClass, "macro F1", "f1_macro", average="macro", undefined=_NEITHER, reported=True)
def macro_f1(c: Counts) -> Fraction:
    """The mean of the classes' F1 scores."""
    return f1(c)  # type: ignore[no-any-return]


@_metric(
    OfTheMatrix,
    "kappa",
    "cohen_kappa",
    lowest=-1,
    undefined="every row and prediction is of one class",
)
def kappa(c: Counts) -> Fraction:
    """The accuracy, from 0 for guessing with the same shares to 1 for no errors (Cohen, 1960)."""
    by_chance = (c.actual * c.predicted).sum(axis=0)
    return c.n * c.tp.sum(axis=0) - by_chance, c.n**2 - by_chance


def _no_variance(sizes: Floats) -> str:
    several = np.count_nonzero(sizes) > 1
    return "every prediction is the same" if several else "every row is of the same class"


@_metric(OfTheMatrix, "MCC", "matthews_corrcoef", "phi", lowest=-1, undefined=_no_variance)
def mcc(c: Counts) -> Fraction:
    """The correlation between the actual and the predicted classes (Matthews, 1975)."""
    covariance = c.n * c.tp.sum(axis=0) - (c.actual * c.predicted).sum(axis=0)
    variances = [c.n**2 - (sizes**2).sum(axis=0) for sizes in (c.actual, c.predicted)]
    return covariance, np.sqrt(variances[0] * variances[1])


@_metric(
    OfRanks,
    "AUC",
    "roc_auc",
    "auroc",
    influence=_ranks.auc_influence,
    symmetric_up_to=2,
    reported=True,
)
def auc(positives: Floats, negatives: Floats) -> float:
    """The chance of ranking a positive row above a negative one.

    A tie counts half. This is the area under the ROC curve (Hanley and McNeil, 1982).
    """
    below, at_or_below = _ranks.beaten(positives, negatives)
    return (int(below.sum()) + int(at_or_below.sum())) / (2 * len(positives) * len(negatives))


@_metric(
    OfAClass,
    "recall",
    "sensitivity",
    "tpr",
    proportion=True,
    undefined=_NO_POSITIVES,
    reported=True,
)
def recall(c: Counts) -> Fraction:
    """The share of the positive rows that were found."""
    return c.tp, c.tp + c.fn


@_metric(
    OfAClass,
    "precision",
    "ppv",
    proportion=True,
    undefined="no row was predicted {}",
    reported=True,
)
def precision(c: Counts) -> Fraction:
    """The share of the rows called positive that are."""
    return c.tp, c.tp + c.fp


@_metric(OfAClass, "specificity", "tnr", proportion=True, undefined=_NO_NEGATIVES, reported=True)
def specificity(c: Counts) -> Fraction:
    """The share of the negative rows that were called negative."""
    return c.tn, c.tn + c.fp


@_metric(OfAClass, "NPV", proportion=True, undefined="every row was predicted {}")
def npv(c: Counts) -> Fraction:
    """The share of the rows called negative that are."""
    return c.tn, c.tn + c.fn


@_metric(
    OfAClass,
    "FPR",
    "false_alarm_rate",
    proportion=True,
    undefined=_NO_NEGATIVES,
    higher_is_better=False,
)
def fpr(c: Counts) -> Fraction:
    """The share of the negative rows that were called positive."""
    return c.fp, c.fp + c.tn


def _jaccard(f1: Any) -> Any:
    """F1 rises with TP / (TP + FP + FN), which is a plain proportion."""
    return f1 / (2 - f1)


def _from_jaccard(share: Any) -> Any:
    return 2 * share / (1 + share)


@_metric(
    OfAClass, "F1", "f1_score", scale=(_jaccard, _from_jaccard), undefined=_NEITHER, reported=True
)
def f1(c: Counts) -> Fraction:
    """The harmonic mean of precision and recall."""
    return 2 * c.tp, 2 * c.tp + c.fp + c.fn


@_metric(
    OfRanks,
    "average precision",
    "ap",
    needs_negatives=False,
    influence=_ranks.ap_influence,
    reported=True,
)
def average_precision(positives: Floats, negatives: Floats) -> float:
    """The mean, over the positive rows, of the precision at each one's score."""
    tp, fp = (len(side) - side.searchsorted(positives) for side in (positives, negatives))
    return float(np.mean(tp / (tp + fp)))


@_metric(
    OfProbabilities,
    "Brier score",
    "brier_score",
    symmetric_up_to=2,
    higher_is_better=False,
    reported=True,
)
def brier(happened: Floats, probability: Floats, mean: Mean) -> Any:
    """The mean squared error of the probabilities (Brier, 1950)."""
    return mean((probability - happened) ** 2)


@_metric(OfProbabilities, "log loss", "cross_entropy", symmetric_up_to=math.inf, **_LOSS)
def log_loss(happened: Floats, probability: Floats, mean: Mean) -> Any:
    """The mean of minus the natural log of the probability given to what happened.

    It is infinite if that was ever exactly 0. scikit-learn clips such a probability instead.
    """
    return mean(-np.log(np.where(happened, probability, 1 - probability)))


@_metric(OfNumbers, "RMSE", "root_mean_squared_error", power=1, reported=True, **_LOSS)
def rmse(actual: Floats, predicted: Floats, mean: Mean) -> Any:
    """The root of the mean squared error, in the target's units."""
    return np.sqrt(mse(actual, predicted, mean))


@_metric(OfNumbers, "MAE", "mean_absolute_error", power=1, reported=True, **_LOSS)
def mae(actual: Floats, predicted: Floats, mean: Mean) -> Any:
    """The mean size of an error, in the target's units."""
    return mean(np.abs(actual - predicted))


@_metric(OfNumbers, "MSE", "mean_squared_error", power=2, **_LOSS)
def mse(actual: Floats, predicted: Floats, mean: Mean) -> Any:
    """The mean squared error."""
    return mean((actual - predicted) ** 2)


@_metric(
    OfNumbers,
    "R²",
    "r_squared",
    lowest=-math.inf,
    undefined="the actual values do not vary",
    reported=True,
)
def r2(actual: Floats, predicted: Floats, mean: Mean) -> Any:
    """1 for no errors, and 0 for the error of the tested rows' own mean."""
    return 1 - mse(actual, predicted, mean) / mse(actual, mean(actual), mean)


def _spelling(name: str) -> str:
    return re.sub(r"[\s_^-]", "", name.casefold())


_BY_NAME = {_spelling(n): m for m in METRICS.values() for n in (m.name, m.title, *m.synonyms)}


def definition(metric: MetricLike) -> Metric:
    """Find a metric by any of its names, or make one of a function of ``(actual, predicted)``.

    Examples
    --------
    >>> definition("ROC-AUC").name, definition("rmse").higher_is_better
    ('auc', False)
    """
    if isinstance(metric, Metric):
        return metric
    if callable(metric):
        name = getattr(getattr(metric, "func", metric), "__name__", "metric").strip("<>")
        return Function(name=name, title=name, meaning="your own function", formula=metric)
    if not isinstance(metric, str) or _spelling(metric) not in _BY_NAME:
        raise InputError(
            f"metric is {metric!r}.{suggestion(str(metric), list(METRICS))} "
            f"Choose one of {_inputs.listed(list(METRICS), len(METRICS))}."
        )
    return _BY_NAME[_spelling(metric)]  # type: ignore[no-any-return]


def catalogue() -> pd.DataFrame:
    """List the metrics. Any of them, or a synonym, may be named wherever a metric is taken.

    Lessons 09 to 12, 18 and 19 teach them. See `definition` for one metric's formula.

    Examples
    --------
    >>> catalogue().loc["mcc", ["needs", "lowest", "highest", "higher_is_better"]].tolist()
    ['labels', np.float64(-1.0), np.float64(1.0), np.True_]
    """
    facts = ["meaning", "synonyms", "needs", "per_class", "lowest", "highest", "higher_is_better"]
    rows = [[*(getattr(metric, f) for f in facts), metric.method] for metric in METRICS.values()]
    return pd.DataFrame(rows, pd.Index(list(METRICS), name="metric"), [*facts, "interval"])
