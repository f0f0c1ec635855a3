"""Accuracy, on clean data and on damaged data."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from coursetools import _inputs
from coursetools._errors import InputError
from coursetools._inputs import Column, Table
from coursetools._results import Floats, Positions
from coursetools.splits import from_splitter
from coursetools.validation import evaluate

_LEVELS = {
    "noise": "noise added (in SDs of each feature)",
    "missing": "share of values missing",
    "labels": "share of training labels wrong",
}


def accuracy(models: Mapping[str, Any], X: Table, y: Column, partition: Any) -> pd.DataFrame:
    """Score every model on the same splits.

    Lesson 13 teaches it. See `robustness`, `coursetools.validation.evaluate`, and Han, Kamber and
    Pei (2011), chapter 8.

    Returns
    -------
    DataFrame
        A row for each model: its mean "accuracy", and the "SD over splits".

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets, splits
    >>> iris = datasets.iris()
    >>> accuracy({"Bayes": GaussianNB()}, iris.X, iris.y, splits.kfold(iris.y, seed=1)).round(3)
           accuracy  SD over splits
    Bayes      0.96           0.044
    """
    models = _inputs.estimators(models)
    # Drawn once, or a splitter with no seed would give each model different rows.
    partition = from_splitter(partition, y, X=X)
    scores = [evaluate(model, X, y, partition).score("accuracy") for model in models.values()]
    rows = [(score.mean, score.std) for score in scores]
    return pd.DataFrame(rows, list(models), ["accuracy", "SD over splits"])


def robustness(
    models: Mapping[str, Any],
    X: Table,
    y: Column,
    partition: Any,
    *,
    damage: str = "noise",
    levels: Sequence[float] = (0, 0.2, 0.4, 0.6),
    seed: int = 0,
) -> pd.DataFrame:
    """Score every model as the data gets worse. All the models meet the very same damage.

    Lesson 13 teaches it. See `accuracy`, and Zhu and Wu (2004).

    Parameters
    ----------
    damage : {"noise", "missing", "labels"}
        "noise" adds Gaussian noise to the test rows, and "missing" replaces some of their values by
        the training mean. "labels" gives some training rows a wrong class.
    levels : sequence of float
        The noise in standard deviations of each feature, or the chance that a value is damaged.

    Returns
    -------
    DataFrame
        Mean accuracy over the splits: a row for each level and a column for each model.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from coursetools import datasets, splits
    >>> iris, models = datasets.iris(), {"Bayes": GaussianNB()}
    >>> folds = splits.kfold(iris.y, seed=1)
    >>> table = robustness(models, iris.X, iris.y, folds, damage="missing", levels=[0, 1])
    >>> table["Bayes"].round(2).tolist()
    [0.96, 0.33]
    """
    models, amounts = _inputs.estimators(models), _levels(levels, damage)
    features, labels = _inputs.matrix(X, "X"), _classes(y)
    score = partial(_accuracies, models, X, labels)
    rng, k = np.random.default_rng(_inputs.seed(seed)), len(labels.classes)

    results = []
    for train, test in from_splitter(partition, y, X=X):
        X_train, y_train = features[train], labels.codes[train]
        X_test, y_test = features[test], labels.codes[test]
        # One draw serves every level, so each level's damage includes that of the levels below.
        if damage == "noise":
            noise = rng.standard_normal(X_test.shape) * X_train.std(axis=0)
            noisy = [X_test + sds * noise for sds in amounts]
            results.append(score(X_train, y_train, noisy, y_test))
        elif damage == "missing":
            chance, means = rng.random(X_test.shape), X_train.mean(axis=0)
            filled = [np.where(chance < share, means, X_test) for share in amounts]
            results.append(score(X_train, y_train, filled, y_test))
        elif damage == "labels":
            chance, wrong = rng.random(len(train)), (y_train + rng.integers(1, k, len(train))) % k
            flipped = [np.where(chance < share, wrong, y_train) for share in amounts]
            results.append(np.vstack([score(X_train, bad, [X_test], y_test) for bad in flipped]))
    return pd.DataFrame(np.mean(results, axis=0), amounts, list(models))


def _levels(levels: Sequence[float], damage: str) -> "pd.Index[float]":
    amounts = _inputs.numbers(levels, "levels")
    meaning = _LEVELS[_inputs.choice(damage, "damage", _LEVELS)]
    if amounts.min() < 0 or (damage != "noise" and amounts.max() > 1):
        raise InputError("levels must not be negative, and a share cannot be over 1.")
    return pd.Index(amounts, name=meaning)


def _classes(y: Column) -> _inputs.Labels:
    labels = _inputs.labels(y, "y")
    if len(labels.classes) < 2:
        raise InputError("y has only one class, so there is nothing to get wrong.")
    return labels


def _accuracies(
    models: dict[str, Any],
    X: Table,
    labels: _inputs.Labels,
    X_train: Floats,
    y_train: Positions,
    X_tests: list[Floats],
    y_test: Positions,
) -> Floats:
    """Fit each model (across) once, and score it on each version of the test rows (down)."""
    rows = np.vstack([X_train, *X_tests])
    table = pd.DataFrame(rows, columns=X.columns) if isinstance(X, pd.DataFrame) else rows
    truth = np.array(labels.classes)[np.r_[y_train, np.tile(y_test, len(X_tests))]]
    split = [np.split(np.arange(len(rows)), [len(X_train)])]
    runs = [evaluate(model, table, truth, split).predictions for model in models.values()]
    right = np.array([run["actual"] == run["predicted"] for run in runs])
    return np.asarray(right.reshape(len(models), len(X_tests), -1).mean(axis=2).T)
